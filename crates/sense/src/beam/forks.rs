//! The ways in which an explanation can go on: a move, a takeback or a broken sensor.

use shakmaty::{Bitboard, Move, Position};

use super::explanation::{Explanation, price_of_distrusting};
use super::{Scene, pricing};
use crate::Footprint;
use crate::costs::{self, Cost};
use crate::health::{DEAD_FOR_A_WIRE, wires};

/// A square must disagree for this long before its sensor is suspected.
const SUSPECT_AFTER_MS: u64 = 900;

/// Gives `visit` each continuation of `story` that could have paid less than `ceiling`.
pub(super) fn each(
    scene: &Scene,
    story: &Explanation,
    ceiling: Cost,
    visit: &mut dyn FnMut(&mut Explanation),
) {
    let wrong = story.disagreements(scene.evidence);
    let stale = scene
        .evidence
        .still_since(wrong, scene.now_ms.saturating_sub(SUSPECT_AFTER_MS));
    let mut offer = |child: &mut Explanation| {
        if child.paid < ceiling {
            child.forked = false;
            child.rescore(scene.evidence);
            visit(child);
        }
    };
    moves(scene, story, wrong, stale, ceiling, &mut offer);
    if story.paid + costs::TAKEBACK < ceiling
        && let Some(child) = &mut takeback(scene, story, wrong)
    {
        offer(child);
    }
    faults(scene, story, wrong, stale, &mut offer);
}

/// `story` with the move `m` added, whatever that costs.
pub(super) fn forced(scene: &Scene, story: &Explanation, m: Move) -> Option<Explanation> {
    let fit = pricing::fit(scene, story, m, true)?;
    (!story.line.is_full()).then(|| with_move(story, m, &fit))
}

fn moves(
    scene: &Scene,
    story: &Explanation,
    wrong: Bitboard,
    stale: Bitboard,
    ceiling: Cost,
    offer: &mut impl FnMut(&mut Explanation),
) {
    let (evidence, position) = (scene.evidence, &story.position);
    let touched = story.touched & !evidence.still_since(story.touched, story.landed_ms);
    // The other side going on is the only sign of a move that no sensor saw.
    let answered = (wrong & position.them()).any() && (wrong & evidence.occupied | touched).any();
    let fault_cost =
        costs::BROKEN_SENSOR + costs::ANOTHER_BROKEN * Cost::from(story.distrusted.any());
    let may_blame = (stale.any() || answered) && story.paid + fault_cost < ceiling;
    let signs = wrong | touched;
    if story.line.is_full()
        || wrong.is_empty() && (touched.is_empty() || !may_have_moved_unseen(story, touched))
    {
        return;
    }
    let origins = if may_blame {
        Bitboard::FULL
    } else {
        signs | story.distrusted
    };
    if (origins & position.us()).is_empty() {
        return;
    }
    let promotion = scene.ledger.promotion_at(story.line.len(), position.turn());
    let clues = match (wrong & position.them()).any() {
        true => signs | story.distrusted,
        false => signs,
    };
    for &m in &position.legal_moves() {
        if !Footprint::is_near(m, origins, clues)
            || evidence.pieces.is_none() && m.promotion().is_some_and(|role| role != promotion)
            || !scene.ledger.allows(&story.line, position.turn(), m)
        {
            continue;
        }
        if let Some(fit) = pricing::fit(scene, story, m, may_blame)
            && story.paid + fit.cost < ceiling
        {
            offer(&mut with_move(story, m, &fit));
        }
    }
}

/// Whether touches alone could be a move: a capture from a blind square, or Chess960 castling
/// in which king and rook change places.
fn may_have_moved_unseen(story: &Explanation, touched: Bitboard) -> bool {
    let ours = story.position.us();
    (ours & story.distrusted).any() || (ours & touched & story.position.board().kings()).any()
}

fn with_move(story: &Explanation, m: Move, fit: &pricing::Fit) -> Explanation {
    let mut child = story.clone();
    child.guesses |= u64::from(fit.guessed) << child.line.len();
    child.line.push(m);
    child.position.play_unchecked(m);
    child.landed_ms = fit.landed_ms.or(fit.lifted_ms).unwrap_or(story.landed_ms);
    child.touched &= !(fit.explained | Footprint::of(m).squares());
    child.distrusted = fit.distrusted;
    child.paid += fit.cost;
    child
}

fn takeback(scene: &Scene, story: &Explanation, wrong: Bitboard) -> Option<Explanation> {
    let (&last, earlier) = story.line.split_last()?;
    let footprint = Footprint::of(last);
    // A piece in the air is no takeback yet; something must have been put down.
    if (footprint.squares() & wrong).is_empty() || (wrong & scene.evidence.occupied).is_empty() {
        return None;
    }
    let mut child = story.clone();
    child.line.pop();
    child.position = scene.ledger.position_after(earlier);
    child.guesses &= !(1 << earlier.len());
    child.landed_ms = 0;
    child.paid += costs::TAKEBACK;
    if footprint.victim == Some(last.to()) && scene.evidence.pieces.is_none() {
        child.paid += match story.touched.contains(last.to()) {
            true => -scene.evidence.touch_price(last.to()),
            false => costs::UNSEEN_SWAP,
        };
    }
    child.touched &= !footprint.squares();
    Some(child)
}

fn faults(
    scene: &Scene,
    story: &Explanation,
    wrong: Bitboard,
    stale: Bitboard,
    offer: &mut impl FnMut(&mut Explanation),
) {
    let evidence = scene.evidence;
    let mut distrust = |squares: Bitboard, price: Cost| {
        let mut child = story.clone();
        child.distrusted |= squares;
        child.paid += price;
        offer(&mut child);
    };
    // A sensor that names a piece is not stuck: the piece is really there.
    let suspects = stale
        & evidence
            .pieces
            .as_ref()
            .map_or(Bitboard::FULL, |pieces| !pieces.occupied());
    for square in suspects {
        distrust(
            square.into(),
            price_of_distrusting(evidence, story.distrusted, square, evidence.edge_ms(square))
                + costs::BROKE_IN_SIGHT * Cost::from(evidence.seen_working.contains(square)),
        );
    }
    let dead = (wrong | story.distrusted) & !evidence.occupied;
    if dead.count() < DEAD_FOR_A_WIRE {
        return;
    }
    for wire in wires()
        .filter(|wire| wire.is_within(!evidence.occupied) && !wire.is_within(story.distrusted))
    {
        if (dead & wire.squares()).count() >= DEAD_FOR_A_WIRE {
            let blamed = (story.distrusted & wire.squares()).count() as Cost;
            let paid = blamed * costs::BROKEN_SENSOR + (blamed - 1).max(0) * costs::ANOTHER_BROKEN;
            distrust(wire.squares(), costs::BROKEN_WIRE - paid);
        }
    }
}
