//! The order of sensors and of LEDs: a few words for a regular one, and otherwise a list.

use alloc::{format, vec::Vec};

use shakmaty::{Bitboard, Square};

use super::FileError;
use super::document::Section;
use super::error::shortened;
use super::keys::{CORNERS, DIRECTIONS, SPARE_LED};
use super::value::Value;
use crate::{Corner, Direction, Lights, Walk, limits};

/// A regular strip: a walk, and the LEDs along it that light no square.
#[derive(Clone, Copy)]
pub(super) struct Spacing {
    pub walk: Walk,
    pub spare_at_start: u8,
    pub spare_between_squares: u8,
    pub spare_at_turns: u8,
}

impl Spacing {
    /// How these LEDs are spaced, if they are regular.
    pub(super) fn of(lights: &Lights) -> Option<Self> {
        let mut squares = Square::ALL;
        squares.sort_by_key(|&square| lights.leds(square).start);
        let spare_before = |place: usize| {
            let [before, here] = [place - 1, place].map(|place| lights.leds(squares[place]));
            u8::try_from(here.start.checked_sub(before.end)?).ok()
        };
        let spacing = Self {
            walk: Walk::through(&squares)?,
            spare_at_start: lights.first_leds[squares[0].to_usize()],
            spare_between_squares: spare_before(1)?,
            spare_at_turns: spare_before(8)?,
        };
        let first_leds = spacing.first_leds(lights.leds_per_square);
        (first_leds == lights.first_leds.map(usize::from)).then_some(spacing)
    }

    fn first_leds(self, leds_per_square: u8) -> [usize; 64] {
        let mut first_leds = [0; 64];
        let mut next = 0;
        for (place, square) in self.walk.squares().into_iter().enumerate() {
            next += usize::from(match place {
                0 => self.spare_at_start,
                _ if place % 8 == 0 => self.spare_at_turns,
                _ => self.spare_between_squares,
            });
            first_leds[square.to_usize()] = next;
            next += usize::from(leds_per_square);
        }
        first_leds
    }
}

/// The square of each sensor.
pub(super) fn read_sensor_squares(section: &Section) -> Result<[Square; 64], FileError> {
    let Some(list) = section.get("squares") else {
        return Ok(read_walk(section)?.squares());
    };
    let squares: Option<Vec<Square>> = read_list(list)?.into_iter().collect();
    squares.and_then(|it| it.try_into().ok()).ok_or_else(|| {
        let cause = format!("only a list of LEDs can hold \"{SPARE_LED}\"");
        list.error(cause, "list the 64 squares and nothing else")
    })
}

/// The first LED of each square, and how many LEDs that accounts for.
pub(super) fn read_first_leds(
    section: &Section,
    leds_per_square: u8,
) -> Result<([usize; 64], usize), FileError> {
    let Some(list) = section.get("squares") else {
        let spare = |key| section.or(key, 0, |it| it.number(limits::SPARE_LEDS));
        let spacing = Spacing {
            walk: read_walk(section)?,
            spare_at_start: spare("spare_at_start")?,
            spare_between_squares: spare("spare_between_squares")?,
            spare_at_turns: spare("spare_at_turns")?,
        };
        let first_leds = spacing.first_leds(leds_per_square);
        let last = first_leds.into_iter().max().unwrap_or_default();
        return Ok((first_leds, last + usize::from(leds_per_square)));
    };
    let mut first_leds = [0; 64];
    let mut next = 0;
    for square in read_list(list)? {
        if let Some(square) = square {
            first_leds[square.to_usize()] = next;
        }
        next += square.map_or(1, |_| usize::from(leds_per_square));
    }
    Ok((first_leds, next))
}

fn read_walk(section: &Section) -> Result<Walk, FileError> {
    Ok(Walk {
        corner: section.or("corner", Corner::A1, |it| it.word(CORNERS))?,
        direction: section.or("direction", Direction::AlongRanks, |it| it.word(DIRECTIONS))?,
        serpentine: section.or("serpentine", false, Value::flag)?,
    })
}

/// Every square once, with `None` for each spare LED.
fn read_list(list: Value) -> Result<Vec<Option<Square>>, FileError> {
    let texts = list.list(Value::text)?;
    let is_gap = |letter: char| letter.is_whitespace() || letter == ',';
    let words = texts.iter().flat_map(|text| text.split(is_gap));
    let read = |word: &str| match word.to_ascii_lowercase().parse() {
        Ok(square) => Ok(Some(square)),
        Err(_) if word == SPARE_LED => Ok(None),
        Err(_) => {
            let cause = format!("`squares` holds \"{}\"", shortened(word));
            Err(list.error(cause, "name squares from a1 to h8"))
        }
    };
    let entries: Result<Vec<_>, _> = words.filter(|word| !word.is_empty()).map(read).collect();
    let entries = entries?;

    let mut listed = Bitboard::EMPTY;
    let mut twice = None;
    for &square in entries.iter().flatten() {
        twice = twice.or(listed.contains(square).then_some(square));
        listed.add(square);
    }
    let (cause, suggestion) = match (twice, (!listed).first()) {
        (None, None) => return Ok(entries),
        (Some(twice), Some(missing)) => (
            format!("`squares` has {twice} twice"),
            format!("should one be {missing}?"),
        ),
        (Some(twice), None) => (format!("`squares` has {twice} twice"), "remove one".into()),
        (None, Some(missing)) => (
            format!("`squares` lacks {missing}"),
            "list all 64, or let `adoube setup` learn them".into(),
        ),
    };
    Err(list.error(cause, suggestion))
}
