//! A script as a ghost that runs again and again. Unlike a `Ghost`, it is played a little at a
//! time, and need not win.

use glam::IVec2;
use macroquad::miniquad::date;
use snap8::collide::{Aabb, TILE};
use snap8::level::Ticks;
use snap8::sim::{Buttons, Entity, EntityKind, Player, Script, World};

use super::WORK;
use crate::app::clock::{Seconds, TICK};
use crate::app::gfx::{Canvas, Color, Rect, to_pixels};
use crate::app::view::draw_ghost;

/// The ghost rests at the end for this many ticks before it runs again.
const REST: usize = 40;
/// The ticks before the end at which [`Run::near_the_end`] begins.
const ENDING: usize = 240;
/// How far from the ghost its crates and platforms are shown, and how many of them.
const NEAR: i32 = 6 * TILE;
const MOST_SOLIDS: usize = 8;

pub struct Run {
    /// The player on each tick so far.
    pub frames: Vec<Player>,
    /// For each of those, the crates and platforms nearby that have moved. They are elsewhere in
    /// the picture, so without them the ghost would push and ride thin air.
    solids: Vec<Vec<Aabb>>,
    /// Where each was at the start.
    origins: Vec<Aabb>,
    world: World,
    buttons: Vec<Buttons>,
    set_out: Seconds,
}

impl Run {
    pub fn new(start: &World, script: &Script) -> Run {
        let (frames, buttons) = (vec![*start.player()], script.buttons().collect());
        let (solids, origins) = (vec![Vec::new()], solids_of(start).collect());
        Run { frames, solids, origins, world: start.clone(), buttons, set_out: date::now() }
    }

    /// The same run, whose first showing skips to its last seconds.
    pub fn near_the_end(self) -> Run {
        let skipped = self.buttons.len().saturating_sub(ENDING);
        Run { set_out: self.set_out - skipped as Seconds * TICK, ..self }
    }

    pub fn ticks(&self) -> Ticks {
        self.buttons.len() as Ticks
    }

    pub fn rewind(&mut self) {
        self.set_out = date::now();
    }

    /// Plays some more. Says whether there was any.
    pub fn take_turn(&mut self) -> bool {
        let left = &self.buttons[self.frames.len() - 1..];
        for &buttons in left.iter().take(1 + WORK as usize / (1 + self.world.entities().len())) {
            self.world.step(buttons);
            let player = *self.world.player();
            let is_near = |body: &Aabb| (body.pos - player.body.pos).abs().max_element() < NEAR;
            let solids = solids_of(&self.world).filter(is_near);
            let moved = solids.filter(|body| !self.origins.contains(body));
            self.solids.push(moved.take(MOST_SOLIDS).collect());
            self.frames.push(player);
        }
        !left.is_empty()
    }

    /// The ghost, and its way in dots of `color`.
    pub fn draw(&self, canvas: &mut Canvas, corner: IVec2, now: Seconds, color: Color) {
        for player in self.frames.iter().step_by(3) {
            canvas.dot(to_pixels(player.body.centre()) - corner, color);
        }
        let tick = ((now - self.set_out) / TICK) as usize % (self.buttons.len() + REST);
        let frame = tick.min(self.frames.len() - 1);
        for body in &self.solids[frame] {
            let area = Rect { pos: to_pixels(body.pos) - corner, size: to_pixels(body.size) };
            canvas.outline(area, Color::Silver);
        }
        draw_ghost(canvas, &self.frames[frame], corner, tick as u32);
    }
}

fn solids_of(world: &World) -> impl Iterator<Item = Aabb> {
    let is_solid =
        |entity: &&Entity| matches!(entity.kind, EntityKind::Crate | EntityKind::Platform);
    world.entities().iter().filter(is_solid).map(|entity| entity.body)
}
