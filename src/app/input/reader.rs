//! Turns miniquad's raw events into an [`Input`] that is the same on every system, for
//! [`Subscription`](super::Subscription).
//!
//! A key's *code* is what miniquad reports, on most systems its position on a US keyboard. Its
//! *label* is what is printed on it (see `layout`). Both are `KeyCode`s, and `key` is the label.
//!
//! Most of this file works round faults in miniquad, each described where it is handled. The
//! workarounds have been tested in a real window only on X11.

use glam::Vec2;
use macroquad::input::{KeyCode, MouseButton};
use macroquad::miniquad::{EventHandler, KeyMods};
use snap8::sim::Buttons;

use super::bindings::Bindings;
use super::button_queue::{ButtonQueue, SourceId};
use super::{Device, Input, InputEvent, KeyPress, layout};

/// The frames without focus after which it counts as lost. Desktops take the focus away briefly
/// while handing it over.
const FOCUS_GRACE_FRAMES: u32 = 6;

/// An event as miniquad reports it.
#[derive(Clone, Copy, Debug)]
pub enum RawEvent {
    /// The `bool` is whether miniquad calls it an auto-repeat.
    KeyDown(KeyCode, KeyMods, bool),
    KeyUp(KeyCode),
    Char(char, KeyMods),
    Mouse(InputEvent),
    Focus(bool),
}

/// Remembers, from frame to frame, which keys and mouse buttons are down.
#[derive(Default)]
pub struct InputReader {
    /// Whether a key's character comes just before its press, as on X11, and not just after.
    pub chars_come_first: bool,
    /// The code and the label of each key that is down, oldest first.
    keys_down: Vec<(KeyCode, KeyCode)>,
    mouse_buttons_down: Vec<MouseButton>,
    /// Frames for which the window has not had the focus.
    unfocused_frames: Option<u32>,
}

impl InputReader {
    /// Translates one frame's events. `is_down` says whether a mouse button is down after the last
    /// of them.
    pub fn read(
        &mut self,
        events: &[RawEvent],
        is_down: impl Fn(MouseButton) -> bool,
        bindings: &Bindings,
        button_queue: &mut ButtonQueue,
    ) -> Input {
        let mut input = Input::default();
        for (index, &event) in events.iter().enumerate() {
            match event {
                RawEvent::KeyDown(code, mods, repeat) => {
                    // On Windows and macOS the code is only the key's position. The label comes
                    // from the character event next to this one.
                    let char_index =
                        if self.chars_come_first { index.wrapping_sub(1) } else { index + 1 };
                    let typed = match events.get(char_index) {
                        Some(&RawEvent::Char(typed, _)) => Some(typed),
                        _ => None,
                    };
                    let key = layout::label(code, typed);
                    let repeat = self.record_key_down(code, key, repeat, button_queue, &mut input);
                    // Bindings name labels, except in an options file that stores codes.
                    let goes_by_code = bindings.is_by_code() && code != KeyCode::Unknown;
                    let mut buttons = bindings.buttons(if goes_by_code { code } else { key });
                    if buttons == Buttons::NONE && mods.shift && cfg!(target_os = "linux") {
                        // Shift can be bound to a button itself. Holding it changes what the other
                        // keys type, and must not change their buttons.
                        buttons = bindings.buttons(code);
                    }
                    button_queue.press(SourceId(key as u32), buttons);
                    let KeyMods { shift, alt, ctrl, logo } = mods;
                    input.press(KeyPress { key, ctrl: ctrl || logo, shift, alt, repeat, buttons });
                    input.device = Some(Device::Keyboard);
                }
                RawEvent::KeyUp(code) => self.release(code, button_queue, &mut input),
                RawEvent::Char(typed, mods) if is_text(typed, mods) => {
                    input.events.push(InputEvent::Typed(typed))
                }
                RawEvent::Char(..) => {}
                // X11 does not report a release outside the window. It reports the pointer's return
                // as a release: of the button that is still held, or of `Unknown` if none is. So
                // `Unknown` ends every drag, and the next arm ignores the release of a button that
                // is still down.
                RawEvent::Mouse(InputEvent::MouseUp(MouseButton::Unknown)) => {
                    self.end_drags(|_| true, &mut input)
                }
                RawEvent::Mouse(InputEvent::MouseUp(button)) => {
                    let is_pressed_again = events[index..].iter().any(|event| {
                        matches!(event, RawEvent::Mouse(InputEvent::MouseDown(next, _)) if *next == button)
                    });
                    if is_pressed_again || !is_down(button) {
                        self.end_drags(|held| held == button, &mut input);
                    }
                }
                RawEvent::Mouse(input_event @ InputEvent::MouseDown(button, at)) => {
                    // Windows never reports a release outside the window, so the next click
                    // ends the old drag.
                    self.end_drags(|held| held == button, &mut input);
                    self.mouse_buttons_down.push(button);
                    input.clicks.push((button, at));
                    input.events.push(input_event);
                }
                RawEvent::Mouse(input_event) => input.events.push(input_event),
                RawEvent::Focus(true) => {}
                // Releases will not arrive while another window has the focus, so release
                // everything.
                RawEvent::Focus(false) => {
                    *button_queue = ButtonQueue::default();
                    input
                        .events
                        .extend(self.keys_down.drain(..).map(|held| InputEvent::KeyUp(held.1)));
                    self.end_drags(|_| true, &mut input);
                    self.unfocused_frames.get_or_insert(0);
                }
            }
            // macOS reports a moved window as having lost the focus, and never reports it regained.
            // So a key press also counts as having the focus.
            if matches!(event, RawEvent::Focus(true) | RawEvent::KeyDown(..)) {
                self.unfocused_frames = None;
            }
        }
        self.unfocused_frames = self.unfocused_frames.map(|frames| frames.saturating_add(1));
        input.lost_focus = self.unfocused_frames == Some(FOCUS_GRACE_FRAMES);
        input.is_dragging = self.mouse_buttons_down.contains(&MouseButton::Left);
        input
    }

