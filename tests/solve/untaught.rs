//! A tile or an ability that the proofs have not been taught never makes a level impossible.

use snap8::level::{Ability, Tile};
use snap8::solve::{Solver, Verdict};

use crate::rooms::TAUGHT_TILES;
use crate::{settle, world};

/// The abilities that the proofs have been taught. Add to it along with src/solve/proof/mod.rs.
const ABILITIES: [&str; 3] = ["wall-jump", "dash", "air-jump"];

/// One level that only the over-approximation refutes, and one that only the exhaustive search
/// does. Each has `glyph` sealed in a cell where it changes nothing.
fn shut_levels(header: &str, glyph: char) -> [String; 2] {
    ["......#####\nP.....#G#?#\n###########", "#######\nP*.G#?#\n#######"]
        .map(|grid| format!("{header}\n{}", grid.replace('?', &glyph.to_string())))
}

#[track_caller]
fn assert_refused(text: &str, name: &str) {
    let verdict = settle(&mut Solver::new(world(text)), 1_500_000);
    let Verdict::Unknown(attempt) = verdict else { panic!("{verdict:?}\n{text}") };
    assert_eq!((attempt.untaught, attempt.is_out_of_memory), (Some(name), false), "{text}");
    assert!(attempt.to_string().contains(&format!("`{name}`")), "{attempt}");
}

#[test]
fn the_shut_levels_are_refuted_when_they_hold_nothing_new() {
    for text in shut_levels("", '.') {
        assert_eq!(settle(&mut Solver::new(world(&text)), 1_500_000).name(), "impossible");
    }
}

#[test]
fn what_is_untaught_gets_no_proof_and_is_named() {
    for tile in Tile::ALL.iter().filter(|tile| !TAUGHT_TILES.contains(tile.glyph())) {
        for text in shut_levels("", tile.glyph()) {
            assert_refused(&text, tile.name());
        }
    }
    for name in Ability::ALL.iter().map(|a| a.name()).filter(|name| !ABILITIES.contains(name)) {
        for text in shut_levels(&format!("abilities: {name}"), '.') {
            assert_refused(&text, name);
        }
    }
}
