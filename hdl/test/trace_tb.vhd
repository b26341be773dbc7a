-- Plays traces from standard input through the turn finder, one game after another. It prints
-- "T PLAYER" whenever the turn changes, and "end" after each game.
--
-- Only time moves faster than in the whole clock: a step takes one cycle, and a scan is left out
-- if no reading has changed and no piece is settling, when it could change nothing.

library ieee;
use ieee.std_logic_1164.all;
use ieee.numeric_std.all;
use work.common.all;
use std.textio.all;

entity trace_tb is
end entity;

architecture test of trace_tb is
  constant BEAT_MS    : positive := 40;
  constant BUSY_BEATS : positive := 13;

  signal clk, new_game, beat, occupied : std_ulogic := '0';
  signal turn                          : unsigned(0 downto 0) := "0";
begin
  finder : entity work.turn_finder
    generic map (PLAYERS => 2, SQUARES => 64)
    port map (clk, '1', new_game, beat, open, occupied, turn);

  process
    variable board        : std_ulogic_vector(63 downto 0);
    variable text, answer : line;
    variable number       : natural := 0;
    variable word         : string(1 to 16);
    variable length       : natural;
    variable at_ms, beats : natural;
    variable busy         : natural;
    variable shown        : unsigned(turn'range) := "0";
    variable is_good      : boolean;

    procedure require (condition : boolean; what : string) is
    begin
      assert condition report "line " & to_string(number) & ": " & what severity failure;
    end procedure;

    procedure scan (now_ms : natural) is
    begin
      for square in board'reverse_range loop
        occupied <= board(square);
        clk      <= '0';
        wait for 1 ns;
        clk <= '1';
        wait for 1 ns;
      end loop;
      if turn /= shown and new_game = '0' then
        shown := turn;
        write(answer, to_string(now_ms) & " " & to_string(turn));
        writeline(output, answer);
      end if;
    end procedure;

    procedure run_until (until_ms : natural) is
    begin
      while busy > 0 and (beats + 1) * BEAT_MS <= until_ms loop
        beats := beats + 1;
        busy  := busy - 1;
        beat  <= not beat;
        scan(beats * BEAT_MS);
      end loop;
      beats := until_ms / BEAT_MS;
    end procedure;

    procedure begin_game is
    begin
      board    := x"FFFF00000000FFFF";
      new_game <= '1';
      beats    := 0;
      busy     := BUSY_BEATS;
      run_until(BUSY_BEATS * BEAT_MS);
      new_game <= '0';
      beats    := 0;
      shown    := "0";
    end procedure;

    procedure change_squares is
      variable column, row : integer;
    begin
      while length > 0 and word(1) /= '#' loop
        column := character'pos(word(2)) mod 32 - 1;
        row    := character'pos(word(3)) - character'pos('1');
        require(length = 3 and column >= 0 and column < 8 and row >= 0 and row < 8, "no such square");
        board(8 * row + column) := to_bit_of(word(1) = '+');
        busy := BUSY_BEATS when word(1) = '+' else busy;
        sread(text, word, length);
      end loop;
    end procedure;
  begin
    begin_game;
    while not endfile(input) loop
      readline(input, text);
      number := number + 1;
      sread(text, word, length);
      -- Lines with no time are comments, the version and the position.
      if length > 0 and word(1) >= '0' and word(1) <= '9' then
        at_ms := natural'value(word(1 to length));
        run_until(at_ms);
        sread(text, word, length);
        if word(1 to length) = "end" then
          write(answer, string'("end"));
          writeline(output, answer);
          begin_game;
        elsif word(1 to length) = "scan" then
          hread(text, board, is_good);
          require(is_good, "a scan has 16 hex digits");
          busy := BUSY_BEATS;
          scan(at_ms);
        elsif length > 0 and (word(1) = '+' or word(1) = '-') then
          change_squares;
          scan(at_ms);
        end if;
      end if;
    end loop;
    wait;
  end process;
end architecture;
