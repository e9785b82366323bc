//! Draws the tiles whose look depends on their settings: switches, plates and blocks with their
//! channels, pickups with what they give, and portals with their pairs.

use std::f32::consts::{PI, TAU};

use glam::{IVec2, ivec2};
use snap8::collide::Cell;
use snap8::level::{Level, Ticks, Tile};
use snap8::sim::World;

use crate::app::gfx::{CELL, Canvas, Color, Rect, art};

/// Where a character of the pixel font goes, to be in the middle of a cell.
const MARK: IVec2 = ivec2(2, 1);
/// The colours that tell portals apart, in the order of their digits. The plain pair is pink.
const PORTAL_COLORS: [Color; 5] =
    [Color::Green, Color::Orange, Color::Blue, Color::Yellow, Color::Red];
/// A timer's bar turns red and blinks for this long before it runs out.
const WARNING_TICKS: Ticks = 45;

/// Draws `cell` with its top left at `at`, and returns `false` if it holds none of these tiles.
/// With no `world`, as in the editor, they look as they do when the level begins.
pub fn draw(
    canvas: &mut Canvas,
    level: &Level,
    world: Option<&World>,
    cell: Cell,
    at: IVec2,
    time: Ticks,
) -> bool {
    let tile = level.tile(cell);
    let mut sprite = |name, frame: u32, at| {
        if let Some(strip) = art().themed(level.theme(), name) {
            canvas.sprite(strip.frame(frame), at);
        }
    };
    let is_there = || world.map_or(tile != Tile::BlueBlock, |world| world.tile(cell) == tile);
    match tile {
        Tile::Switch if level.tuning_at(cell).switch_ticks > 0 => {
            sprite("timed_switch", 0, at);
            draw_dial(canvas, at, world.and_then(|world| time_left(world, cell)));
            canvas.label(&channel_mark(level, cell), at + MARK - ivec2(0, CELL - 1), Color::White);
        }
        Tile::Switch => {
            sprite("switch", world.is_some_and(|world| world.is_flipped(cell)).into(), at);
            canvas.label(&channel_mark(level, cell), at + MARK - ivec2(0, CELL - 1), Color::White);
        }
        Tile::PressurePlate => {
            sprite("plate", world.is_some_and(|world| world.is_pressed(cell)).into(), at);
            canvas.label(&channel_mark(level, cell), at + MARK - ivec2(0, 3), Color::White);
        }
        Tile::RedBlock | Tile::BlueBlock => {
            let is_red = tile == Tile::RedBlock;
            sprite(if is_red { "red_block" } else { "blue_block" }, u32::from(!is_there()), at);
            let color = match (is_there(), is_red) {
                (true, true) => Color::White,
                (true, false) => Color::Navy,
                (false, _) => Color::Silver,
            };
            canvas.text(&channel_mark(level, cell), at + MARK, color);
        }
        Tile::AbilityPickup if is_there() => {
            let bob = [0, -1, -1, 0][time as usize / 12 % 4];
            sprite("pickup", level.upgrade(cell) as u32, at + ivec2(0, bob));
        }
        Tile::Portal => draw_portal(canvas, level, cell, at, time),
        _ => return false,
    }
    true
}

/// The character that stands for the channel of `cell`: 1 to 9, then A for 10 and so on. It is
/// empty in a level that has only one channel.
fn channel_mark(level: &Level, cell: Cell) -> String {
    let has_several = level.things().any(|(_, thing)| thing.channel != 1);
    char::from_digit(level.channel(cell).into(), 36).filter(|_| has_several).into_iter().collect()
}

/// The ticks that the switch in `cell` has left, and those that it began with, while it runs.
fn time_left(world: &World, cell: Cell) -> Option<(Ticks, Ticks)> {
    let whole = world.level().tuning_at(cell).switch_ticks;
    Some((whole.saturating_sub(world.timer(cell)?), whole))
}

/// A stopwatch's hands, or while it runs, a red sector for the time that is left.
fn draw_dial(canvas: &mut Canvas, at: IVec2, time_left: Option<(Ticks, Ticks)>) {
    let Some((left, whole)) = time_left else {
        canvas.fill(Rect::new(at.x + 3, at.y + 2, 1, 3), Color::Navy);
        return canvas.dot(at + 4, Color::Navy);
    };
    canvas.paint(Rect { pos: at + 2, size: IVec2::splat(4) }, |pixel, old| {
        let offset = (pixel - at).as_vec2() - 3.5;
        let turns_from_top = (offset.x.atan2(offset.y) + PI) / TAU;
        if turns_from_top * (whole as f32) < left as f32 { Color::Red } else { old }
    });
}

