//! Draws, takebacks and claims, which online are only ever asked for.

use alloc::vec::Vec;

use shakmaty::{Color, Position};

use super::Post;
use crate::game::commands::those_that_apply;
use crate::game::{Connection, Game};
use crate::{Command, Deed, Effect, Note, Ruling};

impl Game {
    pub(in crate::game) fn server_commands(&self) -> Vec<Command> {
        let (Some(ruling), Some(us)) = (self.live_ruling(), self.lone_person()) else {
            return Vec::new();
        };
        let has_begun = ruling.moves.len() >= 2;
        let has_moved = ruling.moves.len() > usize::from(self.record.start.turn() != us);
        let may_ask = has_moved && ruling.takeback_offer.is_none();
        let may_claim = self.claimable_draw().is_some() || self.may_claim_absence();
        those_that_apply([
            (
                Command::TakeBack,
                may_ask && !self.record.rules.no_takebacks,
            ),
            (Command::AcceptTakeback, ruling.takeback_offer == Some(!us)),
            (Command::DeclineTakeback, ruling.takeback_offer == Some(!us)),
            (Command::ClaimWin, self.may_claim_absence()),
            (Command::ClaimDraw, may_claim),
            (Command::AcceptDraw, ruling.draw_offer == Some(!us)),
            (Command::DeclineDraw, ruling.draw_offer == Some(!us)),
            (
                Command::OfferDraw(us),
                has_begun && ruling.draw_offer.is_none(),
            ),
            (Command::Abort, !has_begun),
            (Command::Resign(us), has_begun),
        ])
    }

    /// What `command` asks of the server, if it is for the server to carry out.
    pub(in crate::game) fn deed_for(&self, command: Command) -> Option<Deed> {
        Some(match command {
            _ if !self.record.is_online() => return None,
            Command::TakeBack | Command::AcceptTakeback => Deed::TakeBack(true),
            Command::DeclineTakeback => Deed::TakeBack(false),
            Command::OfferDraw(_) | Command::AcceptDraw => Deed::Draw(true),
            Command::DeclineDraw => Deed::Draw(false),
            Command::ClaimDraw if self.claimable_draw().is_some() => Deed::ClaimDraw,
            Command::ClaimDraw => Deed::ClaimAbsence(false),
            Command::ClaimWin => Deed::ClaimAbsence(true),
            Command::Abort => Deed::Abort,
            Command::Resign(_) => Deed::Resign,
            _ => return None,
        })
    }

    pub(in crate::game) fn send(&mut self, deed: Deed) {
        // An engine allows a takeback at once, and no ruling shows the request.
        self.server.expects_a_takeback |= deed == Deed::TakeBack(true);
        self.server.upshot = None;
        self.effects.push_back(Effect::Send(deed));
    }

    pub(in crate::game) fn server_notes(&self) -> impl Iterator<Item = Note> + use<> {
        let (server, ruling) = (&self.server, self.live_ruling());
        let notes = [
            match server.line {
                Connection::Awaited => Some(Note::Connecting),
                Connection::Lost => Some(Note::ServerLost),
                Connection::Back => Some(Note::ServerIsBack),
                Connection::Up => None,
            },
            (server.post != Post::Nothing && server.overdue_ms <= self.tracker.now_ms())
                .then_some(Note::MoveUnconfirmed),
            server.upshot.clone(),
            server.absence.map(|_| match self.may_claim_absence() {
                true => Note::MayClaimWin,
                false => Note::OpponentGone,
            }),
            ruling.and_then(|it| it.draw_offer).map(Note::DrawOffered),
            (ruling.and_then(|it| it.takeback_offer)).map(Note::TakebackAsked),
        ];
        let is_live = self.record.is_live();
        notes.into_iter().flatten().filter(move |_| is_live)
    }

    /// Sees what has come of the offers that stood before `new`.
    pub(super) fn note_the_offers(&mut self, new: &Ruling) {
        let (us, server) = (self.lone_person(), &mut self.server);
        let Some(old) = &server.ruling else { return };
        let has_lapsed = |offer: fn(&Ruling) -> Option<Color>| {
            offer(old).filter(|_| offer(new).is_none() && new.moves.len() >= old.moves.len())
        };
        let refused_takeback = has_lapsed(|it| it.takeback_offer);
        if refused_takeback.is_some() || new.moves.len() > old.moves.len() {
            server.expects_a_takeback = false;
        }
        server.expects_a_takeback |= new.takeback_offer.is_some();
        if us.is_some() && refused_takeback == us {
            server.upshot = Some(Note::TakebackDeclined);
        } else if us.is_some() && has_lapsed(|it| it.draw_offer) == us {
            server.upshot = Some(Note::DrawDeclined);
        }
    }

    fn may_claim_absence(&self) -> bool {
        (self.server.absence.flatten()).is_some_and(|from_ms| from_ms <= self.tracker.now_ms())
    }

    /// The ruling on a game that is on the board and not over, while the server can be reached.
    fn live_ruling(&self) -> Option<&Ruling> {
        let is_live = self.record.is_live() && self.server.line.is_up();
        (self.server.ruling.as_ref()).filter(|it| is_live && it.ending.is_none())
    }
}
