//! Counts nodes and decides when a search must end.

const NODES_PER_POLL: u64 = 256;

/// The search has run out of nodes or was told to stop.
pub struct Halt;

/// The nodes that a search may visit, and the caller's means of cutting it short.
pub struct Budget<'a> {
    spent: u64,
    limit: u64,
    stop: &'a mut dyn FnMut() -> bool,
}

impl<'a> Budget<'a> {
    /// Allows `limit` nodes, or fewer if `stop` says so.
    pub fn new(limit: u64, stop: &'a mut dyn FnMut() -> bool) -> Self {
        Self {
            spent: 0,
            limit,
            stop,
        }
    }

    /// Pays for one node.
    pub fn spend(&mut self) -> Result<(), Halt> {
        let poll_is_due = self.spent.is_multiple_of(NODES_PER_POLL);
        if self.spent == self.limit || (poll_is_due && (self.stop)()) {
            return Err(Halt);
        }
        self.spent += 1;
        Ok(())
    }

    /// The nodes paid for so far.
    pub fn spent(&self) -> u64 {
        self.spent
    }
}
