//! The fourth scene close up: a move into a corner, which the student can change, and the race
//! between its two axes that decides whether the box lands or hits the wall.

use glam::{IVec2, Vec2, ivec2};
use snap8::collide::{Aabb, Axis, MAX_STEP, PX, Probe, ProbeKind, Sub, Watch};
use snap8::level::{Level, Pixels};
use snap8::sim::{Method, Role, World};

use super::Runs;
use super::columns::{draw_heading, draw_move, draw_room, draw_scene, last_move, ring};
use crate::app::gfx::{Color, LETTER, Rect, text_scale, window_pen};
use crate::app::screens::lab::demo::{Demo, Run};
use crate::app::screens::lab::fault::{common, solids};
use crate::app::screens::lab::layout::GAP;
use crate::app::screens::lab::page::tag;
use crate::app::ui::{Lines, UiSpace};
use crate::app::view::magnifier::{Magnifier, Move};
use crate::app::view::overlay::{probe_color, role_color};

/// The level's pixels across the diagram.
const SPAN: i32 = 21;
/// A dragged move stays on multiples of this, as the game's own speeds do.
const GRAIN: Sub = PX / 8;
/// The least room for the race, in points.
const RACE: IVec2 = ivec2(190, 5 * LETTER.y);

/// The stage, shared out. Lengths are points.
pub struct Parts {
    /// Where the three methods' rooms go, if there is room for them.
    pub rooms: Option<[Rect; 3]>,
    pub diagram: Rect,
    pub race: Rect,
}

impl Parts {
    pub fn of(mut stage: Rect) -> Parts {
        let (size, side) = (stage.size, (stage.size.x - stage.size.y) / 2);
        let (mut rooms, race);
        if side >= RACE.x * 3 / 4 && size.y >= 300 {
            let mut left = stage.cut_left(side.clamp(RACE.x, 260));
            race = stage.cut_right(left.size.x);
            rooms = Some([(); 3].map(|()| left.cut_top(size.y / 3)));
            stage.cut_left(GAP);
            stage.cut_right(GAP);
        } else if size.x > 2 * size.y {
            (rooms, race) = (None, stage.cut_right((size.x / 2).max(RACE.x)));
            stage.cut_right(GAP);
        } else {
            (rooms, race) = (None, stage.cut_bottom(RACE.y));
            stage.cut_bottom(GAP / 2);
            if size.y >= 400 {
                let mut top = stage.cut_top(size.y / 4);
                rooms = Some([(); 3].map(|()| top.cut_left(size.x / 3)));
            }
        }
        Parts { rooms, diagram: stage, race }
    }
}

/// One step of a box near the corner of a tile.
#[derive(Clone, Copy)]
pub struct Study {
    before: Aabb,
    wanted: IVec2,
    /// The box's corner that meets the tile's.
    lead: IVec2,
    /// The tile's.
    corner: IVec2,
}

/// What a method reports of a step.
#[derive(Default)]
struct Answer {
    probes: Vec<Probe>,
    /// If the diagonal cell was in the way: the gap on each axis, and the one that was stopped.
    race: Option<(IVec2, Axis)>,
}

impl Watch for Answer {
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
    solids(level, body).next().map(|tile| common(body, tile))
}

impl Study {
    /// The first move of a demo in which the exact method finds the diagonal cell in its way.
    pub fn of(demo: &Demo) -> Option<Study> {
        let mut run = Run::new(Method::Exact);
        demo.buttons().into_iter().find_map(|buttons| {
            run.step(buttons);
            let (before, wanted) = run.account.wanted?;
            let lead = before.pos + before.size * (wanted.signum() + 1) / 2;
            let study = Study { before, wanted, lead, corner: lead };
            let (gap, _) = study.answer(Method::Exact, run.world.level()).2.race?;
            Some(Study { corner: lead + gap * wanted.signum(), ..study })
        })
    }

    /// Where the box ends, the side that was stopped, and why.
    fn answer(self, method: Method, level: &Level) -> (Aabb, IVec2, Answer) {
        let mut answer = Answer::default();
        let (after, contact) = method.sweep_watched(level, self.before, self.wanted, &mut answer);
        (after, contact, answer)
    }

