//! The mover's promises, on random worlds, and each kind of tile fault by name.

use fastrand::Rng;
use snap8::collide::{
    Aabb, Block, Cell, Grid, LIMIT, MAX_STEP, Mover, Obstacle, PX, Probe, ProbeKind, Shape,
    StoppedBy, TILE, Watch, px,
};
use snap8::{IVec2, ivec2};

use crate::random::{self, Scatter, cases, mirrored, oracle_sweep};

const CASES: usize = 20_000;

/// A box that stands clear of everything, and a move for it.
#[derive(Debug)]
struct Scene {
    grid: Scatter,
    solids: Vec<Aabb>,
    body: Aabb,
    motion: IVec2,
}

impl Scene {
    /// Half of the scenes lie on whole pixels, where edges and corners often meet exactly.
    fn new(rng: &mut Rng, solids: usize) -> Scene {
        loop {
            let grain = if rng.bool() { PX } else { 1 };
            let (largest, longest) = (px(rng.i32(1..=32)), px([7, 7, 20, 200][rng.usize(..4)]));
            let mut aabb = || {
                let pos = random::vector(rng, px(24) / grain);
                Aabb::new(pos * grain, random::size(rng, largest / grain) * grain)
            };
            let (body, solids) = (aabb(), (0..solids).map(|_| aabb()).collect());
            let motion = random::vector(rng, longest / grain) * grain;
            let scene = Scene { grid: Scatter::new(rng), solids, body, motion };
            if !scene.obstacles(body).any(|solid| solid.overlaps(body)) {
                return scene;
            }
        }
    }

    fn mover(&self) -> Mover<'_, Scatter> {
        Mover::new(&self.grid).with_solids(&self.solids)
    }

    fn tiles(&self, area: Aabb, block: Block) -> impl Iterator<Item = Aabb> {
        Cell::under(area).filter(move |&cell| self.grid.block(cell) == block).map(Cell::bounds)
    }

    /// The solid tiles under `area`, and every free-standing solid.
    fn obstacles(&self, area: Aabb) -> impl Iterator<Item = Aabb> {
        self.tiles(area, Block::Solid).chain(self.solids.iter().copied())
    }

    fn steps(&self) -> Vec<(Aabb, IVec2)> {
        let mut steps = Steps(Vec::new());
        self.mover().sweep_watched(self.body, self.motion, &mut steps);
        steps.0
    }
}

struct Steps(Vec<(Aabb, IVec2)>);

impl Watch for Steps {
    fn step(&mut self, from: Aabb, motion: IVec2) {
        self.0.push((from, motion));
    }
}

/// Runs `check` on scenes with none to three free-standing solids.
fn scenes(mut check: impl FnMut(&Scene)) {
    cases(CASES, |rng| {
        let solids = rng.usize(..4);
        check(&Scene::new(rng, solids));
    });
}

fn pixels(x: i32, y: i32, width: i32, height: i32) -> Aabb {
    Aabb::new(ivec2(x, y) * PX, ivec2(width, height) * PX)
}

fn only(block: Block, at: impl Fn(Cell) -> bool) -> impl Grid {
    move |cell| if at(cell) { block } else { Block::Air }
}

#[test]
fn moves_of_any_length_end_where_the_oracle_does() {
    cases(CASES, |rng| {
        let scene = Scene::new(rng, 0);
        let moved = scene.mover().sweep(scene.body, scene.motion);
        let expected = oracle_sweep(&scene.grid, scene.body, scene.motion);
        assert_eq!((moved.body, moved.contact), expected, "{scene:?}");
    });
}

#[test]
fn a_box_never_ends_inside_a_solid() {
    scenes(|scene| {
        let end = scene.mover().sweep(scene.body, scene.motion).body;
        assert!(!scene.obstacles(end).any(|solid| solid.overlaps(end)), "{scene:?}");
        assert!(scene.mover().is_free(end), "{scene:?}");
    });
}

