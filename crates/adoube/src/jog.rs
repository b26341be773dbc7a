//! `adoube jog`: homes a gantry, and moves it to squares or to places given in millimetres.

use std::fmt;

use adoube_board::Board;
use adoube_motion::{Step, Vec2};
use adoube_wire::Point;
use anyhow::{Context, Result};
use shakmaty::Square;

use crate::bench::{Bench, LikeOption, Practice, Terminal, Wired, read_pair, under};
use crate::cable::BoardOption;
use crate::data::DataOption;

/// Options of `adoube jog`.
#[derive(clap::Args)]
#[command(about = None, long_about = None)]
pub struct Args {
    /// Places to visit after homing: X,Y in millimetres from the origin, or a square such as e4
    #[arg(value_name = "PLACE", value_parser = place)]
    visits: Vec<Place>,
    /// Then grip a piece at the first of these places, and drag it through the others
    #[arg(long, value_name = "PLACE", value_parser = place, num_args = 2..)]
    drag: Vec<Place>,
    #[command(flatten)]
    board: BoardOption,
    #[command(flatten)]
    like: LikeOption,
    #[command(flatten)]
    data: DataOption,
}

#[derive(Clone, Copy)]
enum Place {
    Millimetres(Vec2),
    Square(Square),
}

/// Carries out each step in turn, and fails with the cause of any halt.
pub fn run(args: &Args) -> Result<()> {
    let real = args.board.choose_for_bench(&args.data.folder()?)?;
    let board = args.like.unless(real.as_ref().map(|it| &it.0))?;
    let steps = args.steps(&board)?;
    let mut person = Terminal::default();
    let mut bench = match real {
        Some((_, port)) => Bench::new(Wired::open(&board, port), &mut person, board),
        None => Bench::new(Practice::new(board.clone()), &mut person, board),
    };
    connect(&mut bench)?;
    bench.say("Homing. Ctrl+C stops the motors within a second.");
    bench.home()?;
    for (words, step) in steps {
        bench.say(words);
        bench.carry_out(&[step])?;
    }
    bench.say(match bench.link.motion().map(|it| it.position) {
        Some(Point { x, y }) => format!("Done, at step {x},{y}."),
        None => "Done.".into(),
    });
    Ok(())
}

/// A controller can be jogged without the sensors' chip, which only carries its stop button.
fn connect(bench: &mut Bench) -> Result<()> {
    if bench.board().controller().is_none() {
        return bench.connect();
    }
    bench.connect_controller()?;
    if bench.board().layout().panel.stop.is_some()
        && let Err(trouble) = bench.connect()
    {
        bench.say(format!("The stop button will not work. {trouble}"));
    }
    Ok(())
}

impl Args {
    /// What to say and do after homing. Every place is checked.
    fn steps(&self, board: &Board) -> Result<Vec<(String, Step)>> {
        let carriage = board
            .carriage()
            .context("this board has no [gantry] or [controller]")?;
        let go = |verb: &str, step: fn(Vec2) -> Step, place: &Place| -> Result<_> {
            let mm = place.on(board)?;
            carriage.reach(mm.into())?;
            Ok((format!("{verb} to {place}."), step(mm)))
        };
        let mut steps = Vec::new();
        for place in self.visits.iter().chain(self.drag.first()) {
            steps.push(go("Moving", Step::Travel, place)?);
        }
        if let [_, way @ ..] = &self.drag[..] {
            steps.push(("Gripping.".into(), Step::Grip));
            for place in way {
                steps.push(go("Dragging", Step::Tow, place)?);
            }
            steps.push(("Letting go.".into(), Step::Release));
        }
        Ok(steps)
    }
}

impl Place {
    fn on(self, board: &Board) -> Result<Vec2> {
        match self {
            Self::Millimetres(mm) => Ok(mm),
            Self::Square(square) => (board.robot().map(|it| under(it, square))).with_context(|| {
                format!("this gantry does not know where {square} is; run `adoube setup --calibrate`")
            }),
        }
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Millimetres(mm) => write!(f, "{},{} mm", mm.x, mm.y),
            Self::Square(square) => square.fmt(f),
        }
    }
}

fn place(text: &str) -> Result<Place, String> {
    let square = text.to_lowercase().parse().ok().map(Place::Square);
    square
        .or(read_pair(text).map(Place::Millimetres))
        .ok_or_else(|| {
            format!("'{text}' is neither a square nor millimetres along x and y, such as 120,37.5")
        })
}
