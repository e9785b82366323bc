//! Finds the edges out of one vertex of the place graph, by searching the real game from there
//! until each line of play ends at another place, a death or a win.
//!
//! A *place* is a stretch of floor, together with all that play can change for good. Its vertex is
//! *safe* if a win is known from it. The search has *nodes* of its own, and node 0 is the vertex.
//! A node is an *exit* if it is at most one move from a vertex or a win, or was never expanded.
//!
//! A search is *quick*, *coarse* or *fine*: see [`Detail`].

use std::collections::{BTreeMap, BTreeSet};

use glam::IVec2;

use super::cycles::CycleCheck;
use super::graph::{Detail, PlaceGraph, Vertex, VertexId};
use super::moves::{Move, MoveGraph, Node, NodeId, Takeoff};
use super::place::{Place, entities_of, layout};
use crate::collide::{Cell, PX, Sub, TILE};
use crate::level::Ticks;
use crate::sim::{Buttons, EntityKind, Player, Status, TICK_RATE, World};
use crate::solve::budget::hash_of;
use crate::solve::route::RESOLUTIONS;
use crate::solve::{Problem, Stepper};

/// The most work for one local search. A unit of work costs about as much as one tick.
const WORK_LIMIT: u64 = 150_000;
/// The most extra work for *shared* states: those in water, on ladders or among air jumps, which
/// many floors lead to. One local search expands them for all (see [`LocalSearch::shared_key`]).
const SHARED_WORK_LIMIT: u64 = 600_000;
/// Air jumps are not followed above this, as the sky has no end.
const SKY: Sub = -4 * TILE;
/// While the state's key stays the same, buttons are held for up to this many `hold_ticks`.
const MAX_REPEATS: Ticks = 4;
/// A fine search waits up to this long for an entity to move.
const LONGEST_WAIT: Ticks = 600;
/// A fine search's key includes the positions of entities that are this near.
const NEARBY: Sub = 3 * TILE;
/// A fine search leaves the player idle for this long where they or a crate may be carried away.
const LONGEST_IDLE: Ticks = 60 * TICK_RATE;
/// Time enough for the slowest block to give way and grow back.
const LONGEST_CRUMBLE: Ticks = 200 * TICK_RATE;
/// The ticks between looks at where an idle player is.
const IDLE_STEP: Ticks = 8;

/// A world in which the player is left with no button held.
struct Idle {
    world: World,
    /// The wait so far, and the place that it has led to.
    action: Move,
    place: Option<Place>,
}

/// A breadth-first search. It merges states that look alike, but only those that set out from the
/// same vertex, so every edge that it adds has really been played.
pub struct LocalSearch {
    /// The vertex that it sets out from.
    from: VertexId,
    /// The tick of that vertex's world.
    began: Ticks,
    detail: Detail,
    /// How long buttons are held: the time to run a little over a cell, or half of that.
    hold_ticks: Ticks,
    /// The value of `Budget::spent` at which to stop.
    deadline: u64,
    /// What is left of [`SHARED_WORK_LIMIT`], and whether the node `next` draws on it.
    shared_work_left: u64,
    is_next_shared: bool,
    moves: MoveGraph,
    closed_set: BTreeMap<u64, NodeId>,
    /// The node to expand, and the buttons that are left to try there.
    next: NodeId,
    untried: Vec<Buttons>,
    /// The waits to play out: one at the vertex, and one on each block that cracks.
    waits: Vec<Idle>,
    /// The crumbling blocks that have been given a wait.
    cracked: BTreeSet<Cell>,
    /// The vertices that it has got to. `None` is a win.
    reached: BTreeSet<Option<VertexId>>,
}

impl LocalSearch {
    pub fn new(
        from: VertexId,
        detail: Detail,
        graph: &PlaceGraph,
        stepper: &Stepper,
    ) -> LocalSearch {
        let (world, is_fine) = (graph.vertices[from].world.clone(), detail == Detail::Fine);
        let (mut moves, closed_set, next, untried, cracked): (MoveGraph, _, _, _, _) =
            Default::default();
        let (began, deadline) = (world.tick(), stepper.budget.spent() + WORK_LIMIT);
        let coarse = (10 * PX / world.level().tuning().run_speed.max(1)).clamp(2, 8);
        let hold_ticks = coarse as Ticks >> u32::from(is_fine);
        let idle = Idle { world: world.clone(), action: Move::default(), place: Place::of(&world) };
        let waits = if is_fine { vec![idle] } else { vec![] };
        moves.add(world, Move::default(), Takeoff::Floor, true);
        LocalSearch {
            from,
            began,
            detail,
            hold_ticks,
            deadline,
            shared_work_left: SHARED_WORK_LIMIT,
            is_next_shared: false,
            moves,
            closed_set,
            next,
            untried,
            waits,
            cracked,
            reached: BTreeSet::new(),
        }
    }

