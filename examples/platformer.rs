//! A whole game on `snap8::controller`, with tiles of 16 px: `cargo run --example platformer`.

use macroquad::prelude::*;
use snap8::collide::{Aabb, Block, Cell, Grid};
use snap8::controller::{Account, Buttons, Controller, Feel, Scale, Surroundings, Timestep};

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

/// Your own tile storage.
struct Map(Vec<Vec<char>>);

impl Map {
    fn tile(&self, cell: Cell) -> char {
        let row = self.0.get(cell.y as usize);
        row.and_then(|row| row.get(cell.x as usize)).copied().unwrap_or('#')
    }

    /// Turns `cell` to air if it holds `tile`, and says whether it did.
    fn take(&mut self, cell: Cell, tile: char) -> bool {
        let is_there = self.tile(cell) == tile;
        if is_there {
            self.0[cell.y as usize][cell.x as usize] = '.';
        }
        is_there
    }
}

impl Grid for Map {
    fn block(&self, cell: Cell) -> Block {
        match self.tile(cell) {
            '#' | 'X' => Block::Solid,
            '=' => Block::OneWay,
            _ => Block::Air,
        }
    }
}

impl Surroundings for Map {} // no ladders, water or moving solids

fn fill(aabb: Aabb, color: Color) {
    let [x, y, width, height] = SCALE.rect(aabb);
    draw_rectangle(x, y, width, height, color);
}

#[macroquad::main("Platformer")]
async fn main() {
    let mut map = Map(LEVEL.lines().map(|row| row.chars().collect()).collect());
    let mut hero = Controller::new(SCALE.aabb(18.0, 178.0, 12.0, 14.0));
    let (mut feel, mut account) = (Feel::default(), Account::new(SCALE));
    let (mut enemy, mut enemy_speed) = (SCALE.aabb(96.0, 180.0, 14.0, 12.0), SCALE.speed(40.0));
    let (mut timestep, mut coins) = (Timestep::default(), LEVEL.matches('o').count());
    let mut shows_hitboxes = false;
    loop {
        let held = Buttons::LEFT.when(is_key_down(KeyCode::Left))
            | Buttons::RIGHT.when(is_key_down(KeyCode::Right))
            | Buttons::DOWN.when(is_key_down(KeyCode::Down))
            | Buttons::JUMP.when(is_key_down(KeyCode::Space) || is_key_pressed(KeyCode::Space));
        for buttons in timestep.advance(get_frame_time(), held) {
            // `hero.step(&map, buttons, &feel)` does the same, with nothing kept for the overlay.
            let report = account.step(&mut hero, &map, buttons, &feel);
            for cell in report.hits.ceiling {
                map.take(cell, 'X');
            }
            for cell in Cell::under(hero.body) {
                coins -= usize::from(map.take(cell, 'o'));
                feel.air_jumps += u32::from(map.take(cell, '+'));
            }

            let moved = map.try_move(enemy, ivec2(enemy_speed, 0));
            enemy = moved.body;
            enemy_speed *= if moved.contact.x == 0 { 1 } else { -1 }; // turns at a wall
            if hero.body.overlaps(enemy) {
                let away = if hero.body.centre().x < enemy.centre().x { -1 } else { 1 };
                hero.bounce(SCALE.speed(240.0));
                hero.velocity.x = away * SCALE.speed(420.0);
            }
        }

        clear_background(DARKBLUE);
        let window = vec2(screen_width(), screen_height());
        let zoom = 2.0 * (window / vec2(320.0, 240.0)).min_element() / window;
        set_camera(&Camera2D { target: vec2(160.0, 120.0), zoom, ..Default::default() });
        for cell in Cell::under(SCALE.aabb(-320.0, -240.0, 960.0, 720.0)) {
            let area = cell.bounds();
            match map.tile(cell) {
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
            snap8::overlay::draw(&hero, &map, &account);
        }

        set_default_camera();
        let score = if coins > 0 { &format!("Coins left: {coins}.") } else { "You win!" };
        let text = format!("{score} Arrows run, Space jumps, H shows hitboxes.");
        draw_text(&text, 16.0, window.y - 24.0, 24.0, WHITE);
        next_frame().await;
    }
}
