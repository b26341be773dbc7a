//! Turns a game's meanings into sentences, and typed words into commands.
