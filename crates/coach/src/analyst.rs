//! What the coach needs of an engine.

use alloc::string::String;
use alloc::vec;
use alloc::vec::Vec;
use core::ops::ControlFlow;

use adoube_engine::{Engine, Line, Study};

/// An engine that scores moves at full strength.
pub trait Analyst {
    /// The best `lines` moves in the last position of `study`, best first, each with its score and
    /// the play expected after it. There may be fewer if the moves or the nodes run out.
    ///
    /// It polls `stop`, and gives [`Halt::Stopped`] once that has returned `true`.
    fn lines(
        &mut self,
        study: &Study,
        lines: usize,
        stop: &mut dyn FnMut() -> bool,
    ) -> Result<Vec<Line>, Halt>;
}

/// Why a question has no answer.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Halt {
    /// The caller stopped it.
    #[error("the analysis was stopped")]
    Stopped,
    /// The engine broke down, or its answer makes no sense.
    #[error("the engine failed: {0}")]
    Failed(String),
    /// The question holds a move that is not legal.
    #[error("an illegal move cannot be judged")]
    IllegalMove,
}

impl Analyst for Engine<'_> {
    fn lines(
        &mut self,
        study: &Study,
        lines: usize,
        stop: &mut dyn FnMut() -> bool,
    ) -> Result<Vec<Line>, Halt> {
        let mut found = vec![Line::default(); lines];
        let mut stopped = false;
        let poll = || {
            stopped = stopped || stop();
            stopped
        };
        self.analyse(study, &mut found, poll, |_| ControlFlow::Continue(()));
        found.retain(|line| !line.moves.is_empty());
        if stopped {
            Err(Halt::Stopped)
        } else {
            Ok(found)
        }
    }
}
