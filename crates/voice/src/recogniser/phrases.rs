//! The phrases that may be said, as a trie of their letters and digits.
//!
//! The model may write "Knight F3.", "knight f-3" or "KNIGHT, F 3". Leaving out everything but the
//! letters and digits lets one phrase stand for all of them, however they are cut into tokens.

use std::collections::{BTreeMap, HashMap};

use super::Meaning;
use super::whisper::Token;

/// The tokens without a letter that may stand anywhere in a phrase.
const PUNCTUATION: [&str; 7] = [" ", ",", ".", "!", "?", "-", " -"];

/// The tokens that spell each run of letters and digits.
pub struct Spellings(HashMap<Vec<u8>, Vec<Token>>);

/// How far into which phrases a text has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Place(usize);

pub struct Phrases<'a> {
    nodes: Vec<Node>,
    spellings: &'a Spellings,
}

/// The end of a phrase.
#[derive(Clone, Copy)]
pub struct Ending {
    pub meaning: usize,
    pub words: usize,
    pub is_jargon: bool,
}

#[derive(Default)]
struct Node {
    next: BTreeMap<u8, Place>,
    endings: Vec<Ending>,
}

impl Spellings {
    pub fn new<'a>(texts: impl Iterator<Item = (Token, &'a [u8])>) -> Self {
        let mut spellings = HashMap::<_, Vec<_>>::new();
        for (token, text) in texts {
            let letters = match str::from_utf8(text) {
                Ok(text) => letters(text),
                // Part of a letter, which the next token will finish.
                Err(_) => text.trim_ascii().into(),
            };
            if !letters.is_empty() || PUNCTUATION.iter().any(|it| it.as_bytes() == text) {
                spellings.entry(letters).or_default().push(token);
            }
        }
        Self(spellings)
    }

    fn of(&self, letters: &[u8]) -> &[Token] {
        self.0.get(letters).map_or(&[], Vec::as_slice)
    }
}

impl Place {
    pub const START: Self = Self(0);
}

impl<'a> Phrases<'a> {
    /// The most bytes of a token that are looked for. Longer words can be spelt in parts.
    const LONGEST_TOKEN: usize = 16;

    pub fn new(meanings: &[Meaning], spellings: &'a Spellings) -> Self {
        let mut nodes = vec![Node::default()];
        for (
            meaning,
            &Meaning {
                ref phrases,
                is_jargon,
            },
        ) in meanings.iter().enumerate()
        {
            for phrase in phrases {
                let mut place = Place::START;
                for letter in letters(phrase) {
                    let new = Place(nodes.len());
                    place = *nodes[place.0].next.entry(letter).or_insert(new);
                    nodes.extend((place == new).then(Node::default));
                }
                let endings = &mut nodes[place.0].endings;
                if place != Place::START && endings.iter().all(|it| it.meaning != meaning) {
                    let words = phrase.split_whitespace().count();
                    endings.push(Ending {
                        meaning,
                        words,
                        is_jargon,
                    });
                }
            }
        }
        Self { nodes, spellings }
    }

    /// One for each meaning that has a phrase which ends here.
    pub fn endings_at(&self, place: Place) -> &[Ending] {
        &self.nodes[place.0].endings
    }

    /// Every token that keeps to a phrase from here, and where it leads.
    pub fn steps_from(&self, place: Place) -> Vec<(Token, Place)> {
        let (mut steps, mut waiting) = (Vec::new(), vec![(place, Vec::new())]);
        while let Some((place, letters)) = waiting.pop() {
            steps.extend(self.spellings.of(&letters).iter().map(|&it| (it, place)));
            if letters.len() < Self::LONGEST_TOKEN {
                let next = self.nodes[place.0].next.iter();
                waiting.extend(next.map(|(&it, &next)| (next, [&letters[..], &[it]].concat())));
            }
        }
        steps
    }
}

fn letters(text: &str) -> Vec<u8> {
    let letters = text.chars().filter(|it| it.is_alphanumeric());
    String::from_iter(letters.flat_map(char::to_lowercase)).into()
}
