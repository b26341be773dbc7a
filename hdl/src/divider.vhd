-- Gives one pulse, a cycle long, for every RATIO cycles in which `enable` is high.

library ieee;
use ieee.std_logic_1164.all;
use ieee.numeric_std.all;
use work.common.all;

entity divider is
  generic (RATIO : positive);
  port (
    clk         : in  std_ulogic;
    enable      : in  std_ulogic;
    pulse       : out std_ulogic := '0';
    -- Rises shortly before the middle of the time between two pulses.
    second_half : out std_ulogic := '0'
  );
end entity;

architecture rtl of divider is
  subtype COUNT is natural range bits_for(RATIO) - 1 downto 0;
  subtype word is unsigned(COUNT'high + 1 downto 0);

  function rule (now : word) return unsigned is
    constant ENABLED : boolean := now(word'high) = '1';
    variable counted : unsigned(COUNT) := now(COUNT);
  begin
    if ENABLED then
      counted := successor(counted, RATIO);
    end if;
    return to_bit_of(to_integer(counted) >= RATIO / 2 - 1)
      & (to_bit_of(ENABLED and counted = 0) & counted);
  end function;

  function tabulate return integer_vector is
    variable rows : integer_vector(0 to 2 ** word'length - 1);
  begin
    for row in rows'range loop
      rows(row) := to_integer(rule(to_unsigned(row, word'length)));
    end loop;
    return rows;
  end function;

  signal address : word := (others => '0');
  signal state   : unsigned(COUNT'high + 2 downto 0) := (others => '0');
begin
  address <= enable & state(COUNT);

  counter : entity work.table
    generic map (tabulate, state'length)
    port map (clk, '1', address, state);

  pulse       <= state(COUNT'high + 1);
  second_half <= state(COUNT'high + 2);
end architecture;
