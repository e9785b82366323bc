//! Editing a level: each tool, undo, and the text that is saved.

mod blocks;
mod history;
mod links;
mod ramps;
mod random;
mod saving;
mod things;
mod tools;

use snap8::collide::Cell;
use snap8::edit::{CellRect, Draft, Edit};
use snap8::level::Tile;

fn draft(text: &str) -> Draft {
    Draft::from_bytes(text.as_bytes()).unwrap()
}

fn saved(draft: &Draft) -> String {
    String::from_utf8(draft.to_bytes()).unwrap()
}

/// The text that is saved after one edit.
fn after(text: &str, edit: Edit) -> String {
    let mut draft = draft(text);
    draft.apply(edit).unwrap();
    saved(&draft)
}

fn paint_cell(x: i32, y: i32, tile: Tile) -> Edit<'static> {
    Edit::Line(Cell::new(x, y), Cell::new(x, y), tile)
}

fn area(left: i32, top: i32, right: i32, bottom: i32) -> CellRect {
    CellRect::between(Cell::new(left, top), Cell::new(right, bottom))
}
