//! `adoube jog`: homes a gantry, and moves it to places given in millimetres.

use std::fmt;

use adoube_wire::{MotionState, Point};
use anyhow::{Context, Result, bail};

use crate::bench::{Bench, Practice, Terminal, Wired, showroom};
use crate::cable::BoardOption;
use crate::data::DataOption;

/// Options of `adoube jog`.
#[derive(clap::Args)]
#[command(about = None, long_about = None)]
pub struct Args {
    /// Places to visit after homing, in millimetres from the origin
    #[arg(value_name = "X,Y", value_parser = place)]
    visits: Vec<Place>,
    /// Then grip a piece at the first of these places, and drag it through the others
    #[arg(long, value_name = "X,Y", value_parser = place, num_args = 2..)]
    drag: Vec<Place>,
    #[command(flatten)]
    board: BoardOption,
    #[command(flatten)]
    data: DataOption,
}

#[derive(Clone, Copy)]
struct Place {
    x_mm: f32,
    y_mm: f32,
}

#[derive(Clone, Copy)]
enum Stage {
    Home,
    Move(Place),
    Grip,
    Drag(Place),
    Release,
}

/// Carries out each stage in turn, and fails with the cause of any halt.
pub fn run(args: &Args) -> Result<()> {
    let real = args.board.choose_for_bench(&args.data.folder()?)?;
    let board = real.as_ref().map_or_else(showroom, |(it, _)| it.clone());
    let gantry = board.gantry().context("this board has no [gantry]")?;
    for place in args.visits.iter().chain(&args.drag) {
        gantry.point(place.x_mm, place.y_mm)?;
    }
    let mut person = Terminal::default();
    let mut bench = match real {
        Some((_, port)) => Bench::new(Wired::open(port, board.baud()), &mut person, board),
        None => Bench::new(Practice::new(board.clone()), &mut person, board),
    };
    bench.connect()?;
    let mut position = Point::default();
    for stage in args.stages() {
        position = carry_out(&mut bench, stage)?;
    }
    let Point { x, y } = position;
    bench.say(format!("Done, at step {x},{y}."));
    Ok(())
}

impl Args {
    fn stages(&self) -> Vec<Stage> {
        let mut stages = vec![Stage::Home];
        stages.extend(self.visits.iter().copied().map(Stage::Move));
        if let Some((&start, way)) = self.drag.split_first() {
            stages.extend([Stage::Move(start), Stage::Grip]);
            stages.extend(way.iter().copied().map(Stage::Drag));
            stages.push(Stage::Release);
        }
        stages
    }
}

/// Gives the step that the stage ends on.
fn carry_out(bench: &mut Bench, stage: Stage) -> Result<Point> {
    bench.say(stage.to_string());
    let now_ms = bench.now_ms();
    match stage {
        Stage::Home => bench.link.home(now_ms),
        Stage::Move(to) => bench.link.line_to(now_ms, to.x_mm, to.y_mm, false),
        Stage::Grip => bench.link.magnet(now_ms, true),
        Stage::Drag(to) => bench.link.line_to(now_ms, to.x_mm, to.y_mm, true),
        Stage::Release => bench.link.magnet(now_ms, false),
    }?;
    let status = bench.finish_motion()?;
    match status.state {
        MotionState::Halted(cause) => bail!("the gantry has halted, because {cause}"),
        _ => Ok(status.position),
    }
}

impl fmt::Display for Stage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Home => write!(f, "Homing. Ctrl+C stops the motors within a second."),
            Self::Move(to) => write!(f, "Moving to {},{} mm.", to.x_mm, to.y_mm),
            Self::Grip => write!(f, "Gripping."),
            Self::Drag(to) => write!(f, "Dragging to {},{} mm.", to.x_mm, to.y_mm),
            Self::Release => write!(f, "Letting go."),
        }
    }
}

fn place(text: &str) -> Result<Place, String> {
    let mm = |it: &str| it.trim().parse().ok().filter(|mm: &f32| mm.is_finite());
    let place = text.split_once(',').and_then(|(x, y)| {
        let (x_mm, y_mm) = (mm(x)?, mm(y)?);
        Some(Place { x_mm, y_mm })
    });
    place.ok_or_else(|| format!("'{text}' is not millimetres along x and y, such as 120,37.5"))
}
