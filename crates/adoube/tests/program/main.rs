//! The real program, run as a user would run it and reached over loopback.

mod bad_input;
mod bench;
mod commands;
mod harness;
mod plan;
mod playing;
mod replay;
mod routes;
mod socket;
