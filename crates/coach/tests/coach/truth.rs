//! Whatever the coach says of the blunders in careless games is checked by other means than its own.

use std::collections::HashSet;
use std::mem::discriminant;

use adoube_coach::Effort;
use adoube_game::{Fault, Tactic, Target};
use shakmaty::fen::Fen;
use shakmaty::{Chess, Color, EnPassantMode, Move, Position, Role, attacks};

use crate::with_coach;

const GAMES: u64 = 24;
const MAX_PLIES: usize = 90;
const HASTY: Effort = Effort {
    grading_nodes: 0,
    judging_nodes: 1_500,
};

#[test]
fn every_fault_is_true_of_its_position() {
    let faults: Vec<_> = (0..GAMES).flat_map(checked_faults).collect();
    let kinds: HashSet<_> = faults.iter().map(discriminant).collect();
    let vague = faults
        .iter()
        .filter(|fault| matches!(fault, Fault::Inferior { .. }))
        .count();
    let summary = format!(
        "{} faults of {} kinds, {vague} vague",
        faults.len(),
        kinds.len()
    );
    println!("{summary}");
    assert!(
        faults.len() >= 120 && kinds.len() >= 5 && 3 * vague < faults.len(),
        "{summary}"
    );
}

/// Judges a random move in each position. The game goes on with it, or mostly with the better one.
fn checked_faults(seed: u64) -> Vec<Fault> {
    let mut dice = fastrand::Rng::with_seed(seed);
    let mut position = Chess::new();
    let mut faults = Vec::new();
    with_coach(HASTY, |coach| {
        for _ in 0..MAX_PLIES {
            let Some(played) = dice.choice(position.legal_moves()) else {
                break;
            };
            let verdict = coach.judge(&position, &[], played).unwrap();
            if let Some(fault) = verdict.fault {
                let fen = Fen::from_position(&position, EnPassantMode::Legal);
                assert!(
                    is_true(fault, &position, played),
                    "{played} in {fen}: {fault:?}"
                );
                faults.push(fault);
            }
            let is_careless = dice.u8(..5) == 0;
            position = play(
                &position,
                if is_careless {
                    played
                } else {
                    verdict.finding.best.moves[0]
                },
            );
        }
    });
    faults
}

fn is_true(fault: Fault, before: &Chess, played: Move) -> bool {
    let (mover, next) = (before.turn(), play(before, played));
    let loses_by = |reply| settled(&play(&next, reply), reply, mover) < balance(before, mover);
    let takes_mover = |reply| play(&next, reply).board().color_at(played.to()) != Some(mover);
    match fault {
        Fault::Stalemates => next.legal_moves().is_empty() && !next.is_check(),
        Fault::AllowsMate { reply, moves } => moves > 3 || is_lost(&play(&next, reply), moves - 1),
        Fault::MissesMate { better, moves } => {
            better != played && (moves > 3 || is_lost(&play(before, better), moves - 1))
        }
        Fault::Leaves(reply) => {
            reply.is_capture() && (played.is_castle() || !takes_mover(reply)) && loses_by(reply)
        }
        Fault::MovesIntoCapture(reply) => takes_mover(reply) && loses_by(reply),
        Fault::AllowsPromotion(reply) => reply.is_promotion() && loses_by(reply),
        Fault::MissesCapture(better) => {
            better.is_capture()
                && settled(&play(before, better), better, mover) > balance(&next, mover)
        }
        Fault::AllowsTactic {
            tactic,
            reply,
            targets,
        } => is_tactic(&play(&next, reply), tactic, reply, targets),
        Fault::Inferior { reply, better } => {
            better != played
                && before.is_legal(better)
                && reply.map_or(next.is_game_over(), |m| next.is_legal(m))
        }
    }
}

fn is_tactic(position: &Chess, tactic: Tactic, reply: Move, [first, second]: [Target; 2]) -> bool {
    let board = position.board();
    let stands =
        |target: Target| board.piece_at(target.square) == Some(target.role.of(position.turn()));
    let seen = board.attacks_from(reply.to());
    let shields = (attacks::between(reply.to(), second.square) & board.occupied()).single_square();
    let is_lined_up = shields == Some(first.square)
        && matches!(reply.role(), Role::Bishop | Role::Rook | Role::Queen);
    let has_shape = match tactic {
        Tactic::Fork => first != second && seen.contains(second.square),
        Tactic::Pin => is_lined_up && pawns(second.role) > pawns(first.role),
        Tactic::Skewer => is_lined_up && pawns(second.role) <= pawns(first.role),
    };
    stands(first) && stands(second) && seen.contains(first.square) && has_shape
}

/// Whether the side to move is mated after at most `moves` moves of its own.
fn is_lost(position: &Chess, moves: u16) -> bool {
    let children = |position: &Chess| {
        position
            .legal_moves()
            .into_iter()
            .map(|m| play(position, m))
            .collect::<Vec<_>>()
    };
    let fails = |defence: &Chess| {
        children(defence)
            .iter()
            .any(|attack| is_lost(attack, moves - 1))
    };
    position.is_checkmate()
        || (moves > 0 && !position.is_stalemate() && children(position).iter().all(fails))
}

/// The material of `side` after the best of all runs of captures on the square of `last`.
fn settled(position: &Chess, last: Move, side: Color) -> i32 {
    let captures = position
        .capture_moves()
        .into_iter()
        .filter(|m| m.to() == last.to());
    let outcomes = captures.map(|m| settled(&play(position, m), m, side));
    outcomes.fold(
        balance(position, side),
        if position.turn() == side {
            i32::max
        } else {
            i32::min
        },
    )
}

fn balance(position: &Chess, side: Color) -> i32 {
    let pieces = position.board().iter();
    pieces
        .map(|(_, piece)| pawns(piece.role) * if piece.color == side { 1 } else { -1 })
        .sum()
}

fn pawns(role: Role) -> i32 {
    [1, 3, 3, 5, 9, 100][role as usize - 1]
}

fn play(position: &Chess, m: Move) -> Chess {
    position.clone().play(m).unwrap()
}
