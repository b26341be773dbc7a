//! What is said to an engine.

use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::fmt::{self, Display, Formatter};

use shakmaty::fen::Fen;
use shakmaty::{ByColor, Chess, EnPassantMode, Move, Position};

use super::words::{Words, field, list};

/// A line for an engine.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Command {
    /// Asks for its name and options.
    Uci,
    /// Asks for more talk, or for less.
    Debug(bool),
    /// Asks for `readyok`.
    IsReady,
    /// Sets an option, or presses a button.
    SetOption {
        /// As it was written.
        name: String,
        /// Empty for a button.
        value: String,
    },
    /// The next position is from another game.
    NewGame,
    /// The game to search. Neither part has been checked.
    Position {
        /// Where it began, unless in the usual position.
        fen: Option<String>,
        /// The moves since.
        moves: Vec<String>,
    },
    /// Begins a search.
    Go(Go),
    /// Asks for the best move at once.
    Stop,
    /// The move that it is pondering on has been played.
    PonderHit,
    /// Runs its benchmark: a custom, and no part of the protocol.
    Bench,
    /// Ends it.
    Quit,
}

/// The limits of a search, which ends at the first that it meets.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Go {
    /// What each clock shows.
    pub remaining_ms: ByColor<Option<u64>>,
    /// What each clock gains after a move.
    pub increment_ms: ByColor<Option<u64>>,
    /// The moves until more time is added.
    pub moves_to_go: Option<u64>,
    /// The time for this move.
    pub move_ms: Option<u64>,
    /// The last depth to search, in plies.
    pub depth: Option<u64>,
    /// The most positions to visit.
    pub nodes: Option<u64>,
    /// Looks for a mate in this many moves.
    pub mate_in: Option<u64>,
    /// No move is given until `stop`.
    pub infinite: bool,
    /// It is the other side's time: no move is given until `ponderhit` or `stop`.
    pub ponder: bool,
    /// The moves to choose from, if not all.
    pub only: Vec<String>,
}

impl Command {
    /// The first command on `line`, if there is one.
    pub fn parse(line: &str) -> Option<Self> {
        let mut words = Words::of(line);
        loop {
            return Some(match words.keyword()?.as_str() {
                "uci" => Self::Uci,
                "debug" => Self::Debug(words.keyword().is_none_or(|word| word != "off")),
                "isready" => Self::IsReady,
                "setoption" => Self::parse_option(words),
                "ucinewgame" => Self::NewGame,
                "position" => Self::parse_position(words),
                "go" => Self::Go(Go::parse(words)),
                "stop" => Self::Stop,
                "ponderhit" => Self::PonderHit,
                "bench" => Self::Bench,
                "quit" => Self::Quit,
                _ => continue,
            });
        }
    }

    /// The command that gives an engine this game.
    pub fn position(start: &Chess, moves: &[Move]) -> Self {
        let fen = |it: &Chess| Fen::from_position(it, EnPassantMode::Legal).to_string();
        Self::Position {
            fen: Some(fen(start)).filter(|it| *it != fen(&Chess::new())),
            moves: super::write_moves(moves, start.castles().mode()),
        }
    }

    fn parse_option(mut words: Words) -> Self {
        words.until(&["name"]);
        words.keyword();
        let name = words.until(&["value"]).join(" ");
        words.keyword();
        let value = words.rest();
        Self::SetOption { name, value }
    }

    fn parse_position(mut words: Words) -> Self {
        let start = words.until(&["moves"]);
        let place = |keyword| start.iter().position(|it| it.eq_ignore_ascii_case(keyword));
        let fields = &start[place("fen").map_or(0, |at| at + 1)..];
        words.keyword();
        Self::Position {
            fen: place("startpos").is_none().then(|| fields.join(" ")),
            moves: words.until(&[]),
        }
    }
}

impl Go {
    fn parse(mut words: Words) -> Self {
        let mut go = Self::default();
        while let Some(keyword) = words.keyword() {
            match keyword.as_str() {
                "wtime" => go.remaining_ms.white = words.count(),
                "btime" => go.remaining_ms.black = words.count(),
                "winc" => go.increment_ms.white = words.count(),
                "binc" => go.increment_ms.black = words.count(),
                "movestogo" => go.moves_to_go = words.count().filter(|moves| *moves > 0),
                "movetime" => go.move_ms = words.count(),
                "depth" => go.depth = words.count(),
                "nodes" => go.nodes = words.count(),
                "mate" => go.mate_in = words.count(),
                "infinite" => go.infinite = true,
                "ponder" => go.ponder = true,
                "searchmoves" => go.only = words.moves(),
                _ => {}
            }
        }
        go
    }
}

impl Display for Command {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        match self {
            Self::Uci => f.write_str("uci"),
            Self::Debug(true) => f.write_str("debug on"),
            Self::Debug(false) => f.write_str("debug off"),
            Self::IsReady => f.write_str("isready"),
            Self::SetOption { name, value } => {
                write!(f, "setoption name {name}")?;
                field(f, "value", Some(value).filter(|value| !value.is_empty()))
            }
            Self::NewGame => f.write_str("ucinewgame"),
            Self::Position { fen, moves } => {
                match fen {
                    Some(fen) => write!(f, "position fen {fen}")?,
                    None => f.write_str("position startpos")?,
                }
                list(f, "moves", moves)
            }
            Self::Go(go) => go.fmt(f),
            Self::Stop => f.write_str("stop"),
            Self::PonderHit => f.write_str("ponderhit"),
            Self::Bench => f.write_str("bench"),
            Self::Quit => f.write_str("quit"),
        }
    }
}

impl Display for Go {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        f.write_str(if self.ponder { "go ponder" } else { "go" })?;
        field(f, "wtime", self.remaining_ms.white)?;
        field(f, "btime", self.remaining_ms.black)?;
        field(f, "winc", self.increment_ms.white)?;
        field(f, "binc", self.increment_ms.black)?;
        field(f, "movestogo", self.moves_to_go)?;
        field(f, "movetime", self.move_ms)?;
        field(f, "depth", self.depth)?;
        field(f, "nodes", self.nodes)?;
        field(f, "mate", self.mate_in)?;
        f.write_str(if self.infinite { " infinite" } else { "" })?;
        // Last, because many engines take all the rest of the line for moves.
        list(f, "searchmoves", &self.only)
    }
}
