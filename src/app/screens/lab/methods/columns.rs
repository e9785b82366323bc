//! Draws the lab's first page as a column for each collision method: its name, its view of the
//! room, a magnifier and its numbers. A *fault* is a collision bug that a method has shown, and the
//! *stage* is the area that the page draws in. Lengths are in points, which scale with the DPI.

use glam::{IVec2, ivec2};
use snap8::collide::{Aabb, PX, ProbeKind, px};
use snap8::level::{Pixels, Ticks};
use snap8::sim::{Method, Role, TICK_RATE, World};

use super::Methods;
use crate::app::gfx::{
    CELL, Canvas, Color, Font, Rect, TOOL_CHAR, Viewport, text_scale, to_pixels, whole_points,
};
use crate::app::screens::lab::demo::Run;
use crate::app::screens::lab::fault::{Fault, FaultKind, solids};
use crate::app::screens::lab::layout::GAP;
use crate::app::screens::lab::page::draw_label;
use crate::app::ui::{Lines, UiSpace};
use crate::app::view::View;
use crate::app::view::magnifier::{Magnifier, Move};
use crate::app::view::overlay::{CONTACT, Overlay, VELOCITY, probe_color};

/// How long a fault stays in the magnifier when no demo is playing.
const FAULT_SHOWN_TICKS: Ticks = 2 * TICK_RATE;
/// The fewest level pixels shown across a view of the room: when it is centred on a given point,
/// when it follows the player in a small area, and when it does so in a large one.
const ROOM_SPANS: [i32; 3] = [32, 54, 72];
/// The same for a magnifier.
const MAGNIFIER_SPAN: i32 = 22;
/// The least height for both the room and the magnifier. A lower column shows the room, and the
/// magnifier only on a demo's fault.
const MIN_HEIGHT_FOR_BOTH: i32 = 190;
/// The size of a column's panel of numbers.
const NUMBERS_SIZE: IVec2 = ivec2(16 * TOOL_CHAR.x, 9 * TOOL_CHAR.y);

/// A method's colour, and a long and a short description of it.
fn description(method: Method) -> (Color, [&'static str; 2]) {
    match method {
        Method::Naive => (Color::Pink, ["stop if the next position collides", "stop if blocked"]),
        Method::Snap => {
            (Color::Orange, ["+ snap to the tile, fall 7 px at most", "+ snap, cap fall"])
        }
        _ => (Color::Green, ["+ check the diagonal: the game's own", "+ diagonal check"]),
    }
}

impl Methods {
    pub(super) fn draw_columns(&self, mut stage: Rect) {
        let ui_space = UiSpace::tools();
        if stage.size.y > MIN_HEIGHT_FOR_BOTH + 4 * TOOL_CHAR.y {
            ui_space.row(&legend(), stage.cut_bottom(TOOL_CHAR.y));
            stage.cut_bottom(GAP / 2);
        }
        let width = (stage.size.x - 2 * GAP) / 3;
        for run in &self.runs {
            self.draw_column(stage.cut_left(width), run);
            stage.cut_left(GAP);
        }
    }

    fn draw_column(&self, mut column: Rect, run: &Run) {
        let fault = run.fault_within(if self.demo.is_some() { 1 } else { FAULT_SHOWN_TICKS });
        draw_heading(column.cut_top(2 * TOOL_CHAR.y + 2), run, fault);
        if column.size.y >= MIN_HEIGHT_FOR_BOTH {
            let mut under = column.cut_bottom((column.size.y * 9 / 20).min(column.size.x));
            column.cut_bottom(GAP / 2);
            if under.size.x >= under.size.y + NUMBERS_SIZE.x {
                UiSpace::tools().write(&numbers(run), under.cut_right(NUMBERS_SIZE.x));
                under.cut_right(GAP);
            }
            self.draw_magnifier(under, run, fault);
        } else if self.fault_now().is_some() {
            return self.draw_magnifier(column, run, fault);
        }
        draw_room(column, run, fault, None);
    }

    /// Draws the magnifier: on `fault` as it was when it happened, or with none on the last move.
    fn draw_magnifier(&self, area: Rect, run: &Run, fault: Option<Fault>) {
        let body = run.world.player().body;
        // On a demo's fault, every method whose player is near it shows the same spot, for
        // comparison.
        let shared = self.fault_now().map(focus).filter(|at| at.overlaps(body));
        let focus = fault.map(focus).or(shared).unwrap_or(body);
        let span = MAGNIFIER_SPAN.max(focus.size.max_element() / PX + CELL);
        let magnifier = Magnifier::new(UiSpace::tools().to_window(area), focus.centre(), span);
        let moved = match fault.filter(|&fault| run.fault_within(1) != Some(fault)) {
            Some(Fault { from, to, .. }) => {
                let wanted = to.pos - from.pos;
                Move { before: from, wanted, after: to, gaps: [None; 2], probes: &[] }
            }
            None => last_move(run),
        };
        draw_move(magnifier, &run.world, moved, fault.map(|fault| fault.area));
    }
}

pub fn last_move(run: &Run) -> Move<'_> {
    let (after, account) = (run.world.player().body, &run.account);
    let (before, wanted) = account.wanted.unwrap_or((after, IVec2::ZERO));
    Move { before, wanted, after, gaps: account.gaps, probes: &account.probes }
}

