//! The level select. Every level is open: this is a game to look inside, too.

use glam::ivec2;
use snap8::level::Tile;
use snap8::sim::{Buttons, World};

use crate::app::clock::clock_text;
use crate::app::gfx::{Area, Canvas, Ink, SCREEN, to_pixels};
use crate::app::input::{Input, Nav};
use crate::app::saves::Progress;
use crate::app::shell::{Destination, Entry, Next, Screen, Shell, best_run};
use crate::app::ui::{Face, Panel, nav_sound};
use crate::app::view::View;

/// The grid of numbers has a chapter to a row.
const ACROSS: usize = 8;
/// The height of the picture above the grid.
const PREVIEW: i32 = 74;
const PAGE: usize = 3 * ACROSS;

pub struct LevelSelect {
    entries: Vec<Entry>,
    index: usize,
    /// The chosen level, to show behind the grid. `None` if it cannot be read.
    preview: Option<(World, View)>,
    /// Its name, and the player's record there.
    captions: [String; 2],
}

impl LevelSelect {
    pub fn new(entries: Vec<Entry>, index: usize, shell: &Shell) -> LevelSelect {
        let mut select =
            LevelSelect { entries, index, preview: None, captions: Default::default() };
        select.choose(index, &shell.progress);
        select
    }

    fn choose(&mut self, index: usize, progress: &Progress) {
        self.index = index;
        let id = self.entries[index].id();
        let Ok(loaded) = self.entries[index].load(&mut Vec::new()) else {
            (self.preview, self.captions) = (None, [id, "this level has a fault".into()]);
            return;
        };
        let world = World::new(loaded.level);
        let record = progress.levels.get(&id).map_or("not finished yet".into(), |record| {
            let time =
                best_run(progress, &id, &world).map_or("-".into(), |run| clock_text(run.ticks()));
            let coins = world.level().cells_of(Tile::Coin).count();
            format!("best {time}  coins {}/{coins}", record.coins)
        });
        self.captions = [world.level().name().map_or(id, String::from), record];
        self.preview = Some((world.clone(), View::new(&world)));
    }

    fn grid(&self, progress: &Progress) -> Panel<usize> {
        let mut panel = Panel::default();
        let first = self.index / PAGE * PAGE;
        for (index, entry) in self.entries.iter().enumerate().skip(first).take(PAGE) {
            let place = ivec2((index % ACROSS) as i32, ((index - first) / ACROSS) as i32);
            let area = Area { pos: ivec2(5, 94) + place * ivec2(15, 11), size: ivec2(13, 9) };
            let (ground, ink) = match progress.levels.contains_key(&entry.id()) {
                _ if index == self.index => (Ink::Yellow, Ink::Black),
                true => (Ink::Forest, Ink::White),
                false => (Ink::Navy, Ink::Silver),
            };
            panel.add(area, Face::Chip((index + 1).to_string(), ground, ink), index);
        }
        panel
    }
}

impl Screen for LevelSelect {
    fn frame(&mut self, shell: &mut Shell, input: &Input) -> Next {
        for &nav in &input.navs {
            shell.sound.ui(nav_sound(nav));
            let step = match nav {
                Nav::Left => -1,
                Nav::Right => 1,
                Nav::Up => -(ACROSS as isize),
                Nav::Down => ACROSS as isize,
                Nav::Back => return Next::Back,
                Nav::Confirm => {
                    return Next::Replace(Destination::Campaign(self.entries.clone(), self.index));
                }
            };
            let index = (self.index as isize + step).rem_euclid(self.entries.len() as isize);
            self.choose(index as usize, &shell.progress);
        }
        Next::Stay
    }

    fn tick(&mut self, _: &mut Shell, _: Buttons) {
        if let Some((world, view)) = &mut self.preview {
            view.tick(world, &[]);
        }
    }

    fn draw(&self, shell: &mut Shell) {
        let canvas = shell.display.canvas_of(SCREEN);
        match &self.preview {
            Some((world, view)) => {
                // The grid hides the rest, so show the rows round the start.
                let mut whole = Canvas::new(SCREEN);
                view.draw(&mut whole, world);
                let start = to_pixels(world.player().body.pos).y - view.corner().y;
                let top = (PREVIEW * 3 / 4 - start).clamp(PREVIEW - SCREEN.y, 0);
                canvas.paste(&whole, ivec2(0, top));
            }
            None => canvas.fill(canvas.area(), Ink::Navy),
        }
        canvas.fill(Area::new(0, PREVIEW, SCREEN.x, SCREEN.y), Ink::Black);
        canvas.centred(&self.captions[0], 77, Ink::Yellow);
        canvas.centred(&self.captions[1], 85, Ink::Silver);
        self.grid(&shell.progress).draw(canvas, None);
        shell.display.show();
    }
}
