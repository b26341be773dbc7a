//! A stand-in for Marlin.

use alloc::collections::VecDeque;
use alloc::format;
use alloc::string::String;
use core::mem;

use adoube_motion::Vec2;

use super::words::Words;
use super::{Firmware, Machine, Mishap};

const BOOT_MS: u64 = 1_500;
const BUSY_MS: u64 = 2_000;
const MOTOR_TIMEOUT_MS: u64 = 120_000;
const RECEIVE_BUFFER_BYTES: usize = 128;
const QUEUED_LINES: usize = 4;
const PLANNER_MOVES: usize = 15;

/// How a Marlin was built.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct MarlinBuild {
    /// `M410` acts as it arrives, and does not wait its turn.
    pub emergency_parser: bool,
    /// It has USB of its own, so what it prints on starting is lost.
    pub starts_unheard: bool,
    /// It never says `busy`, and does not know `M118`, `M42` or `M280`.
    pub is_minimal: bool,
    /// Its limits let the carriage go at only a quarter of the speed that is asked for.
    pub is_slow: bool,
}

pub struct Marlin {
    build: MarlinBuild,
    /// `None` once it has started.
    starts_ms: Option<u64>,
    is_killed: bool,
    received: VecDeque<u8>,
    /// The line that the serial interrupt is in the middle of.
    arriving: String,
    /// The first is the one in hand.
    lines: VecDeque<String>,
    /// When work on that line began.
    began_ms: Option<u64>,
    last_number: u32,
    offset: Vec2,
    feed_mm_s: f32,
    has_homed: bool,
    /// When the motors go limp, unless they never do.
    limp_ms: Option<u64>,
    moved_ms: u64,
}

impl Marlin {
    pub fn power_up(machine: &mut Machine, build: MarlinBuild) -> Self {
        machine.power_up();
        Self {
            build,
            starts_ms: Some(machine.now_ms + BOOT_MS),
            is_killed: false,
            received: VecDeque::new(),
            arriving: String::new(),
            lines: VecDeque::new(),
            began_ms: None,
            last_number: 0,
            offset: Vec2::ZERO,
            feed_mm_s: 25.0,
            has_homed: false,
            limp_ms: Some(MOTOR_TIMEOUT_MS),
            moved_ms: machine.now_ms,
        }
    }

    fn read_line(&mut self, machine: &mut Machine) {
        let end = self.received.iter().position(|&byte| byte == b'\n');
        let Some(end) = end.filter(|_| self.lines.len() < QUEUED_LINES) else {
            return;
        };
        let line: String = self.received.drain(..=end).map(char::from).collect();
        match self.unwrap_line(line.trim()) {
            Ok("") => {}
            Ok(command) => self.lines.push_back(command.into()),
            Err(error) => {
                let last = self.last_number;
                say(machine, &format!("Error:{error}, Last Line: {last}"));
                say(machine, &format!("Resend: {}\nok", last + 1));
                self.received.clear();
            }
        }
    }

