//! Turns presses and releases, which come at any time, into the [`Buttons`] of each tick. Every
//! input device feeds it, and the main loop takes from it once a tick.
//!
//! A press waits until a tick takes it, and two presses are separated by a tick with the button up.
//! So no tap is lost or doubled, however frames and ticks line up.

use snap8::sim::Buttons;

/// Identifies what is holding buttons down: a key, or a button of a gamepad or a touch screen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SourceId(pub u32);

/// The most presses of one button that wait for a tick, so that none acts long after it was made.
const MAX_WAITING: u8 = 3;

#[derive(Debug, Default)]
pub struct ButtonQueue {
    held: Vec<(SourceId, Buttons)>,
    /// For each button, in the order of [`Buttons::LETTERS`], the presses that no tick has seen
    /// yet.
    waiting: [u8; Buttons::LETTERS.len()],
    /// The buttons of the previous tick.
    last: Buttons,
}

impl ButtonQueue {
    /// Records a press. If `source` is already down, this is an auto-repeat and is ignored.
    pub fn press(&mut self, source: SourceId, buttons: Buttons) {
        if !self.is_held(source) {
            self.held.push((source, buttons));
            for (waiting, (_, button)) in self.waiting.iter_mut().zip(Buttons::LETTERS) {
                *waiting = MAX_WAITING.min(*waiting + u8::from(buttons.has(button)));
            }
        }
    }

    pub fn is_held(&self, source: SourceId) -> bool {
        self.held.iter().any(|held| held.0 == source)
    }

    pub fn release(&mut self, source: SourceId) {
        self.held.retain(|held| held.0 != source);
    }

    /// Forgets the presses that operated a menu, so that choosing an item is not also a jump. Left
    /// and right stay held.
    pub fn forget_menu_presses(&mut self) {
        self.waiting = Default::default();
        for (_, buttons) in &mut self.held {
            *buttons = *buttons & (Buttons::LEFT | Buttons::RIGHT);
        }
    }

    /// The buttons of the next tick.
    pub fn take(&mut self) -> Buttons {
        let mut buttons = self.held.iter().fold(Buttons::NONE, |all, held| all | held.1);
        for (waiting, (_, button)) in self.waiting.iter_mut().zip(Buttons::LETTERS) {
            if *waiting > 0 && self.last.has(button) {
                buttons = buttons.without(button);
            } else if *waiting > 0 {
                buttons |= button;
                *waiting -= 1;
            }
        }
        self.last = buttons;
        buttons
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const KEY: SourceId = SourceId(1);

    fn jumps<const TICKS: usize>(button_queue: &mut ButtonQueue) -> [bool; TICKS] {
        std::array::from_fn(|_| button_queue.take().has(Buttons::JUMP))
    }

    #[test]
    fn taps_between_two_ticks_are_each_seen_once() {
        let mut button_queue = ButtonQueue::default();
        for _ in 0..2 {
            button_queue.press(KEY, Buttons::JUMP);
            button_queue.release(KEY);
        }
        assert_eq!(jumps(&mut button_queue), [true, false, true, false, false]);
    }

    #[test]
    fn a_quick_release_and_press_is_a_new_press() {
        let mut button_queue = ButtonQueue::default();
        button_queue.press(KEY, Buttons::JUMP);
        button_queue.take();
        button_queue.release(KEY);
        button_queue.press(KEY, Buttons::JUMP);
        assert_eq!(jumps(&mut button_queue), [false, true, true]);
    }

    #[test]
    fn a_repeating_key_is_one_long_press() {
        let mut button_queue = ButtonQueue::default();
        for _ in 0..3 {
            button_queue.press(KEY, Buttons::JUMP);
            assert_eq!(jumps(&mut button_queue), [true, true]);
        }
    }

    #[test]
    fn the_key_that_closes_a_menu_does_not_jump() {
        let mut button_queue = ButtonQueue::default();
        button_queue.press(KEY, Buttons::JUMP);
        button_queue.press(SourceId(2), Buttons::RIGHT);
        button_queue.forget_menu_presses();
        button_queue.press(KEY, Buttons::JUMP);
        assert_eq!(button_queue.take(), Buttons::RIGHT);
    }
}
