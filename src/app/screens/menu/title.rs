//! A game's title screen: its logo and the main menu. It is at the bottom of the stack while a game
//! is open.

use std::rc::Rc;

use glam::ivec2;
use macroquad::input::KeyCode;
use snap8::sim::Buttons;

use super::scenery::{Scenery, draw_logo, show_with_lines};
use crate::app::IN_BROWSER;
use crate::app::context::{Context, Destination, Next, Playlist, Screen};
use crate::app::gfx::{Color, PICTURE, Rect};
use crate::app::input::{Input, Nav};
use crate::app::saves::Progress;
use crate::app::ui::{MenuClick, MenuCursor, Panel, row_height};
use crate::content::game::{Game, GameKind};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Item {
    Play,
    Levels,
    Editor,
    Lab,
    Options,
    Quit,
}

/// The y of the author's name.
const AUTHOR_Y: i32 = 33;
/// The y of the line of help.
const HELP_Y: i32 = 120;

pub struct Title {
    cursor: MenuCursor,
    /// The version of the game that `scenery` was made for.
    game: Rc<Game>,
    scenery: Scenery,
}

impl Title {
    pub fn new(game: &Rc<Game>) -> Title {
        Title { cursor: MenuCursor::default(), game: game.clone(), scenery: Scenery::of(game) }
    }

    fn items(&self) -> Vec<Item> {
        let all = [Item::Play, Item::Levels, Item::Editor, Item::Lab, Item::Options, Item::Quit];
        let is_shown = |item: &Item| match item {
            Item::Editor => self.game.kind != GameKind::Exported,
            Item::Lab => self.game.kind == GameKind::Campaign,
            // A web page cannot quit.
            Item::Quit => !IN_BROWSER,
            _ => true,
        };
        all.into_iter().filter(is_shown).collect()
    }

    /// The area of the menu's top row. It is lower where there may be an author's name above it.
    fn first_row(&self, finger: i32) -> Rect {
        let top = if self.game.kind == GameKind::Campaign { 33 } else { 45 };
        let height = row_height(9, finger, PICTURE.y - 4 - top, self.items().len());
        Rect::new(39, top, 50, height)
    }

    fn list(&self, ctx: &Context) -> Panel<MenuClick> {
        let has_begun =
            self.game.levels.iter().any(|level| ctx.progress.levels.contains_key(&level.key));
        let label = |item: &Item| match item {
            Item::Play if has_begun => "continue".into(),
            _ => format!("{item:?}").to_lowercase(),
        };
        self.cursor
            .list(&self.items().iter().map(label).collect::<Vec<_>>(), self.first_row(ctx.finger()))
    }
}

/// The index of the first level that the player has not finished, or 0 if there is none.
fn level_to_continue(game: &Game, progress: &Progress) -> usize {
    game.levels.iter().position(|level| !progress.levels.contains_key(&level.key)).unwrap_or(0)
}

/// In a browser the web page stores the player's levels, so it chooses what the editor opens.
#[cfg(target_arch = "wasm32")]
fn edit(_: &mut Context, _: usize) -> Next {
    crate::platform::bridge::request("openEditor", "");
    Next::Stay
}

/// Opens the editor. In a game that is being made, that is on the level at `index`. In the campaign
/// it is always on the same file of the player's own, so that they find their level again by the
/// same menu item.
#[cfg(not(target_arch = "wasm32"))]
fn edit(ctx: &mut Context, index: usize) -> Next {
    use crate::content::source::LevelSource;
    use crate::platform::{files, store};
    if ctx.game.kind == GameKind::Project {
        return Next::Push(Destination::EditFile(ctx.game.levels[index].source.clone()));
    }
    let path = store::documents_dir().join("my-snap8-level.txt");
    ctx.notify(&format!("your level is kept in {}", files::display_path(&path)));
    Next::Push(Destination::EditFile(LevelSource { path, ..LevelSource::default() }))
}

impl Screen for Title {
    fn frame(&mut self, ctx: &mut Context, input: &Input) -> Next {
        if !Rc::ptr_eq(&self.game, &ctx.game) {
            *self = Title { cursor: self.cursor, ..Title::new(&ctx.game) };
        }
        ctx.sound.title_music(self.scenery.world.level().theme());
        ctx.shows_overlay ^= input.pressed(KeyCode::H);
        let (list, ui_space) = (self.list(ctx), ctx.ui_space());
        let nav = self.cursor.handle_input(input, &list, ui_space, &mut ctx.sound);
        let item = match (nav, self.items()[self.cursor.0]) {
            // Right confirms, so that the arrows alone can start a game, but it never quits.
            (Some(Nav::Right), Item::Quit) => return Next::Stay,
            (Some(Nav::Confirm | Nav::Right), item) => item,
            _ => return Next::Stay,
        };
        let index = level_to_continue(&self.game, &ctx.progress);
        match item {
            Item::Play => self.open_level(ctx, index),
            Item::Levels => Next::Push(Destination::Levels(Playlist::of(&self.game, index))),
            Item::Editor => edit(ctx, index),
            Item::Lab => Next::Push(Destination::Lab),
            Item::Options => Next::Push(Destination::Options),
            Item::Quit => Next::Quit,
        }
    }

    fn open_level(&mut self, ctx: &mut Context, index: usize) -> Next {
        let has_story = index == 0 && !ctx.game.manifest.story.is_empty();
        Next::Push(if has_story { Destination::Story } else { Destination::Game(index) })
    }

    fn tick(&mut self, _: &mut Context, _: Buttons) {
        self.scenery.tick();
    }

    fn draw(&self, ctx: &mut Context) {
        let list = self.list(ctx);
        let (help, first_row) = (ctx.prompts().menu(), self.first_row(ctx.finger()));
        let canvas = ctx.display.canvas_of(PICTURE);
        self.scenery.draw(canvas);
        draw_logo(canvas, &self.game, 16);
        let size = first_row.size * ivec2(1, list.widgets.len() as i32);
        let menu = Rect { size, ..first_row }.grown(3);
        canvas.panel(menu, Color::White);
        list.draw(canvas, None);
        if menu.end().y < HELP_Y {
            canvas.centred(&help, HELP_Y, Color::White);
        }
        let author = &self.game.manifest.author;
        let byline = if author.is_empty() { String::new() } else { format!("by {author}") };
        show_with_lines(&mut ctx.display, &[(byline, AUTHOR_Y, Color::White)]);
    }
}

#[test]
fn a_player_who_finished_a_release_of_32_levels_continues_at_33_with_every_best_run() {
    use crate::app::context::BestRun;
    use snap8::sim::World;
    let stored = include_str!("../../../../tests/released-progress.json");
    let (game, progress) = (Game::campaign(), serde_json::from_str(stored).unwrap());
    assert_eq!(game.levels[level_to_continue(&game, &progress)].key, "33-red-and-blue");
    for level in &game.levels[..32] {
        let start = World::new(level.source.level().unwrap());
        assert!(BestRun::load(&progress, &level.key, &start).is_some(), "{}", level.key);
    }
}
