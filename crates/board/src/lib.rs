//! The checked description of a sensor chessboard.
