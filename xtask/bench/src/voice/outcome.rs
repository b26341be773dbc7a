//! What the dialogue does with a verdict, against what it does with the words that were meant.

use adoube_dialogue::{Dialogue, Heard, Request, Settings};
use adoube_game::{Game, HouseRules, Record, Seat};
use adoube_sense::Reading;
use adoube_voice::Verdict;
use shakmaty::{ByColor, Chess, Position};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// It did just what it does when it is sure of the words that were meant.
    Right,
    /// It asked, and one yes gave what was meant.
    AskedRight,
    /// It asked about something else first.
    AskedOther,
    Refused,
    /// It did or answered something else, without asking.
    Wrong,
}

impl Outcome {
    pub const ALL: [Self; 5] = [
        Self::Right,
        Self::AskedRight,
        Self::AskedOther,
        Self::Refused,
        Self::Wrong,
    ];
}

/// Two people at a board.
pub struct Table {
    pub game: Game,
    settings: Settings,
}

/// All that the dialogue does and says.
#[derive(PartialEq)]
struct Reaction {
    requests: Vec<Request>,
    said: Vec<String>,
    is_asking: bool,
}

impl Table {
    pub fn new(position: &Chess, language: &str) -> Self {
        let seats = ByColor::new_with(|_| Seat::Person);
        let record = Record::new(position.clone(), seats, HouseRules::default());
        let mut game = Game::new(0, record, false);
        game.sense(0, Reading::Occupancy(position.board().occupied()));
        let settings = Settings {
            language: language.into(),
            ..Settings::default()
        };
        Self { game, settings }
    }

    /// One that has said its greeting.
    pub fn dialogue(&self) -> Dialogue {
        let mut dialogue = Dialogue::new(self.settings.clone(), Vec::new());
        dialogue.watch(0, &self.game);
        dialogue
    }

    /// Whether two lines mean the same.
    pub fn agree(&self, line: &str, other: &str) -> bool {
        let [one, other] = [line, other].map(|it| self.reactions(Heard::Sure(it.into())));
        one == other
    }

    pub fn outcome(&self, verdict: &Verdict, lines: &[String], meant: Option<&str>) -> Outcome {
        let line = |&it: &usize| lines[it].clone();
        let [first, after_yes] = self.reactions(match verdict {
            Verdict::Sure(it) => Heard::Sure(line(it)),
            Verdict::Unsure(some) => Heard::Unsure(some.iter().map(line).collect()),
            Verdict::Nothing => return Outcome::Refused,
        });
        let wanted = meant.map(|it| self.reactions(Heard::Sure(it.into())));
        match wanted {
            Some([wanted, _]) if first == wanted => Outcome::Right,
            Some(wanted)
                if first.is_asking && after_yes == wanted[usize::from(wanted[0].is_asking)] =>
            {
                Outcome::AskedRight
            }
            _ if first.is_asking => Outcome::AskedOther,
            // The dialogue drops an unsure yes or no.
            _ if first == self.reactions(Heard::Nothing)[0] => Outcome::Refused,
            _ => Outcome::Wrong,
        }
    }

    /// To what was heard, and to a yes after that.
    fn reactions(&self, heard: Heard) -> [Reaction; 2] {
        let mut dialogue = self.dialogue();
        [heard, Heard::Sure("yes".into())].map(|heard| {
            dialogue.hear(&self.game, heard);
            let requests = std::iter::from_fn(|| dialogue.poll_request()).collect();
            let said = dialogue
                .watch(0, &self.game)
                .into_iter()
                .map(|it| it.text)
                .collect();
            Reaction {
                requests,
                said,
                is_asking: dialogue.question().is_some(),
            }
        })
    }
}
