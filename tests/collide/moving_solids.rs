//! Moving solids carry, lift, push and crush, and none of the usual faults occurs.

use snap8::collide::{Aabb, Block, Cell, Grid, Mover, PX, Shove, Sub, px};
use snap8::{IVec2, ivec2};

use crate::random::{self, Scatter, cases, mirrored};

const GRAVITY: Sub = PX / 4;
const DIRECTIONS: [IVec2; 4] = [IVec2::X, IVec2::NEG_X, IVec2::Y, IVec2::NEG_Y];

fn air(_: Cell) -> Block {
    Block::Air
}

/// A platform and a box under gravity, ticked the way that a game does it.
struct Ride {
    platform: Aabb,
    body: Aabb,
    velocity: IVec2,
}

impl Ride {
    fn new() -> Ride {
        Ride {
            platform: Aabb::new(IVec2::ZERO, ivec2(px(64), px(8))),
            body: Aabb::new(ivec2(px(8), px(-7)), ivec2(px(6), px(7))),
            velocity: IVec2::ZERO,
        }
    }

    fn tick(&mut self, grid: &impl Grid, motion: IVec2) -> Shove {
        let shoved = Mover::new(grid).shove(self.body, self.platform, motion);
        self.platform = self.platform.moved(motion);
        self.velocity.y += GRAVITY;
        let moved =
            Mover::new(grid).with_solids(&[self.platform]).sweep(shoved.body, self.velocity);
        (self.body, self.velocity) = (moved.body, moved.slide(self.velocity));
        shoved.shove
    }

    fn is_grounded(&self) -> bool {
        Mover::new(&air).with_solids(&[self.platform]).is_grounded(self.body)
    }

    fn place_on_platform(&self) -> IVec2 {
        self.body.pos - self.platform.pos
    }
}

#[test]
fn a_rider_neither_hovers_nor_sinks_nor_slips_whatever_the_platform_does() {
    let mut ride = Ride::new();
    let place = ride.place_on_platform();
    cases(10_000, |rng| {
        let most = [1, PX, px(30)][rng.usize(..3)];
        ride.tick(&air, random::vector(rng, most));
        assert_eq!(ride.place_on_platform(), place);
        assert!(ride.is_grounded());
    });
}

#[test]
fn a_rider_walks_at_full_speed_on_a_rising_or_sinking_platform() {
    for climb in [-px(9), -PX, -1, 1, PX, px(9)] {
        let mut ride = Ride::new();
        let place = ride.place_on_platform();
        ride.velocity.x = PX;
        for tick in 1..40 {
            ride.tick(&air, ivec2(-PX / 2, climb));
            assert_eq!(ride.place_on_platform(), place + ivec2(px(tick), 0));
        }
    }
}

#[test]
fn a_jump_is_not_lost_on_the_tick_that_the_platform_turns_round() {
    for before in [-PX, PX] {
        let mut ride = Ride::new();
        ride.tick(&air, ivec2(0, before));
        assert!(ride.is_grounded());
        ride.velocity.y = -px(4);
        for tick in 1..8 {
            ride.tick(&air, ivec2(0, -before));
            assert!(!ride.is_grounded());
            assert_eq!(ride.velocity.y, -px(4) + tick * GRAVITY);
        }
    }
}

#[test]
fn a_wall_scrapes_a_rider_off_without_crushing_it() {
    let wall = |cell: Cell| if cell.x >= 2 && cell.y < 0 { Block::Solid } else { Block::Air };
    let mut ride = Ride::new();
    for _ in 0..10 {
        assert_eq!(ride.tick(&wall, ivec2(PX, 0)), Shove::Carried);
    }
    assert_eq!(ride.body.end(), ivec2(px(16), 0));
}

