//! Draws the play screen from back to front: the level, the HUD, any menu or results, and then the
//! overlay or the *notices*: text such as the level's name, a sign or the solver's verdict.

use snap8::level::Ticks;
use snap8::sim::Status;

use super::hud::{self, WIPE_TICKS};
use super::{CLEARED_TICKS, Mode, Play, PlayKind, RESULTS_DELAY};
use crate::app::context::Context;
use crate::app::gfx::{CELL, Canvas, Color, PICTURE, Rect, to_pixels};
use crate::app::ui::ROW_HEIGHT;

impl Play {
    pub(super) fn draw_all(&self, ctx: &mut Context) {
        let (menu, pause_button) = (self.menu(ctx.can_go_back), self.pause_button(ctx));
        let prompts = ctx.prompts();
        let layout = self.overlay_layout(ctx).zip(self.attempt.history.as_ref());
        self.draw_level(ctx);
        let canvas = &mut ctx.display.canvas;
        // The areas of any menu or results, which the notices try not to cover.
        let mut panels = Vec::new();
        match self.mode {
            Mode::Playing if self.is_unfocused => canvas.centred("paused", 2, Color::White),
            Mode::Playing if ctx.shows_overlay => {}
            Mode::Playing => hud::draw_wipe(canvas, self.wipe_ticks),
            Mode::Paused(_) => {
                panels.extend(self.draw_pause(canvas, &menu, prompts, ctx.game.kind))
            }
            Mode::Cleared { ticks, is_record } => {
                panels.extend(self.draw_cleared(canvas, ticks, is_record))
            }
            Mode::Finished(_) => panels.push(self.draw_finished(canvas, &menu)),
        }
        pause_button.draw(canvas, None);
        if let Some((layout, history)) = layout {
            let tint = Color::Black.faded(if self.shows_hitboxes() { 0.45 } else { 0.0 });
            ctx.display.show_under(tint, layout.picture);
            self.draw_overlay(layout, history, ctx);
        } else {
            let viewport = ctx.display.show();
            self.draw_notices(ctx, viewport, &panels);
        }
    }

    fn draw_level(&self, ctx: &mut Context) {
        let (view, world) = (&self.attempt.view, self.attempt.world());
        let best =
            self.best.as_ref().filter(|_| ctx.options.ghost && world.status() == Status::Playing);
        let ghost = best.and_then(|best| best.states.get(self.attempt.run_ticks() as usize));
        let now = ctx.now;
        let draw_ghosts_and_solver = |canvas: &mut Canvas| {
            ghost.iter().for_each(|ghost| view.draw_ghost(canvas, world, ghost));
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

    /// The y for a results box: in the half of the picture that the player is not in.
    pub(super) fn panel_top(&self) -> i32 {
        if self.player_area().pos.y > PICTURE.y / 2 + CELL { CELL + 2 } else { PICTURE.y / 2 - 2 }
    }

    /// Draws the results and the closing wipe, `ticks` after a win. Returns the results' area, once
    /// they are shown.
    fn draw_cleared(&self, canvas: &mut Canvas, ticks: Ticks, is_record: bool) -> Option<Rect> {
        let results = (ticks >= RESULTS_DELAY).then(|| {
            let title = if is_record { "new best!" } else { "clear!" };
            let mut tries = vec![("last try", self.attempt.run_ticks())];
            tries.extend(self.best.as_ref().map(|best| ("best try", best.ticks())));
            let disqualification =
                self.attempt.disqualification.filter(|_| self.kind == PlayKind::Game);
            let reason_rows = 2 * disqualification.iter().len() as i32;
            let top = self
                .panel_top()
                .min(PICTURE.y - 46 - (tries.len() as i32 + reason_rows) * ROW_HEIGHT);
            let (area, below) = self.score().draw(canvas, title, &tries, top, reason_rows);
            if let Some(disqualification) = disqualification {
                canvas.centred("this try sets no best:", below, Color::Orange);
                canvas.centred(disqualification.reason(), below + ROW_HEIGHT, Color::Orange);
            }
            area
        });
        if self.playlist.neighbour(1).is_some() || self.kind == PlayKind::Game {
            hud::draw_wipe(canvas, (ticks + WIPE_TICKS).saturating_sub(CLEARED_TICKS));
        }
        results
    }
}
