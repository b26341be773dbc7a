//! The dialogue with a real game, in virtual time.
