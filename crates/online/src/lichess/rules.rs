//! What Lichess lets a board ask for. Asking anyway would earn only a terse refusal.

use crate::{Objection, Pace, Terms};

/// The numbers of days that a correspondence game may give for a move.
pub const DAYS: [u16; 7] = [1, 2, 3, 5, 7, 10, 14];
/// The strongest level of its engine. The weakest is 1.
pub const STRONGEST_AI: u8 = 8;

/// A game's speed is judged by its time for this many moves.
const MOVES: u64 = 40;
const BLITZ_FROM_S: u64 = 180;
const RAPID_FROM_S: u64 = 480;
const MOST_BASE_S: u32 = 180 * 60;
/// A challenge may begin with these times, as well as with whole minutes.
const SHORT_BASES_S: [u32; 4] = [15, 30, 45, 90];
const MOST_SOUGHT_INCREMENT_S: u32 = 180;
const MOST_INCREMENT_S: u32 = 60;

pub fn allows_seek(terms: Terms) -> Result<(), Objection> {
    match terms.pace {
        Pace::Untimed => Err(Objection::NeedsAClock),
        pace if is_under(pace, RAPID_FROM_S) => Err(Objection::TooFastToSeek),
        pace => is_offered(pace, &[], MOST_SOUGHT_INCREMENT_S),
    }
}

pub fn allows_challenge(terms: Terms) -> Result<(), Objection> {
    match terms.pace {
        Pace::Untimed if terms.is_rated => Err(Objection::NeedsAClock),
        pace if is_bullet(pace) => Err(Objection::TooFast),
        pace => is_offered(pace, &SHORT_BASES_S, MOST_INCREMENT_S),
    }
}

pub fn allows_ai(level: u8, terms: Terms) -> Result<(), Objection> {
    match level {
        _ if terms.is_rated => Err(Objection::NeverRated),
        1..=STRONGEST_AI => allows_challenge(terms),
        _ => Err(Objection::OddLevel),
    }
}

pub fn is_bullet(pace: Pace) -> bool {
    is_under(pace, BLITZ_FROM_S)
}

fn is_under(pace: Pace, least_s: u64) -> bool {
    matches!(pace, Pace::Timed { base_s, increment_s }
        if u64::from(base_s) + MOVES * u64::from(increment_s) < least_s)
}

fn is_offered(pace: Pace, odd_bases_s: &[u32], most_increment_s: u32) -> Result<(), Objection> {
    let is_base = |s: u32| s.is_multiple_of(60) && s <= MOST_BASE_S || odd_bases_s.contains(&s);
    match pace {
        Pace::Days(days) if !DAYS.contains(&days) => Err(Objection::OddDays),
        Pace::Timed { base_s, .. } if !is_base(base_s) => Err(Objection::OddTime),
        Pace::Timed { increment_s, .. } if increment_s > most_increment_s => {
            Err(Objection::LongIncrement(most_increment_s))
        }
        _ => Ok(()),
    }
}
