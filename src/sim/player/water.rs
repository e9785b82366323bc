//! Water. It takes the place of gravity: the player sinks slowly, swims with the arrows, and
//! jumps out from the surface.

use glam::{IVec2, ivec2};

use crate::collide::{Aabb, Axis, Block, Cell, PX, Sub, TILE, Watch, px};
use crate::level::is_under_water;
use crate::sim::tick::Tick;
use crate::sim::{Buttons, EventKind, Fact, Player, Rule};

/// How far under the surface the head may be for a jump out.
const SURFACE_REACH: Sub = px(2);
/// How near a bank, which is a wall to climb out onto, must be for a held jump to leap at it.
const BANK_REACH: Sub = TILE;
/// The highest bank that is looked for, however high the jump.
const HIGHEST_BANK: Sub = 16 * TILE;

impl<W: Watch> Tick<'_, W> {
    /// Swims or jumps out, if the player is in water, and returns whether that has set the
    /// velocity.
    pub(super) fn swim(&mut self, buttons: Buttons) -> bool {
        let (player, tuning) = (self.state.player, self.tuning());
        let Player { body, velocity, .. } = player;
        let holds_jump = buttons.has(Buttons::JUMP);
        if !player.swimming || (player.jumping && velocity.y < 0) {
            return false;
        }
        (self.state.player.jumping, self.state.player.dash_spent) = (false, false);
        self.state.player.air_jumps_used = 0;
        // This rule is off only in old replays, where a held jump leaps out with no bank near.
        let (direction, leap_is_deliberate) =
            (buttons.direction(), self.edition_has(Rule::DeliberateLeap));
        // A player who is no longer sinking needs no new press to leap out towards a bank.
        let climbs_out =
            || holds_jump && velocity.y <= 0 && (!leap_is_deliberate || self.has_bank(direction.x));
        if self.is_at_surface(body) && (player.buffer > 0 || climbs_out()) {
            self.state.player.launch(tuning.jump_speed, true);
            self.log.note(Fact::JumpedOutOfWater { speed: tuning.jump_speed });
            self.log.report(EventKind::Jumped, player.feet());
            return true;
        }
        if leap_is_deliberate && direction.y < 0 {
            // The Up key also presses jump. Under water it is a stroke, and is not kept for a leap.
            self.state.player.buffer = 0;
        }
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
        if stroke != IVec2::ZERO && Cell::at(body.pos + to) != Cell::at(body.pos) {
            self.log.report(EventKind::Swam, body.centre());
        }
        self.push_crate(direction.x);
        self.log.note(Fact::Swimming { velocity: self.state.player.velocity });
        true
    }

    /// Records whether the move has ended in water.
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

    /// Whether there is a wall close by on that `side`, with a top or an opening that a leap reaches.
    fn has_bank(&self, side: i32) -> bool {
        let to_wall = self.try_move(self.state.player.body, ivec2(side * BANK_REACH, 0));
        let (body, height) = (to_wall.body, self.tuning().jump_height().min(HIGHEST_BANK));
        let is_way_out = |&dy: &Sub| {
            self.is_clear(body, ivec2(0, dy))
                && self.is_clear(body.moved(ivec2(0, dy)), ivec2(side, 0))
        };
        to_wall.contact.x != 0
            && self.aligned_offsets(body, Axis::Y, -height).iter().any(is_way_out)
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
