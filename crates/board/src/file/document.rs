//! A TOML file as a flat list of known keys, each with its line.

use alloc::{format, string::String, vec::Vec};
use core::{cell::Cell, cmp::Reverse, ops::Range};

use toml::de::{DeTable, DeValue};

use super::FileError;
use super::error::{either, nearest, plain, shortened};
use super::keys::{SECTIONS, VERSION, keys_of};
use super::value::Value;

/// The longest file. The fullest description takes about 3,000 bytes.
const MAX_BYTES: usize = 64 * 1024;

pub(super) struct Document<'a> {
    text: &'a str,
    entries: Vec<Entry<'a>>,
}

struct Entry<'a> {
    /// With its sections, and spelt as the manual has it: `gantry.x.step`.
    key: String,
    line: usize,
    value: DeValue<'a>,
    /// Where the value is in the text.
    span: Range<usize>,
    was_read: Cell<bool>,
}

/// One section of a document, which need not be there.
pub(super) struct Section<'a> {
    document: &'a Document<'a>,
    name: String,
}

impl<'a> Document<'a> {
    /// Refuses broken TOML, another version of the format, and keys that do not exist.
    pub(super) fn parse(text: &'a str) -> Result<Self, FileError> {
        if text.len() > MAX_BYTES {
            let cause = format!("a board file has at most {MAX_BYTES} bytes");
            return Err(FileError::new(
                1,
                cause,
                "check that this is the right file",
            ));
        }
        let mut document = Self {
            text,
            entries: Vec::new(),
        };
        let top = DeTable::parse(document.text).map_err(|error| document.broken(&error))?;
        let keys_are_known = document.add("", top.get_ref());
        // A later version may well have keys that this one lacks.
        if let Some(version) = document.top().get("version")
            && version.number(0..=u32::MAX)? != VERSION
        {
            let cause = format!("this Adoube reads only version {VERSION} of board files");
            return Err(version.error(cause, "update it, or run `adoube setup` again"));
        }
        keys_are_known?;
        document.top().need("version")?;
        Ok(document)
    }

    pub(super) fn top(&self) -> Section<'_> {
        Section {
            document: self,
            name: String::new(),
        }
    }

    /// The line of a key, or else of the nearest section around it.
    pub(super) fn line_of(&self, mut key: &str) -> usize {
        loop {
            match (self.entry(key), key.rsplit_once('.')) {
                (Some(entry), _) => return entry.line,
                (None, Some((section, _))) => key = section,
                (None, None) => return 1,
            }
        }
    }

    pub(super) fn has(&self, key: &str) -> bool {
        self.entry(key).is_some()
    }

    /// The text with other values for these keys, as far as it has them.
    pub(super) fn with_values(&self, values: impl Iterator<Item = (String, String)>) -> String {
        let spans = values.filter_map(|(key, value)| Some((self.entry(&key)?.span.clone(), value)));
        let mut changes: Vec<_> = spans.collect();
        changes.sort_by_key(|(span, _)| Reverse(span.start));
        let mut text = String::from(self.text);
        for (span, value) in changes {
            text.replace_range(span, &value);
        }
        text
    }

    /// Refuses a key that nothing has read, since its writer expects it to do something.
    pub(super) fn finish(&self) -> Result<(), FileError> {
        let unread = self.entries.iter().filter(|entry| !entry.was_read.get());
        match unread.min_by_key(|entry| entry.line) {
            Some(Entry { key, line, .. }) => Err(FileError::new(
                *line,
                format!("`{key}` does not go with the other settings of its section"),
                "remove it, or the ones that it should replace",
            )),
            None => Ok(()),
        }
    }

    fn add(&mut self, section: &str, table: &DeTable<'a>) -> Result<(), FileError> {
        let known = keys_of(section).unwrap_or_default();
        let mut in_order: Vec<_> = table.iter().collect();
        in_order.sort_by_key(|(typed, _)| typed.span().start);
        for (typed, value) in in_order {
            let line = self.line_at(typed.span().start);
            let (typed, span, value) = (typed.get_ref(), value.span(), value.get_ref());
            let Some(name) = known.iter().find(|name| plain(name) == plain(typed)) else {
                return Err(unknown(section, typed, value.is_table(), line));
            };
            let key = joined(section, name);
            if let Some(first) = self.entry(&key) {
                let cause = format!("`{key}` is already on line {}", first.line);
                return Err(FileError::new(line, cause, "keep one of them"));
            }
            if let (DeValue::Table(table), Some(_)) = (value, keys_of(&key)) {
                self.add(&key, table)?;
            }
            self.entries.push(Entry {
                key,
                line,
                value: value.clone(),
                span,
                was_read: Cell::new(false),
            });
        }
        Ok(())
    }

    fn entry(&self, key: &str) -> Option<&Entry<'a>> {
        self.entries.iter().find(|entry| entry.key == key)
    }

    fn line_at(&self, offset: usize) -> usize {
        let before = self.text.bytes().take(offset);
        1 + before.filter(|&byte| byte == b'\n').count()
    }

    fn broken(&self, error: &toml::de::Error) -> FileError {
        let line = self.line_at(error.span().map_or(0, |span| span.start));
        let typed = self.text.lines().nth(line - 1).unwrap_or_default();
        let setting = typed.split('#').next().unwrap_or_default();
        let suggestion = if error.message().contains("duplicate") {
            "keep one of them"
        } else if setting.trim_start().starts_with("```") {
            "remove the lines of backticks that were copied with it"
        } else if setting.contains(['“', '”', '‘', '’']) {
            "use straight quotes"
        } else if !setting.is_ascii() {
            "type the line again, as it may hold a character that only looks right"
        } else if setting.contains('\\') {
            "put a name with a backslash in single quotes"
        } else if setting.trim_start().starts_with('[') {
            "write a heading as [sensors]"
        } else {
            "write settings as latch = \"D22\", mm_per_turn = 62.8 or serpentine = true"
        };
        let cause = format!("this is not TOML ({})", error.message().trim());
        FileError::new(line, cause, suggestion)
    }
}

