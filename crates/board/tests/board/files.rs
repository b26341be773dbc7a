//! Sound files are read rightly however they were typed, and written so as to read back.

use std::collections::HashSet;

use adoube_board::{Board, Hints, Layout, PRESETS, Sensing, Walk, abilities, pin_name, pin_named};
use adoube_wire::{ChipKind, Level, Pin, Register, Scanner, Strip};
use shakmaty::Square;

use crate::{altered, examples, preset};

fn sound_files() -> impl Iterator<Item = &'static str> {
    PRESETS.map(|it| it.text).into_iter().chain(examples())
}

#[track_caller]
fn assert_reads_back(board: &Board) {
    let text = board.to_toml();
    assert_eq!(Board::parse(&text).as_ref(), Ok(board), "{text}");
}

#[test]
fn every_preset_and_example_loads_suits_its_chip_and_reads_back() {
    for text in sound_files() {
        let board = Board::parse(text).unwrap();
        assert_eq!(board.config().check(&abilities(board.chip())), Ok(()));
        assert_reads_back(&board);

        let jobs = board.layout().pin_jobs();
        let mut named: Vec<u8> = jobs.iter().map(|(_, pin)| pin.0).collect();
        let mut sent: Vec<u8> = board.config().pins().iter().map(|pin| pin.0).collect();
        named.sort_unstable();
        sent.sort_unstable();
        assert_eq!(named, sent);
    }
}

#[test]
fn the_presets_are_the_machines_that_they_name() {
    let lit = preset("deep-blue-and-gold").board();
    let registers = Scanner::ShiftRegisters {
        register: Register::Cd4021,
        latch: Pin(22),
        clock: Pin(23),
        data: Pin(24),
        closed: Level::High,
    };
    assert_eq!(lit.config().scanner, registers);
    assert_eq!((lit.config().strips.len(), lit.led_count()), (8, 192));
    assert!(lit.has_ready_switch());
    assert_eq!(lit.hints(), Hints::AfterSeconds(30));

    let robot = preset("Chess-Automated").board();
    assert_eq!((robot.sensing(), robot.led_count()), (Sensing::Keys, 0));
    assert!(robot.gantry().is_some());

    let pico = preset("pico-matrix").board();
    assert_eq!(pico.display(), Some((16, 2)));
    assert_eq!(
        (pico.port(), pico.baud(), pico.patience()),
        (None, 115_200, 1)
    );
    assert_eq!(pico.leds(Square::H2), 8..9);
}

#[test]
fn the_way_that_a_file_is_typed_or_saved_does_not_matter() {
    for text in sound_files() {
        let board = Board::parse(text).unwrap();
        let in_capitals = text.to_uppercase().replace("0X", "0x");
        let variants = [
            in_capitals
                .replace("TRUE", "true")
                .replace("FALSE", "'False'"),
            text.to_lowercase(),
            text.replace(' ', "\u{a0}").replace('\n', "\r"),
            text.replace('_', "-"),
            text.replace('"', "'"),
            text.replace(" = 16", " = 16.0")
                .replace("= 400", "= \"400\""),
            format!("\u{feff}{}", text.replace('\n', " \t\r\n")),
        ];
        for variant in variants {
            assert_eq!(Board::parse(&variant).as_ref(), Ok(&board), "{variant}");
        }
    }
}

#[test]
fn pins_go_by_their_printed_names() {
    use ChipKind::{Mega, Pico, Virtual};
    assert_eq!(pin_named(Mega, "a3"), Some(Pin(57)));
    assert_eq!(pin_named(Mega, "22"), Some(Pin(22)));
    assert_eq!(pin_named(Pico, " GPIO 4 "), Some(Pin(4)));
    for (chip, name) in [
        (Mega, "A16"),
        (Mega, "GP4"),
        (Pico, "D4"),
        (Pico, "-4"),
        (Pico, ""),
    ] {
        assert_eq!(pin_named(chip, name), None, "{name}");
    }
    for chip in [Mega, Pico, Virtual] {
        for pin in abilities(chip).pins.iter() {
            assert_eq!(pin_named(chip, &pin_name(chip, pin)), Some(pin));
        }
    }
}

