//! A best-first search for a route that has a given margin.
//!
//! The *margin* is how many ticks early or late any one press or release may be. A *mistimed run*
//! is a copy of the player who made one such mistake.
//!
//! Each action holds some keys for a while. A branch is dropped as soon as one of its mistimed runs
//! dies, strays too far from the player or misses a pickup.
//!
//! The open list says which action to try next. It keeps them in *buckets*, by the cell in which
//! they end, and prefers buckets that have had few tries and are near the goal. `ticks_left` is
//! that distance, along a route that is known to win.

use std::iter::repeat_n;

use super::context::SearchContext;
use super::keyboard::{changed_keys, keys};
use super::measure::elapsed;
use super::open_list::{Action, OpenList};
use super::run_set::{RunSet, Tolerance};
use crate::collide::{Cell, Sub, TILE, px};
use crate::level::{Ticks, Tile};
use crate::sim::{Buttons, EntityKind, Script, World};
use crate::solve::budget::{ChunkedVec, HashIndex, hash_of};
use crate::solve::route::has_air_jump;

/// Lengths for which keys are held, in ticks, beyond the margin itself.
const HOLD_TICKS: [usize; 14] = [0, 2, 4, 6, 8, 10, 12, 15, 18, 22, 26, 32, 40, 56];
/// What a press or release costs, in ticks. It keeps routes as plain as a person's.
const KEY_COST: usize = 12;
/// Each try at a margin searches differently. The pairs are the size of the squares within which
/// positions are merged, and how many tries on the ground one try in mid-air counts as.
const STYLES: [(Sub, u32); 4] = [(px(2), 8), (px(3), 16), (px(2), 3), (px(4), 8)];
/// A search gives up when it holds this many bytes.
const MEMORY: usize = 192 << 20;

/// The end of a partial route that every mistimed run has survived.
struct Node {
    action: Action,
    runs: RunSet,
}

struct Search<'a> {
    context: &'a SearchContext,
    tolerance: Tolerance,
    /// Positions are merged within squares of this side.
    position_step: Sub,
    open_list: OpenList<'a>,
    nodes: ChunkedVec<Node>,
    /// Numbers the *abstract states* in which actions end: worlds with their position, speed and
    /// time rounded, so that near ones count as the same.
    state_ids: HashIndex,
    /// The closed set: for each abstract state, whether a node has it.
    is_closed: ChunkedVec<bool>,
    bytes: usize,
}

/// A route whose mistimed runs all win, if one turns up before `deadline`. `known` is a winning
/// route, which serves as the heuristic. `tries` picks one of the [`STYLES`].
pub async fn find(
    context: &SearchContext,
    known: &Script,
    tolerance: Tolerance,
    tries: u64,
    deadline: u64,
) -> Option<Vec<Buttons>> {
    let (position_step, air_weight) = STYLES[tries as usize % STYLES.len()];
    let open_list = OpenList::along(known, context, air_weight).await;
    let (nodes, state_ids, is_closed, bytes) = Default::default();
    let mut search =
        Search { context, tolerance, position_step, open_list, nodes, state_ids, is_closed, bytes };
    search
        .expand(Node { action: Action::default(), runs: RunSet::at_start(context) }, known.ticks())
        .await;
    let route = search.run(deadline).await;
    // Freeing it all at once could cost the window a frame.
    for node in search.nodes.into_items() {
        context.budget.spend(1 + node.runs.bytes() / 1024);
        context.budget.yield_if_spent().await;
    }
    search.open_list.free().await;
    route
}

