//! `adoube languages`: lists, begins and checks translations.

use std::fs;
use std::io::{self, Write};

use adoube_words::Language;
use anyhow::{Context, Result, ensure};
use clap::Subcommand;

use super::Languages;
use crate::data::{DataFolder, DataOption};

/// The options of `adoube languages`.
#[derive(clap::Args)]
pub struct Args {
    #[command(subcommand)]
    action: Option<Action>,
    #[command(flatten)]
    data: DataOption,
}

#[derive(Subcommand)]
enum Action {
    /// Write the files for a translator to fill in
    New {
        /// The language's code, such as fr or pt-br
        #[arg(value_parser = super::code)]
        code: String,
    },
    /// Print the phrases that a language lacks, ready to fill in
    Missing {
        /// The language's code
        code: String,
    },
}

/// With no action, lists the languages and fails if a line of one cannot be used.
pub fn run(args: &Args) -> Result<()> {
    let (data, out) = (args.data.folder()?, &mut io::stdout().lock());
    match &args.action {
        None => list(&Languages::load(&data), out),
        Some(Action::New { code }) => begin(&data, code, out),
        Some(Action::Missing { code }) => {
            let english = Language::default();
            for key in Languages::load(&data).get(code)?.missing() {
                out.write_all(blank(key, english.text(key).unwrap_or(key)).as_bytes())?;
            }
            Ok(())
        }
    }
}

fn list(languages: &Languages, out: &mut impl Write) -> Result<()> {
    let total = Language::keys().count();
    for language in languages.all() {
        let (code, name) = (language.code(), language.name());
        let done = total - language.missing().count();
        writeln!(out, "{code:<7} {name:<16} {done} of {total} phrases")?;
    }
    for problem in &languages.problems {
        writeln!(out, "{}", problem.replace(char::is_control, " "))?;
    }
    let count = languages.problems.len();
    ensure!(count == 0, "problems to put right: {count}");
    Ok(())
}

fn begin(data: &DataFolder, code: &str, out: &mut impl Write) -> Result<()> {
    let folder = data.languages().join(code);
    let name = folder.display();
    ensure!(!folder.exists(), "{name} is there already");
    let unwritable = || format!("{name} cannot be written");
    fs::create_dir_all(&folder).with_context(unwritable)?;
    let source = Language::built_in(code).unwrap_or_default();
    for (file, text) in Language::english_files() {
        let lines = text.lines().map(|line| match line.split_once(" = ") {
            Some((key, _)) if key.contains(':') || line.starts_with('#') => {
                format!("# {}\n", line.trim_start_matches("# "))
            }
            Some((key, english)) => blank(key, source.text(key.trim()).unwrap_or(english)),
            None => format!("{line}\n"),
        });
        fs::write(folder.join(file), lines.collect::<String>()).with_context(unwritable)?;
    }
    writeln!(
        out,
        "The files are in {name}.\n\
         Write each phrase after its `=`. One that is left empty stays as it is shown above it.\n\
         `adoube languages` checks them, and `adoube --language {code}` plays with them."
    )?;
    Ok(())
}

fn blank(key: &str, original: &str) -> String {
    format!("#   {original}\n{key} =\n")
}
