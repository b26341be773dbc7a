//! Seeks and challenges.

use adoube_game::{Command, Prompt, Seat};
use adoube_online::{Errand, Event, News, Objection, Pace, Terms, Waiting};
use shakmaty::Color;

use crate::pair::{Pair, paced, timed};

fn challenge(terms: Terms) -> Errand {
    Errand::Challenge("Ben".into(), terms)
}

#[test]
fn a_seek_is_made_in_minutes_once_the_event_stream_is_open() {
    let mut pair = Pair::away();
    let terms = Terms {
        colour: Some(Color::Black),
        is_rated: true,
        ..timed(10, 5)
    };
    pair.run(Errand::Seek(terms));
    pair.wait_s(100);
    let lines = Vec::from_iter(pair.site.log.iter().map(|it| &it.line[..]));
    assert_eq!(
        lines[1..],
        ["GET /api/stream/event", "POST /api/board/seek"]
    );
    let form = "time=10&increment=5&rated=true&color=black&variant=standard";
    assert_eq!(pair.site.log[2].body, form);
    assert_eq!(pair.lobby().waiting, Some(Waiting::Seek(terms)));
    pair.order("accept");
    pair.wait_s(10);
    assert_eq!(pair.game.prompt(), Prompt::Awaiting(Color::White));
    assert_eq!((pair.lobby().waiting, pair.told(News::Lapsed)), (None, 0));
}

#[test]
fn an_offer_that_comes_to_nothing_is_told_once() {
    for (errand, news) in [
        (Errand::Seek(timed(10, 5)), News::Lapsed),
        (challenge(timed(5, 3)), News::Declined("Ben".into())),
        (
            challenge(paced(Pace::Days(3))),
            News::Declined("Ben".into()),
        ),
    ] {
        let mut pair = Pair::attending();
        pair.run(errand);
        pair.order("decline");
        pair.wait_s(10);
        assert_eq!((pair.lobby().waiting, pair.told(news)), (None, 1));
    }
}

#[test]
fn an_offer_that_is_withdrawn_can_no_longer_be_taken() {
    for errand in [Errand::Seek(timed(10, 5)), challenge(timed(5, 3))] {
        let mut pair = Pair::attending();
        pair.run(errand);
        pair.run(Errand::Withdraw);
        assert!(pair.site.obey("accept").is_err());
    }
}

#[test]
fn a_challenge_outlasts_20_s_and_a_rematch_changes_the_colours() {
    let mut pair = Pair::attending();
    pair.run(challenge(timed(5, 3)));
    pair.wait_s(60);
    assert_eq!(pair.lobby().challenges, []);
    pair.order("accept");
    assert_eq!(pair.game.clock().unwrap().dials.white.left_ms, 300_000);
    pair.command(Command::Abort);
    pair.run(Errand::Rematch);
    pair.order("accept");
    assert_eq!(pair.game.record().seats.black, Seat::Person);
    assert!(pair.calls("/cancel").is_empty());
}

#[test]
fn the_servers_own_refusal_is_passed_on() {
    let mut pair = Pair::attending();
    pair.run(Errand::Challenge("nobody".into(), timed(5, 3)));
    assert_eq!(pair.told(News::Refused("No such user: nobody".into())), 1);
    assert_eq!(pair.lobby().waiting, None);
}

#[test]
fn the_ai_is_played_with_or_without_a_clock_and_allows_a_takeback_at_once() {
    for terms in [timed(5, 3), Terms::default()] {
        let mut pair = Pair::after("e2e4");
        pair.command(Command::Abort);
        pair.run(Errand::ChallengeAi(3, terms));
        pair.follow_the_lights();
        let names = pair.game.record().names.clone().unwrap();
        assert_eq!(names.black, "Lichess AI 3");
        assert!(!pair.lobby().can_chat);
        pair.exchange("e2e4");
        pair.follow_the_lights();
        assert_eq!(pair.game.record().moves.len(), 2);
        pair.command(Command::TakeBack);
        assert_eq!((pair.moves(), pair.game.notes()), Default::default());
    }
}

