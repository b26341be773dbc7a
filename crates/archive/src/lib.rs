//! Keeps games in SQLite and writes them as PGN.
