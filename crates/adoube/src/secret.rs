//! Texts that nobody can guess.

use std::io;

use base64::Engine;
use base64::prelude::BASE64_URL_SAFE_NO_PAD;

/// Over 128 random bits, as 24 letters and digits.
pub fn unguessable() -> io::Result<String> {
    let mut bits = [0; 18];
    getrandom::fill(&mut bits)?;
    // A message program would take a last dash for punctuation, and leave it out of a link.
    Ok(BASE64_URL_SAFE_NO_PAD.encode(bits).replace(['-', '_'], "0"))
}
