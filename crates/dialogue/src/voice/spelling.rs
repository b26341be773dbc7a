//! The ways that a recogniser may write each word of chess.

use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::fmt::Display;

use adoube_words::{Words, role_id};
use shakmaty::{File, Rank, Role, Square};

use crate::typed::text::listed;

/// What the files are called. One phrase keeps to one of these.
#[derive(Clone, Copy)]
pub enum Alphabet {
    Letters,
    Nato,
    Anna,
}

/// A slot of a phrase, and all that may fill it.
pub type Slot<'a> = (&'static str, &'a [String]);

impl Alphabet {
    pub const ALL: [Self; 3] = [Self::Letters, Self::Nato, Self::Anna];

    pub fn file(self, words: &Words, file: File) -> Vec<String> {
        let keys = match self {
            Self::Letters => return list(words, &format!("listening.letter.{file}")),
            Self::Nato => [format!("nato.{file}"), format!("listening.nato.{file}")],
            Self::Anna => [format!("anna.{file}"), format!("listening.anna.{file}")],
        };
        lists(words, keys)
    }

    pub fn square(self, words: &Words, square: Square) -> Vec<String> {
        let (files, ranks) = (self.file(words, square.file()), rank(words, square.rank()));
        joined(&files, &ranks)
    }

    /// What `spell` gives in each alphabet.
    pub fn any(spell: impl FnMut(Self) -> Vec<String>) -> Vec<String> {
        Self::ALL.into_iter().flat_map(spell).collect()
    }
}

pub fn rank(words: &Words, rank: Rank) -> Vec<String> {
    let mut spellings = list(words, &format!("listening.rank.{rank}"));
    spellings.push(rank.to_string());
    spellings
}

pub fn role(words: &Words, role: Role) -> Vec<String> {
    let id = role_id(role);
    lists(
        words,
        [format!("role.{id}"), format!("listening.role.{id}")],
    )
}

/// The items of the phrase `key`. A lone letter or sign is for typing, and is no word.
pub fn names(words: &Words, key: &str) -> Vec<String> {
    let mut names = list(words, key);
    names.retain(|it| it.chars().nth(1).is_some());
    names
}

/// Each of `firsts` before each of `seconds`.
pub fn joined(firsts: &[String], seconds: &[String]) -> Vec<String> {
    let pairs = |first| {
        seconds
            .iter()
            .map(move |second| format!("{first} {second}"))
    };
    firsts.iter().flat_map(pairs).collect()
}

/// The items of the phrase `key`, with those of `slots` that it has filled in every way.
pub fn filled(words: &Words, key: &str, slots: &[Slot]) -> Vec<String> {
    let text = words
        .language()
        .text(key)
        .unwrap_or_default()
        .to_lowercase();
    let mut slots = slots.to_vec();
    let names = text.split('{').skip(1).map(str::trim_start);
    slots.retain(|(name, _)| names.clone().any(|it| it.starts_with(name)));
    let ways = slots.iter().map(|(_, fillings)| fillings.len()).product();
    let mut phrases = Vec::new();
    for mut way in 0..ways {
        let mut chosen = Vec::<(_, &dyn Display)>::new();
        for &(name, fillings) in &slots {
            chosen.push((name, &fillings[way % fillings.len()]));
            way /= fillings.len();
        }
        phrases.extend(listed(&words.phrase(key, &chosen)).map(String::from));
    }
    phrases
}

fn list(words: &Words, key: &str) -> Vec<String> {
    let text = words.language().text(key).unwrap_or_default();
    listed(text).map(str::to_lowercase).collect()
}

fn lists(words: &Words, keys: [String; 2]) -> Vec<String> {
    let mut items: Vec<_> = keys.iter().flat_map(|key| list(words, key)).collect();
    items.sort_unstable();
    items.dedup();
    items
}
