//! What players can ask for, from any view.

use shakmaty::{Color, Move, Role};

/// Something that a player asks for. [`Game::commands`](crate::Game::commands) lists those that
/// make sense now.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Command {
    /// Show the piece to move, and when asked again, the move.
    Hint,
    /// Withdraw a result that the players declared; failing that, the last person's move. Online,
    /// ask the opponent for that.
    TakeBack,
    /// Let an online opponent take a move back.
    AcceptTakeback,
    /// Refuse that.
    DeclineTakeback,
    /// Call an online game off before both sides have moved.
    Abort,
    /// Take the win from an online opponent who has gone.
    ClaimWin,
    /// This side gives up.
    Resign(Color),
    /// This side offers a draw.
    OfferDraw(Color),
    /// Accept the draw on offer.
    AcceptDraw,
    /// Decline the draw on offer.
    DeclineDraw,
    /// Claim a draw by repetition or by the fifty-move rule, or from an opponent who has gone.
    ClaimDraw,
    /// Choose the piece for a promotion.
    Promote(Role),
    /// The move on the board is finished, or is the one asked about.
    Confirm,
    /// The move that is asked about was not meant. Its pieces are led back.
    Deny,
    /// Name a move instead of making it. A hand or the robot then carries it out, like the
    /// engine's. [`Game::playable`](crate::Game::playable) lists these, and `commands` does not.
    Play(Move),
    /// This is the move that was made, though the sensors did not see it.
    Choose(Move),
    /// The pieces stand right, whatever the sensors say.
    Vouch,
    /// "I adjust": touch-move does not bind on this turn.
    Adjust,
    /// White sits on the other side of the board.
    TurnBoard,
    /// Stop the robot at once. The game can go on by hand.
    Stop,
    /// Have the robot find its origin, and go on with its work.
    Home,
    /// A hand has done what the robot asked, or what it left undone, whatever the sensors say.
    Done,
    /// Stop both clocks.
    Pause,
    /// Start the clock, or end a pause. A move does the same.
    Resume,
    /// This side completes its move, where the clock is pressed by hand.
    Press(Color),
    /// Let a blunder stand.
    PlayOn,
    /// Analyse this game on the board, from where it stands.
    Analyse,
    /// In analysis, go back one move.
    Back,
    /// In analysis, go forward one move.
    Forward,
    /// In analysis, go back to where the line that is being tried left the game.
    MainLine,
    /// In analysis, show the best move and the evaluation of each position, or stop showing them.
    Evaluate,
    /// Give a puzzle up, and have the rest of it carried out.
    ShowSolution,
    /// Set the puzzle up again.
    TryAgain,
    /// Go on to another puzzle.
    NextPuzzle,
    /// End an interlude, and lead the pieces back to the game.
    Return,
}

/// A command was given that does not make sense now.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("that cannot be done now")]
pub struct NotNow;
