//! Presses and releases, which come at any time, as the buttons of each tick.
//!
//! A press is held until a tick takes it, and two presses are kept apart by a tick with the
//! button up. So no tap is lost or doubled, however frames and ticks fall.

use snap8::sim::Buttons;

/// One thing that can hold buttons down: a key, or a button of a gamepad or a touch screen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Holder(pub u32);

/// The most presses of one button that wait for a tick, so that none acts long after it was made.
const MAX_WAITING: u8 = 3;

#[derive(Debug, Default)]
pub struct ButtonQueue {
    held: Vec<(Holder, Buttons)>,
    /// Presses that no tick has seen, in the order of [`Buttons::LETTERS`].
    waiting: [u8; Buttons::LETTERS.len()],
    last: Buttons,
}

impl ButtonQueue {
    /// A holder that is already down is repeating, and that is no new press.
    pub fn press(&mut self, holder: Holder, buttons: Buttons) {
        if !self.is_held(holder) {
            self.held.push((holder, buttons));
            for (waiting, (_, button)) in self.waiting.iter_mut().zip(Buttons::LETTERS) {
                *waiting = MAX_WAITING.min(*waiting + u8::from(buttons.has(button)));
            }
        }
    }

    pub fn is_held(&self, holder: Holder) -> bool {
        self.held.iter().any(|held| held.0 == holder)
    }

    pub fn release(&mut self, holder: Holder) {
        self.held.retain(|held| held.0 != holder);
    }

    /// Forgets the presses that worked a menu, so that choosing an item is not also a jump.
    /// Left and right stay held.
    pub fn settle(&mut self) {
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

    const KEY: Holder = Holder(1);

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
        button_queue.press(Holder(2), Buttons::RIGHT);
        button_queue.settle();
        button_queue.press(KEY, Buttons::JUMP);
        assert_eq!(button_queue.take(), Buttons::RIGHT);
    }
}
