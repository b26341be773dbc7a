//! The dialogue with a real game, in virtual time.

mod asking;
mod commands;
mod commentary;
mod hands;
mod menu;
mod narration;
mod questions;
mod table;
mod typing;
mod whole_game;
