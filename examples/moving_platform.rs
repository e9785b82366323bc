//! Riding a moving solid, and keeping its speed in a jump: `cargo run --example moving_platform`.

use macroquad::prelude::*;
use snap8::collide::{Block, Cell, Mover, Shove};
use snap8::controller::{Account, Buttons, Controller, Feel, Scale, Timestep};

const SCALE: Scale = Scale::new(40.0);

fn room(cell: Cell) -> Block {
    if (1..19).contains(&cell.x) && (1..13).contains(&cell.y) { Block::Air } else { Block::Solid }
}

#[macroquad::main("A moving platform")]
async fn main() {
    let start = Controller::new(SCALE.aabb(145.0, 405.0, 30.0, 35.0));
    let (mut hero, feel, mut account) = (start, Feel::default(), Account::new(SCALE));
    let mut platform = SCALE.aabb(100.0, 440.0, 120.0, 20.0);
    let (mut timestep, mut tick) = (Timestep::default(), 0);
    loop {
        let held = Buttons::LEFT.when(is_key_down(KeyCode::Left))
            | Buttons::RIGHT.when(is_key_down(KeyCode::Right))
            | Buttons::JUMP.when(is_key_down(KeyCode::Space));
        for buttons in timestep.advance(get_frame_time(), held) {
            let motion = SCALE.vector(2.0, -1.0) * if tick % 480 < 240 { 1 } else { -1 };
            tick += 1;
            // First the platform takes the hero along, then it moves, and then the hero does.
            if hero.ride(&Mover::new(&room), platform, motion, &feel) == Shove::Crushed {
                hero = start;
            }
            platform = platform.moved(motion);
            account.step(&mut hero, &Mover::new(&room).with_solids(&[platform]), buttons, &feel);
        }

        snap8::overlay::draw(&hero, &Mover::new(&room).with_solids(&[platform]), &account);
        draw_text("Arrows run. Space jumps.", 40.0, 570.0, 32.0, WHITE);
        next_frame().await;
    }
}
