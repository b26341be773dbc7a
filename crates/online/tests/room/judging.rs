use adoube_online::Pace;
use adoube_online::room::Party::{Guest, Host};
use adoube_online::room::{Party, Plan, Refusal, Request, Room, Side};

const DAY_MS: u64 = 24 * 3_600_000;
const BLITZ: Pace = Pace::Timed {
    base_s: 60,
    increment_s: 2,
};

fn open(plan: Plan) -> Result<Room, Refusal> {
    Room::open(
        0,
        &Plan {
            name: "Ada".into(),
            ..plan
        },
        ["host".into(), "guest".into()],
    )
}

pub fn full(pace: Pace) -> Room {
    let mut room = open(Plan {
        pace,
        ..Plan::default()
    })
    .unwrap();
    room.take(0, Guest, Request::Name { name: "Ben".into() })
        .unwrap();
    room
}

fn send(room: &mut Room, now_ms: u64, party: Party, played: &str) -> Result<(), Refusal> {
    let state = room.state(now_ms);
    let (game, ply) = (state.game, state.moves.split_whitespace().count());
    room.advance(now_ms);
    room.take(
        now_ms,
        party,
        Request::Move {
            game,
            ply,
            played: played.into(),
        },
    )
}

fn play(room: &mut Room, now_ms: u64, moves: &str) {
    for played in moves.split(' ') {
        let state = room.state(now_ms);
        let party = if state.turn == state.host {
            Host
        } else {
            Guest
        };
        send(room, now_ms, party, played).expect(played);
    }
}

fn ending(room: &Room) -> String {
    room.state(0).ending.unwrap_or_default()
}

#[test]
fn only_a_legal_move_in_turn_counts_once_both_have_sat_down() {
    let mut room = open(Plan::default()).unwrap();
    assert_eq!(send(&mut room, 0, Host, "e4"), Err(Refusal::NotNow));
    let mut room = full(Pace::Untimed);
    assert_eq!(send(&mut room, 0, Guest, "e4"), Err(Refusal::NotNow));
    for illegal in ["e5", "e2e5", "", "0000", "Q@e4", "é"] {
        assert_eq!(
            send(&mut room, 0, Host, illegal),
            Err(Refusal::Illegal),
            "{illegal}"
        );
    }
    play(&mut room, 0, "E2-E4 e5 nf3 Nc6 bc4 Bc5 0-0 g8f6 d3 e8h8");
    assert_eq!(room.state(0).san, "e4 e5 Nf3 Nc6 Bc4 Bc5 O-O Nf6 d3 O-O");
}

#[test]
fn a_move_that_is_sent_again_does_no_harm_even_in_the_next_game() {
    let mut room = full(Pace::Untimed);
    let first = |played: &str| Request::Move {
        game: 1,
        ply: 0,
        played: played.into(),
    };
    play(&mut room, 0, "f3 e5 g4 Qh4");
    assert_eq!(room.take(0, Host, first("f2f3")), Ok(()));
    assert_eq!(room.take(0, Host, first("e2e4")), Err(Refusal::NotNow));
    assert_eq!(ending(&room), "0-1 checkmate");

    room.take(0, Host, Request::Rematch).unwrap();
    room.take(0, Host, Request::Rematch).unwrap();
    assert_eq!(room.state(0).game, 1);
    room.take(0, Guest, Request::Rematch).unwrap();
    assert_eq!(room.take(0, Guest, first("f2f3")), Err(Refusal::NotNow));
    let state = room.state(0);
    assert_eq!(
        (state.game, state.host, &*state.moves),
        (2, Side::Black, "")
    );
    assert_eq!(state.white.name.unwrap(), "Ben");
}

#[test]
fn the_clock_starts_after_two_moves_adds_its_increment_and_calls_the_flag() {
    let mut room = full(BLITZ);
    play(&mut room, 500_000, "e4 e5");
    play(&mut room, 510_000, "Nf3");
    let clock = room.state(515_000).clock.unwrap();
    assert_eq!((clock.white_ms, clock.black_ms), (52_000, 55_000));
    assert_eq!(room.deadline_ms(), Some(570_000));
    assert!(!room.advance(569_999));
    assert_eq!(send(&mut room, 570_000, Guest, "Nc6"), Err(Refusal::NotNow));
    assert!(ending(&room).starts_with("1-0"));
    assert_eq!(room.deadline_ms(), None);
}

#[test]
fn an_offer_needs_the_other_party_and_is_not_repeated_once_declined() {
    let mut room = full(Pace::Untimed);
    let draw = |yes| Request::Draw { yes };
    assert_eq!(room.take(0, Host, draw(true)), Err(Refusal::NotNow));
    play(&mut room, 0, "e4 e5");
    assert_eq!(room.take(0, Host, Request::Abort), Err(Refusal::NotNow));
    room.take(0, Host, draw(true)).unwrap();
    room.take(0, Host, draw(true)).unwrap();
    room.take(0, Guest, draw(false)).unwrap();
    assert_eq!(room.take(0, Host, draw(true)), Err(Refusal::TooFast));
    play(&mut room, 0, "Nf3");
    room.take(0, Host, draw(true)).unwrap();
    play(&mut room, 0, "Nc6");
    assert_eq!(room.state(0).draw_offer, None, "a move declines it");
    room.take(0, Host, draw(true)).unwrap();
    play(&mut room, 0, "Bb5");
    room.take(0, Guest, draw(true)).unwrap();
    assert!(ending(&room).starts_with("1/2-1/2"));
}

