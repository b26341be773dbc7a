//! Streams that fail, servers that object, and programs that restart.

use adoube_game::{Command, Ending, Note, Prompt};
use adoube_online::{Account, Errand, Event, News, Remark};
use shakmaty::Color;

use crate::pair::{Pair, SITE};

const GAME_STREAM: &str = "/api/board/game/stream/";

#[test]
fn chat_and_nonsense_disturb_nothing_however_the_lines_are_split() {
    for part_bytes in [1, 7, 1 << 20] {
        let mut pair = Pair::after("e2e4 e7e5");
        pair.network.part_bytes = part_bytes;
        (pair.events, pair.noted) = Default::default();
        for order in ["noise", "chat Grüß \u{1b}dich", "kibitz Play Qh5"] {
            pair.order(order);
        }
        pair.exchange("g1f3 b8c6");
        pair.assert_all_have("e2e4 e7e5 g1f3 b8c6");
        let remark = Remark {
            name: "Ben".into(),
            text: "Grüß dich".into(),
            is_own: false,
        };
        assert_eq!(pair.events, [Event::Chat(remark)]);
        assert_eq!(pair.noted, []);
    }
}

#[test]
fn empty_lines_keep_a_stream_open_through_a_long_think() {
    let mut pair = Pair::after("e2e4 e7e5");
    pair.wait_s(900);
    assert_eq!(pair.calls("stream").len(), 2);
    assert!(!pair.has_noted(Note::ServerLost));
}

#[test]
fn a_stream_that_drops_or_falls_silent_is_announced_and_reopened_within_30_s() {
    for fault in ["drop", "silence"] {
        let mut pair = Pair::after("e2e4");
        pair.site.obey(fault).unwrap();
        pair.site.obey("move e7e5").unwrap();
        pair.site.obey("challenge Cy 3d").unwrap();
        pair.wait_s(30);
        assert!(pair.has_noted(Note::ServerLost), "{fault}");
        assert_eq!(pair.game.notes(), [Note::ServerIsBack]);
        assert!(matches!(pair.game.prompt(), Prompt::CarryOut(..)));
        assert_eq!(pair.lobby().challenges.len(), 1);
        assert_eq!(pair.calls("stream").len(), 4);
    }
}

#[test]
fn a_long_outage_is_told_once_and_not_hammered() {
    let mut pair = Pair::after("e2e4");
    pair.order("down");
    pair.order("drop");
    pair.wait_s(300);
    assert_eq!(pair.lobby().account, Account::Connecting);
    assert_eq!(pair.told(News::Unreachable("reset".into())), 1);
    assert!(pair.calls(GAME_STREAM).len() < 50);
    assert!(!pair.game.commands().contains(&Command::Abort));
    pair.order("up");
    pair.wait_s(10);
    assert_eq!(pair.game.notes(), [Note::ServerIsBack]);
    assert_eq!(pair.lobby().account, Account::Attending("Ada".into()));
}

#[test]
fn after_a_429_nothing_is_sent_for_a_minute_or_as_long_as_is_asked() {
    for (asked_s, pause_ms) in [(None, 60_000), (Some(5), 60_000), (Some(90), 90_000)] {
        let mut pair = Pair::after("e2e4 e7e5");
        pair.network.retry_after_s = asked_s;
        pair.order("limit");
        pair.exchange("g1f3");
        pair.run(Errand::Chat("Sorry".into()));
        pair.order("drop");
        pair.wait_s(100);
        let mut calls = (pair.site.log.iter()).skip_while(|it| it.status != Some(429));
        let (turned_away, next) = (calls.next().unwrap(), calls.next().unwrap());
        assert!(next.at_ms >= turned_away.at_ms + u64::from(pause_ms));
        assert_eq!(pair.told(News::SlowDown(pause_ms)), 1);
        assert_eq!(pair.calls("/chat").len(), 1);
        pair.assert_all_have("e2e4 e7e5 g1f3");
    }
}

