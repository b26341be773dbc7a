-- Two dividers in a chain, as the clock has them for two players at 12 MHz.

library ieee;
use ieee.std_logic_1164.all;

entity divider_tb is
end entity;

architecture test of divider_tb is
  signal clk, step, slot : std_ulogic := '0';
begin
  clk <= not clk after 1 ns;

  steps : entity work.divider generic map (250) port map (clk, '1', step, open);
  slots : entity work.divider generic map (15) port map (clk, step, slot, open);

  process
  begin
    wait until rising_edge(clk) and slot = '1' for 10 us;
    for cycle in 1 to 3 * 3750 loop
      wait until rising_edge(clk);
      assert (slot = '1') = (cycle mod 3750 = 0)
        report "wrong in cycle " & to_string(cycle) severity failure;
    end loop;
    std.env.finish;
  end process;
end architecture;
