//! Which game is on the table, and what that game needs done.

use adoube_archive::{Archive, Error, GameId, StoredGame};
use adoube_game::{Effect, Prompt, Record, Seat};
use anyhow::{Result, ensure};
use shakmaty::Chess;

use super::Session;
use crate::table::machine::Machine;
use crate::table::request::NewGame;
use crate::table::{Start, Wishes, assist};

/// How long the end of a game between two engines is left to be looked at.
const INTERVAL_MS: u64 = 6_000;

/// What the table does besides the game that is kept.
#[derive(Default)]
pub struct Programme {
    /// The stored game that is being acted out, while the one that is kept waits.
    pub acted: Option<StoredGame>,
    next_game_ms: Option<u64>,
}

impl Programme {
    /// When the engine begins its next game against itself.
    pub fn deadline_ms(&self) -> Option<u64> {
        self.next_game_ms
    }
}

/// The stored game with this number, if there is anything in it to act out.
pub fn fit_to_act_out(archive: &Archive, id: GameId) -> Result<StoredGame> {
    let game = archive.game(id)?.ok_or(Error::NoSuchGame(id))?;
    ensure!(!game.record.moves.is_empty(), "game {id} has no moves");
    Ok(game)
}

impl Session {
    pub(super) fn start(&mut self, now_ms: u64, record: Record) -> Result<()> {
        self.keeper.begin(now_ms, &record)?;
        self.programme = Programme::default();
        self.brain.game.start(now_ms, record);
        self.carry_out_effects(now_ms);
        Ok(())
    }

    /// Starts another game like the one that is kept.
    pub(super) fn start_again(&mut self, now_ms: u64) -> Result<()> {
        let record = NewGame::like(&self.keeper.game().record).record(&self.brain.game)?;
        self.start(now_ms, record)
    }

    pub(super) fn act_out(&mut self, now_ms: u64, game: StoredGame) {
        self.carry_out_effects(now_ms);
        self.keeper.close_trace();
        self.brain.game.act_out(now_ms, &game.record);
        self.programme.acted = Some(game);
    }

    /// Has the board led back to the game that is kept.
    pub(super) fn go_back(&mut self, now_ms: u64) {
        if self.programme.acted.take().is_some() {
            self.keeper.open_trace(now_ms);
        }
        let record = self.keeper.game().record.clone();
        self.brain.game.start(now_ms, record);
    }

    /// An engine that plays itself goes on for ever.
    pub(super) fn keep_to_the_programme(&mut self, now_ms: u64) {
        let game = &self.brain.game;
        let has_person = game.record().seats.iter().any(|it| *it == Seat::Person);
        if has_person || game.is_acting() || !matches!(game.prompt(), Prompt::Over(_)) {
            self.programme.next_game_ms = None;
            return;
        }
        if *self
            .programme
            .next_game_ms
            .get_or_insert(now_ms + INTERVAL_MS)
            <= now_ms
        {
            self.programme.next_game_ms = None;
            if let Err(error) = self.start_again(now_ms) {
                self.keeper.report(now_ms, &error);
            }
        }
    }

    pub(super) fn carry_out_effects(&mut self, now_ms: u64) {
        let mut set_up_again = None;
        while let Some(effect) = self.brain.game.poll_effect() {
            let game = &self.brain.game;
            match effect {
                Effect::Changed if game.interlude().is_some() => {}
                Effect::Changed if self.keeper.game().record != *game.record() => {
                    self.keeper.save(now_ms, game.record());
                    if let Machine::Virtual(it) = &mut self.machine {
                        assist::finish_promotion(now_ms, game, &mut it.board);
                    }
                }
                Effect::Changed => {}
                Effect::SetUpAgain(start) => set_up_again = Some(start),
                Effect::Think(ticket, purpose) => {
                    self.thinker.think(ticket, purpose, game.record(), None);
                }
                Effect::StopThinking => self.thinker.stop(),
                Effect::Interlude(_) | Effect::Attempted { .. } | Effect::NextPuzzle => {}
                Effect::Trace(at_ms, input) => self.keeper.trace(at_ms, &input),
            }
        }
        self.keeper.mark_trace(self.brain.game.tracker().now_ms());
        if let Some(start) = set_up_again {
            self.follow_the_set_up(now_ms, start);
        }
    }

    /// Hands have set the pieces up again, which asks for the same once more.
    fn follow_the_set_up(&mut self, now_ms: u64, start: Chess) {
        if let Some(game) = self.programme.acted.clone() {
            return self.act_out(now_ms, game);
        }
        let wishes = Wishes {
            start: Some(Start::Fen(start)),
            ..Wishes::like(self.brain.game.record())
        };
        if let Err(error) = self.start(now_ms, wishes.new_game()) {
            self.keeper.report(now_ms, &error);
            self.go_back(now_ms);
        }
    }
}