impl<'a> Section<'a> {
    pub(super) fn get(&self, name: &str) -> Option<Value<'a>> {
        let entry = self.document.entry(&joined(&self.name, name))?;
        entry.was_read.set(true);
        Some(Value::new(&entry.key, entry.line, &entry.value))
    }

    pub(super) fn need(&self, name: &str) -> Result<Value<'a>, FileError> {
        self.get(name).ok_or_else(|| self.lacks(name))
    }

    /// Reads a key that may be left out.
    pub(super) fn or<T>(
        &self,
        name: &str,
        default: T,
        read: impl FnOnce(Value<'a>) -> Result<T, FileError>,
    ) -> Result<T, FileError> {
        self.get(name).map_or(Ok(default), read)
    }

    /// Reads a section within this one, if it is there.
    pub(super) fn part<T>(
        &self,
        name: &str,
        read: impl FnOnce(&Self) -> Result<T, FileError>,
    ) -> Result<Option<T>, FileError> {
        let Some(value) = self.get(name) else {
            return Ok(None);
        };
        let name = joined(&self.name, name);
        if !value.is_section() {
            let cause = format!("`{name}` is a section");
            return Err(value.error(cause, format!("put its keys under one heading [{name}]")));
        }
        let document = self.document;
        read(&Self { document, name }).map(Some)
    }

    /// Reads a section that must be there.
    pub(super) fn needed_part<T>(
        &self,
        name: &str,
        read: impl FnOnce(&Self) -> Result<T, FileError>,
    ) -> Result<T, FileError> {
        self.part(name, read)?.ok_or_else(|| {
            let cause = format!("there is no [{}]", joined(&self.name, name));
            self.error(cause, "copy that section from a preset")
        })
    }

    /// An error on the line of its heading.
    pub(super) fn error(&self, cause: String, suggestion: impl Into<String>) -> FileError {
        FileError::new(self.document.line_of(&self.name), cause, suggestion)
    }

    fn lacks(&self, name: &str) -> FileError {
        let suggestion = match name {
            "version" => format!("begin with `version = {VERSION}`"),
            "chip" => "add `chip = \"mega\"` or `chip = \"pico\"` above the first heading".into(),
            _ => format!("add `{name} = ...`, which docs/board-file.md explains"),
        };
        self.error(format!("{} has no `{name}`", title(&self.name)), suggestion)
    }
}

fn unknown(section: &str, typed: &str, is_section: bool, line: usize) -> FileError {
    let known = keys_of(section).unwrap_or_default();
    let has_it = |keys: &[&str]| keys.iter().any(|key| plain(key) == plain(typed));
    let home = SECTIONS.iter().find(|(_, keys)| has_it(keys));
    let suggestion = match (nearest(typed, known.iter().copied()), home) {
        (Some(name), None) if is_section => format!("did you mean [{}]?", joined(section, name)),
        (Some(name), None) => format!("did you mean `{name}`?"),
        (_, Some((home, _))) if is_section => {
            format!("did you mean [{}]?", joined(home, &typed.to_lowercase()))
        }
        (_, Some(("", _))) => "move it above the first heading".into(),
        (None, Some((home, _))) => format!("it may belong under [{home}]"),
        (Some(name), Some((home, _))) => {
            format!("did you mean `{name}`, or to put it in [{home}]?")
        }
        (None, None) if is_section => "docs/board-file.md lists those that there are".into(),
        (None, None) => format!("use {}", either(known.iter().copied(), '`')),
    };
    let typed = shortened(typed);
    let cause = if is_section {
        format!("there is no section [{}]", joined(section, &typed))
    } else {
        format!("{} takes no key `{typed}`", title(section))
    };
    FileError::new(line, cause, suggestion)
}

fn title(section: &str) -> String {
    match section {
        "" => "the top of the file".into(),
        _ => format!("[{section}]"),
    }
}

fn joined(section: &str, name: &str) -> String {
    match section {
        "" => name.into(),
        _ => format!("{section}.{name}"),
    }
}
