//! Which commands make sense, and what they do.

use alloc::vec::Vec;

use adoube_sense::Input;
use shakmaty::{Color, Position, Role};

use super::{Cue, Game, Offer};
use crate::{Command, Draw, Ending, NotNow, Purpose, RobotOrder, laws};

impl Game {
    /// Every command that can be given now.
    pub fn commands(&self) -> Vec<Command> {
        let mut commands = Vec::new();
        let mut offer = |command, makes_sense: bool| {
            if makes_sense {
                commands.push(command);
            }
        };
        let tracker = &self.tracker;
        let is_on = self.record.ending.is_none();
        let turn = self.position().turn();
        let is_to_move =
            is_on && self.is_person(turn) && !self.record.awaiting_hand && !self.is_arranging();

        let unconfirmed = tracker.unconfirmed().map(|(m, _)| m);
        offer(Command::Confirm, unconfirmed.is_some());
        for m in tracker.unseen_moves() {
            offer(Command::Choose(m), Some(m) != unconfirmed);
        }
        for role in [Role::Queen, Role::Rook, Role::Bishop, Role::Knight] {
            offer(Command::Promote(role), tracker.promotion().is_some());
        }
        offer(Command::Adjust, tracker.obligation().is_some());
        offer(Command::Hint, is_to_move && !self.is_held());
        offer(
            Command::TakeBack,
            !self.record.rules.no_takebacks && self.plies_after_takeback().is_some(),
        );
        offer(Command::ClaimDraw, self.claimable_draw().is_some());

        let is_offered = matches!(self.offer, Offer::From(_));
        offer(Command::AcceptDraw, is_offered);
        offer(Command::DeclineDraw, is_offered);
        // A draw is offered after one's own move, and not before both sides have moved.
        let offerer = self.lone_person().unwrap_or(!turn);
        let both_have_moved = self.position().fullmoves().get() > 1 || self.record.moves.len() >= 2;
        offer(
            Command::OfferDraw(offerer),
            is_on && self.is_person(offerer) && !is_offered && both_have_moved,
        );
        for colour in [Color::White, Color::Black] {
            offer(Command::Resign(colour), is_on && self.is_person(colour));
        }
        offer(Command::Vouch, tracker.can_vouch());
        offer(Command::TurnBoard, !tracker.is_lent());
        commands.extend(self.robot_commands());
        commands
    }

    /// Carries out one of [`commands`](Self::commands).
    pub fn command(&mut self, now_ms: u64, command: Command) -> Result<(), NotNow> {
        self.advance(now_ms);
        if !self.commands().contains(&command) {
            return Err(NotNow);
        }
        match command {
            Command::Hint => self.think(Purpose::Hint),
            Command::TakeBack => self.take_back(now_ms),
            Command::Resign(colour) => self.end(laws::resignation(self.tracker.position(), colour)),
            Command::OfferDraw(colour) if self.is_person(!colour) => {
                self.offer = Offer::From(colour);
            }
            Command::OfferDraw(_) if !self.engine_accepts_a_draw() => self.offer = Offer::Declined,
            Command::OfferDraw(_) | Command::AcceptDraw => self.end(Ending::Draw(Draw::Agreement)),
            Command::DeclineDraw => self.offer = Offer::Declined,
            Command::ClaimDraw => self.claim_draw(),
            Command::Promote(role) => self.tell(now_ms, Input::Promote(role)),
            Command::Confirm => self.tell(now_ms, Input::Confirm),
            Command::Choose(m) => self.tell(now_ms, Input::Choose(self.uci(m))),
            Command::Vouch => self.tell(now_ms, Input::Vouch),
            Command::Adjust => self.tell(now_ms, Input::Adjust),
            Command::TurnBoard => {
                // The pieces stand that way round already, so no robot is to bring them there.
                self.cue = Cue::Move;
                self.tell(now_ms, Input::Turn);
            }
            Command::Stop => self.order_the_robot(RobotOrder::Stop),
            Command::Home => self.order_the_robot(RobotOrder::Home),
            Command::Done => {
                if self.tracker.is_lent() {
                    self.tell(now_ms, Input::Vouch);
                }
                self.order_the_robot(RobotOrder::Done);
            }
        }
        self.keep_up();
        Ok(())
    }

    /// The draw that a person can claim in the position on the board. The engine answers too
    /// fast for a claim to get in first, so its move counts only once it is carried out.
    pub(super) fn claimable_draw(&self) -> Option<Draw> {
        let on_the_board = self.positions.len() - usize::from(self.record.awaiting_hand);
        let may_claim =
            self.ending().is_none() && Color::ALL.into_iter().any(|colour| self.is_person(colour));
        laws::claimable_draw(&self.positions[..on_the_board]).filter(|_| may_claim)
    }

    fn claim_draw(&mut self) {
        if let Some(draw) = self.claimable_draw() {
            self.end(Ending::Draw(draw));
        }
    }

    /// How many moves a takeback would leave, if there is anything to take back.
    fn plies_after_takeback(&self) -> Option<usize> {
        let plies = self.record.moves.len();
        let engine_claimed = matches!(
            self.record.ending,
            Some(Ending::Draw(Draw::Threefold | Draw::FiftyMoves))
        ) && !self.is_person(self.position().turn());
        if self.is_acting() {
            return None;
        }
        if self.record.ending != laws::automatic_ending(&self.positions) && !engine_claimed {
            return Some(plies);
        }
        self.positions[..plies]
            .iter()
            .rposition(|before| self.is_person(before.turn()))
    }

    fn take_back(&mut self, now_ms: u64) {
        let Some(plies) = self.plies_after_takeback() else {
            return;
        };
        while self.record.moves.len() > plies {
            self.pop();
        }
        self.record.ending = None;
        self.lead_to_the_position(now_ms);
    }
}
