//! Crushing: a moving solid has pushed the player against something. They die only if no crate
//! gives way, and there is no free space to either side within the level's `corner-nudge` distance.

use glam::IVec2;

use crate::collide::{Aabb, Axis, Watch};
use crate::controller::{Surroundings, aligned_offsets};
use crate::sim::tick::{EntityId, SmallList, Tick};
use crate::sim::{Cause, EntityKind, Fact, Rule, Status};

/// A push that the player could not follow, which has left the solid overlapping them.
#[derive(Clone, Copy)]
pub(crate) struct Pin {
    by: EntityId,
    /// Where the solid was before it moved.
    solid: Aabb,
    /// The part of the push that the player still has to move by.
    remaining: IVec2,
}

fn axis_of(motion: IVec2) -> Axis {
    if motion.x == 0 { Axis::Y } else { Axis::X }
}

impl<W: Watch> Tick<'_, W> {
    /// Records that `solid` has pushed the player against something. Whether that crushes them is
    /// decided after every entity has moved, since the obstacle may have moved away by then.
    pub(super) fn pin_player(&mut self, by: EntityId, solid: Aabb, motion: IVec2) {
        let axis = axis_of(motion);
        let gap = solid.gap_to(axis, axis.of(motion), self.state.player.body);
        let pin = Pin { by, solid, remaining: motion - motion.signum() * gap };
        // Only an old replay is played without this rule.
        if self.edition_has(Rule::FairCrush) { self.pin = Some(pin) } else { self.crush(pin) }
    }

    pub(crate) fn free_or_crush_player(&mut self) {
        let Some(pin) = self.pin.take() else { return };
        self.push_crates_ahead(self.state.player.body, pin.remaining);
        let way_out = self.way_out(pin.remaining);
        let [aside, onward] = way_out.unwrap_or([IVec2::ZERO, pin.remaining]);
        let from = self.state.player.body.pos;
        self.sweep_player(aside);
        let motion = self.sweep_player(onward).body.pos - from;
        let by = Cause::Entity(self.state.entities[pin.by].kind);
        self.log.note(match aside {
            IVec2::ZERO => Fact::Pushed { by, motion },
            _ => Fact::SlidOut { by, motion },
        });
        if way_out.is_none() {
            self.crush(pin);
        }
    }

    /// Passes a `push` on from `body` to the crates in its way, and from them to the next.
    fn push_crates_ahead(&mut self, body: Aabb, push: IVec2) {
        let axis = axis_of(push);
        for id in self.near(body.stretched(push)) {
            let ahead = *self.entity(id);
            let gap = body.gap_to(axis, axis.of(push), ahead.body);
            let is_in_the_way = gap >= 0 && ahead.body.overlaps(body.stretched(push));
            if ahead.kind == EntityKind::Crate && !self.entity_flags[id].is_removed && is_in_the_way
            {
                let rest = push - push.signum() * gap;
                self.push_crates_ahead(ahead.body, rest);
                self.sweep_crate(id, rest);
            }
        }
    }

    /// The shortest escape that ends in free space: a sidestep, and then the `remaining` push or
    /// nothing.
    fn way_out(&self, remaining: IVec2) -> Option<[IVec2; 2]> {
        let (body, reach) = (self.state.player.body, self.tuning().corner_nudge);
        let across = axis_of(remaining).other();
        let either_way = [-reach, reach].map(|travel| aligned_offsets(self, body, across, travel));
        let mut steps: SmallList<_> = either_way.into_iter().flatten().chain([0]).collect();
        // A tie goes upward, or towards the level's middle so that a mirrored level plays alike.
        let favoured = across.of(IVec2::new(self.level.bounds().centre().x - body.centre().x, -1));
        steps.sort_by_key(|step| (step.abs(), -step.signum() * favoured.signum()));
        let ways = steps.into_iter().map(|step| across.vector(step, 0));
        ways.flat_map(|aside| [[aside, IVec2::ZERO], [aside, remaining]]).find(
            |&[aside, onward]| {
                let end = self.try_move(self.try_move(body, aside).body, onward).body;
                self.is_free(end) && !(aside != IVec2::ZERO && self.is_deadly(end, IVec2::ZERO))
            },
        )
    }

    fn crush(&mut self, pin: Pin) {
        let by = Cause::Entity(self.state.entities[pin.by].kind);
        self.log.note(Fact::Crushed { by, shape: pin.solid.into() });
        self.end(Status::Dead);
    }
}
