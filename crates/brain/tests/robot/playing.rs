//! Moves, takebacks and set-ups, with nothing going wrong.

use adoube_game::{Ending, Prompt, chess960};
use adoube_motion::Budget;
use adoube_sim::Sensing;
use adoube_words::Words;
use shakmaty::{Board, Color, Square};

use crate::robot::{EXCHANGE, robot_alone, robot_as};
use crate::table::{SENSORS, legal};

const WHITE: [bool; 3] = [true; 3];
const RED: [bool; 3] = [true, false, false];
const GREEN: [bool; 3] = [false, true, false];
const BLUE: [bool; 3] = [false, false, true];

#[test]
fn it_homes_on_connecting_and_answers_a_person() {
    for sensing in SENSORS {
        let mut table = robot_as(Color::Black).sensing(sensing).switch_on();
        table.cut_the_power();
        table.wait_until(|table| table.status() == "Homing");
        assert_eq!(table.prompt(), "The robot is finding its home position.");
        table.let_it_work();
        table.play("e4");
        table.robot_plays("Nf6");
        table.play("e5");
        table.robot_plays("d5");
        table.play("exf6");
        table.robot_plays("exf6");
        assert_eq!(table.moves(), "e4 Nf6 e5 d5 exf6 exf6");
        assert_eq!(table.parked(), "PQq", "the person keeps the knight");
    }
}

#[test]
fn it_castles_takes_en_passant_and_swaps_a_promoted_pawn() {
    let fen = "r3k2r/1P6/8/8/3p4/8/4P3/R3K2R w KQkq - 0 1";
    let mut table = robot_alone().from(fen).ready();
    for san in ["e4", "dxe3", "O-O-O", "O-O", "bxa8=N"] {
        table.robot_plays(san);
    }
}

#[test]
fn a_pawn_stands_in_for_a_third_knight_and_is_a_pawn_again_after_a_reset() {
    let mut table = robot_alone().from("7k/P7/8/8/8/8/8/KNN5 w - - 0 1").ready();
    for san in ["a8=N", "Kh7", "Nb6"] {
        table.robot_plays(san);
    }
    assert_eq!(table.board.placement().knights().count(), 2);
    table.start(robot_alone());
    table.let_it_work();
    table.assert_all_is_well();
    assert!(table.stands_right());
}

#[test]
fn tags_want_the_pawn_that_stands_in_swapped_by_hand() {
    let plan = robot_alone().sensing(Sensing::Identity);
    let mut table = plan.from("7k/P7/8/8/8/8/8/KNN5 w - - 0 1").ready();
    table.engine_answers("a8=N");
    table.let_it_work();
    table.wait_s(3);
    assert_eq!(table.prompt(), "Take the white pawn off a8.");
    (table.board).swap(table.now_ms, Square::A8, Color::White.knight());
    table.wait_s(3);
    table.engine_answers("Kh7");
    table.let_it_work();
    assert!(table.stands_right());
}

#[test]
fn it_castles_in_chess960_where_king_and_rook_change_places() {
    let fen = "4k3/8/8/8/8/8/PPPPPPPP/BBQNNKR1 w G - 0 1";
    robot_alone().from(fen).ready().robot_plays("O-O");
}

#[test]
fn it_sets_up_a_fen_a_chess960_start_and_the_usual_one() {
    let mut table = robot_as(Color::Black).ready();
    let study = robot_as(Color::Black).from("8/8/2k5/8/1Q6/8/Q7/K7 w - - 0 1");
    let shuffled = robot_as(Color::Black).starting_at(chess960(0).unwrap());
    for plan in [shuffled, study, robot_as(Color::Black)] {
        table.start(plan);
        assert_eq!(table.prompt(), "The robot is setting up the pieces.");
        table.let_it_work();
        table.assert_all_is_well();
    }
}

#[test]
fn with_no_memory_it_sets_up_a_fen_from_the_usual_start() {
    let plan = robot_as(Color::White).from(EXCHANGE);
    plan.pieces(Board::new()).ready().assert_all_is_well();
}

#[test]
fn it_plays_and_resets_on_a_turned_board() {
    let mut turned = Board::new();
    turned.rotate_180();
    let mut table = robot_alone()
        .sensing(Sensing::Identity)
        .pieces(turned)
        .ready();
    for san in ["e4", "d5", "exd5"] {
        table.robot_plays(san);
    }
    assert!(table.game().tracker().is_turned());
    table.start(robot_alone());
    table.let_it_work();
    table.assert_all_is_well();
}

#[test]
fn it_takes_the_players_word_that_white_sits_on_the_other_side() {
    let mut turned = Board::new();
    turned.rotate_180();
    for sensing in [Sensing::Occupancy, Sensing::Keys] {
        let plan = robot_as(Color::White).sensing(sensing);
        let mut table = plan.pieces(turned.clone()).ready();
        table.command("turn");
        table.robot_plays("Nf3");
    }
}

#[test]
fn a_takeback_by_command_brings_a_captured_piece_back() {
    let mut table = robot_as(Color::Black).ready();
    table.play("e4");
    table.robot_plays("d5");
    table.play("a3");
    table.robot_plays("dxe4");
    table.command("takeback");
    table.let_it_work();
    table.assert_all_is_well();
    assert_eq!(
        (table.moves(), table.parked()),
        ("e4 d5".into(), "Qq".into())
    );
}

