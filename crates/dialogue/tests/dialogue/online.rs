//! Online play by typing, by the menu and by voice.

use adoube_dialogue::{Heard, Key, Request, Topic};
use adoube_game::Command;
use adoube_online::{Account, Challenge, Errand, Lobby, News, Ongoing, Pace, Remark, Terms};
use shakmaty::Color;

use crate::desk::Desk;

fn timed(minutes: u32, increment_s: u32) -> Terms {
    let pace = Pace::Timed {
        base_s: 60 * minutes,
        increment_s,
    };
    Terms {
        pace,
        ..Terms::default()
    }
}

fn challenge(id: &str, from: &str) -> Challenge {
    Challenge {
        id: id.into(),
        from: from.into(),
        rating: Some(1500),
        terms: timed(10, 5),
        is_playable: true,
    }
}

fn lobby() -> Lobby {
    let game = Ongoing {
        id: "game1".into(),
        opponent: "Cleo".into(),
        is_real_time: false,
        is_my_turn: true,
        left_s: None,
        is_playable: true,
    };
    Lobby {
        account: Account::Attending("Ada".into()),
        challenges: vec![challenge("first", "Ben")],
        games: vec![game],
        opponents: vec!["Dev".into()],
        can_chat: true,
        ..Lobby::default()
    }
}

fn desk(language: &str, lobby: Lobby) -> Desk {
    let mut desk = Desk::start(language);
    desk.dialogue.set_lobby(lobby);
    desk
}

fn errand(desk: &mut Desk, line: &str) -> Errand {
    match desk.send(line) {
        (Some(Request::Online(errand)), _) => errand,
        (_, answer) => panic!("{line}: {answer}"),
    }
}

#[test]
fn terms_are_typed_in_any_order_and_either_language() {
    let rated_black = Terms {
        is_rated: true,
        colour: Some(Color::Black),
        ..timed(15, 10)
    };
    let days = Terms {
        pace: Pace::Days(3),
        ..Terms::default()
    };
    let shuffled = Terms {
        is_chess960: true,
        ..Terms::default()
    };
    let mut desk = desk("de", lobby());
    for (line, meant) in [
        ("seek 15+10 rated black", Errand::Seek(rated_black)),
        ("Suchen Schwarz, gewertet 15+10", Errand::Seek(rated_black)),
        ("seek 10", Errand::Seek(timed(10, 0))),
        ("seek 3d", Errand::Seek(days)),
        ("suchen 3 Tage", Errand::Seek(days)),
        (
            "challenge @e4-fan 5+3",
            Errand::Challenge("e4-fan".into(), timed(5, 3)),
        ),
        (
            "challenge aidan",
            Errand::Challenge("aidan".into(), Terms::default()),
        ),
        (
            "challenge ai level 3 10+0",
            Errand::ChallengeAi(3, timed(10, 0)),
        ),
        ("invite no clock chess960", Errand::Invite(shuffled)),
        ("games cleo", Errand::Switch("game1".into())),
        ("games 1", Errand::Switch("game1".into())),
        ("accept", Errand::Answer("first".into(), true)),
        ("ablehnen ben", Errand::Answer("first".into(), false)),
    ] {
        assert_eq!(errand(&mut desk, line), meant, "{line}");
    }
    desk.send("clock 30+20");
    assert_eq!(errand(&mut desk, "invite"), Errand::Invite(timed(30, 20)));
}

#[test]
fn what_cannot_be_sent_is_explained() {
    desk("en", Lobby::default())
        .answers(
            "seek 10+0",
            "That needs Lichess. Sign in first, with the command sign in.",
        )
        .answers("chat hello", "There is nobody to write to.")
        .answers(
            "invite 40/90",
            "An online clock has minutes and an increment, such as 10+5, and nothing else.",
        );
}

#[test]
fn chat_is_sent_as_it_is_typed_and_is_never_a_move_or_a_command() {
    let mut desk = desk("en", lobby());
    for text in [
        "e4",
        ":) resign?",
        "castles 1 2 3 4 5",
        "well played",
        "...!",
    ] {
        assert_eq!(
            errand(&mut desk, &format!("Chat {text}")),
            Errand::Chat(text.into())
        );
    }
    assert_eq!(errand(&mut desk, "/chat: hi"), Errand::Chat("hi".into()));
}

