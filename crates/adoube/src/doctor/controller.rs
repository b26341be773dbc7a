//! A G-code controller, the motors and magnet behind it, and any robot's calibration.
//!
//! Nothing moves without a yes.

use adoube_board::{Controller, Dialect, MagnetOutput, Robot};
use adoube_motion::Step;
use anyhow::Result;

use super::Verdict;
use super::gantry::{GRIP_MS, GRIP_QUESTION, Stray, measure};
use crate::bench::{Bench, Halted};

pub fn test_link(bench: &mut Bench, controller: &Controller) -> Verdict {
    if let Err(trouble) = bench.connect_controller() {
        return Verdict::of([trouble.to_string()]);
    }
    let name = controller.dialect.name();
    bench.say(format!(
        "It answers as {name}, and has been told to switch its magnet off."
    ));
    Verdict::Works
}

pub fn test_motors(bench: &mut Bench, controller: &Controller) -> Result<Verdict> {
    homed(bench, |bench| {
        bench.say("It has homed.");
        let advice = |Stray { axis, ratio }| {
            let setting = match controller.dialect {
                Dialect::Grbl => format!("${}", 100 + axis as usize),
                Dialect::Marlin => format!("M92 {}", axis.name().to_uppercase()),
            };
            format!(
                "If it pushed against its end, change `homes_to` in [controller]. If it rattled, \
                 lower the controller's speed or acceleration. If it ran smoothly, divide the \
                 controller's steps a millimetre ({setting}) by {ratio:.3}."
            )
        };
        let go = |bench: &mut Bench, mm: [f32; 2]| {
            bench.carry_out(&[Step::Travel(mm.into())]).map(|()| None)
        };
        measure(bench, controller.travel_mm, go, advice)
    })
}

pub fn test_magnet(bench: &mut Bench, controller: &Controller) -> Result<Verdict> {
    homed(bench, |bench| {
        let middle = controller.travel_mm.map(|mm| f32::from(mm) / 2.0);
        bench.carry_out(&[Step::Travel(middle.into())])?;
        bench.say("The carriage is in the middle of its travel.");
        if !bench.confirm(GRIP_QUESTION)? {
            return Ok(Verdict::Untested);
        }
        bench.carry_out(&[Step::Grip])?;
        bench.pause(GRIP_MS);
        bench.carry_out(&[Step::Release])?;
        let works = bench.confirm("Did it grip, and then let go?")?;
        Ok(Verdict::of(
            (!works).then(|| magnet_advice(controller.magnet)),
        ))
    })
}

/// The calibration, on either kind of gantry.
pub fn test_robot(bench: &mut Bench, robot: &Robot) -> Result<Verdict> {
    let finding = "If the piece was left behind, lower `drag_speed_mm_s`, or bring the magnet \
                   nearer. If it went to the wrong place, run `adoube setup --calibrate`.";
    homed(bench, |bench| {
        Ok(match bench.prove(robot)? {
            Some(true) => Verdict::Works,
            Some(false) => Verdict::of([finding.into()]),
            None => Verdict::Untested,
        })
    })
}

/// Homes, if the person agrees, and then tests. A halt is a finding.
fn homed(bench: &mut Bench, test: impl FnOnce(&mut Bench) -> Result<Verdict>) -> Result<Verdict> {
    if !bench.confirm("The carriage will home, and Ctrl+C stops it. Is the way clear?")? {
        return Ok(Verdict::Untested);
    }
    bench.home().and_then(|()| test(bench)).or_else(|error| {
        let Halted(cause) = error.downcast()?;
        Ok(Verdict::of([format!(
            "The gantry halted, because {cause}."
        )]))
    })
}

fn magnet_advice(output: MagnetOutput) -> String {
    let coil = "the transistor, and the coil's supply";
    let check = match output {
        MagnetOutput::Coolant => format!("the coolant pin, which is A3 of an Uno, {coil}"),
        MagnetOutput::Spindle { .. } => {
            format!("the spindle's pin, which is D11 of an Uno, that `power` is $30, {coil}")
        }
        MagnetOutput::Fan { index } => format!("that the coil is on the output of fan {index}"),
        MagnetOutput::Pin { number } => {
            format!("that Marlin was built with DIRECT_PIN_CONTROL, pin {number}, {coil}")
        }
        MagnetOutput::Servo { index, .. } => format!(
            "that the firmware was built with servo {index}, its 5 V, and `grip_degrees` and \
             `release_degrees`"
        ),
    };
    format!("Check {check}. If it is wired elsewhere, change `output` in [controller.magnet].")
}
