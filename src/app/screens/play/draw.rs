//! Draws the play screen from back to front: the level, the HUD, any bubbles, menu or results, and
//! then the overlay or the *notices*: a maker's messages, such as the solver's verdict.

use snap8::sim::Status;

use super::{Mode, Play, PlayKind, hud};
use crate::app::context::Context;
use crate::app::gfx::{Canvas, Color, PICTURE, Rect, Viewport, to_pixels, window_pen};
use crate::app::ui::callout::picture_beside_callout;

impl Play {
    pub(super) fn draw_all(&self, ctx: &mut Context) {
        let (menu, pause_button) = (self.menu(ctx), self.pause_button(ctx));
        let prompts = ctx.prompts();
        let layout = self.overlay_layout(ctx).zip(self.attempt.history.as_ref());
        self.draw_level(ctx);
        let canvas = &mut ctx.display.canvas;
        let bubbles = || self.speech.bubbles().filter(|_| self.is_speaking());
        bubbles().for_each(|(bubble, pose)| bubble.draw_on(canvas, pose));
        // The areas of any bubbles, menu or results, which the notices try not to cover.
        let mut panels: Vec<_> = self.speech.areas().filter(|_| self.is_speaking()).collect();
        match self.mode {
            Mode::Playing if self.is_unfocused => canvas.centred("paused", 2, Color::White),
            Mode::Playing if ctx.shows_overlay => {}
            Mode::Playing => hud::draw_wipe(canvas, self.wipe_ticks),
            Mode::Paused(_) => {
                panels.extend(self.draw_pause(canvas, &menu, prompts, ctx.game.kind))
            }
            Mode::Cleared { .. } => panels.extend(self.draw_cleared(canvas, prompts)),
            // The game's ending takes over in the next frame.
            Mode::Finished(_) if self.kind == PlayKind::Game => {
                hud::draw_wipe(canvas, hud::WIPE_TICKS)
            }
            Mode::Finished(_) => panels.push(self.draw_finished(canvas, &menu)),
        }
        pause_button.draw(canvas, None);
        if let Some((layout, history)) = layout {
            let tint = Color::Black.faded(if self.shows_hitboxes() { 0.45 } else { 0.0 });
            ctx.display.show_under(tint, layout.picture);
            bubbles().for_each(|(bubble, pose)| bubble.draw_over(layout.picture, pose));
            self.draw_overlay(layout, history, ctx);
        } else {
            let beside_panel = self.beside_feel_panel();
            match beside_panel.map(|(_, picture)| picture).or_else(|| self.beside_notices(ctx)) {
                Some(picture) => ctx.display.show_under(Color::CLEAR, picture),
                None => _ = ctx.display.show(),
            }
            let viewport = ctx.display.viewport();
            bubbles().for_each(|(bubble, pose)| bubble.draw_over(viewport, pose));
            self.draw_notices(ctx, viewport, &panels);
            if beside_panel.is_some() {
                self.draw_feel_panel(ctx);
            }
        }
    }

    /// Where the picture goes while there is a verdict or a load error to show beside it. The other
    /// notices are brief, and do not move it.
    fn beside_notices(&self, ctx: &Context) -> Option<Viewport> {
        let has_verdict = self.solver_view.analysis.level_query().is_some();
        picture_beside_callout(window_pen().clip.size)
            .filter(|_| has_verdict || self.load_error(ctx).is_some())
    }

    fn draw_level(&self, ctx: &mut Context) {
        let (view, world) = (&self.attempt.view, self.attempt.world());
        let best =
            self.best.as_ref().filter(|_| ctx.options.ghost && world.status() == Status::Playing);
        let ghost = best.and_then(|best| best.at(self.attempt.run_ticks()));
        let now = ctx.now;
        let draw_ghosts_and_solver = |canvas: &mut Canvas| {
            if let Some(ghost) = ghost {
                // Where the level has its platform in the same place, that hides the outline.
                if let Some(body) = ghost.support {
                    let pos = to_pixels(body.pos) - view.corner();
                    canvas.outline(Rect { pos, size: to_pixels(body.size) }, Color::Silver);
                }
                view.draw_ghost(canvas, world, &ghost.player);
            }
            self.solver_view.draw(canvas, view.corner(), now);
        };
        let imported_art = self.live_level.imported_art.as_ref().filter(|_| ctx.shows_imported_art);
        let scale = self.ui_space(ctx).0.scale;
        let canvas = ctx.display.canvas_of(PICTURE);
        ctx.display.map_image =
            view.draw_in(imported_art, canvas, world, scale, &draw_ghosts_and_solver);
        hud::draw_counts(
            &mut ctx.display.canvas,
            world,
            self.live_level.total_coins,
            self.player_area(),
        );
    }

    /// The player's hitbox, in canvas pixels.
    pub(super) fn player_area(&self) -> Rect {
        let body = self.attempt.world().player().body;
        Rect { pos: to_pixels(body.pos) - self.attempt.view.corner(), size: to_pixels(body.size) }
    }
}
