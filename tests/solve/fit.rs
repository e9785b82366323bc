//! Fitting the jump to a level.

use snap8::level::Level;
use snap8::sim::World;
use snap8::solve::{EasiestRouteSearch, Fit, FitSearch, Target};

use crate::feel::{ledge, pit};
use crate::{SLICE, courses, play};

fn fit_in_slices(text: &str, target: Target, slice: u32) -> Option<Fit> {
    let mut search = FitSearch::new(Level::parse(text).unwrap(), target);
    while !search.is_idle() {
        search.advance(slice);
    }
    search.best().cloned()
}

/// The keys of a fit, whose route must win the level with those keys, by a fair margin.
#[track_caller]
fn fitted_keys(text: &str, target: Target) -> String {
    let fit = fit_in_slices(text, target, SLICE).expect("there is a fit");
    let mut level = Level::parse(text).unwrap();
    fit.keys.iter().for_each(|(key, value)| level.set(key, value).unwrap());
    let start = World::new(level);
    play(&start, &fit.route);
    let mut measure = EasiestRouteSearch::new(start, fit.route.clone()).with_effort(0);
    while !measure.is_idle() {
        measure.advance(SLICE);
    }
    assert!(fit.is_fair() && measure.best().unwrap().margin() >= 3, "{fit:?}");
    fit.keys.iter().map(|(key, value)| format!("{key}: {value}")).collect::<Vec<_>>().join(", ")
}

#[test]
fn a_ledge_gets_a_jump_of_its_own_height() {
    assert_eq!(fitted_keys(&ledge("", 4), Target::Goal), "jump-height: 34");
    assert_eq!(fitted_keys(&ledge("jump-speed: 2", 7), Target::Goal), "jump-height: 58");
}

#[test]
#[ignore = "slow"]
fn a_pit_under_a_low_ceiling_gets_a_faster_run() {
    let text = format!("{}\n{}", "#".repeat(13), pit(".", 5));
    assert!(fitted_keys(&text, Target::Goal).starts_with("run-speed"));
}

#[test]
#[ignore = "slow"]
fn a_cliff_that_no_jump_climbs_gets_air_jumps() {
    assert!(fitted_keys(&ledge("", 20), Target::Goal).contains("air-jumps"));
}

#[test]
fn a_coin_counts_if_every_coin_does() {
    let text = format!("...o\n{}P.....G\n#######", ".\n".repeat(4));
    assert_eq!(fitted_keys(&text, Target::AllCoins), "jump-height: 34");
}

#[test]
fn no_feel_gets_into_a_box_or_finds_a_missing_goal() {
    for text in [&courses::boxed_in('#'), "P\n#"] {
        assert_eq!(fit_in_slices(text, Target::Goal, SLICE), None);
    }
}

#[test]
fn the_size_of_the_slices_changes_nothing() {
    let [small, large] =
        [7, 100_000].map(|slice| fit_in_slices(&ledge("", 5), Target::Goal, slice));
    assert!(small.is_some() && small == large);
}
