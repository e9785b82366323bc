//! Searches for a route that has a given margin.
//!
//! It holds keys for a while at a time, and drops a route as soon as one of its `shadows` dies or
//! strays. `places` says which hold to try next.

use std::iter::repeat_n;

use super::keys::{changed_keys, keys};
use super::measure::elapsed;
use super::places::{Hold, Places};
use super::rig::{Rig, Work};
use super::shadows::{Aim, Party};
use crate::collide::{Cell, Sub, TILE, px};
use crate::level::{Ticks, Tile};
use crate::sim::{Buttons, EntityKind, Script, World};
use crate::solve::budget::{Chunked, Table, hash_of};

/// Lengths for which keys are held, in ticks, beyond the margin itself.
const HOLDS: [usize; 14] = [0, 2, 4, 6, 8, 10, 12, 15, 18, 22, 26, 32, 40, 56];
/// What a press or release costs, in ticks. It keeps routes as plain as a person's.
const KEY_COST: usize = 12;
/// Each try at a margin searches differently: how near two players are to count as twins, and how
/// many times dearer a hold is in mid-air than on the ground.
const STYLES: [(Sub, u32); 4] = [(px(2), 8), (px(3), 16), (px(2), 3), (px(4), 8)];
const MEMORY: usize = 192 << 20;

/// The end of a route that every shadow has survived.
struct Node {
    hold: Hold,
    party: Party,
}

struct Search<'a> {
    rig: &'a Rig,
    aim: Aim,
    grain: Sub,
    places: Places<'a>,
    nodes: Chunked<Node>,
    likenesses: Table,
    /// For each likeness, whether a node has it.
    is_taken: Chunked<bool>,
    bytes: usize,
}

/// A route whose shadows all win, if one turns up before `deadline`. It begins along `known`.
pub async fn find(
    rig: &Rig,
    known: &Script,
    aim: Aim,
    tries: u64,
    deadline: Work,
) -> Option<Vec<Buttons>> {
    let (grain, air_weight) = STYLES[tries as usize % STYLES.len()];
    let places = Places::along(known, rig, air_weight).await;
    let (nodes, likenesses, is_taken, bytes) = Default::default();
    let mut search = Search { rig, aim, grain, places, nodes, likenesses, is_taken, bytes };
    search.expand(Node { hold: Hold::default(), party: Party::at_start(rig) }, known.ticks()).await;
    let route = search.run(deadline).await;
    // Freeing it all at once could cost the window a frame.
    for node in search.nodes.into_items() {
        rig.count(1 + node.party.bytes() / 1024);
        rig.pause().await;
    }
    search.places.free().await;
    route
}

