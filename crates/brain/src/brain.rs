//! A game and its link, kept in step.

use alloc::vec::Vec;

use adoube_board::{Board, Sensing};
use adoube_game::Game;
use adoube_wire::Rgb;

use crate::palette::{self, BEAT_MS};
use crate::panel::{self, Panel};
use crate::{Link, LinkEvent};

/// A game on a machine.
///
/// Give it what the board sends with [`advance`](Self::advance), carry out the game's effects,
/// and only then send the board what [`show`](Self::show) gives.
pub struct Brain {
    /// The game, for commands, answers and effects.
    pub game: Game,
    link: Link,
    panel: Panel,
    colours: [Rgb; 64],
    next_beat_ms: Option<u64>,
}

impl Brain {
    /// Starts connecting `game` to `board`.
    pub fn new(mut game: Game, board: Board) -> Self {
        game.switch_ready(game.tracker().now_ms(), !board.has_ready_switch());
        Self {
            game,
            link: Link::new(board),
            panel: Panel::default(),
            colours: [Rgb::default(); 64],
            next_beat_ms: None,
        }
    }

    /// Carries the game over to another machine, unless it is the same.
    pub fn use_board(&mut self, board: Board) {
        if board != *self.link.board() {
            self.link = Link::new(board);
            self.game.disconnect();
        }
    }

    /// Takes the bytes that have come from the board, if any, and lets time pass.
    pub fn advance(&mut self, now_ms: u64, bytes: &[u8]) {
        self.link.receive(now_ms, bytes);
        self.link.handle_timeout(now_ms);
        while let Some(event) = self.link.poll_event() {
            match event {
                LinkEvent::Connected => self
                    .game
                    .connect(now_ms, self.link.board().sensing() == Sensing::Keys),
                LinkEvent::Button(button) => panel::press(now_ms, &mut self.game, button),
                LinkEvent::Ready(is_on) => self.game.switch_ready(now_ms, is_on),
                LinkEvent::Lost => self.game.disconnect(),
                LinkEvent::Sensed { at_ms, reading } => self.game.sense(at_ms, reading),
            }
        }
        self.game.advance(now_ms);
        self.panel.advance(now_ms, &mut self.game);
    }

    /// Brings the LEDs and the panel up to date, and gives the bytes to send to the board.
    pub fn show(&mut self, now_ms: u64) -> Vec<u8> {
        let lights = self.game.lights();
        let mut colours = [Rgb::default(); 64];
        for (square, light) in lights.lit() {
            colours[square as usize] =
                palette::shine(light, now_ms, self.link.board().has_colour());
        }
        if self.game.tracker().is_turned() {
            colours.reverse();
        }
        let is_flashing = lights.lit().any(|(_, light)| palette::flashes(light));
        self.next_beat_ms = is_flashing.then_some((now_ms / BEAT_MS + 1) * BEAT_MS);
        self.colours = colours;
        self.link.show(now_ms, &colours);
        self.panel.show(now_ms, &self.game, &mut self.link);
        self.link.take_bytes()
    }

    /// What each of the board's own squares was last told to shine, from a1.
    pub fn colours(&self) -> &[Rgb; 64] {
        &self.colours
    }

    /// The link to the board.
    pub fn link(&self) -> &Link {
        &self.link
    }

    /// The link, to give it motion. Its events are the brain's to poll.
    pub fn link_mut(&mut self) -> &mut Link {
        &mut self.link
    }

    /// When time alone could next change something.
    pub fn deadline_ms(&self) -> Option<u64> {
        [
            self.link.deadline_ms(),
            self.game.deadline_ms(),
            self.panel.deadline_ms(),
            self.next_beat_ms,
        ]
        .into_iter()
        .flatten()
        .min()
    }
}
