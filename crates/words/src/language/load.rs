//! A translator's files, checked against English.

use alloc::boxed::Box;
use alloc::collections::{BTreeMap, BTreeSet};
use alloc::string::String;
use alloc::vec::Vec;

use super::problem::{Cause, MAX_LINE_CHARS, MAX_PHRASES, Problem};
use super::template::{self, Part};
use super::{EN, Language, Table, look_up, syntax};

/// The form that respells a word for a synthesiser. Any word may have one.
pub const SPOKEN: &str = "spoken";

/// A phrase, and where it stands.
struct Entry<'a> {
    file: &'a str,
    line: usize,
    text: &'a str,
}

impl Language {
    /// Reads a language from its files, each given by name and text.
    ///
    /// A line with a problem is left out. If `code` is built in, the files reword that language.
    /// The phrases are kept until the program ends, so load each language once.
    pub fn load(code: &str, files: &[(&str, &str)]) -> (Self, Vec<Problem>) {
        let base = Self::built_in(code).map_or(&[][..], |it| it.table);
        let (entries, mut problems) = read(files);
        let mut phrases: BTreeMap<_, _> = (base.iter())
            .map(|&(key, text)| (key.to_lowercase(), text))
            .collect();
        let known = Known::of(base, &entries);
        for (key, entry) in &entries {
            match known.check(key, entry.text) {
                Ok(()) => drop(phrases.insert(key.clone(), keep(entry.text))),
                Err(cause) => problems.push(Problem::new(entry.file, entry.line, cause)),
            }
        }
        problems.sort_by(|a, b| (&a.file, a.line).cmp(&(&b.file, b.line)));
        let table: Vec<_> = phrases.into_iter().map(|it| (keep(&it.0), it.1)).collect();
        let (code, table) = (keep(code), &*table.leak());
        (Self { code, table }, problems)
    }

    /// The keys for which English stands in.
    pub fn missing(&self) -> impl Iterator<Item = &'static str> {
        let keys = Self::keys();
        keys.filter(|key| self.own(key).is_none())
    }

    /// The key of every phrase.
    pub fn keys() -> impl Iterator<Item = &'static str> {
        EN.iter().map(|it| it.0).filter(|key| !key.contains(':'))
    }
}

/// The phrases by their keys in lower case. One with no text is still to be translated.
fn read<'a>(files: &[(&'a str, &'a str)]) -> (BTreeMap<String, Entry<'a>>, Vec<Problem>) {
    let (mut entries, mut problems) = (BTreeMap::<_, Entry>::new(), Vec::new());
    for &(file, text) in files {
        for (line, parts) in syntax::lines(text) {
            if entries.len() + problems.len() == MAX_PHRASES {
                problems.push(Problem::new(file, line, Cause::TooMany));
                return (entries, problems);
            }
            let cause = match parts.map(|(key, text)| (key.to_lowercase(), text)) {
                None => Cause::NoKey,
                Some((_, "")) => continue,
                Some((key, text)) if key.chars().chain(text.chars()).count() > MAX_LINE_CHARS => {
                    Cause::TooLong
                }
                Some((key, text)) if key.chars().chain(text.chars()).any(char::is_control) => {
                    Cause::Unprintable
                }
                Some((key, text)) => match entries.get(&key) {
                    Some(first) => Cause::Repeated(first.file.into(), first.line),
                    None => {
                        entries.insert(key, Entry { file, line, text });
                        continue;
                    }
                },
            };
            problems.push(Problem::new(file, line, cause));
        }
    }
    (entries, problems)
}

/// What one line of a language may take from the others.
struct Known {
    words: BTreeSet<String>,
    forms: BTreeSet<String>,
}

impl Known {
    fn of(base: &Table, entries: &BTreeMap<String, Entry>) -> Self {
        let own = entries.iter().map(|(key, it)| (key.as_str(), it.text));
        let (mut words, mut forms) = (BTreeSet::new(), BTreeSet::new());
        for (key, text) in own.chain(base.iter().map(|&(key, text)| (key, text))) {
            match key.split_once(':') {
                Some((_, form)) => forms.insert(form.to_lowercase()),
                None => words.insert(text.to_lowercase()),
            };
        }
        Self { words, forms }
    }

    fn check(&self, key: &str, text: &str) -> Result<(), Cause> {
        let (name, form) = key.split_once(':').unwrap_or((key, ""));
        let is_for_one_count = name.ends_with(".other") && form.parse::<usize>().is_ok();
        match look_up(EN, name) {
            Some(english) if form.is_empty() || is_for_one_count => {
                self.check_slots(key, text, english)
            }
            None if form.is_empty() || is_for_one_count => Err(Cause::UnknownKey(name.into())),
            _ if form == SPOKEN || self.words.contains(name) => self.check_slots(key, text, ""),
            _ => Err(Cause::UnknownWord(name.into())),
        }
    }

    fn check_slots(&self, key: &str, text: &str, english: &str) -> Result<(), Cause> {
        // "One minute" can do without its number.
        let may_omit_the_count = key.ends_with(".one") || key.contains(".other:");
        let is_optional = |name: &str| may_omit_the_count && name == "count";
        let (wanted, mut given) = (slots(english), BTreeSet::new());
        for part in template::parts(text) {
            let (name, form) = match part {
                Part::Text(text) if text.contains(['{', '}']) => return Err(Cause::StrayBrace),
                Part::Text(_) => continue,
                Part::Slot { name, form } => (name.to_ascii_lowercase(), form),
            };
            if !wanted.contains(&name) && !is_optional(&name) {
                return Err(Cause::UnknownSlot(name, wanted.into_iter().collect()));
            }
            if let Some(form) = form.filter(|it| !self.forms.contains(&it.to_lowercase())) {
                return Err(Cause::UnknownForm(form.into()));
            }
            // It would double with each item.
            if !given.insert(name.clone()) && name == "list" && key.starts_with("list.") {
                return Err(Cause::RepeatedSlot(name));
            }
        }
        match wanted.difference(&given).find(|name| !is_optional(name)) {
            Some(name) => Err(Cause::MissingSlot(name.clone())),
            None => Ok(()),
        }
    }
}

fn slots(text: &str) -> BTreeSet<String> {
    let names = template::parts(text).filter_map(|part| match part {
        Part::Slot { name, .. } => Some(name.to_ascii_lowercase()),
        Part::Text(_) => None,
    });
    names.collect()
}

fn keep(text: &str) -> &'static str {
    Box::leak(text.into())
}