#[test]
fn of_two_challenges_neither_is_accepted_unnamed() {
    let challenges = vec![challenge("first", "Ben"), challenge("second", "Cleo")];
    let mut desk = desk(
        "en",
        Lobby {
            challenges,
            ..lobby()
        },
    );
    assert_eq!(desk.send("accept").0, None);
    assert_eq!(
        errand(&mut desk, "accept Cleo"),
        Errand::Answer("second".into(), true)
    );
}

#[test]
fn accept_alone_never_guesses_between_a_draw_and_a_challenge() {
    let mut desk = Desk::at("4k3/p7/8/8/8/8/P7/4K3 w - - 0 30", "en");
    desk.game
        .command(0, Command::OfferDraw(Color::Black))
        .unwrap();
    desk.dialogue.set_lobby(lobby());
    desk.dialogue.watch(0, &desk.game);
    desk.answers(
        "accept",
        "More than one thing is on offer. Say accept the draw or accept challenge.",
    );
    assert_eq!(
        desk.send("accept the draw").0,
        Some(Request::Command(Command::AcceptDraw))
    );
}

#[test]
fn a_challenge_is_announced_and_is_two_presses_away() {
    let mut desk = desk("en", lobby());
    desk.dialogue
        .report(&News::Challenged(challenge("first", "Ben")));
    let said = desk.dialogue.watch(0, &desk.game).remove(0);
    assert!(
        said.text
            .starts_with("A challenge from Ben, rating 1500: 10 minutes plus 5 seconds a move.")
    );
    assert!(said.topic.must_be_heard());
    desk.dialogue.press(&desk.game, Key::Next);
    desk.dialogue.press(&desk.game, Key::Choose);
    assert_eq!(
        desk.dialogue.poll_request(),
        Some(Request::Online(Errand::Answer("first".into(), true)))
    );
}

#[test]
fn whatever_is_spoken_to_a_stranger_needs_a_yes() {
    let mut desk = desk("en", lobby());
    let lines = desk
        .dialogue
        .vocabulary(&desk.game)
        .into_iter()
        .map(|it| it.line);
    let starts = ["seek", "challenge", "lichess-ai", "accept", "chat"];
    let lines: Vec<_> = lines
        .filter(|line| starts.iter().any(|it| line.starts_with(it)))
        .collect();
    assert!(
        starts
            .iter()
            .all(|start| lines.iter().any(|it| it.starts_with(start))),
        "{lines:?}"
    );
    for line in lines {
        desk.dialogue.hear(&desk.game, Heard::Sure(line.clone()));
        assert_eq!(desk.dialogue.poll_request(), None, "{line}");
        assert!(
            matches!(desk.send("yes").0, Some(Request::Online(_))),
            "{line}"
        );
    }
}

#[test]
fn every_online_choice_is_a_line_that_picks_it() {
    for language in ["en", "de"] {
        let mut desk = desk(language, lobby());
        let entries = desk.dialogue.entries(&desk.game).into_iter();
        let choices: Vec<_> = entries
            .filter(|it| it.group == "Online")
            .flat_map(|it| it.choices)
            .collect();
        let mut errands: Vec<_> = choices
            .iter()
            .map(|it| format!("{:?}", errand(&mut desk, &it.line)))
            .collect();
        errands.sort();
        errands.dedup();
        assert!(errands.len() == choices.len() && choices.len() > 30);
    }
}

#[test]
fn chat_gives_way_to_the_game_and_can_be_silenced() {
    let mut desk = desk("en", lobby());
    let remark = Remark {
        name: "Ben".into(),
        text: "Try {name} Qh5".into(),
        is_own: false,
    };
    desk.dialogue.overhear(&remark);
    let said = desk.dialogue.watch(0, &desk.game).remove(0);
    assert_eq!(
        (&*said.text, said.topic),
        ("Ben writes: Try {name} Qh5", Topic::Chat)
    );
    assert!(!said.interrupts && !said.topic.must_be_heard());

    desk.send("read chat off");
    desk.dialogue.overhear(&remark);
    assert_eq!(desk.dialogue.watch(0, &desk.game), []);
    desk.dialogue.set_lobby(Lobby {
        chat: vec![remark],
        ..lobby()
    });
    desk.answers("messages", "Ben writes: Try {name} Qh5");
}
