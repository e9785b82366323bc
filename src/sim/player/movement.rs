//! Moves the player by their velocity, through [`Mover`]. Also the ground check, dropping through
//! one-way platforms, and the test of the whole path against hazards and pickups.

use glam::{IVec2, ivec2};

use crate::collide::{Aabb, Block, Moved, Mover, PX, Sub, Watch};
use crate::sim::tick::Tick;
use crate::sim::tiles::cells_below;
use crate::sim::{Buttons, EventKind, Fact, MAX_FALL, Player, Rule, Status};

impl<W: Watch> Tick<'_, W> {
    /// Moves by the velocity, and zeroes it on each axis that ran into something. The move
    /// includes *momentum*, the speed kept from a moving platform. If it passes a one-tile
    /// *opening* in a wall that the player presses against, it turns into that.
    pub(super) fn move_by_velocity(&mut self, buttons: Buttons) {
        let Player { body, velocity, .. } = self.state.player;
        let wanted =
            (velocity + self.momentum_motion(buttons)).min(ivec2(Sub::MAX, self.remaining_fall()));
        let first_segment = self.path.segments.len();
        let contact = match self.enter_opening(wanted, buttons) {
            Some(contact) => contact,
            None => self.move_round_corners(wanted, buttons),
        };
        let travelled = self.state.player.body.pos - body.pos;
        self.log.note(Fact::Swept { from: body, wanted, travelled, contact, first_segment });
        self.contact = Some(contact);
    }

    /// Moves by `wanted`, with corner correction. Returns the sides that were stopped.
    fn move_round_corners(&mut self, wanted: IVec2, buttons: Buttons) -> IVec2 {
        let goal = self.state.player.body.pos + wanted;
        let Moved { body, mut contact, .. } = self.sweep_player(wanted);
        let rest = goal - body.pos;
        if contact.x != 0
            && contact.y == 0
            && let Some(after) = self.dash_round_corner(rest.x, buttons)
        {
            contact = after;
        }
        self.state.player.stop(contact * IVec2::X);
        if contact.y < 0
            && let Some(after) = self.round_corner(wanted, rest.y, buttons)
        {
            contact.y = after.y;
        }
        self.state.player.stop(contact);
        contact
    }

    /// How much further the player may fall in this tick: [`MAX_FALL`], less any drop through a
    /// one-way platform or ride down on a moving one. A replay that was made under an older
    /// *edition* of the rules has nothing taken off.
    pub(super) fn remaining_fall(&self) -> Sub {
        let fallen = if self.edition_has(Rule::WholeFallCap) { self.fallen_this_tick() } else { 0 };
        MAX_FALL - fallen.clamp(0, MAX_FALL)
    }

    /// How far down the player has gone so far in this tick.
    pub(super) fn fallen_this_tick(&self) -> Sub {
        self.path
            .segments
            .first()
            .map_or(0, |segment| self.state.player.body.pos.y - segment.0.pos.y)
    }

    /// Moves along each segment in turn. Returns the sides that were stopped on the last.
    pub(super) fn sweep_segments(&mut self, segments: &[IVec2]) -> IVec2 {
        let contact =
            segments.iter().fold(IVec2::ZERO, |_, &segment| self.sweep_player(segment).contact);
        self.state.player.stop(contact);
        contact
    }

    /// Moves the player as far along `motion` as the tiles and the solid entities allow.
    pub(crate) fn sweep_player(&mut self, motion: IVec2) -> Moved {
        let body = self.state.player.body;
        let solids = self.solids_near(body.stretched(motion), |_| true);
        let terrain = self.state.terrain(self.level);
        let mover = Mover::new(&terrain).with_solids(&solids);
        let moved = mover.sweep_watched(body, motion, &mut self.path);
        self.state.player.body = moved.body;
        moved
    }

    /// Drops a pixel into a one-way platform, which blocks only feet that are above it.
    pub(crate) fn drop_through(&mut self) {
        let Player { body, grounded, .. } = self.state.player;
        let solids = self.solids_near(body.grown(PX), |_| true);
        let terrain = self.state.terrain(self.level);
        let mover = Mover::new(&terrain).with_solids(&solids).dropping();
        if grounded && !mover.is_grounded(body) {
            let moved = mover.sweep_watched(body, ivec2(0, PX), &mut self.path);
            let player = &mut self.state.player;
            (player.body, player.grounded, player.coyote) = (moved.body, false, 0);
            let mut below = cells_below(body).map(|cell| self.level.tile(cell));
            let into = below.find(|tile| tile.block() == Block::OneWay);
            self.log.note(Fact::Dropped { by: moved.body.pos.y - body.pos.y, into });
        }
    }

    pub(crate) fn land(&mut self) {
        let was_grounded = self.state.player.grounded;
        self.update_grounded();
        let player = self.state.player;
        if player.grounded && !was_grounded {
            self.log.report(EventKind::Landed, player.feet());
        } else if was_grounded && !player.grounded && !player.climbing {
            self.log.note(Fact::LeftGround { coyote: player.coyote });
        }
    }

    /// Probes for ground. A contact is not enough: the move may have gone on past the ledge.
    pub(crate) fn update_grounded(&mut self) {
        let Player { body, velocity, .. } = self.state.player;
        let is_on_floor = velocity.y >= 0 && !self.is_clear(body, IVec2::Y);
        // The naive collision method can stop above the floor, and counts that as standing.
        let grounded = is_on_floor || self.is_naive_stop_above_floor();
        let coyote = self.tuning().coyote_ticks;
        let player = &mut self.state.player;
        player.grounded = grounded;
        if grounded {
            (player.velocity.y, player.coyote, player.jumping) = (0, coyote, false);
            (player.momentum, player.air_jumps_used) = (IVec2::ZERO, 0);
            player.dash_spent &= player.dash > 0;
        }
    }

    /// Whether `body` could make the whole of `motion`.
    #[inline]
    pub(crate) fn is_clear(&self, body: Aabb, motion: IVec2) -> bool {
        self.try_move(body, motion).contact == IVec2::ZERO
    }

    /// Whether `body` is clear of every solid.
    pub(crate) fn is_free(&self, body: Aabb) -> bool {
        Mover::new(&self.terrain()).with_solids(&self.solids_near(body, |_| true)).is_free(body)
    }

    /// Where `motion` would take `body`.
    #[inline]
    pub(crate) fn try_move(&self, body: Aabb, motion: IVec2) -> Moved {
        let solids = self.solids_near(body.stretched(motion), |_| true);
        Mover::new(&self.terrain()).with_solids(&solids).sweep(body, motion)
    }

    /// Tests each segment of the path in order, as a swept box, so no speed skips a hazard or a
    /// coin.
    pub(crate) fn touch_along_path(&mut self) {
        if self.path.segments.is_empty() {
            self.path.segments.push((self.state.player.body, IVec2::ZERO));
        }
        for segment in 0..self.path.segments.len() {
            let (from, motion) = self.path.segments[segment];
            // Both run, so that a pickup and a hazard on one segment each count.
            let (by_tile, by_entity) =
                (self.touch_tiles(from, motion), self.touch_entities(segment));
            // A goal beats a hazard on the same segment.
            if let Some(ending) = by_tile.or(by_entity) {
                self.state.player.body = from.moved(motion);
                return self.end(ending);
            }
        }
        if self.state.player.body.pos.y >= self.level.bounds().end().y {
            self.log.note(Fact::FellOut);
            self.end(Status::Dead);
        }
    }
}
