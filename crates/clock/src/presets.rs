//! Controls with names.

/// A control with a name. Both the name and the spelling parse.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Preset {
    /// What to call it.
    pub name: &'static str,
    /// The control, as `Display` writes it.
    pub spelling: &'static str,
}

/// The usual controls: first the plain ones from fast to slow, then the other kinds.
pub const PRESETS: [Preset; 15] = [
    preset("bullet", "1+0"),
    preset("blitz", "3+2"),
    preset("five-minute", "5+0"),
    preset("ten-minute", "10+0"),
    preset("rapid", "15+10"),
    preset("long-rapid", "25+10"),
    preset("classical", "90+30"),
    preset("fide", "40/90+30, 30+30"),
    preset("championship", "40/100+30, 20/50+30, 15+30"),
    preset("us-delay", "30 d5"),
    preset("armageddon", "5+0 vs 4+0"),
    preset("byo-yomi", "10+5x30"),
    preset("canadian", "10+25/5"),
    preset("hourglass", "hourglass 1"),
    preset("stopwatch", "count-up"),
];

const fn preset(name: &'static str, spelling: &'static str) -> Preset {
    Preset { name, spelling }
}
