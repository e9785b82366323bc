//! [`Account`]: an explanation of the last step in sentences.
//!
//! Each rule records a [`Fact`] as it works. The account combines those with what the mover
//! reported, drops the facts that a later rule overrode, and adds any jump that was just missed.

mod fact;
mod notes;

use std::collections::VecDeque;

use glam::IVec2;

pub(crate) use fact::{Fact, describe_motion};
pub(crate) use notes::{Line, MoverReports, Outcome, Role};

use super::step::Standalone;
use super::{Buttons, Controller, Event, Feel, Report, Scale, Surroundings, Ticks};
use crate::collide::{Aabb, Axis, Probe, Sub};

/// A press that is earlier or later than this is not reported as a missed jump.
const NEAR_MISS: Ticks = 20;
/// The sentences that the log keeps.
const LOG_LENGTH: usize = 6;

/// What happened to a character in the last step, and why. Play every step through one account,
/// since a missed jump is explained by the steps before it. The character moves just as it would
/// alone, but an account allocates.
///
/// ```
/// use snap8::collide::{Block, Cell, Mover};
/// use snap8::controller::{Account, Buttons, Controller, Feel, Scale};
///
/// let tiles = |cell: Cell| if cell.y >= 1 { Block::Solid } else { Block::Air };
/// let scale = Scale::new(16.0);
/// let mut hero = Controller::new(scale.aabb(0.0, 2.0, 12.0, 14.0));
///
/// let mut account = Account::new(scale);
/// account.step(&mut hero, &Mover::new(&tiles), Buttons::JUMP, &Feel::default());
/// assert!(account.news().eq(["Jumped at 7 px a tick."]));
/// ```
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Account {
    /// The character's box before its own move, and the motion that it wanted, if it had one.
    pub wanted: Option<(Aabb, IVec2)>,
    /// How far that move went on each axis, x then y, if something stopped it there.
    pub gaps: [Option<Sub>; 2],
    /// The cells that the mover tested.
    pub probes: Vec<Probe>,
    scale: Scale,
    lines: Vec<Line>,
    log: VecDeque<String>,
    /// The facts of the tick before.
    earlier: Vec<Fact>,
    /// The name of what stopped a sideways move, if that was no wall.
    solid: Option<String>,
    tick: Ticks,
    /// The last tick of coyote time, in a fall from a ledge.
    coyote_end: Option<Ticks>,
    /// The tick on which a press ran out unused, in this fall.
    buffer_end: Option<Ticks>,
    /// The tick of the last press of jump.
    press: Option<Ticks>,
}

impl Account {
    /// An account whose sentences give lengths in the pixels of `scale`.
    pub fn new(scale: Scale) -> Account {
        Account { scale, ..Account::default() }
    }

    /// The scale of its sentences.
    pub fn scale(&self) -> Scale {
        self.scale
    }

    /// Does [`Controller::step`], and becomes the account of that step.
    pub fn step(
        &mut self,
        character: &mut Controller,
        world: &impl Surroundings,
        buttons: Buttons,
        feel: &Feel,
    ) -> Report {
        let (before, mut facts, mut reports) = (*character, Vec::new(), MoverReports::default());
        let report =
            Standalone::new(world, &mut reports, Some(&mut facts)).step(character, buttons, feel);
        let beside = character.body.moved(IVec2::X * report.contact.x);
        let is_by_solid = world.solids(beside).as_ref().iter().any(|solid| solid.overlaps(beside));
        let outcome = Outcome {
            before,
            after: *character,
            buttons,
            tick: self.tick.wrapping_add(1),
            is_alive: true,
            snaps: true,
            solid: is_by_solid.then(|| "solid".into()),
        };
        self.tell(facts.into_iter().map(Line::Fact), reports, &outcome);
        self.log.extend(self.news().collect::<Vec<_>>());
        self.log.drain(..self.log.len().saturating_sub(LOG_LENGTH));
        report
    }

    /// All that happened, in order, in plain sentences.
    pub fn sentences(&self) -> impl Iterator<Item = String> {
        self.told().map(|(sentence, _)| sentence)
    }

    /// The sentences for a log: not those of every tick, nor repeats from the last one.
    pub fn news(&self) -> impl Iterator<Item = String> {
        self.lines.iter().filter(|line| self.is_news(line)).filter_map(|line| self.sentence(line))
    }

