//! A column for each method: its name, its room, a magnifier and its numbers.

use glam::{IVec2, Vec2, ivec2};
use snap8::collide::{Aabb, ProbeKind, px};
use snap8::level::{Pixels, Ticks};
use snap8::sim::{Method, Role, TICK_RATE, World};

use super::{Methods, lens};
use crate::app::gfx::{Area, CELL, Canvas, Ink, to_pixels};
use crate::app::screens::lab::LESSON;
use crate::app::screens::lab::demo::{DEMOS, Run, explain};
use crate::app::screens::lab::fault::{Fault, Kind};
use crate::app::ui::Board;
use crate::app::view::overlay::{CONTACT, VELOCITY, probe_ink, role_ink};

// The parts of the first column.
const NAME: Area = Area::new(4, 9, 74, 6);
const RULE: Area = Area::new(4, 15, 74, 4);
const ROOM: Area = Area::new(4, 19, 9 * CELL, 9 * CELL);
const LENS: Area = Area::new(4, 92, 36, 36);
const NUMBERS: Area = Area::new(42, 93, 36, 36);
/// From one column to the next.
const PITCH: i32 = 80;
const LEGEND: IVec2 = ivec2(4, 129);

/// How long a fault stays under the magnifier in free play.
const LINGER: Ticks = 2 * TICK_RATE;

fn in_column(area: Area, column: usize) -> Area {
    Area { pos: area.pos + ivec2(column as i32 * PITCH, 0), ..area }
}

/// The level's pixel at the corner of its picture. The camera stands still in the room. In the
/// shaft it moves down faster than the player, until they are in the middle.
pub fn corner(world: &World) -> IVec2 {
    let depth = to_pixels(world.player().body.end()).y - (ROOM.size.y - CELL);
    // It stops two rows early, so that a player who falls through the floor does not move it.
    let lowest = (world.level().height() - 2) * CELL - ROOM.size.y;
    ivec2(0, (2 * depth).min(depth + ROOM.size.y / 3).clamp(0, lowest))
}

/// A method's colour, and its rule in a line.
fn description(method: Method) -> (Ink, &'static str) {
    match method {
        Method::Naive => (Ink::Pink, "stop if the next position collides"),
        Method::Snap => (Ink::Orange, "+ snap to the tile, fall 7 px at most"),
        _ => (Ink::Green, "+ check the diagonal: the game's own"),
    }
}

impl Methods {
    pub(super) fn paint_rooms(&self, canvas: &mut Canvas) {
        let mut room = Canvas::new(ROOM.size);
        for (column, (run, view)) in self.now.runs.iter().zip(&self.views).enumerate() {
            let method = run.world.method();
            canvas.text(method.name(), in_column(NAME, column).pos, description(method).0);
            room.fill(room.area(), Ink::Navy);
            view.draw_tiles(&mut room, &run.world, |_| None);
            // A pale player, so that only faults are red.
            view.draw_ghost(&mut room, run.world.player());
            canvas.paste(&room, in_column(ROOM, column).pos);
        }
    }

    pub(super) fn annotate_columns(&self, board: Board) {
        for (column, run) in self.now.runs.iter().enumerate() {
            let part = |area| in_column(area, column);
            board.write(&[(description(run.world.method()).1, Ink::Silver)], part(RULE));

            let overlay = board.overlay(part(ROOM), corner(&run.world));
            overlay.marks(&run.world, &run.probes);
            let fault = run.fault_within(if self.demo.is_some() { 1 } else { LINGER });
            if run.world.player().body.end().y <= 0 {
                let over = overlay.to_window(run.world.player().body.pos.with_y(px(5)));
                board.tag("↑", over, Ink::White);
            }
            if let Some(fault) = fault {
                lens::mark(overlay, fault);
                let radius = (CELL * overlay.viewport.scale) as f32;
                let centre = overlay.to_window(fault.area.centre());
                overlay.pen().circle(centre, radius, board.bold(), Ink::Red);
                let text = format!("{}: {}", fault.kind.name(), fault.summary());
                board.tag(&text, overlay.viewport.area.pos.as_vec2() + Vec2::ONE, Ink::Red);
            }
            let glass = board.overlay(part(LENS), IVec2::ZERO).viewport.area;
            lens::draw(board, glass, run, fault, self.focus(run, fault));
            board.write(&numbers(run), part(NUMBERS));
        }
        let legend = [
            ("tested this tick:", Ink::Lavender),
            ("• for x", probe_ink(ProbeKind::X)),
            ("• for y", probe_ink(ProbeKind::Y)),
            ("• diagonal", probe_ink(ProbeKind::Diagonal)),
            ("(crossed: solid)    also:", Ink::Lavender),
            ("| side stopped", CONTACT),
            ("→ velocity", VELOCITY),
            ("• fault", Ink::Red),
            ("□ hitbox", role_ink(Role::Player)),
        ];
        board.row(legend, LEGEND);
    }

    /// What a run's magnifier shows. At a demo's fault, all that are near show the same place.
    fn focus(&self, run: &Run, own: Option<Fault>) -> Aabb {
        let body = run.world.player().body;
        let shown_fault =
            self.now.shown_fault.filter(|shown_fault| shown_fault.0 == self.tick_count());
        let shared = shown_fault
            .map(|shown_fault| lens::frame(shown_fault.1))
            .filter(|at| at.overlaps(body));
        own.map(lens::frame).or(shared).unwrap_or(body)
    }

    pub(super) fn write_lesson(&self, board: Board) {
        let pause = format!(
            "Paused on tick {}. Enter carries on; comma and full stop step back and forward.",
            self.tick_count()
        );
        let mut text = Vec::new();
        if let Some(demo) = self.demo {
            let (number, name) = (demo.kind as usize + 1, demo.kind.name());
            text.push((format!("Fault {number}, the {name}: {}", demo.title), Ink::Yellow));
            match self.now.shown_fault {
                Some((_, fault)) => {
                    text.extend(explain(fault).into_iter().zip([Ink::White, Ink::Green]))
                }
                None => text.push((format!("Watch {}...", demo.failing_method.name()), Ink::White)),
            }
        } else {
            text.extend(DEMOS.iter().zip(1..).map(|(demo, number)| {
                let (name, title, by_hand) = (demo.kind.name(), demo.title, demo.by_hand);
                (format!("{number} {name:<7} {title:<39} by hand: R, then {by_hand}"), Ink::White)
            }));
        }
        if self.time.is_frozen {
            text.push((pause, Ink::Blue));
        } else if self.scripted().is_none() {
            let invitation = "The same keys move all three. Press 1, 2, 3 or 4 to see a fault \
                              played and explained, or R to line them up again.";
            text.push((invitation.into(), Ink::Blue));
        }
        board.write(&text, LESSON);
    }
}

fn numbers(run: &Run) -> Vec<(String, Ink)> {
    let (pos, speed) = (run.world.player().body.pos, run.world.player().velocity);
    let state = [("x", pos.x), ("y", pos.y), ("speed x", speed.x), ("speed y", speed.y)];
    let state = state.map(|(name, value)| (format!("{name:<9}{}", Pixels(value)), Ink::White));
    let counts = Kind::ALL.into_iter().zip(1..).map(|(kind, number)| {
        let count = run.count(kind);
        let ink = if count > 0 { Ink::Red } else { Ink::Lavender };
        (format!("{number} {:<7}{count}", kind.name()), ink)
    });
    let heading = [(String::new(), Ink::Silver), ("faults so far".into(), Ink::Silver)];
    state.into_iter().chain(heading).chain(counts).collect()
}
