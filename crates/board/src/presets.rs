//! The board files that come with Adoube. `docs/building.md` shows how to wire each.

use crate::Board;

/// A board file that can be named in place of one's own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Preset {
    /// What the command line calls it.
    pub name: &'static str,
    /// The machine, in one line.
    pub summary: &'static str,
    /// The file.
    pub text: &'static str,
}

/// All of them.
pub const PRESETS: [Preset; 5] = [
    Preset {
        name: "deep-blue-and-gold",
        summary: "a Mega, reed switches on CD4021B registers, eight LED strips and a ready switch",
        text: include_str!("../presets/deep-blue-and-gold.toml"),
    },
    Preset {
        name: "chess-automated",
        summary: "a Mega, a membrane keypad, a status strip and an X-Y table with a servo's magnet",
        text: include_str!("../presets/chess-automated.toml"),
    },
    Preset {
        name: "pico-matrix",
        summary: "a Pico, a matrix of reed switches, 64 LEDs, two buttons, a buzzer and a display",
        text: include_str!("../presets/pico-matrix.toml"),
    },
    Preset {
        name: "pico-robot",
        summary: "a Pico, reed switches on 74HC165 registers, two steppers and an electromagnet",
        text: include_str!("../presets/pico-robot.toml"),
    },
    Preset {
        name: "grbl-robot",
        summary: "a Pico, a matrix of reed switches, and a GRBL gantry on a second cable",
        text: include_str!("../presets/grbl-robot.toml"),
    },
];

impl Preset {
    /// The preset of this name, in either case.
    pub fn named(name: &str) -> Option<Self> {
        let mut presets = PRESETS.into_iter();
        presets.find(|preset| preset.name.eq_ignore_ascii_case(name))
    }

    /// The machine that it describes.
    ///
    /// # Panics
    ///
    /// If its text is not a sound board file, as those of [`PRESETS`] are.
    pub fn board(self) -> Board {
        Board::parse(self.text).expect("a test loads every preset")
    }
}
