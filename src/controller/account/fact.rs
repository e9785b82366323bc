//! The facts that rules record for the [`Account`](super::Account), and the sentence for each.
//!
//! To explain a new rule, add a [`Fact`] and its sentence, and call `host.note` in the rule.

use glam::IVec2;

use crate::collide::{Aabb, Axis, Sub, Time};
use crate::controller::{Controller, Event, Feel, Scale, Ticks};

/// One thing that a step did. Lengths are in sub-pixels, and y is downward.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[rustfmt::skip]
pub(crate) enum Fact {
    Event(Event),
    /// Down was pressed `into` a one-way tile of this name, or just as the floor went away.
    Dropped { by: Sub, into: Option<&'static str> },
    Dashed { velocity: IVec2, ticks: Ticks },
    Dashing { left: Ticks },
    DashSpent,
    Ran { from: Sub, to: Sub, on_ice: bool },
    /// Left and Right are ignored for a moment after a wall jump or a knockback.
    WallLocked { left: Ticks },
    JumpCut { from: Sub, to: Sub },
    /// `is_hanging` means that gravity was halved, near the top of a jump.
    Gravity { added: Sub, speed: Sub, is_hanging: bool },
    FallCapped { cap: Sub, by_wall: bool },
    /// The press has `waited` in the buffer. Off the ground, `coyote` is the tick of coyote time
    /// that this is, and how many it has.
    Jumped { speed: Sub, waited: Ticks, coyote: Option<(Ticks, Ticks)> },
    AirJumped { speed: Sub, left: u32 },
    WallJumped { velocity: IVec2 },
    /// A press found nothing to jump from.
    JumpBuffered { ticks: Ticks, in_dash: bool },
    JumpWaits,
    BufferRanOut,
    /// In the air, the character kept the sideways speed of the platform that it left.
    KeptMomentum { speed: Sub },
    LeftGround { coyote: Ticks },
    Climbing { velocity: IVec2 },
    JumpedOffLadder { velocity: IVec2 },
    Swimming { velocity: IVec2 },
    JumpedOutOfWater { speed: Sub },
    /// The character's own move, with any corner correction. The account replaces it with the facts
    /// from `Moved` to `StoppedShort`.
    Swept { from: Aabb, wanted: IVec2, travelled: IVec2, contact: IVec2 },
    Moved { travelled: IVec2 },
    /// A ramp of `run` cells took it `dy` down. Below zero, it lifted it.
    Sloped { run: i32, dy: Sub },
    /// The diagonal move `wanted` met a tile's corner, `gap` away. `stopped` is the axis that would
    /// have passed the corner later, and so was stopped.
    Corner { gap: IVec2, wanted: IVec2, stopped: Axis, lands: bool },
    /// The move ended flush with an obstacle.
    Snapped { axis: Axis, travelled: Sub, wanted: Sub },
    /// Gravity, and the floor that stopped it at once.
    Stood { pull: Sub },
    /// A mover that does not snap refused the whole move on this axis.
    StoppedShort { axis: Axis, wanted: Sub },
    /// A slide `by` this much round a corner, to go `onward`.
    Nudged { by: IVec2, onward: IVec2 },
    /// The character stepped into a gap in a wall, which the move would have taken it past.
    EnteredOpening { travelled: Sub, wanted: Sub },
    /// A nudge round a corner, or a step into an opening, was not made because it would kill.
    CorrectionWithheld,
    // No rule records the rest. The account works them out from this tick and earlier ones.
    CoyoteEnded,
    JumpLate { ticks: Ticks },
    JumpEarly { ticks: Ticks },
}

impl Fact {
    /// A jump by a character who was as `before`.
    #[inline]
    pub fn jumped(before: &Controller, speed: Sub, feel: &Feel) -> Fact {
        // The feel may have changed since the timers were set.
        let elapsed = |length: Ticks, left| (length + 1).saturating_sub(left);
        let is_coyote = !before.grounded && before.coyote > 0;
        let coyote =
            is_coyote.then(|| (elapsed(feel.coyote_ticks, before.coyote), feel.coyote_ticks));
        Fact::Jumped { speed, waited: elapsed(feel.buffer_ticks, before.buffer), coyote }
    }

    /// Whether nearly every tick has one, so that a log leaves it out.
    pub(super) fn is_routine(self) -> bool {
        use Fact::*;
        matches!(self, Ran { .. } | Gravity { .. } | Moved { .. } | Dashing { .. } | Stood { .. })
            || matches!(
                self,
                WallLocked { .. } | Snapped { axis: Axis::Y, travelled: 0, wanted: 1.. }
            )
    }

    /// Whether this gives a speed that `later`, in the same tick, replaces before the move.
    pub(super) fn is_replaced_by(self, later: Fact) -> bool {
        use Fact::*;
        match self {
            JumpCut { .. } | Gravity { .. } | FallCapped { .. } => {
                matches!(later, Jumped { .. } | AirJumped { .. } | WallJumped { .. })
            }
            _ => self.is_of_running() && matches!(later, WallJumped { .. }),
        }
    }

