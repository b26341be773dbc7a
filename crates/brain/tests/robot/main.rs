//! The robot on a simulated gantry: its magnet tows the pieces, trips the sensors and drops things.

mod controllers;
mod dropping;
mod games;
mod halting;
mod helping;
mod interrupting;
mod keypad;
#[path = "../play/lessons.rs"]
#[allow(dead_code, reason = "the tests of play by hand use the rest")]
mod lessons;
mod online;
mod playing;
mod power;
mod quick;
mod robot;
mod sensing;
#[path = "../play/server.rs"]
mod server;
#[path = "../play/table.rs"]
#[allow(dead_code, reason = "the tests of play by hand use the rest")]
mod table;
mod teaching;
