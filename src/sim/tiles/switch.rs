//! Switches, pressure plates, and the red and blue blocks that they work.
//!
//! Each is on a numbered *channel*. A plain switch toggles its channel. A pressed plate or a running
//! timed switch *holds* it the other way, and two holds do not cancel. The blocks follow when the
//! next tick begins, so the terrain never changes under a move.

use super::cells_touched;
use crate::collide::{Cell, Watch};
use crate::level::tile::Presence;
use crate::level::{Thing, Ticks, Touch};
use crate::sim::memory::{CellSet, Channels};
use crate::sim::tick::Tick;
use crate::sim::{EntityKind, EventKind, Fact, TICK_RATE};

/// The time between the clicks of a running switch. They come twice as fast in its last second.
const CLICK_TICKS: Ticks = 30;

impl<W: Watch> Tick<'_, W> {
    /// The player's path has met the switch in `cell`. Only a new touch counts. Plain switches on
    /// one channel count as one wide switch, or touching two at once would undo itself.
    pub(super) fn touch_switch(&mut self, cell: Cell) {
        let (level, channel) = (self.level, self.level.channel(cell));
        let is_timed = |cell| level.tuning_at(cell).switch_ticks > 0;
        let mut touched_before = cells_touched(level, self.path.segments[0].0, Touch::Switch);
        let memory = &mut self.state.memory;
        if is_timed(cell) {
            if touched_before.any(|other| other == cell) || memory.timer(cell) == Some(0) {
                return;
            }
            memory.start_timer(cell);
        } else {
            let is_linked = |other| level.channel(other) == channel && !is_timed(other);
            if touched_before.any(is_linked) || self.toggled_channels.contains(channel) {
                return;
            }
            self.toggled_channels = self.toggled_channels.with(channel);
            memory.lasting.toggled = memory.lasting.toggled.xor(Channels::default().with(channel));
        }
        self.log.report(EventKind::Switched, cell.bounds().centre());
    }

    /// Adds a tick to a timed switch's `age`, and returns whether it runs on. Its events are at the
    /// player, who has to hear them from anywhere.
    pub(super) fn advance_switch(&mut self, cell: Cell, age: &mut Ticks) -> bool {
        let left = self.level.tuning_at(cell).switch_ticks.saturating_sub(*age);
        let interval = if left > TICK_RATE { CLICK_TICKS } else { CLICK_TICKS / 2 };
        if *age > 0 && left.is_multiple_of(interval) {
            let kind = if left == 0 { EventKind::SwitchExpired } else { EventKind::SwitchClicked };
            self.log.report(kind, self.state.player.body.centre());
        }
        *age += 1;
        left > 0
    }

    /// Works out which channels are flipped, and opens and closes their blocks.
    pub(crate) fn update_channels(&mut self) {
        self.update_plates();
        let (level, memory) = (self.level, &self.state.memory);
        let timed = memory.timers.iter().map(|timer| timer.0);
        let holders = timed.chain(memory.pressed_plates.iter());
        let holders = holders.filter(|&cell| level.tile(cell).attributes().has_channel);
        let held =
            holders.map(|cell| level.channel(cell)).fold(Channels::default(), Channels::with);
        let flipped = memory.lasting.toggled.xor(held);
        if flipped == memory.flipped && memory.waiting_blocks.len() == 0 {
            return;
        }
        let (changed, waiting) = (flipped.xor(memory.flipped), self.obstructed_blocks(flipped));
        for channel in (1..=Thing::MAX_CHANNEL).filter(|&channel| changed.contains(channel)) {
            self.log.note(Fact::ChannelChanged { channel, is_flipped: flipped.contains(channel) });
        }
        if waiting.iter().any(|cell| !memory.waiting_blocks.contains(cell)) {
            self.log.note(Fact::BlockWaits);
        }
        (self.state.memory.flipped, self.state.memory.waiting_blocks) = (flipped, waiting);
    }

    fn update_plates(&mut self) {
        let crates = self.state.entities.iter().filter(|entity| entity.kind == EntityKind::Crate);
        let weights = crates.map(|entity| entity.body).chain([self.state.player.body]);
        let now: CellSet =
            weights.flat_map(|body| cells_touched(self.level, body, Touch::Plate)).collect();
        let before = &self.state.memory.pressed_plates;
        for (kind, these, but_not) in
            [(EventKind::PlatePressed, &now, before), (EventKind::PlateReleased, before, &now)]
        {
            for cell in these.iter().filter(|&cell| !but_not.contains(cell)) {
                self.log.report(kind, cell.bounds().centre());
            }
        }
        self.state.memory.pressed_plates = now;
    }

    /// The open blocks that the `flipped` channels would close on the player or an entity.
    fn obstructed_blocks(&self, flipped: Channels) -> CellSet {
        let is_closing = |&cell: &Cell| {
            let tile = self.level.tile(cell);
            matches!(tile.attributes().presence, Presence::WhenFlipped(wanted)
                if wanted == flipped.contains(self.level.channel(cell)))
                && self.terrain().tile(cell) != tile
        };
        let bodies = self.state.entities.iter().map(|entity| entity.body);
        bodies.chain([self.state.player.body]).flat_map(Cell::under).filter(is_closing).collect()
    }
}
