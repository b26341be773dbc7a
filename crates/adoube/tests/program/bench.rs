//! `setup`, `doctor` and `jog`: through pipes on the virtual board, and over a pseudo-terminal.

use std::fs;
use std::io::Write;
use std::process::Stdio;

use adoube_board::{Board, PRESETS};

use crate::harness::Home;

/// Whether it succeeded, and all that it printed, given these lines.
fn run(home: &Home, args: &[&str], input: &[u8]) -> (bool, String) {
    let mut command = home.command(args);
    command
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    // It may have finished without reading.
    let _ = child.stdin.take().unwrap().write_all(input);
    let output = child.wait_with_output().unwrap();
    let text = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
    (output.status.success(), text)
}

#[track_caller]
fn assert_refused(home: &Home, args: &[&str], words: &str) {
    let (succeeded, text) = run(home, args, b"");
    let complaint = text.lines().last().unwrap();
    assert!(!succeeded && complaint.contains(words), "{text}");
}

#[test]
fn practice_leaves_the_real_board_file_alone() {
    let home = Home::new();
    let args = ["setup", "--board", "virtual", "--seed", "1"];
    let (succeeded, text) = run(&home, &args, b"\xef\xbb\xbf3\r\ny\r\n2\r\n\r\nauto\r\n");
    assert!(succeeded, "{text}");
    let written = fs::read_to_string(home.path().join("virtual-board.toml")).unwrap();
    let truth = adoube_sim::scrambled(&Board::parse(PRESETS[2].text).unwrap(), 1);
    assert_eq!(Board::parse(&written).unwrap(), truth);
    assert!(!home.path().join("board.toml").exists());
}

#[test]
fn no_earlier_file_is_lost() {
    let home = Home::new();
    let out = home.path().join("mine.toml");
    let args = [
        "setup",
        "--board",
        "virtual",
        "--out",
        out.to_str().unwrap(),
    ];
    for earlier in ["first", "second"] {
        fs::write(&out, earlier).unwrap();
        assert_refused(&home, &args, "the input ended");
        assert_eq!(fs::read_to_string(&out).unwrap(), earlier);
        assert!(run(&home, &args, b"2\ny\n1\n\nauto\ny\n").0);
    }
    let kept =
        [1, 2].map(|n| fs::read_to_string(out.with_extension(format!("old-{n}.toml"))).unwrap());
    assert_eq!(kept, ["first", "second"]);
    assert_eq!(fs::read_dir(home.path()).unwrap().count(), 3);
}

#[test]
fn the_virtual_board_owns_up_to_the_fault_that_doctor_names() {
    let args = ["doctor", "buzzer", "--board", "virtual"];
    let (succeeded, text) = run(&Home::new(), &args, b"\nn\n");
    assert!(!succeeded && !text.contains("The buzzer sounds"), "{text}");
    assert!(text.contains("buzzer's wire on D6") && text.contains("hiding this: the wire on D6"));
}

#[test]
fn a_board_file_is_read_however_it_was_saved() {
    let home = Home::new();
    let text = format!("# Caf\u{e9}\n{}", PRESETS[1].text).replace('\n', "\r\n");
    let marked = format!("\u{feff}{text}");
    let latin = text
        .chars()
        .map(|it| u8::try_from(it).unwrap_or(b'?'))
        .collect();
    let utf16 = marked.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [latin, utf16, marked.into_bytes()] {
        fs::write(home.path().join("board.toml"), bytes).unwrap();
        assert_refused(&home, &["jog", "401,0"], "travel of 400 by 400 mm");
    }
}

#[test]
fn a_command_that_cannot_start_says_why() {
    let home = Home::new();
    let (folder, absent) = (home.path().to_str().unwrap(), home.path().join("absent"));
    let absent = absent.to_str().unwrap();
    for (args, words) in [
        (&["doctor"][..], "run `adoube setup`"),
        (&["doctor", "--board", "pico"], "the presets are deep-blue"),
        (
            &[
                "doctor",
                "motors",
                "--board",
                "pico-matrix",
                "--port",
                absent,
            ],
            "has no motors",
        ),
        (
            &["doctor", "--board", "pico-matrix", "--port", absent],
            "There is no port",
        ),
        (
            &["jog", "--board", "pico-matrix", "--port", absent],
            "has no [gantry]",
        ),
        (
            &["jog", "--board", "virtual", "--port", absent],
            "has no --port",
        ),
        (&["jog", "--board", "virtual", "1,nan"], "such as 120,37.5"),
        (
            &["setup", "--board", "virtual", "--out", folder],
            "is not a file",
        ),
    ] {
        assert_refused(&home, args, words);
    }
}

#[cfg(target_os = "linux")]
mod over_a_pseudo_terminal {
    use std::io::{BufRead, BufReader, Read};
    use std::path::Path;
    use std::sync::mpsc::{self, RecvTimeoutError};
    use std::sync::{Arc, Mutex};
    use std::thread;
    use std::time::Duration;

    use adoube_sim::{Control, Gesture, PieceId, VirtualBoard};
    use adoube_wire::{Point, Rgb};
    use serialport::{SerialPort, TTYPort};
    use shakmaty::Square;

    use super::*;
    use crate::harness::PATIENCE;

    /// A virtual board behind a port. Its clock slows with the computer, so load cannot upset it.
    struct Plugged {
        board: Arc<Mutex<VirtualBoard>>,
        port: String,
    }

    impl Plugged {
        fn new(truth: Board) -> Self {
            // The program would inherit the originals and keep them open, but not these clones.
            let ends = <[TTYPort; 2]>::from(TTYPort::pair().unwrap());
            let [mut chip_end, host_end] = ends.map(|end| end.try_clone_native().unwrap());
            chip_end.set_timeout(Duration::from_millis(2)).unwrap();
            let board = VirtualBoard::wired(0, &shakmaty::Board::empty(), truth, 0);
            let (board, port) = (Arc::new(Mutex::new(board)), host_end.name().unwrap());
            let shared = Arc::downgrade(&board);
            thread::spawn(move || {
                // With nobody at the host's end, ours would hang up.
                let _host_end = host_end;
                let mut bytes = [0; 256];
                for now_ms in (0..).step_by(2) {
                    let count = chip_end.read(&mut bytes).unwrap_or(0);
                    let Some(board) = shared.upgrade() else { break };
                    let mut board = board.lock().unwrap();
                    board.receive(now_ms, &bytes[..count]);
                    // Reports that nobody reads are lost.
                    let _ = chip_end.write(&board.take_bytes());
                }
            });
            Self { board, port }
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
            let looks = (0..60_000).find_map(|_| {
                thread::sleep(Duration::from_millis(1));
                let leds = self.board.lock().unwrap().leds();
                let lit = Square::ALL
                    .into_iter()
                    .find(|it| leds[it.to_usize()] != Rgb::BLACK);
                lit.filter(|_| lit != last)
            });
            looks.expect("no square was lit")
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
        let (succeeded, text) =
            plugged.converse(&home, &["setup", "--port", &plugged.port], |line| {
                match line.strip_prefix("Put the piece on ") {
                    Some(place) if place.starts_with("the lit") => {
                        plugged.put(*lit.insert(plugged.lit_square(lit)));
                    }
                    Some(place) => plugged.put(place[..2].parse().unwrap()),
                    None if line.starts_with("Which board") => return Some("1"),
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
}
