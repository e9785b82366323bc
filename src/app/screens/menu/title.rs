//! The first screen: the name, a short list, and a scenery that plays itself.

use glam::ivec2;
use macroquad::input::KeyCode;
use snap8::level::{Level, Theme};
use snap8::sim::{Buttons, Script, World};

use crate::app::IN_BROWSER;
use crate::app::gfx::{Area, Canvas, Ink, SCREEN, Style, art};
use crate::app::input::{Input, Nav};
use crate::app::shell::{Destination, Entry, Next, Screen, Shell};
use crate::app::ui::{Choice, Cursor, Panel};
use crate::app::view::View;

const SCENERY: &str = "\
##............##
###..........###
###.P........###
################
################";
/// What the player in the scenery does, over and over, from wherever the last round ended.
const STROLL: &str = "60, 20 R, 14 RJ, 34 R, 16 RJ, 40 R, 70, 10 L, 16 LJ, 50 L, 8 LJ, 50 L, 30";

#[derive(Clone, Copy, Debug)]
enum Item {
    Play,
    Levels,
    Editor,
    Lab,
    Options,
    Quit,
}

const ALL_ITEMS: &[Item] =
    &[Item::Play, Item::Levels, Item::Editor, Item::Lab, Item::Options, Item::Quit];
/// A web page cannot quit.
const ITEMS: &[Item] = ALL_ITEMS.split_at(ALL_ITEMS.len() - IN_BROWSER as usize).0;

const FIRST_ROW: Area = Area::new(39, 33, 50, 9);

pub struct Title {
    cursor: Cursor,
    world: World,
    view: View,
    stroll: Vec<Buttons>,
}

impl Title {
    pub fn new() -> Title {
        let world = World::new(Level::parse(SCENERY).expect("the title's scenery is a level"));
        let stroll: Script = STROLL.parse().expect("the title's stroll is a script");
        Title {
            cursor: Cursor::default(),
            view: View::new(&world),
            world,
            stroll: stroll.buttons().collect(),
        }
    }

    fn list(&self, shell: &Shell) -> Panel<Choice> {
        let label = |item: &Item| match item {
            Item::Play if !shell.progress.levels.is_empty() => "continue".into(),
            _ => format!("{item:?}").to_lowercase(),
        };
        self.cursor.list(&ITEMS.iter().map(label).collect::<Vec<_>>(), FIRST_ROW)
    }
}

/// The page keeps the player's levels, and opens the editor on one of them.
#[cfg(target_arch = "wasm32")]
fn edit_own_level(_: &mut Shell) -> Next {
    crate::platform::bridge::ask("editor", "");
    Next::Stay
}

/// It is always the same file, so the way back to the level is the way that led to it.
#[cfg(not(target_arch = "wasm32"))]
fn edit_own_level(shell: &mut Shell) -> Next {
    use crate::platform::source::Source;
    use crate::platform::{files, store};
    let path = store::own_level();
    shell.notify(&format!("your level is kept in {}", files::shown(&path)));
    Next::Push(Destination::EditFile(Source { path, ..Source::default() }))
}

impl Screen for Title {
    fn frame(&mut self, shell: &mut Shell, input: &Input) -> Next {
        shell.sound.music(Some(Theme::Meadow));
        shell.hitboxes ^= input.pressed(KeyCode::H);
        let (list, board) = (self.list(shell), shell.board());
        match (self.cursor.steer(input, &list, board, &mut shell.sound), ITEMS[self.cursor.0]) {
            // Right confirms, so that the arrows alone can start a game, but it never quits.
            (Some(Nav::Right), Item::Quit) => return Next::Stay,
            (Some(Nav::Confirm | Nav::Right), _) => {}
            _ => return Next::Stay,
        }
        let entries = Entry::campaign();
        let unfinished =
            entries.iter().position(|entry| !shell.progress.levels.contains_key(&entry.id()));
        let index = unfinished.unwrap_or(0);
        match ITEMS[self.cursor.0] {
            Item::Play | Item::Levels if entries.is_empty() => {
                shell.notify("there are no levels in levels/");
                Next::Stay
            }
            Item::Play => Next::Push(Destination::Campaign(entries, index)),
            Item::Levels => Next::Push(Destination::Levels { entries, index, is_campaign: true }),
            Item::Editor => edit_own_level(shell),
            Item::Lab => Next::Push(Destination::Lab),
            Item::Options => Next::Push(Destination::Options),
            Item::Quit => Next::Quit,
        }
    }

    fn open_level(&mut self, _: &mut Shell, index: usize) -> Next {
        // The files can change while the list is open.
        let entries = Entry::campaign();
        if index < entries.len() {
            Next::Push(Destination::Campaign(entries, index))
        } else {
            Next::Stay
        }
    }

    fn tick(&mut self, _: &mut Shell, _: Buttons) {
        let events = self.world.step(self.stroll[self.world.tick() as usize % self.stroll.len()]);
        self.view.tick(&self.world, &events);
    }

    fn draw(&self, shell: &mut Shell) {
        let list = self.list(shell);
        let help = shell.prompts().menu();
        let canvas = shell.display.canvas_of(SCREEN);
        self.view.draw(canvas, &self.world);
        draw_logo(canvas, 8);
        let size = FIRST_ROW.size * ivec2(1, ITEMS.len() as i32);
        canvas.panel(Area { size, ..FIRST_ROW }.grown(3), Ink::White);
        list.draw(canvas, None);
        canvas.centred(&help, 120, Ink::White);
        shell.display.show();
    }
}

/// The game's name at twice the size, with a dark edge and a shadow.
pub(super) fn draw_logo(canvas: &mut Canvas, top: i32) {
    const LETTERS: i32 = 5;
    const PITCH: i32 = 19;
    let shadow = Style { recolour: Some(|_| Ink::Navy), ..Style::default() };
    for letter in 0..LETTERS {
        let art = art();
        let sprite = art.logo.frame(letter as u32);
        let pos = ivec2((SCREEN.x - LETTERS * PITCH + 3) / 2 + letter * PITCH, top);
        for edge in 0..15 {
            let pos = pos + ivec2(edge % 3 - 1, edge / 3 - 1);
            canvas.sprite_in(sprite, Area { pos, size: sprite.size * 2 }, shadow);
        }
        canvas.sprite_in(sprite, Area { pos, size: sprite.size * 2 }, Style::default());
    }
}