    fn is_fine(&self) -> bool {
        self.detail == Detail::Fine
    }

    /// Searches on. Once it is done, returns the check for cycles that must follow it.
    pub fn advance(
        &mut self,
        graph: &mut PlaceGraph,
        problem: &Problem,
        stepper: &mut Stepper,
    ) -> Option<CycleCheck> {
        while stepper.budget.has_work_left() {
            if let Some(idle) = self.waits.pop() {
                self.wait(idle, graph, problem, stepper);
                continue;
            }
            let Some(Node { world, action, takeoff, .. }) =
                self.moves.nodes.get(self.next).filter(|_| stepper.budget.spent() < self.deadline)
            else {
                self.moves.nodes[self.next..].iter_mut().for_each(|node| node.is_exit = true);
                return Some(CycleCheck::new(self.from, std::mem::take(&mut self.moves), stepper));
            };
            if self.untried.is_empty() {
                let shared = self.shared_key(world, *takeoff, graph);
                self.is_next_shared = shared.is_some();
                if shared.is_none_or(|key| !is_in_sky(world) && graph.shared_states.insert(key)) {
                    let resolution = &RESOLUTIONS[usize::from(self.is_fine())];
                    let mut choices = resolution.choices(world, action.buttons, problem);
                    choices
                        .retain(|&mut buttons| self.tries(world, action.buttons, buttons, graph));
                    self.untried.extend(choices.into_iter().rev());
                }
                if self.untried.is_empty() {
                    stepper.budget.spend(1);
                    self.moves.nodes[self.next].is_exit = true;
                    self.next += 1;
                    continue;
                }
            }
            let buttons = self.untried.pop().unwrap_or_default();
            let before = stepper.budget.spent();
            self.try_move(Move { after: self.next, buttons, ticks: 0 }, graph, stepper);
            if self.is_next_shared {
                let extra = self.shared_work_left.min(stepper.budget.spent() - before);
                self.shared_work_left -= extra;
                self.deadline += extra;
            }
            self.next += usize::from(self.untried.is_empty());
        }
        None
    }

    /// Whether to try `buttons` in `world`, which `held` led to.
    fn tries(&self, world: &World, held: Buttons, buttons: Buttons, graph: &PlaceGraph) -> bool {
        let Player { grounded, velocity, .. } = *world.player();
        let walks_on = (buttons == Buttons::LEFT && velocity.x <= 0)
            || (buttons == Buttons::RIGHT && velocity.x >= 0);
        let is_plain = if grounded { walks_on } else { buttons == held };
        self.detail != Detail::Quick
            || is_plain
            || graph.useful_moves.contains(&self.move_key(world, buttons, graph))
    }

    /// A hash of a move that leaves out the layout.
    fn move_key(&self, world: &World, buttons: Buttons, graph: &PlaceGraph) -> u64 {
        let (floor, player) = (graph.vertices[self.from].place.floor, world.player());
        let run_up = player.grounded.then_some(player.velocity.x.signum());
        hash_of((floor, Cell::at(player.body.centre()), run_up, buttons))
    }

    /// Records that `last` gets to the vertex `to`, or wins. The first way that a coarse search
    /// finds to each is kept for quick searches.
    fn note_exit(&mut self, last: Move, to: Option<VertexId>, graph: &mut PlaceGraph) {
        self.moves.nodes[last.after].is_exit = true;
        if self.detail == Detail::Coarse && to != Some(self.from) && self.reached.insert(to) {
            for action in self.moves.way_back(last) {
                let world = &self.moves.nodes[action.after].world;
                graph.useful_moves.insert(self.move_key(world, action.buttons, graph));
            }
        }
    }

