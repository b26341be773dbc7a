//! A line of play, built from moves as people write them.

use anyhow::{Result, anyhow, bail, ensure};
use shakmaty::san::{San, SanError, SanPlus};
use shakmaty::uci::UciMove;
use shakmaty::{Board, CastlingMode, Chess, Move, Position};

/// No game under the 75-move rule is longer.
const MAX_PLIES: usize = 18_000;
/// How much of a bad word is quoted.
const QUOTED_CHARS: usize = 24;

/// A game's first position and its moves.
#[derive(Default)]
pub struct Game {
    pub start: Chess,
    pub now: Chess,
    pub chess960: bool,
    pub turns: Vec<Turn>,
}

/// One side's move.
pub struct Turn {
    pub after: Board,
    pub uci: UciMove,
    /// As in `12... Nf6`.
    pub name: String,
}

impl Game {
    pub fn new(start: Chess) -> Self {
        Self {
            chess960: start.castles().mode().is_chess960(),
            now: start.clone(),
            start,
            turns: Vec::new(),
        }
    }

    /// Adds a move in English or figurine notation or in coordinates, or a pass.
    pub fn play(&mut self, word: &str) -> Result<()> {
        ensure!(
            self.turns.len() < MAX_PLIES,
            "it has more than {MAX_PLIES} plies"
        );
        let dots = self.now.turn().fold_wb(".", "...");
        let number = format!("{}{dots}", self.now.fullmoves());
        let name = format!("{number} {}", quoted(word));
        let (uci, san) = if matches!(word, "--" | "Z0") {
            let passed = self.now.clone().swap_turn();
            let passed = passed.map_err(|_| anyhow!("{name} is a pass while in check"))?;
            self.now = renumbered(passed);
            (UciMove::Null, "--".into())
        } else {
            let played =
                read_move(&tidy(word), &self.now).map_err(|why| anyhow!("{name} {why}"))?;
            let san = SanPlus::from_move_and_play_unchecked(&mut self.now, played);
            let mode = CastlingMode::from_chess960(self.chess960);
            (played.to_uci(mode), san.to_string())
        };
        self.turns.push(Turn {
            after: self.now.board().clone(),
            uci,
            name: format!("{number} {san}"),
        });
        Ok(())
    }
}

/// The start of a user's text, for a message.
pub fn quoted(text: &str) -> String {
    text.chars().take(QUOTED_CHARS).collect()
}

/// Counts the move that Black has just passed, which swapping turns does not.
fn renumbered(position: Chess) -> Chess {
    let mut setup = position.to_setup(shakmaty::EnPassantMode::Legal);
    setup.fullmoves = (setup.fullmoves).saturating_add(setup.turn.fold_wb(1, 0));
    (setup.position(position.castles().mode())).unwrap_or(position)
}

/// A move in plain letters, without the marks that follow it.
fn tidy(word: &str) -> String {
    let word = word.trim_end_matches(|it: char| !it.is_alphanumeric());
    let word = word.trim_end_matches("e.p").trim_end_matches("ep");
    let is_castling = word.starts_with(['0', 'o', 'O']);
    let plain = |(index, letter): (usize, char)| match letter {
        '0' | 'o' if is_castling => Some('O'),
        // A small b stays a file.
        'k' | 'q' | 'r' | 'n' if index == 0 => Some(letter.to_ascii_uppercase()),
        '♔'..='♟' => "KQRBNP".chars().cycle().nth(letter as usize - '♔' as usize),
        '-' | '–' => is_castling.then_some('-'),
        ':' | '×' => Some('x'),
        _ => Some(letter),
    };
    word.char_indices().filter_map(plain).collect()
}

fn read_move(word: &str, position: &Chess) -> Result<Move> {
    let coordinates = word.replacen(['x', '='], "", 2);
    if let Ok(uci) = coordinates.to_ascii_lowercase().parse::<UciMove>()
        && word.starts_with(char::is_lowercase)
        && let Ok(played) = uci.to_move(position)
    {
        return Ok(played);
    }
    match word.parse::<San>().map(|san| san.to_move(position)) {
        Ok(Ok(played)) => Ok(played),
        Ok(Err(SanError::AmbiguousSan)) => bail!("could be more than one move"),
        Ok(Err(SanError::IllegalSan)) => bail!("is not a legal move"),
        Err(_) => bail!("is not a move in English notation"),
    }
}
