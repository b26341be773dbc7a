//! The one broadcast round, which judges the PGN that is pushed to it.

use serde_json::{Map, Value, json};
use shakmaty::fen::Fen;
use shakmaty::san::SanPlus;
use shakmaty::{CastlingMode, Chess, Position};

use super::{Reply, Site};

const ROUND: &str = "round001";

impl Site {
    pub(super) fn push(&mut self, round: &str, pgn: &str) -> Reply {
        if round != ROUND {
            return Reply::not_found();
        }
        self.pushed = pgn.into();
        let games = pgn.split("\n\n[").map(judge);
        Reply::Whole(200, json!({"games": Vec::from_iter(games)}))
    }
}

fn judge(pgn: &str) -> Value {
    let (mut tags, mut text) = (Map::new(), String::new());
    for line in pgn.lines() {
        match line.strip_suffix("\"]").and_then(|it| it.split_once(" \"")) {
            Some((name, value)) => drop(tags.insert(name.replace('[', ""), value.into())),
            None => text += &format!("{line} "),
        }
    }
    let fen = tags.get("FEN").and_then(|it| it.as_str()?.parse().ok());
    let start = fen.and_then(|it: Fen| it.into_position(CastlingMode::Chess960).ok());
    let mut position: Chess = start.unwrap_or_default();
    // Every other part is a comment.
    let words = (text.split(['{', '}']).step_by(2)).flat_map(str::split_whitespace);
    let moves = Vec::from_iter(words.filter(|it| it.starts_with(char::is_alphabetic)));
    for word in &moves {
        match (word.parse::<SanPlus>().ok()).and_then(|it| it.san.to_move(&position).ok()) {
            Some(m) => position.play_unchecked(m),
            None => return json!({"tags": tags, "error": format!("Illegal move {word}")}),
        }
    }
    json!({"tags": tags, "moves": moves.len()})
}