impl Search<'_> {
    async fn run(&mut self, deadline: u64) -> Option<Vec<Buttons>> {
        let context = self.context;
        while context.is_before(deadline) && self.bytes + self.open_list.bytes() < MEMORY {
            context.budget.spend(1);
            context.budget.yield_if_spent().await;
            let (bucket, action) =
                self.open_list.take(|action| !self.is_closed[action.state_id])?;
            let parent = &self.nodes[action.parent].runs;
            let runs =
                parent.after(context, action.buttons, action.ticks.into(), self.tolerance).await;
            let ticks_left = self.open_list.charge(bucket, runs.is_some());
            match runs {
                Some(runs) if context.has_finished(&runs.world) => return Some(self.route(action)),
                Some(runs) => {
                    self.is_closed[action.state_id] = true;
                    self.expand(Node { action, runs }, ticks_left).await;
                }
                None => {}
            }
        }
        None
    }

    /// Keeps `node`, and queues every action that can follow it.
    async fn expand(&mut self, node: Node, ticks_left: Ticks) {
        let (context, parent, margin) = (self.context, self.nodes.len(), self.tolerance.margin);
        let lengths = HOLD_TICKS.map(|extra| extra + margin.max(3));
        for buttons in choices(&node.runs) {
            let changes = changed_keys(node.runs.held, buttons).count();
            // Going on with the same keys is a longer action from the parent, if there is one.
            if changes == 0
                && (1..lengths[HOLD_TICKS.len() - 1]).contains(&node.action.ticks.into())
            {
                continue;
            }
            let (mut world, mut so_far, mut landed) = (context.copy(&node.runs.world), 0, 0);
            for ticks in lengths {
                let before = *world.player();
                context.hold(&mut world, buttons, ticks - so_far).await;
                so_far = ticks;
                if !(before.grounded && world.player().grounded) {
                    landed = ticks;
                }
                // Whether the player has been on the ground long enough for late runs to land too.
                let is_settled = ticks >= landed + margin;
                if context.is_playing(&world) || context.has_finished(&world) {
                    let cost = node.action.cost + (KEY_COST * changes + ticks) as u32;
                    let action = Action { cost, parent, buttons, ticks: ticks as u8, state_id: 0 };
                    self.queue(&world, action, ticks_left, is_settled);
                }
                let is_still =
                    is_settled && *world.player() == before && !changes_over_time(&world);
                if is_still || !context.is_playing(&world) {
                    break;
                }
            }
        }
        self.bytes += node.runs.bytes();
        self.nodes.push(node);
    }

    /// Queues `action`, which ends in `world`, unless a node already has the same abstract state.
    fn queue(&mut self, world: &World, action: Action, ticks_left: Ticks, is_settled: bool) {
        self.context.budget.spend(2);
        let (bucket, player) = (self.open_list.bucket_of(world, ticks_left), world.player());
        let time = if changes_over_time(world) { elapsed(self.context, world) } else { 0 };
        let motion = (player.body.centre() / self.position_step, player.velocity / px(1));
        let hash = hash_of((bucket, motion, action.buttons, is_settled, time / 6));
        let known = self.state_ids.find_or_add(hash, |_| true);
        let state_id = known.unwrap_or_else(|_| self.is_closed.push(false));
        if !self.is_closed[state_id] {
            // Allows for its heap's spare capacity, and for its entry in `state_ids`.
            self.bytes += 3 * size_of::<Action>();
            self.open_list.add(bucket, Action { state_id, ..action }, time);
        }
    }

    fn route(&self, last: Action) -> Vec<Buttons> {
        let earlier =
            |action: &Action| (action.ticks > 0).then(|| self.nodes[action.parent].action);
        let actions: Vec<Action> = std::iter::successors(Some(last), earlier).collect();
        actions
            .iter()
            .rev()
            .flat_map(|action| repeat_n(action.buttons, action.ticks.into()))
            .collect()
    }
}

/// Whether anything may change while the player stands still.
fn changes_over_time(world: &World) -> bool {
    let has_timed_tiles = world.cycle() > 1 || world.level().has_channels();
    world.entities().iter().any(|entity| entity.kind != EntityKind::Crate) || has_timed_tiles
}

/// The sets of keys that are worth holding next.
fn choices(RunSet { world, held, .. }: &RunSet) -> Vec<Buttons> {
    let [left, right, up, down, dash] = keys();
    let (player, abilities) = (world.player(), world.abilities());
    let is_near = |tile| Cell::under(player.body.grown(TILE)).any(|cell| world.tile(cell) == tile);
    let may_climb = is_near(Tile::Ladder) || is_near(Tile::Water);
    let may_jump = match held.has(Buttons::JUMP) {
        true => player.velocity.y < 0,
        false => player.grounded || player.coyote > 0 || abilities.wall_jump || has_air_jump(world),
    };
    let (sideways, upward) = ([Buttons::NONE, left, right], [up, up | left, up | right]);
    let mut choices = sideways.to_vec();
    choices.extend(upward.into_iter().filter(|_| may_jump || may_climb));
    if abilities.dash && !player.dash_spent {
        choices.extend([left, right].into_iter().chain(upward).map(|aim| aim | dash));
    }
    let underfoot = Cell::at(player.body.centre()).offset(0, 1);
    let is_on = |tile| world.tile(underfoot) == tile;
    let may_descend = player.swimming || is_on(Tile::OneWay) || is_on(Tile::Ladder);
    choices.extend((may_descend || world.portal().is_some()).then_some(down));
    choices.extend([down | left, down | right].into_iter().filter(|_| player.swimming));
    choices
}
