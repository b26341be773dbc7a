//! Asking what is wired, one kind of part at a time.

use adoube_board::{
    Board, Hints, Layout, Lights, MAX_LEDS_PER_SQUARE, Sensing, USB_CURRENT_MA, usable_pins,
};
use adoube_wire::{
    Buzzer, ChipKind, Display, DisplayBus, Level, MAX_LEDS, MAX_STRIPS, Register, Scanner,
    StatusLight, Strip,
};
use anyhow::Result;

use super::gantry;
use super::pins::{OutOfPins, Pins, to_ground};
use crate::bench::Bench;

/// Asks about one kind of part, and adds it to the layout if there is one.
type Section = fn(&mut Bench, &mut Pins, &mut Layout) -> Result<()>;

/// A layout that has passed its checks, with its squares in any order.
pub fn ask(bench: &mut Bench, chip: ChipKind) -> Result<Layout> {
    bench.say(format!(
        "\nName pins as they are printed: {}. Put spaces between several, or a dash for a run.",
        usable_pins(chip)
    ));
    let mut layout = sensors(bench, chip)?;
    let sections: [Section; 5] = [lights, buttons, signals, display, gantry::ask];
    for section in sections {
        layout = add(bench, &layout, section)?;
    }
    Ok(layout)
}

/// The layout with one more kind of part, which is asked about until it could work.
pub fn add(bench: &mut Bench, layout: &Layout, section: Section) -> Result<Layout> {
    loop {
        bench.say("");
        let mut draft = layout.clone();
        match section(bench, &mut Pins::of(layout), &mut draft).map(|()| Board::new(draft)) {
            Ok(Ok(board)) => return Ok(board.layout().clone()),
            Ok(Err(flaw)) => bench.say(format!("That cannot work: {}. Once more:", flaw.cause)),
            Err(error) => bench.say(error.downcast::<OutOfPins>()?.to_string()),
        }
    }
}

fn sensors(bench: &mut Bench, chip: ChipKind) -> Result<Layout> {
    let kinds = [
        (
            "Switches on eight CD4021B",
            (Sensing::Occupancy, Some(Register::Cd4021)),
        ),
        (
            "Switches on eight 74HC165",
            (Sensing::Occupancy, Some(Register::Hc165)),
        ),
        (
            "Reed or Hall switches in a matrix",
            (Sensing::Occupancy, None),
        ),
        ("A keypad that is pressed", (Sensing::Keys, None)),
    ];
    let (sensing, register) = bench.choose("What senses the pieces?", &kinds)?;
    let mut pins = Pins::none(chip);
    let scanner = if let Some(register) = register {
        let [latch_leg, clock_leg, data_leg] = match register {
            Register::Cd4021 => [9, 10, 3],
            Register::Hc165 => [1, 2, 9],
        };
        let mut ask = |wire: &str, whose: &str, leg: u8| {
            pins.ask(
                bench,
                &format!("Which pin is the {wire}, at leg {leg} of {whose} register?"),
            )
        };
        let [latch] = ask("latch", "every", latch_leg)?;
        let [clock] = ask("clock", "every", clock_leg)?;
        let [data] = ask("data", "the nearest", data_leg)?;
        // An empty board will show whether this is right.
        let closed = Level::Low;
        Scanner::ShiftRegisters {
            register,
            latch,
            clock,
            data,
            closed,
        }
    } else {
        let rows = pins.ask(bench, "Which 8 pins are the rows, in any order?")?;
        let columns = pins.ask(bench, "Which 8 are the columns?")?;
        let levels = [
            (
                "Low: the diodes' bands face the rows, or there are no diodes",
                Level::Low,
            ),
            ("High: the bands face the columns", Level::High),
        ];
        let closed = match sensing {
            Sensing::Keys => Level::Low,
            _ => bench.choose("What level makes a row's switches answer?", &levels)?,
        };
        Scanner::Matrix {
            rows,
            columns,
            closed,
        }
    };
    Ok(Layout::new(chip, sensing, scanner))
}

