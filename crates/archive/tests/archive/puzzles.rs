//! The library of puzzles, and the solver's rating.

use std::collections::HashSet;

use adoube_archive::{Added, Archive, Error, Library, Problem, Source};

use crate::Shelf;
use crate::puzzle_files::{read, row};

fn add(library: &mut Library, file: &str) -> Added {
    let rows: Vec<_> = read(file.as_bytes())
        .into_iter()
        .map(Result::unwrap)
        .collect();
    library.add(&rows).unwrap()
}

fn stocked(shelf: &Shelf) -> (Library, Archive) {
    let mut library = Library::open(&shelf.path().with_file_name("puzzles.sqlite")).unwrap();
    let rows = [
        ("easy", 600, "mate"),
        ("fair", 1210, "mate fork"),
        ("even", 1220, "Mate"),
        ("hard", 2400, "fork"),
    ];
    let file = rows
        .map(|(id, rating, themes)| row(id, rating, themes))
        .concat();
    assert_eq!(add(&mut library, &file).new, 4);
    (library, shelf.open())
}

fn id(source: &Source) -> String {
    match source {
        Source::Lichess { id, .. } => id.clone(),
        Source::Mistake { .. } => panic!("{source:?} is not from the library"),
    }
}

#[test]
fn importing_twice_adds_nothing() {
    let shelf = Shelf::new();
    let (mut library, _) = stocked(&shelf);
    let added = add(
        &mut library,
        &(row("easy", 600, "mate") + &row("hard", 9, "pin").replace("5ppp", "4pppp")),
    );
    assert_eq!((added.new, added.known), (0, 1));
    assert_eq!(added.refused[0].problem, Problem::IdTaken("hard".into()));
    assert_eq!(library.count().unwrap(), 4);
    let themes: Vec<_> = library
        .themes()
        .unwrap()
        .into_iter()
        .map(|(name, count)| (name.to_lowercase(), count))
        .collect();
    assert_eq!(themes, [("fork".into(), 2), ("mate".into(), 3)]);
}

#[test]
fn puzzles_are_chosen_by_rating_and_theme() {
    let shelf = Shelf::new();
    let (library, archive) = stocked(&shelf);
    let choose = |rating, theme, seed| {
        library
            .choose(&archive, rating, theme, seed)
            .unwrap()
            .map(|it| id(&it.source))
    };
    assert_eq!(choose(3000, None, 0).unwrap(), "hard");
    assert_eq!(choose(500, Some("FORK"), 0).unwrap(), "fair");
    assert_eq!(choose(500, Some("pin"), 0), None);
    let seen: HashSet<_> = (0..30)
        .filter_map(|seed| choose(1200, None, seed))
        .collect();
    assert_eq!(seen, ["fair".into(), "even".into()].into());
}

#[test]
fn none_is_repeated_until_all_are_tried_and_only_first_attempts_are_rated() {
    let shelf = Shelf::new();
    let (library, archive) = stocked(&shelf);
    let attempt = |solved| {
        let source = library
            .choose(&archive, 1200, Some("fork"), 1)
            .unwrap()
            .unwrap()
            .source;
        (
            id(&source),
            archive.record_attempt(&source, solved).unwrap().rating,
        )
    };
    assert_eq!(attempt(true), ("fair".into(), 1282));
    assert_eq!(attempt(false), ("hard".into(), 1282));
    assert_eq!(attempt(true), ("hard".into(), 1282));
    assert_eq!(attempt(false), ("fair".into(), 1282));
}

#[test]
fn the_archive_is_not_taken_for_a_library() {
    let shelf = Shelf::new();
    shelf.open();
    assert!(matches!(
        Library::open(&shelf.path()),
        Err(Error::Damaged(_))
    ));
}
