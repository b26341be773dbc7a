//! A stand-in for GRBL 1.1: its states, and the bytes that act at once.

mod commands;

use alloc::collections::VecDeque;
use alloc::format;
use alloc::string::String;
use core::mem;

use adoube_motion::Vec2;

use super::words::Words;
use super::{Firmware, Machine, Mishap};

const BOOT_MS: u64 = 1_500;
const RESET_MS: u64 = 20;
const SLOWING_MS: f32 = 100.0;
const MOST_POLLS_A_SECOND: usize = 5;
const REPORTS_PER_OFFSET: u32 = 10;

/// How a GRBL was built and set.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct GrblBuild {
    /// Which firmware.
    pub flavour: Flavour,
    /// `$22=0`: it cannot home, and starts unlocked.
    pub homing_off: bool,
    /// `$32=1`: the spindle's output is off unless the carriage is in a `G1`.
    pub laser_mode: bool,
    /// `$13=1`
    pub reports_inches: bool,
    /// `$10=0`: reports give `WPos`, and not `MPos`.
    pub reports_work_place: bool,
    /// It prints an error and its settings before the banner.
    pub blank_eeprom: bool,
    /// `$X` does not end the alarm that it starts in.
    pub must_home: bool,
}

/// GRBL and its kin.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Flavour {
    /// GRBL 1.1h, which makes no reports while it homes.
    #[default]
    Stock,
    /// grblHAL, with sticky errors and the servo plug-in.
    Hal,
    /// FluidNC, with a banner of its owner's that does not say "Grbl".
    FluidNc,
}

pub struct Grbl {
    build: GrblBuild,
    state: State,
    received: VecDeque<u8>,
    line: String,
    /// The line in hand, which is answered when this is over.
    task: Option<Task>,
    offset: Vec2,
    feed_mm_s: Option<f32>,
    sticky_error: Option<u8>,
    has_homed: bool,
    wants_report: bool,
    report_count: u32,
    polls_ms: VecDeque<u64>,
}

#[derive(Clone, Copy, PartialEq)]
enum State {
    Starting {
        until_ms: u64,
        is_locked: bool,
    },
    Running,
    Held,
    Homing,
    Locked,
    /// After a limit, it heeds nothing but a reset.
    Dead,
}

enum Task {
    /// To be done when the planner is empty, or has room.
    Blocked(Words),
    Dwell {
        until_ms: u64,
    },
}

impl Grbl {
    pub fn power_up(machine: &mut Machine, build: GrblBuild) -> Self {
        machine.power_up();
        machine.printed.extend(b"\0\xfe");
        let grbl = Self::start(build, machine.now_ms + BOOT_MS, !build.homing_off);
        if build.blank_eeprom {
            say(machine, "error:7");
            grbl.list_settings(machine);
        }
        grbl
    }

    fn start(build: GrblBuild, until_ms: u64, is_locked: bool) -> Self {
        Self {
            build,
            state: State::Starting {
                until_ms,
                is_locked,
            },
            received: VecDeque::new(),
            line: String::new(),
            task: None,
            offset: Vec2::ZERO,
            feed_mm_s: None,
            sticky_error: None,
            has_homed: false,
            wants_report: false,
            report_count: 0,
            polls_ms: VecDeque::new(),
        }
    }

    fn reset(&mut self, machine: &mut Machine, alarm: Option<u8>) {
        let is_moving = machine.is_moving() && machine.throttle > 0.0;
        let is_homing = self.state == State::Homing;
        let alarm = alarm.or(is_homing.then_some(6)).or(is_moving.then_some(3));
        if let Some(code) = alarm {
            say(machine, &format!("ALARM:{code}"));
        }
        // A line that is cut short still gets its `ok`.
        if self.task.is_some() || is_homing {
            say(machine, "ok");
        }
        machine.halt();
        machine.switch_off();
        let is_locked = alarm.is_some() || matches!(self.state, State::Locked | State::Dead);
        *self = Self {
            has_homed: self.has_homed && alarm.is_none(),
            ..Self::start(self.build, machine.now_ms + RESET_MS, is_locked)
        };
    }

    fn hit_limit(&mut self, machine: &mut Machine, alarm: u8) {
        machine.halt();
        machine.switch_off();
        say(machine, &format!("ALARM:{alarm}"));
        say(machine, "[MSG:Reset to continue]");
        self.state = State::Dead;
    }

    fn greet(&mut self, machine: &mut Machine, is_locked: bool) {
        say(machine, "");
        let banner = match self.build.flavour {
            Flavour::Stock => "Grbl 1.1h ['$' for help]",
            Flavour::Hal => "GrblHAL 1.1f ['$' or '$HELP' for help]",
            Flavour::FluidNc => "My chess robot",
        };
        say(machine, banner);
        if is_locked {
            say(machine, "[MSG:'$H'|'$X' to unlock]");
            self.state = State::Locked;
        } else {
            say(machine, ">G54:ok");
            self.state = State::Running;
        }
    }

