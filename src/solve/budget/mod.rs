//! Slices time and memory, so that no call to the solver makes the window miss a frame.
//! Every `advance` in the solver works until it has a result or its [`Fuel`] runs out.

mod scheduler;
mod storage;

pub use scheduler::{Finding, Scheduler};
pub use storage::{Chunked, Id, Table, hash_of, heap_bytes};

/// Work, in ticks of a level in which only the player moves.
#[derive(Default)]
pub struct Fuel {
    pub burnt: u64,
    limit: u64,
}

impl Fuel {
    /// Allows `work` more from now, in place of whatever was left.
    pub fn allow(&mut self, work: u64) {
        self.limit = self.burnt + work;
    }

    pub fn burn(&mut self, work: usize) {
        self.burnt += work as u64;
    }

    pub fn is_left(&self) -> bool {
        self.burnt < self.limit
    }
}

/// Memory that is no longer wanted, to be freed a piece at a time.
#[derive(Default)]
pub struct Garbage {
    /// Advancing one of these drops a piece and yields its size in bytes.
    queues: Vec<Box<dyn Iterator<Item = usize> + Send>>,
}

impl Garbage {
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

    pub fn free(&mut self, fuel: &mut Fuel) {
        const BYTES_A_TICK: usize = 512;
        while let Some(queue) = self.queues.last_mut().filter(|_| fuel.is_left()) {
            match queue.next() {
                Some(bytes) => fuel.burn(1 + bytes / BYTES_A_TICK),
                None => drop(self.queues.pop()),
            }
        }
    }
}
