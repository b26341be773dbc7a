//! Wishes as the spoken menu keeps them.

use adoube_dialogue::{self as dialogue, NextGame, Opponent, Settings, Side};
use adoube_engine::Level;
use adoube_game::Record;

use super::{Against, Colour, Start, Wishes};
use crate::table::ClockWish;

impl Wishes {
    /// The game that the menu asks for.
    pub(in crate::table) fn of(next: &NextGame, start: dialogue::Start) -> Self {
        Self {
            against: Some(match next.opponent {
                Opponent::Engine => Against::Engine,
                Opponent::Human => Against::Human,
                Opponent::Itself => Against::Itself,
            }),
            colour: Some(match next.colour {
                Side::White => Colour::White,
                Side::Black => Colour::Black,
                Side::Random => Colour::Random,
            }),
            level: Level::new(next.level),
            start: match start {
                dialogue::Start::Standard => None,
                dialogue::Start::Chess960(number) => Some(Start::Chess960(number)),
                dialogue::Start::Position(position) => Some(Start::Fen(*position)),
            },
            clock: Some(ClockWish::of(next.clock.clone()).pressed_by_hand(next.press)),
            ..Self::default()
        }
    }

    /// `next`, with whatever is wished for in its place.
    pub(in crate::table) fn applied_to(&self, next: NextGame) -> NextGame {
        let (clock, press) = match &self.clock {
            Some(clock) => (clock.control().cloned(), clock.is_manual()),
            None => (next.clock, next.press),
        };
        NextGame {
            opponent: self.against.map_or(next.opponent, |it| match it {
                Against::Engine => Opponent::Engine,
                Against::Human => Opponent::Human,
                Against::Itself => Opponent::Itself,
                Against::Lichess | Against::Friend => next.opponent,
            }),
            colour: self.colour.map_or(next.colour, |it| match it {
                Colour::White => Side::White,
                Colour::Black => Side::Black,
                Colour::Random => Side::Random,
            }),
            level: self.level.map_or(next.level, Level::number),
            clock,
            press,
        }
    }

    /// The new game that the program starts with. Blind play goes on as it was last set up.
    pub(in crate::table) fn first_game(
        &self,
        settings: &Settings,
        last: Option<&Record>,
    ) -> Record {
        if !settings.blind || self.against.is_some_and(Against::is_online) {
            return self.new_game(last);
        }
        let wishes = Self {
            start: self.start.clone(),
            names: self.names.clone(),
            rules: self.rules,
            coach: self.coach.clone(),
            ..Self::of(&settings.next_game, dialogue::Start::Standard)
        };
        wishes.new_game(last)
    }
}