    /// Checks a line's number and checksum, if it has them.
    fn unwrap_line<'a>(&mut self, line: &'a str) -> Result<&'a str, &'static str> {
        let Some(numbered) = line.strip_prefix('N') else {
            let has_checksum = line.contains('*');
            return if has_checksum {
                Err("No Line Number with checksum")
            } else {
                Ok(line)
            };
        };
        let (number, rest) = numbered.split_once(' ').unwrap_or_default();
        let number = number.parse().ok();
        let number = number.filter(|&it| it == self.last_number + 1 || rest.starts_with("M110"));
        let number = number.ok_or("Line Number is not Last Line Number+1")?;
        let (command, checksum) = rest.split_once('*').ok_or("No Checksum with line number")?;
        let summed = line.chars().take_while(|&it| it != '*');
        if checksum.parse() != Ok(summed.fold(0, |sum, it| sum ^ u32::from(it))) {
            return Err("checksum mismatch");
        }
        self.last_number = number;
        Ok(command)
    }

    /// Works on a line, and says whether it is done. Only its first command counts.
    fn obey(&mut self, machine: &mut Machine, line: &str, began_ms: u64) -> bool {
        if let Some(text) = line
            .strip_prefix("M118 ")
            .filter(|_| !self.build.is_minimal)
        {
            say(machine, text);
            return true;
        }
        let words = Words::parse(line);
        let command = words.as_ref().and_then(|words| words.commands().next());
        let (Some(words), Some(command)) = (words, command) else {
            return refuse(machine, line);
        };
        let (which, level) = (words.get('P'), words.get('S'));
        match command {
            ('G', 0 | 1) if machine.queued() >= PLANNER_MOVES => return false,
            ('G', 0 | 1) => self.go(machine, &words),
            ('G', 4) => {
                let ms = level.map(|seconds| seconds * 1_000.0).or(which);
                return machine.now_ms >= began_ms.max(self.moved_ms) + ms.unwrap_or(0.0) as u64;
            }
            ('G', 28) => return self.home(machine, &words, began_ms),
            ('G', 92) => {
                self.offset = machine.planned() - words.place(machine.planned() - self.offset);
                self.report(machine);
            }
            ('G', 21 | 90) | ('M', 110) => {}
            ('M', 18) => self.limp_ms = level.filter(|&it| it > 0.0).map(|it| it as u64 * 1_000),
            // Outputs do not wait for the moves.
            ('M', 106) => machine.set_output(106, which, level.unwrap_or(255.0)),
            ('M', 107) => machine.set_output(106, which, 0.0),
            ('M', code @ (42 | 280)) if !self.build.is_minimal => {
                machine.set_output(code, which, level.unwrap_or(0.0));
            }
            ('M', 114) => self.report(machine),
            ('M', 400) => return !machine.is_moving(),
            ('M', 410) => self.quick_stop(machine),
            _ => return refuse(machine, line),
        }
        true
    }

    fn go(&mut self, machine: &mut Machine, words: &Words) {
        self.feed_mm_s = words.get('F').map_or(self.feed_mm_s, |it| it / 60.0);
        let target = words.place(machine.planned() - self.offset) + self.offset;
        if !self.has_homed {
            machine.complain("the carriage was moved before it had homed");
        }
        let share = if self.build.is_slow { 0.25 } else { 1.0 };
        // A move beyond the soft limits is cut short without a word.
        machine.queue(machine.clamp(target), self.feed_mm_s * share);
    }

    fn home(&mut self, machine: &mut Machine, words: &Words, began_ms: u64) -> bool {
        if machine.now_ms == began_ms {
            machine.seek_home();
        }
        if machine.is_moving() {
            return false;
        }
        let homes_z = words.has('Z') || !(words.has('X') || words.has('Y'));
        if mem::take(&mut machine.misses_switch) || homes_z {
            say(machine, "echo:Homing Failed");
            say(machine, "Error:Printer halted. kill() called!");
            self.is_killed = true;
            return false;
        }
        // Homing that was stopped part of the way takes that place for home.
        self.has_homed = machine.place_mm() == Vec2::ZERO;
        machine.find_home(machine.travel_mm);
        self.offset = Vec2::ZERO;
        self.report(machine);
        true
    }

    fn quick_stop(&mut self, machine: &mut Machine) {
        self.has_homed &= !machine.is_moving();
        machine.halt();
    }

    /// It gives where the moves will end, and not where the carriage is.
    fn report(&self, machine: &mut Machine) {
        let Vec2 { x, y } = machine.planned() - self.offset;
        let report = format!("X:{x:.2} Y:{y:.2} Z:0.00 E:0.00 Count X:7 Y:7 Z:0");
        say(machine, &report);
    }
}

impl Firmware for Marlin {
    fn receive(&mut self, machine: &mut Machine, byte: u8) {
        if self.starts_ms.is_some() || self.is_killed {
            return;
        }
        if self.received.len() < RECEIVE_BUFFER_BYTES {
            self.received.push_back(byte);
        } else {
            machine.complain("the receive buffer overflowed");
        }
        if byte != b'\n' {
            self.arriving.push(byte.into());
        } else if mem::take(&mut self.arriving) == "M410" && self.build.emergency_parser {
            self.quick_stop(machine);
        }
    }

    fn tick(&mut self, machine: &mut Machine) {
        let now_ms = machine.now_ms;
        let starts = self.starts_ms.take_if(|starts_ms| now_ms >= *starts_ms);
        if starts.is_some() && !self.build.starts_unheard {
            say(
                machine,
                "start\necho: External Reset\nMarlin 2.1.2\necho:SD init fail",
            );
        }
        if machine.is_moving() {
            self.moved_ms = now_ms + 1;
        } else if self.limp_ms.is_some_and(|ms| now_ms == self.moved_ms + ms) {
            machine.slip();
        }
        self.read_line(machine);
        let Some(line) = self.lines.front().filter(|_| !self.is_killed).cloned() else {
            return;
        };
        let began_ms = *self.began_ms.get_or_insert(now_ms);
        if self.obey(machine, &line, began_ms) {
            self.lines.pop_front();
            self.began_ms = None;
            say(machine, "ok");
        } else if (now_ms - began_ms) % BUSY_MS == BUSY_MS - 1 && !self.build.is_minimal {
            say(machine, "echo:busy: processing");
        }
    }

    fn suffer(&mut self, machine: &mut Machine, mishap: Mishap) {
        match mishap {
            Mishap::PowerCut => *self = Self::power_up(machine, self.build),
            Mishap::LimitSwitch if machine.is_moving() => {
                machine.halt();
                say(machine, "echo:endstops hit:  X:12.00");
            }
            _ => {}
        }
    }
}

/// An unknown command is still answered with `ok`.
fn refuse(machine: &mut Machine, line: &str) -> bool {
    say(machine, &format!("echo:Unknown command: \"{line}\""));
    true
}

fn say(machine: &mut Machine, line: &str) {
    machine.print(line, "\n");
}
