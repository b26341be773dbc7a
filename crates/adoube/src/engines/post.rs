//! A guest's place at the table, which it holds until it fails.

use shakmaty::Chess;

use super::guest::Guest;
use super::process::Failure;

/// A job that a guest may hold, and what people should know of it.
pub struct Post {
    guest: Option<Guest>,
    /// Such as "the opponent".
    title: &'static str,
    note: Option<String>,
}

impl Post {
    pub fn new(title: &'static str, guest: Option<Guest>) -> Self {
        let note = guest.as_ref().map(|guest| introduction(guest, title));
        Self { guest, title, note }
    }

    /// Who holds the post, or why ours does. Nothing if no guest was asked for.
    pub fn note(&self) -> Option<&str> {
        self.note.as_deref()
    }

    /// The guest's name, if it holds the post in a game from `start`.
    pub fn holder(&self, start: &Chess) -> Option<&str> {
        let guest = self.guest.as_ref().filter(|guest| guest.can_play(start));
        guest.map(Guest::name)
    }

    /// Has the guest do some `work` on the game from `start`. `None` leaves it to our engine.
    pub fn ask<T>(
        &mut self,
        start: &Chess,
        work: impl FnOnce(&mut Guest) -> Result<T, Failure>,
    ) -> Option<T> {
        let (guest, title) = (self.guest.as_mut()?, self.title);
        let name = guest.name().to_owned();
        if !guest.can_play(start) {
            self.note = Some(format!(
                "{name} does not know Chess960, so Adoube is {title} in this game."
            ));
            return None;
        }
        self.note = Some(introduction(guest, title));
        let dismiss = |failure| {
            self.note = Some(format!("{name} {failure}. Adoube takes over as {title}."));
        };
        let done = work(guest).map_err(dismiss).ok();
        self.guest.take_if(|_| done.is_none());
        done
    }
}

fn introduction(guest: &Guest, title: &str) -> String {
    format!("{} is {title}.", guest.name())
}
