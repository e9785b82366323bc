//! What the solver has found, drawn on the level. Each kind of mark has a shape of its own, so
//! none depends on its colour, and all can be seen through.

use glam::{IVec2, ivec2};
use snap8::collide::{Block, Cell, Grid};
use snap8::level::Level;
use snap8::solve::Timing;

use super::SolverView;
use super::query::Query;
use super::review::Review;
use super::run::Run;
use crate::app::clock::Seconds;
use crate::app::gfx::{CELL, Canvas, Color, Rect};
use crate::app::view::tiles::{corner_of, visible_cells};

impl SolverView {
    /// Draws on a canvas whose corner is at the level's pixel `corner`.
    pub fn draw(&self, canvas: &mut Canvas, corner: IVec2, now: Seconds) {
        if let Some(level) = self.level.as_ref().filter(|_| self.shows_reach) {
            draw_reach(canvas, corner, level);
        }
        self.review().into_iter().for_each(|review| draw_review(canvas, corner, review));
        self.runs().for_each(|(run, color)| run.draw(canvas, corner, now, color));
    }

    /// Like [`SolverView::draw`], on a canvas with one pixel a cell, whose corner is `first`.
    pub fn draw_from_afar(&self, canvas: &mut Canvas, first: Cell) {
        let Some(Query { solver, .. }) = &self.level else { return };
        if self.shows_reach {
            canvas.paint(canvas.area(), |pixel, old| match first.offset(pixel.x, pixel.y) {
                cell if solver.has_missed(cell) && solver.verdict().is_some() => Color::Pink,
                cell if solver.has_reached(cell) && old == Color::Navy => Color::Forest,
                _ => old,
            });
        }
        let mut dot =
            |cell: Cell, color| canvas.dot(ivec2(cell.x - first.x, cell.y - first.y), color);
        for (run, color) in self.runs() {
            run.frames.iter().for_each(|player| dot(Cell::at(player.body.centre()), color));
        }
        self.marks().into_iter().for_each(|(cell, color)| dot(cell, color));
    }

    /// The cells that the review has marked, with their colours.
    pub fn marks(&self) -> Vec<(Cell, Color)> {
        let Some(review @ Review { finder, .. }) = self.review() else { return Vec::new() };
        let traps = finder.traps().iter();
        let ground = traps.flat_map(|trap| trap.ground.iter().map(|&cell| (cell, trap.is_proved)));
        let warnings = finder.lost_coins().iter().chain(finder.bad_checkpoints());
        let faults = ground.chain(warnings.map(|warning| (warning.cell, warning.is_proved)));
        let faults = faults.map(|(cell, is_proved)| (cell, color_of(is_proved)));
        faults.chain(tightest(review).map(|cell| (cell, Color::Blue))).collect()
    }

    /// The ghosts that are shown, with the colours of their ways.
    fn runs(&self) -> impl Iterator<Item = (&Run, Color)> {
        let route = self.shown().and_then(|query| query.route.as_ref());
        let way_in = self.review().and_then(|review| review.way_in.as_ref());
        route
            .map(|run| (run, Color::Yellow))
            .into_iter()
            .chain(way_in.map(|way| (&way.0, Color::Pink)))
    }
}

fn color_of(is_proved: bool) -> Color {
    if is_proved { Color::Pink } else { Color::Orange }
}

fn tightest(review: &Review) -> Option<Cell> {
    review.timing().and_then(Timing::tightest).map(|change| change.cell)
}

fn area_of(cell: Cell, corner: IVec2) -> Rect {
    Rect { pos: corner_of(cell) - corner, size: IVec2::splat(CELL) }
}

/// Lays `color` on the pixels of `cell` that `pattern` picks, counted from the cell's corner.
fn stamp(canvas: &mut Canvas, area: Rect, color: Color, pattern: fn(IVec2) -> bool) {
    canvas.paint(area, |pixel, old| if pattern(pixel - area.pos) { color.over(old) } else { old });
}

fn draw_review(canvas: &mut Canvas, corner: IVec2, review: &Review) {
    const LAST: i32 = CELL - 1;
    let (finder, area) = (&review.finder, |cell| area_of(cell, corner));
    // Safe ground needs telling apart only where some is not.
    if !finder.traps().is_empty() {
        for cell in visible_cells(corner, canvas.size()).filter(|&cell| finder.is_safe(cell)) {
            stamp(canvas, area(cell), Color::Green.faded(0.5), |at| at.y == LAST);
        }
    }
    for trap in finder.traps() {
        let color = color_of(trap.is_proved);
        let pattern: fn(IVec2) -> bool = match trap.is_proved {
            true => |at| (at.x + at.y) % 4 == 3,
            false => |at| at.y % 2 == 1 && at.x % 4 == at.y % 4,
        };
        for &cell in &trap.ground {
            stamp(canvas, area(cell), color.faded(0.15), |_| true);
            stamp(canvas, area(cell), color.faded(0.7), pattern);
        }
    }
    for warning in finder.lost_coins().iter().chain(finder.bad_checkpoints()) {
        let (area, color) = (area(warning.cell), color_of(warning.is_proved));
        // A cross in a pale colour is lost on a bright coin.
        stamp(canvas, area, Color::Black.faded(0.7), |at| {
            (at.x - at.y).abs() == 1 || (at.x + at.y - LAST).abs() == 1
        });
        stamp(canvas, area, color, |at| at.x == at.y || at.x + at.y == LAST);
        if !warning.is_proved {
            canvas.label("?", area.pos + ivec2(6, -4), color);
        }
    }
    if let Some(cell) = tightest(review) {
        stamp(canvas, area(cell).grown(1), Color::Blue, |at| {
            let inset = at.min(CELL + 1 - at);
            inset.min_element() == 0 && inset.max_element() < 3
        });
    }
}

/// Shades the open cells that were not reached, and draws a line round those that were. Their
/// inside is left as it is, since that is where the player and the ghost are.
fn draw_reach(canvas: &mut Canvas, corner: IVec2, Query { start, solver, .. }: &Query) {
    let level = start.level();
    let area = |cell| area_of(cell, corner);
    for cell in visible_cells(corner, canvas.size()) {
        if solver.has_reached(cell) {
            let neighbours = [(0, -1), (0, 1), (-1, 0), (1, 0)].map(|(x, y)| cell.offset(x, y));
            for (edge, neighbour) in area(cell).edges(1).into_iter().zip(neighbours) {
                if !solver.has_reached(neighbour) && level.bounds().overlaps(neighbour.bounds()) {
                    let is_wall = !is_open(level, neighbour);
                    canvas.fill(edge, if is_wall { Color::Forest } else { Color::Green });
                }
            }
        } else if is_open(level, cell) && !solver.has_missed(cell) {
            canvas.dim(area(cell));
        }
    }
    for cell in visible_cells(corner, canvas.size()) {
        if solver.has_missed(cell) && solver.verdict().is_some() {
            canvas.outline(area(cell).grown(1), Color::Red);
            canvas.label("?", area(cell).pos + ivec2(6, -4), Color::Red);
        }
    }
}

fn is_open(level: &Level, cell: Cell) -> bool {
    level.bounds().overlaps(cell.bounds()) && level.block(cell) != Block::Solid
}
