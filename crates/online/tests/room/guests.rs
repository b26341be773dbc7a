//! Two guests and their room, over links that fail.

use std::collections::VecDeque;

use adoube_game::{Deed, Record, Ruling};
use adoube_online::room::{Guest, Link, Message, Party, Request, Room};
use adoube_online::{Event, Pace, Remark};
use shakmaty::Position;

use crate::judging::full;

/// A guest, with as much of a board as it needs.
struct End {
    party: Party,
    guest: Guest,
    /// What is on its way to the room and from it, while the link is up.
    link: Option<(VecDeque<String>, VecDeque<String>)>,
    record: Option<Record>,
    ruling: Ruling,
    /// The ply of the last move that it made. A board makes each only once.
    moved: Option<usize>,
    chat: Vec<Remark>,
}

fn json(message: &Message) -> String {
    serde_json::to_string(message).unwrap()
}

fn shown(room: &Room) -> [String; 2] {
    [
        Message::State(Box::new(room.state(0))),
        Message::Chat { lines: room.chat() },
    ]
    .map(|it| json(&it))
}

impl End {
    fn new(party: Party) -> Self {
        let link = Link::parse("http://localhost/room/a#b").unwrap();
        let guest = Guest::new(link, "Somebody".into());
        Self {
            party,
            guest,
            link: None,
            record: None,
            ruling: Ruling::default(),
            moved: None,
            chat: Vec::new(),
        }
    }

    fn connect(&mut self, room: &Room) {
        let welcome = json(&Message::Welcome {
            party: Some(self.party),
        });
        self.link.get_or_insert((
            VecDeque::new(),
            [welcome].into_iter().chain(shown(room)).collect(),
        ));
    }

    fn cut(&mut self) {
        self.link = None;
        self.guest.lose("cut".into());
    }

    /// Hears one message, and moves if it is its turn.
    fn step(&mut self, dice: &mut fastrand::Rng) {
        let Some((up, down)) = &mut self.link else {
            return;
        };
        down.pop_front().inspect(|it| self.guest.hear(it));
        while let Some(event) = self.guest.poll_event() {
            match event {
                Event::Paired(record) => assert_eq!(self.record.replace(*record), None),
                Event::Ruled(_, ruling) => self.ruling = ruling,
                Event::Chat(remark) => self.chat.push(remark),
                Event::EarlierChat(remarks) => self.chat.extend(remarks),
                Event::Refused(..) => panic!("a legal move was refused"),
                _ => {}
            }
        }
        let ply = self.ruling.moves.len();
        let is_due = ply % 2 == self.party as usize
            && self.moved != Some(ply)
            && self.ruling.ending.is_none();
        if let Some(record) = self
            .record
            .clone()
            .filter(|_| is_due && self.guest.is_connected())
        {
            let position = Record {
                moves: self.ruling.moves.clone(),
                ..record
            }
            .positions()
            .last();
            let m = dice.choice(position.unwrap().legal_moves()).unwrap();
            self.moved = Some(ply);
            self.guest.send(Deed::Move(ply, m));
        }
        up.extend(std::iter::from_fn(|| self.guest.poll_request()));
    }
}

#[test]
fn whatever_is_lost_on_the_way_both_end_with_the_rooms_game_and_hear_each_line_once() {
    for seed in 0..20 {
        let mut dice = fastrand::Rng::with_seed(seed);
        let (mut room, mut ends) = (
            full(Pace::Untimed),
            [Party::Host, Party::Guest].map(End::new),
        );
        room.take(
            0,
            Party::Host,
            Request::Chat {
                text: "Hello".into(),
            },
        )
        .unwrap();
        let is_done = |room: &Room, ends: &[End; 2]| {
            let state = room.state(0);
            let plies = state.moves.split_whitespace().count();
            ends.iter().all(|it| {
                it.ruling.moves.len() >= 30
                    || state.ending.is_some() && it.ruling.moves.len() == plies
            })
        };
        for turn in 0.. {
            assert!(turn < 20_000, "seed {seed} is stuck");
            let end = &mut ends[dice.usize(..2)];
            match dice.u8(..40) {
                0 => end.cut(),
                1 => {
                    room = Room::restore(0, &room.save()).unwrap();
                    ends.iter_mut().for_each(End::cut);
                }
                2..10 => end.connect(&room),
                10..30 => end.step(&mut dice),
                _ if let Some(request) = end.link.as_mut().and_then(|it| it.0.pop_front()) => {
                    room.take(0, end.party, serde_json::from_str(&request).unwrap())
                        .unwrap();
                    let links = ends.iter_mut().filter_map(|it| it.link.as_mut());
                    links.for_each(|(_, down)| down.extend(shown(&room)));
                }
                _ => {}
            }
            if turn % 20 == 0 && is_done(&room, &ends) {
                break;
            }
        }
        for end in &ends {
            let moves = end
                .ruling
                .moves
                .iter()
                .map(|m| m.to_uci(shakmaty::CastlingMode::Standard).to_string());
            assert!(
                room.state(0)
                    .moves
                    .starts_with(&Vec::from_iter(moves).join(" ")),
                "seed {seed}"
            );
            let heard: Vec<_> = end.chat.iter().map(|it| (&*it.text, it.is_own)).collect();
            assert_eq!(heard, [("Hello", end.party == Party::Host)], "seed {seed}");
        }
    }
}

#[test]
fn nonsense_from_a_server_changes_nothing() {
    let mut guest = End::new(Party::Guest).guest;
    guest.hear(&json(&Message::Welcome {
        party: Some(Party::Guest),
    }));
    let [state, _] = shown(&full(Pace::Untimed));
    for odd in [
        "",
        "[",
        r#"{"type":"later"}"#,
        &state.replace(r#""moves":"""#, r#""moves":"e2e5""#),
    ] {
        guest.hear(odd);
        assert_eq!(guest.poll_event(), None, "{odd}");
    }
    guest.hear(&state.replace("Ada", "A\\u001b[2J"));
    let Some(Event::Paired(record)) = guest.poll_event() else {
        panic!("no game began")
    };
    assert_eq!(record.names.unwrap().white, "A [2J");
}
