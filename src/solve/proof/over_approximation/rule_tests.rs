//! Checks each rule of movement against each *stand-in*: a solid that is not a plain tile, such as
//! a crate, a platform, a door, a brick or a block that comes and goes.
//!
//! A whole flood fill has so much slack that a missing rule seldom shows. So these tests look at
//! single ticks of real play: whatever a tick did, the over-approximation must allow it at that
//! very position.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use fastrand::Rng;
use glam::{IVec2, ivec2};

use super::flight::gravity_at;
use super::tests::{flooded, rooms};
use super::zones::Zone;
use super::*;
use crate::collide::PX;
use crate::level::Level;
use crate::sim::{Buttons, Entity, EntityKind, EventKind, Status, WALL_REACH, World};

/// Crates, which the over-approximation knows least about, a platform, a lift, a door, a
/// crumbling block, a red and a blue block, and a brick.
const STAND_INS: [char; 10] = ['C', 'C', 'C', '-', '|', 'D', '%', 'R', 'U', 'X'];
/// What is put beside them, for its rule. The two lengths share no factor, so every pair comes up.
const NEIGHBOURS: [char; 17] =
    ['S', 'S', 'S', 'W', 'H', ',', '[', ']', '(', ')', 'C', '|', '^', 'Y', 'J', '_', 'A'];
const ROOMS: usize = 3 * STAND_INS.len() * NEIGHBOURS.len();
/// How many times buttons are chosen and held in each room.
const TRIES: usize = 300;

/// A room of one-way floors, so that the `stand_in`s round the start can be met from all sides.
/// There is no other wall near them, which would offer the same moves and hide an omission.
fn room(stand_in: char, neighbour: char, rng: &mut Rng) -> String {
    let mut grid = vec![vec!['.'; 13]; 6];
    grid[5].fill('=');
    for _ in 0..rng.u8(1..3) {
        let (x, y) = (rng.usize(4..9), rng.usize(0..5));
        if stand_in == 'C' {
            grid[y + 1][x - rng.usize(..2)..=x].fill('=');
        }
        grid[y][x] = stand_in;
        let beside = &mut grid[y + rng.usize(..2)][x + rng.usize(..3) - 1];
        if *beside == '.' {
            *beside = neighbour;
        }
    }
    (grid[4][3], grid[4][rng.usize(9..11)]) = ('P', if stand_in == 'D' { 'K' } else { neighbour });
    if "RU".contains(stand_in) && neighbour != '_' {
        grid[4][2] = 'T';
    }
    rooms::pair_portals(rng, &mut grid);
    // Without room overhead, a lift takes its load into the sky.
    grid.splice(..0, vec![vec!['.'; 13]; rng.usize(..2) * 10]);
    let header = match rng.u8(..7) {
        0 => String::new(),
        1 => "abilities: wall-jump\n".into(),
        2 => "abilities: dash\n".into(),
        3 => "abilities: wall-jump\ncorner-nudge: 7\njump-speed: 5\nhitbox: 4x3\n".into(),
        4 => "air-jumps: 2\njump-height: 10\nfall-gravity: 1\n".into(),
        _ => rooms::random_header(rng),
    };
    rooms::text(&(header + &rooms::random_track(rng, &mut grid)), &grid)
}

/// A finished flood fill, and what it has worked out.
struct Flooded<'a> {
    problem: &'a Problem,
    approximation: OverApproximation,
    budget: Budget,
}

