//! The hitbox overlay: the debug view that H switches on in play. `screens/play/overlay.rs` handles
//! its input and draws its parts in order.
//!
//! It draws only what the simulation reports that it tested, and computes no collision itself.
//!
//! This file draws the shapes over the *picture* (the game's own screen, scaled up), in thin lines
//! at the window's resolution. `layout` divides up the window. `history` keeps each tick's
//! *account* (the simulation's explanation of the tick, in sentences), and `panels` shows that and
//! the other text. `time_controls` pauses, steps and rewinds, `controls` has the keys and buttons
//! for that, and `scrubber` is the timeline's bar. `inspect` describes whatever was clicked.

pub mod controls;
pub mod history;
pub mod inspect;
pub mod layout;
pub mod panels;
pub mod scrubber;
pub mod time_controls;

use glam::{IVec2, Vec2, ivec2};
use snap8::collide::{Aabb, Axis, PX, Probe, ProbeKind, Shape};
use snap8::sim::{Role, World};

use crate::app::gfx::{CELL, Color, Font, Pen, Rect, TOOL_CHAR, Viewport, text_scale};
use history::{TRAIL_TICKS, TickHistory};
use panels::BUTTONS;

/// The velocity arrow shows how far the player would go in this many ticks.
const ARROW_TICKS: i32 = 4;
/// The colour of a side on which the player was stopped.
pub const CONTACT: Color = Color::Orange;
pub const VELOCITY: Color = Color::White;

pub fn role_color(role: Role) -> Color {
    match role {
        Role::Player => Color::Green,
        Role::Solid => Color::Silver,
        Role::OneWay => Color::Peach,
        Role::Hazard => Color::Red,
        Role::Pickup => Color::Yellow,
        _ => Color::Lavender,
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
        self.viewport.scale / 8 + 1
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

    /// Draws the outline of a shape.
    pub fn shape(self, shape: Shape, color: Color) {
        let (pen, width) = (self.pen(), self.width());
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
        let (whole, color) = (self.viewport.area, Color::White.faded(0.12));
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
        for hitbox in world.hitboxes(self.seen()) {
            let opacity = if hitbox.role == Role::Solid { 0.45 } else { 1.0 };
            self.shape(hitbox.shape, role_color(hitbox.role).faded(opacity));
        }
        self.contacts_and_velocity(world);
    }

    /// Shades a cell that the mover tested, and crosses it if it was in the way.
    pub fn probe(self, probe: &Probe) {
        let (area, color) = (self.area(probe.cell.bounds()), probe_color(probe.kind));
        // Darkened first, or blue would be lost on the sky.
        self.pen().fill(area, Color::Black.faded(0.33));
        self.pen().fill(area, color.faded(if probe.hit { 0.4 } else { 0.18 }));
        self.pen().outline(area, self.width(), color);
        if probe.hit {
            let inner = area.grown(-area.size.x / 4);
            let (near, far) = (inner.pos.as_vec2(), inner.end().as_vec2());
            self.pen().line(near, far, 2 * self.width(), color);
            self.pen().line(near.with_x(far.x), far.with_x(near.x), 2 * self.width(), color);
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
        self.shape(shape.bounds().grown(PX).into(), Color::Yellow);
    }

    /// Draws a bar on each side where the player was stopped, and the velocity's arrow.
    fn contacts_and_velocity(self, world: &World) {
        let player = world.player();
        let [top, bottom, left, right] = self.area(player.body).edges(3 * self.width());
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
