//! The robot's memory: its table's line, and then these words if there is call for them.
//!
//! | Word | Meaning |
//! |---|---|
//! | `stray:83,75` | A piece may stand here, and not in the middle of its square |
//! | `wary:400` | For how many more drags it takes extra care |

use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;

use adoube_motion::{MemoryError, Table, Vec2};

use super::{MOST_STRAYS, Robot};

const STRAY: &str = " stray:";
const WARY: &str = " wary:";

impl Robot {
    pub fn memory(&self) -> Option<String> {
        let mut words = Vec::from([self.table.as_ref()?.to_string()]);
        words.extend((self.strays.iter()).map(|at| format!("{STRAY}{},{}", at.x, at.y)));
        let wary_drags = self.attempts.wary_drags;
        words.extend((wary_drags > 0).then(|| format!("{WARY}{wary_drags}")));
        Some(words.concat())
    }

    pub fn restore(&mut self, memory: &str) -> Result<(), MemoryError> {
        let mut line = memory.trim_end();
        let wary_drags = take_last(&mut line, WARY, |drags| drags.parse().ok());
        let strays = core::iter::from_fn(|| take_last(&mut line, STRAY, point));
        let mut strays: Vec<Vec2> = strays.take(MOST_STRAYS).collect();
        strays.reverse();
        self.table = Some(Table::restore(self.layout.clone(), line)?);
        (self.attempts.wary_drags, self.strays, self.job) = (wary_drags.unwrap_or(0), strays, None);
        Ok(())
    }
}

/// Takes a line's last word off, if it begins with `name` and the rest can be read.
fn take_last<T>(line: &mut &str, name: &str, read: impl Fn(&str) -> Option<T>) -> Option<T> {
    let (rest, word) = line.rsplit_once(name)?;
    let value = read(word)?;
    *line = rest;
    Some(value)
}

fn point(text: &str) -> Option<Vec2> {
    let (x, y) = text.split_once(',')?;
    Some(Vec2::new(x.parse().ok()?, y.parse().ok()?))
}
