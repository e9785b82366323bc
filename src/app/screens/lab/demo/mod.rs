//! The first page's scripted demos, one for each *fault* (a way in which a simple collision method
//! goes wrong), and [`Run`], which plays the lab's room with one method. `tests.rs` plays the same
//! demos as regression tests.

use snap8::level::{Level, Pixels, Ticks};
use snap8::sim::{Account, Buttons, EventKind, Method, Script, World};

use super::fault::{Fault, FaultKind};

/// An input script that causes one fault, when it is played from the start of the room.
pub struct Demo {
    pub kind: FaultKind,
    /// The best method that still fails.
    pub failing_method: Method,
    pub title: &'static str,
    /// The keys with which a player can cause the fault themselves.
    pub by_hand: &'static str,
    /// Runs of ticks and their buttons: `12, 1 J` waits for 12 ticks, then holds jump for one.
    script: &'static str,
}

pub const DEMOS: [Demo; 4] = [
    Demo {
        kind: FaultKind::Gap,
        failing_method: Method::Naive,
        title: "a jump stops short of the ceiling",
        by_hand: "tap ↑",
        script: "12, 1 J, 24",
    },
    Demo {
        kind: FaultKind::Lag,
        failing_method: Method::Naive,
        title: "a landing hangs in the air",
        by_hand: "tap ↑ and watch the way down",
        script: "3, 8 L, 1, 1 J, 44",
    },
    Demo {
        kind: FaultKind::Tunnel,
        failing_method: Method::Naive,
        title: "a long fall goes through the floor",
        by_hand: "hold →",
        script: "6, 10 R, 84",
    },
    Demo {
        kind: FaultKind::Corner,
        failing_method: Method::Snap,
        title: "a diagonal move ends inside a block",
        by_hand: "hold ←",
        script: "6, 16 L, 20",
    },
];

impl Demo {
    /// The buttons for each tick.
    pub fn buttons(&self) -> Vec<Buttons> {
        self.script.parse::<Script>().expect("a demo has a script").buttons().collect()
    }

    /// The fault that this demo is about, if the last tick of `run` was the first to have it.
    pub fn shown_fault(&self, run: &Run) -> Option<Fault> {
        let is_first = run.world.method() == self.failing_method && run.count(self.kind) == 1;
        run.fault_within(1).filter(|fault| is_first && fault.kind == self.kind)
    }
}

/// Why a fault happened, and what cures it.
pub fn explain(fault: Fault) -> [String; 2] {
    let length = Pixels(fault.length);
    let [why, cure] = match fault.kind {
        FaultKind::Gap => [
            &format!(
                "The next position would be inside the ceiling, so naive gives up the whole \
                 move, and the jump ends with {length} px still free."
            ),
            "The cure: move up to the tile, then stop. Snap and exact are flush against it.",
        ],
        FaultKind::Lag => [
            &format!(
                "The next position would be inside the floor, so naive stops {length} px above \
                 it, loses all its speed, and has to begin falling again."
            ),
            "The cure is to snap here too: a landing then takes one tick, and ends flush.",
        ],
        FaultKind::Tunnel => [
            &format!(
                "Naive fell {length} px in one tick and looked only where that ends. The floor \
                 lay between the two positions, and was never tested."
            ),
            "The cure: no step longer than 7 px, so none skips an 8 px tile.",
        ],
        FaultKind::Corner => [
            "The cells beside and below are free, so naive and snap move on both axes, and end \
             in a cell that neither tested.",
            "The cure: test that diagonal cell too, and stop the axis that crosses into it later.",
        ],
    };
    [why.into(), cure.into()]
}

/// The room as played with one collision method, and the faults that it has had so far.
#[derive(Clone)]
pub struct Run {
    pub world: World,
    /// What the last tick wanted and tested.
    pub account: Account,
    /// The number of faults of each kind.
    counts: [u32; FaultKind::ALL.len()],
    /// The last fault of each kind, and its tick.
    latest: [Option<(Ticks, Fault)>; FaultKind::ALL.len()],
}

impl Run {
    pub fn new(method: Method) -> Run {
        let room = Level::parse(include_str!("../../../../../assets/lab/room.txt"));
        Run {
            world: World::new(room.expect("the lab's room is a level")).with_method(method),
            account: Account::default(),
            counts: Default::default(),
            latest: Default::default(),
        }
    }

    pub fn step(&mut self, buttons: Buttons) {
        let from = self.world.player().body;
        let events = self.account.step(&mut self.world, buttons);
        let has_respawned = events.iter().any(|event| event.kind == EventKind::Respawned);
        if let Some(fault) = Fault::find(from, &self.world).filter(|_| !has_respawned) {
            self.counts[fault.kind as usize] += 1;
            self.latest[fault.kind as usize] = Some((self.world.tick(), fault));
        }
    }

    pub fn count(&self, kind: FaultKind) -> u32 {
        self.counts[kind as usize]
    }

    /// The most telling fault of the last `ticks` ticks. Nearly every fault is followed by a lag,
    /// so any other kind is preferred; after that, the latest.
    pub fn fault_within(&self, ticks: Ticks) -> Option<Fault> {
        let recent = self.latest.iter().flatten().filter(|(at, _)| self.world.tick() - at < ticks);
        recent.max_by_key(|(at, fault)| (fault.kind != FaultKind::Lag, *at)).map(|latest| latest.1)
    }
}

#[cfg(test)]
mod tests;
