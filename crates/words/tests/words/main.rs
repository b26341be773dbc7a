//! What is written and said, in each language and style.

mod files;
mod keys;
mod moves;
mod sentences;
mod spoken;

use adoube_words::{Language, Style, Words};

fn words(code: &str, style: Style) -> Words {
    Words::new(Language::built_in(code).unwrap(), style)
}

fn every_way() -> impl Iterator<Item = Words> {
    Language::all_built_in().flat_map(|it| Style::ALL.map(|style| Words::new(it.clone(), style)))
}
