-- A function with a register after it, held in block RAM so that it costs no logic cell.
--
-- Each user writes its rule as an ordinary VHDL function and lists the results in ROWS. A table
-- whose result is part of its own address is a state machine.

library ieee;
use ieee.std_logic_1164.all;
use ieee.numeric_std.all;
use work.common.all;

entity table is
  generic (ROWS : integer_vector; WIDTH : positive);
  port (
    clk     : in  std_ulogic;
    enable  : in  std_ulogic := '1';
    address : in  unsigned(bits_for(ROWS'length) - 1 downto 0);
    result  : out unsigned(WIDTH - 1 downto 0) := (others => '0')
  );
end entity;

architecture rtl of table is
  -- With an ascending range, GHDL would invert every bit of the address.
  type words is array (ROWS'length - 1 downto 0) of unsigned(result'range);

  function to_words return words is
    variable all_words : words;
  begin
    for row in words'range loop
      all_words(row) := to_unsigned(ROWS(row) mod 2 ** WIDTH, WIDTH);
    end loop;
    return all_words;
  end function;

  constant ROM : words := to_words;
begin
  process (clk)
  begin
    if rising_edge(clk) then
      if enable then
        result <= ROM(to_integer(address));
      end if;
    end if;
  end process;
end architecture;
