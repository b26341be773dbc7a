//! What a game has to say, in sentences.

use alloc::format;
use alloc::string::String;

use adoube_game::{Activity, Draw, Game, Interlude, Note, Prompt, Solving};
use adoube_sense::{Fault, Obligation, Step};
use shakmaty::Position;

use crate::names::{self, capitalised, describe, piece, role, side};
use crate::{coaching, robot};

/// Whose turn it is, or the result, in a few words.
pub fn status(game: &Game) -> String {
    let turn = game.tracker().position().turn();
    match game.prompt() {
        Prompt::Over(ending) => match ending.outcome().winner() {
            Some(winner) => format!("{} wins", side(winner)),
            None => "Draw".into(),
        },
        Prompt::NoBoard | Prompt::BoardLost => "No board".into(),
        Prompt::Arrange(..) | Prompt::SwitchOn => "Setting up".into(),
        Prompt::Robot(Activity::Homing) => "Homing".into(),
        Prompt::Robot(Activity::Arranging) => "Setting up".into(),
        Prompt::Robot(Activity::Asking(..)) => "The robot needs a hand".into(),
        Prompt::ActedOut => "No result".into(),
        Prompt::Puzzle(Solving::Solved) => "Solved".into(),
        Prompt::Puzzle(Solving::Shown) => "The solution".into(),
        Prompt::Puzzle(Solving::Checking) => "Checking".into(),
        Prompt::Blunder(_) => "Blunder".into(),
        Prompt::PressClock(_) => "Press the clock".into(),
        _ if game.interlude() == Some(Interlude::Analysis) => {
            format!("Analysis: {} to move", side(turn))
        }
        _ if game.notes().contains(&Note::Paused) => "Paused".into(),
        _ if game.lone_person() == Some(turn) => "Your move".into(),
        _ => format!("{} to move", side(turn)),
    }
}

/// The one next thing to do.
pub fn prompt(game: &Game) -> String {
    match game.prompt() {
        Prompt::NoBoard => "Waiting for the board to answer.".into(),
        Prompt::BoardLost => {
            "The board has stopped answering. Check its cable: the game goes on when it is back."
                .into()
        }
        Prompt::SwitchOn => "Turn the ready switch on to start.".into(),
        Prompt::Arrange(next, ..=2) => step(next, "goes to"),
        Prompt::Arrange(next, wrong) => {
            format!(
                "{} That is one of {wrong} squares to put right.",
                step(next, "goes to")
            )
        }
        Prompt::Move {
            colour,
            in_check: false,
        } if game.interlude() == Some(Interlude::Analysis) => {
            format!(
                "Try any move for {}, or step through the game.",
                side(colour)
            )
        }
        Prompt::Move { colour, in_check } => match (game.lone_person().is_some(), in_check) {
            (true, false) => "Lift a piece to see where it can go.".into(),
            (true, true) => "You are in check. Get your king out of danger.".into(),
            (false, false) => format!("{}: lift a piece to see where it can go.", side(colour)),
            (false, true) => format!("{} is in check, and must get out of it.", side(colour)),
        },
        Prompt::Place(held, square) => format!(
            "Put the {} on a lit square, or back on {square}.",
            role(held.role)
        ),
        Prompt::PutBack(held, square) => format!(
            "The {} cannot move now. Put it back on {square}.",
            role(held.role)
        ),
        Prompt::ChoosePromotion => "Choose the piece that the pawn becomes.".into(),
        Prompt::SwapPawn(square) => {
            format!("Swap the pawn on {square} for the piece that it becomes.")
        }
        Prompt::Confirm(m) => format!(
            "The sensors did not see all of that move. Was it {}?",
            describe(m)
        ),
        Prompt::PressClock(_) if game.lone_person().is_some() => "Press your clock.".into(),
        Prompt::PressClock(colour) => format!("{}: press your clock.", side(colour)),
        Prompt::Blunder(fault) => format!("{} Take it back, or play on?", coaching::fault(fault)),
        Prompt::Puzzle(Solving::Find(colour)) => {
            format!("Find the best move for {}.", side(colour))
        }
        Prompt::Puzzle(Solving::Checking) => "Checking that move.".into(),
        Prompt::Puzzle(Solving::Solved) => "That solves it.".into(),
        Prompt::Puzzle(Solving::Shown) => "That is the solution.".into(),
        Prompt::Paused => "Adoube moves when the clock runs again.".into(),
        Prompt::Thinking => "Adoube is thinking.".into(),
        Prompt::CarryOut(colour, m) => format!("Make {}'s move: {}.", side(colour), describe(m)),
        Prompt::Finish(next) => format!("Finish the move. {}", step(next, "goes to")),
        Prompt::Fix(next) => step(next, "goes back to"),
        Prompt::Robot(activity) => robot::activity(activity, game.tracker().has_keys()),
        Prompt::ActedOut => "That is as far as this game goes.".into(),
        Prompt::Over(ending) => names::ending(ending),
    }
}

