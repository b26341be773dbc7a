//! GRBL's numbers in plain words. Each can follow "because".

use alloc::format;
use alloc::string::String;

pub const LASER_MODE: &str =
    "the controller is in laser mode, which switches the magnet off between moves. Set $32=0";
pub const LOCKED: &str = "the controller has locked itself, as it does after an alarm or a restart";
pub const DOOR: &str = "the controller's safety door input is open";
pub const WILL_NOT_MOVE: &str = "the controller is asleep, or is only checking G-code";
pub const LOST: &str = "something that was sent to the controller got no answer. Check its cable";

pub fn alarm(code: u16) -> String {
    let cause = match code {
        1 => "the carriage hit a limit switch",
        2 => {
            "a move would have passed the controller's soft limits. \
              Check $130, $131 and which way it homes"
        }
        3 => "the controller was reset while the carriage moved",
        4 | 5 => "the controller's probe failed",
        6 => "the controller was reset while it was homing",
        7 => "the safety door opened during homing",
        8 => "an end switch stayed closed during homing. Check its wiring, or raise $27",
        9 => {
            "homing did not find an end switch. Check the switches, $23, \
              and that the controller does not look for one on Z"
        }
        _ => "the controller raised an alarm",
    };
    format!("{cause} (ALARM:{code})")
}

pub fn error(code: u16, line: &str) -> String {
    let cause = match code {
        5 => "homing is switched off in the controller. Set $22=1",
        7 => "the controller restarted, and found its settings lost",
        8 => "the controller was busy",
        9 => LOCKED,
        13 => DOOR,
        15 => "a move would have passed the controller's soft limits",
        20 | 23 if line.starts_with("M280") => {
            "the controller cannot work a servo. That takes grblHAL with its servo plug-in"
        }
        3 | 20 => "the controller does not know a command",
        1 | 2 | 11 | 22 | 23 | 33 => "a command reached the controller garbled. Check its cable",
        _ => "the controller refused a command",
    };
    format!("{cause} (error:{code} for \"{line}\")")
}
