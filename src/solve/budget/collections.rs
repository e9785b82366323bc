//! Collections that hold millions of items and never pause to grow or to be freed.
//!
//! A `Vec` or a `HashMap` moves everything that it holds when it doubles, which would cost the
//! window several frames. These grow a chunk or a bucket at a time.

use std::hash::{BuildHasher, Hash};
use std::ops::{Index, IndexMut};

use crate::collide::Cell;
use crate::sim::{Entity, World};
use crate::solve::DropQueue;

/// An index into a [`ChunkedVec`] or a [`HashIndex`].
pub type Id = u32;

const NONE: Id = Id::MAX;

/// The bytes that a copy of `world` holds on the heap.
pub fn heap_bytes(world: &World) -> usize {
    /// The allocator's own overhead for the world's lists and its checkpoint.
    const OVERHEAD: usize = 48;
    // Each cell is counted three times below, because a list that has grown may be half empty and
    // the checkpoint keeps a copy.
    let cells = world.coins.len() + world.state.memory.len();
    let entities = world.state.entities.capacity();
    OVERHEAD + entities * size_of::<Entity>() + 3 * cells * size_of::<Cell>()
}

/// A list that only grows, in chunks that never move once they are full.
pub struct ChunkedVec<T> {
    chunks: Vec<Vec<T>>,
    len: Id,
}

impl<T> Default for ChunkedVec<T> {
    fn default() -> Self {
        ChunkedVec { chunks: Vec::new(), len: 0 }
    }
}

impl<T> ChunkedVec<T> {
    /// Items in a chunk: about 64 KiB of them.
    const CHUNK: usize = ((64 << 10) / size_of::<T>()).next_power_of_two();

    pub fn len(&self) -> Id {
        self.len
    }

    pub fn bytes(&self) -> usize {
        self.len as usize * size_of::<T>()
    }

    pub fn push(&mut self, item: T) -> Id {
        match self.chunks.last_mut() {
            Some(chunk) if chunk.len() < Self::CHUNK => chunk.push(item),
            _ => self.chunks.push(vec![item]),
        }
        self.len += 1;
        self.len - 1
    }

    pub fn drop_later(self, drop_queue: &mut DropQueue)
    where
        T: Send + 'static,
    {
        drop_queue.add(self.chunks.into_iter(), |chunk| size_of_val(&chunk[..]));
    }

    /// For passing items that own heap memory to the drop queue one by one.
    pub fn into_items(self) -> impl Iterator<Item = T> {
        self.chunks.into_iter().flatten()
    }
}

impl<T> Index<Id> for ChunkedVec<T> {
    type Output = T;

    fn index(&self, id: Id) -> &T {
        &self.chunks[id as usize / Self::CHUNK][id as usize % Self::CHUNK]
    }
}

impl<T> IndexMut<Id> for ChunkedVec<T> {
    fn index_mut(&mut self, id: Id) -> &mut T {
        &mut self.chunks[id as usize / Self::CHUNK][id as usize % Self::CHUNK]
    }
}

/// A set of hashes that numbers its entries in order of arrival. The searches use it as their
/// closed set, and keep any data for an entry in a list under the same number.
///
/// It uses linear hashing: each new entry splits one bucket in two, so it never rehashes in full.
#[derive(Default)]
pub struct HashIndex {
    slots: ChunkedVec<Slot>,
}

/// Slot `n` stores both entry `n` and the head of bucket `n`.
struct Slot {
    hash: u64,
    next_in_bucket: Id,
    bucket_head: Id,
}

impl HashIndex {
    pub fn bytes(&self) -> usize {
        self.slots.bytes()
    }

    /// Adds `hash`, and says whether it is new.
    pub fn insert(&mut self, hash: u64) -> bool {
        self.find_or_add(hash, |_| true).is_err()
    }

    /// `Ok` with the entry that has `hash` and that `is_same` accepts, or else `Err` with a new
    /// one.
    pub fn find_or_add(&mut self, hash: u64, is_same: impl Fn(Id) -> bool) -> Result<Id, Id> {
        let mut id = self.bucket(hash).map_or(NONE, |bucket| self.slots[bucket].bucket_head);
        while id != NONE {
            if self.slots[id].hash == hash && is_same(id) {
                return Ok(id);
            }
            id = self.slots[id].next_in_bucket;
        }
        let new = self.slots.push(Slot { hash, next_in_bucket: NONE, bucket_head: NONE });
        if let Some(top_bit) = new.checked_ilog2() {
            self.split(new - (1 << top_bit));
        }
        self.link(new);
        Err(new)
    }

    /// The low bits of `hash`, less the top one if that bucket has not been split off yet.
    fn bucket(&self, hash: u64) -> Option<Id> {
        let top_bit = 1 << self.slots.len().checked_ilog2()?;
        let bucket = hash as Id & (2 * top_bit - 1);
        Some(if bucket < self.slots.len() { bucket } else { bucket - top_bit })
    }

    fn split(&mut self, bucket: Id) {
        let mut id = std::mem::replace(&mut self.slots[bucket].bucket_head, NONE);
        while id != NONE {
            let next = self.slots[id].next_in_bucket;
            self.link(id);
            id = next;
        }
    }

    fn link(&mut self, id: Id) {
        let bucket = self.bucket(self.slots[id].hash).unwrap_or_default();
        self.slots[id].next_in_bucket = std::mem::replace(&mut self.slots[bucket].bucket_head, id);
    }

    pub fn drop_later(self, drop_queue: &mut DropQueue) {
        self.slots.drop_later(drop_queue);
    }
}

/// A quick hash with no random seed. Its value may differ between platforms, so searches only
/// test hashes for equality and never order by them.
pub fn hash_of(value: impl Hash) -> u64 {
    foldhash::fast::FixedState::default().hash_one(value)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_table_finds_every_entry_through_its_growth_even_when_hashes_collide() {
        let mut table = HashIndex::default();
        let hash = |n: Id| hash_of(n / 3);
        for n in 0..20_000 {
            assert_eq!(table.find_or_add(hash(n), |id| id == n), Err(n));
        }
        for n in 0..20_000 {
            assert_eq!(table.find_or_add(hash(n), |id| id == n), Ok(n));
        }
    }
}
