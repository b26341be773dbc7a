//! The one table feeds typing, the menu, the page, the help and the manual.

use std::collections::{BTreeSet, VecDeque};

use adoube_dialogue::{Key, Request};
use adoube_game::Command;
use adoube_words::{Language, command_id};

use crate::desk::Desk;
use crate::table::{Table, blind, two_people};

#[test]
fn every_command_has_its_phrases_in_every_language_and_every_name_leads_to_it() {
    for language in Language::all_built_in() {
        let mut desk = Desk::start(language.code());
        let missing: Vec<_> = language.missing().collect();
        for entry in desk.dialogue.entries(&desk.game) {
            let [names, _] = ["names", "help"].map(|part| {
                let key = format!("row.{}.{part}", entry.id);
                assert!(!missing.contains(&&*key), "{language:?} lacks {key}");
                language.text(&key).expect(&key)
            });
            for name in names.split(", ").chain([entry.id]) {
                let (_, help) = desk.send(&format!("help {name}"));
                assert!(
                    help.contains(&entry.help) || name == "?",
                    "help {name}: {help}"
                );
                let (request, answer) = desk.send(name);
                let is_a_move = matches!(request, Some(Request::Command(Command::Play(_))));
                assert!(
                    !is_a_move && !answer.contains(['"', '„', '{']),
                    "{name}: {answer}"
                );
                desk.dialogue.press(&desk.game, Key::Back);
                desk.send("status");
            }
        }
    }
}

#[test]
fn every_phrase_of_a_row_belongs_to_one() {
    let desk = Desk::start("en");
    let entries = desk.dialogue.entries(&desk.game);
    for (key, _) in Language::default().phrases_under("row.") {
        let [_, id, part] = key.split('.').collect::<Vec<_>>()[..] else {
            panic!("{key}");
        };
        let parts = ["names", "help", "label", "argument", "not-now"];
        assert!(
            entries.iter().any(|it| it.id == id) && parts.contains(&part),
            "{key}"
        );
    }
}

#[test]
fn every_choice_on_the_page_is_a_line_that_picks_it() {
    for language in ["en", "de"] {
        let desk = Desk::start(language);
        for entry in desk.dialogue.entries(&desk.game) {
            for choice in entry.choices {
                let (request, answer) = Desk::start(language).send(&choice.line);
                assert!(request.is_some(), "{}: {answer}", choice.line);
            }
        }
    }
}

#[test]
fn the_manual_has_a_line_for_every_command_and_no_other() {
    let manual = include_str!("../../../../docs/commands.md");
    let (_, tables) = manual.split_once("\n## Every command").unwrap();
    let listed = tables
        .lines()
        .filter_map(|line| line.strip_prefix("| `")?.split_once('`'));
    let listed: Vec<_> = listed.map(|(usage, _)| usage).collect();
    let desk = Desk::start("en");
    let entries = desk.dialogue.entries(&desk.game);
    assert_eq!(
        listed,
        entries.iter().map(|it| &it.usage).collect::<Vec<_>>()
    );
}

/// Every command of the game that so many presses of next and choose can give.
fn within_reach(table: &mut Table, most_presses: usize) -> BTreeSet<String> {
    let (game, dialogue) = (&table.brain.game, &mut table.dialogue);
    let (mut found, mut visited) = (BTreeSet::new(), BTreeSet::new());
    let mut paths = VecDeque::from([Vec::from([Key::Next])]);
    while let Some(path) = paths.pop_front() {
        // Talk of something else closes the menu.
        dialogue.type_line(game, "players");
        path.iter().for_each(|&key| dialogue.press(game, key));
        if let Some(Request::Command(command)) = dialogue.poll_request() {
            found.insert(command_id(command));
        }
        // The other levels give no command, and would take long to walk.
        let titles = ["Menu", "Questions", "This game", "Training", "Resign"];
        let item = (dialogue.menu().filter(|it| titles.contains(&&*it.title)))
            .filter(|it| it.title != "Questions" || it.items[it.current..].contains(&"Hint".into()))
            .map(|it| format!("{} {}", it.title, it.current));
        let place = item.or(dialogue.question().map(|it| it.text));
        if place.is_some_and(|it| visited.insert(it)) && path.len() < most_presses {
            paths.extend([Key::Next, Key::Choose].map(|key| [&path[..], &[key]].concat()));
        }
    }
    found
}

#[test]
fn whatever_the_game_offers_is_a_few_presses_away() {
    let mut opening = two_people()
        .with(|it| it.next_game.clock = "5+0".parse().ok())
        .sit();
    opening.after("e4 e5");
    let mut promoting = blind().from("4k3/1P6/8/8/8/8/8/4K3 w").sit();
    promoting.carry("b7-b8");
    let mut offered = two_people().sit();
    offered
        .after("Nf3 Nf6 Ng1 Ng8 Nf3 Nf6 Ng1 Ng8")
        .types("offer");
    let mut analysing = two_people().sit();
    analysing.after("e4").types("analyse");
    for mut table in [opening, promoting, offered, analysing] {
        let reached = within_reach(&mut table, 16);
        let offered = table.game().commands().into_iter().map(command_id);
        let missed: Vec<_> = offered.filter(|it| !reached.contains(it)).collect();
        assert_eq!(missed, [""; 0]);
    }
}
