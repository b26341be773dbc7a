//! The options that we offer.

use adoube_engine::Level;
use adoube_protocols::uci::{Kind, Offer, OptionError, Value};

pub const DEFAULT_HASH_MIB: usize = 16;
const MAX_HASH_MIB: i64 = 4_096;
const DEFAULT_OVERHEAD_MS: u64 = 20;
const MAX_OVERHEAD_MS: i64 = 10_000;
/// No position has more moves.
const MAX_LINES: i64 = 218;

const HASH: &str = "Hash";
const CLEAR_HASH: &str = "Clear Hash";
const MULTI_PV: &str = "MultiPV";
const LEVEL: &str = "Level";
const MOVE_OVERHEAD: &str = "Move Overhead";
const CHESS960: &str = "UCI_Chess960";

pub struct Settings {
    pub lines: usize,
    /// `None` is full strength.
    pub level: Option<Level>,
    pub overhead_ms: u64,
    pub is_chess960: bool,
}

/// What setting an option asks of the engine's memory.
pub enum Aftermath {
    Resize { hash_mib: usize },
    Clear,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            lines: 1,
            level: None,
            overhead_ms: DEFAULT_OVERHEAD_MS,
            is_chess960: false,
        }
    }
}

impl Settings {
    pub fn set(&mut self, name: &str, value: &str) -> Result<Option<Aftermath>, OptionError> {
        let offers = offers();
        let offer = Offer::find(&offers, name)?;
        // The offers' ranges make each cast exact.
        match (offer.name.as_str(), offer.accept(value)?) {
            (HASH, Value::Number(mib)) => {
                return Ok(Some(Aftermath::Resize {
                    hash_mib: mib as usize,
                }));
            }
            (CLEAR_HASH, _) => return Ok(Some(Aftermath::Clear)),
            (MULTI_PV, Value::Number(lines)) => self.lines = lines as usize,
            (LEVEL, Value::Number(level)) => self.level = Level::new(level as u8),
            (MOVE_OVERHEAD, Value::Number(ms)) => self.overhead_ms = ms as u64,
            (CHESS960, Value::Flag(flag)) => self.is_chess960 = flag,
            _ => {}
        }
        Ok(None)
    }
}

pub fn offers() -> [Offer; 8] {
    let spin = |default, min, max| Kind::Spin { default, min, max };
    [
        (HASH, spin(DEFAULT_HASH_MIB as i64, 1, MAX_HASH_MIB)),
        (CLEAR_HASH, Kind::Button),
        (MULTI_PV, spin(1, 1, MAX_LINES)),
        (LEVEL, spin(0, 0, Level::STRONGEST.number().into())),
        (
            MOVE_OVERHEAD,
            spin(DEFAULT_OVERHEAD_MS as i64, 0, MAX_OVERHEAD_MS),
        ),
        (CHESS960, Kind::Check(false)),
        // These two change nothing. Programs ponder only if the first is there, and many set the
        // second without looking.
        ("Ponder", Kind::Check(false)),
        ("Threads", spin(1, 1, 1)),
    ]
    .map(|(name, kind)| Offer {
        name: name.into(),
        kind,
    })
}
