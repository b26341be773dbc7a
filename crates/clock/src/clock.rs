//! The running clock.

use crate::account::{Account, Dial, narrow};
use crate::control::{Control, MAX_PLAYERS, TimeControl};
use crate::holds::{Hold, Holds};

/// A clock. Players are counted from 0, which is White, and move in that order.
///
/// A player's number beyond the last counts round again from the first.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Clock {
    pub(crate) control: TimeControl,
    pub(crate) players: usize,
    pub(crate) times: Times,
    pub(crate) holds: Holds,
}

/// Everybody's time at the start of a turn. Keep one for each ply, to revise it or take it back.
///
/// Its text form parses back, and stays good for a clock that was saved and restored.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Times {
    pub(crate) accounts: [Account; MAX_PLAYERS],
    pub(crate) turn: u8,
    /// The play time at which the turn began.
    pub(crate) since_ms: u64,
}

/// A player's time has run out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("player {} has run out of time", player + 1)]
pub struct Flag {
    /// Whose.
    pub player: usize,
    /// When.
    pub at_ms: u64,
}

/// A clock cannot be set for this many players.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum PlayersError {
    /// Too few or too many.
    #[error("a clock is for 2 to {MAX_PLAYERS} players, not {0}")]
    Count(usize),
    /// The time odds are for another number.
    #[error("the time odds are for {odds} players, but {players} are playing")]
    Odds {
        /// How many controls were given.
        odds: usize,
        /// How many are playing.
        players: usize,
    },
}

impl Times {
    /// What a player's side showed as the turn began.
    pub fn dial(&self, control: &TimeControl, player: usize) -> Dial {
        self.accounts[player % MAX_PLAYERS].dial(control.of(player), 0)
    }
}

impl Clock {
    /// A clock that stands until [`start`](Self::start), with player `first` to move.
    pub fn new(control: TimeControl, players: usize, first: usize) -> Result<Self, PlayersError> {
        if !(2..=MAX_PLAYERS).contains(&players) {
            return Err(PlayersError::Count(players));
        }
        if let Some(odds) = control.odds().filter(|&odds| odds != players) {
            return Err(PlayersError::Odds { odds, players });
        }
        let mut accounts = [Account::default(); MAX_PLAYERS];
        for (player, account) in accounts.iter_mut().enumerate().take(players) {
            *account = Account::new(control.of(player));
        }
        let times = Times {
            accounts,
            turn: (first % players) as u8,
            since_ms: 0,
        };
        Ok(Self {
            control,
            players,
            times,
            holds: Holds::unstarted(0),
        })
    }

    /// The same clock, standing at the start of a turn that an earlier one had reached.
    pub fn resumed(self, times: Times) -> Self {
        Self {
            times,
            holds: Holds::unstarted(times.since_ms),
            ..self
        }
    }

    /// What it was set to.
    pub fn control(&self) -> &TimeControl {
        &self.control
    }

    /// How many it was set for, those who are out included.
    pub fn players(&self) -> usize {
        self.players
    }

    /// Who is to move.
    pub fn turn(&self) -> usize {
        usize::from(self.times.turn) % self.players
    }

    /// Starts a new or restored clock. A second call does nothing.
    pub fn start(&mut self, at_ms: u64) {
        self.release(at_ms, Hold::Unstarted);
    }

    /// Charges nobody from `at_ms` on. Does nothing if this hold is on already.
    pub fn hold(&mut self, at_ms: u64, hold: Hold) {
        self.holds.begin(at_ms, hold);
    }

    /// Ends a hold, if it is on.
    pub fn release(&mut self, at_ms: u64, hold: Hold) {
        self.holds.end(at_ms, hold);
    }

    /// Whether this hold is on.
    pub fn is_held(&self, hold: Hold) -> bool {
        self.holds.is_on(hold)
    }

    /// Whether no hold is on.
    pub fn is_running(&self) -> bool {
        !self.holds.any()
    }

    /// Completes a move that landed at `at_ms`, from when the next player's time runs.
    ///
    /// A move that landed before the previous one takes no time. One that landed at or after the
    /// flag changes nothing.
    pub fn press(&mut self, at_ms: u64) -> Result<(), Flag> {
        self.flag(at_ms).map_or(Ok(()), Err)?;
        self.press_regardless(at_ms);
        Ok(())
    }

    /// Completes a move even after the flag, for when somebody else judges that, such as a server.
    pub fn press_regardless(&mut self, at_ms: u64) {
        let mover = self.turn();
        self.pass_turn(at_ms);
        let account = &mut self.times.accounts[mover];
        *account = account.complete_move(self.control.of(mover));
    }

    /// Takes a player out of a game of several. The turn passes them by from then on.
    pub fn retire(&mut self, at_ms: u64, player: usize) {
        let player = player % self.players;
        if player == self.turn() {
            self.pass_turn(at_ms);
        }
        self.times.accounts[player].is_out = true;
    }

    /// The flag, if it had fallen by `as_of_ms`.
    ///
    /// While a move may have landed but is not yet called, ask as of that landing.
    pub fn flag(&self, as_of_ms: u64) -> Option<Flag> {
        let player = self.turn();
        let allowance_ms = self.allowance_ms()?;
        (self.used_ms(as_of_ms) >= allowance_ms).then(|| Flag {
            player,
            at_ms: self
                .when_used(allowance_ms)
                .map_or(as_of_ms, |at_ms| at_ms.min(as_of_ms)),
        })
    }

