//! Signs. They change nothing, so they have no rule in a tick: the play screen asks for the text to
//! show.

use crate::collide::{Cell, Sub, TILE};
use crate::level::{Tile, Touch, Upgrade};
use crate::sim::{Status, World};

/// How near to a sign's cell the player can read it.
const READING_DISTANCE: Sub = TILE;

impl World {
    /// The text of the nearest sign that the player is close enough to read.
    pub fn sign(&self) -> Option<&str> {
        self.sign_with_cell().map(|(_, text)| text)
    }

    /// The same, with where that sign stands.
    #[doc(hidden)]
    pub fn sign_with_cell(&self) -> Option<(Cell, &str)> {
        let body = self.player().body;
        let text = |cell| Some((cell, self.text_in(cell)?));
        let signs = Cell::under(body.grown(READING_DISTANCE)).filter_map(text);
        let distance = |cell: Cell| (cell.bounds().centre() - body.centre()).length_squared();
        let nearest = signs.filter(|sign| !sign.1.is_empty()).min_by_key(|sign| distance(sign.0));
        nearest.filter(|_| self.status() == Status::Playing)
    }

    /// A pickup that has been taken leaves words on how to use it.
    fn text_in(&self, cell: Cell) -> Option<&str> {
        let level = self.level();
        if level.tile(cell).attributes().touch != Touch::Upgrade || self.tile(cell) != Tile::Air {
            return Some(&level.thing(cell)?.text);
        }
        Some(match level.upgrade(cell) {
            Upgrade::DoubleJump => "Press {jump} again in the air",
            Upgrade::Dash => "Press {dash} to dash",
            Upgrade::WallJump => "Press {jump} against a wall",
        })
    }
}
