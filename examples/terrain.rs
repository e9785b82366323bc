//! Ramps, ladders, water and ice, each in a line or two: `cargo run --example terrain`.

use macroquad::prelude::*;
use snap8::collide::{Aabb, Block, Cell, Grid};
use snap8::controller::{Account, Buttons, Controller, Feel, Scale, Surroundings, Timestep};

const SCALE: Scale = Scale::new(40.0);
/// `/` ramp, `H` ladder, `T` a ladder's top, `w` water, `~` ice.
const MAP: [&str; 13] = [
    "....................",
    "....................",
    "....................",
    "....................",
    "........T~~~~~~.....",
    "........H...........",
    "........H...........",
    "........H...........",
    "........H...........",
    "...///######wwwwww##",
    "############wwwwww##",
    "############wwwwww##",
    "############wwwwww##",
];

fn tile(cell: Cell) -> u8 {
    let row = MAP.get(cell.y as usize);
    row.and_then(|row| row.as_bytes().get(cell.x as usize)).copied().unwrap_or(b'#')
}

struct Map;

impl Grid for Map {
    fn block(&self, cell: Cell) -> Block {
        match tile(cell) {
            b'#' | b'~' => Block::Solid,
            b'/' => Block::RampRight,
            b'T' => Block::OneWay,
            _ => Block::Air,
        }
    }

    fn has_ramps(&self) -> bool {
        true
    }
}

impl Surroundings for Map {
    fn is_ladder(&self, cell: Cell) -> bool {
        matches!(tile(cell), b'H' | b'T')
    }

    fn is_water(&self, cell: Cell) -> bool {
        tile(cell) == b'w'
    }

    fn is_on_ice(&self, body: Aabb) -> bool {
        Cell::below(body).any(|cell| tile(cell) == b'~')
    }
}

#[macroquad::main("Terrain")]
async fn main() {
    let mut hero = Controller::new(SCALE.aabb(45.0, 365.0, 30.0, 35.0));
    let (mut account, mut timestep) = (Account::new(SCALE), Timestep::default());
    loop {
        let held = Buttons::LEFT.when(is_key_down(KeyCode::Left))
            | Buttons::RIGHT.when(is_key_down(KeyCode::Right))
            | Buttons::UP.when(is_key_down(KeyCode::Up))
            | Buttons::DOWN.when(is_key_down(KeyCode::Down))
            | Buttons::JUMP.when(is_key_down(KeyCode::Space));
        for buttons in timestep.advance(get_frame_time(), held) {
            account.step(&mut hero, &Map, buttons, &Feel::default());
        }

        for cell in Cell::under(SCALE.aabb(0.0, 0.0, 800.0, 520.0)) {
            let color = match tile(cell) {
                b'#' => DARKGRAY,
                b'H' | b'T' => BROWN,
                b'w' => DARKBLUE,
                b'~' => LIGHTGRAY,
                _ => continue,
            };
            let [x, y, width, height] = SCALE.rect(cell.bounds());
            draw_rectangle(x, y, width, height, color);
        }
        snap8::overlay::draw(&hero, &Map, &account);
        draw_text("Arrows run, climb and swim. Space jumps.", 40.0, 570.0, 32.0, WHITE);
        next_frame().await;
    }
}
