//! Nothing here needs the network or a real model. The benchmark shows that a real one hears.

mod hub;
mod loading;
mod made_up;
mod scoring;
