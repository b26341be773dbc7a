//! The rules that end a game, beyond those that shakmaty applies to a single position.

use shakmaty::{Chess, Color, EnPassantMode, Position};

use crate::{Draw, Ending};

/// How far ahead it is checked whether every line takes a side's last chance of mating away.
const FORCED_PLIES: u8 = 6;

/// The ending that the laws impose on a game with these positions, whatever the players want.
pub fn automatic_ending(positions: &[Chess]) -> Option<Ending> {
    let position = positions.last()?;
    if position.is_checkmate() {
        return Some(Ending::Checkmate(!position.turn()));
    }
    first_that_holds([
        (position.is_stalemate(), Draw::Stalemate),
        (
            position.is_insufficient_material(),
            Draw::InsufficientMaterial,
        ),
        (occurrences(positions) >= 5, Draw::Fivefold),
        (position.halfmoves() >= 150, Draw::SeventyFiveMoves),
    ])
    .map(Ending::Draw)
}

/// The draw that can be claimed in the last of these positions. A player who brings it about
/// makes the move and then claims, which stands for declaring the move to an arbiter.
pub fn claimable_draw(positions: &[Chess]) -> Option<Draw> {
    first_that_holds([
        (occurrences(positions) >= 3, Draw::Threefold),
        (positions.last()?.halfmoves() >= 100, Draw::FiftyMoves),
    ])
}

/// What comes of `loser` resigning.
pub fn resignation(position: &Chess, loser: Color) -> Ending {
    match can_never_mate(position, !loser, FORCED_PLIES) {
        true => Ending::Draw(Draw::ResignationWithoutMate),
        false => Ending::Resignation(!loser),
    }
}

/// What comes of `loser` running out of time.
pub fn flag_fall(position: &Chess, loser: Color) -> Ending {
    match can_never_mate(position, !loser, FORCED_PLIES) {
        true => Ending::Draw(Draw::FlagWithoutMate),
        false => Ending::Flag(!loser),
    }
}

/// Whether `side` lacks the pieces to mate, now or within `plies` of any legal play, or the game
/// must end otherwise by then. Blocked positions are not detected.
fn can_never_mate(position: &Chess, side: Color, plies: u8) -> bool {
    let moves = position.legal_moves();
    if moves.is_empty() {
        return !position.is_check() || position.turn() == side;
    }
    let is_hopeless = |m| {
        let mut after = position.clone();
        after.play_unchecked(m);
        can_never_mate(&after, side, plies - 1)
    };
    position.has_insufficient_material(side) || plies > 0 && moves.into_iter().all(is_hopeless)
}

fn first_that_holds<const N: usize>(draws: [(bool, Draw); N]) -> Option<Draw> {
    draws
        .into_iter()
        .find_map(|(holds, draw)| holds.then_some(draw))
}

/// How often the last position has stood (FIDE 9.2.3).
fn occurrences(positions: &[Chess]) -> usize {
    fn essence(position: &Chess) -> impl PartialEq {
        let rights = (
            position.castles().castling_rights(),
            position.ep_square(EnPassantMode::Legal),
        );
        (position.board(), position.turn(), rights)
    }
    let Some(last) = positions.last() else {
        return 0;
    };
    let reversible = positions
        .iter()
        .rev()
        .take((last.halfmoves() as usize).saturating_add(1));
    reversible
        .filter(|position| essence(position) == essence(last))
        .count()
}
