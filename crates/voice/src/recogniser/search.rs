//! Walks the decoder along the phrases, all of them at once, a token at a time.

use std::collections::BTreeMap;

use ndarray::ArrayView1;

use super::phrases::{Ending, Phrases, Place};
use super::verdict::{Evidence, Fit};
use super::whisper::{Branch, Token, Whisper};

/// The most places that are followed at once, and for how many tokens. They bound the time.
const WIDTH: usize = 24;
const LENGTH: usize = 24;
/// How far a place may trail the best text of its length, and still be followed.
const REACH: f32 = 16.0;
/// How far it may trail a meaning that is complete, or an earlier spelling of the same letters.
const REACH_OF_RIVALS: f32 = 17.0;
const REACH_OF_SPELLINGS: f32 = 2.0;

/// A text that is about to be given to the decoder.
#[derive(Clone, Copy)]
struct Text {
    branch: Branch,
    first: Option<Token>,
    score: f32,
}

/// The spellings that have come to one place. The likeliest goes on for all of them.
struct Arrival {
    likeliest: Text,
    score: f32,
}

struct Search<'a> {
    whisper: &'a Whisper,
    phrases: &'a Phrases<'a>,
    /// The model's own choice of words, until it ends.
    free: Option<Branch>,
    wording: Vec<Token>,
    wording_score: f32,
    followed: Vec<(Place, Text)>,
    reached: BTreeMap<Place, f32>,
    fits: BTreeMap<usize, Fit>,
}

pub fn weigh(whisper: &Whisper, samples: &[f32], opening: &[Token], phrases: &Phrases) -> Evidence {
    let mut tree = whisper.listen(samples);
    let branch = tree.plant(opening);
    let mut search = Search {
        whisper,
        phrases,
        free: Some(branch),
        wording: Vec::new(),
        wording_score: 0.0,
        followed: vec![(
            Place::START,
            Text {
                branch,
                first: None,
                score: 0.0,
            },
        )],
        reached: BTreeMap::new(),
        fits: BTreeMap::new(),
    };
    for _ in 0..LENGTH {
        let followed = search.followed.iter().map(|(_, text)| text.branch);
        let branches: Vec<_> = followed.chain(search.free).collect();
        let (nodes, scores) = tree.grow(&branches);
        let mut grown: Vec<_> = nodes.zip(scores.rows()).collect();
        if let Some((node, scores)) = search.free.and_then(|_| grown.pop()) {
            search.write_freely(node, scores);
        }
        search.follow(&grown);
        if search.followed.is_empty() {
            break;
        }
    }
    search.evidence()
}

impl Search<'_> {
    fn write_freely(&mut self, node: usize, scores: ArrayView1<f32>) {
        let end = self.whisper.tokens().end();
        let likeliest = (0..end).max_by(|&a, &b| scores[a].total_cmp(&scores[b]));
        let token = likeliest.unwrap_or(end);
        let first = self.wording.first().copied();
        let ending = self.ending(first, scores);
        let goes_on = scores[token] > ending;
        self.wording_score += ending.max(scores[token]);
        self.free = goes_on.then_some(Branch::new(node, token));
        self.wording.extend(goes_on.then_some(token));
    }

    /// The score for a text to end here. Given only ten seconds of sound, Whisper often starts
    /// again with its `first` token instead of stopping.
    fn ending(&self, first: Option<Token>, scores: ArrayView1<f32>) -> f32 {
        let stopping = scores[self.whisper.tokens().end()];
        first.map_or(stopping, |it| either(stopping, scores[it]))
    }

    fn follow(&mut self, grown: &[(usize, ArrayView1<f32>)]) {
        let mut arrivals = BTreeMap::<Place, Arrival>::new();
        for (&(place, text), (node, scores)) in self.followed.iter().zip(grown) {
            let ending = self.ending(text.first, *scores);
            for &Ending {
                meaning,
                words,
                is_jargon,
            } in self.phrases.endings_at(place)
            {
                let fit = Fit {
                    meaning,
                    words,
                    is_jargon,
                    score: text.score + ending,
                };
                (self.fits.entry(meaning).and_modify(|it| it.add(fit))).or_insert(fit);
            }
            for (token, place) in self.phrases.steps_from(place) {
                let (branch, score) = (Branch::new(*node, token), text.score + scores[token]);
                let first = text.first.or(Some(token));
                let likeliest = Text {
                    branch,
                    first,
                    score,
                };
                (arrivals.entry(place).and_modify(|it| it.add(likeliest)))
                    .or_insert(Arrival { likeliest, score });
            }
        }
        self.choose(arrivals);
    }

    fn choose(&mut self, arrivals: BTreeMap<Place, Arrival>) {
        let best = (arrivals.values().map(|it| it.score)).fold(self.wording_score, f32::max);
        let rivals = self.fits.values().map(|it| it.merit() - REACH_OF_RIVALS);
        let floor = rivals.fold(best - REACH, f32::max);
        self.followed.clear();
        for (place, Arrival { likeliest, score }) in arrivals {
            let earlier = self.reached.entry(place).or_insert(score);
            *earlier = earlier.max(score);
            if score > floor.max(*earlier - REACH_OF_SPELLINGS) {
                self.followed.push((place, Text { score, ..likeliest }));
            }
        }
        (self.followed).sort_by(|a, b| b.1.score.total_cmp(&a.1.score));
        self.followed.truncate(WIDTH);
    }

    fn evidence(self) -> Evidence {
        let mut fits = Vec::from_iter(self.fits.into_values());
        fits.sort_by(|a, b| b.merit().total_cmp(&a.merit()));
        Evidence {
            fits,
            wording: self.whisper.tokens().text(&self.wording),
            wording_score: self.wording_score,
        }
    }
}

impl Arrival {
    fn add(&mut self, text: Text) {
        self.score = either(self.score, text.score);
        if text.score > self.likeliest.score {
            self.likeliest = text;
        }
    }
}

impl Fit {
    fn add(&mut self, other: Self) {
        if other.score > self.score {
            self.words = other.words;
        }
        self.score = either(self.score, other.score);
    }
}

/// Adds two probabilities that are given as logarithms.
fn either(a: f32, b: f32) -> f32 {
    a.max(b) + (-(a - b).abs()).exp().ln_1p()
}
