//! The screen after a game's last level: fireworks over a hill, the pages of the game's ending
//! text, and then the total score.

use glam::ivec2;
use snap8::collide::PX;
use snap8::level::Ticks;
use snap8::sim::{Buttons, World};

use super::scenery::{draw_logo, themed_world};
use super::story::Pages;
use crate::app::context::{Context, Next, Score, Screen};
use crate::app::gfx::{Color, PICTURE, noise};
use crate::app::input::{Input, Nav};
use crate::app::ui::ROW_HEIGHT;
use crate::app::view::View;
use crate::content::game::Game;

const HILL_LEVEL: &str = "\
.......PF.......
....((####))....
,,((########)),,
################";
/// Input is ignored for this long, so that the last jump of the game does not skip the ending.
const IGNORE_INPUT_TICKS: Ticks = 90;
const FIREWORK_EVERY: Ticks = 45;

pub struct Ending {
    total: Score,
    pages: Pages,
    world: World,
    view: View,
}

impl Ending {
    /// The hill takes the theme of the game's last level.
    pub fn new(game: &Game, total: Score) -> Ending {
        let world = themed_world(HILL_LEVEL, &game.levels[game.levels.len() - 1]);
        Ending { total, pages: Pages::default(), view: View::new(&world), world }
    }

    /// Whether the player has turned past the last page of the ending text.
    fn is_read(&self, ctx: &Context) -> bool {
        self.pages.is_over(&ctx.game.manifest.ending, ctx.display.viewport())
    }
}

impl Screen for Ending {
    fn frame(&mut self, ctx: &mut Context, input: &Input) -> Next {
        if self.world.tick() <= IGNORE_INPUT_TICKS {
            return Next::Stay;
        }
        if !self.is_read(ctx) {
            self.pages.turn(ctx, input);
            return Next::Stay;
        }
        let leaves = input.navs.iter().any(|nav| matches!(nav, Nav::Confirm | Nav::Back));
        if leaves || input.click().is_some() { Next::Back } else { Next::Stay }
    }

    fn tick(&mut self, _: &mut Context, _: Buttons) {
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
            let side = if tick.is_multiple_of(2) { 14 } else { PICTURE.x - 14 };
            let at = ivec2(side, 20 + noise(tick as i32, 0) as i32 % 60);
            self.view.celebrate((self.view.corner() + at) * PX);
        }
    }

    fn draw(&self, ctx: &mut Context) {
        let is_read = self.is_read(ctx);
        let canvas = ctx.display.canvas_of(PICTURE);
        self.view.draw(canvas, &self.world);
        draw_logo(canvas, &ctx.game, 14);
        if !is_read {
            return self.pages.show(&ctx.game.manifest.ending, &mut ctx.display);
        }
        // The total covers the levels played since the title screen.
        let (_, below) =
            self.total.draw(canvas, "you made it!", &[("time", self.total.ticks)], 30, ROW_HEIGHT);
        let plural = if self.total.levels == 1 { "" } else { "s" };
        canvas.centred(&format!("over {} level{plural}", self.total.levels), below, Color::Blue);
        if self.world.tick() > IGNORE_INPUT_TICKS {
            canvas.centred("thanks for playing", 121, Color::White);
        }
        ctx.display.show();
    }
}
