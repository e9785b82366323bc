//! Buttons become a velocity: gravity, the jump, the wall jump, the air jump and the dash.
//!
//! `host.world()` is the map. `host.note` and `host.emit` only say what happened, for the account
//! and the report, so a rule works without them.

use glam::{IVec2, ivec2};

use super::{Buttons, Controller, Event, Fact, Feel, Host, MAX_FALL, Surroundings};
use crate::collide::{Sub, px};

/// How near a wall must be to jump off it.
pub(crate) const WALL_REACH: Sub = px(2);

impl Controller {
    /// The first part of a step. A dash, a ladder or water sets the whole velocity, in that order
    /// of priority. Otherwise the character runs, falls and jumps.
    pub(crate) fn steer(&mut self, host: &mut impl Host, buttons: Buttons, feel: &Feel) {
        if self.is_newly_placed {
            self.arrive(host, feel);
        }
        let (pressed, direction) = (self.take_presses(buttons, feel), buttons.direction());
        self.take_momentum();
        if pressed.has(Buttons::DOWN) {
            self.drop_through(host);
        }
        let is_overridden = self.dash(host, pressed.has(Buttons::DASH), direction, feel)
            || self.climb(host, pressed, direction, feel)
            || self.swim(host, buttons, feel);
        if is_overridden {
            self.momentum = IVec2::ZERO;
        } else {
            self.run(host, direction.x, feel);
            self.fall(host, buttons, feel);
            self.jump(host, buttons, feel);
            host.push(self, direction.x);
        }
        if pressed.has(Buttons::JUMP) && self.buffer > 0 && !self.climbing && !self.swimming {
            host.note(if self.is_jump_waiting(feel) {
                Fact::JumpWaits
            } else {
                Fact::JumpBuffered { ticks: self.buffer - 1, in_dash: self.dash > 0 }
            });
        }
    }

    /// Returns the buttons that were pressed in this tick, and fills the jump buffer.
    #[inline]
    fn take_presses(&mut self, buttons: Buttons, feel: &Feel) -> Buttons {
        let (dash, up) = (Buttons::DASH.when(feel.can_dash), Buttons::UP.when(self.climbing));
        let held = buttons & (Buttons::JUMP | Buttons::DOWN | dash | up);
        let pressed = held.without(self.held);
        self.held = held;
        if pressed.has(Buttons::JUMP) {
            self.buffer = feel.buffer_ticks + 1;
        }
        if feel.can_dash && buttons.direction().x != 0 {
            self.aims_left = buttons.has(Buttons::LEFT);
        }
        pressed
    }

    /// Gravity, with its three refinements: letting go of jump cuts the rise short, gravity is
    /// halved at the top of a held jump (the *hang*), and pressing against a wall slows the fall.
    fn fall(&mut self, host: &mut impl Host, buttons: Buttons, feel: &Feel) {
        // After a jump from a lift, the cut and the hang go by the speed relative to the lift.
        let lift = self.momentum.y;
        if self.jumping && !buttons.has(Buttons::JUMP) {
            let from = self.velocity.y;
            self.velocity.y = from.max(lift - feel.jump_cut);
            self.jumping = false;
            host.note(Fact::JumpCut { from, to: self.velocity.y });
        }

        let gravity = feel.fall_gravity.filter(|_| self.velocity.y >= 0).unwrap_or(feel.gravity);
        let is_hanging = self.jumping && (self.velocity.y - lift).abs() <= feel.hang_speed;
        let added = if is_hanging { (gravity + 1) / 2 } else { gravity };
        self.velocity.y += added;
        host.note(Fact::Gravity { added, speed: self.velocity.y, is_hanging });
        // Once the fall is faster than the hang, the jump is over.
        self.jumping &= self.velocity.y - lift <= feel.hang_speed;

        let slides = feel.can_wall_jump
            && feel.wall_slide_speed <= feel.max_fall
            && self.velocity.y > feel.wall_slide_speed
            && self.has_wall(host, buttons.direction().x, feel);
        let cap = if slides { feel.wall_slide_speed } else { feel.max_fall };
        if self.velocity.y > cap {
            self.velocity.y = cap;
            host.note(Fact::FallCapped { cap, by_wall: slides });
        }
    }

    /// Uses a buffered press, if there is anything to jump from. An air jump is the last resort.
    fn jump(&mut self, host: &mut impl Host, buttons: Buttons, feel: &Feel) {
        if self.buffer == 0 {
            return;
        }
        let has_floor = self.grounded || self.coyote > 0;
        if has_floor || feel.endless_jumps {
            let before = *self;
            self.take_off(has_floor, feel);
            host.note(Fact::jumped(&before, -self.velocity.y, feel));
            return host.emit(Event::Jumped, self.feet());
        }
        match [-WALL_REACH, WALL_REACH].map(|reach| self.has_wall(host, reach, feel)) {
            [true, false] => self.wall_jump(host, 1, buttons, feel),
            [false, true] => self.wall_jump(host, -1, buttons, feel),
            [true, true] => self.wall_jump(host, -buttons.direction().x, buttons, feel),
            [false, false] => self.air_jump(host, buttons, feel),
        }
    }

