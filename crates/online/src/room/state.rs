//! A room's game, as everybody in it is shown it.

use alloc::string::ToString;
use alloc::vec::Vec;

use adoube_game::{laws, spelling};
use shakmaty::san::SanPlus;
use shakmaty::{Color, Move, Position};

use super::judge::Offer;
use super::{LastMove, Party, Player, Room, State};

impl Room {
    /// The game as it stands at `now_ms`.
    pub fn state(&self, now_ms: u64) -> State {
        let (record, mode) = (&self.record, self.record.start.castles().mode());
        let positions = Vec::from_iter(record.positions());
        let position = positions.last().unwrap_or(&record.start);
        let is_on = self.is_full() && record.ending.is_none();
        let played = positions.iter().zip(&record.moves);
        let san = played.map(|(before, &m)| SanPlus::from_move(before.clone(), m).to_string());
        let legal = position.legal_moves().into_iter().filter(|_| is_on);
        let king = position.board().king_of(position.turn());
        State {
            game: self.table.game,
            host: self.table.host,
            white: self.player(Color::White),
            black: self.player(Color::Black),
            watchers: self.watchers,
            start: spelling::write_position(&record.start),
            chess960: mode.is_chess960(),
            moves: spelling::write_moves(record),
            san: Vec::from_iter(san).join(" "),
            legal: Vec::from_iter(legal.map(|m| m.to_uci(mode).to_string())).join(" "),
            board: position.board().to_string(),
            turn: position.turn().into(),
            check: king
                .filter(|_| position.is_check())
                .map(|it| it.to_string()),
            last: record.moves.last().map(|&m| last_move(!position.turn(), m)),
            clock: self.table.clock.as_ref().map(|it| it.state(now_ms)),
            ending: record.ending.map(spelling::write_ending),
            draw_offer: self.offerer(Offer::Draw).map(Into::into),
            takeback_offer: self.offerer(Offer::Takeback).map(Into::into),
            rematch_offer: self.offerer(Offer::Rematch).map(Into::into),
            may_claim: is_on && laws::claimable_draw(&positions).is_some(),
        }
    }

    fn player(&self, colour: Color) -> Player {
        let party = Party::BOTH[usize::from(self.colour_of(Party::Host) != colour)] as usize;
        Player {
            name: self.table.names[party].clone(),
            connected: self.connected[party] > 0,
        }
    }
}

fn last_move(mover: Color, m: Move) -> LastMove {
    let to = m.castling_side().map_or(m.to(), |side| side.king_to(mover));
    LastMove {
        piece: m.role().of(mover).char(),
        from: m.from().unwrap_or(to).to_string(),
        to: to.to_string(),
        took: m.capture().map(|it| it.of(!mover).char()),
        became: m.promotion().map(|it| it.of(mover).char()),
        castles: m.is_castle(),
    }
}
