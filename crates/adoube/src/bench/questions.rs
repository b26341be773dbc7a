//! Questions, each asked until it gets an answer that makes sense.

use std::fmt::Display;
use std::ops::RangeInclusive;
use std::str::FromStr;

use adoube_motion::Vec2;
use anyhow::Result;

use super::{Awaited, Bench};

impl Bench<'_> {
    /// Asks until `read` accepts the answer. Its refusals are sentences for the person.
    pub fn ask<T>(
        &mut self,
        question: &str,
        read: impl Fn(&str) -> Result<T, String>,
    ) -> Result<T> {
        self.say(question);
        loop {
            match read(&self.line(Awaited::Answer)?) {
                Ok(answer) => return Ok(answer),
                Err(refusal) => self.say(refusal),
            }
        }
    }

    /// Waits for Enter.
    pub fn when_ready(&mut self, task: &str) -> Result<()> {
        self.ask(&format!("{task}, then press Enter."), |_| Ok(()))
    }

    /// Asks for yes or no. A stray Enter is neither, since it could start a motor.
    pub fn confirm(&mut self, question: &str) -> Result<bool> {
        self.ask(&format!("{question} (y/n)"), |answer| {
            match answer.to_lowercase().as_str() {
                "y" | "yes" => Ok(true),
                "n" | "no" => Ok(false),
                _ => Err("Type y or n.".into()),
            }
        })
    }

    /// Offers numbered choices.
    pub fn choose<T: Clone>(&mut self, question: &str, choices: &[(&str, T)]) -> Result<T> {
        let numbered = (1..)
            .zip(choices)
            .map(|(n, (it, _))| format!("\n  {n}. {it}"));
        let question = question.to_owned() + &numbered.collect::<String>();
        let number = self.ask(&question, |answer| number_in(answer, &(1..=choices.len())))?;
        Ok(choices[number - 1].1.clone())
    }

    /// Asks for a number, with the usual one for Enter.
    pub fn number<T>(&mut self, question: &str, range: RangeInclusive<T>, usual: T) -> Result<T>
    where
        T: Copy + Display + FromStr + PartialOrd,
    {
        let question = format!("{question} (Enter for {usual})");
        self.ask(&question, |answer| match answer {
            "" => Ok(usual),
            _ => number_in(answer, &range),
        })
    }
}

/// Millimetres along x and y, as `120,37.5`.
pub fn read_pair(text: &str) -> Option<Vec2> {
    let (x, y) = text.split_once(',')?;
    Some(Vec2::new(x.trim().parse().ok()?, y.trim().parse().ok()?)).filter(|it| it.is_finite())
}

/// A number within a range, or else a sentence that asks for one.
pub fn number_in<T>(answer: &str, range: &RangeInclusive<T>) -> Result<T, String>
where
    T: Display + FromStr + PartialOrd,
{
    let number = answer.parse().ok().filter(|it| range.contains(it));
    number.ok_or_else(|| format!("Type a number from {} to {}.", range.start(), range.end()))
}
