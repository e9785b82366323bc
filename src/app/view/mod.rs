//! Draws a [`World`]. A [`View`] holds what the simulation does not need: the camera, particles and
//! animation time. It reads the world and its events, and changes neither. The play screen, the
//! menus and the lab each keep one beside their world.
//!
//! Positions come in three units. The simulation's are *sub-pixels* (`PX` to a pixel), which
//! `to_pixels` rounds to *level pixels*. Subtracting the camera's `corner`, which is the level
//! pixel at the top left of the canvas, gives *canvas pixels*. A parameter called `corner` means
//! that throughout this module.
//!
//! Read this file and `camera`, then the layers from back to front: `backdrop`, `tiles` (with
//! `water` and `mechanisms`), `actors` (with `ramps`) and `effects`. `imported_art` replaces the scenery with a
//! map's own art. The rest draws over the game: `overlay` and `magnifier` for hitboxes, `ghost` and
//! `solver_view` for best runs and the solver's results. `grid_camera` and `tile_icons` serve the
//! editor and the screen of a map's meanings.

mod actors;
pub mod backdrop;
mod camera;
mod effects;
pub mod ghost;
pub mod grid_camera;
mod imported_art;
mod jump_diagram;
pub mod magnifier;
pub mod mechanisms;
pub mod overlay;
mod paths;
mod patrol_lines;
mod ramps;
pub mod sliders;
pub mod solver_view;
pub mod tile_icons;
pub mod tiles;
mod water;

use glam::{IVec2, ivec2};
use snap8::level::Ticks;
use snap8::sim::{EntityKind, Event, EventKind, Player, Status, World};

use super::gfx::{CELL, Canvas, Color, PICTURE, Rect, SpriteStyle, art, to_pixels};
use actors::Pose;
use camera::Camera;
use effects::Effects;
pub use imported_art::ImportedArt;
use ramps::slope_offset;

pub struct View {
    camera: Camera,
    effects: Effects,
    faces_left: bool,
    /// The ticks shown so far, which drive the animations.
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

    /// Advances the camera and the effects after a tick of `world` in which `events` happened.
    pub fn tick(&mut self, world: &World, events: &[Event]) {
        self.time = self.time.wrapping_add(1);
        self.effects.tick();
        for &event in events {
            if matches!(event.kind, EventKind::Respawned | EventKind::Teleported) {
                self.camera = Camera::on(world);
            }
            if self.is_near(event.at) {
                self.effects.on_event(event);
            }
        }
        self.camera = self.camera.following(world);
        let player = world.player();
        let heading = if world.contact().x != 0 { world.contact().x } else { player.velocity.x };
        self.faces_left = heading < 0 || (heading == 0 && self.faces_left);
        if world.status() == Status::Playing
            && (player.dash > 0 || is_wall_sliding(world) && self.time.is_multiple_of(6))
        {
            self.effects.puff(player.body.centre());
        }
    }

    /// Cuts to `world` after a seek in time. The game may stay paused there, so nothing is left in
    /// mid-animation: the effects are cleared, and a camera that is sliding from one room of the
    /// level to the next jumps there.
    pub fn cut_to(&mut self, world: &World) {
        self.camera = self.camera.slide_finished(world);
        self.tick(world, &[]);
        self.effects = Effects::default();
    }

    /// Puts the camera at `corner` until the next tick.
    pub fn aim(&mut self, corner: IVec2) {
        self.camera = Camera::at(corner);
    }

    /// Throws confetti at a position in sub-pixels.
    pub fn celebrate(&mut self, at: IVec2) {
        self.effects.confetti(at);
    }

    /// The level pixel at the top left of the picture, screen shake included.
    pub fn corner(&self) -> IVec2 {
        self.camera.corner + if self.shakes { self.effects.shake() } else { IVec2::ZERO }
    }

    /// Whether a position in sub-pixels is in the picture, or within two cells of it.
    pub fn is_near(&self, point: IVec2) -> bool {
        Rect { pos: self.camera.corner, size: PICTURE }.grown(2 * CELL).contains(to_pixels(point))
    }

    /// Fills the canvas with the world.
    pub fn draw(&self, canvas: &mut Canvas, world: &World) {
        self.draw_scenery(canvas, world);
        self.draw_actors(canvas, world);
    }

