//! `[controller]` and `[robot]`: read, written, and changed in a file that is already there.

use alloc::{format, string::String, vec, vec::Vec};

use shakmaty::{ByRole, Role};

use super::FileError;
use super::document::{Document, Section};
use super::keys::{DIALECTS, ENDS, OUTPUTS, OutputKind, ROLES};
use super::value::Value;
use super::write::{Writer, quoted, word};
use crate::{CORNER_SQUARES, Controller, Length, MagnetOutput, Robot, limits};

type Read<T> = Result<T, FileError>;

pub(super) fn read_controller(section: &Section) -> Read<Controller> {
    let dialect = section.need("dialect")?.word(DIALECTS)?;
    let travel = section.need("travel_mm")?;
    let usual = Controller::new(dialect, travel.pair(|it| it.number(limits::TRAVEL_MM))?);
    let speed = |it: Value| it.number(limits::SPEED_MM_S);
    let speed_mm_s = section.need("speed_mm_s")?.number(limits::SPEED_MM_S)?;
    let drag_speed_mm_s = usual.drag_speed_mm_s.min(speed_mm_s);
    let acceleration = |it: Value| it.number(limits::ACCELERATION_MM_S2);
    let (magnet, settle_ms) = section.needed_part("magnet", |section| {
        let settle = |it: Value| it.number(limits::SETTLE_MS);
        Ok((
            read_output(section)?,
            section.or("settle_ms", usual.settle_ms, settle)?,
        ))
    })?;
    Ok(Controller {
        port: section.or("port", None, |it| Ok(Some(it.text()?.into())))?,
        baud: section.or("baud", usual.baud, |it| it.number(limits::BAUD))?,
        homes_to: section.or("homes_to", usual.homes_to, |it| it.pair(|it| it.word(ENDS)))?,
        speed_mm_s,
        drag_speed_mm_s: section.or("drag_speed_mm_s", drag_speed_mm_s, speed)?,
        acceleration_mm_s2: section.or(
            "acceleration_mm_s2",
            usual.acceleration_mm_s2,
            acceleration,
        )?,
        magnet,
        settle_ms,
        ..usual
    })
}

fn read_output(section: &Section) -> Read<MagnetOutput> {
    let index = || section.or("index", 0, |it| it.number(limits::OUTPUT_INDEX));
    let degrees = |key| section.need(key)?.number(limits::SERVO_DEGREES);
    Ok(match section.need("output")?.word(OUTPUTS)? {
        OutputKind::Coolant => MagnetOutput::Coolant,
        OutputKind::Spindle => MagnetOutput::Spindle {
            power: section.or("power", 1_000, |it| it.number(limits::SPINDLE_POWER))?,
        },
        OutputKind::Fan => MagnetOutput::Fan { index: index()? },
        OutputKind::Pin => MagnetOutput::Pin {
            number: section.need("pin")?.number(0..=u8::MAX)?,
        },
        OutputKind::Servo => MagnetOutput::Servo {
            index: index()?,
            grip_degrees: degrees("grip_degrees")?,
            release_degrees: degrees("release_degrees")?,
        },
    })
}

pub(super) fn read_robot(section: &Section) -> Read<Robot> {
    let parking = |key| section.need(key)?.length(limits::PARKING_MM);
    let mut robot = Robot {
        square: section.need("square_mm")?.length(limits::SQUARE_MM)?,
        bases: read_bases(section)?,
        clearance: section.need("clearance_mm")?.length(limits::CLEARANCE_MM)?,
        parking: [parking("parking_left_mm")?, parking("parking_right_mm")?],
        corners: Default::default(),
    };
    for (corner, square) in robot.corners.iter_mut().zip(CORNER_SQUARES) {
        let place = section.need(&format!("{square}"))?;
        *corner = place.pair(|it| it.length(limits::PLACE_MM))?;
    }
    Ok(robot)
}

