//! The last and most exact pass of the proof that a level cannot be finished, which flood-fills all
//! that the player might reach. It follows every jump, bounce and fall from a floor, among *plain*
//! tiles. Those are walls, floors, spikes, springs and enemies, with no ladder, water, ramp,
//! conveyor, platform or crate near.
//!
//! Height follows the real rules tick by tick, to the sub-pixel, so a ceiling ends a jump and a
//! fall gathers speed. Sideways the player may go at any speed up to the top one, so all the x
//! positions that share a [`VerticalState`] are moved at once, as [`Spans`]. That top speed is
//! the *unaided* one: with no dash, and no momentum from a platform.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::ops::Range;

use glam::{IVec2, ivec2};

use super::Geometry;
use super::flight::{Speeds, gravity_at};
use super::spans::Spans;
use crate::collide::{Aabb, Cell, MAX_STEP, PX, Sub, TILE};
use crate::level::{Abilities, Ticks, Tuning};
use crate::solve::DropQueue;

/// The most of a span that is moved in one go, so that each call of `advance` is short.
const MAX_SPAN_WIDTH: Sub = 4 * TILE;

/// The vertical part of the player's state. These sort in the order in which a flight has them, so
/// one is seldom expanded before all of its spans are known.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct VerticalState {
    /// The ticks left in which to jump, counting one for being on the ground.
    jump_ticks_left: Reverse<Ticks>,
    speed: Sub,
    y: Sub,
    is_jumping: bool,
}

impl VerticalState {
    fn standing(y: Sub, tuning: &Tuning) -> VerticalState {
        VerticalState {
            jump_ticks_left: Reverse(tuning.coyote_ticks + 1),
            speed: 0,
            y,
            is_jumping: false,
        }
    }

    /// The states that each choice of buttons gives for the next tick, before the player moves.
    fn choices(self, tuning: &Tuning) -> impl Iterator<Item = VerticalState> {
        let fall = |speed: Sub, is_jumping: bool| {
            let speed = speed + gravity_at(speed, is_jumping, tuning);
            let is_jumping = is_jumping && speed <= tuning.hang_speed;
            let jump_ticks_left = Reverse(self.jump_ticks_left.0.saturating_sub(1));
            VerticalState { jump_ticks_left, speed: speed.min(tuning.max_fall), is_jumping, ..self }
        };
        let cut = self.is_jumping.then(|| fall(self.speed.max(-tuning.jump_cut), false));
        let jump = VerticalState {
            jump_ticks_left: Reverse(0),
            speed: -tuning.jump_speed,
            is_jumping: true,
            ..self
        };
        let jump = (self.jump_ticks_left.0 > 0).then_some(jump);
        [Some(fall(self.speed, self.is_jumping)), cut, jump].into_iter().flatten()
    }
}

#[derive(Default)]
pub struct Arcs {
    /// The closed set: the x positions that have been reached in each vertical state.
    known: BTreeMap<VerticalState, Spans>,
    /// The open list: the part of `known` that has yet to be expanded.
    open: BTreeMap<VerticalState, Spans>,
    /// The positions that have been passed, in whole pixels, by row.
    passed: BTreeMap<i32, Spans>,
    /// The passed positions that the flood fill has yet to handle.
    pub unreported: Vec<IVec2>,
}

impl Arcs {
    /// Whether arcs can model this level: it has no ability or air jump, and the player is never so
    /// fast that a tick takes more than one step of the mover.
    pub fn apply_to(tuning: &Tuning, speeds: &Speeds) -> bool {
        let fastest = speeds
            .unaided_sideways()
            .max(tuning.jump_speed)
            .max(speeds.spring)
            .max(tuning.gravity.max(tuning.fall_gravity.unwrap_or(0)) + PX);
        speeds.abilities == Abilities::default() && speeds.air_jumps == 0 && fastest <= MAX_STEP
    }

    pub fn bytes(&self) -> usize {
        const ENTRY: usize = 128;
        (self.known.len() + self.open.len() + self.passed.len()) * ENTRY
    }

    /// Adds a player who has met a floor of plain tiles within a step of `body`. One who only
    /// grazed it is past its end, and may still be hanging at the top of a jump.
    pub fn land(&mut self, body: Aabb, geometry: Geometry) {
        let (IVec2 { x, y }, unaided_sideways) = (body.pos, geometry.speeds.unaided_sideways());
        let near =
            Spans::from_iter(Some(x..x + 1)).grown(geometry.speeds.sideways.min(MAX_STEP) + 2 * PX);
        let near = near.intersection(
            &touching(&near.grown(unaided_sideways), y, 1, geometry).grown(unaided_sideways),
        );
        let near = near.without(&meeting(&near, y, geometry, Geometry::is_wall));
        let jump_ticks_left = Reverse(geometry.level.tuning().coyote_ticks);
        self.arrive(
            y,
            VerticalState { jump_ticks_left, speed: 0, y, is_jumping: true },
            near,
            geometry,
        );
    }

