//! What the player does in the game. A move is only ever sent into the position that it was made in.

use alloc::format;

use adoube_game::Deed;
use shakmaty::{Move, Position};

use super::Followed;
use crate::lichess::switchboard::Outcome;
use crate::lichess::{Call, Client, Purpose};
use crate::{Event, News};

#[derive(Clone, Copy)]
pub struct Posted {
    m: Move,
    is_acknowledged: bool,
}

impl Client {
    /// Passes on what the player does in that game.
    pub fn send(&mut self, deed: Deed) {
        let Some(Followed {
            id,
            pairing: Some(pairing),
            posted,
            ..
        }) = &mut self.followed
        else {
            return;
        };
        let word = |is_yes| if is_yes { "yes" } else { "no" };
        let action = match deed {
            Deed::Move(_, m) => {
                *posted = Some(Posted {
                    m,
                    is_acknowledged: false,
                });
                format!("move/{}", m.to_uci(pairing.record.start.castles().mode()))
            }
            Deed::Draw(is_yes) => format!("draw/{}", word(is_yes)),
            Deed::TakeBack(is_yes) => format!("takeback/{}", word(is_yes)),
            // An offer in a position that can be claimed is taken for the claim.
            Deed::ClaimDraw => "draw/yes".into(),
            Deed::ClaimAbsence(true) => "claim-victory".into(),
            Deed::ClaimAbsence(false) => "claim-draw".into(),
            Deed::Abort => "abort".into(),
            Deed::Resign => "resign".into(),
        };
        let (purpose, call) = (
            Purpose::Deed(id.clone(), deed),
            Call::post(format!("/api/board/game/{id}/{action}"), &[]),
        );
        match deed {
            Deed::Move(..) => self.calls.ask_first(purpose, call),
            _ if self.calls.has(|it| *it == purpose) => {}
            _ => self.calls.ask(0, purpose, call),
        }
    }

    /// A move is never simply sent again: a fresh stream shows first whether it has arrived.
    pub(in crate::lichess) fn heed_the_move(&mut self, id: &str, ply: usize, outcome: Outcome) {
        let is_left = !self.is_following(id);
        let is_current = self.followed.as_ref().is_some_and(|it| it.is_current);
        let is_awaited = |it: &&mut Followed| it.id == id && it.moves.len() == ply;
        let followed = self.followed.as_mut().filter(is_awaited);
        match (outcome, followed.and_then(|it| it.posted.as_mut())) {
            (Outcome::Done(_), Some(posted)) => {
                posted.is_acknowledged = true;
                // A stream that is opening may have been begun before the move arrived.
                if !is_current {
                    self.reopen();
                }
            }
            (Outcome::Refused(..), Some(_)) => self.take_as_refused(),
            (_, Some(_)) => self.reopen(),
            (Outcome::Refused(_, reason), None) if is_left => self.tell(News::Refused(reason)),
            (Outcome::Broken(cause), None) if is_left => self.tell(News::Undelivered(cause)),
            (_, None) => {}
        }
    }

    /// Lichess takes a move in any position that allows it. So one that waits for its turn, as
    /// after a 429, may go only while a stream shows that its position still stands.
    pub(in crate::lichess) fn hold_back_a_blind_move(&mut self) {
        let is_blind = |it: &&Followed| !it.is_current || it.posted.is_none();
        if let Some(followed) = self.followed.as_ref().filter(is_blind) {
            self.calls.unask(|it| followed.is_moved_in_by(it));
        }
    }

    /// A fresh stream has begun, and lacks any move that is still posted.
    pub(super) fn see_to_the_posted_move(&mut self) {
        if let Some(followed) = &self.followed
            && let Some(posted) = followed.posted
            && !self.calls.has(|it| followed.is_moved_in_by(it))
        {
            match posted.is_acknowledged {
                true => self.take_as_refused(),
                false => self.send(Deed::Move(followed.moves.len(), posted.m)),
            }
        }
    }

    fn take_as_refused(&mut self) {
        if let Some(followed) = &mut self.followed {
            followed.posted = None;
            let (id, ply) = (followed.id.clone(), followed.moves.len());
            self.events
                .push_back(Event::Refused(self.site_of(&id), ply));
        }
    }
}

impl Followed {
    fn is_moved_in_by(&self, purpose: &Purpose) -> bool {
        matches!(purpose, Purpose::Deed(id, Deed::Move(..)) if *id == self.id)
    }
}
