//! [`Controller::step`], and the [`Host`] that it makes of any [`Surroundings`].

use std::iter::successors;

use glam::IVec2;

use super::{Buttons, Choice, Controller, Event, Fact, Feel, Hits, Host, Report, Surroundings};
use crate::collide::{Aabb, Moved, Mover, Watch};

impl Controller {
    /// Advances one tick, with `buttons` held, and reports what happened.
    pub fn step(&mut self, world: &impl Surroundings, buttons: Buttons, feel: &Feel) -> Report {
        self.step_watched(world, buttons, feel, &mut ())
    }

    /// Like [`step`](Self::step), and tells `watch` every probe and straight part of the move.
    pub fn step_watched(
        &mut self,
        world: &impl Surroundings,
        buttons: Buttons,
        feel: &Feel,
        watch: &mut impl Watch,
    ) -> Report {
        Standalone::new(world, watch, None).step(self, buttons, feel)
    }
}

/// Hosts one step in a world that stands still meanwhile.
pub(super) struct Standalone<'a, S, W> {
    world: &'a S,
    watch: &'a mut W,
    /// `None` unless an [`Account`](super::Account) is listening.
    facts: Option<&'a mut Vec<Fact>>,
    report: Report,
    is_lookahead: bool,
}

impl<'a, S: Surroundings, W: Watch> Standalone<'a, S, W> {
    pub fn new(world: &'a S, watch: &'a mut W, facts: Option<&'a mut Vec<Fact>>) -> Self {
        Standalone { world, watch, facts, report: Report::default(), is_lookahead: false }
    }

    /// The three parts of a step.
    pub fn step(mut self, character: &mut Controller, buttons: Buttons, feel: &Feel) -> Report {
        let mut hits = Hits::default();
        character.steer(&mut self, buttons, feel);
        let contact = character.travel(&mut self, buttons, feel, &mut hits);
        character.settle(&mut self, feel);
        self.report.touched_hazard |= self.world.is_deadly(character.body, IVec2::ZERO);
        Report { contact, hits, ..self.report }
    }
}

impl<S: Surroundings, W: Watch> Host for Standalone<'_, S, W> {
    type World = S;

    fn world(&self) -> &S {
        self.world
    }

    fn sweep(&mut self, body: Aabb, motion: IVec2, dropping: bool, hits: &mut Hits) -> Moved {
        let solids = self.world.solids(body.stretched(motion));
        let mover = Mover::new(self.world).with_solids(solids.as_ref());
        let mover = if dropping { mover.dropping() } else { mover };
        let mut hazards =
            HazardWatch { world: self.world, touched: &mut self.report.touched_hazard };
        mover.sweep_watched(body, motion, &mut (hits, &mut (&mut hazards, &mut *self.watch)))
    }

    #[inline]
    fn emit(&mut self, event: Event, _: IVec2) {
        self.report.record(event);
        self.note(Fact::Event(event));
    }

    /// It is inlined, so the fact is not built unless an account is listening.
    #[inline(always)]
    fn note(&mut self, fact: Fact) {
        if let Some(facts) = &mut self.facts {
            facts.push(fact);
        }
    }

    fn foresee(
        &self,
        mut from: Controller,
        choice: Choice,
        buttons: Buttons,
        feel: &Feel,
    ) -> impl Iterator<Item = Option<Controller>> {
        let mut watch = ();
        let mut host = lookahead(self.world, &mut watch);
        match choice {
            Choice::Travel => from.travel(&mut host, buttons, feel, &mut Hits::default()),
            Choice::Follow(segments) => from.sweep_segments(&mut host, segments),
        };
        from.settle(&mut host, feel);
        successors(Some((!host.report.touched_hazard).then_some(from)), move |&alive| {
            let mut next = alive?;
            let report = lookahead(self.world, &mut ()).step(&mut next, buttons, feel);
            Some((!report.touched_hazard).then_some(next))
        })
    }

    fn is_lookahead(&self) -> bool {
        self.is_lookahead
    }
}

fn lookahead<'a, S: Surroundings>(world: &'a S, watch: &'a mut ()) -> Standalone<'a, S, ()> {
    Standalone { is_lookahead: true, ..Standalone::new(world, watch, None) }
}

/// Tests each straight part of a move against the hazards, so that no speed skips one.
struct HazardWatch<'a, S> {
    world: &'a S,
    touched: &'a mut bool,
}

impl<S: Surroundings> Watch for HazardWatch<'_, S> {
    #[inline]
    fn step(&mut self, from: Aabb, motion: IVec2) {
        *self.touched |= self.world.is_deadly(from, motion);
    }
}
