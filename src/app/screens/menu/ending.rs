//! The end of the campaign: a dune at sunset, fireworks, and the figures for the journey.

use glam::ivec2;
use snap8::collide::PX;
use snap8::level::{Level, Ticks};
use snap8::sim::{Buttons, World};

use super::title::draw_logo;
use crate::app::gfx::{Ink, SCREEN, noise};
use crate::app::input::{Input, Nav};
use crate::app::shell::{Next, Score, Screen, Shell};
use crate::app::view::View;

const SCENERY: &str = "\
theme: shore
.......PF.......
....((####))....
,,((########)),,
################";
/// Keys are ignored for this long, so that the last jump of the game does not skip the ending.
const LINGER: Ticks = 90;
const FIREWORK_EVERY: Ticks = 45;

pub struct Ending {
    total: Score,
    world: World,
    view: View,
}

impl Ending {
    pub fn new(total: Score) -> Ending {
        let world = World::new(Level::parse(SCENERY).expect("the ending's scenery is a level"));
        Ending { total, view: View::new(&world), world }
    }
}

impl Screen for Ending {
    fn frame(&mut self, _: &mut Shell, input: &Input) -> Next {
        let leaves = input.navs.iter().any(|nav| matches!(nav, Nav::Confirm | Nav::Back));
        let leaves = leaves || input.click().is_some();
        if leaves && self.world.tick() > LINGER { Next::Back } else { Next::Stay }
    }

    fn tick(&mut self, _: &mut Shell, _: Buttons) {
        let tick = self.world.tick();
        // A few steps to raise the flag, then jumps for joy.
        let buttons = match tick {
            30..38 => Buttons::RIGHT,
            60.. if tick % 60 < 3 => Buttons::JUMP,
            _ => Buttons::NONE,
        };
        let events = self.world.step(buttons);
        self.view.tick(&self.world, &events);
        if tick.is_multiple_of(FIREWORK_EVERY) {
            let side = if tick.is_multiple_of(2) { 14 } else { SCREEN.x - 14 };
            let at = ivec2(side, 20 + noise(tick as i32, 0) as i32 % 60);
            self.view.celebrate((self.view.corner() + at) * PX);
        }
    }

    fn draw(&self, shell: &mut Shell) {
        let canvas = shell.display.canvas_of(SCREEN);
        self.view.draw(canvas, &self.world);
        draw_logo(canvas, 6);
        // The figures are those of the levels played since the title screen.
        let below = self.total.draw(canvas, "you made it!", &[], 27, 1);
        let plural = if self.total.levels == 1 { "" } else { "s" };
        canvas.centred(&format!("over {} level{plural}", self.total.levels), below, Ink::Blue);
        if self.world.tick() > LINGER {
            canvas.centred("thanks for playing", 121, Ink::White);
        }
        shell.display.show();
    }
}