#[test]
fn a_sinking_platform_leaves_its_rider_on_a_ledge_and_a_rising_one_takes_it_through() {
    let ledge = |cell: Cell| if cell.y == 1 { Block::OneWay } else { Block::Air };
    let mut ride = Ride::new();
    (0..20).for_each(|_| assert_ne!(ride.tick(&ledge, ivec2(0, PX)), Shove::Crushed));
    assert_eq!(ride.body.end().y, px(8));
    (0..30).for_each(|_| assert_ne!(ride.tick(&ledge, ivec2(0, -PX)), Shove::Crushed));
    assert_eq!(ride.body.end().y, px(-10));
}

#[test]
fn a_solid_of_any_speed_pushes_a_box_flush_ahead_of_it() {
    let solid = Cell::new(0, 0).bounds();
    for direction in DIRECTIONS {
        let body = solid.moved(direction * px(10));
        assert_eq!(Mover::new(&air).shove(body, solid, direction * px(2)).shove, Shove::Missed);
        for travel in [px(2) + 1, px(7), px(500)] {
            let shoved = Mover::new(&air).shove(body, solid, direction * travel);
            let ahead = solid.moved(direction * (travel + px(8)));
            assert_eq!((shoved.body, shoved.shove), (ahead, Shove::Pushed));
        }
    }
}

#[test]
fn a_box_pinned_against_a_tile_or_a_solid_is_crushed_and_not_swallowed() {
    let solid = Cell::new(0, 0).bounds();
    for direction in DIRECTIONS {
        let wall = Cell::new(direction.x * 3, direction.y * 3);
        let tiles = |cell| if cell == wall { Block::Solid } else { Block::Air };
        let (body, pinned) = (solid.moved(direction * px(9)), solid.moved(direction * px(16)));
        for (travel, shove) in
            [(px(8), Shove::Pushed), (px(8) + 1, Shove::Crushed), (px(500), Shove::Crushed)]
        {
            let shoved = Mover::new(&tiles).shove(body, solid, direction * travel);
            assert_eq!((shoved.body, shoved.shove), (pinned, shove));
            let walls = [wall.bounds()];
            let among_boxes = Mover::new(&air).with_solids(&walls);
            assert_eq!(among_boxes.shove(body, solid, direction * travel), shoved);
        }
    }
}

#[test]
fn a_solid_that_slides_by_or_moves_away_does_not_drag_a_box() {
    let solid = Cell::new(0, 0).bounds();
    for side in [IVec2::X, IVec2::NEG_X, IVec2::Y] {
        let body = solid.moved(side * px(8));
        for direction in DIRECTIONS.into_iter().filter(|&direction| direction != side) {
            let shoved = Mover::new(&air).shove(body, solid, direction * px(3));
            assert_eq!((shoved.body, shoved.shove), (body, Shove::Missed));
        }
    }
}

#[test]
fn a_shoved_box_ends_clear_of_everything_unless_crushed_and_mirrors_agree() {
    let mut seen = std::collections::BTreeSet::new();
    cases(50_000, |rng| {
        let grid = Scatter::new(rng);
        let [body, solid, other] = [(); 3].map(|()| {
            let aabb = random::aabb(rng, 12);
            Aabb::new(aabb.pos * PX, aabb.size * PX)
        });
        if !Mover::new(&grid).with_solids(&[solid, other]).is_free(body) {
            return;
        }
        let (motion, others) = (random::vector(rng, px(12)), [other]);
        let mover = Mover::new(&grid).with_solids(&others);
        let shoved = mover.shove(body, solid, motion);
        seen.insert(shoved.shove);
        assert!(mover.is_free(shoved.body));
        assert!(shoved.shove == Shove::Crushed || !shoved.body.overlaps(solid.moved(motion)));
        assert!(shoved.shove != Shove::Missed || shoved.body == body);

        let flipped = |cell: Cell| grid.block(Cell::new(-1 - cell.x, cell.y));
        let others = others.map(mirrored);
        let mover = Mover::new(&flipped).with_solids(&others);
        let image = mover.shove(mirrored(body), mirrored(solid), motion * ivec2(-1, 1));
        assert_eq!((mirrored(image.body), image.shove), (shoved.body, shoved.shove));
    });
    assert_eq!(seen.len(), 4, "every kind of shove came up");
}
