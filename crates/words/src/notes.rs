//! What is worth knowing beside the next thing to do.

use alloc::string::String;

use adoube_game::{Draw, Note};
use adoube_sense::{Fault, Obligation, Wire};

use crate::Words;

impl Words {
    /// Such as "White offers a draw."
    pub fn note(&self, note: Note) -> String {
        match note {
            Note::Robot(trouble) => self.trouble(&trouble),
            Note::BoardIsBack => self.text("game.note.board-is-back"),
            Note::Connecting => self.text("game.note.connecting"),
            Note::ServerLost => self.text("game.note.server-lost"),
            Note::ServerIsBack => self.text("game.note.server-is-back"),
            Note::MoveUnconfirmed => self.text("game.note.move-unconfirmed"),
            Note::MoveLost => self.text("game.note.move-lost"),
            Note::MoveRefused => self.text("game.note.move-refused"),
            Note::Overruled => self.text("game.note.overruled"),
            Note::OpponentGone => self.text("game.note.opponent-gone"),
            Note::MayClaimWin => self.text("game.note.may-claim-win"),
            Note::TakebackAsked(colour) => self.of_side("game.note.takeback-asked", colour),
            Note::TakebackDeclined => self.text("game.note.takeback-declined"),
            Note::Paused => self.text("game.note.paused"),
            Note::LowTime(colour) => self.of_side("game.note.low-time", colour),
            Note::HintPiece(mover, square) => self.of_piece("game.note.hint-piece", mover, square),
            Note::Hint(m) => self.of_move("game.note.hint", m),
            Note::Blunder(fault) => self.fault(fault),
            Note::Best(evaluation, m) => {
                let (said, score) = (self.describe(m), self.evaluation(evaluation));
                self.phrase("game.note.best", &[("move", &said), ("score", &score)])
            }
            Note::LeadIn(colour, m) => self.of_side_and_move("game.note.lead-in", colour, m),
            Note::WrongMove(m) => self.of_move("game.note.wrong-move", m),
            Note::RightMove => self.text("game.note.right-move"),
            Note::DrawOffered(colour) => self.of_side("game.note.draw-offered", colour),
            Note::DrawDeclined => self.text("game.note.draw-declined"),
            Note::MayClaim(Draw::Threefold) => self.text("game.note.threefold"),
            Note::MayClaim(_) => self.text("game.note.fifty-moves"),
            Note::Bound(Obligation::Move(from)) => self.of_square("game.note.must-move", from),
            Note::Bound(Obligation::Capture(on)) => self.of_square("game.note.must-take", on),
            Note::PromotionSquares => self.text("game.note.promotion-squares"),
            Note::Fault(Fault::Dead(square)) => self.of_square("game.sensor.dead", square),
            Note::Fault(Fault::Stuck(square)) => self.of_square("game.sensor.stuck", square),
            Note::Fault(Fault::Intermittent(square)) => self.of_square("game.sensor.loose", square),
            Note::Fault(Fault::Wire(wire)) => self.of_wire("game.sensor.dead-wire", wire),
            Note::SuspectWire(wire) => self.of_wire("game.sensor.suspect-wire", wire),
        }
    }

    fn of_wire(&self, key: &str, wire: Wire) -> String {
        let line = match wire {
            Wire::Rank(rank) => self.phrase("game.sensor.rank", &[("rank", &self.rank(rank))]),
            Wire::File(file) => self.phrase("game.sensor.file", &[("file", &self.file(file))]),
        };
        self.phrase(key, &[("line", &line)])
    }
}
