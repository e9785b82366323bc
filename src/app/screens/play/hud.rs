//! What is written over a level: coins and keys, the opening captions, errors and the wipe.

use glam::{Vec2, ivec2};
use snap8::level::Ticks;
use snap8::sim::World;

use crate::app::gfx::{ART, Area, CELL, CHAR, Canvas, Ink, SCREEN, Viewport, window_pen, wrap};
use crate::app::ui::{Lines, Place, note_size, wrapped};

/// The characters that fit across the screen.
const COLUMNS: usize = 31;
/// How long the opening captions stay after the player first moves.
pub const READING_TICKS: Ticks = 90;
/// The length of the wipe between levels.
pub const WIPE_TICKS: Ticks = 14;

/// The coins, if the level has any, and the keys in hand.
pub fn draw_counts(canvas: &mut Canvas, world: &World, total_coins: u32) {
    if total_coins > 0 {
        let ink = if world.coins() == total_coins { Ink::Yellow } else { Ink::White };
        canvas.disc(ivec2(4, 4), 3, Ink::Black);
        canvas.disc(ivec2(4, 4), 2, Ink::Yellow);
        canvas.label(&format!("{}/{total_coins}", world.coins()), ivec2(9, 2), ink);
    }
    for key in 0..world.keys().min(8) as i32 {
        canvas.sprite(ART.key.frame(0), ivec2(SCREEN.x - (key + 1) * (CELL + 1), 0));
    }
}

/// What is written over a level as it opens.
pub struct Captions<'a> {
    pub title: &'a str,
    pub advice: &'a str,
    pub keys: &'a str,
}

impl Captions<'_> {
    /// The title goes at the top. The rest is a band along the bottom, or under the title if it
    /// would hide the pixel row `keep_clear`. `shown` goes from 1 to 0 as they leave the screen.
    pub fn draw(&self, canvas: &mut Canvas, keep_clear: i32, shown: f32) {
        let lines =
            |text, ink, most| wrap_within(text, most).into_iter().map(move |line| (line, ink));
        let title: Lines = lines(self.title, Ink::Yellow, 1).collect();
        let rest: Lines =
            lines(self.advice, Ink::White, 3).chain(lines(self.keys, Ink::Silver, 1)).collect();
        let hidden = |lines: &Lines| (band_height(lines) as f32 * (1.0 - shown)) as i32;
        if rest.is_empty() || SCREEN.y - band_height(&rest) > keep_clear {
            title.iter().for_each(|(line, ink)| canvas.centred(line, 2 - hidden(&title), *ink));
            draw_band(canvas, &rest, SCREEN.y - band_height(&rest) + hidden(&rest));
        } else {
            let all = [title, rest].concat();
            draw_band(canvas, &all, -hidden(&all));
        }
    }
}

/// At most `most` lines of `text`, ending in dots if there was more.
fn wrap_within(text: &str, most: usize) -> Vec<String> {
    let mut lines = wrap(text, COLUMNS);
    if lines.len() > most {
        lines.truncate(most);
        lines[most - 1] = lines[most - 1].chars().take(COLUMNS - 3).chain("...".chars()).collect();
    }
    lines
}

fn band_height(lines: &Lines) -> i32 {
    lines.len() as i32 * CHAR.y + 2
}

fn draw_band(canvas: &mut Canvas, lines: &Lines, top: i32) {
    if !lines.is_empty() {
        canvas.fill(Area::new(0, top, SCREEN.x, band_height(lines)), Ink::Black);
    }
    for ((line, ink), row) in lines.iter().zip(0..) {
        canvas.centred(line, top + 2 + row * CHAR.y, *ink);
    }
}

/// Black diamonds that cover the screen as `ticks` rises to [`WIPE_TICKS`].
pub fn draw_wipe(canvas: &mut Canvas, ticks: Ticks) {
    const SIZE: i32 = 16;
    if ticks > 0 {
        let reach = ticks as i32 * 2 * SIZE / WIPE_TICKS as i32;
        canvas.paint(canvas.area(), |pixel, old| {
            let from_centre = (pixel % SIZE - SIZE / 2).abs().element_sum();
            if from_centre + pixel.x * SIZE / SCREEN.x < reach { Ink::Black } else { old }
        });
    }
}

/// Why the newest save was not taken, across the top of the picture.
pub fn draw_error(viewport: Viewport, error: &str) {
    let place = Place { area: viewport.area, anchor: Vec2::ZERO, scale: viewport.text_scale() };
    let ink = |line: &str| match line.trim_start() {
        "^" => Ink::Red,
        _ if line.starts_with("help:") => Ink::Yellow,
        _ => Ink::White,
    };
    let rest = error.lines().flat_map(|line| wrapped(line, place.columns(), ink(line)));
    let heading = ("This level cannot be read. Mend it and save again.".into(), Ink::Red);
    let lines: Lines = [heading].into_iter().chain(rest).collect();
    let ground = ivec2(viewport.area.size.x, note_size(&lines, place.scale).y);
    window_pen().fill(Area { size: ground, ..viewport.area }, Ink::Black);
    place.draw(&lines);
}
