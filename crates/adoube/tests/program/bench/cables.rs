//! The same commands over pseudo-terminals.

use std::cell::Cell;
use std::io::{BufRead, BufReader, Read};
use std::path::Path;
use std::process::Command;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::Duration;

use adoube_board::{Controller, Dialect, Preset};
use adoube_protocols::gcode::mock::{self, Mock};
use adoube_sim::{Control, Gesture, PieceId, VirtualBoard};
use adoube_wire::{Point, Rgb};
use serialport::{SerialPort, TTYPort};
use shakmaty::Square;

use super::*;
use crate::harness::PATIENCE;

/// How many times faster than real time a mock controller runs.
const CONTROLLER_HASTE: u64 = 4;

/// Puts a machine behind a port until it is dropped, and gives the port's name. `exchange` takes
/// the time and the host's bytes. That time slows with the computer, so load cannot upset it.
pub fn serve<T: Send + 'static>(
    machine: &Arc<Mutex<T>>,
    exchange: fn(&mut T, u64, &[u8]) -> Vec<u8>,
) -> String {
    // The program would inherit the originals and keep them open, but not these clones.
    let ends = <[TTYPort; 2]>::from(TTYPort::pair().unwrap());
    let [mut far_end, host_end] = ends.map(|end| end.try_clone_native().unwrap());
    far_end.set_timeout(Duration::from_millis(2)).unwrap();
    let (port, shared) = (host_end.name().unwrap(), Arc::downgrade(machine));
    thread::spawn(move || {
        // With nobody at the host's end, ours would hang up.
        let _host_end = host_end;
        let mut bytes = [0; 256];
        for now_ms in (0..).step_by(2) {
            let count = far_end.read(&mut bytes).unwrap_or(0);
            let Some(machine) = shared.upgrade() else {
                break;
            };
            let answer = exchange(&mut machine.lock().unwrap(), now_ms, &bytes[..count]);
            // Reports that nobody reads are lost.
            let _ = far_end.write(&answer);
        }
    });
    port
}

#[track_caller]
pub fn eventually<T>(mut look: impl FnMut() -> Option<T>) -> T {
    let mut looks = (0..60_000).map(|_| {
        thread::sleep(Duration::from_millis(1));
        look()
    });
    looks.find_map(|it| it).expect("it never happened")
}

/// A virtual board behind a port.
struct Plugged {
    board: Arc<Mutex<VirtualBoard>>,
    port: String,
    /// The process id of the program that is talking to it.
    program: Cell<u32>,
}

impl Plugged {
    fn new(truth: Board) -> Self {
        let board = VirtualBoard::wired(0, &shakmaty::Board::empty(), truth, 0);
        let board = Arc::new(Mutex::new(board));
        let port = serve(&board, |board, now_ms, bytes| {
            board.receive(now_ms, bytes);
            board.take_bytes()
        });
        Self {
            board,
            port,
            program: Cell::new(0),
        }
    }

    /// Runs the program, and lets `person` act on each line that it prints, or answer it.
    fn converse(
        &self,
        home: &Home,
        args: &[&str],
        mut person: impl FnMut(&str) -> Option<&'static str>,
    ) -> (bool, String) {
        let mut command = home.command(args);
        command
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped());
        let mut child = command.spawn().unwrap();
        self.program.set(child.id());
        let mut text = String::new();
        let (sender, lines) = mpsc::channel();
        let mut printed = BufReader::new(child.stdout.take().unwrap()).lines();
        thread::spawn(move || printed.try_for_each(|line| sender.send(line.unwrap())));
        loop {
            let line = match lines.recv_timeout(PATIENCE) {
                Ok(line) => line,
                Err(RecvTimeoutError::Disconnected) => break,
                Err(RecvTimeoutError::Timeout) => panic!("it fell silent after\n{text}"),
            };
            if let Some(answer) = person(&line) {
                writeln!(child.stdin.as_ref().unwrap(), "{answer}").unwrap();
            }
            text += &(line + "\n");
        }
        let output = child.wait_with_output().unwrap();
        text += &String::from_utf8(output.stderr).unwrap();
        (output.status.success(), text)
    }

    fn put(&self, square: Square) {
        let gesture = Gesture::Put(PieceId(0), Some(square));
        self.board.lock().unwrap().hand(0, gesture).unwrap();
    }

    /// Waits for a square other than `last` to light.
    fn lit_square(&self, last: Option<Square>) -> Square {
        eventually(|| {
            let leds = self.board.lock().unwrap().leds();
            let lit = Square::ALL
                .into_iter()
                .find(|it| leds[it.to_usize()] != Rgb::BLACK);
            lit.filter(|_| lit != last)
        })
    }
}

