//! The close-up of the corner demo: one move into a tile's corner, which the user can drag.
//!
//! The *diagonal cell* is the one that the box enters only by moving on both axes at once. The
//! exact method checks it, and the simpler snap method does not.
//!
//! The close-up shows that check as a *race* between the two axes. Each crosses its grid line at
//! the time gap / speed, and the later one is stopped, which decides whether the box lands or hits
//! the wall.

use glam::{IVec2, Vec2, ivec2};
use snap8::collide::{Aabb, Axis, MAX_STEP, PX, Probe, ProbeKind, Sub, Watch};
use snap8::level::{Level, Pixels};
use snap8::sim::{Method, Role, World};

use super::Runs;
use super::columns::{
    draw_fault_ring, draw_heading, draw_move, draw_room, draw_tiles_and_player, last_move,
};
use crate::app::gfx::{Color, Rect, TOOL_CHAR, text_scale, window_pen};
use crate::app::screens::lab::demo::{Demo, Run};
use crate::app::screens::lab::fault::{intersection, solids};
use crate::app::screens::lab::layout::GAP;
use crate::app::screens::lab::page::draw_label;
use crate::app::ui::{Lines, UiSpace};
use crate::app::view::magnifier::{Magnifier, Move};
use crate::app::view::overlay::{probe_color, role_color};

/// The width of the diagram, in level pixels.
const SPAN: i32 = 21;
/// A dragged move snaps to multiples of this, as the game's own speeds do.
const DRAG_STEP: Sub = PX / 8;
/// The smallest area for the race's bars and text, in *points*: pixels of the tools' font.
const MIN_RACE_SIZE: IVec2 = ivec2(190, 5 * TOOL_CHAR.y);

/// The parts of the *stage*, which is the area that the page draws in. Lengths are points.
pub struct CloseUpLayout {
    /// Where each method's small view of the room goes, if they fit.
    pub rooms: Option<[Rect; 3]>,
    pub diagram: Rect,
    pub race: Rect,
}

impl CloseUpLayout {
    pub fn of(mut stage: Rect) -> CloseUpLayout {
        let (size, side) = (stage.size, (stage.size.x - stage.size.y) / 2);
        let (mut rooms, race);
        if side >= MIN_RACE_SIZE.x * 3 / 4 && size.y >= 300 {
            let mut left = stage.cut_left(side.clamp(MIN_RACE_SIZE.x, 260));
            race = stage.cut_right(left.size.x);
            rooms = Some([(); 3].map(|()| left.cut_top(size.y / 3)));
            stage.cut_left(GAP);
            stage.cut_right(GAP);
        } else if size.x > 2 * size.y {
            (rooms, race) = (None, stage.cut_right((size.x / 2).max(MIN_RACE_SIZE.x)));
            stage.cut_right(GAP);
        } else {
            (rooms, race) = (None, stage.cut_bottom(MIN_RACE_SIZE.y));
            stage.cut_bottom(GAP / 2);
            if size.y >= 400 {
                let mut top = stage.cut_top(size.y / 4);
                rooms = Some([(); 3].map(|()| top.cut_left(size.x / 3)));
            }
        }
        CloseUpLayout { rooms, diagram: stage, race }
    }
}

/// One step of a box near the corner of a tile.
#[derive(Clone, Copy)]
pub struct CornerMove {
    before: Aabb,
    wanted: IVec2,
    /// The box's leading corner, before the move.
    leading_corner: IVec2,
    /// The corner of the tile that it is heading for.
    corner: IVec2,
}

/// What a method reports of a step.
#[derive(Default)]
struct MoveReport {
    probes: Vec<Probe>,
    /// If the diagonal cell was in the way: the gap on each axis, and the one that was stopped.
    race: Option<(IVec2, Axis)>,
}

impl Watch for MoveReport {
    fn probe(&mut self, probe: Probe) {
        self.probes.push(probe);
    }

    fn corner(&mut self, gap: IVec2, _: IVec2, stopped: Axis) {
        self.race = Some((gap, stopped));
    }
}

fn axis_color(axis: Axis) -> Color {
    probe_color(if axis == Axis::X { ProbeKind::X } else { ProbeKind::Y })
}

/// The part of `body` that is inside a tile.
fn overlap(level: &Level, body: Aabb) -> Option<Aabb> {
    solids(level, body).next().map(|tile| intersection(body, tile))
}

impl CornerMove {
    /// The first move of a demo in which the exact method finds the diagonal cell in its way.
    pub fn of(demo: &Demo) -> Option<CornerMove> {
        let mut run = Run::new(Method::Exact);
        demo.buttons().into_iter().find_map(|buttons| {
            run.step(buttons);
            let (before, wanted) = run.account.wanted?;
            let leading_corner = before.pos + before.size * (wanted.signum() + 1) / 2;
            let corner_move = CornerMove { before, wanted, leading_corner, corner: leading_corner };
            let (gap, _) = corner_move.report(Method::Exact, run.world.level()).2.race?;
            Some(CornerMove { corner: leading_corner + gap * wanted.signum(), ..corner_move })
        })
    }

