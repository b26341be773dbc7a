//! The magnet and its carriage: what can be done to them, and seen of them.

use adoube_board::Board as Description;
use adoube_wire::Point;
use glam::{Affine2, Vec2};
use shakmaty::Piece;

use super::VirtualBoard;
use crate::pieces::on_table;
use crate::{MagnetView, Mounting, Place, Tally};

/// How long the magnet must have been still and empty before the helping hand reaches in.
const CALM_MS: u64 = 500;

/// The ways from a carriage's steps to its gantry's millimetres, and from those to the board's.
#[derive(Clone, Copy, Debug)]
pub(super) struct Frames {
    /// There are no steps unless our own firmware turns the motors.
    from_steps: Option<Affine2>,
    to_board: Affine2,
}

impl Frames {
    pub(super) fn of(description: &Description, mounting: &Mounting) -> Option<Self> {
        let from_steps = description.gantry().map(|gantry| {
            let step_mm = Vec2::from(gantry.millimetres(Point::new(1, 1)));
            let origin = Vec2::splat(gantry.home().back_off_steps.into());
            Affine2::from_scale(step_mm) * Affine2::from_translation(-origin)
        });
        Some(Self {
            from_steps,
            to_board: mounting.frame(description)?,
        })
    }
}

impl VirtualBoard {
    /// The magnet, if there is a gantry under the board.
    pub fn magnet(&self) -> Option<MagnetView> {
        self.frames.map(|_| self.magnet.view())
    }

    /// The magnet's drags, drops and collisions so far.
    pub fn tally(&self) -> Tally {
        self.magnet.tally()
    }

    /// Has exactly these pieces stand beside the board, at once, each at a point in the board's
    /// millimetres. They come from the tray, and what was parked before goes there first.
    pub fn park(&mut self, now_ms: u64, parked: impl IntoIterator<Item = (Piece, [f32; 2])>) {
        self.advance(now_ms);
        self.pieces.stow_all(Place::Parked);
        for (piece, at_mm) in parked {
            let id = self.pieces.in_tray(piece);
            self.pieces.set_down(id, at_mm.into());
        }
        self.altered = true;
    }

    /// Has the magnet drop a piece, somewhere in the next square and a half that it tows one.
    pub fn drop_next(&mut self, now_ms: u64) {
        self.advance(now_ms);
        self.magnet.drop_next();
    }

    /// Slips the carriage along the gantry's x and y without the chip knowing. Homing puts it
    /// right. A carriage that is [moved from outside](Self::move_magnet) has no steps to miss.
    pub fn miss_steps(&mut self, now_ms: u64, slip_mm: [f32; 2]) {
        self.advance(now_ms);
        if let Some((at, _)) = self.carriage_mm().filter(|_| self.outside.is_none()) {
            self.put_carriage(on_table(at + Vec2::from(slip_mm)));
            self.follow_carriage();
            self.altered = true;
        }
    }

    /// Mounts the gantry otherwise than the description's calibration says. With no calibration,
    /// the error is against a travel that is centred under 50 mm squares.
    pub fn set_mounting(&mut self, now_ms: u64, mounting: Mounting) {
        self.advance(now_ms);
        self.mounting = Some(mounting);
        self.mount();
    }

    /// Takes the gantry out from under the board until it is [mounted](Self::set_mounting) again.
    /// Its motors still turn, but its magnet meets no piece or sensor and keeps no hand waiting.
    pub fn unmount_gantry(&mut self, now_ms: u64) {
        self.advance(now_ms);
        self.mounting = None;
        self.mount();
    }

    /// Takes the magnet straight to a point in the gantry's millimetres, and there has it grip or
    /// let go. This is for a controller other than our firmware, whose motors then no longer count.
    ///
    /// The sensors feel it only where it is left, so call this every few milliseconds of a move.
    pub fn move_magnet(&mut self, now_ms: u64, gantry_mm: [f32; 2], grips: bool) {
        self.advance(now_ms);
        let carriage = Some((on_table(gantry_mm.into()), grips));
        if carriage != self.outside {
            self.outside = carriage;
            self.follow_carriage();
            self.altered = true;
        }
    }

    /// Works out where the gantry lies, and has the magnet appear on its carriage.
    pub(super) fn mount(&mut self) {
        self.frames = self
            .mounting
            .and_then(|it| Frames::of(&self.description, &it));
        let at = self.carriage_on_board().map_or(Vec2::ZERO, |(at, _)| at);
        self.magnet.reset(at);
        self.follow_carriage();
        self.altered = true;
    }

    /// Brings the magnet to where its carriage has got to, with whatever it holds.
    pub(super) fn follow_carriage(&mut self) {
        let Some((at, grips)) = self.carriage_on_board() else {
            return;
        };
        let before = self.magnet.view();
        self.magnet.go(at, grips, &mut self.pieces);
        if grips || self.magnet.view() != before {
            self.hands.hold_helper_until(self.now_ms + CALM_MS);
        }
        self.altered |= grips != before.grips;
        let towed = self.magnet.view().holds.and_then(|id| self.pieces.get(id));
        if let Some(view) = towed
            && let Place::Board(square) = view.place
        {
            self.sensors.press(self.now_ms, square, view.piece);
        }
    }

    /// Follows the carriage between ticks, which matters only if its magnet has changed.
    pub(super) fn follow_grip(&mut self) {
        let grips = self.magnet.view().grips;
        if self.carriage_mm().is_some_and(|it| it.1 != grips) {
            self.follow_carriage();
        }
    }

    /// Where the carriage is on its gantry, and whether its magnet grips.
    pub(super) fn carriage_mm(&self) -> Option<(Vec2, bool)> {
        let frames = self.frames.as_ref()?;
        let (Some(from_steps), Some(carriage), None) =
            (frames.from_steps, self.circuit.carriage(), self.outside)
        else {
            return Some(self.outside.unwrap_or_default());
        };
        let steps = Vec2::new(carriage.position.x as f32, carriage.position.y as f32);
        Some((from_steps.transform_point2(steps), carriage.grips))
    }

    /// Pushes the carriage to the step nearest to a point of its gantry.
    pub(super) fn put_carriage(&mut self, at: Vec2) {
        if let Some(from_steps) = self.frames.and_then(|it| it.from_steps) {
            let steps = from_steps.inverse().transform_point2(at).round();
            self.circuit
                .push_carriage(Point::new(steps.x as i32, steps.y as i32));
        }
    }

    fn carriage_on_board(&self) -> Option<(Vec2, bool)> {
        let (at, grips) = self.carriage_mm()?;
        Some((on_table(self.frames?.to_board.transform_point2(at)), grips))
    }
}
