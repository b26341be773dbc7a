//! One game: its rules, its clock, and the JSON that describes it.

use serde_json::{Value, json};
use shakmaty::fen::Fen;
use shakmaty::uci::UciMove;
use shakmaty::{ByColor, CastlingMode, Chess, Color, EnPassantMode, Move, Position};

use super::PLAYER;
use super::terms::{Terms, Time};

/// What the clock fields hold when there is no clock.
const ENDLESS_MS: u64 = 2_147_483_647;
const SHUFFLED: &str = "rkrbnnbq/pppppppp/8/8/8/8/PPPPPPPP/RKRBNNBQ w KQkq - 0 1";

#[derive(Clone)]
pub enum Opponent {
    Person(String),
    Ai(u64),
}

pub struct Game {
    pub id: String,
    pub terms: Terms,
    pub opponent: Opponent,
    /// The account's side.
    pub us: Color,
    pub moves: Vec<Move>,
    pub status: &'static str,
    pub winner: Option<Color>,
    pub draw_offer: Option<Color>,
    pub takeback_offer: Option<Color>,
    /// The opponent has gone, and the game can be claimed from this time.
    pub claimable_ms: Option<u64>,
    pub chat: Vec<Value>,
    start: Chess,
    left_ms: ByColor<u64>,
    moved_ms: u64,
}

impl Game {
    pub fn new(id: String, mut terms: Terms, opponent: Opponent) -> Result<Self, String> {
        let mode = CastlingMode::from_chess960(terms.variant == "chess960");
        terms.fen = terms.fen.or(mode.is_chess960().then(|| SHUFFLED.into()));
        let fen = terms.fen.as_deref().map_or(Ok(Fen::default()), str::parse);
        let start = fen.ok().and_then(|it| it.into_position(mode).ok());
        let left_ms = match terms.time {
            Time::Unlimited => ENDLESS_MS,
            Time::Clock { limit_s, .. } => 1_000 * limit_s.max(3),
            Time::Days(days) => days * 86_400_000,
        };
        Ok(Self {
            id,
            us: terms.colour.unwrap_or(Color::White),
            terms,
            opponent,
            moves: Vec::new(),
            status: "started",
            winner: None,
            draw_offer: None,
            takeback_offer: None,
            claimable_ms: None,
            chat: Vec::new(),
            start: start.ok_or("Invalid fen")?,
            left_ms: ByColor::new_with(|_| left_ms),
            moved_ms: 0,
        })
    }

    pub fn is_live(&self) -> bool {
        self.status == "started"
    }

    pub fn position(&self) -> Chess {
        let mut position = self.start.clone();
        self.moves.iter().for_each(|&m| position.play_unchecked(m));
        position
    }

    pub fn turn(&self) -> Color {
        self.start.turn() ^ (self.moves.len() % 2 == 1)
    }

    pub fn play(&mut self, now_ms: u64, uci: &str) -> Result<(), String> {
        let (mut position, mover) = (self.position(), self.turn());
        let m = (uci.parse::<UciMove>().ok()).and_then(|it| it.to_move(&position).ok());
        let m = m.ok_or(format!("The move {uci} cannot be played"))?;
        if let Some((_, increment_s)) = self.terms.clock_s().filter(|_| self.moves.len() >= 2) {
            self.left_ms[mover] = self.left_ms(now_ms, mover) + 1_000 * increment_s;
        }
        self.moves.push(m);
        (self.moved_ms, self.takeback_offer) = (now_ms, None);
        self.draw_offer.take_if(|side| *side != mover);
        position.play_unchecked(m);
        if position.is_checkmate() {
            self.end("mate", Some(mover));
        } else if position.is_stalemate() {
            self.end("stalemate", None);
        } else if position.is_insufficient_material() {
            self.end("draw", None);
        }
        Ok(())
    }

    pub fn end(&mut self, status: &'static str, winner: Option<Color>) {
        (self.status, self.winner) = (status, winner);
        (self.draw_offer, self.takeback_offer) = (None, None);
    }

