//! The panel's switches, status light and buzzer.

use adoube_wire::{BEEP_HZ, Beep, Level, Panel, Refusal, Rgb, StatusLight};

use crate::Chip;
use crate::pins::{make_input, make_output, set};
use crate::pulser::Tone;

/// Sets up their pins, dark and silent.
pub(crate) fn prepare(panel: &Panel, chip: &mut impl Chip) {
    for switch in panel.switches() {
        make_input(chip, switch);
    }
    if let Some(buzzer) = panel.buzzer {
        make_output(chip, buzzer.pin, Level::Low);
    }
    if let Some(StatusLight { red, green, blue }) = panel.status {
        for pin in [red, green, blue] {
            make_output(chip, pin, Level::Low);
        }
    }
}

/// Shows the nearest of the eight colours that three switches can make.
pub(crate) fn show_status(panel: &Panel, colour: Rgb, chip: &mut impl Chip) -> Result<(), Refusal> {
    let light = panel.status.ok_or(Refusal::NoSuchPart)?;
    let Rgb { red, green, blue } = colour;
    let threshold = red.max(green).max(blue).div_ceil(2).max(1);
    set(chip, light.red, red >= threshold);
    set(chip, light.green, green >= threshold);
    set(chip, light.blue, blue >= threshold);
    Ok(())
}

pub(crate) fn beep(panel: &Panel, beep: Beep, chip: &mut impl Chip) -> Result<(), Refusal> {
    let buzzer = panel.buzzer.ok_or(Refusal::NoSuchPart)?;
    if !BEEP_HZ.contains(&beep.hz) {
        return Err(Refusal::OutOfRange);
    }
    let tone = Tone::new(buzzer, beep);
    chip.with_pulser(|pulser| pulser.tone = Some(tone));
    chip.start_timer();
    Ok(())
}