    /// Records that a key is down, and returns whether this is really an auto-repeat. X11 misses a
    /// release made in another window and calls the next press a repeat; macOS misses a release
    /// made while Command is held.
    fn record_key_down(
        &mut self,
        code: KeyCode,
        key: KeyCode,
        repeat: bool,
        button_queue: &mut ButtonQueue,
        input: &mut Input,
    ) -> bool {
        if repeat && self.keys_down.contains(&(code, key)) {
            return true;
        }
        if repeat || code != KeyCode::Unknown {
            self.release(code, button_queue, input);
        }
        self.keys_down.push((code, key));
        false
    }

    /// Releases the key with this code. A release comes with no character, and on Linux with only a
    /// Cyrillic or Greek layout every letter's code is `Unknown`. If several such keys are down,
    /// the newest is released; if that was the wrong one, the other's next auto-repeat corrects it.
    fn release(&mut self, code: KeyCode, button_queue: &mut ButtonQueue, input: &mut Input) {
        if let Some(index) = self.keys_down.iter().rposition(|held| held.0 == code) {
            let key = self.keys_down.remove(index).1;
            button_queue.release(SourceId(key as u32));
            input.events.push(InputEvent::KeyUp(key));
        }
    }

    /// Reports the release of each held mouse button for which `ends` is true.
    fn end_drags(&mut self, ends: impl Fn(MouseButton) -> bool, input: &mut Input) {
        let ended = self.mouse_buttons_down.extract_if(.., |button| ends(*button));
        input.events.extend(ended.map(InputEvent::MouseUp));
    }
}

/// Whether a character belongs in a text field.
fn is_text(typed: char, mods: KeyMods) -> bool {
    // macOS gives the arrows and the function keys as characters for private use.
    let is_private = ('\u{e000}'..='\u{f8ff}').contains(&typed);
    // Ctrl with Alt is how Windows reports AltGr.
    !typed.is_control() && !is_private && !mods.logo && (!mods.ctrl || mods.alt)
}

/// Collects a frame's events from miniquad into a list.
#[derive(Default)]
pub struct EventCollector(pub Vec<RawEvent>);

impl EventHandler for EventCollector {
    fn update(&mut self) {}

    fn draw(&mut self) {}

    fn key_down_event(&mut self, code: KeyCode, mods: KeyMods, repeat: bool) {
        self.0.push(RawEvent::KeyDown(code, mods, repeat));
    }

    fn key_up_event(&mut self, code: KeyCode, _: KeyMods) {
        self.0.push(RawEvent::KeyUp(code));
    }

    fn char_event(&mut self, typed: char, mods: KeyMods, _: bool) {
        self.0.push(RawEvent::Char(typed, mods));
    }

    fn mouse_button_down_event(&mut self, button: MouseButton, x: f32, y: f32) {
        self.0.push(RawEvent::Mouse(InputEvent::MouseDown(button, Vec2::new(x, y))));
    }

    fn mouse_button_up_event(&mut self, button: MouseButton, _: f32, _: f32) {
        self.0.push(RawEvent::Mouse(InputEvent::MouseUp(button)));
    }

    fn mouse_motion_event(&mut self, x: f32, y: f32) {
        self.0.push(RawEvent::Mouse(InputEvent::MouseMoved(Vec2::new(x, y))));
    }

