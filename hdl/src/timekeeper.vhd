-- Keeps and shows every player's time, one digit in each slot. See `sweep` for the rules.
--
-- The sweep that counts the time is also the display's multiplexing. The memory and the tables
-- settle in two cycles after a slot begins, and the next `slot` pulse stores the result.

library ieee;
use ieee.std_logic_1164.all;
use ieee.numeric_std.all;
use work.common.all;
use work.sweep.all;

entity timekeeper is
  generic (PLAYERS : positive; CONTROLS : time_controls);
  port (
    clk, slot         : in  std_ulogic;
    new_game, running : in  std_ulogic;
    choice            : in  unsigned(2 downto 0);
    turn              : in  unsigned(bits_for(PLAYERS) - 1 downto 0);
    flag              : out std_ulogic := '0';
    -- Changes every fourth sweep.
    beat              : out std_ulogic := '0';
    shown_player      : out unsigned(bits_for(PLAYERS) - 1 downto 0) := (others => '0');
    shown_place       : out unsigned(2 downto 0) := (others => '0');
    segments          : out unsigned(7 downto 0) := (others => '0')
  );
end entity;

architecture rtl of timekeeper is
  subtype PLACE is natural range 3 downto 0;
  subtype PLAYER is natural range turn'length + 3 downto 4;
  subtype SWEEPS is natural range PLAYER'high + 3 downto PLAYER'high + 1;
  subtype cursor is unsigned(SWEEPS'high downto 0);

  signal position   : cursor := (others => '0');
  signal state      : unsigned(3 downto 0) := (others => '0');
  signal orders     : unsigned(5 downto 0) := (others => '0');
  signal sum        : unsigned(5 downto 0) := (others => '0');
  signal digit      : nibble := (others => '0');
  signal carry      : std_ulogic := '0';
  signal is_on_turn : std_ulogic := '0';

  signal for_mode, for_adder : unsigned(10 downto 0) := (others => '0');
  signal for_orders          : unsigned(9 downto 0)  := (others => '0');
  signal for_display         : unsigned(7 downto 0)  := (others => '0');

  function advance (now : cursor) return unsigned is
    variable later : cursor := now;
  begin
    later(PLACE) := now(PLACE) + 1;
    if later(PLACE) = 0 then
      later(PLAYER) := successor(now(PLAYER), PLAYERS);
      if later(PLAYER) = 0 then
        later(SWEEPS) := now(SWEEPS) + 1;
      end if;
    end if;
    return later;
  end function;

  type job is (POSITIONS, MODES, ORDERING, ADDING, SHOWING);

  -- Takes each table's address apart as it is put together below.
  function rule (wanted : job; a : unsigned(10 downto 0)) return unsigned is
    constant AT   : natural    := to_integer(a(PLACE));
    constant MODE : sweep_mode := next_mode(a(6 downto 4), AT, a(7), a(8), a(9), a(10));
  begin
    case wanted is
      when POSITIONS => return advance(a(cursor'range));
      when MODES     => return to_bit_of(MODE = STOPPED) & MODE;
      when ORDERING  => return order(a(6 downto 4), AT, CONTROLS(to_integer(a(9 downto 7))));
      when ADDING    => return add(a(3 downto 0), a(7 downto 4), a(9), a(8), a(10));
      when SHOWING   => return segments_of(a(7 downto 4), AT);
    end case;
  end function;

  function tabulate (wanted : job; address_bits : positive) return integer_vector is
    variable rows : integer_vector(0 to 2 ** address_bits - 1);
  begin
    for row in rows'range loop
      rows(row) := to_integer(rule(wanted, to_unsigned(row, 11)));
    end loop;
    return rows;
  end function;
begin
  is_on_turn  <= to_bit_of(position(PLAYER) = turn);
  for_mode    <= new_game & (running & (is_on_turn & (sum(5) & state(2 downto 0)))) & position(PLACE);
  for_orders  <= choice & state(2 downto 0) & position(PLACE);
  for_adder   <= carry & orders & digit;
  for_display <= digit & position(PLACE);

  counter : entity work.table
    generic map (tabulate(POSITIONS, position'length), position'length)
    port map (clk, slot, position, position);

  sequencer : entity work.table
    generic map (tabulate(MODES, for_mode'length), state'length)
    port map (clk, slot, for_mode, state);

  operands : entity work.table
    generic map (tabulate(ORDERING, for_orders'length), orders'length)
    port map (clk, '1', for_orders, orders);

  adder : entity work.table
    generic map (tabulate(ADDING, for_adder'length), sum'length)
    port map (clk, '1', for_adder, sum);

  display : entity work.table
    generic map (tabulate(SHOWING, for_display'length), segments'length)
    port map (clk, '1', for_display, segments);

  digits : entity work.memory
    generic map (PLAYER'high + 1, nibble'length)
    port map (
      clk, '1', slot, position(PLAYER'high downto 0), position(PLAYER'high downto 0),
      sum(3 downto 0), digit
    );

  carry <= sum(4) when rising_edge(clk) and slot = '1';

  flag         <= state(3);
  beat         <= position(SWEEPS'high);
  shown_player <= position(PLAYER);
  shown_place  <= position(2 downto 0);
end architecture;
