//! Two motors, their belts and the end switches, moved only by what the pins do.

use adoube_wire::{Driver, Gantry, Kinematics, Level, Pin, Point};

use crate::circuit::Edge;

/// The way that the coils A and B pull at each half step of a turn of the field.
const FIELDS: [(i8, i8); 8] = [
    (1, 1),
    (0, 1),
    (-1, 1),
    (-1, 0),
    (-1, -1),
    (0, -1),
    (1, -1),
    (1, 0),
];

pub struct Carriage {
    wiring: Gantry,
    start: Point,
    high: Vec<Pin>,
    /// How far each motor has turned, in halves of the steps that its driver makes.
    turned: [i32; 2],
    /// Where each four-wire motor's field last pointed.
    fields: [i32; 2],
    /// When each movement was, and where it led.
    pub path: Vec<(u64, Point)>,
}

impl Carriage {
    /// The end switches are closed at 0 and below.
    pub fn new(wiring: Gantry, start: Point) -> Self {
        Self {
            wiring,
            start,
            high: Vec::new(),
            turned: [0; 2],
            fields: [0; 2],
            path: Vec::new(),
        }
    }

    pub fn position(&self) -> Point {
        let [a, b] = self.turned.map(|halves| halves / 2);
        let (x, y) = match self.wiring.kinematics {
            Kinematics::Cartesian => (a, b),
            Kinematics::CoreXy => ((a + b) / 2, (a - b) / 2),
        };
        Point::new(self.start.x + x, self.start.y + y)
    }

    pub fn end_level(&self, pin: Pin) -> Option<Level> {
        let Point { x, y } = self.position();
        let (end, along) = self
            .wiring
            .ends
            .iter()
            .zip([x, y])
            .find(|(end, _)| end.pin == pin)?;
        Some(if along <= 0 { end.closed } else { !end.closed })
    }

    /// Whether any coil carries current.
    pub fn is_powered(&self) -> bool {
        self.wiring
            .motors
            .iter()
            .any(|motor| self.powers(motor.driver))
    }

    pub fn see(&mut self, edge: Edge) {
        self.high.retain(|&pin| pin != edge.pin);
        self.high.extend(edge.is_high.then_some(edge.pin));
        for (index, motor) in self.wiring.motors.into_iter().enumerate() {
            let halves = match motor.driver {
                Driver::StepDirection {
                    step, direction, ..
                } if edge.pin == step && edge.is_high => {
                    assert!(self.powers(motor.driver), "a step with the driver off");
                    if self.high.contains(&direction) {
                        2
                    } else {
                        -2
                    }
                }
                Driver::FourWire { pins, half_steps } if pins.contains(&edge.pin) => {
                    self.turn_field(index, pins) * if half_steps { 2 } else { 1 }
                }
                _ => 0,
            };
            if halves != 0 {
                self.turned[index] += if motor.reversed { -halves } else { halves };
                self.path.push((edge.at_us, self.position()));
            }
        }
    }

    /// The half steps by which the field has turned. With no current the rotor stays put.
    fn turn_field(&mut self, motor: usize, pins: [Pin; 4]) -> i32 {
        let [a, b, c, d] = pins.map(|pin| i8::from(self.high.contains(&pin)));
        assert!(a + b < 2 && c + d < 2, "both ends of a coil are high");
        let Some(field) = FIELDS.iter().position(|&it| it == (a - b, c - d)) else {
            return 0;
        };
        let turn = (field as i32 - self.fields[motor] + 4).rem_euclid(8) - 4;
        assert!(
            turn.abs() <= 2,
            "the field jumped, and the rotor could go either way"
        );
        self.fields[motor] = field as i32;
        turn
    }

    fn powers(&self, driver: Driver) -> bool {
        match driver {
            Driver::StepDirection { enable, .. } => {
                enable.is_none_or(|it| self.high.contains(&it.pin) == (it.on == Level::High))
            }
            Driver::FourWire { pins, .. } => pins.iter().any(|pin| self.high.contains(pin)),
        }
    }
}
