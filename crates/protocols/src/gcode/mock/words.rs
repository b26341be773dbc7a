//! A line of G-code as letters, each with its number.

use alloc::vec::Vec;

use adoube_motion::Vec2;

#[derive(Clone, Debug)]
pub struct Words(Vec<(char, Option<f32>)>);

impl Words {
    /// `None` if the line does not begin with a letter.
    pub fn parse(line: &str) -> Option<Self> {
        let mut words = Vec::new();
        let mut rest = line.trim();
        while let Some(letter) = rest.chars().next() {
            rest = rest.strip_prefix(|it: char| it.is_ascii_alphabetic())?;
            let end = rest.find(|it: char| it.is_ascii_alphabetic());
            let (number, after) = rest.split_at(end.unwrap_or(rest.len()));
            words.push((letter.to_ascii_uppercase(), number.trim().parse().ok()));
            rest = after;
        }
        Some(Self(words))
    }

    /// The `G` and `M` words. A number that is missing or not whole reads as the largest.
    pub fn commands(&self) -> impl Iterator<Item = (char, u16)> {
        let words = self.0.iter().filter(|word| matches!(word.0, 'G' | 'M'));
        words.map(|&(letter, number)| {
            let whole = number.filter(|&it| it == f32::from(it as u16));
            (letter, whole.map_or(u16::MAX, |it| it as u16))
        })
    }

    pub fn has(&self, letter: char) -> bool {
        self.0.iter().any(|word| word.0 == letter)
    }

    pub fn has_every_number(&self) -> bool {
        self.0.iter().all(|word| word.1.is_some())
    }

    pub fn get(&self, letter: char) -> Option<f32> {
        self.0.iter().find(|word| word.0 == letter)?.1
    }

    /// X and Y, or those of `otherwise` where the line has none.
    pub fn place(&self, otherwise: Vec2) -> Vec2 {
        Vec2::new(
            self.get('X').unwrap_or(otherwise.x),
            self.get('Y').unwrap_or(otherwise.y),
        )
    }
}
