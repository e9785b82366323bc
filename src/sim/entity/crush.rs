//! A player whom a solid has pinned. They are crushed only if nothing gives way, and there is no
//! room within a corner nudge.

use glam::IVec2;

use crate::collide::{Aabb, Axis, Watch};
use crate::sim::tick::{Few, Id, Tick};
use crate::sim::{EntityKind, Fact, Rule, Status, Thing};

/// A push that was stopped short, which leaves the solid overlapping the player.
#[derive(Clone, Copy)]
pub(crate) struct Pin {
    by: Id,
    /// Where the solid was before it moved.
    solid: Aabb,
    /// The rest of the push.
    owed: IVec2,
}

fn axis_of(motion: IVec2) -> Axis {
    if motion.x == 0 { Axis::Y } else { Axis::X }
}

impl<W: Watch> Tick<'_, W> {
    /// Notes that the player was in the way of the `solid`'s `motion`, and could not get out of it.
    /// That is settled once everything has moved, since what held them may have gone by then.
    pub(super) fn pin_player(&mut self, by: Id, solid: Aabb, motion: IVec2) {
        let axis = axis_of(motion);
        let gap = solid.gap_to(axis, axis.of(motion), self.state.player.body);
        let pin = Pin { by, solid, owed: motion - motion.signum() * gap };
        if self.follows(Rule::FairCrush) { self.pin = Some(pin) } else { self.crush(pin) }
    }

    pub(crate) fn free_or_crush_player(&mut self) {
        let Some(pin) = self.pin.take() else { return };
        self.push_crates_ahead(self.state.player.body, pin.owed);
        let way_out = self.way_out(pin.owed);
        let [aside, onward] = way_out.unwrap_or([IVec2::ZERO, pin.owed]);
        let from = self.state.player.body.pos;
        self.sweep_player(aside);
        let motion = self.sweep_player(onward).body.pos - from;
        let by = Thing::Entity(self.state.entities[pin.by].kind);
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
            if ahead.kind == EntityKind::Crate && !self.scratch[id].gone && is_in_the_way {
                let rest = push - push.signum() * gap;
                self.push_crates_ahead(ahead.body, rest);
                self.sweep_crate(id, rest);
            }
        }
    }

    /// The shortest sidestep, and then the `owed` push or none of it, that ends somewhere free.
    fn way_out(&self, owed: IVec2) -> Option<[IVec2; 2]> {
        let (body, reach) = (self.state.player.body, self.tuning().corner_nudge);
        let across = axis_of(owed).other();
        let either_way = [-reach, reach].map(|travel| self.flush_stops(body, across, travel));
        let mut steps: Few<_> = either_way.into_iter().flatten().chain([0]).collect();
        // A tie goes upward, or towards the middle of the level, as it does in a mirror image.
        let lean = across.of(IVec2::new(self.level.bounds().centre().x - body.centre().x, -1));
        steps.sort_by_key(|step| (step.abs(), -step.signum() * lean.signum()));
        let ways = steps.into_iter().map(|step| across.vector(step, 0));
        ways.flat_map(|aside| [[aside, IVec2::ZERO], [aside, owed]]).find(|&[aside, onward]| {
            let end = self.try_move(self.try_move(body, aside).body, onward).body;
            self.is_free(end) && !(aside != IVec2::ZERO && self.is_deadly(end, IVec2::ZERO))
        })
    }

    fn crush(&mut self, pin: Pin) {
        let by = Thing::Entity(self.state.entities[pin.by].kind);
        self.log.note(Fact::Crushed { by, shape: pin.solid.into() });
        self.end(Status::Dead);
    }
}
