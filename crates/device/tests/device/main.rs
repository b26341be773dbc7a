//! A real `Device` on a simulated chip, judged by what happens at its pins.

mod bench;
mod carriage;
mod circuit;
mod conversation;
mod display;
mod hd44780;
mod lights;
mod motion;
mod safety;
mod scanning;
