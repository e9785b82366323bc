//! Turns the window library's events into an [`Input`] that is the same on every system.

use glam::Vec2;
use macroquad::input::{KeyCode, MouseButton};
use macroquad::miniquad::{EventHandler, KeyMods};
use snap8::sim::Buttons;

use super::bindings::Bindings;
use super::button_queue::{ButtonQueue, Holder};
use super::{Device, Input, Press, Signal, layout};

/// Frames without the focus before it counts as lost. Desktops take it briefly as they hand it over.
const FOCUS_GRACE: u32 = 6;

/// An event as the window library gives it.
#[derive(Clone, Copy, Debug)]
pub enum Event {
    /// With whether it is said to be repeating.
    KeyDown(KeyCode, KeyMods, bool),
    KeyUp(KeyCode),
    Char(char, KeyMods),
    Mouse(Signal),
    Focus(bool),
}

#[derive(Default)]
pub struct Reader {
    /// Whether a key's character comes just before its press, as on X11, and not just after.
    pub chars_come_first: bool,
    /// The code and the label of each key that is down, oldest first.
    keys: Vec<(KeyCode, KeyCode)>,
    mouse_buttons: Vec<MouseButton>,
    /// Frames for which the window has not had the focus.
    unfocused: Option<u32>,
}

impl Reader {
    /// Reads one frame's events. `is_down` tells of a mouse button after the last of them.
    pub fn read(
        &mut self,
        events: &[Event],
        is_down: impl Fn(MouseButton) -> bool,
        bindings: &Bindings,
        button_queue: &mut ButtonQueue,
    ) -> Input {
        let mut input = Input::default();
        for (index, &event) in events.iter().enumerate() {
            match event {
                Event::KeyDown(code, mods, repeat) => {
                    let beside =
                        if self.chars_come_first { index.wrapping_sub(1) } else { index + 1 };
                    let typed = match events.get(beside) {
                        Some(&Event::Char(typed, _)) => Some(typed),
                        _ => None,
                    };
                    let key = layout::label(code, typed);
                    let repeat = self.hold(code, key, repeat, button_queue, &mut input);
                    let goes_by_code = bindings.is_by_code() && code != KeyCode::Unknown;
                    let mut buttons = bindings.buttons(if goes_by_code { code } else { key });
                    if buttons == Buttons::NONE && mods.shift && cfg!(target_os = "linux") {
                        // Shift can be a button itself, and must not change what the others are.
                        buttons = bindings.buttons(code);
                    }
                    button_queue.press(Holder(key as u32), buttons);
                    let KeyMods { shift, alt, ctrl, logo } = mods;
                    input.press(Press { key, ctrl: ctrl || logo, shift, alt, repeat, buttons });
                    input.device = Some(Device::Keyboard);
                }
                Event::KeyUp(code) => self.release(code, button_queue, &mut input),
                Event::Char(typed, mods) if is_text(typed, mods) => {
                    input.signals.push(Signal::Typed(typed))
                }
                Event::Char(..) => {}
                // On X11, a pointer that comes back into the window is reported as the release of
                // the button that is held, or of `Unknown` if none is.
                Event::Mouse(Signal::MouseUp(MouseButton::Unknown)) => {
                    self.end_drags(|_| true, &mut input)
                }
                Event::Mouse(Signal::MouseUp(button)) => {
                    let is_pressed_again = events[index..].iter().any(|event| {
                        matches!(event, Event::Mouse(Signal::MouseDown(next, _)) if *next == button)
                    });
                    if is_pressed_again || !is_down(button) {
                        self.end_drags(|held| held == button, &mut input);
                    }
                }
                Event::Mouse(signal @ Signal::MouseDown(button, at)) => {
                    // Windows never reports a release outside the window.
                    self.end_drags(|held| held == button, &mut input);
                    self.mouse_buttons.push(button);
                    input.clicks.push((button, at));
                    input.signals.push(signal);
                }
                Event::Mouse(signal) => input.signals.push(signal),
                Event::Focus(true) => {}
                // Releases made elsewhere will not arrive.
                Event::Focus(false) => {
                    *button_queue = ButtonQueue::default();
                    input.signals.extend(self.keys.drain(..).map(|held| Signal::KeyUp(held.1)));
                    self.end_drags(|_| true, &mut input);
                    self.unfocused.get_or_insert(0);
                }
            }
            // macOS reports a moved window as having lost the focus, and never takes that back.
            if matches!(event, Event::Focus(true) | Event::KeyDown(..)) {
                self.unfocused = None;
            }
        }
        self.unfocused = self.unfocused.map(|frames| frames.saturating_add(1));
        input.lost_focus = self.unfocused == Some(FOCUS_GRACE);
        input.is_dragging = self.mouse_buttons.contains(&MouseButton::Left);
        input
    }

