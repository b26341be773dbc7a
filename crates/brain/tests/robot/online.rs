//! The robot plays for an opponent elsewhere, and moves nothing that nobody expects it to.

use adoube_game::{Note, Prompt, Ruling, Trouble};
use shakmaty::Color;

use crate::robot::robot_as;
use crate::table::Table;

const STOPPED: [Note; 2] = [Note::Overruled, Note::Robot(Trouble::Stopped)];

fn after_an_exchange() -> Table {
    let mut table = robot_as(Color::Black).online().ready();
    table.server_has("");
    for (ours, all) in [("e4", "e4 d5"), ("Nc3", "e4 d5 Nc3 dxe4")] {
        table.play(ours);
        table.server_has(all);
        table.let_it_work();
    }
    table
}

fn asks_for_a_takeback(table: &mut Table) {
    let ruling = Ruling {
        takeback_offer: Some(Color::Black),
        ..Ruling::default()
    };
    table.server_rules(&table.moves(), ruling);
}

#[test]
fn it_makes_the_opponents_moves_and_none_of_them_is_sent() {
    let table = after_an_exchange();
    table.assert_all_is_well();
    assert_eq!(table.moves(), "e4 d5 Nc3 dxe4");
    assert_eq!(table.sent(), "e4 Nc3");
}

#[test]
fn it_restores_an_agreed_takeback() {
    let mut table = after_an_exchange();
    asks_for_a_takeback(&mut table);
    table.command("accept takeback");
    table.server_has("e4 d5 Nc3");
    table.let_it_work();
    table.assert_all_is_well();
    assert_eq!((table.moves(), table.notes()), ("e4 d5 Nc3".into(), vec![]));
}

#[test]
fn it_takes_a_refused_move_back() {
    let mut table = after_an_exchange();
    table.play("Nf3");
    table.brain.game.refuse(table.now_ms, 4);
    table.let_it_work();
    table.assert_all_is_well();
    assert_eq!(table.game().notes(), [Note::MoveRefused]);
    assert_eq!(table.sent(), "e4 Nc3 Nf3");
}

#[test]
fn a_shorter_or_different_list_stops_it_and_hands_are_led_there() {
    for moves in ["e4 d5", "d4 Nf6 c4 e6"] {
        let mut table = after_an_exchange();
        table.server_has(moves);
        table.assert_it_stands_still();
        assert_eq!(table.game().notes(), STOPPED);
        for _ in 0..20 {
            let Prompt::Arrange(step, _) = table.game().prompt() else {
                break;
            };
            match step {
                // The robot has parked the pawn that it took.
                adoube_sense::Step::Put(piece, square) => {
                    let mut pieces = table.board.pieces();
                    let off = pieces.find(|it| {
                        it.piece == piece && !matches!(it.place, adoube_sim::Place::Board(_))
                    });
                    drop(pieces);
                    table.take_in_hand(off.unwrap().id);
                    table.put(&square.to_string());
                }
                _ => table.oblige(step),
            }
            table.wait_s(1);
        }
        assert!(table.stands_right(), "{moves}: {}", table.prompt());
        table.play("a3");
        assert_eq!(table.sent(), "e4 Nc3 a3");
    }
}

#[test]
fn it_is_stopped_in_the_middle_of_a_drag_and_goes_there_itself_when_homed() {
    let mut table = after_an_exchange();
    table.play("a3");
    table.server_has("e4 d5 Nc3 dxe4 a3 Qd4");
    table.wait_until_it_tows('q');
    table.server_has("d4 d5");
    table.assert_it_stands_still();
    assert_eq!(table.game().notes(), STOPPED);
    table.command("home");
    table.help_it_finish();
    table.assert_all_is_well();
    assert_eq!(table.moves(), "d4 d5");
}

#[test]
fn a_takeback_on_offer_excuses_no_other_change() {
    for moves in ["d4 Nf6 c4", ""] {
        let mut table = after_an_exchange();
        asks_for_a_takeback(&mut table);
        table.server_has(moves);
        table.assert_it_stands_still();
        assert_eq!(table.game().notes(), STOPPED);
    }
}

#[test]
fn after_a_power_cut_it_finishes_the_move_and_catches_up() {
    let mut table = after_an_exchange();
    table.play("a3");
    table.server_has("e4 d5 Nc3 dxe4 a3 Qd4");
    table.wait_until_it_tows('q');
    table.cut_the_power();
    table.server_has("e4 d5 Nc3 dxe4 a3 Qd4 h3 Nf6");
    table.wait_until(|it| it.game().record().moves.len() == 8 && it.stands_right());
    table.let_it_work();
    table.assert_all_is_well();
    assert_eq!(table.sent(), "e4 Nc3 a3");
}
