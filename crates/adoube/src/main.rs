//! A brain for physical chessboards.
fn main() {}
