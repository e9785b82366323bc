//! The cells that a shape covers. Points are measured in cells, so (0.5, 0.5) is a cell's middle.

use glam::{DVec2, dvec2};

use super::options::{FAR, Region};
use crate::collide::{Cell, Ramp};
use crate::level::Tile;

/// Less than a pixel of any tile. It keeps an edge that lies on a grid line out of the next cell.
const HAIR: f64 = 1.0 / 1024.0;

const MOST_OF_A_CELL: f64 = 0.75;

/// A polygon, or a point if it has one corner.
#[derive(Clone, Debug)]
pub(super) struct Outline(pub Vec<DVec2>);

impl Outline {
    pub fn rectangle(corner: DVec2, size: DVec2) -> Outline {
        let corners = [DVec2::ZERO, DVec2::X, DVec2::ONE, DVec2::Y];
        Outline(corners.map(|unit| corner + unit * size).into())
    }

    /// The strip of cells that hangs from a line, or for an upright one the line itself.
    pub fn below(from: DVec2, to: DVec2) -> Outline {
        let depth = if from.x == to.x { DVec2::ZERO } else { DVec2::Y };
        Outline(vec![from, to, to + depth, from + depth])
    }

    pub fn map(&self, change: &dyn Fn(DVec2) -> DVec2) -> Outline {
        Outline(self.0.iter().copied().map(change).collect())
    }

    /// The triangle in its bounding box that rises `uphill`, unless it has slopes of its own.
    pub fn wedge(&self, uphill: i32) -> Outline {
        let (min, max) = self.extent();
        let peak = dvec2(if uphill > 0 { max.x } else { min.x }, min.y);
        match self.slopes().next() {
            Some(_) => self.clone(),
            None => Outline(vec![dvec2(min.x, max.y), peak, max]),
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

    /// The ramp that it is as the shape of one tile, which may be one of several in a gentle slope.
    pub fn ramp(&self) -> Option<Tile> {
        /// A little under that of a slope four tiles long. A smaller one is a bump.
        const LEAST_RISE: f64 = 0.24;
        let mut steps = self.upper_edges().map(|(from, to)| to - from);
        let step = steps.find(|step| step.x >= MOST_OF_A_CELL && step.y.abs() >= LEAST_RISE)?;
        Some(if step.y < 0.0 { Tile::RampRight } else { Tile::RampLeft })
    }

    /// That of its bounding box.
    pub fn size(&self) -> DVec2 {
        let (min, max) = self.extent();
        max - min
    }

    /// The least and the greatest coordinates.
    fn extent(&self) -> (DVec2, DVec2) {
        let first = self.0.first().copied().unwrap_or_default();
        self.0.iter().fold((first, first), |(min, max), &point| (min.min(point), max.max(point)))
    }

    pub fn has_area(&self) -> bool {
        self.size().min_element() > HAIR
    }

    pub fn middle(&self) -> Cell {
        let (min, max) = self.extent();
        cell_at((min + max) / 2.0)
    }

    /// The cell in the middle of its lower edge.
    pub fn feet(&self) -> Cell {
        let (min, max) = self.extent();
        cell_at(dvec2((min.x + max.x) / 2.0, (max.y - HAIR).max(min.y)))
    }

    /// The cells whose middles are in its bounding box, and at least one each way.
    pub fn bounds(&self) -> Region {
        let (min, max) = self.extent();
        let (first, beyond) = (cell_at(min + 0.5 - HAIR), cell_at(max + 0.5 - HAIR));
        let span = |from, to, middle| if from < to { (from, to) } else { (middle, middle + 1) };
        let middle = self.middle();
        let (left, right) = span(first.x, beyond.x, middle.x);
        let (top, bottom) = span(first.y, beyond.y, middle.y);
        Region { left, top, right, bottom }
    }

    /// The runs of row `y` that it covers. A shape too thin to cover a middle still leaves no gap.
    pub fn runs(&self, y: i32) -> Vec<Region> {
        let (min, max) = self.extent();
        let height = (f64::from(y) + 0.5).min(max.y - HAIR).max(min.y + HAIR);
        let mut crossings: Vec<f64> = self
            .edges()
            .filter(|(from, to)| (from.y < height) != (to.y < height))
            .map(|(from, to)| from.x + (to.x - from.x) * (height - from.y) / (to.y - from.y))
            .collect();
        crossings.sort_by(f64::total_cmp);
        let run = |&[left, right]: &[f64; 2]| {
            Outline::rectangle(dvec2(left, y.into()), dvec2(right - left, 1.0)).bounds()
        };
        crossings.as_chunks().0.iter().map(run).collect()
    }
}

/// A sloping upper edge, between two corners of the grid.
pub(super) struct Slope {
    left: Cell,
    right: Cell,
}

impl Slope {
    /// Its ramp in row `y`. One that would be too long keeps its middle.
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

/// The cell that holds `point`. One that is absurdly far away is brought in to [`FAR`].
pub(super) fn cell_at(point: DVec2) -> Cell {
    let line = |at: f64| (at.floor() as i32).clamp(-FAR, FAR);
    Cell::new(line(point.x), line(point.y))
}
