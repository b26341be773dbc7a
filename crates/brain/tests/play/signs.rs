//! What can be said with the pieces alone.

use adoube_game::chess960;
use adoube_sense::Reading;
use adoube_sim::Sensing;
use fastrand::Rng;
use shakmaty::{Board, Color, Position, Square};

use crate::table::{SENSORS, engine_as, moves_of, two_people};

const SCHOLARS_MATE: &str = "e4 e5 Bc4 Nc6 Qh5 Nf6 Qxf7";
const EXCHANGES: &str = "e4 d5 exd5 Qxd5 Nc3 Qa5 d4 Nf6 Nf3 Bf5";

#[test]
fn setting_up_again_starts_a_new_game() {
    for (sensing, game) in SENSORS
        .into_iter()
        .flat_map(|sensing| [(sensing, SCHOLARS_MATE), (sensing, EXCHANGES)])
    {
        let mut table = two_people().sensing(sensing).sit();
        table.play(game);
        table.wait_s(5);
        table.arrange(&Board::new());
        table.wait_s(3);
        table.play("d4");
        assert_eq!(table.moves(), "d4");
        assert_eq!(
            table.past_games.iter().map(moves_of).collect::<Vec<_>>(),
            [game]
        );
    }
}

#[test]
fn a_host_that_is_held_up_does_not_give_the_new_games_move_to_the_old() {
    let mut table = two_people().sit();
    table.play(EXCHANGES);
    table.arrange(&Board::empty());
    let home = Board::new().occupied();
    let lifted = home.without(Square::A2);
    for (after_ms, occupied) in [(0, home), (5_000, lifted), (5_500, lifted.with(Square::A4))] {
        table
            .brain
            .game
            .sense(table.now_ms + after_ms, Reading::Occupancy(occupied));
    }
    table.brain.game.advance(table.now_ms + 9_000);
    assert_eq!(table.moves(), EXCHANGES);
}

#[test]
fn sensors_that_name_the_pieces_read_a_chess960_set_up() {
    let mut table = two_people().sensing(Sensing::Identity).sit();
    table.play(EXCHANGES);
    let start = chess960(7).unwrap();
    table.arrange(start.board());
    table.wait_s(3);
    assert_eq!(table.game().record().start, start);
}

#[test]
fn it_is_no_new_game_when_moves_or_takebacks_explain_it() {
    for sensing in SENSORS {
        let mut table = two_people().sensing(sensing).sit();
        table.play("Nf3 Nf6 Ng1 Ng8");
        table.wait_s(30);
        table.play("e4 e5");
        table.carry("e5-e7");
        table.carry("e4-e2");
        table.wait_s(30);
        assert_eq!(
            (table.moves(), table.past_games.len()),
            ("Nf3 Nf6 Ng1 Ng8".into(), 0)
        );
    }
}

#[test]
fn a_binding_game_must_end_before_another_is_set_up() {
    let mut table = two_people().rules(|rules| rules.no_takebacks = true).sit();
    table.play(EXCHANGES);
    table.arrange(&Board::new());
    table.wait_s(30);
    assert_eq!(
        (table.moves(), table.status()),
        (EXCHANGES.into(), "Setting up".into())
    );

    table.command("resign white");
    table.wait_s(3);
    assert_eq!((table.moves(), table.past_games.len()), ("".into(), 1));
}

#[test]
fn clearing_away_never_rewrites_the_finished_game() {
    for seed in 0..40 {
        let mut dice = Rng::with_seed(seed);
        let mut table = two_people().sensing(SENSORS[seed as usize % 2]).sit();
        table.play("e4 e5 Bc4 Nc6 Qh5 Nf6");
        table.lift("h5");
        table.put("f7");
        table.wait_ms(dice.u64(500..5_000));
        let mut squares: Vec<_> = table.board.placement().occupied().into_iter().collect();
        dice.shuffle(&mut squares);
        for square in squares {
            table.lift(&square.to_string());
            table.put("aside");
        }
        assert_eq!(table.moves(), SCHOLARS_MATE, "seed {seed}");
        assert_eq!(table.prompt(), "Checkmate. White wins.");
    }
}

