//! A strong engine, asked in UCI what it makes of a position at a glance.

use std::io::{BufRead, BufReader, Lines, Write};
use std::path::Path;
use std::process::{Child, ChildStdin, ChildStdout, Command, Stdio};

use anyhow::{Context, Result};
use shakmaty::fen::Epd;
use shakmaty::uci::UciMove;
use shakmaty::{Chess, EnPassantMode, Move};

/// The most moves that one question may be about.
pub const MAX_MOVES: usize = 16;

pub struct Teacher {
    child: Child,
    input: ChildStdin,
    output: Lines<BufReader<ChildStdout>>,
}

/// What the teacher makes of one move.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Opinion {
    pub m: Move,
    /// For the side that plays it, in the teacher's own centipawns.
    pub score: i16,
    /// Whether the opponent has no capture or check worth making in reply.
    pub is_settled: bool,
}

impl Teacher {
    pub fn start(program: &Path) -> Result<Self> {
        let mut child = Command::new(program)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .with_context(|| format!("cannot start {}", program.display()))?;
        let mut teacher = Self {
            input: child.stdin.take().context("no pipe")?,
            output: BufReader::new(child.stdout.take().context("no pipe")?).lines(),
            child,
        };
        teacher.send(&format!(
            "uci\n\
             setoption name Hash value 1\n\
             setoption name UCI_Chess960 value true\n\
             setoption name MultiPV value {MAX_MOVES}\n"
        ))?;
        Ok(teacher)
    }

    /// Each of `moves` at a depth of one ply, best first, leaving out those that end in mate.
    pub fn ask(&mut self, position: &Chess, moves: &[Move]) -> Result<Vec<Opinion>> {
        // The network cannot see the fifty-move count, so the teacher must not either.
        let epd = Epd::from_position(position, EnPassantMode::Legal);
        let word = |&m| format!(" {}", UciMove::from_chess960(m));
        let moves: String = moves.iter().map(word).collect();
        self.send(&format!(
            "position fen {epd} 0 1\ngo depth 1 searchmoves{moves}\n"
        ))?;
        let mut opinions = Vec::new();
        loop {
            let line = self.output.next().context("the teacher has ended")??;
            if line.starts_with("bestmove") {
                return Ok(opinions);
            }
            opinions.extend(opinion(&line, position));
        }
    }

    fn send(&mut self, text: &str) -> Result<()> {
        let sent = self.input.write_all(text.as_bytes());
        sent.context("the teacher has ended")
    }
}

impl Drop for Teacher {
    fn drop(&mut self) {
        // It may have ended already, which is just as good.
        let _ = self.child.kill().and_then(|()| self.child.wait());
    }
}

fn opinion(line: &str, position: &Chess) -> Option<Opinion> {
    let after = |key| Some(line.split_once(key)?.1.split_whitespace());
    let mut moves = after(" pv ")?;
    let uci: UciMove = moves.next()?.parse().ok()?;
    Some(Opinion {
        m: uci.to_move(position).ok()?,
        score: after(" score cp ")?.next()?.parse().ok()?,
        is_settled: moves.next().is_none(),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_move_is_settled_if_its_line_ends_there() {
        let read = |line| opinion(line, &Chess::new()).map(|it| (it.score, it.is_settled));
        assert_eq!(read("info score cp -31 pv e2e4"), Some((-31, true)));
        assert_eq!(read("info score cp 5 pv e2e4 d7d5"), Some((5, false)));
        assert_eq!(read("info score mate 2 pv e2e4"), None);
        assert_eq!(read("info string ready"), None);
    }
}
