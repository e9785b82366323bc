//! Bats: boxes that sleep until they see the player, and then fly at them. They are stomped as
//! walkers are. One that has lost the player flies back to its roost, the cell where it began.
//!
//! A bat's `clock` is the time for which it will go on chasing.

use glam::{IVec2, ivec2};

use super::{Entity, EntityKind};
use crate::collide::{
    Aabb, Axis, Block, Cell, Grid, Mover, PX, Segment, Sub, TILE, Watch, WithRamps,
};
use crate::level::{Ticks, Touch};
use crate::sim::EventKind;
use crate::sim::tick::{EntityId, Tick};
use crate::sim::tiles::cells_touched;

/// How long a bat chases a player that it no longer sees.
const CHASE_TICKS: Ticks = 60;

pub(super) fn spawn(cell: Cell) -> Entity {
    let bat = Entity::new(EntityKind::Bat, cell.bounds().grown(-PX), IVec2::ZERO);
    Entity { roost: ivec2(cell.x, cell.y).as_i16vec2(), ..bat }
}

impl<W: Watch> Tick<'_, W> {
    pub(super) fn move_bat(&mut self, id: EntityId) {
        let Entity { body, clock, roost, .. } = *self.entity(id);
        let (roost, player) = (Cell::new(roost.x.into(), roost.y.into()), self.state.player.body);
        // A checkpoint is a shelter, so that no bat waits there for a player who respawns.
        let is_sheltered = cells_touched(self.level, player, Touch::Checkpoint).next().is_some();
        let chase = match () {
            _ if is_sheltered => 0,
            _ if self.sees_player(body) => CHASE_TICKS,
            _ => clock.saturating_sub(1),
        };
        if clock == 0 && chase > 0 {
            self.log.report(EventKind::BatWoke, body.centre());
        }
        let offset = if chase > 0 { player } else { roost.bounds() }.centre() - body.centre();
        let moved = if offset == IVec2::ZERO { body } else { self.flown(id, roost, offset) };
        (self.entity(id).clock, self.entity(id).velocity) = (chase, moved.pos - body.pos);
        self.move_entity_to(id, moved);
    }

    /// Whether the player is in range of a bat's `body`, with no wall between them.
    fn sees_player(&self, body: Aabb) -> bool {
        let offset = self.state.player.body.centre() - body.centre();
        let walls = WithRamps(|cell| match self.terrain().block(cell) {
            Block::OneWay => Block::Air,
            block => block,
        });
        length(offset) <= self.tuning().bat_range
            && Segment::new(body.centre(), offset).cast_grid(&walls).is_none()
    }

    /// Where a bat gets to in this tick, on its way to a point `offset` away. Other bats stop it as
    /// solids do, so that they never stack.
    fn flown(&self, id: EntityId, roost: Cell, offset: IVec2) -> Aabb {
        let (body, speed) = (self.state.entities[id].body, self.level.tuning_at(roost).bat_speed);
        let others = self.near(body.grown(TILE + speed)).into_iter();
        let others = others.filter(|&other| !self.entity_flags[other].is_removed);
        let obstacles: Vec<Aabb> = (others.map(|other| &self.state.entities[other]))
            .filter(|other| other.kind == EntityKind::Bat || other.kind.is_solid())
            .map(|other| other.body)
            .filter(|other| !other.overlaps(body))
            .collect();
        let grid = self.terrain().for_patrols();
        fly(Mover::new(&grid).with_solids(&obstacles), body, offset, speed)
    }
}

fn length(vector: IVec2) -> Sub {
    vector.as_i64vec2().length_squared().isqrt() as Sub
}

/// Flies `body` straight towards a point `offset` away. If that is stopped, it goes round the
/// obstacle's corner when that is near, and otherwise slides along it at full `speed`.
fn fly(mover: Mover<impl Grid>, body: Aabb, offset: IVec2, speed: Sub) -> Aabb {
    let distance = i64::from(length(offset));
    let wanted = (offset.as_i64vec2() * distance.min(speed.into()) / distance).as_ivec2();
    let straight = mover.sweep(body, wanted);
    let Some(axis) = [Axis::X, Axis::Y].into_iter().find(|axis| axis.of(straight.contact) != 0)
    else {
        return straight.body;
    };
    let (across, ahead) = (axis.other(), axis.vector(axis.of(wanted), 0));
    let aside = |by: Sub| mover.sweep(body, across.vector(by, 0)).body;
    let clears_corner = |&by: &Sub| {
        by.abs() <= across.of(body.size) / 2 && mover.sweep(aside(by), ahead).contact == IVec2::ZERO
    };
    // The sidesteps that line one of its sides up with the grid.
    let sidesteps =
        [-across.of(body.end()).rem_euclid(TILE), (-across.of(body.pos)).rem_euclid(TILE)];
    let sidestep = sidesteps.into_iter().find(clears_corner).unwrap_or(across.of(offset));
    mover.sweep(aside(sidestep.clamp(-speed, speed)), ahead).body
}
