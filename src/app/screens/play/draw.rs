//! The picture of the play screen, from the back to the front.

use snap8::level::Ticks;
use snap8::sim::Status;

use super::hud::{self, WIPE_TICKS};
use super::{CHEER_TICKS, CLEARED_TICKS, Mode, Play, Purpose};
use crate::app::gfx::{Area, CELL, Canvas, Ink, SCREEN, to_pixels};
use crate::app::shell::Shell;
use crate::app::ui::ROW;

impl Play {
    pub(super) fn draw_all(&self, shell: &mut Shell) {
        let (menu, pause_button) = (self.menu(shell.can_go_back), self.pause_button(shell));
        let prompts = shell.prompts();
        let layout = self.overlay_layout(shell).zip(self.attempt.story.as_ref());
        self.draw_level(shell);
        let canvas = &mut shell.display.canvas;
        let mut panels = Vec::new();
        match self.mode {
            Mode::Playing if self.is_away => canvas.centred("paused", 2, Ink::White),
            Mode::Playing if shell.hitboxes => {}
            Mode::Playing => hud::draw_wipe(canvas, self.wipe),
            Mode::Paused(_) => {
                panels.extend(self.draw_pause(canvas, &menu, prompts, shell.game.role))
            }
            Mode::Cleared { ticks, is_record } => {
                panels.extend(self.draw_cleared(canvas, ticks, is_record))
            }
            Mode::Finished(_) => panels.push(self.draw_finished(canvas, &menu)),
        }
        pause_button.draw(canvas, None);
        if let Some((layout, story)) = layout {
            let veil = Ink::Black.faded(if self.shows_lines() { 0.33 } else { 0.0 });
            shell.display.show_under(veil, layout.picture);
            self.draw_overlay(layout, story, shell);
        } else {
            let viewport = shell.display.show();
            self.draw_notices(shell, viewport, &panels);
        }
    }

    fn draw_level(&self, shell: &mut Shell) {
        let (view, world) = (&self.attempt.view, self.attempt.world());
        let best =
            self.best.as_ref().filter(|_| shell.options.ghost && world.status() == Status::Playing);
        let ghost = best.and_then(|best| best.frames.get(self.attempt.run_ticks() as usize));
        let now = shell.now;
        let aids = |canvas: &mut Canvas| {
            ghost.iter().for_each(|ghost| view.draw_ghost(canvas, world, ghost));
            self.advisor.draw(canvas, view.corner(), now);
        };
        let own_art = self.live.own_art.as_ref().filter(|_| shell.shows_own_art);
        let scale = self.board(shell).0.scale;
        let canvas = shell.display.canvas_of(SCREEN);
        shell.display.scene = view.draw_in(own_art, canvas, world, scale, &aids);
        hud::draw_counts(
            &mut shell.display.canvas,
            world,
            self.live.total_coins,
            self.player_area(),
        );
    }

    /// Where in the picture the player is.
    pub(super) fn player_area(&self) -> Area {
        let body = self.attempt.world().player().body;
        Area { pos: to_pixels(body.pos) - self.attempt.view.corner(), size: to_pixels(body.size) }
    }

    /// Where a box of figures does not hide the player.
    pub(super) fn panel_top(&self) -> i32 {
        if self.player_area().pos.y > SCREEN.y / 2 + CELL { CELL + 2 } else { SCREEN.y / 2 - 2 }
    }

    /// Gives the area of the results, once they are shown.
    fn draw_cleared(&self, canvas: &mut Canvas, ticks: Ticks, is_record: bool) -> Option<Area> {
        let results = (ticks >= CHEER_TICKS).then(|| {
            let title = if is_record { "new best!" } else { "clear!" };
            let mut tries = vec![("last try", self.attempt.run_ticks())];
            tries.extend(self.best.as_ref().map(|best| ("best try", best.ticks())));
            let assist = self.attempt.assist.filter(|_| self.purpose == Purpose::Game);
            let rows = 2 * assist.iter().len() as i32;
            let top = self.panel_top().min(SCREEN.y - 46 - (tries.len() as i32 + rows) * ROW);
            let (area, below) = self.score().draw(canvas, title, &tries, top, rows);
            if let Some(assist) = assist {
                canvas.centred("this try sets no best:", below, Ink::Orange);
                canvas.centred(assist.reason(), below + ROW, Ink::Orange);
            }
            area
        });
        if self.playlist.neighbour(1).is_some() || self.purpose == Purpose::Game {
            hud::draw_wipe(canvas, (ticks + WIPE_TICKS).saturating_sub(CLEARED_TICKS));
        }
        results
    }
}
