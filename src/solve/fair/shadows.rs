//! The player, with a shadow for each way in which one key so far could have been early or late.
//!
//! A shadow that runs between two others is dropped, which leaves a handful in place of hundreds.
//! That can miss a danger between the two, so a route's margins always come from measuring it.

use super::keys::{changed_keys, with_key_of};
use super::measure::GRACE;
use super::rig::Rig;
use crate::collide::{Sub, px};
use crate::sim::{Buttons, Status, World};
use crate::solve::budget::heap_bytes;

/// What a route is asked to survive.
#[derive(Clone, Copy)]
pub struct Aim {
    pub margin: usize,
    /// Whether every smaller shift has a shadow too. That is slower, and seldom matters.
    pub is_thorough: bool,
}

pub struct Party {
    pub world: World,
    /// The keys that are down.
    pub held: Buttons,
    /// The world a margin's worth of ticks ago, where early shadows branch off. There is none at
    /// the start.
    earlier: Option<World>,
    shadows: Vec<World>,
}

impl Party {
    pub fn at_start(rig: &Rig) -> Party {
        Party { world: rig.copy(&rig.start), held: rig.held, earlier: None, shadows: Vec::new() }
    }

    pub fn bytes(&self) -> usize {
        (2 + self.shadows.capacity()) * (size_of::<World>() + heap_bytes(&self.world))
    }

    /// The party after holding `held` for `ticks`, which is at least the margin, if all keep up.
    pub async fn after(&self, rig: &Rig, held: Buttons, ticks: usize, aim: Aim) -> Option<Party> {
        let margin = aim.margin;
        let mut earlier = rig.copy(&self.world);
        rig.hold(&mut earlier, held, ticks - margin).await;
        let mut world = rig.copy(&earlier);
        rig.hold(&mut world, held, margin).await;
        let ticks = ticks + if world.status() == Status::Won { GRACE } else { 0 };
        let mut next = Party { world, held, earlier: Some(earlier), shadows: Vec::new() };

        // Each shadow's world, and its ticks with the old keys, with one key wrong and with the new.
        let mut runs = Vec::new();
        for by in (if aim.is_thorough { 1 } else { margin }..=margin).rev() {
            for key in changed_keys(self.held, held) {
                runs.push((&self.world, with_key_of(held, self.held, key), [0, by, ticks - by]));
                let (early, lengths) =
                    (with_key_of(self.held, held, key), [margin - by, by, ticks]);
                runs.extend(self.earlier.iter().map(|earlier| (earlier, early, lengths)));
            }
        }
        runs.extend(self.shadows.iter().map(|shadow| (shadow, held, [0, 0, ticks])));
        for (from, mistake, lengths) in runs {
            let mut shadow = rig.copy(from);
            for (buttons, ticks) in [self.held, mistake, held].into_iter().zip(lengths) {
                rig.hold(&mut shadow, buttons, ticks).await;
            }
            if !next.is_followed_by(&shadow, rig, margin as i32) {
                return None;
            }
            next.add(shadow);
        }
        Some(next)
    }

    /// Whether `shadow` is still doing what the player does. One that is not would fail later.
    fn is_followed_by(&self, shadow: &World, rig: &Rig, margin: i32) -> bool {
        if self.world.status() == Status::Won {
            return rig.has_finished(shadow);
        }
        let (player, earlier) = (self.world.player(), self.earlier.as_ref().unwrap_or(&self.world));
        let apart = (shadow.player().body.pos - player.body.pos).abs();
        let is_settled = player.grounded && earlier.player().grounded;
        // About what running and falling cover in the margin, and a little more.
        (rig.is_playing(shadow) || rig.has_finished(shadow))
            && apart.x <= px(5 + 2 * margin)
            && apart.y <= px(if is_settled { 2 + margin } else { 5 + 5 * margin })
            && rig.pickups(shadow) >= rig.pickups(earlier)
    }

    /// Of the worlds that differ only in how far along they are, keeps the outer two.
    fn add(&mut self, shadow: World) {
        let x = |world: &World| -> Sub { world.player().body.pos.x };
        let alike = self.shadows.iter().chain([&self.world]).filter(|one| is_alike(one, &shadow));
        let span = |(low, high): (Sub, Sub), x: Sub| (low.min(x), high.max(x));
        let (low, high) = alike.map(x).fold((Sub::MAX, Sub::MIN), span);
        if !(low..=high).contains(&x(&shadow)) {
            let (low, high) = span((low, high), x(&shadow));
            self.shadows.retain(|one| [low, high].contains(&x(one)) || !is_alike(one, &shadow));
            self.shadows.push(shadow);
        }
    }
}

/// Whether two worlds are the same, but for how far along the player is.
fn is_alike(one: &World, other: &World) -> bool {
    let mut player = *one.player();
    player.body.pos.x = other.player().body.pos.x;
    player == *other.player() && one.entities() == other.entities()
}
