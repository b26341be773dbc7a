//! Compiles each folder under `languages/` into a sorted table, which a chip reads from flash.

use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::{env, fs};

#[path = "src/language/syntax.rs"]
mod syntax;

fn main() {
    println!("cargo::rerun-if-changed=languages");
    let mut code = String::new();
    let mut names = Vec::new();
    for folder in entries(Path::new("languages")).filter(|path| path.is_dir()) {
        let (language, table) = (name(&folder), table(&folder));
        let constant = language.to_uppercase().replace('-', "_");
        writeln!(code, "static {constant}: &Table = &{table:?};").unwrap();
        names.push(format!("({language:?}, {constant})"));
    }
    let names = names.join(", ");
    writeln!(code, "static BUILT_IN: &[(&str, &Table)] = &[{names}];").unwrap();
    let english: Vec<_> = files(Path::new("languages/en"))
        .map(|(path, text)| (name(&path), text))
        .collect();
    writeln!(code, "static FILES: &[(&str, &str)] = &{english:?};").unwrap();
    let out = PathBuf::from(env::var_os("OUT_DIR").unwrap());
    fs::write(out.join("languages.rs"), code).unwrap();
}

fn table(folder: &Path) -> Vec<(String, String)> {
    let mut table = Vec::new();
    for (path, text) in files(folder) {
        for (number, line) in syntax::lines(&text) {
            match line {
                Some((key, text)) => table.push((key.to_owned(), text.to_owned())),
                None => println!("cargo::error={}:{number}: no `key =`", path.display()),
            }
        }
    }
    table.sort_by(|a, b| syntax::order(&a.0, &b.0));
    table
}

fn files(folder: &Path) -> impl Iterator<Item = (PathBuf, String)> {
    entries(folder)
        .filter(|path| path.extension().is_some_and(|it| it == "txt"))
        .map(|path| (path.clone(), fs::read_to_string(path).unwrap()))
}

fn entries(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    let entries = fs::read_dir(folder).unwrap();
    let mut paths: Vec<_> = entries.map(|entry| entry.unwrap().path()).collect();
    paths.sort();
    paths.into_iter()
}

fn name(path: &Path) -> String {
    path.file_name().unwrap().to_string_lossy().into_owned()
}
