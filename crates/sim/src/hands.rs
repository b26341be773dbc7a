//! The hands: they take what is asked of them in order, and take their time over it.

use std::collections::{BTreeMap, VecDeque};

use shakmaty::{Board, Piece, Square};

use crate::pieces::Pieces;
use crate::routine::{Motion, Routine, Step};
use crate::{PieceId, Place};

/// The most gestures that can wait their turn.
pub const MAX_QUEUED_GESTURES: usize = 256;

/// A player making a move.
const ORDINARY: Pace = Pace {
    step_ms: 40,
    air_ms: 200,
    vacant_ms: 150,
    landed_ms: 200,
};

/// Someone setting up. Even 64 pieces off and 64 on take under five seconds, and a square that
/// bounces for 25 ms is still seen empty for 80.
const BRISK: Pace = Pace {
    step_ms: 20,
    air_ms: 0,
    vacant_ms: 105,
    landed_ms: 20,
};

/// Something that a hand does to a piece. A piece that is not yet in hand is lifted first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Gesture {
    /// Picks it up, from wherever it is, the magnet included.
    Lift(PieceId),
    /// Slides it over a square, whose sensor feels it, or holds it over none.
    Over(PieceId, Option<Square>),
    /// Puts it on a square, or in the tray. A piece that stands there is taken off first.
    Put(PieceId, Option<Square>),
    /// Stands it on a point, in millimetres from the outer corner of a1. Others are eased aside.
    PutAt(PieceId, [i16; 2]),
}

impl Gesture {
    pub(crate) fn piece(self) -> PieceId {
        let (Self::Lift(id) | Self::Over(id, _) | Self::Put(id, _) | Self::PutAt(id, _)) = self;
        id
    }
}

/// Why a gesture is refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum HandError {
    /// No piece has this id.
    #[error("There is no piece number {}.", .0.0)]
    NoSuchPiece(PieceId),
    /// [`MAX_QUEUED_GESTURES`] are waiting already.
    #[error("The hand cannot keep up. Wait a moment.")]
    TooManyGestures,
}

/// Something asked of the hands. It is planned when its turn comes, from where the pieces are then.
#[derive(Debug)]
pub(crate) enum Task {
    Gesture(Gesture),
    Swap(Square, Piece),
    Arrange(Board),
}

/// The least time that things take.
struct Pace {
    /// From one step to the next.
    step_ms: u64,
    /// From lifting a piece to putting it down.
    air_ms: u64,
    /// From one piece leaving a square to the next one landing there.
    vacant_ms: u64,
    /// From putting a piece down to the next step.
    landed_ms: u64,
}

#[derive(Debug, Default)]
pub(crate) struct Hands {
    tasks: VecDeque<Task>,
    routine: Routine,
    /// No step is taken before this.
    ready_ms: u64,
    /// The helping hand, which would be in a robot's way, takes none before this.
    helper_ready_ms: u64,
    lifted_ms: BTreeMap<PieceId, u64>,
    vacated_ms: BTreeMap<Square, u64>,
}

impl Hands {
    pub(crate) fn is_full(&self) -> bool {
        self.tasks.len() >= MAX_QUEUED_GESTURES
    }

    /// Queues a task. In a full queue it takes the place of the last one.
    pub(crate) fn push(&mut self, task: Task) {
        self.tasks.truncate(MAX_QUEUED_GESTURES - 1);
        self.tasks.push_back(task);
    }

    /// Keeps the helping hand away until a time. Gestures that are queued behind it wait too.
    pub(crate) fn hold_helper_until(&mut self, until_ms: u64) {
        self.helper_ready_ms = until_ms;
    }

    /// When the hands next act, which may be long past; `None` if they have nothing to do.
    pub(crate) fn due_ms(&self) -> Option<u64> {
        let Some(step) = self.routine.steps.front() else {
            return Some(self.ready_for_ms(matches!(self.tasks.front()?, Task::Gesture(_))));
        };
        let ready_ms = Some(self.ready_for_ms(self.routine.is_gesture));
        let vacated_ms = match step.motion {
            Motion::Land(square) => self.vacated_ms.get(&square),
            Motion::SetDown(_) => None,
            Motion::Raise | Motion::Slide(_) | Motion::Stow => return ready_ms,
        };
        let pace = self.pace();
        let carried_ms = self.lifted_ms.get(&step.id).map(|ms| ms + pace.air_ms);
        let vacant_ms = vacated_ms.map(|ms| ms + pace.vacant_ms);
        ready_ms.max(carried_ms).max(vacant_ms)
    }

    /// Takes the next step if it is due, and tells which square that presses, and with what.
    pub(crate) fn act(&mut self, now_ms: u64, pieces: &mut Pieces) -> Option<(Square, Piece)> {
        while self.due_ms()? <= now_ms {
            if let Some(step) = self.routine.steps.pop_front() {
                return self.take(now_ms, step, pieces);
            }
            self.routine = match self.tasks.pop_front()? {
                Task::Gesture(gesture) => Routine::gesture(gesture, pieces),
                Task::Swap(square, piece) => Routine::swap(square, piece, pieces),
                Task::Arrange(target) => Routine::arrange(&target, pieces),
            };
        }
        None
    }

    fn take(&mut self, now_ms: u64, step: Step, pieces: &mut Pieces) -> Option<(Square, Piece)> {
        let before = pieces.get(step.id)?;
        let mut pressed = None;
        if let Place::Board(square) = before.place {
            self.vacated_ms.insert(square, now_ms);
            pressed = Some(square);
        }
        if !matches!(before.place, Place::Hand(_)) {
            self.lifted_ms.insert(step.id, now_ms);
        }
        self.ready_ms = now_ms + self.pace().step_ms;
        match step.motion {
            Motion::Raise => pieces.set_place(step.id, Place::Hand(before.place.square())),
            Motion::Slide(square) => pieces.slide(step.id, square),
            Motion::Stow => pieces.set_place(step.id, Place::Tray),
            Motion::Land(square) => pieces.set_place(step.id, Place::Board(square)),
            Motion::SetDown(at_mm) => pieces.set_down(step.id, at_mm.map(f32::from).into()),
        }
        if let Motion::Land(_) | Motion::SetDown(_) = step.motion {
            pressed = pieces.get(step.id)?.place.square();
            self.ready_ms = now_ms + self.pace().landed_ms;
        }
        Some((pressed.filter(|_| step.presses)?, before.piece))
    }

    fn ready_for_ms(&self, is_gesture: bool) -> u64 {
        if is_gesture {
            self.ready_ms
        } else {
            self.ready_ms.max(self.helper_ready_ms)
        }
    }

    fn pace(&self) -> &'static Pace {
        if self.routine.brisk {
            &BRISK
        } else {
            &ORDINARY
        }
    }
}
