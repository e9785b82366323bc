//! Ladders. Up or Down takes hold and climbs, Left or Right steps off, and a jump leaps off.
//!
//! The Up key also jumps, so a jump that is pressed together with Up, and no side, is a climb.

use glam::{IVec2, ivec2};

use crate::collide::{Aabb, Cell, PX, Sub, TILE, Watch};
use crate::sim::tick::Tick;
use crate::sim::{Buttons, EventKind, Fact, Player};

/// The part of `body` that holds a ladder: a strip down its middle, at most 2 px wide.
fn grip(body: Aabb) -> Aabb {
    let inset = (body.size.x / 2 - PX).max(0);
    Aabb::new(body.pos + ivec2(inset, 0), body.size - ivec2(2 * inset, 0))
}

impl<W: Watch> Tick<'_, W> {
    /// Grabs, climbs or leaves a ladder, and returns whether that has set the velocity.
    pub(super) fn climb(&mut self, pressed: Buttons, direction: IVec2) -> bool {
        let Player { body, climbing, grounded, buffer, .. } = self.state.player;
        let takes_hold = self.state.player.ladder_lock == 0 && self.reaches_ladder(direction.y);
        if !takes_hold && (!climbing || grounded || self.ladders(body).next().is_none()) {
            if climbing {
                self.let_go();
            }
            return false;
        }
        let jumps_up = pressed.has(Buttons::JUMP) && !pressed.has(Buttons::UP);
        if climbing && buffer > 0 && (jumps_up || direction.x != 0) {
            self.jump_off_ladder(direction.x);
            return true;
        }
        if !climbing {
            self.state.player.buffer = 0;
            self.log.report(EventKind::Climbed, body.centre());
        }
        let velocity = self.climbing_velocity(direction);
        if velocity.y > 0 {
            self.drop_through();
        }
        let coyote = self.tuning().coyote_ticks;
        let player = &mut self.state.player;
        (player.climbing, player.velocity, player.coyote) = (true, velocity, coyote);
        (player.jumping, player.dash_spent, player.wall_lock) = (false, false, 0);
        player.air_jumps_used = 0;
        self.log.note(Fact::Climbing { velocity });
        if Cell::at(body.pos + velocity).y != Cell::at(body.pos).y {
            self.log.report(EventKind::Climbed, body.centre());
        }
        true
    }

    /// The cells of ladder that `body` has a grip on.
    fn ladders(&self, body: Aabb) -> impl Iterator<Item = Cell> {
        Cell::under(grip(body)).filter(|&cell| self.level.tile(cell).attributes().is_ladder)
    }

    /// Whether there is a ladder to go up (-1) or down (1). The way down starts under the feet.
    fn reaches_ladder(&self, way: i32) -> bool {
        let body = self.state.player.body;
        let below = Aabb::new(ivec2(body.pos.x, body.end().y), ivec2(body.size.x, 1));
        way != 0 && self.ladders(if way < 0 { body } else { below }).next().is_some()
    }

    fn climbing_velocity(&self, direction: IVec2) -> IVec2 {
        let (body, speed) = (self.state.player.body, self.tuning().climb_speed);
        let off_centre = self.way_to_middle(body);
        let wanted = match self.ledge_beside(body.moved(ivec2(off_centre, 0)), direction.x) {
            Some(to_ledge) => ivec2(direction.x * speed, to_ledge),
            None if direction.y == 0 => ivec2(direction.x * speed, 0),
            None => ivec2(off_centre, direction.y * speed),
        };
        let mut velocity = wanted.clamp(IVec2::splat(-speed), IVec2::splat(speed));
        if velocity.y < 0 && self.ladders(body.moved(ivec2(0, velocity.y))).next().is_none() {
            // The climb ends with the feet on the top.
            velocity.y = -((body.end().y - 1).rem_euclid(TILE) + 1);
        }
        velocity
    }

    /// The sidestep to the middle of the nearest ladder, so that a climb does not catch on the
    /// sides of a shaft. There is none exactly between two ladders, or towards harm.
    fn way_to_middle(&self, body: Aabb) -> Sub {
        let ladders = || self.ladders(body.stretched(IVec2::Y));
        let steps = || ladders().map(|cell| cell.bounds().centre().x - body.centre().x);
        let nearest = steps().min_by_key(|step| step.abs()).unwrap_or(0);
        let is_tie = steps().any(|step| step == -nearest);
        if is_tie || self.is_deadly(body, ivec2(nearest, 0)) { 0 } else { nearest }
    }

    /// How far up or down it is to a floor that begins on that `side` of the ladder, within half
    /// a tile. A climber who leans towards it steps onto it.
    fn ledge_beside(&self, body: Aabb, side: i32) -> Option<Sub> {
        let to_line = TILE / 2 - (body.end().y + TILE / 2).rem_euclid(TILE);
        let (level_with_it, step) = (body.moved(ivec2(0, to_line)), ivec2(side * TILE, 0));
        let is_ledge = side != 0
            && self.is_clear(body, ivec2(0, to_line))
            && self.is_clear(grip(level_with_it), IVec2::Y)
            && self.is_clear(level_with_it, step)
            && !self.is_clear(grip(level_with_it).moved(step), IVec2::Y)
            && !self.is_deadly(level_with_it, step);
        is_ledge.then_some(to_line)
    }

    /// Leaves the ladder. Up also presses jump, so an earlier press is dropped from the jump
    /// buffer.
    fn let_go(&mut self) {
        let player = &mut self.state.player;
        (player.climbing, player.velocity.y) = (false, player.velocity.y.max(0));
        // Only a press in this very tick leaves the buffer above `buffer_ticks`.
        if player.buffer <= self.level.tuning().buffer_ticks {
            player.buffer = 0;
        }
    }

    fn jump_off_ladder(&mut self, side: i32) {
        let (tuning, player) = (self.tuning(), &mut self.state.player);
        player.launch(tuning.jump_speed, true);
        (player.velocity.x, player.ladder_lock) = (side * tuning.run_speed, tuning.ladder_ticks);
        self.log.note(Fact::JumpedOffLadder { velocity: player.velocity });
        self.log.report(EventKind::Jumped, player.feet());
    }
}