    /// Whether this gives the sideways speed.
    pub(super) fn is_of_running(self) -> bool {
        matches!(self, Fact::Ran { .. } | Fact::WallLocked { .. })
    }

    /// Whether this describes a part of the character's path.
    pub(super) fn is_of_path(self) -> bool {
        use Fact::*;
        matches!(self, Dropped { .. } | Moved { .. } | Sloped { .. } | Nudged { .. } | Stood { .. })
            || matches!(self, EnteredOpening { .. } | Corner { .. } | Snapped { .. })
            || matches!(self, StoppedShort { .. })
    }

    /// Whether this only continues the last tick's fact `earlier`, as leaning on a wall does.
    pub(super) fn continues(self, earlier: Fact) -> bool {
        use Fact::*;
        match (self, earlier) {
            (Snapped { axis, travelled: 0, .. }, Snapped { axis: before, .. })
            | (StoppedShort { axis, .. }, StoppedShort { axis: before, .. }) => axis == before,
            (Sloped { dy, .. }, Sloped { dy: before, .. }) => dy.signum() == before.signum(),
            (Snapped { .. } | Event(_), _) => false,
            _ => std::mem::discriminant(&self) == std::mem::discriminant(&earlier),
        }
    }

    /// The sentence, without its full stop. `None` if there is nothing to say. `solid` names what
    /// stopped a sideways move, if that was no wall.
    pub(super) fn sentence(self, scale: Scale, solid: Option<&str>) -> Option<String> {
        use Fact::*;
        let magnitude = |length: Sub| scale.shown(length.abs());
        let describe_motion = |motion| describe_motion(motion, scale);
        Some(match self {
            Event(self::Event::Landed) => "Landed".into(),
            Event(self::Event::Splashed) => "Splashed into or out of the water".into(),
            Event(_) => return None,
            Swept { .. } => return None,
            Dropped { by, into: Some(name) } => {
                format!("Dropped {} px into the {name}, which lets go", magnitude(by))
            }
            Dropped { by, into: None } => {
                format!("Dropped {} px for a press of Down, just as the floor went", magnitude(by))
            }
            Dashed { velocity, ticks } => {
                format!(
                    "Dashed {} a tick, for {}",
                    describe_motion(velocity),
                    describe_ticks(ticks)
                )
            }
            Dashing { left } => format!("Dashing, with no gravity: {} left", describe_ticks(left)),
            DashSpent => "No dash: it is spent until the next landing".into(),
            Ran { from, to, .. } if from == to => return None,
            Ran { from, to, on_ice } => {
                let ice = if on_ice { " on ice" } else { "" };
                if from.signum() * to.signum() < 0 {
                    let [from, to] = [from, to].map(|speed| describe_motion(IVec2::X * speed));
                    format!("Turned round{ice}, from {from} to {to} a tick")
                } else {
                    let verb = if to.abs() > from.abs() { "Sped up" } else { "Slowed" };
                    format!("{verb}{ice} from {} to {} px a tick", magnitude(from), magnitude(to))
                }
            }
            WallLocked { left } => {
                format!("Thrown, with no steering: {} left", describe_ticks(left))
            }
            JumpCut { from, to } if from == to => return None,
            JumpCut { from, to } => {
                format!(
                    "Jump let go: the rise was cut from {} to {} px a tick",
                    magnitude(from),
                    magnitude(to)
                )
            }
            Gravity { added: 0, .. } => return None,
            Gravity { added, speed, is_hanging } => {
                let pull = if is_hanging { "Half gravity, at the jump's top," } else { "Gravity" };
                let way = if speed < 0 { "rising" } else { "falling" };
                match speed {
                    0 => format!("{pull} added {}: the rise is over", magnitude(added)),
                    _ => {
                        format!(
                            "{pull} added {}: {way} at {} px a tick",
                            magnitude(added),
                            magnitude(speed)
                        )
                    }
                }
            }
            FallCapped { cap, by_wall: false } => {
                format!("Fall capped at {} px a tick", magnitude(cap))
            }
            FallCapped { cap, .. } => format!("Slid down the wall at {} px a tick", magnitude(cap)),
            Jumped { speed, waited, coyote } => {
                let coyote = coyote.map(|(tick, of)| format!(" on coyote tick {tick} of {of},"));
                let press =
                    (waited > 0).then(|| format!(", from a press {} ago", describe_ticks(waited)));
                let (coyote, press) = (coyote.unwrap_or_default(), press.unwrap_or_default());
                format!("Jumped{coyote} at {} px a tick{press}", magnitude(speed))
            }
            AirJumped { speed, left } => {
                format!("Jumped in the air at {} px a tick: {left} left", magnitude(speed))
            }
            WallJumped { velocity } => {
                format!("Jumped off the wall, {} a tick", describe_motion(velocity))
            }
            JumpBuffered { ticks, in_dash } => {
                let place = if in_dash { "in a dash" } else { "in the air" };
                match ticks {
                    0 => format!("No jump: pressed {place}, with no buffer"),
                    _ => format!(
                        "Jump pressed {place}: the buffer keeps it for {}",
                        describe_ticks(ticks)
                    ),
                }
            }
            JumpWaits => "Jump pressed in a dash: it waits for the dash to end".into(),
            KeptMomentum { speed } => {
                format!("Kept {} a tick from the ride", describe_motion(IVec2::X * speed))
            }
            BufferRanOut => "The buffered press ran out".into(),
            LeftGround { coyote: 0 } => "Left the ground".into(),
            LeftGround { coyote } => {
                format!(
                    "Left the ground: a jump still works for {} (coyote time)",
                    describe_ticks(coyote)
                )
            }
            Climbing { velocity: IVec2::ZERO } => "Held on to the ladder, with no gravity".into(),
            Climbing { velocity } => {
                format!("Climbing, with no gravity: {} a tick", describe_motion(velocity))
            }
            JumpedOffLadder { velocity } => {
                format!("Jumped off the ladder, {} a tick", describe_motion(velocity))
            }
            Swimming { velocity } => {
                format!("In water, with no gravity: {} a tick", describe_motion(velocity))
            }
            JumpedOutOfWater { speed } => {
                format!("Jumped out of the water at {} px a tick", magnitude(speed))
            }
            Moved { travelled: IVec2::ZERO } => return None,
            Moved { travelled } => format!("Moved {}", describe_motion(travelled)),
            Sloped { run, dy: dy @ ..0 } => {
                format!("Lifted {} px by a ramp of 1 in {run}, at full speed across", magnitude(dy))
            }
            Sloped { run, dy } => {
                format!(
                    "Followed a ramp of 1 in {run} down {} px, to stay on the ground",
                    magnitude(dy)
                )
            }
            Corner { gap, wanted, stopped, lands } => {
                let [x, y] =
                    [Axis::X, Axis::Y].map(|on| describe_fraction(on.of(gap), on.of(wanted).abs()));
                let tie = if x == y { ", a tie" } else { "" };
                let result = match surface(stopped, stopped.of(wanted)) {
                    "floor" if lands => "landed".into(),
                    surface => format!("hit the {surface}"),
                };
                format!("Diagonal cell solid: x crosses at {x} and y at {y}{tie}, so {result}")
            }
            Snapped { axis, travelled, wanted } => {
                let obstacle = solid.filter(|_| axis == Axis::X).unwrap_or(surface(axis, wanted));
                if travelled == 0 {
                    let wanted = describe_motion(axis.vector(wanted, 0));
                    format!("Touching the {obstacle}, which stopped a move of {wanted}")
                } else {
                    let [travelled, wanted] = [travelled, wanted].map(magnitude);
                    format!("Snapped to the {obstacle} after {travelled} of {wanted} px")
                }
            }
            Stood { pull } => {
                format!("Gravity pulled {} px down, and the ground held", magnitude(pull))
            }
            StoppedShort { axis, wanted } => {
                let (surface, wanted) =
                    (surface(axis, wanted), describe_motion(axis.vector(wanted, 0)));
                format!("Did not move {wanted}: that would end in the {surface}")
            }
            Nudged { by: IVec2::ZERO, .. } => "Grazed a corner, and went on".into(),
            Nudged { by, onward } => {
                let place = if onward.x == 0 { "above" } else { "ahead" };
                format!("Nudged {}, round the corner {place}", describe_motion(by))
            }
            EnteredOpening { travelled, wanted } => {
                format!(
                    "Stepped into an opening after {} of {} px",
                    magnitude(travelled),
                    magnitude(wanted)
                )
            }
            CorrectionWithheld => "Not helped round the edge: that would have been deadly".into(),
            CoyoteEnded => "Coyote time ended".into(),
            JumpLate { ticks } => {
                format!("Jump pressed {} after coyote time ended", describe_ticks(ticks))
            }
            JumpEarly { ticks } => {
                format!(
                    "No jump: the buffered press ran out {} before landing",
                    describe_ticks(ticks)
                )
            }
        })
    }
}

fn surface(axis: Axis, travel: Sub) -> &'static str {
    match axis {
        Axis::X => "wall",
        Axis::Y if travel > 0 => "floor",
        Axis::Y => "ceiling",
    }
}

/// Such as "1.25 px right and 2 px up".
pub(crate) fn describe_motion(motion: IVec2, scale: Scale) -> String {
    let magnitude = |length: Sub| scale.shown(length.abs());
    let x = format!("{} px {}", magnitude(motion.x), if motion.x < 0 { "left" } else { "right" });
    let y = format!("{} px {}", magnitude(motion.y), if motion.y < 0 { "up" } else { "down" });
    match (motion.x, motion.y) {
        (0, 0) => "0 px".into(),
        (_, 0) => x,
        (0, _) => y,
        _ => format!("{x} and {y}"),
    }
}

fn describe_fraction(part: Sub, whole: Sub) -> String {
    match Time::new(part.into(), whole.into()).fraction() {
        (0, _) => "0".into(),
        (part, whole) => format!("{part}/{whole}"),
    }
}

fn describe_ticks(ticks: Ticks) -> String {
    format!("{ticks} tick{}", if ticks == 1 { "" } else { "s" })
}
