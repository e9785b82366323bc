//! Water. It takes the place of gravity: the character sinks slowly, swims with the arrows, and
//! jumps out from the surface.

use glam::{IVec2, ivec2};

use super::{Buttons, Controller, Event, Fact, Feel, Host, Surroundings, aligned_offsets};
use crate::collide::{Aabb, Axis, Block, Cell, PX, Sub, TILE, px};

/// How far under the surface the head may be for a jump out.
const SURFACE_REACH: Sub = px(2);
/// How near a bank, which is a wall to climb out onto, must be for a held jump to leap at it.
const BANK_REACH: Sub = TILE;
/// The highest bank that is looked for, however high the jump.
const HIGHEST_BANK: Sub = 16 * TILE;

impl Controller {
    /// Swims or jumps out, if in water, and returns whether that has set the velocity.
    pub(super) fn swim(&mut self, host: &mut impl Host, buttons: Buttons, feel: &Feel) -> bool {
        if !self.swimming || (self.jumping && self.velocity.y < 0) {
            return false;
        }
        self.jumping = false;
        self.refill();
        let (world, body, direction) = (host.world(), self.body, buttons.direction());
        let (holds_jump, needs_bank) =
            (buttons.has(Buttons::JUMP), feel.options.leaps_only_at_banks);

        // A swimmer who is no longer sinking needs no new press to leap out towards a bank.
        let has_way_out = || !needs_bank || has_bank(world, body, direction.x, feel);
        let climbs_out = || holds_jump && self.velocity.y <= 0 && has_way_out();
        if is_at_surface(world, body) && (self.buffer > 0 || climbs_out()) {
            self.launch(feel.jump_speed, true);
            host.note(Fact::JumpedOutOfWater { speed: feel.jump_speed });
            host.emit(Event::Jumped, self.feet());
            return true;
        }
        if needs_bank && direction.y < 0 {
            // The Up key may also press jump. Under water it is a stroke, and is not kept for a leap.
            self.buffer = 0;
        }

        let stroke = ivec2(direction.x, if holds_jump { -1 } else { direction.y });
        let sinking = ivec2(0, if stroke.y == 0 { feel.sink_speed } else { 0 });
        let within =
            |vector: IVec2, most: Sub| vector.clamp(IVec2::splat(-most), IVec2::splat(most));
        let slowed = within(self.velocity, (2 * feel.swim_speed).max(feel.sink_speed));
        self.velocity =
            slowed + within(stroke * feel.swim_speed + sinking - slowed, feel.water_drag);
        if self.velocity.y < 0 && !is_in_water(world, body.moved(ivec2(0, self.velocity.y))) {
            // Without a jump, the swimmer floats.
            self.velocity.y = 0;
        }
        if stroke != IVec2::ZERO && Cell::at(body.pos + self.velocity) != Cell::at(body.pos) {
            host.emit(Event::Swam, body.centre());
        }
        host.push(self, direction.x);
        host.note(Fact::Swimming { velocity: self.velocity });
        true
    }
}

/// Whether the middle of `body` is under water.
#[inline]
pub(crate) fn is_in_water(world: &impl Surroundings, body: Aabb) -> bool {
    // On the line between two columns, either counts, so that neither side is favoured.
    world.is_water(Cell::at(body.centre())) || world.is_water(Cell::at(body.centre() - IVec2::X))
}

/// Whether there is a wall close by on that `side`, with a top or an opening that a leap reaches.
fn has_bank(world: &impl Surroundings, body: Aabb, side: i32, feel: &Feel) -> bool {
    let to_wall = world.try_move(body, ivec2(side * BANK_REACH, 0));
    let (body, height) = (to_wall.body, feel.jump_height().min(HIGHEST_BANK));
    let is_way_out = |dy| {
        world.is_clear(body, ivec2(0, dy))
            && world.is_clear(body.moved(ivec2(0, dy)), ivec2(side, 0))
    };
    to_wall.contact.x != 0 && aligned_offsets(world, body, Axis::Y, -height).any(is_way_out)
}

/// Whether there is open air just over the head.
fn is_at_surface(world: &impl Surroundings, body: Aabb) -> bool {
    let above = Aabb::new(body.pos - ivec2(0, SURFACE_REACH), ivec2(body.size.x, PX));
    Cell::under(above).any(|cell| world.block(cell) != Block::Solid && !world.is_water(cell))
}
