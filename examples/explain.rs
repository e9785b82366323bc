//! Why did that jump not happen? The account says, with no window: `cargo run --example explain`.

use snap8::collide::{Block, Cell, Mover};
use snap8::controller::{Account, Buttons, Controller, Feel, Scale};

fn main() {
    let scale = Scale::new(16.0);
    let ledge = |cell: Cell| if cell.x < 2 && cell.y == 1 { Block::Solid } else { Block::Air };
    let (mut hero, mut account) =
        (Controller::new(scale.aabb(0.0, 2.0, 12.0, 14.0)), Account::new(scale));
    for tick in 1..=24 {
        // The hero runs off the ledge, and presses jump a little too late.
        let buttons = Buttons::RIGHT | Buttons::JUMP.when(tick == 23);
        account.step(&mut hero, &Mover::new(&ledge), buttons, &Feel::default());
        account.news().for_each(|sentence| println!("{tick}: {sentence}"));
    }
}
