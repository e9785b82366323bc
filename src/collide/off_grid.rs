//! The movement rule's probe and diagonal check, for solids that are not tiles.
//!
//! A solid that the box already overlaps is ignored, so that the box can get out. The order of
//! the solids makes no difference. Nothing here is inlined, which keeps the mover's loop small.

use glam::IVec2;

use super::corner::Corner;
use super::{Aabb, Axis, Sub};

/// How far `solids` let the box go, of `travel` on `axis` alone.
pub(super) fn probe(solids: &[Aabb], body: Aabb, axis: Axis, travel: Sub) -> Sub {
    let in_line = solids.iter().filter(|&&solid| body.overlaps_on(axis.other(), solid));
    let gaps = in_line.map(|&solid| body.gap_to(axis, travel, solid));
    gaps.filter(|&gap| gap >= 0).fold(travel.abs(), Sub::min)
}

/// `distance`, cut short by the corners of `solids` and by that of the diagonal `tile`.
pub(super) fn check_diagonal(
    solids: &[Aabb],
    tile: Option<Corner>,
    body: Aabb,
    wanted: IVec2,
    mut distance: IVec2,
) -> IVec2 {
    let corners = solids.iter().map(|&solid| Corner::of(body, wanted, solid)).chain(tile);
    // Earliest first, since a snap can keep the box out of the later corners.
    while let Some(first) =
        corners.clone().filter(|corner| corner.is_entered_by(distance)).min_by_key(Corner::order)
    {
        distance = first.snap(distance);
    }
    distance
}
