//! Corner correction: small moves that the player did not ask for, round a corner that they only
//! clip (a *nudge*) or into a gap in a wall that they would only just miss (an *opening*).
//!
//! A correction must never kill, so each is first checked by `lookahead.rs`. Each returns its
//! contact, or `None` if it was not made.

use glam::{IVec2, ivec2};

use super::{Buttons, Controller, Fact, Feel, Host, Surroundings};
use crate::collide::{Aabb, Axis, Block, Cell, PX, Sub, TILE};

impl Controller {
    /// When the head clips a ceiling's corner, slides to a column's edge and then up by the `rise`
    /// that is left. It never slides against the sideways `heading`.
    pub(super) fn rise_round_corner(
        &mut self,
        host: &mut impl Host,
        heading: Sub,
        rise: Sub,
        buttons: Buttons,
        feel: &Feel,
    ) -> Option<IVec2> {
        let (world, body) = (host.world(), self.body);
        let works = |&nudge: &Sub| {
            nudge.abs() <= feel.corner_nudge
                && nudge * heading.signum() >= 0
                && world.is_clear(body, ivec2(nudge, 0))
                && world.is_clear(body.moved(ivec2(nudge, 0)), ivec2(0, rise.max(-PX)))
        };
        let left = Some(-body.end().x.rem_euclid(TILE)).filter(works);
        let right = Some((-body.pos.x).rem_euclid(TILE)).filter(works);
        let nudge = match (left, right) {
            // Neither side may be favoured.
            (Some(left), Some(right)) if -left == right => None,
            _ => left.into_iter().chain(right).min_by_key(|nudge| nudge.abs()),
        }?;
        self.nudge(host, [ivec2(nudge, 0), ivec2(0, rise)], buttons, feel)
    }

    /// The same for a dash that clips a wall's corner: slides up or down, though never against the
    /// velocity, and then by the `rest` of the move.
    pub(super) fn dash_round_corner(
        &mut self,
        host: &mut impl Host,
        rest: Sub,
        buttons: Buttons,
        feel: &Feel,
    ) -> Option<IVec2> {
        if self.dash == 0 || !feel.options.dash_nudges {
            return None;
        }
        let (world, body) = (host.world(), self.body);
        let works = |&nudge: &Sub| {
            nudge * self.velocity.y.signum() >= 0
                && world.is_clear(body, ivec2(0, nudge))
                && world.is_clear(body.moved(ivec2(0, nudge)), ivec2(rest.clamp(-PX, PX), 0))
        };
        let ways = [-feel.corner_nudge, feel.corner_nudge.min(self.remaining_fall(feel))];
        let stops = ways.into_iter().flat_map(|way| aligned_offsets(world, body, Axis::Y, way));
        // A diagonal dash may be past the corner already, and need no nudge.
        let nudge = stops.chain([0]).filter(works).min_by_key(|nudge| nudge.abs())?;
        self.nudge(host, [ivec2(0, nudge), ivec2(rest, 0)], buttons, feel)
    }

    /// Moves aside and then onward, unless that is deadly.
    fn nudge(
        &mut self,
        host: &mut impl Host,
        segments: [IVec2; 2],
        buttons: Buttons,
        feel: &Feel,
    ) -> Option<IVec2> {
        let [by, onward] = segments;
        if feel.options.safe_nudges && self.would_kill(host, &segments, onward, buttons, feel) {
            host.note(Fact::CorrectionWithheld);
            return None;
        }
        host.note(Fact::Nudged { by, onward });
        Some(self.sweep_segments(host, &segments))
    }

    /// A character who presses against a wall could fall past a one-tile gap in it between two
    /// ticks. This steps into such an opening.
    pub(super) fn enter_opening(
        &mut self,
        host: &mut impl Host,
        motion: IVec2,
        buttons: Buttons,
        feel: &Feel,
    ) -> Option<IVec2> {
        if self.grounded || !feel.options.enters_openings {
            return None;
        }
        let segments = self.way_into_opening(host.world(), motion, buttons.direction().x)?;
        if self.would_kill(host, &segments, motion, buttons, feel) {
            host.note(Fact::CorrectionWithheld);
            return None;
        }
        host.note(Fact::EnteredOpening { travelled: segments[1].y, wanted: motion.y });
        let contact = self.sweep_segments(host, &segments);
        if motion.x == 0 {
            self.velocity.x = segments[2].x;
        }
        Some(contact)
    }

