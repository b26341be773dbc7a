//! What a coach makes of a move, and of a whole game.

use alloc::vec::Vec;

use shakmaty::{ByColor, Color, Move, Role, Square};

/// How good a move is. A worse grade compares as greater.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Grade {
    /// As good as any.
    Best,
    /// It gives little away.
    Good,
    /// It costs something, though seldom the game.
    Inaccurate,
    /// It costs much.
    Mistake,
    /// It may well cost the game.
    Blunder,
}

/// How a position stands, whoever is to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Evaluation {
    /// Hundredths of a pawn in White's favour.
    Centipawns(i32),
    /// One side can force mate.
    Mate {
        /// The side that mates.
        winner: Color,
        /// How many moves of its own that takes. Zero once it has mated.
        moves: u16,
    },
}

/// A move and the play that is expected to follow it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Variation {
    /// How the position stands after the first move.
    pub evaluation: Evaluation,
    /// At least one move, each legal in its turn.
    pub moves: Vec<Move>,
}

impl Variation {
    /// How the position stands before `mover` makes the first move, which a mate must count too.
    pub fn prospect(&self, mover: Color) -> Evaluation {
        match self.evaluation {
            Evaluation::Mate { winner, moves } if winner == mover => Evaluation::Mate {
                winner,
                moves: moves.saturating_add(1),
            },
            other => other,
        }
    }
}

/// What a search found out about a move that was played. All else that a coach says follows from it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Finding {
    /// The best that the player could do.
    pub best: Variation,
    /// What the player did, and the best answer to it.
    pub played: Variation,
    /// If the move makes a puzzle, every move that solves it, the best first. Otherwise empty.
    pub solutions: Vec<Move>,
}

/// A coach's opinion of a move that was played.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Verdict {
    /// How good it is.
    pub grade: Grade,
    /// What is wrong with it. Every mistake and blunder has a fault, and no other move has.
    pub fault: Option<Fault>,
    /// The evidence.
    pub finding: Finding,
}

/// A coach's opinion of a game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Review {
    /// One for each move, in order.
    pub verdicts: Vec<Verdict>,
    /// From 0 to 100, for each side that has moved.
    pub accuracy_percent: ByColor<Option<u8>>,
}

/// What is wrong with a move. A `reply` is the opponent's next move, and a `better` move is one that
/// could have been played instead.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fault {
    /// The opponent has no move, and is not in check.
    Stalemates,
    /// The opponent can force mate.
    AllowsMate {
        /// How the mate begins.
        reply: Move,
        /// The most moves that it takes, counting `reply`.
        moves: u16,
    },
    /// The player could have forced mate.
    MissesMate {
        /// How the mate begins.
        better: Move,
        /// The most moves that it takes, counting `better`.
        moves: u16,
    },
    /// This reply takes a piece other than the one that moved, and wins material.
    Leaves(Move),
    /// This reply takes the piece that moved, and wins material.
    MovesIntoCapture(Move),
    /// A reply attacks two pieces at once, and wins material.
    AllowsTactic {
        /// How the targets are attacked.
        tactic: Tactic,
        /// The move of the attacker.
        reply: Move,
        /// In a fork the greater comes first, and on a line the nearer.
        targets: [Target; 2],
    },
    /// This reply promotes a pawn, and wins material.
    AllowsPromotion(Move),
    /// This better move takes a piece, and wins material.
    MissesCapture(Move),
    /// Nothing simpler is certain.
    Inferior {
        /// The strongest answer, unless the move ends the game.
        reply: Option<Move>,
        /// The best move.
        better: Move,
    },
}

/// A way for one piece to attack two.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tactic {
    /// Both directly.
    Fork,
    /// One, with a greater piece behind it.
    Pin,
    /// One, with a piece behind it that is no greater.
    Skewer,
}

/// A piece under attack.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Target {
    /// What it is.
    pub role: Role,
    /// Where it stands.
    pub square: Square,
}

impl Fault {
    /// The opponent's move that shows it up, if it takes one.
    pub fn reply(self) -> Option<Move> {
        match self {
            Self::AllowsMate { reply, .. }
            | Self::Leaves(reply)
            | Self::MovesIntoCapture(reply)
            | Self::AllowsTactic { reply, .. }
            | Self::AllowsPromotion(reply) => Some(reply),
            Self::Inferior { reply, .. } => reply,
            Self::Stalemates | Self::MissesMate { .. } | Self::MissesCapture(_) => None,
        }
    }
}

impl Evaluation {
    /// Its place on a graph: from 0, where Black has won, to 100, where White has.
    pub fn white_percent(self) -> f32 {
        /// The slope of the logistic curve that Lichess fitted to its players' results.
        const SLOPE: f32 = 0.003_682;
        match self {
            Self::Mate { winner, .. } => winner.fold_wb(100.0, 0.0),
            Self::Centipawns(lead) => 100.0 / (1.0 + libm::expf(-SLOPE * lead as f32)),
        }
    }

    /// The winning chances of `side`, from 0 to 100.
    pub fn chances_percent(self, side: Color) -> f32 {
        let white = self.white_percent();
        side.fold_wb(white, 100.0 - white)
    }
}
