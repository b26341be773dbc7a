-- The whole clock at its pins: a model of the 74HC165s on one side, an eye on the other.

library ieee;
use ieee.std_logic_1164.all;
use ieee.numeric_std.all;
use work.common.all;

entity chess_clock_tb is
  generic (
    PLAYERS : positive := 2;
    SQUARES : positive := 64
  );
end entity;

architecture test of chess_clock_tb is
  -- The slowest that the clock allows, which is the cheapest to simulate.
  constant CLOCK_HZ : positive := 1600 * PLAYERS * 8;
  constant CONTROLS : time_controls :=
    (0 => (3600, 0, 0), 1 => (599, 65, 0), 2 => (1, 0, 1), others => (60, 0, 0));
  constant SHARE : positive := SQUARES / PLAYERS;

  signal clk, new_game, running, load_n, shift, flag : std_ulogic := '0';
  signal choice, shown_place : unsigned(2 downto 0) := (others => '0');
  signal turn, shown_player  : unsigned(bits_for(PLAYERS) - 1 downto 0) := (others => '0');
  signal segments            : unsigned(7 downto 0) := (others => '0');
  signal board, chain        : std_ulogic_vector(SQUARES - 1 downto 0) := (others => '0');
  signal tenths              : integer_vector(0 to PLAYERS - 1) := (others => 0);
begin
  clk <= not clk after 500 ms / CLOCK_HZ;

  clock : entity work.chess_clock
    generic map (CLOCK_HZ, PLAYERS, SQUARES, CONTROLS)
    port map (
      clk, new_game, running, choice, load_n, shift, chain(0),
      turn, flag, shown_player, shown_place, segments
    );

  chain <= board when load_n = '0' else '0' & chain(chain'high downto 1) when rising_edge(shift);

  eye : process
    type names is array (0 to 9) of string(1 to 7);
    constant LIT : names := (
      "abcdef ", " bc    ", "ab de g", "abcd  g", " bc  fg",
      "a cd fg", "a cdefg", "abc    ", "abcdefg", "abcd fg"
    );
    constant WORTH : integer_vector(0 to 7) := (0, 0, 1, 10, 100, 600, 6000, 36000);
    variable total : natural := 0;
    variable place : natural;

    impure function digit return natural is
      variable seen : string(1 to 7) := "abcdefg";
    begin
      for segment in seen'range loop
        seen(segment) := seen(segment) when segments(segment - 1) else ' ';
      end loop;
      for value in LIT'range loop
        if LIT(value) = seen then
          return value;
        end if;
      end loop;
      report "segments '" & seen & "' are no digit" severity failure;
      return 0;
    end function;
  begin
    wait on shown_place;
    wait for 4 sec / CLOCK_HZ;
    place := to_integer(shown_place);
    if segments /= 0 then
      assert place >= 2 and segments(7) = shown_place(0) report "misplaced digit or point" severity failure;
      total := total + digit * WORTH(place);
      if place = 7 then
        tenths(to_integer(shown_player)) <= total;
        total := 0;
      end if;
    end if;
  end process;

  hands : process
    -- Each player has pieces on the first and last square of their share.
    function first (player : natural) return natural is
    begin
      return player * SHARE;
    end function;

    function last (player : natural) return natural is
    begin
      return player * SHARE + SHARE - 1;
    end function;

    procedure lift (square : natural) is
    begin
      board(square) <= '0';
      wait for 50 ms;
    end procedure;

    -- The contact bounces, and then the piece stays.
    procedure put (square : natural; stay : time := 520 ms) is
    begin
      board(square) <= '1', '0' after 25 ms, '1' after 50 ms;
      wait for 50 ms + stay;
    end procedure;

    procedure expect_turn (player : natural; what : string) is
    begin
      assert turn = player mod PLAYERS report what & ": the turn is " & to_string(turn) severity failure;
    end procedure;

    procedure expect_tenths (player, least, most : natural; what : string) is
    begin
      assert least <= tenths(player) and tenths(player) <= most
        report what & ": the display shows " & to_string(tenths(player)) & " tenths"
        severity failure;
    end procedure;

    procedure begin_game (control : natural) is
    begin
      board <= (others => '0');
      for player in 0 to PLAYERS - 1 loop
        board(first(player)) <= '1';
        board(last(player))  <= '1';
      end loop;
      choice   <= to_unsigned(control, 3);
      running  <= '0';
      new_game <= '1';
      wait for 540 ms;
      new_game <= '0';
      wait for 30 ms;
      for player in 0 to PLAYERS - 1 loop
        expect_tenths(player, CONTROLS(control).time_s * 10, CONTROLS(control).time_s * 10, "set");
      end loop;
      expect_turn(0, "new game");
      assert flag = '0' report "a flag in a new game" severity failure;
      running <= '1';
    end procedure;
  begin
    wait for 30 ms;
    assert flag = '1' report "it must wait for a new game at power-up" severity failure;

    begin_game(0);
    wait for 250 ms;
    running <= '0';
    wait for 200 ms;
    expect_tenths(0, 35997, 35997, "countdown through every digit, and pause");
    expect_tenths(1, 36000, 36000, "the waiting player");

    begin_game(1);
    lift(first(0));
    put(first(0));
    expect_turn(0, "adjusting");
    lift(first(0));
    put(first(0) + 1, stay => 150 ms);
    lift(first(0) + 1);
    expect_turn(0, "sliding over a square");
    put(first(0) + 2);
    expect_turn(1, "a move");
    lift(last(0));
    put(first(0) + 1);
    expect_turn(1, "the castling rook");
    -- 9:59 and 1:05, less 0.97 s of moving and about 0.27 s for the piece to settle.
    expect_tenths(0, 6627, 6628, "one increment");
    for player in 1 to PLAYERS - 1 loop
      lift(first(player));
      lift(first(0) + 2);
      put(first(0) + 2);
      expect_turn(player + 1, "a capture");
    end loop;
    lift(first(0) + 2);
    lift(first(0) + 1);
    put(first(0) + 2);
    expect_turn(1, "a capture with the victim lifted first");

    begin_game(2);
    lift(last(0));
    put(first(0) + 1, stay => 270 ms);
    expect_tenths(0, 10, 10, "a move within the delay");
    wait for 900 ms;
    expect_tenths(1, 10, 10, "the delay");
    wait for 1000 ms;
    assert flag = '0' report "an early flag" severity failure;
    wait for 120 ms;
    assert flag = '1' report "a late flag" severity failure;
    lift(last(1));
    put(first(1) + 1);
    expect_tenths(1, 0, 0, "the fallen flag");
    expect_tenths(0, 10, 10, "the winner");
    std.env.finish;
  end process;
end architecture;
