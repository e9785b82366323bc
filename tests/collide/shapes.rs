//! Each shape against each other, held against sampling and against floating-point geometry.

use std::f64::consts::{SQRT_2, TAU};

use glam::DVec2;
use snap8::collide::{Aabb, Angle, Circle, LIMIT, Obb, Shape, Sub, bounce};
use snap8::{IVec2, ivec2};

use crate::random::{self, cases};
use crate::shape_oracle::{TINY, depth, magnified, overlap};

/// Shapes this small often touch exactly.
const SMALL: Sub = 8;

/// The furthest that rounding to the nearest sub-pixel moves a point.
const ROUNDING: f64 = SQRT_2 / 2.0 + 1e-6;

fn pairs(count: usize, most: Sub, mut check: impl FnMut(Shape, Shape)) {
    cases(count, |rng| check(random::shape(rng, most), random::shape(rng, most)));
}

fn points(area: Aabb) -> impl Iterator<Item = IVec2> {
    let (pos, end) = (area.pos, area.end());
    (pos.y..=end.y).flat_map(move |y| (pos.x..=end.x).map(move |x| ivec2(x, y)))
}

#[test]
fn shapes_overlap_when_a_sampled_point_is_in_both_and_not_when_none_is_near() {
    const PER_UNIT: i32 = 3;
    pairs(1_500, SMALL, |a, b| {
        let area = Aabb::new(a.bounds().pos * PER_UNIT, a.bounds().size * PER_UNIT);
        let samples = points(area).map(|at| at.as_dvec2() / f64::from(PER_UNIT));
        let deepest = samples.map(|at| depth(a, at).min(depth(b, at))).fold(f64::MIN, f64::max);
        let least = -ROUNDING / f64::from(PER_UNIT);
        assert!(if a.overlaps(b) { deepest > least } else { deepest < TINY }, "{a:?} {b:?}");
    });
}

#[test]
fn overlap_is_exact_and_touching_does_not_count() {
    pairs(100_000, SMALL, |a, b| {
        assert_eq!(a.overlaps(b), overlap(a, b), "{a:?} {b:?}");
        assert_eq!(a.overlaps(b), b.overlaps(a), "{a:?} {b:?}");
        assert!(!a.overlaps(b) || a.bounds().overlaps(b.bounds()), "{a:?} {b:?}");
    });
}

#[test]
fn overlap_is_as_exact_at_the_limit() {
    pairs(20_000, SMALL, |a, b| {
        if let [Some(huge_a), Some(huge_b)] = [a, b].map(|shape| magnified(shape, LIMIT / SMALL)) {
            assert_eq!(huge_a.overlaps(huge_b), a.overlaps(b), "{a:?} {b:?}");
            assert_eq!(huge_a.separating_axis(huge_b).is_none(), a.overlaps(b), "{a:?} {b:?}");
        }
    });
}

#[test]
fn shadows_on_a_separating_axis_are_apart() {
    pairs(20_000, 1_000, |a, b| {
        let axis = a.separating_axis(b);
        assert_eq!(axis.is_none(), a.overlaps(b), "{a:?} {b:?}");
        if let Some(axis) = axis {
            let gap = (a.furthest_point(-axis) - b.furthest_point(axis)).as_dvec2();
            assert!(gap.dot(axis.as_dvec2().normalize()) > -2.0 * ROUNDING, "{a:?} {b:?}");
        }
    });
}

#[test]
fn a_separation_separates_at_any_scale() {
    for most in [SMALL, 1_000, LIMIT] {
        pairs(20_000, most, |a, b| {
            let way_out = a.separation(b);
            assert_eq!(way_out.is_some(), a.overlaps(b), "{a:?} {b:?}");
            assert!(!a.moved(way_out.unwrap_or_default()).overlaps(b), "{a:?} {b:?}");
        });
    }
}

#[test]
fn no_shorter_move_separates() {
    pairs(4_000, SMALL, |a, b| {
        let Some(way_out) = a.separation(b) else { return };
        // A slanted move is rounded outward. Between upright boxes there is none.
        let slack = if matches!((a, b), (Shape::Box(_), Shape::Box(_))) { TINY } else { SQRT_2 };
        let length = way_out.as_dvec2().length();
        let near = Aabb::default().grown(length as Sub);
        let mut shorter = points(near).filter(|step| step.as_dvec2().length() < length - slack);
        assert!(shorter.all(|step| a.moved(step).overlaps(b)), "{a:?} {b:?}");
    });
}

#[test]
fn shapes_with_one_centre_separate_upward() {
    let ball = Circle::new(IVec2::ZERO, 5);
    let square = Aabb::default().grown(5);
    assert_eq!(Shape::from(ball).separation(ball.into()), Some(ivec2(0, -10)));
    assert_eq!(ball.separation(square), Some(ivec2(0, -10)));
    assert_eq!(square.separation(square), Some(ivec2(0, -10)));
}

