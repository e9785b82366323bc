//! The facts that rules record for the [`Account`](super::Account), and the sentence for each.
//!
//! To explain a new rule, add a [`Fact`] and its sentence, and call `self.log.note` in the rule.

use glam::IVec2;

use crate::collide::{Aabb, Axis, PX, Shape, Sub, Time};
use crate::level::{Pixels, Ticks, Tile, Tuning, Upgrade};
use crate::sim::{EntityKind, EventKind, Player};

/// One thing that a tick did to the player. Lengths are in sub-pixels, and y is downward.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[rustfmt::skip]
pub(crate) enum Fact {
    Event(EventKind),
    Carried { by: Cause, motion: IVec2 },
    Pushed { by: Cause, motion: IVec2 },
    /// Down was pressed `into` a one-way tile, or just as the floor went away.
    Dropped { by: Sub, into: Option<Tile> },
    Dashed { velocity: IVec2, ticks: Ticks },
    Dashing { left: Ticks },
    DashSpent,
    Ran { from: Sub, to: Sub, on_ice: bool },
    /// Left and Right are ignored for a moment after a wall jump.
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
    /// In the air, the player kept the sideways speed of the platform that they left.
    KeptMomentum { speed: Sub },
    LeftGround { coyote: Ticks },
    PushedCrate { speed: Sub },
    CrateStuck,
    Climbing { velocity: IVec2 },
    JumpedOffLadder { velocity: IVec2 },
    Swimming { velocity: IVec2 },
    JumpedOutOfWater { speed: Sub },
    /// The player's own move, with any corner correction. It begins at `first_segment` of the
    /// tick's path. The account replaces it with the facts from `Moved` to `StoppedShort`.
    Swept { from: Aabb, wanted: IVec2, travelled: IVec2, contact: IVec2, first_segment: usize },
    Moved { travelled: IVec2 },
    /// A ramp of `run` cells took them `dy` down. Below zero, it lifted them.
    Sloped { run: i32, dy: Sub },
    /// The diagonal move `wanted` met a tile's corner, `gap` away. `stopped` is the axis that would
    /// have passed the corner later, and so was stopped.
    Corner { gap: IVec2, wanted: IVec2, stopped: Axis, lands: bool },
    /// The move ended flush with an obstacle. `by` is the crate or platform that stopped a sideways
    /// move, if it was not a tile.
    Snapped { axis: Axis, travelled: Sub, wanted: Sub, by: Option<EntityKind> },
    /// Gravity, and the floor that stopped it at once.
    Stood { pull: Sub },
    /// The naive collision method refused the whole move on this axis.
    StoppedShort { axis: Axis, wanted: Sub },
    /// A slide `by` this much round a corner, to go `onward`.
    Nudged { by: IVec2, onward: IVec2 },
    /// The player stepped into a gap in a wall, which the move would have taken them past.
    EnteredOpening { travelled: Sub, wanted: Sub },
    /// A nudge round a corner, or a step into an opening, was not made because it would kill.
    CorrectionWithheld,
    SlidOut { by: Cause, motion: IVec2 },
    ChannelChanged { channel: u8, is_flipped: bool },
    BlockWaits,
    TookUpgrade(Upgrade),
    Teleported { motion: IVec2 },
    /// If the exit is not blocked, it is deadly.
    PortalRefused { is_blocked: bool },
    Stomped(EntityKind),
    Killed { by: Cause, shape: Shape },
    Crushed { by: Cause, shape: Shape },
    FellOut,
    GaveUp,
    // No rule records the rest. The account works them out from this tick and earlier ones.
    CoyoteEnded,
    JumpLate { ticks: Ticks },
    JumpEarly { ticks: Ticks },
    Dead,
}

/// What carried, pushed or killed the player.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Cause {
    Tile(Tile),
    Entity(EntityKind),
    Conveyor,
}

impl Fact {
    /// The jump of `player`, as they were just before it.
    #[inline]
    pub fn jumped(player: Player, speed: Sub, tuning: &Tuning) -> Fact {
        let of = tuning.coyote_ticks;
        let coyote = (!player.grounded && player.coyote > 0).then(|| (of + 1 - player.coyote, of));
        Fact::Jumped { speed, waited: tuning.buffer_ticks + 1 - player.buffer, coyote }
    }

    /// Whether nearly every tick has one, so that a log leaves it out.
    pub(super) fn is_routine(self) -> bool {
        use Fact::*;
        matches!(self, Ran { .. } | Gravity { .. } | Moved { .. } | Dashing { .. } | Dead)
            || matches!(self, Stood { .. })
            || matches!(
                self,
                WallLocked { .. } | Snapped { axis: Axis::Y, travelled: 0, wanted: 1.., .. }
            )
    }

    /// Whether this gives a speed that `later`, in the same tick, replaces before the player moves.
    pub(super) fn is_replaced_by(self, later: Fact) -> bool {
        use Fact::*;
        match self {
            JumpCut { .. } | Gravity { .. } | FallCapped { .. } => {
                matches!(later, Jumped { .. } | AirJumped { .. } | WallJumped { .. })
            }
            Ran { .. } | WallLocked { .. } => {
                matches!(later, WallJumped { .. } | PushedCrate { .. } | CrateStuck)
            }
            _ => false,
        }
    }

