//! A seed picks a mix of faults. Once they stop, board and server must agree.

use adoube_game::spelling::write_moves;
use adoube_game::{Command, Prompt};
use fastrand::Rng;
use shakmaty::{CastlingMode, Chess, Position};

use crate::pair::Pair;

const SEEDS: u64 = 40;
const TURNS: usize = 60;
const FAULTS: [&str; 14] = [
    "drop",
    "silence",
    "limit",
    "refuse",
    "lose request",
    "lose reply",
    "down",
    "offer takeback",
    "offer draw",
    "castling rook",
    "chat Hello",
    "rewrite",
    "rewrite e2e4 c7c5 g1f3",
    "restart",
];

#[test]
fn after_any_mix_of_faults_board_and_server_agree_and_play_goes_on() {
    let mut accepted = 0;
    for seed in 0..SEEDS {
        println!("seed {seed}");
        let mut rng = Rng::with_seed(seed);
        let faults = Vec::from_iter(FAULTS.into_iter().filter(|_| rng.bool()));
        let mut pair = Pair::playing(["180+0 white", "180+0 black"][rng.usize(..2)]);
        let mut made = Vec::new();
        for _ in 0..TURNS {
            pair.network.post_ms = (delay_ms(&mut rng), delay_ms(&mut rng));
            pair.network.get_ms = delay_ms(&mut rng);
            match rng.choice(&faults).filter(|_| rng.u8(..3) == 0) {
                Some(&"restart") => pair.restart(),
                Some(fault) => drop(pair.site.obey(fault)),
                None => drop(pair.site.obey("up")),
            }
            made.extend(take_a_turn(&mut pair, &mut rng));
            pair.wait_ms(rng.u64(..4_000));
        }
        calm_down(&mut pair);
        // Nothing may be left stuck, though a mishap and a takeback can still be due.
        let before = taken(&pair).len();
        for _ in 0..6 {
            made.extend(take_a_turn(&mut pair, &mut rng));
            calm_down(&mut pair);
        }
        let served = pair.served();
        let (status, moves) = served.split_once(' ').unwrap_or((&served, ""));
        assert_eq!(write_moves(pair.game.record()), moves);
        assert_eq!(pair.game.record().is_live(), status == "started");
        assert!(taken(&pair).len() > before || status != "started");
        for line in taken(&pair) {
            let at = made.iter().position(|uci| line.ends_with(uci));
            made.remove(at.expect("a move was taken more often than it was made"));
            accepted += 1;
        }
    }
    assert!(accepted > 5 * SEEDS, "only {accepted} moves were played");
}

/// The calls that the server took a move from.
fn taken(pair: &Pair) -> Vec<String> {
    let calls = pair.calls("/move/").into_iter();
    let taken = calls.filter(|it| it.status == Some(200));
    taken.map(|it| it.line).collect()
}

fn delay_ms(rng: &mut Rng) -> u64 {
    [50, 50, 50, 300, 1_500, 4_000][rng.usize(..6)]
}

/// Both players do what they can. Gives any move that ours makes.
fn take_a_turn(pair: &mut Pair, rng: &mut Rng) -> Option<String> {
    let mut any_move = |position: &Chess| {
        let m = rng.choice(position.legal_moves())?;
        Some(m.to_uci(CastlingMode::Standard).to_string())
    };
    let mut position = Chess::new();
    for uci in pair.served().split(' ').skip(1) {
        let uci: shakmaty::uci::UciMove = uci.parse().unwrap();
        position.play_unchecked(uci.to_move(&position).unwrap());
    }
    if Some(position.turn()) != pair.game.lone_person()
        && let Some(uci) = any_move(&position)
    {
        pair.site.obey(&format!("move {uci}")).ok();
    }
    match pair.game.prompt() {
        _ if pair.game.commands().contains(&Command::AcceptTakeback) => {
            pair.command(Command::AcceptTakeback);
        }
        Prompt::Move { .. } => {
            let uci = any_move(pair.game.position())?;
            pair.lay(&uci);
            pair.wait_ms(500);
            return Some(uci);
        }
        Prompt::Awaiting(_) => {}
        _ => pair.follow_the_lights(),
    }
    None
}

fn calm_down(pair: &mut Pair) {
    (pair.network.post_ms, pair.network.get_ms) = ((50, 50), 50);
    pair.order("up");
    pair.wait_s(300);
    for _ in 0..4 {
        pair.follow_the_lights();
    }
}
