//! A game's first screen: its name, and a short list.

use std::rc::Rc;

use glam::ivec2;
use macroquad::input::KeyCode;
use snap8::sim::Buttons;

use super::scenery::{Scenery, draw_line, draw_logo};
use crate::app::IN_BROWSER;
use crate::app::gfx::{Area, Ink, SCREEN};
use crate::app::input::{Input, Nav};
use crate::app::shell::{Destination, Next, Playlist, Screen, Shell};
use crate::app::ui::{Choice, Cursor, Panel};
use crate::platform::game::{Game, Role};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Item {
    Play,
    Levels,
    Editor,
    Lab,
    Options,
    Quit,
}

/// The row of the author's name.
const CREDIT: i32 = 33;

pub struct Title {
    cursor: Cursor,
    /// The version that `scenery` was made for.
    game: Rc<Game>,
    scenery: Scenery,
}

impl Title {
    pub fn new(game: &Rc<Game>) -> Title {
        Title { cursor: Cursor::default(), game: game.clone(), scenery: Scenery::of(game) }
    }

    fn items(&self) -> Vec<Item> {
        let all = [Item::Play, Item::Levels, Item::Editor, Item::Lab, Item::Options, Item::Quit];
        let is_shown = |item: &Item| match item {
            Item::Editor => self.game.role != Role::Shipped,
            Item::Lab => self.game.role == Role::Campaign,
            // A web page cannot quit.
            Item::Quit => !IN_BROWSER,
            _ => true,
        };
        all.into_iter().filter(is_shown).collect()
    }

    /// It is lower where there may be an author's name above it.
    fn first_row(&self) -> Area {
        let top = if self.game.role == Role::Campaign { 33 } else { 45 };
        Area::new(39, top, 50, 9)
    }

    fn list(&self, shell: &Shell) -> Panel<Choice> {
        let has_begun =
            self.game.levels.iter().any(|it| shell.progress.levels.contains_key(&it.key));
        let label = |item: &Item| match item {
            Item::Play if has_begun => "continue".into(),
            _ => format!("{item:?}").to_lowercase(),
        };
        self.cursor.list(&self.items().iter().map(label).collect::<Vec<_>>(), self.first_row())
    }
}

/// The page keeps the player's levels, and opens the editor on one of them.
#[cfg(target_arch = "wasm32")]
fn edit(_: &mut Shell, _: usize) -> Next {
    crate::platform::bridge::ask("editor", "");
    Next::Stay
}

/// Opens a maker's level. From the campaign it is always the same file of the player's own, so the
/// way back to the level is the way that led to it.
#[cfg(not(target_arch = "wasm32"))]
fn edit(shell: &mut Shell, index: usize) -> Next {
    use crate::platform::source::Source;
    use crate::platform::{files, store};
    if shell.game.role == Role::Making {
        return Next::Push(Destination::EditFile(shell.game.levels[index].source.clone()));
    }
    let path = store::own_level();
    shell.notify(&format!("your level is kept in {}", files::shown(&path)));
    Next::Push(Destination::EditFile(Source { path, ..Source::default() }))
}

impl Screen for Title {
    fn frame(&mut self, shell: &mut Shell, input: &Input) -> Next {
        if !Rc::ptr_eq(&self.game, &shell.game) {
            *self = Title { cursor: self.cursor, ..Title::new(&shell.game) };
        }
        shell.sound.title_music(self.scenery.world.level().theme());
        shell.hitboxes ^= input.pressed(KeyCode::H);
        let (list, board) = (self.list(shell), shell.board());
        let nav = self.cursor.steer(input, &list, board, &mut shell.sound);
        let item = match (nav, self.items()[self.cursor.0]) {
            // Right confirms, so that the arrows alone can start a game, but it never quits.
            (Some(Nav::Right), Item::Quit) => return Next::Stay,
            (Some(Nav::Confirm | Nav::Right), item) => item,
            _ => return Next::Stay,
        };
        let mut levels = self.game.levels.iter();
        let index = levels.position(|it| !shell.progress.levels.contains_key(&it.key)).unwrap_or(0);
        match item {
            Item::Play => self.open_level(shell, index),
            Item::Levels => Next::Push(Destination::Levels(Playlist::of(&self.game, index))),
            Item::Editor => edit(shell, index),
            Item::Lab => Next::Push(Destination::Lab),
            Item::Options => Next::Push(Destination::Options),
            Item::Quit => Next::Quit,
        }
    }

    fn open_level(&mut self, shell: &mut Shell, index: usize) -> Next {
        let has_story = index == 0 && !shell.game.manifest.story.is_empty();
        Next::Push(if has_story { Destination::Story } else { Destination::Game(index) })
    }

    fn tick(&mut self, _: &mut Shell, _: Buttons) {
        self.scenery.tick();
    }

    fn draw(&self, shell: &mut Shell) {
        let list = self.list(shell);
        let help = shell.prompts().menu();
        let canvas = shell.display.canvas_of(SCREEN);
        self.scenery.draw(canvas);
        draw_logo(canvas, &self.game, 16);
        let size = self.first_row().size * ivec2(1, list.widgets.len() as i32);
        canvas.panel(Area { size, ..self.first_row() }.grown(3), Ink::White);
        list.draw(canvas, None);
        canvas.centred(&help, 120, Ink::White);
        let viewport = shell.display.show();
        let author = &self.game.manifest.author;
        if !author.is_empty() {
            draw_line(viewport, &format!("by {author}"), CREDIT, Ink::White);
        }
    }
}
