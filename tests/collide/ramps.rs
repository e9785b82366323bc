//! Ramps: each kind of fault by name, and then any box, speed and ground against the oracle.

use fastrand::Rng;
use snap8::collide::{Aabb, Block, Cell, Circle, Grid, Mover, PX, Ramp, Segment, Shove};
use snap8::collide::{StoppedBy, Sub, TILE, Time, WithRamps, px};
use snap8::{IVec2, ivec2};

use crate::oracle::Tile;
use crate::ramp_oracle::{self, Piece, RampOracle, pieces_near};
use crate::random::{self, cases, mirrored, pair, tiles_of};

/// A grid from its rows, with a space between them. Outside it is air.
fn grid(rows: &str) -> impl Grid + use<> {
    let rows: Vec<Vec<u8>> = rows.split(' ').map(Vec::from).collect();
    WithRamps(move |cell: Cell| {
        match rows.get(cell.y as usize).and_then(|row| row.get(cell.x as usize)) {
            Some(b'#') => Block::Solid,
            Some(b'=') => Block::OneWay,
            Some(b'(') => Block::RampRight,
            Some(b')') => Block::RampLeft,
            _ => Block::Air,
        }
    })
}

/// A box of 6 x 7 px, from its left side and its feet in pixels.
fn standing(left: i32, feet: i32) -> Aabb {
    Aabb::new(ivec2(left, feet - 7) * PX, ivec2(6, 7) * PX)
}

#[test]
fn a_rising_box_does_not_pass_through_the_face() {
    let ramp = grid(".. .( ##");
    let moved = Mover::new(&ramp).sweep(standing(2, 16), ivec2(px(7), px(-1)));
    assert_eq!((moved.body, moved.contact), (standing(9, 9), IVec2::ZERO));
}

#[test]
fn a_box_does_not_pass_through_from_below() {
    for ramp in [grid("(((("), grid("))))")] {
        let moved = Mover::new(&ramp).sweep(standing(2, 300), ivec2(px(3), px(-999)));
        assert_eq!((moved.body, moved.contact), (standing(5, 15), IVec2::NEG_Y));
    }
}

#[test]
fn the_tall_side_is_a_wall_and_so_is_the_toe_to_a_box_that_is_too_low() {
    let stop = |rows, body| Mover::new(&grid(rows)).sweep(body, ivec2(px(50), 0)).body;
    let just_below_tip = standing(0, 0).moved(IVec2::Y);
    assert_eq!(stop(".)", just_below_tip), just_below_tip.moved(ivec2(px(2), 0)));
    assert_eq!(stop(".(", standing(0, 9)), standing(2, 9));
}

#[test]
fn a_wall_at_the_top_is_not_ignored() {
    let mut stopped = StoppedBy::default();
    let motion = ivec2(px(40), 0);
    let moved =
        Mover::new(&grid("..# .(# ###")).sweep_watched(standing(0, 16), motion, &mut stopped);
    assert_eq!((moved.body, moved.contact), (standing(10, 8), IVec2::X));
    assert_eq!(stopped.x, Some(snap8::collide::Obstacle::Cell(Cell::new(2, 0))));
}

#[test]
fn under_a_low_ceiling_a_box_stops_flush_with_both() {
    let moved = Mover::new(&grid("### .(( ###")).sweep(standing(0, 16), ivec2(px(7), 0));
    assert_eq!((moved.body, moved.contact), (standing(4, 15), IVec2::X));
}

#[test]
fn a_box_keeps_its_speed_and_the_ground_over_hills_peaks_and_valleys() {
    for run in 1..=8 {
        let [up, down, air, rock] = ["(", ")", ".", "#"].map(|glyph| glyph.repeat(run));
        let top = format!("..{air}{up}#{down}{air}");
        let land = grid(&format!("{top} ..{up}{rock}#{rock}{down}{up}{down} {}", "#".repeat(99)));
        let mover = Mover::new(&land);
        for size in [ivec2(1, 1), ivec2(px(6), px(7)), ivec2(px(15), px(20))] {
            for speed in [37, PX, 3 * PX / 2, px(7), px(20)] {
                let mut body = Aabb::new(ivec2(0, px(16) - size.y), size);
                for way in [1, -1] {
                    for _ in 0..(6 * run as Sub + 4) * TILE / speed + 1 {
                        let moved = mover.sweep(body, ivec2(way * speed, 0));
                        assert_eq!(moved.body.pos.x - body.pos.x, way * speed, "{run} {body:?}");
                        assert!(mover.is_grounded(moved.body), "run {run}, {body:?} by {speed}");
                        body = moved.body;
                    }
                    assert_eq!(body.end().y, px(16));
                }
            }
        }
    }
}

#[test]
fn a_box_that_jumps_or_is_in_the_air_is_not_pulled_down() {
    let ramp = grid(".. #) ##");
    let go = |body, dy| Mover::new(&ramp).sweep(body, ivec2(px(4), dy)).body;
    assert_eq!(go(standing(9, 9), 0), standing(13, 13));
    assert_eq!(go(standing(9, 9), -PX), standing(13, 8));
    assert_eq!(go(standing(10, 9), 0), standing(14, 9));
}

