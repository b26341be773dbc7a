//! Asking for pins, each of which the chip must have and no other part may use.

use adoube_board::{Layout, abilities, pin_name, pin_named, usable_pins};
use adoube_wire::{ChipKind, Level, Pin, Switch};
use anyhow::Result;

use crate::bench::Bench;

/// A part needs more pins than are left.
#[derive(Debug, thiserror::Error)]
#[error("That needs more pins than the chip has left.")]
pub struct OutOfPins;

/// The pins that have a job so far.
pub struct Pins {
    chip: ChipKind,
    taken: Vec<Pin>,
}

impl Pins {
    /// None yet.
    pub fn none(chip: ChipKind) -> Self {
        let taken = Vec::new();
        Self { chip, taken }
    }

    /// Those of a layout.
    pub fn of(layout: &Layout) -> Self {
        Self {
            chip: layout.chip,
            taken: layout.pin_jobs().into_iter().map(|(_, pin)| pin).collect(),
        }
    }

    /// Asks for exactly so many.
    pub fn ask<const N: usize>(&mut self, bench: &mut Bench, question: &str) -> Result<[Pin; N]> {
        if abilities(self.chip).pins.iter().count() < self.taken.len() + N {
            return Err(OutOfPins.into());
        }
        let pins = bench.ask(question, |answer| {
            <[Pin; N]>::try_from(self.read(answer)?)
                .map_err(|pins| format!("That needs {N}, and you named {}.", pins.len()))
        })?;
        self.taken.extend(pins);
        Ok(pins)
    }

    /// Asks for up to so many, where Enter means none.
    pub fn ask_up_to(
        &mut self,
        bench: &mut Bench,
        question: &str,
        most: usize,
    ) -> Result<Vec<Pin>> {
        let pins = bench.ask(&format!("{question} (Enter for none)"), |answer| {
            let pins = Some(self.read(answer)?).filter(|pins| pins.len() <= most);
            pins.ok_or_else(|| format!("Name no more than {most}."))
        })?;
        self.taken.extend(&pins);
        Ok(pins)
    }

    /// Asks for one, or none.
    pub fn ask_optional(&mut self, bench: &mut Bench, question: &str) -> Result<Option<Pin>> {
        Ok(self.ask_up_to(bench, question, 1)?.pop())
    }

    /// Names parted by spaces or commas, and runs such as `GP0-GP7`.
    fn read(&self, answer: &str) -> Result<Vec<Pin>, String> {
        let chip = self.chip;
        let unusable = |name: &str| {
            format!(
                "There is no {name} to use. The pins are {}.",
                usable_pins(chip)
            )
        };
        let mut pins = Vec::new();
        for word in answer.split([' ', ',']).filter(|word| !word.is_empty()) {
            let (first, last) = word.split_once('-').unwrap_or((word, word));
            let ends = pin_named(chip, first).zip(pin_named(chip, last));
            let (Pin(first), Pin(last)) = ends.ok_or_else(|| unusable(word))?;
            // One of these is empty, so a run can go up or down.
            let (up, down) = (first..=last, (last..=first).rev().filter(|_| last < first));
            for pin in up.chain(down).map(Pin) {
                let name = pin_name(chip, pin);
                if !abilities(chip).pins.contains(pin) {
                    return Err(unusable(&name));
                }
                if self.taken.contains(&pin) || pins.contains(&pin) {
                    return Err(format!("{name} has a job already."));
                }
                pins.push(pin);
            }
        }
        Ok(pins)
    }
}

/// The usual switch, from a pin to ground.
pub fn to_ground(pin: Pin) -> Switch {
    let closed = Level::Low;
    Switch { pin, closed }
}