#[test]
fn a_box_never_passes_through_a_solid() {
    scenes(|scene| {
        let mut at = scene.body;
        for (from, step) in scene.steps() {
            assert!(from == at && step.abs().max_element() <= MAX_STEP, "{scene:?}");
            let mut near = scene.obstacles(from.stretched(step));
            assert!(!near.any(|solid| from.overlaps_along(step, Shape::Box(solid))), "{scene:?}");
            at = from.moved(step);
        }
        assert_eq!(at, scene.mover().sweep(scene.body, scene.motion).body, "{scene:?}");
    });
}

#[test]
fn a_box_goes_all_the_way_or_is_flush_against_what_stopped_it() {
    scenes(|scene| {
        let moved = scene.mover().sweep(scene.body, scene.motion);
        for axis in [IVec2::X, IVec2::Y] {
            let (went, wanted) = ((moved.body.pos - scene.body.pos) * axis, scene.motion * axis);
            let side = moved.contact * axis;
            assert_eq!(side, (wanted - went).signum(), "{scene:?}");
            // It may slide off afterwards, so look along each step that it took while flush.
            let is_flush = |(from, step): (Aabb, IVec2)| {
                let edge = from.moved(step * axis).stretched(step - step * axis);
                let beyond = edge.moved(side);
                let ledges = scene.tiles(beyond, Block::OneWay).filter(|_| side == IVec2::Y);
                let mut near = scene.obstacles(beyond).chain(ledges);
                (edge.pos - moved.body.pos) * axis == IVec2::ZERO
                    && near.any(|solid| solid.overlaps(beyond) && !solid.overlaps(edge))
            };
            assert!(side == IVec2::ZERO || scene.steps().into_iter().any(is_flush), "{scene:?}");
        }
    });
}

#[test]
fn left_and_right_are_exact_mirrors() {
    let flip = ivec2(-1, 1);
    scenes(|scene| {
        let grid = |cell: Cell| scene.grid.block(Cell::new(-1 - cell.x, cell.y));
        let solids: Vec<Aabb> = scene.solids.iter().copied().map(mirrored).collect();
        let mover = Mover::new(&grid).with_solids(&solids);
        let image = mover.sweep(mirrored(scene.body), scene.motion * flip);
        let moved = scene.mover().sweep(scene.body, scene.motion);
        assert_eq!((mirrored(image.body), image.contact * flip), (moved.body, moved.contact));
    });
}

#[test]
fn a_free_standing_solid_acts_like_a_tile_in_its_place() {
    let air = |_| Block::Air;
    cases(CASES, |rng| {
        let Scene { grid, body, motion, .. } = Scene::new(rng, 0);
        let motion = motion % px(20);
        let tiles = only(Block::Solid, |cell| grid.block(cell) == Block::Solid);
        let solids: Vec<Aabb> = Cell::under(body.stretched(motion))
            .filter(|&cell| tiles.block(cell) == Block::Solid)
            .map(Cell::bounds)
            .collect();
        let among_boxes = Mover::new(&air).with_solids(&solids).sweep(body, motion);
        assert_eq!(among_boxes, Mover::new(&tiles).sweep(body, motion), "{body:?} {motion}");
    });
}

#[test]
fn the_order_of_the_solids_makes_no_difference() {
    cases(CASES, |rng| {
        let mut scene = Scene::new(rng, 6);
        let before = scene.mover().sweep(scene.body, scene.motion);
        rng.shuffle(&mut scene.solids);
        assert_eq!(scene.mover().sweep(scene.body, scene.motion), before, "{scene:?}");
    });
}

#[test]
fn dropping_makes_one_way_tiles_air_and_changes_nothing_else() {
    scenes(|scene| {
        let bare = only(Block::Solid, |cell| scene.grid.block(cell) == Block::Solid);
        let expected = Mover::new(&bare).with_solids(&scene.solids).sweep(scene.body, scene.motion);
        assert_eq!(scene.mover().dropping().sweep(scene.body, scene.motion), expected);
    });
}

