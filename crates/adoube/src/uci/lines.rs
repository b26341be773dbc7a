//! Lines from another program, which may never end one.

use std::io::{BufRead, Read};

/// The longest game that the laws allow takes 90 kB to give in a `position` command.
pub const MAX_LINE_BYTES: usize = 256 * 1024;

/// A line went beyond [`MAX_LINE_BYTES`]. The rest of it is skipped.
pub struct TooLong;

/// The lines of `input`, until it ends or fails. Bytes that are not UTF-8 are replaced.
pub fn lines(mut input: impl BufRead) -> impl Iterator<Item = Result<String, TooLong>> {
    let mut is_cut = false;
    std::iter::from_fn(move || {
        if is_cut {
            input.skip_until(b'\n').ok()?;
        }
        let mut line = Vec::new();
        let mut limited = input.by_ref().take(MAX_LINE_BYTES as u64);
        let length = limited.read_until(b'\n', &mut line).ok()?;
        is_cut = length == MAX_LINE_BYTES && !line.ends_with(b"\n");
        (length > 0).then(|| match is_cut {
            true => Err(TooLong),
            false => Ok(String::from_utf8_lossy(&line).trim().into()),
        })
    })
}
