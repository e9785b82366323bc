//! Stops a moving box at solids that are not tiles, such as crates. It makes the same two tests as
//! `mover.rs`: a *probe* along each axis alone, then a *diagonal check* for a corner between them.
//!
//! A solid that the box already overlaps is ignored, so that the box can get out. The order of
//! the solids makes no difference to where the box ends.

use glam::{IVec2, ivec2};

use super::corner::Corner;
use super::{Aabb, Axis, Obstacle, Sub, Watch};

/// How much of `travel` on `axis` alone is free of `solids`, as a distance.
pub(super) fn probe(
    solids: &[Aabb],
    body: Aabb,
    axis: Axis,
    travel: Sub,
    watch: &mut impl Watch,
) -> Sub {
    let mut distance = travel.abs();
    for (index, &solid) in solids.iter().enumerate() {
        let gap = body.gap_to(axis, travel, solid);
        if body.overlaps_on(axis.other(), solid) && (0..distance).contains(&gap) {
            watch.snap(axis, Obstacle::Solid(index));
            distance = gap;
        }
    }
    distance
}

/// `distance`, cut short by the corners of `solids` and by that of the diagonal `tile`.
pub(super) fn check_diagonal(
    solids: &[Aabb],
    tile: Option<Corner>,
    body: Aabb,
    wanted: IVec2,
    mut distance: IVec2,
    watch: &mut impl Watch,
) -> IVec2 {
    let corners = solids.iter().enumerate().map(|(index, &solid)| {
        let gap = |axis: Axis| body.gap_to(axis, axis.of(wanted), solid);
        Corner { obstacle: Obstacle::Solid(index), gap: ivec2(gap(Axis::X), gap(Axis::Y)), wanted }
    });
    let corners = corners.chain(tile);
    // Earliest first, since a snap can keep the box out of the later corners.
    while let Some(first) =
        corners.clone().filter(|corner| corner.is_entered_by(distance)).min_by_key(Corner::order)
    {
        distance = first.snap(distance, watch);
    }
    distance
}
