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
    table.hears(
        "Welcome to Adoube. New game. You play White against Adoube level 1. \
         For the menu, press next, which is the hint button. The confirm button is choose. \
         Put a white knight on g1.",
    );
    table.fetch('N').put("g1").pause();
    table.hears("Every piece is in place. Your move.");
}

fn choose_an_opponent(table: &mut Table) {
    table.next().hears("Menu. Questions.");
    table.next().hears("This game.");
    table.next().hears("New game.");
    table
        .choose()
        .hears("New game. Start: you play White against level 1, with no clock.");
    table.pick("Level").hears("Level. 1 to 6.");
    table.choose().hears("1 to 6. 1, First game, selected.");
    table
        .pick("3")
        .hears("Level: 3, Beginner. Start: you play White against level 3, with no clock.");
    table.choose().pause();
    table.hears("New game. You play White against Adoube level 3. Your move.");
}

fn open(table: &mut Table) {
    // Feeling for the pawn makes no move.
    table.lift("d2").put("d2").lift("e2");
    table.hears("White pawn on d2. White pawn on e2.");
    table.will_reply("f5").put("e4").pause();
    table.hears(
        "You played pawn from e2 to e4. Black played pawn from f7 to f5. \
         Make that move on the board.",
    );
    table.carry("f7-f5");
    table.hears("Black pawn on f7. It goes to f5. Done. Your move.");

    table.will_reply("g6").carry("f5-aside e4-f5");
    table.hears(
        "Black pawn on f5. White pawn on e4. Pawn on e4 takes the pawn on f5. \
         Is that your move? Press choose for yes, or next for no.",
    );
    table.choose();
    table.hears("You played pawn on e4 takes the pawn on f5. Black played pawn from g7 to g6.");
    table.carry("g7-g6");
    table.hears("Black pawn on g7. It goes to g6. Done. Your move.");
}

fn knock_a_piece_over(table: &mut Table) {
    table.lift("c8").put("aside").wait_ms(8_000);
    table.hears("Black bishop on c8. Put a black bishop on c8.");
    table.fetch('b').put("c8").pause();
    table.hears("Every piece is in place. Your move.");
}

fn take_a_move_back(table: &mut Table) {
    table.will_reply("Nc6").carry("a2-a3").carry("b8-c6");
    table.hears(
        "White pawn on a2. You played pawn from a2 to a3. Black played knight from b8 to c6. \
         Black knight on b8. It goes to c6. Done. Your move.",
    );
    table.pick("This game > Take back").pause();
    table.hears(
        "Black's move is taken back: knight from b8 to c6. \
         Your move is taken back: pawn from a2 to a3. The pawn on a3 goes to a2.",
    );
    table.carry("c6-b8");
    table.hears("The pawn on a3 goes to a2.");
    table.carry("a3-a2");
    table.hears("Every piece is in place. Your move.");
}

fn promote(table: &mut Table) {
    table.will_reply("Nc6").carry("g6-aside f5-g6").choose();
    table.hears(
        "Black pawn on g6. White pawn on f5. Pawn on f5 takes the pawn on g6. \
         Is that your move? You played pawn on f5 takes the pawn on g6. \
         Black played knight from b8 to c6.",
    );
    table.carry("b8-c6").forget();
    table.will_reply("a6").carry("h7-aside g6-h7").choose();
    table.hears(
        "Black pawn on h7. White pawn on g6. Pawn on g6 takes the pawn on h7. \
         Is that your move? You played pawn on g6 takes the pawn on h7. \
         Black played pawn from a7 to a6.",
    );
    table.carry("a7-a6").forget();

    table.carry("g8-aside h7-g8");
    table.hears(
        "Black knight on g8. White pawn on h7. Pawn on h7 takes the knight on g8. \
         What does the pawn become? Press choose for a queen, or next for the list.",
    );
    table.next().hears("Menu. Promote to a queen.");
    table.will_reply("a5").choose();
    table.hears(
        "You played pawn on h7 takes the knight on g8, promoting to a queen. \
         Black played pawn from a6 to a5.",
    );
    table.lift("g8").put("aside").fetch('Q').put("g8").pause();
    table.hears("White queen on g8.");
    table.carry("a6-a5");
    table.hears("Black pawn on a6. It goes to a5. Done. Your move.");
}

fn mate(table: &mut Table) {
    table.pick("Questions > Where pieces stand > Queens");
    table.hears("White queens on d1 and g8. Black queen on d8.");
    table.carry("g8-g6");
    table.hears(
        "White queen on g8. You played queen from g8 to g6, checkmate. White wins. \
         Set the pieces up to play again.",
    );
}
