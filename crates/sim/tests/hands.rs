//! What the hands do to the pieces, as an onlooker sees it.

use adoube_sim::{Gesture, HandError, MAX_QUEUED_GESTURES, PieceId, Place, Rig, VirtualBoard};
use fastrand::Rng;
use shakmaty::Square::{self, *};
use shakmaty::{Board, Color, Role};

fn placement(fen: &str) -> Board {
    fen.parse().unwrap()
}

fn board(placement: &Board) -> VirtualBoard {
    VirtualBoard::new(0, placement, Rig::default(), 1)
}

fn on(board: &VirtualBoard, square: Square) -> PieceId {
    let mut pieces = board.pieces();
    pieces
        .find(|view| view.place == Place::Board(square))
        .unwrap()
        .id
}

/// Runs until the hands rest, and gives each placement seen on the way, with its time.
fn placements(board: &mut VirtualBoard) -> Vec<(u64, Board)> {
    let mut seen = vec![(0, board.placement())];
    while board.busy() {
        let now_ms = board.deadline_ms().unwrap();
        board.advance(now_ms);
        seen.push((now_ms, board.placement()));
    }
    seen.dedup_by(|later, earlier| later.1 == earlier.1);
    seen
}

/// Each piece that leaves or lands, such as `0 -Pe2, 200 +Pe4`, timed from the first.
fn story(board: &mut VirtualBoard) -> String {
    let seen = placements(board);
    let mut changes = Vec::new();
    for [(_, before), (at_ms, after)] in seen.array_windows() {
        for (sign, more, fewer) in [('-', before, after), ('+', after, before)] {
            for square in more.occupied() & !fewer.occupied() {
                let letter = more.piece_at(square).unwrap().char();
                changes.push(format!("{} {sign}{letter}{square}", at_ms - seen[1].0));
            }
        }
    }
    changes.join(", ")
}

fn arranging(from: &str, to: &str) -> String {
    let mut board = board(&placement(from));
    board.arrange(0, &placement(to));
    let story = story(&mut board);
    assert_eq!(board.placement(), placement(to));
    story
}

fn random_placement(rng: &mut Rng) -> Board {
    let mut placement = Board::empty();
    let kinds = rng.usize(1..=6);
    for _ in 0..rng.usize(..200) {
        let piece = Role::ALL[rng.usize(..kinds)].of(Color::from_white(rng.bool()));
        placement.set_piece_at(Square::new(rng.u32(..64)), piece);
    }
    placement
}

#[test]
fn gestures_that_arrive_together_take_a_hands_time() {
    let mut board = board(&Board::new());
    let (pawn, queen) = (on(&board, E2), on(&board, D8));
    board.hand(0, Gesture::Lift(pawn)).unwrap();
    board.hand(0, Gesture::Put(pawn, Some(E4))).unwrap();
    board.hand(0, Gesture::Put(queen, Some(E4))).unwrap();
    assert_eq!(
        story(&mut board),
        "0 -Pe2, 200 +Pe4, 400 -qd8, 440 -Pe4, 600 +qe4"
    );
    assert_eq!(
        board.pieces().find(|it| it.id == pawn).unwrap().place,
        Place::Tray
    );
}

#[test]
fn a_victim_goes_first() {
    let story = arranging("8/8/8/3pP3/8/8/8/8", "8/8/3P4/8/8/8/8/8");
    assert_eq!(story, "0 -pd5, 40 -Pe5, 240 +Pd6");
}

#[test]
fn the_king_castles_before_the_rook() {
    let story = arranging("8/8/8/8/8/8/8/R3K2R", "8/8/8/8/8/8/8/2KR3R");
    assert_eq!(story, "0 -Ke1, 200 +Kc1, 400 -Ra1, 600 +Rd1");
}

#[test]
fn a_king_and_rook_that_change_places_are_in_the_air_together() {
    let story = arranging("8/8/8/8/8/8/8/5KR1", "8/8/8/8/8/8/8/5RK1");
    assert_eq!(story, "0 -Kf1, 40 -Rg1, 200 +Kg1, 400 +Rf1");
}

#[test]
fn a_pawn_reaches_the_last_rank_before_it_is_exchanged() {
    let story = arranging("8/8/8/8/8/8/1p6/R7", "8/8/8/8/8/8/8/n7");
    assert_eq!(story, "0 -Ra1, 40 -pb2, 240 +pa1, 440 -pa1, 680 +na1");
}

