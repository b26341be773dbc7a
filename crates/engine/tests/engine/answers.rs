//! What `think` promises, whatever the position.

use adoube_engine::{Engine, Level, Slot};
use shakmaty::Position;

use crate::game::{Game, level, sound};

#[test]
fn there_is_no_answer_after_mate_or_stalemate() {
    for game in [
        Game::default().then("f3 e5 g4 Qh4"),
        Game::from_fen("7k/5Q2/8/8/8/8/8/K7 b"),
    ] {
        assert_eq!(game.ask_until(Level::STRONGEST, 0, || false), None);
    }
}

#[test]
fn a_stop_before_the_first_node_still_gets_a_legal_move() {
    let game = Game::default();
    let answer = game.ask_until(Level::STRONGEST, 0, || true).unwrap();
    assert_eq!((answer.nodes, answer.depth), (0, 0));
    assert!(game.position.is_legal(answer.best));
}

#[test]
fn a_stop_ends_the_search_at_once_with_the_best_so_far() {
    let game = Game::from_fen("r3k3/8/8/3N4/8/8/4P3/4K3 w");
    let mut polls = 0;
    let answer = game.ask_until(Level::STRONGEST, 0, || {
        polls += 1;
        polls == 5
    });
    let answer = answer.unwrap();
    assert_eq!((polls, answer.nodes), (5, 4 * 256));
    assert_eq!(game.san(answer.best), "Nc7");
}

#[test]
fn a_forced_move_is_played_with_little_thought() {
    let answer = Game::default().then("e4 f6 Qh5").ask(Level::STRONGEST, 0);
    assert!(answer.nodes < 5_000, "{answer:?}");
}

#[test]
fn earlier_questions_leave_no_trace() {
    let game = Game::default().then("d4 d5");
    let mut table = [Slot::default(); 1000];
    let mut engine = Engine::new(&mut table);
    let first = engine.think(&game.question(sound(), 1), || false);
    engine.think(&game.question(sound(), 2), || false);
    assert_eq!(engine.think(&game.question(sound(), 1), || false), first);
}

#[test]
fn it_plays_with_a_tiny_table_or_none() {
    let game = Game::from_fen("r3k3/8/8/3N4/8/8/4P3/4K3 w");
    for slots in [0, 1, 7] {
        let mut table = vec![Slot::default(); slots];
        let answer = Engine::new(&mut table).think(&game.question(sound(), 0), || false);
        assert_eq!(game.san(answer.unwrap().best), "Nc7");
    }
}

#[test]
fn a_game_is_read_up_to_its_first_illegal_move() {
    let game = Game::default().then("e4");
    let mut garbled = game.clone();
    garbled.moves.extend([game.moves[0]; 3]);
    assert_eq!(garbled.ask(level(6), 0), game.ask(level(6), 0));
}

#[test]
fn a_board_full_of_queens_fits_the_node_limit_and_a_small_stack() {
    let game = Game::from_fen("rnbqkbnr/qqqqqqqq/8/8/8/8/QQQQQQQQ/RNBQKBNR w");
    let small_stack = std::thread::Builder::new().stack_size(160 * 1024);
    let thinking = small_stack.spawn(move || game.ask(Level::HINT, 0)).unwrap();
    assert!(thinking.join().unwrap().nodes <= 100_000);
}

#[test]
fn chess960_games_are_legal_and_include_castling() {
    let mut castlings = 0;
    for (seed, pieces) in (0..).zip(["bbqnnrkr", "rkrnnqbb", "nrkbbqrn", "qbrnbkrn"]) {
        let white = pieces.to_uppercase();
        let mut game = Game::from_fen(&format!(
            "{pieces}/pppppppp/8/8/8/8/PPPPPPPP/{white} w KQkq"
        ));
        game.play_out(level(6), level(6), seed, 120);
        castlings += game.moves.iter().filter(|m| m.is_castle()).count();
    }
    assert!(castlings > 0);
}
