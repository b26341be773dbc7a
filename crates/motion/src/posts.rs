//! Decides which piece goes where, to make a position.

use alloc::vec;
use alloc::vec::Vec;

use shakmaty::{Board, Color, Piece, Role, Square};

use crate::{Error, Man, Table, Vec2};

/// Moving at all costs as much as this many squares, so a piece that is home stays there.
const ANY_MOVE_SQUARES: f32 = 16.0;
/// What it costs, in squares, to use a piece that is out of the mover's way.
const FETCHING_SQUARES: f32 = 64.0;

/// Where a piece belongs: on a square, as a kind of piece, or else off the board.
pub type Post = Option<(Square, Role)>;

/// Who moves the pieces. A magnet would sooner use a parked one, and a hand one that is away.
#[derive(Clone, Copy, PartialEq)]
pub enum Mover {
    Magnet,
    Hand,
}

impl Man {
    pub(crate) fn take_up(&mut self, post: Post, at: Option<Vec2>) {
        self.role = post.map_or(self.piece.role, |(_, role)| role);
        self.at = at;
    }
}

/// Each piece's post in a position, chosen so that the pieces have little way to go.
pub fn posts_for(table: &Table, board: &Board, mover: Mover) -> Result<Vec<Post>, Error> {
    let men = &table.men;
    let mut posts: Vec<Post> = vec![None; men.len()];
    // Pawns come last, because some may have to stand in for other pieces.
    let roles = Role::ALL.into_iter().rev();
    for kind in roles.flat_map(|role| Color::ALL.map(|colour| role.of(colour))) {
        let squares = board.by_piece(kind);
        let may_stay = pawns_to_spare(men, board, kind.color);
        let is_member =
            |man: &Man| man.piece == kind || may_stay && man.role.of(man.piece.color) == kind;
        let mut team: Vec<usize> = (0..men.len())
            .filter(|&index| is_member(&men[index]) && posts[index].is_none())
            .collect();
        for square in squares.into_iter().skip(team.len()) {
            let pawn = stand_in(table, kind, board, |index| {
                posts[index].is_none() && !team.contains(&index)
            });
            team.push(pawn.ok_or(Error::TooFewPieces(kind, square))?);
        }
        let mut places: Vec<Option<Square>> = squares.into_iter().map(Some).collect();
        places.resize(team.len(), None);
        match_up(&mut places, |member, place| {
            cost_mm(table, &men[team[member]], place, mover)
        });
        for (index, place) in team.into_iter().zip(places) {
            posts[index] = place.map(|square| (square, kind.role));
        }
    }
    Ok(posts)
}

/// Whether a side's pawns that stand in can go on doing so, whatever else the position needs.
fn pawns_to_spare(men: &[Man], board: &Board, colour: Color) -> bool {
    let count = |test: &dyn Fn(&Man) -> bool| men.iter().filter(|man| test(man)).count();
    let needed = |role: Role| {
        let kind = role.of(colour);
        let wanted = board.by_piece(kind).count();
        let standing_in = count(&|man| man.piece == colour.pawn() && man.role == role);
        match role {
            Role::Pawn => wanted,
            _ => standing_in.max(wanted.saturating_sub(count(&|man| man.piece == kind))),
        }
    };
    Role::ALL.into_iter().map(needed).sum::<usize>() <= count(&|man| man.piece == colour.pawn())
}

/// A free pawn to play as `kind`: one that does already, or else one that has to leave its square.
fn stand_in(
    table: &Table,
    kind: Piece,
    board: &Board,
    is_free: impl Fn(usize) -> bool,
) -> Option<usize> {
    let men = &table.men;
    (0..men.len())
        .filter(|&index| men[index].piece == kind.color.pawn() && is_free(index))
        .filter(|_| kind.role != Role::King)
        .min_by_key(|&index| {
            let man = &men[index];
            let wanted = table.square_of(man).and_then(|it| board.piece_at(it));
            let is_settled = wanted == Some(man.role.of(kind.color));
            let is_aside = (man.at.is_none(), table.is_parked(man));
            let squares = board.by_piece(kind).into_iter();
            let way_mm = squares.map(|it| cost_mm(table, man, Some(it), Mover::Magnet));
            (man.role != kind.role, is_settled, is_aside, way_mm.min())
        })
}

/// What it costs to give a piece a place. Whole numbers make sure that [`match_up`] ends.
fn cost_mm(table: &Table, man: &Man, place: Option<Square>, mover: Mover) -> u32 {
    let layout = &table.layout;
    let squares_mm = |count: f32| count * layout.sizes.square_mm;
    let is_parked = table.is_parked(man);
    let cost_mm = match (man.at, place.map(|square| layout.centre(square))) {
        (None, None) => 0.0,
        (None, Some(_)) if mover == Mover::Hand => squares_mm(ANY_MOVE_SQUARES),
        (None, Some(_)) => squares_mm(FETCHING_SQUARES),
        (Some(_), None) if is_parked => 0.0,
        (Some(_), Some(_)) if is_parked && mover == Mover::Hand => squares_mm(FETCHING_SQUARES),
        (Some(from), Some(to)) if from == to => 0.0,
        (Some(from), to) => {
            squares_mm(ANY_MOVE_SQUARES) + from.distance(to.unwrap_or(layout.edge_beside(from)))
        }
    };
    cost_mm as u32
}

/// Swaps places within a team of like pieces for as long as that lowers the cost.
fn match_up(places: &mut [Option<Square>], cost: impl Fn(usize, Option<Square>) -> u32) {
    let mut improved = true;
    while core::mem::take(&mut improved) {
        for a in 0..places.len() {
            for b in 0..a {
                if cost(a, places[b]) + cost(b, places[a]) < cost(a, places[a]) + cost(b, places[b])
                {
                    places.swap(a, b);
                    improved = true;
                }
            }
        }
    }
}
