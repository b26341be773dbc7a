//! Asking about a G-code controller.

use adoube_board::{BAUD, Controller, Dialect, End, MagnetOutput};
use anyhow::Result;

use super::gantry::ask_travel;
use crate::bench::Bench;

/// A controller with gentle speeds, and no port yet.
pub fn ask(bench: &mut Bench, dialect: Dialect) -> Result<Controller> {
    let usual = Controller::new(dialect, ask_travel(bench)?);
    let (low, high) = (End::Low, End::High);
    let corners = [
        (
            "Where X and Y are greatest, as GRBL does with $23=0",
            [high, high],
        ),
        (
            "Where both are least, as Marlin usually does, and GRBL with $23=3",
            [low, low],
        ),
        ("Least X and greatest Y: $23=1", [low, high]),
        ("Greatest X and least Y: $23=2", [high, low]),
    ];
    Ok(Controller {
        homes_to: bench.choose("Which corner does it home to?", &corners)?,
        baud: bench.number("What is its baud rate?", 9_600..=2_000_000, BAUD)?,
        magnet: magnet(bench, dialect)?,
        ..usual
    })
}

fn magnet(bench: &mut Bench, dialect: Dialect) -> Result<MagnetOutput> {
    let servo = MagnetOutput::Servo {
        index: 0,
        grip_degrees: 90,
        release_degrees: 0,
    };
    let mut outputs = vec![
        ("The coolant pin: M8 and M9", MagnetOutput::Coolant),
        (
            "The spindle's pin: M3 and M5",
            MagnetOutput::Spindle { power: 1_000 },
        ),
        (
            "A fan's output: M106 and M107",
            MagnetOutput::Fan { index: 0 },
        ),
        ("Another pin: M42", MagnetOutput::Pin { number: 11 }),
        ("A servo that lifts it: M280, which plain GRBL lacks", servo),
    ];
    outputs.retain(|&(_, output)| dialect.has(output));
    let mut output = bench.choose("What works the magnet?", &outputs)?;
    match &mut output {
        MagnetOutput::Coolant => {}
        MagnetOutput::Spindle { power } => {
            *power = bench.number("What is full power, as in $30?", 1..=u16::MAX, *power)?;
        }
        MagnetOutput::Fan { index } => *index = bench.number("Which fan?", 0..=7, *index)?,
        MagnetOutput::Pin { number } => {
            *number = bench.number("Which pin, by Marlin's number?", 0..=u8::MAX, *number)?;
        }
        MagnetOutput::Servo {
            index,
            grip_degrees,
            release_degrees,
        } => {
            *index = bench.number("Which servo?", 0..=7, *index)?;
            *grip_degrees = bench.number("What angle lifts it?", 0..=180, *grip_degrees)?;
            *release_degrees = bench.number("And what lowers it?", 0..=180, *release_degrees)?;
        }
    }
    Ok(output)
}
