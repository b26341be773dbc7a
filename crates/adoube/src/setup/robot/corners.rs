//! Steering the magnet under each corner square.

use adoube_board::{CORNER_SQUARES, Length, Robot};
use adoube_motion::{Step, Vec2};
use anyhow::Result;
use shakmaty::Square;

use super::feeling::find_centre;
use crate::bench::{Awaited, Bench, listing, read_pair};

/// Long enough to find the magnet with a piece, and too short to heat a coil.
const GRIP_MS: u64 = 5_000;

const HELP: &str = "\
The magnet will go near each corner square in turn, and you steer it to the middle. A piece that \
is put over it follows it, and shows where it is. Type:
  x+5, y-0.5   to move it by so many mm; a line can hold both
  120,40       to send it to that place
  grip         to have it pull for five seconds, so that a piece finds it
  back         to do the last corner again
  a1           to name the corner that it is under; White's near left is a1";

/// What the person can type.
#[derive(Debug, PartialEq)]
enum Order {
    Go(Vec2),
    Grip,
    Back,
    Name(Square),
}

/// The magnet of a homed gantry, which grips only while it moves.
pub struct Magnet<'b, 'a> {
    bench: &'b mut Bench<'a>,
    pub at: Vec2,
    travel: Vec2,
    /// What the sensors felt when it was last steered.
    felt: Vec<Square>,
}

impl Magnet<'_, '_> {
    /// Tows whatever it grips to the nearest place that it reaches, and gives the squares felt.
    pub fn tow(&mut self, to: Vec2) -> Result<Vec<Square>> {
        self.at = to.clamp(Vec2::ZERO, self.travel);
        self.bench.carry_out(&[Step::Tow(self.at)])?;
        Ok(self.bench.felt_squares())
    }

    fn gripping<T>(&mut self, work: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        self.bench.carry_out(&[Step::Grip])?;
        let outcome = work(self)?;
        self.bench.carry_out(&[Step::Release])?;
        Ok(outcome)
    }

    fn go(&mut self, to: Vec2) -> Result<()> {
        self.felt = self.gripping(|magnet| magnet.tow(to))?;
        let Vec2 { x, y } = self.at;
        let limit = if self.at == to {
            ""
        } else {
            ", the end of its travel"
        };
        let felt = match self.felt.len() {
            1..=4 => format!(" The sensors feel something on {}.", listing(&self.felt)),
            _ => String::new(),
        };
        self.bench
            .say(format!("It is at {x:.1},{y:.1}{limit}.{felt}"));
        Ok(())
    }

    /// Obeys the person until they name a corner that has not been `found`. `None` is a step back.
    fn steer(&mut self, found: &[(Square, Vec2)]) -> Result<Option<Square>> {
        let mut doubted = None;
        loop {
            match read_order(&self.bench.line(Awaited::Steering)?, self.at) {
                Some(Order::Go(to)) => self.go(to)?,
                Some(Order::Grip) => self.gripping(|magnet| {
                    magnet.bench.pause(GRIP_MS);
                    Ok(())
                })?,
                Some(Order::Back) => return Ok(None),
                Some(Order::Name(corner)) if found.iter().any(|it| it.0 == corner) => {
                    self.bench.say(format!(
                        "{corner} is measured already. Steer to another, or type back."
                    ));
                }
                Some(Order::Name(corner)) => match self.felt[..] {
                    [other] if other != corner && doubted.replace(corner) != Some(corner) => {
                        self.bench.say(format!(
                            "The sensors feel {other}, not {corner}. If you are sure, type {corner} again."
                        ));
                    }
                    _ => return Ok(Some(corner)),
                },
                None => self
                    .bench
                    .say("Type x+5, y-5, 120,40, grip or back, or else a1, h1, a8 or h8."),
            }
        }
    }

    /// Lets the corner's sensor put the magnet in its middle, if it can.
    fn refine(&mut self, corner: Square, square_mm: f32) -> Result<()> {
        let steered = self.at;
        let centre = self.gripping(|magnet| {
            let centre = find_centre(magnet, corner, square_mm)?;
            magnet.tow(centre.unwrap_or(steered))?;
            Ok(centre)
        })?;
        self.bench.say(match centre.map(|it| it.distance(steered)) {
            Some(mm) => format!("The sensor puts the middle of {corner} {mm:.1} mm from there."),
            None => format!("The sensor cannot find the middle of {corner}, so your place stands."),
        });
        Ok(())
    }
}

