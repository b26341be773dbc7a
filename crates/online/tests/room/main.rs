//! Both ends of a room, with no network between them.

mod guests;
mod judging;
mod links;
