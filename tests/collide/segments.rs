//! Segment casts, held against points sampled along the segment.

use snap8::collide::{
    Aabb, Block, Cell, Circle, Grid, Hit, LIMIT, PX, Segment, Shape, Sub, TILE, Time, px,
};
use snap8::{IVec2, ivec2};

use crate::random::{self, Scatter, cases};
use crate::shape_oracle::{TINY, depth};

fn share(time: Time) -> f64 {
    let (numerator, denominator) = time.fraction();
    numerator as f64 / denominator as f64
}

/// Nothing before the hit is inside `target`, and the hit is on its surface, facing the segment.
fn assert_first_entry(segment: Segment, target: Shape, hit: Option<Hit>, scale: Sub) {
    const SAMPLES: i32 = 200;
    let case = format_args!("{segment:?} {target:?} {hit:?}");
    let at = |share: f64| segment.from.as_dvec2() + segment.motion.as_dvec2() * share;
    let tiny = TINY * f64::from(scale);
    // A box with no size is a second way to ask whether a point's path overlaps.
    let path_overlaps = Aabb::new(segment.from, IVec2::ZERO).overlaps_along(segment.motion, target);
    assert_eq!(hit.is_some(), path_overlaps, "{case}");
    if depth(target, at(0.0)) > tiny {
        let expected = (Time::START, IVec2::ZERO, segment.from);
        return assert_eq!(hit.map(|hit| (hit.time, hit.normal, hit.point)), Some(expected));
    }
    let until = hit.map_or(1.0, |hit| share(hit.time));
    let mut before = (0..=SAMPLES).map(|sample| at(until * f64::from(sample) / f64::from(SAMPLES)));
    assert!(before.all(|point| depth(target, point) < tiny), "{case}");
    let Some(hit) = hit else { return };
    let early = if matches!(target, Shape::Box(_)) { tiny } else { 1.0 };
    assert!((Time::START..Time::END).contains(&hit.time), "{case}");
    assert!(depth(target, at(until)) > -early, "{case}");
    assert!((hit.point.as_dvec2() - at(until)).abs().max_element() < 1.0, "{case}");
    assert!(!target.overlaps(hit.point.into()), "{case}");
    assert!(!target.overlaps((hit.point + hit.normal).into()), "{case}");
    assert!(hit.normal.as_dvec2().dot(segment.motion.as_dvec2()) < 0.0, "{case}");
}

#[test]
fn a_cast_finds_the_first_point_inside_a_box_or_a_circle() {
    for most in [6, 1_000, LIMIT] {
        cases(5_000, |rng| {
            let segment = Segment::new(random::vector(rng, most), random::vector(rng, most));
            let aabb = random::aabb(rng, most);
            assert_first_entry(segment, aabb.into(), segment.cast_box(aabb), most);
            let circle = Circle::new(aabb.pos, aabb.size.x);
            assert_first_entry(segment, circle.into(), segment.cast_circle(circle), most);
        });
    }
}

#[test]
fn a_grid_cast_hits_the_first_of_the_tiles_taken_one_by_one() {
    cases(10_000, |rng| {
        let grid = Scatter::new(rng);
        let segment = Segment::new(random::vector(rng, px(40)), random::vector(rng, px(60)));
        if (segment.from % TILE).cmpeq(IVec2::ZERO).any() {
            return;
        }
        let near = Aabb::new(segment.from, IVec2::ONE).stretched(segment.motion);
        let hits = Cell::under(near).filter_map(|cell| {
            let hit = segment.cast_box(cell.bounds())?;
            let lands = grid.block(cell) == Block::OneWay && hit.normal == IVec2::NEG_Y;
            (lands || grid.block(cell) == Block::Solid).then_some(hit)
        });
        assert_eq!(segment.cast_grid(&grid), hits.min_by_key(|hit| hit.time), "{segment:?}");
    });
}

