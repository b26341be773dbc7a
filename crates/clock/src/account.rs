//! One player's time, and what each control does to it.

use crate::control::{Bonus, Control, period_after};

/// What one player's side of the clock shows, which is also what an engine budgets by.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Dial {
    /// The time to show: what is left, or when counting up, what has been used.
    pub left_ms: u32,
    /// What is left of a simple delay, which runs before `left_ms` does.
    pub delay_ms: u32,
    /// How long the player may still think on this move. `None` when counting up.
    pub to_flag_ms: Option<u32>,
    /// What each further move may use for nothing: the increment, delay or byo-yomi period.
    pub per_move_ms: u32,
    /// The moves due before more time is added, this one included.
    pub moves_to_go: Option<u16>,
    /// The moves made.
    pub moves: u16,
    /// Set once the main time is used up.
    pub overtime: Option<Overtime>,
    /// Whether the flag is no further off than [`Control::low_ms`].
    pub is_low: bool,
    /// Whether the player has left the game.
    pub is_out: bool,
}

/// Where a player stands after the main time.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Overtime {
    /// The periods of byo-yomi left, this one included.
    Periods(u8),
    /// The moves still due in this Canadian block.
    Moves(u8),
}

/// A player's time as it was when the current turn began.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Account {
    /// The main time, or in overtime the current period or block.
    pub left_ms: i32,
    /// The sum of the arbiter's corrections, which outlast a takeback.
    pub granted_ms: i32,
    pub moves: u16,
    /// The number in [`Overtime`], or 0 in the main time.
    pub overtime: u8,
    pub is_out: bool,
}

impl Account {
    pub fn new(control: &Control) -> Self {
        let left_ms = match *control {
            Control::Periods(ref periods) => match period_after(periods, 0).0 {
                // Without this, 0+2 would be lost before the first move.
                first if first.time_ms == 0 => first.bonus.increment_ms(),
                first => first.time_ms,
            },
            Control::ByoYomi { main_ms, .. }
            | Control::Canadian { main_ms, .. }
            | Control::Hourglass(main_ms) => main_ms,
            Control::CountUp => 0,
        };
        Self::default().plus(left_ms.into())
    }

    pub fn plus(mut self, ms: i64) -> Self {
        self.left_ms = narrow(ms.saturating_add(self.left_ms.into()));
        self
    }

    /// How long the turn may last.
    pub fn allowance_ms(self, control: &Control) -> Option<i64> {
        let reserve_ms = match (control, self.overtime) {
            (Control::CountUp, _) => return None,
            (
                &Control::ByoYomi {
                    periods, period_ms, ..
                },
                left,
            ) => i64::from(left.checked_sub(1).unwrap_or(periods)) * i64::from(period_ms),
            (&Control::Canadian { block_ms, .. }, 0) => block_ms.into(),
            _ => self.bonus(control).delay_ms().into(),
        };
        Some(i64::from(self.left_ms) + reserve_ms)
    }

    /// The account after `used_ms` of thought. Past the flag it is overdrawn.
    pub fn spend(self, control: &Control, used_ms: i64) -> Self {
        let delay_ms = i64::from(self.bonus(control).delay_ms());
        let mut spent = self.plus(-(used_ms - delay_ms).max(0));
        match *control {
            Control::CountUp => return self.plus(used_ms),
            Control::ByoYomi {
                periods, period_ms, ..
            } => {
                while spent.left_ms <= 0 && spent.overtime != 1 {
                    spent.overtime = spent.overtime.checked_sub(1).unwrap_or(periods);
                    spent = spent.plus(period_ms.into());
                }
            }
            Control::Canadian {
                moves, block_ms, ..
            } if spent.left_ms <= 0 && spent.overtime == 0 => {
                spent.overtime = moves;
                spent = spent.plus(block_ms.into());
            }
            _ => {}
        }
        spent
    }

    /// The account with what a completed move brings.
    pub fn complete_move(self, control: &Control) -> Self {
        let mut next = self.plus(self.bonus(control).increment_ms().into());
        next.moves = self.moves.saturating_add(1);
        match (control, self.overtime) {
            (Control::Periods(periods), _) => {
                if let (period, 0) = period_after(periods, next.moves) {
                    next = next.plus(period.time_ms.into());
                }
            }
            (&Control::ByoYomi { period_ms, .. }, 1..) => next.left_ms = narrow(period_ms.into()),
            (
                &Control::Canadian {
                    moves, block_ms, ..
                },
                1,
            ) => {
                (next.left_ms, next.overtime) = (narrow(block_ms.into()), moves);
            }
            (Control::Canadian { .. }, 2..) => next.overtime -= 1,
            _ => {}
        }
        next
    }

    /// What shows after `used_ms` of thought, if the time does not pass into overtime.
    pub fn plain_ms(self, control: &Control, used_ms: i64) -> i64 {
        let left_ms = i64::from(self.left_ms);
        match (control, self.bonus(control)) {
            (Control::CountUp, _) => left_ms + used_ms,
            (_, Bonus::Bronstein(delay_ms)) => left_ms + i64::from(delay_ms) - used_ms,
            (_, bonus) => left_ms - (used_ms - i64::from(bonus.delay_ms())).max(0),
        }
    }

    pub fn dial(self, control: &Control, used_ms: i64) -> Dial {
        let (spent, bonus) = (self.spend(control, used_ms), self.bonus(control));
        let delay_ms = shown(i64::from(bonus.delay_ms()) - used_ms);
        let to_flag_ms = self.allowance_ms(control).map(|ms| shown(ms - used_ms));
        let mut dial = Dial {
            left_ms: shown(spent.left_ms.into()),
            delay_ms,
            to_flag_ms,
            per_move_ms: bonus.ms(),
            moves_to_go: None,
            moves: self.moves,
            overtime: None,
            is_low: to_flag_ms.is_some_and(|ms| ms <= control.low_ms()),
            is_out: self.is_out,
        };
        if let Bonus::Bronstein(_) = bonus {
            (dial.left_ms, dial.delay_ms) = (shown(self.plain_ms(control, used_ms)), 0);
        }
        let overtime = Some(spent.overtime).filter(|&count| count > 0);
        match *control {
            Control::Periods(ref periods) => {
                let (period, made) = period_after(periods, self.moves);
                dial.moves_to_go = period.moves.map(|quota| u16::from(quota) - made);
            }
            Control::ByoYomi { period_ms, .. } => {
                (dial.per_move_ms, dial.overtime) = (period_ms, overtime.map(Overtime::Periods));
            }
            Control::Canadian { .. } => {
                dial.moves_to_go = overtime.map(u16::from);
                dial.overtime = overtime.map(Overtime::Moves);
            }
            _ => {}
        }
        dial
    }

    fn bonus(self, control: &Control) -> Bonus {
        match control {
            Control::Periods(periods) => period_after(periods, self.moves).0.bonus,
            _ => Bonus::NONE,
        }
    }
}

/// Times stop at 24 days either way.
pub(crate) fn narrow(ms: i64) -> i32 {
    ms.clamp(i32::MIN.into(), i32::MAX.into()) as i32
}

fn shown(ms: i64) -> u32 {
    narrow(ms).max(0).unsigned_abs()
}
