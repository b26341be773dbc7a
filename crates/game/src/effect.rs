//! What a game needs the outside world to do.

use adoube_sense::Input;

/// Something to carry out. Carry out all that are waiting before showing the game again, so that
/// nothing is shown that a power cut could lose.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Effect {
    /// The record has changed: store it.
    Changed,
    /// The pieces were set up again. Start a game from this position between the same players.
    SetUpAgain(shakmaty::Chess),
    /// Search the record's last position, and give the result to
    /// [`Game::answer`](crate::Game::answer). This replaces any search under way.
    Think(Ticket, Purpose),
    /// The search under way is of no more use.
    StopThinking,
    /// Add this to the game's trace, with its time.
    Trace(u64, Input),
}

/// Ties an answer to its question, so that a late one is ignored.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ticket(pub(crate) u64);

/// Why the engine is asked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    /// It is to move, at this level.
    Play(u8),
    /// A person wants advice.
    Hint,
}
