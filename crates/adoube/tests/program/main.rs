//! The real program, run as a user would run it and reached over loopback.

mod bad_input;
mod commands;
mod harness;
mod routes;
mod socket;
