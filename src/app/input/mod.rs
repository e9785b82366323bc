//! Input from the keyboard, the mouse, gamepads and touch. `window::Events` gathers it once a
//! frame.
//!
//! It leaves by two routes. An [`Input`] lists what happened in this frame, for menus and
//! shortcuts. The game's buttons (left, jump and so on) go into a [`ButtonQueue`], which hands them
//! out tick by tick, since a frame may run no tick or several.
//!
//! Read this file, then `button_queue` and `bindings` (which key is which button). `reader` and
//! `layout` even out the differences between systems and keyboards, `controls` and `gamepad` serve
//! the other devices, `prompts` names the controls in hints, and `tap_guard` drops the second tap
//! of a double tap.

pub mod bindings;
pub mod button_queue;
pub mod controls;
#[cfg(all(feature = "gamepad", not(target_arch = "wasm32")))]
pub mod gamepad;
pub mod layout;
mod prompts;
mod reader;
mod tap_guard;

use std::path::PathBuf;

use glam::Vec2;
use macroquad::input::utils::{register_input_subscriber, repeat_all_miniquad_input};
use macroquad::input::{self as mq, KeyCode, MouseButton};
use macroquad::miniquad::window::{dpi_scale, dropped_file_path};
use snap8::sim::Buttons;

use bindings::Bindings;
use button_queue::ButtonQueue;
pub use prompts::{Device, Prompts, with_arrows};
use reader::{EventCollector, InputReader};
pub use tap_guard::TapGuard;

/// A key going down.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct KeyPress {
    /// The key, by the label printed on it and not by its position: see [`layout`].
    pub key: KeyCode,
    /// Ctrl, or Command on a Mac.
    pub ctrl: bool,
    pub shift: bool,
    pub alt: bool,
    /// Whether the key was already down and is repeating.
    pub repeat: bool,
    /// The game's buttons that the key is bound to.
    pub buttons: Buttons,
}

/// A menu navigation command, from any device.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Nav {
    Up,
    Down,
    Left,
    Right,
    Confirm,
    Back,
}

/// One event of the keyboard or the mouse. Positions are in window pixels.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum InputEvent {
    KeyDown(KeyPress),
    KeyUp(KeyCode),
    Typed(char),
    MouseMoved(Vec2),
    MouseDown(MouseButton, Vec2),
    MouseUp(MouseButton),
    /// Away from the user is positive. Systems disagree on the unit.
    Wheel(f32),
}

/// One frame's input. The game's buttons go to the [`ButtonQueue`] instead.
#[derive(Debug, Default)]
pub struct Input {
    pub presses: Vec<KeyPress>,
    /// The menu commands, from every device.
    pub navs: Vec<Nav>,
    /// All the events in order, for a screen to which the order of a key and a click matters.
    pub events: Vec<InputEvent>,
    /// Mouse buttons that went down, and where, in window pixels.
    pub clicks: Vec<(MouseButton, Vec2)>,
    /// Where the mouse is now, in window pixels.
    pub mouse: Vec2,
    /// Whether the left button is down.
    pub is_dragging: bool,
    /// The device on which something was pressed, if anything was.
    pub device: Option<Device>,
    /// Whether play should stop, because the window lost the focus or a gamepad was unplugged.
    pub lost_focus: bool,
    /// Whether the window's close button was pressed.
    pub wants_to_quit: bool,
    pub dropped_file: Option<PathBuf>,
}

impl Input {
    /// Records a key press in `presses` and `events`, and in `navs` if it is a menu command.
    pub fn press(&mut self, press: KeyPress) {
        self.presses.push(press);
        self.events.push(InputEvent::KeyDown(press));
        self.navs.extend(nav(press));
    }

    /// Whether `key` was newly pressed.
    pub fn pressed(&self, key: KeyCode) -> bool {
        self.presses.iter().any(|press| press.key == key && !press.repeat)
    }

