//! The overlay's inspector: finds what was clicked in the picture, and describes it.

use glam::IVec2;
use snap8::collide::{Cell, PX, Ramp, Shape};
use snap8::level::Pixels;
use snap8::sim::{Entity, Hitbox, World};

use crate::app::gfx::Color;
use crate::app::ui::Lines;

/// How much further than its own speed an entity may move in a tick, and still be taken for the
/// same one.
const FOLLOW_SLACK: i32 = 7 * PX;

/// What is being inspected.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Target {
    Player,
    /// The entity as it was last seen. Entities have no ids, so it is tracked by its position.
    Entity(Entity),
    Tile(Cell),
}

impl Target {
    /// What is at `point`, in sub-pixels. A near miss counts for an entity, or no one could pick a
    /// bullet.
    pub fn at(world: &World, point: IVec2) -> Target {
        let near = Shape::from(Shape::Point(point).bounds().grown(2 * PX));
        if Shape::Point(point).overlaps(world.player().body.into()) {
            return Target::Player;
        }
        let entity = world.entities().iter().rfind(|entity| entity.shape().overlaps(near));
        entity.map_or(Target::Tile(Cell::at(point)), |&entity| Target::Entity(entity))
    }

    /// The same target after a step forward or back, or `None` if it has gone. For an entity, that
    /// is the nearest one of its kind, if it is close enough to have moved there.
    pub fn followed(self, world: &World) -> Option<Target> {
        let Target::Entity(old) = self else { return Some(self) };
        let distance = |entity: &&Entity| (entity.body.pos - old.body.pos).abs().max_element();
        let max_distance = old.velocity.abs().max_element() + FOLLOW_SLACK;
        let same_kind = world.entities().iter().filter(|entity| entity.kind == old.kind);
        let nearest = same_kind.min_by_key(distance).filter(|new| distance(new) <= max_distance);
        nearest.copied().map(Target::Entity)
    }

    /// The shape to highlight.
    pub fn shape(self, world: &World) -> Shape {
        match self {
            Target::Player => world.player().body.into(),
            Target::Entity(entity) => entity.shape(),
            Target::Tile(cell) => cell.bounds().into(),
        }
    }

    /// The inspector's text: a title, and a line for each property.
    pub fn facts(self, world: &World) -> Lines {
        let (title, facts) = match self {
            Target::Player => ("player".into(), describe(world.player().body.into())),
            Target::Entity(entity) => {
                let (hitbox, speed) = (Hitbox::of_entity(&entity), format_vector(entity.velocity));
                let Entity { clock, period, .. } = entity;
                let cycle = if period > 1 { format!("cycle {clock}/{period}") } else { "".into() };
                let facts = format!("{}\nspeed {speed}\n{cycle}", role_and_shape(hitbox));
                (format!("{:?}", entity.kind), facts)
            }
            Target::Tile(cell) => {
                let tile = world.tile(cell);
                let hitbox = match Ramp::at(world.level(), cell) {
                    Some(ramp) => {
                        format!(
                            "triangle, 1 in {}\nat {}",
                            ramp.run(),
                            format_vector(ramp.bounds.pos)
                        )
                    }
                    None => Hitbox::of_tile(tile, cell).map_or("no hitbox".into(), role_and_shape),
                };
                let (glyph, about, Cell { x, y }) = (tile.glyph(), tile.about(), cell);
                let facts = format!("glyph {glyph}, cell {x}, {y}\n{hitbox}\n{about}");
                (tile.name().into(), facts)
            }
        };
        let facts = facts.lines().map(|fact| (fact.into(), Color::Silver));
        [(title, Color::Yellow)].into_iter().chain(facts).collect()
    }
}

fn format_vector(vector: IVec2) -> String {
    format!("{}, {}", Pixels(vector.x), Pixels(vector.y))
}

fn role_and_shape(hitbox: Hitbox) -> String {
    format!("role {:?}\n{}", hitbox.role, describe(hitbox.shape))
}

fn describe(shape: Shape) -> String {
    let size = |size: IVec2| format!("{}x{}", Pixels(size.x), Pixels(size.y));
    match shape {
        Shape::Box(aabb) => format!("box {}\nat {}", size(aabb.size), format_vector(aabb.pos)),
        Shape::Circle(circle) => {
            format!("circle, radius {}\nat {}", Pixels(circle.radius), format_vector(circle.centre))
        }
        Shape::Rotated(obb) => {
            let degrees = (u32::from(obb.angle.0) * 360) >> u16::BITS;
            let (size, centre) = (size(2 * obb.half_size), format_vector(obb.centre));
            format!("rotated box {size}\nat {centre}\nangle {degrees}")
        }
        _ => format!("point\nat {}", format_vector(shape.bounds().pos)),
    }
}

#[cfg(test)]
mod tests {
    use snap8::level::Level;
    use snap8::sim::Buttons;

    use super::*;

    #[test]
    fn a_picked_entity_is_followed_and_a_picked_tile_described() {
        let mut world = World::new(Level::parse("P^....W..W\n##########").unwrap());
        let mut target = Target::at(&world, Cell::new(9, 0).bounds().centre());
        for _ in 0..40 {
            world.step(Buttons::NONE);
            target = target.followed(&world).unwrap();
        }
        assert_eq!(target, Target::Entity(world.entities()[1]));
        let facts = Target::at(&world, Cell::new(1, 0).bounds().centre()).facts(&world);
        assert!(
            ["floor spikes", "box 6x3"].iter().all(|fact| facts.iter().any(|line| line.0 == *fact))
        );
    }
}
