//! Rasterises the shapes of a map's objects onto the grid, for the level builder.
//!
//! Lengths are in cells and y points down, so (0.5, 0.5) is the middle of cell (0, 0).

use glam::{DVec2, dvec2};

use super::region::{MAX_COORDINATE, Region};
use crate::collide::{Cell, Ramp};
use crate::level::Tile;

/// Less than a pixel of any tile. It keeps an edge that lies on a grid line out of the next cell.
const EPSILON: f64 = 1.0 / 1024.0;

/// An edge this long counts as spanning a cell, since shapes are drawn by hand.
const MOST_OF_A_CELL: f64 = 0.75;

/// The corners, in order. With only one it is a point.
#[derive(Clone, Debug)]
pub(super) struct Polygon(pub Vec<DVec2>);

impl Polygon {
    pub fn rectangle(corner: DVec2, size: DVec2) -> Polygon {
        let corners = [DVec2::ZERO, DVec2::X, DVec2::ONE, DVec2::Y];
        Polygon(corners.map(|unit| corner + unit * size).into())
    }

    /// The strip one cell deep below a line. For a vertical line it is the line itself.
    pub fn below_line(from: DVec2, to: DVec2) -> Polygon {
        let depth = if from.x == to.x { DVec2::ZERO } else { DVec2::Y };
        Polygon(vec![from, to, to + depth, from + depth])
    }

    /// This with `transform` applied to each corner.
    pub fn map(&self, transform: &dyn Fn(DVec2) -> DVec2) -> Polygon {
        Polygon(self.0.iter().copied().map(transform).collect())
    }

    /// The right triangle in the bounding box that rises towards `uphill`: -1 is left and 1 is
    /// right. A polygon that already has slopes is returned as it is.
    pub fn wedge(&self, uphill: i32) -> Polygon {
        let (min, max) = self.extent();
        let peak = dvec2(if uphill > 0 { max.x } else { min.x }, min.y);
        match self.slopes().next() {
            Some(_) => self.clone(),
            None => Polygon(vec![dvec2(min.x, max.y), peak, max]),
        }
    }

    fn edges(&self) -> impl Iterator<Item = (DVec2, DVec2)> {
        self.0.iter().copied().zip(self.0.iter().copied().cycle().skip(1))
    }

    /// The edges that have its inside below them, each from left to right.
    fn upper_edges(&self) -> impl Iterator<Item = (DVec2, DVec2)> {
        let is_clockwise = self.edges().map(|(from, to)| from.perp_dot(to)).sum::<f64>() > 0.0;
        let edges =
            self.edges().map(move |(from, to)| if is_clockwise { (from, to) } else { (to, from) });
        edges.filter(|(from, to)| from.x < to.x)
    }

    /// The upper edges that rise by a cell or more, and no more steeply than a ramp can.
    pub fn slopes(&self) -> impl Iterator<Item = Slope> {
        let long = self
            .upper_edges()
            .filter(|(from, to)| (*to - *from).abs().min_element() >= MOST_OF_A_CELL);
        let slopes =
            long.map(|(from, to)| Slope { left: cell_at(from + 0.5), right: cell_at(to + 0.5) });
        slopes.filter(|Slope { left, right }| {
            (1..=right.x - left.x).contains(&(right.y - left.y).abs())
        })
    }

    /// The ramp that this makes as the collision shape of one tile, if any. The tile may be one of
    /// several that form a gentle slope.
    pub fn ramp(&self) -> Option<Tile> {
        /// A little under the rise of one tile in a slope four tiles long. Less is only a bump.
        const MIN_RISE: f64 = 0.24;
        let mut steps = self.upper_edges().map(|(from, to)| to - from);
        let step = steps.find(|step| step.x >= MOST_OF_A_CELL && step.y.abs() >= MIN_RISE)?;
        Some(if step.y < 0.0 { Tile::RampRight } else { Tile::RampLeft })
    }

    /// The size of the bounding box.
    pub fn size(&self) -> DVec2 {
        let (min, max) = self.extent();
        max - min
    }

    /// The top-left and bottom-right corners of the bounding box.
    fn extent(&self) -> (DVec2, DVec2) {
        let first = self.0.first().copied().unwrap_or_default();
        self.0.iter().fold((first, first), |(min, max), &point| (min.min(point), max.max(point)))
    }

    pub fn has_area(&self) -> bool {
        self.size().min_element() > EPSILON
    }

    pub fn middle_cell(&self) -> Cell {
        let (min, max) = self.extent();
        cell_at((min + max) / 2.0)
    }

    /// The cell in the middle of its lower edge.
    pub fn feet_cell(&self) -> Cell {
        let (min, max) = self.extent();
        cell_at(dvec2((min.x + max.x) / 2.0, (max.y - EPSILON).max(min.y)))
    }

    /// The cells whose middles are in its bounding box, and at least one each way.
    pub fn cell_bounds(&self) -> Region {
        let (min, max) = self.extent();
        let (first, beyond) = (cell_at(min + 0.5 - EPSILON), cell_at(max + 0.5 - EPSILON));
        let span = |from, to, middle| if from < to { (from, to) } else { (middle, middle + 1) };
        let middle = self.middle_cell();
        let (left, right) = span(first.x, beyond.x, middle.x);
        let (top, bottom) = span(first.y, beyond.y, middle.y);
        Region { left, top, right, bottom }
    }

    /// The spans of cells that it covers in row `y`, by a scanline through the cells' middles.
    /// Where it is too thin to cover a middle it still takes one cell, so it leaves no gap.
    pub fn spans(&self, y: i32) -> Vec<Region> {
        let (min, max) = self.extent();
        let scan_y = (f64::from(y) + 0.5).min(max.y - EPSILON).max(min.y + EPSILON);
        let mut crossings: Vec<f64> = self
            .edges()
            .filter(|(from, to)| (from.y < scan_y) != (to.y < scan_y))
            .map(|(from, to)| from.x + (to.x - from.x) * (scan_y - from.y) / (to.y - from.y))
            .collect();
        crossings.sort_by(f64::total_cmp);
        let span = |&[left, right]: &[f64; 2]| {
            Polygon::rectangle(dvec2(left, y.into()), dvec2(right - left, 1.0)).cell_bounds()
        };
        crossings.as_chunks().0.iter().map(span).collect()
    }
}

/// A sloping upper edge, between two corners of the grid.
pub(super) struct Slope {
    left: Cell,
    right: Cell,
}

impl Slope {
    /// The cells and the tile of its ramp in row `y`. A ramp that is too long is cut at both ends.
    pub fn ramp(&self, y: i32) -> Option<(Region, Tile)> {
        let Slope { left, right } = *self;
        let along = |y: i32| f64::from(y - left.y) / f64::from(right.y - left.y);
        let ends = [along(y), along(y + 1)];
        let [a, b] = ends.map(|part| {
            left.x + (part.clamp(0.0, 1.0) * f64::from(right.x - left.x)).round() as i32
        });
        let (length, excess) = ((a - b).abs(), ((a - b).abs() - Ramp::MAX_RUN).max(0));
        let tile = if right.y < left.y { Tile::RampRight } else { Tile::RampLeft };
        (length > 0).then_some((Region::new(a.min(b) + excess / 2, y, length - excess, 1), tile))
    }
}

/// The cell that holds `point`. Each coordinate is clamped to [`MAX_COORDINATE`].
pub(super) fn cell_at(point: DVec2) -> Cell {
    let line = |at: f64| (at.floor() as i32).clamp(-MAX_COORDINATE, MAX_COORDINATE);
    Cell::new(line(point.x), line(point.y))
}
