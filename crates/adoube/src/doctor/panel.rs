//! The parts that only a person can judge: the status light, the display and the buzzer.

use adoube_wire::{Buzzer, Display, DisplayBus, Rgb, StatusLight};
use anyhow::Result;

use super::{Verdict, pin_names};
use crate::bench::Bench;

/// The three colours that all others are mixed from.
pub const COLOURS: [(&str, Rgb); 3] = [
    ("red", Rgb::new(255, 0, 0)),
    ("green", Rgb::new(0, 255, 0)),
    ("blue", Rgb::new(0, 0, 255)),
];

const BEEP_HZ: u16 = 2_000;
const BEEP_MS: u16 = 600;

pub fn test_status(bench: &mut Bench, light: StatusLight) -> Result<Verdict> {
    let mut findings = Vec::new();
    for ((name, colour), pin) in COLOURS
        .into_iter()
        .zip([light.red, light.green, light.blue])
    {
        bench.link.status_light(bench.now_ms(), colour);
        if !bench.confirm(&format!("Is the status light {name}?"))? {
            findings.push(format!(
                "Its {name} should come from {}. If it is dark, check that wire, its channel of \
                 the ULN2003 and the strip's supply. If it is another colour, swap pins in \
                 [status_light].",
                bench.board().pin_name(pin)
            ));
        }
    }
    bench.link.status_light(bench.now_ms(), Rgb::BLACK);
    Ok(Verdict::of(findings))
}

pub fn test_display(bench: &mut Bench, display: Display) -> Result<Verdict> {
    let rows = ["Row 1", "Row 2", "Row 3", "Row 4"];
    let rows = &rows[..display.rows.into()];
    bench.link.display(bench.now_ms(), rows);
    let sights = [
        (&*format!("\"{}\"", rows.join("\", \"")), None),
        ("Nothing", Some(false)),
        ("A row of blocks, or nonsense", Some(true)),
    ];
    let has_power = bench.choose("What does the display show?", &sights)?;
    bench.link.display(bench.now_ms(), &[]);
    let board = bench.board();
    let wires = match display.bus {
        DisplayBus::Backpack { sda, scl, address } => format!(
            "SDA on {} and SCL on {}, and whether its `address` is {address:#04x}: most are 0x27 \
             or 0x3f",
            board.pin_name(sda),
            board.pin_name(scl),
        ),
        DisplayBus::Direct { rs, enable, data } => format!(
            "RS on {}, E on {}, its D4 to D7 on {}, and that R/W is tied to ground",
            board.pin_name(rs),
            board.pin_name(enable),
            pin_names(board, data),
        ),
    };
    Ok(Verdict::of(has_power.map(|has_power| match has_power {
        true => format!("The display has power, but does not get its orders. Check {wires}."),
        false => {
            format!("Turn the display's contrast knob, and check its 5 V. Then check {wires}.")
        }
    })))
}

pub fn test_buzzer(bench: &mut Bench, buzzer: Buzzer) -> Result<Verdict> {
    bench.when_ready("Listen")?;
    bench.link.beep(bench.now_ms(), BEEP_HZ, BEEP_MS);
    let is_heard = bench.confirm("Did it beep?")?;
    Ok(Verdict::of((!is_heard).then(|| {
        format!(
            "Check the buzzer's wire on {}, its ground, and which way round it is. If it only \
             clicks or rasps, set `active = {}` in [buzzer].",
            bench.board().pin_name(buzzer.pin),
            !buzzer.active,
        )
    })))
}
