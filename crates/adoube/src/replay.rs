//! `adoube replay`: follows a recorded trace again, in virtual time.

use std::fs::File;
use std::io::{self, BufRead, BufReader, BufWriter, Read, Write};
use std::path::{Path, PathBuf};

use adoube_game::{Ending, HouseRules, Record, Seat};
use adoube_sense::trace::{Happening, Replay};
use adoube_sense::{Event, Fault, Wire};
use anyhow::{Context, Result, bail};
use encoding_rs_io::DecodeReaderBytesBuilder;
use serde_json::{Value, json};
use shakmaty::fen::Fen;
use shakmaty::{ByColor, Chess, EnPassantMode, Position};

/// The longest line that is read. A change on every square takes 400 bytes.
const MAX_LINE_BYTES: u64 = 64 * 1024;

/// Options of `adoube replay`.
#[derive(clap::Args)]
#[command(about = None, long_about = None)]
pub struct Args {
    /// The trace, or - for standard input
    file: PathBuf,
    /// Print each event as a line of JSON, instead of the game as PGN
    #[arg(long)]
    json: bool,
    /// Wait longer before calling a move, and never call one that had to be guessed
    #[arg(long)]
    careful: bool,
}

/// Replays the trace and prints what comes of it.
pub fn run(args: &Args) -> Result<()> {
    let mut out = BufWriter::new(io::stdout().lock());
    let mut transcript = Transcript::default();
    let mut replay = Replay::new(args.careful);
    let mut lines = open(&args.file)?;
    let (mut line, mut happenings) = (Vec::new(), Vec::new());
    let name = args.file.display();
    for number in 1_u64.. {
        if !read_line(&mut lines, &mut line).with_context(|| format!("cannot read {name}"))? {
            break;
        }
        if line.len() as u64 > MAX_LINE_BYTES {
            bail!("{name}: line {number}: it is longer than {MAX_LINE_BYTES} bytes");
        }
        // Only comments hold anything but ASCII, so their encoding does not matter.
        let fed = replay.feed(&String::from_utf8_lossy(&line), &mut |at_ms, happening| {
            happenings.push((at_ms, happening))
        });
        for (at_ms, happening) in happenings.drain(..) {
            for fields in transcript.describe(&happening).iter().filter(|_| args.json) {
                writeln!(out, "{{\"t\":{at_ms},{}", &fields.to_string()[1..])?;
            }
            transcript.follow(happening);
        }
        fed.with_context(|| name.to_string())?;
    }
    if transcript.games.is_empty() {
        bail!("{name} holds no readings, so it is not a trace");
    }
    for record in transcript.finish().iter().filter(|_| !args.json) {
        write!(out, "{}", adoube_archive::pgn(record, None))?;
    }
    Ok(out.flush()?)
}

/// Opens a file as UTF-8, whichever byte order mark it has.
fn open(path: &Path) -> Result<impl BufRead> {
    let source: Box<dyn Read> = match path.to_str() {
        Some("-") => Box::new(io::stdin()),
        _ => Box::new(File::open(path).with_context(|| format!("cannot read {}", path.display()))?),
    };
    Ok(BufReader::new(
        DecodeReaderBytesBuilder::new()
            .strip_bom(true)
            .build(source),
    ))
}

/// Reads up to LF, CRLF or CR, or until the line is too long. False at the end of the file.
fn read_line(reader: &mut impl BufRead, line: &mut Vec<u8>) -> io::Result<bool> {
    line.clear();
    while line.len() as u64 <= MAX_LINE_BYTES {
        let buffer = reader.fill_buf()?;
        let end = buffer.iter().position(|byte| b"\r\n".contains(byte));
        let (length, ending) = (end.unwrap_or(buffer.len()), end.map(|end| buffer[end]));
        line.extend(&buffer[..length]);
        reader.consume(length + usize::from(end.is_some()));
        if ending == Some(b'\r') && reader.fill_buf()?.starts_with(b"\n") {
            reader.consume(1);
        }
        if ending.is_some() || length == 0 {
            return Ok(ending.is_some() || !line.is_empty());
        }
    }
    Ok(true)
}

/// The games of a trace, as far as it has been replayed.
#[derive(Default)]
struct Transcript {
    games: Vec<Record>,
}

impl Transcript {
    fn follow(&mut self, happening: Happening) {
        let fresh = |start| {
            Record::new(
                start,
                ByColor::new_with(|_| Seat::Person),
                HouseRules::default(),
            )
        };
        match (happening, self.games.last_mut()) {
            (Happening::Begin(start), Some(game)) => *game = fresh(start),
            (Happening::Begin(start) | Happening::Event(Event::SetUpAgain(start)), _) => {
                self.games.push(fresh(start))
            }
            (Happening::Event(Event::Move(m)), Some(game)) => game.moves.push(m),
            (Happening::Event(Event::Undo), Some(game)) => drop(game.moves.pop()),
            (Happening::Event(Event::Result(outcome)), Some(game)) => {
                game.ending = Some(Ending::Shown(outcome))
            }
            _ => {}
        }
    }

    /// The JSON objects for what is about to be followed, less the time.
    fn describe(&self, happening: &Happening) -> Vec<Value> {
        let fen = |start: &Chess| Fen::from_position(start, EnPassantMode::Legal).to_string();
        let Some(game) = self.games.last() else {
            return Vec::new();
        };
        match happening {
            Happening::Begin(start) => {
                let undos = game.moves.iter().map(|_| json!({"event": "undo"}));
                let begin =
                    (*start != game.start).then(|| json!({"event": "begin", "fen": fen(start)}));
                undos.chain(begin).collect()
            }
            Happening::Event(Event::Fault(fault)) => describe_fault(*fault),
            Happening::Event(event) => vec![match event {
                Event::Move(m) => {
                    json!({"event": "move", "uci": m.to_uci(game.start.castles().mode()).to_string()})
                }
                Event::Undo => json!({"event": "undo"}),
                Event::Result(outcome) => json!({"event": "result", "result": outcome.to_string()}),
                Event::SetUpAgain(start) => json!({"event": "begin", "fen": fen(start)}),
                _ => json!({"event": "turned"}),
            }],
        }
    }

    /// The games with their endings. Pieces that were only set up after a game are not another.
    fn finish(mut self) -> Vec<Record> {
        if self.games.len() > 1 {
            self.games.pop_if(|game| game.moves.is_empty());
        }
        for game in &mut self.games {
            game.ending = game.ending.or_else(|| game.automatic_ending());
        }
        self.games
    }
}

fn describe_fault(fault: Fault) -> Vec<Value> {
    let (kind, wire) = match fault {
        Fault::Dead(_) => ("dead", None),
        Fault::Stuck(_) => ("stuck", None),
        Fault::Intermittent(_) => ("intermittent", None),
        Fault::Wire(Wire::Rank(rank)) => (
            "wire",
            Some(json!({"event": "wire", "rank": rank.to_string()})),
        ),
        Fault::Wire(Wire::File(file)) => (
            "wire",
            Some(json!({"event": "wire", "file": file.to_string()})),
        ),
    };
    let squares = fault.squares().into_iter();
    let faults =
        squares.map(|square| json!({"event": "fault", "square": square.to_string(), "kind": kind}));
    wire.into_iter().chain(faults).collect()
}
