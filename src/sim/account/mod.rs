//! [`Account`]: an explanation of the last tick in sentences, for the overlay and `run --explain`.
//!
//! It is the controller's account, with the game's own [`Fact`]s added as remarks.

mod fact;

use glam::IVec2;

pub(super) use fact::{Cause, Fact};

use super::{Buttons, Event, Method, Status, World};
use crate::collide::{Aabb, Probe, Shape, Sub};
use crate::controller;
use crate::controller::account::{Line, MoverReports, Outcome};

/// What happened to the player in the last tick, and why. Play every tick through one account,
/// since a missed jump is explained by the ticks before it. The world plays just as it would alone.
///
/// ```
/// use snap8::level::Level;
/// use snap8::sim::{Account, Buttons, World};
///
/// let mut world = World::new(Level::parse("P.\n##")?);
/// let mut account = Account::default();
/// account.step(&mut world, Buttons::JUMP);
/// assert!(account.news().any(|sentence| sentence.starts_with("Jumped at")));
/// # Ok::<(), snap8::level::TextError>(())
/// ```
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Account {
    /// The player's box before their own move, and the motion that they wanted, if they had one.
    pub wanted: Option<(Aabb, IVec2)>,
    /// How far that move went on each axis, x then y, if something stopped it there.
    pub gaps: [Option<Sub>; 2],
    /// The cells that the mover tested.
    pub probes: Vec<Probe>,
    /// What killed the player in this tick.
    pub killer: Option<Shape>,
    of_controller: controller::Account,
    /// The facts of this tick, by which those of the next are known to be news.
    facts: Vec<Fact>,
}

impl Account {
    /// Does [`World::step`], and becomes the account of that tick.
    pub fn step(&mut self, world: &mut World, buttons: Buttons) -> Vec<Event> {
        let (before, mut facts, mut reports) =
            (*world.player(), Vec::new(), MoverReports::default());
        let events = world.step_with_facts(buttons, &mut reports, Some(&mut facts));
        let is_dead = world.status() == Status::Dead;
        match &events[..] {
            _ if !facts.is_empty() => {}
            [] if is_dead => facts.push(Fact::Dead),
            events => facts.extend(events.iter().map(|event| Fact::Event(event.kind))),
        }
        self.killer = None;
        facts.retain(|&fact| match fact {
            // A goal beats a hazard, and of several hazards the first is the one that counts.
            Fact::Killed { shape, .. } | Fact::Crushed { shape, .. } => {
                let counts = is_dead && self.killer.is_none();
                self.killer = self.killer.or(counts.then_some(shape));
                counts
            }
            Fact::Travels { first_segment } => {
                reports.begin_at(first_segment);
                false
            }
            _ => true,
        });
        let lines = facts.iter().map(|&fact| match fact {
            Fact::Controller(fact) => Line::Fact(fact),
            _ => Line::Remark {
                sentence: fact.sentence(),
                is_news: fact.is_news(&self.facts),
                role: fact.role(),
            },
        });
        let outcome = Outcome {
            before,
            after: *world.player(),
            buttons,
            tick: world.tick(),
            is_alive: world.status() == Status::Playing,
            snaps: world.method() != Method::Naive,
            solid: solid_beside(world),
        };
        let told = &mut self.of_controller;
        told.tell(lines, reports, &outcome);
        (self.wanted, self.gaps, self.probes) =
            (told.wanted, told.gaps, std::mem::take(&mut told.probes));
        self.facts = facts;
        events
    }

    /// All that happened, in order, in plain sentences.
    pub fn sentences(&self) -> impl Iterator<Item = String> {
        self.of_controller.sentences()
    }

    /// The sentences for the overlay's log: not those of every tick, nor repeats from the last one.
    pub fn news(&self) -> impl Iterator<Item = String> {
        self.of_controller.news()
    }

    /// Each of the [`sentences`](Self::sentences), and whether it is [`news`](Self::news).
    pub fn told(&self) -> impl Iterator<Item = (String, bool)> {
        self.of_controller.told()
    }
}

/// The name of the solid entity that has stopped the player sideways, if one has.
fn solid_beside(world: &World) -> Option<String> {
    let side = Some(world.contact().x).filter(|&side| side != 0)?;
    let probe = world.player().body.moved(IVec2::X * side);
    let mut solids = world.entities().iter().filter(|entity| entity.kind.is_solid());
    solids
        .find(|solid| solid.body.overlaps(probe))
        .map(|solid| fact::name(Cause::Entity(solid.kind)))
}
