//! A virtual sensor chessboard around the real firmware logic.