    fn wall_jump(&mut self, host: &mut impl Host, away: i32, buttons: Buttons, feel: &Feel) {
        // With no arrow held, a press just before a landing was meant for the floor.
        let may_be_early = buttons.direction().x == 0 && away != 0;
        if may_be_early
            && feel.options.buffer_beats_wall_jump
            && self.lands_in_time(host, buttons, feel)
        {
            return;
        }
        self.take_off(false, feel);
        (self.velocity.x, self.momentum.x) = (away * feel.wall_jump_speed, 0);
        self.wall_lock = feel.wall_jump_ticks;
        host.note(Fact::WallJumped { velocity: self.velocity });
        host.emit(Event::WallJumped, self.feet());
    }

    /// Spends an air jump, unless the press is just before a landing, and so is the buffer's.
    fn air_jump(&mut self, host: &mut impl Host, buttons: Buttons, feel: &Feel) {
        if self.air_jumps_used >= feel.air_jumps || self.lands_in_time(host, buttons, feel) {
            return;
        }
        self.take_off(false, feel);
        self.air_jumps_used += 1;
        let left = feel.air_jumps - self.air_jumps_used;
        host.note(Fact::AirJumped { speed: -self.velocity.y, left });
        host.emit(Event::Jumped, self.feet());
    }

    /// Starts a jump. With `from_floor`, a rising lift's speed is added.
    #[inline]
    fn take_off(&mut self, from_floor: bool, feel: &Feel) {
        let rise = if feel.options.keeps_rise { -self.velocity.y } else { 0 };
        // Letting go of jump must not cut short a rise that something else began, such as a spring.
        let is_thrown = !self.jumping && rise > feel.jump_cut - self.momentum.y;
        self.momentum.y *= i32::from(from_floor);
        self.launch(rise.max(feel.jump_speed - self.momentum.y), !is_thrown);
    }

    /// Whether a wall to slide down or jump off is within `reach`, which is negative for the left.
    fn has_wall(&self, host: &impl Host, reach: Sub, feel: &Feel) -> bool {
        let world = host.world();
        feel.can_wall_jump
            && world.can_grip_walls(self.body)
            && !world.is_clear(self.body, ivec2(reach, 0))
    }

    /// Starts or continues a dash, and returns whether the character is dashing.
    fn dash(&mut self, host: &mut impl Host, pressed: bool, direction: IVec2, feel: &Feel) -> bool {
        if !pressed || self.dash_spent {
            if self.dash > 0 {
                host.note(Fact::Dashing { left: self.dash - 1 });
            } else if pressed {
                host.note(Fact::DashSpent);
            }
            return self.dash > 0;
        }
        let ahead = ivec2(if self.aims_left { -1 } else { 1 }, 0);
        let aim = if direction == IVec2::ZERO { ahead } else { direction };
        // Three quarters on each axis makes a diagonal dash about as long as a straight one.
        let speed =
            if aim.x != 0 && aim.y != 0 { feel.dash_speed * 3 / 4 } else { feel.dash_speed };
        self.velocity = ivec2(aim.x * speed, (aim.y * speed).min(MAX_FALL));
        (self.dash, self.dash_spent) = (feel.dash_ticks, true);
        (self.jumping, self.climbing, self.wall_lock) = (false, false, 0);
        if aim.y < 0 && feel.options.jump_waits_for_dash {
            // The Up key that aimed this dash may also have pressed jump.
            self.buffer = 0;
        }
        host.note(Fact::Dashed { velocity: self.velocity, ticks: feel.dash_ticks });
        host.emit(Event::Dashed, self.body.centre());
        true
    }

    /// Whether a dash is delaying a buffered jump. The buffer does not count down meanwhile.
    #[inline]
    fn is_jump_waiting(&self, feel: &Feel) -> bool {
        self.dash > 0 && feel.options.jump_waits_for_dash
    }

    /// Counts every timer down by a tick. A dash that ends leaves the character at running speed.
    pub(super) fn count_down(&mut self, host: &mut impl Host, feel: &Feel) {
        if self.dash == 1 {
            let top = feel.run_speed;
            self.velocity = self.velocity.clamp(IVec2::splat(-top), ivec2(top, MAX_FALL));
        }
        if !self.is_jump_waiting(feel) {
            if self.buffer == 1 && !self.climbing && !self.swimming {
                host.note(Fact::BufferRanOut);
            }
            self.buffer = self.buffer.saturating_sub(1);
        }
        // The tick that walks off a ledge began on the ground, and is not counted.
        if !self.grounded {
            self.coyote = self.coyote.saturating_sub(1);
        }
        for timer in [&mut self.dash, &mut self.wall_lock, &mut self.ladder_lock] {
            *timer = timer.saturating_sub(1);
        }
    }
}
