//! The timers of tiles. A rule starts one with `Memory::start_timer`, and it counts up from 0.

use std::ops::Range;

use crate::collide::{Cell, Watch};
use crate::level::Ticks;
use crate::level::tile::Presence;
use crate::sim::EventKind;
use crate::sim::tick::Tick;

impl<W: Watch> Tick<'_, W> {
    /// Adds a tick to every timer, and ends those that have run out.
    pub(super) fn advance_timers(&mut self) {
        let mut timers = std::mem::take(&mut self.state.memory.timers);
        timers.retain_mut(|(cell, age)| match self.level.tile(*cell).attributes().presence {
            Presence::Regrows(absence) => self.advance_regrowth(*cell, age, absence(self.tuning())),
            _ => self.advance_switch(*cell, age),
        });
        self.state.memory.timers = timers;
    }

    /// Returns whether the timer goes on. It waits at its end for as long as the cell is occupied.
    fn advance_regrowth(&mut self, cell: Cell, age: &mut Ticks, absence: Range<Ticks>) -> bool {
        let area = cell.bounds();
        *age = absence.end.min(*age + 1);
        if *age == absence.start {
            self.log.report(EventKind::Crumbled, area.centre());
        }
        *age < absence.end
            || self.state.player.body.overlaps(area)
            || self.near(area).iter().any(|&id| self.state.entities[id].body.overlaps(area))
    }
}