    /// The latest few [`news`](Self::news) of this step and earlier ones, oldest first.
    pub fn log(&self) -> impl Iterator<Item = &str> {
        self.log.iter().map(String::as_str)
    }

    /// Each of the [`sentences`](Self::sentences), and whether it is [`news`](Self::news).
    pub fn told(&self) -> impl Iterator<Item = (String, bool)> {
        self.lines.iter().filter_map(|line| Some((self.sentence(line)?, self.is_news(line))))
    }

    fn is_news(&self, line: &Line) -> bool {
        match *line {
            Line::Fact(fact) => {
                !fact.is_routine() && !self.earlier.iter().any(|&earlier| fact.continues(earlier))
            }
            Line::Remark { is_news, .. } => is_news,
        }
    }

    fn sentence(&self, line: &Line) -> Option<String> {
        let sentence = match line {
            Line::Fact(fact) => fact.sentence(self.scale, self.solid.as_deref()),
            Line::Remark { sentence, .. } => sentence.clone(),
        };
        Some(sentence? + ".")
    }

    /// Becomes the account of a tick in which `lines` were noted.
    pub(crate) fn tell(
        &mut self,
        lines: impl Iterator<Item = Line>,
        mut reports: MoverReports,
        outcome: &Outcome,
    ) {
        self.earlier = self.facts().collect();
        self.lines.clear();
        (self.wanted, self.gaps, self.tick) = (None, [None; 2], outcome.tick);
        (self.probes, self.solid) = (std::mem::take(&mut reports.probes), outcome.solid.clone());
        if outcome.buttons.without(outcome.before.held).has(Buttons::JUMP) {
            (self.press, self.buffer_end) = (Some(self.tick), None);
        }
        for line in lines {
            match line {
                Line::Fact(Fact::Swept { from, wanted, travelled, contact }) => {
                    self.wanted = Some((from, wanted));
                    self.add_corners(&reports, contact, outcome.after.grounded);
                    let sloped = self.add_ramps(&reports);
                    self.add_stops(wanted, travelled - sloped, contact, outcome);
                    self.add_distance(from, travelled, outcome);
                }
                _ if self.lines.contains(&line) && !line.is_of_path() => {}
                Line::Fact(fact) => self.add(fact, &outcome.after),
                Line::Remark { role, .. } => {
                    match role {
                        Role::SetsRunSpeed => self.remove(Fact::is_of_running),
                        Role::Bounce => self.forget_missed_jumps(),
                        Role::Path | Role::Other => {}
                    }
                    self.lines.push(line);
                }
            }
        }
        if !outcome.is_alive {
            self.forget_missed_jumps();
        } else if self.has_coyote_time_run_out(outcome) {
            self.coyote_end = Some(self.tick);
            if outcome.before.coyote > 0 {
                self.push(Fact::CoyoteEnded);
            }
        }
    }

    fn facts(&self) -> impl Iterator<Item = Fact> {
        self.lines.iter().filter_map(Line::fact)
    }

    fn push(&mut self, fact: Fact) {
        self.lines.push(Line::Fact(fact));
    }

    fn remove(&mut self, is_wrong: impl Fn(Fact) -> bool) {
        self.lines.retain(|line| !line.fact().is_some_and(&is_wrong));
    }

    fn forget_missed_jumps(&mut self) {
        (self.coyote_end, self.buffer_end) = (None, None);
    }

    /// Whether the last chance to jump has just passed, and was not used or given up.
    fn has_coyote_time_run_out(&self, Outcome { before, after, .. }: &Outcome) -> bool {
        let could_jump = |character: &Controller| character.grounded || character.coyote > 0;
        let uses_it = |line: &Line| {
            matches!(line, Line::Fact(Fact::Event(Event::Jumped) | Fact::Dropped { .. }))
                || matches!(line, Line::Remark { role: Role::Bounce, .. })
        };
        could_jump(before)
            && !(could_jump(after) || after.climbing || after.swimming)
            && self.wanted.is_some()
            && !self.lines.iter().any(uses_it)
    }

    /// Adds each corner that the move ran into diagonally, unless corner correction took it past.
    fn add_corners(&mut self, reports: &MoverReports, contact: IVec2, lands: bool) {
        for &(_, gap, wanted, stopped) in &reports.corners {
            if stopped.of(contact) != 0 {
                self.push(Fact::Corner { gap, wanted, stopped, lands });
            }
        }
    }

