//! Firmware logic for sensor chessboards, over embedded-hal.
