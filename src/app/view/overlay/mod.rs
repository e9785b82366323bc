//! The hitbox overlay: the debug view that H switches on in play. `screens/play/overlay.rs` handles
//! its input and draws its parts in order.
//!
//! It draws only what the simulation reports that it tested, and computes no collision itself.
//!
//! This file draws the shapes over the *picture* (the game's own screen, scaled up). `layout`
//! divides up the window, and turns the pages of the panel beside the picture. The first page has
//! the `summary`, which is one plain sentence, and the `legend`. `history` keeps each tick's
//! *account* (the simulation's explanation of the tick, in sentences), and `panels` shows that and
//! the other text. `time_controls` pauses, steps and rewinds, `controls` has the keys and buttons
//! for that, and `scrubber` is the timeline's bar. `inspect` describes whatever was clicked.
//! `mechanisms` draws links, timers and the bats' range.

pub mod controls;
pub mod history;
pub mod inspect;
pub mod layout;
pub mod legend;
mod mechanisms;
pub mod panels;
pub mod scrubber;
pub mod summary;
pub mod time_controls;

use std::collections::HashSet;
use std::mem::discriminant;

use glam::{IVec2, Vec2, ivec2};
use snap8::collide::{Aabb, Axis, PX, Probe, ProbeKind, Shape};
use snap8::sim::{Hitbox, Role, World};

use crate::app::gfx::{
    CELL, Color, Font, Pen, Rect, TOOL_CHAR, Viewport, text_scale, whole_points,
};
use history::{PROBE_FADE_TICKS, TRAIL_TICKS, TickHistory};
use panels::BUTTONS;

/// The velocity arrow shows how far the player would go in this many ticks.
const ARROW_TICKS: i32 = 4;
/// The colour of a side on which the player was stopped.
pub const CONTACT: Color = Color::Orange;
pub const VELOCITY: Color = Color::White;
/// For triggers, such as the goal, and links. It is not in the game's palette, so no backdrop has it.
const VIOLET: Color = Color([216, 150, 255, 255]);

pub fn role_color(role: Role) -> Color {
    match role {
        Role::Player => Color::Green,
        Role::Solid => Color::Silver,
        Role::OneWay => Color::Peach,
        Role::Hazard => Color::Red,
        Role::Pickup => Color::Yellow,
        _ => VIOLET,
    }
}

pub fn probe_color(kind: ProbeKind) -> Color {
    match kind {
        ProbeKind::X => Color::Blue,
        ProbeKind::Y => Color::Pink,
        ProbeKind::Diagonal => Color::White,
    }
}

/// Draws the simulation's shapes over a picture of a level, and converts between sub-pixels and
/// window pixels. The magnifier and the lab use it too.
#[derive(Clone, Copy)]
pub struct Overlay {
    /// Where that picture is in the window.
    pub viewport: Viewport,
    /// The level pixel at the picture's top left.
    pub corner: IVec2,
}

impl Overlay {
    pub fn pen(self) -> Pen {
        Pen { clip: self.viewport.area }
    }

    /// The width of a thin line, in window pixels.
    pub(super) fn width(self) -> i32 {
        whole_points(self.viewport.scale / 8 + text_scale())
    }

    /// The width of a hitbox's outline, in window pixels.
    pub(super) fn bold_width(self) -> i32 {
        self.width().max(2 * text_scale())
    }

    /// Converts a position in sub-pixels to window pixels.
    pub fn to_window(self, point: IVec2) -> Vec2 {
        self.viewport.to_window((point - self.corner * PX).as_vec2() / PX as f32)
    }

    /// Converts a position in window pixels to sub-pixels.
    pub fn to_world(self, point: Vec2) -> IVec2 {
        (self.viewport.to_canvas(point) * PX as f32).as_ivec2() + self.corner * PX
    }

    /// Converts a box in sub-pixels to window pixels.
    pub fn area(self, aabb: Aabb) -> Rect {
        let [pos, end] =
            [aabb.pos, aabb.end()].map(|point| self.to_window(point).round().as_ivec2());
        Rect { pos, size: end - pos }
    }

    /// Draws the outline of a shape, in a thin line.
    pub fn shape(self, shape: Shape, color: Color) {
        self.outline(shape, self.width(), color);
    }

    fn outline(self, shape: Shape, width: i32, color: Color) {
        let pen = self.pen();
        match shape {
            Shape::Box(aabb) => pen.outline(self.area(aabb), width, color),
            Shape::Circle(circle) => {
                let radius = circle.radius as f32 * self.viewport.scale as f32 / PX as f32;
                pen.circle(self.to_window(circle.centre), radius, width, color);
            }
            Shape::Rotated(obb) => {
                pen.polygon(&obb.corners().map(|corner| self.to_window(corner)), width, color)
            }
            _ => pen.fill(self.area(shape.bounds()).grown(2 * width), color),
        }
    }

    /// The size of the picture, in level pixels.
    fn size(self) -> IVec2 {
        (self.viewport.area.size + self.viewport.scale - 1) / self.viewport.scale
    }

    /// The part of the level that is in the picture.
    pub fn seen(self) -> Aabb {
        Aabb::new(self.corner * PX, self.size() * PX)
    }

    /// Draws faint lines between the cells.
    pub fn grid(self) {
        let (whole, color) = (self.viewport.area, Color::White.faded(0.1));
        let (side, first) =
            (CELL * self.viewport.scale, (-self.corner).rem_euclid(IVec2::splat(CELL)));
        let first = whole.pos + first * self.viewport.scale;
        for y in (first.y..whole.end().y).step_by(side as usize) {
            self.pen().fill(Rect::new(whole.pos.x, y, whole.size.x, self.width()), color);
        }
        for x in (first.x..whole.end().x).step_by(side as usize) {
            self.pen().fill(Rect::new(x, whole.pos.y, self.width(), whole.size.y), color);
        }
    }

