-- Turns each square's raw readings into events. A landing must last, and a lift counts at once:
-- in a capture the square may be empty for only an instant.

library ieee;
use ieee.std_logic_1164.all;
use ieee.numeric_std.all;
use work.common.all;

entity debouncer is
  generic (SQUARES : positive);
  port (
    clk, step        : in  std_ulogic;
    square, two_back : in  unsigned(bits_for(SQUARES) - 1 downto 0);
    occupied         : in  std_ulogic;
    -- Changes every 40 ms.
    beat             : in  std_ulogic;
    -- For the square of the step before.
    event            : out square_event := NOTHING
  );
end entity;

architecture rtl of debouncer is
  -- In beats: a piece has landed after 240 to 280 ms, and is firm 200 ms later.
  constant SETTLED : natural := 7;
  constant FIRM    : natural := 12;

  subtype AGE is natural range 3 downto 0;
  constant BEAT_SEEN : natural := 4;
  subtype KEPT is natural range 4 downto 0;
  constant BEAT_NOW : natural := 5;
  constant READING  : natural := 6;
  subtype word is unsigned(6 downto 0);

  function rule (now : word) return unsigned is
    variable aged     : natural      := to_integer(now(AGE));
    variable happened : square_event := NOTHING;
  begin
    if now(READING) = '0' then
      if aged >= FIRM then
        happened := LIFTED;
      elsif aged >= SETTLED then
        happened := BRUSHED;
      end if;
      aged := 0;
    elsif now(BEAT_NOW) /= now(BEAT_SEEN) and aged < FIRM then
      aged := aged + 1;
      if aged = SETTLED then
        happened := LANDED;
      end if;
    end if;
    return happened & now(BEAT_NOW) & to_unsigned(aged, 4);
  end function;

  function tabulate return integer_vector is
    variable rows : integer_vector(0 to 2 ** word'length - 1);
  begin
    for row in rows'range loop
      rows(row) := to_integer(rule(to_unsigned(row, word'length)));
    end loop;
    return rows;
  end function;

  signal now, result : word := (others => '0');
begin
  now(READING)  <= occupied;
  now(BEAT_NOW) <= beat;

  ages : entity work.memory
    generic map (square'length, KEPT'high + 1)
    port map (clk, step, step, square, two_back, result(KEPT), now(KEPT));

  logic : entity work.table
    generic map (tabulate, word'length)
    port map (clk, step, now, result);

  event <= result(word'high downto KEPT'high + 1);
end architecture;
