//! What a player has chosen, for the host to store.

mod stored;

use alloc::string::{String, ToString};
use core::ops::RangeInclusive;

use adoube_clock::TimeControl;
use adoube_engine::Level;
use adoube_game::{Game, Press, Timing};
use adoube_words::{Language, Style};
use serde::{Deserialize, Serialize};

use crate::{Lifts, Narration};

/// What a player has chosen. Whatever a stored copy leaves out takes its default.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    /// The game is played by touch and ear.
    pub blind: bool,
    /// A code such as `de`. English stands in for a language that is not on offer.
    pub language: String,
    /// How moves are put.
    #[serde(with = "stored::style")]
    pub style: Style,
    /// What speaks.
    pub voice: Voice,
    /// Words a minute, within [`Settings::RATES`].
    #[serde(deserialize_with = "stored::rate")]
    pub rate: u16,
    /// What lifting a piece says. Until this is chosen, it names the piece in blind play only.
    pub lifts: Option<Lifts>,
    /// A move by hand counts only after a yes.
    pub confirm_moves: bool,
    /// A spoken move counts only after a yes, even where it could be taken back.
    pub confirm_spoken: bool,
    /// Remark on forks, pins and swings in the evaluation.
    pub commentary: bool,
    /// Say each line of chat as it comes.
    pub read_chat: bool,
    /// What a new game is to be.
    pub next_game: NextGame,
}

/// What speaks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Voice {
    /// Nothing, so that a screen reader can.
    Off,
    /// In blind play, the best voice that there is.
    #[default]
    Automatic,
    /// espeak-ng.
    Espeak,
    /// A Piper voice.
    Piper,
    /// The voice of macOS or Windows.
    System,
    /// The browser that shows the page.
    Browser,
}

/// The players and the clock of a new game.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct NextGame {
    /// Who plays the other side.
    pub opponent: Opponent,
    /// The person's side against the engine.
    pub colour: Side,
    /// The number of the engine's [`Level`].
    #[serde(deserialize_with = "stored::level")]
    pub level: u8,
    /// A control that suits two players, if the game is to be timed.
    #[serde(with = "stored::clock")]
    pub clock: Option<TimeControl>,
    /// The clock is pressed by hand.
    pub press: bool,
}

/// Who plays the other side.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Opponent {
    /// The engine.
    #[default]
    Engine,
    /// Another person at the same board.
    Human,
    /// The engine plays both sides.
    #[serde(rename = "self")]
    Itself,
}

/// The side that a person wishes for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Side {
    /// Move first.
    #[default]
    White,
    /// Move second.
    Black,
    /// Toss a coin.
    Random,
}

/// A new value for one setting.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Change {
    Blind(bool),
    Language(&'static str),
    Style(Style),
    Voice(Voice),
    Rate(u16),
    Lifts(Lifts),
    ConfirmMoves(bool),
    ConfirmSpoken(bool),
    Commentary(bool),
    ReadChat(bool),
    Opponent(Opponent),
    Colour(Side),
    Level(u8),
    Clock(Option<TimeControl>),
    Press(bool),
}

impl Settings {
    /// The slowest and the fastest speech, in words a minute.
    pub const RATES: RangeInclusive<u16> = 80..=450;
    /// The rate until another is chosen.
    pub const USUAL_RATE: u16 = 175;

    /// How much is said unasked.
    pub fn narration(&self) -> Narration {
        let usual = match self.blind {
            true => Lifts::Piece,
            false => Lifts::Silent,
        };
        Narration {
            lifts: self.lifts.unwrap_or(usual),
            commentary: self.commentary,
            explains_buttons: self.blind,
        }
    }

    /// Brings `game` into line with these settings.
    pub fn apply_to(&self, now_ms: u64, game: &mut Game) {
        game.set_touch_rules(now_ms, self.blind, self.confirm_moves);
        game.follow_the_evaluation(now_ms, self.commentary);
    }

    pub(crate) fn with(&self, change: Change) -> Self {
        let mut it = self.clone();
        match change {
            Change::Blind(is_on) => it.blind = is_on,
            Change::Language(code) => it.language = code.into(),
            Change::Style(style) => it.style = style,
            Change::Voice(voice) => it.voice = voice,
            Change::Rate(rate) => it.rate = rate,
            Change::Lifts(lifts) => it.lifts = Some(lifts),
            Change::ConfirmMoves(is_on) => it.confirm_moves = is_on,
            Change::ConfirmSpoken(is_on) => it.confirm_spoken = is_on,
            Change::Commentary(is_on) => it.commentary = is_on,
            Change::ReadChat(is_on) => it.read_chat = is_on,
            Change::Opponent(opponent) => it.next_game.opponent = opponent,
            Change::Colour(colour) => it.next_game.colour = colour,
            Change::Level(level) => it.next_game.level = level,
            Change::Clock(clock) => it.next_game.clock = clock,
            Change::Press(is_on) => it.next_game.press = is_on,
        }
        it
    }

    /// Whether things are already as `change` would have them.
    pub(crate) fn has(&self, change: &Change) -> bool {
        match change {
            Change::Lifts(lifts) => self.narration().lifts == *lifts,
            _ => self.with(change.clone()) == *self,
        }
    }
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            blind: false,
            language: Language::default().code().into(),
            style: Style::default(),
            voice: Voice::default(),
            rate: Self::USUAL_RATE,
            lifts: None,
            confirm_moves: false,
            confirm_spoken: false,
            commentary: false,
            read_chat: true,
            next_game: NextGame::default(),
        }
    }
}

impl Default for NextGame {
    fn default() -> Self {
        Self {
            opponent: Opponent::default(),
            colour: Side::default(),
            level: Level::GENTLEST.number(),
            clock: None,
            press: false,
        }
    }
}

/// The time control that `text` spells, or why a game cannot have it.
pub(crate) fn control_for_two(text: &str) -> Result<TimeControl, String> {
    let control = text.parse::<TimeControl>().map_err(|it| it.to_string())?;
    let timing = Timing::new(control, Press::default()).map_err(|it| it.to_string())?;
    Ok(timing.control)
}
