//! What is remembered from one start to the next, in `settings.toml`.

mod format;
mod remembered;

use std::path::PathBuf;

use adoube_dialogue::Settings;
use anyhow::{Context, Result};

pub use self::remembered::Remembered;
use crate::toml_file::{self, Earlier};

/// The file, and what it holds.
pub struct SettingsFile {
    path: PathBuf,
    /// As they were last read or written.
    pub settings: Settings,
    /// The options that go with blind play.
    pub remembered: Remembered,
    /// The first thing that is wrong with the file, until it has been set aside.
    pub damage: Option<String>,
}

impl SettingsFile {
    /// Reads all that can be read. A missing file gives the defaults.
    pub fn open(path: PathBuf) -> Self {
        let text = path.exists().then(|| toml_file::read(&path, "settings"));
        let (settings, remembered, damage) = match text {
            None => Default::default(),
            Some(Ok(text)) => format::read(&text),
            Some(Err(error)) => (
                Settings::default(),
                Remembered::default(),
                Some(format!("{error:#}")),
            ),
        };
        Self {
            path,
            settings,
            remembered,
            damage,
        }
    }

    /// Writes `settings`. Gives the name under which a damaged file has been set aside.
    pub fn save(&mut self, settings: &Settings) -> Result<Option<PathBuf>> {
        let remembered = settings.blind.then_some(&self.remembered);
        let earlier = match self.damage {
            Some(_) => Earlier::Kept,
            None => Earlier::Dropped,
        };
        let kept = toml_file::replace(&self.path, &format::write(settings, remembered), earlier)
            .with_context(|| format!("cannot write {}", self.path.display()))?;
        (self.settings, self.damage) = (settings.clone(), None);
        Ok(kept)
    }
}
