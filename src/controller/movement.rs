//! The second and third parts of a step: the move, and the look for ground after it. Also dropping
//! through one-way tiles.
//!
//! A *contact* is the side that was stopped on each axis: -1 for left or top, 1 for right or
//! bottom, and 0 for neither.

use glam::{IVec2, ivec2};

use super::{
    Buttons, Controller, Event, Fact, Feel, Hits, Host, MAX_FALL, Surroundings, is_in_water,
};
use crate::collide::{Block, Cell, Grid, Mover, PX, Sub};

impl Controller {
    /// Moves by the velocity and any momentum, and zeroes them on each axis that ran into
    /// something. Returns the contact, and fills `hits` with the tiles that were struck.
    pub(crate) fn travel(
        &mut self,
        host: &mut impl Host,
        buttons: Buttons,
        feel: &Feel,
        hits: &mut Hits,
    ) -> IVec2 {
        let from = self.body;
        let mut wanted = self.velocity + self.momentum_motion(host, buttons);
        wanted.y = wanted.y.min(self.remaining_fall(feel));
        let contact = match self.enter_opening(host, wanted, buttons, feel) {
            Some(contact) => contact,
            None => self.move_round_corners(host, wanted, buttons, feel, hits),
        };
        host.note(Fact::Swept { from, wanted, travelled: self.body.pos - from.pos, contact });
        contact
    }

    fn move_round_corners(
        &mut self,
        host: &mut impl Host,
        wanted: IVec2,
        buttons: Buttons,
        feel: &Feel,
        hits: &mut Hits,
    ) -> IVec2 {
        let (goal, mut contact) = (self.body.pos + wanted, self.sweep(host, wanted, hits));
        hits.keep_only(contact);
        let rest = goal - self.body.pos;
        if contact.x != 0 && contact.y == 0 {
            contact = self.dash_round_corner(host, rest.x, buttons, feel).unwrap_or(contact);
        }
        self.stop(contact * IVec2::X);
        if contact.y < 0
            && let Some(after) = self.rise_round_corner(host, wanted.x, rest.y, buttons, feel)
        {
            contact.y = after.y;
        }
        self.stop(contact);
        contact
    }

    /// Moves along each segment in turn. Returns the contact of the last.
    pub(crate) fn sweep_segments(&mut self, host: &mut impl Host, segments: &[IVec2]) -> IVec2 {
        let mut contact = IVec2::ZERO;
        for &segment in segments {
            contact = self.sweep(host, segment, &mut Hits::default());
        }
        self.stop(contact);
        contact
    }

    /// Moves as far along `motion` as there is room, and returns the contact.
    #[inline]
    fn sweep(&mut self, host: &mut impl Host, motion: IVec2, hits: &mut Hits) -> IVec2 {
        let moved = host.sweep(self.body, motion, false, hits);
        self.ride.fallen += moved.body.pos.y - self.body.pos.y;
        self.body = moved.body;
        moved.contact
    }

    /// How much further the character may fall in this tick.
    #[inline]
    pub(super) fn remaining_fall(&self, feel: &Feel) -> Sub {
        let fallen = if feel.options.caps_whole_fall { self.ride.fallen } else { 0 };
        MAX_FALL - fallen.clamp(0, MAX_FALL)
    }

    /// Drops a pixel into a one-way tile, which blocks only feet that are above it.
    pub(super) fn drop_through(&mut self, host: &mut impl Host) {
        let (world, from) = (host.world(), self.body);
        let solids = world.solids(from.grown(PX));
        if !self.grounded
            || Mover::new(world).with_solids(solids.as_ref()).dropping().is_grounded(from)
        {
            return;
        }
        drop(solids);
        let floor = Cell::below(from).find(|&cell| world.block(cell) == Block::OneWay);
        let into =
            floor.map(|cell| if world.is_ladder(cell) { "ladder" } else { "one-way platform" });
        self.body = host.sweep(from, ivec2(0, PX), true, &mut Hits::default()).body;
        let by = self.body.pos.y - from.pos.y;
        (self.grounded, self.coyote, self.ride.fallen) = (false, 0, self.ride.fallen + by);
        host.note(Fact::Dropped { by, into });
    }

    /// Ends a step: counts the timers down, and looks for ground and water.
    pub(crate) fn settle(&mut self, host: &mut impl Host, feel: &Feel) {
        self.count_down(host, feel);
        self.ride = Default::default();

        let was_grounded = self.grounded;
        self.update_grounded(host, feel);
        if self.grounded && !was_grounded {
            host.emit(Event::Landed, self.feet());
        } else if was_grounded && !self.grounded && !self.climbing {
            host.note(Fact::LeftGround { coyote: self.coyote });
        }

        if is_in_water(host.world(), self.body) != self.swimming {
            self.swimming = !self.swimming;
            host.emit(Event::Splashed, self.body.centre());
        }
    }

    /// Looks for ground and water in a new place, with no landing and no splash.
    pub(crate) fn arrive(&mut self, host: &impl Host, feel: &Feel) {
        self.update_grounded(host, feel);
        (self.swimming, self.is_newly_placed) = (is_in_water(host.world(), self.body), false);
    }

    /// Probes for ground. A contact is not enough: the move may have gone on past the ledge.
    pub(crate) fn update_grounded(&mut self, host: &impl Host, feel: &Feel) {
        self.grounded = host.is_standing(self);
        if self.grounded {
            (self.velocity.y, self.momentum) = (0, IVec2::ZERO);
            (self.coyote, self.jumping) = (feel.coyote_ticks, false);
            self.refill();
        }
    }

    /// Whether there is a floor right under the feet, which they are not leaving.
    #[inline]
    pub(crate) fn is_on_floor(&self, world: &impl Surroundings) -> bool {
        let solids = || world.solids(self.body.stretched(IVec2::Y));
        self.velocity.y >= 0
            && Mover::new(world).with_solids(solids().as_ref()).is_grounded(self.body)
    }
}
