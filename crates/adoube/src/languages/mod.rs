//! The built-in languages, and translators' in `DATA/languages/CODE/*.txt`.

mod command;

use std::fs::{self, File};
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use adoube_words::{Language, Problem};
use anyhow::{Context, Result, ensure};

pub use self::command::{Args, run};
use crate::data::DataFolder;
use crate::text_file;

const MAX_LANGUAGES: usize = 100;
const MAX_FILES: usize = 100;
const MAX_FILE_KIB: u64 = 512;
const MAX_CODE_CHARS: usize = 16;

/// Every language on offer.
pub struct Languages {
    all: Vec<Language>,
    /// What could not be read or used.
    problems: Vec<String>,
}

impl Languages {
    /// Reads the translators' folders. Whatever is wrong in them is left out, so play can go on.
    /// The phrases are kept until the program ends, so call this once.
    pub fn load(data: &DataFolder) -> Self {
        let mut languages = Self {
            all: Language::all_built_in().collect(),
            problems: Vec::new(),
        };
        match entries(&data.languages(), MAX_LANGUAGES, Path::is_dir) {
            Ok(folders) => folders.iter().for_each(|folder| languages.add(folder)),
            Err(error) => languages.problems.push(format!("{error:#}")),
        }
        languages.all.sort_by_key(Language::code);
        languages
    }

    /// In the order of their codes.
    pub fn all(&self) -> &[Language] {
        &self.all
    }

    /// The language with this code, in any letter case, or an error that lists those on offer.
    pub fn get(&self, code: &str) -> Result<Language> {
        let wanted = tidy(code);
        let found = self.all.iter().find(|it| it.code() == wanted);
        found.cloned().with_context(|| {
            let codes: Vec<_> = self.all.iter().map(Language::code).collect();
            format!("there is no language '{code}', only {}", codes.join(", "))
        })
    }

    /// One line for a player, if anything was left out.
    pub fn warning(&self) -> Option<String> {
        let first = self.problems.first()?;
        Some(format!("{first}; `adoube languages` lists every problem"))
    }

    fn add(&mut self, folder: &Path) {
        let name = folder.file_name().unwrap_or_default().to_string_lossy();
        let is_a_phrase_file = |path: &Path| {
            (path.extension()).is_some_and(|extension| extension.eq_ignore_ascii_case("txt"))
        };
        let found = code(&name)
            .with_context(|| folder.display().to_string())
            .and_then(|code| Ok((code, entries(folder, MAX_FILES, is_a_phrase_file)?)));
        let (code, paths) = match found {
            Ok(found) => found,
            Err(error) => return self.problems.push(format!("{error:#}")),
        };
        let mut files = Vec::new();
        for path in paths {
            match read(&path) {
                Ok(text) => files.push((path.display().to_string(), text)),
                Err(error) => self.problems.push(format!("{}: {error}", path.display())),
            }
        }
        let files: Vec<_> = files.iter().map(|it| (&*it.0, &*it.1)).collect();
        let (language, problems) = Language::load(&code, &files);
        self.problems
            .extend(problems.iter().map(Problem::to_string));
        self.all.retain(|other| other.code() != code);
        self.all.push(language);
    }
}

/// A code that is fit to name a folder and a voice.
fn code(text: &str) -> Result<String> {
    let code = tidy(text);
    let is_fit = |part: &str| !part.is_empty() && part.bytes().all(|it| it.is_ascii_alphanumeric());
    ensure!(
        (2..=MAX_CODE_CHARS).contains(&code.len()) && code.split('-').all(is_fit),
        "name a language by its code, such as fr or pt-br"
    );
    Ok(code)
}

fn tidy(code: &str) -> String {
    code.trim().to_ascii_lowercase().replace('_', "-")
}

/// What is wanted of a folder, in order, less the hidden files that editors leave.
fn entries(folder: &Path, most: usize, is_wanted: impl Fn(&Path) -> bool) -> Result<Vec<PathBuf>> {
    let name = folder.display();
    let entries = match fs::read_dir(folder) {
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(Vec::new()),
        entries => entries.with_context(|| format!("{name} cannot be read"))?,
    };
    let mut paths = Vec::new();
    for entry in entries {
        let entry = entry.with_context(|| format!("{name} cannot be read"))?;
        if !entry.file_name().as_encoded_bytes().starts_with(b".") && is_wanted(&entry.path()) {
            paths.push(entry.path());
        }
        ensure!(paths.len() <= most, "{name} has over {most} entries");
    }
    paths.sort();
    Ok(paths)
}

fn read(path: &Path) -> Result<String> {
    ensure!(path.is_file(), "it is not a file");
    text_file::read(File::open(path)?, MAX_FILE_KIB << 10)?
        .with_context(|| format!("it is over {MAX_FILE_KIB} KiB"))
}