#[test]
fn along_grid_lines_and_through_corners_a_cast_stops_at_a_tile_and_never_late() {
    let flip = ivec2(-1, 1);
    cases(30_000, |rng| {
        let grid = Scatter::of_solids(rng);
        let [from, motion] = [(); 2].map(|()| random::vector(rng, 6) * TILE / 2);
        let (segment, is_solid) =
            (Segment::new(from, motion), |&cell: &Cell| grid.block(cell) == Block::Solid);
        let hit = segment.cast_grid(&grid);
        let near = Aabb::new(from, IVec2::ZERO).stretched(motion).grown(1);
        for entry in
            Cell::under(near).filter(is_solid).filter_map(|cell| segment.cast_box(cell.bounds()))
        {
            assert!(hit.is_some_and(|hit| hit.time <= entry.time), "{segment:?} {grid:?}");
        }
        if let Some(hit) = hit {
            let around = Aabb::new(hit.point, IVec2::ZERO).grown(1);
            assert!(Cell::under(around).any(|cell| is_solid(&cell)), "{segment:?} {grid:?}");
        }
        let flipped = |cell: Cell| grid.block(Cell::new(-1 - cell.x, cell.y));
        let image = Segment::new(from * flip, motion * flip).cast_grid(&flipped);
        let image = image.map(|hit| (hit.time, hit.normal * flip, hit.point * flip));
        assert_eq!(image, hit.map(|hit| (hit.time, hit.normal, hit.point)), "{segment:?}");
    });
}

fn cast_at(solid: &[(i32, i32)], from: IVec2, motion: IVec2) -> Option<(IVec2, IVec2)> {
    let grid =
        |cell: Cell| if solid.contains(&(cell.x, cell.y)) { Block::Solid } else { Block::Air };
    Segment::new(from * PX, motion * PX).cast_grid(&grid).map(|hit| (hit.point / PX, hit.normal))
}

#[test]
fn a_cast_cannot_run_along_the_seam_between_two_tiles() {
    let square = [(-1, -1), (0, -1), (-1, 0), (0, 0)];
    for way in [IVec2::X, IVec2::NEG_X, IVec2::Y, IVec2::NEG_Y] {
        assert_eq!(cast_at(&square, way * 20, way * -40), Some((way * 8, way)));
    }
}

#[test]
fn a_cast_cannot_slip_between_tiles_that_meet_at_a_corner() {
    for from in [ivec2(-20, 20), ivec2(20, -20), ivec2(-20, 0), ivec2(0, 20)] {
        let hit = cast_at(&[(-1, -1), (0, 0)], from, from * -2);
        assert_eq!(hit.map(|(point, _)| point), Some(IVec2::ZERO), "{from}");
    }
}

#[test]
fn a_cast_that_grazes_leaves_or_ends_on_a_tile_only_touches_it() {
    let floor = [(0, 0), (1, 0)];
    assert_eq!(cast_at(&floor, ivec2(-20, 0), ivec2(60, 0)), None);
    assert_eq!(cast_at(&floor, ivec2(-5, 5), ivec2(10, -10)), None);
    assert_eq!(cast_at(&floor, ivec2(8, 0), ivec2(3, -10)), None);
    assert_eq!(cast_at(&floor, ivec2(8, -10), ivec2(0, 10)), None);
    let nook = [(-1, -1), (-1, 0), (0, 0)];
    assert_eq!(cast_at(&nook, IVec2::ZERO, ivec2(5, -5)), None);
    assert_eq!(cast_at(&nook, IVec2::ZERO, ivec2(5, 0)), None);
}

#[test]
fn a_cast_from_a_surface_into_it_hits_at_once_and_one_from_inside_has_no_normal() {
    let floor = [(0, 0), (1, 0)];
    assert_eq!(cast_at(&floor, ivec2(8, 0), ivec2(3, 9)), Some((ivec2(8, 0), IVec2::NEG_Y)));
    assert_eq!(cast_at(&floor, ivec2(8, 4), IVec2::ZERO), Some((ivec2(8, 4), IVec2::ZERO)));
}

#[test]
fn the_longest_cast_from_the_furthest_place_is_exact() {
    let wall = |cell: Cell| if cell.x < 1 { Block::Solid } else { Block::Air };
    let hit = Segment::new(IVec2::splat(LIMIT), ivec2(-LIMIT, LIMIT)).cast_grid(&wall).unwrap();
    assert_eq!((hit.point, hit.normal), (ivec2(TILE, 2 * LIMIT - TILE), IVec2::X));
}