    pub fn has_stood_at(&self, pos: IVec2, tuning: &Tuning) -> bool {
        let spans = self.known.get(&VerticalState::standing(pos.y, tuning));
        spans.is_some_and(|spans| spans.contains(pos.x))
    }

    #[cfg(test)]
    pub fn covers(&self, player: &crate::sim::Player) -> bool {
        let (IVec2 { x, y }, speed) = (player.body.pos, player.velocity.y);
        let jump_ticks_left = Reverse(player.coyote + Ticks::from(player.grounded));
        let spans = self.known.get(&VerticalState {
            jump_ticks_left,
            speed,
            y,
            is_jumping: player.jumping,
        });
        spans.is_some_and(|spans| spans.contains(x))
    }

    /// Plays a tick for one span, and says whether there was one.
    pub fn advance(&mut self, geometry: Geometry) -> bool {
        let Some((state, mut rest)) = self.open.pop_first() else { return false };
        let from = Spans::from_iter(rest.pop(MAX_SPAN_WIDTH));
        self.open.extend((!rest.is_empty()).then_some((state, rest)));
        let tuning = geometry.level.tuning();
        if state == VerticalState::standing(state.y, tuning) {
            // Down drops a pixel into a one-way platform.
            let dropped = VerticalState { jump_ticks_left: Reverse(0), y: state.y + PX, ..state };
            let walls = meeting(&from, dropped.y, geometry, Geometry::is_wall);
            self.arrive(state.y, dropped, from.without(&walls), geometry);
        }
        let near = from.grown(geometry.speeds.unaided_sideways());
        state.choices(tuning).for_each(|state| self.step(state, &near, geometry));
        true
    }

    /// Moves by the state's speed, to any x in `near` at which the mover, a corner nudge or a step
    /// into an *opening* (a gap in a wall that the player presses against) could leave the player.
    fn step(&mut self, state: VerticalState, near: &Spans, geometry: Geometry) {
        let (tuning, VerticalState { y, speed, .. }) = (geometry.level.tuning(), state);
        let free = |x: &Spans, y| x.without(&meeting(x, y, geometry, Geometry::is_wall));
        let (across, end) = (free(near, y), VerticalState { y: y + speed, ..state });
        self.arrive(y, end, free(&across, end.y), geometry);
        // The heights on the way at which the head, or the feet, are on a grid line.
        let [head, feet] = [y, y + tuning.hitbox.y].map(|edge| {
            let gap = (-edge * speed.signum()).rem_euclid(TILE);
            (gap < speed.abs()).then(|| y + gap * speed.signum())
        });
        if let Some(flush) = if speed < 0 { head } else { feet } {
            // The mover may be stopped by a tile and still end the tick beside it.
            let unaided_sideways = geometry.speeds.unaided_sideways();
            let stops = touching(&across.grown(unaided_sideways), flush, speed.signum(), geometry);
            let stopped = across.intersection(&stops.grown(unaided_sideways));
            if speed < 0 {
                self.arrive(y, end, free(&stopped.grown(tuning.corner_nudge), end.y), geometry);
            }
            self.arrive(y, VerticalState { y: flush, speed: 0, ..state }, stopped, geometry);
        }
        for flush in head.into_iter().chain(feet) {
            // A step into an opening, in a wall that is shut above and below it.
            let shut = |y| meeting(near, y, geometry, |at, cell| at.block(cell).stops(false));
            let opening = free(&near.intersection(&shut(y)).intersection(&shut(end.y)), flush);
            self.arrive(y, VerticalState { y: flush, ..state }, opening, geometry);
        }
    }

    /// Ends a tick that began at the height `from`: applies spikes, bounces and landings, and adds
    /// what is left to the open list.
    fn arrive(&mut self, from: Sub, state: VerticalState, x: Spans, geometry: Geometry) {
        if x.is_empty() {
            return;
        }
        let tuning = geometry.level.tuning();
        let heights = from.min(state.y)..from.max(state.y);
        self.pass(heights.clone(), &x, geometry);
        if state.y >= geometry.level.bounds().end().y {
            return;
        }
        let mut x = x.without(&deadly(&x, state.y, geometry));
        self.bounce(heights, state, &x, geometry);
        if state.speed >= 0 && (state.y + tuning.hitbox.y) % TILE == 0 {
            let landed = x.intersection(&touching(&x, state.y, 1, geometry));
            self.add(VerticalState::standing(state.y, tuning), &landed);
            x = x.without(&meeting(&x, state.y + 1, geometry, Geometry::is_wall));
        }
        self.add(state, &x);
    }

