//! Our moves reach the server once, or are put right.

use adoube_game::{Command, Ending, Note, Prompt};
use adoube_online::{Errand, News};
use shakmaty::Color;

use crate::pair::{Pair, SITE};

#[test]
fn a_move_whose_reply_is_lost_is_not_sent_again() {
    let mut pair = Pair::after("e2e4 e7e5");
    pair.order("silence");
    pair.order("lose reply");
    pair.exchange("g1f3 b8c6");
    pair.wait_s(40);
    pair.assert_all_have("e2e4 e7e5 g1f3 b8c6");
    assert_eq!(pair.sent(), "e2e4 g1f3");
    assert!(!pair.has_noted(Note::MoveRefused));
}

#[test]
fn a_move_that_never_arrived_is_sent_again_once_a_fresh_stream_shows_that() {
    let mut pair = Pair::after("e2e4 e7e5");
    pair.order("lose request");
    pair.exchange("g1f3");
    pair.assert_all_have("e2e4 e7e5 g1f3");
    let last = Vec::from_iter(pair.site.log.iter().rev().take(3).map(|it| &it.line[..]));
    let post = "POST /api/board/game/game0001/move/g1f3";
    assert_eq!(last, [post, "GET /api/board/game/stream/game0001", post]);
}

#[test]
fn a_stream_that_opens_while_a_move_is_on_its_way_does_not_disown_it() {
    let mut pair = Pair::after("e2e4 e7e5");
    // The stream's first line is written before the move arrives, and read after its reply.
    (pair.network.post_ms, pair.network.get_ms) = ((1_800, 50), 1_000);
    pair.play("g1f3");
    pair.order("drop");
    pair.wait_s(10);
    pair.assert_all_have("e2e4 e7e5 g1f3");
    assert_eq!(pair.sent(), "e2e4 g1f3");
    assert!(!pair.has_noted(Note::MoveRefused));
}

#[test]
fn a_refused_move_is_led_back_and_another_can_be_made() {
    let mut pair = Pair::after("e2e4 e7e5");
    pair.order("refuse");
    pair.exchange("g1f3");
    assert_eq!(pair.game.notes(), [Note::MoveRefused]);
    assert!(matches!(pair.game.prompt(), Prompt::Arrange(_, 2)));
    pair.wait_s(30);
    pair.follow_the_lights();
    pair.exchange("b1c3");
    pair.assert_all_have("e2e4 e7e5 b1c3");
    assert_eq!(pair.sent(), "e2e4 g1f3 b1c3");
    assert_eq!(pair.game.notes(), []);
}

#[test]
fn a_move_made_while_the_server_is_away_waits_for_it() {
    let mut pair = Pair::after("e2e4 e7e5");
    pair.order("down");
    pair.order("drop");
    pair.exchange("g1f3");
    pair.wait_s(60);
    assert_eq!(pair.sent(), "e2e4");
    pair.order("up");
    pair.wait_s(10);
    pair.assert_all_have("e2e4 e7e5 g1f3");
    assert_eq!(pair.sent(), "e2e4 g1f3");
}

#[test]
fn a_move_held_up_by_a_429_is_not_sent_blind_into_another_position() {
    for fault in ["drop", "silence", "noise"] {
        let mut pair = Pair::after("e2e4 e7e5");
        pair.order("limit");
        pair.exchange("g1f3");
        pair.order(fault);
        pair.order("rewrite d2d4 d7d5");
        pair.wait_s(90);
        pair.follow_the_lights();
        pair.assert_all_have("d2d4 d7d5");
    }
}

#[test]
fn nor_is_one_whose_429_comes_after_the_position_has_changed() {
    let mut pair = Pair::after("e2e4 e7e5");
    pair.network.post_ms = (50, 3_000);
    pair.order("limit");
    pair.play("g1f3");
    pair.order("rewrite d2d4 d7d5");
    pair.wait_s(90);
    pair.follow_the_lights();
    pair.assert_all_have("d2d4 d7d5");
}

