-- Visits one square at each step.
--
-- A square's memory is read at one step, passes through a table at the next, and is written back
-- at the third. So that no address need be delayed in flip-flops, this gives both.

library ieee;
use ieee.std_logic_1164.all;
use ieee.numeric_std.all;
use work.common.all;

entity scanner is
  generic (PLAYERS, SQUARES : positive);
  port (
    clk, step : in  std_ulogic;
    square    : out unsigned(bits_for(SQUARES) - 1 downto 0) := (others => '0');
    two_back  : out unsigned(bits_for(SQUARES) - 1 downto 0) := (others => '0');
    -- Whose pieces start on the square before `square`. The players have equal shares, in order.
    home      : out unsigned(bits_for(PLAYERS) - 1 downto 0) := (others => '0');
    -- Low on square 0.
    underway  : out std_ulogic := '0'
  );
end entity;

architecture rtl of scanner is
  subtype word is unsigned(square'range);

  function rule (before : word) return unsigned is
    constant NOW  : word    := successor(before, SQUARES);
    constant LAST : natural := to_integer(before) mod SQUARES;
  begin
    return to_bit_of(to_integer(NOW) > 0)
      & to_unsigned(LAST * PLAYERS / SQUARES, bits_for(PLAYERS))
      & to_unsigned((LAST + SQUARES - 1) mod SQUARES, word'length)
      & NOW;
  end function;

  function tabulate return integer_vector is
    variable rows : integer_vector(0 to 2 ** word'length - 1);
  begin
    for row in rows'range loop
      rows(row) := to_integer(rule(to_unsigned(row, word'length)));
    end loop;
    return rows;
  end function;

  signal state : unsigned(2 * word'length + home'length downto 0) := (others => '0');
begin
  counter : entity work.table
    generic map (tabulate, state'length)
    port map (clk, step, state(word'high downto 0), state);

  square   <= state(word'high downto 0);
  two_back <= state(2 * word'length - 1 downto word'length);
  home     <= state(state'high - 1 downto 2 * word'length);
  underway <= state(state'high);
end architecture;
