-- Types and small functions that the whole clock shares.

library ieee;
use ieee.std_logic_1164.all;
use ieee.numeric_std.all;

package common is
  -- The time and the delay may be up to 8 hours and up to 59 minutes.
  type time_control is record
    time_s      : positive range 1 to 8 * 3600;
    increment_s : natural range 0 to 3599;
    delay_s     : natural range 0 to 3599;
  end record;

  -- One for each setting of three switches.
  type time_controls is array (0 to 7) of time_control;

  -- What a square's debounced sensor has just done.
  subtype square_event is unsigned(1 downto 0);
  constant NOTHING : square_event := "00";
  constant LANDED  : square_event := "01";
  constant LIFTED  : square_event := "10";
  -- Emptied so soon after landing that it may have been a neighbour's magnet.
  constant BRUSHED : square_event := "11";

  -- The width of a number that has `count` values.
  function bits_for (count : positive) return positive;

  function to_bit_of (condition : boolean) return std_ulogic;

  -- The next value of a counter that has `count` values. One out of range goes to 0.
  function successor (value : unsigned; count : positive) return unsigned;
end package;

package body common is
  function bits_for (count : positive) return positive is
  begin
    for bits in 1 to 30 loop
      if count <= 2 ** bits then
        return bits;
      end if;
    end loop;
    return 31;
  end function;

  function to_bit_of (condition : boolean) return std_ulogic is
  begin
    if condition then
      return '1';
    end if;
    return '0';
  end function;

  function successor (value : unsigned; count : positive) return unsigned is
  begin
    if to_integer(value) >= count - 1 then
      return to_unsigned(0, value'length);
    end if;
    return value + 1;
  end function;
end package body;
