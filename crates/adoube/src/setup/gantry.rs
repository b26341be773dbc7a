//! Asking about the motors and the magnet.

use adoube_board::{Dialect, Gantry, Gearing, Layout};
use adoube_wire::{ChipKind, Driver, Kinematics, Level, Magnet, Motor, Output, SERVO_PULSE_US};
use anyhow::Result;

use super::controller;
use super::pins::{Pins, to_ground};
use crate::bench::Bench;

/// What turns the motors.
#[derive(Clone, Copy)]
enum Mover {
    Nothing,
    Chip(Kinematics),
    Controller(Dialect),
}

/// Adds a gantry or a controller if there is one.
pub fn ask(bench: &mut Bench, pins: &mut Pins, layout: &mut Layout) -> Result<()> {
    let kinds = [
        ("No", Mover::Nothing),
        (
            "Yes, this chip's: one for x and one for y",
            Mover::Chip(Kinematics::Cartesian),
        ),
        (
            "Yes, this chip's: a CoreXY",
            Mover::Chip(Kinematics::CoreXy),
        ),
        (
            "Yes, those of a GRBL, grblHAL or FluidNC controller",
            Mover::Controller(Dialect::Grbl),
        ),
        (
            "Yes, those of a Marlin controller",
            Mover::Controller(Dialect::Marlin),
        ),
    ];
    match bench.choose("Do motors move the pieces?", &kinds)? {
        Mover::Nothing => {}
        Mover::Chip(kinematics) => layout.gantry = Some(own(bench, pins, layout.chip, kinematics)?),
        Mover::Controller(dialect) => layout.controller = Some(controller::ask(bench, dialect)?),
    }
    Ok(())
}

pub fn ask_travel(bench: &mut Bench) -> Result<[u16; 2]> {
    let x_mm = bench.number("How many mm can the carriage go along x?", 10..=2_000, 400)?;
    Ok([x_mm, bench.number("And along y?", 10..=2_000, x_mm)?])
}

/// The chip's own gantry, with gentle speeds.
fn own(
    bench: &mut Bench,
    pins: &mut Pins,
    chip: ChipKind,
    kinematics: Kinematics,
) -> Result<Gantry> {
    let names = match kinematics {
        Kinematics::Cartesian => ["x", "y"],
        Kinematics::CoreXy => ["A", "B"],
    };
    let (drivers, microsteps) = drivers(bench, pins, names)?;
    let mut gearing = [Gearing {
        steps_per_turn: 200,
        microsteps,
        um_per_turn: 40_000,
    }; 2];
    for (axis, name) in names.into_iter().enumerate() {
        gearing[axis] = match (axis, kinematics) {
            (1, Kinematics::CoreXy) => gearing[0],
            _ => ask_gearing(bench, name, gearing[0])?,
        };
    }
    let travel_mm = ask_travel(bench)?;
    let question = "Which 2 pins have the end switches of x and y, each to ground?";
    let mut gantry = Gantry {
        kinematics,
        motors: drivers.map(|driver| Motor {
            driver,
            reversed: false,
        }),
        gearing,
        ends: pins.ask(bench, question)?.map(to_ground),
        travel_mm,
        back_off_mm: 3,
        speed_mm_s: 60,
        drag_speed_mm_s: 40,
        homing_speed_mm_s: 25,
        acceleration_mm_s2: 200,
        magnet: magnet(bench, pins)?,
        settle_ms: 300,
    };
    let fastest_mm_s = gantry.fastest_mm_s(chip).max(1);
    for speed in [
        &mut gantry.speed_mm_s,
        &mut gantry.drag_speed_mm_s,
        &mut gantry.homing_speed_mm_s,
    ] {
        *speed = fastest_mm_s.min(*speed);
    }
    Ok(gantry)
}

/// Both motors' drivers, and their microsteps.
fn drivers(bench: &mut Bench, pins: &mut Pins, names: [&str; 2]) -> Result<([Driver; 2], u16)> {
    let kinds = [
        ("Step and direction: A4988, DRV8825, TMC2209", true),
        ("Four wires: L293D", false),
    ];
    if !bench.choose("What drives them?", &kinds)? {
        let mut ask = |name| -> Result<Driver> {
            let question = format!("Which 4 pins go to inputs 1 to 4 for the {name} motor?");
            Ok(Driver::FourWire {
                pins: pins.ask(bench, &question)?,
                half_steps: true,
            })
        };
        return Ok(([ask(names[0])?, ask(names[1])?], 1));
    }
    let mut ask = |name| {
        pins.ask(
            bench,
            &format!("Which 2 pins are the {name} motor's step and direction?"),
        )
    };
    let wires = [ask(names[0])?, ask(names[1])?];
    let enables = pins.ask_up_to(bench, "Which pin enables both drivers, or which 2?", 2)?;
    let drivers = [0, 1].map(|axis| {
        let [step, direction] = wires[axis];
        let enable = enables.get(axis).or(enables.first());
        let enable = enable.map(|&pin| Output {
            pin,
            on: Level::Low,
        });
        Driver::StepDirection {
            step,
            direction,
            enable,
        }
    });
    Ok((
        drivers,
        bench.number("How many microsteps are their jumpers set to?", 1..=256, 16)?,
    ))
}

fn ask_gearing(bench: &mut Bench, name: &str, usual: Gearing) -> Result<Gearing> {
    let question = format!("How many full steps make one turn of the {name} motor?");
    let steps_per_turn = bench.number(&question, 4..=10_000, usual.steps_per_turn)?;
    let question = "How many mm does a turn move its belt or rack?";
    let mm = bench.number(
        question,
        0.1..=1_000.0,
        f64::from(usual.um_per_turn) / 1_000.0,
    )?;
    Ok(Gearing {
        steps_per_turn,
        um_per_turn: (mm * 1_000.0).round() as u32,
        ..usual
    })
}

fn magnet(bench: &mut Bench, pins: &mut Pins) -> Result<Magnet> {
    let kinds = [
        (
            "An electromagnet that is on while its pin is high",
            Some(Level::High),
        ),
        (
            "One that is on while its pin is low, as behind most relays",
            Some(Level::Low),
        ),
        ("A magnet that a servo lifts", None),
    ];
    let level = bench.choose("What grips a piece?", &kinds)?;
    let [pin] = pins.ask(bench, "Which pin works it?")?;
    Ok(match level {
        Some(on) => Magnet::Electromagnet(Output { pin, on }),
        None => Magnet::Servo {
            pin,
            grip_us: bench.number(
                "What pulse lifts it, in microseconds?",
                SERVO_PULSE_US,
                1_500,
            )?,
            release_us: bench.number("And what lowers it?", SERVO_PULSE_US, 1_000)?,
        },
    })
}
