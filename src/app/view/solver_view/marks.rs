//! The solver view's marks on the level: the reach, traps, lost coins, bad checkpoints, the
//! tightest press and the ghosts. Each kind of mark has a shape of its own, so that none depends on
//! its colour, and the level shows through all of them.
//!
//! The *reach* is the cells that the solver has got the player into. The *review* is the search for
//! traps and for the easiest route, and the *tightest press* is the one on that route whose timing
//! matters most. One ghost runs the route, and another the *way in* to the selected trap. A *lost*
//! coin is on no winning route that was found, and a *bad* checkpoint has none leading from it.
//!
//! A *trap* is a place from which no way to win was found, and *safe* ground has one. A finding is
//! *proved* if the solver showed that there is no route, and did not merely fail to find one.

use glam::{IVec2, ivec2};
use snap8::collide::{Block, Cell, Grid};
use snap8::level::Level;
use snap8::solve::Timing;

use super::SolverView;
use crate::analysis::{Ghost, Review, RouteQuery};
use crate::app::clock::Seconds;
use crate::app::gfx::{CELL, Canvas, Color, Rect};
use crate::app::view::ghost::draw_looping_ghost;
use crate::app::view::tiles::{corner_of, visible_cells};

impl SolverView {
    /// Draws on a canvas whose top-left corner is at the level's pixel `corner`.
    pub fn draw(&self, canvas: &mut Canvas, corner: IVec2, now: Seconds) {
        if let Some(level) = self.analysis.level_query().filter(|_| self.analysis.shows_reach) {
            draw_reach(canvas, corner, level);
        }
        if let Some(review) = self.analysis.review() {
            draw_review(canvas, corner, review);
        }
        for (ghost, color) in self.ghosts() {
            draw_looping_ghost(canvas, corner, ghost, now, color);
        }
    }

    /// Like [`SolverView::draw`], on a canvas with one pixel a cell, whose top-left pixel is the
    /// cell `first`.
    pub fn draw_zoomed_out(&self, canvas: &mut Canvas, first: Cell) {
        let Some(solver) = self.analysis.level_query().map(RouteQuery::solver) else { return };
        if self.analysis.shows_reach {
            // Navy is the colour of an empty cell.
            canvas.paint(canvas.area(), |pixel, old| match first.offset(pixel.x, pixel.y) {
                cell if solver.has_missed(cell) && solver.verdict().is_some() => Color::Pink,
                cell if solver.has_reached(cell) && old == Color::Navy => Color::Forest,
                _ => old,
            });
        }
        let mut dot =
            |cell: Cell, color| canvas.dot(ivec2(cell.x - first.x, cell.y - first.y), color);
        for (ghost, color) in self.ghosts() {
            ghost.states.iter().for_each(|player| dot(Cell::at(player.body.centre()), color));
        }
        self.marks().into_iter().for_each(|(cell, color)| dot(cell, color));
    }

    /// The cells that the review has marked, with their colours.
    pub fn marks(&self) -> Vec<(Cell, Color)> {
        let Some(review) = self.analysis.review() else { return Vec::new() };
        let finder = review.finder();
        let traps = finder.traps().iter();
        let ground = traps.flat_map(|trap| trap.ground.iter().map(|&cell| (cell, trap.is_proved)));
        let warnings = finder.lost_coins().iter().chain(finder.bad_checkpoints());
        let findings = ground.chain(warnings.map(|warning| (warning.cell, warning.is_proved)));
        let findings = findings.map(|(cell, is_proved)| (cell, color_of(is_proved)));
        findings.chain(tightest_cell(review).map(|cell| (cell, Color::Blue))).collect()
    }

    /// The ghosts that are shown, with the colours of their trails.
    fn ghosts(&self) -> impl Iterator<Item = (&Ghost, Color)> {
        let route = self.analysis.shown_query().and_then(|query| query.ghost.as_ref());
        let way_in = self.analysis.review().and_then(Review::way_in);
        let ghosts = [route.zip(Some(Color::Yellow)), way_in.zip(Some(Color::Pink))];
        ghosts.into_iter().flatten()
    }
}

fn color_of(is_proved: bool) -> Color {
    if is_proved { Color::Pink } else { Color::Orange }
}

