//! From the states in reports to what has happened.

use alloc::vec::Vec;

use adoube_board::{Board, Sensing};
use adoube_sense::Reading;
use adoube_wire::{Controls, Report, Sensors, Switches, Tags};
use shakmaty::{Bitboard, Piece};

use super::{Button, LinkEvent};

/// A contact that changes again within this time, by the chip's clock, is bouncing.
const BOUNCE_MS: u32 = 30;

#[derive(Debug)]
pub(super) struct Inputs {
    latest: Option<Report>,
    keys: [Contact; 64],
    buttons: [Contact; 3],
    /// When the ready switch changed, until it has settled.
    ready_moved_ms: Option<u32>,
    is_ready: bool,
}

/// A key or a button.
#[derive(Clone, Copy, Debug, Default)]
struct Contact {
    opened_ms: Option<u32>,
}

impl Inputs {
    pub(super) fn new() -> Self {
        Self {
            latest: None,
            keys: [Contact::default(); 64],
            buttons: [Contact::default(); 3],
            ready_moved_ms: None,
            is_ready: false,
        }
    }

    pub(super) fn latest(&self) -> Option<&Report> {
        self.latest.as_ref()
    }

    /// What is new in a report that was sent at `sent_ms` by the host's clock.
    pub(super) fn read(&mut self, sent_ms: u64, report: Report, board: &Board) -> Vec<LinkEvent> {
        // A key or button that is down in the first report is stuck, or was meant for another host.
        let is_first = self.latest.is_none();
        let before = self.latest.replace(report).unwrap_or(report);
        let changed_ms = report.sent_ms.wrapping_sub(report.age_ms);

        let mut events = Vec::new();
        if is_first && board.has_ready_switch() {
            self.is_ready = report.controls.ready;
            events.push(LinkEvent::Ready(self.is_ready));
        }
        if before.controls.ready != report.controls.ready {
            self.ready_moved_ms = Some(changed_ms);
        }
        events.extend(self.settle_ready(&report).map(LinkEvent::Ready));
        if is_first || before.sensors != report.sensors {
            let at_ms = sent_ms.saturating_sub(report.age_ms.into());
            let readings = self.readings(changed_ms, before.sensors, report.sensors, board);
            events.extend(
                readings
                    .into_iter()
                    .map(|reading| LinkEvent::Sensed { at_ms, reading }),
            );
        }
        let states = buttons(before.controls)
            .into_iter()
            .zip(buttons(report.controls));
        for (contact, ((button, was_closed), (_, is_closed))) in self.buttons.iter_mut().zip(states)
        {
            if was_closed != is_closed && contact.is_press(changed_ms, is_closed) {
                events.push(LinkEvent::Button(button));
            }
        }
        events
    }

    /// The ready switch's new position, once it has kept it.
    fn settle_ready(&mut self, report: &Report) -> Option<bool> {
        self.ready_moved_ms
            .take_if(|moved_ms| report.sent_ms.wrapping_sub(*moved_ms) >= BOUNCE_MS)?;
        let was_ready = core::mem::replace(&mut self.is_ready, report.controls.ready);
        (was_ready != self.is_ready).then_some(self.is_ready)
    }

    fn readings(
        &mut self,
        chip_ms: u32,
        before: Sensors,
        after: Sensors,
        board: &Board,
    ) -> Vec<Reading> {
        match (board.sensing(), before, after) {
            (Sensing::Occupancy, _, Sensors::Switches(switches)) => {
                [Reading::Occupancy(closed(switches, board))].into()
            }
            (Sensing::Identity, _, Sensors::Tags(tags)) => {
                [Reading::Pieces(placement(tags, board))].into()
            }
            (Sensing::Keys, Sensors::Switches(before), Sensors::Switches(after)) => {
                let after = closed(after, board);
                (closed(before, board) ^ after)
                    .into_iter()
                    .filter(|&key| self.keys[key.to_usize()].is_press(chip_ms, after.contains(key)))
                    .map(Reading::Press)
                    .collect()
            }
            _ => Vec::new(),
        }
    }
}

impl Contact {
    /// Takes a change. A press counts from its first contact, so debouncing adds no delay.
    fn is_press(&mut self, chip_ms: u32, is_closed: bool) -> bool {
        if !is_closed {
            self.opened_ms = Some(chip_ms);
        }
        is_closed
            && self
                .opened_ms
                .is_none_or(|ms| chip_ms.wrapping_sub(ms) >= BOUNCE_MS)
    }
}

fn buttons(controls: Controls) -> [(Button, bool); 3] {
    [
        (Button::Stop, controls.stop),
        (Button::Hint, controls.hint),
        (Button::Confirm, controls.confirm),
    ]
}

fn closed(switches: Switches, board: &Board) -> Bitboard {
    let sensors = board.sensor_squares().into_iter().zip(switches.iter());
    sensors
        .filter_map(|(square, is_closed)| is_closed.then_some(square))
        .collect()
}

fn placement(tags: Tags, board: &Board) -> shakmaty::Board {
    let mut placement = shakmaty::Board::empty();
    for (square, tag) in board.sensor_squares().into_iter().zip(tags.iter()) {
        if let Some(piece) = tag.and_then(|tag| Piece::from_char(tag.letter())) {
            placement.set_piece_at(square, piece);
        }
    }
    placement
}
