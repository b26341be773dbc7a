//! What an engine says.

use alloc::string::String;
use alloc::vec::Vec;
use core::fmt::{self, Display, Formatter};

use adoube_engine::Score;

use super::Offer;
use super::words::{Words, field, list};

/// Scores are brought within these, so that no lead passes for a mate and no mate for a lead.
const MAX_CENTIPAWNS: i64 = 20_000;
const MAX_MOVES_TO_MATE: u64 = 400;

/// The ways in which engines say that they have no move. The first is the protocol's.
const NO_MOVE: [&str; 4] = ["0000", "(none)", "null", "a1a1"];

/// A line from an engine.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Reply {
    /// What it is called.
    Name(String),
    /// Who wrote it.
    Author(String),
    /// One of its options.
    Offer(Offer),
    /// It has listed them all.
    UciOk,
    /// It has caught up.
    ReadyOk,
    /// How the search is going.
    Info(Info),
    /// Something for a person to read.
    Remark(String),
    /// The search is over. Neither move has been checked.
    BestMove {
        /// Its move, if it has one.
        best: Option<String>,
        /// The answer that it expects.
        ponder: Option<String>,
    },
}

/// How a search is going.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Info {
    /// In plies.
    pub depth: Option<u64>,
    /// The longest line that was followed, in plies.
    pub reach: Option<u64>,
    /// Which of the best lines this is, counting from 1.
    pub rank: Option<u64>,
    /// For the side to move.
    pub score: Option<Score>,
    /// The score is only a bound. It is read and never written.
    pub is_bound: bool,
    /// The positions visited.
    pub nodes: Option<u64>,
    /// Its speed.
    pub nodes_per_s: Option<u64>,
    /// How long it has searched.
    pub elapsed_ms: Option<u64>,
    /// The play that it expects.
    pub moves: Vec<String>,
}

impl Reply {
    /// What `line` says, unless it is a banner or other chatter.
    pub fn parse(line: &str) -> Option<Self> {
        let mut words = Words::of(line);
        Some(match words.keyword()?.as_str() {
            "id" => match words.keyword()?.as_str() {
                "name" => Self::Name(words.rest()),
                "author" => Self::Author(words.rest()),
                _ => return None,
            },
            "option" => Self::Offer(Offer::parse(words)?),
            "uciok" => Self::UciOk,
            "readyok" => Self::ReadyOk,
            "info" => Self::parse_info(words),
            "bestmove" => {
                let is_move = |word: &String| !NO_MOVE.contains(&word.as_str());
                let best = words.keyword().filter(is_move);
                words.until(&["ponder"]);
                let ponder = words.keyword().and(words.keyword()).filter(is_move);
                Self::BestMove { best, ponder }
            }
            _ => return None,
        })
    }

    fn parse_info(mut words: Words) -> Self {
        let mut info = Info::default();
        while let Some(keyword) = words.keyword() {
            match keyword.as_str() {
                "string" if info == Info::default() => return Self::Remark(words.rest()),
                "string" => break,
                "depth" => info.depth = words.count(),
                "seldepth" => info.reach = words.count(),
                "multipv" => info.rank = words.count(),
                "cp" => info.score = words.number().map(centipawns),
                "mate" => info.score = words.number().map(mate),
                "lowerbound" | "upperbound" => info.is_bound = true,
                "nodes" => info.nodes = words.count(),
                "nps" => info.nodes_per_s = words.count(),
                "time" => info.elapsed_ms = words.count(),
                "pv" => info.moves = words.moves(),
                _ => {}
            }
        }
        Self::Info(info)
    }
}

fn centipawns(number: i64) -> Score {
    Score::Centipawns(number.clamp(-MAX_CENTIPAWNS, MAX_CENTIPAWNS) as i32)
}

fn mate(number: i64) -> Score {
    let moves = number.unsigned_abs().min(MAX_MOVES_TO_MATE) as u16;
    match number > 0 {
        true => Score::MateIn(moves),
        false => Score::MatedIn(moves),
    }
}

impl Display for Reply {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        match self {
            Self::Name(name) => write!(f, "id name {name}"),
            Self::Author(author) => write!(f, "id author {author}"),
            Self::Offer(offer) => offer.fmt(f),
            Self::UciOk => f.write_str("uciok"),
            Self::ReadyOk => f.write_str("readyok"),
            Self::Info(info) => info.fmt(f),
            Self::Remark(text) => write!(f, "info string {}", text.replace(char::is_control, " ")),
            Self::BestMove { best, ponder } => {
                write!(f, "bestmove {}", best.as_deref().unwrap_or(NO_MOVE[0]))?;
                field(f, "ponder", ponder.as_ref())
            }
        }
    }
}

impl Display for Info {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        f.write_str("info")?;
        field(f, "depth", self.depth)?;
        field(f, "seldepth", self.reach)?;
        field(f, "multipv", self.rank)?;
        match self.score {
            Some(Score::Centipawns(centipawns)) => write!(f, " score cp {centipawns}")?,
            Some(Score::MateIn(moves)) => write!(f, " score mate {moves}")?,
            Some(Score::MatedIn(moves)) => write!(f, " score mate {}", -i32::from(moves))?,
            None => {}
        }
        field(f, "nodes", self.nodes)?;
        field(f, "nps", self.nodes_per_s)?;
        field(f, "time", self.elapsed_ms)?;
        list(f, "pv", &self.moves)
    }
}
