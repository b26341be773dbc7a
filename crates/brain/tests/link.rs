//! The real host's end and the real firmware logic, joined by a cable that can be bad.

use adoube_brain::{Link, LinkEvent, LinkFault};
use adoube_sense::Reading;
use adoube_sim::{Gesture, PieceId, Place, Rig, Sensing, SensorFault, VirtualBoard};
use adoube_wire::{Refusal, Rgb};
use fastrand::Rng;
use shakmaty::Square::{self, *};
use shakmaty::{Bitboard, Board, Chess, Color, Position};

const SENSINGS: [Sensing; 3] = [Sensing::Occupancy, Sensing::Identity, Sensing::Keys];

/// Both ends, in a time that jumps from one deadline to the next.
struct Pair {
    link: Link,
    board: VirtualBoard,
    now_ms: u64,
    rng: Rng,
    /// How many bytes in a hundred are lost or changed on the way to the chip, and back.
    spoilt_percent: [u8; 2],
    wakings: usize,
}

impl Pair {
    /// Connects, and leaves the first events unread.
    fn new(rig: Rig, seed: u64) -> Self {
        let now_ms = 1_003;
        let board = VirtualBoard::new(now_ms, &Board::new(), rig, seed);
        let mut pair = Self {
            link: Link::new(board.description()),
            board,
            now_ms,
            rng: Rng::with_seed(seed),
            spoilt_percent: [0, 0],
            wakings: 0,
        };
        pair.wait(0);
        pair
    }

    fn connected(rig: Rig, seed: u64) -> Self {
        let mut pair = Self::new(rig, seed);
        assert_eq!(pair.events()[0], LinkEvent::Connected);
        pair
    }

    fn wait(&mut self, wait_ms: u64) {
        let until_ms = self.now_ms + wait_ms;
        loop {
            self.board.advance(self.now_ms);
            self.carry();
            self.link.handle_timeout(self.now_ms);
            self.carry();
            if self.now_ms == until_ms {
                return;
            }
            let deadlines = [self.board.deadline_ms(), self.link.deadline_ms()];
            let next_ms = deadlines.into_iter().flatten().fold(until_ms, u64::min);
            assert!(
                next_ms > self.now_ms,
                "a deadline in the past would spin the host"
            );
            self.now_ms = next_ms;
            self.wakings += 1;
        }
    }

    fn carry(&mut self) {
        loop {
            let (down, up) = (self.link.take_bytes(), self.board.take_bytes());
            if down.is_empty() && up.is_empty() {
                return;
            }
            let down = spoil(down, self.spoilt_percent[0], &mut self.rng);
            let up = spoil(up, self.spoilt_percent[1], &mut self.rng);
            self.board.receive(self.now_ms, &down);
            self.link.receive(self.now_ms, &up);
        }
    }

    fn events(&mut self) -> Vec<LinkEvent> {
        std::iter::from_fn(|| self.link.poll_event()).collect()
    }

    /// The readings since the last call, during which the link must have stayed up.
    fn sensed(&mut self) -> Vec<(u64, Reading)> {
        let sensed = self.events().into_iter().map(|event| match event {
            LinkEvent::Sensed { at_ms, reading } => (at_ms, reading),
            other => panic!("{other:?} at {} ms", self.now_ms),
        });
        let sensed: Vec<_> = sensed.collect();
        assert!(sensed.is_sorted_by_key(|(at_ms, _)| *at_ms));
        assert!(sensed.iter().all(|(at_ms, _)| *at_ms <= self.now_ms));
        sensed
    }

    fn readings(&mut self) -> Vec<Reading> {
        self.sensed()
            .into_iter()
            .map(|(_, reading)| reading)
            .collect()
    }

    fn on(&self, square: Square) -> PieceId {
        let mut pieces = self.board.pieces();
        pieces
            .find(|view| view.place == Place::Board(square))
            .unwrap()
            .id
    }

    fn carry_piece(&mut self, from: Square, to: Square) {
        let gesture = Gesture::Put(self.on(from), Some(to));
        self.board.hand(self.now_ms, gesture).unwrap();
    }

    fn show_anything(&mut self) -> [Rgb; 64] {
        let colours = [(); 64].map(|()| Rgb::new(self.rng.u8(..), self.rng.u8(..), 7));
        self.link.show(self.now_ms, &colours);
        colours
    }
}

fn spoil(mut bytes: Vec<u8>, percent: u8, rng: &mut Rng) -> Vec<u8> {
    bytes.retain_mut(|byte| {
        if rng.u8(..100) >= percent {
            return true;
        }
        *byte ^= rng.u8(1..);
        rng.bool()
    });
    bytes
}

fn rig(sensing: Sensing, bounce: bool) -> Rig {
    Rig {
        sensing,
        bounce,
        ..Rig::default()
    }
}

/// The starting position's occupancy, with these squares the other way.
fn start_but<const N: usize>(squares: [Square; N]) -> Reading {
    Reading::Occupancy(Board::new().occupied() ^ Bitboard::from_iter(squares))
}

