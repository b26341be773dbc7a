//! Messages between Adoube and a board's firmware.
