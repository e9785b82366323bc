//! The shape of a ramp: a solid right triangle, one tile high and 1 to 8 long.

use glam::{IVec2, ivec2};

use super::hull::Hull;
use super::{Aabb, Axis, Block, Cell, Grid, Shape, Sub, TILE};

/// A row of ramp cells that face the same way, as the one triangle that they make.
///
/// ```text
///           tip
///        .-'|
///     .-'   |     uphill: 1
/// toe ------ heel
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Ramp {
    /// All of its cells.
    pub bounds: Aabb,
    /// The way that it rises: 1 to the right, -1 to the left.
    pub uphill: i32,
}

impl Ramp {
    /// The most cells in one ramp. A longer row is a row of solid blocks.
    pub const MAX_RUN: i32 = 8;

    /// The ramp that `cell` is part of.
    ///
    /// ```
    /// use snap8::collide::{Block, Cell, Ramp, WithRamps};
    ///
    /// let row = |cell: Cell| if (2..5).contains(&cell.x) { Block::RampLeft } else { Block::Air };
    /// let ramp = Ramp::at(&WithRamps(row), Cell::new(3, 0)).unwrap();
    /// assert_eq!((ramp.run(), ramp.uphill), (3, -1));
    /// ```
    pub fn at(grid: &(impl Grid + ?Sized), cell: Cell) -> Option<Ramp> {
        let block = grid.has_ramps().then(|| grid.block(cell))?;
        let uphill = block.uphill()?;
        let [before, after] = [-1, 1].map(|direction| {
            let is_alike = |cells: &i32| grid.block(cell.offset(direction * cells, 0)) == block;
            (1..=Ramp::MAX_RUN).take_while(is_alike).count() as i32
        });
        let run = before + 1 + after;
        let bounds = Aabb::new(cell.offset(-before, 0).bounds().pos, ivec2(run, 1) * TILE);
        (run <= Ramp::MAX_RUN).then_some(Ramp { bounds, uphill })
    }

    /// Its length in cells, and so how far it goes across for each unit that it rises.
    pub fn run(self) -> i32 {
        self.bounds.size.x / TILE
    }

    /// The toe, the tip and the heel. The sloped face runs from the toe to the tip.
    pub fn corners(self) -> [IVec2; 3] {
        let [top_left, top_right, bottom_right, bottom_left] = self.bounds.corners();
        if self.uphill > 0 {
            [bottom_left, top_right, bottom_right]
        } else {
            [bottom_right, top_left, bottom_left]
        }
    }

    /// Out of the sloped face, at right angles to it.
    pub fn normal(self) -> IVec2 {
        ivec2(-self.uphill, -self.run())
    }

    /// The y at which the feet of `body` would rest on it, without moving across.
    /// Rounding up, whichever way it faces, keeps the box outside and mirror images alike.
    pub fn floor_under(self, body: Aabb) -> Sub {
        let along = self.past_toe(body).clamp(0, self.bounds.size.x);
        self.bounds.end().y - (along + self.run() - 1) / self.run()
    }

    /// Whether `body` shares any area with the triangle.
    pub fn overlaps(self, body: Aabb) -> bool {
        self.bounds.overlaps(body) && body.end().y > self.floor_under(body)
    }

    /// The smallest move that takes `shape` out of the triangle, as [`Shape::separation`] has it.
    pub fn way_out(self, shape: Shape) -> Option<IVec2> {
        let (shape, own) = (Hull::of(shape), Hull::triangle(self.corners()));
        shape.separating_axis(&own).is_none().then(|| shape.way_out(&own))
    }

    /// How far `body` can go uphill at its present height before it meets the face.
    pub(super) fn gap_to_face(self, body: Aabb) -> Sub {
        (self.bounds.end().y - body.end().y) * self.run() - self.past_toe(body)
    }

    /// How far the uphill side of `body` is from the toe.
    fn past_toe(self, body: Aabb) -> Sub {
        -body.gap_to(Axis::X, self.uphill, self.bounds)
    }
}

/// Makes a closure's ramp cells slope. See [`Grid::has_ramps`].
///
/// ```
/// use snap8::collide::{Aabb, Block, Cell, Mover, WithRamps, px};
/// use snap8::ivec2;
///
/// let hill = WithRamps(|cell: Cell| match (cell.x, cell.y) {
///     (1..=2, 0) => Block::RampRight,
///     (_, 1) => Block::Solid,
///     _ => Block::Air,
/// });
/// let body = Aabb::new(ivec2(0, 0), ivec2(px(8), px(8)));
///
/// let moved = Mover::new(&hill).sweep(body, ivec2(px(10), 0));
/// assert_eq!(moved.body.pos, ivec2(px(10), px(-5))); // all the way across, and half as far up
/// ```
#[derive(Clone, Copy, Debug)]
pub struct WithRamps<G>(pub G);

impl<G: Grid> Grid for WithRamps<G> {
    #[inline]
    fn block(&self, cell: Cell) -> Block {
        self.0.block(cell)
    }

    #[inline]
    fn has_ramps(&self) -> bool {
        true
    }
}
