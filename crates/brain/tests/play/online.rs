//! Hands in an online game, where a move that is sent cannot be called back.

use adoube_game::{Coaching, Command, Ending, NotNow, Prompt, Puzzle, Ruling};
use adoube_sim::{Sensing, SensorFault};
use shakmaty::{Chess, Color, Square};

use crate::table::{Plan, SENSORS, Table, legal, two_people};

const MAY_CASTLE: &str = "4k3/p7/8/8/8/8/P7/4K2R w K -";
const MAY_PROMOTE: &str = "1r6/P7/7k/7p/8/8/7P/7K w - -";

fn connected(plan: Plan) -> Table {
    let mut table = plan.online().sit();
    table.server_has("");
    table
}

#[test]
fn the_opponents_move_is_lit_and_said_and_never_sent_back() {
    let mut table = connected(two_people());
    table.play("e4");
    table.server_has("e4");
    assert_eq!(table.prompt(), "Waiting for Black to move.");
    table.server_has("e4 c5");
    assert_eq!(table.lights(), "From c7, To c5");
    assert_eq!(table.prompt(), "Make Black's move: pawn from c7 to c5.");
    table.play("c5 Nf3");
    assert_eq!(table.sent(), "e4 Nf3");
}

#[test]
fn a_piece_that_slides_is_sent_only_from_where_it_stays() {
    for sensing in SENSORS {
        for rest_ms in [60, 400, 1_200] {
            let mut table = connected(two_people().sensing(sensing));
            table.slide("e2 e3 e4", rest_ms);
            table.server_has("e4 a6");
            table.play("a6");
            table.slide("f1 e2 d3 c4", rest_ms);
            assert_eq!(table.sent(), "e4 Bc4", "{sensing:?}, {rest_ms} ms");
        }
    }
}

#[test]
fn castling_is_sent_whole_whichever_piece_goes_first() {
    for ways in ["e1-g1 h1-f1", "h1-f1 e1-g1"] {
        let mut table = connected(two_people().from(MAY_CASTLE));
        table.carry(ways);
        assert_eq!(table.sent(), "O-O", "{ways}");
    }
}

#[test]
fn a_capture_is_not_sent_while_the_captor_is_in_the_air() {
    let mut table = connected(two_people().from("4k3/8/8/3p1p2/4P3/8/8/4K3 w - -"));
    table.carry("d5-aside");
    table.lift("e4");
    table.wait_s(2);
    assert_eq!(table.sent(), "");
    table.put("d5");
    table.wait_s(3);
    assert_eq!(table.sent(), "exd5");
}

#[test]
fn a_move_onto_a_dead_sensor_is_sent_only_when_the_player_names_it() {
    let mut table = connected(two_people().broken(Square::E4, SensorFault::Dead));
    table.carry("e2-e4");
    table.wait_s(60);
    assert_eq!(table.sent(), "");
    let choice = Command::Choose(legal(&Chess::new(), "e4"));
    let commands = table.game().commands();
    let yes = [choice, Command::Confirm];
    let yes = yes.into_iter().find(|it| commands.contains(it)).unwrap();
    table.brain.game.command(table.now_ms, yes).unwrap();
    table.wait_s(1);
    assert_eq!(table.sent(), "e4");
}

#[test]
fn a_promotion_waits_for_its_piece_to_be_chosen() {
    let mut table = connected(two_people().from(MAY_PROMOTE));
    table.carry("a7-a8");
    table.wait_s(60);
    assert_eq!(table.game().prompt(), Prompt::ChoosePromotion);
    assert_eq!(table.sent(), "");
    table.command("promote knight");
    table.wait_s(1);
    assert_eq!(table.sent(), "a8=N");
    assert!(!table.offers("promote queen"));
}

#[test]
fn tags_have_a_promotion_wait_for_the_new_piece() {
    let mut table = connected(two_people().from(MAY_PROMOTE).sensing(Sensing::Identity));
    table.carry("a7-a8");
    table.wait_s(60);
    assert_eq!(table.sent(), "");
    table.carry("a8-aside");
    table.fetch('R');
    table.put("a8");
    table.wait_s(3);
    assert_eq!(table.sent(), "a8=R");
}

