//! Endings where counting misleads: those that are hard or impossible to win, and those that
//! only need finishing.

use shakmaty::{Bitboard, Board, Chess, Color, File, Position, Rank, Role, Square};

use super::camp::Camp;
use super::lone_pawn;
use crate::exchange::worth;
use crate::geometry::{from_edge, steps};
use crate::score::DRAW;

/// The scale of a lead that counts in full.
pub const FULL_SCALE: i32 = 64;
const DEAD_SCALE: i32 = 2;
const DRAWISH_SCALE: i32 = 12;

/// Added once mate is a matter of technique.
const WON: i32 = 1_000;
/// A lone pawn that will promote. Less than [`WON`], so that it does.
const WON_PAWN: i32 = 600;
/// For each step that the hunted king is driven, or that the pawn advances.
const PROGRESS: i32 = 20;
/// For each step by which the hunting king comes closer.
const CLOSING_IN: i32 = 10;

const QUEENSIDE: Bitboard = Bitboard(0x0f0f_0f0f_0f0f_0f0f);

/// The worth to the side to move of an ending against a bare king, if it is one that is known.
pub fn known(position: &Chess) -> Option<i32> {
    let board = position.board();
    let hunter = Color::ALL
        .into_iter()
        .find(|&side| !board.by_color(!side).more_than_one())?;
    let (us, them) = (
        Camp::new(board, hunter),
        Camp::new(board, !hunter).opposite(),
    );
    let has_move = position.turn() == hunter;
    let worth = if !has_move && position.is_stalemate() {
        DRAW
    } else if can_force_mate(&us) {
        WON + material(board, hunter, &Role::ALL[..5]) + mop_up(&us, them.king)
    } else if let Some(pawn) = us
        .pieces
        .pawn
        .single_square()
        .filter(|_| us.officers().is_empty())
    {
        if lone_pawn::wins(pawn, us.king, them.king, has_move) {
            WON_PAWN + escort(pawn, us.king)
        } else {
            DRAW
        }
    } else if holds_the_corner(&us, them.king) {
        DRAW
    } else {
        return None;
    };
    Some(if has_move { worth } else { -worth })
}

/// How much of its lead `leader` can expect to keep, out of [`FULL_SCALE`].
pub fn scale(board: &Board, leader: Color) -> i32 {
    let pawns = board.by_piece(leader.pawn());
    let officers = board.occupied() ^ board.pawns() ^ board.kings();
    if pawns.is_empty() {
        let [ours, theirs] = [leader, !leader].map(|side| material(board, side, &Role::ALL[1..5]));
        let has_slider = board.by_color(leader).intersects(board.sliders());
        if ours <= worth(Role::Bishop) || (!has_slider && ours <= 2 * worth(Role::Knight)) {
            return DEAD_SCALE;
        } else if ours - theirs <= worth(Role::Bishop) {
            return DRAWISH_SCALE;
        }
        return FULL_SCALE;
    }
    let count = pawns.count() as i32;
    let on_one_wing = board.pawns().is_subset(QUEENSIDE) || board.pawns().is_disjoint(QUEENSIDE);
    let scale = if officers.is_empty() {
        FULL_SCALE
    } else if !bishops_are_opposite(board) {
        44 + 6 * count - 6 * i32::from(on_one_wing)
    } else if officers == board.bishops() {
        12 + 5 * count
    } else {
        36 + 5 * count
    };
    scale.min(FULL_SCALE)
}

fn bishops_are_opposite(board: &Board) -> bool {
    let bishop = |side: Color| board.by_piece(side.bishop()).single_square();
    let pair = bishop(Color::White).zip(bishop(Color::Black));
    pair.is_some_and(|(white, black)| white.is_light() != black.is_light())
}

fn material(board: &Board, side: Color, roles: &[Role]) -> i32 {
    let of = |&role: &Role| worth(role) * board.by_piece(role.of(side)).count() as i32;
    roles.iter().map(of).sum()
}

fn can_force_mate(us: &Camp) -> bool {
    let bishops = us.pieces.bishop;
    (us.pieces.rook | us.pieces.queen).any()
        || (bishops.any() && us.pieces.knight.any())
        || (bishops.intersects(Bitboard::LIGHT_SQUARES)
            && bishops.intersects(Bitboard::DARK_SQUARES))
}

/// Mate is too far off for the search to see, so this leads the way: drive the bare king to a
/// corner, and bring the other king up. Bishop and knight need a corner of the bishop's colour.
fn mop_up(us: &Camp, prey: Square) -> i32 {
    let closeness = 14 - walk(us.king, prey);
    let lone_bishop = us.pieces.bishop.single_square();
    let driven = match lone_bishop.filter(|_| (us.pieces.rook | us.pieces.queen).is_empty()) {
        Some(bishop) => {
            let prey = if bishop.is_light() {
                prey.flip_horizontal()
            } else {
                prey
            };
            4 * (walk(prey, Square::A1) - 7).abs()
        }
        None => 6 - (from_edge(prey.file()) + from_edge(prey.rank())) as i32,
    };
    PROGRESS * driven + CLOSING_IN * closeness
}

/// Pawns on one edge file cannot drive a king from their corner without a bishop of its colour.
fn holds_the_corner(us: &Camp, defender: Square) -> bool {
    [File::A, File::H].into_iter().any(|file| {
        let corner = Square::from_coords(file, Rank::Eighth);
        let mut bishops = us.pieces.bishop.into_iter();
        us.pieces.pawn.is_subset(file)
            && us.pieces.knight.is_empty()
            && bishops.all(|bishop| bishop.is_light() != corner.is_light())
            && steps(defender, corner) <= 1
    })
}

/// A won pawn should advance, with its king going before it.
fn escort(pawn: Square, king: Square) -> i32 {
    let lookout = Square::from_coords(pawn.file(), pawn.rank().offset(2).unwrap_or(Rank::Eighth));
    PROGRESS * pawn.rank() as i32 - steps(king, lookout) as i32
}

/// The distance by files and ranks, with no diagonal steps.
fn walk(from: Square, to: Square) -> i32 {
    (from.file().distance(to.file()) + from.rank().distance(to.rank())) as i32
}
