//! The builder's page and its diagrams show the pins that the presets use.

use std::{fs, path::Path};

use adoube_board::{PRESETS, pin_named};
use adoube_wire::Pin;

fn read(name: &str) -> String {
    let docs = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../docs");
    fs::read_to_string(docs.join(name)).unwrap()
}

#[test]
fn each_table_gives_every_pin_its_job() {
    let page = read("building.md");
    for preset in PRESETS {
        let board = preset.board();
        let heading = format!("`{}`", preset.name);
        let chapter = page.split("\n## ").find(|it| it.starts_with(&heading));
        let lines = chapter.unwrap().lines();
        let table = lines.skip_while(|line| !line.starts_with("| Pin | Key |"));

        let mut jobs = Vec::new();
        for row in table.skip(2).take_while(|row| !row.is_empty()) {
            let cells: Vec<&str> = row.split('|').map(str::trim).collect();
            let (first, last) = cells[1].split_once(" to ").unwrap_or((cells[1], cells[1]));
            let [first, last] = [first, last].map(|it| pin_named(board.chip(), it).unwrap().0);
            jobs.extend((first..=last).map(|pin| (cells[2].trim_matches('`'), Pin(pin))));
        }
        assert_eq!(jobs, board.layout().pin_jobs(), "{}", preset.name);
    }
}

#[test]
fn each_diagram_draws_those_pins_and_no_others() {
    for preset in PRESETS {
        let board = preset.board();
        let diagram = read(&format!("wiring/{}.svg", preset.name));
        let labels = diagram.split("<text class=\"pin\"").skip(1);
        let mut drawn: Vec<&str> = labels
            .map(|label| label.split(['>', '<']).nth(1).unwrap())
            .filter(|name| !["GND", "VBUS", "3V3"].contains(name))
            .collect();
        let pins = board.config().pins();
        let mut used: Vec<String> = pins.iter().map(|&pin| board.pin_name(pin)).collect();
        drawn.sort_unstable();
        used.sort_unstable();
        assert_eq!(drawn, used, "{}", preset.name);
    }
}
