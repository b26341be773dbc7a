//! What time the players are given.

use arrayvec::ArrayVec;

/// The most players on one clock.
pub const MAX_PLAYERS: usize = 6;
/// The most periods in one control.
pub const MAX_PERIODS: usize = 4;
/// The longest period: 100 hours.
pub const MAX_TIME_MS: u32 = 100 * HOUR_MS;
/// The longest increment or delay: an hour.
pub const MAX_BONUS_MS: u32 = HOUR_MS;
/// The most moves in a period, and the most periods of byo-yomi.
pub const MAX_COUNT: u8 = 200;

pub(crate) const SECOND_MS: u32 = 1_000;
pub(crate) const MINUTE_MS: u32 = 60 * SECOND_MS;
pub(crate) const HOUR_MS: u32 = 60 * MINUTE_MS;

/// The control of a whole game: one for all, or with time odds one for each player.
///
/// It is made by parsing, so it is always within the limits. `Display` parses back.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TimeControl(pub(crate) ArrayVec<Control, MAX_PLAYERS>);

/// One player's control.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Control {
    /// One period or several. Saved time carries over, and a last period with a quota repeats.
    Periods(ArrayVec<Period, MAX_PERIODS>),
    /// After the main time, periods that are lost only when a move uses one up.
    ByoYomi {
        /// The main time.
        main_ms: u32,
        /// How many periods follow it.
        periods: u8,
        /// How long each is.
        period_ms: u32,
    },
    /// After the main time, a fresh block of time for each batch of moves.
    Canadian {
        /// The main time.
        main_ms: u32,
        /// How many moves are due in a block.
        moves: u8,
        /// How long a block is.
        block_ms: u32,
    },
    /// Each starts with this many milliseconds, and what one uses goes to the next.
    Hourglass(u32),
    /// Shows the time used. No flag falls.
    CountUp,
}

/// A stretch of a game with time of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Period {
    /// The moves after which the next period's time is added, or `None` for the rest of the game.
    pub moves: Option<u8>,
    /// The time added when the period begins.
    pub time_ms: u32,
    /// What each move brings.
    pub bonus: Bonus,
}

/// What each move brings, in milliseconds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bonus {
    /// Fischer: added after each move. Zero is sudden death.
    Increment(u32),
    /// Simple delay: the main time waits this long on each move.
    Delay(u32),
    /// Bronstein: the same allowance as a simple delay, but shown as part of the main time.
    Bronstein(u32),
}

/// FIDE's classes of game, by the time for 60 moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Speed {
    /// Ten minutes or less.
    Blitz,
    /// Less than an hour.
    Rapid,
    /// An hour or more, or no limit.
    Standard,
}

impl TimeControl {
    /// The control of a player, counted from 0 for White.
    pub fn of(&self, player: usize) -> &Control {
        &self.0[player % self.0.len()]
    }

    /// With time odds, how many players they are for.
    pub fn odds(&self) -> Option<usize> {
        Some(self.0.len()).filter(|&players| players > 1)
    }
}

impl Control {
    /// Its class, which decides such things as the penalty for an illegal move.
    pub fn speed(&self) -> Speed {
        let sixty_moves_ms = match *self {
            Self::Periods(ref periods) => (0..60)
                .map(|moves| {
                    let (period, made) = period_after(periods, moves);
                    u64::from(made == 0) * u64::from(period.time_ms) + u64::from(period.bonus.ms())
                })
                .sum(),
            Self::ByoYomi {
                main_ms, period_ms, ..
            } => u64::from(main_ms) + 60 * u64::from(period_ms),
            Self::Canadian {
                main_ms,
                moves,
                block_ms,
            } => u64::from(main_ms) + 60 * u64::from(block_ms) / u64::from(moves.max(1)),
            Self::Hourglass(time_ms) => time_ms.into(),
            Self::CountUp => u64::MAX,
        };
        match sixty_moves_ms {
            ..=600_000 => Speed::Blitz,
            600_001..3_600_000 => Speed::Rapid,
            _ => Speed::Standard,
        }
    }

    /// The time that counts as low: a tenth of the first period, from 5 s to a minute.
    pub fn low_ms(&self) -> u32 {
        let first_ms = match *self {
            Self::Periods(ref periods) => period_after(periods, 0).0.time_ms,
            Self::ByoYomi {
                period_ms: time_ms, ..
            }
            | Self::Canadian {
                block_ms: time_ms, ..
            }
            | Self::Hourglass(time_ms) => time_ms,
            Self::CountUp => return 0,
        };
        (first_ms / 10).clamp(5 * SECOND_MS, MINUTE_MS)
    }
}

impl Bonus {
    /// None at all.
    pub const NONE: Self = Self::Increment(0);

    /// How long it is, whatever its kind.
    pub fn ms(self) -> u32 {
        let (Self::Increment(ms) | Self::Delay(ms) | Self::Bronstein(ms)) = self;
        ms
    }

    pub(crate) fn delay_ms(self) -> u32 {
        self.ms() - self.increment_ms()
    }

    pub(crate) fn increment_ms(self) -> u32 {
        match self {
            Self::Increment(ms) => ms,
            _ => 0,
        }
    }
}

/// The period that a player is in after `moves` moves, and how many of them were made in it.
pub(crate) fn period_after(periods: &[Period], mut moves: u16) -> (Period, u16) {
    let mut current = Period {
        moves: None,
        time_ms: 0,
        bonus: Bonus::NONE,
    };
    for &period in periods {
        current = period;
        match period.moves.map(u16::from) {
            Some(quota) if moves >= quota => moves -= quota,
            _ => return (period, moves),
        }
    }
    let repeated = current
        .moves
        .and_then(|quota| moves.checked_rem(quota.into()));
    (current, repeated.unwrap_or(moves))
}