#[test]
fn a_second_429_doubles_the_pause() {
    let mut pair = Pair::after("e2e4 e7e5");
    pair.order("limit");
    pair.exchange("g1f3");
    pair.order("limit");
    pair.wait_s(190);
    assert_eq!(pair.told(News::SlowDown(120_000)), 1);
    pair.assert_all_have("e2e4 e7e5 g1f3");
}

#[test]
fn requests_are_made_one_at_a_time() {
    let mut pair = Pair::after("e2e4 e7e5");
    pair.network.post_ms = (50, 2_000);
    for text in ["one", "two"] {
        pair.client.run(&Errand::Chat(text.into())).unwrap();
    }
    pair.settle();
    pair.wait_s(5);
    let chats = pair.calls("/chat");
    assert!(chats[1].at_ms > chats[0].at_ms + 2_000);
}

#[test]
fn a_shorter_or_different_list_is_announced_and_the_pieces_are_led_to_it() {
    for moves in ["", "e2e4 e7e5", "d2d4 d7d5 c2c4 e7e6 b1c3 g8f6"] {
        let mut pair = Pair::after("e2e4 e7e5 g1f3 b8c6");
        pair.order(&format!("rewrite {moves}"));
        assert_eq!(pair.game.notes(), [Note::Overruled]);
        assert!(matches!(pair.game.prompt(), Prompt::Arrange(..)));
        pair.follow_the_lights();
        pair.exchange("a2a3");
        pair.assert_all_have(format!("{moves} a2a3").trim_start());
        assert_eq!(pair.sent(), "e2e4 g1f3 a2a3");
    }
}

#[test]
fn a_game_that_the_server_has_forgotten_is_given_up() {
    let mut pair = Pair::after("e2e4");
    pair.order("forget");
    pair.wait_s(60);
    let vanished = Event::Vanished(format!("{SITE}/game0001"));
    assert!(pair.events.contains(&vanished));
    assert_eq!(pair.calls(GAME_STREAM).len(), 2);
    assert!(!pair.client.is_playing(), "advice would stay forbidden");
}

#[test]
fn a_token_that_is_refused_is_not_tried_again() {
    let mut pair = Pair::away();
    pair.order("revoke");
    pair.run(Errand::Attend(true));
    pair.wait_s(120);
    assert_eq!(pair.events, [Event::News(News::TokenRefused)]);
    assert_eq!(pair.site.log.len(), 1);
}

#[test]
fn after_a_restart_the_move_that_was_missed_is_shown_and_none_is_sent_again() {
    let mut pair = Pair::after("e2e4 e7e5 g1f3");
    pair.site.obey("move b8c6").unwrap();
    pair.restart();
    assert_eq!(pair.game.notes(), [Note::Connecting]);
    pair.wait_s(3);
    assert!(matches!(pair.game.prompt(), Prompt::CarryOut(..)));
    pair.follow_the_lights();
    pair.exchange("f1b5");
    pair.assert_all_have("e2e4 e7e5 g1f3 b8c6 f1b5");
    assert_eq!(pair.sent(), "e2e4 g1f3 f1b5");
}

#[test]
fn a_stored_move_that_never_left_is_led_back_after_a_restart() {
    let mut pair = Pair::after("e2e4 e7e5");
    pair.play("g1f3");
    pair.restart();
    pair.wait_s(3);
    assert_eq!(pair.game.notes(), [Note::MoveLost]);
    pair.follow_the_lights();
    pair.assert_all_have("e2e4 e7e5");
}

#[test]
fn a_game_that_ended_while_the_program_was_off_gets_its_result() {
    let mut pair = Pair::after("e2e4 e7e5 g1f3");
    pair.site.obey("move b8c6").unwrap();
    pair.site.obey("resign").unwrap();
    pair.restart();
    pair.wait_s(60);
    let ending = Ending::Resignation(Color::White);
    assert_eq!(pair.game.prompt(), Prompt::Over(ending));
    assert_eq!(pair.moves(), "e2e4 e7e5 g1f3 b8c6");
    assert_eq!(pair.calls(GAME_STREAM).len(), 2);
}
