//! Saws: deadly circles. One patrols if it can see a *turn marker*, a tile at which platforms and
//! enemies turn round, along its row or column.

use glam::IVec2;

use super::{Entity, EntityKind};
use crate::collide::{Cell, Circle, Sub, Watch, px};
use crate::level::{Level, MAX_SIDE, Tuning};
use crate::sim::tick::{EntityId, Tick};

const RADIUS: Sub = px(3);

/// A saw that sets off `facing`, or if that is zero, towards the nearest marker in sight.
pub(super) fn spawn(level: &Level, cell: Cell, facing: IVec2, tuning: &Tuning) -> Entity {
    let marker_towards = |heading: IVec2| {
        let tiles = (1..MAX_SIDE).map(|n| level.tile(cell.offset(heading.x * n, heading.y * n)));
        let mut in_sight = tiles.take_while(|tile| !tile.block().stops(false));
        Some((in_sight.position(|tile| tile.attributes().turns_patrols)?, heading))
    };
    let markers =
        [IVec2::X, IVec2::NEG_X, IVec2::Y, IVec2::NEG_Y].into_iter().filter_map(marker_towards);
    let heading = markers.min_by_key(|marker| marker.0).map_or(IVec2::ZERO, |marker| marker.1);
    let heading = if facing == IVec2::ZERO { heading } else { facing };
    Entity::new(EntityKind::Saw, cell.bounds(), heading * tuning.saw_speed)
}

pub(super) fn shape(saw: &Entity) -> Circle {
    Circle::new(saw.body.centre(), RADIUS)
}

impl<W: Watch> Tick<'_, W> {
    pub(super) fn move_saw(&mut self, id: EntityId) {
        let body = self.entity(id).body.moved(self.patrol(id));
        self.move_entity_to(id, body);
    }
}
