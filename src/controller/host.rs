//! [`Host`]: what the controller's rules need of whoever is stepping them.
//!
//! There are two hosts. The one in `step.rs` serves any [`Surroundings`]. snap8's own game is the
//! other, since its world changes during a step and during a look-ahead.

use glam::IVec2;

use super::{Buttons, Choice, Controller, Fact, Feel, Hits, Surroundings};
use crate::collide::{Aabb, Moved};

/// Something that a game may want a sound or a puff of dust for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Event {
    Jumped,
    WallJumped,
    Dashed,
    Landed,
    Climbed,
    Splashed,
    Swam,
}

pub(crate) trait Host {
    type World: Surroundings;

    fn world(&self) -> &Self::World;

    /// Makes a move that counts, where [`Surroundings::try_move`] only asks: the host tests its
    /// path for hazards, and shows its probes. With `dropping`, it passes one-way tiles.
    fn sweep(&mut self, body: Aabb, motion: IVec2, dropping: bool, hits: &mut Hits) -> Moved;

    /// Hears an event, and the point at which it happened.
    fn emit(&mut self, event: Event, at: IVec2);

    /// Hears a fact, for the account.
    fn note(&mut self, fact: Fact);

    /// Plays on from the middle of a step, on a copy of the world. Yields the character after that
    /// step and after each later one, or `None` once it is dead. It may end when play does.
    fn foresee(
        &self,
        from: Controller,
        choice: Choice,
        buttons: Buttons,
        feel: &Feel,
    ) -> impl Iterator<Item = Option<Controller>>;

    /// Whether this host is such a copy.
    fn is_lookahead(&self) -> bool;

    /// Lets `character` push whatever is on that `side` of it, and be slowed to its pace.
    fn push(&mut self, _character: &mut Controller, _side: i32) {}

    /// Whether `character` counts as standing.
    #[inline]
    fn is_standing(&self, character: &Controller) -> bool {
        character.is_on_floor(self.world())
    }
}
