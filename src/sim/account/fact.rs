//! The facts that the game's rules record for the [`Account`](super::Account), and the sentence for
//! each. Those of running and jumping are the controller's.
//!
//! To explain a new rule, add a [`Fact`] and its sentence, and call `self.log.note` in the rule.

use std::mem::discriminant;

use glam::IVec2;

use crate::collide::{PX, Shape, Sub};
use crate::controller::account::Role;
use crate::controller::{self, Scale};
use crate::level::{Pixels, Tile, Upgrade};
use crate::sim::{EntityKind, EventKind};

/// One thing that a tick did to the player. Lengths are in sub-pixels, and y is downward.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[rustfmt::skip]
pub(crate) enum Fact {
    Controller(controller::Fact),
    /// The player's own move begins, at this segment of the tick's path.
    Travels { first_segment: usize },
    Event(EventKind),
    Carried { by: Cause, motion: IVec2 },
    Pushed { by: Cause, motion: IVec2 },
    PushedCrate { speed: Sub },
    CrateStuck,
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
    /// How it bears on what the controller says.
    pub(super) fn role(self) -> Role {
        use EventKind::{Sprang, Stomped};
        match self {
            Fact::Carried { .. }
            | Fact::Pushed { .. }
            | Fact::SlidOut { .. }
            | Fact::Teleported { .. } => Role::Path,
            Fact::PushedCrate { .. } | Fact::CrateStuck => Role::SetsRunSpeed,
            Fact::Event(Sprang | Stomped) => Role::Bounce,
            _ => Role::Other,
        }
    }

    /// Whether it belongs in a log: it does not only continue a fact of the `last_tick`, as a ride
    /// does.
    pub(super) fn is_news(self, last_tick: &[Fact]) -> bool {
        match self {
            Fact::Dead => false,
            Fact::Event(_) | Fact::ChannelChanged { .. } | Fact::TookUpgrade(_) => true,
            _ => last_tick.iter().all(|earlier| discriminant(earlier) != discriminant(&self)),
        }
    }

    /// The sentence, without its full stop. `None` if there is nothing to say.
    pub(super) fn sentence(self) -> Option<String> {
        use Fact::*;
        Some(match self {
            Controller(_) | Travels { .. } => return None,
            Event(kind) => event(kind)?.into(),
            Carried { motion: IVec2::ZERO, .. } | Pushed { motion: IVec2::ZERO, .. } => {
                return None;
            }
            Carried { by, motion } => {
                format!("Carried {} by the {}", describe_motion(motion), name(by))
            }
            Pushed { by, motion } => {
                format!("Pushed {} by the {}", describe_motion(motion), name(by))
            }
            PushedCrate { speed } => format!("Pushed the crate at {} px a tick", magnitude(speed)),
            CrateStuck => "Leant on the crate, which did not move".into(),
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
            Dead => "Dead, until the level begins again".into(),
        })
    }
}

/// The events that no other fact tells, and that happen to the player.
fn event(kind: EventKind) -> Option<&'static str> {
    Some(match kind {
        EventKind::Sprang => "Thrown up by a spring",
        EventKind::Switched => "Touched a switch",
        EventKind::SwitchExpired => "A switch's time ran out",
        EventKind::PlatePressed => "A plate was pressed",
        EventKind::PlateReleased => "A plate was released",
        EventKind::BrickBroken => "Broke a brick",
        EventKind::BatWoke => "A bat saw the player",
        EventKind::TookCoin => "Took a coin",
        EventKind::TookKey => "Took a key",
        EventKind::DoorOpened => "Opened a door with a key",
        EventKind::Checkpoint => "Reached a checkpoint",
        EventKind::Cracked => "The block underfoot cracked",
        EventKind::Respawned => "The level began again",
        EventKind::Won => "Reached the goal",
        _ => return None,
    })
}

pub(super) fn name(cause: Cause) -> String {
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

fn magnitude(length: Sub) -> Pixels {
    Pixels(length.abs())
}

fn describe_motion(motion: IVec2) -> String {
    controller::account::describe_motion(motion, Scale::default())
}
