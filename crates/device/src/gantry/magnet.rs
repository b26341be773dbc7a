//! Gripping and letting go.

use adoube_wire::{Level, Magnet, SERVO_PULSE_US};

use crate::Chip;
use crate::pins::{make_output, turn};
use crate::pulser::Servo;

/// A second's worth. Then the lowered servo goes limp, and neither hums nor keeps the timer going.
const RELEASE_PULSES: u16 = 50;

/// Sets up the magnet's pin, and lets go.
pub(super) fn prepare(magnet: Magnet, chip: &mut impl Chip) {
    match magnet {
        Magnet::Electromagnet(output) => make_output(chip, output.pin, !output.on),
        Magnet::Servo { pin, .. } => {
            make_output(chip, pin, Level::Low);
            chip.with_pulser(|pulser| pulser.servo = Some(Servo::new(pin)));
        }
    }
    grip(magnet, false, chip);
}

pub(super) fn grip(magnet: Magnet, grips: bool, chip: &mut impl Chip) {
    match magnet {
        Magnet::Electromagnet(output) => turn(chip, output, grips),
        Magnet::Servo {
            grip_us,
            release_us,
            ..
        } => {
            with_servo(chip, |servo| {
                if grips {
                    servo.send(grip_us, None);
                } else {
                    servo.send(release_us, Some(RELEASE_PULSES));
                }
            });
            chip.start_timer();
        }
    }
}

/// Does something that blocks interrupts, without stretching a servo's pulse and so jerking it.
pub(crate) fn between_servo_pulses<C: Chip>(chip: &mut C, block: impl FnOnce(&mut C)) {
    if with_servo(chip, |servo| servo.pause(true)) == Some(true) {
        chip.delay_us((*SERVO_PULSE_US.end()).into());
    }
    block(chip);
    with_servo(chip, |servo| servo.pause(false));
}

fn with_servo<R>(chip: &mut impl Chip, visit: impl FnOnce(&mut Servo) -> R) -> Option<R> {
    chip.with_pulser(|pulser| pulser.servo.as_mut().map(visit))
}
