//! Games with a clock and a coach: what is stored, and their PGN.

use adoube_archive::{Error, pgn};
use adoube_clock::Clock;
use adoube_game::{Coaching, Draw, Ending, Press, Record, Timing};
use shakmaty::Color;

use crate::{Shelf, game};

/// 1. e4 e5, which took 10 and 2.5 seconds.
fn timed(control: &str, press: Press) -> Record {
    let mut timing = Timing::new(control.parse().unwrap(), press).unwrap();
    let mut clock = Clock::new(timing.control.clone(), 2, 0).unwrap();
    clock.start(0);
    for landed_ms in [10_000, 12_500] {
        clock.press(landed_ms).unwrap();
        timing.times.push(clock.times());
    }
    Record {
        timing: Some(timing),
        ..game("e4 e5")
    }
}

#[test]
fn times_coaching_and_flags_come_back() {
    let shelf = Shelf::new();
    let archive = shelf.open();
    for (control, press, ending) in [
        (
            "40/90+30, 30+30",
            Press::Automatic,
            Ending::Flag(Color::Black),
        ),
        (
            "5+3 vs 10+5x30",
            Press::Manual,
            Ending::Draw(Draw::FlagWithoutMate),
        ),
    ] {
        let id = archive.begin(&game("")).unwrap();
        let mut record = timed(control, press);
        record.ending = Some(ending);
        (record.coaching.white, record.coaching.black) = (Coaching::ALL, Coaching::NONE);
        archive.save(id, &record).unwrap();
        assert_eq!(shelf.open().game(id).unwrap().unwrap().record, record);
    }
}

#[test]
fn damaged_times_name_their_game() {
    for damage in [
        "control = 'soon'",
        "times = '1 0'",
        "white_coaching = 'praise'",
    ] {
        let shelf = Shelf::new();
        let id = shelf.open().begin(&timed("5+3", Press::Automatic)).unwrap();
        shelf.run(&format!("UPDATE games SET {damage}"));
        let read = shelf.open().game(id);
        assert!(matches!(read, Err(Error::DamagedGame(_))), "{damage}");
    }
}

#[test]
fn a_running_clock_belongs_to_one_game() {
    let shelf = Shelf::new();
    let archive = shelf.open();
    let [first, second] = [(); 2].map(|()| archive.begin(&game("e4")).unwrap());
    archive.save_running_clock(first, "early").unwrap();
    archive.save_running_clock(first, "late").unwrap();
    assert_eq!(shelf.open().running_clock(first).unwrap().unwrap(), "late");
    assert_eq!(archive.running_clock(second).unwrap(), None);
}

#[test]
fn a_database_from_before_clocks_keeps_its_games() {
    let shelf = Shelf::new();
    shelf.run(include_str!("../../migrations/001-games.sql"));
    shelf.run(
        "PRAGMA application_id = 0x41646f75; PRAGMA user_version = 1;
         INSERT INTO games VALUES (1, 0, 'rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1',
             0, 'person', 'engine 3', 0, 0, 0, 'e2e4', 0, NULL)",
    );
    assert_eq!(shelf.open().latest().unwrap().unwrap().record, game("e4"));
}

#[test]
fn pgn_has_the_control_the_times_and_the_flag() {
    let mut record = timed("5+3", Press::Automatic);
    record.ending = Some(Ending::Flag(Color::Black));
    let text = pgn(&record);
    let expected = "[Result \"0-1\"]\n[Termination \"time forfeit\"]\n[TimeControl \"300+3\"]\n\n\
                    1. e4 {[%clk 0:04:53]} 1... e5 {[%clk 0:05:00]}";
    assert!(text.contains(expected), "{text}");

    let text = pgn(&timed("5 vs 1+2", Press::Automatic));
    let expected = "[BlackTimeControl \"60+2\"]\n[Termination \"unterminated\"]\n\
                    [TimeControl \"?\"]\n[WhiteTimeControl \"300\"]\n";
    assert!(text.contains(expected), "{text}");
}
