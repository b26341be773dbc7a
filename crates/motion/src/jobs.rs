//! Decides which piece goes where, for a move or for a whole position.

use alloc::vec::Vec;

use glam::Vec2;
use shakmaty::{Board, Color, Move, Piece, Role, Square};

use crate::scene::cheapest;
use crate::{Error, Man, Table};

/// Where a piece belongs: on a square, as a kind of piece, or else parked.
pub type Post = Option<(Square, Role)>;

/// One piece to be moved, to a point or else to any free slot.
#[derive(Clone, Copy, PartialEq)]
pub struct Job {
    pub piece: usize,
    pub to: Option<Vec2>,
}

/// The jobs that bring each piece to its post.
pub fn jobs(table: &Table, posts: &[Post]) -> Vec<Job> {
    let job = |(piece, (man, post)): (usize, (&Man, &Post))| {
        let square = post.map(|(square, _)| square);
        let to = square.map(|square| table.layout.centre(square));
        (square != man.square).then_some(Job { piece, to })
    };
    table
        .men
        .iter()
        .zip(posts)
        .enumerate()
        .filter_map(job)
        .collect()
}

/// Each piece's post after a move.
pub fn posts_after(table: &Table, played: Move) -> Result<Vec<Post>, Error> {
    let men = &table.men;
    let mut posts: Vec<Post> = men
        .iter()
        .map(|man| Some((man.square?, man.role)))
        .collect();
    let on = |square, role| {
        (men.iter()
            .position(|man| man.square == Some(square) && man.role == role))
        .ok_or(Error::WrongMove(square))
    };
    let to = played.to();
    let from = played.from().ok_or(Error::WrongMove(to))?;
    let mover = on(from, played.role())?;
    let colour = men[mover].piece.color;
    if let Some(victim) = played.capture() {
        let rank = if played.is_en_passant() {
            from.rank()
        } else {
            to.rank()
        };
        posts[on(Square::from_coords(to.file(), rank), victim)?] = None;
    }
    if let Some(side) = played.castling_side() {
        posts[mover] = Some((side.king_to(colour), Role::King));
        posts[on(to, Role::Rook)?] = Some((side.rook_to(colour), Role::Rook));
    } else if let Some(role) = played.promotion() {
        let spares = (0..men.len())
            .filter(|&index| men[index].square.is_none() && men[index].piece == role.of(colour));
        let centre = table.layout.centre(to);
        let spare = cheapest(spares, |&index| men[index].at.distance(centre));
        posts[mover] = None;
        posts[spare.unwrap_or(mover)] = Some((to, role));
    } else {
        posts[mover] = Some((to, played.role()));
    }
    let mut taken = shakmaty::Bitboard::EMPTY;
    match posts
        .iter()
        .flatten()
        .find(|(square, _)| !taken.insert(*square))
    {
        Some(&(square, _)) => Err(Error::WrongMove(square)),
        None => Ok(posts),
    }
}

/// Each piece's post in a position, chosen so that the pieces have little way to go.
pub fn posts_for(table: &Table, board: &Board) -> Result<Vec<Post>, Error> {
    let men = &table.men;
    let mut posts: Vec<Post> = alloc::vec![None; men.len()];
    // Pawns come last, because some may have to stand in for other pieces.
    let kinds = Role::ALL
        .into_iter()
        .rev()
        .flat_map(|role| Color::ALL.map(|colour| role.of(colour)));
    for kind in kinds {
        let squares = board.by_piece(kind);
        let mut team: Vec<usize> = (0..men.len())
            .filter(|&index| men[index].piece == kind && posts[index].is_none())
            .collect();
        for square in squares.into_iter().skip(team.len()) {
            let pawn = stand_in(men, kind, board, |index| {
                posts[index].is_none() && !team.contains(&index)
            });
            team.push(pawn.ok_or(Error::TooFewPieces(kind, square))?);
        }
        let mut places: Vec<Option<Square>> = squares.into_iter().map(Some).collect();
        places.resize(team.len(), None);
        match_up(table, &team, &mut places);
        for (index, place) in team.into_iter().zip(places) {
            posts[index] = place.map(|square| (square, kind.role));
        }
    }
    Ok(posts)
}

/// A free pawn to play as `kind`: one that does already, or else one that is not needed where it is.
fn stand_in(
    men: &[Man],
    kind: Piece,
    board: &Board,
    is_free: impl Fn(usize) -> bool,
) -> Option<usize> {
    let pawns =
        (0..men.len()).filter(|&index| men[index].piece == kind.color.pawn() && is_free(index));
    pawns
        .filter(|_| kind.role != Role::King)
        .min_by_key(|&index| {
            let man = men[index];
            let settled = man.square.and_then(|square| board.piece_at(square))
                == Some(man.role.of(kind.color));
            (man.role != kind.role, settled)
        })
}

/// Swaps places within a team of like pieces for as long as that saves time.
fn match_up(table: &Table, team: &[usize], places: &mut [Option<Square>]) {
    let layout = table.layout;
    // Whole numbers make sure that the swapping ends.
    let cost = |member: usize, place: Option<Square>| {
        let man = table.men[team[member]];
        let to = place.map_or(layout.edge_beside(man.at), |square| layout.centre(square));
        // Moving at all is dear, so a piece that is already home stays there.
        let any_move_mm = 16.0 * layout.sizes.square_mm;
        if man.square == place {
            0
        } else {
            (any_move_mm + man.at.distance(to)) as u32
        }
    };
    let mut improved = true;
    while core::mem::take(&mut improved) {
        for a in 0..team.len() {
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
