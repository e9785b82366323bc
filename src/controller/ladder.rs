//! Ladders. Up or Down takes hold and climbs, Left or Right steps off, and a jump leaps off.
//!
//! One key may be both Up and jump, so a jump that is pressed with Up, and no side, is a climb.

use glam::{IVec2, ivec2};

use super::{Buttons, Controller, Event, Fact, Feel, Host, Surroundings};
use crate::collide::{Aabb, Cell, PX, Sub, TILE};

impl Controller {
    /// Grabs, climbs or leaves a ladder, and returns whether that has set the velocity.
    pub(super) fn climb(
        &mut self,
        host: &mut impl Host,
        pressed: Buttons,
        direction: IVec2,
        feel: &Feel,
    ) -> bool {
        let (world, body) = (host.world(), self.body);
        let takes_hold = self.ladder_lock == 0 && reaches_ladder(world, body, direction.y);
        if !takes_hold && (!self.climbing || self.grounded || !is_on_ladder(world, body)) {
            if self.climbing {
                self.let_go(feel);
            }
            return false;
        }
        let jumps_up = pressed.has(Buttons::JUMP) && !pressed.has(Buttons::UP);
        if self.climbing && self.buffer > 0 && (jumps_up || direction.x != 0) {
            self.launch(feel.jump_speed, true);
            (self.velocity.x, self.ladder_lock) = (direction.x * feel.run_speed, feel.ladder_ticks);
            host.note(Fact::JumpedOffLadder { velocity: self.velocity });
            host.emit(Event::Jumped, self.feet());
            return true;
        }
        self.velocity = climbing_velocity(world, body, direction, feel.climb_speed);
        if !self.climbing {
            self.buffer = 0;
            host.emit(Event::Climbed, body.centre());
        }
        if self.velocity.y > 0 {
            self.drop_through(host);
        }
        (self.climbing, self.coyote) = (true, feel.coyote_ticks);
        (self.jumping, self.wall_lock) = (false, 0);
        self.refill();
        host.note(Fact::Climbing { velocity: self.velocity });
        if Cell::at(body.pos + self.velocity).y != Cell::at(body.pos).y {
            host.emit(Event::Climbed, body.centre());
        }
        true
    }

    /// Leaves the ladder. Up may have pressed jump too, so an earlier press leaves the jump buffer.
    fn let_go(&mut self, feel: &Feel) {
        (self.climbing, self.velocity.y) = (false, self.velocity.y.max(0));
        // Only a press in this very tick leaves the buffer above `buffer_ticks`.
        if self.buffer <= feel.buffer_ticks {
            self.buffer = 0;
        }
    }
}

/// The part of `body` that holds a ladder: a strip down its middle, at most 2 px wide.
fn grip(body: Aabb) -> Aabb {
    let inset = (body.size.x / 2 - PX).max(0);
    Aabb::new(body.pos + ivec2(inset, 0), body.size - ivec2(2 * inset, 0))
}

/// The cells of ladder that `body` has a grip on.
fn ladders(world: &impl Surroundings, body: Aabb) -> impl Iterator<Item = Cell> {
    Cell::under(grip(body)).filter(|&cell| world.is_ladder(cell))
}

fn is_on_ladder(world: &impl Surroundings, body: Aabb) -> bool {
    ladders(world, body).next().is_some()
}

/// Whether there is a ladder to go up (-1) or down (1). The way down starts under the feet.
fn reaches_ladder(world: &impl Surroundings, body: Aabb, way: i32) -> bool {
    let below = Aabb::new(ivec2(body.pos.x, body.end().y), ivec2(body.size.x, 1));
    way != 0 && is_on_ladder(world, if way < 0 { body } else { below })
}

fn climbing_velocity(world: &impl Surroundings, body: Aabb, direction: IVec2, speed: Sub) -> IVec2 {
    let off_centre = way_to_middle(world, body);
    let wanted = match ledge_beside(world, body.moved(ivec2(off_centre, 0)), direction.x) {
        Some(to_ledge) => ivec2(direction.x * speed, to_ledge),
        None if direction.y == 0 => ivec2(direction.x * speed, 0),
        None => ivec2(off_centre, direction.y * speed),
    };
    let mut velocity = wanted.clamp(IVec2::splat(-speed), IVec2::splat(speed));
    if velocity.y < 0 && !is_on_ladder(world, body.moved(ivec2(0, velocity.y))) {
        // The climb ends with the feet on the top.
        velocity.y = -((body.end().y - 1).rem_euclid(TILE) + 1);
    }
    velocity
}

/// The sidestep to the middle of the nearest ladder, so that a climb does not catch on the sides of
/// a shaft. There is none exactly between two ladders, or towards harm.
fn way_to_middle(world: &impl Surroundings, body: Aabb) -> Sub {
    let ladders = || ladders(world, body.stretched(IVec2::Y));
    let steps = || ladders().map(|cell| cell.bounds().centre().x - body.centre().x);
    let nearest = steps().min_by_key(|step| step.abs()).unwrap_or(0);
    let is_tie = steps().any(|step| step == -nearest);
    if is_tie || world.is_deadly(body, ivec2(nearest, 0)) { 0 } else { nearest }
}

/// How far up or down it is to a floor that begins on that `side` of the ladder, within half a
/// tile. A climber who leans towards it steps onto it.
fn ledge_beside(world: &impl Surroundings, body: Aabb, side: i32) -> Option<Sub> {
    let to_line = TILE / 2 - (body.end().y + TILE / 2).rem_euclid(TILE);
    let (level_with_it, step) = (body.moved(ivec2(0, to_line)), ivec2(side * TILE, 0));
    let is_ledge = side != 0
        && world.is_clear(body, ivec2(0, to_line))
        && world.is_clear(grip(level_with_it), IVec2::Y)
        && world.is_clear(level_with_it, step)
        && !world.is_clear(grip(level_with_it).moved(step), IVec2::Y)
        && !world.is_deadly(level_with_it, step);
    is_ledge.then_some(to_line)
}
