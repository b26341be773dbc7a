//! The results of a series of games, and how far they can be trusted.

use std::fmt;

use super::referee::Ending;

/// Standard errors either side of the mean that hold 95% of a normal distribution.
pub const Z_95: f64 = 1.96;

/// Results from the first player's side. Games come in pairs, from one opening with each colour.
#[derive(Default)]
pub struct Tally {
    games: Vec<(f64, Ending)>,
}

impl Tally {
    /// The headings of what [`Display`](fmt::Display) gives.
    pub const HEADINGS: &str =
        "Games | Won, drawn, lost | Score | Elo | Illegal moves | Lost on time";

    pub fn add(&mut self, points: f64, ending: Ending) {
        self.games.push((points, ending));
    }

    /// The share of the points.
    pub fn score(&self) -> f64 {
        self.games.iter().map(|game| game.0).sum::<f64>() / self.games.len() as f64
    }

    /// The 95% margin of the score. The games of a pair are not independent, so it counts pairs.
    fn margin(&self) -> Option<f64> {
        let pairs = self
            .games
            .chunks_exact(2)
            .map(|pair| (pair[0].0 + pair[1].0) / 2.0);
        let (count, score) = (pairs.len() as f64, self.score());
        let variance = pairs.map(|pair| (pair - score).powi(2)).sum::<f64>() / (count - 1.0);
        (count > 1.0 && variance > 0.0).then(|| Z_95 * (variance / count).sqrt())
    }

    fn count(&self, points: f64, ending: Option<Ending>) -> usize {
        let matches =
            |game: &&(f64, Ending)| game.0 == points && ending.is_none_or(|it| it == game.1);
        self.games.iter().filter(matches).count()
    }
}

impl fmt::Display for Tally {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let [won, drawn, lost] = [1.0, 0.5, 0.0].map(|points| self.count(points, None));
        let score = self.score();
        write!(
            f,
            "{} | {won}, {drawn}, {lost} | {:.1}%",
            self.games.len(),
            100.0 * score
        )?;
        match self.margin() {
            Some(margin) => {
                let [low, high] = [score - margin, score + margin].map(elo);
                write!(
                    f,
                    " ± {:.1} | {:+.0} ({low:+.0} to {high:+.0})",
                    100.0 * margin,
                    elo(score)
                )?;
            }
            None => write!(f, " | {:+.0}", elo(score))?,
        }
        for forfeit in [Ending::IllegalMove, Ending::Time] {
            let [ours, theirs] = [0.0, 1.0].map(|points| self.count(points, Some(forfeit)));
            write!(f, " | {ours} (opponent {theirs})")?;
        }
        Ok(())
    }
}

/// The difference in rating that a share of the points stands for.
pub fn elo(score: f64) -> f64 {
    let score = score.clamp(0.0, 1.0);
    400.0 * (score / (1.0 - score)).log10()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_margin_comes_from_pairs_and_forfeits_are_told_apart() {
        let mut tally = Tally::default();
        for _ in 0..25 {
            tally.add(1.0, Ending::Rules);
            tally.add(1.0, Ending::Time);
            tally.add(1.0, Ending::Agreement);
            tally.add(0.0, Ending::IllegalMove);
        }
        let row = "100 | 75, 0, 25 | 75.0% ± 7.0 | +191 (+131 to +263) | 25 (opponent 0) | 0 (opponent 25)";
        assert_eq!(tally.to_string(), row);
    }
}