    fn magnifier(self, diagram: Rect) -> Magnifier {
        Magnifier::new(UiSpace::tools().to_window(diagram), self.corner, SPAN)
    }

    /// Points the move at a place in the window.
    pub fn aim(&mut self, diagram: Rect, mouse: Vec2) {
        self.want(self.magnifier(diagram).0.to_world(mouse) - self.lead);
    }

    pub fn nudge(&mut self, way: IVec2) {
        self.want(self.wanted + way * 2 * GRAIN);
    }

    fn want(&mut self, motion: IVec2) {
        self.wanted =
            (motion / GRAIN * GRAIN).clamp(IVec2::splat(-MAX_STEP), IVec2::splat(MAX_STEP));
    }

    /// Draws the move itself if `is_now`, and on any other tick what the exact method did then.
    pub fn draw(self, parts: &Parts, runs: &Runs, is_now: bool) {
        for (mut area, run) in parts.rooms.into_iter().flatten().zip(runs) {
            draw_heading(area.cut_top(LETTER.y), run, None);
            area.size -= GAP / 2;
            match is_now {
                true => self.draw_outcome(area, &run.world),
                false => draw_room(area, run, run.fault_within(1), Some(self.corner)),
            }
        }
        let ([.., exact], magnifier) = (runs, self.magnifier(parts.diagram));
        if !is_now {
            draw_move(magnifier, &exact.world, last_move(exact), None);
            let sentences: Lines =
                exact.account.sentences().map(|text| (text, Color::Silver)).collect();
            return UiSpace::tools().write(&sentences, parts.race);
        }
        let (Study { before, wanted, .. }, level) = (self, exact.world.level());
        let (after, contact, answer) = self.answer(Method::Exact, level);
        let gone = after.pos - before.pos;
        let gaps = [Axis::X, Axis::Y].map(|axis| (axis.of(contact) != 0).then(|| axis.of(gone)));
        let (unchecked, _) = Method::Snap.sweep(level, before, wanted);
        let moved = Move { before, wanted, after, gaps, probes: &answer.probes };
        draw_move(magnifier, &exact.world, moved, overlap(level, unchecked));
        self.draw_crossings(magnifier, answer.race);
        self.draw_race(parts.race, answer.race);
    }

    /// What the method of `world` makes of the move as it is now aimed.
    fn draw_outcome(self, area: Rect, world: &World) {
        let (after, _, answer) = self.answer(world.method(), world.level());
        let overlay = draw_scene(area, world, after, Some(self.corner));
        overlay.grid();
        answer.probes.iter().for_each(|probe| overlay.probe(probe));
        overlay.shape(after.into(), role_color(Role::Player));
        overlap(world.level(), after).into_iter().for_each(|inside| ring(overlay, inside));
    }

    /// The two grid lines through the corner, where the move crosses each, and its handle.
    fn draw_crossings(self, Magnifier(overlay): Magnifier, race: Option<(IVec2, Axis)>) {
        let (pen, point) = (overlay.pen(), text_scale());
        let [from, to] = [self.lead, self.lead + self.wanted].map(|at| overlay.to_window(at));
        for axis in [Axis::X, Axis::Y] {
            let ends = [-1, 1].map(|way| self.corner + axis.vector(0, way * MAX_STEP));
            pen.line(
                overlay.to_window(ends[0]),
                overlay.to_window(ends[1]),
                point,
                axis_color(axis),
            );
        }
        pen.line(from, to, 2 * point, Color::Yellow);
        pen.circle(to, 9.0 * point as f32, 2 * point, Color::Yellow);
        pen.text("drag", to.as_ivec2() + ivec2(-14, 10) * point, point, Color::Yellow);
        let Some((gap, _)) = race else { return };
        // One name goes to each side, so that both can be read when the dots meet.
        for (axis, name, side) in [(Axis::X, "x", ivec2(-20, -26)), (Axis::Y, "y", ivec2(8, 6))] {
            let at = from.lerp(to, self.time(gap, axis));
            pen.disc(at, 6.0 * point as f32, Color::Black);
            pen.disc(at, 4.5 * point as f32, axis_color(axis));
            tag(name, at + (side * point).as_vec2(), axis_color(axis));
        }
    }