#[test]
fn a_box_that_lands_is_not_thrown_up_and_does_not_slide() {
    let ramp = grid(".. (( ##");
    let fall = ivec2(0, px(99));
    let moved = Mover::new(&ramp).sweep(standing(2, -30), fall);
    assert_eq!((moved.body, moved.slide(fall)), (standing(2, 12), IVec2::ZERO));
    assert_eq!(Mover::new(&ramp).sweep(moved.body, fall), moved);
}

#[test]
fn a_moving_solid_pushes_a_box_up_a_ramp_and_crushes_it_only_where_there_is_no_room() {
    let push =
        |rows| Mover::new(&grid(rows)).shove(standing(2, 16), standing(-4, 16), ivec2(px(4), 0));
    assert_eq!((push(".. .( ##").body, push(".. .( ##").shove), (standing(6, 12), Shove::Pushed));
    assert_eq!(push("## .( ##").shove, Shove::Crushed);
    let pressed = Mover::new(&grid(".. .(")).shove(standing(6, 12), standing(6, 5), IVec2::Y);
    assert_eq!((pressed.body, pressed.shove), (standing(6, 12), Shove::Crushed));
}

#[test]
fn a_rider_does_not_follow_a_ramp_down_into_the_solid_that_carries_it() {
    let (rider, solid) = (standing(2, 2), standing(7, 9));
    let shoved = Mover::new(&grid(")")).shove(rider, solid, ivec2(px(3), 0));
    assert_eq!((shoved.body, shoved.shove), (standing(5, 2), Shove::Carried));
}

#[test]
fn a_row_of_over_eight_and_a_grid_that_claims_no_ramps_are_solid_blocks() {
    let undeclared = |cell: Cell| if cell.x == 1 { Block::RampRight } else { Block::Air };
    let (body, motion) = (standing(0, 8), ivec2(px(7), 0));
    assert_eq!(Mover::new(&undeclared).sweep(body, motion).body, standing(2, 8));
    assert_eq!(Mover::new(&grid(".(((((((((")).sweep(body, motion).body, standing(2, 8));
}

#[test]
fn a_cast_meets_the_face_and_a_circle_leaves_it_at_right_angles() {
    let ramp = grid("((");
    let hit = Segment::new(ivec2(px(-4), px(6)), ivec2(px(32), 0)).cast_grid(&ramp).unwrap();
    assert_eq!((hit.point, hit.normal), (ivec2(px(4), px(6)), ivec2(-1, -2)));
    assert_eq!(hit.time.fraction(), (1, 4));
    let ramp = Ramp::at(&grid("("), Cell::new(0, 0)).unwrap();
    let ball = |radius| Circle::new(ivec2(px(3), px(3)), radius).into();
    assert_eq!(ramp.way_out(ball(362)), None);
    assert_eq!(ramp.way_out(ball(px(2))), Some(ivec2(-107, -107)));
}

#[test]
fn a_cast_grazes_a_hill_but_finds_no_way_through_its_joins() {
    let cast = |rows, from: [i32; 2], by: [i32; 2]| {
        let segment = Segment::new(IVec2::from(from) * PX, IVec2::from(by) * PX);
        segment.cast_grid(&grid(rows)).map(|hit| (hit.point / PX).to_array())
    };
    assert_eq!(cast("..( .(# ###", [8, 16], [30, -30]), None, "up the face");
    assert_eq!(cast("(#)", [-5, 0], [50, 0]), None, "over the top");
    assert_eq!(cast(".( ##", [0, 8], [50, 0]), Some([8, 8]), "under the toe");
    assert_eq!(cast(".( ##", [8, 8], [50, 0]), Some([8, 8]), "under the toe, from the toe");
    assert_eq!(cast("()", [8, -5], [0, 50]), Some([8, 0]), "down through a peak");
    assert_eq!(cast(")(", [8, -5], [0, 50]), Some([8, 8]), "down through a valley");
    assert_eq!(cast(".( (.", [4, 4], [8, 8]), Some([8, 8]), "between a tip and a toe");
}

/// An endless grid of scattered blocks and ramps, flipped left to right if `way` is -1.
fn hills(seed: u64, way: i32) -> impl Grid {
    WithRamps(move |cell: Cell| {
        let x = if way > 0 { cell.x } else { -1 - cell.x };
        // Each stretch of 9 cells is filled in by itself, and its last is never a ramp.
        let place = (i64::from(x.div_euclid(9)) << 32) + i64::from(cell.y);
        let (mut rng, x) = (Rng::with_seed(seed.wrapping_add_signed(place)), x.rem_euclid(9));
        let (mut end, mut roll) = (0, 0);
        while end <= x {
            roll = rng.u8(..16);
            end += if roll < 2 { rng.i32(1..=8) } else { 1 };
        }
        match roll {
            0..4 if x < 8 && (roll % 2 == 0) == (way > 0) => Block::RampRight,
            0..4 if x < 8 => Block::RampLeft,
            4 => Block::Solid,
            5 => Block::OneWay,
            _ => Block::Air,
        }
    })
}