#[test]
fn a_takeback_while_it_moves_is_carried_out_after_the_drag() {
    let mut table = robot_as(Color::Black).ready();
    table.play("e4");
    table.catch_it_towing("Nf6", 'n');
    table.command("takeback");
    table.let_it_work();
    table.assert_all_is_well();
    assert_eq!(table.moves(), "");
}

#[test]
fn it_leaves_time_to_take_back_both_moves_by_hand() {
    let mut table = robot_as(Color::Black).ready();
    table.play("e4");
    table.robot_plays("e5");
    let drags = table.board.tally().drags;
    table.carry("e5-e7");
    table.carry("e4-e2");
    table.wait_s(10);
    assert_eq!(
        (table.moves(), table.board.tally().drags),
        ("".into(), drags)
    );
    table.play("d4");
    table.robot_plays("d5");
}

#[test]
fn it_makes_its_move_again_if_only_that_is_taken_back() {
    let mut table = robot_as(Color::White).ready();
    table.robot_plays("e4");
    table.carry("e4-e2");
    table.let_it_work();
    table.assert_all_is_well();
    assert_eq!(table.moves(), "e4");
}

#[test]
fn it_leaves_time_to_choose_a_promotion() {
    let mut table = robot_as(Color::Black)
        .from("8/P6k/8/8/8/8/8/K7 w - - 0 1")
        .ready();
    table.carry("a7-a8");
    table.engine_answers("Kg6");
    table.wait_s(1);
    table.command("promote rook");
    table.wait_s(1);
    assert_eq!(
        (table.moves(), table.board.tally().drags),
        ("a8=R".into(), 0)
    );
}

#[test]
fn a_budget_of_nothing_still_makes_the_move() {
    let drags = [Budget::WHOLE_SQUARES, Budget::FULL].map(|budget| {
        let mut table = robot_as(Color::White).ready();
        table.brain.set_budget(budget);
        table.engine_answers("Nf3");
        table.wait_until(|table| table.towed().is_some());
        let drags: Vec<_> = table.brain.drags().map(<[_]>::to_vec).collect();
        table.let_it_work();
        table.assert_all_is_well();
        drags
    });
    assert_ne!(drags[0], drags[1]);
}

#[test]
fn it_acts_out_a_stored_game_without_the_engine() {
    let mut stored = robot_as(Color::Black).record;
    for san in ["e4", "d5", "exd5"] {
        let position = stored.positions().last().unwrap();
        stored.moves.push(legal(&position, san));
    }
    let mut table = robot_as(Color::Black).ready();
    for ending in [None, Some(Ending::Resignation(Color::White))] {
        stored.ending = ending;
        table.brain.game.act_out(table.now_ms, &stored);
        let last_word = ending.map_or(Prompt::ActedOut, Prompt::Over);
        table.wait_until(|table| table.game().prompt() == last_word);
        table.assert_all_is_well();
        assert_eq!((table.game().record(), table.searches), (&stored, 0));
    }
}

#[test]
fn the_status_light_and_the_display_follow() {
    let mut table = robot_as(Color::Black).switch_on();
    table.cut_the_power();
    table.wait_until(|table| table.board.status_light().is_some_and(|it| it.blue > 0));
    let shown = |table: &crate::table::Table| {
        let lines = Words::default().brief(table.game());
        (table.status_light(), lines.join("/"))
    };
    assert_eq!(shown(&table), (WHITE, "Homing/Hands off".into()));
    table.let_it_work();
    assert_eq!(shown(&table), (BLUE, "White to move/".into()));
    table.carry("e2-e5");
    assert_eq!(table.status_light(), RED);
    table.carry("e5-e4");
    table.catch_it_towing("d5", 'p');
    assert_eq!(shown(&table), (GREEN, "Black plays/Pawn d7-d5".into()));
    table.let_it_work();
    table.lift("d5");
    table.put("aside");
    table.lift("e4");
    table.put("d5");
    table.wait_until(|table| table.search.is_some());
    assert_eq!(table.status_light(), RED);
    table.wait_s(2);
    assert_eq!(table.status_light(), GREEN);
    table.catch_it_towing("Qxd5", 'q');
    assert_eq!(shown(&table), (RED, "Black plays/Queen d8xd5".into()));
    table.let_it_work();
    assert_eq!(table.status_light(), BLUE);
}

#[test]
fn it_is_at_work_from_the_engines_answer_until_the_move_stands() {
    let mut table = robot_as(Color::Black).ready();
    table.play("e4");
    assert!(!table.game().is_robot_at_work());
    table.engine_answers("Nc6");
    table.wait_until(|table| {
        assert_eq!(
            table.game().is_robot_at_work(),
            table.game().record().awaiting_hand
        );
        !table.game().record().awaiting_hand
    });
}

#[test]
fn it_carries_out_moves_that_a_person_names() {
    for sensing in [Sensing::Occupancy, Sensing::Keys] {
        let plan = robot_as(Color::Black).from("3rk3/2P5/8/8/8/8/8/4K2R w K");
        let mut table = plan.sensing(sensing).rules(|it| it.by_touch = true).ready();
        for (named, reply) in [("cxd8=N", "Kxd8"), ("O-O", "Ke7")] {
            table.name(named);
            assert!(table.search.is_none());
            table.let_it_work();
            table.assert_all_is_well();
            table.robot_plays(reply);
        }
        assert_eq!(table.moves(), "cxd8=N Kxd8 O-O Ke7");
    }
}
