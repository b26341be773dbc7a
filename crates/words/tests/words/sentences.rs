use adoube_game::{Ending, Evaluation, Fault, Note};
use adoube_sense::{Fault as Sensor, Step, Wire};
use adoube_words::Style::{Anna, Nato, Plain};
use shakmaty::Color::{Black, White};
use shakmaty::{File, Move, Role, Square};

use crate::words;

fn capture(role: Role, victim: Role) -> Move {
    Move::Normal {
        role,
        from: Square::A1,
        capture: Some(victim),
        to: Square::H8,
        promotion: None,
    }
}

#[test]
#[rustfmt::skip]
fn german_pieces_take_their_articles_and_cases() {
    let de = words("de", Plain);
    let (from, to) = (Square::A2, Square::B3);
    for (said, expected) in [
        (de.step(Step::Put(White.pawn(), to)), "Stell einen weißen Bauern auf b3."),
        (de.step(Step::Remove(Some(Black.queen()), to)), "Nimm die schwarze Dame auf b3 vom Brett."),
        (de.step_back(Step::Move { piece: White.knight(), from, to }), "Der Springer von a2 muss zurück nach b3."),
        (de.note(Note::HintPiece(Role::Queen, to)), "Tipp: Zieh mit der Dame auf b3."),
        (de.fault(Fault::MissesCapture(capture(Role::Pawn, Role::Pawn))), "Das verpasst die Gelegenheit, den Bauern auf h8 mit dem Bauern zu schlagen."),
        (de.fault(Fault::Leaves(capture(Role::Bishop, Role::Queen))), "Das lässt die Dame auf h8 hängen: Der Läufer kann sie schlagen."),
        (de.ending(Ending::Resignation(Black)), "Weiß hat aufgegeben. Schwarz gewinnt."),
        (de.evaluation(Evaluation::Centipawns(-35)), "-0,35"),
    ] {
        assert_eq!(said, expected);
    }
}

#[test]
fn squares_follow_the_alphabet_of_the_style_in_every_sentence() {
    let (anna, nato) = (words("en", Anna), words("en", Nato));
    let put = Step::Put(White.rook(), Square::A1);
    assert_eq!(anna.step(put), "Put a white rook on Anna 1.");
    assert_eq!(
        nato.fault(Fault::Leaves(capture(Role::Bishop, Role::Rook))),
        "That leaves the rook on hotel 8 to the bishop."
    );
    let dead = anna.note(Note::Fault(Sensor::Wire(Wire::File(File::C))));
    assert!(dead.starts_with("All of the Cesar file is dead"), "{dead}");
}

#[test]
fn lists_and_durations_read_as_people_say_them() {
    let en = words("en", Plain);
    let lists = [0, 1, 2, 3].map(|count| en.list(1..=count));
    assert_eq!(lists, ["", "1", "1 and 2", "1, 2 and 3"]);
    assert_eq!(words("de", Plain).alternatives(1..=3), "1, 2 oder 3");
    assert_eq!(
        [999, 60_000, 7_261_900].map(|ms| en.duration(ms)),
        ["0 seconds", "1 minute", "2 hours 1 minute 1 second"]
    );
}

#[test]
fn a_mistake_shows_and_a_users_text_stays_text() {
    let en = words("en", Plain);
    assert_eq!(en.text("no such key"), "no such key");
    assert_eq!(en.phrase("noun.rank", &[]), "rank {number}");
    assert_eq!(en.list(["{item}", "{list}"]), "{item} and {list}");
}
