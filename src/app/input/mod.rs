//! What the keyboard and mouse did since the last frame, in the order in which it happened.

pub mod bindings;
pub mod button_queue;
pub mod controls;
#[cfg(all(feature = "gamepad", not(target_arch = "wasm32")))]
pub mod gamepad;
pub mod layout;
mod prompts;
mod reader;

use std::path::PathBuf;

use glam::Vec2;
use macroquad::input::utils::{register_input_subscriber, repeat_all_miniquad_input};
use macroquad::input::{self as mq, KeyCode, MouseButton};
use macroquad::miniquad::window::{dpi_scale, dropped_file_path};
use snap8::sim::Buttons;

use bindings::Bindings;
use button_queue::ButtonQueue;
pub use prompts::{Device, Prompts, with_arrows};
use reader::{Collector, Reader};

/// A key going down.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Press {
    /// The label on it: see [`layout`].
    pub key: KeyCode,
    /// Ctrl, or Command on a Mac.
    pub ctrl: bool,
    pub shift: bool,
    pub alt: bool,
    /// Whether the key was already down and is repeating.
    pub repeat: bool,
    /// The game's buttons that the key holds.
    pub buttons: Buttons,
}

/// A move in a menu, from any device.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Nav {
    Up,
    Down,
    Left,
    Right,
    Confirm,
    Back,
}

/// One thing that a key or the mouse did. Places are in window pixels.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Signal {
    KeyDown(Press),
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
    pub presses: Vec<Press>,
    pub navs: Vec<Nav>,
    /// Everything, for a screen to which the order of a key and a click matters.
    pub signals: Vec<Signal>,
    /// Mouse buttons that went down, and where, in window pixels.
    pub clicks: Vec<(MouseButton, Vec2)>,
    /// Where the mouse is now, in window pixels.
    pub mouse: Vec2,
    /// Whether the left button is down.
    pub is_dragging: bool,
    /// The device on which something was pressed, if anything was.
    pub device: Option<Device>,
    pub lost_focus: bool,
    /// Whether the window's close button was pressed.
    pub wants_to_quit: bool,
    pub dropped_file: Option<PathBuf>,
}

impl Input {
    /// Adds a press to each list that it belongs in.
    pub fn press(&mut self, press: Press) {
        self.presses.push(press);
        self.signals.push(Signal::KeyDown(press));
        self.navs.extend(nav(press));
    }

    /// Whether `key` was newly pressed.
    pub fn pressed(&self, key: KeyCode) -> bool {
        self.presses.iter().any(|press| press.key == key && !press.repeat)
    }

    /// Where the left button went down in this frame.
    pub fn click(&self) -> Option<Vec2> {
        self.clicks.iter().find(|click| click.0 == MouseButton::Left).map(|click| click.1)
    }

    /// The presses that may be shortcuts during play: a key that the player has given to a
    /// button is that button and nothing else.
    pub fn shortcuts(&self) -> impl Iterator<Item = &Press> {
        self.presses.iter().filter(|press| press.buttons == Buttons::NONE)
    }
}

/// A subscription to the window's events.
pub struct Subscription {
    subscriber: usize,
    reader: Reader,
    last_drop: Option<PathBuf>,
}

impl Default for Subscription {
    fn default() -> Subscription {
        mq::prevent_quit();
        let mut reader = Reader::default();
        let has_x11 = std::env::var_os("DISPLAY").is_some_and(|name| !name.is_empty());
        reader.chars_come_first = cfg!(target_os = "linux") && has_x11;
        Subscription { subscriber: register_input_subscriber(), reader, last_drop: None }
    }
}

impl Subscription {
    pub fn take(&mut self, bindings: &Bindings, button_queue: &mut ButtonQueue) -> Input {
        let mut events = Collector::default();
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
            // Windows sends no event: the newest drop is only kept.
            let newest = dropped_file_path(0);
            let last = std::mem::replace(&mut self.last_drop, newest.clone());
            return newest.filter(|path| Some(path) != last.as_ref());
        }
        mq::get_dropped_files().into_iter().find_map(|file| file.path)
    }
}

/// The arrows, Enter and Esc work every menu, whatever buttons they have been given to.
fn nav(press: Press) -> Option<Nav> {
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
