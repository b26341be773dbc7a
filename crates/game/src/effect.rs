//! What a game needs the outside world to do.

use adoube_sense::Input;

use crate::{Deed, Interlude};

/// Something to carry out. Carry out all that are waiting before showing the game again, so that
/// nothing is shown that a power cut could lose.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Effect {
    /// The [kept record](crate::Game::kept_record) or its [clock](crate::Game::saved_clock) has
    /// changed: store them.
    Changed,
    /// The pieces were set up again. Start a game from this position between the same players.
    SetUpAgain(shakmaty::Chess),
    /// Search the record's last position. A move goes to [`Game::answer`](crate::Game::answer),
    /// and the rest to [`Game::advise`](crate::Game::advise). This replaces any search under way.
    Think(Ticket, Purpose),
    /// The search under way is of no more use.
    StopThinking,
    /// Pass this on to the server of an online game.
    Send(Deed),
    /// Add this to the game's trace, with its time.
    Trace(u64, Input),
    /// This interlude begins, or with `None` the game is back. The trace effects that follow make
    /// a trace of their own.
    Interlude(Option<Interlude>),
    /// The outcome of the puzzle on the board, given once. A wrong move or any help fails it.
    Attempted {
        /// Whether the solver found every move alone.
        is_solved: bool,
    },
    /// Choose a puzzle, and give it to [`Game::set_puzzle`](crate::Game::set_puzzle).
    NextPuzzle,
}

/// Ties an answer to its question, so that a late one is ignored.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ticket(pub(crate) u64);

/// Why the engine is asked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    /// It is to move, at this level.
    Play(u8),
    /// A person wants a good move.
    Hint,
    /// Every legal move is to be graded.
    Grade,
    /// The record's last move is to be judged. An engine's reply waits for this.
    Judge,
    /// An analysis wants the best line.
    Evaluate,
}
