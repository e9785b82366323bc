//! Balls: deadly circles that fly diagonally and bounce off tiles.
//!
//! A ball moves less than its radius in a tick, so it can move first and then be pushed out of
//! tiles.

use glam::IVec2;

use super::{Entity, EntityKind};
use crate::collide::{Block, Cell, Circle, Grid, Ramp, Sub, Watch, bounce, px};
use crate::level::Tuning;
use crate::sim::tick::{EntityId, Tick};
use crate::sim::tiles::Terrain;

const RADIUS: Sub = px(3);

pub(super) fn spawn(cell: Cell, facing: IVec2, tuning: &Tuning) -> Entity {
    Entity::new(EntityKind::Ball, cell.bounds().grown(-px(1)), facing * tuning.ball_speed)
}

pub(super) fn shape(ball: &Entity) -> Circle {
    Circle::new(ball.body.centre(), RADIUS)
}

impl<W: Watch> Tick<'_, W> {
    pub(super) fn move_ball(&mut self, id: EntityId) {
        let mut ball = *self.entity(id);
        let speed = ball.velocity.abs().max_element();
        ball.body = ball.body.moved(ball.velocity);
        // Twice, for the two walls of an inside corner.
        for _ in 0..2 {
            let Some((way_out, is_ramp)) = deepest_overlap(self.terrain(), &ball) else { break };
            ball.body = ball.body.moved(way_out);
            if ball.velocity.dot(way_out) < 0 {
                // Back onto a diagonal, so that a player can foresee its path.
                let heading = bounce(ball.velocity, way_out).signum();
                ball.velocity =
                    IVec2::select(heading.cmpeq(IVec2::ZERO), ball.velocity, heading * speed);
                // That diagonal may still lead into a gentle slope, which then counts as a floor.
                if is_ramp && ball.velocity.dot(way_out) < 0 {
                    ball.velocity.y = -ball.velocity.y;
                }
            }
        }
        self.entity(id).velocity = ball.velocity;
        self.move_entity_to(id, ball.body);
    }
}

/// The shortest move out of the tile that the ball overlaps most, and whether that is a ramp. Where
/// two tiles meet in a flat wall, using the other one would bounce the ball off its hidden corner.
fn deepest_overlap(terrain: Terrain, ball: &Entity) -> Option<(IVec2, bool)> {
    let (grid, circle) = (terrain.for_patrols(), shape(ball));
    let solids = Cell::under(ball.body).filter(|&cell| grid.block(cell) == Block::Solid);
    let ways_out = solids.filter_map(|cell| match Ramp::at(&terrain, cell) {
        Some(ramp) => Some((ramp.way_out(circle.into())?, true)),
        None => Some((circle.separation(cell.bounds())?, false)),
    });
    ways_out.max_by_key(|(way, _)| (way.length_squared(), way.x == 0 || way.y == 0))
}
