//! Hot reloading: keeps the [`Context`]'s game, sprites, tunes and progress up to date with the
//! game's files, and shows the error when they cannot be loaded.

use std::collections::BTreeSet;
use std::rc::Rc;

use glam::{Vec2, ivec2};
use macroquad::miniquad::date;

use super::Context;
use crate::analysis::Survey;
use crate::app::gfx::{Color, Rect, Viewport, use_art, window_pen};
use crate::app::saves::{Progress, Saved};
use crate::app::ui::{Lines, TextPlacement, text_block_size, wrapped};
use crate::content::game::{Game, GameKind};
use crate::content::sprites::Sprites;
use crate::platform::print_message;

impl Context {
    /// Switches to another game, with its own sprites, tunes and progress.
    pub fn set_game(&mut self, game: Rc<Game>) {
        use_art(&Sprites::default());
        self.sound.own_tunes.clear();
        self.game = game;
        self.open_progress();
        self.reload_game();
    }

    /// Reloads the game if one of its files has changed. A change to a level's own text is left to
    /// the screen that has the level open.
    pub fn reload_game_if_changed(&mut self) {
        if self.watcher.poll(self.now) {
            self.reload_game();
        }
    }

    /// Reloads the manifest and list of levels, the sprites and the tunes. A part that fails keeps
    /// its old version, and the first error goes into `game_error`.
    pub fn reload_game(&mut self) {
        let (mut files_to_watch, old) = (Vec::new(), self.game.clone());
        let mut errors = Vec::new();
        errors.extend(old.reread(&mut files_to_watch).map(|game| self.game = Rc::new(game)).err());
        errors.extend(old.sprites(&mut files_to_watch).map(|sprites| use_art(&sprites)).err());
        errors
            .extend(old.tunes(&mut files_to_watch).map(|tunes| self.sound.own_tunes = tunes).err());
        self.watcher.watch(if old.is_on_disk() { &files_to_watch } else { &[] });
        self.surveys.of(&self.game).set_game(&self.game);
        if self.game.id != old.id {
            self.open_progress();
        }
        // A level that has been renamed keeps its record.
        let found = self.progress.orphaned_records(&self.game);
        if !found.is_empty() {
            let errors = self.progress.change(move |progress| progress.adopt_records(&found));
            self.warn(&errors.join("\n"));
        }
        let error = errors.first().map(ToString::to_string);
        if error != self.game_error {
            error.iter().for_each(print_message);
        }
        self.game_error = error;
        // Warnings are for the game's author, not for its players.
        if self.game.kind == GameKind::Project {
            self.show_warnings(self.game.warnings.clone());
        }
    }

    /// Lets the survey of `game`'s levels work, unless one has had its share of this frame.
    pub fn update_survey(&mut self, game: &Rc<Game>) -> &Survey {
        let survey = self.surveys.of(game);
        if self.surveyed_at.replace(self.now) != Some(self.now) {
            survey.update(date::now);
        }
        survey
    }

    /// Prints the warnings that are new since the last reload, and shows their start as a toast.
    fn show_warnings(&mut self, warnings: Vec<String>) {
        let old = std::mem::replace(&mut self.game_warnings, warnings);
        let old: BTreeSet<_> = old.iter().collect();
        let new = self.game_warnings.iter().filter(|warning| !old.contains(warning));
        let message = new.cloned().collect::<Vec<_>>().join("\n");
        if !message.is_empty() {
            print_message(&message);
            self.notify_briefly(&message);
        }
    }

    /// Shows as much of a message as a toast has room for.
    pub fn notify_briefly(&mut self, message: &str) {
        const MAX_CHARS: usize = 300;
        let rest = if message.chars().count() > MAX_CHARS { "…" } else { "" };
        self.notify(&format!("{message:.MAX_CHARS$}{rest}"));
    }

    fn open_progress(&mut self) {
        let mut errors = Vec::new();
        // The last chance to save any of the old progress that could not be saved before.
        self.progress.retry_save();
        self.progress = Saved::open_at(Progress::save_path(&self.game), &mut errors);
        self.warn(&errors.join("\n"));
    }
}

/// The coloured lines that report a load error. `what` is "game" or "level".
pub fn load_error_lines(what: &str, error: &str) -> Lines {
    let color = |line: &str| match line.trim_start() {
        "^" => Color::Red,
        _ if line.starts_with("help:") => Color::Yellow,
        _ => Color::White,
    };
    let rest = error.lines().map(|line| (line.into(), color(line)));
    let heading = format!("This {what} cannot be read. Mend it and save again.");
    [(heading, Color::Red)].into_iter().chain(rest).collect()
}

/// Draws [`load_error_lines`] across the top of `viewport`.
pub fn draw_load_error(viewport: Viewport, text_lines: &Lines) {
    let placement =
        TextPlacement { area: viewport.area, anchor: Vec2::ZERO, scale: viewport.text_scale() };
    let lines = text_lines
        .iter()
        .flat_map(|(text, color)| wrapped(text, placement.columns(), *color))
        .collect();
    let background = ivec2(viewport.area.size.x, text_block_size(&lines, placement.scale).y);
    window_pen().fill(Rect { size: background, ..viewport.area }, Color::Black);
    placement.draw(&lines);
}
