//! Follows a game of chess from a board's sensor readings.
//!
//! A [`Tracker`] is given readings and the time, and calls the moves. It keeps many explanations
//! of what the hands did, each with a cost, and believes the cheapest. It needs no allocator and
//! no floating point, and its size does not grow with the game.
//!
//! ```
//! use adoube_sense::{Event, Input, Reading, Settings, Tracker};
//! use shakmaty::{Chess, Position, Square};
//!
//! let start = Chess::default();
//! let mut occupied = start.board().occupied();
//! let mut tracker = Tracker::new(0, start, Settings::default());
//! let mut events = Vec::new();
//! let mut note = |_at_ms, event| events.push(event);
//!
//! tracker.handle(0, Input::Sensed(Reading::Occupancy(occupied)), &mut note)?;
//! for (at_ms, square) in [(1_000, Square::G1), (1_500, Square::F3)] {
//!     occupied.toggle(square);
//!     tracker.handle(at_ms, Input::Sensed(Reading::Occupancy(occupied)), &mut note)?;
//! }
//! tracker.advance(1_600, &mut note);
//! assert!(matches!(events[..], [Event::Move(m, 1_500)] if m.to() == Square::F3));
//! # Ok::<(), adoube_sense::IllegalMove>(())
//! ```
#![no_std]

mod beam;
mod costs;
mod debounce;
mod diary;
mod evidence;
mod fen;
mod footprint;
mod gestures;
mod health;
mod input;
mod keypad;
mod ledger;
mod pace;
mod ramp;
mod reading;
mod repair;
mod touch_move;
pub mod trace;
mod tracker;
mod waits;

pub use evidence::differences;
pub use fen::{FenError, parse_fen, still_playable};
pub use footprint::{Footprint, Leg};
pub use gestures::promotion_squares;
pub use health::{Fault, Wire};
pub use input::{Event, IllegalMove, Input, Settings};
pub use reading::Reading;
pub use repair::{Repair, Step};
pub use touch_move::Obligation;
pub use tracker::{Promotion, Situation, Tracker};