#[test]
fn watching_changes_nothing_and_reports_the_truth() {
    scenes(|scene| {
        let mut probes: Vec<Probe> = Vec::new();
        let moved = scene.mover().sweep_watched(scene.body, scene.motion, &mut probes);
        assert_eq!(moved, scene.mover().sweep(scene.body, scene.motion));
        for probe in probes {
            let block = scene.grid.block(probe.cell);
            assert!(block == Block::OneWay || probe.hit == (block == Block::Solid), "{scene:?}");
        }
    });
}

#[test]
fn a_move_names_an_obstacle_on_each_stopped_axis_and_ends_flush_with_it() {
    scenes(|scene| {
        let mut stopped = StoppedBy::default();
        let moved = scene.mover().sweep_watched(scene.body, scene.motion, &mut stopped);
        for (axis, obstacle) in [(IVec2::X, stopped.x), (IVec2::Y, stopped.y)] {
            let side = moved.contact * axis;
            let bounds = match obstacle {
                None if side == IVec2::ZERO => continue,
                Some(Obstacle::Solid(index)) => scene.solids[index],
                Some(Obstacle::Cell(cell)) if scene.grid.block(cell) != Block::Air => cell.bounds(),
                _ => panic!("{obstacle:?} in {scene:?}"),
            };
            let gap = (bounds.pos - moved.body.end()).max(moved.body.pos - bounds.end());
            assert_eq!(gap.dot(axis), 0, "{scene:?}");
            let touches =
                |(from, step): (Aabb, IVec2)| from.stretched(step).moved(side).overlaps(bounds);
            assert!(side != IVec2::ZERO && scene.steps().into_iter().any(touches), "{scene:?}");
        }
    });
}

#[test]
fn a_mover_can_be_copied_even_if_its_grid_cannot() {
    let ledge: Box<dyn Grid> = Box::new(only(Block::OneWay, |cell| cell.y == 0));
    let (mover, standing) = (Mover::new(&*ledge), pixels(0, -7, 6, 7));
    assert!(!mover.dropping().is_grounded(standing));
    assert!(mover.is_grounded(standing));
}

#[test]
fn a_diagonal_step_probes_the_column_the_row_and_then_the_corner() {
    let corner = only(Block::Solid, |cell| cell == Cell::new(1, 1));
    let mut probes: Vec<Probe> = Vec::new();
    Mover::new(&corner).sweep_watched(pixels(0, 0, 8, 8), IVec2::splat(PX), &mut probes);
    let seen: Vec<_> = probes.iter().map(|probe| (probe.kind, probe.cell, probe.hit)).collect();
    let expected = [
        (ProbeKind::X, Cell::new(1, 0), false),
        (ProbeKind::Y, Cell::new(0, 1), false),
        (ProbeKind::Diagonal, Cell::new(1, 1), true),
    ];
    assert_eq!(seen, expected);
}

#[test]
fn on_an_exact_corner_a_falling_box_lands_and_a_rising_one_slides_up() {
    let block = only(Block::Solid, |cell| cell == Cell::new(0, 0));
    let falling = Mover::new(&block).sweep(pixels(-10, -10, 8, 8), ivec2(px(4), px(4)));
    assert_eq!((falling.body, falling.contact), (pixels(-6, -8, 8, 8), IVec2::Y));
    let rising = Mover::new(&block).sweep(pixels(-10, 10, 8, 8), ivec2(px(4), px(-4)));
    assert_eq!((rising.body, rising.contact), (pixels(-8, 6, 8, 8), IVec2::X));
}

#[test]
fn a_corner_behind_a_wall_or_level_with_it_does_not_stop_a_box() {
    let air = |_| Block::Air;
    let wall = pixels(10, 9, 1, 20);
    for floor in [pixels(11, 13, 8, 8), pixels(10, 10, 8, 8)] {
        for solids in [[wall, floor], [floor, wall]] {
            let mover = Mover::new(&air).with_solids(&solids);
            let moved = mover.sweep(pixels(0, 0, 8, 8), ivec2(px(7), px(7)));
            assert_eq!((moved.body, moved.contact), (pixels(2, 7, 8, 8), IVec2::X));
        }
    }
}

