//! The level select: a grid of numbers under a preview of the selected level. The title screen and
//! the pause menu open it. No level is locked, since snap8 is for studying as well as playing.

use std::ops::Range;

use glam::{IVec2, ivec2};
use snap8::level::Tile;
use snap8::sim::{Buttons, World};

use super::scenery::show_with_lines;
use crate::app::clock::{Seconds, clock_text};
use crate::app::context::{BestRun, Context, Next, Playlist, Screen};
use crate::app::gfx::{Canvas, Color, PICTURE, Rect, to_pixels};
use crate::app::input::{Device, Input, InputEvent, Nav};
use crate::app::saves::Progress;
use crate::app::ui::{Panel, WidgetKind, hovered_action, nav_sound};
use crate::app::view::{ImportedArt, View};
use crate::content::caption;

/// The room for the grid, in canvas pixels. A chapter starts a new row, and five rows fit.
const GRID: Rect = Rect::new(0, 73, PICTURE.x, PICTURE.y - 73);
/// The size of a number's box with its gaps, unless a finger needs more.
const BOX_SIZE: IVec2 = ivec2(15, 11);
/// The height of the preview above the grid, in canvas pixels.
const PREVIEW_HEIGHT: i32 = GRID.pos.y - 19;
/// The most characters of a caption.
const MAX_CAPTION_CHARS: usize = 31;
/// A touchpad sends a stream of small turns, so the wheel moves a row only this often.
const WHEEL_INTERVAL: Seconds = 0.08;

/// What a widget does.
#[derive(Clone, Copy)]
enum Click {
    Level(usize),
    /// Turns to the page of the grid that has this level.
    Page(usize),
    Nav(Nav),
}

pub struct LevelSelect {
    playlist: Playlist,
    /// The selected level, at its start. `None` if it cannot be loaded.
    preview: Option<(World, View, Option<ImportedArt>)>,
    /// The selected level's name, and the player's record in it.
    captions: [String; 2],
    /// When the wheel last moved the selection.
    scrolled_at: Seconds,
    /// The size of a number's box, with its gaps.
    box_size: IVec2,
}

fn box_size(ctx: &Context) -> IVec2 {
    // Two rows always fit.
    BOX_SIZE.max(IVec2::splat(ctx.finger().min(GRID.size.y / 2)))
}

impl LevelSelect {
    pub fn new(playlist: Playlist, ctx: &Context) -> LevelSelect {
        let (preview, captions) = Default::default();
        let box_size = box_size(ctx);
        let mut select = LevelSelect { playlist, preview, captions, scrolled_at: 0.0, box_size };
        select.choose(select.playlist.index, &ctx.progress);
        select
    }

    /// Selects a level, and loads its preview and captions.
    fn choose(&mut self, index: usize, progress: &Progress) {
        self.playlist.choose(index);
        let id = self.playlist.chosen.id();
        let Ok(loaded) = self.playlist.chosen.load(&mut Vec::new()) else {
            (self.preview, self.captions) = (None, [id, "this level has a fault".into()]);
            return;
        };
        let (imported_art, world) = (ImportedArt::of(&loaded), World::new(loaded.level));
        let record = self.playlist.game_level().map_or(id.clone(), |level| {
            progress.levels.get(&level.key).map_or("not finished yet".into(), |record| {
                let best = BestRun::load(progress, &level.key, &world);
                let time = best.map_or("-".into(), |run| clock_text(run.ticks()));
                let coins = world.level().cells_of(Tile::Coin).count();
                format!("best {time}  coins {}/{coins}", record.coins)
            })
        });
        self.captions = [world.level().name().map_or(id, String::from), record];
        self.preview = Some((world.clone(), View::new(&world), imported_art));
    }

