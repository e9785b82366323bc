//! The contestants that can walk over ramps, on the workload of hills.

use rapier2d::control::{CharacterLength, KinematicCharacterController};
use rapier2d::prelude::{ColliderBuilder, Pose, Vector};
use snap8::IVec2;
use snap8::collide::{Aabb, Block, Cell, Mover, Ramp, TILE, WithRamps};

use crate::contestants::{Contestant, Rapier, Rule, pixels};
use crate::workload::{BODY, SIDE, Workload, cells};

/// The mover on a closure over a bounds-checked `Vec` of blocks.
pub struct OnHills {
    blocks: Vec<Block>,
    bodies: Vec<Aabb>,
}

impl Contestant for OnHills {
    const NAME: &str = "snap8";
    const RULE: Rule = Rule::BothAxes;

    fn new(workload: &Workload) -> Self {
        let bodies = workload.starts.iter().map(|&at| Aabb::new(at, BODY)).collect();
        OnHills { blocks: cells().map(|cell| workload.block(cell)).collect(), bodies }
    }

    fn advance(&mut self, id: usize, velocity: IVec2) -> [bool; 2] {
        let tiles = WithRamps(|Cell { x, y }| {
            let on_map = (0..SIDE).contains(&x) && (0..SIDE).contains(&y);
            if on_map { self.blocks[(y * SIDE + x) as usize] } else { Block::Solid }
        });
        let moved = Mover::new(&tiles).sweep(self.bodies[id], velocity);
        self.bodies[id] = moved.body;
        [moved.contact.x != 0, moved.contact.y != 0]
    }

    fn position(&self, id: usize) -> IVec2 {
        self.bodies[id].pos
    }
}

/// rapier2d's controller as it is meant for slopes: one call that slides, climbs and snaps down.
pub struct RapierOnHills(Rapier);

impl Contestant for RapierOnHills {
    const NAME: &str = Rapier::NAME;
    const RULE: Rule = Rule::Sliding;
    const TOLERANCE: i64 = Rapier::TOLERANCE;

    fn new(workload: &Workload) -> Self {
        let mut rapier = Rapier::new(workload);
        let grid = WithRamps(|cell| workload.block(cell));
        let mut ramps: Vec<Ramp> = cells().filter_map(|cell| Ramp::at(&grid, cell)).collect();
        ramps.dedup();
        for ramp in ramps {
            let [a, b, c] = ramp.corners().map(|at| Vector::new(pixels(at.x), pixels(at.y)));
            rapier.world.insert_collider(ColliderBuilder::triangle(a, b, c), None);
        }
        rapier.world.step();
        // A little over the steepest ramp, so that it climbs each one and slides down none.
        let steepest = 50_f32.to_radians();
        rapier.controller = KinematicCharacterController {
            up: -Vector::Y,
            slide: true,
            max_slope_climb_angle: steepest,
            min_slope_slide_angle: steepest,
            snap_to_ground: Some(CharacterLength::Absolute(pixels(TILE))),
            ..rapier.controller
        };
        RapierOnHills(rapier)
    }

    fn advance(&mut self, id: usize, velocity: IVec2) -> [bool; 2] {
        let Rapier { world, controller, centres } = &mut self.0;
        let motion = Vector::new(pixels(velocity.x), pixels(velocity.y));
        let (pose, mut hit) = (Pose::from_translation(centres[id]), false);
        let (queries, shape) = (world.query_pipeline(), Rapier::shape());
        let moved = controller.move_shape(1.0, &queries, &shape, &pose, motion, |_| hit = true);
        centres[id] += moved.translation;
        [hit, moved.grounded]
    }

    fn position(&self, id: usize) -> IVec2 {
        self.0.position(id)
    }
}
