//! Piper, whose neural voices take seconds to load. One process is kept warm.

use std::collections::VecDeque;
use std::fs;
use std::path::{Path, PathBuf};

use serde_json::Value;
use tempfile::{TempDir, TempPath};

use super::resident::Resident;
use super::{RECORDING_LIMIT, Synthesiser};
use crate::manner::{Manner, is_same_language};
use crate::player::Player;
use crate::process::{Halt, IsCut, Trouble};
use crate::program::Program;
use crate::text;
use crate::voice::NoVoice;

const NAME: &str = "piper";

/// Said to nobody, because the first line takes longest.
const WARM_UP: &str = "1";

/// How many recordings are kept to be played again. One takes about 100 KB.
const KEPT_CLAUSES: usize = 128;

/// A voice: an `.onnx` file, with its `.onnx.json` beside it.
pub struct Model {
    path: PathBuf,
    language: String,
}

pub struct Piper {
    program: Program,
    models: Vec<Model>,
    player: Option<Player>,
    warm: Option<Warm>,
}

/// Piper takes its voice and its rate only as it starts.
struct Warm {
    manner: Manner,
    resident: Resident,
    /// What it has said, latest first.
    kept: VecDeque<(String, TempPath)>,
    /// Where it leaves a file for each line.
    folder: TempDir,
}

impl Model {
    /// The voice in this file, or those in this folder by the order of their names.
    pub fn all_at(path: &Path) -> Result<Vec<Self>, NoVoice> {
        let Ok(entries) = fs::read_dir(path) else {
            return Ok(vec![Self::read(path)?]);
        };
        let mut paths: Vec<_> = entries.flatten().map(|entry| entry.path()).collect();
        paths.retain(|path| Self::is_named_like_one(path));
        paths.sort();
        paths.iter().map(|path| Self::read(path)).collect()
    }

    fn is_named_like_one(path: &Path) -> bool {
        path.extension()
            .is_some_and(|it| it.eq_ignore_ascii_case("onnx"))
    }

    fn read(path: &Path) -> Result<Self, NoVoice> {
        let bad = |path: &Path, problem: String| NoVoice::Model(path.into(), problem);
        fs::metadata(path).map_err(|error| bad(path, error.to_string()))?;
        let beside = path.with_added_extension("json");
        let json = fs::read(&beside).map_err(|error| bad(&beside, error.to_string()))?;
        let json: Value =
            serde_json::from_slice(&json).map_err(|error| bad(&beside, error.to_string()))?;
        let language = (json["language"]["code"].as_str())
            .or(json["espeak"]["voice"].as_str())
            .ok_or_else(|| bad(&beside, "it names no language".into()))?;
        Ok(Self {
            path: path.into(),
            language: language.into(),
        })
    }
}

impl Piper {
    /// The program may lie beside its voices, since a service has little on its `PATH`.
    pub fn find(models: Vec<Model>, player: Option<Player>) -> Option<Self> {
        let beside = models.first()?.path.with_file_name(NAME);
        Some(Self {
            program: Program::find(beside, &[]).or_else(|| Program::find(NAME, &[]))?,
            models,
            player,
            warm: None,
        })
    }

    fn model(&self, language: &str) -> Option<&Model> {
        (self.models.iter()).find(|model| is_same_language(&model.language, language))
    }

    fn warm(&mut self, manner: &Manner) -> Result<&mut Warm, Halt> {
        let warm = match self.warm.take().filter(|warm| warm.manner == *manner) {
            Some(warm) => warm,
            None => self.start(manner)?,
        };
        Ok(self.warm.insert(warm))
    }

    fn start(&self, manner: &Manner) -> Result<Warm, Halt> {
        let model = self.model(&manner.language).ok_or_else(|| {
            Trouble::Start(NAME.into(), format!("no voice speaks {}", manner.language))
        })?;
        let folder = TempDir::with_prefix("adoube-")?;
        let mut command = self.program.command();
        // Both the Python program and the older one in C++ know the names with underscores.
        command.arg("--model").arg(&model.path);
        command.arg("--output_dir").arg(folder.path());
        command.args(["--length_scale", &manner.rate.factor().recip().to_string()]);
        command.env("PYTHONUTF8", "1");
        let mut resident = Resident::start(command)?;
        resident.tell(WARM_UP);
        Ok(Warm {
            manner: manner.clone(),
            resident,
            kept: VecDeque::new(),
            folder,
        })
    }
}

impl Synthesiser for Piper {
    fn speaks(&self, language: &str) -> bool {
        self.model(language).is_some()
    }

    fn prepare(&mut self, manner: &Manner) {
        // The first phrase meets the same trouble, and reports it.
        let _ = self.warm(manner);
    }

    fn speak(&mut self, text: &str, manner: &Manner, is_cut: IsCut) -> Result<(), Halt> {
        let advice = "it needs a player, such as aplay or sox";
        let player = (self.player.clone()).ok_or(Trouble::Start(NAME.into(), advice.into()))?;
        let (opening, rest) = text::opening(text);
        // The comma keeps the voice from falling, as it would at the end of a sentence.
        let opening = format!("{opening},");
        let clauses = text::clauses(&opening).chain(text::clauses(rest));
        player.perform(clauses, is_cut, |clause, wav| {
            self.record(clause, manner, wav, is_cut)
        })
    }

    fn record(
        &mut self,
        text: &str,
        manner: &Manner,
        wav: &Path,
        is_cut: IsCut,
    ) -> Result<(), Halt> {
        match self.warm(manner)?.recording(text, is_cut) {
            Ok(made) => Ok(fs::write(wav, fs::read(made)?)?),
            Err(Halt::Cut) => Err(Halt::Cut),
            Err(trouble) => {
                self.warm = None;
                Err(trouble)
            }
        }
    }
}

impl Warm {
    fn recording(&mut self, text: &str, is_cut: IsCut) -> Result<&Path, Halt> {
        // It names each file that it has written. Those that nobody waits for are deleted unheard.
        let written = |line: &str| {
            let path = self.folder.path().join(line.rsplit(['/', '\\']).next()?);
            path.is_file().then(|| TempPath::try_from_path(path).ok())?
        };
        let known = self.kept.iter().position(|(said, _)| said == text);
        // The system clears old files out of its temporary folder.
        let known = known.and_then(|at| self.kept.remove(at));
        let recording = match known.filter(|(_, file)| file.exists()) {
            Some((_, file)) => file,
            None => self.resident.ask(text, RECORDING_LIMIT, is_cut, written)?,
        };
        self.kept.truncate(KEPT_CLAUSES - 1);
        Ok(&self.kept.push_front_mut((text.into(), recording)).1)
    }
}
