//! Games on the mock Lichess.

#[cfg(unix)]
mod blind;
mod fair_play;
mod faults;
mod games;
#[path = "../../../examples/mock_lichess/server/mod.rs"]
mod server;
mod signing_in;
#[path = "../../../examples/mock_lichess/site/mod.rs"]
mod site;
mod sitting;
#[cfg(feature = "slow")]
mod waits;