    /// Makes the move with `method`. Returns where the box ends, the side on which it was stopped,
    /// and the mover's report.
    fn report(self, method: Method, level: &Level) -> (Aabb, IVec2, MoveReport) {
        let mut report = MoveReport::default();
        let (after, contact) = method.sweep_watched(level, self.before, self.wanted, &mut report);
        (after, contact, report)
    }

    fn magnifier(self, diagram: Rect) -> Magnifier {
        Magnifier::new(UiSpace::tools().to_window(diagram), self.corner, SPAN)
    }

    /// Points the move at `mouse`, which is in window pixels.
    pub fn aim(&mut self, diagram: Rect, mouse: Vec2) {
        self.set_motion(self.magnifier(diagram).0.to_world(mouse) - self.leading_corner);
    }

    pub fn nudge(&mut self, direction: IVec2) {
        self.set_motion(self.wanted + direction * 2 * DRAG_STEP);
    }

    fn set_motion(&mut self, motion: IVec2) {
        self.wanted =
            (motion / DRAG_STEP * DRAG_STEP).clamp(IVec2::splat(-MAX_STEP), IVec2::splat(MAX_STEP));
    }

    /// On the tick at which the demo shows its collision bug (`is_fault_tick`), draws this move. On
    /// any other, draws what the exact method did in that tick.
    pub fn draw(self, layout: &CloseUpLayout, runs: &Runs, is_fault_tick: bool) {
        for (mut area, run) in layout.rooms.into_iter().flatten().zip(runs) {
            draw_heading(area.cut_top(TOOL_CHAR.y), run, None);
            area.size -= GAP / 2;
            match is_fault_tick {
                true => self.draw_outcome(area, &run.world),
                false => draw_room(area, run, run.fault_within(1), Some(self.corner)),
            }
        }
        let ([.., exact], magnifier) = (runs, self.magnifier(layout.diagram));
        if !is_fault_tick {
            draw_move(magnifier, &exact.world, last_move(exact), None);
            let sentences: Lines =
                exact.account.sentences().map(|text| (text, Color::Silver)).collect();
            return UiSpace::tools().write(&sentences, layout.race);
        }
        let (CornerMove { before, wanted, .. }, level) = (self, exact.world.level());
        let (after, contact, report) = self.report(Method::Exact, level);
        let travelled = after.pos - before.pos;
        let gaps =
            [Axis::X, Axis::Y].map(|axis| (axis.of(contact) != 0).then(|| axis.of(travelled)));
        let (unchecked, _) = Method::Snap.sweep(level, before, wanted);
        let moved = Move { before, wanted, after, gaps, probes: &report.probes };
        draw_move(magnifier, &exact.world, moved, overlap(level, unchecked));
        self.draw_crossings(magnifier, report.race);
        self.draw_race(layout.race, report.race);
    }

    /// Draws the result of this move, as it is now aimed, under the method of `world`.
    fn draw_outcome(self, area: Rect, world: &World) {
        let (after, _, report) = self.report(world.method(), world.level());
        let overlay = draw_tiles_and_player(area, world, after, Some(self.corner));
        overlay.grid();
        report.probes.iter().for_each(|probe| overlay.probe(probe));
        overlay.shape(after.into(), role_color(Role::Player));
        overlap(world.level(), after)
            .into_iter()
            .for_each(|inside| draw_fault_ring(overlay, inside));
    }

    /// Draws the two grid lines through the corner, the point where the move crosses each, and the
    /// handle for dragging.
    fn draw_crossings(self, Magnifier(overlay): Magnifier, race: Option<(IVec2, Axis)>) {
        let (pen, point_size) = (overlay.pen(), text_scale());
        let [from, to] = [self.leading_corner, self.leading_corner + self.wanted]
            .map(|at| overlay.to_window(at));
        for axis in [Axis::X, Axis::Y] {
            let ends = [-1, 1].map(|direction| self.corner + axis.vector(0, direction * MAX_STEP));
            pen.line(
                overlay.to_window(ends[0]),
                overlay.to_window(ends[1]),
                point_size,
                axis_color(axis),
            );
        }
        pen.line(from, to, 2 * point_size, Color::Yellow);
        pen.circle(to, 9.0 * point_size as f32, 2 * point_size, Color::Yellow);
        pen.text("drag", to.as_ivec2() + ivec2(-14, 10) * point_size, point_size, Color::Yellow);
        let Some((gap, _)) = race else { return };
        // One label goes to each side, so that both can be read when the dots meet.
        for (axis, name, side) in [(Axis::X, "x", ivec2(-20, -26)), (Axis::Y, "y", ivec2(8, 6))] {
            let at = from.lerp(to, self.crossing_time(gap, axis));
            pen.disc(at, 6.0 * point_size as f32, Color::Black);
            pen.disc(at, 4.5 * point_size as f32, axis_color(axis));
            draw_label(name, at + (side * point_size).as_vec2(), axis_color(axis));
        }
    }

