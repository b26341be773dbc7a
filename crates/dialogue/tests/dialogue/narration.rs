//! Moves, lifts, offers and advice are said as the lights show them.

use adoube_dialogue::{Lifts, Topic};
use adoube_game::Puzzle;
use adoube_sim::{GantryRig, Sensing};
use shakmaty::Position;

use crate::table::{blind, legal, two_people};

const BUSY: &str = "r3k3/1P6/8/3pP3/4N3/5N2/8/R3K2R w KQ d6 0 1";

#[test]
fn a_lifted_piece_says_as_much_as_is_wanted() {
    let lifting = |lifts, square| {
        let mut table = blind().from(BUSY).with(|it| it.lifts = Some(lifts)).sit();
        table.lift(square);
        table
    };
    lifting(Lifts::Silent, "e5").hears("");
    lifting(Lifts::Piece, "e5").hears("White pawn on e5.");
    lifting(Lifts::Moves, "e5").hears(
        "White pawn on e5. It can take the pawn on d5 en passant, landing on d6. \
         It can go to e6.",
    );
    lifting(Lifts::Moves, "e1").hears(
        "White king on e1. It can go to d1, d2, e2, f1 or f2. \
         Queenside castling or kingside castling is possible.",
    );
    lifting(Lifts::Moves, "b7").hears(
        "White pawn on b7. It can take the rook on a8 with promotion. \
         It can go to b8 with promotion.",
    );
    lifting(Lifts::Moves, "a8").hears("Black rook on a8.");
}

#[test]
fn castling_and_en_passant_are_seen_through() {
    let mut table = blind().from("r3k3/8/8/8/3p4/8/4P2P/4K3 w q").sit();
    table.will_reply("dxe3").carry("e2-e4");
    table.hears(
        "White pawn on e2. You played pawn from e2 to e4. \
         Black played pawn from d4 to e3, taking the pawn on e4 en passant. \
         Make that move on the board.",
    );
    table.carry("d4-e3").wait_ms(8_000);
    table.hears("Black pawn on d4. It goes to e3. Finish the move. Take the white pawn off e4.");
    table.carry("e4-aside");
    table.hears("White pawn on e4. It is captured. Done. Your move.");
    table.will_reply("O-O-O").carry("h2-h3");
    table
        .hears("White pawn on h2. You played pawn from h2 to h3. Black played queenside castling.");
    table.carry("e8-c8").wait_ms(8_000);
    table.hears("Black king on e8. It goes to c8. Finish the move. The rook on a8 goes to d8.");
    table.carry("a8-d8");
    table.hears("Black rook on a8. It goes to d8. Done. Your move.");
}

#[test]
fn the_engines_promotion_and_mate_come_before_the_result() {
    let mut table = blind().from("4k3/8/8/8/8/8/1p3PPP/6K1 w").sit();
    table.will_reply("b1=R#").carry("g1-h1");
    table.hears(
        "White king on g1. You played king from g1 to h1. \
         Black played pawn from b2 to b1, promoting to a rook, checkmate. \
         Make that move on the board.",
    );
    table.lift("b2").put("aside").fetch('r').put("b1").pause();
    table.hears(
        "Black pawn on b2. It goes to b1, and becomes a rook. Checkmate. Black wins. \
         Set the pieces up to play again.",
    );
}

#[test]
fn a_move_that_needs_a_yes_is_asked_about_and_a_no_leads_it_back() {
    let mut table = two_people().with(|it| it.confirm_moves = true).sit();
    table.carry("e2-e4");
    table.hears(
        "White pawn on e2. Pawn from e2 to e4. Is that your move? \
         Press choose for yes, or next for no.",
    );
    table.next().pause();
    table.hears("That move does not count. The pawn on e4 goes back to e2.");
    table.carry("e4-e2").forget().carry("d2-d4");
    table.hears("White pawn on d2. Pawn from d2 to d4. Is that your move?");
    table.types("yes");
    table.hears("White played pawn from d2 to d4.");
}

#[test]
fn a_promotion_can_be_chosen_on_the_board() {
    let mut table = two_people().from("4k3/1P6/8/8/8/8/7P/4K3 w").sit();
    table.lift("b7").pause().hears(
        "White pawn on b7. To choose the new piece, first rest the pawn on a4 for a rook, b4 \
         for a knight, c4 for a bishop or d4 for a queen.",
    );
    table
        .put("a4")
        .wait_ms(500)
        .hears("The pawn will become a rook.");
    table
        .lift("a4")
        .put("b8")
        .pause()
        .hears("White played pawn from b7 to b8, promoting to a rook, check.");
}

