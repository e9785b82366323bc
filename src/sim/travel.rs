//! The player and the mover: making the move, slipping round corners, dropping and landing.

use glam::{IVec2, ivec2};

use super::scene::Scene;
use super::{EventKind, Method, Player};
use crate::collide::{Aabb, Cell, Mover, PX, Sub, TILE, Watch};

impl<W: Watch> Scene<'_, W> {
    /// Moves by the velocity, and gives up the parts of it that ran into something.
    pub(super) fn travel(&mut self) {
        let Player { body, velocity, .. } = *self.player();
        let mut contact = self.slide(velocity);
        if contact.y < 0 && self.world.method == Method::Exact {
            let rise_left = velocity.y - (self.player().body.pos.y - body.pos.y);
            if let Some(nudge) = self.way_round_corner(rise_left) {
                self.slide(ivec2(nudge, 0));
                contact.y = self.slide(ivec2(0, rise_left)).y;
            }
        }
        self.world.contact = contact;
        self.player().velocity = IVec2::select(contact.cmpeq(IVec2::ZERO), velocity, IVec2::ZERO);
    }

    #[inline]
    fn slide(&mut self, motion: IVec2) -> IVec2 {
        let (body, method) = (self.player().body, self.world.method);
        let solids = self.solids_near(body.stretched(motion), |_| true);
        let (body, contact) =
            method.sweep_among(&self.world.terrain(), &solids, body, motion, &mut self.path);
        self.player().body = body;
        contact
    }

    /// Corner correction: the short slide to a column's edge that lets the player rise on.
    /// It never goes against the way they are moving.
    fn way_round_corner(&self, rise: Sub) -> Option<Sub> {
        let Player { body, velocity, .. } = *self.world.player();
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

    /// One pixel down is enough: with feet below its top, a platform blocks no more.
    pub(super) fn drop_through(&mut self) {
        let Player { body, grounded, .. } = *self.player();
        let solids = self.solids_near(body.grown(PX), |_| true);
        let terrain = self.world.terrain();
        let mover = Mover::new(&terrain).with_solids(&solids).dropping();
        if grounded && !mover.is_grounded(body) {
            let moved = mover.sweep_watched(body, ivec2(0, PX), &mut self.path);
            let player = self.player();
            (player.body, player.grounded, player.coyote) = (moved.body, false, 0);
        }
    }

    pub(super) fn land(&mut self) {
        let was_grounded = self.player().grounded;
        self.find_footing();
        let player = *self.player();
        if player.grounded && !was_grounded {
            self.report(EventKind::Landed, player.feet());
        }
    }

    /// Asks the grid whether the player is standing: a contact earlier in the move does not say.
    pub(super) fn find_footing(&mut self) {
        let Player { body, velocity, .. } = *self.player();
        // The naive method can stop short of the floor for good, and calls that standing.
        let is_stopped = self.world.method == Method::Naive && self.world.contact.y > 0;
        let grounded = is_stopped || (velocity.y >= 0 && !self.is_clear(body, IVec2::Y));
        let coyote = self.tuning().coyote_ticks;
        let player = self.player();
        player.grounded = grounded;
        if grounded {
            (player.velocity.y, player.coyote, player.jumping) = (0, coyote, false);
            player.dash_spent &= player.dash > 0;
        }
    }

    /// Whether `body` could make the whole of `motion`.
    #[inline]
    pub(super) fn is_clear(&self, body: Aabb, motion: IVec2) -> bool {
        let solids = self.solids_near(body.stretched(motion), |_| true);
        let moved = Mover::new(&self.world.terrain()).with_solids(&solids).sweep(body, motion);
        moved.contact == IVec2::ZERO
    }

    /// The cells whose top edges the player's feet are on.
    pub(super) fn cells_underfoot(&self) -> impl Iterator<Item = Cell> + use<W> {
        let body = self.world.player().body;
        let sole = Aabb::new(ivec2(body.pos.x, body.end().y), ivec2(body.size.x, 1));
        Cell::under(sole).filter(move |cell| body.rests_on(cell.bounds()))
    }
}