    /// How far through the tick an axis crosses its line, from 0 to 1.
    fn crossing_time(self, gap: IVec2, axis: Axis) -> f32 {
        axis.of(gap) as f32 / axis.of(self.wanted).abs() as f32
    }

    /// Draws a bar for each axis's crossing time, and then the outcome in words.
    fn draw_race(self, mut area: Rect, race: Option<(IVec2, Axis)>) {
        let ui_space = UiSpace::tools();
        if area.size.y > 4 * MIN_RACE_SIZE.y {
            area.cut_top(area.size.y / 5);
            let heading = "When each axis reaches its line, as gap / speed:";
            ui_space.write(&[(heading.into(), Color::Silver)], area.cut_top(3 * TOOL_CHAR.y + GAP));
        }
        let Some((gap, stopped)) = race else {
            let text = "This move does not enter the corner's cell, so there is nothing to decide.";
            return ui_space.write(&[(text.into(), Color::Silver)], area);
        };
        for (axis, name) in [(Axis::X, "x"), (Axis::Y, "y")] {
            let (crossing_time, color) = (self.crossing_time(gap, axis), axis_color(axis));
            let [gap, speed] = [gap, self.wanted.abs()].map(|both| Pixels(axis.of(both)));
            let mut row = area.cut_top(TOOL_CHAR.y);
            let formula = format!("{name}: {gap} / {speed} = {crossing_time:.2}");
            ui_space.row(&[(&formula, color)], row.cut_left(24 * TOOL_CHAR.x));
            let bar = if row.size.x < 100 { area.cut_top(TOOL_CHAR.y) } else { row };
            let mut bar = ui_space.to_window(Rect::new(bar.pos.x, bar.pos.y + 3, bar.size.x, 9));
            window_pen().fill(bar.cut_left((bar.size.x as f32 * crossing_time) as i32), color);
            window_pen().fill(bar, Color::Navy);
        }
        let is_tie = gap.x * self.wanted.y.abs() == gap.y * self.wanted.x.abs();
        area.cut_top(if area.size.y > MIN_RACE_SIZE.y { GAP } else { 0 });
        let words =
            [(verdict(stopped, is_tie).into(), Color::White), (RED_LEGEND.into(), Color::Red)];
        ui_space.write(&words, area);
    }
}

const RED_LEGEND: &str = "Red: where snap would end, inside the block.";

fn verdict(stopped: Axis, is_tie: bool) -> &'static str {
    match stopped {
        _ if is_tie => "It LANDS. Both cross at once, and a tie goes the player's way.",
        Axis::Y => "It LANDS. x crosses first, so the box is over the block by the time y crosses.",
        Axis::X => {
            "It HITS THE WALL. y crosses first, so the box is beside the block when x crosses."
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::app::gfx::{begin_frame, with_frame};
    use crate::app::screens::lab::demo::DEMOS;

    #[test]
    fn the_box_lands_until_the_move_is_dragged_past_the_corner() {
        let (mut corner_move, run) = (CornerMove::of(&DEMOS[3]).unwrap(), Run::new(Method::Exact));
        let stopped = |corner_move: CornerMove| {
            corner_move.report(Method::Exact, run.world.level()).2.race.map(|race| race.1)
        };
        assert_eq!(stopped(corner_move), Some(Axis::Y));

        begin_frame(ivec2(960, 640), 1.0);
        let (diagram, gap) =
            (Rect::new(0, 0, 440, 440), corner_move.corner - corner_move.leading_corner);
        // Twice the gap leads exactly through the corner.
        for (motion, expected) in [
            (2 * gap + ivec2(0, PX), Some(Axis::X)),
            (2 * gap - ivec2(PX, 0), Some(Axis::Y)),
            (gap / 2, None),
        ] {
            corner_move.aim(
                diagram,
                corner_move.magnifier(diagram).0.to_window(corner_move.leading_corner + motion),
            );
            assert_eq!(stopped(corner_move), expected, "{motion} with a gap of {gap}");
        }
    }

    #[test]
    fn the_small_views_ring_a_fault_only_while_the_dragged_move_causes_one() {
        let mut corner_move = CornerMove::of(&DEMOS[3]).unwrap();
        let ringed = |corner_move: CornerMove| {
            Method::ALL.map(|method| {
                begin_frame(ivec2(200, 200), 1.0);
                corner_move.draw_outcome(Rect::new(0, 0, 200, 200), &Run::new(method).world);
                with_frame(|frame| frame.image.pixels.contains(&Color::Red))
            })
        };
        assert_eq!(ringed(corner_move), [true, true, false]);
        corner_move.set_motion((corner_move.corner - corner_move.leading_corner) / 2);
        assert_eq!(ringed(corner_move), [false; 3]);
    }
}
