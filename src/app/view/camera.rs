//! Which part of the level is on screen. It moves in whole pixels and only when the player
//! pushes at the edge of a zone, so the player never shimmers against the tiles.

use glam::{IVec2, ivec2};
use snap8::sim::World;

use crate::app::gfx::{SCREEN, to_pixels};

/// The part of the screen that the player's feet stay in.
const ZONE: (IVec2, IVec2) = (ivec2(56, 40), ivec2(72, 84));
/// Where on screen the camera brings the feet of a player who is standing.
const REST: IVec2 = ivec2(64, 80);

/// The level's pixel at the top-left corner of the screen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Camera(pub IVec2);

impl Camera {
    pub fn on(world: &World) -> Camera {
        Camera(feet(world) - REST).kept_inside(world)
    }

    /// Where it is one tick later.
    pub fn following(self, world: &World) -> Camera {
        let feet = feet(world);
        let mut corner = self.0;
        if world.player().grounded {
            corner.y += (feet.y - REST.y - corner.y).signum();
        }
        Camera(corner.clamp(feet - ZONE.1, feet - ZONE.0)).kept_inside(world)
    }

    /// A level narrower than the screen is centred, and a lower one sits on its bottom edge.
    fn kept_inside(self, world: &World) -> Camera {
        let spare = to_pixels(world.level().bounds().size) - SCREEN;
        let x = if spare.x < 0 { spare.x / 2 } else { self.0.x.clamp(0, spare.x) };
        Camera(ivec2(x, self.0.y.max(0).min(spare.y)))
    }
}

fn feet(world: &World) -> IVec2 {
    let body = world.player().body;
    to_pixels(body.pos) + to_pixels(body.size) / ivec2(2, 1)
}

#[cfg(test)]
mod tests {
    use snap8::level::Level;
    use snap8::sim::Buttons;

    use super::*;

    #[test]
    fn it_keeps_the_player_on_screen_and_stops_at_the_levels_edge() {
        let text = format!("run-speed: 20\nP\n{}", "#".repeat(100));
        let mut world = World::new(Level::parse(&text).unwrap());
        let mut camera = Camera::on(&world);
        assert_eq!(camera.0, ivec2(0, 16 - 128));
        for _ in 0..60 {
            world.step(Buttons::RIGHT);
            camera = camera.following(&world);
            assert!((0..128).contains(&(feet(&world).x - camera.0.x)));
        }
        assert_eq!(camera.0.x, 800 - 128);
    }
}
