//! The page for a visitor with no token, who may fetch no script and so no phrases.

use adoube_words::Language;

use crate::server::talk::page_phrases;

pub fn page(language: &Language) -> String {
    let blank = include_str!("locked.html").replace("{language}", language.code());
    page_phrases(language).fold(blank, |page, (key, text)| {
        // A translator's text stays text.
        let text = text.replace('&', "&amp;").replace('<', "&lt;");
        page.replace(&format!("{{{key}}}"), &text)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_is_filled_in_and_takes_no_markup_from_a_translation() {
        let (language, _) = Language::load("fr", &[("page.txt", "page.locked.open = <b>Ouvrir")]);
        let page = page(&language);
        assert!(page.contains("lang=\"fr\"") && page.contains("<button>&lt;b>Ouvrir"));
        assert!(!page.contains('{'), "{page}");
    }
}