#[test]
fn the_closest_point_is_on_the_shape_and_as_near_as_any() {
    for most in [SMALL, LIMIT] {
        cases(20_000, |rng| {
            let (shape, point) = (random::shape(rng, most), random::vector(rng, most));
            let closest = shape.closest_point(point).as_dvec2();
            let distance = (-depth(shape, point.as_dvec2())).max(0.0);
            assert!(depth(shape, closest) > -ROUNDING, "{shape:?} {point}");
            assert!(closest.distance(point.as_dvec2()) < distance + ROUNDING, "{shape:?} {point}");
        });
    }
}

#[test]
fn bounds_hold_the_shape_tightly() {
    cases(20_000, |rng| {
        let shape = random::shape(rng, LIMIT);
        let [left, top, right, bottom] =
            [-IVec2::X, -IVec2::Y, IVec2::X, IVec2::Y].map(|way| shape.furthest_point(way));
        let tight = Aabb::new(ivec2(left.x, top.y), ivec2(right.x - left.x, bottom.y - top.y));
        assert_eq!(shape.bounds(), tight.grown(Sub::from(matches!(shape, Shape::Point(_)))));
    });
}

#[test]
fn a_moving_box_overlaps_what_it_overlaps_at_some_sampled_time() {
    /// The path is sampled so many times, on shapes magnified to match.
    const MOMENTS: i32 = 64;
    cases(20_000, |rng| {
        let (body, motion) = (random::aabb(rng, SMALL), random::vector(rng, 2 * SMALL));
        let shape = random::shape(rng, SMALL * MOMENTS);
        let body = Aabb::new(body.pos * MOMENTS, body.size * MOMENTS);
        let meets =
            |body: Aabb| (0..=MOMENTS).any(|at| shape.overlaps(body.moved(motion * at).into()));
        if body.overlaps_along(motion * MOMENTS, shape) {
            assert!(meets(body.grown(SMALL)), "{body:?} {motion} {shape:?}");
        } else {
            assert!(!meets(body), "{body:?} {motion} {shape:?}");
        }
    });
}

#[test]
fn a_moving_box_that_only_grazes_does_not_overlap_at_any_scale() {
    let (body, motion) = (Aabb::new(ivec2(0, -1), IVec2::ONE), ivec2(8, 6));
    // Each touches the line that the box's lower left corner follows, from below.
    let grazed: [Shape; 3] = [
        ivec2(4, 3).into(),
        Aabb::new(ivec2(2, 3), ivec2(2, 2)).into(),
        Circle::new(ivec2(1, 7), 5).into(),
    ];
    for times in [1, LIMIT / SMALL] {
        let body = Aabb::new(body.pos * times, body.size * times);
        for shape in grazed.map(|shape| magnified(shape, times).unwrap()) {
            assert!(!body.overlaps_along(motion * times, shape), "{shape:?}");
            assert!(body.overlaps_along(motion * times, shape.moved(-IVec2::Y)), "{shape:?}");
        }
    }
}

#[test]
fn a_move_overlaps_the_same_things_backwards_and_a_still_box_as_usual() {
    for most in [SMALL, LIMIT / 2] {
        cases(20_000, |rng| {
            let (body, shape) = (random::aabb(rng, most), random::shape(rng, most));
            let motion = random::vector(rng, most);
            let backwards = body.moved(motion).overlaps_along(-motion, shape);
            assert_eq!(body.overlaps_along(motion, shape), backwards);
            assert_eq!(body.overlaps_along(IVec2::ZERO, shape), shape.overlaps(body.into()));
        });
    }
}

#[test]
fn every_angle_is_true_to_the_sub_pixel_and_mirrors_exactly() {
    for angle in 0..=u16::MAX {
        let direction = Angle(angle).direction(LIMIT);
        let exact = DVec2::from_angle(f64::from(angle) / 65_536.0 * TAU) * f64::from(LIMIT);
        assert!((direction.as_dvec2() - exact).abs().max_element() < 0.6, "{angle}");
        assert_eq!(Angle(angle.wrapping_neg()).direction(LIMIT), direction * ivec2(1, -1));
        let mirrored = Angle(Angle::HALF.0.wrapping_sub(angle));
        assert_eq!(mirrored.direction(LIMIT), direction * ivec2(-1, 1));
    }
    assert_eq!(Angle::from_degrees(-270), Angle::QUARTER);
}

#[test]
fn a_box_turned_a_quarter_is_an_upright_box() {
    let turned = Obb::new(ivec2(10, 20), ivec2(5, 2), Angle::QUARTER);
    assert_eq!(turned.corners(), [ivec2(12, 15), ivec2(12, 25), ivec2(8, 25), ivec2(8, 15)]);
}

#[test]
fn a_bounce_reflects_what_approaches_and_leaves_the_rest() {
    for most in [SMALL, LIMIT] {
        cases(20_000, |rng| {
            let (velocity, normal) = (random::vector(rng, most), random::vector(rng, most));
            let (before, unit) = (velocity.as_dvec2(), normal.as_dvec2().normalize_or_zero());
            let exact = before - 2.0 * before.dot(unit).min(0.0) * unit;
            assert!(bounce(velocity, normal).as_dvec2().distance(exact) < ROUNDING);
            assert_eq!(bounce(-velocity, -normal), -bounce(velocity, normal));
        });
    }
}
