//! Adoube's chess engine: search, evaluation and levels.
