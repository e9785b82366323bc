//! Doors: a player who touches one with a key in hand spends the key, and its whole column opens.

use glam::IVec2;

use super::EventKind;
use super::scene::Scene;
use crate::collide::{Cell, Watch};
use crate::level::Tile;

impl<W: Watch> Scene<'_, W> {
    pub(super) fn open_doors(&mut self) {
        let body = self.world.player().body;
        // The side being pushed against first, so that one key between two doors opens that one.
        for side in [IVec2::X * self.world.contact.x, IVec2::Y * self.world.contact.y] {
            if self.world.state.keys == 0 {
                return;
            }
            let is_door = |cell: &Cell| self.world.terrain().tile(*cell) == Tile::Door;
            if let Some(door) = Cell::under(body.moved(side)).find(is_door) {
                self.open(door);
            }
        }
    }

    fn open(&mut self, door: Cell) {
        self.world.state.keys -= 1;
        for (mut cell, step) in [(door, -1), (door.offset(0, 1), 1)] {
            while self.world.terrain().tile(cell) == Tile::Door {
                self.world.state.changes.used.insert(cell);
                self.report(EventKind::DoorOpened, cell.bounds().centre());
                cell = cell.offset(0, step);
            }
        }
        self.find_footing();
    }
}
