//! Turns the caller's time into play time, which stands still while anything holds the clock.

use arrayvec::ArrayVec;

/// How many stretches are kept. A time before the oldest that was dropped counts as its end.
const REMEMBERED: usize = 16;
const OPEN: u64 = u64::MAX;

/// Why nobody is charged. Holds may overlap, and the clock runs when none is left.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hold {
    /// The clock is new or restored, and waits for [`Clock::start`](crate::Clock::start).
    Unstarted,
    /// The players or the arbiter paused it.
    Pause,
    /// The robot is moving.
    Robot,
    /// A hand is carrying out a move that was made elsewhere.
    Carrying,
    /// The pieces are being set up, or the board is in other use.
    SetUp,
    /// A coach has the floor.
    Advice,
    /// The link to the board is down.
    Link,
    /// The game is over.
    Over,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Stretch {
    hold: Hold,
    from_ms: u64,
    until_ms: u64,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Holds {
    /// The earliest time that is remembered, and the play time then.
    origin_ms: u64,
    origin_play_ms: u64,
    /// In order of their beginning.
    stretches: ArrayVec<Stretch, REMEMBERED>,
}

impl Holds {
    pub fn unstarted(play_ms: u64) -> Self {
        let mut holds = Self {
            origin_ms: 0,
            origin_play_ms: play_ms,
            stretches: ArrayVec::new(),
        };
        holds.begin(0, Hold::Unstarted);
        holds
    }

    pub fn is_on(&self, hold: Hold) -> bool {
        self.stretches
            .iter()
            .any(|it| it.hold == hold && it.until_ms == OPEN)
    }

    pub fn any(&self) -> bool {
        self.stretches.iter().any(|it| it.until_ms == OPEN)
    }

    pub fn begin(&mut self, from_ms: u64, hold: Hold) {
        if self.is_on(hold) {
            return;
        }
        if self.stretches.is_full() {
            self.forget_oldest();
        }
        let place = self.stretches.partition_point(|it| it.from_ms <= from_ms);
        self.stretches.insert(
            place,
            Stretch {
                hold,
                from_ms,
                until_ms: OPEN,
            },
        );
    }

    pub fn end(&mut self, at_ms: u64, hold: Hold) {
        for it in &mut self.stretches {
            if it.hold == hold && it.until_ms == OPEN {
                it.until_ms = at_ms.max(it.from_ms).min(OPEN - 1);
            }
        }
    }

    pub fn play_ms(&self, at_ms: u64) -> u64 {
        self.runs()
            .map(|(from_ms, until_ms)| until_ms.min(at_ms).saturating_sub(from_ms))
            .fold(self.origin_play_ms, u64::saturating_add)
    }

    /// When the play time first reaches `play_ms`, unless a hold keeps it from that.
    pub fn when(&self, play_ms: u64) -> Option<u64> {
        let mut to_go_ms = play_ms.saturating_sub(self.origin_play_ms);
        for (from_ms, until_ms) in self.runs() {
            if to_go_ms <= until_ms - from_ms {
                return Some(from_ms + to_go_ms);
            }
            to_go_ms -= until_ms - from_ms;
        }
        (to_go_ms == 0).then_some(self.origin_ms)
    }

    /// The gaps between the stretches.
    fn runs(&self) -> impl Iterator<Item = (u64, u64)> {
        let held = self.stretches.iter().map(|it| (it.from_ms, it.until_ms));
        held.chain([(OPEN, OPEN)])
            .scan(self.origin_ms, |free_ms, (from_ms, until_ms)| {
                let run = (*free_ms, from_ms);
                *free_ms = until_ms.max(*free_ms);
                Some(run)
            })
            .filter(|(from_ms, until_ms)| from_ms < until_ms)
    }

    /// There are fewer kinds of hold than places, so a full list has a stretch that has ended.
    fn forget_oldest(&mut self) {
        let ends = self.stretches.iter().map(|it| it.until_ms);
        let origin_ms = ends.min().unwrap_or(0).max(self.origin_ms);
        (self.origin_ms, self.origin_play_ms) = (origin_ms, self.play_ms(origin_ms));
        self.stretches.retain(|it| it.until_ms > origin_ms);
    }
}
