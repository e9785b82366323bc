//! A picture of a [`World`]. It reads the world and listens to its events, and changes neither.

mod actors;
pub mod backdrop;
mod camera;
mod effects;
pub mod ghost;
mod imported_art;
pub mod magnifier;
#[cfg(test)]
mod map_starters;
pub mod overlay;
mod paths;
mod ramps;
pub mod solver_view;
pub mod tiles;
mod tracks;
mod water;

use glam::{IVec2, ivec2};
use snap8::level::Ticks;
use snap8::sim::{EntityKind, Event, EventKind, Player, Status, World};

use super::gfx::{CELL, Canvas, Color, Rect, SCREEN, Style, art, to_pixels};
use actors::Pose;
use camera::Camera;
use effects::Effects;
pub use imported_art::ImportedArt;
use ramps::sinking;

pub struct View {
    camera: Camera,
    effects: Effects,
    faces_left: bool,
    /// Ticks that have been shown. It runs the animations.
    time: Ticks,
    /// Whether the picture may shake.
    pub shakes: bool,
}

impl View {
    pub fn new(world: &World) -> View {
        View {
            camera: Camera::on(world),
            effects: Effects::default(),
            faces_left: false,
            time: 0,
            shakes: false,
        }
    }

    /// Follows one tick of `world`, in which `events` happened.
    pub fn tick(&mut self, world: &World, events: &[Event]) {
        self.time = self.time.wrapping_add(1);
        self.effects.tick();
        for &event in events {
            if event.kind == EventKind::Respawned {
                self.camera = Camera::on(world);
            }
            if self.is_near(event.at) {
                self.effects.hear(event);
            }
        }
        self.camera = self.camera.following(world);
        let player = world.player();
        let heading = if world.contact().x != 0 { world.contact().x } else { player.velocity.x };
        self.faces_left = heading < 0 || (heading == 0 && self.faces_left);
        if world.status() == Status::Playing
            && (player.dash > 0 || is_on_wall(world) && self.time.is_multiple_of(6))
        {
            self.effects.puff(player.body.centre());
        }
    }

    /// Shows `world` at another time. Time may stand still there, so nothing is left half done:
    /// the effects of the time that was left go, and the camera does not slide.
    pub fn cut_to(&mut self, world: &World) {
        self.camera = self.camera.settled(world);
        self.tick(world, &[]);
        self.effects = Effects::default();
    }

    /// Puts the level's pixel `corner` at the top-left corner of the picture, until the next tick.
    pub fn aim(&mut self, corner: IVec2) {
        self.camera = Camera::at(corner);
    }

    /// Throws confetti at a point of the simulation.
    pub fn celebrate(&mut self, at: IVec2) {
        self.effects.confetti(at);
    }

    /// The level's pixel at the top-left corner of the screen.
    pub fn corner(&self) -> IVec2 {
        self.camera.corner + if self.shakes { self.effects.shake() } else { IVec2::ZERO }
    }

    /// Whether a point of the simulation is on screen or nearly so.
    pub fn is_near(&self, point: IVec2) -> bool {
        Rect { pos: self.camera.corner, size: SCREEN }.grown(2 * CELL).contains(to_pixels(point))
    }

    /// Fills the canvas with the world.
    pub fn draw(&self, canvas: &mut Canvas, world: &World) {
        self.draw_scenery(canvas, world);
        self.draw_actors(canvas, world);
    }

    /// The backdrop and the tiles.
    fn draw_scenery(&self, canvas: &mut Canvas, world: &World) {
        let level = world.level();
        let above_bottom = level.height() * CELL - SCREEN.y - self.camera.corner.y;
        backdrop::draw(canvas, level.theme(), ivec2(self.camera.corner.x, above_bottom), self.time);
        tracks::draw(canvas, world, self.corner());
        paths::draw(canvas, world.level(), self.corner());
        self.draw_tiles(canvas, world, None);
    }

    /// The entities, the player and the particles.
    pub fn draw_actors(&self, canvas: &mut Canvas, world: &World) {
        let corner = self.corner();
        for entity in world.entities() {
            let walks = matches!(entity.kind, EntityKind::Crate | EntityKind::Walker);
            let sunk = if walks && self.is_near(entity.body.pos) {
                sinking(world, entity.body)
            } else {
                IVec2::ZERO
            };
            actors::draw_entity(canvas, entity, corner - sunk, self.time);
        }
        let player = world.player();
        if world.status() != Status::Dead {
            let style = Style {
                mirrored: self.faces_left,
                recolour: player.dash_spent.then(spent_colours),
            };
            let pose = Pose { style, squash: self.effects.squash(), on_wall: is_on_wall(world) };
            let sunk = sinking(world, player.body);
            actors::draw_player(canvas, player, pose, corner - sunk, self.time);
            let feet = to_pixels(ivec2(player.body.centre().x, player.body.end().y)) - corner;
            if feet.y <= 0 {
                canvas.label("↑", ivec2(feet.x - 1, 1), Color::Red);
            }
        }
        self.effects.draw(canvas, corner);
    }

    /// A pale figure of a player who is not there.
    pub fn draw_ghost(&self, canvas: &mut Canvas, world: &World, ghost: &Player) {
        draw_ghost(canvas, ghost, self.corner() - sinking(world, ghost.body), self.time);
    }
}

/// A pale figure on a canvas whose corner is at the level's pixel `corner`.
pub fn draw_ghost(canvas: &mut Canvas, ghost: &Player, corner: IVec2, time: Ticks) {
    let pale = |color| match color {
        Color::Peach => Color::White,
        Color([..128, ..128, ..128, _]) => Color::Lavender,
        _ => Color::Silver,
    };
    let style = Style { mirrored: ghost.velocity.x < 0, recolour: Some(pale) };
    actors::draw_player(canvas, ghost, Pose { style, ..Pose::default() }, corner, time);
}

/// How a player whose dash is spent is coloured: the built-in one's hood turns green.
fn spent_colours() -> fn(Color) -> Color {
    if art().own("airborne").is_some() {
        return |color| Color::Green.faded(0.5).over(color);
    }
    |color| match color {
        Color::Red => Color::Green,
        Color::Plum => Color::Forest,
        _ => color,
    }
}

fn is_on_wall(world: &World) -> bool {
    let player = world.player();
    world.level().tuning().abilities.wall_jump
        && world.contact().x != 0
        && !(player.grounded || player.climbing || player.swimming)
        && player.velocity.y > 0
}
