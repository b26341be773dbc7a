//! What a table needs for an online game. The test is the server.

use adoube_game::{Deed, Ruling, Seat};
use shakmaty::san::San;
use shakmaty::{Color, Position};

use crate::table::{Plan, Table, legal};

impl Plan {
    /// Black plays elsewhere.
    pub fn online(mut self) -> Self {
        self.record.seats[Color::Black] = Seat::Remote;
        self
    }
}

impl Table {
    /// The server has these moves, from the start.
    pub fn server_has(&mut self, moves: &str) {
        self.server_rules(moves, Ruling::default());
    }

    pub fn server_rules(&mut self, moves: &str, mut ruling: Ruling) {
        let mut position = self.game().record().start.clone();
        for san in moves.split_whitespace() {
            let m = legal(&position, san);
            ruling.moves.push(m);
            position.play_unchecked(m);
        }
        self.brain.game.rule(self.now_ms, ruling);
        self.wait_ms(50);
    }

    /// The moves that have been sent, with no mark of which of two pieces is meant.
    pub fn sent(&self) -> String {
        let moves = self.deeds.iter().filter_map(|deed| match deed {
            &Deed::Move(_, m) => Some(San::disambiguate(m, &Default::default()).to_string()),
            _ => None,
        });
        Vec::from_iter(moves).join(" ")
    }
}
