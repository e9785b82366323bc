//! The [`View`](super::View)'s camera. It moves in whole pixels, so the player never shimmers
//! against the tiles.
//!
//! By default it scrolls when the player pushes at the edge of a dead zone. In a level with
//! `camera: rooms` it shows one *room*, a picture-sized piece of the level, and slides to the next
//! when the player leaves.

use glam::{BVec2, IVec2, ivec2};
use snap8::collide::PX;
use snap8::level::CameraMode;
use snap8::sim::World;

use crate::app::gfx::{CELL, PICTURE, to_pixels};

/// The top-left and bottom-right corners of the part of the picture that the player's feet stay in.
const DEAD_ZONE: (IVec2, IVec2) = (ivec2(56, 40), ivec2(72, 84));
/// Where in the picture the feet start. While the player is on the ground, the camera drifts back
/// to this height.
const RESTING_FEET: IVec2 = ivec2(64, 80);
/// How many pixels past a room's edge the player's centre must be to leave it, so that the camera
/// does not swing to and fro while they shuffle there.
const ROOM_EXIT_MARGIN: i32 = 2;
/// A jump out of the top of a room does not move the camera, unless it goes higher than this.
const MAX_IGNORED_JUMP: i32 = 8 * CELL;
/// Each tick of a slide to another room covers the remaining distance divided by this.
const SLIDE_DIVISOR: i32 = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Camera {
    /// The level pixel at the top left of the picture.
    pub corner: IVec2,
    /// Where that corner is sliding to, in a level with rooms.
    target: IVec2,
}

impl Camera {
    pub fn at(corner: IVec2) -> Camera {
        Camera { corner, target: corner }
    }

    /// A camera that starts on the player.
    pub fn on(world: &World) -> Camera {
        Camera::at(match world.level().camera() {
            CameraMode::Rooms => room_at(to_pixels(world.player().body.centre()), world),
            _ => clamp_to_level(feet(world) - RESTING_FEET, world),
        })
    }

    /// The camera one tick later.
    pub fn following(self, world: &World) -> Camera {
        let (feet, mut corner) = (feet(world), self.corner);
        if world.level().camera() == CameraMode::Rooms {
            let target = self.next_room(world);
            let left = target - corner;
            return Camera {
                corner: corner + (left + left.signum() * (SLIDE_DIVISOR - 1)) / SLIDE_DIVISOR,
                target,
            };
        }
        if world.player().grounded {
            corner.y += (feet.y - RESTING_FEET.y - corner.y).signum();
        }
        Camera::at(clamp_to_level(corner.clamp(feet - DEAD_ZONE.1, feet - DEAD_ZONE.0), world))
    }

    /// The camera at the end of any slide to another room.
    pub fn slide_finished(self, world: &World) -> Camera {
        match world.level().camera() {
            CameraMode::Rooms => Camera::at(self.next_room(world)),
            _ => self,
        }
    }

    /// The corner to slide to. On each axis, the camera keeps to its room until the player is
    /// clearly out of it. Above the room, that means higher than a jump from inside it can go.
    fn next_room(self, world: &World) -> IVec2 {
        let (player, corner) = (world.player(), self.target);
        // Whether `corner` is still a room's corner, which it may not be once the level is resized.
        let is_on_room_grid = corner.cmpeq(room_at(corner, world))
            | corner.cmpeq(room_at(corner + PICTURE - 1, world));
        let middle = to_pixels(player.body.centre());
        let is_supported = player.grounded || player.climbing || player.swimming;
        let jump_allowance =
            (world.level().tuning().jump_height() / PX + ROOM_EXIT_MARGIN).min(MAX_IGNORED_JUMP);
        let is_inside = BVec2::new(
            (-ROOM_EXIT_MARGIN..PICTURE.x + ROOM_EXIT_MARGIN).contains(&(middle.x - corner.x)),
            feet(world).y > corner.y - if is_supported { 0 } else { jump_allowance }
                && middle.y < corner.y + PICTURE.y + ROOM_EXIT_MARGIN,
        );
        IVec2::select(is_on_room_grid & is_inside, corner, room_at(middle, world))
    }
}

/// The top left of the room that holds `pixel`. Rooms are counted from the level's bottom left,
/// where the ground is. A room that the level's edge cuts short shows some of its neighbour.
fn room_at(pixel: IVec2, world: &World) -> IVec2 {
    let origin = ivec2(0, world.level().height() * CELL);
    clamp_to_level(origin + (pixel - origin).div_euclid(PICTURE) * PICTURE, world)
}

/// Clamps the camera to the level. A level narrower than the picture is centred, and a lower one
/// sits on the picture's bottom edge.
fn clamp_to_level(corner: IVec2, world: &World) -> IVec2 {
    let spare = to_pixels(world.level().bounds().size) - PICTURE;
    let x = if spare.x < 0 { spare.x / 2 } else { corner.x.clamp(0, spare.x) };
    ivec2(x, corner.y.max(0).min(spare.y))
}

