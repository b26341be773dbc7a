//! A real board: its chip on one cable, and perhaps a G-code controller on another.

use std::mem;
use std::sync::mpsc;

use adoube_board::{Board, Layout};
use adoube_brain::Brain;
use adoube_game::Game;
use adoube_protocols::gcode;
use anyhow::Result;

use super::{RobotWish, Wiring};
use crate::cable::Cable;
use crate::table::Message;

/// The far end of a cable.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Source {
    Chip,
    Controller,
}

pub struct Wired {
    board: Board,
    chip: Line,
    controller: Option<Line>,
}

struct Line {
    cable: Cable,
    /// Bytes that have come and not been taken.
    received: Vec<u8>,
}

impl Wired {
    pub fn open(
        (mut board, port): Wiring,
        robot: RobotWish,
        inbox: &mpsc::Sender<Message>,
    ) -> Result<Self> {
        if let RobotWish::Off = robot {
            board = Board::new(Layout {
                robot: None,
                ..board.layout().clone()
            })?;
        }
        let on_bytes = |source| {
            let inbox = inbox.clone();
            // The table's thread outlives the cables'.
            move |bytes| drop(inbox.send(Message::Bytes(source, bytes)))
        };
        let line = |cable| Line {
            cable,
            received: Vec::new(),
        };
        let controller = board.controller().filter(|_| board.robot().is_some());
        Ok(Self {
            chip: line(Cable::to_chip(&board, port, on_bytes(Source::Chip))),
            controller: controller
                .map(|it| line(Cable::to_controller(it, on_bytes(Source::Controller)))),
            board,
        })
    }

    pub fn brain_for(&self, game: Game) -> Brain {
        let mut brain = Brain::new(game, self.board.clone());
        if let Some(controller) = self.board.controller().filter(|_| self.has_controller()) {
            brain.attach_drive(gcode::drive(controller));
        }
        brain
    }

    pub fn has_controller(&self) -> bool {
        self.controller.is_some()
    }

    pub fn trouble(&self, source: Source) -> Option<String> {
        match source {
            Source::Chip => self.chip.cable.trouble(),
            Source::Controller => self.controller.as_ref()?.cable.trouble(),
        }
    }

    pub fn keep(&mut self, source: Source, bytes: Vec<u8>) {
        match (source, &mut self.controller) {
            (Source::Controller, Some(controller)) => controller.received.extend(bytes),
            _ => self.chip.received.extend(bytes),
        }
    }

    pub fn take_bytes(&mut self, now_ms: u64, brain: &mut Brain) -> Vec<u8> {
        if let Some((line, drive)) = self.controller.as_mut().zip(brain.drive_mut()) {
            drive.advance(now_ms, &mem::take(&mut line.received));
        }
        mem::take(&mut self.chip.received)
    }

    pub fn send(&self, bytes: &[u8], brain: &mut Brain) {
        self.chip.cable.send(bytes);
        if let Some((line, drive)) = self.controller.as_ref().zip(brain.drive_mut()) {
            line.cable.send(&drive.take_bytes());
        }
    }
}
