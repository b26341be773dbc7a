//! Acting out, analysis and puzzles, for which the game that is kept waits.

use adoube_archive::Source;
use adoube_game::Interlude;
use anyhow::Result;

use super::Session;
use crate::puzzles;
use crate::table::programme::{Diversion, Fetched, Programme};
use crate::table::request::{Reply, ThemeJson};

impl Session {
    pub(super) fn divert(&mut self, now_ms: u64, diversion: Diversion) -> Result<()> {
        let fetched = diversion.fetch(self.keeper.archive(), &self.imported)?;
        self.put_on(now_ms, fetched)
    }

    pub(super) fn put_on(&mut self, now_ms: u64, fetched: Fetched) -> Result<()> {
        self.ensure_the_board_is_free()?;
        let game = &mut self.brain.game;
        let (source, drill) = match fetched {
            Fetched::ActOut(stored) => {
                game.act_out(now_ms, &stored.record);
                (Some(stored), None)
            }
            Fetched::Analyse(stored, plies) => {
                game.analyse(now_ms, &stored.record, plies)?;
                (Some(stored), None)
            }
            Fetched::Puzzle(puzzle, drill) => {
                game.set_puzzle(now_ms, puzzle)?;
                (None, Some(drill))
            }
        };
        self.programme = Programme {
            source,
            drill,
            ..Programme::default()
        };
        Ok(())
    }

    /// A trace holds only the game that is kept.
    pub(super) fn follow_the_interlude(&mut self, now_ms: u64, interlude: Option<Interlude>) {
        if interlude.is_some() {
            self.keeper.close_trace();
        } else if self.brain.game.interlude().is_none() {
            self.programme = Programme::default();
            self.keeper.open_trace(now_ms);
        }
    }

    pub(super) fn record_the_attempt(&mut self, is_solved: bool) {
        let Some(drill) = &mut self.programme.drill else {
            return;
        };
        drill.is_solved = Some(is_solved);
        match self
            .keeper
            .archive()
            .record_attempt(&drill.source, is_solved)
        {
            Ok(solver) => drill.solver_rating = solver.rating,
            Err(error) => {
                let note = self
                    .words()
                    .phrase("table.result-not-saved", &[("cause", &error)]);
                self.programme.trouble = Some(note);
            }
        }
    }

    pub(super) fn set_the_next_puzzle(&mut self, now_ms: u64) {
        let Some(drill) = &self.programme.drill else {
            return;
        };
        let next = Diversion::Puzzles(drill.wish.clone());
        // Own puzzles come in order, so one that is skipped must go to the back. None is rated.
        if drill.is_solved.is_none() && matches!(drill.source, Source::Mistake { .. }) {
            self.record_the_attempt(false);
        }
        if let Err(error) = self.divert(now_ms, next) {
            self.programme.trouble = Some(super::sentence(&error));
        }
    }

    /// What there is to choose from.
    pub(super) fn puzzles_on_offer(&self) -> Result<Reply> {
        let library = puzzles::library(&self.imported)?;
        let (imported, solver) = (library.count()?, self.keeper.archive().solver()?);
        let themes = library.themes()?.into_iter();
        Ok(Reply::Puzzles {
            imported,
            own: solver.own_puzzles,
            rating: solver.rating,
            tried: solver.tried,
            solved: solver.solved,
            themes: themes
                .map(|(theme, count)| ThemeJson { theme, count })
                .collect(),
            advice: (imported == 0).then(|| {
                let how = puzzles::how_to_import(self.words());
                format!("{} {how}", self.words().text("table.no-puzzles"))
            }),
        })
    }
}
