//! The ways of saying a move.

use core::fmt;

/// How moves and squares are put.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Style {
    /// "knight from g1 to f3"
    #[default]
    Plain,
    /// "knight f3"
    Short,
    /// "knight from Gustav 1 to Felix 3", with the files that blind players use.
    Anna,
    /// "knight from golf 1 to foxtrot 3"
    Nato,
}

impl Style {
    /// Every style.
    pub const ALL: [Self; 4] = [Self::Plain, Self::Short, Self::Anna, Self::Nato];

    /// Such as `plain`, in every language.
    pub fn name(self) -> &'static str {
        match self {
            Self::Plain => "plain",
            Self::Short => "short",
            Self::Anna => "anna",
            Self::Nato => "nato",
        }
    }

    /// The style with that name, in any letter case.
    pub fn named(name: &str) -> Option<Self> {
        (Self::ALL.into_iter()).find(|style| style.name().eq_ignore_ascii_case(name))
    }
}

impl fmt::Display for Style {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
