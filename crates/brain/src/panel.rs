//! The parts beside the squares: buttons, status light, buzzer and display.

use adoube_board::Hints;
use adoube_game::{Activity, Command, Game, Prompt, Reason};
use adoube_wire::Rgb;
use shakmaty::Role;

use crate::{Button, Link};

/// A sound, as hertz and milliseconds.
type Beep = (u16, u16);

const MOVED: Beep = (1_760, 40);
const CHECK: Beep = (2_350, 150);
const WRONG: Beep = (330, 300);
const OVER: Beep = (880, 700);

/// The status light stays red for this long after a person's capture.
const CAPTURE_MS: u64 = 1_000;

/// Remembers what the panel last showed, so that it sounds only on a change.
#[derive(Default)]
pub(crate) struct Panel {
    /// The moves that stood on the board, and the mood, when last shown.
    shown: Option<(usize, Mood)>,
    /// When a person who has yet to move gets a hint unasked.
    hint_due_ms: Option<u64>,
    /// When the status light stops marking a capture.
    capture_ends_ms: Option<u64>,
    status_colour: Rgb,
}

/// A prompt at a glance.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Mood {
    Homing,
    Preparing,
    PersonsTurn,
    EnginesTurn,
    Capture,
    Wrong,
    Over,
}

impl Panel {
    /// Gives a hint to a player who has been thinking for long, if the board is set to.
    pub fn advance(&mut self, now_ms: u64, game: &mut Game) {
        if self
            .hint_due_ms
            .take_if(|due_ms| *due_ms <= now_ms)
            .is_some()
        {
            try_commands(now_ms, game, &[Command::Hint]);
        }
    }

    pub fn show(&mut self, now_ms: u64, game: &Game, link: &mut Link) {
        let prompt = game.prompt();
        let record = game.record();
        let (plies, mood) = (
            record.moves.len() - usize::from(record.awaiting_hand),
            Mood::of(prompt),
        );
        let before = self.shown.replace((plies, mood));

        if before != self.shown {
            self.hint_due_ms = match (mood, link.board().hints()) {
                (Mood::PersonsTurn, Hints::AfterSeconds(seconds)) => {
                    Some(now_ms + 1_000 * u64::from(seconds))
                }
                _ => None,
            };
        }
        let beep = before.and_then(|(plies_before, mood_before)| match (mood, prompt) {
            (Mood::Over, _) if mood != mood_before => Some(OVER),
            (Mood::Wrong, _) if mood != mood_before => Some(WRONG),
            _ if plies <= plies_before => None,
            (_, Prompt::Move { in_check: true, .. }) => Some(CHECK),
            _ => Some(MOVED),
        });
        if let Some((hertz, ms)) = beep {
            link.beep(now_ms, hertz, ms);
        }
        let has_captured = before.is_some_and(|(plies_before, mood_before)| {
            plies == plies_before + 1
                && mood_before != Mood::Capture
                && record.moves[plies_before].is_capture()
        });
        if has_captured {
            self.capture_ends_ms = Some(now_ms + CAPTURE_MS);
        }
        self.capture_ends_ms.take_if(|ends_ms| *ends_ms <= now_ms);
        self.status_colour = self
            .capture_ends_ms
            .map_or(mood, |_| Mood::Capture)
            .colour();
        link.status_light(now_ms, self.status_colour);
        if link.board().display().is_some() {
            let [first, second] = adoube_words::brief(game);
            link.display(now_ms, &[&first, &second]);
        }
    }

    pub fn status_colour(&self) -> Rgb {
        self.status_colour
    }

    pub fn deadline_ms(&self) -> Option<u64> {
        self.hint_due_ms
            .into_iter()
            .chain(self.capture_ends_ms)
            .min()
    }
}

/// Does what a button means now, if anything.
pub(crate) fn press(now_ms: u64, game: &mut Game, button: Button) {
    let commands: &[Command] = match (button, game.prompt()) {
        (Button::Hint, _) => &[Command::Hint],
        (Button::Confirm, Prompt::ChoosePromotion) => &[Command::Promote(Role::Queen)],
        (Button::Confirm, Prompt::Robot(_)) => &[Command::Done],
        (Button::Confirm, _) if game.robot_trouble().is_some() => {
            &[Command::Confirm, Command::Home]
        }
        (Button::Confirm, _) => &[Command::Confirm, Command::AcceptDraw, Command::ClaimDraw],
        // The chip has stopped its own motors already, but not a controller's.
        (Button::Stop, _) => &[Command::Stop],
    };
    try_commands(now_ms, game, commands);
}

/// Gives the first of `commands` that makes sense now.
fn try_commands(now_ms: u64, game: &mut Game, commands: &[Command]) {
    for &command in commands {
        if game.command(now_ms, command).is_ok() {
            return;
        }
    }
}

impl Mood {
    fn of(prompt: Prompt) -> Self {
        match prompt {
            Prompt::NoBoard | Prompt::BoardLost | Prompt::SwitchOn | Prompt::Arrange(..) => {
                Self::Preparing
            }
            Prompt::Robot(Activity::Homing) => Self::Homing,
            Prompt::Robot(Activity::Playing(_, m)) if m.is_capture() => Self::Capture,
            Prompt::Robot(Activity::Asking(Reason::Chore, _)) => Self::Preparing,
            Prompt::Robot(Activity::Asking(..)) => Self::Wrong,
            Prompt::Thinking | Prompt::CarryOut(..) | Prompt::Robot(_) => Self::EnginesTurn,
            Prompt::Fix(_) => Self::Wrong,
            Prompt::Over(_) | Prompt::ActedOut => Self::Over,
            _ => Self::PersonsTurn,
        }
    }

    /// A strip behind a ULN2003 has each of its three colours fully on or off.
    fn colour(self) -> Rgb {
        let [red, green, blue] = match self {
            Self::Homing => [255, 255, 255],
            Self::Preparing => [255, 255, 0],
            Self::PersonsTurn => [0, 0, 255],
            Self::EnginesTurn => [0, 255, 0],
            Self::Capture | Self::Wrong => [255, 0, 0],
            Self::Over => [255, 0, 255],
        };
        Rgb { red, green, blue }
    }
}
