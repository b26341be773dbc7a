//! Making moves, and what is shown meanwhile.

use adoube_sim::Sensing;
use shakmaty::Square;

use crate::table::{SENSORS, two_people};

/// Morphy against the Duke and the Count, Paris 1858.
const OPERA_GAME: &str = "e4 e5 Nf3 d6 d4 Bg4 dxe5 Bxf3 Qxf3 dxe5 Bc4 Nf6 Qb3 Qe7 Nc3 c6 Bg5 b5 \
    Nxb5 cxb5 Bxb5 Nbd7 O-O-O Rd8 Rxd7 Rxd7 Rd1 Qe6 Bxd7 Nxd7 Qb8 Nxb8 Rd8";

#[test]
fn each_kind_of_sensing_follows_a_game_to_mate() {
    for sensing in [Sensing::Occupancy, Sensing::Identity, Sensing::Keys] {
        let mut table = two_people().sensing(sensing).sit();
        table.play(OPERA_GAME);
        assert_eq!(table.moves(), OPERA_GAME);
        assert_eq!(table.prompt(), "Checkmate. White wins.");
        assert_eq!(table.status(), "White wins");
        assert_eq!(table.lights(), "Loser e8, Winner c1");
    }
}

#[test]
fn a_lifted_piece_lights_its_squares_with_captures_set_apart() {
    for sensing in [Sensing::Occupancy, Sensing::Identity, Sensing::Keys] {
        let mut table = two_people().sensing(sensing).sit();
        table.play("e4 d5");
        assert_eq!(
            table.prompt(),
            "White: lift a piece to see where it can go."
        );
        assert_eq!(table.lights(), "");

        table.lift("e4");
        assert_eq!(
            table.prompt(),
            "Put the pawn on a lit square, or back on e4."
        );
        assert_eq!(table.lights(), "Capture d5, Lifted e4, Target e5");
        assert_eq!(table.shining(), [Square::E4, Square::D5, Square::E5]);

        table.put("e4");
        assert_eq!((table.moves(), table.lights()), ("e4 d5".into(), "".into()));
        assert_eq!(table.shining(), []);
    }
}

#[test]
fn check_is_lit_and_a_piece_that_cannot_help_goes_back() {
    let mut table = two_people().sit();
    table.play("e4 f5 Qh5");
    assert_eq!(table.prompt(), "Black is in check, and must get out of it.");
    assert_eq!(table.lights(), "Check e8");

    table.lift("b8");
    assert_eq!(
        table.prompt(),
        "The knight cannot move now. Put it back on b8."
    );
    assert_eq!(table.lights(), "Check e8, Lifted b8");
}

#[test]
fn en_passant_asks_for_the_pawn_that_was_passed() {
    for sensing in SENSORS {
        let mut table = two_people().sensing(sensing).sit();
        table.play("e4 a6 e5 d5");
        table.carry("e5-d6");
        assert_eq!(
            table.prompt(),
            "Finish the move. Take the black pawn off d5."
        );
        assert_eq!(table.lights(), "Extra d5");

        table.carry("d5-aside");
        assert_eq!(table.moves(), "e4 a6 e5 d5 exd6");
    }
}

const CASTLES: &str = "r3k2r/pppppppp/8/8/8/8/PPPPPPPP/R3K2R w KQkq -";

#[test]
fn castling_asks_for_the_rook() {
    for sensing in SENSORS {
        let mut table = two_people().from(CASTLES).sensing(sensing).sit();
        table.carry("e1-g1");
        assert_eq!(
            table.prompt(),
            "Finish the move. The rook on h1 goes to f1."
        );
        assert_eq!(table.lights(), "Extra h1, Missing f1");

        table.carry("h1-f1");
        assert_eq!(table.moves(), "O-O");
    }
}

#[test]
fn castling_may_begin_with_the_rook() {
    for sensing in SENSORS {
        let mut table = two_people().from(CASTLES).sensing(sensing).sit();
        table.carry("a1-d1 e1-c1");
        table.carry("h8-f8");
        table.carry("e8-g8");
        assert_eq!(table.moves(), "O-O-O O-O");
    }
}

#[test]
fn in_chess960_king_and_rook_may_change_places() {
    for sensing in SENSORS {
        let fen = "r4kr1/pppppppp/8/8/8/8/PPPPPPPP/R4KR1 w KQkq -";
        let mut table = two_people().from(fen).sensing(sensing).sit();
        table.lift("f1");
        table.carry("g1-f1");
        table.put("g1");
        table.wait_s(3);
        assert_eq!(table.moves(), "O-O");

        table.play("O-O e4");
        assert_eq!(table.moves(), "O-O O-O e4");
    }
}

#[test]
fn in_chess960_the_king_or_the_rook_may_stay_where_it_is() {
    for sensing in SENSORS {
        let rook_stays = "3k1r2/pppppppp/8/8/8/8/PPPPPPPP/3K1R2 w Kk -";
        let mut table = two_people().from(rook_stays).sensing(sensing).sit();
        table.carry("d1-g1");
        assert_eq!(table.moves(), "O-O");

        let king_stays = "6kr/pppppppp/8/8/8/8/PPPPPPPP/6KR w Kk -";
        let mut table = two_people().from(king_stays).sensing(sensing).sit();
        table.carry("h1-f1");
        assert_eq!(table.moves(), "O-O");
    }
}

#[test]
fn feeling_a_piece_for_a_minute_moves_nothing() {
    // A pawn with two captures, a king, a piece that can be taken, and the piece just moved.
    for (sensing, square) in SENSORS
        .into_iter()
        .flat_map(|sensing| ["e4", "e1", "d5", "f5"].map(|at| (sensing, at)))
    {
        let mut table = two_people().sensing(sensing).sit();
        table.play("e4 d5 Nf3 f5");
        table.lift(square);
        for _ in 0..60 {
            table.wait_s(1);
            assert_eq!(table.moves(), "e4 d5 Nf3 f5", "holding {square}");
        }
        table.put(square);
        table.wait_s(30);
        assert_eq!(table.moves(), "e4 d5 Nf3 f5", "after holding {square}");
        assert_eq!(
            table.prompt(),
            "White: lift a piece to see where it can go."
        );
        assert!(table.notes().is_empty());
    }
}