#[test]
fn a_move_that_is_changed_after_it_was_sent_is_led_back() {
    for second_thought in ["e3-e4", "e3-e2", "e3-e2 d2-d4"] {
        let mut table = connected(two_people());
        table.carry("e2-e3");
        table.carry(second_thought);
        table.wait_s(30);
        assert_eq!((table.sent(), table.moves()), ("e3".into(), "e3".into()));
        assert!(matches!(table.game().prompt(), Prompt::Fix(_)));
    }
}

#[test]
fn a_named_move_stands_whatever_the_hand_does() {
    let mut table = connected(two_people());
    table.name("e4");
    table.carry("d2-d4");
    table.wait_s(30);
    assert_eq!((table.sent(), table.moves()), ("e4".into(), "e4".into()));
}

#[test]
fn a_player_who_confirms_moves_can_still_say_no() {
    let mut table = connected(two_people().rules(|it| it.confirm = true));
    table.carry("e2-e3");
    table.command("deny");
    table.carry("e3-e2");
    table.carry("e2-e4");
    assert_eq!(table.sent(), "");
    table.command("confirm");
    assert_eq!(table.sent(), "e4");
}

#[test]
fn a_move_made_before_the_opponents_is_carried_out_is_not_sent_early() {
    let mut table = connected(two_people());
    table.play("e4");
    table.server_has("e4");
    table.carry("g1-f3");
    table.server_has("e4 e5");
    table.wait_s(30);
    assert_eq!(table.sent(), "e4");
}

#[test]
fn setting_the_pieces_up_again_does_not_leave_the_game() {
    let mut table = connected(two_people());
    table.play("e4");
    table.server_has("e4 e5");
    table.play("e5");
    table.carry("e4-e2 e5-e7");
    table.wait_s(30);
    assert_eq!((table.moves(), table.past_games.len()), ("e4 e5".into(), 0));
    assert_eq!(table.sent(), "e4");
}

#[test]
fn no_advice_of_any_kind_is_given_until_the_game_is_over() {
    let mut table = two_people().coached(Coaching::ALL).online().sit();
    table.brain.game.follow_the_evaluation(table.now_ms, true);
    let (start, other_game) = (Chess::new(), two_people().record);
    let puzzle = Puzzle::from_game(start.clone(), &[], &[legal(&start, "e4")]).unwrap();
    let is_refused = |table: &mut Table| {
        let (game, now_ms) = (&mut table.brain.game, table.now_ms);
        assert_eq!(game.command(now_ms, Command::Hint), Err(NotNow));
        assert_eq!(game.command(now_ms, Command::Analyse), Err(NotNow));
        assert_eq!(game.analyse(now_ms, &other_game, 0), Err(NotNow));
        assert_eq!(game.set_puzzle(now_ms, puzzle.clone()), Err(NotNow));
        assert_eq!(game.evaluation(), None);
    };
    is_refused(&mut table);
    table.server_has("");
    table.play("f3");
    table.server_has("f3 e5");
    table.play("e5");
    is_refused(&mut table);
    table.brain.game.lose_the_server();
    is_refused(&mut table);
    table.play("g4");
    assert_eq!(table.searches, 0);

    let mate = Ruling {
        ending: Some(Ending::Checkmate(Color::Black)),
        ..Ruling::default()
    };
    table.server_rules("f3 e5 g4 Qh4", mate);
    table.play("Qh4");
    assert!(table.offers("analyse"));
}

#[test]
fn a_hint_that_was_asked_for_before_the_pairing_never_comes() {
    let mut table = two_people().sit();
    table.command("hint");
    let (ticket, _) = table.search.unwrap();
    table.start(two_people().online());
    table.server_has("");
    let best = legal(&Chess::new(), "e4");
    table.brain.game.answer(table.now_ms, ticket, best, 0);
    assert_eq!((table.lights(), table.notes()), Default::default());
}
