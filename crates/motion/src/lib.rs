//! Plans how one magnet under a chessboard moves the pieces without one touching another.
//!
//! A [`Layout`] holds a machine's measurements, and a [`Table`] knows where every piece stands on
//! it. Asked for a move or a position, the table gives a [`Plan`] that has passed [`check()`].
//! Places are in millimetres from the outer corner of a1, with x towards the h-file.
//!
//! ```
//! use adoube_motion::{Budget, Layout, Sizes, Speeds, Table};
//! use shakmaty::{Board, Chess, san::San};
//!
//! let layout = Layout::new(Sizes::uniform(50.0, 37.0), Speeds::default())?;
//! let table = Table::new(&layout, &Board::new())?;
//! let knight = "Nf3".parse::<San>().unwrap().to_move(&Chess::new()).unwrap();
//! let plan = table.plan_move(knight, Budget::FULL)?;
//! assert!(plan.drags.len() > 1, "a pawn has to step aside");
//! # Ok::<(), adoube_motion::Error>(())
//! ```

#![no_std]

extern crate alloc;

mod check;
mod drive;
mod error;
mod jobs;
mod layout;
mod measures;
mod nudge;
mod parking;
mod polish;
mod route;
mod scene;
mod schedule;
mod slide;
mod table;

pub use check::check;
pub use drive::{Drive, DriveState, Halt, Refusal, Step, WiredDrive};
pub use error::Error;
pub use glam::Vec2;
pub use layout::Layout;
pub use measures::{Budget, Sizes, Speeds};
pub use table::{Drag, Man, Plan, Table};
