//! The character controller: it turns buttons into a velocity. Start at `move_player`.
//!
//! This file has gravity, the jump, the wall jump and the dash. `run`, `ladder` and `water` set the
//! velocity in their own ways, and `momentum` adds a moving platform's. `movement` then gives the
//! velocity to the mover, with small corrections from `corner_correction`.
//!
//! Every rule treats left and right alike, so a mirrored level plays as a mirror image.
//! `edition_has` is true except in a replay that was recorded before that rule was added.

mod corner_correction;
mod ladder;
mod lookahead;
mod momentum;
mod movement;
mod run;
mod water;

use glam::{IVec2, ivec2};

use crate::collide::{Aabb, Sub, Watch, px};
use crate::level::Ticks;
use crate::sim::tick::Tick;
use crate::sim::{Buttons, EventKind, Fact, MAX_FALL, Method, Rule};
pub(super) use lookahead::REACTION_TICKS;

/// How near a wall must be to jump off it.
pub(crate) const WALL_REACH: Sub = px(2);

/// The player.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Player {
    /// The hitbox.
    pub body: Aabb,
    /// In sub-pixels a tick.
    pub velocity: IVec2,
    /// The velocity of the moving platform that the player last stood on. Its upward part is added
    /// to a jump once, and its sideways part to each move in the air.
    pub(crate) momentum: IVec2,
    /// The fraction of a sub-pixel of running speed that is carried over to the next tick.
    pub(crate) run_remainder: u32,
    /// Whether they stood on something when the last tick ended.
    pub grounded: bool,
    /// Whether they are holding on to a ladder.
    pub climbing: bool,
    /// Whether their middle was under water when the last tick ended.
    pub swimming: bool,
    /// Whether the dash has been used since the last landing.
    pub dash_spent: bool,
    /// The air jumps that have been used since the last landing.
    pub air_jumps_used: u32,
    /// Time left in the dash.
    pub dash: Ticks,
    /// Coyote time: the ticks left in which to jump after walking off a ledge.
    pub coyote: Ticks,
    /// The jump buffer: the ticks for which a press of jump is still remembered.
    pub buffer: Ticks,
    /// Time left in which a wall jump ignores left and right.
    pub(crate) wall_lock: Ticks,
    /// Time left in which no ladder can be taken hold of.
    pub(crate) ladder_lock: Ticks,
    /// Whether they are in a jump that letting go will cut short.
    pub(crate) jumping: bool,
    /// Whether a dash with no arrow held goes left.
    pub(crate) aims_left: bool,
    /// The buttons that were held in the last tick, by which a new press is detected. Only those
    /// that act on a press are kept, so that the solver has fewer states to tell apart.
    pub(crate) held: Buttons,
}

impl Player {
    pub(crate) fn new(body: Aabb) -> Player {
        Player {
            body,
            velocity: IVec2::ZERO,
            momentum: IVec2::ZERO,
            run_remainder: 0,
            grounded: false,
            climbing: false,
            swimming: false,
            dash_spent: false,
            air_jumps_used: 0,
            dash: 0,
            coyote: 0,
            buffer: 0,
            wall_lock: 0,
            ladder_lock: 0,
            jumping: false,
            aims_left: false,
            held: Buttons::NONE,
        }
    }

    /// Sends the player upward at `speed`. With `is_jump`, letting go of jump cuts it short.
    fn launch(&mut self, speed: Sub, is_jump: bool) {
        self.velocity.y = -speed;
        (self.jumping, self.climbing) = (is_jump, false);
        (self.grounded, self.coyote, self.buffer) = (false, 0, 0);
    }

    /// Like a launch, from a spring or a stomp: it ends a dash and gives a new one.
    pub(crate) fn bounce(&mut self, speed: Sub) {
        self.launch(speed, false);
        (self.dash, self.dash_spent, self.momentum.y) = (0, false, 0);
        self.air_jumps_used = 0;
    }

    /// Zeroes the velocity on each axis that has a `contact`.
    fn stop(&mut self, contact: IVec2) {
        let kept = 1 - contact.abs();
        (self.velocity, self.momentum) = (self.velocity * kept, self.momentum * kept);
        self.run_remainder *= kept.x.unsigned_abs();
    }

    pub(crate) fn feet(&self) -> IVec2 {
        ivec2(self.body.centre().x, self.body.end().y)
    }
}

