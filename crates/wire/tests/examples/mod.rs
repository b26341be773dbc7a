//! Two configurations that between them have every kind of part.

use std::array;

use adoube_wire::*;

fn pins<const N: usize>(first: u8) -> [Pin; N] {
    array::from_fn(|index| Pin(first + index as u8))
}

fn switch(pin: u8) -> Switch {
    Switch {
        pin: Pin(pin),
        closed: Level::Low,
    }
}

pub fn registers(register: Register, closed: Level) -> Scanner {
    let [latch, clock, data] = pins(2);
    Scanner::ShiftRegisters {
        register,
        latch,
        clock,
        data,
        closed,
    }
}

/// The one with the most pins and the most bytes.
pub fn largest() -> Config {
    let [red, green, blue, rs, enable] = pins(31);
    let motor = |first| Motor {
        driver: Driver::FourWire {
            pins: pins(first),
            half_steps: true,
        },
        reversed: false,
    };
    Config {
        scanner: Scanner::Matrix {
            rows: pins(2),
            columns: pins(10),
            closed: Level::Low,
        },
        strips: pins(18)
            .map(|data| Strip {
                data,
                led_count: 24,
            })
            .into(),
        panel: Panel {
            ready: Some(switch(26)),
            hint: Some(switch(27)),
            confirm: Some(switch(28)),
            stop: Some(switch(29)),
            buzzer: Some(Buzzer {
                pin: Pin(30),
                active: true,
            }),
            status: Some(StatusLight { red, green, blue }),
            display: Some(Display {
                bus: DisplayBus::Direct {
                    rs,
                    enable,
                    data: pins(36),
                },
                columns: 20,
                rows: 4,
            }),
        },
        gantry: Some(Gantry {
            motors: [motor(40), motor(44)],
            kinematics: Kinematics::Cartesian,
            ends: [switch(48), switch(49)],
            magnet: Magnet::Servo {
                pin: Pin(50),
                grip_us: 2_000,
                release_us: 1_000,
            },
            settle_ms: 300,
            travel: Point::new(4_000, 5_000),
        }),
    }
}

/// One with the parts that [`largest`] does without, and a shared enable pin.
pub fn other_parts() -> Config {
    let output = |pin, on| Output { pin: Pin(pin), on };
    let motor = |first| {
        let [step, direction] = pins(first);
        let enable = Some(output(11, Level::Low));
        Motor {
            driver: Driver::StepDirection {
                step,
                direction,
                enable,
            },
            reversed: true,
        }
    };
    let bus = DisplayBus::Backpack {
        sda: Pin(5),
        scl: Pin(6),
        address: 0x27,
    };
    Config {
        panel: Panel {
            display: Some(Display {
                bus,
                columns: 16,
                rows: 2,
            }),
            ..Panel::default()
        },
        gantry: Some(Gantry {
            motors: [motor(7), motor(9)],
            kinematics: Kinematics::CoreXy,
            ends: [switch(12), switch(13)],
            magnet: Magnet::Electromagnet(output(14, Level::High)),
            settle_ms: 50,
            travel: Point::new(40_000, 32_000),
        }),
        ..Config::new(registers(Register::Hc165, Level::Low))
    }
}
