//! What a host hands to the [`Account`](super::Account) after a tick.

use glam::IVec2;

use super::Fact;
use crate::collide::{Aabb, Axis, Probe, Ramp, Sub, Watch};
use crate::controller::{Buttons, Controller, Ticks};

/// One thing that happened.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Line {
    Fact(Fact),
    /// Something that the host did, in its own words, if it has any.
    Remark {
        sentence: Option<String>,
        is_news: bool,
        role: Role,
    },
}

/// How a host's remark bears on the controller's facts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    /// It describes a part of the character's path, such as a ride.
    Path,
    /// It replaces the running speed, as pushing something heavy does.
    SetsRunSpeed,
    /// It threw the character up, so no jump was missed.
    Bounce,
    Other,
}

impl Line {
    pub(super) fn fact(&self) -> Option<Fact> {
        match *self {
            Line::Fact(fact) => Some(fact),
            Line::Remark { .. } => None,
        }
    }

    pub(super) fn is_of_path(&self) -> bool {
        match *self {
            Line::Fact(fact) => fact.is_of_path(),
            Line::Remark { role, .. } => role == Role::Path,
        }
    }
}

/// How a tick began and ended.
pub(crate) struct Outcome {
    pub before: Controller,
    pub after: Controller,
    pub buttons: Buttons,
    pub tick: Ticks,
    /// Whether the character is still in play.
    pub is_alive: bool,
    /// Whether the host's mover ends flush with what stops it.
    pub snaps: bool,
    /// The name of what stopped a sideways move, if that was no wall.
    pub solid: Option<String>,
}

/// What the mover reports in a tick. Each of its steps is one *segment* of the character's path,
/// and each corner and ramp starts with its segment's index.
#[derive(Default)]
pub(crate) struct MoverReports {
    pub(super) probes: Vec<Probe>,
    segments: usize,
    /// Each corner that a diagonal step ran into: the gap to it, the step and the axis that was
    /// stopped.
    pub(super) corners: Vec<(usize, IVec2, IVec2, Axis)>,
    /// Each piece of a move along a ramp, and how far down it went.
    pub(super) ramps: Vec<(usize, Ramp, Sub)>,
}

impl MoverReports {
    /// Forgets the corners and ramps before the character's own move, which begins at
    /// `first_segment`. They were met on a ride.
    pub fn begin_at(&mut self, first_segment: usize) {
        self.corners.retain(|corner| corner.0 >= first_segment);
        self.ramps.retain(|ramp| ramp.0 >= first_segment);
    }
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
