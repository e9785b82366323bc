//! The level's collision grid stays up to date through every edit and undo.

use snap8::collide::{Block, Cell, Grid};
use snap8::edit::{Draft, Edit};
use snap8::level::Tile;

use crate::{area, draft, paint_cell};

fn platforms(draft: &Draft) -> Vec<Cell> {
    let cells = draft.level().cells().map(|(cell, _)| cell);
    cells.filter(|&cell| draft.level().block(cell) == Block::OneWay).collect()
}

#[test]
fn the_top_of_a_ladder_follows_edits_refusals_and_undo() {
    let mut draft = draft("...\nP.H\n###\n");
    assert_eq!(platforms(&draft), [Cell::new(2, 1)]);
    draft.apply(paint_cell(2, 0, Tile::Ladder)).unwrap();
    assert_eq!(platforms(&draft), [Cell::new(2, 0)]);
    draft.apply(Edit::Resize(area(-1, -1, 2, 2))).unwrap();
    assert_eq!(platforms(&draft), [Cell::new(3, 1)]);
    draft.apply(Edit::Set("hitbox", "no size")).unwrap_err();
    assert_eq!(platforms(&draft), [Cell::new(3, 1)]);
    while draft.undo() {}
    assert_eq!(platforms(&draft), [Cell::new(2, 1)]);
    assert!(!draft.has_unsaved_edits());
}