    /// Adds a bounce, from where the tick ends, for each x that may have met a spring or an enemy.
    fn bounce(&mut self, heights: Range<Sub>, end: VerticalState, x: &Spans, geometry: Geometry) {
        let tuning = geometry.level.tuning();
        let reach = geometry.speeds.unaided_sideways()
            + if end.speed < 0 { tuning.corner_nudge } else { 0 };
        let body = heights.start..heights.end + tuning.hitbox.y;
        let feet = heights.start + tuning.hitbox.y - 1..body.end;
        for cell in cells(&x.grown(reach), &body, geometry) {
            let mut launch = |shape: Option<Aabb>, rows, speed: Sub| {
                let Some(met) = shape.and_then(|it| overlap(it, rows, geometry)) else { return };
                let state = VerticalState {
                    jump_ticks_left: Reverse(0),
                    speed: -speed,
                    is_jumping: false,
                    ..end
                };
                self.add(state, &x.intersection(&Spans::from_iter(Some(met)).grown(reach)));
            };
            launch(geometry.enemy_in(cell), &feet, tuning.jump_speed);
            launch(geometry.spring_in(cell), &body, geometry.level.tuning_at(cell).spring_speed);
        }
    }

    fn add(&mut self, state: VerticalState, x: &Spans) {
        let new = self.known.get(&state).map_or_else(|| x.clone(), |known| x.without(known));
        if !new.is_empty() {
            self.known.entry(state).or_default().add(&new);
            self.open.entry(state).or_default().add(&new);
        }
    }

    /// Records the whole-pixel positions that the player may have passed on the way to `x`.
    fn pass(&mut self, y: Range<Sub>, x: &Spans, geometry: Geometry) {
        let pixels = |span: Range<Sub>| span.start.div_euclid(PX)..span.end.div_euclid(PX) + 2;
        let columns: Spans =
            x.grown(geometry.speeds.unaided_sideways()).iter().map(pixels).collect();
        for row in pixels(y) {
            let passed = self.passed.entry(row).or_default();
            let new = columns.without(passed);
            if !new.is_empty() {
                passed.add(&new);
                self.unreported.extend(new.iter().flatten().map(|column| ivec2(column, row)));
            }
        }
    }

    pub fn drop_later(self, drop_queue: &mut DropQueue) {
        let spans = self.known.into_values().chain(self.open.into_values());
        drop_queue.add(spans.chain(self.passed.into_values()), size_of_val);
    }
}

/// The cells in `rows` that a player anywhere in `x` is over.
fn cells(x: &Spans, rows: &Range<Sub>, geometry: Geometry) -> impl Iterator<Item = Cell> {
    let width = geometry.level.tuning().hitbox.x;
    x.iter().flat_map(move |span| {
        let pos = ivec2(span.start, rows.start);
        Cell::under(Aabb::new(pos, ivec2(span.end + width, rows.end) - pos))
    })
}

/// The x positions at which a box as wide as the player, which fills `rows`, overlaps `shape`.
fn overlap(shape: Aabb, rows: &Range<Sub>, geometry: Geometry) -> Option<Range<Sub>> {
    let first = shape.pos.x - geometry.level.tuning().hitbox.x + 1;
    (shape.pos.y < rows.end && rows.start < shape.end().y).then_some(first..shape.end().x)
}

/// The union of [`overlap`] for the shapes that `shape_in` gives for the cells near `x`.
fn overlapping(
    x: &Spans,
    rows: Range<Sub>,
    geometry: Geometry,
    shape_in: impl Fn(Cell) -> Option<Aabb>,
) -> Spans {
    cells(x, &rows, geometry).filter_map(|cell| overlap(shape_in(cell)?, &rows, geometry)).collect()
}

/// The x positions at which a player at the height `y` is in a cell that `accepts` accepts.
fn meeting<'a>(
    x: &Spans,
    y: Sub,
    geometry: Geometry<'a>,
    accepts: impl Fn(Geometry<'a>, Cell) -> bool,
) -> Spans {
    let rows = y..y + geometry.level.tuning().hitbox.y;
    overlapping(x, rows, geometry, |cell| accepts(geometry, cell).then(|| cell.bounds()))
}

/// The x positions at which a player at the height `y` may be stopped by the tile just above them
/// (`side` is -1) or just below them (1).
fn touching(x: &Spans, y: Sub, side: i32, geometry: Geometry) -> Spans {
    let edge = if side > 0 { y + geometry.level.tuning().hitbox.y } else { y - 1 };
    let stop_in = |cell: Cell| geometry.block(cell).stops(side > 0).then(|| cell.bounds());
    overlapping(x, edge..edge + 1, geometry, stop_in)
}

fn deadly(x: &Spans, y: Sub, geometry: Geometry) -> Spans {
    let rows = y..y + geometry.level.tuning().hitbox.y;
    overlapping(x, rows, geometry, |cell| geometry.spikes_in(cell))
}
