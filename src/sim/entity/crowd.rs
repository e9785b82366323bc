//! Limits that keep a tick short in any level. They touch only what is furthest from the player,
//! and each is several screens' worth.

use super::EntityKind;
use crate::collide::Watch;
use crate::sim::Rule;
use crate::sim::tick::{Id, Tick};

/// The most bullets in flight. A level's size does not limit them, as it does other entities.
const MAX_BULLETS: usize = 2000;
/// The most crates that fall and are carried. One that moves costs many times what a walker does.
const MAX_AWAKE_CRATES: usize = 1000;

impl<W: Watch> Tick<'_, W> {
    /// Removes the bullets that are over the limit, and holds such crates still for this tick.
    pub(crate) fn limit_crowds(&mut self) {
        if self.scratch.len() <= MAX_AWAKE_CRATES || !self.follows(Rule::CrowdLimits) {
            return;
        }
        for id in self.furthest(EntityKind::Bullet, MAX_BULLETS) {
            self.scratch[id].gone = true;
        }
        for id in self.furthest(EntityKind::Crate, MAX_AWAKE_CRATES) {
            // What counts as carried already is not carried again.
            (self.scratch[id].is_asleep, self.scratch[id].carried) = (true, true);
        }
    }

    /// The entities of a kind, but for the `spared` that are nearest to the player.
    fn furthest(&self, kind: EntityKind, spared: usize) -> Vec<Id> {
        let (entities, player) = (&self.state.entities, self.state.player.body.centre());
        let distance = |id: Id| (entities[id].body.centre() - player).abs().max_element();
        let ids = (0..entities.len()).filter(|&id| entities[id].kind == kind);
        let mut ranked: Vec<_> = ids.map(|id| (distance(id), id)).collect();
        if ranked.len() > spared {
            ranked.select_nth_unstable(spared);
        }
        ranked.into_iter().skip(spared).map(|(_, id)| id).collect()
    }
}