    /// The backdrop, the dashed lines along straight patrols (`patrol_lines`) and along `path` settings
    /// (`paths`), and the tiles.
    fn draw_scenery(&self, canvas: &mut Canvas, world: &World) {
        let level = world.level();
        let above_bottom = level.height() * CELL - PICTURE.y - self.camera.corner.y;
        backdrop::draw(canvas, level.theme(), ivec2(self.camera.corner.x, above_bottom), self.time);
        patrol_lines::draw(canvas, world, self.corner());
        paths::draw(canvas, world.level(), self.corner());
        self.draw_tiles(canvas, world, None);
    }

    /// The entities, the player and the particles.
    pub fn draw_actors(&self, canvas: &mut Canvas, world: &World) {
        let corner = self.corner();
        for entity in world.entities() {
            let walks = matches!(entity.kind, EntityKind::Crate | EntityKind::Walker);
            let offset = if walks && self.is_near(entity.body.pos) {
                slope_offset(world, entity.body)
            } else {
                IVec2::ZERO
            };
            actors::draw_entity(canvas, entity, corner - offset, self.time);
        }
        let player = world.player();
        if world.status() != Status::Dead {
            let style = SpriteStyle {
                mirrored: self.faces_left,
                recolor: player.dash_spent.then(dash_spent_recolor),
            };
            let pose =
                Pose { style, squash: self.effects.squash(), on_wall: is_wall_sliding(world) };
            let offset = slope_offset(world, player.body);
            actors::draw_player(canvas, player, pose, corner - offset, self.time);
            let feet = to_pixels(ivec2(player.body.centre().x, player.body.end().y)) - corner;
            let head = feet - ivec2(0, to_pixels(player.body.size).y);
            mechanisms::draw_time_bars(canvas, world, head);
            if world.portal().is_some() {
                // An arrow says which key takes the portal.
                let bob = (self.time / 15 % 2) as i32;
                canvas.label("↓", head + ivec2(5, bob - 7), Color::Yellow);
            }
            if feet.y <= 0 {
                // An arrow points to a player who is above the top of the picture.
                canvas.label("↑", ivec2(feet.x - 1, 1), Color::Red);
            }
        }
        self.effects.draw(canvas, corner);
    }

    /// Draws a ghost: a pale player from another run.
    pub fn draw_ghost(&self, canvas: &mut Canvas, world: &World, ghost: &Player) {
        draw_ghost(canvas, ghost, self.corner() - slope_offset(world, ghost.body), self.time);
    }
}

/// Draws a ghost where there is no [`View`], as in the editor.
pub fn draw_ghost(canvas: &mut Canvas, ghost: &Player, corner: IVec2, time: Ticks) {
    let pale = |color| match color {
        Color::Peach => Color::White,
        Color([..128, ..128, ..128, _]) => Color::Lavender,
        _ => Color::Silver,
    };
    let style = SpriteStyle { mirrored: ghost.velocity.x < 0, recolor: Some(pale) };
    actors::draw_player(canvas, ghost, Pose { style, ..Pose::default() }, corner, time);
}

/// The recolouring of a player whose dash is used up. The built-in sprite's hood turns green, and a
/// game's own sprite is tinted green all over.
fn dash_spent_recolor() -> fn(Color) -> Color {
    // Whether the game has its own sprite of the player in the air.
    if art().own("airborne").is_some() {
        return |color| Color::Green.faded(0.5).over(color);
    }
    |color| match color {
        Color::Red => Color::Green,
        Color::Plum => Color::Forest,
        _ => color,
    }
}

fn is_wall_sliding(world: &World) -> bool {
    let player = world.player();
    world.abilities().wall_jump
        && world.contact().x != 0
        && !(player.grounded || player.climbing || player.swimming)
        && player.velocity.y > 0
}

#[test]
fn the_camera_cuts_through_a_portal_in_either_mode() {
    use snap8::{level::Level, sim::Script};
    for mode in ["follow", "rooms"] {
        let text = format!("camera: {mode}\nPA{}A\n{}", ".".repeat(61), "#".repeat(64));
        let mut world = World::new(Level::parse(&text).unwrap());
        let mut view = View::new(&world);
        for buttons in "6 R, 9, 1 D".parse::<Script>().unwrap().buttons() {
            assert_eq!(view.corner().x, 0);
            let events = world.step(buttons);
            view.tick(&world, &events);
        }
        assert_eq!(view.corner().x, 64 * CELL - PICTURE.x, "{mode}");
    }
}
