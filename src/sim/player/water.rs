//! Water. It takes the place of gravity: the player sinks slowly, swims with the arrows, and
//! jumps out from the surface.

use glam::{IVec2, ivec2};

use crate::collide::{Aabb, Block, Cell, PX, Sub, Watch, px};
use crate::level::is_under_water;
use crate::sim::tick::Tick;
use crate::sim::{Buttons, EventKind, Fact, Player};

/// How far under the surface the head may be for a jump out.
const SURFACE_REACH: Sub = px(2);

impl<W: Watch> Tick<'_, W> {
    /// Swims or jumps out, if the player is in water, and says whether that has set the velocity.
    pub(super) fn swim(&mut self, buttons: Buttons) -> bool {
        let (player, tuning) = (self.state.player, self.tuning());
        let Player { body, velocity, .. } = player;
        let holds_jump = buttons.has(Buttons::JUMP);
        if !player.swimming || (player.jumping && velocity.y < 0) {
            return false;
        }
        (self.state.player.jumping, self.state.player.dash_spent) = (false, false);
        // Holding jump is enough once a plunge is over, so that one key swims up and out.
        if (player.buffer > 0 || (holds_jump && velocity.y <= 0)) && self.is_at_surface(body) {
            self.state.player.launch(tuning.jump_speed, true);
            self.log.note(Fact::JumpedOutOfWater { speed: tuning.jump_speed });
            self.log.report(EventKind::Jumped, player.feet());
            return true;
        }
        let direction = buttons.direction();
        let stroke = ivec2(direction.x, if holds_jump { -1 } else { direction.y });
        let sinking = ivec2(0, if stroke.y == 0 { tuning.sink_speed } else { 0 });
        let within =
            |vector: IVec2, most: Sub| vector.clamp(IVec2::splat(-most), IVec2::splat(most));
        let slowed = within(velocity, (2 * tuning.swim_speed).max(tuning.sink_speed));
        let mut to =
            slowed + within(stroke * tuning.swim_speed + sinking - slowed, tuning.water_drag);
        if to.y < 0 && !self.is_in_water(body.moved(ivec2(0, to.y))) {
            // Without a jump, the swimmer floats.
            to.y = 0;
        }
        self.state.player.velocity = to;
        self.log.note(Fact::Swimming { velocity: to });
        if stroke != IVec2::ZERO && Cell::at(body.pos + to) != Cell::at(body.pos) {
            self.log.report(EventKind::Swam, body.centre());
        }
        self.push_crate(direction.x);
        true
    }

    /// Notes whether the move has ended in water.
    pub(crate) fn update_swimming(&mut self) {
        let Player { body, swimming, .. } = self.state.player;
        if self.is_in_water(body) != swimming {
            self.state.player.swimming = !swimming;
            self.log.report(EventKind::Splashed, body.centre());
        }
    }

    /// Whether the middle of `body` is under water.
    pub(crate) fn is_in_water(&self, body: Aabb) -> bool {
        // On the line between two columns, either counts, so that neither side is favoured.
        let middle = [body.centre(), body.centre() - IVec2::X];
        let is_wet = |point| is_under_water(|cell| self.level.tile(cell), Cell::at(point));
        self.level.has_water() && middle.into_iter().any(is_wet)
    }

    /// Whether there is open air just over the head.
    fn is_at_surface(&self, body: Aabb) -> bool {
        let above = Aabb::new(body.pos - ivec2(0, SURFACE_REACH), ivec2(body.size.x, PX));
        Cell::under(above).any(|cell| {
            self.terrain().tile(cell).block() != Block::Solid
                && !is_under_water(|cell| self.level.tile(cell), cell)
        })
    }
}
