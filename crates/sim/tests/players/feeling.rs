//! Hands that find the pieces by touch, before every move of a game.

use adoube_sense::{Event, Footprint, Input, Reading, Settings, Situation, Tracker};
use adoube_sim::Sensing;
use fastrand::Rng;
use shakmaty::{Bitboard, Board, Chess, Move, Piece, Position, Square, attacks};

use crate::game;

const GAMES: u64 = 10;
const FEELS_A_MOVE: usize = 4;
/// The longest that a piece rests on a square that is not its own.
const REST_MS: u64 = 1_200;
/// Long enough to hear every move that a queen has.
const HOLD_MS: u64 = 20_000;

struct Hands {
    tracker: Tracker,
    sensing: Sensing,
    standing: Board,
    rng: Rng,
    events: Vec<Event>,
}

impl Hands {
    fn new(start: &Chess, sensing: Sensing, settings: Settings, seed: u64) -> Self {
        let mut hands = Self {
            tracker: Tracker::new(0, start.clone(), settings),
            sensing,
            standing: start.board().clone(),
            rng: Rng::with_seed(seed),
            events: Vec::new(),
        };
        hands.report(1_000);
        hands
    }

    /// One thing that leaves the pieces as it found them.
    fn feel(&mut self) {
        let position = self.tracker.position().clone();
        let [one, other] = [(); 2].map(|()| self.any(position.board().occupied()).unwrap());
        let capture = self.rng.choice(position.capture_moves());
        match (self.rng.u8(..5), capture) {
            (0, _) => {
                let piece = self.lift(one, HOLD_MS);
                self.put(piece, one, 500);
            }
            (1, _) => {
                for _ in 0..self.rng.u8(2..8) {
                    let piece = self.lift(one, 200);
                    self.put(piece, one, 200);
                }
            }
            (2, Some(m)) => self.lift_both(m.from().unwrap(), Footprint::of(m).victim.unwrap()),
            (3, _) if one != other => self.lift_both(one, other),
            _ => {
                let piece = self.lift(one, 600);
                if let Some(near) = self.any(attacks::king_attacks(one) & !self.standing.occupied())
                {
                    self.put(piece, near, REST_MS);
                    self.lift(near, 600);
                }
                self.put(piece, one, 500);
            }
        }
    }

    fn lift_both(&mut self, one: Square, other: Square) {
        let mut squares = [one, other];
        self.rng.shuffle(&mut squares);
        let mut held = squares.map(|square| (self.lift(square, 1_500), square));
        self.rng.shuffle(&mut held);
        self.put(held[0].0, held[0].1, HOLD_MS);
        self.put(held[1].0, held[1].1, 500);
    }

    /// Makes the move, and answers any question about it. Gives whether there was one.
    fn play(&mut self, m: Move) -> bool {
        let footprint = Footprint::of(m);
        if let Some(victim) = footprint.victim {
            self.lift(victim, 1_000);
        }
        let held: Vec<_> = footprint
            .legs()
            .map(|leg| (self.lift(leg.from, 700), leg.to))
            .collect();
        for (piece, to) in held {
            self.put(
                m.promotion().map_or(piece, |role| role.of(piece.color)),
                to,
                700,
            );
        }
        self.wait(2_000);
        let answer = match self.tracker.unconfirmed() {
            _ if self.tracker.awaits_promotion_choice() => m.promotion().map(Input::Promote),
            Some((asked, true)) if asked == m => Some(Input::Confirm),
            _ => None,
        };
        answer.map(|answer| self.tell(answer)).is_some()
    }

    fn lift(&mut self, square: Square, then_ms: u64) -> Piece {
        let piece = self.standing.remove_piece_at(square).unwrap();
        self.report(then_ms);
        piece
    }

    fn put(&mut self, piece: Piece, square: Square, then_ms: u64) {
        self.standing.set_piece_at(square, piece);
        self.report(then_ms);
    }

    fn report(&mut self, at_most_ms: u64) {
        self.tell(Input::Sensed(match self.sensing {
            Sensing::Identity => Reading::Pieces(self.standing.clone()),
            _ => Reading::Occupancy(self.standing.occupied()),
        }));
        let ms = self.rng.u64(40..=at_most_ms);
        self.wait(ms);
    }

    fn tell(&mut self, input: Input) {
        let (now_ms, events) = (self.tracker.now_ms(), &mut self.events);
        let told = self
            .tracker
            .handle(now_ms, input, &mut |_, event| events.push(event));
        told.unwrap();
    }

    fn wait(&mut self, ms: u64) {
        let (until_ms, events) = (self.tracker.now_ms() + ms, &mut self.events);
        self.tracker
            .advance(until_ms, &mut |_, event| events.push(event));
    }

    fn any(&mut self, squares: Bitboard) -> Option<Square> {
        self.rng.choice(squares)
    }
}

/// Whether king and rook change places, which presence sensors cannot tell from feeling them.
fn changes_no_square(m: Move) -> bool {
    Footprint::of(m).origins() == Footprint::of(m).targets()
}

#[test]
fn feeling_makes_no_move_and_hides_none() {
    for seed in 0..GAMES {
        let (start, moves) = game(seed);
        for (sensing, confirm) in [(Sensing::Occupancy, false), (Sensing::Identity, seed < 3)] {
            let settings = Settings {
                by_touch: true,
                confirm,
                ..Settings::default()
            };
            let mut hands = Hands::new(&start, sensing, settings, seed);
            for (ply, &m) in moves.iter().enumerate() {
                let place = format!("seed {seed}, {sensing:?}, ply {ply}");
                (0..FEELS_A_MOVE).for_each(|_| hands.feel());
                hands.wait(100);
                assert_eq!(hands.events, [], "{place}");
                assert_eq!(hands.tracker.situation(), Situation::InOrder, "{place}");

                let is_blind = sensing == Sensing::Occupancy;
                if is_blind && changes_no_square(m) {
                    hands.tell(Input::Expect(m.to_uci(start.castles().mode())));
                }
                let is_doubtful = m.is_promotion() || m.is_capture() && !m.is_en_passant();
                assert_eq!(hands.play(m), confirm || is_blind && is_doubtful, "{place}");
                let events = std::mem::take(&mut hands.events);
                assert!(
                    matches!(events[..], [Event::Move(made, _)] if made == m),
                    "{place}: {events:?}"
                );
            }
        }
    }
}

#[test]
fn the_same_hands_fool_a_tracker_that_is_only_careful() {
    let careful = Settings {
        careful: true,
        ..Settings::default()
    };
    let mut hands = Hands::new(&game(1).0, Sensing::Occupancy, careful, 1);
    assert!((0..100).any(|_| {
        hands.feel();
        (hands.events.iter()).any(|event| matches!(event, Event::Move(..)))
    }));
}
