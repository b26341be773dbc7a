//! The mocks answer as the firmware does, and punish a careless host.

use adoube_board::Dialect;
use adoube_protocols::gcode::mock::{self, Flavour, GrblBuild, Mishap, Mock};

use crate::bench::described;

struct Terminal {
    mock: Mock,
    now_ms: u64,
}

impl Terminal {
    fn open(mock: Mock) -> Self {
        let mut terminal = Self { mock, now_ms: 0 };
        terminal.send("", 2_000);
        terminal
    }

    /// What it prints in so long, with a bar after each line.
    fn send(&mut self, text: &str, ms: u64) -> String {
        self.mock.advance(self.now_ms, text.as_bytes());
        self.now_ms += ms;
        self.mock.advance(self.now_ms, b"");
        let printed = self.mock.take_bytes();
        let lines = String::from_utf8_lossy(&printed);
        lines.lines().map(|line| format!("{line}|")).collect()
    }
}

#[test]
fn grbl_answers_as_grbl_does() {
    const RESTART: &str = "|Grbl 1.1h ['$' for help]|[MSG:'$H'|'$X' to unlock]|";
    let mut grbl = Terminal::open(mock::controller(&described(Dialect::Grbl)));
    assert_eq!(grbl.send("G0 X0\n", 9), "error:9|");
    assert_eq!(grbl.send("$H\n", 100), "");
    assert_eq!(grbl.send("?", 100), "");
    assert!(grbl.send("", 5_000).starts_with("ok|<Idle|MPos:-1.000,"));
    assert_eq!(grbl.send("G1 X-2\n", 9), "error:22|");
    assert_eq!(grbl.send("G21 G90\r\n", 9), "ok|ok|");
    assert_eq!(grbl.send("M280 P0 S90\nM7\n", 9), "error:23|error:20|");
    assert_eq!(grbl.send("G1 X-11 F600\nM8\n", 900), "ok|");
    assert_eq!(grbl.send("", 200), "ok|");
    assert_eq!(grbl.send("G1 X-99\n", 9), "ok|");
    grbl.send("!", 200);
    assert!(grbl.send("?", 9).starts_with("<Hold:0|") && grbl.mock.machine().grips());
    assert_eq!(grbl.send("~\x18", 99), format!("ALARM:3|{RESTART}"));
    assert!(!grbl.mock.machine().grips());
    assert_eq!(grbl.send("$X\n", 9), "[MSG:Caution: Unlocked]|ok|");
    grbl.mock.suffer(Mishap::MissingSwitch);
    assert_eq!(grbl.send("$H\n", 999), format!("ALARM:9|ok|{RESTART}"));
    grbl.send("$X\n", 9);
    assert_eq!(grbl.send("G4 P500\n", 499_000), "");

    grbl.send(&"?G".repeat(129), 9);
    let complaints = grbl.mock.machine().complaints().join("\n");
    assert!(complaints.contains("five times") && complaints.contains("overflowed"));
}

#[test]
fn an_error_sticks_on_grblhal() {
    let build = GrblBuild {
        flavour: Flavour::Hal,
        homing_off: true,
        ..GrblBuild::default()
    };
    let mut hal = Terminal::open(Mock::grbl(&described(Dialect::Grbl), build));
    assert_eq!(hal.send("M7\nM9\n\nM9\n", 9), "error:20|error:20|ok|ok|");
}

#[test]
fn marlin_answers_as_marlin_does() {
    let mut marlin = Terminal::open(mock::controller(&described(Dialect::Marlin)));
    assert!(marlin.send("G28 X Y\n", 1_900).ends_with("|ok|"));
    assert_eq!(marlin.send("G4 P500\n", 510), "ok|");
    assert_eq!(marlin.send("M8\n", 9), "echo:Unknown command: \"M8\"|ok|");
    let refusal = "Error:checksum mismatch, Last Line: 0|Resend: 1|ok|";
    assert_eq!(marlin.send("N1 G28*19\n", 9), refusal);

    assert_eq!(marlin.send("G1 X30 F600\nM106 S255\n", 9), "ok|ok|");
    assert!(marlin.mock.machine().grips() && marlin.mock.machine().is_moving());
    assert!(marlin.send("M114\n", 9).starts_with("X:30.00 "));
    assert_eq!(marlin.send("M400\nM410\n", 2_500), "echo:busy: processing|");
    assert_eq!(marlin.send("", 121_000), "ok|ok|");
    assert!(!marlin.send("M114\n", 9).starts_with("X:30.00 "), "limp");
    assert!(marlin.send("N1 G28*18\n", 999).contains("halted"));
}
