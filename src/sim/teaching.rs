//! Two flawed ways of moving, which the collision lab shows beside the real mover.
//!
//! Both test only the position at which each axis would end, as a first attempt at tile collision
//! usually does. The game itself uses neither.

use std::str::FromStr;

use glam::IVec2;

use super::Player;
use super::tick::Tick;
use crate::collide::{Aabb, Axis, Block, Cell, Grid, Mover, Probe, ProbeKind, Sub, Watch};
use crate::controller::{Fact, Host};

/// How the player is moved.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Method {
    /// Stop if the next position collides. Falling has no cap.
    Naive,
    /// Cap the fall at 7 px and snap to what is hit, but check no diagonal.
    Snap,
    /// The real mover, which the game uses: [`Mover::sweep`].
    #[default]
    Exact,
}

impl Method {
    /// From the worst to the best.
    pub const ALL: [Method; 3] = [Method::Naive, Method::Snap, Method::Exact];

    /// Its name on the command line and in replays.
    pub const fn name(self) -> &'static str {
        match self {
            Method::Naive => "naive",
            Method::Snap => "snap",
            Method::Exact => "exact",
        }
    }

    /// Where `body` ends after `motion`, and the side that was stopped on each axis.
    pub fn sweep(self, grid: &impl Grid, body: Aabb, motion: IVec2) -> (Aabb, IVec2) {
        self.sweep_watched(grid, body, motion, &mut ())
    }

    /// Like [`Method::sweep`], and reports each probe to `watch`.
    pub fn sweep_watched(
        self,
        grid: &impl Grid,
        body: Aabb,
        motion: IVec2,
        watch: &mut impl Watch,
    ) -> (Aabb, IVec2) {
        if self == Method::Exact {
            let moved = Mover::new(grid).sweep_watched(body, motion, watch);
            return (moved.body, moved.contact);
        }
        self.sweep_wrongly(grid, &[], body, motion, watch)
    }

    fn sweep_wrongly(
        self,
        grid: &impl Grid,
        solids: &[Aabb],
        body: Aabb,
        motion: IVec2,
        watch: &mut impl Watch,
    ) -> (Aabb, IVec2) {
        let (mut allowed, mut contact) = (IVec2::ZERO, IVec2::ZERO);
        for axis in [Axis::X, Axis::Y] {
            let travel = axis.of(motion);
            let gap = gap_at_destination(grid, solids, body, axis, travel, watch);
            let snap =
                |gap: Sub| if self == Method::Snap { gap.max(0) * travel.signum() } else { 0 };
            allowed += axis.vector(gap.map_or(travel, snap), 0);
            contact += axis.vector(gap.map_or(0, |_| travel.signum()), 0);
        }
        watch.step(body, allowed);
        (body.moved(allowed), contact)
    }
}

impl<W: Watch> Tick<'_, W> {
    /// Takes the place of the controller's move, and returns the sides that were stopped.
    pub(super) fn move_by_teaching_method(&mut self, player: &mut Player) -> IVec2 {
        let Player { body: from, velocity: wanted, .. } = *player;
        let solids = self.solids_near(from.stretched(wanted), |_| true);
        let terrain = self.state.terrain(self.level);
        let (body, contact) =
            self.method.sweep_wrongly(&terrain, &solids, from, wanted, &mut self.path);
        self.note(Fact::Swept { from, wanted, travelled: body.pos - from.pos, contact });
        (player.body, player.velocity) = (body, wanted * (1 - contact.abs()));
        contact
    }

    /// The naive method can stop above the floor for good, and counts that as standing.
    pub(super) fn is_naive_stop_above_floor(&self) -> bool {
        self.method == Method::Naive && self.contact.is_some_and(|contact| contact.y > 0)
    }
}

/// The gap to the nearest thing that `body` would overlap after `travel` on `axis` alone.
fn gap_at_destination(
    grid: &impl Grid,
    solids: &[Aabb],
    body: Aabb,
    axis: Axis,
    travel: Sub,
    watch: &mut impl Watch,
) -> Option<Sub> {
    if travel == 0 {
        return None;
    }
    let destination = body.moved(axis.vector(travel, 0));
    let kind = if axis == Axis::X { ProbeKind::X } else { ProbeKind::Y };
    let tiles = Cell::under(destination).filter(|&cell| {
        let hit = match grid.block(cell) {
            Block::Air => false,
            Block::Solid | Block::RampRight | Block::RampLeft => true,
            Block::OneWay => body.end().y <= cell.bounds().pos.y,
        };
        watch.probe(Probe { cell, kind, hit });
        hit
    });
    let solids = solids.iter().copied().filter(|solid| solid.overlaps(destination));
    tiles.map(Cell::bounds).chain(solids).map(|solid| body.gap_to(axis, travel, solid)).min()
}

impl FromStr for Method {
    type Err = String;

    fn from_str(name: &str) -> Result<Method, String> {
        let named = Method::ALL.into_iter().find(|method| method.name().eq_ignore_ascii_case(name));
        named.ok_or_else(|| "the methods are exact, naive and snap".into())
    }
}
