//! Tiles that act on what stands on them. Ice is slippery. A crumbling block cracks, which
//! starts its timer. A conveyor carries its riders along.

use glam::{IVec2, ivec2};

use crate::collide::{Aabb, Cell, Mover, Sub, Watch};
use crate::level::tile::Attributes;
use crate::sim::entity::shove::Movable;
use crate::sim::tick::{SmallList, Tick};
use crate::sim::{Cause, EntityKind, EventKind, Fact};

impl<W: Watch> Tick<'_, W> {
    pub(super) fn run_conveyors(&mut self) {
        let mut riders = SmallList::new();
        let mut add_rider = |rider| match self.conveyor_under(self.body_of(rider)) {
            0 => {}
            direction => {
                riders.push((rider, direction, self.conveyor_speed(self.body_of(rider), direction)))
            }
        };
        let entities = self.state.entities.iter().enumerate();
        entities
            .filter(|rider| rider.1.kind.is_movable())
            .for_each(|rider| add_rider(Movable::Entity(rider.0)));
        add_rider(Movable::Player);
        // The foremost goes first, or it would block those behind. Measuring from the player
        // gives a mirrored level the same order.
        let origin = self.state.player.body.centre().x;
        riders.sort_by_key(|&(rider, direction, _)| {
            (origin - self.body_of(rider).centre().x) * direction
        });
        for &(rider, direction, speed) in &riders {
            self.carry(rider, ivec2(direction * speed, 0));
        }
    }

    /// The direction in which `body` is carried: -1, 0 or 1. Opposite conveyors cancel.
    fn conveyor_under(&self, body: Aabb) -> i32 {
        let floor = Cell::below(body).map(|cell| self.level.tile(cell).attributes());
        floor.filter(|tile| tile.conveys).map(|tile| tile.facing.x).sum::<i32>().signum()
    }

    /// The speed of the fastest conveyor under `body` that runs in this direction.
    fn conveyor_speed(&self, body: Aabb, direction: i32) -> Sub {
        let runs = |tile: &Attributes| tile.conveys && tile.facing.x == direction;
        let belts = Cell::below(body).filter(|&cell| runs(self.level.tile(cell).attributes()));
        belts.map(|cell| self.level.tuning_at(cell).conveyor_speed).max().unwrap_or(0)
    }

    /// Moves a rider as far along `motion` as there is room, unless it has been carried already.
    fn carry(&mut self, rider: Movable, motion: IVec2) {
        let body = self.body_of(rider);
        match rider {
            Movable::Player if !self.player_carried => {
                let motion = self.sweep_player(motion).body.pos - body.pos;
                self.player_carried = motion != IVec2::ZERO;
                self.log.note(Fact::Carried { by: Cause::Conveyor, motion });
            }
            Movable::Entity(id)
                if !self.entity_flags[id].carried && !self.entity_flags[id].is_removed =>
            {
                if self.entity(id).kind == EntityKind::Crate {
                    self.slide_crate(id, motion.x);
                } else {
                    let solids = self.solids_near(body.stretched(motion), |_| true);
                    let moved =
                        Mover::new(&self.terrain()).with_solids(&solids).sweep(body, motion);
                    self.move_entity_to(id, moved.body);
                }
                self.entity_flags[id].carried = self.body_of(rider) != body;
            }
            _ => {}
        }
    }

    /// Cracks the blocks that the player stands on.
    pub(crate) fn crack_floor(&mut self) {
        if !self.state.player.grounded {
            return;
        }
        for cell in Cell::below(self.state.player.body) {
            let memory = &mut self.state.memory;
            if self.level.tile(cell).attributes().crumbles && memory.timer(cell).is_none() {
                memory.start_timer(cell);
                self.log.report(EventKind::Cracked, cell.bounds().centre());
            }
        }
    }
}
