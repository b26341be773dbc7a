//! Lines of ASCII out of a serial port's bytes.

use alloc::string::String;
use core::mem;

/// The rest of a longer line is dropped. A status report with six axes has about 200.
const MAX_LINE_CHARS: usize = 256;

/// Joins bytes into lines, however they were split on the way.
#[derive(Debug, Default)]
pub(crate) struct Lines {
    unfinished: String,
}

impl Lines {
    /// Gives the line that this byte ends, unless it is blank.
    ///
    /// What cannot be printed is left out: it is the noise of a port opening or a chip starting.
    pub(crate) fn push(&mut self, byte: u8) -> Option<String> {
        match byte {
            b'\r' | b'\n' => {
                let line = mem::take(&mut self.unfinished);
                return Some(String::from(line.trim())).filter(|line| !line.is_empty());
            }
            b' '..=b'~' if self.unfinished.len() < MAX_LINE_CHARS => {
                self.unfinished.push(byte.into());
            }
            _ => {}
        }
        None
    }
}

#[cfg(test)]
mod tests {
    use alloc::vec::Vec;

    use super::*;

    #[test]
    fn noise_and_endless_lines_do_not_spoil_what_follows() {
        let mut lines = Lines::default();
        let bytes = [b"\xff\0ok\r\n\n", &[b'x'; 9_000][..], b"\r start \nrest"].concat();
        let found: Vec<_> = bytes.into_iter().filter_map(|it| lines.push(it)).collect();
        assert_eq!(found, ["ok", &"x".repeat(MAX_LINE_CHARS), "start"]);
    }
}
