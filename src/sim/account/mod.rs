//! [`Account`]: an explanation of the last tick in sentences, for the overlay and `run --explain`.
//!
//! Each rule records a [`Fact`] as it works. The account combines those with what the mover
//! reported, drops the facts that a later rule overrode, and adds any jump that was just missed.

mod fact;

use glam::IVec2;

pub(super) use fact::{Cause, Fact};

use super::{Buttons, EntityKind, Event, EventKind, Method, Player, Status, World};
use crate::collide::{Aabb, Axis, Probe, Ramp, Shape, Sub, Watch};
use crate::level::Ticks;

/// A press that is earlier or later than this is not reported as a missed jump.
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
    /// The tick of the last press of jump.
    press: Option<Ticks>,
}

/// What the mover reports in a tick. Each of its steps is one *segment* of the player's path.
/// Each corner and ramp starts with its segment's index, which tells the player's own move from
/// being carried by a platform.
#[derive(Default)]
struct MoverReports {
    probes: Vec<Probe>,
    segments: usize,
    /// Each corner that a diagonal step ran into: the gap to it, the step and the axis that was
    /// stopped.
    corners: Vec<(usize, IVec2, IVec2, Axis)>,
    /// Each piece of a move along a ramp, and how far down it went.
    ramps: Vec<(usize, Ramp, Sub)>,
}

impl Watch for MoverReports {
    fn probe(&mut self, probe: Probe) {
        self.probes.push(probe);
    }

    fn corner(&mut self, gap: IVec2, wanted: IVec2, stopped: Axis) {
        self.corners.push((self.segments, gap, wanted, stopped));
    }

    fn ramp(&mut self, ramp: Ramp, dy: Sub) {
        self.ramps.push((self.segments, ramp, dy));
    }

    fn step(&mut self, _: Aabb, _: IVec2) {
        self.segments += 1;
    }
}

impl Account {
    /// Does [`World::step`], and becomes the account of that tick.
    pub fn step(&mut self, world: &mut World, buttons: Buttons) -> Vec<Event> {
        let (before, mut noted, mut reports) =
            (*world.player(), Vec::new(), MoverReports::default());
        let events = world.step_with_facts(buttons, &mut reports, Some(&mut noted));
        self.earlier = std::mem::take(&mut self.facts);
        (self.wanted, self.gaps, self.killer) = (None, [None; 2], None);
        self.probes = std::mem::take(&mut reports.probes);
        if buttons.without(before.held).has(Buttons::JUMP) {
            (self.press, self.buffer_end) = (Some(world.tick()), None);
        }
        let is_dead = world.status() == Status::Dead;
        match &events[..] {
            _ if !noted.is_empty() => {}
            [] if is_dead => noted.push(Fact::Dead),
            events => noted.extend(events.iter().map(|event| Fact::Event(event.kind))),
        }
        for fact in noted {
            match fact {
                Fact::Swept { from, wanted, travelled, contact, first_segment } => {
                    self.wanted = Some((from, wanted));
                    self.add_corners(&reports, first_segment, contact, world.player().grounded);
                    let sloped = self.add_ramps(&reports, first_segment);
                    self.add_move(wanted, travelled - sloped, contact, world);
                    self.facts.push(Fact::Moved { travelled });
                    let end = world.player().body.pos;
                    if end != from.pos + travelled {
                        // A hazard or the goal was met on the way, and the path ends there.
                        self.facts.retain(|fact| !fact.is_of_path());
                        self.facts.push(Fact::Moved { travelled: end - before.body.pos });
                        self.gaps = [None; 2];
                    }
                }
                // A goal beats a hazard, and of several hazards the first is the one that counts.
                Fact::Killed { shape, .. } | Fact::Crushed { shape, .. } => {
                    if is_dead && self.killer.is_none() {
                        self.killer = Some(shape);
                        self.facts.push(fact);
                    }
                }
                _ if self.facts.contains(&fact) && !fact.is_of_path() => {}
                _ => self.add(fact, world),
            }
        }
        if self.has_coyote_time_run_out(&before, world) {
            self.coyote_end = Some(world.tick());
            self.facts.extend((before.coyote > 0).then_some(Fact::CoyoteEnded));
        }
        events
    }

    /// Whether the last chance to jump has just passed, and was not used or given up.
    fn has_coyote_time_run_out(&self, before: &Player, world: &World) -> bool {
        use EventKind::{Jumped, Sprang, Stomped};
        let could_jump = |player: &Player| player.grounded || player.coyote > 0;
        let uses_it = |fact: &Fact| {
            matches!(fact, Fact::Event(Jumped | Sprang | Stomped) | Fact::Dropped { .. })
        };
        let after = world.player();
        could_jump(before)
            && !(could_jump(after) || after.climbing || after.swimming)
            && world.status() == Status::Playing
            && self.wanted.is_some()
            && !self.facts.iter().any(uses_it)
    }