    /// The next moment after `now_ms` at which the mover's time becomes low or runs out.
    pub fn deadline_ms(&self, now_ms: u64) -> Option<u64> {
        let allowance_ms = self.allowance_ms()?;
        let low_ms = i64::from(self.control.of(self.turn()).low_ms());
        [allowance_ms - low_ms, allowance_ms]
            .into_iter()
            .filter_map(|used_ms| self.when_used(used_ms))
            .find(|&at_ms| at_ms > now_ms)
    }

    /// What a player's side shows.
    pub fn dial(&self, now_ms: u64, player: usize) -> Dial {
        let player = player % self.players;
        let (account, used_ms) = self.standing(now_ms, player);
        account.dial(self.control.of(player), used_ms)
    }

    /// The state at the start of this turn.
    pub fn times(&self) -> Times {
        self.times
    }

    /// Goes back to an earlier turn as if it had never ended: for a move that was called wrongly.
    ///
    /// That player is charged for all the play since. The arbiter's corrections stay.
    pub fn revise(&mut self, mut earlier: Times) {
        for (then, now) in earlier.accounts.iter_mut().zip(self.times.accounts) {
            *then = then.plus(i64::from(now.granted_ms) - i64::from(then.granted_ms));
            then.granted_ms = now.granted_ms;
        }
        self.times = earlier;
    }

    /// Begins an earlier turn afresh at `at_ms`, with the times that it began with.
    ///
    /// The arbiter's corrections stay.
    pub fn take_back(&mut self, at_ms: u64, earlier: Times) {
        self.revise(earlier);
        self.times.since_ms = self.holds.play_ms(at_ms);
    }

    /// An arbiter gives time, or takes it. Time given after the flag counts from zero.
    pub fn add_time(&mut self, at_ms: u64, player: usize, change_ms: i32) {
        let player = player % self.players;
        let (account, used_ms) = self.standing(at_ms, player);
        let allowance_ms = account.allowance_ms(self.control.of(player));
        let overdrawn_ms = allowance_ms.map_or(0, |ms| (used_ms - ms).max(0));
        self.credit(player, overdrawn_ms);
        self.grant(player, change_ms.into());
    }

    /// An arbiter sets the time that a player's side shows at `at_ms`.
    pub fn set_time(&mut self, at_ms: u64, player: usize, left_ms: u32) {
        let player = player % self.players;
        self.grant(player, self.shortfall_ms(at_ms, player, left_ms));
    }

    /// An arbiter sets the count of a player's moves. No time is added or taken.
    pub fn set_moves(&mut self, player: usize, moves: u16) {
        self.times.accounts[player % self.players].moves = moves;
    }

    /// Takes a player's time at `at_ms` from a server. Unlike a correction, a takeback undoes it.
    pub fn synchronise(&mut self, at_ms: u64, player: usize, left_ms: u32) {
        let player = player % self.players;
        self.credit(player, self.shortfall_ms(at_ms, player, left_ms));
    }

    fn shortfall_ms(&self, at_ms: u64, player: usize, left_ms: u32) -> i64 {
        let (account, used_ms) = self.standing(at_ms, player);
        i64::from(left_ms) - account.plain_ms(self.control.of(player), used_ms)
    }

    fn grant(&mut self, player: usize, ms: i64) {
        self.credit(player, ms);
        let granted_ms = &mut self.times.accounts[player].granted_ms;
        *granted_ms = narrow(i64::from(*granted_ms) + ms);
    }

    fn credit(&mut self, player: usize, ms: i64) {
        self.times.accounts[player] = self.times.accounts[player].plus(ms);
    }

    fn pass_turn(&mut self, at_ms: u64) {
        let (mover, next) = (self.turn(), self.next());
        let mut spent =
            self.times.accounts[mover].spend(self.control.of(mover), self.used_ms(at_ms));
        spent.left_ms = spent.left_ms.max(0);
        self.times.accounts[next] = self.standing(at_ms, next).0;
        self.times.accounts[mover] = spent;
        self.times.turn = next as u8;
        self.times.since_ms = self.times.since_ms.max(self.holds.play_ms(at_ms));
    }

    /// A player's account with any sand that has run into it, and the time used on this turn.
    fn standing(&self, at_ms: u64, player: usize) -> (Account, i64) {
        let (account, used_ms) = (self.times.accounts[player], self.used_ms(at_ms));
        match self.control.of(player) {
            _ if player == self.turn() => (account, used_ms),
            Control::Hourglass(_) if player == self.next() => {
                let sand_ms = self.allowance_ms().unwrap_or(0).max(0);
                (account.plus(used_ms.min(sand_ms)), 0)
            }
            _ => (account, 0),
        }
    }

    fn next(&self) -> usize {
        (1..self.players)
            .map(|step| (self.turn() + step) % self.players)
            .find(|&player| !self.times.accounts[player].is_out)
            .unwrap_or(self.turn())
    }

    fn allowance_ms(&self) -> Option<i64> {
        self.times.accounts[self.turn()].allowance_ms(self.control.of(self.turn()))
    }

    fn used_ms(&self, at_ms: u64) -> i64 {
        let used_ms = self
            .holds
            .play_ms(at_ms)
            .saturating_sub(self.times.since_ms);
        used_ms.min(u32::MAX.into()) as i64
    }

    fn when_used(&self, used_ms: i64) -> Option<u64> {
        self.holds
            .when(self.times.since_ms.saturating_add_signed(used_ms.max(0)))
    }
}