    /// Adds each lift and descent of the move, and gives their sum.
    fn add_ramps(&mut self, reports: &MoverReports) -> IVec2 {
        let mut sum = 0;
        for on_one_ramp in reports.ramps.chunk_by(|a, b| a.1 == b.1) {
            let (run, dy) = (on_one_ramp[0].1.run(), on_one_ramp.iter().map(|one| one.2).sum());
            if dy != 0 {
                self.push(Fact::Sloped { run, dy });
            }
            sum += dy;
        }
        IVec2::Y * sum
    }

    /// Adds what stopped the move. `travelled` leaves out the part that ramps made.
    fn add_stops(&mut self, wanted: IVec2, travelled: IVec2, contact: IVec2, outcome: &Outcome) {
        let own = self.facts().fold(travelled, |travelled, fact| match fact {
            Fact::Nudged { by, .. } => travelled - by,
            _ => travelled,
        });
        // Gravity's sentence would say that a standing character is falling, or give a speed over
        // the cap.
        let is_from_rest =
            |fact| matches!(fact, Fact::Gravity { added, speed, .. } if added == speed);
        let is_held_up = own.y == 0 && (contact.y > 0 || outcome.after.grounded);
        let stands = is_held_up && self.facts().any(is_from_rest);
        let is_capped = self.facts().any(|fact| matches!(fact, Fact::FallCapped { .. }));
        self.remove(|fact| match fact {
            Fact::Gravity { .. } => stands || is_capped,
            Fact::FallCapped { .. } => stands,
            _ => false,
        });
        for (index, axis) in [Axis::X, Axis::Y].into_iter().enumerate() {
            let (travelled, wanted) = (axis.of(own), axis.of(wanted));
            if axis.of(contact) != 0 && !outcome.snaps {
                self.push(Fact::StoppedShort { axis, wanted });
            } else if axis.of(contact) != 0 {
                self.gaps[index] = Some(travelled);
                self.push(match axis {
                    Axis::Y if stands => Fact::Stood { pull: wanted },
                    _ => Fact::Snapped { axis, travelled, wanted },
                });
            }
        }
    }

    /// Adds how far the move went.
    fn add_distance(&mut self, from: Aabb, travelled: IVec2, outcome: &Outcome) {
        let end = outcome.after.body.pos;
        if end == from.pos + travelled {
            return self.push(Fact::Moved { travelled });
        }
        // The host has cut the path short, as at a hazard.
        self.lines.retain(|line| !line.is_of_path());
        self.push(Fact::Moved { travelled: end - outcome.before.body.pos });
        self.gaps = [None; 2];
    }

    /// Adds `fact`, and the missed jump that it shows, if any.
    fn add(&mut self, mut fact: Fact, after: &Controller) {
        let tick = self.tick;
        let since = |end: Option<Ticks>| tick.checked_sub(end?).filter(|&ticks| ticks < NEAR_MISS);
        match &mut fact {
            // The buffer's own count stands still in a dash.
            Fact::Jumped { waited, .. } => {
                *waited = self.press.and_then(|at| tick.checked_sub(at)).unwrap_or(*waited);
            }
            // A dash, water or a bounce takes the chance to jump away.
            Fact::LeftGround { coyote } if after.dash > 0 || after.swimming => *coyote = 0,
            Fact::LeftGround { coyote } => *coyote = after.coyote,
            Fact::JumpBuffered { .. } => {
                if let Some(ticks) = since(self.coyote_end) {
                    self.push(Fact::JumpLate { ticks });
                }
            }
            _ => {}
        }
        self.remove(|earlier| earlier.is_replaced_by(fact));
        self.push(fact);
        match fact {
            Fact::BufferRanOut => self.buffer_end = Some(tick),
            Fact::Event(Event::Dashed | Event::Swam) => {}
            Fact::Event(event) => {
                // A jump needs ground at the start of its tick, which is the one after a landing.
                if let Some(ticks) = since(self.buffer_end).filter(|_| event == Event::Landed) {
                    self.remove(|fact| fact == Fact::BufferRanOut);
                    self.push(Fact::JumpEarly { ticks: ticks + 1 });
                }
                self.forget_missed_jumps();
            }
            _ => {}
        }
    }
}
