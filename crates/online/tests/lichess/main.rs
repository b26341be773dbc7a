//! The client between a real game and the mock Lichess, in virtual time.

mod broadcast;
mod correspondence;
mod faults;
mod moves;
mod network;
mod pair;
mod pairing;
mod playing;
#[path = "../../../adoube/examples/mock_lichess/site/mod.rs"]
#[allow(dead_code, unused_imports, reason = "its server uses the rest")]
mod site;
mod storm;
