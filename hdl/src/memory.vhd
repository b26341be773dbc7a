-- Block RAM. No user relies on what is read from a word in the cycle in which it is written.

library ieee;
use ieee.std_logic_1164.all;
use ieee.numeric_std.all;
use work.common.all;

entity memory is
  generic (ADDRESS_BITS, WIDTH : positive);
  port (
    clk               : in  std_ulogic;
    reading, writing  : in  std_ulogic;
    read_at, write_at : in  unsigned(ADDRESS_BITS - 1 downto 0);
    written           : in  unsigned(WIDTH - 1 downto 0);
    stored            : out unsigned(WIDTH - 1 downto 0) := (others => '0')
  );
end entity;

architecture rtl of memory is
begin
  process (clk)
    type words is array (2 ** ADDRESS_BITS - 1 downto 0) of unsigned(stored'range);
    variable ram : words := (others => (others => '0'));
  begin
    if rising_edge(clk) then
      if reading then
        stored <= ram(to_integer(read_at));
      end if;
      if writing then
        ram(to_integer(write_at)) := written;
      end if;
    end if;
  end process;
end architecture;