#[test]
fn connecting_tells_what_stands_on_the_board() {
    let firsts = [
        Some(start_but([])),
        Some(Reading::Pieces(Board::new())),
        None,
    ];
    for (sensing, first) in SENSINGS.into_iter().zip(firsts) {
        let mut pair = Pair::new(rig(sensing, false), 1);
        assert_eq!(pair.link.poll_event(), Some(LinkEvent::Connected));
        assert_eq!(pair.readings(), Vec::from_iter(first));
    }
}

#[test]
fn a_slide_is_felt_square_by_square_at_the_chips_times_however_late_the_bytes() {
    let mut pair = Pair::connected(Rig::default(), 1);
    let pawn = pair.on(E2);
    let slide = [Gesture::Over(pawn, Some(E3)), Gesture::Over(pawn, Some(E4))];
    for gesture in slide.into_iter().chain([Gesture::Put(pawn, Some(E4))]) {
        pair.board.hand(pair.now_ms, gesture).unwrap();
    }
    pair.now_ms += 900;
    pair.wait(0);
    let expected = [
        (1_005, start_but([E2])),
        (1_045, start_but([E2, E3])),
        (1_085, start_but([E2])),
        (1_125, start_but([E2, E4])),
    ];
    assert_eq!(pair.sensed(), expected);
}

#[test]
fn a_capture_empties_the_square_even_if_the_captor_has_slid_onto_it() {
    let mut pair = Pair::connected(Rig::default(), 1);
    let over = Gesture::Over(pair.on(D1), Some(D7));
    pair.board.hand(pair.now_ms, over).unwrap();
    pair.carry_piece(D1, D7);
    pair.wait(1_000);
    let sensed = pair.sensed();
    assert_eq!(sensed[1].1, start_but([D1, D7]));
    assert_eq!(sensed[2], (sensed[1].0 + 150, start_but([D1])));
}

#[test]
fn switches_bounce_for_up_to_25_ms() {
    let mut bounces = 0;
    for seed in 0..20 {
        let mut pair = Pair::connected(rig(Sensing::Occupancy, true), seed);
        pair.board
            .hand(pair.now_ms, Gesture::Lift(pair.on(B1)))
            .unwrap();
        pair.wait(500);
        let sensed = pair.sensed();
        let (at_ms, last) = sensed.last().unwrap();
        assert_eq!(*last, start_but([B1]));
        assert!(*at_ms <= 1_005 + 25);
        bounces += sensed.len() / 2;
    }
    assert!(bounces >= 5, "{bounces}");
}

#[test]
fn a_bouncing_keypad_gives_one_press_for_each_lift_and_put() {
    for seed in 0..100 {
        let mut pair = Pair::connected(rig(Sensing::Keys, true), seed);
        // The same key twice, as quickly as hands can: a piece put back, and a victim lifted.
        pair.carry_piece(B1, B1);
        pair.board
            .hand(pair.now_ms, Gesture::Lift(pair.on(G2)))
            .unwrap();
        pair.board
            .hand(pair.now_ms, Gesture::Put(pair.on(G7), None))
            .unwrap();
        pair.carry_piece(G2, G7);
        // Neither this victim nor the exchange presses anything, and nor does setting up.
        pair.carry_piece(A2, B8);
        pair.board.swap(pair.now_ms, B8, Color::White.queen());
        pair.board.arrange(pair.now_ms, &Board::new());
        pair.wait(8_000);
        assert_eq!(
            pair.readings(),
            [B1, B1, G2, G7, G7, A2, B8].map(Reading::Press)
        );
    }
}

#[test]
fn broken_sensors_misread_until_they_are_mended() {
    let mut pair = Pair::connected(Rig::default(), 1);
    let faults = vec![
        (A1, SensorFault::Dead),
        (C5, SensorFault::Stuck),
        (G8, SensorFault::Flaky),
    ];
    pair.board.set_rig(
        pair.now_ms,
        Rig {
            faults,
            ..Rig::default()
        },
    );
    pair.wait(60_000);
    let sensed = pair.sensed();
    let mut dropouts = 0;
    for [(from_ms, reading), (to_ms, _)] in sensed.array_windows() {
        if *reading != start_but([A1, C5]) {
            assert_eq!(*reading, start_but([A1, C5, G8]));
            assert!((30..=300).contains(&(to_ms - from_ms)));
            dropouts += 1;
        }
    }
    assert!((9..=11).contains(&dropouts), "{dropouts}");

    pair.board.set_rig(pair.now_ms, Rig::default());
    pair.wait(5);
    assert_eq!(pair.readings(), [start_but([])]);
}

#[test]
fn lights_reach_their_squares_and_are_sent_only_when_they_change() {
    let mut pair = Pair::connected(Rig::default(), 1);
    let colours = pair.show_anything();
    pair.wait(0);
    assert_eq!(pair.board.leds(), colours);
    pair.link.show(pair.now_ms, &colours);
    assert_eq!(pair.link.take_bytes(), []);
}

