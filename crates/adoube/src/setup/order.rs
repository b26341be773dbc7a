//! Learning which of 64 numbered things lies under which square, in as few tries as is safe.

use adoube_board::{Direction, Walk};
use anyhow::Result;
use shakmaty::Square;

use crate::bench::{Bench, SPREADS, Seen, listing};

/// If nothing comes of this many tries at the start, the fault is not in single squares.
const HOPELESS_TRIES: usize = 3;

/// What the person can type in place of touching a square.
pub const WAYS_OUT: &str = "Type skip if nothing happens, or back after a slip.";

/// The thing of this number lies under this square.
pub type Clue = (usize, Square);

/// Gives the square of each thing, unless none of them works.
///
/// `try_out` finds a clue about the place from 0 to 63 that it is given, which may be a square or a
/// number. It is also told how far the work has got.
pub fn learn(
    bench: &mut Bench,
    things: &str,
    mut try_out: impl FnMut(&mut Bench, usize, &str) -> Result<Seen<Clue>>,
) -> Result<Option<[Square; 64]>> {
    let spread = SPREADS.as_flattened();
    let others = (0..64).filter(|place| !spread.contains(place));
    let places: Vec<_> = spread.iter().copied().chain(others).collect();
    let mut results: Vec<Option<Clue>> = Vec::new();
    let mut goal = 8;
    loop {
        let clues: Vec<Clue> = results.iter().flatten().copied().collect();
        if clues.is_empty() && results.len() == HOPELESS_TRIES {
            bench.say(format!(
                "The {things} do not work, so their order stays a guess. Let `adoube doctor` find \
                 the fault, and then run setup again."
            ));
            return Ok(None);
        }
        if results.len() == 64 {
            return Ok(Some(complete(bench, &clues)));
        }
        if results.len() == goal {
            let found = pattern(&clues, goal);
            if let Some((squares, words)) = &found {
                bench.say(format!("The {things} {words}."));
                if bench.confirm("Take the other squares on trust? With n, you try every one.")? {
                    return Ok(Some(*squares));
                }
            }
            goal = if found.is_none() && goal == 8 { 16 } else { 64 };
            if found.is_none() {
                bench.say(format!(
                    "No pattern so far, so {} more.",
                    goal - results.len()
                ));
            }
        }
        let progress = format!("{} of {goal}", results.len() + 1);
        match try_out(bench, places[results.len()], &progress)? {
            Seen::Done(clue) => match clues.iter().find(|it| it.0 == clue.0 || it.1 == clue.1) {
                Some((_, square)) => bench.say(format!("That was {square} before. {WAYS_OUT}")),
                None => results.push(Some(clue)),
            },
            Seen::Typed(word) if word == "skip" => results.push(None),
            Seen::Typed(word) if word == "back" => drop(results.pop()),
            Seen::Typed(_) => bench.say(WAYS_OUT),
        }
    }
}

/// The regular order that so many tries show, and words for it. One try in eight may have failed.
fn pattern(clues: &[Clue], tries: usize) -> Option<([Square; 64], String)> {
    if clues.len() < tries - tries / 8 {
        return None;
    }
    let fits = |walk: &Walk| clues.iter().all(|&(n, square)| walk.squares()[n] == square);
    if let Some(walk) = only(Walk::all().filter(fits)) {
        return Some((walk.squares(), describe(walk)));
    }
    // Eight clues fit some order of rows and columns, whatever they are. Eight more test it.
    let kinds = [(false, false), (false, true), (true, false), (true, true)];
    let orders = kinds.map(|(along_files, folded)| by_lines(clues, along_files, folded));
    let squares = only(orders.into_iter().flatten()).filter(|_| tries > 8)?;
    Some((
        squares,
        "keep to rows and columns, in an order of their own".into(),
    ))
}

