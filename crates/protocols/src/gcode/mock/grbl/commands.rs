//! What the stand-in for GRBL does with a line.

use alloc::format;

use super::{Flavour, Grbl, Machine, State, Task, Words, say};

const LINE_BUFFER_BYTES: usize = 80;
const PLANNER_MOVES: usize = 15;

impl Grbl {
    pub(super) fn execute(&mut self, machine: &mut Machine, line: &str) {
        let is_gcode = !line.is_empty() && !line.starts_with('$');
        let result = match line {
            _ if line.len() >= LINE_BUFFER_BYTES => Err(11),
            _ if is_gcode => self.check(line).map(|words| self.obey(machine, words)),
            _ => self.execute_system(machine, line),
        };
        if let Err(code) = result {
            say(machine, &format!("error:{code}"));
        }
        if self.build.flavour == Flavour::Hal {
            self.sticky_error = result.err();
        }
    }

    fn execute_system(&mut self, machine: &mut Machine, line: &str) -> Result<(), u8> {
        match line {
            "" => {}
            "$$" | "$H" if machine.is_moving() => return Err(8),
            "$$" => self.list_settings(machine),
            "$H" if self.build.homing_off => return Err(5),
            "$H" => {
                machine.seek_home();
                self.state = State::Homing;
                return Ok(());
            }
            "$X" if self.state != State::Locked => {}
            "$X" if self.build.must_home && !self.has_homed => return Err(46),
            "$X" => {
                say(machine, "[MSG:Caution: Unlocked]");
                self.state = State::Running;
            }
            _ => return Err(3),
        }
        say(machine, "ok");
        Ok(())
    }

    pub(super) fn list_settings(&self, machine: &mut Machine) {
        for (number, is_on) in [
            (13, self.build.reports_inches),
            (22, !self.build.homing_off),
            (32, self.build.laser_mode),
        ] {
            say(machine, &format!("${number}={}", u8::from(is_on)));
        }
        say(machine, "$130=200.000");
    }

    fn check(&self, line: &str) -> Result<Words, u8> {
        self.sticky_error.map_or(Ok(()), Err)?;
        if self.state == State::Locked {
            return Err(9);
        }
        let words = Words::parse(line).ok_or(1)?;
        if !words.has_every_number() {
            return Err(2);
        }
        for command in words.commands() {
            match command {
                ('G', 1) if self.feed_mm_s.or(words.get('F')).is_none() => return Err(22),
                ('G', 0 | 1 | 4 | 21 | 90 | 92) | ('M', 3 | 5 | 8 | 9) => {}
                ('M', 280) if self.build.flavour == Flavour::Hal => {}
                // It keeps a command's number in a byte.
                ('M', 256..) => return Err(23),
                _ => return Err(20),
            }
        }
        Ok(words)
    }

    /// Does a good line and answers it, or leaves it as the task in hand.
    pub(super) fn obey(&mut self, machine: &mut Machine, words: Words) {
        let command = words.commands().last();
        let is_blocked = match command {
            Some(('G', 0 | 1)) => machine.queued() >= PLANNER_MOVES,
            Some(('G', 4) | ('M', ..=9)) => machine.is_moving(),
            _ => false,
        };
        if is_blocked {
            self.task = Some(Task::Blocked(words));
            return;
        }
        self.feed_mm_s = words.get('F').map(|it| it / 60.0).or(self.feed_mm_s);
        let here = machine.planned() - self.offset;
        let level = words.get('S').unwrap_or(0.0);
        match command {
            Some(('G', code @ (0 | 1))) => {
                let target = words.place(here) + self.offset;
                if !self.has_homed {
                    machine.complain("the carriage was moved before it had homed");
                } else if machine.clamp(target).distance(target) > 0.01 {
                    return self.hit_limit(machine, 2);
                }
                let feed_mm_s = self.feed_mm_s.filter(|_| code == 1);
                machine.queue(target, feed_mm_s.unwrap_or(machine.top_speed_mm_s));
            }
            Some(('G', 4)) => {
                let seconds = words.get('P').unwrap_or(0.0);
                let until_ms = machine.now_ms + (seconds * 1_000.0) as u64;
                self.task = Some(Task::Dwell { until_ms });
                return;
            }
            Some(('G', 92)) => {
                self.offset = machine.planned() - words.place(here);
                self.report_count = 0;
            }
            // A laser is dark while it stands still, so a piece is never picked up.
            Some(('M', 3)) if self.build.laser_mode => {}
            Some(('M', code @ (3 | 280))) => machine.set_output(code, words.get('P'), level),
            Some(('M', 5)) => machine.set_output(3, None, 0.0),
            Some(('M', 8)) => machine.set_output(8, None, 1.0),
            Some(('M', 9)) => machine.set_output(8, None, 0.0),
            _ => {}
        }
        say(machine, "ok");
    }
}
