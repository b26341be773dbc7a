//! The clock, for a character display.

use alloc::format;
use alloc::string::{String, ToString};

use adoube_clock::digits;
use adoube_game::ClockFace;
use shakmaty::Color;

/// Both times in sixteen columns, White's on the left. A mark points at the one that runs.
pub fn clocks(face: &ClockFace) -> String {
    let [white, black] = [Color::White, Color::Black].map(|side| face.dials[side].left_ms);
    let [white, black] = [white, black].map(|ms| digits(ms).to_string());
    let mark = match face.running {
        Some(Color::White) => "<",
        Some(Color::Black) => ">",
        None if face.is_paused => "||",
        None => " ",
    };
    let room = 16_usize.saturating_sub(white.len() + black.len());
    format!("{white}{mark:^room$}{black}")
}
