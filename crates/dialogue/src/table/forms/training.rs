//! Puzzles and the coach.

use alloc::vec::Vec;

use adoube_game::{Coaching, Seat};
use shakmaty::{ByColor, Color};

use super::SWITCH;
use super::settings::number_within;
use crate::context::Context;
use crate::intent::Intent;
use crate::table::{Choice, Form, Refusal, Row};
use crate::typed::text;
use crate::typed::tokens::{Token, tokens};
use crate::{Puzzles, Request};

/// Above any puzzle's rating.
const MOST_RATING: u16 = 4_000;

/// Puzzles: any, the player's own, or those of a theme and a rating.
pub struct PuzzleKinds;

/// Turns parts of the coach on or off, for both players or for the one who is named.
pub struct Coach(pub fn(&mut Coaching, bool));

impl Form for PuzzleKinds {
    fn bare(&self, _: &Context) -> Option<Intent> {
        Some(solving(Puzzles::default()))
    }

    fn choices(&self, _: &'static Row, context: &Context) -> Vec<Choice> {
        let choices = [("any", false), ("own", true)].map(|(word, own)| {
            let kind = Puzzles {
                own,
                ..Puzzles::default()
            };
            Choice::worded(context.words, word, solving(kind))
        });
        choices.into()
    }

    fn read(&self, _: &'static Row, context: &Context, argument: &str) -> Result<Intent, Refusal> {
        let mut kind = Puzzles::default();
        for word in argument.split_whitespace() {
            match number_within(context, word, 0..=MOST_RATING) {
                Ok(rating) if kind.rating.is_none() => kind.rating = Some(rating),
                Err(Refusal::Misread) if kind.theme.is_none() => kind.theme = Some(word.into()),
                Ok(_) => return Err(Refusal::Misread),
                Err(why) => return Err(why),
            }
        }
        Ok(solving(kind))
    }

    fn is_available(&self, context: &Context) -> bool {
        !context.game.is_advice_forbidden()
    }
}

impl Coach {
    fn switches(&self, context: &Context, side: Option<Color>) -> Vec<Choice> {
        let record = context.game.kept_record();
        let choice = |&(word, is_on)| {
            let coaching = ByColor::new_with(|colour| {
                let mut coaching = record.coaching[colour];
                if side.is_none_or(|side| side == colour) {
                    self.0(&mut coaching, is_on);
                }
                coaching
            });
            let is_so =
                |it| record.seats[it] != Seat::Person || coaching[it] == record.coaching[it];
            Choice {
                is_chosen: Color::ALL.into_iter().all(is_so),
                ..Choice::worded(context.words, word, Intent::Do(Request::Coach(coaching)))
            }
        };
        SWITCH.iter().map(choice).collect()
    }
}

impl Form for Coach {
    fn choices(&self, _: &'static Row, context: &Context) -> Vec<Choice> {
        self.switches(context, None)
    }

    fn read(&self, _: &'static Row, context: &Context, argument: &str) -> Result<Intent, Refusal> {
        let (first, second) = text::first_word(argument);
        let for_one_side = |(side, switch)| {
            let [Token::Colour(side)] = tokens(context.words, side)[..] else {
                return None;
            };
            let mut switches = self.switches(context, Some(side)).into_iter();
            Some(
                switches
                    .find(|it| it.is_named(context.words, switch))?
                    .intent,
            )
        };
        let mut orders = [(first, second), (second, first)].into_iter();
        orders.find_map(for_one_side).ok_or(Refusal::Misread)
    }

    fn is_available(&self, context: &Context) -> bool {
        let mut seats = context.game.kept_record().seats.iter();
        seats.any(|&it| it == Seat::Person) && !context.game.is_advice_forbidden()
    }
}

fn solving(kind: Puzzles) -> Intent {
    Intent::Do(Request::Puzzles(kind))
}