#[test]
fn setup_writes_the_file_that_doctor_then_finds() {
    let mut layout = Board::parse(PRESETS[2].text).unwrap().layout().clone();
    layout.sensor_squares = layout.sensor_squares.map(Square::flip_horizontal);
    layout.lights.as_mut().unwrap().first_leds.reverse();
    let (home, plugged) = (
        Home::new(),
        Plugged::new(Board::new(layout.clone()).unwrap()),
    );
    let mut lit = None;
    let (succeeded, text) = plugged.converse(&home, &["setup", "--port", &plugged.port], |line| {
        match line.strip_prefix("Put the piece on ") {
            Some(place) if place.starts_with("the lit") => {
                plugged.put(*lit.insert(plugged.lit_square(lit)));
            }
            Some(place) => plugged.put(place[..2].parse().unwrap()),
            None if line.starts_with("Which board") || line.starts_with("Do motors") => {
                return Some("1");
            }
            None if line.ends_with("(y/n)") => return Some("y"),
            None => return line.ends_with("press Enter.").then_some(""),
        }
        None
    });
    assert!(succeeded, "{text}");
    layout.link.port = Some(plugged.port.clone());
    let written = fs::read_to_string(home.path().join("board.toml")).unwrap();
    assert_eq!(Board::parse(&written).unwrap().layout(), &layout);

    let (succeeded, text) = run(&home, &["doctor", "link"], b"");
    assert!(
        succeeded && text.contains("Raspberry Pi Pico answers"),
        "{text}"
    );
}

#[test]
fn jog_ends_on_the_right_step_or_with_the_cause_of_its_halt() {
    let (home, text) = (
        Home::new(),
        PRESETS[1].text.to_owned() + "[link]\npatience = 5\n",
    );
    fs::write(home.path().join("board.toml"), &text).unwrap();
    let plugged = Plugged::new(Board::parse(&text).unwrap());
    plugged
        .board
        .lock()
        .unwrap()
        .push_carriage(0, Point::new(30, 30));
    let args = ["jog", "--port", &plugged.port, "--drag", "5,5", "20,10"];
    let (succeeded, text) = plugged.converse(&home, &args, |_| None);
    assert!(
        succeeded && text.ends_with("Letting go.\nDone, at step 127,64.\n"),
        "{text}"
    );
    let carriage = plugged.board.lock().unwrap().carriage().unwrap();
    assert_eq!(carriage.position, Point::new(127 + 19, 64 + 19));

    let args = ["jog", "--port", &plugged.port, "400,400"];
    let (succeeded, text) = plugged.converse(&home, &args, |line| {
        let is_moving = line.starts_with("Moving");
        plugged
            .board
            .lock()
            .unwrap()
            .set_control(0, Control::Stop, is_moving);
        None
    });
    assert!(
        !succeeded && text.contains("the stop button was pressed"),
        "{text}"
    );
}

