//! The player: a [`Controller`], stepped in the game's world.
//!
//! How the player runs and jumps is in `controller/`. This file gives it the level's feel, and is
//! its [`Host`]. `surroundings.rs` answers its questions about the level, and `path.rs` applies
//! what the player touched.

mod path;
mod surroundings;

use glam::IVec2;

use super::tick::Tick;
use super::world::State;
use super::{Buttons, EventKind, Fact, MAX_FALL, Method, Status};
use crate::collide::{Aabb, Moved, Mover, Sub, TILE, Watch};
use crate::controller::{self, Choice, Controller, Event, Feel, Hits, Host};

/// The player.
pub type Player = Controller;

/// Entities further away than this are left out of a look-ahead.
const NEARBY: Sub = 16 * TILE;

impl<W: Watch> Tick<'_, W> {
    /// How the player moves in this tick.
    #[inline]
    pub(crate) fn feel(&self) -> Feel {
        let mut feel = Feel { options: self.edition.options(), ..self.tuning().feel() };
        let upgrades = self.state.memory.lasting.upgrades;
        feel.air_jumps += u32::from(upgrades.air_jumps);
        feel.can_dash |= upgrades.dash;
        feel.can_wall_jump |= upgrades.wall_jump;
        if self.method == Method::Naive && feel.max_fall == MAX_FALL {
            feel.max_fall = Sub::MAX;
        }
        feel
    }

    /// The player's part of a tick. They are stepped as a copy, since the tick is their host.
    pub(crate) fn move_player(&mut self, buttons: Buttons) {
        let (mut player, feel) = (self.player_as_moved(), self.feel());
        player.steer(self, buttons, &feel);
        self.finish_step(&mut player, Choice::Travel, buttons, &feel);
    }

    /// Moves `player`, lets them settle, and puts them back in the state.
    fn finish_step(&mut self, player: &mut Player, choice: Choice, buttons: Buttons, feel: &Feel) {
        self.log.note(Fact::Travels { first_segment: self.path.segments.len() });
        let (mut hits, dash) = (Hits::default(), (player.dash > 0).then_some(player.velocity));
        self.contact = Some(match (choice, self.method) {
            (Choice::Follow(segments), _) => player.sweep_segments(self, segments),
            (Choice::Travel, Method::Exact) => player.travel(self, buttons, feel, &mut hits),
            // The two simpler movers, which the lab shows going wrong.
            (Choice::Travel, _) => self.move_by_teaching_method(player),
        });
        player.settle(self, feel);
        self.state.player = *player;
        if self.level.has_changing_blocks() {
            self.break_bricks(hits, dash);
        }
    }

    /// The player, who is told how far down they have been taken so far in this tick.
    fn player_as_moved(&self) -> Player {
        let mut player = self.state.player;
        let start = self.path.segments.first().map_or(player.body, |segment| segment.0);
        player.ride.fallen = player.body.pos.y - start.pos.y;
        player
    }

    /// Looks for ground and water where the player has just been put.
    pub(crate) fn place_player(&mut self) {
        let mut player = self.state.player;
        player.arrive(self, &self.feel());
        self.state.player = player;
    }

    /// Looks for ground again, after the floor has changed.
    pub(crate) fn update_grounded(&mut self) {
        let mut player = self.state.player;
        player.update_grounded(self, &self.feel());
        self.state.player = player;
    }

    /// Moves the player as far along `motion` as the tiles and the solid entities allow.
    pub(crate) fn sweep_player(&mut self, motion: IVec2) -> Moved {
        let moved = self.sweep(self.state.player.body, motion, false, &mut Hits::default());
        self.state.player.body = moved.body;
        moved
    }

    fn copy_for_lookahead(&self, player: Player) -> State {
        let mut state = State { player, ..self.state.clone() };
        let around = player.body.grown(NEARBY);
        // This tick's notes on each entity, in the same order as the entities.
        let mut flags = self.entity_flags.iter();
        state.entities.retain(|entity| {
            flags.next().is_some_and(|s| !s.is_removed) && entity.body.overlaps(around)
        });
        state
    }
}

impl<W: Watch> Host for Tick<'_, W> {
    type World = Self;

    fn world(&self) -> &Self {
        self
    }

    fn sweep(&mut self, body: Aabb, motion: IVec2, dropping: bool, hits: &mut Hits) -> Moved {
        let solids = self.solids_near(body.stretched(motion), |_| true);
        let terrain = self.state.terrain(self.level);
        let mover = Mover::new(&terrain).with_solids(&solids);
        let mover = if dropping { mover.dropping() } else { mover };
        mover.sweep_watched(body, motion, &mut (hits, &mut self.path))
    }

    fn emit(&mut self, event: Event, at: IVec2) {
        self.note(controller::Fact::Event(event));
        let kind = match event {
            Event::Jumped => EventKind::Jumped,
            Event::WallJumped => EventKind::WallJumped,
            Event::Dashed => EventKind::Dashed,
            Event::Landed => EventKind::Landed,
            Event::Climbed => EventKind::Climbed,
            Event::Splashed => EventKind::Splashed,
            Event::Swam => EventKind::Swam,
        };
        self.log.report(kind, at);
    }

    #[inline(always)]
    fn note(&mut self, fact: controller::Fact) {
        self.log.note(Fact::Controller(fact));
    }

    fn foresee(
        &self,
        mut from: Player,
        choice: Choice,
        buttons: Buttons,
        feel: &Feel,
    ) -> impl Iterator<Item = Option<Player>> {
        let mut state = self.copy_for_lookahead(from);
        let mut status = self.look_ahead(&mut state, |tick| {
            tick.finish_step(&mut from, choice, buttons, feel);
            tick.resolve_touches()
        });
        let mut is_first = true;
        std::iter::from_fn(move || {
            if !std::mem::take(&mut is_first) && status == Status::Playing {
                status = self.look_ahead(&mut state, |tick| tick.play(buttons).0);
            }
            (status != Status::Won).then_some((status == Status::Playing).then_some(state.player))
        })
    }

    fn is_lookahead(&self) -> bool {
        self.is_lookahead
    }

    #[inline]
    fn push(&mut self, player: &mut Player, side: i32) {
        if side != 0 && player.grounded && !self.entity_flags.is_empty() {
            self.state.player = *player;
            self.push_crate(side);
            *player = self.player_as_moved();
        }
    }

    #[inline]
    fn is_standing(&self, player: &Player) -> bool {
        player.is_on_floor(self) || self.is_naive_stop_above_floor()
    }
}
