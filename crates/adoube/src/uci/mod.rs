//! `adoube uci`: the engine, for any chess program. `docs/uci.md` describes what it understands.

mod input;
pub mod lines;
mod search;
mod settings;

use std::fmt::Display;
use std::io::{self, Write};
use std::time::Instant;

use adoube_engine::{Engine, Slot, fingerprint};
use adoube_protocols::uci::{Command, Reply, read_moves};
use anyhow::{Context, Result};
use shakmaty::{Chess, Move};

use self::input::Input;
use self::settings::{Aftermath, DEFAULT_HASH_MIB, Settings};

/// Options of `adoube uci`.
#[derive(clap::Args)]
pub struct Args {
    #[command(subcommand)]
    task: Option<Task>,
}

#[derive(clap::Subcommand)]
enum Task {
    /// Search a few positions, and print the nodes that it took and the speed
    Bench,
}

/// Talks UCI on standard input and output, until `quit` or the end of the input.
pub fn run(args: &Args) -> Result<()> {
    if let Some(Task::Bench) = args.task {
        return bench();
    }
    let mut talk = Talk {
        input: Input::spawn()?,
        settings: Settings::default(),
        game: Some(Game::default()),
    };
    let mut slots = memory(DEFAULT_HASH_MIB)?;
    while let Some(hash_mib) = talk.serve(&mut Engine::new(&mut slots))? {
        match memory(hash_mib) {
            Ok(other) => slots = other,
            Err(error) => remark(error),
        }
    }
    Ok(())
}

struct Talk {
    input: Input,
    settings: Settings,
    /// `None` after a FEN that was refused: a move for some earlier position would only mislead.
    game: Option<Game>,
}

#[derive(Default)]
struct Game {
    start: Chess,
    moves: Vec<Move>,
}

impl Talk {
    /// Obeys until the end, or until it is asked for another size of memory, which it gives.
    fn serve(&mut self, engine: &mut Engine) -> Result<Option<usize>> {
        // Clearing the memory takes time, which must not be the first move's.
        engine.new_game();
        while let Some(command) = self.input.next() {
            match command {
                Command::Uci => introduce(),
                Command::IsReady => say(Reply::ReadyOk),
                Command::SetOption { name, value } => match self.settings.set(&name, &value) {
                    Ok(Some(Aftermath::Resize { hash_mib })) => return Ok(Some(hash_mib)),
                    Ok(Some(Aftermath::Clear)) => engine.new_game(),
                    Ok(None) => {}
                    Err(error) => remark(error),
                },
                Command::NewGame => engine.new_game(),
                Command::Position { fen, moves } => self.game = Game::read(fen.as_deref(), &moves),
                Command::Go(go) => {
                    search::go(
                        engine,
                        self.game.as_ref(),
                        &go,
                        &self.settings,
                        &mut self.input,
                    );
                }
                Command::Bench => bench()?,
                Command::Debug(_) | Command::Stop | Command::PonderHit => {}
                Command::Quit => break,
            }
        }
        Ok(None)
    }
}

impl Game {
    fn read(fen: Option<&str>, words: &[String]) -> Option<Self> {
        let start = fen.map_or(Ok(Chess::new()), adoube_sense::parse_fen);
        let start = start.map_err(remark).ok()?;
        let moves = read_moves(words, &start);
        if let Some(word) = words.get(moves.len()) {
            let place = moves.len() + 1;
            remark(format_args!(
                "'{word}', number {place} in the list, is not a legal move: the game ends before it"
            ));
        }
        Some(Self { start, moves })
    }
}

fn introduce() {
    say(Reply::Name(format!("Adoube {}", env!("CARGO_PKG_VERSION"))));
    say(Reply::Author("the Adoube project".into()));
    settings::offers().into_iter().for_each(say);
    say(Reply::UciOk);
}

/// It has memory of its own, so that no option and no earlier search changes the count.
fn bench() -> Result<()> {
    let mut slots = memory(DEFAULT_HASH_MIB)?;
    let since = Instant::now();
    let nodes = fingerprint(&mut Engine::new(&mut slots));
    let speed = search::nodes_per_s(nodes, since.elapsed());
    say(format_args!("{nodes} nodes {speed} nps"));
    Ok(())
}

fn memory(hash_mib: usize) -> Result<Vec<Slot>> {
    let count = hash_mib * ((1 << 20) / size_of::<Slot>());
    let mut slots = Vec::new();
    let room = slots.try_reserve_exact(count);
    room.with_context(|| format!("there is no room for a hash table of {hash_mib} MiB"))?;
    slots.resize(count, Slot::default());
    Ok(slots)
}

/// A program that has stopped reading closes our input too, and that is what ends us.
fn say(line: impl Display) {
    let _ = writeln!(io::stdout(), "{line}");
}

fn remark(text: impl Display) {
    say(Reply::Remark(text.to_string()));
}
