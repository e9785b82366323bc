//! Limits on bullets and moving crates, which keep a tick short in any level. They affect only
//! the entities that are furthest from the player, several screens away.

use super::EntityKind;
use crate::collide::Watch;
use crate::sim::Rule;
use crate::sim::tick::{EntityId, Tick};

/// The most bullets in flight. A level's size does not limit them, as it does other entities.
const MAX_BULLETS: usize = 2000;
/// The most crates that fall and are carried. One that moves costs many times what a walker does.
const MAX_AWAKE_CRATES: usize = 1000;

impl<W: Watch> Tick<'_, W> {
    /// Removes the bullets that are over their limit. The crates that are over theirs are held
    /// still for this tick.
    pub(crate) fn cap_entity_counts(&mut self) {
        // `entity_flags` has one entry for each entity, which says what this tick has done to it.
        if self.entity_flags.len() <= MAX_AWAKE_CRATES || !self.edition_has(Rule::CrowdLimits) {
            return;
        }
        for id in self.furthest(EntityKind::Bullet, MAX_BULLETS) {
            self.entity_flags[id].is_removed = true;
        }
        for id in self.furthest(EntityKind::Crate, MAX_AWAKE_CRATES) {
            // Marking it as already carried stops platforms and conveyors from carrying it.
            (self.entity_flags[id].is_asleep, self.entity_flags[id].carried) = (true, true);
        }
    }

    /// The entities of a kind, except for the `kept` that are nearest to the player.
    fn furthest(&self, kind: EntityKind, kept: usize) -> Vec<EntityId> {
        let (entities, player) = (&self.state.entities, self.state.player.body.centre());
        let distance = |id: EntityId| (entities[id].body.centre() - player).abs().max_element();
        let ids = (0..entities.len()).filter(|&id| entities[id].kind == kind);
        let mut ranked: Vec<_> = ids.map(|id| (distance(id), id)).collect();
        if ranked.len() > kept {
            ranked.select_nth_unstable(kept);
        }
        ranked.into_iter().skip(kept).map(|(_, id)| id).collect()
    }
}
