//! What a page may ask of the clock. Players are counted from 0.

use adoube_clock::{MAX_TIME_MS, ParseError, TimeControl};
use anyhow::{Result, anyhow, ensure};
use serde::Deserialize;

use super::sitting::Sitting;

#[derive(Deserialize)]
#[serde(tag = "type", rename_all = "camelCase")]
enum Request {
    /// With one control for all, or one for each.
    Set {
        names: Vec<String>,
        controls: Vec<String>,
    },
    Press {
        player: usize,
    },
    Pause,
    Resume,
    Undo,
    DropOut {
        player: usize,
    },
    AddTime {
        player: usize,
        ms: i32,
    },
    SetTime {
        player: usize,
        ms: u32,
    },
    SetMoves {
        player: usize,
        moves: u16,
    },
}

/// Gives the type of the reply, if one is due. A refused request changes nothing.
pub fn carry_out(json: &str, now_ms: u64, sitting: &mut Sitting) -> Result<Option<&'static str>> {
    let request = serde_json::from_str(json)
        .map_err(|error| anyhow!("that request cannot be read: {error}"))?;
    sitting.advance(now_ms);
    match request {
        Request::Set { names, controls } => {
            *sitting = Sitting::new(&names, control(&controls)?)?;
            return Ok(Some("set"));
        }
        Request::Press { player } => sitting.press(now_ms, player)?,
        Request::Pause => sitting.pause(now_ms),
        Request::Resume => sitting.resume(now_ms)?,
        Request::Undo => sitting.undo(now_ms)?,
        Request::DropOut { player } => sitting.drop_out(now_ms, player)?,
        Request::AddTime { player, ms } => {
            let left_ms = sitting.clock().dial(now_ms, player).left_ms;
            check_time(left_ms.saturating_add_signed(ms))?;
            sitting.correct(now_ms, player, |it| it.add_time(now_ms, player, ms))?;
        }
        Request::SetTime { player, ms } => {
            check_time(ms)?;
            sitting.correct(now_ms, player, |it| it.set_time(now_ms, player, ms))?;
        }
        Request::SetMoves { player, moves } => {
            sitting.correct(now_ms, player, |it| it.set_moves(player, moves))?;
        }
    }
    Ok(None)
}

/// Each player's control is read by itself first, so that an error points into what was typed.
fn control(texts: &[String]) -> Result<TimeControl> {
    if let [text] = texts {
        return Ok(text.parse()?);
    }
    let mut spellings = Vec::new();
    for (number, text) in (1..).zip(texts) {
        let control: TimeControl = text
            .parse()
            .map_err(|error| anyhow!("for player {number}, {error}"))?;
        spellings.push(control.to_string());
    }
    Ok(spellings.join(" vs ").parse()?)
}

fn check_time(ms: u32) -> Result<()> {
    ensure!(ms <= MAX_TIME_MS, ParseError::TooLong);
    Ok(())
}
