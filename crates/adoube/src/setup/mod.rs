//! `adoube setup`: writes a `board.toml` by asking and sensing.

mod gantry;
mod lights;
mod order;
mod parts;
mod pins;
mod save;
mod sensors;
#[cfg(test)]
mod tests;

use std::path::PathBuf;

use adoube_board::{Board, Connection, Layout, PRESETS, Sensing, Walk};
use adoube_wire::{ChipKind, Scanner};
use anyhow::{Result, bail};

use crate::bench::{Bench, HAND_HELP, Practice, Terminal, Wired, listing};
use crate::cable::{BoardOption, read_board};
use crate::data::DataOption;

/// Options of `adoube setup`.
#[derive(clap::Args)]
#[command(about = None, long_about = None)]
pub struct Args {
    #[command(flatten)]
    board: BoardOption,
    /// Where to write the file [default: board.toml in the data folder, where `adoube` finds it]
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// With --board virtual: how its wiring is scrambled [default: at random]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    #[command(flatten)]
    data: DataOption,
}

/// Holds the conversation, and writes the file.
pub fn run(args: &Args) -> Result<()> {
    let data = args.data.folder()?;
    let is_virtual = args.board.is_virtual();
    let given = match args.board.is_named() {
        true => args.board.choose(&data)?,
        false => None,
    };
    let path = match &args.out {
        Some(path) => path.clone(),
        // Practice must not send plain `adoube` looking for a cable.
        None if is_virtual => data.board_file().with_file_name("virtual-board.toml"),
        None => data.board_file(),
    };
    save::prepare(&path)?;
    let earlier = read_board(&path).ok();

    let mut link =
        (given.as_ref()).map_or_else(Connection::default, |it| it.0.layout().link.clone());
    link.port = given.as_ref().map_or(args.board.port(), |it| it.1.clone());
    let stranger = stranger(link.clone())?;
    let mut person = Terminal::default();
    let mut bench = match is_virtual {
        true => Bench::new(Practice::new(stranger.clone()), &mut person, stranger),
        false => Bench::new(Wired::open(link.port, link.baud), &mut person, stranger),
    };
    let seed = is_virtual.then(|| args.seed.unwrap_or_else(|| fastrand::u64(..)));
    let board = converse(&mut bench, given.map(|it| it.0), earlier, seed)?;

    save::write(&mut bench, &path, &board.to_toml())?;
    bench.say(match (is_virtual, path == data.board_file()) {
        (true, _) => "Next, try `adoube doctor --board virtual`.",
        (false, true) => "Next, `adoube doctor` tests each part, and `adoube` plays.",
        (false, false) => {
            "Name it with --board to `adoube doctor` to test, or to `adoube` to play."
        }
    });
    Ok(())
}

/// A description that uses no pin, for greeting a chip whose wiring is not known yet.
fn stranger(link: Connection) -> Result<Board> {
    let layout = Layout::new(ChipKind::Virtual, Sensing::Identity, Scanner::TagReader);
    Ok(Board::new(Layout { link, ..layout })?)
}

/// From greeting the chip to a finished description. With a seed, the board is virtual.
fn converse(
    bench: &mut Bench,
    given: Option<Board>,
    earlier: Option<Board>,
    seed: Option<u64>,
) -> Result<Board> {
    bench.say("Looking for the board. Ctrl+C stops, and nothing is written until the end.");
    let chip = bench.greet()?.chip;
    bench.say(format!("Found the {}.\n", chip.name()));
    let link = bench.board().layout().link.clone();
    let mut layout = match given {
        Some(board) if fits(&board, chip) => board.layout().clone(),
        Some(board) => bail!("--board describes the {}", board.chip().name()),
        None => choose_parts(bench, chip, earlier)?,
    };
    layout.link = link;
    let board = Board::new(layout)?;
    if let Some(seed) = seed {
        let truth = scramble(bench, &board, seed)?;
        bench.replace_machine(Practice::new(truth));
        bench.say(format!("\n{HAND_HELP}"));
    }
    bench.rewire(board)?;

    let sensor_squares = sensors::learn(bench)?;
    let mut layout = bench.board().layout().clone();
    if let Some(squares) = sensor_squares {
        layout.sensor_squares = squares;
        if let Some(lights) = &mut layout.lights {
            let learnt = lights::learn(bench, lights, &squares)?;
            lights.first_leds = learnt.unwrap_or(lights.first_leds);
        }
    }
    Ok(Board::new(layout)?)
}

fn fits(board: &Board, chip: ChipKind) -> bool {
    chip == board.chip() || chip == ChipKind::Virtual
}

/// The parts and their pins. No pin is driven until the person has agreed to them.
fn choose_parts(bench: &mut Bench, chip: ChipKind, earlier: Option<Board>) -> Result<Layout> {
    let mut known = Vec::new();
    for preset in PRESETS {
        let name = format!("{}: {}", preset.name, preset.summary);
        known.push((name, Board::parse(preset.text)?));
    }
    known.extend(earlier.map(|board| ("The same parts as last time".into(), board)));
    known.retain(|(_, board)| fits(board, chip));
    let mut choices: Vec<_> = known
        .iter()
        .map(|(name, it)| (name.as_str(), Some(it)))
        .collect();
    choices.push(("A design of my own: ask me what is wired", None));
    loop {
        let layout = match bench.choose("Which board have you built?", &choices)? {
            Some(board) => board.layout().clone(),
            None => parts::ask(bench, chip)?,
        };
        bench.say(format!("\nThat is:\n{}", wiring_table(&layout)));
        if bench.confirm("Is yours wired to those pins? The squares can be in any order.")? {
            return Ok(layout);
        }
    }
}

fn wiring_table(layout: &Layout) -> String {
    let jobs = layout.pin_jobs();
    let rows = jobs.chunk_by(|a, b| a.0 == b.0).map(|pins| {
        let names = pins
            .iter()
            .map(|it| adoube_board::pin_name(layout.chip, it.1));
        format!(
            "  {:<22}{}",
            pins[0].0.replace(['.', '_'], " "),
            listing(names)
        )
    });
    rows.collect::<Vec<_>>().join("\n")
}

/// How the virtual board is really wired.
fn scramble(bench: &mut Bench, board: &Board, seed: u64) -> Result<Board> {
    let choices = [
        (
            "Tidily, but turned or mirrored: a few squares will tell",
            true,
        ),
        ("In no order at all: it takes every square", false),
    ];
    if !bench.choose("\nHow shall the virtual board be wired?", &choices)? {
        return Ok(adoube_sim::scrambled(board, seed));
    }
    let walks: Vec<_> = Walk::all().collect();
    let mut rng = fastrand::Rng::with_seed(seed);
    let mut any_walk = || walks[rng.usize(..walks.len())].squares();
    let mut layout = board.layout().clone();
    layout.sensor_squares = any_walk();
    if let Some(lights) = &mut layout.lights {
        let mut starts = lights.first_leds;
        starts.sort_unstable();
        lights.first_leds = lights::by_square(&starts, &any_walk());
    }
    Ok(Board::new(layout)?)
}
