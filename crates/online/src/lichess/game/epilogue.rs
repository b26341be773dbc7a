//! The results of games that have ended away from the board.

use alloc::boxed::Box;
use alloc::string::String;

use adoube_game::{Record, Ruling};

use super::stream;
use crate::lichess::messages::Pairing;
use crate::lichess::switchboard::Outcome;
use crate::lichess::{Client, Purpose};
use crate::{Event, News};

impl Client {
    /// Asks how a stored game ended that the server no longer lists.
    pub(in crate::lichess) fn settle_a_game(&mut self) {
        let is_listed = |id: &String| {
            self.attendance
                .iter()
                .flat_map(|it| it.games())
                .any(|it| it.id == *id)
        };
        if let Some(at) = self.unsettled.iter().position(|id| !is_listed(id))
            && !self.calls.has(|it| matches!(it, Purpose::Epilogue(_)))
        {
            let id = self.unsettled.remove(at);
            if !self.is_following(&id) {
                self.calls
                    .ask(0, Purpose::Epilogue(id.clone()), stream(&id));
            }
        }
    }

    pub(in crate::lichess) fn heed_an_epilogue(&mut self, id: &str, outcome: Outcome) {
        let Outcome::Message(full) = outcome else {
            return;
        };
        self.calls.hang_up(|it| matches!(it, Purpose::Epilogue(_)));
        let pairing = self
            .my_id()
            .and_then(|me| Pairing::read(&full, me, self.site_of(id)));
        if let Some(pairing) = pairing
            && let Some(Ruling {
                moves,
                ending: Some(ending),
                ..
            }) = pairing.ruling(&full["state"])
        {
            self.tell(News::Ended(pairing.opponent(), ending));
            let record = Record {
                moves,
                ending: Some(ending),
                ..pairing.record
            };
            self.events.push_back(Event::Concluded(Box::new(record)));
        }
    }
}
