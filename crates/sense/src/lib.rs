//! Follows a game of chess from a board's sensor readings.
