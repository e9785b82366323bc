//! The game that the window shows, kept in step with its files.

use std::collections::BTreeSet;
use std::rc::Rc;

use glam::{Vec2, ivec2};

use super::Context;
use crate::app::gfx::{Color, Rect, Viewport, use_art, window_pen};
use crate::app::saves::{Progress, Saved};
use crate::app::ui::{Lines, Place, note_size, wrapped};
use crate::content::game::{Game, Role};
use crate::content::sprites::Sprites;
use crate::platform::print_message;

impl Context {
    /// Turns to another game, with its own look, tunes and progress.
    pub fn set_game(&mut self, game: Rc<Game>) {
        use_art(&Sprites::default());
        self.sound.own_tunes.clear();
        self.game = game;
        self.open_progress();
        self.reread_game();
    }

    /// Takes in any save to the game's files, but for those of a level's own text.
    pub fn follow_game(&mut self) {
        if self.watcher.poll(self.now) {
            self.reread_game();
        }
    }

    /// Whichever part cannot be read stays as it was, and `game_fault` says why.
    pub fn reread_game(&mut self) {
        let (mut tried, old) = (Vec::new(), self.game.clone());
        let mut faults = Vec::new();
        faults.extend(old.reread(&mut tried).map(|game| self.game = Rc::new(game)).err());
        faults.extend(old.sprites(&mut tried).map(|sprites| use_art(&sprites)).err());
        faults.extend(old.tunes(&mut tried).map(|tunes| self.sound.own_tunes = tunes).err());
        self.watcher.follow(if old.is_on_disk() { &tried } else { &[] });
        if self.game.id != old.id {
            self.open_progress();
        }
        let found = self.progress.strays(&self.game);
        if !found.is_empty() {
            let problems = self.progress.change(move |progress| progress.take_in(&found));
            self.warn(&problems.join("\n"));
        }
        let fault = faults.first().map(ToString::to_string);
        if fault != self.game_fault {
            fault.iter().for_each(print_message);
        }
        self.game_fault = fault;
        if self.game.role == Role::Making {
            self.show_warnings(self.game.warnings.clone());
        }
    }

    /// Tells those that are new since the last time. The window has room for only the start.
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
        let mut problems = Vec::new();
        self.progress.retry();
        self.progress = Saved::open_at(Progress::slot(&self.game), &mut problems);
        self.warn(&problems.join("\n"));
    }
}

/// Why the newest save of `what` was not taken.
pub fn fault_words(what: &str, error: &str) -> Lines {
    let color = |line: &str| match line.trim_start() {
        "^" => Color::Red,
        _ if line.starts_with("help:") => Color::Yellow,
        _ => Color::White,
    };
    let rest = error.lines().map(|line| (line.into(), color(line)));
    let heading = format!("This {what} cannot be read. Mend it and save again.");
    [(heading, Color::Red)].into_iter().chain(rest).collect()
}

/// Draws [`fault_words`] across the top of `viewport`.
pub fn draw_fault(viewport: Viewport, words: &Lines) {
    let place = Place { area: viewport.area, anchor: Vec2::ZERO, scale: viewport.text_scale() };
    let lines =
        words.iter().flat_map(|(text, color)| wrapped(text, place.columns(), *color)).collect();
    let ground = ivec2(viewport.area.size.x, note_size(&lines, place.scale).y);
    window_pen().fill(Rect { size: ground, ..viewport.area }, Color::Black);
    place.draw(&lines);
}
