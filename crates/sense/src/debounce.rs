//! Waits for bouncing contacts to come to rest.

use shakmaty::{Bitboard, Square};

/// How long a contact may chatter between two edges of one bounce.
const BOUNCE_MS: u64 = 26;
/// Boards that scan more slowly than this cannot see a bounce at all.
const SLOWEST_BOUNCING_SCAN_MS: u64 = 45;
/// No real bounce lasts longer than this.
const LONGEST_BOUNCE_MS: u64 = 150;
/// The slowest scan that is allowed for, as on a board that reads tags one by one.
const SLOWEST_SCAN_MS: u64 = 300;

/// A square that has come to rest after one or more edges.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Change {
    pub square: Square,
    /// What it reads now. That may be what it read before: a blip is often the only sign of a
    /// fast capture.
    pub occupied: bool,
    pub first_edge_ms: u64,
    pub last_edge_ms: u64,
}

pub(crate) struct Debouncer {
    raw: Bitboard,
    restless: Bitboard,
    first_edge_ms: [u64; 64],
    last_edge_ms: [u64; 64],
    last_reading_ms: u64,
    scan_ms: u64,
}

impl Debouncer {
    pub fn new(now_ms: u64, occupied: Bitboard) -> Self {
        Self {
            raw: occupied,
            restless: Bitboard::EMPTY,
            first_edge_ms: [0; 64],
            last_edge_ms: [0; 64],
            last_reading_ms: now_ms,
            scan_ms: SLOWEST_SCAN_MS,
        }
    }

    /// Starts again from `occupied` at rest, on the same board.
    pub fn resume(&self, now_ms: u64, occupied: Bitboard) -> Self {
        Self {
            scan_ms: self.scan_ms,
            ..Self::new(now_ms, occupied)
        }
    }

    /// Takes a reading. `exchanged` squares hold another piece without having been empty.
    pub fn read(&mut self, now_ms: u64, occupied: Bitboard, exchanged: Bitboard) {
        let edges = (self.raw ^ occupied) | exchanged;
        if edges.is_empty() {
            return;
        }
        if now_ms > self.last_reading_ms {
            self.scan_ms = self.scan_ms.min(now_ms - self.last_reading_ms);
        }
        for square in edges {
            if !self.restless.contains(square) {
                self.first_edge_ms[square as usize] = now_ms;
            }
            self.last_edge_ms[square as usize] = now_ms;
        }
        self.raw = occupied;
        self.restless |= edges;
        self.last_reading_ms = now_ms;
    }

    /// The next square that has been quiet for long enough.
    pub fn poll(&mut self, now_ms: u64) -> Option<Change> {
        let rested = |&square: &Square| self.rests_at_ms(square) <= now_ms;
        // Lifts first, so that a piece is in the air before it lands.
        let lifted = (self.restless & !self.raw).into_iter().find(rested);
        let square = lifted.or_else(|| self.restless.into_iter().find(rested))?;
        self.restless.discard(square);
        Some(Change {
            square,
            occupied: self.raw.contains(square),
            first_edge_ms: self.first_edge_ms[square as usize],
            last_edge_ms: self.last_edge_ms[square as usize],
        })
    }

    pub fn deadline_ms(&self) -> Option<u64> {
        let squares = self.restless.into_iter();
        squares.map(|square| self.rests_at_ms(square)).min()
    }

    /// The latest reading, bounces and all.
    pub fn raw(&self) -> Bitboard {
        self.raw
    }

    /// Squares that have not come to rest yet.
    pub fn restless(&self) -> Bitboard {
        self.restless
    }

    /// Whether news is on its way: a square has just begun to change. One that chatters on and on
    /// does not count, or it would hold up the game.
    pub fn has_news(&self, now_ms: u64) -> bool {
        self.has_news_from_before(now_ms, u64::MAX)
    }

    /// The same, for squares that began to change before `ms`.
    pub fn has_news_from_before(&self, now_ms: u64, ms: u64) -> bool {
        self.restless.into_iter().any(|square| {
            let began_ms = self.first_edge_ms[square as usize];
            began_ms < ms && now_ms < began_ms + LONGEST_BOUNCE_MS
        })
    }

    /// The board's time between scans, as far as it has shown: the least between two changes.
    pub fn scan_ms(&self) -> u64 {
        self.scan_ms
    }

    /// How late a change is seen on average, where the scan is slow enough for that to matter.
    pub fn lag_ms(&self) -> u64 {
        match self.scan_ms {
            BOUNCE_MS..=SLOWEST_BOUNCING_SCAN_MS => self.scan_ms / 2,
            _ => 0,
        }
    }

    fn rests_at_ms(&self, square: Square) -> u64 {
        let quiet_ms = match self.scan_ms {
            scan_ms @ BOUNCE_MS..=SLOWEST_BOUNCING_SCAN_MS => scan_ms + 1,
            _ => BOUNCE_MS,
        };
        self.last_edge_ms[square as usize] + quiet_ms
    }
}
