//! The next thing to do, for a character display.

use alloc::format;
use alloc::string::String;

use adoube_game::{Activity, Draw, Ending, Game, Note, Prompt, Reason, Solving, Trouble};
use adoube_sense::{Footprint, Step};
use shakmaty::{KnownOutcome, Move, Piece};

use crate::evaluation;
use crate::names::{capitalised, role, side};

/// The prompt as two lines of at most sixteen ASCII characters.
pub fn brief(game: &Game) -> [String; 2] {
    let advice = game.notes().into_iter().find_map(advice);
    match (game.prompt(), advice) {
        (Prompt::Move { .. } | Prompt::Puzzle(Solving::Find(_)), Some(lines)) => lines,
        (prompt, _) if let Some(trouble) = game.robot_trouble() => out_of_action(trouble, prompt),
        (prompt, _) => lines(prompt),
    }
}

fn advice(note: Note) -> Option<[String; 2]> {
    Some(match note {
        Note::HintPiece(mover, square) => [
            "Hint".into(),
            capitalised(format!("{} on {square}", role(mover))),
        ],
        Note::Hint(m) => ["Hint".into(), short_move(m)],
        Note::Best(score, m) => [format!("Best {}", evaluation(score)), short_move(m)],
        Note::WrongMove(_) => ["That is not it".into(), "Try another move".into()],
        _ => return None,
    })
}

/// The robot's trouble takes the place of a heading that can be spared.
fn out_of_action(trouble: &Trouble, prompt: Prompt) -> [String; 2] {
    let heading = match trouble {
        Trouble::Offline => "Robot offline",
        Trouble::Stopped => "Robot stopped",
        Trouble::Interrupted => "Robot cut off",
        Trouble::Halted(_) => "Robot halted",
        Trouble::NoPlan(_) => "Robot has no way",
    };
    let [first, second] = lines(prompt);
    match prompt {
        Prompt::Move { in_check, .. } if !in_check => [heading.into(), first],
        Prompt::CarryOut(..) | Prompt::Arrange(Step::Move { .. } | Step::Remove(..), _) => {
            [heading.into(), second]
        }
        _ => [first, second],
    }
}

fn lines(prompt: Prompt) -> [String; 2] {
    let fixed = |first: &str, second: &str| [first.into(), second.into()];
    match prompt {
        Prompt::NoBoard | Prompt::BoardLost => fixed("Connecting", ""),
        Prompt::SwitchOn => fixed("Turn the ready", "switch on"),
        Prompt::Move { colour, in_check } => fixed(
            &format!("{} to move", side(colour)),
            if in_check { "Check!" } else { "" },
        ),
        Prompt::Place(held, square) => [
            format!("{} from {square}", name(held)),
            "Put it down".into(),
        ],
        Prompt::PutBack(held, square) => [
            format!("{} is stuck", name(held)),
            format!("Back to {square}"),
        ],
        Prompt::ChoosePromotion => fixed("Choose a piece", "for the pawn"),
        Prompt::SwapPawn(square) => fixed("Swap the pawn", &format!("on {square}")),
        Prompt::Confirm(m) => ["Did you play".into(), short_move(m) + "?"],
        Prompt::PressClock(_) => fixed("Press the clock", ""),
        Prompt::Blunder(_) => fixed("A blunder", "Take it back?"),
        Prompt::Puzzle(Solving::Find(colour)) => {
            fixed(&format!("{} to move", side(colour)), "Find the best")
        }
        Prompt::Puzzle(Solving::Checking) => fixed("Checking", ""),
        Prompt::Puzzle(Solving::Solved) => fixed("Solved", ""),
        Prompt::Puzzle(Solving::Shown) => fixed("That was the", "solution"),
        Prompt::Paused => fixed("Paused", ""),
        Prompt::Thinking => fixed("Thinking", ""),
        Prompt::CarryOut(colour, m) => [format!("Move for {}", side(colour)), short_move(m)],
        Prompt::Arrange(next, _) => step("Setting up", next),
        Prompt::Finish(next) => step("Finish the move", next),
        Prompt::Fix(next) => step("Put it right", next),
        Prompt::Robot(Activity::Homing) => fixed("Homing", "Hands off"),
        Prompt::Robot(Activity::Arranging) => fixed("Setting up", "Hands off"),
        Prompt::Robot(Activity::Playing(colour, m)) => {
            [format!("{} plays", side(colour)), short_move(m)]
        }
        Prompt::Robot(Activity::Asking(Reason::Disturbed, next)) => step("Put it right", next),
        Prompt::Robot(Activity::Asking(_, next)) => step("Lend a hand", next),
        Prompt::ActedOut => fixed("End of the game", "No result"),
        Prompt::Over(ending) => {
            let result = match ending.outcome() {
                KnownOutcome::Decisive { winner } => format!("{} wins", side(winner)),
                KnownOutcome::Draw => "Draw".into(),
            };
            fixed(&result, reason(ending))
        }
    }
}

