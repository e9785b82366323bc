//! Look-ahead: plays the next ticks on a copy of the state, to see where a choice would lead.
//!
//! The game uses it before it moves the player in a way that they did not ask for, since that must
//! never kill them, and to tell a jump that was meant for the floor from a wall jump.

use glam::IVec2;

use crate::collide::{Sub, TILE, Watch};
use crate::level::Ticks;
use crate::sim::tick::Tick;
use crate::sim::world::State;
use crate::sim::{Buttons, Player, Status};

/// The time that a human needs to see danger and change keys.
pub(crate) const REACTION_TICKS: Ticks = 12;
/// The furthest that a look-ahead plays.
const MAX_LOOKAHEAD: Ticks = 90;
/// Entities further away than this are left out of a look-ahead.
const NEARBY: Sub = 16 * TILE;

impl<W: Watch> Tick<'_, W> {
    /// Whether a player who keeps `buttons` held dies sooner after the `corrected` move than after
    /// their `own`. The first is the segments of a nudge round a corner or into a gap in a wall.
    pub(super) fn would_kill(&self, corrected: &[IVec2], own: IVec2, buttons: Buttons) -> bool {
        if self.is_lookahead {
            return false;
        }
        let Some(death) = self.tick_of_death(corrected, buttons) else { return false };
        self.tick_of_death(&[own], buttons).is_none_or(|own_death| own_death > death)
    }

    /// Plays on after `segments` until the player dies, or has had the time and the means to react.
    fn tick_of_death(&self, segments: &[IVec2], buttons: Buttons) -> Option<Ticks> {
        let mut state = self.copy_for_lookahead();
        let mut status = self.look_ahead(&mut state, |tick| {
            tick.contact = Some(tick.sweep_segments(segments));
            tick.end_move();
            tick.resolve_touches()
        });
        for ticks in 0..MAX_LOOKAHEAD {
            let Player { grounded, climbing, swimming, velocity, .. } = state.player;
            let steers_a_fall = velocity.y > 0 && buttons.direction().x != 0;
            let has_taken_over = grounded || climbing || swimming || steers_a_fall;
            if status != Status::Playing || (has_taken_over && ticks >= REACTION_TICKS) {
                return (status == Status::Dead).then_some(ticks);
            }
            status = self.look_ahead(&mut state, |tick| tick.play(buttons).0);
        }
        None
    }

    /// Whether a player who keeps `buttons` held lands alive while the jump buffer still has
    /// their press. Inside a look-ahead the answer is yes, so that look-aheads never nest.
    pub(super) fn lands_in_time(&self, buttons: Buttons) -> bool {
        if self.is_lookahead {
            return true;
        }
        let mut state = self.copy_for_lookahead();
        let mut status = self.look_ahead(&mut state, |tick| {
            tick.make_move(buttons);
            tick.resolve_touches()
        });
        while status == Status::Playing && state.player.buffer > 0 {
            if state.player.grounded {
                return true;
            }
            status = self.look_ahead(&mut state, |tick| tick.play(buttons).0);
        }
        false
    }

    fn copy_for_lookahead(&self) -> State {
        let mut state = self.state.clone();
        let around = state.player.body.grown(NEARBY);
        // This tick's notes on each entity, in the same order as the entities.
        let mut flags = self.entity_flags.iter();
        state.entities.retain(|entity| {
            flags.next().is_some_and(|s| !s.is_removed) && entity.body.overlaps(around)
        });
        state
    }
}