#[test]
fn a_cable_that_is_plugged_in_again_is_found_again() {
    let (home, truth) = (Home::new(), Board::parse(PRESETS[2].text).unwrap());
    let (mut first, second) = (Some(Plugged::new(truth.clone())), Plugged::new(truth));
    let socket = home.path().join("socket");
    let plug_in = |port: &str| std::os::unix::fs::symlink(Path::new(port), &socket).unwrap();
    plug_in(&first.as_ref().unwrap().port);
    let board = format!("pico-matrix:{}", socket.display());
    let (succeeded, text) =
        second.converse(&home, &["doctor", "buzzer", "--board", &board], |line| {
            if line.starts_with("Listen") {
                fs::remove_file(&socket).unwrap();
                first = None;
            } else if line.contains("stopped answering") {
                plug_in(&second.port);
            } else if line == "The board is answering." {
                return Some("\ny");
            }
            None
        });
    assert!(succeeded && text.contains("Passed."), "{text}");
}

#[test]
fn a_port_that_is_taken_or_is_no_port_is_explained() {
    let (home, plugged) = (
        Home::new(),
        Plugged::new(Board::parse(PRESETS[2].text).unwrap()),
    );
    let _monitor = serialport::new(&plugged.port, 9_600).open().unwrap();
    assert_refused(&home, &["setup", "--port", &plugged.port], "is busy");
    let file = home.path().join("notes");
    fs::write(&file, "").unwrap();
    let args = ["setup", "--port", file.to_str().unwrap()];
    assert_refused(&home, &args, "cannot be opened as a serial port");
}

/// `grbl-robot` in either dialect, with its chip and a mock controller each behind a port.
fn plug_in_robot(home: &Home, dialect: Dialect) -> (Plugged, Arc<Mutex<Mock>>) {
    let mut layout = Preset::named("grbl-robot")
        .unwrap()
        .board()
        .layout()
        .clone();
    let mut controller = Controller::new(dialect, [620, 440]);
    let mock = Arc::new(Mutex::new(mock::controller(&controller)));
    controller.port = Some(serve(&mock, |mock, now_ms, bytes| {
        mock.advance(CONTROLLER_HASTE * now_ms, bytes);
        mock.take_bytes()
    }));
    // The drag must outlast any delay in stopping it.
    controller.drag_speed_mm_s = 1;
    layout.controller = Some(controller);
    let plugged = Plugged::new(Board::new(layout.clone()).unwrap());
    (layout.link.port, layout.link.patience) = (Some(plugged.port.clone()), 2);
    fs::write(
        home.path().join("board.toml"),
        Board::new(layout).unwrap().to_toml(),
    )
    .unwrap();
    (plugged, mock)
}

/// Jogs, has `interfere` act in mid-drag, and gives what was said once the magnet is off again.
fn cut_a_drag_short(dialect: Dialect, interfere: impl Fn(&Plugged)) -> String {
    let home = Home::new();
    let (plugged, mock) = plug_in_robot(&home, dialect);
    let state = || {
        let mock = mock.lock().unwrap();
        (mock.machine().grips(), mock.machine().is_moving())
    };
    let (succeeded, text) = plugged.converse(&home, &["jog", "--drag", "a1", "h8"], |line| {
        if line == "Dragging to h8." {
            eventually(|| (state() == (true, true)).then_some(()));
            interfere(&plugged);
        }
        None
    });
    assert!(!succeeded && text.contains("Dragging"), "{text}");
    eventually(|| (state() == (false, false)).then_some(()));
    text
}

#[test]
fn ctrl_c_stops_a_controller_and_switches_its_magnet_off() {
    let text = cut_a_drag_short(Dialect::Grbl, |plugged| {
        let kill = format!("kill -INT {}", plugged.program.get());
        assert!(
            Command::new("sh")
                .args(["-c", &kill])
                .status()
                .unwrap()
                .success()
        );
    });
    assert!(text.ends_with("Dragging to h8.\n"), "{text}");
}

#[test]
fn the_boards_stop_button_stops_a_controller() {
    let text = cut_a_drag_short(Dialect::Marlin, |plugged| {
        plugged
            .board
            .lock()
            .unwrap()
            .set_control(0, Control::Stop, true);
    });
    assert!(text.ends_with("halted, because it was stopped\n"), "{text}");
}
