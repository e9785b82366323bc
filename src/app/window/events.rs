//! Gathers a frame's input from the keyboard, the mouse, gamepads and the web page.

use macroquad::input::KeyCode;
use macroquad::miniquad::window::{screen_size, set_window_size};
use macroquad::window::set_fullscreen;

use crate::app::clock::Seconds;
use crate::app::context::Context;
use crate::app::input::{self, Input, InputEvent};
use crate::app::screens::Stack;

/// Going to or from full screen takes the focus away for up to this long.
const FULLSCREEN_FOCUS_LOSS: Seconds = 1.0;

#[derive(Default)]
pub struct Events {
    keyboard_and_mouse: input::Subscription,
    #[cfg(all(feature = "gamepad", not(target_arch = "wasm32")))]
    gamepads: input::gamepad::Gamepads,
    #[cfg(target_arch = "wasm32")]
    page: crate::app::web::Page,
    is_fullscreen: bool,
    fullscreen_toggled_at: Seconds,
    /// The window's size before it last went to full screen.
    windowed_size: (f32, f32),
}

impl Events {
    /// The input since the last frame. A web page is also told which `screens` are open, and its
    /// messages are acted on.
    #[cfg_attr(not(target_arch = "wasm32"), expect(unused_variables))]
    pub fn take(&mut self, ctx: &mut Context, screens: &mut Stack) -> Input {
        let mut input = self.keyboard_and_mouse.take(&ctx.options.bindings, &mut ctx.button_queue);
        #[cfg(all(feature = "gamepad", not(target_arch = "wasm32")))]
        self.gamepads.poll(&mut ctx.button_queue, &mut input);
        ctx.device = input.device.unwrap_or(ctx.device);
        if input.events.iter().any(|event| matches!(event, InputEvent::MouseMoved(_))) {
            ctx.mouse_moved_at = ctx.now;
        }
        #[cfg(target_arch = "wasm32")]
        self.page.exchange(screens, ctx, &mut input);
        ctx.tap_guard.filter(&mut input, ctx.device, ctx.now);
        // F11 and Alt+Enter toggle full screen.
        let is_toggle = |key, alt| key == KeyCode::F11 || (key == KeyCode::Enter && alt);
        if input.presses.iter().any(|press| !press.repeat && is_toggle(press.key, press.alt)) {
            (self.is_fullscreen, self.fullscreen_toggled_at) = (!self.is_fullscreen, ctx.now);
            // On Wayland (Weston), a window that leaves full screen keeps the screen's size, and
            // miniquad cannot resize it. X11 is used instead wherever `DISPLAY` is set.
            set_fullscreen(self.is_fullscreen);
            if self.is_fullscreen {
                self.windowed_size = screen_size();
            } else if cfg!(windows) {
                // There the window would keep the size of the screen.
                set_window_size(self.windowed_size.0 as u32, self.windowed_size.1 as u32);
            }
        }
        input.lost_focus &= ctx.now - self.fullscreen_toggled_at > FULLSCREEN_FOCUS_LOSS;
        input
    }
}
