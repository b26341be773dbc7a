//! The planner's drags, judged by physics that shares no code with it.

use adoube_motion::{Budget, Layout, Table};
use fastrand::Rng;
use shakmaty::{Board, Chess, Position};

use crate::dragging::{START, rig_with};
use crate::host::{Host, Mm, distance};

#[test]
fn whole_games_and_their_resets_touch_no_piece() {
    let mut host = Host::new(START, rig_with(|it| it.speed_percent = 1_000));
    let layout = Layout::of(&host.board.description()).unwrap();
    let mut table = Table::new(layout, &Board::new()).unwrap();
    let parked = table.parked().map(|(piece, at)| (piece, at.into()));
    host.board.park(host.now_ms, parked);
    for target in (0..2).flat_map(game_and_reset) {
        let plan = table.plan(&target, Budget::FULL).unwrap();
        for drag in &plan.drags {
            host.drag(&drag.iter().map(|&at| at.into()).collect::<Vec<Mm>>());
        }
        table = plan.after;
        assert_eq!(host.board.placement().occupied(), target.occupied());
        for man in table.men() {
            let believed: Mm = man.at.unwrap().into();
            let mut like = host.board.pieces().filter(|view| view.piece == man.piece);
            assert!(like.any(|view| view.at_mm.is_some_and(|at| distance(at, believed) < 0.4)));
        }
    }
    host.assert_shows(START);
    assert_eq!(host.board.tally().collisions, 0);
    assert!(host.board.tally().drags > 300);
}

fn game_and_reset(seed: u64) -> Vec<Board> {
    let (mut rng, mut position) = (Rng::with_seed(seed), Chess::new());
    let boards = (0..160).map_while(|_| {
        position.play_unchecked(rng.choice(position.legal_moves())?);
        Some(position.board().clone())
    });
    boards.chain([Board::new()]).collect()
}
