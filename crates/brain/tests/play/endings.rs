//! Every way in which a game ends.

use shakmaty::Color;

use crate::table::{engine_as, two_people};

const THERE_AND_BACK: &str = "Nf3 Nf6 Ng1 Ng8";

#[test]
fn stalemate() {
    let mut table = two_people().from("7k/8/8/6Q1/8/8/8/K7 w - -").sit();
    table.play("Qg6");
    assert_eq!(table.prompt(), "A draw by stalemate.");
    assert_eq!(
        (table.status(), table.lights()),
        ("Draw".into(), "Drawn a1 h8".into())
    );
}

#[test]
fn too_little_material() {
    let mut table = two_people().from("7k/8/8/3p4/8/2N5/8/K7 w - -").sit();
    table.play("Nxd5");
    assert_eq!(
        table.prompt(),
        "A draw: neither side has the pieces to mate."
    );
}

#[test]
fn a_third_occurrence_can_be_claimed() {
    let mut table = two_people().sit();
    table.play(THERE_AND_BACK);
    assert!(!table.offers("claim"));

    table.play(THERE_AND_BACK);
    assert_eq!(
        table.notes(),
        ["This position has stood three times, so a draw can be claimed."]
    );
    table.command("claim");
    assert_eq!(table.prompt(), "A draw by threefold repetition.");
}

#[test]
fn a_fifth_occurrence_needs_no_claim() {
    let mut table = two_people().sit();
    table.play(&[THERE_AND_BACK; 4].join(" "));
    assert_eq!(table.prompt(), "A draw by fivefold repetition.");

    table.play("e4 e5");
    assert_eq!(
        table.game().record().moves.len(),
        16,
        "the players did not notice"
    );
}

#[test]
fn a_position_that_has_lost_its_castling_rights_is_another() {
    let mut table = two_people().from("r3k3/8/8/8/8/8/8/R3K3 w Qq -").sit();
    table.play("Rb1 Rb8 Ra1 Ra8 Rb1 Rb8 Ra1 Ra8 Rb1");
    assert!(!table.offers("claim"));
    table.play("Rb8");
    assert!(table.offers("claim"));
}

#[test]
fn fifty_moves_can_be_claimed() {
    let mut table = two_people().from("7k/8/8/8/8/8/R7/K7 w - - 98 80").sit();
    table.play("Rb2");
    assert!(!table.offers("claim"));

    table.play("Kg8");
    assert_eq!(
        table.notes(),
        ["Fifty moves have passed with no capture or pawn move, so a draw can be claimed."]
    );
    table.command("claim");
    assert_eq!(table.prompt(), "A draw by the fifty-move rule.");
}

#[test]
fn seventy_five_moves_need_no_claim_but_mate_on_the_last_prevails() {
    for (last, ending) in [
        ("Rb2", "A draw by the seventy-five-move rule."),
        ("Ra8", "Checkmate. White wins."),
    ] {
        let mut table = two_people().from("7k/8/6K1/8/8/8/R7/8 w - - 149 120").sit();
        table.play(last);
        assert_eq!(table.prompt(), ending);
    }
}

#[test]
fn resigning_ends_the_game_at_once() {
    let mut table = two_people().sit();
    table.play("e4");
    table.command("resign black");
    table.play("e5");
    assert_eq!(table.moves(), "e4");
    assert_eq!(table.prompt(), "Black resigned. White wins.");
    assert_eq!(table.lights(), "Loser e8, Winner e1");
}

#[test]
fn resigning_to_a_bare_king_is_a_draw() {
    let mut table = two_people().from("7k/8/8/8/8/8/R7/K7 w - -").sit();
    table.command("resign white");
    assert_eq!(
        table.prompt(),
        "A draw: one side resigned, but the other cannot mate."
    );
}

#[test]
fn a_draw_is_offered_once_both_have_moved_and_stands_until_it_is_answered() {
    let mut table = two_people().sit();
    table.play("e4");
    assert!(!table.offers("offer"));

    table.play("e5");
    table.command("offer");
    assert_eq!(table.notes(), ["Black offers a draw."]);
    table.command("decline");
    assert_eq!(table.notes(), ["The draw is declined."]);

    table.command("offer");
    table.play("Nf3");
    assert!(table.notes().is_empty(), "moving declines it too");

    table.command("offer");
    table.command("accept");
    assert_eq!(table.prompt(), "A draw by agreement.");
}

#[test]
fn the_engine_takes_a_draw_only_when_it_stands_badly() {
    for (score, answer) in [
        (30, "The draw is declined."),
        (-300, "A draw by agreement."),
    ] {
        let mut table = engine_as(Color::Black).sit();
        table.play("e4");
        table.engine_answers_with_score("e5", score);
        table.play("e5");
        table.command("offer");
        assert_eq!(table.notes().pop().unwrap_or(table.prompt()), answer);
    }
}

#[test]
fn a_losing_engine_claims_a_draw() {
    let mut table = engine_as(Color::Black)
        .from("7k/8/8/8/8/8/R7/K7 w - - 99 80")
        .sit();
    table.play("Rb2");
    table.engine_answers_with_score("Kg8", -500);
    assert_eq!(table.prompt(), "A draw by the fifty-move rule.");
    assert_eq!(table.moves(), "Rb2");
}

#[test]
fn the_engine_cannot_answer_too_fast_for_a_claim() {
    let mut table = engine_as(Color::Black)
        .from("7k/7p/8/8/8/8/R7/K7 w - - 99 80")
        .sit();
    table.play("Rb2");
    table.engine_answers("h6");
    table.command("claim");
    assert_eq!(table.prompt(), "A draw by the fifty-move rule.");
    assert_eq!(table.moves(), "Rb2");
}
