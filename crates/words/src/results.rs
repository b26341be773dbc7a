//! Who plays, and how it ended.

use alloc::format;
use alloc::string::String;

use adoube_game::{Draw, Ending, Record, Seat};
use shakmaty::{Color, KnownOutcome};

use crate::Words;

impl Words {
    /// The name of whoever sits in `seat`.
    pub fn player(&self, seat: Seat, colour: Color) -> String {
        match seat {
            Seat::Person | Seat::Remote => self.side(colour),
            Seat::Engine { level } => self.phrase("game.engine", &[("level", &level)]),
        }
    }

    /// The same for one side of `record`, which may know better.
    pub fn player_in(&self, record: &Record, colour: Color) -> String {
        match &record.names {
            Some(names) => names[colour].clone(),
            None => self.player(record.seats[colour], colour),
        }
    }

    /// The name of one of the engine's levels, such as "Beginner".
    pub fn level(&self, number: u8) -> String {
        self.text(&format!("game.level.{number}"))
    }

    /// Who won, and why.
    pub fn ending(&self, ending: Ending) -> String {
        let (key, winner) = match ending {
            Ending::Checkmate(winner) => ("game.won.checkmate", winner),
            Ending::Resignation(winner) => ("game.won.resignation", winner),
            Ending::Flag(winner) => ("game.won.time", winner),
            Ending::Shown(KnownOutcome::Decisive { winner }) => ("game.won.shown", winner),
            Ending::Shown(KnownOutcome::Draw) => return self.text("game.drawn.shown"),
            Ending::Abandoned(winner) => ("game.won.abandoned", winner),
            Ending::Declared(KnownOutcome::Decisive { winner }) => ("game.won.declared", winner),
            Ending::Declared(KnownOutcome::Draw) => return self.text("game.drawn.declared"),
            Ending::Aborted => return self.text("game.aborted"),
            Ending::Draw(draw) => return self.text(draw_key(draw)),
        };
        let [winner, loser] = [winner, !winner].map(|colour| self.side(colour));
        self.phrase(key, &[("winner", &winner), ("loser", &loser)])
    }
}

fn draw_key(draw: Draw) -> &'static str {
    match draw {
        Draw::Stalemate => "game.drawn.stalemate",
        Draw::InsufficientMaterial => "game.drawn.material",
        Draw::Agreement => "game.drawn.agreement",
        Draw::ResignationWithoutMate => "game.drawn.resignation",
        Draw::FlagWithoutMate => "game.drawn.time",
        Draw::Threefold => "game.drawn.threefold",
        Draw::FiftyMoves => "game.drawn.fifty-moves",
        Draw::Fivefold => "game.drawn.fivefold",
        Draw::SeventyFiveMoves => "game.drawn.seventy-five-moves",
    }
}
