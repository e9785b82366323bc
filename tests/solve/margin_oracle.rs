//! A slow, obvious measure of a route's timing margins, to check the solver against. tests/cli
//! uses it too.

use snap8::level::Ticks;
use snap8::sim::{Buttons, Script, Status, World};

/// The margins by their definition: every shifted run is played from the start to its end.
pub fn plain_margins(start: &World, route: &Script, coins: u32) -> Vec<Ticks> {
    use Buttons as B;
    let mut buttons: Vec<B> = route.buttons().collect();
    buttons.extend([buttons[buttons.len() - 1]; 30]);
    let wins = |ticks: std::ops::Range<usize>, key: B, like: B| {
        let mut world = start.clone();
        for (tick, &held) in buttons.iter().enumerate() {
            world.step(if ticks.contains(&tick) { held.without(key) | (like & key) } else { held });
        }
        (world.status(), world.deaths()) == (Status::Won, 0) && world.coins() >= coins
    };
    let mut margins = Vec::new();
    for (tick, &after) in buttons.iter().enumerate() {
        let before = if tick == 0 { B::NONE } else { buttons[tick - 1] };
        let keys = [B::LEFT, B::RIGHT, B::UP | B::JUMP, B::DOWN, B::DASH];
        for key in keys.into_iter().filter(|&key| before & key != after & key) {
            let works = |&by: &usize| {
                wins(tick.saturating_sub(by)..tick, key, after)
                    && wins(tick..tick + by, key, before)
            };
            margins.push((1..=8).take_while(works).count() as Ticks);
        }
    }
    margins
}
