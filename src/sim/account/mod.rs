//! [`Account`]: why a tick went as it did, from the facts that the rules note as they work.

mod fact;

use glam::IVec2;

pub(super) use fact::{Fact, Thing};

use super::{Buttons, Event, EventKind, Method, Status, World};
use crate::collide::{Aabb, Axis, Probe, Ramp, Shape, Sub, Watch};
use crate::level::Ticks;

/// A press further than this from its chance is not called a missed jump.
const NEAR_MISS: Ticks = 20;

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
    facts: Vec<Fact>,
    /// The facts of the tick before.
    earlier: Vec<Fact>,
    /// The last tick of coyote time, in a fall from a ledge.
    coyote_end: Option<Ticks>,
    /// The tick on which a press ran out unused, in this fall.
    buffer_end: Option<Ticks>,
}

/// What the mover reports in a tick.
#[derive(Default)]
struct Reports {
    probes: Vec<Probe>,
    corners: Vec<Fact>,
    /// Each ramp that was followed, and how far down.
    ramps: Vec<(Ramp, Sub)>,
}

impl Watch for Reports {
    fn probe(&mut self, probe: Probe) {
        self.probes.push(probe);
    }

    fn corner(&mut self, gap: IVec2, wanted: IVec2, stopped: Axis) {
        self.corners.push(Fact::Corner { gap, wanted, stopped });
    }

    fn ramp(&mut self, ramp: Ramp, dy: Sub) {
        match self.ramps.last_mut() {
            Some(last) if last.0 == ramp => last.1 += dy,
            _ => self.ramps.push((ramp, dy)),
        }
    }
}

impl Account {
    /// Does [`World::step`], and becomes the account of that tick.
    pub fn step(&mut self, world: &mut World, buttons: Buttons) -> Vec<Event> {
        let (mut noted, mut reports) = (Vec::new(), Reports::default());
        let events = world.step_noted(buttons, &mut reports, Some(&mut noted));
        self.earlier = std::mem::take(&mut self.facts);
        (self.wanted, self.gaps, self.killer) = (None, [None; 2], None);
        self.probes = reports.probes;
        let is_dead = world.status() == Status::Dead;
        match &events[..] {
            _ if !noted.is_empty() => {}
            [] if is_dead => noted.push(Fact::Dead),
            events => noted.extend(events.iter().map(|event| Fact::Event(event.kind))),
        }
        for fact in noted {
            match fact {
                Fact::Swept { from, wanted, gone, contact } => {
                    self.wanted = Some((from, wanted));
                    self.facts.append(&mut reports.corners);
                    let sloped = self.add_ramps(&reports.ramps);
                    self.add_move(wanted, gone, sloped, contact, world.method());
                }
                // A goal beats a hazard, and of several hazards the first is the one that counts.
                Fact::Killed { shape, .. } | Fact::Crushed { shape, .. } => {
                    if is_dead && self.killer.is_none() {
                        self.killer = Some(shape);
                        self.facts.push(fact);
                    }
                }
                _ if self.facts.contains(&fact) => {}
                _ => self.add(fact, world.tick()),
            }
        }
        let had_coyote_time = world.level().tuning().coyote_ticks > 0;
        if had_coyote_time && self.coyote_end == Some(world.tick()) {
            self.facts.push(Fact::CoyoteEnded);
        }
        events
    }

    /// Adds each lift and descent, and gives their sum.
    fn add_ramps(&mut self, ramps: &[(Ramp, Sub)]) -> IVec2 {
        let ramps = ramps.iter().filter(|(_, dy)| *dy != 0);
        self.facts.extend(ramps.clone().map(|&(ramp, dy)| Fact::Sloped { run: ramp.run(), dy }));
        IVec2::Y * ramps.map(|(_, dy)| dy).sum::<Sub>()
    }

    /// `sloped` is the part of `gone` that ramps made.
    fn add_move(
        &mut self,
        wanted: IVec2,
        gone: IVec2,
        sloped: IVec2,
        contact: IVec2,
        method: Method,
    ) {
        let own = (gone - sloped).clamp(wanted.min(IVec2::ZERO), wanted.max(IVec2::ZERO));
        for (axis, gap) in [Axis::X, Axis::Y].into_iter().zip(&mut self.gaps) {
            let (gone, wanted) = (axis.of(own), axis.of(wanted));
            if axis.of(contact) != 0 && method == Method::Naive {
                self.facts.push(Fact::StoppedShort { axis, wanted });
            } else if axis.of(contact) != 0 {
                *gap = Some(gone);
                // Someone who stands is not told that they are falling.
                let standing = Fact::Gravity { added: wanted, speed: wanted, is_hanging: false };
                if axis == Axis::Y && gone == 0 && self.facts.contains(&standing) {
                    self.facts.retain(|&fact| fact != standing);
                    self.facts.push(Fact::Stood { pull: wanted });
                } else {
                    self.facts.push(Fact::Snapped { axis, gone, wanted });
                }
            }
        }
        self.facts.push(Fact::Moved { gone });
    }

    /// Adds `fact`, and the missed jump that it shows, if any.
    fn add(&mut self, fact: Fact, tick: Ticks) {
        use EventKind::*;
        let since = |end: Option<Ticks>| tick.checked_sub(end?).filter(|&ticks| ticks < NEAR_MISS);
        self.facts.push(fact);
        match fact {
            Fact::LeftGround { coyote } => self.coyote_end = Some(tick + coyote),
            Fact::BufferRanOut => self.buffer_end = Some(tick),
            Fact::JumpBuffered { .. } => {
                self.buffer_end = None;
                if let Some(ticks) = since(self.coyote_end) {
                    self.facts.insert(self.facts.len() - 1, Fact::JumpLate { ticks });
                }
            }
            Fact::Event(kind @ (Landed | Jumped | WallJumped | Sprang | Stomped | Died)) => {
                // A jump needs ground at the start of its tick, which is the one after a landing.
                if let Some(ticks) = since(self.buffer_end).filter(|_| kind == Landed) {
                    self.facts.retain(|&fact| fact != Fact::BufferRanOut);
                    self.facts.push(Fact::JumpEarly { ticks: ticks + 1 });
                }
                (self.coyote_end, self.buffer_end) = (None, None);
            }
            _ => {}
        }
    }

    /// All that happened, in order, in plain sentences.
    pub fn sentences(&self) -> impl Iterator<Item = String> {
        self.told().map(|(sentence, _)| sentence)
    }

    /// The sentences that are worth a line in a log: none that is routine, or was so a tick ago.
    pub fn news(&self) -> impl Iterator<Item = String> {
        self.facts.iter().filter(|&&fact| self.is_news(fact)).filter_map(|&fact| sentence(fact))
    }

    /// Each of the [`sentences`](Self::sentences), and whether it is [`news`](Self::news).
    pub fn told(&self) -> impl Iterator<Item = (String, bool)> {
        self.facts.iter().filter_map(|&fact| Some((sentence(fact)?, self.is_news(fact))))
    }

    fn is_news(&self, fact: Fact) -> bool {
        !fact.is_routine() && !self.earlier.iter().any(|&earlier| fact.continues(earlier))
    }
}

fn sentence(fact: Fact) -> Option<String> {
    Some(fact.sentence()? + ".")
}