#[test]
fn kings_in_the_centre_show_the_result() {
    for sensing in SENSORS {
        for (kings, result) in [
            ("e1-e4 e8-d5", "White wins, as the kings show."),
            ("e8-e5 e1-d4", "Black wins, as the kings show."),
            ("e1-e4 e8-e5", "A draw, as the kings show."),
        ] {
            let mut table = two_people().sensing(sensing).sit();
            table.play("c4 c5");
            table.carry(kings);
            assert_eq!(
                (table.moves(), table.prompt()),
                ("c4 c5".into(), result.into())
            );
        }
    }
}

#[test]
fn a_king_may_push_a_pawn_out_of_the_centre() {
    for sensing in SENSORS {
        let mut table = two_people().sensing(sensing).sit();
        table.play("e4 e5");
        table.carry("e1-e4 e8-d5");
        assert_eq!(
            (table.moves(), table.status()),
            ("e4 e5".into(), "White wins".into())
        );
    }
}

#[test]
fn a_kings_legal_step_to_the_centre_turns_out_to_be_no_move() {
    for sensing in SENSORS {
        let mut table = two_people()
            .from("8/8/3k4/8/8/4K3/8/R7 w - -")
            .sensing(sensing)
            .sit();
        table.carry("e3-e4");
        assert_eq!(table.moves(), "Ke4");
        table.carry("d6-d5");
        assert_eq!(
            (table.moves(), table.status()),
            ("".into(), "White wins".into())
        );
    }
}

#[test]
fn the_kings_show_nothing_against_the_engine() {
    let mut table = engine_as(Color::Black).sit();
    table.carry("e1-e4 e8-d5");
    table.wait_s(30);
    assert_eq!(table.prompt(), "The king on e4 goes back to e1.");
}

fn turned(board: &Board) -> Board {
    let mut turned = board.clone();
    turned.rotate_180();
    turned
}

#[test]
fn sensors_that_name_the_pieces_notice_a_board_turned_round() {
    let mut table = two_people()
        .sensing(Sensing::Identity)
        .pieces(turned(&Board::new()))
        .sit();
    table.wait_s(2);
    table.lift("b8");
    assert_eq!(table.lights(), "Lifted g1, Target f3 h3");
    assert_eq!(table.shining(), [Square::A6, Square::C6, Square::B8]);
    table.put("c6");
    assert_eq!(table.moves(), "Nf3");
}

#[test]
fn switches_notice_it_in_a_lopsided_position() {
    let plan = two_people().from("1K1k4/1P6/8/8/8/8/r7/2R5 w - -");
    let pieces = turned(plan.record.start.board());
    let mut table = plan.pieces(pieces).sit();
    table.wait_s(2);
    table.carry("f8-e8");
    assert_eq!(table.moves(), "Rd1");
}

#[test]
fn otherwise_one_command_turns_it() {
    for sensing in [Sensing::Occupancy, Sensing::Keys] {
        let mut table = two_people()
            .sensing(sensing)
            .pieces(turned(&Board::new()))
            .sit();
        table.command("turn");
        table.carry("d7-d5");
        assert_eq!(table.moves(), "e4");
    }
}

#[test]
fn the_command_may_come_after_the_first_move_was_refused() {
    let mut table = two_people().pieces(turned(&Board::new())).sit();
    table.carry("d7-d5");
    assert_eq!(table.prompt(), "The pawn on d5 goes back to d7.");
    table.command("turn");
    assert_eq!(table.prompt(), "The pawn on e4 goes to e2.");
    table.carry("d5-d7");
    table.carry("d7-d5");
    assert_eq!(table.moves(), "e4");
}
