//! The spoken menu, and the settings.

use adoube_dialogue::{Key, NextGame, Opponent, Request, Settings, Side, Start};

use crate::table::{blind, two_people};

#[test]
fn every_level_is_read_out_and_has_a_way_back() {
    let mut table = blind().sit();
    let mut level = |path: &str| {
        match path {
            "" => table.next(),
            _ => table.pick(path),
        };
        let items = table.dialogue.menu().unwrap().items.join(" | ");
        table.pick("Close the menu").hears("Menu closed.");
        items
    };
    println!("{}", level(""));
    for it in ["Questions", "This game", "New game", "Training", "Settings", "Help", "New game > Clock", "Questions > Legal", "This game > Name a move", "Questions > Attacks", "Questions > Where", "Settings > Voice"] {
        println!("{}", level(it));
    }
    for line in ["help", "help draw", "help all", "language de", "hilfe", "tempo schneller", "stufe 4"] {
        println!("{}", table.types(line).listen());
    }
}

#[test]
fn a_new_game_is_put_together_with_two_buttons() {
    let mut table = blind().sit();
    table.pick("New game > Your colour > Black").hears("");
    table.pick("Level > 7 to 12 > 8").hears("");
    table.pick("Clock > Rapid > 10 minutes plus").hears("");
    table.choose().hears("");
    let next = NextGame {
        colour: Side::Black,
        level: 8,
        clock: "10+5".parse().ok(),
        ..NextGame::default()
    };
    assert_eq!(table.dialogue.settings().next_game, next);
    let start = Request::NewGame(next, Start::Standard);
    assert_eq!(table.requests.last(), Some(&start));
}

#[test]
fn one_line_sets_a_game_up_and_is_remembered() {
    let mut table = blind().sit();
    table.types("New game as Black against level 5 with clock 3+2");
    table.hears("");
    assert_eq!(table.requests[0], Request::Settings);
    table.types("opponent human").hears("");
    assert_eq!(table.dialogue.settings().next_game.opponent, Opponent::Human);
    assert_eq!(table.dialogue.settings().next_game.level, 5);
}

#[test]
fn a_move_and_an_underpromotion_are_picked_from_it() {
    let mut table = two_people().from("4k3/1P6/8/8/8/8/7p/4K3 w").sit();
    table.carry("b7-b8").pick("Promote to a knight").hears("");
    table.pick("This game > Name a move > Pawn on h2 > Pawn from h2 to h1, promoting to a rook");
    table.hears("");
}

#[test]
fn it_stays_open_for_the_next_rank_and_closes_on_a_move() {
    let mut table = two_people().sit();
    table.pick("Questions > Read a rank > Rank 3").hears("");
    table.next().hears("");
    table.key(Key::Previous).hears("");
    table.key(Key::Back).hears("");
    table.types("next").hears("");
    table.carry("e2-e4");
    assert_eq!(table.dialogue.menu(), None);
    table.next().wait_ms(61_000);
    assert_eq!(table.dialogue.menu(), None);
}

#[test]
fn an_item_that_has_gone_is_not_mistaken_for_its_neighbour() {
    let mut table = blind().sit();
    table.pick("Questions").next().next().next().next().forget();
    let view = table.dialogue.menu().unwrap();
    assert_eq!(view.items[view.current], "Hint");
    table.brain.game.forbid_advice(table.now_ms, true);
    table.choose().hears("");
    assert_eq!(table.requests, []);
}

#[test]
fn settings_take_effect_at_once() {
    let mut table = two_people().sit();
    table.pick("Settings > Speed of speech > Faster").hears("");
    table.choose().hears("");
    table.types("style nato").hears("");
    table.types("coach on").hears("");
    table.pick("Settings > Language > Deutsch").hears("");
    table.carry("e2-e4").hears("");
    assert!(table.game().record().rules.by_touch);
    table.types("blind aus").hears("");
    assert!(!table.game().record().rules.by_touch);
}

#[test]
fn settings_are_stored_and_a_bad_value_is_named() {
    let mut table = blind().sit();
    for line in ["style anna", "lift nothing", "clock 90+30", "opponent self", "rate 300"] {
        table.types(line);
    }
    let read = |text: &str| serde_json::from_str::<Settings>(text).map_err(|it| it.to_string());
    let settings = table.dialogue.settings();
    assert_eq!(read(&serde_json::to_string(settings).unwrap()).as_ref(), Ok(settings));
    assert_eq!(read("{}"), Ok(Settings::default()));
    for (text, cause) in [
        (r#"{"rate": 9}"#, "the rate runs from 80 to 450"),
        (r#"{"style": "loud"}"#, "the styles are plain, short, anna and nato"),
        (r#"{"next_game": {"level": 0}}"#, "the level runs from 1 to"),
    ] {
        assert!(read(text).unwrap_err().starts_with(cause), "{text}");
    }
}