#[test]
fn three_words_give_the_order_of_the_squares() {
    let order = |words: &str| {
        let text = examples()[0].replace("[sensors]", &format!("[sensors]\n{words}"));
        let squares = Board::parse(&text).unwrap().sensor_squares();
        [0, 1, 8, 63].map(|it| squares[it].to_string()).join(" ")
    };
    assert_eq!(order(""), "a1 b1 a2 h8");
    assert_eq!(order("serpentine = true"), "a1 b1 h2 a8");
    assert_eq!(
        order("corner = 'h1'\ndirection = 'along-files'"),
        "h1 h2 g1 a8"
    );
    assert_eq!(order("corner = 'a8'"), "a8 b8 a7 h1");
    let words = "corner = 'h8'\ndirection = 'along files'\nserpentine = true";
    assert_eq!(order(words), "h8 h7 g1 a8");

    let listed = Board::parse(examples()[1]).unwrap().sensor_squares();
    assert_eq!(listed[1..4], [Square::B1, Square::D1, Square::C1]);
}

/// Lays the LEDs in this order, with so many spare before each place, on two unequal strips.
fn lay(layout: &mut Layout, squares: [Square; 64], mut spare: impl FnMut(usize) -> u8) {
    let lights = layout.lights.as_mut().unwrap();
    let mut next = 0;
    for (place, square) in squares.into_iter().enumerate() {
        lights.first_leds[square.to_usize()] = next + spare(place);
        next = lights.first_leds[square.to_usize()] + lights.leds_per_square;
    }
    let strips = [(Pin(16), 5), (Pin(22), next - 4)];
    lights.strips = strips
        .map(|(data, led_count)| Strip { data, led_count })
        .into();
}

#[test]
fn a_regular_order_is_written_in_words() {
    for walk in Walk::all() {
        let board = altered("pico-matrix", |layout| {
            layout.sensor_squares = walk.squares();
            lay(
                layout,
                walk.squares(),
                |place| if place % 8 == 0 { 3 } else { 1 },
            );
        });
        let board = board.unwrap();
        assert!(!board.to_toml().contains("squares = ["));
        assert_reads_back(&board);
    }
}

#[test]
fn any_other_order_reads_back_from_a_list() {
    for seed in 0..50 {
        let mut random = fastrand::Rng::with_seed(seed);
        let board = altered("pico-matrix", |layout| {
            random.shuffle(&mut layout.sensor_squares);
            let mut squares = Square::ALL;
            random.shuffle(&mut squares);
            let lights = layout.lights.as_mut().unwrap();
            (lights.leds_per_square, lights.has_colour) = (random.u8(1..=2), random.bool());
            lay(layout, squares, |_| u8::from(random.u8(..4) == 0));
        });
        assert_reads_back(&board.unwrap());
    }
}

#[test]
fn ports_and_tag_readers_read_back() {
    for port in [r"\\.\COM12", "/dev/serial/by-id/usb-\"Schach\"\u{a0}é"] {
        let mut layout = Layout::new(ChipKind::Virtual, Sensing::Identity, Scanner::TagReader);
        layout.link.port = Some(port.into());
        (layout.link.baud, layout.link.patience) = (57_600, 20);
        assert_reads_back(&Board::new(layout).unwrap());
    }
}

#[test]
fn a_damaged_file_is_read_soundly_or_blamed_on_one_of_its_lines() {
    let values = [
        "0", "-1", "255", "65536", "1e99", "nan", "''", "'é'", "[]", "[[1]]", "{}", "true",
    ];
    // The files have many lines in common.
    let mut tried = HashSet::new();
    for text in sound_files() {
        let lines: Vec<&str> = text.lines().collect();
        for (index, line) in lines.iter().enumerate() {
            if line.starts_with('#') || !tried.insert(*line) {
                continue;
            }
            let key = line.split('=').next().unwrap();
            let changes = values.map(|value| format!("{key} = {value}"));
            for changed in changes.iter().map(String::as_str).chain(["", key]) {
                let mut damaged = lines.clone();
                damaged[index] = changed;
                match Board::parse(&damaged.join("\n")) {
                    Ok(board) => {
                        assert_eq!(board.config().check(&abilities(board.chip())), Ok(()));
                        assert_reads_back(&board);
                    }
                    Err(error) => {
                        assert!((1..=lines.len()).contains(&error.line), "{error}");
                        assert_eq!(error.to_string().lines().count(), 1, "{error}");
                    }
                }
            }
        }
    }
}
