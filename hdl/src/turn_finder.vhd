-- From raw readings, one square at each step, to whose turn it is.

library ieee;
use ieee.std_logic_1164.all;
use ieee.numeric_std.all;
use work.common.all;

entity turn_finder is
  generic (PLAYERS, SQUARES : positive);
  port (
    clk, step : in  std_ulogic;
    new_game  : in  std_ulogic;
    -- Changes every 40 ms.
    beat      : in  std_ulogic;
    -- Low while square 0 is wanted on `occupied`. The others follow in order.
    underway  : out std_ulogic := '0';
    occupied  : in  std_ulogic;
    turn      : out unsigned(bits_for(PLAYERS) - 1 downto 0) := (others => '0')
  );
end entity;

architecture rtl of turn_finder is
  signal square, two_back : unsigned(bits_for(SQUARES) - 1 downto 0) := (others => '0');
  signal home             : unsigned(turn'range) := (others => '0');
  signal event            : square_event := NOTHING;
begin
  scan : entity work.scanner
    generic map (PLAYERS, SQUARES)
    port map (clk, step, square, two_back, home, underway);

  debounce : entity work.debouncer
    generic map (SQUARES)
    port map (clk, step, square, two_back, occupied, beat, event);

  follow : entity work.follower
    generic map (PLAYERS, SQUARES)
    port map (clk, step, square, two_back, event, new_game, home, turn);
end architecture;