fn lights(bench: &mut Bench, pins: &mut Pins, layout: &mut Layout) -> Result<()> {
    let question = "Which pins drive WS2812 strips under the squares?";
    let data = pins.ask_up_to(bench, question, MAX_STRIPS)?;
    if data.is_empty() {
        return Ok(());
    }
    let each = bench.number(
        "How many LEDs light one square?",
        1..=MAX_LEDS_PER_SQUARE,
        1,
    )?;
    let mut length = (64 * each).div_ceil(data.len() as u8);
    let mut strips = Vec::new();
    for data in data {
        let pin = adoube_board::pin_name(layout.chip, data);
        let question = format!("How many LEDs are on the strip at {pin}, spare ones too?");
        length = bench.number(&question, 1..=MAX_LEDS, length)?;
        strips.push(Strip {
            data,
            led_count: length,
        });
    }
    let question = "How many mA may they draw? Give four fifths of their supply, if not on USB.";
    layout.lights = Some(Lights {
        strips,
        has_colour: true,
        leds_per_square: each,
        first_leds: std::array::from_fn(|square| square as u8 * each),
        max_current_ma: bench.number(question, 250..=20_000, USB_CURRENT_MA)?,
    });
    Ok(())
}

fn buttons(bench: &mut Bench, pins: &mut Pins, layout: &mut Layout) -> Result<()> {
    bench.say("Each switch goes from its pin to ground.");
    let panel = &mut layout.panel;
    for (switch, name) in [
        (&mut panel.ready, "a latching ready switch"),
        (&mut panel.hint, "a hint button"),
        (&mut panel.confirm, "a confirm button"),
        (&mut panel.stop, "a button that stops the motors"),
    ] {
        *switch = pins
            .ask_optional(bench, &format!("Which pin has {name}?"))?
            .map(to_ground);
    }
    if panel.hint.is_none() {
        let question = "After how many seconds of thought shall a hint come unasked? 0 is never.";
        layout.hints = match bench.number(question, 0..=3_600, 0)? {
            0 => Hints::OnRequest,
            seconds => Hints::AfterSeconds(seconds),
        };
    }
    Ok(())
}

/// The buzzer and the status light.
fn signals(bench: &mut Bench, pins: &mut Pins, layout: &mut Layout) -> Result<()> {
    if let Some(pin) = pins.ask_optional(bench, "Which pin has a buzzer?")? {
        let active = bench.confirm("Does it sound by itself on a steady voltage?")?;
        layout.panel.buzzer = Some(Buzzer { pin, active });
    }
    if bench.confirm("Is there a plain RGB strip, as a status light?")? {
        let [red, green, blue] = pins.ask(bench, "Which 3 pins are its red, green and blue?")?;
        layout.panel.status = Some(StatusLight { red, green, blue });
    }
    Ok(())
}

fn display(bench: &mut Bench, pins: &mut Pins, layout: &mut Layout) -> Result<()> {
    if !bench.confirm("Is there an HD44780 character display?")? {
        return Ok(());
    }
    let addresses = [
        ("On a PCF8574 backpack", Some(0x27)),
        ("On a PCF8574A backpack", Some(0x3f)),
        ("Directly, with six wires", None),
    ];
    let bus = if let Some(address) = bench.choose("How is it wired?", &addresses)? {
        let [sda, scl] = pins.ask(bench, "Which 2 pins are its SDA and SCL?")?;
        DisplayBus::Backpack { sda, scl, address }
    } else {
        let [rs, enable] = pins.ask(bench, "Which 2 pins are its RS and E?")?;
        let data = pins.ask(bench, "Which 4 are its D4 to D7?")?;
        DisplayBus::Direct { rs, enable, data }
    };
    let sizes = [
        ("16 by 2", (16, 2)),
        ("20 by 2", (20, 2)),
        ("16 by 4", (16, 4)),
        ("20 by 4", (20, 4)),
    ];
    let (columns, rows) = bench.choose("What size is it?", &sizes)?;
    layout.panel.display = Some(Display { bus, columns, rows });
    Ok(())
}
