//! The solver in the window: a badge with its verdict, its route as a ghost, and its reach.
//!
//! It works for a few milliseconds in each frame, so the game loses no tick and no thread is
//! needed.

use glam::{IVec2, Vec2, ivec2};
use macroquad::miniquad::date;
use snap8::collide::Cell;
use snap8::sim::World;
use snap8::solve::{Attempt, Proof, Solver, Verdict};

use super::ghost::Ghost;
use crate::app::clock::{Seconds, TICK, clock_text};
use crate::app::gfx::{Area, CELL, Canvas, Ink, Viewport, to_pixels};
use crate::app::ui::{Place, wrapped};
use crate::app::view::draw_ghost;
use crate::app::view::tiles::{corner_of, visible_cells};

/// The solver's share of a frame.
const SLICE: Seconds = 0.004;
/// Its work between looks at the clock: a fraction of a millisecond.
const WORK: u32 = 500;
/// It gives up when its slices add up to this.
const TIME_LIMIT: Seconds = 10.0;
const MEMORY: usize = 256 << 20;
/// The ghost rests at the goal for this many ticks before it runs again.
const GHOST_REST: usize = 40;

struct Job {
    start: World,
    solver: Solver,
    /// The slices so far, added up.
    spent: Seconds,
    route: Option<Ghost>,
}

#[derive(Default)]
pub struct Advisor {
    job: Option<Job>,
    pub shows_route: bool,
    pub shows_reach: bool,
    /// When the ghost set out.
    route_from: Seconds,
}

impl Advisor {
    /// Begins on a level, in place of the last one.
    pub fn ask(&mut self, start: &World) {
        let solver = match self.job.take() {
            Some(Job { mut solver, .. }) => {
                solver.restart(start.clone());
                solver
            }
            None => Solver::new(start.clone()).with_memory(MEMORY),
        };
        self.job = Some(Job { start: start.clone(), solver, spent: 0.0, route: None });
    }

    /// Moves on to another level. It is solved only if its route or reach is being shown.
    pub fn turn_to(&mut self, start: &World) {
        if self.shows_route || self.shows_reach {
            self.ask(start);
        } else {
            self.job = None;
        }
    }

    /// Begins on a level, unless one has been asked about.
    pub fn ask_once(&mut self, start: &World) {
        if self.job.is_none() {
            self.ask(start);
        }
    }

    pub fn toggle_route(&mut self) {
        (self.shows_route, self.route_from) = (!self.shows_route, date::now());
    }

    /// One frame's slice. After the verdict it goes on only while the reach is being shown.
    pub fn work(&mut self) {
        let Some(Job { start, solver, spent, route }) = &mut self.job else { return };
        let began = date::now();
        let mut elapsed = 0.0;
        while (0.0..SLICE).contains(&elapsed)
            && !solver.is_idle()
            && (self.shows_reach || solver.verdict().is_none())
        {
            solver.advance(WORK);
            elapsed = date::now() - began;
        }
        *spent += elapsed;
        if *spent > TIME_LIMIT {
            solver.give_up();
        }
        if let (None, Some(Verdict::Finishable(script))) = (&route, solver.verdict()) {
            (*route, self.route_from) = (Ghost::winning(start, script), began);
        }
    }

    /// Draws the reach and the route on a canvas whose corner is at the level's pixel `corner`.
    pub fn draw(&self, canvas: &mut Canvas, corner: IVec2, now: Seconds) {
        let Some(Job { solver, route, .. }) = &self.job else { return };
        for cell in visible_cells(corner, canvas.size()).filter(|_| self.shows_reach) {
            let area = Area { pos: corner_of(cell) - corner, size: IVec2::splat(CELL) };
            if solver.has_reached(cell) {
                canvas.paint(area, |pixel, old| {
                    if (pixel + corner) & 1 == IVec2::ZERO { Ink::Green } else { old }
                });
            }
            if solver.has_missed(cell) && solver.verdict().is_some() {
                canvas.outline(area.grown(1), Ink::Red);
                canvas.label("?", area.pos + ivec2(6, -4), Ink::Red);
            }
        }
        if let Some(Ghost { frames }) = route.as_ref().filter(|_| self.shows_route) {
            for player in frames.iter().step_by(3) {
                canvas.dot(to_pixels(player.body.centre()) - corner, Ink::Yellow);
            }
            let tick = ((now - self.route_from) / TICK) as usize % (frames.len() + GHOST_REST);
            draw_ghost(canvas, &frames[tick.min(frames.len() - 1)], corner, tick as u32);
        }
    }

    /// Like [`Advisor::draw`], on a canvas with one pixel a cell, whose corner is `first`.
    pub fn draw_from_afar(&self, canvas: &mut Canvas, first: Cell) {
        let Some(Job { solver, route, .. }) = &self.job else { return };
        if self.shows_reach {
            canvas.paint(canvas.area(), |pixel, old| match first.offset(pixel.x, pixel.y) {
                cell if solver.has_missed(cell) && solver.verdict().is_some() => Ink::Pink,
                cell if solver.has_reached(cell) && old == Ink::Navy => Ink::Forest,
                _ => old,
            });
        }
        for player in route.iter().filter(|_| self.shows_route).flat_map(|route| &route.frames) {
            let cell = Cell::at(player.body.centre());
            canvas.dot(ivec2(cell.x - first.x, cell.y - first.y), Ink::Yellow);
        }
    }

    /// The verdict in a few words, with its colour. `None` until a level has been asked about.
    pub fn badge(&self) -> Option<(String, Ink)> {
        let Job { solver, .. } = self.job.as_ref()?;
        Some(match solver.verdict() {
            None => (format!("solving: {} states", solver.progress().states), Ink::Silver),
            Some(Verdict::Finishable(route)) => {
                (format!("✓ finishable in {}", clock_text(route.ticks())), Ink::Green)
            }
            Some(Verdict::Impossible(Proof::NoGoal)) => {
                ("a sandbox: there is no goal".into(), Ink::Silver)
            }
            Some(Verdict::Impossible(proof)) => (format!("impossible: {proof}"), Ink::Red),
            Some(Verdict::Unknown(Attempt { untaught: Some(name), .. })) => {
                (format!("unknown: no route found, and proofs do not cover {name}"), Ink::Orange)
            }
            Some(_) => {
                ("unknown: no route found, and no proof that there is none".into(), Ink::Orange)
            }
        })
    }

    /// Draws the badge in the bottom-right corner of the picture.
    pub fn draw_badge(&self, viewport: Viewport) {
        const COLUMNS: usize = 36;
        let Some((text, ink)) = self.badge() else { return };
        let mut lines = wrapped(&text, COLUMNS, ink);
        lines.push(("G route  V reach".into(), Ink::Silver));
        Place { area: viewport.area, anchor: Vec2::ONE, scale: viewport.text_scale() }.draw(&lines);
    }
}
