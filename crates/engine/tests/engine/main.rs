//! The engine as its callers see it. Every search is seeded and limited by nodes.

mod analysis;
mod answers;
mod draws;
mod endings;
mod game;
mod levels;
mod pace;
mod tactics;
