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
    assert_eq!(
        level(""),
        "Questions | This game | New game | Training | Settings | Help | Quit | Close the menu"
    );
    assert_eq!(
        level("This game"),
        "Resign | White sits on the other side | Name a move | Back | Close the menu"
    );
    assert_eq!(
        level("New game > Clock"),
        "No clock, selected | Blitz | Rapid | Classical | Back | Close the menu"
    );
    table
        .pick("Settings > Voice > Back")
        .hears("Settings. Voice: automatic.");
}

#[test]
fn the_help_lists_what_can_be_done_now() {
    let mut table = blind().sit();
    let mut for_the_game = |moves| {
        let help = table.after(moves).types("help").listen();
        help.lines()
            .find(|it| it.starts_with("This game"))
            .unwrap()
            .to_owned()
    };
    assert_eq!(for_the_game(""), "This game: resign, turn, play.");
    assert_eq!(for_the_game("e4"), "This game: takeback, resign, turn.");
    table.types("help undo").hears(
        "takeback: Takes your last move back, with the reply to it. \
         You can also type take back or undo.",
    );
}

#[test]
fn a_new_game_is_put_together_with_two_buttons() {
    let mut table = blind().sit();
    table
        .pick("New game > Your colour > Black")
        .hears("Your colour: Black. Start: you play Black against level 1, with no clock.");
    table
        .pick("Level > 7 to 12 > 8")
        .hears("Level: 8, Improver. Start: you play Black against level 8, with no clock.");
    table.pick("Clock > Rapid > 10 minutes plus").hears(
        "Clock: 10 minutes plus 5 seconds a move. \
         Start: you play Black against level 8, with 10 minutes plus 5 seconds a move.",
    );
    table.choose().hears(
        "New game. You play Black against Adoube level 8. You have 10 minutes. \
         White has 10 minutes.",
    );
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
    table.hears(
        "New game. You play Black against Adoube level 5. You have 3 minutes. \
         White has 3 minutes.",
    );
    assert_eq!(table.requests[0], Request::Settings);
    table
        .types("new against the engine, white, with no clock")
        .hears("New game. You play White against Adoube level 5.");
    table
        .types("opponent human")
        .hears("In the next game, two people play, with no clock. The command new starts it.");
    assert_eq!(
        table.dialogue.settings().next_game.opponent,
        Opponent::Human
    );
    assert_eq!(table.dialogue.settings().next_game.level, 5);
}

#[test]
fn a_move_and_an_underpromotion_are_picked_from_it() {
    let mut table = two_people().from("4k3/1P6/8/8/8/8/7p/4K3 w").sit();
    table
        .carry("b7-b8")
        .pick("Promote to a knight")
        .hears("White played pawn from b7 to b8, promoting to a knight.");
    table.pick("This game > Name a move > Pawn on h2 > Pawn from h2 to h1, promoting to a rook");
    table.hears(
        "Black played pawn from h2 to h1, promoting to a rook, check. \
         Make that move on the board.",
    );
}

#[test]
fn it_stays_open_for_the_next_rank_and_closes_on_a_move() {
    let mut table = two_people().sit();
    table
        .pick("Questions > Read a rank > Rank 3")
        .hears("Rank 3 is empty.");
    table.next().hears("Rank 4.");
    table.key(Key::Previous).hears("Rank 3.");
    table.key(Key::Back).hears("Questions. Read a rank.");
    table.types("next").hears("Read a file.");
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
    table
        .choose()
        .hears("That is no longer possible. Last move.");
    assert_eq!(table.requests, []);
}

#[test]
fn settings_take_effect_at_once() {
    let mut table = two_people().sit();
    table
        .pick("Settings > Speed of speech > Faster")
        .hears("Speed of speech: 200 words a minute.");
    table.choose().hears("Speed of speech: 225 words a minute.");
    table.types("style nato").hears("Style of moves: NATO.");
    table.types("coach on").hears("All right.");
    table
        .pick("Settings > Language > Deutsch")
        .hears("Sprache: Deutsch.");
    table
        .carry("e2-e4")
        .hears("Weißer Bauer auf Echo 2. Weiß zieht: Bauer von Echo 2 nach Echo 4.");
    assert!(table.game().record().rules.by_touch);
    table.types("blind aus").hears("Blindenmodus: aus.");
    assert!(!table.game().record().rules.by_touch);
}

#[test]
fn settings_are_stored_and_a_bad_value_is_named() {
    let mut table = blind().sit();
    for line in [
        "style anna",
        "lift nothing",
        "clock 90+30",
        "opponent self",
        "rate 300",
    ] {
        table.types(line);
    }
    let read = |text: &str| serde_json::from_str::<Settings>(text).map_err(|it| it.to_string());
    let settings = table.dialogue.settings();
    assert_eq!(
        read(&serde_json::to_string(settings).unwrap()).as_ref(),
        Ok(settings)
    );
    assert_eq!(read("{}"), Ok(Settings::default()));
    for (text, cause) in [
        (r#"{"rate": 9}"#, "the rate runs from 80 to 450"),
        (
            r#"{"style": "loud"}"#,
            "the styles are plain, short, anna and nato",
        ),
        (r#"{"next_game": {"level": 0}}"#, "the level runs from 1 to"),
    ] {
        assert!(read(text).unwrap_err().starts_with(cause), "{text}");
    }
}

#[test]
fn typing_its_name_opens_it_and_answers_no_question() {
    let mut table = two_people().with(|it| it.confirm_moves = true).sit();
    table
        .carry("e2-e4")
        .forget()
        .types("menu")
        .hears("Menu. Confirm pawn from e2 to e4.");
    assert_eq!(table.requests, []);
}

#[test]
fn no_press_is_met_with_silence_or_a_raw_phrase() {
    let mut random = fastrand::Rng::with_seed(8);
    for language in ["en", "de"] {
        let mut table = two_people().with(|it| it.language = language.into()).sit();
        table.after("e4 d5");
        for _ in 0..400 {
            let key = random.choice([Key::Next, Key::Next, Key::Previous, Key::Choose]);
            let said = table.key(key.unwrap()).listen();
            let has_a_key = said
                .as_bytes()
                .windows(2)
                .any(|it| matches!(it, [b'.', b'a'..=b'z']));
            assert!(
                !said.is_empty() && !said.contains('{') && !has_a_key,
                "{said:?}"
            );
            if random.u8(..20) == 0 {
                table.key(Key::Back).key(Key::Back).forget();
            }
        }
    }
}
