//! A whole game with no screen and no help: only sensors and buttons go in, and words come out.

use shakmaty::{Board, Square};

use crate::table::{Table, blind};

#[test]
fn a_blind_player_gets_from_power_on_to_mate() {
    let mut plan = blind();
    let mut pieces = Board::new();
    pieces.discard_piece_at(Square::G1);
    plan.placement = Some(pieces);
    let table = &mut plan.switch_on();
    set_up(table);
    choose_an_opponent(table);
    open(table);
    knock_a_piece_over(table);
    take_a_move_back(table);
    promote(table);
    mate(table);
}

fn set_up(table: &mut Table) {
    table.hears("");
    table.fetch('N').put("g1").pause();
    table.hears("");
}

fn choose_an_opponent(table: &mut Table) {
    table.next().hears("");
    table.next().hears("");
    table.next().hears("");
    table.choose().hears("");
    table.pick("Level").hears("");
    table.choose().hears("");
    table.pick("3").hears("");
    table.choose().pause();
    table.hears("");
}

fn open(table: &mut Table) {
    // Feeling for the pawn makes no move.
    table.lift("d2").put("d2").lift("e2");
    table.hears("");
    table.will_reply("f5").put("e4").pause();
    table.hears("");
    table.carry("f7-f5");
    table.hears("");

    table.will_reply("g6").carry("f5-aside e4-f5");
    table.hears("");
    table.choose();
    table.hears("");
    table.carry("g7-g6");
    table.hears("");
}

fn knock_a_piece_over(table: &mut Table) {
    table.lift("c8").put("aside").wait_ms(8_000);
    table.hears("");
    table.fetch('b').put("c8").pause();
    table.hears("");
}

fn take_a_move_back(table: &mut Table) {
    table.will_reply("Nc6").carry("a2-a3").carry("b8-c6");
    table.hears("");
    table.pick("This game > Take back").pause();
    table.hears("");
    table.carry("c6-b8");
    table.hears("");
    table.carry("a3-a2");
    table.hears("");
}

fn promote(table: &mut Table) {
    table.will_reply("Nc6").carry("g6-aside f5-g6").choose();
    table.hears("");
    table.carry("b8-c6").forget();
    table.will_reply("a6").carry("h7-aside g6-h7").choose();
    table.hears("");
    table.carry("a7-a6").forget();

    table.carry("g8-aside h7-g8");
    table.hears("");
    table.next().hears("");
    table.will_reply("a5").choose();
    table.hears("");
    table.lift("g8").put("aside").fetch('Q').put("g8").pause();
    table.hears("");
    table.carry("a6-a5");
    table.hears("");
}

fn mate(table: &mut Table) {
    table.pick("Questions > Where pieces stand > Queens");
    table.hears("");
    table.carry("g8-g6");
    table.hears("");
}
