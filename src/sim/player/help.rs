//! The game's help: small moves that the player did not ask for, round a corner or into an
//! opening, and a jump that is kept for the landing. Help must never kill, so each is first tried
//! out on a copy of the state.

use glam::{IVec2, ivec2};

use crate::collide::{Aabb, Axis, Block, Cell, Grid, PX, Sub, TILE, Watch};
use crate::level::Ticks;
use crate::sim::tick::{Few, Tick};
use crate::sim::world::State;
use crate::sim::{Buttons, Fact, Hitbox, Player, Role, Rule, Status};

/// The time that a player needs to see danger and change keys.
pub(crate) const REACTION_TICKS: Ticks = 12;
/// The longest that help is tried out for.
const FORESIGHT: Ticks = 90;
/// Entities further away than this are left out of that trial.
const NEARBY: Sub = 16 * TILE;

impl<W: Watch> Tick<'_, W> {
    /// Corner correction: after a bump on the head, slides the player aside and on by the `rise`
    /// that is left, if that is safe.
    pub(super) fn round_corner(
        &mut self,
        motion: IVec2,
        rise: Sub,
        buttons: Buttons,
    ) -> Option<IVec2> {
        let nudge = self.way_round_corner(motion.x, rise)?;
        self.nudge([ivec2(nudge, 0), ivec2(0, rise)], buttons)
    }

    /// The same for a dash that has met a wall: slides the player up or down, though never against
    /// their heading, and on by the `rest` of the move.
    pub(super) fn dash_round_corner(&mut self, rest: Sub, buttons: Buttons) -> Option<IVec2> {
        let Player { body, velocity, dash, .. } = self.state.player;
        if dash == 0 || !self.follows(Rule::DashNudge) {
            return None;
        }
        let reach = self.tuning().corner_nudge;
        let works = |&nudge: &Sub| {
            nudge * velocity.y >= 0
                && self.is_clear(body, ivec2(0, nudge))
                && self.is_clear(body.moved(ivec2(0, nudge)), ivec2(rest.clamp(-PX, PX), 0))
        };
        // Down is limited by the fall cap. A diagonal dash may be past the corner already.
        let ways = [-reach, reach.min(self.fall_left())];
        let stops = ways.into_iter().flat_map(|way| self.flush_stops(body, Axis::Y, way));
        let nudge = stops.chain([0]).filter(works).min_by_key(|nudge| nudge.abs())?;
        self.nudge([ivec2(0, nudge), ivec2(rest, 0)], buttons)
    }

    /// Moves aside and then on, unless that is deadly. Gives the sides that were stopped.
    fn nudge(&mut self, legs: [IVec2; 2], buttons: Buttons) -> Option<IVec2> {
        if self.follows(Rule::SafeNudge) && self.would_kill(&legs, legs[1], buttons) {
            self.log.note(Fact::HelpWithheld);
            return None;
        }
        self.log.note(Fact::Nudged { by: legs[0], onward: legs[1] });
        Some(self.sweep_legs(&legs))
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

    /// Steps into an opening that `motion` would pass, in a wall that the player presses against.
    /// Gives the sides that were stopped, if there was one.
    pub(super) fn enter_opening(&mut self, motion: IVec2, buttons: Buttons) -> Option<IVec2> {
        let legs = self.way_into_opening(motion, buttons.direction().x)?;
        if self.would_kill(&legs, motion, buttons) {
            self.log.note(Fact::HelpWithheld);
            return None;
        }
        self.log.note(Fact::EnteredOpening { gone: legs[1].y, wanted: motion.y });
        let contact = self.sweep_legs(&legs);
        if motion.x == 0 {
            self.state.player.velocity.x = legs[2].x;
        }
        Some(contact)
    }

    /// The three legs of that step: to the wall, along it, and in.
    fn way_into_opening(&self, motion: IVec2, side: i32) -> Option<[IVec2; 3]> {
        let Player { body, grounded, dash, .. } = self.state.player;
        // A dash that has met the wall has no sideways speed left to go in with.
        let is_stalled = dash > 0 && motion.x == 0;
        let presses = side != 0 && (motion.x * side > 0 || is_stalled);
        if !presses || grounded || !self.follows(Rule::Openings) {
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
        let stops = self.flush_stops(at_wall, Axis::Y, travel).into_iter();
        let dy = stops.filter(is_reached_after_wall).find(|&dy| is_open(dy))?;
        let inward = if is_stalled { side * PX / 8 } else { motion.x - gap };
        Some([ivec2(gap, 0), ivec2(0, dy), ivec2(inward, 0)])
    }

    /// A quick look, which spares most ticks the search: there is no opening in open air, nor in
    /// a sheer wall. `swept` is all that the player would pass through on their way to that `side`.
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
    pub(crate) fn flush_stops(&self, body: Aabb, axis: Axis, travel: Sub) -> Few<Sub> {
        let area = body.stretched(axis.vector(travel, 0)).grown(PX);
        let sides = |of: Aabb| [axis.of(of.pos), axis.of(of.end())];
        let [first, last] = sides(area).map(|side| side.div_euclid(TILE));
        let solids = self.solids_near(area, |_| true);
        let lines =
            (first..=last).map(|line| line * TILE).chain(solids.into_iter().flat_map(sides));
        let stops = lines.flat_map(|line| sides(body).map(|side| line - side));
        let mut stops: Few<Sub> =
            stops.filter(|stop| (travel.min(0)..=travel.max(0)).contains(stop)).collect();
        stops.sort_by_key(|stop| stop.abs());
        stops
    }

    /// Whether `body` would meet a hazard, where that is now, on its way along `motion`.
    pub(crate) fn is_deadly(&self, body: Aabb, motion: IVec2) -> bool {
        let area = body.stretched(motion);
        let tiles =
            Cell::under(area).filter_map(|cell| Hitbox::of_tile(self.level.tile(cell), cell));
        let entities = self.near(area).into_iter().filter(|&id| !self.scratch[id].gone);
        let mut all = tiles.chain(entities.map(|id| Hitbox::of_entity(&self.state.entities[id])));
        all.any(|hitbox| hitbox.role == Role::Hazard && body.overlaps_along(motion, hitbox.shape))
    }

    /// Whether a player who keeps `buttons` held dies sooner after the `helped` legs than after
    /// their `own` move.
    fn would_kill(&self, helped: &[IVec2], own: IVec2, buttons: Buttons) -> bool {
        if self.is_trial {
            return false;
        }
        let Some(death) = self.tick_of_death(helped, buttons) else { return false };
        self.tick_of_death(&[own], buttons).is_none_or(|own_death| own_death > death)
    }

    /// Plays on from `legs` until the player dies, or has had time to take over.
    fn tick_of_death(&self, legs: &[IVec2], buttons: Buttons) -> Option<Ticks> {
        let mut state = self.copy_for_trial();
        let mut status = self.trial(&mut state, |tick| {
            tick.contact = Some(tick.sweep_legs(legs));
            tick.end_move();
            tick.settle()
        });
        for ticks in 0..FORESIGHT {
            let Player { grounded, climbing, swimming, velocity, .. } = state.player;
            let steers_a_fall = velocity.y > 0 && buttons.direction().x != 0;
            let has_taken_over = grounded || climbing || swimming || steers_a_fall;
            if status != Status::Playing || (has_taken_over && ticks >= REACTION_TICKS) {
                return (status == Status::Dead).then_some(ticks);
            }
            status = self.trial(&mut state, |tick| tick.play(buttons).0);
        }
        None
    }

    /// Whether a player who keeps `buttons` held lands alive while the jump buffer still has
    /// their press. A trial takes it that they do, and so plays the fall out.
    pub(super) fn lands_in_time(&self, buttons: Buttons) -> bool {
        if self.is_trial {
            return true;
        }
        let mut state = self.copy_for_trial();
        let mut status = self.trial(&mut state, |tick| {
            tick.make_move(buttons);
            tick.settle()
        });
        while status == Status::Playing && state.player.buffer > 0 {
            if state.player.grounded {
                return true;
            }
            status = self.trial(&mut state, |tick| tick.play(buttons).0);
        }
        false
    }

    fn copy_for_trial(&self) -> State {
        let mut state = self.state.clone();
        let around = state.player.body.grown(NEARBY);
        let mut scratch = self.scratch.iter();
        state
            .entities
            .retain(|one| scratch.next().is_some_and(|s| !s.gone) && one.body.overlaps(around));
        state
    }
}