#[test]
fn a_challenge_is_told_once_and_accepted_declined_or_withdrawn() {
    let mut pair = Pair::attending();
    for order in ["challenge Ben 5+3 black", "challenge Cy 3d", "drop"] {
        pair.order(order);
    }
    let [bens, cys] = pair.lobby().challenges.try_into().unwrap();
    assert_eq!(bens.terms.colour, Some(Color::Black));
    assert_eq!(cys.terms.pace, Pace::Days(3));
    assert_eq!(pair.told(News::Challenged(bens.clone())), 1);
    pair.order("challenge Di 10+0");
    pair.order("cancel");
    assert_eq!(pair.told(News::Unchallenged("Di".into())), 1);
    pair.run(Errand::Answer(cys.id, false));
    pair.run(Errand::Answer(bens.id, true));
    assert_eq!(pair.game.prompt(), Prompt::Awaiting(Color::White));
    assert_eq!(pair.lobby().challenges, []);
    assert!(pair.site.log.iter().all(|it| it.status == Some(200)));
}

#[test]
fn what_a_board_cannot_play_is_neither_accepted_nor_put_on_it() {
    for (terms, reason) in [("1+0", "reason=tooFast"), ("9+9 atomic", "reason=standard")] {
        let mut pair = Pair::attending();
        pair.order(&format!("challenge Ben {terms}"));
        let answer = |is_yes| Errand::Answer("game0001".into(), is_yes);
        assert!(pair.client.run(&answer(true)).is_err());
        pair.run(answer(false));
        assert_eq!(pair.calls("/decline")[0].body, reason);
        pair.order(&format!("start Ben {terms}"));
        assert_eq!(pair.told(News::Unplayable("Ben".into())), 1);
        assert!(pair.calls("/game/stream").is_empty());
        assert!(pair.client.is_playing(), "advice would help there too");
    }
}

#[test]
fn a_game_under_way_is_picked_up_with_the_opponents_last_move_left_to_make() {
    let mut pair = Pair::away();
    pair.order("start Ben 10+5");
    pair.order("move e2e4 e7e5 g1f3 b8c6");
    pair.run(Errand::Attend(true));
    assert_eq!(pair.moves(), "e2e4 e7e5 g1f3");
    pair.follow_the_lights();
    assert!(matches!(pair.game.prompt(), Prompt::CarryOut(..)));
    pair.follow_the_lights();
    pair.assert_all_have("e2e4 e7e5 g1f3 b8c6");
    assert_eq!(pair.sent(), "");
}

#[test]
fn forbidden_terms_are_explained_and_never_sent() {
    let rated = Terms {
        is_rated: true,
        ..Terms::default()
    };
    let mut pair = Pair::away();
    for (errand, objection) in [
        (Errand::Seek(timed(5, 3)), Objection::TooFastToSeek),
        (Errand::Seek(Terms::default()), Objection::NeedsAClock),
        (Errand::Seek(timed(181, 0)), Objection::OddTime),
        (Errand::Seek(paced(Pace::Days(4))), Objection::OddDays),
        (challenge(timed(2, 1)), Objection::TooFast),
        (challenge(timed(5, 61)), Objection::LongIncrement(60)),
        (challenge(rated), Objection::NeedsAClock),
        (Errand::ChallengeAi(1, timed(1, 0)), Objection::TooFast),
        (Errand::ChallengeAi(9, timed(5, 0)), Objection::OddLevel),
        (Errand::Challenge("a/b".into(), rated), Objection::OddName),
        (Errand::Challenge("AI".into(), rated), Objection::OddName),
    ] {
        assert_eq!(pair.client.run(&errand), Err(objection));
    }
    pair.settle();
    pair.wait_s(10);
    assert!(pair.site.log.is_empty());
}

#[test]
fn the_server_takes_every_clock_that_the_client_lets_through() {
    let mut pair = Pair::attending();
    let mut allowed = 0;
    for base_s in [0, 15, 20, 60, 90, 120, 180, 300, 420, 480, 10_800, 10_860] {
        for increment_s in [0, 1, 2, 3, 5, 12, 60, 61, 180, 181] {
            let terms = paced(Pace::Timed {
                base_s,
                increment_s,
            });
            for errand in [Errand::Seek(terms), challenge(terms)] {
                allowed += usize::from(pair.client.run(&errand).is_ok());
                pair.settle();
                pair.wait_s(1);
            }
        }
    }
    let offers = pair.calls("/seek").len() + pair.calls("/Ben").len();
    assert!(offers == allowed && allowed > 50, "{offers} of {allowed}");
    let is_refusal = |it: &Event| matches!(it, Event::News(News::Refused(_)));
    assert!(!pair.events.iter().any(is_refusal));
}