#[test]
fn one_colour_leds_are_on_for_anything_but_black() {
    let mut pair = Pair::connected(
        Rig {
            one_colour: true,
            ..Rig::default()
        },
        1,
    );
    let mut colours = [Rgb::BLACK; 64];
    colours[9..11].copy_from_slice(&[Rgb::new(0, 0, 1), Rgb::new(200, 0, 0)]);
    pair.link.show(pair.now_ms, &colours);
    pair.wait(0);
    let leds = pair.board.leds();
    assert_eq!(
        leds.map(|led| led == Rgb::BLACK),
        colours.map(|it| it == Rgb::BLACK)
    );
    assert_eq!(leds[9], leds[10]);
}

#[test]
fn a_pulled_cable_is_noticed_and_everything_catches_up_afterwards() {
    // Pulled altogether, and with only the wire to the chip broken.
    for spoilt_percent in [[100, 100], [100, 0]] {
        let mut pair = Pair::connected(Rig::default(), 1);
        pair.spoilt_percent = spoilt_percent;
        let colours = pair.show_anything();
        pair.wait(3_000);
        assert_eq!(pair.events(), [LinkEvent::Lost]);

        pair.carry_piece(G1, F3);
        pair.wait(10_000);
        pair.spoilt_percent = [0, 0];
        pair.wait(100);
        assert_eq!(pair.link.poll_event(), Some(LinkEvent::Connected));
        assert_eq!(pair.readings(), [start_but([G1, F3])]);
        assert_eq!(pair.board.leds(), colours);
    }
}

#[test]
fn a_restarted_chip_is_set_up_again() {
    let mut pair = Pair::connected(Rig::default(), 1);
    pair.board = VirtualBoard::new(pair.now_ms, &Board::new(), Rig::default(), 1);
    let colours = pair.show_anything();
    pair.wait(0);
    assert_eq!(pair.events()[..2], [LinkEvent::Lost, LinkEvent::Connected]);
    assert_eq!(pair.board.leds(), colours);
}

#[test]
fn a_new_host_takes_over_a_running_chip() {
    let mut pair = Pair::connected(Rig::default(), 1);
    pair.show_anything();
    pair.wait(0);
    pair.link = Link::new(pair.board.description());
    pair.wait(0);
    assert_eq!(pair.events()[0], LinkEvent::Connected);
    assert_eq!(pair.board.leds(), [Rgb::BLACK; 64]);
}

#[test]
fn a_chip_that_cannot_do_the_job_is_explained_until_it_is_replaced() {
    let mut pair = Pair::connected(Rig::default(), 1);
    let with_tags = rig(Sensing::Identity, false);
    pair.link = Link::new(VirtualBoard::new(0, &Board::new(), with_tags.clone(), 1).description());
    pair.wait(5_000);
    assert_eq!(
        pair.link.fault(),
        Some(LinkFault::Refused(Refusal::NoTagReader))
    );
    assert_eq!(pair.events(), []);

    let version_2 = [0, 8, 2, 67, 1, 44, 33, 150, 80, 0];
    pair.link.receive(pair.now_ms, &version_2);
    assert_eq!(pair.link.fault(), Some(LinkFault::Version(2)));

    pair.board.set_rig(pair.now_ms, with_tags);
    pair.wait(1_000);
    assert_eq!(
        (pair.link.poll_event(), pair.link.fault()),
        (Some(LinkEvent::Connected), None)
    );
    assert_eq!(pair.readings(), [Reading::Pieces(Board::new())]);
}

#[test]
fn rest_and_sleep_cost_little() {
    let mut pair = Pair::connected(Rig::default(), 1);
    pair.wait(60_000);
    assert!(pair.wakings < 5 * 60, "{}", pair.wakings);

    pair.carry_piece(E2, E4);
    pair.now_ms += 30 * 24 * 60 * 60 * 1_000;
    pair.board.advance(pair.now_ms);
    let bytes = pair.board.take_bytes();
    assert!(bytes.len() < 4_096, "{}", bytes.len());
    pair.link.receive(pair.now_ms, &bytes);
    pair.wait(5_000);
    assert_eq!(pair.readings(), [start_but([E2]), start_but([E2, E4])]);
}

#[test]
fn games_cross_a_cable_that_spoils_one_byte_in_a_hundred() {
    for (seed, sensing) in (0..9).zip(SENSINGS.into_iter().cycle()) {
        let mut pair = Pair::connected(rig(sensing, true), seed);
        pair.spoilt_percent = [1, 1];
        let mut position = Chess::new();
        for _ in 0..60 {
            let Some(chosen) = pair.rng.choice(position.legal_moves()) else {
                break;
            };
            position.play_unchecked(chosen);
            pair.board.arrange(pair.now_ms, position.board());
            let colours = pair.show_anything();
            pair.wait(5_000);

            assert_eq!(pair.board.leds(), colours, "seed {seed}");
            let readings = pair.readings();
            let expected = match sensing {
                Sensing::Occupancy => vec![Reading::Occupancy(position.board().occupied())],
                Sensing::Identity => vec![Reading::Pieces(position.board().clone())],
                Sensing::Keys if chosen.is_castle() => continue,
                Sensing::Keys => [chosen.from().unwrap(), chosen.to()]
                    .map(Reading::Press)
                    .into(),
            };
            assert!(readings.ends_with(&expected), "seed {seed}: {readings:?}");
        }
    }
}
