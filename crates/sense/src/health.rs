//! Which sensors are broken.

use shakmaty::{Bitboard, File, Rank, Square};

/// This many dead sensors in a line suggest their wire.
pub(crate) const DEAD_FOR_A_WIRE: usize = 3;
/// A piece that is back within this long may never have left.
const DROPOUT_MS: u64 = 450;
/// Dropouts are counted in thousandths, and one is forgotten in this long.
const FORGET_MS: u64 = 20_000;
/// With this many on its count, a sensor's dropouts stop being taken for hands.
const DROPOUTS_TO_SUSPECT: u16 = 2_500;
/// With this many, it is named.
const DROPOUTS_TO_NAME: u16 = 4_200;
const MOST_DROPOUTS: u16 = 30_000;
const ONE_DROPOUT: u16 = 1_000;

/// A broken part of the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fault {
    /// The sensor always reads empty.
    Dead(Square),
    /// The sensor always reads occupied.
    Stuck(Square),
    /// The sensor keeps losing its piece for a moment.
    Intermittent(Square),
    /// A whole line reads empty, so the fault is in what its sensors share.
    Wire(Wire),
}

impl Fault {
    /// The squares that it affects.
    pub fn squares(self) -> Bitboard {
        match self {
            Self::Dead(square) | Self::Stuck(square) | Self::Intermittent(square) => square.into(),
            Self::Wire(wire) => wire.squares(),
        }
    }
}

/// Eight sensors that share a wire or a chip.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wire {
    /// Those of one rank.
    Rank(Rank),
    /// Those of one file.
    File(File),
}

impl Wire {
    /// Its eight squares.
    pub fn squares(self) -> Bitboard {
        match self {
            Self::Rank(rank) => rank.into(),
            Self::File(file) => file.into(),
        }
    }

    pub(crate) fn is_within(self, squares: Bitboard) -> bool {
        self.squares().is_subset(squares)
    }
}

pub(crate) fn wires() -> impl Iterator<Item = Wire> {
    Rank::ALL
        .map(Wire::Rank)
        .into_iter()
        .chain(File::ALL.map(Wire::File))
}

/// `squares`, less those that one dead wire could account for.
pub(crate) fn beyond_a_dead_wire(squares: Bitboard, occupied: Bitboard) -> Bitboard {
    let rest = wires()
        .filter(|wire| wire.is_within(!occupied))
        .map(|wire| squares & !wire.squares());
    rest.min_by_key(|rest| rest.count()).unwrap_or(squares)
}

pub(crate) struct Health {
    /// Sensors named as dead or stuck.
    pub broken: Bitboard,
    /// Those, and the ones that the called moves need to be broken.
    pub excused: Bitboard,
    /// Sensors named as intermittent.
    intermittent: Bitboard,
    /// Those, and the ones that are on their way to it.
    drops_out: Bitboard,
    dropouts: [u16; 64],
    counted_ms: u64,
}

impl Health {
    pub fn new() -> Self {
        Self {
            broken: Bitboard::EMPTY,
            excused: Bitboard::EMPTY,
            intermittent: Bitboard::EMPTY,
            drops_out: Bitboard::EMPTY,
            dropouts: [0; 64],
            counted_ms: 0,
        }
    }

    pub fn drops_out(&self) -> Bitboard {
        self.drops_out
    }

    /// The faults that have been named, given what the sensors read.
    pub fn faults(&self, occupied: Bitboard) -> impl Iterator<Item = Fault> + use<> {
        let intermittent = self.intermittent & !self.broken;
        describe(self.broken, occupied).chain(intermittent.into_iter().map(Fault::Intermittent))
    }

    /// A sensor changed, so neither it nor its wire is dead or stuck.
    pub fn note_life(&mut self, square: Square) {
        if self.excused.contains(square) {
            let dead = wires()
                .filter(|wire| wire.squares().contains(square) && wire.is_within(self.excused));
            let alive = dead.fold(Bitboard::from(square), |all, wire| all | wire.squares());
            self.broken &= !alive;
            self.excused &= !alive;
        }
    }

    /// A piece is back on its square after `gone_ms`. Gives the fault, if that was once too often.
    pub fn note_return(&mut self, now_ms: u64, square: Square, gone_ms: u64) -> Option<Fault> {
        if gone_ms > DROPOUT_MS {
            return None;
        }
        self.forget(now_ms);
        let count = &mut self.dropouts[square as usize];
        *count = MOST_DROPOUTS.min(*count + ONE_DROPOUT);
        if *count >= DROPOUTS_TO_SUSPECT {
            self.drops_out.add(square);
        }
        let named = *count >= DROPOUTS_TO_NAME && self.intermittent.insert(square);
        named.then_some(Fault::Intermittent(square))
    }

    /// The last return to `square` was a capture after all.
    pub fn note_capture(&mut self, square: Square, gone_ms: u64) {
        if gone_ms <= DROPOUT_MS {
            let count = &mut self.dropouts[square as usize];
            *count = count.saturating_sub(ONE_DROPOUT);
        }
    }

    /// Forgets every dropout, as when the whole board was disturbed.
    pub fn forget_dropouts(&mut self) {
        self.dropouts = [0; 64];
        (self.intermittent, self.drops_out) = (Bitboard::EMPTY, Bitboard::EMPTY);
    }

    fn forget(&mut self, now_ms: u64) {
        let faded =
            (now_ms - self.counted_ms).min(u32::MAX.into()) * u64::from(ONE_DROPOUT) / FORGET_MS;
        let faded = u16::try_from(faded).unwrap_or(u16::MAX);
        self.counted_ms = now_ms;
        for (count, square) in self.dropouts.iter_mut().zip(Square::ALL) {
            *count = count.saturating_sub(faded);
            if *count == 0 {
                self.intermittent.discard(square);
                self.drops_out.discard(square);
            }
        }
    }
}

/// Broken sensors as faults: whole wires first, then the rest one by one.
pub(crate) fn describe(broken: Bitboard, occupied: Bitboard) -> impl Iterator<Item = Fault> {
    let dead_wires = move || wires().filter(move |wire| wire.is_within(broken & !occupied));
    let singles = dead_wires().fold(broken, |rest, wire| rest & !wire.squares());
    dead_wires()
        .map(Fault::Wire)
        .chain(
            singles
                .into_iter()
                .map(move |square| match occupied.contains(square) {
                    true => Fault::Stuck(square),
                    false => Fault::Dead(square),
                }),
        )
}
