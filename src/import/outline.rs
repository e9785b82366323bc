//! The cells that a shape covers. Points are measured in cells, so (0.5, 0.5) is a cell's middle.

use glam::{DVec2, dvec2};

use super::options::{FAR, Region};
use crate::collide::Cell;

/// Less than a pixel of any tile. It keeps an edge that lies on a grid line out of the next cell.
const HAIR: f64 = 1.0 / 1024.0;

/// A polygon, or a point if it has one corner.
#[derive(Clone, Debug)]
pub(super) struct Outline(pub Vec<DVec2>);

impl Outline {
    pub fn rectangle(corner: DVec2, size: DVec2) -> Outline {
        let corners = [DVec2::ZERO, DVec2::X, DVec2::ONE, DVec2::Y];
        Outline(corners.map(|unit| corner + unit * size).into())
    }

    /// The least and the greatest coordinates.
    fn extent(&self) -> (DVec2, DVec2) {
        let first = self.0.first().copied().unwrap_or_default();
        self.0.iter().fold((first, first), |(min, max), &point| (min.min(point), max.max(point)))
    }

    pub fn has_area(&self) -> bool {
        let (min, max) = self.extent();
        (max - min).min_element() > HAIR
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
        let edges = self.0.iter().zip(self.0.iter().cycle().skip(1));
        let mut crossings: Vec<f64> = edges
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

/// The cell that holds `point`. One that is absurdly far away is brought in to [`FAR`].
pub(super) fn cell_at(point: DVec2) -> Cell {
    let line = |at: f64| (at.floor() as i32).clamp(-FAR, FAR);
    Cell::new(line(point.x), line(point.y))
}
