//! Each library, set up on the workload's map and moving its boxes.

use macroquad_platformer as platformer;
use rapier2d::control::{CharacterLength, KinematicCharacterController};
use rapier2d::prelude::{ColliderBuilder, Cuboid, IVector, PhysicsWorld, Pose, Vector};
use snap8::collide::{Aabb, Block, Cell, Mover, PX, Sub, TILE};
use snap8::level::Level;
use snap8::{IVec2, ivec2};

use crate::workload::{BODY, SIDE, Workload, cells};

/// How a diagonal move is meant to go. Each contestant is judged by its own rule.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Rule {
    /// snap8's movement rule.
    BothAxes,
    /// All of x, and then all of y.
    XThenY,
    /// Along each surface that it meets. No oracle has that rule, so only overlaps are judged.
    Sliding,
}

pub trait Contestant {
    const NAME: &str;
    const RULE: Rule = Rule::XThenY;
    /// How far off it may be without an error, in 1/256 px.
    const TOLERANCE: i64 = 0;

    fn new(workload: &Workload) -> Self;

    /// Moves one box, and says whether it was stopped on x and on y.
    fn advance(&mut self, id: usize, velocity: IVec2) -> [bool; 2];

    /// A box's top-left corner.
    fn position(&self, id: usize) -> IVec2;

    /// The move that `velocity` asks of it. Called once before each move that is judged.
    fn asked(&mut self, _id: usize, velocity: IVec2) -> IVec2 {
        velocity
    }
}

/// The mover as a library user calls it: on a closure over a bounds-checked `Vec`.
pub struct OnVec {
    solid: Vec<bool>,
    width: i32,
    height: i32,
    bodies: Vec<Aabb>,
}

impl Contestant for OnVec {
    const NAME: &str = "snap8";
    const RULE: Rule = Rule::BothAxes;

    fn new(workload: &Workload) -> Self {
        let bodies = workload.starts.iter().map(|&at| Aabb::new(at, BODY)).collect();
        OnVec { solid: workload.solid.clone(), width: SIDE, height: SIDE, bodies }
    }

    fn advance(&mut self, id: usize, velocity: IVec2) -> [bool; 2] {
        let tiles = |Cell { x, y }| {
            let on_map = (0..self.width).contains(&x) && (0..self.height).contains(&y);
            let is_solid = !on_map || self.solid[(y * self.width + x) as usize];
            if is_solid { Block::Solid } else { Block::Air }
        };
        let moved = Mover::new(&tiles).sweep(self.bodies[id], velocity);
        self.bodies[id] = moved.body;
        [moved.contact.x != 0, moved.contact.y != 0]
    }

    fn position(&self, id: usize) -> IVec2 {
        self.bodies[id].pos
    }
}

/// The mover on the game's level.
pub struct OnLevel {
    level: Level,
    bodies: Vec<Aabb>,
}

impl Contestant for OnLevel {
    const NAME: &str = "snap8-on-a-level";
    const RULE: Rule = Rule::BothAxes;

    fn new(workload: &Workload) -> Self {
        let row = |row: &[bool]| row.iter().map(|&solid| if solid { '#' } else { '.' }).collect();
        let rows: Vec<String> = workload.solid.chunks(SIDE as usize).map(row).collect();
        let level = Level::parse(&rows.join("\n").replacen('.', "P", 1)).expect("a valid level");
        OnLevel { level, bodies: workload.starts.iter().map(|&at| Aabb::new(at, BODY)).collect() }
    }

    fn advance(&mut self, id: usize, velocity: IVec2) -> [bool; 2] {
        let moved = Mover::new(&self.level).sweep(self.bodies[id], velocity);
        self.bodies[id] = moved.body;
        [moved.contact.x != 0, moved.contact.y != 0]
    }

    fn position(&self, id: usize) -> IVec2 {
        self.bodies[id].pos
    }
}

pub fn pixels(length: Sub) -> f32 {
    length as f32 / PX as f32
}

fn sub_pixels(x: f32, y: f32) -> IVec2 {
    ivec2((x * PX as f32).round() as Sub, (y * PX as f32).round() as Sub)
}

