//! Several slow games, and one board.

use adoube_game::{Ending, Prompt};
use adoube_online::{Errand, Event, News, Pace};
use shakmaty::Color;

use crate::pair::{Pair, SITE, paced};

/// Ben's game waits for us, and has less time left than Cy's, which does too.
fn with_two_games() -> Pair {
    let mut pair = Pair::away();
    for order in ["start Cy 7d", "move d2d4 d7d5", "start Ben 1d"] {
        pair.order(order);
    }
    pair.run(Errand::Attend(true));
    pair
}

fn switch(pair: &mut Pair, id: &str) {
    pair.run(Errand::Switch(id.into()));
    pair.order(&format!("game {id}"));
    pair.follow_the_lights();
    pair.follow_the_lights();
}

#[test]
fn the_most_urgent_game_comes_first_and_the_board_is_led_from_one_to_another() {
    let mut pair = with_two_games();
    assert_eq!(pair.game.record().site, Some(format!("{SITE}/game0002")));
    assert_eq!(pair.told(News::YourMove(1)), 1);
    pair.exchange("e2e4");
    pair.run(Errand::Switch("game0001".into()));
    assert!(matches!(pair.game.prompt(), Prompt::Arrange(..)));
    let [bens] = pair.lobby().games.try_into().unwrap();
    assert_eq!((&bens.opponent[..], bens.is_my_turn), ("Ben", false));
    switch(&mut pair, "game0001");
    pair.exchange("c2c4");
    pair.assert_all_have("d2d4 d7d5 c2c4");
    switch(&mut pair, "game0002");
    pair.assert_all_have("e2e4");
    assert_eq!(pair.sent(), "e2e4 c2c4");
}

#[test]
fn a_move_that_is_still_on_its_way_goes_to_its_own_game() {
    let mut pair = with_two_games();
    pair.order("limit");
    pair.exchange("e2e4");
    pair.run(Errand::Switch("game0001".into()));
    pair.wait_s(70);
    assert_eq!(pair.served(), "started e2e4");
    switch(&mut pair, "game0001");
    pair.assert_all_have("d2d4 d7d5");
}

#[test]
fn a_move_in_a_game_off_the_board_is_noticed_though_no_event_tells_of_it() {
    let mut pair = with_two_games();
    pair.exchange("e2e4");
    switch(&mut pair, "game0001");
    pair.order("game game0002");
    pair.order("move e7e5");
    pair.wait_s(600);
    assert_eq!(pair.told(News::YourMove(1)), 2);
    assert_eq!(pair.told(News::Attending("Ada".into())), 1);
    assert_eq!(pair.moves(), "d2d4 d7d5");
}

#[test]
fn a_game_that_ends_off_the_board_is_told_and_stored() {
    let mut pair = with_two_games();
    pair.exchange("e2e4 e7e5");
    switch(&mut pair, "game0001");
    pair.order("game game0002");
    pair.order("resign");
    let ending = Ending::Resignation(Color::White);
    assert_eq!(pair.told(News::Ended("Ben".into(), ending)), 1);
    let last = pair.events.last();
    assert!(matches!(last, Some(Event::Concluded(it)) if it.moves.len() == 2));
    assert_eq!(pair.lobby().games, []);
}

#[test]
fn a_game_with_a_clock_takes_the_board_and_keeps_it() {
    let mut pair = with_two_games();
    for order in ["start Di 10+0", "start Ed 10+0", "start Flo 1d"] {
        pair.order(order);
    }
    pair.wait_s(10);
    assert_eq!(pair.game.record().names.as_ref().unwrap().black, "Di");
}

#[test]
fn a_seek_for_days_is_posted_and_not_waited_on() {
    let mut pair = Pair::attending();
    pair.run(Errand::Seek(paced(Pace::Days(3))));
    assert_eq!((pair.told(News::Posted), pair.lobby().waiting), (1, None));
    pair.order("accept");
    assert!(pair.game.record().is_live() && !pair.client.is_playing());
}
