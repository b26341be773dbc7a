//! A clock that is only heard.

use adoube_game::Correction;
use shakmaty::Color::White;

use crate::table::{Plan, blind};

fn timed(control: &str) -> Plan {
    blind().with(|it| it.next_game.clock = control.parse().ok())
}

#[test]
fn low_time_is_said_once_and_then_the_flag() {
    let mut table = timed("5+0").switch_on();
    table.hears(
        "Welcome to Adoube. New game. You play White against Adoube level 1. \
         You have 5 minutes. Black has 5 minutes. \
         For the menu, press next, which is the hint button. The confirm button is choose. \
         Your move.",
    );
    table.will_reply("e5").after("e4 e5");
    table.wait_ms(280_000);
    table.hears("Time is short. You have 30 seconds.");
    table.wait_ms(30_000);
    table.hears("White ran out of time. Black wins. Set the pieces up to play again.");
    let more = Correction::Add(120_000);
    (table.brain.game.correct_clock(table.now_ms, White, more)).unwrap();
    table.pause();
    table.hears("The result is withdrawn, and the game goes on. Your move.");
}

#[test]
fn a_clock_is_pressed_paused_and_resumed_by_ear() {
    let mut table = timed("5+0").with(|it| it.next_game.press = true).sit();
    table.will_reply("e5").carry("e2-e4").wait_ms(3_000);
    table.hears(
        "White pawn on e2. You played pawn from e2 to e4. Press your clock. \
         The choose button does that.",
    );
    table.choose();
    table.hears("Black played pawn from e7 to e5. Make that move on the board.");
    table.after("e5").pick("This game > Pause");
    table.hears("The clock is paused.");
    table.choose();
    table.hears("The clock is running.");
}
