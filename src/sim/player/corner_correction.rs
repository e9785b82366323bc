//! Corner correction: small moves that the player did not ask for, round a corner that they only
//! clip or into a gap that they would only just miss. The manual calls the first a nudge.
//!
//! A correction must never kill, so each is first checked by `lookahead.rs`.
//!
//! `edition_has` is true except in a replay that is older than the rule. The *sides that were
//! stopped* are given per axis: -1 for left or top, 1 for right or bottom, and 0 for neither.

use glam::{IVec2, ivec2};

use crate::collide::{Aabb, Axis, Block, Cell, Grid, PX, Sub, TILE, Watch};
use crate::sim::tick::{SmallList, Tick};
use crate::sim::{Buttons, Fact, Hitbox, Player, Role, Rule};

impl<W: Watch> Tick<'_, W> {
    /// When the player's head clips a ceiling's corner, slides them aside and then up by the `rise`
    /// that is left. Returns the sides that were stopped, or `None` if there is no safe way round.
    pub(super) fn round_corner(
        &mut self,
        motion: IVec2,
        rise: Sub,
        buttons: Buttons,
    ) -> Option<IVec2> {
        let nudge = self.way_round_corner(motion.x, rise)?;
        self.nudge([ivec2(nudge, 0), ivec2(0, rise)], buttons)
    }

    /// The same for a dash that clips a wall's corner: slides the player up or down, though never
    /// against their velocity, and then by the `rest` of the move.
    pub(super) fn dash_round_corner(&mut self, rest: Sub, buttons: Buttons) -> Option<IVec2> {
        let Player { body, velocity, dash, .. } = self.state.player;
        if dash == 0 || !self.edition_has(Rule::DashNudge) {
            return None;
        }
        let reach = self.tuning().corner_nudge;
        let works = |&nudge: &Sub| {
            nudge * velocity.y >= 0
                && self.is_clear(body, ivec2(0, nudge))
                && self.is_clear(body.moved(ivec2(0, nudge)), ivec2(rest.clamp(-PX, PX), 0))
        };
        // Down is limited by how much further the player may fall in this tick. A diagonal dash may
        // be past the corner already.
        let ways = [-reach, reach.min(self.remaining_fall())];
        let stops = ways.into_iter().flat_map(|way| self.aligned_offsets(body, Axis::Y, way));
        let nudge = stops.chain([0]).filter(works).min_by_key(|nudge| nudge.abs())?;
        self.nudge([ivec2(0, nudge), ivec2(rest, 0)], buttons)
    }

    /// Moves aside and then onward, unless that is deadly. Returns the sides that were stopped.
    fn nudge(&mut self, segments: [IVec2; 2], buttons: Buttons) -> Option<IVec2> {
        if self.edition_has(Rule::SafeNudge) && self.would_kill(&segments, segments[1], buttons) {
            self.log.note(Fact::CorrectionWithheld);
            return None;
        }
        self.log.note(Fact::Nudged { by: segments[0], onward: segments[1] });
        Some(self.sweep_segments(&segments))
    }

    /// The short sidestep to a column's edge that lets the player rise on. It never goes against
    /// their `heading`.
    fn way_round_corner(&self, heading: Sub, rise: Sub) -> Option<Sub> {
        let body = self.state.player.body;
        let works = |nudge: &Sub| {
            nudge.abs() <= self.tuning().corner_nudge
                && nudge * heading >= 0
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

    /// A player who presses against a wall could fall past a one-tile gap in it between two ticks.
    /// This steps into such an opening. Returns the sides that were stopped, if there was one.
    pub(super) fn enter_opening(&mut self, motion: IVec2, buttons: Buttons) -> Option<IVec2> {
        let segments = self.way_into_opening(motion, buttons.direction().x)?;
        if self.would_kill(&segments, motion, buttons) {
            self.log.note(Fact::CorrectionWithheld);
            return None;
        }
        self.log.note(Fact::EnteredOpening { travelled: segments[1].y, wanted: motion.y });
        let contact = self.sweep_segments(&segments);
        if motion.x == 0 {
            self.state.player.velocity.x = segments[2].x;
        }
        Some(contact)
    }

    /// The three segments of that step: to the wall, along it, and in.
    fn way_into_opening(&self, motion: IVec2, side: i32) -> Option<[IVec2; 3]> {
        let Player { body, grounded, dash, .. } = self.state.player;
        // A dash that has met the wall has no sideways speed left to go in with.
        let is_stalled = dash > 0 && motion.x == 0;
        let presses = side != 0 && (motion.x * side > 0 || is_stalled);
        if !presses || grounded || !self.edition_has(Rule::Openings) {
            return None;
        }
        if !self.may_have_opening(body.stretched(motion), side) {
            return None;
        }
        let to_wall = self.try_move(body, ivec2(motion.x, 0));
        let (at_wall, gap) = (to_wall.body, to_wall.body.pos.x - body.pos.x);
        let is_open = |dy| self.is_clear(at_wall.moved(ivec2(0, dy)), ivec2(side, 0));
        if to_wall.contact.x == 0 && !is_stalled {
            return None;
        }
        let travel = self.try_move(at_wall, ivec2(0, motion.y)).body.pos.y - at_wall.pos.y;
        if is_open(travel) {
            return None;
        }
        let is_reached_after_wall = |dy: &Sub| (dy * motion.x).abs() >= (gap * motion.y).abs();
        let stops = self.aligned_offsets(at_wall, Axis::Y, travel).into_iter();
        let dy = stops.filter(is_reached_after_wall).find(|&dy| is_open(dy))?;
        // A stalled dash is given a token step, just enough to be inside the opening.
        let inward = if is_stalled { side * PX / 8 } else { motion.x - gap };
        Some([ivec2(gap, 0), ivec2(0, dy), ivec2(inward, 0)])
    }

    /// An early out, which spares most ticks the search: there is no opening in open air, nor in a
    /// sheer wall. `swept` is all that the player would pass through on their way to that `side`.
    fn may_have_opening(&self, swept: Aabb, side: i32) -> bool {
        let area = swept.stretched(ivec2(side, 0));
        if self.level.has_ramps() || !self.solids_near(area, |_| true).is_empty() {
            return true;
        }
        let (first, last, terrain) = (Cell::at(area.pos), Cell::at(area.end() - 1), self.terrain());
        (first.x..last.x + 1).any(|x| {
            let is_wall = |y| terrain.block(Cell::new(x, y)) == Block::Solid;
            (first.y..last.y).any(|y| is_wall(y) != is_wall(y + 1))
        })
    }

    /// The distances along `travel`, nearest first, at which a side of `body` lines up with a grid
    /// line or a solid's side. If a box fits in a gap at all, it fits at one of these.
    pub(crate) fn aligned_offsets(&self, body: Aabb, axis: Axis, travel: Sub) -> SmallList<Sub> {
        let area = body.stretched(axis.vector(travel, 0)).grown(PX);
        let sides = |of: Aabb| [axis.of(of.pos), axis.of(of.end())];
        let [first, last] = sides(area).map(|side| side.div_euclid(TILE));
        let solids = self.solids_near(area, |_| true);
        let lines =
            (first..=last).map(|line| line * TILE).chain(solids.into_iter().flat_map(sides));
        let stops = lines.flat_map(|line| sides(body).map(|side| line - side));
        let mut stops: SmallList<Sub> =
            stops.filter(|stop| (travel.min(0)..=travel.max(0)).contains(stop)).collect();
        stops.sort_by_key(|stop| stop.abs());
        stops
    }

    /// Whether `body` would meet a hazard, where that is now, on its way along `motion`.
    pub(crate) fn is_deadly(&self, body: Aabb, motion: IVec2) -> bool {
        let area = body.stretched(motion);
        let tiles =
            Cell::under(area).filter_map(|cell| Hitbox::of_tile(self.level.tile(cell), cell));
        let entities = self.near(area).into_iter().filter(|&id| !self.entity_flags[id].is_removed);
        let mut all = tiles.chain(entities.map(|id| Hitbox::of_entity(&self.state.entities[id])));
        all.any(|hitbox| hitbox.role == Role::Hazard && body.overlaps_along(motion, hitbox.shape))
    }
}
