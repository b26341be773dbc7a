//! Another program as a player, spoken to in UCI.

use std::io::{BufRead, BufReader, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;
use std::{env, thread};

use adoube_engine::Score;
use anyhow::{Context, Result};
use shakmaty::fen::Fen;
use shakmaty::uci::UciMove;
use shakmaty::{EnPassantMode, Position};

use super::referee::{Game, Pace, Player, Reply};

/// Where Debian puts engines. It is not in everybody's `PATH`.
const GAMES_FOLDER: &str = "/usr/games";
/// A peer that says nothing for this long, beyond its time for a move, has hung.
const PATIENCE: Duration = Duration::from_secs(30);

pub struct Peer {
    pub name: String,
    child: Child,
    lines: Receiver<String>,
    pace: Pace,
    /// The options that it says it has.
    options: Vec<String>,
}

impl Peer {
    /// Starts `program`, a path or the name of one, with one thread and no book.
    pub fn start(program: &Path, args: &[&str], pace: Pace) -> Result<Self> {
        let mut command = Command::new(find(program));
        let child = command
            .args(args)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn();
        let name = program.display().to_string();
        let mut child =
            child.with_context(|| format!("cannot start {name}: install it, or give its path"))?;
        let output = BufReader::new(child.stdout.take().context("no pipe")?);
        let (sender, lines) = mpsc::channel();
        thread::spawn(move || {
            output
                .lines()
                .map_while(Result::ok)
                .try_for_each(|line| sender.send(line))
        });

        let mut peer = Self {
            name,
            child,
            lines,
            pace,
            options: Vec::new(),
        };
        for line in peer.ask("uci", "uciok", PATIENCE)? {
            if let Some(name) = line.strip_prefix("id name ") {
                peer.name = name.trim().into();
            } else if let Some((option, _)) = line
                .strip_prefix("option name ")
                .and_then(|it| it.split_once(" type"))
            {
                peer.options.push(option.into());
            }
        }
        for (option, value) in [("Threads", "1"), ("OwnBook", "false"), ("Ponder", "false")] {
            if peer.options.iter().any(|it| it == option) {
                peer.set(option, value)?;
            }
        }
        Ok(peer)
    }

    /// Sets an option that the peer must have.
    pub fn set(&mut self, option: &str, value: &str) -> Result<()> {
        anyhow::ensure!(
            self.options.iter().any(|it| it == option),
            "{} has no option {option}",
            self.name
        );
        self.send(&format!("setoption name {option} value {value}"))
    }

    fn send(&mut self, text: &str) -> Result<()> {
        let input = self.child.stdin.as_mut().context("no pipe")?;
        input
            .write_all(format!("{text}\n").as_bytes())
            .with_context(|| format!("{} has ended", self.name))
    }

    /// Sends `text`, and gives the lines up to and including the one that starts with `last`.
    fn ask(&mut self, text: &str, last: &str, patience: Duration) -> Result<Vec<String>> {
        self.send(text)?;
        let mut lines: Vec<String> = Vec::new();
        while lines.last().is_none_or(|line| !line.starts_with(last)) {
            let line = self.lines.recv_timeout(patience);
            lines.push(line.with_context(|| format!("{} did not say \"{last}\"", self.name))?);
        }
        Ok(lines)
    }
}

impl Player for Peer {
    fn name(&self) -> String {
        self.name.clone()
    }

    fn new_game(&mut self) -> Result<()> {
        self.ask("ucinewgame\nisready", "readyok", PATIENCE)
            .map(drop)
    }

    fn choose(&mut self, game: &Game) -> Result<Reply> {
        let (limit, time) = match self.pace {
            Pace::Nodes(nodes) => (format!("nodes {nodes}"), Duration::ZERO),
            Pace::EachMove(time) => (format!("movetime {}", time.as_millis()), time),
            Pace::Clock => {
                let clock = game.clock.context("there is no clock")?;
                let [white, black, more] =
                    [clock.left.white, clock.left.black, clock.increment].map(|it| it.as_millis());
                let limit = format!("wtime {white} btime {black} winc {more} binc {more}");
                (limit, *clock.left.get(game.position.turn()))
            }
        };
        let fen = Fen::from_position(&game.start, EnPassantMode::Legal);
        let moves: String = game
            .moves
            .iter()
            .map(|&m| format!(" {}", UciMove::from_standard(m)))
            .collect();
        let lines = self.ask(
            &format!("position fen {fen} moves{moves}\ngo {limit}"),
            "bestmove",
            time + PATIENCE,
        )?;
        let uci = lines
            .last()
            .and_then(|line| line.split_whitespace().nth(1)?.parse::<UciMove>().ok());
        Ok(Reply {
            m: uci.and_then(|uci| uci.to_move(&game.position).ok()),
            score: lines.iter().rev().find_map(|line| best_score(line)),
        })
    }
}

impl Drop for Peer {
    fn drop(&mut self) {
        // It may have ended already, which is just as good.
        let _ = self.child.kill().and_then(|()| self.child.wait());
    }
}

fn find(program: &Path) -> PathBuf {
    let path = env::var_os("PATH").unwrap_or_default();
    let folders = env::split_paths(&path).chain([GAMES_FOLDER.into()]);
    let mut candidates = [Path::new(".").join(program)]
        .into_iter()
        .chain(folders.map(|it| it.join(program)));
    candidates
        .find(|it| it.is_file())
        .unwrap_or_else(|| program.into())
}

/// The score in an `info` line, if it is that of the best move.
fn best_score(line: &str) -> Option<i32> {
    let after = |key| {
        line.split_whitespace()
            .skip_while(move |&word| word != key)
            .skip(1)
    };
    if after("multipv").next().is_some_and(|number| number != "1") {
        return None;
    }
    let mut words = after("score");
    match (words.next()?, words.next()?.parse::<i16>().ok()?) {
        ("cp", centipawns) => Some(centipawns.into()),
        ("mate", moves @ 1..) => Some(Score::MateIn(moves.unsigned_abs()).into()),
        ("mate", moves) => Some(Score::MatedIn(moves.unsigned_abs()).into()),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_best_moves_score_is_read() {
        assert_eq!(
            best_score("info depth 9 multipv 1 score cp -31 pv e2e4"),
            Some(-31)
        );
        assert_eq!(
            best_score("info depth 9 multipv 2 score cp -50 pv d2d4"),
            None
        );
        assert_eq!(best_score("info score mate -2"), Some(-29_996));
        assert_eq!(best_score("bestmove e2e4"), None);
    }
}