/// A box that is clear of `grid`. Half of them have landed.
fn free_box(rng: &mut Rng, grid: &impl Grid) -> Aabb {
    let mover = Mover::new(grid);
    let mut boxes = std::iter::repeat_with(|| {
        let most = [PX, px(8), px(20)][rng.usize(..3)];
        (Aabb::new(random::vector(rng, px(200)), random::size(rng, most)), rng.i32(0..2))
    });
    let (body, falls) = boxes.find(|(body, _)| mover.is_free(*body)).unwrap();
    mover.sweep(body, ivec2(0, falls * px(30))).body
}

#[test]
fn any_box_at_any_speed_agrees_with_the_oracle_and_with_its_mirror_image() {
    cases(3000, |rng| {
        let seed = rng.u64(..);
        let (land, flipped) = (hills(seed, 1), hills(seed, -1));
        let body = free_box(rng, &land);
        let most = [PX, px(7), px(40)][rng.usize(..3)];
        let motion = random::vector(rng, most) * ivec2(1, rng.i32(0..2));
        let moved = Mover::new(&land).sweep(body, motion);
        let expected =
            ramp_oracle::sweep(tiles_of(&land), pair(body.size), pair(body.pos), pair(motion));
        assert_eq!((pair(moved.body.pos), pair(moved.contact)), expected, "{body:?} {motion}");
        assert!(Mover::new(&land).is_free(moved.body));

        let flip = ivec2(-1, 1);
        let image = Mover::new(&flipped).sweep(mirrored(body), motion * flip);
        assert_eq!((mirrored(image.body), image.contact * flip), (moved.body, moved.contact));
    });
}

#[test]
fn free_standing_solids_beside_ramps_agree_with_the_oracle() {
    cases(3000, |rng| {
        let land = hills(rng.u64(..), 1);
        let body = free_box(rng, &land);
        let solids = [(); 4].map(|()| random::aabb(rng, px(9)).moved(body.pos));
        let solids: Vec<Aabb> = solids.into_iter().filter(|solid| !solid.overlaps(body)).collect();
        let (at, size) = (pair(body.pos), pair(body.size));
        let mut pieces = pieces_near(tiles_of(&land), at, size);
        let piece = |solid: &Aabb| Piece {
            tile: Tile::Solid,
            min: pair(solid.pos),
            max: pair(solid.end()),
        };
        pieces.extend(solids.iter().map(piece));
        let oracle = RampOracle { pieces: &pieces, size };
        let step = random::vector(rng, px(7)) * ivec2(1, rng.i32(0..2));
        if oracle.has_ramp_in_reach(at, pair(step)) {
            let moved = Mover::new(&land).with_solids(&solids).sweep(body, step);
            let across = |at| oracle.go_across(at, step.x.into(), step.y >= 0);
            let expected = oracle.step(at, pair(step), across);
            assert_eq!((pair(moved.body.pos), pair(moved.contact)), expected, "{body:?} {step}");
        }
    });
}

#[test]
fn a_cast_stops_where_a_point_that_creeps_along_it_first_gets_inside() {
    const MOMENTS: i64 = 509;
    cases(2000, |rng| {
        let hills = hills(rng.u64(..), 1);
        let no_one_way = |cell| Some(hills.block(cell)).filter(|&block| block != Block::OneWay);
        let land = WithRamps(|cell| no_one_way(cell).unwrap_or_default());
        let segment = Segment::new(free_box(rng, &land).centre(), random::vector(rng, px(40)));
        let hit = segment.cast_grid(&land);
        let (part, whole) = hit.map_or(Time::END, |hit| hit.time).fraction();
        // Lengths are magnified by `moments`, to stay whole.
        let is_inside = |moment: i64, moments: i64| {
            let at = segment.from.as_i64vec2() * moments + segment.motion.as_i64vec2() * moment;
            let pieces =
                pieces_near(tiles_of(&land), at.to_array().map(|part| part / moments), [0, 0]);
            pieces.iter().any(|piece| {
                let [min, max] = [piece.min, piece.max].map(|at| at.map(|part| part * moments));
                Piece { min, max, ..*piece }.meets(at.to_array(), at.to_array())
            })
        };
        let mut before = (0..MOMENTS).filter(|moment| moment * whole < part * MOMENTS).step_by(7);
        assert!(!before.any(|moment| is_inside(moment, MOMENTS)), "{segment:?} {hit:?}");
        if let Some(hit) = hit {
            assert!(is_inside(part * MOMENTS + 1, whole * MOMENTS), "{segment:?} {hit:?}");
            assert!(
                (hit.point - segment.from - hit.time.of(segment.motion)).abs().max_element() <= 1
            );
            let rest = Segment::new(hit.point, IVec2::ZERO);
            assert_eq!(rest.cast_grid(&land), None, "{segment:?} {hit:?}");
        }
    });
}
