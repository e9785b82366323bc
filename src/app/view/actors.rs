//! Chooses and draws the sprites of the player and the entities, for the [`View`](super::View).

use glam::{IVec2, Vec2, ivec2};
use snap8::collide::{PX, Shape};
use snap8::level::Ticks;
use snap8::sim::{Entity, EntityKind, Player};

use super::tiles::row_piece;
use crate::app::gfx::{CELL, Canvas, Color, Rect, SpriteStyle, art, to_pixels};

/// How long before a shot a turret glows.
const TURRET_WARNING_TICKS: Ticks = 20;

/// The part of the player's appearance that comes from the view and not from the simulation.
#[derive(Clone, Copy, Default)]
pub struct Pose {
    pub style: SpriteStyle,
    /// The pixels by which the sprite is shorter, and wider on each side. Negative is a stretch.
    pub squash: i32,
    pub on_wall: bool,
}

/// Draws the player. `corner` is the level pixel at the top left of the canvas.
pub fn draw_player(canvas: &mut Canvas, player: &Player, pose: Pose, corner: IVec2, time: Ticks) {
    let art = art();
    let sprite = match player.velocity {
        // The frame follows the position and not the time, so the hands stop when the climber does.
        _ if player.climbing => {
            let pixel = to_pixels(player.body.pos);
            art.climb.frame((pixel.x + pixel.y).div_euclid(6).cast_unsigned())
        }
        _ if player.swimming && !player.grounded => {
            let is_drifting = player.velocity.x == 0 && player.velocity.y >= 0;
            art.swim.frame(time / if is_drifting { 20 } else { 7 })
        }
        _ if pose.on_wall => art.airborne.frame(2),
        IVec2 { y, .. } if !player.grounded => art.airborne.frame(u32::from(y > 0)),
        IVec2 { x: 0, .. } => {
            art.idle.frame([0, 0, 1, 1, 0, 0, 1, 1, 0, 2, 1, 1][time as usize / 14 % 12])
        }
        _ => art.run.frame(time / 5),
    };
    // The sprite is a pixel larger than the hitbox at the sides and the top, whatever its size.
    let hitbox = to_pixels(player.body.size);
    let size = (hitbox + ivec2(2 + 2 * pose.squash, 1 - pose.squash)).max(IVec2::splat(3));
    let pos = to_pixels(player.body.pos) + (hitbox - size) / ivec2(2, 1) - corner;
    canvas.sprite_in(sprite, Rect { pos, size }, pose.style);
}

pub fn draw_entity(canvas: &mut Canvas, entity: &Entity, corner: IVec2, time: Ticks) {
    let body = Rect { pos: to_pixels(entity.body.pos) - corner, size: to_pixels(entity.body.size) };
    if body.grown(3 * CELL).intersection(canvas.area()).size.min_element() == 0 {
        return;
    }
    let style = SpriteStyle { mirrored: entity.velocity.x < 0, ..SpriteStyle::default() };
    let cell = |pos| Rect { pos, size: IVec2::splat(CELL) };
    let art = art();
    match (entity.kind, entity.shape()) {
        (EntityKind::Platform, _) => {
            let count = body.size.x / CELL;
            for index in 0..count {
                let piece = art.platform.frame(row_piece(index > 0, index < count - 1));
                canvas.sprite(piece, body.pos + ivec2(index * CELL, 0));
            }
        }
        (EntityKind::Crate, _) => canvas.sprite(art.wooden_crate.frame(0), body.pos),
        (EntityKind::Walker, _) => {
            canvas.sprite_in(art.walker.frame(time / 10), cell(body.pos - ivec2(1, 2)), style);
        }
        (EntityKind::Bat, _) => {
            let is_asleep = entity.clock == 0 && entity.velocity == IVec2::ZERO;
            let frame = if is_asleep { 0 } else { [1, 2, 3, 2][time as usize / 4 % 4] };
            canvas.sprite_in(art.bat.frame(frame), cell(body.pos - 1), style);
        }
        (EntityKind::Saw, _) => canvas.sprite(art.saw.frame(time / 3), body.pos),
        (EntityKind::Ball, _) => canvas.sprite(art.ball.frame(time / 6), body.pos - 1),
        (EntityKind::Turret, _) => {
            let glows = entity.period - entity.clock <= TURRET_WARNING_TICKS;
            canvas.sprite_in(art.turret.frame(u32::from(glows)), body, style);
        }
        (EntityKind::Bullet, _) => {
            let corner = body.pos - ivec2(if style.mirrored { 2 } else { 5 }, 3);
            canvas.sprite_in(art.bullet.frame(0), cell(corner), style);
        }
        (_, Shape::Rotated(beam)) => {
            let centre = beam.centre.as_vec2() / PX as f32 - corner.as_vec2();
            let direction = beam.angle.direction(PX).as_vec2().normalize();
            draw_beam(canvas, centre, direction, beam.half_size.as_vec2() / PX as f32);
            canvas.sprite(art.hub.frame(0), body.pos);
        }
        _ => canvas.outline(body, Color::Red),
    }
}

/// Draws a rotating beam. Its hitbox is the yellow core, and the red glow round that is harmless.
fn draw_beam(canvas: &mut Canvas, centre: Vec2, direction: Vec2, half_size: Vec2) {
    let area = Rect { pos: centre.as_ivec2(), size: IVec2::ZERO }.grown(half_size.x as i32 + 2);
    canvas.paint(area, |pixel, old| {
        let offset = pixel.as_vec2() + 0.5 - centre;
        match (Vec2::new(offset.dot(direction), offset.perp_dot(direction)).abs() - half_size)
            .max_element()
        {
            ..=0.0 => Color::Yellow,
            ..=1.0 => Color::Red,
            _ => old,
        }
    });
}

#[test]
fn every_entity_has_a_sprite() {
    use snap8::level::{Level, Tile};
    for tile in Tile::ALL.iter().filter(|tile| tile.spawns_entity()) {
        let level = Level::parse(&format!("P#...{}...#\n##########", tile.glyph())).unwrap();
        let mut world = snap8::sim::World::new(level);
        // Long enough to meet what it fires, too.
        for _ in 0..200 {
            for entity in world.entities() {
                let [mut drawn, mut bare] = [(); 2].map(|()| Canvas::new(ivec2(80, 16)));
                draw_entity(&mut drawn, entity, IVec2::ZERO, 0);
                let (pos, size) = (to_pixels(entity.body.pos), to_pixels(entity.body.size));
                bare.outline(Rect { pos, size }, Color::Red);
                assert!(drawn != bare, "`draw_entity` has no arm for {:?}", entity.kind);
            }
            world.step(Default::default());
        }
    }
}