impl Search<'_> {
    async fn run(&mut self, deadline: Work) -> Option<Vec<Buttons>> {
        let rig = self.rig;
        while rig.is_before(deadline) && self.bytes + self.places.bytes() < MEMORY {
            rig.count(1);
            rig.pause().await;
            let (place, hold) = self.places.take(|hold| !self.is_taken[hold.likeness])?;
            let parent = &self.nodes[hold.parent].party;
            let party = parent.after(rig, hold.buttons, hold.ticks.into(), self.aim).await;
            let to_go = self.places.charge(place, party.is_some());
            match party {
                Some(party) if rig.has_finished(&party.world) => return Some(self.route(hold)),
                Some(party) => {
                    self.is_taken[hold.likeness] = true;
                    self.expand(Node { hold, party }, to_go).await;
                }
                None => {}
            }
        }
        None
    }

    /// Keeps `node`, and queues every hold that can follow it.
    async fn expand(&mut self, node: Node, to_go: Ticks) {
        let (rig, parent, margin) = (self.rig, self.nodes.len(), self.aim.margin);
        let lengths = HOLDS.map(|extra| extra + margin.max(3));
        for buttons in choices(&node.party) {
            let changes = changed_keys(node.party.held, buttons).count();
            // Going on with the same keys is a longer hold from the parent, if there is one.
            if changes == 0 && (1..lengths[HOLDS.len() - 1]).contains(&node.hold.ticks.into()) {
                continue;
            }
            let (mut world, mut so_far, mut landed) = (rig.copy(&node.party.world), 0, 0);
            for ticks in lengths {
                let before = *world.player();
                rig.hold(&mut world, buttons, ticks - so_far).await;
                so_far = ticks;
                if !(before.grounded && world.player().grounded) {
                    landed = ticks;
                }
                // Only by then have the late shadows had to land too.
                let is_settled = ticks >= landed + margin;
                if rig.is_playing(&world) || rig.has_finished(&world) {
                    let cost = node.hold.cost + (KEY_COST * changes + ticks) as u32;
                    let hold = Hold { cost, parent, buttons, ticks: ticks as u8, likeness: 0 };
                    self.queue(&world, hold, to_go, is_settled);
                }
                let is_still = is_settled && *world.player() == before && !is_timed(&world);
                if is_still || !rig.is_playing(&world) {
                    break;
                }
            }
        }
        self.bytes += node.party.bytes();
        self.nodes.push(node);
    }

    /// Files `hold`, which ends in `world`, unless a twin has been followed up.
    fn queue(&mut self, world: &World, hold: Hold, to_go: Ticks, is_settled: bool) {
        self.rig.count(2);
        let (place, player) = (self.places.place_of(world, to_go), world.player());
        let time = if is_timed(world) { elapsed(self.rig, world) } else { 0 };
        let motion = (player.body.centre() / self.grain, player.velocity / px(1));
        let hash = hash_of((place, motion, hold.buttons, is_settled, time / 6));
        let known = self.likenesses.find_or_add(hash, |_| true);
        let likeness = known.unwrap_or_else(|_| self.is_taken.push(false));
        if !self.is_taken[likeness] {
            // With room for its queue to grow, and for its likeness.
            self.bytes += 3 * size_of::<Hold>();
            self.places.add(place, Hold { likeness, ..hold }, time);
        }
    }

    fn route(&self, last: Hold) -> Vec<Buttons> {
        let earlier = |hold: &Hold| (hold.ticks > 0).then(|| self.nodes[hold.parent].hold);
        let holds: Vec<Hold> = std::iter::successors(Some(last), earlier).collect();
        holds.iter().rev().flat_map(|hold| repeat_n(hold.buttons, hold.ticks.into())).collect()
    }
}

/// Whether anything may change while the player stands still.
fn is_timed(world: &World) -> bool {
    world.entities().iter().any(|thing| thing.kind != EntityKind::Crate) || world.cycle() > 1
}

/// The sets of keys that are worth holding next.
fn choices(Party { world, held, .. }: &Party) -> Vec<Buttons> {
    let [left, right, up, down, dash] = keys();
    let (player, abilities) = (world.player(), world.level().tuning().abilities);
    let is_near = |tile| Cell::under(player.body.grown(TILE)).any(|cell| world.tile(cell) == tile);
    let may_climb = is_near(Tile::Ladder) || is_near(Tile::Water);
    let may_jump = match held.has(Buttons::JUMP) {
        true => player.velocity.y < 0,
        false => player.grounded || player.coyote > 0 || abilities.wall_jump || abilities.air_jump,
    };
    let (level, upward) = ([Buttons::NONE, left, right], [up, up | left, up | right]);
    let mut choices = level.to_vec();
    choices.extend(upward.into_iter().filter(|_| may_jump || may_climb));
    if abilities.dash && !player.dash_spent {
        choices.extend([left, right].into_iter().chain(upward).map(|aim| aim | dash));
    }
    let underfoot = Cell::at(player.body.centre()).offset(0, 1);
    let is_on = |tile| world.tile(underfoot) == tile;
    choices.extend((player.swimming || is_on(Tile::OneWay) || is_on(Tile::Ladder)).then_some(down));
    choices.extend([down | left, down | right].into_iter().filter(|_| player.swimming));
    choices
}
