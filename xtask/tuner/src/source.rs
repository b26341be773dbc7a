//! The engine's weights as one list, and the way back into their source file.

use std::sync::LazyLock;

use adoube_engine::eval::Term;
use anyhow::{Result, ensure};

/// A middlegame and an endgame value.
pub type Pair = [f32; 2];

/// The weights that the engine was built with, in the order of their file.
pub fn current() -> Vec<Pair> {
    let weights = Term::ALL.iter().flat_map(|term| term.weights());
    weights
        .map(|it| [it.middlegame() as f32, it.endgame() as f32])
        .collect()
}

/// Where the weight at `index` of `term` is in that list.
pub fn place(term: Term, index: usize) -> usize {
    static FIRST: LazyLock<Vec<usize>> = LazyLock::new(|| {
        let before = |term: usize| Term::ALL[..term].iter().map(|it| it.weights().len()).sum();
        (0..Term::ALL.len()).map(before).collect()
    });
    FIRST[term as usize] + index
}

/// `source` with each pair of numbers in brackets replaced by the next of `weights`.
pub fn rewrite(source: &str, weights: &[Pair]) -> Result<String> {
    let is_pair = |text: &str| {
        let numbers: Vec<_> = text
            .split(',')
            .map(|number| number.trim().parse::<i32>())
            .collect();
        matches!(numbers[..], [Ok(_), Ok(_)])
    };
    let (mut written, mut pairs) = (String::new(), 0);
    for piece in source.split_inclusive('(') {
        match piece.split_once(')').filter(|(inside, _)| is_pair(inside)) {
            Some((_, rest)) => {
                let [middlegame, endgame] = weights
                    .get(pairs)
                    .unwrap_or(&[0.0; 2])
                    .map(|it| it.round() as i32);
                written += &format!("{middlegame:4},{endgame:4}){rest}");
                pairs += 1;
            }
            None => written += piece,
        }
    }
    ensure!(
        pairs == weights.len(),
        "it has {pairs} weights, and the engine {}",
        weights.len()
    );
    Ok(written)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_numbers_change() {
        let source = "/// A pawn (any).\nPawn = [(1, 2), (-3,4)];";
        let written = rewrite(source, &[[70.4, 99.6], [-0.2, -120.0]]).unwrap();
        assert_eq!(
            written,
            "/// A pawn (any).\nPawn = [(  70, 100), (   0,-120)];"
        );
        assert!(rewrite(source, &[[0.0; 2]]).is_err());
    }

    #[test]
    fn the_engines_file_holds_its_weights_in_order() {
        let source = include_str!("../../../crates/engine/src/eval/weights.rs");
        assert_eq!(rewrite(source, &current()).unwrap(), source);
    }
}
