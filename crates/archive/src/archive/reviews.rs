//! Keeps what the coach has found out about games.

use adoube_game::{Evaluation, Finding, Variation, spelling};
use rusqlite::{Row, params};
use shakmaty::{CastlingMode, Chess, Color, Move};

use crate::{Archive, Result, StoredGame};

impl Archive {
    /// What has been found of the game's moves, from the first on. It is forgotten when they change.
    pub fn findings(&self, game: &StoredGame) -> Result<Vec<Finding>> {
        let mut query = self
            .db
            .prepare("SELECT * FROM findings WHERE game = ? ORDER BY ply")?;
        let mut rows = query.query([game.id.0])?;
        let mut findings = Vec::new();
        for (position, &played) in game.record.positions().zip(&game.record.moves) {
            // From a row that makes no sense on, the game is simply reviewed again.
            match rows.next()?.and_then(|row| read_finding(row, &position)) {
                Some(finding) if finding.played.moves[0] == played => findings.push(finding),
                _ => break,
            }
        }
        Ok(findings)
    }

    /// Keeps a finding about the move at index `ply`, unless the stored game has other moves by now.
    pub fn save_finding(&self, game: &StoredGame, ply: usize, finding: &Finding) -> Result<()> {
        let start = &game.record.start;
        self.db.execute(
            "REPLACE INTO findings (game, ply, best, played, solutions)
             SELECT id, ?, ?, ?, ? FROM games WHERE id = ? AND start_fen = ? AND moves = ?",
            params![
                ply as i64,
                write_variation(&finding.best),
                write_variation(&finding.played),
                write_line(&finding.solutions),
                game.id.0,
                spelling::write_position(start),
                spelling::write_moves(&game.record),
            ],
        )?;
        Ok(())
    }
}

/// Castling is spelt as the king taking its rook, which reads back in either kind of chess.
fn write_line(moves: &[Move]) -> String {
    let words: Vec<_> = moves
        .iter()
        .map(|m| m.to_uci(CastlingMode::Chess960).to_string())
        .collect();
    words.join(" ")
}

fn write_variation(variation: &Variation) -> String {
    let line = write_line(&variation.moves);
    match variation.evaluation {
        Evaluation::Centipawns(lead) => format!("{lead} {line}"),
        Evaluation::Mate { winner, moves } => format!("{}#{moves} {line}", winner.char()),
    }
}

fn read_finding(row: &Row, position: &Chess) -> Option<Finding> {
    let text = |column| row.get::<_, String>(column).ok();
    let solution = |word| spelling::read_moves(word, position)?.pop();
    Some(Finding {
        best: read_variation(&text("best")?, position)?,
        played: read_variation(&text("played")?, position)?,
        solutions: text("solutions")?
            .split_whitespace()
            .map(solution)
            .collect::<Option<_>>()?,
    })
}

fn read_variation(text: &str, position: &Chess) -> Option<Variation> {
    let (evaluation, line) = text.split_once(' ')?;
    let evaluation = match evaluation.split_once('#') {
        None => Evaluation::Centipawns(evaluation.parse().ok()?),
        Some((winner, moves)) => Evaluation::Mate {
            winner: Color::from_char(winner.parse().ok()?)?,
            moves: moves.parse().ok()?,
        },
    };
    let moves = spelling::read_moves(line, position).filter(|moves| !moves.is_empty())?;
    Some(Variation { evaluation, moves })
}
