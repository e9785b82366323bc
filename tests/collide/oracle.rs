//! The movement rule by brute force, to hold the mover against. `benches/peers` uses it too.
//!
//! It imports nothing, and knows nothing of leading edges, columns or gaps. Its only tool is to
//! put the box somewhere and look at every tile under it.

pub const TILE: i64 = 8 * 256;
const LONGEST_STEP: i64 = 7 * 256;

/// An x and a y, in 1/256 px.
pub type Pair = [i64; 2];

/// What is in a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tile {
    Air,
    Solid,
    OneWay,
    /// Rises to the right (1) or the left (-1). Only `ramp_oracle.rs` sees it.
    Ramp(i64),
}

/// A box of `size` among `tiles`, which takes a column and a row.
pub struct Oracle<F> {
    pub tiles: F,
    pub size: Pair,
}

impl<F: Fn(i64, i64) -> Tile> Oracle<F> {
    /// Where a move of any length ends, and the side that was stopped on each axis.
    pub fn sweep(&self, at: Pair, motion: Pair) -> (Pair, Pair) {
        in_steps(at, motion, |at, wanted| {
            let went = self.step(at, wanted);
            ([0, 1].map(|n| at[n] + went[n]), [0, 1].map(|n| (wanted[n] - went[n]).signum()))
        })
    }

    /// How much of `travel` the box can creep on one axis.
    pub fn creep(&self, from: Pair, axis: usize, travel: i64) -> i64 {
        let fits = |distance| {
            let mut at = from;
            at[axis] += distance * travel.signum();
            self.obstacle(from, at).is_none()
        };
        furthest(travel.abs(), TILE / 2, fits) * travel.signum()
    }

    /// How far one step goes.
    fn step(&self, from: Pair, wanted: Pair) -> Pair {
        let mut went = [0, 1].map(|axis| self.creep(from, axis, wanted[axis]));
        let end = [from[0] + went[0], from[1] + went[1]];
        let Some((tile, corner)) = self.obstacle(from, end) else { return went };

        // Each axis is free alone but not both, so play the move slowly up to the last moment
        // before the overlap. Lengths are magnified by the number of moments, to stay whole.
        let moments = (wanted[0] * wanted[1]).abs();
        let depth = |axis: usize, moment: i64| {
            let start = (from[axis] - corner[axis]) * moments + wanted[axis] * moment;
            (start + self.size[axis] * moments).min(TILE * moments - start)
        };
        let last = furthest(moments, moments, |at| depth(0, at) <= 0 || depth(1, at) <= 0);
        let falling = wanted[1] > 0;
        let on_corner = depth(0, last) == 0 && depth(1, last) == 0;
        let axis = usize::from(if on_corner { falling } else { depth(1, last) == 0 });
        if tile == Tile::Solid || axis == 1 {
            went[axis] = wanted[axis] * last / moments;
        }
        went
    }

    /// A tile under the box `at` a place, with its top-left corner. A one-way tile counts only
    /// if the box came `from` above it.
    pub fn obstacle(&self, from: Pair, at: Pair) -> Option<(Tile, Pair)> {
        let lines = |axis: usize| {
            at[axis].div_euclid(TILE)..(at[axis] + self.size[axis] - 1).div_euclid(TILE) + 1
        };
        for y in lines(1) {
            for x in lines(0) {
                let tile = (self.tiles)(x, y);
                if tile == Tile::Solid
                    || (tile == Tile::OneWay && y * TILE >= from[1] + self.size[1])
                {
                    return Some((tile, [x * TILE, y * TILE]));
                }
            }
        }
        None
    }
}

/// Cuts a move into equal steps. `step` gives where one ends and its contact, as this does.
pub fn in_steps(
    mut at: Pair,
    mut motion: Pair,
    step: impl Fn(Pair, Pair) -> (Pair, Pair),
) -> (Pair, Pair) {
    let longest = motion[0].abs().max(motion[1].abs());
    let steps = (0..).find(|steps| steps * LONGEST_STEP >= longest).unwrap();
    let mut contact = [0, 0];
    for left in (1..=steps).rev() {
        let wanted = motion.map(|part| part / left);
        let (end, stopped) = step(at, wanted);
        at = end;
        for axis in 0..2 {
            motion[axis] -= wanted[axis];
            if stopped[axis] != 0 {
                (motion[axis], contact[axis]) = (0, stopped[axis]);
            }
        }
    }
    (at, contact)
}

/// Counts up to `limit` for as long as `fits` holds, in strides that shrink to one.
pub fn furthest(limit: i64, mut stride: i64, fits: impl Fn(i64) -> bool) -> i64 {
    let mut reached = 0;
    while reached < limit && stride > 0 {
        let next = limit.min(reached + stride);
        if fits(next) {
            reached = next;
        } else {
            stride /= 2;
        }
    }
    reached
}
