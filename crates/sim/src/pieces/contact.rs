//! Pieces as discs, which push each other out of the way.

use glam::Vec2;

use super::{PieceId, Pieces, on_table};

/// The furthest that a piece moves between two looks at what it touches.
const STRIDE_MM: f32 = 2.0;

/// Bases that overlap by less than this only touch.
const GRAZE_MM: f32 = 0.01;

/// A jam of pieces gets this many pushes to sort itself out, and is then left overlapping.
const MAX_PUSHES: usize = 200;

impl Pieces {
    /// Slides a standing piece straight to a point, and tells `hit` of each piece that it pushes.
    pub(crate) fn drag(&mut self, id: PieceId, to: Vec2, mut hit: impl FnMut(PieceId)) {
        while let Some(at) = self.at(id).filter(|&at| at != to) {
            let room_mm = self.room.filter(|room| room.0 == id).map_or(0.0, |it| it.1);
            let next = at.move_towards(to, room_mm.max(STRIDE_MM));
            let left_mm = room_mm - at.distance(next);
            self.shift(id, next);
            self.room = Some((id, left_mm));
            if left_mm <= 0.0 {
                self.push_neighbours(id).into_iter().for_each(&mut hit);
                self.room = Some((id, self.room_mm(id)));
            }
        }
    }

    /// Has a piece push away those that it overlaps, and them others. Gives the first kind.
    pub(super) fn push_neighbours(&mut self, id: PieceId) -> Vec<PieceId> {
        let hit = self.push_from(id, id);
        let mut pushers = hit.clone();
        for _ in 0..MAX_PUSHES {
            let Some(pusher) = pushers.pop() else { break };
            pushers.extend(self.push_from(pusher, id));
        }
        hit
    }

    /// Moves every piece but `fixed` just clear of `pusher`, and gives those that had to move.
    fn push_from(&mut self, pusher: PieceId, fixed: PieceId) -> Vec<PieceId> {
        let overlapping = self.gaps(pusher).filter(|gap| gap.mm < -GRAZE_MM);
        let pushed: Vec<_> = overlapping.filter(|gap| gap.other != fixed).collect();
        for gap in &pushed {
            let away = gap.offset.normalize_or(Vec2::X);
            self.shift(gap.other, on_table(gap.other_at - away * gap.mm));
        }
        pushed.into_iter().map(|gap| gap.other).collect()
    }

    /// How far a piece can go in any direction and touch nothing.
    fn room_mm(&self, id: PieceId) -> f32 {
        self.gaps(id).map(|gap| gap.mm).fold(f32::MAX, f32::min)
    }

    fn gaps(&self, id: PieceId) -> impl Iterator<Item = Gap> {
        let this = self.get(id).zip(self.at(id));
        self.all.iter().filter_map(move |other| {
            let (this, at) = this.filter(|_| other.id != id)?;
            let other_at = Vec2::from(other.at_mm?);
            let offset = other_at - at;
            let apart_mm = offset.length_squared().sqrt();
            Some(Gap {
                other: other.id,
                other_at,
                offset,
                mm: apart_mm - self.surface.touching_mm(this.piece, other.piece),
            })
        })
    }
}

/// The space from one standing piece to another.
struct Gap {
    other: PieceId,
    other_at: Vec2,
    /// From centre to centre.
    offset: Vec2,
    /// From base to base, which is negative if they overlap.
    mm: f32,
}
