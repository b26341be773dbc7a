//! A game and a dialogue with no board between them, which is much quicker.

use adoube_dialogue::{Dialogue, Request, Settings};
use adoube_game::{Command, Game, HouseRules, Record, Seat};
use adoube_sense::{Reading, parse_fen};
use adoube_words::Style;
use shakmaty::san::San;
use shakmaty::{ByColor, Chess, Position};

pub struct Desk {
    pub game: Game,
    pub dialogue: Dialogue,
}

impl Desk {
    pub fn at(fen: &str, language: &str) -> Self {
        Self::with(parse_fen(fen).unwrap(), language, Style::Plain)
    }

    pub fn start(language: &str) -> Self {
        Self::with(Chess::new(), language, Style::Plain)
    }

    pub fn with(position: Chess, language: &str, style: Style) -> Self {
        let occupied = position.board().occupied();
        let seats = ByColor::new_with(|_| Seat::Person);
        let mut game = Game::new(
            0,
            Record::new(position, seats, HouseRules::default()),
            false,
        );
        game.sense(0, Reading::Occupancy(occupied));
        let settings = Settings {
            language: language.into(),
            style,
            ..Settings::default()
        };
        let mut dialogue = Dialogue::new(settings, Vec::new());
        dialogue.watch(0, &game);
        Self { game, dialogue }
    }

    /// The last thing that `line` requests, which is not carried out, and its answer.
    pub fn send(&mut self, line: &str) -> (Option<Request>, String) {
        self.dialogue.type_line(&self.game, line);
        let request = std::iter::from_fn(|| self.dialogue.poll_request()).last();
        let said = self.dialogue.watch(0, &self.game).into_iter();
        (request, said.map(|it| it.text).collect())
    }

    /// The move that `line` names, in SAN, or else its answer.
    pub fn outcome(&mut self, line: &str) -> String {
        match self.send(line) {
            (Some(Request::Command(Command::Play(m))), _) => {
                San::from_move(self.game.position(), m).to_string()
            }
            (_, answer) => answer,
        }
    }

    #[track_caller]
    pub fn answers(&mut self, line: &str, expected: &str) -> &mut Self {
        assert_eq!(self.outcome(line), expected, "{line}");
        self
    }
}