    /// Adds each corner that the player's own move ran into diagonally, unless corner correction
    /// took them past it.
    fn add_corners(
        &mut self,
        reports: &MoverReports,
        first_segment: usize,
        contact: IVec2,
        lands: bool,
    ) {
        for &(segment, gap, wanted, stopped) in &reports.corners {
            if segment >= first_segment && stopped.of(contact) != 0 {
                self.facts.push(Fact::Corner { gap, wanted, stopped, lands });
            }
        }
    }

    /// Adds each lift and descent of the player's own move, and gives their sum.
    fn add_ramps(&mut self, reports: &MoverReports, first_segment: usize) -> IVec2 {
        let strides = &reports.ramps[reports.ramps.partition_point(|one| one.0 < first_segment)..];
        let mut sum = 0;
        for on_one_ramp in strides.chunk_by(|a, b| a.1 == b.1) {
            let (run, dy) = (on_one_ramp[0].1.run(), on_one_ramp.iter().map(|one| one.2).sum());
            self.facts.extend((dy != 0).then_some(Fact::Sloped { run, dy }));
            sum += dy;
        }
        IVec2::Y * sum
    }

    /// Adds what stopped the player's own move. `travelled` leaves out the part that ramps made.
    fn add_move(&mut self, wanted: IVec2, travelled: IVec2, contact: IVec2, world: &World) {
        let own = self.facts.iter().fold(travelled, |travelled, fact| match *fact {
            Fact::Nudged { by, .. } => travelled - by,
            _ => travelled,
        });
        // Gravity's sentence would say that a standing player is falling, or give a speed over the
        // cap.
        let is_from_rest =
            |fact: &Fact| matches!(fact, Fact::Gravity { added, speed, .. } if added == speed);
        let is_held_up = own.y == 0 && (contact.y > 0 || world.player().grounded);
        let stands = is_held_up && self.facts.iter().any(is_from_rest);
        let is_capped = self.facts.iter().any(|fact| matches!(fact, Fact::FallCapped { .. }));
        self.facts.retain(|fact| match fact {
            Fact::Gravity { .. } => !stands && !is_capped,
            Fact::FallCapped { .. } => !stands,
            _ => true,
        });
        for (axis, gap) in [Axis::X, Axis::Y].into_iter().zip(&mut self.gaps) {
            let (travelled, wanted) = (axis.of(own), axis.of(wanted));
            if axis.of(contact) != 0 && world.method() == Method::Naive {
                self.facts.push(Fact::StoppedShort { axis, wanted });
            } else if axis.of(contact) != 0 {
                *gap = Some(travelled);
                self.facts.push(match axis {
                    Axis::Y if stands => Fact::Stood { pull: wanted },
                    Axis::Y => Fact::Snapped { axis, travelled, wanted, by: None },
                    Axis::X => Fact::Snapped {
                        axis,
                        travelled,
                        wanted,
                        by: solid_beside(world, contact.x),
                    },
                });
            }
        }
    }

    /// Adds `fact`, and the missed jump that it shows, if any.
    fn add(&mut self, mut fact: Fact, world: &World) {
        use EventKind::*;
        let (tick, player) = (world.tick(), world.player());
        let since = |end: Option<Ticks>| tick.checked_sub(end?).filter(|&ticks| ticks < NEAR_MISS);
        match &mut fact {
            // The buffer's own count stands still in a dash.
            Fact::Jumped { waited, .. } => {
                *waited = self.press.and_then(|at| tick.checked_sub(at)).unwrap_or(*waited);
            }
            // A dash, water or a bounce takes the chance to jump away.
            Fact::LeftGround { coyote } if player.dash > 0 || player.swimming => *coyote = 0,
            Fact::LeftGround { coyote } => *coyote = player.coyote,
            _ => {}
        }
        self.facts.retain(|earlier| !earlier.is_replaced_by(fact));
        self.facts.push(fact);
        match fact {
            Fact::BufferRanOut => self.buffer_end = Some(tick),
            Fact::JumpBuffered { .. } => {
                if let Some(ticks) = since(self.coyote_end) {
                    self.facts.insert(self.facts.len() - 1, Fact::JumpLate { ticks });
                }
            }
            Fact::Event(
                kind
                @ (Landed | Jumped | WallJumped | Sprang | Stomped | Climbed | Splashed | Died),
            ) => {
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

    /// The sentences for the overlay's log: not those of every tick, nor repeats from the last one.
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

/// The kind of solid entity that the player touches on one `side`, if there is one.
fn solid_beside(world: &World, side: i32) -> Option<EntityKind> {
    let probe = world.player().body.moved(IVec2::X * side);
    let mut solids = world.entities().iter().filter(|entity| entity.kind.is_solid());
    solids.find(|solid| solid.body.overlaps(probe)).map(|solid| solid.kind)
}

fn sentence(fact: Fact) -> Option<String> {
    Some(fact.sentence()? + ".")
}
