//! What the keyboard and mouse did since the last frame, in the order in which it happened.

pub mod bindings;
#[cfg(any(feature = "gamepad", target_arch = "wasm32"))]
pub mod controls;
#[cfg(all(feature = "gamepad", not(target_arch = "wasm32")))]
pub mod gamepad;
pub mod pad;

use std::path::PathBuf;

use glam::Vec2;
use macroquad::input::utils::{register_input_subscriber, repeat_all_miniquad_input};
use macroquad::input::{self as mq, KeyCode, MouseButton};
use macroquad::miniquad::window::dpi_scale;
use macroquad::miniquad::{EventHandler, KeyMods};
use snap8::sim::Buttons;

use bindings::Bindings;
use pad::{Holder, Pad};

/// A key going down.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Press {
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

/// One frame's input. The game's buttons go to the [`Pad`] instead.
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
    pub lost_focus: bool,
    /// Whether the window's close button was pressed.
    pub wants_to_quit: bool,
    pub dropped_file: Option<PathBuf>,
}

impl Input {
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

/// Frames without the focus before it counts as lost. Desktops take it briefly as they hand it over.
const FOCUS_GRACE: u32 = 6;

/// A subscription to the window's events.
pub struct Subscription {
    subscriber: usize,
    /// Frames for which the window has not had the focus.
    unfocused: Option<u32>,
}

impl Default for Subscription {
    fn default() -> Subscription {
        mq::prevent_quit();
        Subscription { subscriber: register_input_subscriber(), unfocused: None }
    }
}

impl Subscription {
    pub fn take(&mut self, bindings: &Bindings, pad: &mut Pad) -> Input {
        self.unfocused = self.unfocused.map(|frames| frames.saturating_add(1));
        let input = Input {
            mouse: Vec2::from(mq::mouse_position()) * dpi_scale(),
            is_dragging: mq::is_mouse_button_down(MouseButton::Left),
            lost_focus: self.unfocused == Some(FOCUS_GRACE),
            wants_to_quit: mq::is_quit_requested(),
            dropped_file: mq::get_dropped_files().into_iter().find_map(|file| file.path),
            ..Input::default()
        };
        let mut listener = Listener { input, bindings, pad, unfocused: &mut self.unfocused };
        repeat_all_miniquad_input(&mut listener, self.subscriber);
        listener.input
    }
}

struct Listener<'a> {
    input: Input,
    bindings: &'a Bindings,
    pad: &'a mut Pad,
    unfocused: &'a mut Option<u32>,
}

impl EventHandler for Listener<'_> {
    fn update(&mut self) {}

    fn draw(&mut self) {}

    fn key_down_event(&mut self, key: KeyCode, mods: KeyMods, repeat: bool) {
        // X11 misses a release made in another window, and calls the next press a repeat.
        let repeat = repeat && self.pad.is_held(Holder(key as u32));
        let (KeyMods { shift, alt, .. }, buttons) = (mods, self.bindings.buttons(key));
        let press = Press { key, ctrl: mods.ctrl || mods.logo, shift, alt, repeat, buttons };
        self.pad.press(Holder(key as u32), buttons);
        self.input.presses.push(press);
        self.input.signals.push(Signal::KeyDown(press));
        self.input.navs.extend(nav(press));
    }

    fn key_up_event(&mut self, key: KeyCode, _: KeyMods) {
        self.pad.release(Holder(key as u32));
        self.input.signals.push(Signal::KeyUp(key));
    }

    fn char_event(&mut self, character: char, mods: KeyMods, _: bool) {
        // Ctrl with Alt is how Windows reports AltGr.
        if !character.is_control() && !mods.logo && (!mods.ctrl || mods.alt) {
            self.input.signals.push(Signal::Typed(character));
        }
    }

    fn mouse_button_down_event(&mut self, button: MouseButton, x: f32, y: f32) {
        self.input.clicks.push((button, Vec2::new(x, y)));
        self.input.signals.push(Signal::MouseDown(button, Vec2::new(x, y)));
    }

    fn mouse_button_up_event(&mut self, button: MouseButton, _: f32, _: f32) {
        self.input.signals.push(Signal::MouseUp(button));
    }

    fn mouse_motion_event(&mut self, x: f32, y: f32) {
        self.input.signals.push(Signal::MouseMoved(Vec2::new(x, y)));
    }

    fn mouse_wheel_event(&mut self, _: f32, y: f32) {
        self.input.signals.push(Signal::Wheel(y));
    }

    /// Also sent when the window loses focus. Releases made elsewhere will not arrive.
    fn window_minimized_event(&mut self) {
        *self.pad = Pad::default();
        self.unfocused.get_or_insert(0);
    }

    fn window_restored_event(&mut self) {
        *self.unfocused = None;
    }
}

fn nav(press: Press) -> Option<Nav> {
    let buttons = press.buttons;
    match press.key {
        _ if press.alt || press.ctrl => None,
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
