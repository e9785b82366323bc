//! The broad phase: which boxes are worth a closer look.
//!
//! Space is cut into square cells, each cell hashes to a bucket, and a box is listed in the
//! bucket of every cell that it covers. Results are sorted by id, so neither the hash nor the
//! cell size shows in them. No query costs much more than looking at every box.

use glam::IVec2;
use smallvec::SmallVec;

use super::{Aabb, LIMIT, Sub};

/// Up to this many boxes are held without allocating, and scanned instead of hashed.
const INLINE_BOXES: usize = 16;

/// A box that covers more cells than this is not hashed. Every query looks at it.
const MAX_CELLS: u64 = 64;

/// A query allocates only if it finds more than this many ids, counting repeats.
const INLINE_RESULTS: usize = 64;

/// Finds the boxes that overlap an area, or each other, without trying them all.
///
/// ```
/// use snap8::collide::{Aabb, SpatialHash, px};
/// use snap8::ivec2;
///
/// let at = |x| Aabb::new(ivec2(px(x), 0), ivec2(px(8), px(8)));
/// let mut hash = SpatialHash::new(px(16));
/// hash.rebuild([at(0), at(100), at(4)]);
///
/// let mut pairs = Vec::new();
/// hash.pairs(|a, b| pairs.push((a, b)));
/// assert_eq!(pairs, [(0, 2)]);
/// ```
#[derive(Clone, Debug)]
pub struct SpatialHash {
    /// A cell's side is two to this power.
    cell_bits: u32,
    boxes: SmallVec<[Aabb; INLINE_BOXES]>,
    /// Bucket `b` is `listed[starts[b]..starts[b + 1]]`. There is a power of two of them.
    starts: Vec<u32>,
    listed: Vec<u32>,
    /// The boxes that cover more than [`MAX_CELLS`].
    large: Vec<u32>,
}

impl SpatialHash {
    /// An empty hash, which has allocated nothing. `cell_size` is rounded up to a power of two,
    /// and affects only speed: about twice the usual box is best.
    #[inline]
    pub fn new(cell_size: Sub) -> SpatialHash {
        SpatialHash {
            cell_bits: cell_size.clamp(1, LIMIT).unsigned_abs().next_power_of_two().ilog2(),
            boxes: SmallVec::new(),
            starts: Vec::new(),
            listed: Vec::new(),
            large: Vec::new(),
        }
    }

    /// Replaces what it holds, and keeps its memory. A box's id is its position in `boxes`.
    #[inline]
    pub fn rebuild(&mut self, boxes: impl IntoIterator<Item = Aabb>) {
        self.boxes.clear();
        self.boxes.extend(boxes);
        if self.boxes.len() > INLINE_BOXES {
            self.fill_buckets();
        }
    }

    /// Calls `found` with the id of each box that overlaps `area`: once each, ascending.
    #[inline]
    pub fn query(&self, area: Aabb, found: impl FnMut(usize)) {
        self.query_from(0, area, found);
    }

    /// Calls `found` with each two ids whose boxes overlap: once each, the lower id first,
    /// ascending.
    pub fn pairs(&self, mut found: impl FnMut(usize, usize)) {
        for (id, &aabb) in self.boxes.iter().enumerate() {
            self.query_from(id + 1, aabb, |other| found(id, other));
        }
    }

    /// A query that leaves out the ids below `first`.
    #[inline]
    fn query_from(&self, first: usize, area: Aabb, found: impl FnMut(usize)) {
        let boxes = self.boxes.as_slice();
        let wanted = |&id: &usize| id >= first && boxes[id].overlaps(area);
        let cells = Cells::under(area, self.cell_bits);
        if boxes.len() <= INLINE_BOXES || cells.count() > boxes.len() as u64 {
            return (first..boxes.len()).filter(wanted).for_each(found);
        }
        let mut ids = SmallVec::<[usize; INLINE_RESULTS]>::new();
        let mut gather = |listed: &[u32]| {
            listed.iter().map(|&id| id as usize).filter(wanted).for_each(|id| ids.push(id));
        };
        gather(&self.large);
        cells.for_each_bucket(self.starts.len() - 1, |bucket| {
            gather(&self.listed[self.starts[bucket] as usize..self.starts[bucket + 1] as usize]);
        });
        ids.sort_unstable();
        ids.dedup();
        ids.iter().copied().for_each(found);
    }

    /// A counting sort: measure each bucket, then fill each from its end.
    fn fill_buckets(&mut self) {
        let buckets = (2 * self.boxes.len()).next_power_of_two();
        let covered = (0..).zip(self.boxes.iter().map(|&aabb| Cells::under(aabb, self.cell_bits)));
        self.large.clear();
        self.starts.clear();
        self.starts.resize(buckets + 1, 0);
        for (id, cells) in covered.clone() {
            if cells.count() > MAX_CELLS {
                self.large.push(id);
            } else {
                cells.for_each_bucket(buckets, |bucket| self.starts[bucket] += 1);
            }
        }
        let mut total = 0;
        for start in &mut self.starts {
            total += *start;
            *start = total;
        }
        self.listed.resize(total as usize, 0);
        for (id, cells) in covered.filter(|(_, cells)| cells.count() <= MAX_CELLS) {
            cells.for_each_bucket(buckets, |bucket| {
                self.starts[bucket] -= 1;
                self.listed[self.starts[bucket] as usize] = id;
            });
        }
    }
}

/// The hash's cells that a box covers, both corners included.
#[derive(Clone, Copy)]
struct Cells {
    first: IVec2,
    last: IVec2,
}

impl Cells {
    #[inline]
    fn under(area: Aabb, cell_bits: u32) -> Cells {
        let last = (area.end() - 1).max(area.pos);
        Cells { first: area.pos >> cell_bits, last: last >> cell_bits }
    }

    #[inline]
    fn count(self) -> u64 {
        (self.last - self.first + 1).as_u64vec2().element_product()
    }

    /// `buckets` is a power of two.
    #[inline]
    fn for_each_bucket(self, buckets: usize, mut visit: impl FnMut(usize)) {
        /// Fibonacci hashing in two dimensions: 2³² divided by the plastic number, and by its
        /// square. The top bits of their multiples spread neighbouring cells evenly.
        const SPREAD: [u32; 2] = [0xC13F_A9A9, 0x91E1_0DA5];
        let shift = u32::BITS - buckets.ilog2();
        for y in self.first.y..self.last.y + 1 {
            for x in self.first.x..self.last.x + 1 {
                let across = x.cast_unsigned().wrapping_mul(SPREAD[0]);
                let down = y.cast_unsigned().wrapping_mul(SPREAD[1]);
                visit((across.wrapping_add(down) >> shift) as usize);
            }
        }
    }
}
