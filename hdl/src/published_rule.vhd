-- The rule of Sharma, Pundir and Gupta, "A simple design of VHDL based chess clock integrated
-- with chess board": toggle whenever a square fills. It is here for comparison.
--
--   rst  a square   turn
--    0   anything   0
--    1   empties    as before
--    1   fills      toggles

library ieee;
use ieee.std_logic_1164.all;

entity published_rule is
  generic (SQUARES : positive := 64);
  port (
    clk      : in  std_ulogic;
    rst      : in  std_ulogic;
    occupied : in  std_ulogic_vector(SQUARES - 1 downto 0);
    turn     : out std_ulogic := '0'
  );
end entity;

architecture rtl of published_rule is
  signal before : std_ulogic_vector(occupied'range) := (others => '1');
begin
  process (clk)
  begin
    if rising_edge(clk) then
      before <= occupied;
      turn   <= rst and (turn xor (or (occupied and not before)));
    end if;
  end process;
end architecture;
