//! The chip's own motors and magnet. Nothing moves without a yes.

use adoube_board::{Board, Gantry};
use adoube_brain::{Link, MotionError};
use adoube_wire::{Axis, Driver, Halt, Kinematics, Magnet, MotionState};
use anyhow::Result;

use super::{Verdict, pin_names};
use crate::bench::Bench;

/// Far enough to measure with a ruler.
const TRIAL_MM: u16 = 100;

/// What a ruler can be out by.
const TOLERANCE_MM: f32 = 2.0;

/// Long enough to feel, and too short to heat a coil.
pub const GRIP_MS: u64 = 3_000;

pub const GRIP_QUESTION: &str = "Hold a piece over the magnet. Shall it grip for three seconds?";

/// A move that did not go as far as it was told.
pub struct Stray {
    pub axis: Axis,
    /// How far it went for each millimetre.
    pub ratio: f32,
}

pub fn test_motors(bench: &mut Bench, gantry: &Gantry) -> Result<Verdict> {
    bench.say(
        "The carriage will go to the x end switch, and then to the y. If it goes the wrong way, \
               press the stop button or Ctrl+C, and change that motor's `reversed` in the file.",
    );
    if !bench.confirm("Is the way clear?")? {
        return Ok(Verdict::Untested);
    }
    bench.clear_halt();
    if let Some(finding) = drive(bench, gantry, Link::home)? {
        return Ok(Verdict::of([finding]));
    }
    bench.say("It has found both switches.");
    let board = bench.board().clone();
    let advice = |Stray { axis, ratio }| {
        let mm_per_turn = gantry.gearing[axis as usize].um_per_turn as f32 / 1_000.0 * ratio;
        format!(
            "If it rattled, it lost steps: check {}, raise the driver's current or lower \
             `speed_mm_s`. If it ran smoothly, check `microsteps`, or set \
             `mm_per_turn = {mm_per_turn:.2}` in [gantry.{}].",
            motor_wires(&board, gantry, axis),
            axis.name(),
        )
    };
    let go = |bench: &mut Bench, [x_mm, y_mm]: [f32; 2]| {
        drive(bench, gantry, |link, now_ms| {
            link.line_to(now_ms, x_mm, y_mm, false)
        })
    };
    measure(bench, gantry.travel_mm, go, advice)
}

/// Has the person measure a move along each axis of a homed gantry. `go` may give a finding.
pub fn measure(
    bench: &mut Bench,
    travel_mm: [u16; 2],
    go: impl Fn(&mut Bench, [f32; 2]) -> Result<Option<String>>,
    advice: impl Fn(Stray) -> String,
) -> Result<Verdict> {
    let mut place_mm = [0.0; 2];
    for (index, axis) in Axis::ALL.into_iter().enumerate() {
        let (name, mm) = (axis.name(), f32::from(TRIAL_MM.min(travel_mm[index])));
        if !bench.confirm(&format!(
            "Mark where it is. Shall it go {mm} mm along {name}?"
        ))? {
            return Ok(Verdict::Untested);
        }
        place_mm[index] = mm;
        if let Some(finding) = go(bench, place_mm)? {
            return Ok(Verdict::of([finding]));
        }
        let measured = bench.number("How many mm did it go?", 0.0..=2_000.0, mm)?;
        if (measured - mm).abs() > TOLERANCE_MM {
            let advice = advice(Stray {
                axis,
                ratio: measured / mm,
            });
            return Ok(Verdict::of([format!(
                "It went {measured} mm for {mm}. {advice}"
            )]));
        }
    }
    Ok(Verdict::Works)
}

pub fn test_magnet(bench: &mut Bench, gantry: &Gantry) -> Result<Verdict> {
    if !bench.confirm(GRIP_QUESTION)? {
        return Ok(Verdict::Untested);
    }
    bench.clear_halt();
    for (grip, stay_ms) in [(true, GRIP_MS), (false, 0)] {
        if let Some(finding) = drive(bench, gantry, |link, now_ms| link.magnet(now_ms, grip))? {
            return Ok(Verdict::of([finding]));
        }
        bench.pause(stay_ms);
    }
    if bench.confirm("Did it grip, and then let go?")? {
        return Ok(Verdict::Works);
    }
    let board = bench.board();
    Ok(Verdict::of([match gantry.magnet {
        Magnet::Electromagnet(coil) => format!(
            "If it never grips, check the wire on {}, the transistor, and the coil's supply. If it \
             grips at the wrong time, cut its power now, and change `on` in [gantry.magnet].",
            board.pin_name(coil.pin)
        ),
        Magnet::Servo { pin, .. } => format!(
            "If the servo is still, check its signal wire on {}, its 5 V and its ground. If it \
             moves too little or the wrong way, change `grip_us` and `release_us` in \
             [gantry.magnet].",
            board.pin_name(pin)
        ),
    }]))
}

/// Gives an order and waits. A halt comes back as a finding.
fn drive(
    bench: &mut Bench,
    gantry: &Gantry,
    order: impl FnOnce(&mut Link, u64) -> Result<(), MotionError>,
) -> Result<Option<String>> {
    let now_ms = bench.now_ms();
    match order(&mut bench.link, now_ms) {
        Ok(()) | Err(MotionError::Halted(_)) => {}
        Err(error) => return Err(error.into()),
    }
    let MotionState::Halted(halt) = bench.finish_motion()?.state else {
        return Ok(None);
    };
    let board = bench.board();
    let end = |axis: Axis| board.pin_name(gantry.ends[axis as usize].pin);
    let advice = match halt {
        Halt::HomingTimedOut(axis) => format!(
            "If nothing turned, check the motors' supply and {}. If it only shook, a coil's wires \
             are crossed. If it ran away, change `reversed`. If it hit the switch, check the wire \
             on {}.",
            motor_wires(board, gantry, axis),
            end(axis),
        ),
        Halt::EndSwitchStuck(axis) => format!(
            "If it backed away, raise `back_off_mm`, or look for a short at {}. If not, check {}.",
            end(axis),
            motor_wires(board, gantry, axis),
        ),
        Halt::EndSwitch(axis) => format!(
            "If it was nowhere near, keep the wire on {} away from the motors' wires. Otherwise \
             check {}.",
            end(axis),
            motor_wires(board, gantry, axis),
        ),
        Halt::StopButton => "If nobody pressed it, check its wire.".into(),
        Halt::HostSilent | Halt::Asked => "Check the USB cable, and try again.".into(),
    };
    Ok(Some(format!("The gantry halted, because {halt}. {advice}")))
}

/// The wires of the motors that move the carriage along an axis.
fn motor_wires(board: &Board, gantry: &Gantry, axis: Axis) -> String {
    let motors = match gantry.kinematics {
        Kinematics::Cartesian => &gantry.motors[axis as usize..][..1],
        Kinematics::CoreXy => &gantry.motors,
    };
    let pins = motors.iter().flat_map(|motor| match motor.driver {
        Driver::StepDirection {
            step,
            direction,
            enable,
        } => [step, direction]
            .into_iter()
            .chain(enable.map(|it| it.pin))
            .collect(),
        Driver::FourWire { pins, .. } => pins.to_vec(),
    });
    format!("the wires on {}", pin_names(board, pins))
}