    /// The key of `world` in the closed set that local searches share, if it belongs there.
    ///
    /// A player who swims, climbs or has air jumps reaches the same states from every floor, so
    /// each local search would search the whole pond or sky again. Only a vertex that is not yet
    /// known to be safe needs that, to find its own way out.
    ///
    /// Nothing is shared between *layouts* (the level's memory, the crates' cells and the
    /// walkers left), because [`PlaceGraph::cause`] looks for a way into a trap from a vertex with
    /// the trap's own layout.
    fn shared_key(&self, world: &World, takeoff: Takeoff, graph: &PlaceGraph) -> Option<u64> {
        let Vertex { is_safe, place, .. } = graph.vertices[self.from];
        let can_fly = world.abilities().air_jump && !world.player().grounded;
        let moves_freely = can_fly || matches!(takeoff, Takeoff::WaterOrLadder);
        (is_safe && moves_freely && layout(world) == place.layout).then(|| {
            hash_of((self.key(world, graph), place.layout, place.has_crumbled_above, self.detail))
        })
    }

    /// Leaves the player idle a little longer, and notes any other place that this leads to.
    fn wait(
        &mut self,
        idle: Idle,
        graph: &mut PlaceGraph,
        problem: &Problem,
        stepper: &mut Stepper,
    ) {
        let Idle { mut world, mut action, place: old_place } = idle;
        let (before, spent) = (world.clone(), stepper.budget.spent());
        (0..IDLE_STEP).for_each(|_| stepper.step(&mut world, Buttons::NONE));
        action.ticks += IDLE_STEP;
        if world.status() != Status::Playing {
            return;
        }
        let place = Place::of(&world);
        if place != old_place {
            self.arrive(world.clone(), action, Takeoff::Floor, graph, stepper);
        }
        let is_at_vertex = action.after == 0;
        // Wait for the block underfoot to give way, or for a crumbled one above to grow back.
        let awaits_block = cracking_floor(&before).is_some()
            || (is_at_vertex && place.is_some_and(|place| place.has_crumbled_above));
        let may_be_carried = world.player().body != before.player().body
            || world.entities().iter().any(|one| one.kind.is_movable());
        let longest = match problem.may_carry_crates() && may_be_carried {
            _ if awaits_block => LONGEST_CRUMBLE,
            _ if !is_at_vertex => 0,
            true => LONGEST_IDLE,
            false => LONGEST_WAIT,
        };
        if action.ticks < longest && world.state != before.state {
            self.waits.push(Idle { world, action, place });
        }
        self.deadline += stepper.budget.spent() - spent;
    }

    /// Plays `action` until the state's key changes, and records where it ends.
    fn try_move(&mut self, mut action: Move, graph: &mut PlaceGraph, stepper: &mut Stepper) {
        let node = &self.moves.nodes[action.after];
        let (mut world, mut takeoff) = (node.world.clone(), node.takeoff);
        // For copying the world and hashing it.
        stepper.budget.spend(2 + world.entities().len() / 4);
        let (key, was_grounded) = (self.key(&world, graph), world.player().grounded);
        loop {
            let before = *world.player();
            stepper.step(&mut world, action.buttons);
            takeoff = takeoff_after(takeoff, &before, world.player());
            action.ticks += 1;
            // Landing or running off an edge ends a move, as those are the times to jump.
            let has_landed = !before.grounded && world.player().grounded;
            let has_run_off = was_grounded && world.player().coyote > 0 && !world.player().grounded;
            if world.status() != Status::Playing || has_landed || has_run_off {
                break;
            }
            let is_due = action.ticks.is_multiple_of(self.hold_ticks);
            if is_due
                && (action.ticks >= MAX_REPEATS * self.hold_ticks || self.key(&world, graph) != key)
            {
                break;
            }
        }
        graph.note_checkpoint(&world);
        match world.status() {
            Status::Playing => self.arrive(world, action, takeoff, graph, stepper),
            Status::Won => {
                graph.mark_safe(self.from, &world);
                self.note_exit(action, None, graph);
            }
            Status::Dead => {}
        }
    }

