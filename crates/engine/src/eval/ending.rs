//! Endings where counting material misleads: those that cannot be won, and those that only need
//! finishing.

use shakmaty::{Board, Color, Role};

use super::placement::centrality;
use crate::exchange::worth;

/// A lead that cannot be turned into mate is divided by this.
const DRAWISH: i32 = 16;
/// For each step that the hunted king stands from the middle.
const CORNERED: i32 = 20;
/// For each file and rank by which the kings are closer than opposite corners.
const CLOSING_IN: i32 = 12;

/// What `leader`'s `lead` in centipawns is really worth.
pub fn winnable_lead(board: &Board, leader: Color, lead: i32) -> i32 {
    if board.by_piece(leader.pawn()).is_empty() && !can_win_without_pawns(board, leader) {
        lead / DRAWISH
    } else if !board.by_color(!leader).more_than_one() && piece_material(board, leader) > 0 {
        lead + mop_up(board, leader)
    } else {
        lead
    }
}

/// It takes more than an extra minor piece, and two knights cannot force mate.
fn can_win_without_pawns(board: &Board, leader: Color) -> bool {
    let ours = piece_material(board, leader);
    let only_knights = board.by_color(leader).is_disjoint(board.sliders());
    ours - piece_material(board, !leader) > worth(Role::Bishop)
        && !(only_knights && ours <= 2 * worth(Role::Knight))
}

/// Mate is too far off for the search to see, so this leads the way: drive the bare king to a
/// corner, and bring the other king up.
fn mop_up(board: &Board, hunter: Color) -> i32 {
    let (Some(ours), Some(theirs)) = (board.king_of(hunter), board.king_of(!hunter)) else {
        return 0;
    };
    let apart = ours.file().distance(theirs.file()) + ours.rank().distance(theirs.rank());
    CORNERED * (6 - centrality(theirs)) + CLOSING_IN * (14 - apart as i32)
}

fn piece_material(board: &Board, side: Color) -> i32 {
    [Role::Knight, Role::Bishop, Role::Rook, Role::Queen]
        .into_iter()
        .map(|role| worth(role) * board.by_piece(role.of(side)).count() as i32)
        .sum()
}
