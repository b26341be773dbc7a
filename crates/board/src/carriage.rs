//! What every gantry has, whatever turns its motors.

use crate::{Layout, OutOfReach};

/// How far and how fast a magnet moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Carriage {
    /// How far it can go from where it homes, along x and y.
    pub travel_mm: [u16; 2],
    /// Its speed with no piece.
    pub speed_mm_s: u16,
    /// Its speed while it drags one.
    pub drag_speed_mm_s: u16,
    /// How quickly it gathers and loses speed.
    pub acceleration_mm_s2: u16,
    /// How long the magnet takes to grip or to let go.
    pub settle_ms: u16,
}

impl Carriage {
    /// Whether it can go to a place.
    pub fn reach(&self, place_mm: [f32; 2]) -> Result<(), OutOfReach> {
        OutOfReach::check(place_mm, self.travel_mm)
    }
}

impl Layout {
    /// The carriage of its own gantry or of its controller's, if it has either.
    pub fn carriage(&self) -> Option<Carriage> {
        let own = self.gantry.map(|it| Carriage {
            travel_mm: it.travel_mm,
            speed_mm_s: it.speed_mm_s,
            drag_speed_mm_s: it.drag_speed_mm_s,
            acceleration_mm_s2: it.acceleration_mm_s2,
            settle_ms: it.settle_ms,
        });
        own.or(self.controller.as_ref().map(|it| Carriage {
            travel_mm: it.travel_mm,
            speed_mm_s: it.speed_mm_s,
            drag_speed_mm_s: it.drag_speed_mm_s,
            acceleration_mm_s2: it.acceleration_mm_s2,
            settle_ms: it.settle_ms,
        }))
    }
}
