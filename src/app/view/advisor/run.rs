//! A script as a ghost that runs again and again. Unlike a `Ghost`, it is played a little at a
//! time, and need not win.

use glam::IVec2;
use macroquad::miniquad::date;
use snap8::sim::{Buttons, Player, Script, World};

use super::WORK;
use crate::app::clock::{Seconds, TICK};
use crate::app::gfx::{Canvas, Ink, to_pixels};
use crate::app::view::draw_ghost;

/// The ghost rests at the end for this many ticks before it runs again.
const REST: usize = 40;

pub struct Run {
    /// The player on each tick so far.
    pub frames: Vec<Player>,
    world: World,
    buttons: Vec<Buttons>,
    set_out: Seconds,
}

impl Run {
    pub fn new(start: &World, script: &Script) -> Run {
        let (frames, buttons) = (vec![*start.player()], script.buttons().collect());
        Run { frames, world: start.clone(), buttons, set_out: date::now() }
    }

    pub fn rewind(&mut self) {
        self.set_out = date::now();
    }

    /// Plays some more. Says whether there was any.
    pub fn take_turn(&mut self) -> bool {
        let left = &self.buttons[self.frames.len() - 1..];
        for &buttons in left.iter().take(1 + WORK as usize / (1 + self.world.entities().len())) {
            self.world.step(buttons);
            self.frames.push(*self.world.player());
        }
        !left.is_empty()
    }

    /// The ghost, and its way in dots of `ink`.
    pub fn draw(&self, canvas: &mut Canvas, corner: IVec2, now: Seconds, ink: Ink) {
        for player in self.frames.iter().step_by(3) {
            canvas.dot(to_pixels(player.body.centre()) - corner, ink);
        }
        let tick = ((now - self.set_out) / TICK) as usize % (self.buttons.len() + REST);
        draw_ghost(canvas, &self.frames[tick.min(self.frames.len() - 1)], corner, tick as u32);
    }
}
