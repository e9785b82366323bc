//! Linking switches to blocks, and keeping portals in pairs.

use snap8::edit::{CopiedTiles, Links};
use snap8::ivec2;
use snap8::level::KeyValues;

use super::*;

fn at(x: i32) -> Cell {
    Cell::new(x, 0)
}

#[test]
fn a_link_takes_a_whole_wall_and_leaves_no_unused_line() {
    let text = "PT.RR._.U\n...R.....\n";
    let mut draft = draft(text);
    draft.apply(Edit::Link(at(1), at(4))).unwrap();
    let first = "1: switch, channel 2\n2: red block, channel 2\nP1.22._.U\n...2.....\n";
    assert_eq!(saved(&draft), first);
    assert_eq!(Links::of(draft.level()).wires.len(), 2);
    // What is not linked yet joins what is, whichever way the link is drawn.
    draft.apply(Edit::Link(at(6), at(3))).unwrap();
    assert_eq!([1, 3, 6, 8].map(|x| draft.level().channel(at(x))), [2, 2, 2, 1]);
    assert_eq!(Links::of(draft.level()).loose_ends, [at(8)]);
    draft.apply(Edit::Unlink(at(1))).unwrap();
    assert_eq!(Links::of(draft.level()).loose_ends, [at(8), at(1)]);
    assert_eq!(draft.level().things().count(), 3);
    (0..3).for_each(|_| assert!(draft.undo()));
    assert_eq!(saved(&draft), text);
}

#[test]
fn joining_a_channel_removes_the_line_that_is_left_over() {
    let text = "1: T, channel 2\n2: R, channel 2\n3: R, channel 3\nP1.2.3\n";
    let mut draft = draft(text);
    draft.apply(Edit::Link(at(1), at(5))).unwrap();
    assert_eq!(saved(&draft), "1: T, channel 2\n2: R, channel 2\nP1.2.2\n");
    draft.undo();
    assert_eq!(saved(&draft), text);
}

#[test]
fn links_outlast_the_ten_digits_and_stop_at_the_last_channel() {
    let mut draft = draft(&format!("P{}", "TR".repeat(33)));
    let mut link = |n: i32| draft.apply(Edit::Link(at(2 * n + 1), at(2 * n + 2)));
    (0..31).for_each(|n| link(n).unwrap());
    assert_eq!(link(31).unwrap_err().message(), "all 32 channels are in use");
    assert_eq!(Draft::from_bytes(&draft.to_bytes()).unwrap().level(), draft.level());
}

#[test]
fn portals_are_painted_paired_moved_and_erased_two_at_a_time() {
    assert_eq!(after("P....", Edit::Portals(at(1), at(3))), "PA.A.");
    let two = after("PA.A.", Edit::Portals(at(2), at(4)));
    assert_eq!(two, "1: portal\nPA1A1");
    assert_eq!(after(&two, Edit::Link(at(1), at(2))), "1: portal\nPAA11");
    assert_eq!(after(&two, paint_cell(1, 0, Tile::Solid)), "1: portal\nP#1.1");
    assert_eq!(after("PA.A.", Edit::Move(area(3, 0, 3, 0), ivec2(1, 0))), "PA..A");
    assert_eq!(after("PA.A.", Edit::Resize(area(0, 0, 2, 0))), "P..");
    for edit in [Edit::Portals(at(0), at(2)), Edit::Portals(at(2), at(9)), Edit::Link(at(1), at(2))]
    {
        assert!(draft("PA.A.").apply(edit).is_err(), "{edit:?}");
    }
}

#[test]
fn a_pasted_pair_is_a_new_pair_and_half_a_pair_is_left_out() {
    let text = "PAoA#....";
    let copy = |right| CopiedTiles::copy(draft(text).level(), area(1, 0, right, 0)).unwrap();
    assert_eq!(after(text, Edit::Paste(&copy(4).mirrored(), at(5))), "1: portal\nPAoA##1o1");
    assert_eq!(after(text, Edit::Paste(&copy(2), at(5))), "PAoA#.o..");
    assert!(draft(text).apply(Edit::Paste(&copy(1), at(5))).is_err());
}

#[test]
fn a_file_with_a_lone_or_a_third_portal_opens_without_it() {
    for (text, mended) in [("PA.o\n", "P..o\n"), ("PAAAo\n", "PAA.o\n")] {
        assert_eq!(
            saved(&Draft::repaired(text.as_bytes(), &KeyValues::default()).unwrap()),
            mended
        );
    }
}

#[test]
fn each_trigger_has_a_line_to_each_wall_until_there_are_too_many() {
    let wires = |text| Links::of(draft(text).level()).wires;
    assert_eq!(wires("PT_RU\n"), [[1, 3], [1, 4], [2, 3], [2, 4]].map(|ends| ends.map(at)));
    assert_eq!(wires("PT_T_RURU\n").len(), 7);
}