/// macroquad-platformer, which moves by whole pixels and saves up the rest.
pub struct Platformer {
    pub world: platformer::World,
    pub actors: Vec<platformer::Actor>,
    /// A copy of what it has saved up, which it does not show.
    remainders: Vec<IVec2>,
}

impl Contestant for Platformer {
    const NAME: &str = "macroquad-platformer";

    fn new(workload: &Workload) -> Self {
        use platformer::Tile;
        let mut world = platformer::World::new();
        let tiles =
            workload.solid.iter().map(|&solid| if solid { Tile::Solid } else { Tile::Empty });
        world.add_static_tiled_layer(tiles.collect(), pixels(TILE), pixels(TILE), SIDE as usize, 1);
        let add = |at: &IVec2| world.add_actor((*at / PX).as_vec2(), BODY.x / PX, BODY.y / PX);
        let actors: Vec<_> = workload.starts.iter().map(add).collect();
        Platformer { world, remainders: vec![IVec2::ZERO; actors.len()], actors }
    }

    fn advance(&mut self, id: usize, velocity: IVec2) -> [bool; 2] {
        let actor = self.actors[id];
        [
            !self.world.move_h(actor, pixels(velocity.x)),
            !self.world.move_v(actor, pixels(velocity.y)),
        ]
    }

    fn position(&self, id: usize) -> IVec2 {
        let at = self.world.actor_pos(self.actors[id]);
        sub_pixels(at.x, at.y)
    }

    fn asked(&mut self, id: usize, velocity: IVec2) -> IVec2 {
        let total = self.remainders[id] + velocity;
        let whole = (total + total.signum() * PX / 2) / PX * PX;
        self.remainders[id] = total - whole;
        whole
    }
}

/// rapier2d's character controller on a voxel shape, called once for each axis.
pub struct Rapier {
    pub world: PhysicsWorld,
    pub controller: KinematicCharacterController,
    pub centres: Vec<Vector>,
}

impl Rapier {
    /// The gap that the controller keeps round a box, in pixels. It comes out of the box, so that
    /// the box still fits a gap of one tile.
    const SKIN: f32 = 0.05;

    pub fn shape() -> Cuboid {
        Cuboid::new(Vector::splat(pixels(BODY.x) / 2.0 - 2.0 * Rapier::SKIN))
    }
}

impl Contestant for Rapier {
    const NAME: &str = "rapier2d";
    const TOLERANCE: i64 = PX as i64 / 4;

    fn new(workload: &Workload) -> Self {
        let solid = cells().filter(|cell| workload.is_solid(cell.x, cell.y));
        let voxels: Vec<IVector> = solid.map(|cell| IVector::new(cell.x, cell.y)).collect();
        let mut world = PhysicsWorld::new();
        world.insert_collider(ColliderBuilder::voxels(Vector::splat(pixels(TILE)), &voxels), None);
        world.step();
        let controller = KinematicCharacterController {
            offset: CharacterLength::Absolute(Rapier::SKIN),
            slide: false,
            snap_to_ground: None,
            ..Default::default()
        };
        let centre = |at: &IVec2| Vector::new(pixels(at.x + BODY.x / 2), pixels(at.y + BODY.y / 2));
        Rapier { world, controller, centres: workload.starts.iter().map(centre).collect() }
    }

    fn advance(&mut self, id: usize, velocity: IVec2) -> [bool; 2] {
        let shape = Rapier::shape();
        let queries = self.world.query_pipeline();
        [Vector::X * pixels(velocity.x), Vector::Y * pixels(velocity.y)].map(|motion| {
            let (pose, mut hit) = (Pose::from_translation(self.centres[id]), false);
            let moved =
                self.controller.move_shape(1.0, &queries, &shape, &pose, motion, |_| hit = true);
            self.centres[id] += moved.translation;
            hit
        })
    }

    fn position(&self, id: usize) -> IVec2 {
        sub_pixels(self.centres[id].x, self.centres[id].y) - BODY / 2
    }
}