#[test]
fn a_swap_needs_a_different_piece_to_be_there() {
    let mut board = board(&placement("Q7/8/8/8/8/8/8/8"));
    board.swap(0, A8, Color::White.queen());
    board.swap(0, B8, Color::White.queen());
    board.swap(0, A8, Color::White.rook());
    assert_eq!(story(&mut board), "0 -Qa8, 240 +Ra8");
}

#[test]
fn a_piece_left_in_hand_goes_back_where_it_was() {
    let mut board = board(&Board::new());
    let knight = on(&board, G1);
    board.hand(0, Gesture::Lift(knight)).unwrap();
    board.arrange(
        0,
        &placement("rnbqkbnr/pppppppp/8/8/8/2N5/PPPPPPPP/R1BQKBNR"),
    );
    assert_eq!(story(&mut board), "0 -Ng1, 200 +Ng1, 400 -Nb1, 600 +Nc3");
    assert_eq!(on(&board, G1), knight);
}

#[test]
fn any_position_is_set_up_briskly_and_visibly() {
    let mut rng = Rng::with_seed(1);
    for _ in 0..100 {
        let mut board = board(&random_placement(&mut rng));
        let target = random_placement(&mut rng);
        board.arrange(0, &target);
        let seen = placements(&mut board);
        assert_eq!(board.placement(), target);
        assert!(seen.last().unwrap().0 < 5_000);

        for square in Square::ALL {
            let mut history: Vec<_> = seen
                .iter()
                .map(|(ms, it)| (*ms, it.piece_at(square)))
                .collect();
            history.dedup_by_key(|(_, piece)| *piece);
            for [(since_ms, before), (until_ms, after)] in history.array_windows() {
                assert!(before.is_none() || after.is_none());
                assert!(before.is_some() || *since_ms == 0 || until_ms - since_ms >= 80);
            }
        }
    }
}

#[test]
fn after_any_gestures_the_pieces_keep_their_ids_and_can_be_arranged() {
    for seed in 0..30 {
        let mut rng = Rng::with_seed(seed);
        let mut board = board(&Board::new());
        let originals: Vec<_> = board.pieces().collect();
        for _ in 0..200 {
            let id = originals[rng.usize(..originals.len())].id;
            let square = Square::ALL.get(rng.usize(..70)).copied();
            let gestures = [
                Gesture::Lift(id),
                Gesture::Over(id, square),
                Gesture::Put(id, square),
            ];
            board.hand(0, gestures[rng.usize(..3)]).unwrap();
        }
        board.advance(100_000);
        let count = |board: &VirtualBoard, is: fn(Place) -> bool| {
            board.pieces().filter(|view| is(view.place)).count()
        };
        assert!(count(&board, |place| matches!(place, Place::Hand(_))) <= 10);
        let standing = count(&board, |place| matches!(place, Place::Board(_)));
        assert_eq!(standing, board.placement().occupied().count());

        board.arrange(100_000, &Board::new());
        board.advance(105_000);
        assert_eq!(board.placement(), Board::new());
        assert_eq!(count(&board, |place| matches!(place, Place::Hand(_))), 0);
        for (then, now) in originals.iter().zip(board.pieces()) {
            assert_eq!((then.id, then.piece), (now.id, now.piece));
        }
    }
}

#[test]
fn the_tray_holds_the_rest_of_the_set_and_never_runs_out() {
    let tray = |fen| {
        let board = board(&placement(fen));
        let in_tray = board.pieces().filter(|view| view.place == Place::Tray);
        let mut letters: Vec<_> = in_tray.map(|view| view.piece.char()).collect();
        letters.sort_unstable();
        String::from_iter(letters)
    };
    assert_eq!(
        tray("rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR"),
        "BKNPQRbknpqr"
    );
    assert_eq!(
        tray("rnbqkbnr/ppppp3/8/8/QQQ5/8/PPPPPPPP/1NBQKBN1"),
        "BKNPQRRbknpppqr"
    );
}

#[test]
fn bad_gestures_are_refused_and_help_is_not() {
    let mut board = board(&Board::new());
    let stranger = PieceId(999);
    assert_eq!(
        board.hand(0, Gesture::Lift(stranger)),
        Err(HandError::NoSuchPiece(stranger))
    );

    let gesture = Gesture::Put(on(&board, E2), Some(E4));
    for _ in 0..MAX_QUEUED_GESTURES {
        board.hand(0, gesture).unwrap();
    }
    assert_eq!(board.hand(0, gesture), Err(HandError::TooManyGestures));
    board.arrange(0, &Board::new());
    board.advance(200_000);
    assert_eq!((board.busy(), board.placement()), (false, Board::new()));
}