    fn mouse_wheel_event(&mut self, _: f32, y: f32) {
        self.0.push(RawEvent::Mouse(InputEvent::Wheel(y)));
    }

    /// Also sent when the window loses the focus.
    fn window_minimized_event(&mut self) {
        self.0.push(RawEvent::Focus(false));
    }

    fn window_restored_event(&mut self) {
        self.0.push(RawEvent::Focus(true));
    }
}

#[cfg(test)]
mod tests {
    use KeyCode::*;

    use super::*;

    const PLAIN: KeyMods = KeyMods { shift: false, ctrl: false, alt: false, logo: false };

    fn read(
        reader: &mut InputReader,
        button_queue: &mut ButtonQueue,
        events: &[RawEvent],
    ) -> Input {
        reader.read(events, |_| false, &Bindings::default(), button_queue)
    }

    #[test]
    fn a_key_is_pressed_and_released_by_its_label_where_its_character_follows_it() {
        let (reader, button_queue) = (&mut InputReader::default(), &mut ButtonQueue::default());
        let events = [RawEvent::KeyDown(Y, PLAIN, false), RawEvent::Char('z', PLAIN)];
        assert!(read(reader, button_queue, &events).pressed(Z));
        assert_eq!(button_queue.take(), Buttons::JUMP);
        assert_eq!(
            read(reader, button_queue, &[RawEvent::KeyUp(Y)]).events,
            [InputEvent::KeyUp(Z)]
        );
        assert_eq!(button_queue.take(), Buttons::NONE);
    }

    #[test]
    fn two_keys_without_codes_are_both_let_go_in_either_order() {
        let reader = &mut InputReader { chars_come_first: true, ..InputReader::default() };
        let button_queue = &mut ButtonQueue::default();
        let mut held_after = |events: &[RawEvent]| {
            read(reader, button_queue, events);
            [Z, X].map(|key| button_queue.is_held(SourceId(key as u32)))
        };
        let down = |typed, repeat| {
            [RawEvent::Char(typed, PLAIN), RawEvent::KeyDown(Unknown, PLAIN, repeat)]
        };
        assert_eq!(held_after(&[down('я', false), down('ч', false)].concat()), [true, true]);
        assert_eq!(held_after(&[RawEvent::KeyUp(Unknown)]), [true, false]);
        assert_eq!(held_after(&down('ч', true)), [false, true]);
        assert_eq!(held_after(&[RawEvent::KeyUp(Unknown)]), [false, false]);
    }

    #[test]
    fn keys_that_were_stored_by_place_stay_in_their_places() {
        // AZERTY's Q, where a US keyboard has A.
        let events = [RawEvent::KeyDown(A, PLAIN, false), RawEvent::Char('q', PLAIN)];
        let press_with = |stored| {
            let bindings = serde_json::from_str(stored).unwrap();
            InputReader::default()
                .read(&events, |_| false, &bindings, &mut ButtonQueue::default())
                .presses[0]
        };
        let by_place = press_with(r#"{"chosen":{"left":"A"},"up_jumps":true}"#);
        assert_eq!((by_place.key, by_place.buttons), (Q, Buttons::LEFT));
        let by_label = press_with(r#"{"chosen":{"left":"Q"},"up_jumps":true,"by_label":true}"#);
        assert_eq!(by_label.buttons, Buttons::LEFT);
    }

    #[test]
    fn an_arrow_on_macos_types_nothing() {
        let events = [RawEvent::KeyDown(Left, PLAIN, false), RawEvent::Char('\u{f702}', PLAIN)];
        let input = read(&mut InputReader::default(), &mut ButtonQueue::default(), &events);
        assert!(matches!(input.events[..], [InputEvent::KeyDown(KeyPress { key: Left, .. })]));
    }

    #[test]
    fn a_lost_focus_is_noticed_again_after_macos_has_moved_the_window() {
        let (reader, button_queue) = (&mut InputReader::default(), &mut ButtonQueue::default());
        for _ in 0..2 {
            read(
                reader,
                button_queue,
                &[RawEvent::KeyDown(Left, PLAIN, false), RawEvent::Focus(false)],
            );
            assert!((0..FOCUS_GRACE_FRAMES).any(|_| read(reader, button_queue, &[]).lost_focus));
        }
    }

    #[test]
    fn a_click_ends_the_drag_whose_release_was_never_reported() {
        let down = InputEvent::MouseDown(MouseButton::Left, Vec2::ZERO);
        let input = read(
            &mut InputReader::default(),
            &mut ButtonQueue::default(),
            &[RawEvent::Mouse(down); 2],
        );
        assert_eq!(input.events, [down, InputEvent::MouseUp(MouseButton::Left), down]);
    }
}
