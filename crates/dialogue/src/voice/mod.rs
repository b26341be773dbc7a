//! All that can be said now, for a recogniser that listens for nothing else.
//!
//! Each phrase stands for a typed line, and typing decides what that means. So speech can do only
//! what typing can, and "knight d2" asks which knight in just the same way.

mod commands;
mod moves;
mod spelling;

use alloc::string::String;
use alloc::vec::Vec;

use adoube_game::Game;
use shakmaty::Square;

use crate::Dialogue;
use crate::context::Context;
use crate::intent::Intent;

/// One thing that can be meant, and the ways to say it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sayable {
    /// What to give to [`Dialogue::hear`] for it.
    pub line: String,
    /// As a recogniser might write them, so "night f three" is among them.
    pub phrases: Vec<String>,
}

impl Sayable {
    /// Whether it is a move or names a square, and so is unlike everyday speech.
    pub fn is_jargon(&self) -> bool {
        let is_square = |pair: &[u8]| Square::from_ascii(pair).is_ok();
        self.line.starts_with("O-O") || self.line.as_bytes().windows(2).any(is_square)
    }
}

struct Vocabulary<'a> {
    dialogue: &'a Dialogue,
    context: &'a Context<'a>,
    entries: Vec<(Intent, Sayable)>,
}

impl Dialogue {
    /// The moves, commands and answers that mean something now, each meaning once.
    ///
    /// Files may be called by their letters or by any style's words, whatever the settings.
    pub fn vocabulary(&self, game: &Game) -> Vec<Sayable> {
        let mut vocabulary = Vocabulary {
            dialogue: self,
            context: &self.setup.context(game),
            entries: Vec::new(),
        };
        vocabulary.add_moves();
        vocabulary.add_commands();
        vocabulary.add_answers();
        let tidy = |(_, mut it): (_, Sayable)| {
            it.phrases.sort_unstable();
            it.phrases.dedup();
            it
        };
        vocabulary.entries.into_iter().map(tidy).collect()
    }
}

impl Vocabulary<'_> {
    /// Adds ways to say `line`, if it means anything now.
    fn add(&mut self, line: String, phrases: Vec<String>) {
        if let Ok(intent) = self.dialogue.meaning(self.context.game, &line) {
            self.add_as(intent, line, phrases);
        }
    }

    fn add_as(&mut self, intent: Intent, line: String, phrases: Vec<String>) {
        match self.entries.iter_mut().find(|it| it.0 == intent) {
            Some((_, known)) => known.phrases.extend(phrases),
            None if phrases.is_empty() => {}
            None => self.entries.push((intent, Sayable { line, phrases })),
        }
    }
}