impl<W: Watch> Tick<'_, W> {
    /// The player's part of a tick. A dash, a ladder or water sets the whole velocity, in that
    /// order of priority. Otherwise the player runs, falls and jumps.
    pub(crate) fn move_player(&mut self, buttons: Buttons) {
        let pressed = self.take_presses(buttons);
        let direction = buttons.direction();
        self.take_momentum();
        if pressed.has(Buttons::DOWN) {
            self.drop_through();
        }
        let is_overridden = self.dash(pressed.has(Buttons::DASH), direction)
            || self.climb(pressed, direction)
            || self.swim(buttons);
        if is_overridden {
            self.state.player.momentum = IVec2::ZERO;
        } else {
            self.run(direction.x);
            self.fall(buttons.has(Buttons::JUMP), direction.x);
            self.jump(buttons);
            self.push_crate(direction.x);
        }
        let Player { buffer, climbing, swimming, dash, .. } = self.state.player;
        if pressed.has(Buttons::JUMP) && buffer > 0 && !climbing && !swimming {
            let ticks = buffer - 1;
            self.log.note(if self.is_jump_waiting() {
                Fact::JumpWaits
            } else {
                Fact::JumpBuffered { ticks, in_dash: dash > 0 }
            });
        }
        self.make_move(buttons);
    }

    fn make_move(&mut self, buttons: Buttons) {
        match self.method {
            Method::Exact => self.move_by_velocity(buttons),
            // The two simpler movers, which the lab shows going wrong.
            _ => self.move_by_teaching_method(),
        }
        self.end_move();
    }

    fn end_move(&mut self) {
        self.count_down();
        self.land();
        self.update_swimming();
    }

    /// Returns the buttons that were pressed in this tick, and fills the jump buffer.
    fn take_presses(&mut self, buttons: Buttons) -> Buttons {
        let (buffer, can_dash) = (self.tuning().buffer_ticks, self.tuning().abilities.dash);
        let dash = if can_dash { Buttons::DASH } else { Buttons::NONE };
        let player = &mut self.state.player;
        let up = if player.climbing { Buttons::UP } else { Buttons::NONE };
        let held = buttons & (Buttons::JUMP | Buttons::DOWN | dash | up);
        let pressed = held.without(player.held);
        player.held = held;
        if pressed.has(Buttons::JUMP) {
            player.buffer = buffer + 1;
        }
        if can_dash && buttons.direction().x != 0 {
            player.aims_left = buttons.has(Buttons::LEFT);
        }
        pressed
    }

    /// Starts or continues a dash, and returns whether the player is dashing.
    fn dash(&mut self, pressed: bool, direction: IVec2) -> bool {
        let (speed, ticks) = (self.tuning().dash_speed, self.tuning().dash_ticks);
        let waits = self.edition_has(Rule::JumpAfterDash);
        let player = &mut self.state.player;
        if !pressed || player.dash_spent {
            if player.dash > 0 {
                self.log.note(Fact::Dashing { left: player.dash - 1 });
            } else if pressed {
                self.log.note(Fact::DashSpent);
            }
            return player.dash > 0;
        }
        let ahead = ivec2(if player.aims_left { -1 } else { 1 }, 0);
        let aim = if direction == IVec2::ZERO { ahead } else { direction };
        // Three quarters on each axis makes a diagonal dash about as long as a straight one.
        player.velocity = aim * if aim.x != 0 && aim.y != 0 { speed * 3 / 4 } else { speed };
        player.velocity.y = player.velocity.y.min(MAX_FALL);
        (player.dash, player.dash_spent) = (ticks, true);
        (player.jumping, player.climbing, player.wall_lock) = (false, false, 0);
        if aim.y < 0 && waits {
            // The Up key that aimed this dash also pressed jump.
            player.buffer = 0;
        }
        let at = player.body.centre();
        self.log.note(Fact::Dashed { velocity: player.velocity, ticks });
        self.log.report(EventKind::Dashed, at);
        true
    }

    /// Whether a dash is delaying a buffered jump. The buffer does not count down meanwhile.
    fn is_jump_waiting(&self) -> bool {
        self.state.player.dash > 0 && self.edition_has(Rule::JumpAfterDash)
    }

    /// Gravity, with its three refinements: letting go of jump cuts the rise short, gravity is
    /// halved at the top of a held jump (the hang), and pressing against a wall slows the fall.
    fn fall(&mut self, jump_held: bool, direction: i32) {
        let (mut player, tuning) = (self.state.player, self.tuning());
        // After a jump from a lift, the cut and the hang go by the speed relative to the lift.
        let lift = player.momentum.y;
        if player.jumping && !jump_held {
            let from = player.velocity.y;
            player.velocity.y = from.max(lift - tuning.jump_cut);
            self.log.note(Fact::JumpCut { from, to: player.velocity.y });
            player.jumping = false;
        }
        let is_hanging = player.jumping && (player.velocity.y - lift).abs() <= tuning.hang_speed;
        let gravity =
            tuning.fall_gravity.filter(|_| player.velocity.y >= 0).unwrap_or(tuning.gravity);
        let added = if is_hanging { (gravity + 1) / 2 } else { gravity };
        player.velocity.y += added;
        self.log.note(Fact::Gravity { added, speed: player.velocity.y, is_hanging });
        // Once the fall is faster than the hang, the jump is over.
        player.jumping &= player.velocity.y - lift <= tuning.hang_speed;
        let slides = player.velocity.y > tuning.wall_slide_speed && self.has_wall(direction, 1);
        let max_fall =
            if tuning.max_fall < MAX_FALL { tuning.max_fall } else { self.method.max_fall() };
        let slides = slides && tuning.wall_slide_speed <= max_fall;
        let cap = if slides { tuning.wall_slide_speed } else { max_fall };
        if player.velocity.y > cap {
            player.velocity.y = cap;
            self.log.note(Fact::FallCapped { cap, by_wall: slides });
        }
        self.state.player = player;
    }

    /// Uses a buffered press, if there is anything to jump from: the ground, coyote time or a wall.
    fn jump(&mut self, buttons: Buttons) {
        let (player, direction) = (self.state.player, buttons.direction().x);
        if player.buffer == 0 {
            return;
        }
        let tuning = self.tuning();
        if player.grounded || player.coyote > 0 || tuning.abilities.air_jump {
            let speed = self.take_off(player.grounded || player.coyote > 0);
            self.log.note(Fact::jumped(player, speed, tuning));
            return self.log.report(EventKind::Jumped, player.feet());
        }
        let away = match (self.has_wall(-1, WALL_REACH), self.has_wall(1, WALL_REACH)) {
            (false, false) => return self.air_jump(buttons),
            (true, false) => 1,
            (false, true) => -1,
            (true, true) => -direction,
        };
        // With no arrow held, a press just before a landing was meant for the floor.
        let may_be_early = direction == 0 && away != 0 && player.velocity.y > 0;
        if may_be_early
            && self.edition_has(Rule::BufferBeforeWallJump)
            && self.lands_in_time(buttons)
        {
            return;
        }
        self.take_off(false);
        let jumper = &mut self.state.player;
        jumper.momentum.x = 0;
        jumper.velocity.x = away * tuning.wall_jump_speed;
        jumper.wall_lock = tuning.wall_jump_ticks;
        self.log.note(Fact::WallJumped { velocity: jumper.velocity });
        self.log.report(EventKind::WallJumped, player.feet());
    }

    /// Spends an air jump, unless the press is just before a landing, and so is the buffer's.
    fn air_jump(&mut self, buttons: Buttons) {
        let (player, air_jumps) = (self.state.player, self.tuning().air_jumps);
        if player.air_jumps_used >= air_jumps
            || (player.velocity.y > 0 && self.lands_in_time(buttons))
        {
            return;
        }
        let speed = self.take_off(false);
        self.state.player.air_jumps_used += 1;
        self.log.note(Fact::AirJumped { speed, left: air_jumps - player.air_jumps_used - 1 });
        self.log.report(EventKind::Jumped, player.feet());
    }

    /// Starts a jump, and returns its speed. With `from_floor`, a rising lift's speed is added. A
    /// jump never slows a faster rise, and letting go of it does not cut a spring's launch short.
    fn take_off(&mut self, from_floor: bool) -> Sub {
        let (tuning, keeps_rise) = (self.tuning(), self.edition_has(Rule::KeptRise));
        let player = &mut self.state.player;
        let rise = if keeps_rise { -player.velocity.y } else { 0 };
        // Whether something other than a jump, such as a spring, is already sending the player up.
        let is_thrown = !player.jumping && rise > tuning.jump_cut - player.momentum.y;
        player.momentum.y *= i32::from(from_floor);
        let speed = rise.max(tuning.jump_speed - player.momentum.y);
        player.launch(speed, !is_thrown);
        speed
    }

    /// Whether a wall that can be slid down or jumped off is within `reach` on that `side`.
    /// The unseen walls above the level do not count.
    fn has_wall(&self, side: i32, reach: Sub) -> bool {
        let body = self.state.player.body;
        self.tuning().abilities.wall_jump
            && body.end().y > 0
            && !self.is_clear(body, ivec2(side * reach, 0))
    }

    /// Counts every timer down by a tick. A dash that ends leaves the player at running speed.
    fn count_down(&mut self) {
        let (top_speed, is_waiting) = (self.tuning().run_speed, self.is_jump_waiting());
        let player = &mut self.state.player;
        if player.dash == 1 {
            player.velocity =
                player.velocity.clamp(IVec2::splat(-top_speed), ivec2(top_speed, MAX_FALL));
        }
        if player.buffer == 1 && !is_waiting && !player.climbing && !player.swimming {
            self.log.note(Fact::BufferRanOut);
        }
        let Player { dash, buffer, wall_lock, ladder_lock, .. } = player;
        for timer in
            [dash, wall_lock, ladder_lock].into_iter().chain((!is_waiting).then_some(buffer))
        {
            *timer = timer.saturating_sub(1);
        }
        // The tick that walks off a ledge began on the ground, and is not counted.
        player.coyote = player.coyote.saturating_sub(Ticks::from(!player.grounded));
    }
}
