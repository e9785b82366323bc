//! A platformer on `snap8::collide` alone: `cargo run --example platformer`.

use macroquad::prelude::*;
use snap8::collide::{Aabb, Block, Cell, Mover, PX, TILE, px};

/// Your own tile storage. Anything that can answer `block` below will do.
const MAP: [&str; 10] = [
    "................",
    "................",
    "...........###..",
    "......===.......",
    "................",
    "..===...........",
    "........##......",
    "........##...===",
    "####...####.....",
    "################",
];
const SCALE: f32 = 6.25;
const TICK_SECONDS: f32 = 1.0 / 60.0;
// Speeds are in 1/256 px a tick.
const RUN: i32 = PX * 5 / 4;
const JUMP: i32 = px(4);
const GRAVITY: i32 = PX / 4;

fn block(cell: Cell) -> Block {
    match MAP.get(cell.y as usize).and_then(|row| row.as_bytes().get(cell.x as usize)) {
        Some(b'.') => Block::Air,
        Some(b'=') => Block::OneWay,
        _ => Block::Solid, // `#`, and everything outside the map
    }
}

fn draw(aabb: Aabb, colour: Color) {
    let [pos, size] = [aabb.pos, aabb.size].map(|length| length.as_vec2() * SCALE / PX as f32);
    draw_rectangle(pos.x, pos.y, size.x, size.y, colour);
}

#[macroquad::main("Platformer on snap8::collide")]
async fn main() {
    let mover = Mover::new(&block);
    let mut body = Aabb::new(ivec2(px(8), px(8)), ivec2(px(6), px(7)));
    let (mut velocity, mut jump, mut owed_seconds) = (IVec2::ZERO, false, 0.0);
    loop {
        jump |= is_key_pressed(KeyCode::Up); // kept until a tick takes it
        owed_seconds += get_frame_time().min(0.1);
        while owed_seconds >= TICK_SECONDS {
            owed_seconds -= TICK_SECONDS;
            let held = |key| i32::from(is_key_down(key));
            velocity.x = RUN * (held(KeyCode::Right) - held(KeyCode::Left));
            velocity.y += GRAVITY;
            if std::mem::take(&mut jump) && mover.is_grounded(body) {
                velocity.y = -JUMP;
            }
            let moved = mover.sweep(body, velocity);
            (body, velocity) = (moved.body, moved.slide(velocity));
        }

        clear_background(DARKBLUE);
        for cell in Cell::under(Aabb::new(IVec2::ZERO, ivec2(16, 12) * TILE)) {
            match block(cell) {
                Block::Solid => draw(cell.bounds(), DARKBROWN),
                Block::OneWay => draw(Aabb::new(cell.bounds().pos, ivec2(TILE, px(2))), BEIGE),
                _ => {}
            }
        }
        draw(body, GOLD);
        draw_text("Left and Right run. Up jumps.", 16.0, 560.0, 32.0, WHITE);
        next_frame().await;
    }
}
