//! A line on the terminal that tells how far a long job has come.

use std::io::{self, IsTerminal, Write};

/// The line, which is wiped when this is dropped. A log or a pipe gets none.
#[derive(Default)]
pub struct Progress {
    width: usize,
}

impl Progress {
    /// Writes `text` over what was shown.
    pub fn show(&mut self, text: &str) {
        let mut terminal = io::stderr();
        if terminal.is_terminal() {
            // The job goes on whether or not it can be watched.
            let _ = write!(terminal, "\r{:width$}\r{text}", "", width = self.width);
            self.width = text.len();
        }
    }

    /// Wipes the line, to make way for other output.
    pub fn clear(&mut self) {
        if self.width > 0 {
            self.show("");
        }
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        self.clear();
    }
}