    /// Draws the grid, the cells that the last tick tested, the hitboxes, and the player's contacts
    /// and velocity.
    pub fn draw(self, world: &World, probes: &[Probe]) {
        self.grid();
        probes.iter().for_each(|probe| self.probe(probe));
        let fill_opacity = 0.0;
        self.ramps(world.level(), fill_opacity);
        self.hitboxes(&world.hitboxes(self.seen().grown(CELL * PX)).collect::<Vec<_>>());
        self.mechanisms(world);
        self.contacts_and_velocity(world);
    }

    /// Outlines each hitbox in its role's colour, with a dark border that sets it off from any
    /// backdrop. Like boxes that lie side by side, such as a floor's tiles, share one outline.
    fn hitboxes(self, hitboxes: &[Hitbox]) {
        let key = |aabb: Aabb, role: Role| (aabb.pos, aabb.size, discriminant(&role));
        let boxes: HashSet<_> = hitboxes.iter().map(|it| key(it.shape.bounds(), it.role)).collect();
        let (width, border) = (self.bold_width(), Color::Black.faded(0.7));
        let mut edges = Vec::new();
        for &Hitbox { shape, role, .. } in hitboxes {
            let Shape::Box(aabb) = shape else {
                self.outline(shape, width + 2 * text_scale(), border);
                self.outline(shape, width, role_color(role));
                continue;
            };
            let sides = [IVec2::NEG_Y, IVec2::Y, IVec2::NEG_X, IVec2::X];
            for (edge, side) in self.area(aabb).edges(width).into_iter().zip(sides) {
                if !boxes.contains(&key(aabb.moved(side * aabb.size), role)) {
                    edges.push((edge, role));
                }
            }
        }
        // The solids' outlines go under the others, and the player's on top.
        edges.sort_by_key(|&(_, role)| (role == Role::Player, role != Role::Solid));
        edges.iter().for_each(|(edge, _)| self.pen().fill(edge.grown(text_scale()), border));
        edges.iter().for_each(|&(edge, role)| self.pen().fill(edge, role_color(role)));
    }

    /// Shades a cell that the mover tested, and crosses it if it was in the way.
    pub fn probe(self, probe: &Probe) {
        let (area, color) = (self.area(probe.cell.bounds()), probe_color(probe.kind));
        // Darkened first, or blue would be lost on the sky.
        self.pen().fill(area, Color::Black.faded(0.5));
        self.pen().fill(area, color.faded(if probe.hit { 0.5 } else { 0.35 }));
        self.pen().outline(area, self.width(), color);
        if probe.hit {
            let inner = area.grown(-area.size.x / 4);
            let (near, far) = (inner.pos.as_vec2(), inner.end().as_vec2());
            for (from, to) in [(near, far), (near.with_x(far.x), far.with_x(near.x))] {
                self.pen().line(from, to, self.bold_width(), Color::White);
            }
        }
    }

    /// Shades the cells that were tested in the last few ticks, fading with age.
    pub fn earlier_probes(self, history: &TickHistory) {
        for &(probe, age) in history.recent_probes.iter().filter(|(_, age)| *age > 0) {
            let (area, color) = (self.area(probe.cell.bounds()), probe_color(probe.kind));
            let fade = 1.0 - age as f32 / PROBE_FADE_TICKS as f32;
            self.pen().fill(area, color.faded(0.35 * fade));
            self.pen().outline(area, self.width(), color.faded(fade));
        }
    }

    /// Draws the player's recent hitboxes, fading with age, and names each button where it was
    /// pressed.
    pub fn trail(self, history: &TickHistory, player: Aabb) {
        for (&(body, _), age) in history.trail.iter().rev().zip(0..) {
            let fade = 1.0 - age as f32 / TRAIL_TICKS as f32;
            self.shape(body.into(), role_color(Role::Player).faded(0.2 + 0.45 * fade));
        }
        for &(body, pressed) in &history.trail {
            let Some((_, name)) = BUTTONS.iter().find(|(button, _)| pressed.has(*button)) else {
                continue;
            };
            let (scale, area) = (text_scale(), self.area(body));
            self.shape(body.into(), Color::White);
            let size = ivec2(Font::Tool.width(name), TOOL_CHAR.y) * scale;
            let tag = |y| Rect { pos: area.pos + ivec2((area.size.x - size.x) / 2, y), size };
            let places = [tag(-size.y), tag(area.size.y)];
            if let Some(tag) = places.into_iter().find(|tag| !tag.overlaps(self.area(player))) {
                self.pen().fill(tag, Color::Black);
                self.pen().text(name, tag.pos, scale, Color::White);
            }
        }
    }

    /// Draws a yellow box one pixel outside `shape`.
    pub fn highlight(self, shape: Shape) {
        self.outline(shape.bounds().grown(PX).into(), self.bold_width(), Color::Yellow);
    }

    /// Draws a bar on each side where the player was stopped, and the velocity's arrow.
    fn contacts_and_velocity(self, world: &World) {
        let player = world.player();
        let [top, bottom, left, right] =
            self.area(player.body).edges(self.bold_width() + self.width());
        for (axis, before, after) in [(Axis::X, left, right), (Axis::Y, top, bottom)] {
            match axis.of(world.contact()) {
                0 => {}
                side => self.pen().fill(if side < 0 { before } else { after }, CONTACT),
            }
        }
        if player.velocity != IVec2::ZERO {
            let [from, to] = [0, ARROW_TICKS]
                .map(|ticks| self.to_window(player.body.centre() + player.velocity * ticks));
            self.pen().arrow(from, to, 2 * self.width(), VELOCITY);
        }
    }
}
