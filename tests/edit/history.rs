//! Undo and redo.

use fastrand::Rng;
use snap8::collide::Cell;
use snap8::edit::{CellRect, CopiedTiles, Draft, Edit};
use snap8::level::{Level, Tile};

use crate::{area, draft, paint_cell, random, saved};

#[test]
fn any_sequence_of_edits_undoes_to_the_start_and_redoes_to_the_end() {
    let mut rng = Rng::with_seed(1);
    for _ in 0..if cfg!(debug_assertions) { 150 } else { 1000 } {
        let (text, level) = random::file(&mut rng);
        let copied = CopiedTiles::copy(&level, CellRect::of(&level)).unwrap();
        let mut draft = draft(&text);
        for _ in 0..30 {
            let before = draft.level().clone();
            let edit = random::edit(&mut rng, &before, &copied);
            let result = match rng.u8(..10) {
                0..3 => draft.apply(edit),
                3..5 => draft.extend(edit),
                5..7 => draft.revise(edit),
                other => {
                    match other {
                        7 => draft.cancel(),
                        8 => assert_eq!(draft.can_undo(), draft.undo()),
                        _ => assert_eq!(draft.can_redo(), draft.redo()),
                    }
                    Ok(())
                }
            };
            assert!(result.is_ok() || *draft.level() == before, "{edit:?} on {text:?}");
            let bytes = draft.to_bytes();
            assert_eq!(Level::from_bytes(&bytes).as_ref(), Ok(draft.level()), "{text:?}");
        }
        let end = draft.level().clone();
        let steps = std::iter::from_fn(|| draft.undo().then_some(())).count();
        assert_eq!((draft.level(), saved(&draft)), (&level, text));
        assert!((0..steps).all(|_| draft.redo()));
        assert_eq!(*draft.level(), end);
    }
}

#[test]
fn a_drag_is_one_undo_step() {
    let mut draft = draft("P...\n");
    (1..4).for_each(|x| draft.extend(paint_cell(x, 0, Tile::Solid)).unwrap());
    draft.finish();
    for gravity in ["1", "2", "3"] {
        draft.revise(Edit::Set("gravity", gravity)).unwrap();
    }
    assert_eq!(saved(&draft), "gravity: 3\nP###\n");
    assert!(draft.undo());
    assert_eq!(saved(&draft), "P###\n");
    assert!(draft.undo() && !draft.undo());
    assert_eq!(saved(&draft), "P...\n");
}

#[test]
fn dragging_an_edge_in_and_out_again_loses_nothing() {
    let mut draft = draft("P.oG\n");
    draft.revise(Edit::Resize(area(0, 0, 1, 0))).unwrap();
    draft.revise(Edit::Resize(area(-1, 0, 3, 0))).unwrap();
    assert!(draft.revise(Edit::Resize(area(1, 0, 3, 0))).is_err());
    assert_eq!((saved(&draft).as_str(), draft.corner().x), (".P.oG\n", -1));
}

#[test]
fn only_an_edit_that_changes_something_ends_redo() {
    let mut draft = draft("P..\n");
    draft.apply(paint_cell(1, 0, Tile::Coin)).unwrap();
    draft.undo();
    draft.apply(paint_cell(2, 0, Tile::Air)).unwrap();
    draft.apply(Edit::Set("gravity", "0.250")).unwrap();
    draft.extend(paint_cell(2, 0, Tile::Goal)).unwrap();
    draft.cancel();
    assert!(draft.can_redo() && !draft.can_undo());
    draft.apply(paint_cell(2, 0, Tile::Goal)).unwrap();
    assert!(!draft.redo());
}

#[test]
fn edits_are_unsaved_while_the_level_differs_from_the_stored_one() {
    let mut draft = draft("P..\n");
    draft.apply(paint_cell(1, 0, Tile::Coin)).unwrap();
    assert!(draft.has_unsaved_edits());
    draft.mark_saved();
    assert!(!draft.has_unsaved_edits());
    draft.undo();
    assert!(draft.has_unsaved_edits());
    draft.redo();
    assert!(!draft.has_unsaved_edits());
}

#[test]
fn history_keeps_no_copy_of_the_largest_grid() {
    let mut draft = Draft::new(Level::parse("P").unwrap());
    draft.apply(Edit::Resize(area(0, 0, 1023, 1023))).unwrap();
    let kept = allocation_counter::measure(|| {
        draft.apply(Edit::Fill(Cell::new(5, 5), Tile::Solid)).unwrap();
        draft.apply(Edit::Line(Cell::new(9, 9), Cell::new(40, 20), Tile::Ice)).unwrap();
        draft.apply(Edit::Set("name", "Big")).unwrap();
        draft.apply(Edit::Resize(area(0, 0, 1023, 1022))).unwrap();
        draft.undo();
    });
    assert!(kept.bytes_current < 8192, "{kept:?}");
}

#[test]
fn another_file_is_one_undo_step_and_each_side_of_it_keeps_its_own_bytes() {
    let mut draft = draft("; mine\r\n p\r\n###\r\n");
    draft.apply(Edit::Resize(area(-1, -1, 2, 1))).unwrap();
    let grown = saved(&draft);
    assert!(draft.replace(b"P?").is_err());
    draft.replace(grown.as_bytes()).unwrap();
    draft.replace(b"name: Theirs\np g\n#").unwrap();
    draft.apply(paint_cell(1, 0, Tile::Coin)).unwrap();
    assert_eq!(saved(&draft), "name: Theirs\npog\n#");
    assert!(draft.undo() && draft.undo());
    assert_eq!(saved(&draft), grown);
    assert!(draft.undo() && !draft.can_undo() && !draft.has_unsaved_edits());
    while draft.redo() {}
    assert_eq!(saved(&draft), "name: Theirs\npog\n#");
}
