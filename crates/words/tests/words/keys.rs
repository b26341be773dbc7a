//! Holds the phrase files against each other, and against the code of the whole workspace.

use std::fs;
use std::path::{Path, PathBuf};

use adoube_words::Language;

/// Names of files look like keys.
const EXTENSIONS: [&str; 8] = ["pgn", "js", "css", "html", "toml", "txt", "json", "wav"];

fn files_under(folder: &Path) -> Vec<(PathBuf, String)> {
    let mut files = Vec::new();
    for entry in fs::read_dir(folder).unwrap() {
        let path = entry.unwrap().path();
        match fs::read_to_string(&path) {
            Ok(text) => files.push((path, text)),
            Err(_) if path.is_dir() => files.extend(files_under(&path)),
            Err(_) => {}
        }
    }
    files
}

/// Leaves out those that name the keys of a board file, which has a `display` of its own.
fn rust_sources() -> Vec<(PathBuf, String)> {
    let is_of_a_board = |path: &Path| path.starts_with("../board") || path.ends_with("patient.rs");
    let crates = fs::read_dir("..").unwrap();
    let folders = crates.map(|entry| entry.unwrap().path().join("src"));
    let files = folders.filter(|it| it.is_dir());
    let files = files.flat_map(|it| files_under(&it));
    files
        .filter(|(path, _)| path.extension().is_some_and(|it| it == "rs") && !is_of_a_board(path))
        .collect()
}

/// The quoted texts that have the shape of a key, with `{}` for what is computed.
fn key_literals(source: &str) -> impl Iterator<Item = &str> {
    let is_in_a_key = |it: char| it.is_ascii_alphanumeric() || ".-_{}".contains(it);
    source.split('"').filter(move |text| {
        let has_a_topic = text.split_once('.').is_some_and(|(topic, _)| {
            Language::keys().any(|key| key.split('.').next() == Some(topic))
        });
        let is_a_file = EXTENSIONS.contains(&text.rsplit('.').next().unwrap());
        text.chars().all(is_in_a_key) && has_a_topic && !is_a_file
    })
}

/// Whether a literal stands for `key`: whole, as a prefix that ends in a dot, or to be counted.
fn names(literal: &str, key: &str) -> bool {
    let Some((start, rest)) = literal.split_once('{') else {
        let rest = key.strip_prefix(literal);
        return rest
            .is_some_and(|it| ["", ".one", ".other"].contains(&it) || literal.ends_with('.'));
    };
    let rest = rest.split_once('}').map_or("", |(_, after)| after);
    (key.strip_prefix(start)).is_some_and(|key| (1..=key.len()).any(|at| names(rest, &key[at..])))
}

#[test]
fn every_built_in_language_has_the_keys_and_slots_of_english() {
    for language in Language::all_built_in() {
        let files = files_under(&Path::new("languages").join(language.code()));
        let files: Vec<_> = (files.iter())
            .map(|(path, text)| (path.to_str().unwrap(), text.as_str()))
            .collect();
        let (loaded, problems) = Language::load("alone", &files);
        let problems: Vec<_> = problems.iter().map(ToString::to_string).collect();
        assert!(problems.is_empty(), "{problems:#?}");
        let missing: Vec<_> = loaded.missing().collect();
        assert!(missing.is_empty(), "{language:?} lacks {missing:#?}");
    }
}

#[test]
fn every_key_in_the_code_has_a_phrase_and_every_phrase_is_used() {
    let sources = rust_sources();
    // The page is given all of its phrases at once, and names them in JavaScript.
    let mut unused: Vec<_> = Language::keys()
        .filter(|it| !it.starts_with("page."))
        .collect();
    let mut unknown = Vec::new();
    for (path, source) in &sources {
        for literal in key_literals(source) {
            unused.retain(|key| !names(literal, key));
            if !Language::keys().any(|key| names(literal, key)) {
                unknown.push(format!("{literal} in {}", path.display()));
            }
        }
    }
    assert!(unknown.is_empty(), "no phrase has {unknown:#?}");
    assert!(unused.is_empty(), "nothing uses {unused:#?}");
}

#[test]
fn a_phrase_that_is_asked_for_by_name_is_given_its_slots() {
    let (english, mut checked) = (Language::default(), 0);
    for (path, source) in rust_sources() {
        let calls = [".phrase(", ".text("].map(|method| source.split(method).skip(1));
        for call in calls.into_iter().flatten().map(arguments) {
            let [before, key, after] = call.splitn(3, '"').collect::<Vec<_>>()[..] else {
                continue;
            };
            let has_its_slots_here = after.contains("&[") || !after.contains(char::is_alphabetic);
            let text = english.text(key).filter(|_| before.trim().is_empty());
            let slots = text.filter(|_| has_its_slots_here).unwrap_or_default();
            for slot in slots.split('{').skip(1) {
                let name = slot.split(['}', ':']).next().unwrap().to_lowercase();
                let is_given = after.contains(&format!("\"{name}\""));
                assert!(is_given, "{key} lacks {name} in {}", path.display());
                checked += 1;
            }
        }
    }
    assert!(checked > 40, "only {checked} slots were found");
}

/// As far as the bracket that ends a call.
fn arguments(rest: &str) -> &str {
    let mut depth = 1;
    let end = rest.find(|it| {
        depth += i32::from(it == '(') - i32::from(it == ')');
        depth == 0
    });
    &rest[..end.unwrap_or(rest.len())]
}