#[test]
fn an_offer_and_its_answer_are_said() {
    let mut table = two_people().sit();
    table.after("e4 e5").types("draw");
    table.hears("Black offers a draw.");
    table.types("no");
    table.hears("The draw is declined.");
    table.after("Nf3").types("draw").forget().types("draw");
    table.hears("A draw by agreement. Set the pieces up to play again.");

    let mut table = blind().sit();
    table.will_reply("e5").after("e4 e5");
    for _ in 0..2 {
        table.types("draw").hears("The draw is declined.");
    }
}

#[test]
fn a_hint_comes_in_two_steps() {
    let mut table = blind().sit();
    table.pick("Questions > Hint");
    table.hears("One moment.");
    table.will_reply("Nf3");
    table.hears("Hint: move the knight on g1.");
    table.next().hears("Menu. Show the move.");
    table.choose().hears("Hint: knight from g1 to f3.");
}

#[test]
fn a_puzzle_is_set_up_and_solved_by_ear() {
    let mut table = blind().from("6k1/5ppp/8/8/8/8/8/R5K1 b").sit();
    let before = table.game().position().clone();
    let lead_in = legal(&before, "Kh8");
    let mate = legal(&before.clone().play(lead_in).unwrap(), "Ra8#");
    let puzzle = Puzzle::after_move(before, &[lead_in, mate]).unwrap();
    table.brain.game.set_puzzle(table.now_ms, puzzle).unwrap();
    table
        .pause()
        .hears("A puzzle. Black's last move: king from g8 to h8. The king on g8 goes to h8.");
    table
        .carry("g8-h8")
        .hears("Every piece is in place. Find the best move for White.");
    table.carry("a1-a7").pause().hears(
        "White rook on a1. You played rook from a1 to a7. \
         That is not it: rook from a1 to a7. Try another move. The rook on a7 goes to a1.",
    );
    table
        .carry("a7-a1")
        .hears("Every piece is in place. Find the best move for White.");
    table
        .carry("a1-a8")
        .hears("White rook on a1. You played rook from a1 to a8, checkmate. That solves it.");
}

#[test]
fn a_robot_warns_the_hands_before_it_moves() {
    let mut plan = blind();
    plan.rig.gantry = Some(GantryRig {
        speed_percent: 400,
        ..GantryRig::default()
    });
    let mut table = plan.switch_on();
    table.wait_ms(20_000);
    table.hears(
        "Welcome to Adoube. New game. You play White against Adoube level 1. \
         For the menu, press next, which is the hint button. The confirm button is choose. \
         Hands clear. The robot is finding its home position. Your move.",
    );
    table.will_reply("e5").types("e4").wait_ms(20_000);
    table.hears(
        "Hands clear. You played pawn from e2 to e4. Hands clear. \
         Black played pawn from e7 to e5. Done. Your move.",
    );
}

#[test]
fn tag_readers_and_keys_are_narrated_too() {
    let playing = |sensing| {
        let mut plan = blind();
        plan.rig.sensing = sensing;
        let mut table = plan.sit();
        table.will_reply("e5").carry("e2-e4").carry("e7-e5");
        table
    };
    playing(Sensing::Identity).hears(
        "White pawn on e2. You played pawn from e2 to e4. Black played pawn from e7 to e5. \
         Make that move on the board. Black pawn on e7. It goes to e5. Done. Your move.",
    );
    let mut table = playing(Sensing::Keys);
    table.hears(
        "White pawn on e2. You played pawn from e2 to e4. Black played pawn from e7 to e5. \
         Make that move on the board. Black pawn on e7. It goes to e5. Done. Your move.",
    );
    table.types("takeback").pause();
    table.hears(
        "Black's move is taken back: pawn from e7 to e5. \
         Your move is taken back: pawn from e2 to e4. The pawn on e5 goes back to e7. \
         The pawn on e4 goes back to e2. Your move.",
    );
}

#[test]
fn a_moment_has_one_utterance_on_a_topic_and_answers_come_first() {
    let mut table = blind().sit();
    table.will_reply("e5").input(|dialogue, game| {
        dialogue.notice("One.");
        dialogue.type_line(game, "e4?");
        dialogue.type_line(game, "e4");
        dialogue.notice("Two.");
    });
    let topics: Vec<_> = table.said.iter().map(|it| it.topic).collect();
    assert_eq!(topics, [Topic::Answer, Topic::Move, Topic::Notice]);
    table.hears(
        "e4 is empty. You played pawn from e2 to e4. Make that move on the board. One. Two.",
    );
    table.wait_ms(600_000);
    table.hears("Make your move on the board: pawn from e2 to e4.");
    assert_eq!(table.dialogue.deadline_ms(), None);
}
