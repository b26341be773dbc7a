//! What GRBL prints.

use adoube_motion::Vec2;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Message {
    /// The answer to a line: `ok`, or the number of an error.
    Answer(Result<(), u16>),
    Alarm(u16),
    /// It has just started, or been reset.
    Banner,
    Setting {
        number: u16,
        is_on: bool,
    },
    Report(Report),
}

/// The answer to `?`. Lengths are in inches if `$13` is on.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Report {
    pub activity: Activity,
    pub machine_place: Option<Vec2>,
    pub work_place: Option<Vec2>,
    /// The first less the second. It comes only now and then.
    pub offset: Option<Vec2>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Activity {
    Idle,
    /// Running, jogging or homing.
    Moving,
    Slowing,
    Held,
    Alarm,
    Door,
    /// Asleep, checking G-code, or the like: it will not move.
    Other,
}

impl Message {
    /// `None` for a remark such as `[MSG:…]` or `>G54:ok`, and for rubbish.
    pub fn parse(line: &str) -> Option<Self> {
        if line == "ok" {
            Some(Self::Answer(Ok(())))
        } else if let Some(code) = line.strip_prefix("error:") {
            // FluidNC can be set to give words instead.
            Some(Self::Answer(Err(code.trim().parse().unwrap_or(0))))
        } else if let Some(code) = line.strip_prefix("ALARM:") {
            Some(Self::Alarm(code.trim().parse().unwrap_or(0)))
        } else if line.contains("Grbl ") || line.contains("GrblHAL ") {
            // A restart may cut another line short, so the banner need not begin its own.
            (!line.starts_with("[MSG:")).then_some(Self::Banner)
        } else if let Some(setting) = line.strip_prefix('$') {
            let (number, value) = setting.split_once('=')?;
            Some(Self::Setting {
                number: number.parse().ok()?,
                is_on: value == "1",
            })
        } else {
            Report::parse(line.strip_prefix('<')?.strip_suffix('>')?).map(Self::Report)
        }
    }
}

impl Report {
    fn parse(fields: &str) -> Option<Self> {
        let (state, fields) = fields.split_once('|')?;
        let activity = match state.split_once(':').unwrap_or((state, "")) {
            ("Idle", _) => Activity::Idle,
            ("Run" | "Jog" | "Home", _) => Activity::Moving,
            ("Hold", "0") => Activity::Held,
            ("Hold", _) => Activity::Slowing,
            ("Alarm", _) => Activity::Alarm,
            ("Door", _) => Activity::Door,
            ("Check" | "Sleep" | "Tool", _) => Activity::Other,
            _ => return None,
        };
        let place = |name| {
            let field = fields.split('|').find_map(|it| it.strip_prefix(name))?;
            let mut axes = field.split(',').map(|axis| axis.parse().ok());
            Some(Vec2::new(axes.next()??, axes.next()??))
        };
        Some(Self {
            activity,
            machine_place: place("MPos:"),
            work_place: place("WPos:"),
            offset: place("WCO:"),
        })
    }
}