    /// Clocks start once both sides have moved.
    pub fn left_ms(&self, now_ms: u64, side: Color) -> u64 {
        let runs = self.terms.clock_s().is_some() && self.moves.len() >= 2 && self.turn() == side;
        self.left_ms[side].saturating_sub((now_ms - self.moved_ms) * u64::from(runs))
    }

    pub fn spelt(&self, castles_onto_the_rook: bool) -> Vec<String> {
        let is_onto_the_rook = castles_onto_the_rook || self.terms.fen.is_some();
        let mode = CastlingMode::from_chess960(is_onto_the_rook);
        (self.moves.iter().map(|m| m.to_uci(mode).to_string())).collect()
    }

    /// As `gameState`.
    pub fn state(&self, now_ms: u64, castles_onto_the_rook: bool) -> Value {
        let increment_ms = self.terms.clock_s().map_or(0, |(_, s)| 1_000 * s);
        let mut state = json!({
            "type": "gameState",
            "moves": self.spelt(castles_onto_the_rook).join(" "),
            "wtime": self.left_ms(now_ms, Color::White),
            "btime": self.left_ms(now_ms, Color::Black),
            "winc": increment_ms,
            "binc": increment_ms,
            "status": self.status,
        });
        for (side, what) in [(self.draw_offer, "draw"), (self.takeback_offer, "takeback")] {
            if let Some(side) = side {
                state[format!("{}{what}", side.char())] = true.into();
            }
        }
        self.with_the_winner(state)
    }

    /// As `gameFull`.
    pub fn full(&self, state: Value) -> Value {
        let player = |side| match &self.opponent {
            _ if side == self.us => person(PLAYER),
            Opponent::Person(name) => person(name),
            Opponent::Ai(level) => json!({"aiLevel": level}),
        };
        let mut full = json!({
            "type": "gameFull",
            "id": self.id,
            "variant": self.terms.variant(),
            "speed": self.terms.speed(),
            "perf": {"name": self.terms.speed()},
            "rated": self.terms.is_rated,
            "createdAt": 1_700_000_000_000_u64,
            "white": player(Color::White),
            "black": player(Color::Black),
            "initialFen": self.terms.fen.as_deref().unwrap_or("startpos"),
            "state": state,
        });
        if let Some((limit_s, increment_s)) = self.terms.clock_s() {
            full["clock"] = json!({"initial": 1_000 * limit_s, "increment": 1_000 * increment_s});
        } else if let Time::Days(days) = self.terms.time {
            full["daysPerTurn"] = days.into();
        }
        full
    }

    /// As `gameStart` or `gameFinish`.
    pub fn event(&self, now_ms: u64) -> Value {
        let game = json!({
            "gameId": self.id,
            "fullId": format!("{}full", self.id),
            "color": self.us.to_string(),
            "fen": Fen::from_position(&self.position(), EnPassantMode::Legal).to_string(),
            "lastMove": self.spelt(true).pop().unwrap_or_default(),
            "isMyTurn": self.is_live() && self.turn() == self.us,
            "secondsLeft": self.left_ms(now_ms, self.us) / 1_000,
            "speed": self.terms.speed(),
            "rated": self.terms.is_rated,
            "variant": self.terms.variant(),
            "status": {"id": if self.is_live() { 20 } else { 30 }, "name": self.status},
            "opponent": match &self.opponent {
                Opponent::Person(name) => json!({"id": name.to_lowercase(), "username": name}),
                Opponent::Ai(level) => json!({"id": null, "username": "Stockfish", "ai": level}),
            },
            "compat": self.terms.compat(),
        });
        let kind = match self.is_live() {
            true => "gameStart",
            false => "gameFinish",
        };
        json!({"type": kind, "game": self.with_the_winner(game)})
    }

    fn with_the_winner(&self, mut object: Value) -> Value {
        if let Some(winner) = self.winner {
            object["winner"] = winner.to_string().into();
        }
        object
    }
}

pub fn person(name: &str) -> Value {
    json!({"id": name.to_lowercase(), "name": name, "title": null, "rating": 1500})
}