/// One width for every piece, or else `{ pawn, knight, ... }`.
fn read_bases(section: &Section) -> Read<ByRole<Length>> {
    let value = section.need("base_mm")?;
    if !value.is_section() {
        let base = value.length(limits::BASE_MM)?;
        return Ok(ByRole::new_with(|_| base));
    }
    section.needed_part("base_mm", |section| {
        let mut bases = ByRole::default();
        for (role, name) in Role::ALL.into_iter().zip(ROLES) {
            bases[role] = section.need(name)?.length(limits::BASE_MM)?;
        }
        Ok(bases)
    })
}

impl Writer {
    pub(super) fn controller(&mut self, controller: &Controller) {
        self.section("controller", "What moves the magnet. Pairs are X, then Y.");
        self.word("dialect", DIALECTS, controller.dialect);
        if let Some(port) = &controller.port {
            self.set("port", quoted(port));
        }
        self.set("baud", controller.baud);
        self.set("travel_mm", format!("{:?}", controller.travel_mm));
        let ends = controller.homes_to.map(|end| word(ENDS, end));
        self.set("homes_to", format!("{ends:?}"));
        self.set("speed_mm_s", controller.speed_mm_s);
        self.set("drag_speed_mm_s", controller.drag_speed_mm_s);
        self.set("acceleration_mm_s2", controller.acceleration_mm_s2);
        self.section(
            "controller.magnet",
            "What grips a piece, and how long that takes.",
        );
        self.output(controller.magnet);
        self.set("settle_ms", controller.settle_ms);
    }

    pub(super) fn robot(&mut self, robot: &Robot) {
        self.section("robot", "The sizes, and where the corner squares lie. `adoube setup --calibrate` measures again.");
        self.set("base_mm", bases(robot));
        for (key, value) in settings(robot) {
            self.set(&key, value);
        }
    }

    fn output(&mut self, output: MagnetOutput) {
        let (kind, numbers): (_, Vec<(_, u16)>) = match output {
            MagnetOutput::Coolant => (OutputKind::Coolant, vec![]),
            MagnetOutput::Spindle { power } => (OutputKind::Spindle, vec![("power", power)]),
            MagnetOutput::Fan { index } => (OutputKind::Fan, vec![("index", index.into())]),
            MagnetOutput::Pin { number } => (OutputKind::Pin, vec![("pin", number.into())]),
            MagnetOutput::Servo {
                index,
                grip_degrees,
                release_degrees,
            } => (
                OutputKind::Servo,
                vec![
                    ("index", index.into()),
                    ("grip_degrees", grip_degrees.into()),
                    ("release_degrees", release_degrees.into()),
                ],
            ),
        };
        self.word("output", OUTPUTS, kind);
        for (key, number) in numbers {
            self.set(key, number);
        }
    }
}

/// The text of a sound file, with new values in its `[robot]` and nothing else touched.
pub(super) fn overwrite(document: &Document, robot: &Robot) -> String {
    let mut values = settings(robot);
    if document.has("robot.base_mm.pawn") {
        let each = ROLES.iter().zip(robot.bases);
        values.extend(each.map(|(name, base)| (format!("base_mm.{name}"), format!("{base}"))));
    } else {
        values.push(("base_mm".into(), bases(robot)));
    }
    document.with_values(
        values
            .into_iter()
            .map(|(key, value)| (format!("robot.{key}"), value)),
    )
}

/// Every key of `[robot]` but the bases, and its value.
fn settings(robot: &Robot) -> Vec<(String, String)> {
    let lengths = [
        ("square_mm", robot.square),
        ("clearance_mm", robot.clearance),
        ("parking_left_mm", robot.parking[0]),
        ("parking_right_mm", robot.parking[1]),
    ];
    let lengths = lengths.map(|(key, length)| (key.into(), format!("{length}")));
    let corners = CORNER_SQUARES.into_iter().zip(robot.corners);
    let corners = corners.map(|(square, [x, y])| (format!("{square}"), format!("[{x}, {y}]")));
    lengths.into_iter().chain(corners).collect()
}

fn bases(Robot { bases, .. }: &Robot) -> String {
    if bases.iter().all(|&base| base == bases.pawn) {
        return format!("{}", bases.pawn);
    }
    let each = ROLES.iter().zip(bases.iter());
    let each: Vec<_> = each
        .map(|(name, base)| format!("{name} = {base}"))
        .collect();
    format!("{{ {} }}", each.join(", "))
}
