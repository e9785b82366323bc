//! The rule beside ramps by brute force. `benches/peers` uses it too.
//!
//! It knows nothing of strides, floors or rounding. It goes across one sub-pixel at a time, and
//! its only tool is to put the box somewhere and test its corners against each piece.

use crate::oracle::{Oracle, Pair, TILE, Tile, furthest, in_steps};

/// A tile, a whole row of like ramp tiles, or a free-standing solid.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Piece {
    pub tile: Tile,
    pub min: Pair,
    pub max: Pair,
}

impl Piece {
    /// The piece of `run` cells that starts in a column and row.
    pub fn new(tile: Tile, [x, y]: Pair, run: i64) -> Piece {
        Piece { tile, min: [x * TILE, y * TILE], max: [(x + run) * TILE, (y + 1) * TILE] }
    }

    pub fn bounds_meet(&self, min: Pair, max: Pair) -> bool {
        (0..2).all(|axis| min[axis] < self.max[axis] && self.min[axis] < max[axis])
    }

    /// Whether it shares any area with the box from `min` to `max`.
    pub fn meets(&self, min: Pair, max: Pair) -> bool {
        let is_under_face = |uphill: i64, x: i64| {
            let from_toe = if uphill > 0 { x - self.min[0] } else { self.max[0] - x };
            let [run, rise] = [0, 1].map(|axis| i128::from(self.max[axis] - self.min[axis]));
            i128::from(self.max[1] - max[1]) * run < i128::from(from_toe) * rise
        };
        self.bounds_meet(min, max)
            && match self.tile {
                Tile::Ramp(uphill) => {
                    is_under_face(uphill, min[0]) || is_under_face(uphill, max[0])
                }
                _ => true,
            }
    }
}

/// The pieces within a step of the box at `at`. Rows of ramp tiles must be at most 8 long.
pub fn pieces_near(tiles: impl Fn(i64, i64) -> Tile, at: Pair, size: Pair) -> Vec<Piece> {
    let lines =
        |axis: usize| at[axis].div_euclid(TILE) - 1..(at[axis] + size[axis]).div_euclid(TILE) + 2;
    let mut pieces = Vec::new();
    for (x, y) in lines(1).flat_map(|y| lines(0).map(move |x| (x, y))) {
        let (tile, mut first, mut last) = (tiles(x, y), x, x);
        if let Tile::Ramp(_) = tile {
            first = (x - 8..x).rfind(|&x| tiles(x, y) != tile).unwrap() + 1;
            last = (x..x + 9).find(|&x| tiles(x, y) != tile).unwrap() - 1;
        }
        let piece = Piece::new(tile, [first, y], last + 1 - first);
        if tile != Tile::Air && !pieces.contains(&piece) {
            pieces.push(piece);
        }
    }
    pieces
}

/// Where a move of any length among `tiles` ends, and the side that was stopped on each axis.
pub fn sweep(tiles: impl Fn(i64, i64) -> Tile, size: Pair, at: Pair, motion: Pair) -> (Pair, Pair) {
    in_steps(at, motion, |at, wanted| {
        let oracle = RampOracle { pieces: &pieces_near(&tiles, at, size), size };
        if oracle.has_ramp_in_reach(at, wanted) {
            oracle.step(at, wanted, |at| oracle.go_across(at, wanted[0], motion[1] >= 0))
        } else {
            Oracle { tiles: &tiles, size }.sweep(at, wanted)
        }
    })
}

/// A box of `size` among `pieces`.
pub struct RampOracle<'a> {
    pub pieces: &'a [Piece],
    pub size: Pair,
}

impl RampOracle<'_> {
    /// Whether a ramp's cell is on the way of a step, or right under it.
    pub fn has_ramp_in_reach(&self, at: Pair, wanted: Pair) -> bool {
        let min = [0, 1].map(|axis| at[axis] + wanted[axis].min(0));
        let max = [0, 1].map(|axis| at[axis] + self.size[axis] + wanted[axis].max(0) + axis as i64);
        let mut ramps = self.pieces.iter().filter(|piece| matches!(piece.tile, Tile::Ramp(_)));
        ramps.any(|ramp| ramp.bounds_meet(min, max))
    }

    /// Up, `across` and down: where the step ends, and its contact.
    pub fn step(
        &self,
        from: Pair,
        wanted: Pair,
        across: impl FnOnce(Pair) -> Pair,
    ) -> (Pair, Pair) {
        let up = self.creep(from, wanted[1].min(0));
        let at = across([from[0], from[1] + up]);
        let down = self.creep(at, wanted[1].max(0));
        let lost = [wanted[0] - (at[0] - from[0]), wanted[1] - up - down];
        ([at[0], at[1] + down], lost.map(i64::signum))
    }

    /// How much of `travel` the box can go up or down.
    pub fn creep(&self, from: Pair, travel: i64) -> i64 {
        let fits = |distance: i64| {
            let (top, feet) =
                (from[1] + (distance * travel.signum()).min(0), from[1] + self.size[1]);
            let max = [from[0] + self.size[0], feet + (distance * travel.signum()).max(0)];
            self.met(from, [from[0], top], max).next().is_none()
        };
        furthest(travel.abs(), travel.abs(), fits) * travel.signum()
    }

    /// Where `travel` across ends. If the box `follows`, it keeps to a face that it rests on.
    pub fn go_across(&self, mut at: Pair, travel: i64, follows: bool) -> Pair {
        let way = travel.signum();
        for _ in 0..travel.abs() {
            let hits = |dx: i64, dy: i64| self.hits(at, [at[0] + dx, at[1] + dy]);
            let fits = |dx, dy| hits(dx, dy).next().is_none();
            let only_ramp = |dx, dy, uphill| {
                let mut hits = hits(dx, dy).map(|piece| piece.tile);
                (hits.next(), hits.next()) == (Some(Tile::Ramp(uphill)), None)
            };
            let dy = if fits(way, 0) {
                i64::from(follows && fits(way, 1) && only_ramp(0, 1, -way))
            } else if only_ramp(way, 0, way) && fits(0, -1) && fits(way, -1) {
                -1
            } else {
                break;
            };
            at = [at[0] + way, at[1] + dy];
        }
        at
    }

    pub fn is_free(&self, at: Pair) -> bool {
        self.hits(at, at).next().is_none()
    }

    fn hits(&self, from: Pair, at: Pair) -> impl Iterator<Item = &Piece> {
        self.met(from, at, [at[0] + self.size[0], at[1] + self.size[1]])
    }

    /// The pieces in a box. A one-way tile counts only if the box came `from` above it.
    fn met(&self, from: Pair, min: Pair, max: Pair) -> impl Iterator<Item = &Piece> {
        let feet = from[1] + self.size[1];
        let counts = move |piece: &&Piece| piece.tile != Tile::OneWay || piece.min[1] >= feet;
        self.pieces.iter().filter(move |piece| piece.meets(min, max)).filter(counts)
    }
}
