//! Cuts the solver's work into short slices, so that no call makes the window miss a frame.
//!
//! Every `advance` method in the solver runs until it has a result or the [`Budget`] of the current
//! slice is spent, and the next call resumes where it stopped. `scheduler` shares the slices among
//! the searches. Allocating and freeing must be sliced too: `collections` grow a little at a time,
//! and a finished search is freed gradually through the [`DropQueue`].

mod collections;
mod scheduler;

pub use collections::{ChunkedVec, HashIndex, Id, hash_of, heap_bytes};
pub use scheduler::{Scheduler, SearchResult};

use std::cell::Cell;
use std::future::poll_fn;
use std::task::Poll;

/// Counts the work that a search has done, and says when the current slice is used up. One unit of
/// work costs about as much as one tick of a level in which only the player moves.
///
/// It works through a shared reference, because the search for the easiest route (`fair/`) has
/// `async` parts that all hold one.
#[derive(Default)]
pub struct Budget {
    spent: Cell<u64>,
    slice_end: Cell<u64>,
}

impl Budget {
    /// Allows `work` more from now, in place of whatever was left.
    pub fn start_slice(&self, work: u64) {
        self.slice_end.set(self.spent() + work);
    }

    pub fn spend(&self, work: usize) {
        self.spent.set(self.spent() + work as u64);
    }

    /// Charges for copying or freeing `bytes` of memory.
    pub fn spend_on_bytes(&self, bytes: usize) {
        const BYTES_PER_WORK: usize = 512;
        self.spend(1 + bytes / BYTES_PER_WORK);
    }

    /// The work done in all slices so far. A search's `deadline` is a value of this.
    pub fn spent(&self) -> u64 {
        self.spent.get()
    }

    pub fn has_work_left(&self) -> bool {
        self.spent < self.slice_end
    }

    /// Waits for the next slice, if this one is used up.
    pub fn yield_if_spent(&self) -> impl Future<Output = ()> {
        poll_fn(|_| if self.has_work_left() { Poll::Ready(()) } else { Poll::Pending })
    }
}

/// Memory that is no longer wanted, to be freed a piece at a time and charged to the budget.
#[derive(Default)]
pub struct DropQueue {
    /// Each iterator drops one piece when it is advanced, and yields that piece's size in bytes.
    queues: Vec<Box<dyn Iterator<Item = usize> + Send>>,
}

impl DropQueue {
    pub fn add<T: 'static>(
        &mut self,
        pieces: impl Iterator<Item = T> + Send + 'static,
        bytes: fn(&T) -> usize,
    ) {
        self.queues.push(Box::new(pieces.map(move |piece| bytes(&piece))));
    }

    pub fn is_empty(&self) -> bool {
        self.queues.is_empty()
    }

    pub fn free(&mut self, budget: &Budget) {
        while let Some(queue) = self.queues.last_mut().filter(|_| budget.has_work_left()) {
            match queue.next() {
                Some(bytes) => budget.spend_on_bytes(bytes),
                None => drop(self.queues.pop()),
            }
        }
    }
}
