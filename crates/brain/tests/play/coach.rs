//! Grades, blunders, and the switches that turn them off. The test is the coach.

use adoube_game::{Advice, Coaching, Grade, Press, Purpose};
use shakmaty::Color::{Black, White};
use shakmaty::{ByColor, Position};

use crate::table::{Table, engine_as, legal, two_people};

const BLUNDERS: Coaching = Coaching {
    blunders: true,
    ..Coaching::NONE
};
/// Ng5 gives the knight to the queen.
const OPEN_GAME: &str = "rnbqkbnr/pppp1ppp/8/4p3/8/5N2/PPPPPPPP/RNBQKB1R w KQkq - 0 2";
const REASON: &str = "That leaves the knight on g5 to the queen.";

fn grade(table: &mut Table, grades: &[(&str, Grade)]) {
    let graded = |&(san, grade)| (legal(table.game().position(), san), grade);
    let grades = grades.iter().map(graded).collect();
    table.coach_answers(Purpose::Grade, Advice::Grades(grades));
}

#[test]
fn grades_are_asked_for_before_the_lift() {
    let mut table = two_people().coached(Coaching::ALL).sit();
    grade(&mut table, &[("Nf3", Grade::Best), ("Nh3", Grade::Mistake)]);
    assert_eq!(table.lights(), "");
    table.lift("g1");
    assert_eq!(
        table.lights(),
        "Graded(Best) f3, Graded(Mistake) h3, Lifted g1"
    );
    assert_eq!(table.searches, 1);
}

#[test]
fn grades_are_ready_while_the_engines_move_is_carried_out() {
    let mut table = engine_as(White).coached(Coaching::ALL).sit();
    table.engine_answers("e4");
    grade(&mut table, &[("e5", Grade::Best), ("e6", Grade::Good)]);
    table.play("e4");
    table.lift("e7");
    assert_eq!(
        table.lights(),
        "Graded(Best) e5, Graded(Good) e6, Lifted e7"
    );
}

#[test]
fn a_promotions_square_has_its_best_grade() {
    let plan = two_people().from("8/P6k/8/8/8/8/8/K7 w");
    let mut table = plan.coached(Coaching::ALL).sit();
    let grades = [
        ("a8=Q", Grade::Mistake),
        ("a8=R", Grade::Best),
        ("a8=B", Grade::Blunder),
        ("a8=N", Grade::Blunder),
    ];
    grade(&mut table, &grades);
    table.lift("a7");
    assert!(table.lights().contains("Graded(Best) a8"));
}

#[test]
fn a_hint_goes_before_grades_which_are_then_asked_for_again() {
    let mut table = two_people().coached(Coaching::ALL).sit();
    table.command("hint");
    table.engine_answers("d4");
    assert_eq!(table.purpose(), Some(Purpose::Grade));
    table.coach_answers(Purpose::Grade, Advice::Nothing);
    table.lift("e2");
    assert_eq!(
        (table.lights(), table.search),
        ("Lifted e2, Target e3 e4".into(), None)
    );
}

#[test]
fn the_engine_and_the_clock_wait_while_a_blunder_can_be_taken_back() {
    let plan = engine_as(Black).from(OPEN_GAME).coached(BLUNDERS);
    let mut table = plan.timed("1+0", Press::Automatic).sit();
    table.play("Ng5");
    table.coach_judges(Some("Qxg5"));
    table.wait_s(100);
    assert_eq!(
        table.prompt(),
        format!("{REASON} Take it back, or play on?")
    );
    assert_eq!(
        (table.lights(), table.search),
        ("Danger d8 g5".into(), None)
    );

    table.command("takeback");
    table.carry("g5-f3");
    table.play("e4");
    table.coach_judges(None);
    assert_eq!(table.purpose(), Some(Purpose::Play(1)));
    assert_eq!(table.moves(), "e4");
    assert!(table.left_ms(Black) > 59_900);
}

#[test]
fn a_blunder_can_be_left_or_taken_back_by_hand() {
    let mut table = engine_as(Black).from(OPEN_GAME).coached(BLUNDERS).sit();
    table.play("Ng5");
    table.coach_judges(Some("Qxg5"));
    table.carry("g5-f3");
    assert_eq!(
        (table.moves(), table.status()),
        ("".into(), "Your move".into())
    );
    table.play("Ng5");
    table.coach_judges(Some("Qxg5"));
    table.command("play on");
    table.engine_plays("Qxg5");
    assert_eq!((table.moves(), table.notes()), ("Ng5 Qxg5".into(), vec![]));
}

#[test]
fn without_takebacks_the_reason_is_only_said() {
    let plan = engine_as(Black).from(OPEN_GAME).coached(BLUNDERS);
    let mut table = plan.rules(|it| it.no_takebacks = true).sit();
    table.play("Ng5");
    table.coach_judges(Some("Qxg5"));
    table.engine_plays("Qxg5");
    assert_eq!(table.notes(), [REASON]);
}

#[test]
fn a_coach_that_fails_does_not_hold_the_game_up() {
    let mut table = engine_as(Black).coached(BLUNDERS).sit();
    table.play("e4");
    table.coach_answers(Purpose::Judge, Advice::Nothing);
    table.engine_plays("e5");
}

#[test]
fn each_player_has_their_own_help() {
    let mut table = two_people().sit();
    let coaching = ByColor {
        white: Coaching::NONE,
        black: Coaching::ALL,
    };
    table.brain.game.set_coaching(table.now_ms, coaching);
    table.wait_ms(50);
    assert_eq!(table.stored.as_ref().unwrap().coaching, coaching);
    assert!(table.search.is_none() && !table.offers("hint"));
    table.play("e4");
    assert!(table.purpose() == Some(Purpose::Grade) && table.offers("hint"));
    table.play("e5");
    assert_eq!(table.purpose(), Some(Purpose::Judge));
}

#[test]
fn one_switch_forbids_all_advice() {
    let plan = engine_as(Black).from(OPEN_GAME);
    let mut table = plan.coached(Coaching::ALL).sit();
    table.play("Ng5");
    table.coach_judges(Some("Qxg5"));
    table.brain.game.forbid_advice(table.now_ms, true);
    table.wait_ms(50);
    table.engine_plays("Qxg5");
    assert_eq!(
        (table.game().position().turn(), table.search),
        (White, None)
    );
    assert!(!table.offers("hint") && !table.offers("analyse"));
    let record = table.game().record().clone();
    assert!(table.brain.game.analyse(table.now_ms, &record, 0).is_err());
}
