-- The clock on an iCEBreaker: an iCE40UP5K with a 12 MHz oscillator.

library ieee;
use ieee.std_logic_1164.all;
use ieee.numeric_std.all;
use work.common.all;

entity icebreaker is
  generic (
    PLAYERS : positive := 2;
    SQUARES : positive := 64
  );
  port (
    clk          : in  std_ulogic;
    new_game     : in  std_ulogic;
    running      : in  std_ulogic;
    choice       : in  unsigned(2 downto 0);
    load_n       : out std_ulogic;
    shift        : out std_ulogic;
    occupied     : in  std_ulogic;
    turn         : out unsigned(bits_for(PLAYERS) - 1 downto 0);
    flag         : out std_ulogic;
    shown_player : out unsigned(bits_for(PLAYERS) - 1 downto 0);
    shown_place  : out unsigned(2 downto 0);
    segments     : out unsigned(7 downto 0)
  );
end entity;

architecture rtl of icebreaker is
  -- Time, increment and delay, in seconds.
  constant CONTROLS : time_controls := (
    (10 * 60, 0, 0),
    (10 * 60, 5, 0),
    (15 * 60, 10, 0),
    (25 * 60, 10, 0),
    (30 * 60, 0, 5),
    (60 * 60, 30, 0),
    (90 * 60, 0, 5),
    (90 * 60, 30, 0)
  );
begin
  clock : entity work.chess_clock
    generic map (CLOCK_HZ => 12_000_000, PLAYERS => PLAYERS, SQUARES => SQUARES, CONTROLS => CONTROLS)
    port map (
      clk, new_game, running, choice, load_n, shift, occupied,
      turn, flag, shown_player, shown_place, segments
    );
end architecture;
