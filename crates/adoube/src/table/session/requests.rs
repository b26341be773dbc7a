//! Carries out what a page asks.

use adoube_archive::GameId;
use adoube_game::NotNow;
use adoube_sim::{Gesture, PieceId};
use anyhow::{Context, Result};

use super::{Session, games};
use crate::table::machine::Machine;
use crate::table::request::{Reply, Request, SquareJson};
use crate::table::{assist, view};

impl Session {
    /// Carries out a request, and gives the reply to it if there is one.
    pub(super) fn reply_to(&mut self, now_ms: u64, json: &str) -> Option<Reply> {
        self.broadcaster.hurry();
        self.request(now_ms, json).unwrap_or_else(|error| {
            let text = adoube_words::capitalised(format!("{error:#}."));
            Some(Reply::Refused { text })
        })
    }

    fn request(&mut self, now_ms: u64, json: &str) -> Result<Option<Reply>> {
        let game = &self.brain.game;
        let physical =
            |square: Option<SquareJson>| square.map(|square| assist::physical(game, square.0));
        let mut hand = |gesture| -> Result<()> {
            Ok(self.machine.virtual_only()?.board.hand(now_ms, gesture)?)
        };
        match serde_json::from_str(json).context("the request cannot be read")? {
            Request::Lift { id } => hand(Gesture::Lift(PieceId(id)))?,
            Request::Over { id, square } => hand(Gesture::Over(PieceId(id), physical(square)))?,
            Request::Put { id, square } => hand(Gesture::Put(PieceId(id), physical(square)))?,
            Request::Command { command } => self.command(now_ms, &command)?,
            Request::New(wanted) => {
                self.start(now_ms, wanted.record(game)?)?;
                return Ok(Some(Reply::Started));
            }
            Request::Act { id } => {
                let game = games::fit_to_act_out(self.keeper.archive(), GameId(id))?;
                self.act_out(now_ms, game);
                return Ok(Some(Reply::Started));
            }
            Request::Rig(rig) => {
                let rig = rig.turned_if(game.tracker().is_turned());
                (self.machine.virtual_only()?).rebuild(now_ms, rig, &mut self.brain);
            }
            Request::Mishap { kind } => self.machine.virtual_only()?.suffer(now_ms, kind)?,
        }
        Ok(None)
    }

    fn command(&mut self, now_ms: u64, id: &str) -> Result<()> {
        let game = &mut self.brain.game;
        let mut commands = game.commands().into_iter();
        match (id, &mut self.machine) {
            _ if let Some(command) = commands.find(|&it| adoube_words::command_id(it) == id) => {
                game.command(now_ms, command)?;
            }
            (view::AGAIN, _) => self.start_again(now_ms)?,
            (view::BACK, _) if game.is_acting() => self.go_back(now_ms),
            (_, Machine::Virtual(it)) => it.do_chore(now_ms, game, id)?,
            _ => return Err(NotNow.into()),
        }
        Ok(())
    }
}
