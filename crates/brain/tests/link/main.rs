//! The real host's end and the real firmware logic, joined by a cable that can be bad.

mod boards;
mod connecting;
mod games;
mod lights;
mod motion;
mod pair;
mod panel;
mod sensing;
mod slow_chip;
mod wiring;
