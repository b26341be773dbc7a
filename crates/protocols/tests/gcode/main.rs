//! The G-code drives, joined to mock controllers.

mod any;
mod bench;
mod grbl;
mod marlin;
mod mocks;
mod storms;