/// Draws a move among the tiles of `world`, with the area of any fault in red.
pub fn draw_move(magnifier: Magnifier, world: &World, moved: Move, fault: Option<Aabb>) {
    let (overlay, tiles) = (magnifier.0, solids(world.level(), magnifier.0.seen()));
    magnifier.draw(tiles.map(|tile| (tile.into(), Role::Solid)), moved);
    if let Some(fault) = fault {
        overlay.pen().fill(overlay.area(fault), Color::Red.faded(0.67));
        overlay.pen().outline(overlay.area(fault), text_scale(), Color::Red);
    }
}

/// What must be in sight to understand a fault.
fn focus(fault: Fault) -> Aabb {
    match fault.kind {
        FaultKind::Tunnel => fault.from.stretched(fault.to.pos - fault.from.pos),
        _ => fault.area.grown(px(3)),
    }
}

/// Draws the method's name and, if a second line fits, its fault or else its description.
pub fn draw_heading(area: Rect, run: &Run, fault: Option<Fault>) {
    let (color, [long, short]) = description(run.world.method());
    let rule = if Font::Tool.width(long) <= area.size.x { long } else { short };
    let second = fault.map_or((rule.into(), Color::Silver), |fault| (fault.summary(), Color::Red));
    UiSpace::tools().write(&[(run.world.method().name().into(), color), second], area);
}

/// Draws the room with its hitboxes, centred on `centre` or else following the player.
pub fn draw_room(area: Rect, run: &Run, fault: Option<Fault>, centre: Option<IVec2>) {
    let (world, body) = (&run.world, run.world.player().body);
    let overlay = draw_tiles_and_player(area, world, body, centre);
    overlay.draw(world, &run.account.probes);
    if centre.is_none() && body.end().y <= 0 {
        draw_label("↑", overlay.to_window(body.pos.with_y(0)), Color::White);
    }
    fault.into_iter().for_each(|fault| draw_fault_ring(overlay, fault.area));
}

/// Draws the room's tiles, and the player at `body`. Returns the overlay for drawing on top.
pub fn draw_tiles_and_player(
    area: Rect,
    world: &World,
    body: Aabb,
    centre: Option<IVec2>,
) -> Overlay {
    let area = UiSpace::tools().to_window(area);
    let is_large = area.size.min_element() >= 3 * ROOM_SPANS[2] * text_scale();
    let span = ROOM_SPANS[if centre.is_some() { 0 } else { 1 + usize::from(is_large) }];
    let scale = whole_points(area.size.min_element() / span);
    let mut canvas = Canvas::new((area.size + scale - 1) / scale);
    let size = canvas.size();
    let corner = centre.map_or_else(|| camera(world, size), |at| to_pixels(at) - size / 2);
    let mut view = View::new(world);
    view.aim(corner);
    canvas.fill(canvas.area(), Color::Navy);
    view.draw_tiles(&mut canvas, world, None);
    let mut player = *world.player();
    player.body = body;
    // A pale player, so that only faults are red.
    view.draw_ghost(&mut canvas, world, &player);

    let overlay = Overlay { viewport: Viewport { area, scale }, corner };
    overlay.pen().picture(&canvas, overlay.viewport);
    overlay
}

/// Fills the area of a fault, and draws a ring round it.
pub fn draw_fault_ring(overlay: Overlay, fault: Aabb) {
    overlay.pen().fill(overlay.area(fault), Color::Red);
    let radius = (CELL * overlay.viewport.scale) as f32;
    overlay.pen().circle(overlay.to_window(fault.centre()), radius, 2 * text_scale(), Color::Red);
}

/// The level pixel at the top left of a view of `size`. The lab's level is a room with a deep shaft
/// below. The camera keeps its height in the room, and in the shaft moves down faster than the
/// player until they are in the middle.
fn camera(world: &World, size: IVec2) -> IVec2 {
    let (level, body) = (world.level(), world.player().body);
    let depth = to_pixels(body.end()).y - (size.y - CELL);
    // It stops two rows early, so that a player who falls through the floor does not move it.
    let lowest = (level.height() - 2) * CELL - size.y;
    let spare = level.width() * CELL - size.x;
    let x = (to_pixels(body.centre()).x - size.x / 2).min(spare).max((spare / 2).min(0));
    ivec2(
        if spare < 0 { spare / 2 } else { x },
        (2 * depth).min(depth + size.y / 3).min(lowest).max(0),
    )
}

fn legend() -> [(&'static str, Color); 7] {
    [
        ("■ x probe", probe_color(ProbeKind::X)),
        ("■ y probe", probe_color(ProbeKind::Y)),
        ("■ diagonal", probe_color(ProbeKind::Diagonal)),
        ("× solid", Color::Silver),
        ("■ fault", Color::Red),
        ("| side stopped", CONTACT),
        ("→ velocity", VELOCITY),
    ]
}

fn numbers(run: &Run) -> Lines {
    let (pos, speed) = (run.world.player().body.pos, run.world.player().velocity);
    let state = [("x", pos.x), ("y", pos.y), ("speed x", speed.x), ("speed y", speed.y)];
    let state = state.map(|(name, value)| (format!("{name:<9}{}", Pixels(value)), Color::White));
    let counts = FaultKind::ALL.map(|kind| {
        let count = run.count(kind);
        let color = if count > 0 { Color::Pink } else { Color::Silver };
        (format!("{:<9}{count}", kind.name()), color)
    });
    state.into_iter().chain([("Faults so far".into(), Color::Silver)]).chain(counts).collect()
}
