//! The clock as a line of text, to survive a restart.
//!
//! ```text
//! 1;5+3;2;14000;run;1 1 10000 293000/0/1/0/0 300000/0/0/0/0
//! ```
//!
//! The fields are the version, control, players, play time, `run` or `pause`, and the [`Times`]:
//! their own version, the turn, its beginning, and each account.

use core::fmt;
use core::str::FromStr;

use crate::account::Account;
use crate::clock::{Clock, Times};
use crate::control::MAX_PLAYERS;
use crate::holds::{Hold, Holds};

const VERSION: u32 = 1;

/// Saved text cannot be read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum RestoreError {
    /// Another version wrote it.
    #[error("the saved clock is of version {0}, and this program reads version {VERSION}")]
    Version(u32),
    /// This part is missing or makes no sense.
    #[error("the saved clock is damaged at its {0}")]
    Damaged(&'static str),
}

impl Clock {
    /// The clock as it stands at `now_ms`, in one line that holds no date.
    pub fn save(&self, now_ms: u64) -> impl fmt::Display {
        let Self {
            control,
            players,
            times,
            ..
        } = self;
        let play_ms = self.holds.play_ms(now_ms);
        let state = if self.is_held(Hold::Pause) {
            "pause"
        } else {
            "run"
        };
        fmt::from_fn(move |f| write!(f, "{VERSION};{control};{players};{play_ms};{state};{times}"))
    }

    /// A saved clock, which stands until [`start`](Self::start). Of the holds, only a pause is kept.
    pub fn restore(text: &str) -> Result<Self, RestoreError> {
        let fields = &mut text.trim().split(';');
        check_version(fields)?;
        let mut clock = Self::new(field(fields, "control")?, field(fields, "players")?, 0)
            .map_err(|_| RestoreError::Damaged("players"))?;
        clock.holds = Holds::unstarted(field(fields, "play time")?);
        match fields.next() {
            Some("run") => {}
            Some("pause") => clock.hold(0, Hold::Pause),
            _ => return Err(RestoreError::Damaged("state")),
        }
        let times = fields.next().unwrap_or_default();
        clock.times = times.parse()?;
        let accounts = times.split(' ').skip(3).count();
        if fields.next().is_some()
            || usize::from(clock.times.turn) >= clock.players
            || accounts > clock.players
        {
            return Err(RestoreError::Damaged("times"));
        }
        Ok(clock)
    }
}

impl fmt::Display for Times {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{VERSION} {} {}", self.turn, self.since_ms)?;
        let last = self
            .accounts
            .iter()
            .rposition(|&it| it != Account::default());
        for account in &self.accounts[..=last.unwrap_or(0).max(1)] {
            let Account {
                left_ms,
                granted_ms,
                moves,
                overtime,
                is_out,
            } = *account;
            write!(
                f,
                " {left_ms}/{granted_ms}/{moves}/{overtime}/{}",
                u8::from(is_out)
            )?;
        }
        Ok(())
    }
}

impl FromStr for Times {
    type Err = RestoreError;

    fn from_str(text: &str) -> Result<Self, RestoreError> {
        let fields = &mut text.split(' ');
        check_version(fields)?;
        let (turn, since_ms) = (field(fields, "turn")?, field(fields, "turn")?);
        let mut accounts = [Account::default(); MAX_PLAYERS];
        let mut count = 0;
        for (account, text) in accounts.iter_mut().zip(&mut *fields) {
            let parts = &mut text.split('/');
            *account = Account {
                left_ms: field(parts, "times")?,
                granted_ms: field(parts, "times")?,
                moves: field(parts, "times")?,
                overtime: field(parts, "times")?,
                is_out: field::<u8>(parts, "times")? != 0,
            };
            count += 1;
        }
        if count < 2 || fields.next().is_some() {
            return Err(RestoreError::Damaged("times"));
        }
        Ok(Self {
            accounts,
            turn,
            since_ms,
        })
    }
}

fn check_version<'a>(fields: &mut impl Iterator<Item = &'a str>) -> Result<(), RestoreError> {
    match field(fields, "version")? {
        VERSION => Ok(()),
        other => Err(RestoreError::Version(other)),
    }
}

fn field<'a, T: FromStr>(
    fields: &mut impl Iterator<Item = &'a str>,
    name: &'static str,
) -> Result<T, RestoreError> {
    let value = fields.next().and_then(|text| text.parse().ok());
    value.ok_or(RestoreError::Damaged(name))
}
