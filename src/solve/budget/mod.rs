//! Slices time and memory, so that no call to the solver makes the window miss a frame.

pub mod scheduler;
pub mod storage;

/// Work, in ticks of a level in which only the player moves.
#[derive(Default)]
pub struct Fuel {
    burnt: u64,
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

    pub fn burnt(&self) -> u64 {
        self.burnt
    }
}

/// Memory that is no longer wanted, to be freed a piece at a time.
#[derive(Default)]
pub struct Garbage {
    /// Each step of one of these drops a piece, and gives its size in bytes.
    piles: Vec<Box<dyn Iterator<Item = usize> + Send>>,
}

impl Garbage {
    pub fn add<T: 'static>(
        &mut self,
        pieces: impl Iterator<Item = T> + Send + 'static,
        bytes: fn(&T) -> usize,
    ) {
        self.piles.push(Box::new(pieces.map(move |piece| bytes(&piece))));
    }

    pub fn is_empty(&self) -> bool {
        self.piles.is_empty()
    }

    /// Frees pieces until they or the fuel run out.
    pub fn free(&mut self, fuel: &mut Fuel) {
        const BYTES_A_TICK: usize = 512;
        while let Some(pile) = self.piles.last_mut().filter(|_| fuel.is_left()) {
            match pile.next() {
                Some(bytes) => fuel.burn(1 + bytes / BYTES_A_TICK),
                None => drop(self.piles.pop()),
            }
        }
    }
}