fn step(heading: &str, step: Step) -> [String; 2] {
    match step {
        Step::Move { piece, from, to } => {
            [heading.into(), format!("{} {from} to {to}", name(piece))]
        }
        Step::Put(piece, square) => [
            format!("{} {}", side(piece.color), role(piece.role)),
            format!("goes on {square}"),
        ],
        Step::Remove(_, square) => [heading.into(), format!("Clear {square}")],
    }
}

fn short_move(m: Move) -> String {
    let leg = Footprint::of(m).leg;
    let way = format!(
        "{}{}{}",
        leg.from,
        if m.is_capture() { 'x' } else { '-' },
        leg.to
    );
    match m.promotion() {
        Some(new) => format!("{way} = {}", role(new)),
        None if m.is_castle() => format!("Castle {way}"),
        None if m.is_en_passant() => format!("Pawn {way} e.p."),
        None => capitalised(format!("{} {way}", role(m.role()))),
    }
}

fn reason(ending: Ending) -> &'static str {
    match ending {
        Ending::Checkmate(_) => "Checkmate",
        Ending::Resignation(_) | Ending::Draw(Draw::ResignationWithoutMate) => "by resignation",
        Ending::Flag(_) | Ending::Draw(Draw::FlagWithoutMate) => "on time",
        Ending::Shown(_) | Ending::Draw(Draw::Agreement) => "by agreement",
        Ending::Draw(Draw::Stalemate) => "Stalemate",
        Ending::Draw(Draw::InsufficientMaterial) => "Too few pieces",
        Ending::Draw(Draw::Threefold | Draw::Fivefold) => "by repetition",
        Ending::Draw(Draw::FiftyMoves | Draw::SeventyFiveMoves) => "No progress",
    }
}

fn name(piece: Piece) -> String {
    capitalised(role(piece.role).into())
}

#[cfg(test)]
mod tests {
    use shakmaty::{Color, Role, Square};

    use super::*;

    #[test]
    fn the_longest_prompts_fit_sixteen_columns() {
        let (piece, from, to) = (Color::White.bishop(), Square::A1, Square::H8);
        let capture = |role, promotion| Move::Normal {
            role,
            from,
            capture: Some(Role::Rook),
            to,
            promotion,
        };
        let prompts = [
            Prompt::Confirm(capture(Role::Pawn, Some(Role::Knight))),
            Prompt::Confirm(Move::EnPassant { from, to }),
            Prompt::CarryOut(Color::Black, capture(Role::Bishop, None)),
            Prompt::Place(piece, from),
            Prompt::PutBack(piece, from),
            Prompt::Finish(Step::Move { piece, from, to }),
            Prompt::Arrange(Step::Put(piece, to), 32),
            Prompt::Over(Ending::Resignation(Color::Black)),
        ];
        let stuck = out_of_action(&Trouble::NoPlan(String::new()), prompts[2]);
        for line in prompts.into_iter().flat_map(lines).chain(stuck) {
            assert!(line.len() <= 16 && line.is_ascii(), "{line}");
        }
    }
}
