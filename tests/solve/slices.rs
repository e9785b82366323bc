//! The solver keeps to the work and the memory that it is given.

use snap8::sim::Buttons;
use snap8::solve::{Proof, Solver, Verdict};

use crate::{AMPLE_WORK, SLICE, courses, play, settle, world};

/// Shut by a saw, which no proof knows, with too much room before it to search.
pub const UNDECIDED: &str =
    "##############\n#.......######\n#.......######\n#P.......*...G\n##############";

#[test]
fn a_slice_simulates_no_more_than_its_work() {
    let mut solver = Solver::new(world(include_str!("levels/keys.txt")));
    for work in [0, 1, 7, 100, 5000].into_iter().cycle().take(400) {
        let before = solver.progress().ticks;
        solver.advance(work);
        assert!(solver.progress().ticks - before <= u64::from(work));
    }
    assert!(solver.verdict().is_some());
}

#[test]
fn slices_of_one_tick_still_find_a_route() {
    let start = world("P..^..G\n#######");
    let mut solver = Solver::new(start.clone());
    let verdict = (0..AMPLE_WORK).find_map(|_| solver.advance(1).cloned());
    let Some(Verdict::Finishable(route)) = verdict else { panic!("{verdict:?}") };
    play(&start, &route);
}

#[test]
fn a_crowded_level_gets_a_tick_a_slice_and_is_set_up_in_slices_too() {
    let mut solver = Solver::new(world(&courses::vast(20_000)));
    solver.advance(SLICE);
    assert_eq!(solver.progress().ticks, 0);
    for slices in 1..60 {
        solver.advance(SLICE);
        assert!(solver.progress().ticks <= slices);
    }
}

#[test]
fn giving_up_says_what_was_tried_and_is_final() {
    let mut solver = Solver::new(world(UNDECIDED));
    let verdict = settle(&mut solver, 200_000);
    let Verdict::Unknown(attempt) = &verdict else { panic!("{verdict:?}") };
    assert!(!attempt.is_out_of_memory && attempt.progress.states > 1000, "{attempt}");
    assert_eq!(solver.advance(SLICE), Some(&verdict));
}

#[test]
fn a_full_budget_ends_in_unknown_and_is_not_overrun() {
    const BUDGET: usize = 4 << 20;
    let mut verdict = None;
    let allocated = allocation_counter::measure(|| {
        verdict = Some(settle(&mut Solver::new(world(UNDECIDED)).with_memory(BUDGET), AMPLE_WORK));
    });
    assert!(
        matches!(verdict, Some(Verdict::Unknown(tried)) if tried.is_out_of_memory),
        "{verdict:?}"
    );
    assert!(allocated.bytes_max < BUDGET as u64 * 5 / 4, "{allocated:?}");
}

#[test]
fn a_restart_forgets_the_old_level() {
    let mut solver = Solver::new(world(UNDECIDED));
    settle(&mut solver, 200_000);
    solver.restart(world("P\n#"));
    assert_eq!((solver.verdict(), solver.progress().ticks), (None, 0));
    assert_eq!(settle(&mut solver, AMPLE_WORK), Verdict::Impossible(Proof::NoGoal));
}

#[test]
fn a_world_that_has_ended_is_answered_at_once() {
    for (text, name) in [("PG\n##", "finishable"), ("P^.G\n####", "impossible")] {
        let mut ended = world(text);
        (0..15).for_each(|_| drop(ended.step(Buttons::RIGHT)));
        assert_eq!(settle(&mut Solver::new(ended), SLICE).name(), name);
    }
}
