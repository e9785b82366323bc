//! What is written over a level: coins and keys, the opening captions, errors and the wipe.

use glam::ivec2;
use snap8::level::Ticks;
use snap8::sim::World;

use crate::app::bindings::Bindings;
use crate::app::display::{Viewport, window_pen};
use crate::app::gfx::{ART, Area, CELL, CHAR, Canvas, Ink, SCREEN, wrap};
use crate::app::overlay::panels::Lines;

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

/// The keys that a newcomer needs first.
pub fn key_help(world: &World, bindings: &Bindings) -> String {
    let jump = if bindings.up_jumps { "↑".into() } else { bindings.shown(4) };
    let dash =
        world.level().tuning().abilities.dash.then(|| format!("  {} dash", bindings.shown(5)));
    format!("←→ run  {jump} jump{}\nH hitboxes  Esc menu", dash.unwrap_or_default())
}

/// A band of centred lines along the top or bottom edge. `shown` goes from 0 to 1 as it slides in.
pub fn draw_captions(canvas: &mut Canvas, captions: &[(&str, Ink)], at_top: bool, shown: f32) {
    let lines = captions.iter().flat_map(|&(text, ink)| {
        wrap(text, COLUMNS).into_iter().take(3).map(move |line| (line, ink))
    });
    let lines: Lines = lines.collect();
    let height = lines.len() as i32 * CHAR.y + 2;
    let visible = (height as f32 * shown) as i32;
    if lines.is_empty() || visible == 0 {
        return;
    }
    let top = if at_top { visible - height } else { SCREEN.y - visible };
    canvas.fill(Area::new(0, top, SCREEN.x, height), Ink::Black);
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
    let scale = viewport.text_scale();
    let columns = (viewport.area.size.x / scale / CHAR.x - 1) as usize;
    let ink = |line: &str| match line.trim_start() {
        "^" => Ink::Red,
        _ if line.starts_with("help:") => Ink::Yellow,
        _ => Ink::White,
    };
    let wrapped = error
        .lines()
        .flat_map(|line| wrap(line, columns).into_iter().map(move |part| (part, ink(line))));
    let heading =
        (format!("{:columns$}", "This level cannot be read. Mend it and save again."), Ink::Red);
    let lines: Lines = [heading].into_iter().chain(wrapped).collect();
    window_pen().panel(&lines, viewport.area.pos, scale);
}