/// The robot with its corners measured. They may turn up in any order, as the board may lie any
/// way round.
pub fn measure(bench: &mut Bench, expected: &Robot, travel: Vec2, may_feel: bool) -> Result<Robot> {
    bench.say(HELP);
    let guesses = expected.corners.map(|it| Vec2::from(it.map(Length::mm)));
    let at = guesses[0].clamp(Vec2::ZERO, travel);
    bench.carry_out(&[Step::Travel(at)])?;
    let mut magnet = Magnet {
        bench,
        at,
        travel,
        felt: Vec::new(),
    };
    let mut found = Vec::new();
    while found.len() < CORNER_SQUARES.len() {
        let number = found.len() + 1;
        magnet.bench.say(format!("\nCorner {number} of 4."));
        magnet.go(next_guess(guesses, &found))?;
        let Some(corner) = magnet.steer(&found)? else {
            found.pop();
            continue;
        };
        if may_feel {
            magnet.refine(corner, expected.square.mm())?;
        }
        found.push((corner, magnet.at));
    }
    // That is the order of `CORNER_SQUARES`.
    found.sort_by_key(|&(corner, _)| corner);
    let to_a_hundredth = |mm: f32| Length::from_mm((mm * 100.0).round() / 100.0);
    let corners = [0, 1, 2, 3].map(|it| found[it].1.to_array().map(to_a_hundredth));
    Ok(Robot {
        corners,
        ..*expected
    })
}

/// Where the next corner should be, by those that are found.
fn next_guess(guesses: [Vec2; 4], found: &[(Square, Vec2)]) -> Vec2 {
    let distance = |guess: &Vec2| {
        found
            .iter()
            .map(|it| it.1.distance(*guess))
            .fold(f32::MAX, f32::min)
    };
    // A guess this near to a found corner was for that one.
    let half_side = guesses[0].distance(guesses[1]) / 2.0;
    let next = guesses
        .into_iter()
        .find(|guess| distance(guess) > half_side)
        .unwrap_or(guesses[3]);
    // The error of the nearest found corner is the best sign of this one's.
    let error_at = |place: Vec2| {
        let errors = guesses.into_iter().map(|guess| place - guess);
        errors.min_by(|a, b| a.length().total_cmp(&b.length()))
    };
    let places = found.iter().map(|it| it.1);
    let nearest = places.min_by(|a, b| a.distance(next).total_cmp(&b.distance(next)));
    next + nearest.and_then(error_at).unwrap_or_default()
}

fn read_order(line: &str, at: Vec2) -> Option<Order> {
    let line = line.to_lowercase().replace(' ', "");
    if let Ok(square) = line.parse() {
        return CORNER_SQUARES
            .contains(&square)
            .then_some(Order::Name(square));
    }
    match line.as_str() {
        "grip" => return Some(Order::Grip),
        "back" => return Some(Order::Back),
        _ => {}
    }
    let nudged = || {
        let spaced = line.replace('x', " x").replace('y', " y");
        let mut nudges = spaced.split_whitespace().peekable();
        nudges.peek()?;
        nudges.try_fold(at, |place, nudge| {
            let (axis, mm) = nudge.trim_end_matches(',').split_at_checked(1)?;
            // Without its sign, `x120` could as well mean a place.
            let mm: f32 = mm
                .parse()
                .ok()
                .filter(|it: &f32| it.is_finite() && mm.starts_with(['+', '-']))?;
            match axis {
                "x" => Some(place + mm * Vec2::X),
                "y" => Some(place + mm * Vec2::Y),
                _ => None,
            }
        })
    };
    read_pair(&line).or_else(nudged).map(Order::Go)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn orders_are_read_however_they_are_spaced() {
        let read = |line| read_order(line, Vec2::new(10.0, 20.0));
        let go = |x, y| Some(Order::Go(Vec2::new(x, y)));
        assert_eq!(read("X +5, y-0.5"), go(15.0, 19.5));
        assert_eq!(read("120, 40"), go(120.0, 40.0));
        assert_eq!(read("H8"), Some(Order::Name(Square::H8)));
        for line in ["", "e4", "x5", "x+inf", "z+1", "é+1", "1,nan", "x"] {
            assert_eq!(read(line), None, "{line}");
        }
    }
}
