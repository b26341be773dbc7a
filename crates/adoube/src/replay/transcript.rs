//! Turns what happens in a replay into games, and into events as lines of JSON.

use adoube_game::{Ending, HouseRules, Record, Seat, Timekeeper, Timing};
use adoube_sense::trace::Happening;
use adoube_sense::{Event, Fault, Wire};
use serde_json::{Value, json};
use shakmaty::fen::Fen;
use shakmaty::{ByColor, Chess, EnPassantMode, Position};

/// The games of a trace, as far as it has been replayed.
#[derive(Default)]
pub struct Transcript {
    games: Vec<Record>,
    recap: Option<Recap>,
    events: Vec<String>,
    /// How each game is timed, and the last one's clock.
    timing: Option<Timing>,
    timekeeper: Option<Timekeeper>,
}

/// After a takeback or a restart, a trace gives the game again from its start, all in one instant.
/// Only what differs from the first time is news.
#[derive(Clone, Copy)]
struct Recap {
    at_ms: u64,
    /// How many moves have been the same so far.
    plies: usize,
}

impl Transcript {
    pub fn new(timing: Option<Timing>) -> Self {
        Self {
            timing,
            ..Self::default()
        }
    }

    pub fn follow(&mut self, at_ms: u64, happening: Happening) {
        if let (Happening::Event(Event::Move(m, _)), Some(recap), Some(game)) =
            (&happening, &mut self.recap, self.games.last())
            && recap.at_ms == at_ms
            && game.moves.get(recap.plies) == Some(m)
        {
            recap.plies += 1;
            return;
        }
        self.end_recap();
        match (happening, self.games.last_mut()) {
            (Happening::Begin(start), None) => {
                self.begin(start);
                // Only the first game's clock has a moment to start at. Later ones wait for a move.
                if let Some(timekeeper) = &mut self.timekeeper {
                    timekeeper.start(at_ms);
                }
            }
            (Happening::Begin(start), Some(game)) if start == game.start => {
                (game.start, game.ending) = (start, None);
                self.recap = Some(Recap { at_ms, plies: 0 });
            }
            (Happening::Begin(start), _) => self.conclude(at_ms, Event::SetUpAgain(start)),
            (Happening::Event(event), _) => self.conclude(at_ms, event),
        }
    }

    /// The events since the last call.
    pub fn take_events(&mut self) -> impl Iterator<Item = String> {
        self.events.drain(..)
    }

    /// The games with their endings. Pieces that were only set up after a game are not another.
    pub fn finish(&mut self) -> Vec<Record> {
        self.end_recap();
        self.stop_the_clock();
        let mut games = std::mem::take(&mut self.games);
        if games.len() > 1 {
            games.pop_if(|game| is_blank(game));
        }
        for game in &mut games {
            game.ending = game.ending.or_else(|| game.automatic_ending());
        }
        games
    }

    fn begin(&mut self, start: Chess) {
        let seats = ByColor::new_with(|_| Seat::Person);
        self.stop_the_clock();
        self.timekeeper = (self.timing.clone()).map(|timing| Timekeeper::new(timing, start.turn()));
        self.games.pop_if(|game| is_blank(game));
        self.games
            .push(Record::new(start, seats, HouseRules::default()));
    }

    /// Gives the last game its times.
    fn stop_the_clock(&mut self) {
        if let (Some(timekeeper), Some(game)) = (self.timekeeper.take(), self.games.last_mut()) {
            game.timing = Some(timekeeper.timing().clone());
        }
    }

    /// Withdraws the moves that the recap left out.
    fn end_recap(&mut self) {
        if let (Some(recap), Some(game)) = (self.recap.take(), self.games.last()) {
            for _ in recap.plies..game.moves.len() {
                self.conclude(recap.at_ms, Event::Undo);
            }
        }
    }

    fn conclude(&mut self, at_ms: u64, event: Event) {
        let Some(game) = self.games.last_mut() else {
            return;
        };
        let flag = (self.timekeeper.as_mut()).and_then(|it| it.follow(at_ms, &event));
        let fields = match event {
            Event::Move(m, _) => {
                game.moves.push(m);
                let uci = m.to_uci(game.start.castles().mode());
                let mut fields = json!({"event": "move", "uci": uci.to_string()});
                let timing = self.timekeeper.as_ref().map(Timekeeper::timing);
                if let Some(left_ms) = timing.and_then(|it| it.left_ms(game.moves.len() - 1)) {
                    fields["white_ms"] = left_ms.white.into();
                    fields["black_ms"] = left_ms.black.into();
                }
                if let Some(late) = flag {
                    fields["flag"] = late.to_string().into();
                }
                vec![fields]
            }
            Event::Undo => {
                game.moves.pop();
                vec![json!({"event": "undo"})]
            }
            Event::Result(outcome) => {
                game.ending = Some(Ending::Shown(outcome));
                vec![json!({"event": "result", "result": outcome.to_string()})]
            }
            Event::SetUpAgain(start) => {
                let fen = Fen::from_position(&start, EnPassantMode::Legal);
                self.begin(start);
                vec![json!({"event": "begin", "fen": fen.to_string()})]
            }
            Event::Fault(fault) => describe_fault(fault),
            Event::Turned => vec![json!({"event": "turned"})],
        };
        // The time goes first, where the eye looks for it.
        let lines = fields
            .iter()
            .map(|fields| format!("{{\"t\":{at_ms},{}", &fields.to_string()[1..]));
        self.events.extend(lines);
    }
}

fn is_blank(game: &Record) -> bool {
    game.moves.is_empty() && game.ending.is_none()
}

fn describe_fault(fault: Fault) -> Vec<Value> {
    let kind = match fault {
        Fault::Dead(_) => "dead",
        Fault::Stuck(_) => "stuck",
        Fault::Intermittent(_) => "intermittent",
        Fault::Wire(_) => "wire",
    };
    let wire = match fault {
        Fault::Wire(Wire::Rank(rank)) => Some(json!({"event": "wire", "rank": rank.to_string()})),
        Fault::Wire(Wire::File(file)) => Some(json!({"event": "wire", "file": file.to_string()})),
        _ => None,
    };
    let squares = fault.squares().into_iter();
    let faults =
        squares.map(|square| json!({"event": "fault", "square": square.to_string(), "kind": kind}));
    wire.into_iter().chain(faults).collect()
}