/// The level pixel at the middle of the player's bottom edge.
fn feet(world: &World) -> IVec2 {
    let body = world.player().body;
    to_pixels(body.pos) + to_pixels(body.size) / ivec2(2, 1)
}

#[cfg(test)]
mod tests {
    use snap8::level::Level;
    use snap8::sim::{Buttons, Script};

    use super::*;

    #[test]
    fn it_keeps_the_player_on_screen_and_stops_at_the_levels_edge() {
        let text = format!("run-speed: 20\nP\n{}", "#".repeat(100));
        let mut world = World::new(Level::parse(&text).unwrap());
        let mut camera = Camera::on(&world);
        assert_eq!(camera.corner, ivec2(0, 16 - 128));
        for _ in 0..60 {
            world.step(Buttons::RIGHT);
            camera = camera.following(&world);
            assert!((0..128).contains(&(feet(&world).x - camera.corner.x)));
        }
        assert_eq!(camera.corner.x, 800 - 128);
    }

    /// The corner on every tick of `script`, in a level with rooms.
    fn corners(text: &str, script: &str) -> Vec<IVec2> {
        let mut world = World::new(Level::parse(&format!("camera: rooms\n{text}")).unwrap());
        let mut camera = Camera::on(&world);
        let step = |buttons| {
            world.step(buttons);
            camera = camera.following(&world);
            camera.corner
        };
        script.parse::<Script>().unwrap().buttons().map(step).collect()
    }

    /// The corners at which it came to rest, in order.
    fn rests(text: &str, script: &str) -> Vec<(i32, i32)> {
        let corners = corners(text, script);
        let rests = corners.chunk_by(PartialEq::eq).filter(|run| run.len() > 1);
        rests.map(|run| run[0].into()).collect()
    }

    #[test]
    fn rooms_are_shown_one_at_a_time_and_a_part_room_is_filled_from_its_neighbour() {
        let hall = format!("P\n{}", "#".repeat(40));
        let xs: Vec<_> = rests(&hall, "300 R, 300 L").iter().map(|rest| rest.0).collect();
        assert_eq!(xs, [0, 128, 192, 128, 0]);
    }

    #[test]
    fn shuffling_on_the_edge_of_a_room_does_not_swing_the_picture() {
        let hall = format!("{}P\n{}", ".".repeat(15), "#".repeat(32));
        let script = format!("8 R, 20, {}1", "3 L, 6, 3 R, 6, ".repeat(5));
        let corners = corners(&hall, &script);
        assert!(corners.is_sorted_by_key(|corner| corner.x), "{corners:?}");
    }

    #[test]
    fn a_hop_over_the_top_edge_stays_in_the_room_and_a_landing_there_leaves_it() {
        // Rooms count from the bottom, so the lower one begins at row 4.
        let tower = format!("..\n..\n..\n..\n.=\nP.\n##\n{}", "..\n".repeat(13));
        assert_eq!(rests(&tower, "30 J, 30"), [(-56, 32)]);
        assert_eq!(rests(&tower, "30 RJ, 40, 2 D, 30"), [(-56, 32), (-56, 0)]);
    }

    #[test]
    fn no_jump_or_leap_over_the_top_edge_moves_the_picture() {
        // The lower room begins at row 16, which is the first row of `place`.
        let sky = "...\n".repeat(16);
        for header in ["", "jump-speed: 5", "gravity: 0.125", "jump-speed: 2\nhitbox: 4x4"] {
            for place in [",,,\n,P,\n###", ",P,\n###\n...", ".P.\n###\n..."] {
                let text = format!("{header}\n{sky}{place}\n{}###", "...\n".repeat(12));
                for script in ["900 UJ".into(), "70 J, 20, ".repeat(9), "9 J, 3, ".repeat(60)] {
                    let corners = corners(&text, &script);
                    assert!(corners.iter().all(|at| at.y == 128), "{header} {place} {script}");
                }
            }
        }
    }

    #[test]
    fn a_jump_during_the_slide_down_to_a_room_does_not_turn_it_back() {
        let text = format!("{}P\n=\n#\n{}#", ".\n".repeat(15), ".\n".repeat(13));
        for wait in 8..20 {
            let corners = corners(&text, &format!("1 D, {wait}, 1 J, 1, 8 J"));
            assert!(corners.is_sorted_by_key(|corner| corner.y), "{wait}: {corners:?}");
            assert!(corners[corners.len() - 1].y > 64);
        }
    }

    #[test]
    fn a_spring_that_throws_higher_than_a_jump_is_followed() {
        let text = format!("{}P\nS\n#\n{}#", ".\n".repeat(16), ".\n".repeat(12));
        assert!(corners(&text, "40").iter().any(|corner| corner.y < 64));
    }
}
