-- Follows whose piece is on each square. When one settles on a new square, it is the next
-- player's turn. The turn is set, never toggled, so a castling rook or the rest of a slide
-- changes nothing, and a wrong turn is put right by the next move.

library ieee;
use ieee.std_logic_1164.all;
use ieee.numeric_std.all;
use work.common.all;

entity follower is
  generic (PLAYERS, SQUARES : positive);
  port (
    clk, step        : in  std_ulogic;
    square, two_back : in  unsigned(bits_for(SQUARES) - 1 downto 0);
    event            : in  square_event;
    -- While this is high, each square belongs to its `home` player, and player 0 is to move.
    new_game         : in  std_ulogic;
    home             : in  unsigned(bits_for(PLAYERS) - 1 downto 0);
    turn             : out unsigned(bits_for(PLAYERS) - 1 downto 0) := (others => '0')
  );
end entity;

architecture rtl of follower is
  constant P : positive := bits_for(PLAYERS);
  subtype player is unsigned(P - 1 downto 0);

  -- Kept for each square: its owner, and whether it was emptied in an odd or an even turn.
  subtype OWNER is natural range P - 1 downto 0;
  constant VACATED     : natural := P;
  constant VACATED_ODD : natural := P + 1;
  subtype KEPT is natural range P + 1 downto 0;
  -- Kept for the board: who is to move, whose piece was last touched, and what is in the air.
  subtype TO_MOVE is natural range 2 * P + 1 downto P + 2;
  subtype TOUCHED is natural range 3 * P + 1 downto 2 * P + 2;
  constant MOVERS_UP : natural := 3 * P + 2;
  constant OTHERS_UP : natural := 3 * P + 3;
  subtype STATE is natural range OTHERS_UP downto TO_MOVE'low;
  -- The inputs.
  subtype HAPPENED is natural range 3 * P + 5 downto 3 * P + 4;
  constant RESTART : natural := 3 * P + 6;
  subtype AT_HOME is natural range 4 * P + 6 downto 3 * P + 7;
  subtype word is unsigned(AT_HOME'high downto 0);

  -- A block RAM has 11 address bits, which is enough for two players. More take logic cells.
  constant FITS_A_TABLE : boolean := word'length <= 11;

  -- Whose a piece in the air is, if not the mover's: usually the last player is still finishing.
  function bystander (now : word) return player is
  begin
    if not (now(TOUCHED) = now(TO_MOVE)) then
      return now(TOUCHED);
    elsif now(TO_MOVE) = 0 then
      return to_unsigned(PLAYERS - 1, P);
    end if;
    return now(TO_MOVE) - 1;
  end function;

  function moved (now : word; by : player) return word is
    variable later : word := now;
  begin
    later(OWNER)     := by;
    later(TOUCHED)   := by;
    later(TO_MOVE)   := successor(by, PLAYERS);
    later(MOVERS_UP) := '0';
    later(OTHERS_UP) := '0';
    return later;
  end function;

  function land (now : word) return word is
    constant WAS_MOVERS : boolean := now(OWNER) = now(TO_MOVE);
    variable later      : word    := now;
  begin
    if now(VACATED) = '0' then
      -- A new square.
      if now(MOVERS_UP) then
        later := moved(now, now(TO_MOVE));
      elsif now(OTHERS_UP) then
        later := moved(now, bystander(now));
      else
        later := moved(now, now(TOUCHED));
      end if;
    elsif not WAS_MOVERS and now(MOVERS_UP) = '1' then
      -- A capture.
      later := moved(now, now(TO_MOVE));
    elsif WAS_MOVERS and now(OTHERS_UP) = '1' and now(TOUCHED) = now(OWNER) then
      -- A capture by a piece that rested on its way, and so passed the turn early.
      later := moved(now, bystander(now));
    else
      -- The piece was put back.
      later(TOUCHED)   := now(OWNER);
      later(MOVERS_UP) := now(MOVERS_UP) and to_bit_of(not WAS_MOVERS);
      later(OTHERS_UP) := now(OTHERS_UP) and to_bit_of(WAS_MOVERS);
    end if;
    later(VACATED) := '0';
    return later;
  end function;

  function rule (now : word) return word is
    constant IS_MOVERS : boolean := now(OWNER) = now(TO_MOVE);
    variable later     : word    := now;
  begin
    -- What was emptied in an earlier turn is simply empty.
    later(VACATED)     := now(VACATED) and to_bit_of(now(VACATED_ODD) = now(TO_MOVE'low));
    later(VACATED_ODD) := now(TO_MOVE'low);

    if now(RESTART) then
      later          := moved(later, to_unsigned(PLAYERS - 1, P));
      later(OWNER)   := now(AT_HOME);
      later(VACATED) := '0';
    elsif now(HAPPENED) = LANDED then
      later := land(later);
    elsif now(HAPPENED) = LIFTED or now(HAPPENED) = BRUSHED then
      later(VACATED) := '1';
      later(TOUCHED) := now(OWNER);
      if now(HAPPENED) = LIFTED then
        later(MOVERS_UP) := now(MOVERS_UP) or to_bit_of(IS_MOVERS);
        later(OTHERS_UP) := now(OTHERS_UP) or to_bit_of(not IS_MOVERS);
      end if;
    end if;
    return later;
  end function;

  function tabulate return integer_vector is
    variable rows : integer_vector(0 to 2 ** word'length - 1);
  begin
    for row in rows'range loop
      rows(row) := to_integer(rule(to_unsigned(row, word'length)));
    end loop;
    return rows;
  end function;

  signal now    : word := (others => '0');
  signal result : unsigned(STATE'high downto 0) := (others => '0');
begin
  now(STATE)    <= result(STATE);
  now(HAPPENED) <= event;
  now(RESTART)  <= new_game;
  now(AT_HOME)  <= home;

  owners : entity work.memory
    generic map (square'length, KEPT'high + 1)
    port map (clk, step, step, square, two_back, result(KEPT), now(KEPT));

  kind : if FITS_A_TABLE generate
    logic : entity work.table
      generic map (tabulate, result'length)
      port map (clk, step, now, result);
  else generate
    process (clk)
    begin
      if rising_edge(clk) then
        if step then
          result <= resize(rule(now), result'length);
        end if;
      end if;
    end process;
  end generate;

  turn <= result(TO_MOVE);
end architecture;
