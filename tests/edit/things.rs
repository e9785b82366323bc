//! Things with settings of their own, through every tool.

use snap8::collide::Cell;
use snap8::edit::{CellRect, CopiedTiles, Draft, Edit};
use snap8::ivec2;
use snap8::level::{Level, Thing, Tile};

use crate::{after, area, draft, saved};

fn thing(text: &str) -> Thing {
    text.parse().unwrap()
}

fn copied(text: &str) -> CopiedTiles {
    let level = Level::parse(text).unwrap();
    CopiedTiles::copy(&level, CellRect::of(&level)).unwrap()
}

#[test]
fn a_thing_is_painted_as_the_digit_that_means_it_or_as_a_new_one() {
    let text = "1 : Walker  RIGHT ; his\r\nP...\r\n";
    let paint = |what| after(text, Edit::RectangleOf(area(1, 0, 2, 0), &thing(what)));
    assert_eq!(paint("walker, right"), "1 : Walker  RIGHT ; his\r\nP11.\r\n");
    assert_eq!(paint("walker"), "1 : Walker  RIGHT ; his\r\nPWW.\r\n");
    assert_eq!(paint("sign, Hi"), "1 : Walker  RIGHT ; his\r\n2: sign, Hi\r\nP22.\r\n");
}

#[test]
fn adjusting_changes_one_whole_thing_and_no_other() {
    let fast = thing("platform, speed 2");
    let adjust = |text| after(text, Edit::Adjust(Cell::new(2, 0), &fast));
    assert_eq!(adjust("P--.-"), "1: moving platform, speed 2\nP11.-");
    assert_eq!(adjust("7:  - ; a\nP77.-"), "7:  moving platform, speed 2 ; a\nP77.-");
    assert_eq!(adjust("7: -\nP77.7"), "7: -\n1: moving platform, speed 2\nP11.7");
}

#[test]
fn a_setting_that_no_file_could_hold_is_refused() {
    let (mut draft, mut coin) = (draft("P.."), Thing::from(Tile::Coin));
    coin.phase = 3;
    assert!(draft.apply(Edit::FillOf(Cell::new(1, 0), &coin)).is_err());
    assert_eq!(saved(&draft), "P..");
}

#[test]
fn copied_tiles_bring_their_things_to_a_level_where_the_digits_mean_others() {
    let copied = copied("1: saw, up\n2: ball, speed 1\n5: sign, Hi\nP125");
    let pasted = after("1: ball, speed 1\nP...1", Edit::Paste(&copied, Cell::new(0, 0)));
    assert_eq!(pasted, "1: ball, speed 1\n2: saw, up\n5: sign, Hi\nP2151");
}

#[test]
fn a_mirrored_paste_turns_directions_and_paths_round() {
    let copied =
        copied("1: walker, speed 1\n2: saw, path R2 U1\n3: turret, phase 5\n123P").mirrored();
    assert_eq!(
        after("P...", Edit::Paste(&copied, Cell::new(0, 0))),
        "3: right turret, phase 5\n2: saw, path left 2 up 1\n1: walker, speed 1, right\nP321"
    );
}

#[test]
fn moving_and_resizing_keep_each_digit_and_undo_brings_back_what_was_cut() {
    let text = "1: saw\n2: saw\n.P12.\n...21\n";
    let mut draft = draft(text);
    draft.apply(Edit::Move(area(2, 0, 3, 0), ivec2(1, 0))).unwrap();
    draft.apply(Edit::Resize(area(1, -1, 3, 1))).unwrap();
    assert_eq!(saved(&draft), "1: saw\n2: saw\n...\nP.1\n..2\n");
    while draft.undo() {}
    assert_eq!((saved(&draft).as_str(), draft.has_unsaved_edits()), (text, false));
}

#[test]
fn a_level_holds_many_more_than_ten_kinds_and_reuses_unused_digits_first() {
    let mut draft = draft(&format!("4: saw\nP{}", ".".repeat(100)));
    for x in 1..=100 {
        draft.apply(Edit::Adjust(Cell::new(x, 0), &thing(&format!("sign, No. {x}")))).unwrap();
    }
    let read = Draft::from_bytes(&draft.to_bytes()).unwrap();
    assert_eq!((read.level(), read.level().things().count()), (draft.level(), 100));
    assert!(
        (1..=100).all(|x| read.level().thing(Cell::new(x, 0)).unwrap().text == format!("No. {x}"))
    );
}