    /// The levels in each row of the grid, and which row has the chosen one.
    fn rows(&self) -> (Vec<Range<usize>>, usize) {
        let (levels, mut rows) = (self.playlist.game_levels(), Vec::<Range<usize>>::new());
        let columns = (GRID.size.x / self.box_size.x) as usize;
        for index in 0..self.playlist.entries.len() {
            let starts_chapter = levels.get(index).is_some_and(|level| level.chapter.is_some());
            match rows.last_mut().filter(|row| row.len() < columns && !starts_chapter) {
                Some(row) => row.end += 1,
                None => rows.push(index..index + 1),
            }
        }
        let chosen = rows.partition_point(|row| row.end <= self.playlist.index);
        (rows, chosen)
    }

    /// The level `step` rows below the selected one, wrapping round, or the last in that row if it
    /// is shorter.
    fn level_below(&self, step: isize) -> usize {
        let (rows, chosen) = self.rows();
        let row = &rows[(chosen as isize + step).rem_euclid(rows.len() as isize) as usize];
        (row.start + self.playlist.index - rows[chosen].start).min(row.end - 1)
    }

    fn widgets(&self, progress: &Progress) -> Panel<Click> {
        let (mut panel, (rows, chosen)) = (Panel::default(), self.rows());
        let (size, rows_per_page) = (self.box_size, (GRID.size.y / self.box_size.y) as usize);
        let corner = GRID.pos + ivec2(GRID.size.x % size.x / 2, 0);
        let pages: Vec<_> = rows.chunks(rows_per_page).collect();
        let page = chosen / rows_per_page;
        for (row, y) in pages[page].iter().zip(0..) {
            for (index, x) in row.clone().zip(0..) {
                let level = self.playlist.game_levels().get(index);
                let (background, color) =
                    match level.and_then(|level| progress.levels.get(&level.key)) {
                        _ if index == self.playlist.index => (Color::Yellow, Color::Black),
                        Some(_) => (Color::Forest, Color::White),
                        None => (Color::Navy, Color::Silver),
                    };
                let kind = WidgetKind::ColoredButton((index + 1).to_string(), background, color);
                panel.add(
                    Rect { pos: corner + ivec2(x, y) * size, size },
                    kind,
                    Click::Level(index),
                );
            }
        }
        let has_pages = pages.len() > 1;
        let [next, previous] =
            [1, pages.len() - 1].map(|on| pages[(page + on) % pages.len()][0].start);
        let buttons = [
            ("back", 2, 25, Some(Click::Nav(Nav::Back))),
            ("←", 63 - size.x, size.x, has_pages.then_some(Click::Page(previous))),
            ("→", 65, size.x, has_pages.then_some(Click::Page(next))),
            ("play", 101, 25, Some(Click::Nav(Nav::Confirm))),
        ];
        for (text, x, width, click) in buttons.into_iter().filter(|button| button.3.is_some()) {
            panel.add(
                Rect::new(x, 2, width, size.y),
                WidgetKind::ColoredButton(text.into(), Color::Black, Color::White),
                click,
            );
        }
        panel
    }

    /// Selects the level under the mouse or a finger, and returns the command of any click.
    fn handle_pointer(&mut self, ctx: &Context, input: &Input) -> Option<Nav> {
        let (widgets, ui_space) = (self.widgets(&ctx.progress), ctx.ui_space());
        let clicked = ui_space.clicked(&widgets, input);
        // A finger cannot hover, so its first tap shows the level and its second plays it.
        let hovers = ctx.device != Device::Touch;
        let (index, plays) =
            match clicked.or(hovered_action(&widgets, ui_space, input).filter(|_| hovers)) {
                Some(Click::Level(index)) => {
                    (index, clicked.is_some() && (hovers || index == self.playlist.index))
                }
                Some(Click::Page(index)) if clicked.is_some() => (index, false),
                Some(Click::Nav(nav)) if clicked.is_some() => return Some(nav),
                _ => return None,
            };
        if index != self.playlist.index {
            self.choose(index, &ctx.progress);
        }
        plays.then_some(Nav::Confirm)
    }