    /// Records that `action` ends in `world`: as an edge of the place graph if that is another place,
    /// or else as a node to expand.
    fn arrive(
        &mut self,
        mut world: World,
        action: Move,
        takeoff: Takeoff,
        graph: &mut PlaceGraph,
        stepper: &mut Stepper,
    ) {
        let place = Place::of(&world);
        let known = place.and_then(|place| graph.find(place));
        if let Some(to) = known {
            graph.add_edge(self.from, to, &world);
            self.note_exit(action, Some(to), graph);
            if to != self.from {
                return;
            }
            // Back where the search began. The edge has recorded the coins, so go on without them.
            world.coins = Default::default();
        }
        let (key, id) =
            (hash_of((self.key(&world, graph), place, takeoff)), self.moves.nodes.len());
        if let Some(&alike) = self.closed_set.get(&key) {
            return self.moves.join(action.after, alike);
        }
        let mut is_exit = known.is_some();
        // A new floor becomes a vertex only if the player can come to rest there. Otherwise it is
        // part of the way to the next.
        if known.is_none()
            && world.player().grounded
            && let Some(to) =
                graph.rest_vertex(&world, self.from, || self.moves.script(action), stepper)
        {
            graph.add_edge(self.from, to, &world);
            self.note_exit(action, Some(to), graph);
            is_exit = true;
            if place == Some(graph.vertices[to].place) {
                return;
            }
        }
        if self.is_fine() && cracking_floor(&world).is_some_and(|cell| self.cracked.insert(cell)) {
            let action = Move { after: id, ..Move::default() };
            self.waits.push(Idle { world: world.clone(), action, place });
        }
        self.closed_set.insert(key, id);
        self.moves.add(world, action, takeoff, is_exit);
        self.moves.join(action.after, id);
    }

    /// The key of `world` in the closed set: a hash, rounded to a cell, or to half of one in a fine
    /// search.
    fn key(&self, world: &World, graph: &PlaceGraph) -> u64 {
        let player = world.player();
        let round = |length: IVec2| length >> (TILE.ilog2() - u32::from(self.is_fine()));
        let speed = (player.velocity.x.signum(), player.velocity.y >> (2 * PX).ilog2());
        let can_jump = (player.coyote > 0, player.held.has(Buttons::JUMP), player.jumping);
        let spent = (player.dash_spent, player.air_jumps_used);
        let flags = (player.grounded, player.climbing, player.dash > 0, spent);
        // A coin matters only until some winning run is known to take it.
        let coins = world.coins.iter().filter(|coin| !graph.safe_coins.contains(coin));
        let taken = (coins.take(2).count(), world.state.memory.layout());
        let mut key = hash_of((round(player.body.centre()), speed, can_jump, flags, taken));
        for one in entities_of(world, EntityKind::Crate).filter(|_| player.grounded) {
            key = hash_of((key, round(one.body.pos * 2)));
        }
        if self.is_fine() {
            let around = player.body.grown(NEARBY);
            let moving = world.entities().iter().filter(|one| one.kind != EntityKind::Crate);
            let is_waiting = (player.grounded || player.climbing) && player.velocity == IVec2::ZERO;
            for one in moving {
                // A player who stands still may be waiting for an entity that is far away.
                if is_waiting {
                    return hash_of((key, (world.tick() - self.began).min(LONGEST_WAIT) / 16));
                } else if around.overlaps(one.body) {
                    key = hash_of((key, round(one.body.pos / 2)));
                }
            }
        }
        key
    }
}

fn is_in_sky(world: &World) -> bool {
    world.abilities().air_jump && world.player().feet().y < SKY
}

/// What `takeoff` becomes in a tick that changes the player from `before` to `after`.
fn takeoff_after(takeoff: Takeoff, before: &Player, after: &Player) -> Takeoff {
    let has_turned_up = before.velocity.y >= 0 && after.velocity.y < 0;
    if after.grounded {
        Takeoff::Floor
    } else if after.swimming || after.climbing {
        Takeoff::WaterOrLadder
    } else if has_turned_up && !after.jumping && after.dash == 0 {
        Takeoff::Bounce(Cell::at(after.body.centre()).y)
    } else {
        takeoff
    }
}

/// The block that is going to give way under the player.
fn cracking_floor(world: &World) -> Option<Cell> {
    let (body, limit) = (world.player().body, world.level().tuning().crumble_ticks);
    let mut cracks = world.state.memory.timers.iter();
    cracks.find(|&&(cell, age)| age < limit && body.rests_on(cell.bounds())).map(|crack| crack.0)
}