/// Something else worth knowing.
pub fn note(note: Note) -> String {
    match note {
        Note::Robot(trouble) => robot::trouble(&trouble),
        Note::BoardIsBack => "The board restarted or was unplugged, and is back. Check that no move was missed.".into(),
        Note::Paused => "The clock is paused.".into(),
        Note::LowTime(colour) => format!("{} is short of time.", side(colour)),
        Note::HintPiece(mover, square) => format!("Hint: move the {} on {square}.", role(mover)),
        Note::Hint(m) => format!("Hint: {}.", describe(m)),
        Note::Blunder(fault) => coaching::fault(fault),
        Note::Best(evaluation, m) => format!("Best: {} ({}).", describe(m), coaching::evaluation(evaluation)),
        Note::LeadIn(colour, m) => format!("{}'s last move: {}.", side(colour), describe(m)),
        Note::WrongMove(m) => format!("That is not it: {}. Try another move.", describe(m)),
        Note::RightMove => "That is right. Keep going.".into(),
        Note::DrawOffered(colour) => format!("{} offers a draw.", side(colour)),
        Note::DrawDeclined => "The draw is declined.".into(),
        Note::MayClaim(Draw::Threefold) => "This position has stood three times, so a draw can be claimed.".into(),
        Note::MayClaim(_) => "Fifty moves have passed with no capture or pawn move, so a draw can be claimed.".into(),
        Note::Bound(Obligation::Move(square)) => format!("Touch-move: the piece from {square} must move."),
        Note::Bound(Obligation::Capture(square)) => format!("Touch-move: the piece on {square} must be taken."),
        Note::PromotionSquares => "To choose on the board, first rest the pawn on the lit square of that piece's file: rook, knight, bishop or queen.".into(),
        Note::Fault(Fault::Dead(square)) => format!("The sensor on {square} feels nothing. Play goes on without it."),
        Note::Fault(Fault::Stuck(square)) => format!("The sensor on {square} is stuck on. Play goes on without it."),
        Note::Fault(Fault::Intermittent(square)) => format!("The sensor on {square} keeps dropping out. Check its contact, and the magnet in the piece."),
        Note::Fault(Fault::Wire(wire)) => format!("All of {} is dead: check its wire. Play goes on without it.", names::wire(wire)),
        Note::SuspectWire(wire) => format!("{} reads empty. If pieces stand there, check its wire.", capitalised(names::wire(wire))),
    }
}

pub(crate) fn step(step: Step, goes: &str) -> String {
    match step {
        Step::Move {
            piece: stray,
            from,
            to,
        } => format!("The {} on {from} {goes} {to}.", role(stray.role)),
        Step::Put(missing, square) => format!("Put a {} on {square}.", piece(missing)),
        Step::Remove(Some(stray), square) => format!("Take the {} off {square}.", piece(stray)),
        Step::Remove(None, square) => format!("Take the piece off {square}."),
    }
}
