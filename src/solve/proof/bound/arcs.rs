//! Every jump, bounce and fall from a floor, among plain tiles.
//!
//! Height follows the real rules tick by tick, so a ceiling ends a jump and a fall gathers speed.
//! Sideways the player may go at any speed up to the top one, so all who share a [`Stage`] are
//! moved at once, as spans of x.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::ops::Range;

use glam::{IVec2, ivec2};

use super::Geometry;
use super::flight::Speeds;
use super::spans::Spans;
use crate::collide::{Aabb, Cell, MAX_STEP, PX, Sub, TILE};
use crate::level::{Abilities, Ticks, Tuning};
use crate::sim::MAX_FALL;
use crate::solve::Garbage;

/// The most of a span that is moved in one go, so that a turn is short.
const WIDEST: Sub = 4 * TILE;

/// The vertical part of the player's state. Stages sort in the order that a flight has them, so
/// each is seldom moved before all of its spans are known.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Stage {
    /// The ticks left in which to jump, counting one for being on the ground.
    grace: Reverse<Ticks>,
    speed: Sub,
    y: Sub,
    is_jumping: bool,
}

impl Stage {
    fn standing(y: Sub, tuning: &Tuning) -> Stage {
        Stage { grace: Reverse(tuning.coyote_ticks + 1), speed: 0, y, is_jumping: false }
    }

    /// With the speed that each choice of buttons gives for the next tick.
    fn choices(self, tuning: &Tuning) -> impl Iterator<Item = Stage> {
        let fall = |speed: Sub, is_jumping: bool| {
            let hangs = is_jumping && speed.abs() <= tuning.hang_speed;
            let speed = speed + if hangs { (tuning.gravity + 1) / 2 } else { tuning.gravity };
            let is_jumping = is_jumping && speed <= tuning.hang_speed;
            let grace = Reverse(self.grace.0.saturating_sub(1));
            Stage { grace, speed: speed.min(MAX_FALL), is_jumping, ..self }
        };
        let cut = self.is_jumping.then(|| fall(self.speed.max(-tuning.jump_cut), false));
        let jump = Stage { grace: Reverse(0), speed: -tuning.jump_speed, is_jumping: true, ..self };
        let jump = (self.grace.0 > 0).then_some(jump);
        [Some(fall(self.speed, self.is_jumping)), cut, jump].into_iter().flatten()
    }
}

#[derive(Default)]
pub struct Arcs {
    known: BTreeMap<Stage, Spans>,
    /// The part of that which has yet to be moved.
    open: BTreeMap<Stage, Spans>,
    /// The places that have been passed, in whole pixels, by row.
    passed: BTreeMap<i32, Spans>,
    /// Those of them that the flood has yet to look at.
    pub news: Vec<IVec2>,
}

impl Arcs {
    /// Whether a tick among plain tiles is one step of the mover, after running and jumping alone.
    pub fn apply_to(tuning: &Tuning, speeds: &Speeds) -> bool {
        let fastest =
            speeds.own().max(tuning.jump_speed).max(speeds.spring).max(tuning.gravity + PX);
        tuning.abilities == Abilities::default() && fastest <= MAX_STEP
    }

    pub fn bytes(&self) -> usize {
        const ENTRY: usize = 128;
        (self.known.len() + self.open.len() + self.passed.len()) * ENTRY
    }

    /// Adds a player who has met a floor of plain tiles within a step of `body`. One who only
    /// brushed it is past its end, and may still be hanging.
    pub fn land(&mut self, body: Aabb, geometry: Geometry) {
        let (IVec2 { x, y }, own) = (body.pos, geometry.speeds.own());
        let near =
            Spans::from_iter(Some(x..x + 1)).grown(geometry.speeds.sideways.min(MAX_STEP) + 2 * PX);
        let near = near.within(&touching(&near.grown(own), y, 1, geometry).grown(own));
        let near = near.without(&meeting(&near, y, geometry, Geometry::is_wall));
        let grace = Reverse(geometry.level.tuning().coyote_ticks);
        self.arrive(y, Stage { grace, speed: 0, y, is_jumping: true }, near, geometry);
    }