/// The order in which each eight numbers share a line of the board and run along it alike, or to
/// and fro if `folded`. It is what comes of a matrix's wires in any order.
fn by_lines(clues: &[Clue], along_files: bool, folded: bool) -> Option<[Square; 64]> {
    let turn = |square: Square| match along_files {
        true => square.flip_diagonal(),
        false => square,
    };
    let column = |n: usize| match folded && n / 8 % 2 == 1 {
        true => 7 - n % 8,
        false => n % 8,
    };
    let (mut ranks, mut files) = ([None; 8], [None; 8]);
    for &(n, square) in clues {
        let (file, rank) = turn(square).coords();
        if *ranks[n / 8].get_or_insert(rank) != rank
            || *files[column(n)].get_or_insert(file) != file
        {
            return None;
        }
    }
    let mut squares = Square::ALL;
    for (n, square) in squares.iter_mut().enumerate() {
        *square = turn(Square::from_coords(files[column(n)]?, ranks[n / 8]?));
    }
    Square::ALL
        .iter()
        .all(|it| squares.contains(it))
        .then_some(squares)
}

/// After every square has been tried: the skipped ones get the numbers that are left.
fn complete(bench: &mut Bench, clues: &[Clue]) -> [Square; 64] {
    let is_unknown = |square: &Square| clues.iter().all(|clue| clue.1 != *square);
    let skipped: Vec<_> = Square::ALL.into_iter().filter(is_unknown).collect();
    if let Some((squares, _)) = pattern(clues, clues.len().max(16)) {
        return squares;
    }
    if skipped.len() > 1 {
        let skipped = listing(&skipped);
        bench.say(format!(
            "{skipped} are only guessed. Mend them, and run setup again."
        ));
    }
    let mut squares = Square::ALL;
    let unused = (0..64).filter(|&n| clues.iter().all(|clue| clue.0 != n));
    for (n, square) in clues.iter().copied().chain(unused.zip(skipped)) {
        squares[n] = square;
    }
    squares
}

fn describe(walk: Walk) -> String {
    let lines = match walk.direction {
        Direction::AlongRanks => "ranks",
        Direction::AlongFiles => "files",
    };
    let manner = if walk.serpentine { ", to and fro" } else { "" };
    format!("run from {} along the {lines}{manner}", walk.squares()[0])
}

fn only<T>(mut items: impl Iterator<Item = T>) -> Option<T> {
    items.next().filter(|_| items.next().is_none())
}

#[cfg(test)]
mod tests {
    use super::*;

    /// What is concluded from so many tries, by naming squares and by lighting numbers.
    fn conclusions(truth: [Square; 64], tries: usize) -> [Option<[Square; 64]>; 2] {
        let places = &SPREADS.as_flattened()[..tries];
        let all = || truth.into_iter().enumerate();
        let named = all().filter(|(_, square)| places.contains(&square.to_usize()));
        let lit = all().filter(|(n, _)| places.contains(n));
        [named.collect::<Vec<_>>(), lit.collect()].map(|it| Some(pattern(&it, tries)?.0))
    }

    #[test]
    fn eight_squares_tell_every_walk() {
        for truth in Walk::all().map(Walk::squares) {
            assert_eq!(conclusions(truth, 8), [Some(truth); 2]);
        }
    }

    #[test]
    fn sixteen_tell_rows_and_columns_in_any_order() {
        let mut rng = fastrand::Rng::with_seed(1);
        for _ in 0..200 {
            let [mut rows, mut columns] = [[0, 1, 2, 3, 4, 5, 6, 7]; 2];
            rng.shuffle(&mut rows);
            rng.shuffle(&mut columns);
            let truth = std::array::from_fn(|n| Square::new(8 * rows[n / 8] + columns[n % 8]));
            let truth = if rng.bool() {
                truth.map(Square::flip_diagonal)
            } else {
                truth
            };
            assert_eq!(conclusions(truth, 8), [None; 2]);
            assert_eq!(conclusions(truth, 16), [Some(truth); 2]);
        }
    }

    #[test]
    fn no_pattern_is_seen_where_there_is_none() {
        let (mut rng, mut truth) = (fastrand::Rng::with_seed(2), Square::ALL);
        for _ in 0..200 {
            rng.shuffle(&mut truth);
            assert_eq!(
                [conclusions(truth, 8), conclusions(truth, 16)],
                [[None; 2]; 2]
            );
        }
    }
}