    /// Notes that a key is down, and says whether it is truly repeating. X11 misses a release made
    /// in another window and calls the next press a repeat; macOS misses one made under Command.
    fn hold(
        &mut self,
        code: KeyCode,
        key: KeyCode,
        repeat: bool,
        button_queue: &mut ButtonQueue,
        input: &mut Input,
    ) -> bool {
        if repeat && self.keys.contains(&(code, key)) {
            return true;
        }
        if repeat || code != KeyCode::Unknown {
            self.release(code, button_queue, input);
        }
        self.keys.push((code, key));
        false
    }

    /// A release has no character. Of several keys with no code it is taken to be the newest, and
    /// if that was wrong the key's next repeat puts it right.
    fn release(&mut self, code: KeyCode, button_queue: &mut ButtonQueue, input: &mut Input) {
        if let Some(index) = self.keys.iter().rposition(|held| held.0 == code) {
            let key = self.keys.remove(index).1;
            button_queue.release(Holder(key as u32));
            input.signals.push(Signal::KeyUp(key));
        }
    }

    fn end_drags(&mut self, ends: impl Fn(MouseButton) -> bool, input: &mut Input) {
        let ended = self.mouse_buttons.extract_if(.., |button| ends(*button));
        input.signals.extend(ended.map(Signal::MouseUp));
    }
}

/// Whether a character belongs in a text field.
fn is_text(typed: char, mods: KeyMods) -> bool {
    // macOS gives the arrows and the function keys as characters for private use.
    let is_private = ('\u{e000}'..='\u{f8ff}').contains(&typed);
    // Ctrl with Alt is how Windows reports AltGr.
    !typed.is_control() && !is_private && !mods.logo && (!mods.ctrl || mods.alt)
}

/// Collects a frame's events from the window library.
#[derive(Default)]
pub struct Collector(pub Vec<Event>);

impl EventHandler for Collector {
    fn update(&mut self) {}

    fn draw(&mut self) {}

    fn key_down_event(&mut self, code: KeyCode, mods: KeyMods, repeat: bool) {
        self.0.push(Event::KeyDown(code, mods, repeat));
    }

    fn key_up_event(&mut self, code: KeyCode, _: KeyMods) {
        self.0.push(Event::KeyUp(code));
    }

    fn char_event(&mut self, typed: char, mods: KeyMods, _: bool) {
        self.0.push(Event::Char(typed, mods));
    }

    fn mouse_button_down_event(&mut self, button: MouseButton, x: f32, y: f32) {
        self.0.push(Event::Mouse(Signal::MouseDown(button, Vec2::new(x, y))));
    }

    fn mouse_button_up_event(&mut self, button: MouseButton, _: f32, _: f32) {
        self.0.push(Event::Mouse(Signal::MouseUp(button)));
    }

    fn mouse_motion_event(&mut self, x: f32, y: f32) {
        self.0.push(Event::Mouse(Signal::MouseMoved(Vec2::new(x, y))));
    }

