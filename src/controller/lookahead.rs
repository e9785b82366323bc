//! Look-ahead: plays the next ticks on a copy, with the same buttons, to see where a choice leads.
//!
//! It is used before a move that the player did not ask for, since that must never kill them, and
//! to tell a press that was meant for the floor from a wall jump or an air jump. The host plays
//! the ticks, so that whatever else moves in its game moves in them too.

use glam::IVec2;

use super::{Buttons, Controller, Feel, Host, Ride, Surroundings, Ticks};

/// The time that a human needs to see danger and change keys.
pub(crate) const REACTION_TICKS: Ticks = 12;
/// The furthest that a look-ahead plays.
const MAX_LOOKAHEAD: Ticks = 90;

/// How a look-ahead finishes the step in which it begins.
#[derive(Clone, Copy)]
pub(crate) enum Choice<'a> {
    /// With the usual move.
    Travel,
    /// Along these straight segments.
    Follow(&'a [IVec2]),
}

impl Controller {
    /// Whether the character dies sooner after the `corrected` move than after its `own`.
    pub(super) fn would_kill(
        &self,
        host: &impl Host,
        corrected: &[IVec2],
        own: IVec2,
        buttons: Buttons,
        feel: &Feel,
    ) -> bool {
        let death_after = |segments| self.tick_of_death(host, segments, buttons, feel);
        let own = [own];
        host.world().has_hazards()
            && !host.is_lookahead()
            && death_after(corrected)
                .is_some_and(|death| death_after(&own).is_none_or(|own_death| own_death > death))
    }

    /// Plays on after `segments` until a death, or until the player has had the time and the means
    /// to react.
    fn tick_of_death(
        &self,
        host: &impl Host,
        segments: &[IVec2],
        buttons: Buttons,
        feel: &Feel,
    ) -> Option<Ticks> {
        let future = host.foresee(self.unridden(), Choice::Follow(segments), buttons, feel);
        for (ticks, alive) in (0..MAX_LOOKAHEAD).zip(future) {
            let Some(then) = alive else { return Some(ticks) };
            let steers_a_fall = then.velocity.y > 0 && buttons.direction().x != 0;
            let has_taken_over = then.grounded || then.climbing || then.swimming || steers_a_fall;
            if has_taken_over && ticks >= REACTION_TICKS {
                break;
            }
        }
        None
    }

    /// Whether the character is falling, and lands alive while the jump buffer still has its press.
    /// Inside a look-ahead any fall does, so that look-aheads never nest.
    pub(super) fn lands_in_time(&self, host: &impl Host, buttons: Buttons, feel: &Feel) -> bool {
        let lands = || {
            let future = host.foresee(self.unridden(), Choice::Travel, buttons, feel);
            future.map_while(|alive| alive.filter(|then| then.buffer > 0)).any(|then| then.grounded)
        };
        self.velocity.y > 0 && (host.is_lookahead() || lands())
    }

    /// A copy for a look-ahead, which begins with nothing having moved it.
    fn unridden(&self) -> Controller {
        Controller { ride: Ride::default(), ..*self }
    }
}