/// Where the player is at the press or release of the easiest route that has the least margin.
fn tightest_cell(review: &Review) -> Option<Cell> {
    review.timing().and_then(Timing::tightest).map(|change| change.cell)
}

fn rect_of(cell: Cell, corner: IVec2) -> Rect {
    Rect { pos: corner_of(cell) - corner, size: IVec2::splat(CELL) }
}

/// Blends `color` over the pixels of `rect` that `pattern` picks, counted from its top-left corner.
fn fill_pattern(canvas: &mut Canvas, rect: Rect, color: Color, pattern: fn(IVec2) -> bool) {
    canvas.paint(rect, |pixel, old| if pattern(pixel - rect.pos) { color.over(old) } else { old });
}

fn draw_review(canvas: &mut Canvas, corner: IVec2, review: &Review) {
    const LAST: i32 = CELL - 1;
    let (finder, rect) = (review.finder(), |cell| rect_of(cell, corner));
    // Safe ground is marked only in a level that also has a trap.
    if !finder.traps().is_empty() {
        for cell in visible_cells(corner, canvas.size()).filter(|&cell| finder.is_safe(cell)) {
            fill_pattern(canvas, rect(cell), Color::Green.faded(0.5), |at| at.y == LAST);
        }
    }
    for trap in finder.traps() {
        let color = color_of(trap.is_proved);
        let pattern: fn(IVec2) -> bool = match trap.is_proved {
            // Diagonal stripes, or dots.
            true => |at| (at.x + at.y) % 4 == 3,
            false => |at| at.y % 2 == 1 && at.x % 4 == at.y % 4,
        };
        for &cell in &trap.ground {
            fill_pattern(canvas, rect(cell), color.faded(0.15), |_| true);
            fill_pattern(canvas, rect(cell), color.faded(0.7), pattern);
        }
    }
    for warning in finder.lost_coins().iter().chain(finder.bad_checkpoints()) {
        let (rect, color) = (rect(warning.cell), color_of(warning.is_proved));
        // The cross has a dark edge, or it would be lost on a bright coin.
        fill_pattern(canvas, rect, Color::Black.faded(0.7), |at| {
            (at.x - at.y).abs() == 1 || (at.x + at.y - LAST).abs() == 1
        });
        fill_pattern(canvas, rect, color, |at| at.x == at.y || at.x + at.y == LAST);
        if !warning.is_proved {
            canvas.label("?", rect.pos + ivec2(6, -4), color);
        }
    }
    if let Some(cell) = tightest_cell(review) {
        // A bracket at each corner.
        fill_pattern(canvas, rect(cell).grown(1), Color::Blue, |at| {
            let inset = at.min(CELL + 1 - at);
            inset.min_element() == 0 && inset.max_element() < 3
        });
    }
}

/// Shades the open cells that were not reached, and draws a line round those that were. Their
/// inside is left as it is, since that is where the player and the ghost are. A coin or a goal that
/// was never touched gets a red box.
fn draw_reach(canvas: &mut Canvas, corner: IVec2, query: &RouteQuery) {
    let (level, solver) = (query.start.level(), query.solver());
    let rect = |cell| rect_of(cell, corner);
    for cell in visible_cells(corner, canvas.size()) {
        if solver.has_reached(cell) {
            let neighbours = [(0, -1), (0, 1), (-1, 0), (1, 0)].map(|(x, y)| cell.offset(x, y));
            for (edge, neighbour) in rect(cell).edges(1).into_iter().zip(neighbours) {
                if !solver.has_reached(neighbour) && level.bounds().overlaps(neighbour.bounds()) {
                    let is_wall = !is_open(level, neighbour);
                    canvas.fill(edge, if is_wall { Color::Forest } else { Color::Green });
                }
            }
        } else if is_open(level, cell) && !solver.has_missed(cell) {
            canvas.dim(rect(cell));
        }
    }
    for cell in visible_cells(corner, canvas.size()) {
        if solver.has_missed(cell) && solver.verdict().is_some() {
            canvas.outline(rect(cell).grown(1), Color::Red);
            canvas.label("?", rect(cell).pos + ivec2(6, -4), Color::Red);
        }
    }
}

fn is_open(level: &Level, cell: Cell) -> bool {
    level.bounds().overlaps(cell.bounds()) && level.block(cell) != Block::Solid
}