/// A digit's pair has a colour of its own, and a character for those who cannot tell the colours.
fn draw_portal(canvas: &mut Canvas, level: &Level, cell: Cell, at: IVec2, time: Ticks) {
    let art = art();
    let Some(strip) = art.themed(level.theme(), "portal") else { return };
    let pairs = level.things().filter(|(_, thing)| thing.tile == Tile::Portal);
    let pair = pairs.map(|(digit, _)| digit).position(|digit| digit == level.glyph(cell));
    let color = pair.map_or(Color::Pink, |pair| PORTAL_COLORS[pair % PORTAL_COLORS.len()]);
    let sprite = strip.frame(time / 8);
    canvas.paint(Rect { pos: at, size: sprite.size }, |pixel, old| {
        match sprite.pixel(pixel - at) {
            Color::Pink => color,
            other => other.over(old),
        }
    });
    // Letters, so that they are not taken for channels.
    if let Some(letter) = pair.and_then(|pair| ('a'..='z').cycle().nth(pair)) {
        canvas.label(&letter.to_string(), at + MARK - ivec2(0, CELL - 1), color);
    }
}

/// Draws a bar over the player's `head` for each running switch, which may be out of sight.
pub fn draw_time_bars(canvas: &mut Canvas, world: &World, head: IVec2) {
    const WIDTH: i32 = 12;
    let switches = world.timed_tiles().filter(|&cell| world.level().tile(cell) == Tile::Switch);
    for ((left, whole), row) in switches.filter_map(|cell| time_left(world, cell)).zip(0..3) {
        let bar = Rect::new(head.x - WIDTH / 2, head.y - 4 - 2 * row, WIDTH, 1);
        let color = match left {
            WARNING_TICKS.. => Color::Yellow,
            _ if left / 4 % 2 == 0 => Color::Red,
            _ => Color::White,
        };
        let filled = (left * WIDTH as Ticks).div_ceil(whole) as i32;
        canvas.fill(bar.grown(1), Color::Black);
        canvas.fill(Rect { size: ivec2(filled, 1), ..bar }, color);
    }
}

#[test]
fn every_setting_and_state_looks_different_in_every_theme_even_in_grey() {
    use snap8::level::Theme;
    use snap8::sim::Buttons;
    let header = "1: red block, channel 2\n2: blue block, channel 2\n3: switch, ticks 60\n\
        4: pickup, dash\n5: pickup, wall-jump\n6: portal\n7: portal\n8: plate, channel 2";
    for theme in Theme::ALL {
        let text =
            format!("theme: {}\n{header}\nRU12J45A678\nA67........\nP3_.T\n#####", theme.name());
        let start = World::new(Level::parse(&text).unwrap());
        let mut pressed = start.clone();
        (0..14).for_each(|_| drop(pressed.step(Buttons::RIGHT)));
        let look = |(world, x, y): (&World, i32, i32)| {
            let mut canvas = Canvas::new(ivec2(CELL, 2 * CELL));
            canvas.fill(canvas.area(), Color::Slate);
            assert!(draw(
                &mut canvas,
                world.level(),
                Some(world),
                Cell::new(x, y),
                ivec2(0, CELL),
                0
            ));
            let grey = |&Color([r, g, b, _]): &Color| r / 64 + g / 32 + b / 128;
            canvas.pixels().iter().map(grey).collect::<Vec<_>>()
        };
        let at_start = (0..11).map(|x| (x, 0)).chain([(1, 2), (2, 2), (4, 2)]);
        let changed = [(0, 0), (1, 0), (1, 2), (2, 2), (4, 2)].map(|(x, y)| (&pressed, x, y));
        let looks: Vec<_> =
            at_start.map(|(x, y)| (&start, x, y)).chain(changed).map(look).collect();
        let different: std::collections::BTreeSet<_> = looks.iter().collect();
        assert_eq!(different.len(), looks.len(), "{theme:?}");
    }
}
