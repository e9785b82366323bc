//! [`Timestep`]: the edge between your game's frames and the controller's ticks.

use super::{Buttons, TICK_RATE};

/// After a longer stall, such as a dragged window, the game carries on and does not catch up.
const MAX_TICKS_A_FRAME: f32 = 6.0;
/// A frame that is this near to one tick counts as one. Otherwise the jitter of a 60 Hz display
/// would give some frames no tick and others two.
const JITTER: f32 = 0.02;

/// A fixed timestep: it turns frames of any length into 60 ticks a second.
///
/// ```
/// use snap8::controller::{Buttons, Timestep};
///
/// let mut timestep = Timestep::default();
/// assert_eq!(timestep.advance(0.01, Buttons::JUMP).count(), 0);
/// // A tap between two ticks is not lost.
/// assert!(timestep.advance(0.01, Buttons::NONE).eq([Buttons::JUMP]));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Timestep {
    /// The part of a tick that has passed and has not been played.
    owed: f32,
    /// The buttons that have been held in any frame since the last tick.
    seen: Buttons,
}

impl Timestep {
    /// Call it once a frame, with the frame's length and the buttons that are held. It gives the
    /// buttons for each tick that is due.
    pub fn advance(
        &mut self,
        seconds: f32,
        held: Buttons,
    ) -> impl Iterator<Item = Buttons> + use<> {
        let ticks = if seconds > 0.0 { seconds * TICK_RATE as f32 } else { 0.0 };
        self.owed += if (ticks - 1.0).abs() < JITTER { 1.0 } else { ticks.min(MAX_TICKS_A_FRAME) };
        let (due, first) = (self.owed as u32, self.seen | held);
        self.owed = self.owed.fract();
        self.seen = first.when(due == 0);
        (0..due).map(move |tick| if tick == 0 { first } else { held })
    }

    /// How far it is from the last tick to the next, from 0 to 1. To be smooth on a faster display,
    /// draw things this far between their last two positions.
    pub fn fraction(&self) -> f32 {
        self.owed
    }
}