#[test]
fn a_move_that_is_called_just_as_the_position_changes_is_not_sent() {
    // One of these delays has the ruling arrive in the instant of the call.
    let mut unsent = 0;
    for delay_ms in (0..1_000).step_by(50) {
        let mut pair = Pair::after("e2e4 e7e5");
        pair.lay("g1f3");
        pair.wait_ms(delay_ms);
        pair.order("rewrite d2d4 d7d5");
        let (overruled_ms, _) = pair.noted[pair.noted.len() - 1];
        let arrived_ms = pair.calls("g1f3").first().map(|it| it.at_ms);
        assert!(arrived_ms.is_none_or(|ms| ms <= overruled_ms), "{delay_ms}");
        unsent += usize::from(arrived_ms.is_none());
    }
    assert!((1..20).contains(&unsent), "the delays must span the call");
}

#[test]
fn a_move_that_was_lost_with_the_token_is_led_back_after_signing_in_again() {
    let mut pair = Pair::after("e2e4 e7e5");
    let tokens = pair.site.tokens.clone();
    pair.order("revoke");
    pair.exchange("g1f3");
    assert_eq!(pair.told(News::TokenRefused), 1);
    pair.site.tokens = tokens;
    pair.client.resume(&format!("{SITE}/game0001"));
    pair.run(Errand::Attend(true));
    assert!(pair.has_noted(Note::MoveRefused));
    pair.follow_the_lights();
    pair.exchange("g1f3");
    pair.assert_all_have("e2e4 e7e5 g1f3");
}

#[test]
fn a_move_that_comes_after_the_flag_is_taken_off_the_record() {
    let mut pair = Pair::after("e2e4 e7e5");
    pair.network.post_ms = (2_000, 50);
    pair.play("g1f3");
    pair.order("end outoftime black");
    pair.wait_s(5);
    assert_eq!(pair.moves(), "e2e4 e7e5");
    assert_eq!(pair.game.prompt(), Prompt::Over(Ending::Flag(Color::Black)));
    assert!(!pair.has_noted(Note::Overruled));
}

#[test]
fn a_named_move_is_sent_as_it_is_named_and_not_again_when_it_is_made() {
    let mut pair = Pair::after("e2e4 e7e5");
    let mut playable = pair.game.playable().into_iter();
    let knight = playable.find(|m| m.to_string() == "Ng1-f3").unwrap();
    pair.order("replies b8c6");
    pair.command(Command::Play(knight));
    assert_eq!(pair.game.prompt(), Prompt::CarryOut(Color::White, knight));
    pair.follow_the_lights();
    pair.follow_the_lights();
    pair.assert_all_have("e2e4 e7e5 g1f3 b8c6");
    assert_eq!(pair.sent(), "e2e4 g1f3");
}

#[test]
fn castling_is_sent_as_the_kings_move_and_understood_in_both_spellings() {
    let moves = "e2e4 e7e5 g1f3 g8f6 f1c4 f8c5 e1g1 e8g8 d2d3";
    for spelling in ["castling king", "castling rook"] {
        let mut pair = Pair::playing("10+5");
        pair.order(spelling);
        pair.exchange(moves);
        pair.assert_all_have(moves);
        assert_eq!(pair.sent(), "e2e4 g1f3 f1c4 e1g1 d2d3");
        assert!(!pair.has_noted(Note::Overruled));
    }
}

#[test]
fn a_rook_that_goes_from_e1_is_not_castling() {
    for uci in ["e1h1", "e1g1"] {
        let mut pair = Pair::playing("10+5 black fen k7/8/8/8/8/8/1K6/4R3 w - - 0 1");
        pair.exchange(&format!("{uci} a8b8"));
        assert_eq!(pair.game.record().moves[0].role(), shakmaty::Role::Rook);
        pair.assert_all_have(&format!("{uci} a8b8"));
    }
}

#[test]
fn in_chess960_castling_is_sent_as_king_to_rook() {
    let mut pair = Pair::playing("10+5 chess960 fen 1k5r/7p/8/8/8/8/7P/1K5R w Hh - 0 1");
    pair.exchange("b1h1 h7h6");
    assert!(pair.game.record().moves[0].is_castle());
    assert_eq!(pair.sent(), "b1h1");
    assert_eq!(pair.moves(), "b1h1 h7h6");
}
