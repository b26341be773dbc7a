//! Keeps the LEDs, the status light and the display as they are wanted, by sending what differs.

use alloc::collections::VecDeque;
use alloc::{vec, vec::Vec};

use adoube_board::Board;
use adoube_wire::{Beep, Command, Paint, Rgb, Text};

/// All that a board shows.
#[derive(Debug)]
pub(super) struct Looks {
    /// Each LED, by number.
    pub(super) leds: Vec<Rgb>,
    /// The status light, if there is one.
    pub(super) status: Option<Rgb>,
    /// Each row of the display.
    pub(super) rows: Vec<Text>,
}

/// What a connected chip has been told to show.
#[derive(Debug)]
pub(super) struct Outputs {
    /// How it looks once `paints` and the request under way are done.
    shown: Looks,
    paints: VecDeque<Paint>,
    pub(super) beep: Option<Beep>,
}

impl Looks {
    /// A board that has just been configured.
    pub(super) fn dark(board: &Board) -> Self {
        let config = board.config();
        let row_count = config.panel.display.map_or(0, |display| display.rows);
        Self {
            leds: vec![Rgb::BLACK; config.led_count()],
            status: config.panel.status.map(|_| Rgb::BLACK),
            rows: (0..row_count).map(|row| Text::new(row, "")).collect(),
        }
    }
}

impl Outputs {
    pub(super) fn new(board: &Board) -> Self {
        Self {
            shown: Looks::dark(board),
            paints: VecDeque::new(),
            beep: None,
        }
    }

    /// The next change to the panel.
    pub(super) fn next_for_panel(&mut self, wanted: &Looks) -> Option<Command> {
        if let Some(beep) = self.beep.take() {
            return Some(Command::Beep(beep));
        }
        if self.shown.status != wanted.status {
            self.shown.status = wanted.status;
            return wanted.status.map(Command::Status);
        }
        let mut rows = self.shown.rows.iter_mut().zip(&wanted.rows);
        let (shown, wanted) = rows.find(|(shown, wanted)| shown != wanted)?;
        shown.clone_from(wanted);
        Some(Command::Display(wanted.clone()))
    }

    /// The next part of the picture. One picture is finished before the next is begun, so that
    /// lights which change faster than the cable can follow still show.
    pub(super) fn next_paint(&mut self, wanted: &Looks) -> Option<Paint> {
        if self.paints.is_empty() && self.shown.leds != wanted.leds {
            self.paints = Paint::between(&self.shown.leds, &wanted.leds).collect();
            self.shown.leds.clone_from(&wanted.leds);
        }
        self.paints.pop_front()
    }

    /// Takes back a paint that the chip was too busy for.
    pub(super) fn put_back(&mut self, paint: Paint) {
        self.paints.push_front(paint);
    }
}
