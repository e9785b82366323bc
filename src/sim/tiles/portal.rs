//! Portals: a press of Down in one puts the player in the other of its pair, with their velocity.
//!
//! That happens before anything moves in the tick, so the player's path begins at the exit, and
//! nothing between the two is touched.

use super::cells_touched;
use crate::collide::{Aabb, Cell, Watch};
use crate::controller::REACTION_TICKS;
use crate::level::{Level, Touch};
use crate::sim::tick::Tick;
use crate::sim::{Buttons, EventKind, Fact, Status, World};

/// The portal that `body` is in. Of two it is the nearer, and exactly between them it is neither,
/// so that left is not favoured over right.
fn portal_at(level: &Level, body: Aabb) -> Option<Cell> {
    let portals = || cells_touched(level, body, Touch::Portal);
    let distance = |cell: Cell| (cell.bounds().centre() - body.centre()).length_squared();
    let nearest = portals().min_by_key(|&cell| distance(cell))?;
    portals().all(|cell| cell == nearest || distance(cell) > distance(nearest)).then_some(nearest)
}

impl World {
    /// The portal that a press of Down would take.
    #[doc(hidden)]
    pub fn portal(&self) -> Option<Cell> {
        self.level().has_portals().then(|| portal_at(self.level(), self.player().body))?
    }
}

impl<W: Watch> Tick<'_, W> {
    pub(crate) fn use_portal(&mut self, buttons: Buttons) {
        let (level, player) = (self.level, self.state.player);
        if !level.has_portals() || !buttons.without(player.held).has(Buttons::DOWN) {
            return;
        }
        let exit = portal_at(level, player.body).and_then(|cell| level.portal_exit(cell));
        let Some(body) = exit.map(|cell| level.hitbox_at(cell)) else { return };
        // The press is used up, so it does not also drop the player through a one-way platform.
        self.state.player.held |= Buttons::DOWN;
        let is_blocked = !self.is_free(body);
        if is_blocked || self.is_deadly_exit(body) {
            self.log.note(Fact::PortalRefused { is_blocked });
            return self.log.report(EventKind::PortalRefused, player.body.centre());
        }
        self.arrive_at(body);
        self.log.note(Fact::Teleported { motion: body.pos - player.body.pos });
        self.log.report(EventKind::Teleported, body.centre());
    }

    fn arrive_at(&mut self, body: Aabb) {
        self.state.player.teleport(body.pos);
        self.place_player();
    }

    /// Whether a player who arrives at `body` would die before they could react.
    fn is_deadly_exit(&self, body: Aabb) -> bool {
        let mut state = self.state.clone();
        self.look_ahead(&mut state, |tick| {
            tick.arrive_at(body);
            Status::Playing
        });
        let mut statuses = (0..REACTION_TICKS)
            .map(|_| self.look_ahead(&mut state, |tick| tick.play(Buttons::NONE).0));
        statuses.find(|&status| status != Status::Playing) == Some(Status::Dead)
    }
}
