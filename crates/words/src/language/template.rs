//! The slots in a phrase: `{piece}`, `{Piece}` with a capital, `{piece:den}` in a form.

use core::iter;

/// A stretch of a phrase.
#[derive(Clone, Copy)]
pub enum Part<'a> {
    Text(&'a str),
    Slot {
        name: &'a str,
        form: Option<&'a str>,
    },
}

/// Splits a phrase. A brace with no partner stays in the text.
pub fn parts(mut rest: &str) -> impl Iterator<Item = Part<'_>> {
    iter::from_fn(move || {
        if let Some((slot, after)) = rest.strip_prefix('{').and_then(|it| it.split_once('}')) {
            rest = after;
            let mut halves = slot.splitn(2, ':').map(str::trim);
            return Some(Part::Slot {
                name: halves.next()?,
                form: halves.next(),
            });
        }
        let next_slot = rest.match_indices('{').find(|&(at, _)| at > 0);
        let (text, after) = rest.split_at(next_slot.map_or(rest.len(), |(at, _)| at));
        rest = after;
        (!text.is_empty()).then_some(Part::Text(text))
    })
}
