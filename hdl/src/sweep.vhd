-- The layout of the players' times, and the rules by which one adder works through them.
--
-- Every hundredth of a second a sweep passes over each player's sixteen decimal places:
--
--   0        spare: time to choose what to do for this player
--   1 to 7   what is left of the delay, from hundredths up to hours; negative once it is over
--   8        1 if it was this player's turn at the last sweep
--   9 to 15  the main time, from hundredths up to hours

library ieee;
use ieee.std_logic_1164.all;
use ieee.numeric_std.all;
use work.common.all;

package sweep is
  constant SWEEPS_HZ : positive := 100;
  constant PLACES    : positive := 16;

  subtype nibble is unsigned(3 downto 0);

  -- What is being done to the places ahead. Cleared memory means STOPPED, as at power-up.
  subtype sweep_mode is unsigned(2 downto 0);
  constant STOPPED  : sweep_mode := "000"; -- A flag has fallen.
  constant LOADING  : sweep_mode := "001"; -- Set the times for a new game.
  constant WAITING  : sweep_mode := "010"; -- Another player's turn: refill the delay.
  constant CREDIT   : sweep_mode := "011"; -- Has just moved: add the increment.
  constant KEEPING  : sweep_mode := "100"; -- Change no time.
  constant DELAYING : sweep_mode := "101"; -- Count the delay down.
  constant EXPIRING : sweep_mode := "110"; -- Count the main time down; all zeros so far.
  constant COUNTING : sweep_mode := "111"; -- Count the main time down.

  -- The mode after `place`, in which the adder found a zero or not.
  function next_mode (
    mode : sweep_mode; place : natural; is_zero, on_turn, running, new_game : std_ulogic
  ) return sweep_mode;

  -- What the adder is to do in a place: replace & is_base_six & operand.
  function order (mode : sweep_mode; place : natural; control : time_control) return unsigned;

  -- The adder: is_zero & carry & digit. When it replaces a digit, is_zero is of the old one.
  function add (digit, operand : nibble; replace, is_base_six, carry : std_ulogic) return unsigned;

  -- The decimal point and segments g to a, for the main time from tenths up. The rest are dark.
  function segments_of (digit : nibble; place : natural) return unsigned;
end package;

package body sweep is
  constant MARKER : natural := 8;

  -- By place mod 8.
  constant BASE       : integer_vector(0 to 7) := (10, 10, 10, 10, 6, 10, 6, 10);
  constant HUNDREDTHS : integer_vector(0 to 7) := (1, 1, 10, 100, 1000, 6000, 60000, 360000);

  function next_mode (
    mode : sweep_mode; place : natural; is_zero, on_turn, running, new_game : std_ulogic
  ) return sweep_mode is
  begin
    if place = 0 then
      if new_game then
        return LOADING;
      elsif mode = STOPPED then
        return STOPPED;
      elsif not on_turn then
        return WAITING;
      elsif running then
        return DELAYING;
      end if;
      return KEEPING;
    elsif mode = DELAYING and place = MARKER - 1 then
      -- A delay that is over has wrapped round to nine hours.
      if is_zero then
        return KEEPING;
      end if;
      return EXPIRING;
    elsif mode = WAITING and place = MARKER then
      if is_zero then
        return KEEPING;
      end if;
      return CREDIT;
    elsif mode = EXPIRING and place > MARKER then
      if not is_zero then
        return COUNTING;
      elsif place = PLACES - 1 then
        return STOPPED;
      end if;
    end if;
    return mode;
  end function;

  function order (mode : sweep_mode; place : natural; control : time_control) return unsigned is
    constant COLUMN : natural := place mod 8;

    function digit_of (seconds : natural) return natural is
    begin
      return seconds * 100 / HUNDREDTHS(COLUMN) mod BASE(COLUMN);
    end function;

    variable replace : boolean := false;
    variable operand : natural := 0;
  begin
    if COLUMN = 0 then
      -- Replacing also clears the carry for the number that follows.
      replace := true;
      if not (mode = WAITING or mode = LOADING) then
        operand := 1;
      end if;
    elsif mode = LOADING and place > MARKER then
      replace := true;
      operand := digit_of(control.time_s);
    elsif mode = LOADING or mode = WAITING then
      replace := true;
      operand := digit_of(control.delay_s);
    elsif mode = CREDIT then
      operand := digit_of(control.increment_s);
    elsif mode = DELAYING or mode = EXPIRING or mode = COUNTING then
      -- Adding 9:59:59.99 takes a hundredth away.
      operand := BASE(COLUMN) - 1;
    end if;
    return to_bit_of(replace) & (to_bit_of(BASE(COLUMN) = 6) & to_unsigned(operand, 4));
  end function;

  function add (digit, operand : nibble; replace, is_base_six, carry : std_ulogic) return unsigned is
    variable radix : natural := 10;
    variable sum   : natural := to_integer(digit) + to_integer(operand);
  begin
    if replace then
      return to_bit_of(digit = 0) & ('0' & operand);
    end if;
    if is_base_six then
      radix := 6;
    end if;
    if carry then
      sum := sum + 1;
    end if;
    return to_bit_of(sum mod radix = 0) & (to_bit_of(sum >= radix) & to_unsigned(sum mod radix, 4));
  end function;

  function segments_of (digit : nibble; place : natural) return unsigned is
    constant SHAPES : integer_vector(0 to 9) :=
      (16#3F#, 16#06#, 16#5B#, 16#4F#, 16#66#, 16#6D#, 16#7D#, 16#07#, 16#7F#, 16#6F#);
  begin
    if place < MARKER + 2 or to_integer(digit) > 9 then
      return to_unsigned(0, 8);
    end if;
    return to_bit_of(place mod 2 = 1) & to_unsigned(SHAPES(to_integer(digit)), 7);
  end function;
end package body;