    pub fn has_stood_at(&self, pos: IVec2, tuning: &Tuning) -> bool {
        let spans = self.known.get(&Stage::standing(pos.y, tuning));
        spans.is_some_and(|spans| spans.contains(pos.x))
    }

    #[cfg(test)]
    pub fn covers(&self, player: &crate::sim::Player) -> bool {
        let (IVec2 { x, y }, speed) = (player.body.pos, player.velocity.y);
        let grace = Reverse(player.coyote + Ticks::from(player.grounded));
        let spans = self.known.get(&Stage { grace, speed, y, is_jumping: player.jumping });
        spans.is_some_and(|spans| spans.contains(x))
    }

    /// Plays a tick for one span, and says whether there was one.
    pub fn advance(&mut self, geometry: Geometry) -> bool {
        let Some((stage, mut rest)) = self.open.pop_first() else { return false };
        let from = Spans::from_iter(rest.pop(WIDEST));
        self.open.extend((!rest.is_empty()).then_some((stage, rest)));
        let tuning = geometry.level.tuning();
        if stage == Stage::standing(stage.y, tuning) {
            // Down drops a pixel into a one-way platform.
            let dropped = Stage { grace: Reverse(0), y: stage.y + PX, ..stage };
            let walls = meeting(&from, dropped.y, geometry, Geometry::is_wall);
            self.arrive(stage.y, dropped, from.without(&walls), geometry);
        }
        let near = from.grown(geometry.speeds.own());
        stage.choices(tuning).for_each(|stage| self.step(stage, &near, geometry));
        true
    }

    /// Moves by the stage's speed, to anywhere in `near` that the mover or its help may end.
    fn step(&mut self, stage: Stage, near: &Spans, geometry: Geometry) {
        let (tuning, Stage { y, speed, .. }) = (geometry.level.tuning(), stage);
        let free = |x: &Spans, y| x.without(&meeting(x, y, geometry, Geometry::is_wall));
        let (across, end) = (free(near, y), Stage { y: y + speed, ..stage });
        self.arrive(y, end, free(&across, end.y), geometry);
        // The heights on the way at which the head, or the feet, are on a grid line.
        let [head, feet] = [y, y + tuning.hitbox.y].map(|edge| {
            let gap = (-edge * speed.signum()).rem_euclid(TILE);
            (gap < speed.abs()).then(|| y + gap * speed.signum())
        });
        if let Some(flush) = if speed < 0 { head } else { feet } {
            // The mover may be stopped by a tile and still end the tick beside it.
            let own = geometry.speeds.own();
            let stops = touching(&across.grown(own), flush, speed.signum(), geometry);
            let stopped = across.within(&stops.grown(own));
            if speed < 0 {
                self.arrive(y, end, free(&stopped.grown(tuning.corner_nudge), end.y), geometry);
            }
            self.arrive(y, Stage { y: flush, speed: 0, ..stage }, stopped, geometry);
        }
        for flush in head.into_iter().chain(feet) {
            // A step into an opening, in a wall that is shut above and below it.
            let shut = |y| meeting(near, y, geometry, |at, cell| at.block(cell).stops(false));
            let opening = free(&near.within(&shut(y)).within(&shut(end.y)), flush);
            self.arrive(y, Stage { y: flush, ..stage }, opening, geometry);
        }
    }

    /// Ends a tick that began at the height `from`.
    fn arrive(&mut self, from: Sub, stage: Stage, x: Spans, geometry: Geometry) {
        if x.is_empty() {
            return;
        }
        let tuning = geometry.level.tuning();
        let heights = from.min(stage.y)..from.max(stage.y);
        self.pass(heights.clone(), &x, geometry);
        if stage.y >= geometry.level.bounds().end().y {
            return;
        }
        let mut x = x.without(&deadly(&x, stage.y, geometry));
        self.bounce(heights, stage, &x, geometry);
        if stage.speed >= 0 && (stage.y + tuning.hitbox.y) % TILE == 0 {
            let landed = x.within(&touching(&x, stage.y, 1, geometry));
            self.add(Stage::standing(stage.y, tuning), &landed);
            x = x.without(&meeting(&x, stage.y + 1, geometry, Geometry::is_wall));
        }
        self.add(stage, &x);
    }

