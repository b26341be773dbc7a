//! Named players round one clock, and what they have done to it.

use std::collections::VecDeque;

use adoube_clock::{Clock, Hold, TimeControl};
use adoube_words::Words;
use anyhow::{Result, bail, ensure};
use serde::{Deserialize, Serialize};
use shakmaty::Color;

const VERSION: u32 = 1;
const MAX_UNDOS: usize = 50;
const MAX_NAME_CHARS: usize = 24;

/// One game on the stand-alone clock. Whatever stops the clock, a flag too, is a pause.
pub struct Sitting {
    clock: Clock,
    /// As typed, so possibly empty.
    names: Vec<String>,
    is_started: bool,
    /// The clock as saved just before each step that can be undone, oldest first.
    undos: VecDeque<String>,
}

/// How a sitting stands.
#[derive(Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub enum Phase {
    /// Any press starts it.
    Ready,
    /// The mover is being charged.
    Running,
    /// Nobody is.
    Paused,
    /// The mover's flag has fallen, and at least two others can go on.
    Flagged,
    /// Only one player is left with time.
    Over,
}

#[derive(Deserialize, Serialize)]
struct Saved {
    version: u32,
    clock: String,
    names: Vec<String>,
    is_started: bool,
    undos: VecDeque<String>,
}

impl Sitting {
    /// One player for each name.
    pub fn new(names: &[String], control: TimeControl) -> Result<Self> {
        let names: Vec<_> = names.iter().map(|name| name.trim().to_owned()).collect();
        let is_short = |name: &String| name.chars().count() <= MAX_NAME_CHARS;
        ensure!(
            names.iter().all(is_short),
            "a name can be at most {MAX_NAME_CHARS} characters long"
        );
        Ok(Self {
            clock: paused(Clock::new(control, names.len(), 0)?),
            names,
            is_started: false,
            undos: VecDeque::new(),
        })
    }

    /// What is there before anybody has set the clock.
    pub fn usual() -> Result<Self> {
        Self::new(&[String::new(), String::new()], "5+3".parse()?)
    }

    /// The sitting as text that holds no date.
    pub fn save(&self, now_ms: u64) -> String {
        let saved = Saved {
            version: VERSION,
            clock: self.clock.save(now_ms).to_string(),
            names: self.names.clone(),
            is_started: self.is_started,
            undos: self.undos.clone(),
        };
        serde_json::json!(saved).to_string()
    }

    /// A saved sitting, paused.
    pub fn restore(text: &str) -> Result<Self> {
        let saved: Saved = serde_json::from_str(text)?;
        ensure!(saved.version == VERSION, "another version saved it");
        let clock = paused(Clock::restore(&saved.clock)?);
        ensure!(saved.names.len() == clock.players(), "it is damaged");
        Ok(Self {
            clock,
            names: saved.names,
            is_started: saved.is_started,
            undos: saved.undos,
        })
    }

    /// The clock itself.
    pub fn clock(&self) -> &Clock {
        &self.clock
    }

    /// The names as they were typed.
    pub fn names(&self) -> &[String] {
        &self.names
    }

    /// What to call a player.
    pub fn name(&self, player: usize, words: &Words) -> String {
        match self.names[player].as_str() {
            "" if self.names.len() == 2 => words.side(Color::from_white(player == 0)),
            "" => words.phrase("table.clock.player", &[("number", &(player + 1))]),
            name => name.into(),
        }
    }

    /// How it stands.
    pub fn phase(&self, now_ms: u64) -> Phase {
        let is_in = |&player: &usize| !self.clock.dial(now_ms, player).is_out;
        let still_in = (0..self.clock.players()).filter(is_in).count();
        match (still_in, self.clock.flag(now_ms)) {
            (..2, _) | (2, Some(_)) => Phase::Over,
            (_, Some(_)) => Phase::Flagged,
            _ if self.clock.is_running() => Phase::Running,
            _ if self.is_started => Phase::Paused,
            _ => Phase::Ready,
        }
    }

    /// Whether there is a step to undo.
    pub fn can_undo(&self) -> bool {
        !self.undos.is_empty()
    }

    /// Stops the clock at a fallen flag, so that time given to that player does not run at once.
    pub fn advance(&mut self, now_ms: u64) {
        if let Some(flag) = self.clock.flag(now_ms) {
            self.pause(flag.at_ms);
        }
    }

    /// A player's side is pressed. As on any clock, that does nothing out of turn.
    pub fn press(&mut self, now_ms: u64, player: usize) -> Result<()> {
        self.check(player)?;
        match self.phase(now_ms) {
            Phase::Ready => self.resume(now_ms)?,
            Phase::Paused => bail!("the clock is paused"),
            Phase::Running if player == self.clock.turn() => {
                self.remember(now_ms);
                self.clock.press(now_ms)?;
            }
            Phase::Running | Phase::Flagged | Phase::Over => {}
        }
        Ok(())
    }

    /// Charges nobody until [`resume`](Self::resume).
    pub fn pause(&mut self, now_ms: u64) {
        self.clock.hold(now_ms, Hold::Pause);
    }

    /// Starts the clock, or goes on, without a player whose flag has fallen.
    pub fn resume(&mut self, now_ms: u64) -> Result<()> {
        if self.phase(now_ms) == Phase::Flagged {
            self.drop_out(now_ms, self.clock.turn())?;
        }
        ensure!(self.phase(now_ms) != Phase::Over, "the game is over");
        self.is_started = true;
        self.clock.release(now_ms, Hold::Pause);
        Ok(())
    }

    /// Puts every time back to the moment before the last press, correction or dropping out.
    pub fn undo(&mut self, now_ms: u64) -> Result<()> {
        let Some(earlier) = self.undos.pop_back() else {
            bail!("there is nothing to undo");
        };
        let was_running = self.clock.is_running();
        self.clock = paused(Clock::restore(&earlier)?);
        if was_running {
            self.clock.release(now_ms, Hold::Pause);
        }
        Ok(())
    }

    /// The others go on without `player`.
    pub fn drop_out(&mut self, now_ms: u64, player: usize) -> Result<()> {
        ensure!(self.phase(now_ms) != Phase::Over, "the game is over");
        self.correct(now_ms, player, |clock| clock.retire(now_ms, player))?;
        if self.phase(now_ms) == Phase::Over {
            self.pause(now_ms);
        }
        Ok(())
    }

    /// Makes an arbiter's `change` to a player who is still in the game.
    pub fn correct(
        &mut self,
        now_ms: u64,
        player: usize,
        change: impl FnOnce(&mut Clock),
    ) -> Result<()> {
        self.check(player)?;
        let is_out = self.clock.dial(now_ms, player).is_out;
        ensure!(
            !is_out,
            "{} has dropped out",
            self.name(player, &Words::default())
        );
        self.remember(now_ms);
        change(&mut self.clock);
        Ok(())
    }

    fn check(&self, player: usize) -> Result<()> {
        let players = self.clock.players();
        ensure!(player < players, "the clock is set for {players} players");
        Ok(())
    }

    fn remember(&mut self, now_ms: u64) {
        if self.undos.len() >= MAX_UNDOS {
            self.undos.pop_front();
        }
        self.undos.push_back(self.clock.save(now_ms).to_string());
    }
}

/// A new or restored clock, held by nothing but a pause.
fn paused(mut clock: Clock) -> Clock {
    clock.hold(0, Hold::Pause);
    clock.start(0);
    clock
}
