//! Watches a game, and says what has changed.

/// How much is said unasked.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Narration {
    /// What lifting a piece says.
    pub lifts: Lifts,
    /// Remark on forks, pins and swings in the evaluation.
    pub commentary: bool,
}

/// What lifting a piece says.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Lifts {
    /// Nothing.
    #[default]
    Silent,
    /// What it is, and where it stood.
    Piece,
    /// That, and where it can go.
    Moves,
}
