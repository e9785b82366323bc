//! The search for the route with the widest timing margin.

use snap8::collide::Cell;
use snap8::level::{Level, Ticks};
use snap8::sim::{Buttons, Script, World};
use snap8::solve::{EasiestRouteSearch, Solver, Target, Timing, Verdict};

use crate::margin_oracle::plain_margins;

const SLICE: u32 = 10_000;

fn start(text: &str) -> World {
    World::new(Level::parse(text).unwrap())
}

fn search(start: &World, target: Target) -> EasiestRouteSearch {
    let mut solver = Solver::new(start.clone()).with_target(target);
    while solver.advance(SLICE).is_none() {}
    let Verdict::Finishable(route) = solver.give_up() else { panic!("there is no route") };
    EasiestRouteSearch::new(start.clone(), route).with_target(target)
}

/// The first route with at least `margin`, or else the best of all.
fn until(margin: Ticks, mut search: EasiestRouteSearch, slice: u32) -> Timing {
    while !search.is_idle() && search.best().is_none_or(|best| best.margin() < margin) {
        search.advance(slice);
    }
    search.best().unwrap().clone()
}

fn margins(timing: &Timing) -> Vec<Ticks> {
    timing.changes.iter().map(|change| change.margin).collect()
}

#[test]
fn the_margins_of_a_found_route_are_those_of_playing_every_shift_in_full() {
    for (text, target, coins) in [
        ("P...^^...^...G\n##############", Target::Goal, 0),
        ("......o....\n...........\nP...W....oG\n###########", Target::AllCoins, 2),
        ("..#####\nK....D.\n#.P..DG\n###%%##", Target::Goal, 0),
    ] {
        let start = start(text);
        let first = until(0, search(&start, target), SLICE);
        let eased = until(4, search(&start, target), SLICE);
        assert!(eased.margin() >= 4, "{text}\n{eased}");
        for timing in [first, eased] {
            assert_eq!(margins(&timing), plain_margins(&start, &timing.route, coins), "{text}");
        }
    }
}

#[test]
fn it_leaves_a_tight_short_cut_for_an_easy_way_round() {
    let start = start("...........\n..=======..\n...........\nP=.......=G\n###.....###");
    let short_cut = (1..60).map(|tick| format!("{tick} R, {} RUJ", 90 - tick).parse().unwrap());
    let measure = |route: Script| {
        let mut search = EasiestRouteSearch::new(start.clone(), route).with_effort(0);
        search.advance(u32::MAX);
        search.best().cloned()
    };
    let tight = short_cut.filter_map(measure).min_by_key(Timing::margin).unwrap();
    assert_eq!(tight.margin(), 0);
    assert!(until(6, EasiestRouteSearch::new(start.clone(), tight.route), SLICE).margin() >= 6);
}

#[test]
fn the_size_of_the_slices_changes_nothing() {
    let start = start("P...^^...^...G\n##############");
    let [small, large] = [7, 1000].map(|slice| until(4, search(&start, Target::Goal), slice));
    assert_eq!(small, large);
}

#[test]
fn the_tightest_press_is_named_with_its_cell() {
    let start = start("P.........G\n###.....###");
    let timings = (1..60).filter_map(|tick| {
        let route = format!("{tick} R, {} RUJ", 90 - tick).parse().unwrap();
        let mut search = EasiestRouteSearch::new(start.clone(), route).with_effort(0);
        search.advance(u32::MAX);
        search.best().cloned()
    });
    let words: Vec<(Cell, String)> =
        timings.map(|timing| (timing.tightest().unwrap().cell, timing.to_string())).collect();
    for (index, end) in [
        (0, "frame-perfect: pressing Up at X,0 has no tick to spare"),
        (1, "very tight: pressing Up at X,0 may be 1 tick (17 ms) early or late"),
        (2, "tight: pressing Up at X,0 may be 2 ticks (33 ms) early or late"),
    ] {
        let (cell, sentence) = &words[index];
        assert!((2..=4).contains(&cell.x), "{cell:?}");
        let end = end.replace('X', &cell.x.to_string());
        assert_eq!(*sentence, format!("the easiest route found is {end}"));
    }
}

#[test]
fn a_key_that_is_down_already_is_no_press() {
    let search = search(&start("P....G\n######"), Target::Goal).with_held(Buttons::RIGHT);
    assert_eq!(until(8, search, SLICE).changes, []);
}

#[test]
fn a_route_that_loses_gives_nothing() {
    let mut search = EasiestRouteSearch::new(start("P.^.G\n#####"), "60 R".parse().unwrap());
    search.advance(SLICE);
    assert!(search.is_idle() && search.best().is_none());
}

#[test]
#[ignore = "slow"]
fn giving_up_keeps_the_best_route_and_soon_ends() {
    let mut search = search(&start(include_str!("levels/room.txt")), Target::Goal);
    (0..100).for_each(|_| search.advance(SLICE));
    let best = search.best().cloned();
    assert!(best.is_some() && !search.is_idle());
    search.give_up();
    (0..10).for_each(|_| search.advance(SLICE));
    assert!(search.is_idle());
    assert_eq!(search.best(), best.as_ref());
}
