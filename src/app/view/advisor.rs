//! The solver in the window: a badge with its verdict, its route as a ghost, and its reach.
//!
//! It works for a few milliseconds in each frame, so the game loses no tick and no thread is
//! needed.

use glam::{IVec2, ivec2};
use macroquad::miniquad::date;
use snap8::collide::{Block, Cell, Grid};
use snap8::level::Level;
use snap8::sim::World;
use snap8::solve::{Attempt, Proof, Solver, Verdict};

use super::ghost::Ghost;
use crate::app::clock::{Seconds, TICK, clock_text};
use crate::app::gfx::{Area, CELL, Canvas, Ink, to_pixels};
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
        let Some(job @ Job { route, .. }) = &self.job else { return };
        if self.shows_reach {
            draw_reach(canvas, corner, job);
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

    /// Its keys, and what the shading means while that is shown.
    pub fn legend(&self, has_keys: bool) -> &'static str {
        match (has_keys, self.shows_reach) {
            (true, true) => "G route  V reach\nGreen: the reach",
            (true, false) => "G route  V reach",
            (false, true) => "Green: the reach",
            (false, false) => "",
        }
    }
}

/// Shades the open cells that were not reached, and draws a line round those that were. Their
/// inside is left as it is, since that is where the player and the ghost are.
fn draw_reach(canvas: &mut Canvas, corner: IVec2, Job { start, solver, .. }: &Job) {
    let level = start.level();
    let area = |cell| Area { pos: corner_of(cell) - corner, size: IVec2::splat(CELL) };
    for cell in visible_cells(corner, canvas.size()) {
        if solver.has_reached(cell) {
            let neighbours = [(0, -1), (0, 1), (-1, 0), (1, 0)].map(|(x, y)| cell.offset(x, y));
            for (edge, neighbour) in area(cell).edges(1).into_iter().zip(neighbours) {
                if !solver.has_reached(neighbour) && level.bounds().overlaps(neighbour.bounds()) {
                    let is_wall = !is_open(level, neighbour);
                    canvas.fill(edge, if is_wall { Ink::Forest } else { Ink::Green });
                }
            }
        } else if is_open(level, cell) && !solver.has_missed(cell) {
            canvas.dim(area(cell));
        }
    }
    for cell in visible_cells(corner, canvas.size()) {
        if solver.has_missed(cell) && solver.verdict().is_some() {
            canvas.outline(area(cell).grown(1), Ink::Red);
            canvas.label("?", area(cell).pos + ivec2(6, -4), Ink::Red);
        }
    }
}

fn is_open(level: &Level, cell: Cell) -> bool {
    level.bounds().overlaps(cell.bounds()) && level.block(cell) != Block::Solid
}
