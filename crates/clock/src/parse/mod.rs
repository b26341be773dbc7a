//! Reads a time control as people write it.

mod text;

use core::str::FromStr;

use arrayvec::ArrayVec;

use self::text::{Text, Time};
use crate::control::{
    Bonus, Control, MAX_BONUS_MS, MAX_COUNT, MAX_PERIODS, MAX_PLAYERS, MINUTE_MS, Period,
    SECOND_MS, TimeControl,
};
use crate::presets::PRESETS;

/// From here on a bare number is as likely to be PGN's seconds as minutes: 180+2, 300+3.
pub(crate) const LEAST_DOUBTFUL_MS: u32 = 180 * MINUTE_MS;
/// Up to here a bare number after a quota is as likely to be hours: 40/2.
pub(crate) const MOST_HOURS_LIKE_MS: u32 = 5 * MINUTE_MS / 2;

const INCREMENT: &[&str] = &["increment", "inc", "fischer"];
const DELAY: &[&str] = &["delay", "d"];
const BRONSTEIN: &[&str] = &["bronstein", "b"];
const OVERTIME: &[&str] = &["byo-yomi", "byoyomi", "byo", "canadian"];

/// Why a time control was refused. Each message has an example or the limit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ParseError {
    /// It cannot be read from this character on, counted from 1.
    #[error(
        "the time control cannot be read from character {0}: write minutes and seconds a move, such as 5+3, or a name such as rapid"
    )]
    Unreadable(usize),
    /// Such as `300+3`.
    #[error(
        "{0} could be minutes or seconds: give the unit, as in {0}m+3 or {0}s+3, or write 5+3 for 5 minutes"
    )]
    MinutesOrSeconds(u32),
    /// Such as `40/2`.
    #[error("the time could be hours or minutes: give the unit, as in 40/2h or 40/2m")]
    HoursOrMinutes,
    /// Such as `1:30`.
    #[error(
        "a time with one colon could be hours or minutes: write 1:30:00 or 1h30m, or else 1m30s"
    )]
    OneColon,
    /// Such as `5,3`, `5/3` or `5m 3s`.
    #[error(
        "the two numbers can be read in more than one way: write 5+3 for an increment, 5m30s or 5.5 for one time, or 20/30m for 20 moves in 30 minutes"
    )]
    TwoNumbers,
    /// A period follows one that lasts for the rest of the game.
    #[error("every period but the last needs its number of moves, as in 40/90+30, 30+30")]
    NoQuota,
    /// No time at all.
    #[error("the time cannot be zero: try 5+3")]
    NoTime,
    /// A time is beyond its limit.
    #[error("a time can be at most 100 hours, and an increment or delay at most an hour")]
    TooLong,
    /// A count is beyond its limit.
    #[error("a number of moves or of byo-yomi periods must be from 1 to {MAX_COUNT}")]
    Count,
    /// Too many periods or players.
    #[error("there can be at most {MAX_PERIODS} periods, and {MAX_PLAYERS} players")]
    TooMany,
    /// Only some players have an hourglass.
    #[error("an hourglass is for all players or none, as in hourglass 2 vs hourglass 1")]
    MixedHourglass,
}

impl FromStr for TimeControl {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let preset = PRESETS
            .iter()
            .find(|it| it.name.eq_ignore_ascii_case(text.trim()));
        let text = &mut Text::new(preset.map_or(text, |it| it.spelling));
        let mut controls = ArrayVec::new();
        loop {
            controls
                .try_push(control(text)?)
                .map_err(|_| ParseError::TooMany)?;
            if !text.eat(&["versus", "vs.", "vs", "v"]) {
                break;
            }
        }
        text.finish()?;
        let is_hourglass = |it: &Control| matches!(it, Control::Hourglass(_));
        if controls.iter().any(is_hourglass) && !controls.iter().all(is_hourglass) {
            return Err(ParseError::MixedHourglass);
        }
        Ok(Self(controls))
    }
}

fn control(text: &mut Text) -> Result<Control, ParseError> {
    if text.eat(&["count-up", "count up", "countup", "up"]) {
        return Ok(Control::CountUp);
    }
    text.has_decimal_comma = true;
    if text.eat(&["hourglass"]) {
        return Ok(Control::Hourglass(positive(main_time(text)?.ms)?));
    }
    let mut ahead = *text;
    if let Some(control) = overtime(&mut ahead)? {
        *text = ahead;
        return Ok(control);
    }
    periods(text).map(Control::Periods)
}