    /// The three segments of that step: to the wall on that `side`, along it, and in.
    fn way_into_opening(
        &self,
        world: &impl Surroundings,
        motion: IVec2,
        side: i32,
    ) -> Option<[IVec2; 3]> {
        // A dash that has met the wall has no sideways speed left to go in with.
        let is_stalled = self.dash > 0 && motion.x == 0;
        let presses = side != 0 && (motion.x * side > 0 || is_stalled);
        if !presses || !may_have_opening(world, self.body, motion, side) {
            return None;
        }
        let to_wall = world.try_move(self.body, ivec2(motion.x, 0));
        if to_wall.contact.x == 0 && !is_stalled {
            return None;
        }
        let (at_wall, gap) = (to_wall.body, to_wall.body.pos.x - self.body.pos.x);
        let is_open = |dy| world.is_clear(at_wall.moved(ivec2(0, dy)), ivec2(side, 0));
        let travel = world.try_move(at_wall, ivec2(0, motion.y)).body.pos.y - at_wall.pos.y;
        if is_open(travel) {
            return None;
        }
        let is_reached_after_wall = |dy: Sub| (dy * motion.x).abs() >= (gap * motion.y).abs();
        let stops = aligned_offsets(world, at_wall, Axis::Y, travel);
        let dy = stops
            .filter(|&dy| is_reached_after_wall(dy) && is_open(dy))
            .min_by_key(|dy| dy.abs())?;
        // A stalled dash is given a token step, just enough to be inside the opening.
        let inward = if is_stalled { side * PX / 8 } else { motion.x - gap };
        Some([ivec2(gap, 0), ivec2(0, dy), ivec2(inward, 0)])
    }
}

/// An early out, which spares most ticks the search: there is no opening in open air, nor in a
/// sheer wall. It looks at the new columns that `body` would reach on that `side`.
#[inline]
fn may_have_opening(world: &impl Surroundings, body: Aabb, motion: IVec2, side: i32) -> bool {
    let area = body.stretched(motion + ivec2(side, 0));
    if world.has_ramps() || !world.solids(area).as_ref().is_empty() {
        return true;
    }
    let [first, last] = [area.pos, area.end() - 1].map(Cell::at);
    let [left, right] = [body.pos, body.end() - 1].map(|corner| Cell::at(corner).x);
    let mut new_columns = if side < 0 { first.x..left } else { right + 1..last.x + 1 };
    new_columns.any(|x| {
        let is_wall = |y| world.block(Cell::new(x, y)) == Block::Solid;
        (first.y..last.y).any(|y| is_wall(y) != is_wall(y + 1))
    })
}

/// The distances along `travel`, in no order, at which a side of `body` lines up with a grid line
/// or a solid's side. If a box fits in a gap at all, it fits at one of these.
pub(crate) fn aligned_offsets(
    world: &impl Surroundings,
    body: Aabb,
    axis: Axis,
    travel: Sub,
) -> impl Iterator<Item = Sub> {
    let area = body.stretched(axis.vector(travel, 0)).grown(PX);
    let sides = move |of: Aabb| [axis.of(of.pos), axis.of(of.end())];
    let [first, last] = sides(area).map(|side| side.div_euclid(TILE));
    let solids = world.solids(area);
    let of_solids = (0..solids.as_ref().len()).flat_map(move |index| sides(solids.as_ref()[index]));
    let lines = (first..last + 1).map(|line| line * TILE).chain(of_solids);
    let stops = lines.flat_map(move |line| sides(body).map(|side| line - side));
    stops.filter(move |stop| (travel.min(0)..=travel.max(0)).contains(stop))
}
