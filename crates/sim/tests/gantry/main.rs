//! The gantry and the pieces, driven through the wire as a host would drive them.

mod dragging;
mod faults;
mod hands;
mod host;
mod planned;
mod sensing;
