//! Joins a game of chess to a sensor board.
