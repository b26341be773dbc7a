//! The engine as its callers see it. Every search is seeded and limited by nodes.

mod answers;
mod draws;
mod game;
mod levels;
mod tactics;
