//! The four faults as regression tests: each demo goes wrong as described with the naive or the
//! snap method, and never with the game's own mover.

use glam::ivec2;
use snap8::collide::{Aabb, MAX_STEP, Mover, PX, ProbeKind, Sub, TILE, px};

use super::*;

// The surfaces of the room.
const ROOF_UNDERSIDE: Sub = 2 * TILE;
const ROOM_FLOOR: Sub = 8 * TILE;
const SHAFT_FLOOR: Sub = 59 * TILE;
const BLOCK: Aabb = Aabb::new(ivec2(2 * TILE, 7 * TILE), ivec2(TILE, TILE));

/// The state of a run after each tick.
fn simulate(method: Method, buttons: impl IntoIterator<Item = Buttons>) -> Vec<Run> {
    let mut run = Run::new(method);
    let stepped = |buttons| {
        run.step(buttons);
        run.clone()
    };
    buttons.into_iter().map(stepped).collect()
}

/// A demo's states under each method, and the index and the fault at which the lab pauses it.
fn play(kind: FaultKind) -> ([Vec<Run>; 3], usize, Fault) {
    let demo = DEMOS.iter().find(|demo| demo.kind == kind).unwrap();
    let states_by_method = Method::ALL.map(|method| simulate(method, demo.buttons()));
    let ticks = states_by_method.iter().flat_map(|states| states.iter().enumerate());
    let pauses: Vec<_> = ticks.filter_map(|(at, run)| Some((at, demo.shown_fault(run)?))).collect();
    let [(at, fault)] = pauses[..] else { panic!("the demo pauses {} times", pauses.len()) };
    assert_eq!(faults(&states_by_method[2]), [0; 4], "exact went wrong");
    (states_by_method, at, fault)
}

fn body(run: &Run) -> Aabb {
    run.world.player().body
}

fn faults(states: &[Run]) -> [u32; 4] {
    states.last().unwrap().counts
}

#[test]
fn fault_1_a_jump_stops_short_of_the_ceiling_unless_it_snaps() {
    let ([naive, snap, exact], at, fault) = play(FaultKind::Gap);
    let highest = |states: &[Run]| states.iter().map(|run| body(run).pos.y).min().unwrap();
    assert_eq!(highest(&naive), ROOF_UNDERSIDE + px(2));
    assert_eq!([highest(&snap), highest(&exact)], [ROOF_UNDERSIDE; 2]);
    assert_eq!(body(&exact[at]).pos.y, ROOF_UNDERSIDE);
    assert_eq!((fault.area.pos.y, fault.area.size.y), (ROOF_UNDERSIDE, px(2)));
}

#[test]
fn fault_2_a_landing_hangs_above_the_floor_unless_it_snaps() {
    let ([naive, snap, exact], at, fault) = play(FaultKind::Lag);
    let height = |run: &Run| ROOM_FLOOR - body(run).end().y;
    let speed = |run: &Run| run.world.player().velocity.y;
    assert!(speed(&naive[at - 1]) > px(4) && speed(&naive[at]) == 0);
    assert!(fault.length >= px(2) && fault.length == height(&naive[at]));
    assert!(height(&naive[at + 1]) < fault.length && height(&naive[at + 1]) > PX);
    assert!(snap[at..].iter().chain(&exact[at..]).all(|run| height(run) == 0));
}

#[test]
fn fault_3_a_long_fall_goes_through_the_floor_unless_it_is_capped() {
    let ([naive, snap, exact], at, _) = play(FaultKind::Tunnel);
    assert!(body(&naive[at - 1]).end().y <= SHAFT_FLOOR);
    assert!(body(&naive[at]).pos.y >= SHAFT_FLOOR + TILE);
    for states in [snap, exact] {
        assert_eq!(states.iter().map(|run| run.world.player().velocity.y).max(), Some(MAX_STEP));
        assert_eq!(body(states.last().unwrap()).end().y, SHAFT_FLOOR);
    }
}

#[test]
fn fault_4_a_diagonal_move_ends_inside_a_block_unless_the_diagonal_is_checked() {
    let ([naive, snap, exact], at, fault) = play(FaultKind::Corner);
    for run in [&naive[at], &snap[at]] {
        assert!(body(run).overlaps(BLOCK) && run.account.probes.iter().all(|probe| !probe.hit));
    }
    assert!(fault.length >= PX);
    assert!(exact.iter().all(|run| Mover::new(run.world.level()).is_free(body(run))));
    let hits = exact[at].account.probes.iter().filter(|probe| probe.hit);
    let hits: Vec<_> = hits.map(|probe| (probe.kind, probe.cell.bounds())).collect();
    assert_eq!(hits, [(ProbeKind::Diagonal, BLOCK)]);
}

#[test]
fn one_held_key_brings_about_each_fault_as_the_lab_promises() {
    for (key, kind) in [
        (Buttons::JUMP, FaultKind::Gap),
        (Buttons::JUMP, FaultKind::Lag),
        (Buttons::RIGHT, FaultKind::Tunnel),
        (Buttons::LEFT, FaultKind::Corner),
    ] {
        assert!(faults(&simulate(Method::Naive, [key; 90]))[kind as usize] > 0, "{kind:?}");
    }
}

#[test]
fn in_random_play_snap_fails_only_at_corners_and_exact_never() {
    let mut rng = fastrand::Rng::with_seed(3);
    let mut totals = [[0; 4]; 3];
    for _ in 0..200 {
        let mut script = Script::default();
        while script.ticks() < 200 {
            let direction = rng.choice([Buttons::LEFT, Buttons::RIGHT, Buttons::NONE]).unwrap();
            script.push(
                rng.u32(1..16),
                if rng.bool() { direction | Buttons::JUMP } else { direction },
            );
        }
        for (method, total) in Method::ALL.into_iter().zip(&mut totals) {
            let counts = faults(&simulate(method, script.buttons()));
            total.iter_mut().zip(counts).for_each(|(total, count)| *total += count);
        }
    }
    let seen = totals.map(|total| total.map(|count| count > 0));
    assert_eq!(seen, [[true; 4], [false, false, false, true], [false; 4]], "{totals:?}");
}
