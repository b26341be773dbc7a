-- The published rule against its truth table, on every square and from either turn.

library ieee;
use ieee.std_logic_1164.all;

entity published_rule_tb is
end entity;

architecture test of published_rule_tb is
  signal clk, rst, turn : std_ulogic := '0';
  signal occupied       : std_ulogic_vector(63 downto 0) := (others => '0');
begin
  rule : entity work.published_rule port map (clk, rst, occupied, turn);

  process
    procedure row (square : natural; reset, reading, expected : std_ulogic) is
    begin
      rst              <= reset;
      occupied(square) <= reading;
      -- The second cycle shows that a square which stays full toggles only once.
      for cycle in 1 to 2 loop
        clk <= '0', '1' after 1 ns;
        wait for 2 ns;
        assert turn = expected report "wrong on square " & to_string(square) severity failure;
      end loop;
    end procedure;
  begin
    for square in occupied'range loop
      row(square, '0', '1', '0');
      row(square, '0', '0', '0');
      row(square, '1', '1', '1');
      row(square, '1', '0', '1');
      row(square, '1', '1', '0');
      row(square, '1', '0', '0');
      row(square, '1', '1', '1');
      row(square, '0', '0', '0');
      row(square, '1', '1', '1');
      row(square, '1', '0', '1');
      row(square, '0', '1', '0');
      row(square, '0', '0', '0');
    end loop;
    wait;
  end process;
end architecture;