    /// Whether this describes a part of the player's path.
    pub(super) fn is_of_path(self) -> bool {
        use Fact::*;
        matches!(self, Carried { .. } | Pushed { .. } | SlidOut { .. } | Dropped { .. })
            || matches!(self, Moved { .. } | Sloped { .. } | Nudged { .. } | EnteredOpening { .. })
            || matches!(self, Teleported { .. })
            || matches!(self, Corner { .. } | Snapped { .. } | StoppedShort { .. } | Stood { .. })
    }

    /// Whether this only continues the last tick's fact `earlier`, as a ride does, or leaning on a
    /// wall.
    pub(super) fn continues(self, earlier: Fact) -> bool {
        use Fact::*;
        match (self, earlier) {
            (Snapped { axis, travelled: 0, .. }, Snapped { axis: before, .. })
            | (StoppedShort { axis, .. }, StoppedShort { axis: before, .. }) => axis == before,
            (Sloped { dy, .. }, Sloped { dy: before, .. }) => dy.signum() == before.signum(),
            (Snapped { .. } | Event(_) | ChannelChanged { .. } | TookUpgrade(_), _) => false,
            _ => std::mem::discriminant(&self) == std::mem::discriminant(&earlier),
        }
    }

    /// The sentence, without its full stop. `None` if there is nothing to say.
    pub(super) fn sentence(self) -> Option<String> {
        use Fact::*;
        Some(match self {
            Event(kind) => event(kind)?.into(),
            Swept { .. } => return None,
            Carried { motion: IVec2::ZERO, .. } | Pushed { motion: IVec2::ZERO, .. } => {
                return None;
            }
            Carried { by, motion } => {
                format!("Carried {} by the {}", describe_motion(motion), name(by))
            }
            Pushed { by, motion } => {
                format!("Pushed {} by the {}", describe_motion(motion), name(by))
            }
            Dropped { by, into: Some(tile) } => {
                format!("Dropped {} px into the {}, which lets go", magnitude(by), tile.name())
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
            WallLocked { left } => format!("The wall jump steers: {} left", describe_ticks(left)),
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
            PushedCrate { speed } => format!("Pushed the crate at {} px a tick", magnitude(speed)),
            CrateStuck => "Leant on the crate, which did not move".into(),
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
            Snapped { axis, travelled, wanted, by } => {
                let obstacle =
                    by.map_or(surface(axis, wanted).into(), |kind| name(Cause::Entity(kind)));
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
            SlidOut { by, motion } => {
                format!("Slid {}, out of the {}'s way", describe_motion(motion), name(by))
            }
            ChannelChanged { channel, is_flipped: true } => {
                format!("Channel {channel} flipped: its red blocks open, and its blue ones close")
            }
            ChannelChanged { channel, .. } => {
                format!(
                    "Channel {channel} flipped back: its red blocks close, and its blue ones open"
                )
            }
            BlockWaits => "A block stays open until nothing is in its cell".into(),
            TookUpgrade(upgrade) => format!("Took a pickup, which gives {}", upgrade.name()),
            Teleported { motion } => format!("Went {} through the portal", describe_motion(motion)),
            PortalRefused { is_blocked } => {
                let why = if is_blocked { "blocked" } else { "deadly" };
                format!("The portal stayed shut: its exit is {why}")
            }
            Stomped(kind) => format!("Stomped a {}, and bounced", name(Cause::Entity(kind))),
            GaveUp => "Gave up, to go back to the checkpoint".into(),
            Killed { by, shape } => format!("Killed by the {} at {}", name(by), place(shape)),
            Crushed { by, shape } => format!("Crushed by the {} at {}", name(by), place(shape)),
            FellOut => "Fell out of the level".into(),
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
            Dead => "Dead, until the level begins again".into(),
        })
    }
}

/// The events that no other fact tells, and that happen to the player.
fn event(kind: EventKind) -> Option<&'static str> {
    Some(match kind {
        EventKind::Landed => "Landed",
        EventKind::Sprang => "Thrown up by a spring",
        EventKind::Switched => "Touched a switch",
        EventKind::SwitchExpired => "A switch's time ran out",
        EventKind::PlatePressed => "A plate was pressed",
        EventKind::PlateReleased => "A plate was released",
        EventKind::BatWoke => "A bat saw the player",
        EventKind::TookCoin => "Took a coin",
        EventKind::TookKey => "Took a key",
        EventKind::DoorOpened => "Opened a door with a key",
        EventKind::Checkpoint => "Reached a checkpoint",
        EventKind::Cracked => "The block underfoot cracked",
        EventKind::Splashed => "Splashed into or out of the water",
        EventKind::Respawned => "The level began again",
        EventKind::Won => "Reached the goal",
        _ => return None,
    })
}

fn name(cause: Cause) -> String {
    match cause {
        Cause::Tile(tile) => tile.name().into(),
        Cause::Entity(kind) => format!("{kind:?}").to_lowercase(),
        Cause::Conveyor => "conveyor".into(),
    }
}

/// The middle of `shape`, in whole pixels from the level's top-left corner.
fn place(shape: Shape) -> String {
    let centre = shape.bounds().centre() / PX;
    format!("x {}, y {}", centre.x, centre.y)
}

fn surface(axis: Axis, travel: Sub) -> &'static str {
    match axis {
        Axis::X => "wall",
        Axis::Y if travel > 0 => "floor",
        Axis::Y => "ceiling",
    }
}

fn magnitude(length: Sub) -> Pixels {
    Pixels(length.abs())
}

/// Such as "1.25 px right and 2 px up".
fn describe_motion(motion: IVec2) -> String {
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