impl Flooded<'_> {
    /// All that is offered on the pixel grid in the box that has `from` and `to` as its corners.
    fn flags(&mut self, from: IVec2, to: IVec2) -> Flags {
        let OverApproximation { speeds, zones, unlocked, mechanisms, fill, .. } =
            &mut self.approximation;
        let geometry = Geometry::new(&self.problem.start, speeds, zones, unlocked, mechanisms);
        let [first, last] = [from.min(to), from.max(to) + (PX - 1)].map(|pos| pos >> PX.ilog2());
        let positions =
            (first.y..=last.y).flat_map(|y| (first.x..=last.x).map(move |x| ivec2(x, y)));
        positions.fold(Flags::empty(), |all, position| {
            let position = position.max(ivec2(0, fill.pixel_grid.top));
            let chunk = fill.pixel_grid.chunk(position, geometry, &self.budget);
            chunk.map_or(all, |(chunk, number)| all | chunk.flags[number])
        })
    }

    /// Plays a tick. Gives each rule that acted in it, and whether the over-approximation allows
    /// for that.
    fn step(&mut self, world: &mut World, buttons: Buttons) -> Vec<(&'static str, bool)> {
        use Launch::*;
        let before = *world.player();
        let events = world.step(buttons);
        if world.status() != Status::Playing {
            return Vec::new();
        }
        let (player, speeds, tuning) =
            (world.player(), self.approximation.speeds, self.problem.tuning());
        let (from, to) = (before.body.pos, player.body.pos);
        if events.iter().any(|event| event.kind == EventKind::Teleported) {
            return vec![("teleport", self.flags(to, to).intersects(Flags::REACHED))];
        }
        let [start, end, way] = [(from, from), (to, to), (from, to)].map(|(a, b)| self.flags(a, b));
        // A bounce is launched from where the tick ends, so a touch lower down is not enough.
        let level_with_end = self.flags(ivec2(from.x, from.y.min(to.y)), to);
        let did = |kind| events.iter().any(|event| event.kind == kind);
        // A ride stands for every other launch.
        let offers = |flags: Flags, launches: &[Launch]| {
            launches.iter().chain(&[Ride]).any(|launch| flags.intersects(launch.flag()))
        };
        let has_jumped = did(EventKind::Jumped) && !tuning.abilities.air_jump;
        let unslowed = (before.velocity.y + gravity_at(before.velocity.y, true, tuning))
            .min(before.velocity.y + tuning.gravity / 2)
            .min(tuning.max_fall);
        let is_fall_slowed = (0..unslowed).contains(&player.velocity.y) && !did(EventKind::Jumped);
        let is_in_zone = |one: &Entity| {
            let zone = match one.kind {
                EntityKind::Platform => Zone::PLATFORM,
                EntityKind::Crate => Zone::RESTING_CRATE | Zone::CARRIED_CRATE,
                EntityKind::Bat => Zone::BAT,
                _ => Zone::WALKER,
            };
            Cell::under(one.body).all(|cell| self.approximation.zones.has(cell, zone))
        };
        let is_on_lattice =
            to.y >= self.approximation.fill.pixel_grid.top * PX || self.problem.crates > 1;
        let rules = [
            ("move", true, end.intersects(Flags::REACHED)),
            ("things move", true, world.entities().iter().all(is_in_zone)),
            ("stand", player.grounded, offers(end, &[Jump, Ledge, Climb])),
            ("stand in the sky", player.grounded && player.feet().y < 0, is_on_lattice),
            ("rise", to.y < from.y, from.y - to.y <= speeds.upward || offers(way, &[Climb])),
            (
                "dash up a ledge",
                player.dash > 0 && player.velocity.y == 0 && player.grounded && to.y < from.y,
                offers(end, &[Ledge, Climb]),
            ),
            ("jump", has_jumped && before.grounded, offers(start, &[Jump, Ledge, Climb])),
            (
                "leave a ledge",
                before.grounded && !player.grounded && player.coyote > 0,
                offers(way, &[Ledge, Climb]) || player.swimming || before.swimming,
            ),
            (
                "get air jumps back",
                player.air_jumps_used < before.air_jumps_used,
                offers(start | way, &[Jump, Ledge, Climb, Swim, Spring, Stomp]),
            ),
            ("wall jump", did(EventKind::WallJumped), offers(start, &[Jump])),
            (
                "nudge",
                (to.x - from.x).abs() > speeds.sideways,
                offers(way, &[]) || way.contains(Flags::FREE_SIDEWAYS),
            ),
            (
                "spring",
                did(EventKind::Sprang)
                    && before.dash == 0
                    && player.dash == 0
                    && !did(EventKind::Dashed),
                offers(level_with_end, &[Spring, Stomp]),
            ),
            (
                "slow a fall with momentum",
                is_fall_slowed && speeds.momentum > 0 && player.momentum.x != 0,
                offers(way, &[Fall, Climb, Spring, Stomp]),
            ),
            ("stomp", did(EventKind::Stomped), offers(way, &[Stomp])),
            (
                "break a brick",
                did(EventKind::BrickBroken),
                speeds.abilities.dash || way.contains(Flags::TRIGGER),
            ),
            ("take a pickup", did(EventKind::TookUpgrade), world.air_jumps() <= speeds.air_jumps),
            ("dash", did(EventKind::Dashed), speeds.abilities.dash),
            ("climb", player.climbing, offers(way, &[Climb])),
            ("swim", player.swimming, offers(end, &[Swim])),
            (
                "keep momentum",
                player.momentum != IVec2::ZERO,
                player.momentum.x.abs() + tuning.run_speed <= speeds.air_speed
                    && -player.momentum.y <= speeds.lift,
            ),
        ];
        rules.into_iter().filter(|rule| rule.1).map(|(name, _, allowed)| (name, allowed)).collect()
    }
}

fn is_by_stand_in(world: &World) -> bool {
    let area = world.player().body.grown(2 * WALL_REACH);
    let is_stand_in = |tile: Tile| tile.comes_and_goes() && tile.block() == Block::Solid;
    Cell::under(area).any(|cell| is_stand_in(world.tile(cell)))
        || world.entities().iter().any(|one| one.kind.is_solid() && one.body.overlaps(area))
}

