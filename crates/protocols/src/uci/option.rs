//! The options that an engine offers, and the values that each takes.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;
use core::fmt::{self, Display, Formatter};

use super::words::Words;

/// How the protocol writes a text with nothing in it.
const EMPTY: &str = "<empty>";

/// An option that an engine has.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Offer {
    /// As the engine spells it.
    pub name: String,
    /// What it takes.
    pub kind: Kind,
}

/// What an option takes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Kind {
    /// True or false, with this default.
    Check(bool),
    /// A whole number.
    Spin {
        /// What it is until it is set.
        default: i64,
        /// The least that it takes.
        min: i64,
        /// The most that it takes.
        max: i64,
    },
    /// One of some phrases.
    Combo {
        /// What it is until it is set.
        default: String,
        /// What it can be.
        choices: Vec<String>,
    },
    /// Nothing: setting it does something.
    Button,
    /// Any text, with this default.
    Text(String),
}

/// A value that an option has accepted.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Value {
    /// For a check.
    Flag(bool),
    /// For a spin.
    Number(i64),
    /// For a combo or a text.
    Text(String),
    /// For a button.
    Press,
}

/// Why an option cannot be set.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum OptionError {
    /// The engine does not offer it.
    #[error("there is no option '{name}' (the options are: {offered})")]
    Unknown {
        /// What was asked for.
        name: String,
        /// The names on offer.
        offered: String,
    },
    /// It does not take that value.
    #[error("{name} takes {takes}, not '{value}'")]
    Unfit {
        /// The option.
        name: String,
        /// What it takes, in words.
        takes: String,
        /// What was given.
        value: String,
    },
}

impl Offer {
    /// The one among `offers` that has this name, in any letter case.
    pub fn find<'a>(offers: &'a [Self], name: &str) -> Result<&'a Self, OptionError> {
        let found = offers.iter().find(|it| it.name.eq_ignore_ascii_case(name));
        found.ok_or_else(|| {
            let names: Vec<_> = offers.iter().map(|it| it.name.as_str()).collect();
            OptionError::Unknown {
                name: name.into(),
                offered: match names.is_empty() {
                    true => "none".into(),
                    false => names.join(", "),
                },
            }
        })
    }

    /// What `text` means to this option.
    pub fn accept(&self, text: &str) -> Result<Value, OptionError> {
        let (value, takes) = match &self.kind {
            Kind::Check(_) => {
                let flag = text.to_ascii_lowercase().parse().ok();
                (flag.map(Value::Flag), "true or false".into())
            }
            &Kind::Spin { min, max, .. } => {
                let number = text.parse().ok().filter(|it| (min..=max).contains(it));
                let takes = format!("a whole number from {min} to {max}");
                (number.map(Value::Number), takes)
            }
            Kind::Combo { choices, .. } => {
                let choice = choices.iter().find(|it| it.eq_ignore_ascii_case(text));
                let takes = format!("one of {}", choices.join(", "));
                (choice.cloned().map(Value::Text), takes)
            }
            Kind::Button => (text.is_empty().then_some(Value::Press), "no value".into()),
            Kind::Text(_) => {
                // A line break would begin another command.
                let line = (!text.contains(char::is_control)).then(|| text.into());
                (line.map(Value::Text), "one line of text".into())
            }
        };
        value.ok_or_else(|| OptionError::Unfit {
            name: self.name.clone(),
            takes,
            value: text.into(),
        })
    }

    pub(super) fn parse(mut words: Words) -> Option<Self> {
        words.keyword().filter(|word| word == "name")?;
        let name = words.until(&["type"]).join(" ");
        words.keyword()?;
        let kind = words.keyword()?;
        let (mut default, mut min, mut max) = (String::new(), None, None);
        let mut choices = Vec::new();
        // `Default` and `Max` are also what a combo's choices may be called.
        let phrase = |words: &mut Words| words.until(&["min", "max", "var"]).join(" ");
        let choice = |words: &mut Words| words.until(&["var"]).join(" ");
        while let Some(keyword) = words.keyword() {
            match keyword.as_str() {
                "default" if kind == "spin" => default = phrase(&mut words),
                "default" => default = choice(&mut words),
                "min" => min = words.number(),
                "max" => max = words.number(),
                "var" => choices.push(choice(&mut words)),
                _ => {}
            }
        }
        let kind = match kind.as_str() {
            "check" => Kind::Check(default.eq_ignore_ascii_case("true")),
            "spin" => Kind::Spin {
                default: default.parse().unwrap_or(0),
                min: min.unwrap_or(i64::MIN),
                max: max.unwrap_or(i64::MAX),
            },
            "combo" => Kind::Combo { default, choices },
            "button" => Kind::Button,
            _ => Kind::Text(default.replace(EMPTY, "")),
        };
        Some(Self { name, kind })
    }
}

impl Display for Offer {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        write!(f, "option name {} type ", self.name)?;
        match &self.kind {
            Kind::Check(default) => write!(f, "check default {default}"),
            Kind::Spin { default, min, max } => {
                write!(f, "spin default {default} min {min} max {max}")
            }
            Kind::Combo { default, choices } => {
                write!(f, "combo default {default}")?;
                choices.iter().try_for_each(|it| write!(f, " var {it}"))
            }
            Kind::Button => f.write_str("button"),
            Kind::Text(default) => write!(f, "string default {}", Value::Text(default.clone())),
        }
    }
}

/// As `setoption` has it.
impl Display for Value {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        match self {
            Self::Flag(flag) => flag.fmt(f),
            Self::Number(number) => number.fmt(f),
            Self::Text(text) if text.is_empty() => f.write_str(EMPTY),
            Self::Text(text) => f.write_str(text),
            Self::Press => Ok(()),
        }
    }
}
