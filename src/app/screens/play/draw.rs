//! The picture of the play screen, from the back to the front.

use glam::ivec2;
use snap8::level::Ticks;
use snap8::sim::{Buttons, Status};

use super::hud::{self, WIPE_TICKS};
use super::keys::{Action, KEYS};
use super::{CHEER_TICKS, CLEARED_TICKS, Mode, Play, Purpose};
use crate::app::clock::Seconds;
use crate::app::gfx::{Area, CELL, CHAR, Canvas, Ink, SCREEN, to_pixels};
use crate::app::input::{Prompts, with_arrows};
use crate::app::saves::Options;
use crate::app::shell::Shell;
use crate::app::ui::{Cursor, ROW};

impl Play {
    pub(super) fn draw_all(&self, shell: &mut Shell) {
        let labels: Vec<_> = self.items(shell.can_go_back).iter().map(|item| item.0).collect();
        let prompts = shell.prompts();
        let canvas = shell.display.canvas_of(SCREEN);
        self.draw_level(canvas, &shell.options, shell.now);
        match self.mode {
            Mode::Playing if self.is_away => canvas.centred("paused", 2, Ink::White),
            Mode::Playing if shell.hitboxes => {}
            Mode::Playing => hud::draw_wipe(canvas, self.wipe),
            Mode::Paused(cursor) => self.draw_pause(canvas, prompts, cursor, &labels),
            Mode::Cleared { ticks, is_record } => self.draw_cleared(canvas, ticks, is_record),
            Mode::Finished(cursor) => {
                let has_won = self.attempt.world().status() == Status::Won;
                let title = if has_won { "finished!" } else { "end of the replay" };
                let top = (self.total + self.score()).draw(canvas, title, &[], self.panel_top(), 2);
                cursor.list(&labels, top + 1).draw(canvas, None);
            }
        }
        let viewport = match self.overlay_layout(shell).zip(self.attempt.story.as_ref()) {
            Some((layout, story)) => {
                shell.display.show_at(layout.picture);
                self.draw_overlay(&layout, story, shell);
                layout.picture
            }
            None => shell.display.show(),
        };
        self.draw_notices(shell, viewport);
    }

    fn draw_level(&self, canvas: &mut Canvas, options: &Options, now: Seconds) {
        let (view, world) = (&self.attempt.view, self.attempt.world());
        if self.live.has_own_art() {
            canvas.fill(canvas.area(), Ink::Black);
            view.draw_tiles(canvas, world, |cell| self.live.own_sprite(cell));
        } else {
            view.draw_scenery(canvas, world);
        }
        let best =
            self.best.as_ref().filter(|_| options.ghost && world.status() == Status::Playing);
        if let Some(ghost) =
            best.and_then(|best| best.frames.get(self.attempt.run_ticks() as usize))
        {
            view.draw_ghost(canvas, ghost);
        }
        self.advisor.draw(canvas, view.corner(), now);
        view.draw_actors(canvas, world);
        hud::draw_counts(canvas, world, self.live.total_coins);
    }

    /// How far down the screen the player is.
    fn player_height(&self) -> i32 {
        to_pixels(self.attempt.world().player().body.pos).y - self.attempt.view.corner().y
    }

    /// Where a box of figures does not hide the player.
    fn panel_top(&self) -> i32 {
        if self.player_height() > SCREEN.y / 2 + CELL { CELL } else { SCREEN.y / 2 - 2 }
    }

    fn draw_pause(&self, canvas: &mut Canvas, prompts: Prompts, cursor: Cursor, labels: &[&str]) {
        canvas.dim(canvas.area());
        canvas.panel(Area::new(26, 8, 76, 50), Ink::White);
        canvas.centred("paused", 13, Ink::Yellow);
        cursor.list(labels, 23).draw(canvas, None);
        canvas.fill(Area::new(0, 68, SCREEN.x, SCREEN.y), Ink::Black);
        canvas.centred(
            &prompts.moves(self.live.start.level().tuning().abilities.dash),
            72,
            Ink::White,
        );
        let drop = with_arrows(&prompts.fill("{down} drop through a platform"));
        canvas.centred(&drop, 80, Ink::White);
        let has_others = self.entries.len() > 1 || self.live.loaded.levels.len() > 1;
        let rows = KEYS.0.iter().filter(|row| {
            row.2.iter().all(|(shortcut, action)| {
                prompts.bindings.buttons(shortcut.key) == Buttons::NONE
                    && (has_others || !matches!(action, Action::Skip(_)))
            })
        });
        for (row, index) in rows.zip(0..) {
            let at = ivec2(5, 91) + ivec2(index % 2 * 64, index / 2 * CHAR.y);
            canvas.text(&format!("{} {}", row.0, row.1), at, Ink::Silver);
        }
    }

    fn draw_cleared(&self, canvas: &mut Canvas, ticks: Ticks, is_record: bool) {
        if ticks >= CHEER_TICKS {
            let title = if is_record { "new best!" } else { "clear!" };
            let mut tries = vec![("last try", self.attempt.run_ticks())];
            tries.extend(self.best.as_ref().map(|best| ("best try", best.ticks())));
            let assist = self.attempt.assist.filter(|_| self.purpose == Purpose::Campaign);
            let rows = 2 * assist.iter().len() as i32;
            let top = self.panel_top().min(SCREEN.y - 46 - (tries.len() as i32 + rows) * ROW);
            let below = self.score().draw(canvas, title, &tries, top, rows);
            if let Some(assist) = assist {
                canvas.centred("this try sets no best:", below, Ink::Orange);
                canvas.centred(assist.reason(), below + ROW, Ink::Orange);
            }
        }
        if self.index + 1 < self.entries.len() || self.purpose == Purpose::Campaign {
            hud::draw_wipe(canvas, (ticks + WIPE_TICKS).saturating_sub(CLEARED_TICKS));
        }
    }
}
