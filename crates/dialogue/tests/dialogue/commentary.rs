//! Remarks that must be true.

use adoube_dialogue::Topic;
use adoube_game::{Advice, Evaluation, Fault, Finding, Grade, Variation, Verdict};

use crate::table::{Table, legal, two_people};

fn commented(fen: &str) -> Table {
    two_people().from(fen).with(|it| it.commentary = true).sit()
}

fn remarks(table: &mut Table) -> String {
    table.said.retain(|it| it.topic >= Topic::Comment);
    table.listen()
}

#[test]
#[rustfmt::skip]
fn a_tactic_is_named_only_if_it_is_one() {
    for (fen, way, expected) in [
        ("r3k3/8/8/3N4/8/8/8/4K3 w", "d5-c7", "The knight forks the king on e8 and the rook on a8."),
        // The bishop would simply take the knight.
        ("r2bk3/8/8/3N4/8/8/8/4K3 w", "d5-c7", ""),
        ("4k3/p7/2n5/8/8/8/8/4KB2 w", "f1-b5", "The bishop pins the knight on c6 to the king on e8."),
        ("8/8/8/3k3q/8/8/8/R3K3 w", "a1-a5", "The rook skewers the king on d5 and the queen on h5."),
        ("4k3/8/8/8/4N3/8/8/K3R3 w", "e4-c3", "Discovered check from the rook on e1."),
        ("4k3/8/8/8/4N3/8/8/K3R3 w", "e4-f6", "Double check, with the rook on e1."),
        ("4k3/8/8/8/8/8/8/R3K3 w", "a1-a2", ""),
    ] {
        assert_eq!(remarks(commented(fen).carry(way)), expected, "{fen} {way}");
    }
}

#[test]
fn there_is_none_unless_it_is_wanted_and_allowed() {
    let fork = "r3k3/8/8/3N4/8/8/8/4K3 w";
    assert_eq!(remarks(two_people().from(fork).sit().carry("d5-c7")), "");
    let mut table = commented(fork);
    table.brain.game.forbid_advice(table.now_ms, true);
    assert_eq!(remarks(table.carry("d5-c7")), "");
}

#[test]
fn a_swing_is_said_and_a_wobble_is_not() {
    let mut table = two_people().sit();
    table.types("commentary on");
    for (san, centipawns, expected) in [
        ("e4", 30, ""),
        ("f6", 150, "White stands better now."),
        ("d4", 100, ""),
        ("g5", 900, "White is winning now."),
        ("a3", 0, "The game is about level now."),
        ("a6", -200, "Black stands better now."),
    ] {
        judge(table.after(san), centipawns, None);
        assert_eq!(remarks(&mut table), expected, "{san}");
    }
}

#[test]
fn a_blunder_is_explained_and_two_presses_take_it_back() {
    let mut table = two_people().from("6k1/8/8/3p4/8/8/2Q5/4K3 w").sit();
    table.types("blunders on").after("Qe4");
    let reply = legal(table.game().position(), "dxe4");
    judge(&mut table, -500, Some(Fault::Leaves(reply)));
    table.hears(
        "That leaves the queen on e4 to the pawn. Take it back, or play on? \
         Press choose to play on, or next and then choose to take it back.",
    );
    table.next().hears("Menu. Take back.");
    table
        .choose()
        .pause()
        .hears("White's move is taken back: queen from c2 to e4. The queen on e4 goes to c2.");
}

/// Gives the coach's verdict on the last move.
fn judge(table: &mut Table, centipawns: i32, fault: Option<Fault>) {
    let (ticket, _) = table.search.take().unwrap();
    let line = Variation {
        evaluation: Evaluation::Centipawns(centipawns),
        moves: Vec::from_iter(table.game().record().moves.last().copied()),
    };
    let verdict = Verdict {
        grade: fault.map_or(Grade::Good, |_| Grade::Blunder),
        fault,
        finding: Finding {
            best: line.clone(),
            played: line,
            solutions: Vec::new(),
        },
    };
    (table.brain.game).advise(table.now_ms, ticket, Advice::Verdict(verdict));
    table.wait_ms(0);
}
