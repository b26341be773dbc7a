//! The help, which is the table read out.

use alloc::string::String;
use alloc::vec::Vec;

use crate::context::Context;
use crate::table::{Group, Row};
use crate::typed::{self, text};

/// How to begin, and the names of the commands that can be given now.
pub fn overview(context: &Context) -> String {
    let words = context.words;
    let groups = Group::ALL.into_iter().map(|group| {
        let available = group.rows().filter(|row| row.form.is_available(context));
        let names: Vec<_> = available.map(|row| row.name(words)).collect();
        let (group, names) = (group.label(words), names.join(", "));
        words.phrase("help.names", &[("group", &group), ("names", &names)])
    });
    let [first, last] = ["help.first", "help.last"].map(|key| words.text(key));
    lines([first].into_iter().chain(groups).chain([last]))
}

/// A heading, and a line for each command under it.
pub fn group(context: &Context, group: Group) -> String {
    let heading = (context.words).phrase("help.heading", &[("group", &group.label(context.words))]);
    let rows = group.rows().map(|row| row.explained(context));
    lines([heading].into_iter().chain(rows))
}

/// Help with everything, or with each command that has this name.
pub fn about(context: &Context, name: &str) -> Option<String> {
    if text::names(context.words, "choice.all").any(|all| text::is(name, all)) {
        return Some(lines(Group::ALL.into_iter().map(|it| group(context, it))));
    }
    let mut rows = typed::rows_named(context, name.trim_start_matches('/'));
    let least_left = rows.first()?.1.len();
    rows.retain(|(_, rest)| rest.len() == least_left);
    Some(lines(rows.iter().map(|(row, _)| in_full(context, row))))
}

fn in_full(context: &Context, row: &Row) -> String {
    let words = context.words;
    let own = (words.language().text(&row.key("names"))).unwrap_or_default();
    match words.alternatives(text::listed(own).skip(1)) {
        none if none.is_empty() => row.explained(context),
        names => {
            let help = row.explained(context);
            words.phrase("help.other-names", &[("help", &help), ("names", &names)])
        }
    }
}

fn lines(lines: impl Iterator<Item = String>) -> String {
    lines.collect::<Vec<_>>().join("\n")
}
