//! A whole game on `snap8::controller`, with tiles of 16 px: `cargo run --example platformer`.

use macroquad::prelude::*;
use snap8::collide::{Aabb, Block, Cell, Mover};
use snap8::controller::{Account, Buttons, Controller, Feel, Scale, Timestep};

const SCALE: Scale = Scale::new(16.0);
/// `#` wall, `=` ledge, `X` brick, `o` coin, `+` double jump.
const LEVEL: &str = "\
....................
.................o..
................###.
.o..................
####XX####..........
..........+.........
....==...###....===.
....................
.......XoX..........
.===............o...
..............####..
........o.....####..
####################";

/// The level's tile in `cell`, unless it has been `taken`. All that is outside is wall.
fn tile(cell: Cell, taken: &[Cell]) -> char {
    let glyph = LEVEL.lines().nth(cell.y as usize).and_then(|row| row.chars().nth(cell.x as usize));
    if taken.contains(&cell) { '.' } else { glyph.unwrap_or('#') }
}

fn block(tile: char) -> Block {
    match tile {
        '#' | 'X' => Block::Solid,
        '=' => Block::OneWay,
        _ => Block::Air,
    }
}

fn fill(aabb: Aabb, color: Color) {
    let [x, y, width, height] = SCALE.rect(aabb);
    draw_rectangle(x, y, width, height, color);
}

#[macroquad::main("Platformer")]
async fn main() {
    let mut hero = Controller::new(SCALE.aabb(18.0, 178.0, 12.0, 14.0));
    let mut feel = Feel::default().with_jump(SCALE.length(52.0), 16).unwrap(); // 16 ticks to the top
    let (mut enemy, mut enemy_speed) = (SCALE.aabb(96.0, 180.0, 14.0, 12.0), SCALE.speed(40.0));
    let (mut timestep, mut account) = (Timestep::default(), Account::new(SCALE));
    let (mut taken, mut coins, mut shows_hitboxes) = (vec![], LEVEL.matches('o').count(), false);
    loop {
        let held = Buttons::LEFT.when(is_key_down(KeyCode::Left))
            | Buttons::RIGHT.when(is_key_down(KeyCode::Right))
            | Buttons::DOWN.when(is_key_down(KeyCode::Down))
            | Buttons::JUMP.when(is_key_down(KeyCode::Space) || is_key_pressed(KeyCode::Space));
        for buttons in timestep.advance(get_frame_time(), held) {
            let blocks = |cell| block(tile(cell, &taken));
            let report = account.step(&mut hero, &Mover::new(&blocks), buttons, &feel);
            let moved = Mover::new(&blocks).sweep(enemy, ivec2(enemy_speed, 0));
            enemy = moved.body;
            enemy_speed *= if moved.contact.x == 0 { 1 } else { -1 }; // turns at a wall
            if hero.body.overlaps(enemy) {
                let away = if hero.body.centre().x < enemy.centre().x { -1 } else { 1 };
                hero.knock_back(ivec2(away * SCALE.speed(180.0), SCALE.speed(-240.0)), 15);
            }
            for cell in report.hits.ceiling.chain(Cell::under(hero.body)) {
                match tile(cell, &taken) {
                    'o' => coins -= 1,
                    '+' => feel.air_jumps += 1,
                    'X' => {} // broken from below
                    _ => continue,
                }
                taken.push(cell);
            }
        }

        clear_background(DARKBLUE);
        let window = vec2(screen_width(), screen_height());
        let zoom = 2.0 * (window / vec2(320.0, 240.0)).min_element() / window;
        set_camera(&Camera2D { target: vec2(160.0, 120.0), zoom, ..Default::default() });
        for cell in Cell::under(SCALE.aabb(-320.0, -240.0, 960.0, 720.0)) {
            let area = cell.bounds();
            match tile(cell, &taken) {
                '#' => fill(area, DARKBROWN),
                'X' => fill(area.grown(SCALE.length(-0.5)), ORANGE),
                '=' => fill(Aabb::new(area.pos, SCALE.vector(16.0, 4.0)), BEIGE),
                'o' => fill(area.grown(SCALE.length(-5.0)), GOLD),
                '+' => fill(area.grown(SCALE.length(-4.0)), LIME),
                _ => {}
            }
        }
        fill(enemy, RED);
        fill(hero.body, WHITE);
        shows_hitboxes ^= is_key_pressed(KeyCode::H);
        if shows_hitboxes {
            snap8::overlay::draw(&hero, &Mover::new(&|cell| block(tile(cell, &taken))), &account);
        }

        set_default_camera();
        let score = if coins > 0 { &format!("Coins left: {coins}.") } else { "You win!" };
        let text = format!("{score} Arrows run, Space jumps, H shows hitboxes.");
        draw_text(&text, 16.0, window.y - 24.0, 24.0, WHITE);
        next_frame().await;
    }
}
