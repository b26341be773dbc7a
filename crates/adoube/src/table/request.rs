//! What a page can ask. `docs/page-protocol.md` describes the fields.

use adoube_engine::Level;
use adoube_game::{Game, HouseRules, Record};
use adoube_sense::{FenError, parse_fen, still_playable};
use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};
use shakmaty::fen::Fen;
use shakmaty::{CastlingMode, Chess, Color, EnPassantMode, Position, Setup, Square};

use super::rig::RigJson;
use super::{Against, Colour, Start, Wishes};

#[derive(Deserialize)]
#[serde(tag = "type", rename_all = "lowercase")]
pub enum Request {
    Lift { id: u16 },
    Over { id: u16, square: Option<SquareJson> },
    Put { id: u16, square: Option<SquareJson> },
    Command { command: String },
    New(NewGame),
    Act { id: i64 },
    Rig(RigJson),
    Mishap { kind: Mishap },
}

/// Something that the virtual robot can be made to get wrong, once.
#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Mishap {
    Drop,
    Slip,
}

#[derive(Serialize)]
#[serde(tag = "type", rename_all = "lowercase")]
pub enum Reply {
    Started,
    Refused { text: String },
}

/// A square, by its name.
#[derive(Clone, Copy, PartialEq, Deserialize, Serialize)]
#[serde(try_from = "String", into = "String")]
pub struct SquareJson(pub Square);

#[derive(Default, Deserialize, Serialize)]
#[serde(default, rename_all = "camelCase")]
pub struct NewGame {
    against: Option<Against>,
    colour: Option<Colour>,
    level: Option<u8>,
    start: StartKind,
    fen: Option<String>,
    turn: Option<Colour>,
    careful: bool,
    touch_move: bool,
    no_takebacks: bool,
}

#[derive(Clone, Copy, Default, Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
enum StartKind {
    #[default]
    Standard,
    Chess960,
    Fen,
    Board,
}

impl TryFrom<String> for SquareJson {
    type Error = &'static str;

    fn try_from(name: String) -> Result<Self, Self::Error> {
        name.parse()
            .map(Self)
            .map_err(|_| "squares run from a1 to h8")
    }
}

impl From<SquareJson> for String {
    fn from(square: SquareJson) -> Self {
        square.0.to_string()
    }
}

impl NewGame {
    /// The request that would repeat `record`.
    pub fn like(record: &Record) -> Self {
        let wishes = Wishes::like(record);
        let start = match record.start.castles().mode() {
            CastlingMode::Chess960
                if record.start.board().occupied() == Chess::default().board().occupied() =>
            {
                StartKind::Chess960
            }
            _ if record.start == Chess::default() => StartKind::Standard,
            _ => StartKind::Fen,
        };
        Self {
            against: wishes.against,
            colour: wishes.colour.or(Some(Colour::White)),
            level: Some(wishes.level.unwrap_or(Level::GENTLEST).number()),
            start,
            fen: Some(match start {
                StartKind::Fen => {
                    Fen::from_position(&record.start, EnPassantMode::Legal).to_string()
                }
                _ => String::new(),
            }),
            turn: Some(Colour::White),
            careful: record.rules.careful,
            touch_move: record.rules.touch_move,
            no_takebacks: record.rules.no_takebacks,
        }
    }

    /// The game that is asked for, on the board of `game`.
    pub fn record(&self, game: &Game) -> Result<Record> {
        let level = self.level.map(|level| {
            Level::new(level)
                .with_context(|| format!("levels run from 1 to {}", Level::STRONGEST.number()))
        });
        let start = match self.start {
            StartKind::Standard => None,
            StartKind::Chess960 => Some(Start::Chess960(None)),
            StartKind::Fen => {
                let position = parse_fen(self.fen.as_deref().unwrap_or_default())?;
                Some(Start::Fen(still_playable(position)?))
            }
            StartKind::Board => Some(Start::Fen(still_playable(
                self.position_on_the_board(game)?,
            )?)),
        };
        let wishes = Wishes {
            against: self.against,
            colour: self.colour,
            level: level.transpose()?,
            start,
            rules: HouseRules {
                careful: self.careful,
                touch_move: self.touch_move,
                no_takebacks: self.no_takebacks,
            },
            new: true,
        };
        Ok(wishes.new_game())
    }

    /// The position that the sensors read. A king and rook on their usual squares may castle.
    fn position_on_the_board(&self, game: &Game) -> Result<Chess> {
        let board = game
            .tracker()
            .pieces()
            .context("these sensors cannot tell the pieces apart")?;
        let usual = Setup::initial();
        let is_home = |square| board.piece_at(square) == usual.board.piece_at(square);
        let may_castle = |&rook: &Square| {
            is_home(rook) && is_home(Square::from_coords(shakmaty::File::E, rook.rank()))
        };
        let setup = Setup {
            board: board.clone(),
            turn: Color::from_white(self.turn != Some(Colour::Black)),
            castling_rights: usual
                .castling_rights
                .into_iter()
                .filter(may_castle)
                .collect(),
            ..Setup::initial()
        };
        let position = setup.position(CastlingMode::Standard);
        Ok(position
            .map_err(|error: shakmaty::PositionError<Chess>| FenError::from(error.kinds()))?)
    }
}