    fn handle_wheel(&mut self, now: Seconds, input: &Input) -> Option<Nav> {
        let nav = input.events.iter().find_map(|event| match *event {
            InputEvent::Wheel(turn) if turn != 0.0 => {
                Some(if turn > 0.0 { Nav::Up } else { Nav::Down })
            }
            _ => None,
        });
        nav.filter(|_| (now - self.scrolled_at).abs() >= WHEEL_INTERVAL)
            .inspect(|_| self.scrolled_at = now)
    }
}

impl Screen for LevelSelect {
    fn frame(&mut self, ctx: &mut Context, input: &Input) -> Next {
        if self.playlist.refresh(ctx) {
            self.choose(self.playlist.index, &ctx.progress);
        }
        self.box_size = box_size(ctx);
        let pointed = self.handle_pointer(ctx, input).or(self.handle_wheel(ctx.now, input));
        for &nav in input.navs.iter().chain(&pointed) {
            ctx.sound.ui(nav_sound(nav));
            let (index, count) = (self.playlist.index, self.playlist.entries.len());
            let index = match nav {
                Nav::Left => (index + count - 1) % count,
                Nav::Right => (index + 1) % count,
                Nav::Up => self.level_below(-1),
                Nav::Down => self.level_below(1),
                Nav::Back => return Next::Back,
                Nav::Confirm => return Next::BackToLevel(index),
            };
            self.choose(index, &ctx.progress);
        }
        Next::Stay
    }

    fn tick(&mut self, _: &mut Context, _: Buttons) {
        if let Some((world, view, _)) = &mut self.preview {
            view.tick(world, &[]);
        }
    }

    fn draw(&self, ctx: &mut Context) {
        let (scale, mut map_image) = (ctx.ui_space().0.scale, None);
        let canvas = ctx.display.canvas_of(PICTURE);
        match &self.preview {
            Some((world, view, imported_art)) => {
                // Only part of the picture fits above the grid, so show the rows round the player's
                // start.
                let mut whole = Canvas::new(PICTURE);
                let imported_art = imported_art.as_ref().filter(|_| ctx.shows_imported_art);
                map_image = view.draw_in(imported_art, &mut whole, world, scale, &|_| {});
                let start = to_pixels(world.player().body.pos).y - view.corner().y;
                let top = (PREVIEW_HEIGHT * 3 / 4 - start).clamp(PREVIEW_HEIGHT - PICTURE.y, 0);
                canvas.paste(&whole, ivec2(0, top));
                if let Some(image) = &mut map_image {
                    image.scroll_up(-top * image.size.y / PICTURE.y);
                }
            }
            None => canvas.fill(canvas.area(), Color::Navy),
        }
        canvas.fill(Rect::new(0, PREVIEW_HEIGHT, PICTURE.x, PICTURE.y), Color::Black);
        let so_far = self.playlist.game_levels().iter().take(self.playlist.index + 1);
        let chapter = so_far.rev().find_map(|level| level.chapter.clone()).unwrap_or_default();
        let [name, record] = &self.captions;
        let lines = [
            (&chapter, PREVIEW_HEIGHT - 8, Color::White),
            (name, PREVIEW_HEIGHT + 2, Color::Yellow),
            (record, PREVIEW_HEIGHT + 11, Color::Silver),
        ];
        let lines =
            lines.map(|(text, top, color)| (caption::cut(text, MAX_CAPTION_CHARS), top, color));
        let widgets = self.widgets(&ctx.progress);
        widgets.draw(canvas, None);
        // The gaps between the boxes are only drawn, so that no tap falls into one.
        for widget in &widgets.widgets {
            let [_, bottom, _, right] = widget.area.edges(1);
            [bottom, right].into_iter().for_each(|gap| canvas.fill(gap, Color::Black));
        }
        ctx.display.map_image = map_image;
        show_with_lines(&mut ctx.display, &lines);
    }
}
