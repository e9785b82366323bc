//! What each edit does, and which are refused.

use snap8::collide::Cell;
use snap8::edit::{CopiedTiles, Edit};
use snap8::level::Tile;
use snap8::{IVec2, ivec2};

use crate::{after, area, draft, paint_cell, saved};

/// Why an edit is refused. It must have changed nothing.
fn refusal(text: &str, edit: Edit) -> String {
    let mut draft = draft(text);
    let error = draft.apply(edit).unwrap_err();
    assert_eq!((saved(&draft).as_str(), draft.can_undo()), (text, false));
    error.message().into()
}

#[test]
fn a_line_has_no_gaps_and_stops_at_the_edge() {
    let edit = Edit::Line(Cell::new(0, 0), Cell::new(6, 2), Tile::Solid);
    assert_eq!(after("......\n......\nP.....\n", edit), "##....\n..###.\nP....#\n");
}

#[test]
fn a_rectangle_goes_round_the_start() {
    let edit = Edit::Rectangle(area(2, 1, -5, -5), Tile::Ice);
    assert_eq!(after("....\n.P..\n....\n", edit), "~~~.\n~P~.\n....\n");
}

#[test]
fn a_fill_does_not_leak_through_a_corner() {
    let edit = Edit::Fill(Cell::new(0, 0), Tile::Coin);
    assert_eq!(after("..#.\n.#..\n#..P\n", edit), "oo#.\no#..\n#..P\n");
}

#[test]
fn painting_the_start_moves_it() {
    let mut draft = draft("P.#\n");
    draft.apply(paint_cell(2, 0, Tile::Start)).unwrap();
    assert_eq!((saved(&draft).as_str(), draft.level().start()), ("..P\n", Cell::new(2, 0)));
    draft.undo();
    assert_eq!(draft.level().start(), Cell::new(0, 0));
}

#[test]
fn a_paste_brings_no_second_start_and_its_air_covers_nothing() {
    let text = "P.<{....\n....~~~~\n";
    let copied = CopiedTiles::copy(draft(text).level(), area(-1, 0, 3, 0)).unwrap();
    assert_eq!(after(text, Edit::Paste(&copied, Cell::new(4, 1))), "P.<{....\n....~~<{\n");
    assert_eq!(
        after(text, Edit::Paste(&copied.mirrored(), Cell::new(4, 1))),
        "P.<{....\n....}>~~\n"
    );
    let pasted = [0, 2, 4].map(|x| copied.tile(Cell::new(x, 0)));
    assert_eq!(pasted, [None, Some(Tile::SpikesLeft), None]);
    assert_eq!(CopiedTiles::copy(draft(text).level(), area(8, 0, 9, 0)), None);
}

#[test]
fn a_move_may_overlap_itself_and_takes_the_start_along() {
    assert_eq!(after("oP#..\n", Edit::Move(area(0, 0, 2, 0), ivec2(1, 0))), ".oP#.\n");
    assert_eq!(after("oo.P.\n", Edit::Move(area(0, 0, 1, 0), ivec2(3, 0))), "...Po\n");
}

#[test]
fn a_resize_adds_air_and_cuts_on_any_side() {
    assert_eq!(after("P.G\n###\n", Edit::Resize(area(-1, -1, 1, 0))), "...\n.P.\n");
}

#[test]
fn an_edit_that_would_break_the_level_is_refused_with_the_reason() {
    let text = "hitbox: 8x12\n...\nP..\n";
    assert_eq!(refusal(text, paint_cell(0, 1, Tile::Air)), "a level needs its start");
    assert!(refusal(text, paint_cell(0, 0, Tile::Solid)).contains("overlaps a solid"));
    assert!(refusal(text, Edit::Set("hitbox", "20x8")).contains("overlaps a solid"));
    assert!(refusal(text, Edit::Set("gravity", "99")).contains("out of range"));
    assert!(refusal(text, Edit::Resize(area(0, 0, 1024, 1))).contains("too large"));
    let away = Edit::Move(area(0, 0, 2, 1), ivec2(-1, 0));
    for edit in [paint_cell(3, 0, Tile::Start), Edit::Resize(area(1, 0, 2, 1)), away] {
        assert_eq!(refusal(text, edit), "the start would be outside the level");
    }
    let wide = after("P.\n", Edit::Resize(area(0, 0, 199, 199)));
    assert!(refusal(&wide, Edit::Fill(Cell::new(1, 1), Tile::Saw)).contains("moving things"));
}

#[test]
fn edits_at_the_ends_of_the_number_line_do_not_overflow() {
    let (least, most) = (Cell::new(i32::MIN, i32::MIN), Cell::new(i32::MAX, i32::MAX));
    let (text, all) = ("Po\n..\n", snap8::edit::CellRect::between(least, most));
    let copied = CopiedTiles::copy(draft(text).level(), all).unwrap();
    assert_eq!(after(text, Edit::Line(least, most, Tile::Ice)), "Po\n.~\n");
    assert_eq!(after(text, Edit::Rectangle(all, Tile::Ice)), "P~\n~~\n");
    assert_eq!(after(text, Edit::Fill(most, Tile::Ice)), text);
    assert_eq!(after(text, Edit::Paste(&copied, most)), text);
    assert_eq!(after(text, Edit::Move(area(1, 0, 1, 0), IVec2::MAX)), "P.\n..\n");
    assert!(refusal(text, Edit::Resize(all)).contains("too large"));
}