    /// How far through the tick an axis crosses its line, from 0 to 1.
    fn time(self, gap: IVec2, axis: Axis) -> f32 {
        axis.of(gap) as f32 / axis.of(self.wanted).abs() as f32
    }

    /// A bar for each axis, as long as it takes to cross, and then what follows from that.
    fn draw_race(self, mut area: Rect, race: Option<(IVec2, Axis)>) {
        let ui_space = UiSpace::tools();
        if area.size.y > 4 * RACE.y {
            area.cut_top(area.size.y / 5);
            let heading = "When each axis reaches its line, as gap / speed:";
            ui_space.write(&[(heading.into(), Color::Silver)], area.cut_top(3 * LETTER.y + GAP));
        }
        let Some((gap, stopped)) = race else {
            let text = "This move does not enter the corner's cell, so there is nothing to decide.";
            return ui_space.write(&[(text.into(), Color::Silver)], area);
        };
        for (axis, name) in [(Axis::X, "x"), (Axis::Y, "y")] {
            let (time, color) = (self.time(gap, axis), axis_color(axis));
            let [gap, speed] = [gap, self.wanted.abs()].map(|both| Pixels(axis.of(both)));
            let mut row = area.cut_top(LETTER.y);
            let sum = format!("{name}: {gap} / {speed} = {time:.2}");
            ui_space.row(&[(&sum, color)], row.cut_left(24 * LETTER.x));
            let bar = if row.size.x < 100 { area.cut_top(LETTER.y) } else { row };
            let mut bar = ui_space.to_window(Rect::new(bar.pos.x, bar.pos.y + 3, bar.size.x, 9));
            window_pen().fill(bar.cut_left((bar.size.x as f32 * time) as i32), color);
            window_pen().fill(bar, Color::Navy);
        }
        let is_tie = gap.x * self.wanted.y.abs() == gap.y * self.wanted.x.abs();
        area.cut_top(if area.size.y > RACE.y { GAP } else { 0 });
        let words = [(verdict(stopped, is_tie).into(), Color::White), (RED.into(), Color::Red)];
        ui_space.write(&words, area);
    }
}

const RED: &str = "Red: where snap would end, inside the block.";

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
        let (mut study, run) = (Study::of(&DEMOS[3]).unwrap(), Run::new(Method::Exact));
        let stopped =
            |study: Study| study.answer(Method::Exact, run.world.level()).2.race.map(|race| race.1);
        assert_eq!(stopped(study), Some(Axis::Y));

        begin_frame(ivec2(960, 640), 1.0);
        let (diagram, gap) = (Rect::new(0, 0, 440, 440), study.corner - study.lead);
        // Twice the gap leads exactly through the corner.
        for (motion, answer) in [
            (2 * gap + ivec2(0, PX), Some(Axis::X)),
            (2 * gap - ivec2(PX, 0), Some(Axis::Y)),
            (gap / 2, None),
        ] {
            study.aim(diagram, study.magnifier(diagram).0.to_window(study.lead + motion));
            assert_eq!(stopped(study), answer, "{motion} with a gap of {gap}");
        }
    }

    #[test]
    fn the_small_views_ring_a_fault_only_while_the_dragged_move_causes_one() {
        let mut study = Study::of(&DEMOS[3]).unwrap();
        let ringed = |study: Study| {
            Method::ALL.map(|method| {
                begin_frame(ivec2(200, 200), 1.0);
                study.draw_outcome(Rect::new(0, 0, 200, 200), &Run::new(method).world);
                with_frame(|frame| frame.image.pixels.contains(&Color::Red))
            })
        };
        assert_eq!(ringed(study), [true, true, false]);
        study.want((study.corner - study.lead) / 2);
        assert_eq!(ringed(study), [false; 3]);
    }
}
