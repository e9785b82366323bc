//! The player and the mover: making the move, slipping round corners, dropping and landing.

use glam::{IVec2, ivec2};

use crate::collide::{Aabb, Moved, Mover, PX, Sub, TILE, Watch};
use crate::sim::tick::Tick;
use crate::sim::{EventKind, Fact, Player, Status};

impl<W: Watch> Tick<'_, W> {
    /// Moves by the velocity, and gives up the parts of it that ran into something.
    pub(super) fn move_by_velocity(&mut self) {
        let Player { body, velocity, .. } = self.state.player;
        let mut moved = self.sweep_player(velocity);
        let gone = moved.body.pos - body.pos;
        self.log.note(Fact::Swept { from: body, wanted: velocity, gone, contact: moved.contact });
        let rise_left = velocity.y - gone.y;
        if moved.contact.y < 0
            && let Some(nudge) = self.way_round_corner(rise_left)
        {
            self.log.note(Fact::Nudged { by: nudge });
            self.sweep_player(ivec2(nudge, 0));
            moved.contact.y = self.sweep_player(ivec2(0, rise_left)).contact.y;
        }
        self.state.player.velocity = moved.slide(velocity);
        self.contact = Some(moved.contact);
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

    /// Corner correction: the short sidestep to a column's edge that lets the player rise on.
    /// It never goes against the way they are moving.
    fn way_round_corner(&self, rise: Sub) -> Option<Sub> {
        let Player { body, velocity, .. } = self.state.player;
        let works = |nudge: &Sub| {
            nudge.abs() <= self.tuning().corner_nudge
                && nudge * velocity.x >= 0
                && self.is_clear(body, ivec2(*nudge, 0))
                && self.is_clear(body.moved(ivec2(*nudge, 0)), ivec2(0, rise.max(-PX)))
        };
        let left = Some(-body.end().x.rem_euclid(TILE)).filter(works);
        let right = Some((-body.pos.x).rem_euclid(TILE)).filter(works);
        match (left, right) {
            // Neither side may be favoured.
            (Some(left), Some(right)) if -left == right => None,
            _ => left.into_iter().chain(right).min_by_key(|nudge| nudge.abs()),
        }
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
            self.log.note(Fact::Dropped);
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
        let grounded = is_on_floor || self.is_stopped_short();
        let coyote = self.tuning().coyote_ticks;
        let player = &mut self.state.player;
        player.grounded = grounded;
        if grounded {
            (player.velocity.y, player.coyote, player.jumping) = (0, coyote, false);
            player.dash_spent &= player.dash > 0;
        }
    }

    /// Whether `body` could make the whole of `motion`.
    #[inline]
    pub(crate) fn is_clear(&self, body: Aabb, motion: IVec2) -> bool {
        let solids = self.solids_near(body.stretched(motion), |_| true);
        let moved = Mover::new(&self.terrain()).with_solids(&solids).sweep(body, motion);
        moved.contact == IVec2::ZERO
    }

    /// Tests each leg of the path in order, as a swept box, so no speed skips a hazard or a coin.
    pub(crate) fn touch_along_path(&mut self) {
        if self.path.legs.is_empty() {
            self.path.legs.push((self.state.player.body, IVec2::ZERO));
        }
        for leg in 0..self.path.legs.len() {
            let (from, motion) = self.path.legs[leg];
            // Both run, so that a prize and a hazard on one leg each count.
            let (by_tile, by_entity) = (self.touch_tiles(from, motion), self.touch_entities(leg));
            // A goal beats a hazard on the same leg.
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
