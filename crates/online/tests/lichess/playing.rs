//! Clocks, offers and endings.

use adoube_game::{Command, Draw, Ending, Note, Prompt};
use adoube_online::{Errand, Event};
use shakmaty::Color::{Black, White};
use shakmaty::KnownOutcome;

use crate::pair::{Pair, SITE};

#[test]
fn a_game_is_played_to_a_mate_that_is_shown_before_it_is_called() {
    let mut pair = Pair::after("f2f3 e7e5 g2g4");
    pair.order("move d8h4");
    assert!(matches!(pair.game.prompt(), Prompt::CarryOut(Black, _)));
    pair.follow_the_lights();
    pair.wait_s(60);
    assert_eq!(pair.game.prompt(), Prompt::Over(Ending::Checkmate(Black)));
    let record = pair.game.record();
    assert_eq!(record.site, Some(format!("{SITE}/game0001")));
    assert_eq!(record.names.as_ref().unwrap().black, "Ben");
    assert_eq!(pair.calls("/game/stream").len(), 1);
    assert!(!pair.client.is_playing());
}

#[test]
fn the_clock_is_the_servers_and_only_the_server_calls_a_flag() {
    let mut pair = Pair::playing("3+2");
    pair.wait_s(20);
    assert_eq!(pair.game.clock().unwrap().running, None);
    pair.exchange("e2e4 e7e5");
    pair.wait_s(60);
    pair.exchange("g1f3");
    let face = pair.game.clock().unwrap();
    assert_eq!(face.running, Some(Black));
    assert!((117_000..120_000).contains(&face.dials.white.left_ms));
    assert!(!pair.game.commands().contains(&Command::Pause));

    pair.order("down");
    pair.order("drop");
    pair.wait_s(200);
    pair.game.advance(pair.now_ms);
    assert_eq!(pair.game.clock().unwrap().dials.black.left_ms, 0);
    assert_eq!(pair.game.record().ending, None);
    pair.order("up");
    pair.wait_s(10);
    assert_eq!(pair.game.record().ending, Some(Ending::Flag(White)));
}

#[test]
fn a_game_without_a_clock_shows_none() {
    for terms in ["unlimited", "3d"] {
        let pair = Pair::playing(terms);
        assert!(pair.game.record().is_live() && pair.game.clock().is_none());
    }
}

#[test]
fn draws_are_offered_declined_and_accepted() {
    let mut pair = Pair::after("e2e4 e7e5");
    pair.command(Command::OfferDraw(White));
    assert_eq!(pair.game.notes(), [Note::DrawOffered(White)]);
    pair.order("deny draw");
    assert_eq!(pair.game.notes(), [Note::DrawDeclined]);
    pair.order("offer draw");
    pair.command(Command::DeclineDraw);
    assert_eq!(pair.game.notes(), []);
    pair.order("offer draw");
    pair.command(Command::AcceptDraw);
    let ending = Ending::Draw(Draw::Agreement);
    assert_eq!(pair.game.prompt(), Prompt::Over(ending));
}

#[test]
fn a_takeback_counts_only_once_the_opponent_allows_it() {
    let mut pair = Pair::after("e2e4 e7e5 g1f3 b8c6");
    pair.command(Command::TakeBack);
    pair.order("deny takeback");
    assert_eq!(pair.game.notes(), [Note::TakebackDeclined]);
    pair.command(Command::TakeBack);
    pair.assert_all_have("e2e4 e7e5 g1f3 b8c6");
    pair.order("offer takeback");
    pair.follow_the_lights();
    pair.assert_all_have("e2e4 e7e5");
    assert!(!pair.has_noted(Note::Overruled));
}

#[test]
fn the_opponents_takeback_is_refused_or_allowed() {
    let mut pair = Pair::after("e2e4 e7e5");
    for (answer, moves) in [
        (Command::DeclineTakeback, "e2e4 e7e5"),
        (Command::AcceptTakeback, "e2e4"),
    ] {
        pair.order("offer takeback");
        assert_eq!(pair.game.notes(), [Note::TakebackAsked(Black)]);
        pair.command(answer);
        pair.follow_the_lights();
        pair.assert_all_have(moves);
    }
    assert!(!pair.has_noted(Note::Overruled));
}

#[test]
fn a_game_is_aborted_before_both_have_moved_and_resigned_after() {
    for (moves, command, other, ending) in [
        (
            "e2e4",
            Command::Abort,
            Command::Resign(White),
            Ending::Aborted,
        ),
        (
            "e2e4 e7e5",
            Command::Resign(White),
            Command::Abort,
            Ending::Resignation(Black),
        ),
    ] {
        let mut pair = Pair::after(moves);
        assert!(!pair.game.commands().contains(&other));
        pair.command(command);
        assert_eq!(pair.game.prompt(), Prompt::Over(ending));
    }
}

#[test]
fn a_game_is_claimed_from_an_opponent_who_has_stayed_away() {
    for (claim, ending) in [
        (Command::ClaimWin, Ending::Abandoned(White)),
        (Command::ClaimDraw, Ending::Declared(KnownOutcome::Draw)),
    ] {
        let mut pair = Pair::after("e2e4 e7e5 g1f3");
        pair.order("gone 0");
        pair.order("back");
        assert_eq!(pair.game.notes(), []);
        pair.order("gone 30");
        assert_eq!(pair.game.notes(), [Note::OpponentGone]);
        assert!(!pair.game.commands().contains(&claim));
        pair.wait_s(30);
        assert_eq!(pair.game.notes(), [Note::MayClaimWin]);
        pair.command(claim);
        assert_eq!(pair.game.prompt(), Prompt::Over(ending));
    }
}

#[test]
fn every_way_for_the_server_to_end_a_game_ends_it() {
    let declared = Ending::Declared(KnownOutcome::Decisive { winner: White });
    for (order, ending) in [
        ("end cheat white", declared),
        ("end noStart black", Ending::Abandoned(Black)),
        ("end noStart", Ending::Aborted),
        ("end outoftime", Ending::Draw(Draw::FlagWithoutMate)),
    ] {
        let mut pair = Pair::after("e2e4");
        // An opponent's move that has yet to be carried out must not hide the result.
        pair.order("move e7e5");
        pair.order(order);
        assert_eq!(pair.game.prompt(), Prompt::Over(ending));
    }
}

#[test]
fn chat_is_encoded_and_comes_back_as_our_own() {
    let mut pair = Pair::after("e2e4");
    assert!(pair.lobby().can_chat);
    let text = "1+1 & room=spectator? Ça va";
    pair.run(Errand::Chat(text.into()));
    let last = pair.events.last();
    assert!(matches!(last, Some(Event::Chat(it)) if it.is_own && it.text == text));
}
