-- A chess clock that nobody has to press: 74HC165 shift registers in, seven-segment digits out.

library ieee;
use ieee.std_logic_1164.all;
use ieee.numeric_std.all;
use work.common.all;
use work.sweep.all;

entity chess_clock is
  generic (
    -- A multiple of 1600 x PLAYERS.
    CLOCK_HZ : positive;
    PLAYERS  : positive range 2 to 6   := 2;
    SQUARES  : positive range 4 to 256 := 64;
    CONTROLS : time_controls
  );
  port (
    clk          : in  std_ulogic;
    -- A button and a switch. They may bounce, and need not be synchronous.
    new_game     : in  std_ulogic;
    running      : in  std_ulogic;
    -- Which of CONTROLS. Change it only between games.
    choice       : in  unsigned(2 downto 0);
    -- The shift registers, which give square 0 first.
    load_n       : out std_ulogic := '0';
    shift        : out std_ulogic := '0';
    occupied     : in  std_ulogic;
    turn         : out unsigned(bits_for(PLAYERS) - 1 downto 0) := (others => '0');
    flag         : out std_ulogic := '0';
    -- One digit at a time. Places 2 to 7 are tenths, seconds (two), minutes (two) and hours.
    shown_player : out unsigned(bits_for(PLAYERS) - 1 downto 0) := (others => '0');
    shown_place  : out unsigned(2 downto 0) := (others => '0');
    segments     : out unsigned(7 downto 0) := (others => '0')
  );
end entity;

architecture rtl of chess_clock is
  constant SLOTS_HZ    : positive := SWEEPS_HZ * PLACES * PLAYERS;
  constant SLOT_CYCLES : positive := CLOCK_HZ / SLOTS_HZ;

  -- The longest step that divides a slot and keeps the divider's table small.
  function step_cycles return positive is
  begin
    for cycles in 256 downto 2 loop
      if SLOT_CYCLES mod cycles = 0 then
        return cycles;
      end if;
    end loop;
    return 1;
  end function;

  signal step, slot, second_half, underway, beat : std_ulogic := '0';
  signal unsettled, inputs : std_ulogic_vector(2 downto 0) := (others => '0');
begin
  assert CLOCK_HZ mod SLOTS_HZ = 0 and step_cycles >= 8
    report "CLOCK_HZ must be 1600 x PLAYERS times a number with a factor from 8 to 256"
    severity failure;
  assert CLOCK_HZ / step_cycles >= 25 * SQUARES
    report "CLOCK_HZ is too low to read every square in 40 ms"
    severity failure;

  process (clk)
  begin
    if rising_edge(clk) then
      unsettled <= new_game & running & occupied;
      inputs    <= unsettled;
      -- A block RAM's output may glitch, and the shift registers act on any edge.
      load_n    <= underway;
      shift     <= second_half;
    end if;
  end process;

  steps : entity work.divider
    generic map (step_cycles)
    port map (clk, '1', step, second_half);

  slots : entity work.divider
    generic map (SLOT_CYCLES / step_cycles)
    port map (clk, step, slot, open);

  turns : entity work.turn_finder
    generic map (PLAYERS, SQUARES)
    port map (
      clk => clk, step => step, new_game => inputs(2), beat => beat,
      underway => underway, occupied => inputs(0), turn => turn
    );

  times : entity work.timekeeper
    generic map (PLAYERS, CONTROLS)
    port map (
      clk => clk, slot => slot, new_game => inputs(2), running => inputs(1), choice => choice,
      turn => turn, flag => flag, beat => beat,
      shown_player => shown_player, shown_place => shown_place, segments => segments
    );
end architecture;