    /// Launches, from where the tick ends, all who may have met a spring or a walker in it.
    fn bounce(&mut self, heights: Range<Sub>, end: Stage, x: &Spans, geometry: Geometry) {
        let tuning = geometry.level.tuning();
        let reach = geometry.speeds.own() + if end.speed < 0 { tuning.corner_nudge } else { 0 };
        let body = heights.start..heights.end + tuning.hitbox.y;
        let feet = heights.start + tuning.hitbox.y - 1..body.end;
        for cell in cells(&x.grown(reach), &body, geometry) {
            let mut launch = |shape: Option<Aabb>, rows, speed: Sub| {
                let Some(met) = shape.and_then(|it| overlap(it, rows, geometry)) else { return };
                let stage = Stage { grace: Reverse(0), speed: -speed, is_jumping: false, ..end };
                self.add(stage, &x.within(&Spans::from_iter(Some(met)).grown(reach)));
            };
            launch(geometry.walker_in(cell), &feet, tuning.jump_speed);
            launch(geometry.spring_in(cell), &body, geometry.level.tuning_at(cell).spring_speed);
        }
    }

    fn add(&mut self, stage: Stage, x: &Spans) {
        let new = self.known.get(&stage).map_or_else(|| x.clone(), |known| x.without(known));
        if !new.is_empty() {
            self.known.entry(stage).or_default().add(&new);
            self.open.entry(stage).or_default().add(&new);
        }
    }

    /// Notes the places round the way to `x`.
    fn pass(&mut self, y: Range<Sub>, x: &Spans, geometry: Geometry) {
        let pixels = |span: Range<Sub>| span.start.div_euclid(PX)..span.end.div_euclid(PX) + 2;
        let columns: Spans = x.grown(geometry.speeds.own()).iter().map(pixels).collect();
        for row in pixels(y) {
            let passed = self.passed.entry(row).or_default();
            let new = columns.without(passed);
            if !new.is_empty() {
                passed.add(&new);
                self.news.extend(new.iter().flatten().map(|column| ivec2(column, row)));
            }
        }
    }

    pub fn discard(self, garbage: &mut Garbage) {
        let spans = self.known.into_values().chain(self.open.into_values());
        garbage.add(spans.chain(self.passed.into_values()), size_of_val);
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

/// Where a box as wide as the player, which fills `rows`, overlaps `shape`.
fn overlap(shape: Aabb, rows: &Range<Sub>, geometry: Geometry) -> Option<Range<Sub>> {
    let first = shape.pos.x - geometry.level.tuning().hitbox.x + 1;
    (shape.pos.y < rows.end && rows.start < shape.end().y).then_some(first..shape.end().x)
}

/// The same for all that `shape_in` gives for the cells near `x`.
fn overlapping(
    x: &Spans,
    rows: Range<Sub>,
    geometry: Geometry,
    shape_in: impl Fn(Cell) -> Option<Aabb>,
) -> Spans {
    cells(x, &rows, geometry).filter_map(|cell| overlap(shape_in(cell)?, &rows, geometry)).collect()
}

/// Where a player at the height `y` is in a cell that `accepts` accepts.
fn meeting<'a>(
    x: &Spans,
    y: Sub,
    geometry: Geometry<'a>,
    accepts: impl Fn(Geometry<'a>, Cell) -> bool,
) -> Spans {
    let rows = y..y + geometry.level.tuning().hitbox.y;
    overlapping(x, rows, geometry, |cell| accepts(geometry, cell).then(|| cell.bounds()))
}

/// Where a player at the height `y` may be stopped by what is just above (-1) or below (1) them.
fn touching(x: &Spans, y: Sub, side: i32, geometry: Geometry) -> Spans {
    let edge = if side > 0 { y + geometry.level.tuning().hitbox.y } else { y - 1 };
    let stop_in = |cell: Cell| geometry.block(cell).stops(side > 0).then(|| cell.bounds());
    overlapping(x, edge..edge + 1, geometry, stop_in)
}

fn deadly(x: &Spans, y: Sub, geometry: Geometry) -> Spans {
    let rows = y..y + geometry.level.tuning().hitbox.y;
    overlapping(x, rows, geometry, |cell| geometry.spikes_in(cell))
}