#[test]
fn a_takeback_goes_to_before_the_askers_last_move() {
    for (asker, other, left) in [(Host, Guest, "e4 e5"), (Guest, Host, "e4 e5 Nf3")] {
        let mut room = full(BLITZ);
        play(&mut room, 0, "e4 e5 Nf3 Nc6");
        room.take(0, asker, Request::Takeback { yes: true })
            .unwrap();
        room.take(0, other, Request::Takeback { yes: true })
            .unwrap();
        let state = room.state(0);
        assert_eq!(state.san, left);
        assert_eq!(state.clock.unwrap().running, Some(state.turn));
    }
}

#[test]
fn a_repetition_can_be_claimed_and_nothing_else() {
    let mut room = full(Pace::Untimed);
    play(&mut room, 0, "Nf3 Nf6 Ng1 Ng8");
    assert_eq!(room.take(0, Guest, Request::Claim), Err(Refusal::NotNow));
    play(&mut room, 0, "Nf3 Nf6 Ng1 Ng8");
    assert!(room.state(0).may_claim);
    room.take(0, Guest, Request::Claim).unwrap();
    assert!(ending(&room).starts_with("1/2-1/2"));
}

#[test]
fn names_and_chat_are_one_plain_line_at_a_bounded_rate() {
    let mut room = open(Plan::default()).unwrap();
    let name = |name: &str| Request::Name { name: name.into() };
    assert_eq!(
        room.take(0, Guest, name(" \u{202e}\n")),
        Err(Refusal::Length)
    );
    room.take(0, Guest, name("<b>Zoë</b>\u{1b}[2J")).unwrap();
    room.take(0, Guest, name("Ada")).unwrap();
    assert_eq!(room.state(0).black.name.unwrap(), "<b>Zoë</b> [2J");

    let mut say =
        |now_ms, party, text: &str| room.take(now_ms, party, Request::Chat { text: text.into() });
    assert_eq!(say(0, Host, &"é".repeat(141)), Err(Refusal::Length));
    (0..5).for_each(|_| say(0, Host, &"é".repeat(140)).unwrap());
    assert_eq!(say(9_999, Host, "more"), Err(Refusal::TooFast));
    say(9_999, Guest, "one\r\ntwo").unwrap();
    (1..=49).for_each(|n| say(n * 10_000, Host, "more").unwrap());
    let chat = room.chat();
    assert_eq!((chat.len(), &*chat[0].text), (50, "one two"));
}

#[test]
fn a_plan_is_checked() {
    let timed = |base_s, increment_s| Pace::Timed {
        base_s,
        increment_s,
    };
    for pace in [
        timed(0, 5),
        timed(u32::MAX, 0),
        timed(60, 181),
        Pace::Days(3),
    ] {
        assert_eq!(
            open(Plan {
                pace,
                ..Plan::default()
            }),
            Err(Refusal::Clock)
        );
    }
    let shuffled = |number| {
        open(Plan {
            chess960: Some(number),
            ..Plan::default()
        })
    };
    assert!(shuffled(959).unwrap().state(0).chess960);
    assert_eq!(shuffled(960), Err(Refusal::Unreadable));
}

#[test]
fn a_restart_keeps_the_game_and_charges_nobody_for_the_wait() {
    let mut room = full(BLITZ);
    play(&mut room, 0, "e4 e5");
    play(&mut room, 10_000, "Nf3");
    room.take(10_000, Host, Request::Draw { yes: true })
        .unwrap();
    let mut back = Room::restore(DAY_MS, &room.save()).unwrap();
    assert!(!back.advance(DAY_MS));
    assert_eq!(back.state(DAY_MS), room.state(10_000));
    assert_eq!(
        (back.party_with("guest"), back.party_with("")),
        (Some(Guest), None)
    );
    for damaged in [
        "",
        "{}",
        &room.save().replace("g1f3", "g1g3"),
        &room.save().replace("\"version\":1", "\"version\":2"),
    ] {
        assert_eq!(Room::restore(0, damaged), None);
    }
}

#[test]
fn the_first_stored_format_still_opens() {
    let stored = r#"{"version":1,"start":"rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1",
        "chess960":false,"moves":"e2e4 e7e5","ending":null,"table":{"seats":["a","b"],
        "names":["Ada","Ben"],"host":"black","game":2,"clock":{"base_s":60,"increment_s":2,
        "left_ms":[50000,40000],"running":["white",7]},"offers":[["draw","host"]],"declined":[],
        "chat":[[5,{"id":1,"party":"guest","name":"Ben","text":"Hello"}]],"touched_ms":7}}"#;
    let room = Room::restore(100, stored).unwrap();
    let state = room.state(100);
    assert_eq!(
        (&*state.san, state.draw_offer),
        ("e4 e5", Some(Side::Black))
    );
    assert_eq!((room.deadline_ms(), room.chat().len()), (Some(50_100), 1));
}

#[test]
fn a_room_with_a_game_on_is_kept_longer_and_is_never_spare() {
    let mut room = full(Pace::Untimed);
    assert_eq!((room.closes_ms(), room.is_spare()), (30 * DAY_MS, false));
    room.take(DAY_MS, Guest, Request::Abort).unwrap();
    assert_eq!((room.closes_ms(), room.is_spare()), (3 * DAY_MS, true));
    *room.connections(Some(Host)) += 1;
    assert!(!room.is_spare());
}