    fn finish_homing(&mut self, machine: &mut Machine) {
        if mem::take(&mut machine.misses_switch) {
            return self.reset(machine, Some(9));
        }
        // Machine coordinates are negative, and clear of the switches by the pull-off.
        machine.find_home(Vec2::splat(-1.0));
        (self.state, self.has_homed) = (State::Running, true);
        say(machine, "ok");
    }

    fn count_poll(&mut self, machine: &mut Machine) {
        self.polls_ms.retain(|&ms| ms + 950 > machine.now_ms);
        self.polls_ms.push_back(machine.now_ms);
        if self.polls_ms.len() > MOST_POLLS_A_SECOND {
            machine.complain("status was asked for more than five times in a second");
        }
    }

    fn report(&mut self, machine: &mut Machine) {
        let state = match self.state {
            State::Running if machine.is_moving() => "Run",
            State::Running => "Idle",
            State::Held if machine.is_moving() && machine.throttle > 0.0 => "Hold:1",
            State::Held => "Hold:0",
            State::Homing if self.build.flavour != Flavour::Stock => "Home",
            State::Locked => "Alarm",
            State::Homing | State::Starting { .. } | State::Dead => return,
        };
        let axes = |Vec2 { x, y }| {
            if self.build.reports_inches {
                format!("{:.4},{:.4},0.0000", x / 25.4, y / 25.4)
            } else {
                format!("{x:.3},{y:.3},0.000")
            }
        };
        let place = if self.build.reports_work_place {
            format!("WPos:{}", axes(machine.coordinates() - self.offset))
        } else {
            format!("MPos:{}", axes(machine.coordinates()))
        };
        let extra = match self.report_count % REPORTS_PER_OFFSET {
            0 => format!("|WCO:{}", axes(self.offset)),
            1 => "|Ov:100,100,100".into(),
            _ => String::new(),
        };
        say(machine, &format!("<{state}|{place}|FS:0,0{extra}>"));
        self.report_count += 1;
        self.wants_report = false;
    }

    /// Reads up to the end of a line, which is either CR or LF, and does it.
    fn read_line(&mut self, machine: &mut Machine) {
        while let Some(byte) = self.received.pop_front() {
            match byte {
                b'\r' | b'\n' => {
                    let line = mem::take(&mut self.line);
                    return self.execute(machine, &line);
                }
                ..=b' ' => {}
                _ => self.line.push(byte.to_ascii_uppercase().into()),
            }
        }
    }
}

impl Firmware for Grbl {
    fn receive(&mut self, machine: &mut Machine, byte: u8) {
        let room = match self.build.flavour {
            Flavour::Hal => 1_024,
            _ => 128,
        };
        match (byte, self.state) {
            (_, State::Starting { .. }) => {}
            (0x18, _) => self.reset(machine, None),
            (b'?', _) => {
                self.count_poll(machine);
                self.wants_report = true;
            }
            (b'!', State::Running) => self.state = State::Held,
            (b'~', State::Held) => (self.state, machine.throttle) = (State::Running, 1.0),
            (b'!' | b'~' | 0x80.., _) => {}
            _ if self.received.len() < room => self.received.push_back(byte),
            _ => machine.complain("the receive buffer overflowed"),
        }
    }

    fn tick(&mut self, machine: &mut Machine) {
        if self.wants_report {
            self.report(machine);
        }
        match self.state {
            State::Starting {
                until_ms,
                is_locked,
            } if machine.now_ms >= until_ms => self.greet(machine, is_locked),
            State::Held => machine.throttle = (machine.throttle - 1.0 / SLOWING_MS).max(0.0),
            State::Homing if !machine.is_moving() => self.finish_homing(machine),
            State::Running | State::Locked => match self.task.take() {
                Some(Task::Blocked(words)) => self.obey(machine, words),
                Some(Task::Dwell { until_ms }) if machine.now_ms >= until_ms => say(machine, "ok"),
                Some(task) => self.task = Some(task),
                None => self.read_line(machine),
            },
            _ => {}
        }
    }

    fn suffer(&mut self, machine: &mut Machine, mishap: Mishap) {
        match (mishap, self.state) {
            (Mishap::PowerCut, _) => *self = Self::power_up(machine, self.build),
            // Limits are not watched while it homes or is locked.
            (Mishap::LimitSwitch, State::Running | State::Held) => self.hit_limit(machine, 1),
            (Mishap::HoldButton, _) => self.receive(machine, b'!'),
            _ => {}
        }
    }
}

fn say(machine: &mut Machine, line: &str) {
    machine.print(line, "\r\n");
}
