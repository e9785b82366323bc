//! The level select. Every level is open: this is a game to look inside, too.

use glam::ivec2;
use snap8::level::Tile;
use snap8::sim::{Buttons, World};

use crate::app::clock::{Seconds, clock_text};
use crate::app::gfx::{Area, Canvas, Ink, SCREEN, to_pixels};
use crate::app::input::{Device, Input, Nav, Signal};
use crate::app::saves::Progress;
use crate::app::shell::{Entry, Next, Screen, Shell, best_run};
use crate::app::ui::{Face, Panel, nav_sound, pointed_at};
use crate::app::view::View;

/// The grid of numbers has a chapter to a row.
const ACROSS: usize = 8;
/// The height of the picture above the grid.
const PREVIEW: i32 = 63;
const PAGE: usize = 4 * ACROSS;
/// A touchpad sends a stream of small turns, so the wheel moves a row only this often.
const WHEEL_PAUSE: Seconds = 0.08;

/// What a widget does.
#[derive(Clone, Copy)]
enum Click {
    Level(usize),
    /// Turns to the page that has this level.
    Page(usize),
    Nav(Nav),
}

pub struct LevelSelect {
    entries: Vec<Entry>,
    index: usize,
    /// The chosen level, to show behind the grid. `None` if it cannot be read.
    preview: Option<(World, View)>,
    /// Its name, and the player's record there.
    captions: [String; 2],
    /// Other levels have no records.
    is_campaign: bool,
    turned_at: Seconds,
}

impl LevelSelect {
    pub fn new(entries: Vec<Entry>, index: usize, is_campaign: bool, shell: &Shell) -> LevelSelect {
        let (preview, captions) = Default::default();
        let mut select =
            LevelSelect { entries, index, preview, captions, is_campaign, turned_at: 0.0 };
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
        let record = if self.is_campaign { record } else { id.clone() };
        self.captions = [world.level().name().map_or(id, String::from), record];
        self.preview = Some((world.clone(), View::new(&world)));
    }

    fn widgets(&self, progress: &Progress) -> Panel<Click> {
        let mut panel = Panel::default();
        let first = self.index / PAGE * PAGE;
        for (index, entry) in self.entries.iter().enumerate().skip(first).take(PAGE) {
            let place = ivec2((index % ACROSS) as i32, ((index - first) / ACROSS) as i32);
            let area = Area { pos: ivec2(4, 82) + place * ivec2(15, 11), size: ivec2(14, 10) };
            let (ground, ink) = match self.is_campaign && progress.levels.contains_key(&entry.id())
            {
                _ if index == self.index => (Ink::Yellow, Ink::Black),
                true => (Ink::Forest, Ink::White),
                false => (Ink::Navy, Ink::Silver),
            };
            panel.add(area, Face::Chip((index + 1).to_string(), ground, ink), Click::Level(index));
        }
        let has_pages = self.entries.len() > PAGE;
        let next = Some(first + PAGE).filter(|&next| next < self.entries.len()).unwrap_or(0);
        let previous = first.checked_sub(1).unwrap_or(self.entries.len() - 1) / PAGE * PAGE;
        let buttons = [
            ("back", 2, 25, Some(Click::Nav(Nav::Back))),
            ("←", 48, 15, has_pages.then_some(Click::Page(previous))),
            ("→", 65, 15, has_pages.then_some(Click::Page(next))),
            ("play", 101, 25, Some(Click::Nav(Nav::Confirm))),
        ];
        for (text, x, width, click) in buttons.into_iter().filter(|button| button.3.is_some()) {
            panel.add(
                Area::new(x, 2, width, 11),
                Face::Chip(text.into(), Ink::Black, Ink::White),
                click,
            );
        }
        panel
    }

    /// Follows the mouse or a finger, and gives the move that it makes.
    fn point(&mut self, shell: &Shell, input: &Input) -> Option<Nav> {
        let (widgets, board) = (self.widgets(&shell.progress), shell.board());
        let clicked = board.clicked(&widgets, input);
        // A finger cannot hover, so its first tap shows the level and its second plays it.
        let hovers = shell.device != Device::Touch;
        let (index, plays) = match clicked.or(pointed_at(&widgets, board, input).filter(|_| hovers))
        {
            Some(Click::Level(index)) => {
                (index, clicked.is_some() && (hovers || index == self.index))
            }
            Some(Click::Page(index)) if clicked.is_some() => (index, false),
            Some(Click::Nav(nav)) if clicked.is_some() => return Some(nav),
            _ => return None,
        };
        if index != self.index {
            self.choose(index, &shell.progress);
        }
        plays.then_some(Nav::Confirm)
    }

    fn wheel(&mut self, now: Seconds, input: &Input) -> Option<Nav> {
        let nav = input.signals.iter().find_map(|signal| match *signal {
            Signal::Wheel(turn) if turn != 0.0 => {
                Some(if turn > 0.0 { Nav::Up } else { Nav::Down })
            }
            _ => None,
        });
        nav.filter(|_| (now - self.turned_at).abs() >= WHEEL_PAUSE)
            .inspect(|_| self.turned_at = now)
    }
}

impl Screen for LevelSelect {
    fn frame(&mut self, shell: &mut Shell, input: &Input) -> Next {
        let pointed = self.point(shell, input).or(self.wheel(shell.now, input));
        for &nav in input.navs.iter().chain(&pointed) {
            shell.sound.ui(nav_sound(nav));
            let step = match nav {
                Nav::Left => -1,
                Nav::Right => 1,
                Nav::Up => -(ACROSS as isize),
                Nav::Down => ACROSS as isize,
                Nav::Back => return Next::Back,
                Nav::Confirm => return Next::BackToLevel(self.index),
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
        canvas.centred(&self.captions[0], 66, Ink::Yellow);
        canvas.centred(&self.captions[1], 74, Ink::Silver);
        self.widgets(&shell.progress).draw(canvas, None);
        shell.display.show();
    }
}
