//! What the play screen draws on the canvas over the level: the coins, keys and abilities that the
//! player has found, and the wipe between levels.

use std::iter::repeat_n;

use glam::ivec2;
use snap8::level::{Ticks, Upgrade};
use snap8::sim::World;

use crate::app::gfx::{CELL, Canvas, Color, PICTURE, Rect, Viewport, art, window_pen};

/// The length of the wipe between levels.
pub const WIPE_TICKS: Ticks = 14;

/// Draws the coin count, if the level has coins, and the keys and pickups. Each is hidden while
/// it would cover the `player`.
pub fn draw_counts(canvas: &mut Canvas, world: &World, total_coins: u32, player: Rect) {
    let [shows_coins, shows_keys] = count_areas(world).map(|area| !area.overlaps(player));
    if total_coins > 0 && shows_coins {
        let color = if world.coins() == total_coins { Color::Yellow } else { Color::White };
        if let Some(coin) = art().own("coin") {
            canvas.sprite(coin, ivec2(0, 0));
        } else {
            canvas.disc(ivec2(4, 4), 3, Color::Black);
            canvas.disc(ivec2(4, 4), 2, Color::Yellow);
        }
        canvas.label(&format!("{}/{total_coins}", world.coins()), ivec2(9, 2), color);
    }
    let art = art();
    for (item, place) in items(world).zip(1..).filter(|_| shows_keys) {
        let sprite = item.map_or(art.key.frame(0), |upgrade| art.pickup.frame(upgrade as u32));
        canvas.sprite(sprite, ivec2(PICTURE.x - place * (CELL + 1), 0));
    }
}

/// What the player carries, as far as there is room: each pickup, then `None` for each key.
fn items(world: &World) -> impl Iterator<Item = Option<Upgrade>> {
    let upgrades = Upgrade::ALL.iter();
    let upgrades = upgrades.flat_map(|&it| repeat_n(Some(it), world.upgrades(it).min(3).into()));
    upgrades.chain(repeat_n(None, world.keys() as usize)).take(8)
}

/// Draws the counts again at the window's resolution, in front of the overlay's lines.
pub fn draw_counts_over(picture: Viewport, world: &World, total_coins: u32, player: Rect) {
    let mut strip = Canvas::new(ivec2(PICTURE.x, CELL));
    strip.fill(strip.area(), Color::CLEAR);
    draw_counts(&mut strip, world, total_coins, player);
    for (&color, index) in strip.pixels().iter().zip(0..).filter(|(color, _)| !color.is_clear()) {
        window_pen()
            .fill(picture.area_of(Rect::new(index % PICTURE.x, index / PICTURE.x, 1, 1)), color);
    }
}

/// The areas of the coin count and of the keys and pickups.
pub fn count_areas(world: &World) -> [Rect; 2] {
    let keys = items(world).count() as i32 * (CELL + 1);
    [Rect::new(0, 0, 4 * CELL, CELL), Rect::new(PICTURE.x - keys, 0, keys, CELL)]
}

/// Black diamonds that cover the screen as `ticks` rises to [`WIPE_TICKS`].
pub fn draw_wipe(canvas: &mut Canvas, ticks: Ticks) {
    const SIZE: i32 = 16;
    if ticks > 0 {
        let reach = ticks as i32 * 2 * SIZE / WIPE_TICKS as i32;
        canvas.paint(canvas.area(), |pixel, old| {
            let from_centre = (pixel % SIZE - SIZE / 2).abs().element_sum();
            if from_centre + pixel.x * SIZE / PICTURE.x < reach { Color::Black } else { old }
        });
    }
}

#[test]
fn the_coin_count_gives_way_only_to_a_player_who_is_behind_it() {
    let world = World::new(snap8::level::Level::parse("P.o\n###").unwrap());
    let is_drawn = |x, y| {
        let mut canvas = Canvas::new(PICTURE);
        canvas.fill(canvas.area(), Color::CLEAR);
        draw_counts(&mut canvas, &world, 1, Rect::new(x, y, 6, 7));
        canvas.pixels().iter().any(|color| !color.is_clear())
    };
    assert_eq!([is_drawn(9, 1), is_drawn(9, CELL), is_drawn(4 * CELL, 1)], [false, true, true]);
}
