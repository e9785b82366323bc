//! Tile collision from scratch, in one file: `cargo run --example from_scratch`.
//! Read `step` first. It is the whole idea, and the rest is a small game to try it in.

use macroquad::prelude::*; // with glam's `IVec2`

// Lengths are whole numbers of 1/256 px, so that "flush" means equal. Y points down.
const PX: i32 = 256;
const TILE: i32 = 8 * PX;
/// Less than a tile, so one step enters at most one new column and one new row.
const MAX_STEP: i32 = 7 * PX;
const X: usize = 0;
const Y: usize = 1;

/// A box that moves.
#[derive(Clone, Copy)]
pub struct Body {
    /// The top-left corner.
    pub pos: IVec2,
    /// The width and height.
    pub size: IVec2,
}

/// How much of the `wanted` motion the body may make. `is_solid` probes one cell of the grid.
pub fn step(body: Body, wanted: IVec2, mut is_solid: impl FnMut(IVec2) -> bool) -> IVec2 {
    // The body covers the cells from `first` to `last`.
    let first = body.pos.div_euclid(IVec2::splat(TILE));
    let last = (body.pos + body.size - 1).div_euclid(IVec2::splat(TILE));

    // `ahead` is the next column and row on its way, and `gap` is how far off they are.
    let (mut ahead, mut gap) = (IVec2::ZERO, IVec2::ZERO);
    for axis in [X, Y] {
        if wanted[axis] > 0 {
            ahead[axis] = last[axis] + 1;
            gap[axis] = ahead[axis] * TILE - (body.pos[axis] + body.size[axis]);
        } else {
            ahead[axis] = first[axis] - 1;
            gap[axis] = body.pos[axis] - first[axis] * TILE;
        }
    }

    // Probe each axis alone, and snap it flush if it is blocked.    B B x    B  the body
    // The other axis keeps its motion, so the body slides along     B B x    x  the new column
    // walls and floors.                                             y y d    y  the new row
    let speed = wanted.abs();
    let mut distance = speed;
    if distance.x > gap.x && (first.y..=last.y).any(|row| is_solid(ivec2(ahead.x, row))) {
        distance.x = gap.x;
    }
    if distance.y > gap.y && (first.x..=last.x).any(|column| is_solid(ivec2(column, ahead.y))) {
        distance.y = gap.y;
    }

    // If both axes still cross, the body enters the diagonal cell `d`, which neither probed.
    if distance.x > gap.x && distance.y > gap.y && is_solid(ahead) {
        // Snap the axis that crosses later. Each time is gap / speed, multiplied by both speeds.
        let (time_x, time_y) = (gap.x * speed.y, gap.y * speed.x);
        let falls_on_the_corner = time_y == time_x && wanted.y > 0;
        let later = if time_y > time_x || falls_on_the_corner { Y } else { X };
        distance[later] = gap[later];
    }
    distance * wanted.signum()
}

const MAP: [&str; 16] = [
    "################",
    "#..............#",
    "#..............#",
    "#..............#",
    "#..........##..#",
    "#..............#",
    "#......##......#",
    "#..............#",
    "#..##..........#",
    "#..............#",
    "#......#.......#",
    "#..............#",
    "#.........##...#",
    "#...#.....##...#",
    "#..###...####..#",
    "################",
];
// Speeds are lengths a tick.
const RUN: i32 = PX * 5 / 4;
const JUMP: i32 = PX * 7 / 2;
const GRAVITY: i32 = PX / 4;
const TICK_SECONDS: f32 = 1.0 / 60.0;

fn is_wall(cell: IVec2) -> bool {
    let glyph = MAP.get(cell.y as usize).and_then(|row| row.as_bytes().get(cell.x as usize));
    glyph != Some(&b'.') // outside the map is wall too
}

#[macroquad::main("Tile collision from scratch")]
async fn main() {
    let mut player = Body { pos: ivec2(12 * PX, 80 * PX), size: ivec2(6 * PX, 7 * PX) };
    let (mut velocity, mut probed) = (IVec2::ZERO, Vec::new());
    let (mut jump_pressed, mut overlay, mut owed_seconds) = (false, false, 0.0);
    loop {
        overlay ^= is_key_pressed(KeyCode::H);
        jump_pressed |= is_key_pressed(KeyCode::Up); // kept until a tick takes it

        // Run 60 ticks a second, however fast the screen is. After a stall, skip the lost time.
        owed_seconds += get_frame_time().min(0.1);
        while owed_seconds >= TICK_SECONDS {
            owed_seconds -= TICK_SECONDS;
            let held = |key| i32::from(is_key_down(key));
            velocity.x = RUN * (held(KeyCode::Right) - held(KeyCode::Left));
            velocity.y = (velocity.y + GRAVITY).min(MAX_STEP); // the 7 px cap
            let is_standing = step(player, IVec2::Y, is_wall).y == 0;
            if jump_pressed && is_standing {
                velocity.y = -JUMP;
            }
            jump_pressed = false;

            probed.clear();
            let motion = step(player, velocity, |cell| {
                probed.push(cell);
                is_wall(cell)
            });
            player.pos += motion;
            if motion.y != velocity.y {
                velocity.y = 0; // it met a floor or a ceiling
            }
        }
        draw(player, overlay.then_some(&probed));
        next_frame().await;
    }
}

/// Draws the room. The overlay outlines the hitbox and the last tick's `probed` cells.
fn draw(player: Body, probed: Option<&[IVec2]>) {
    let scale = screen_width().min(screen_height()) / (16 * TILE) as f32;
    let margin = (vec2(screen_width(), screen_height()) - scale * (16 * TILE) as f32) / 2.0;
    let on_screen = |body: Body| (margin + body.pos.as_vec2() * scale, body.size.as_vec2() * scale);
    let tile = |cell: IVec2| Body { pos: cell * TILE, size: IVec2::splat(TILE) };
    let fill = |body, colour| {
        let (pos, size) = on_screen(body);
        draw_rectangle(pos.x, pos.y, size.x, size.y, colour);
    };
    let outline = |body, colour| {
        let (pos, size) = on_screen(body);
        draw_rectangle_lines(pos.x, pos.y, size.x, size.y, 6.0, colour);
    };
    for cell in (0..16).flat_map(|y| (0..16).map(move |x| ivec2(x, y))) {
        fill(tile(cell), Color::from_hex(if is_wall(cell) { 0x5f574f } else { 0x1d2b53 }));
    }
    fill(player, ORANGE);
    if let Some(probed) = probed {
        outline(player, WHITE);
        for &cell in probed {
            outline(tile(cell), if is_wall(cell) { RED } else { GREEN });
        }
    }
    let help = "Left, Right: run   Up: jump   H: probes";
    draw_text(help, margin.x + scale * TILE as f32, margin.y + 25.0, 28.0, WHITE);
}