    /// Whether a menu command was newly given. A key that is held and repeating gives none.
    pub fn has_fresh_nav(&self) -> bool {
        let repeats = self.presses.iter().filter(|press| press.repeat && nav(**press).is_some());
        self.navs.len() > repeats.count()
    }

    /// Where the left button went down in this frame.
    pub fn click(&self) -> Option<Vec2> {
        self.clicks.iter().find(|click| click.0 == MouseButton::Left).map(|click| click.1)
    }

    /// The presses that may be shortcuts during play. A key that is bound to one of the game's
    /// buttons is never also a shortcut.
    pub fn shortcuts(&self) -> impl Iterator<Item = &KeyPress> {
        self.presses.iter().filter(|press| press.buttons == Buttons::NONE)
    }
}

/// Receives the keyboard's and the mouse's events from miniquad, the window library under
/// macroquad.
pub struct Subscription {
    /// The id that macroquad gave this subscription.
    subscriber: usize,
    reader: InputReader,
    /// On Windows, the dropped file that was seen in the last frame.
    last_drop: Option<PathBuf>,
}

impl Default for Subscription {
    fn default() -> Subscription {
        mq::prevent_quit();
        let mut reader = InputReader::default();
        // X11 sends a key's character just before its press, and other systems just after.
        let has_x11 = std::env::var_os("DISPLAY").is_some_and(|name| !name.is_empty());
        reader.chars_come_first = cfg!(target_os = "linux") && has_x11;
        Subscription { subscriber: register_input_subscriber(), reader, last_drop: None }
    }
}

impl Subscription {
    /// Returns what has happened since the last call, and feeds the game's buttons to
    /// `button_queue`.
    pub fn take(&mut self, bindings: &Bindings, button_queue: &mut ButtonQueue) -> Input {
        let mut events = EventCollector::default();
        repeat_all_miniquad_input(&mut events, self.subscriber);
        Input {
            mouse: Vec2::from(mq::mouse_position()) * dpi_scale(),
            wants_to_quit: mq::is_quit_requested(),
            dropped_file: self.dropped_file(),
            ..self.reader.read(&events.0, mq::is_mouse_button_down, bindings, button_queue)
        }
    }

    fn dropped_file(&mut self) -> Option<PathBuf> {
        if cfg!(windows) {
            // On Windows miniquad sends no event for a drop, and only stores the newest path. So
            // poll that, which misses the same file dropped twice running. Dropping a folder there
            // ends the program inside miniquad, which cannot be prevented from here.
            let newest = dropped_file_path(0);
            let last = std::mem::replace(&mut self.last_drop, newest.clone());
            return newest.filter(|path| Some(path) != last.as_ref());
        }
        // On X11 this needs a file manager that offers the plain path.
        mq::get_dropped_files().into_iter().find_map(|file| file.path)
    }
}

/// The menu command of a key press. The arrows, Enter and Esc keep their meaning in menus,
/// whichever of the game's buttons they are bound to.
fn nav(press: KeyPress) -> Option<Nav> {
    let buttons = press.buttons;
    match press.key {
        _ if press.alt || press.ctrl => None,
        KeyCode::Up => Some(Nav::Up),
        KeyCode::Down => Some(Nav::Down),
        KeyCode::Left => Some(Nav::Left),
        KeyCode::Right => Some(Nav::Right),
        _ if buttons.has(Buttons::UP) => Some(Nav::Up),
        _ if buttons.has(Buttons::DOWN) => Some(Nav::Down),
        _ if buttons.has(Buttons::LEFT) => Some(Nav::Left),
        _ if buttons.has(Buttons::RIGHT) => Some(Nav::Right),
        _ if press.repeat => None,
        KeyCode::Escape => Some(Nav::Back),
        KeyCode::Enter | KeyCode::KpEnter => Some(Nav::Confirm),
        _ => (buttons != Buttons::NONE).then_some(Nav::Confirm),
    }
}