    fn mouse_wheel_event(&mut self, _: f32, y: f32) {
        self.0.push(Event::Mouse(Signal::Wheel(y)));
    }

    /// Also sent when the window loses the focus.
    fn window_minimized_event(&mut self) {
        self.0.push(Event::Focus(false));
    }

    fn window_restored_event(&mut self) {
        self.0.push(Event::Focus(true));
    }
}

#[cfg(test)]
mod tests {
    use KeyCode::*;

    use super::*;

    const PLAIN: KeyMods = KeyMods { shift: false, ctrl: false, alt: false, logo: false };

    fn read(reader: &mut Reader, button_queue: &mut ButtonQueue, events: &[Event]) -> Input {
        reader.read(events, |_| false, &Bindings::default(), button_queue)
    }

    #[test]
    fn a_key_is_pressed_and_released_by_its_label_where_its_character_follows_it() {
        let (reader, button_queue) = (&mut Reader::default(), &mut ButtonQueue::default());
        let events = [Event::KeyDown(Y, PLAIN, false), Event::Char('z', PLAIN)];
        assert!(read(reader, button_queue, &events).pressed(Z));
        assert_eq!(button_queue.take(), Buttons::JUMP);
        assert_eq!(read(reader, button_queue, &[Event::KeyUp(Y)]).signals, [Signal::KeyUp(Z)]);
        assert_eq!(button_queue.take(), Buttons::NONE);
    }

    #[test]
    fn two_keys_without_codes_are_both_let_go_in_either_order() {
        let reader = &mut Reader { chars_come_first: true, ..Reader::default() };
        let button_queue = &mut ButtonQueue::default();
        let mut held_after = |events: &[Event]| {
            read(reader, button_queue, events);
            [Z, X].map(|key| button_queue.is_held(Holder(key as u32)))
        };
        let down =
            |typed, repeat| [Event::Char(typed, PLAIN), Event::KeyDown(Unknown, PLAIN, repeat)];
        assert_eq!(held_after(&[down('я', false), down('ч', false)].concat()), [true, true]);
        assert_eq!(held_after(&[Event::KeyUp(Unknown)]), [true, false]);
        assert_eq!(held_after(&down('ч', true)), [false, true]);
        assert_eq!(held_after(&[Event::KeyUp(Unknown)]), [false, false]);
    }

    #[test]
    fn keys_that_were_stored_by_place_stay_in_their_places() {
        // AZERTY's Q, where a US keyboard has A.
        let events = [Event::KeyDown(A, PLAIN, false), Event::Char('q', PLAIN)];
        let press_with = |stored| {
            let bindings = serde_json::from_str(stored).unwrap();
            Reader::default()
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
        let events = [Event::KeyDown(Left, PLAIN, false), Event::Char('\u{f702}', PLAIN)];
        let input = read(&mut Reader::default(), &mut ButtonQueue::default(), &events);
        assert!(matches!(input.signals[..], [Signal::KeyDown(Press { key: Left, .. })]));
    }

    #[test]
    fn a_lost_focus_is_noticed_again_after_macos_has_moved_the_window() {
        let (reader, button_queue) = (&mut Reader::default(), &mut ButtonQueue::default());
        for _ in 0..2 {
            read(reader, button_queue, &[Event::KeyDown(Left, PLAIN, false), Event::Focus(false)]);
            assert!((0..FOCUS_GRACE).any(|_| read(reader, button_queue, &[]).lost_focus));
        }
    }

    #[test]
    fn a_click_ends_the_drag_whose_release_was_never_reported() {
        let down = Signal::MouseDown(MouseButton::Left, Vec2::ZERO);
        let input =
            read(&mut Reader::default(), &mut ButtonQueue::default(), &[Event::Mouse(down); 2]);
        assert_eq!(input.signals, [down, Signal::MouseUp(MouseButton::Left), down]);
    }
}