#[test]
fn a_box_that_starts_inside_a_solid_can_leave_it() {
    let (block, body) = (only(Block::Solid, |cell| cell == Cell::new(0, 0)), pixels(1, 1, 6, 6));
    for motion in [IVec2::X, IVec2::NEG_Y, IVec2::NEG_ONE].map(|way| way * px(20)) {
        let moved = Mover::new(&block).with_solids(&[pixels(2, 2, 9, 9)]).sweep(body, motion);
        assert_eq!(moved.body, body.moved(motion));
    }
}

#[test]
fn a_box_pressed_against_a_floor_does_not_catch_on_its_seams() {
    let floor = only(Block::Solid, |cell| cell.y == 0);
    for speed in -px(9)..=px(9) {
        let body = pixels(0, -8, 8, 8);
        let moved = Mover::new(&floor).sweep(body, ivec2(speed, px(3)));
        assert_eq!((moved.body, moved.contact), (body.moved(ivec2(speed, 0)), IVec2::Y));
    }
}

#[test]
fn a_box_fits_a_shaft_of_exactly_its_width() {
    let walls = only(Block::Solid, |cell| cell.x != 0 && cell.y >= 0);
    let moved = Mover::new(&walls).sweep(pixels(0, -8, 8, 8), ivec2(0, px(100)));
    assert_eq!((moved.body, moved.contact), (pixels(0, 92, 8, 8), IVec2::ZERO));
}

#[test]
fn a_tall_box_is_stopped_by_a_tile_beside_its_middle() {
    let block = only(Block::Solid, |cell| cell == Cell::new(1, 1));
    let moved = Mover::new(&block).sweep(pixels(-2, 0, 8, 24), ivec2(px(5), 0));
    assert_eq!((moved.body, moved.contact), (pixels(0, 0, 8, 24), IVec2::X));
}

#[test]
fn a_one_way_tile_holds_only_feet_that_were_at_or_above_its_top() {
    let ledge = only(Block::OneWay, |cell| cell.y == 0);
    let (mover, standing) = (Mover::new(&ledge), pixels(0, -7, 6, 7));
    assert!(mover.is_grounded(standing));
    assert!(!mover.is_grounded(standing.moved(IVec2::Y)));
    assert_eq!(mover.sweep(standing.moved(-IVec2::Y), ivec2(0, px(50))).body, standing);
    assert_eq!(mover.sweep(pixels(0, 20, 6, 7), ivec2(px(30), px(-50))).contact, IVec2::ZERO);
}

#[test]
fn dropping_a_sub_pixel_passes_one_platform_and_not_the_next() {
    let ledges = only(Block::OneWay, |cell| cell.y >= 0);
    let dropped = Mover::new(&ledges).dropping().sweep(pixels(0, -7, 6, 7), IVec2::Y).body;
    assert_eq!(Mover::new(&ledges).sweep(dropped, ivec2(0, px(50))).body.end().y, TILE);
}

#[test]
fn the_longest_move_from_the_furthest_place_is_exact() {
    let air = |_| Block::Air;
    for corner in [ivec2(1, 1), ivec2(1, -1), ivec2(-1, 1), ivec2(-1, -1)] {
        let body = Aabb::new(corner * LIMIT, IVec2::splat(PX));
        let far = [Aabb::new(-corner * LIMIT, IVec2::splat(LIMIT / 2))];
        for motion in [corner * LIMIT, -corner * LIMIT, corner * ivec2(-LIMIT, 1)] {
            let moved = Mover::new(&air).with_solids(&far).sweep(body, motion);
            assert_eq!((moved.body, moved.contact), (body.moved(motion), IVec2::ZERO));
        }
    }
}

#[test]
fn the_largest_box_is_stopped_by_one_tile() {
    let block = only(Block::Solid, |cell| cell == Cell::new(1, -1000));
    let body = Aabb::new(IVec2::splat(-LIMIT), IVec2::splat(LIMIT));
    let moved = Mover::new(&block).sweep(body, ivec2(LIMIT, 0));
    assert_eq!((moved.body.end().x, moved.contact), (TILE, IVec2::X));
}