/// Plays at random from `start`, and checks every tick. Gives each rule that acted in each tick,
/// and whether the player was by a stand-in.
fn play(start: World, rng: &mut Rng) -> Vec<(&'static str, bool)> {
    let (mut problem, budget) = (Problem::new(start.clone()), Budget::default());
    budget.start_slice(u64::MAX);
    problem.scan(&budget);
    let approximation = flooded(&problem, Pass::Distance).unwrap();
    let mut flooded = Flooded { problem: &problem, approximation, budget };
    // Play goes on from each new position that is by a stand-in, and from a few others.
    let (mut worlds, mut known, mut acts) = (vec![start], BTreeSet::new(), Vec::new());
    for _ in 0..TRIES {
        let mut world = rng.choice(&worlds).unwrap().clone();
        let buttons = rooms::random_buttons(rng);
        for ticks_left in (0..rng.u8(1..24)).rev() {
            let (before, is_meeting) = (*world.player(), is_by_stand_in(&world));
            for (rule, is_allowed) in flooded.step(&mut world, buttons) {
                let (after, level) = (world.player(), world.level());
                assert!(is_allowed, "rule `{rule}`\n{before:?}\n{after:?}\n{}", level.to_text());
                acts.push((rule, is_meeting));
            }
            if world.status() != Status::Playing {
                break;
            }
            let position = (world.player().body.pos / (3 * PX)).to_array();
            if (is_meeting || ticks_left == 0) && known.insert(position) {
                worlds.push(world.clone());
            }
        }
    }
    acts
}

/// The ticks in which each rule acted by each stand-in.
type Meetings = BTreeMap<(char, &'static str), u32>;

/// Plays in a room for each seed.
fn play_rooms(seeds: Range<usize>) -> Meetings {
    let mut meetings = BTreeMap::new();
    for seed in seeds {
        let mut rng = Rng::with_seed(seed as u64);
        let stand_in = STAND_INS[seed % STAND_INS.len()];
        let text = room(stand_in, NEIGHBOURS[seed % NEIGHBOURS.len()], &mut rng);
        let Ok(level) = Level::parse(&text) else { continue };
        let mut start = World::new(level);
        // Some flood fills begin in the middle of play, as those for traps do.
        for _ in 0..rng.u8(..12).saturating_sub(7) {
            let buttons = rooms::random_buttons(&mut rng);
            (0..rng.u8(1..40)).for_each(|_| drop(start.step(buttons)));
        }
        if start.status() == Status::Playing {
            for (rule, is_meeting) in play(start, &mut rng) {
                *meetings.entry((stand_in, rule)).or_default() += u32::from(is_meeting);
            }
        }
    }
    meetings
}

#[test]
fn the_over_approximation_offers_what_each_tick_does_by_a_stand_in() {
    let meetings = play_rooms(0..2 * STAND_INS.len());
    assert!(meetings.values().any(|&ticks| ticks > 0));
}

#[test]
#[ignore = "slow"]
fn the_over_approximation_offers_what_each_rule_does_by_each_stand_in() {
    let meetings = play_rooms(0..ROOMS);
    for stand_in in STAND_INS {
        for rule in
            ["stand", "jump", "leave a ledge", "wall jump", "nudge", "spring", "climb", "swim"]
        {
            let count = |meetings: &Meetings| meetings.get(&(stand_in, rule)).copied().unwrap_or(0);
            let mut ticks = count(&meetings);
            // A pair that has seldom met gets more rooms.
            for seed in
                (ROOMS..8 * ROOMS).filter(|seed| STAND_INS[seed % STAND_INS.len()] == stand_in)
            {
                if ticks < 3 {
                    ticks += count(&play_rooms(seed..seed + 1));
                }
            }
            assert!(ticks >= 3, "`{rule}` met `{stand_in}` in only {ticks} ticks");
        }
    }
}

#[test]
#[ignore = "takes a minute"]
fn the_over_approximation_offers_what_each_tick_does_in_many_more_rooms() {
    assert!(!play_rooms(ROOMS..5 * ROOMS).is_empty());
}

#[test]
fn the_over_approximation_offers_what_random_rooms_seldom_set_up() {
    let wall = "..#......\n".repeat(6);
    let slide = "abilities: wall-jump\nrun-speed: 0\njump-speed: 2\ncorner-nudge: 7";
    let slow_dash = "abilities: dash\njump-speed: 1\ndash-speed: 0.25\ncorner-nudge: 7";
    for (rule, text) in [
        ("stand in the sky", ".P.\n.C.\n.|.".into()),
        ("slow a fall with momentum", format!("{slide}\n{wall}..P......\n..-......")),
        ("get air jumps back", "air-jumps: 1\n.P.S.\n#####".into()),
        ("teleport", "...#...\n.PA#.A.\n#######".into()),
        ("break a brick", "...\n#X#\n.P.\n###".into()),
        ("take a pickup", ".PJ.\n####".into()),
        ("dash", "1: pickup, dash\n.P1.X.\n######".into()),
        ("wall jump", "1: pickup, wall-jump\n...\n...\n...\n.P1\n###".into()),
        ("stomp", "P....\n#....\n#.Y..\n#####".into()),
        ("dash up a ledge", format!("{slow_dash}\n....\n....\n....\n.P#.\n####")),
    ] {
        let acts = play(World::new(Level::parse(&text).unwrap()), &mut Rng::with_seed(1));
        assert!(acts.iter().any(|act| act.0 == rule), "`{rule}` never acted in\n{text}");
    }
}
