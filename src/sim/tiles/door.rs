//! Doors: a player who touches one with a key in hand spends the key, and its whole column opens.

use glam::IVec2;

use crate::collide::{Cell, Watch};
use crate::sim::EventKind;
use crate::sim::tick::Tick;

impl<W: Watch> Tick<'_, W> {
    pub(crate) fn open_doors(&mut self) {
        let contact = self.contact.unwrap_or_default();
        // The side being pushed against first, so that one key between two doors opens that one.
        for side in [IVec2::X * contact.x, IVec2::Y * contact.y] {
            if self.state.memory.lasting.keys > 0
                && let Some(door) = self.door_on(side)
            {
                self.open(door);
            }
        }
    }

    /// The door that the player touches on one side. Of two side by side it is the nearer, and
    /// exactly between them it is neither, so that left is not favoured over right.
    fn door_on(&self, side: IVec2) -> Option<Cell> {
        let body = self.state.player.body;
        let doors = || {
            Cell::under(body.moved(side))
                .filter(|&cell| self.terrain().tile(cell).attributes().is_locked)
        };
        let distance = |cell: &Cell| (cell.bounds().centre().x - body.centre().x).abs();
        let nearest = doors().min_by_key(distance)?;
        doors()
            .all(|other| other.x == nearest.x || distance(&other) > distance(&nearest))
            .then_some(nearest)
    }

    /// Spends a key, and opens the door's cells upward and then downward.
    fn open(&mut self, door: Cell) {
        self.state.memory.lasting.keys -= 1;
        for (mut cell, step) in [(door, -1), (door.offset(0, 1), 1)] {
            while self.terrain().tile(cell).attributes().is_locked {
                self.remove_tile(cell);
                self.log.report(EventKind::DoorOpened, cell.bounds().centre());
                cell = cell.offset(0, step);
            }
        }
        self.update_grounded();
    }
}