/// `10+5x30` or `10+25/5`. After `None` the text is left anywhere.
fn overtime(text: &mut Text) -> Result<Option<Control>, ParseError> {
    let Ok(Time { ms: main_ms, .. }) = main_time(text) else {
        return Ok(None);
    };
    text.eat(&["+", "|"]);
    text.eat(OVERTIME);
    let control = if let Some(periods) = text.count_before(&["x", "×", "*"])? {
        let period_ms = positive(text.time(SECOND_MS)?.ms)?;
        Control::ByoYomi {
            main_ms,
            periods,
            period_ms,
        }
    } else if let Some(moves) = text.count_before(&["/"])? {
        let block_ms = positive(main_time(text)?.ms)?;
        Control::Canadian {
            main_ms,
            moves,
            block_ms,
        }
    } else {
        return Ok(None);
    };
    text.eat(OVERTIME);
    Ok(Some(control))
}

fn periods(text: &mut Text) -> Result<ArrayVec<Period, MAX_PERIODS>, ParseError> {
    let mut periods = ArrayVec::<Period, MAX_PERIODS>::new();
    let mut has_bonus = false;
    loop {
        let is_us_style = text.eat(&["game", "sd", "g"]);
        let moves = if is_us_style {
            text.eat(&["/", "in"]);
            None
        } else {
            text.count_before(&["/", "moves in", "in"])?
        };
        text.has_decimal_comma &= moves.is_none();
        let time = main_time(text)?;
        let bonus = bonus(text)?;
        let has_next = text.eat(&[",", ";", ":", "then"]);
        text.eat(&["then"]);
        if let (Some(moves), true) = (moves, time.is_bare) {
            if periods.is_empty() && !has_next && bonus.is_none() && moves != 40 {
                return Err(ParseError::TwoNumbers);
            } else if time.ms <= MOST_HOURS_LIKE_MS {
                return Err(ParseError::HoursOrMinutes);
            }
        }
        // In 40/120, SD/30;d10 the delay is for the whole game.
        if let Some(bonus) = bonus.filter(|_| is_us_style && !has_bonus) {
            periods.iter_mut().for_each(|earlier| earlier.bonus = bonus);
        }
        has_bonus |= bonus.is_some();
        let period = Period {
            moves,
            time_ms: time.ms,
            bonus: bonus.unwrap_or(Bonus::NONE),
        };
        positive(period.time_ms + period.bonus.ms())?;
        periods.try_push(period).map_err(|_| ParseError::TooMany)?;
        match (has_next, moves) {
            (false, _) => return Ok(periods),
            (true, None) => return Err(ParseError::NoQuota),
            (true, Some(_)) => {}
        }
    }
}

/// `+3`, `|3`, ` 3`, `;d5`, ` inc 30` or `+5 bronstein`.
fn bonus(text: &mut Text) -> Result<Option<Bonus>, ParseError> {
    let mut ahead = *text;
    let is_parted = ahead.eat(&[";", ","]);
    let has_sign = ahead.eat(&["+", "|"]);
    let named = bonus_kind(&mut ahead);
    if named.is_some() {
        ahead.eat(&["/"]);
    } else if !has_sign && (is_parted || !ahead.is_at_digit()) {
        return Ok(None);
    }
    *text = ahead;
    let ms = text.time(SECOND_MS)?.ms;
    let kind = named
        .or_else(|| bonus_kind(text))
        .unwrap_or(Bonus::Increment);
    match ms {
        0 => Ok(Some(Bonus::NONE)),
        1..=MAX_BONUS_MS => Ok(Some(kind(ms))),
        _ => Err(ParseError::TooLong),
    }
}

fn bonus_kind(text: &mut Text) -> Option<fn(u32) -> Bonus> {
    let increment: fn(u32) -> Bonus = Bonus::Increment;
    [
        (INCREMENT, increment),
        (DELAY, Bonus::Delay),
        (BRONSTEIN, Bonus::Bronstein),
    ]
    .into_iter()
    .find_map(|(words, kind)| text.eat(words).then_some(kind))
}

fn main_time(text: &mut Text) -> Result<Time, ParseError> {
    match text.time(MINUTE_MS)? {
        Time { ms, is_bare: true } if ms >= LEAST_DOUBTFUL_MS => {
            Err(ParseError::MinutesOrSeconds(ms / MINUTE_MS))
        }
        time => Ok(time),
    }
}

fn positive(ms: u32) -> Result<u32, ParseError> {
    Some(ms).filter(|&ms| ms > 0).ok_or(ParseError::NoTime)
}
