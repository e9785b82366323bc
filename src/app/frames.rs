//! The main loop: input, then the ticks that are due, then drawing.

use std::process::ExitCode;

use macroquad::input::{KeyCode, get_dropped_files, is_quit_requested, prevent_quit};
use macroquad::miniquad::date;
use macroquad::window::{next_frame, set_fullscreen};

use super::clock::{Clock, Seconds};
use super::input::{Events, Input};
use super::screens::play::Play;
use super::window::capture::Capture;
use super::{IN_BROWSER, Next, Screen, Shell};

/// Going to or from full screen takes the focus away for up to this long.
const FULLSCREEN_SWITCH: Seconds = 1.0;

pub struct Frames {
    /// The last one is shown.
    screens: Vec<Box<dyn Screen>>,
    shell: Shell,
    clock: Clock,
    events: Events,
    capture: Capture,
    is_fullscreen: bool,
    switched_at: Seconds,
    #[cfg(all(feature = "gamepad", not(target_arch = "wasm32")))]
    gamepads: super::input::gamepad::Gamepads,
    #[cfg(target_arch = "wasm32")]
    page: super::web::Page,
}

impl Frames {
    pub fn new(first: Box<dyn Screen>, hitboxes: bool) -> Frames {
        Frames {
            screens: vec![first],
            shell: Shell::new(date::now(), hitboxes),
            clock: Clock::new(date::now()),
            events: Events::new(),
            capture: Capture::default(),
            is_fullscreen: false,
            switched_at: 0.0,
            #[cfg(all(feature = "gamepad", not(target_arch = "wasm32")))]
            gamepads: super::input::gamepad::Gamepads::new(),
            #[cfg(target_arch = "wasm32")]
            page: super::web::Page::default(),
        }
    }

    pub async fn run(mut self) -> ExitCode {
        prevent_quit();
        while self.frame().is_some() {
            next_frame().await;
        }
        self.capture.finish(&mut self.shell);
        if self.shell.has_failed { ExitCode::FAILURE } else { ExitCode::SUCCESS }
    }

    /// One drawn frame. `None` once the last screen has gone.
    fn frame(&mut self) -> Option<()> {
        let pace = self.screens.last()?.pace(&self.shell);
        // A browser paces the frames itself, and cannot sleep.
        if !IN_BROWSER {
            std::thread::sleep(std::time::Duration::from_secs_f64(
                self.clock.time_to_sleep(date::now(), pace),
            ));
        }
        self.shell.now = date::now();
        self.shell.frame_rate = self.clock.frame_rate();
        self.shell.can_go_back = self.screens.len() > 1;

        let mut input = self.events.take(&self.shell.options.bindings, &mut self.shell.pad);
        #[cfg(all(feature = "gamepad", not(target_arch = "wasm32")))]
        self.gamepads.poll(&mut self.shell.pad, &mut input);
        #[cfg(target_arch = "wasm32")]
        self.serve_page(&mut input);
        self.switch_fullscreen(&mut input);
        let next = self.screens.last_mut()?.frame(&mut self.shell, &input);
        self.go(if is_quit_requested() { Next::Quit } else { next });
        self.open_dropped_file();

        let screen = self.screens.last_mut()?;
        for _ in 0..self.clock.advance(self.shell.now, pace) {
            let buttons = self.shell.pad.take();
            screen.tick(&mut self.shell, buttons);
        }
        screen.draw(&mut self.shell);
        self.capture.frame(&mut self.shell, &input);
        self.shell.draw_notice();
        self.shell.sound.update();
        Some(())
    }

    /// What the page opens goes straight over the title, unless a screen has work to ask about.
    #[cfg(target_arch = "wasm32")]
    fn serve_page(&mut self, input: &mut Input) {
        if let Some(next) = self.page.exchange(&self.screens, &mut self.shell, input) {
            self.go(Next::Quit);
            if self.screens.len() == 1 {
                self.go(next);
            }
        }
    }

    fn switch_fullscreen(&mut self, input: &mut Input) {
        let is_switch = |key, alt| key == KeyCode::F11 || (key == KeyCode::Enter && alt);
        if input.presses.iter().any(|press| !press.repeat && is_switch(press.key, press.alt)) {
            self.is_fullscreen = !self.is_fullscreen;
            self.switched_at = self.shell.now;
            set_fullscreen(self.is_fullscreen);
        }
        input.lost_focus &= self.shell.now - self.switched_at > FULLSCREEN_SWITCH;
    }

    fn open_dropped_file(&mut self) {
        let Some(path) = get_dropped_files().into_iter().find_map(|file| file.path) else { return };
        match Play::dropped(path) {
            Ok(play) => self.go(Next::Push(Box::new(play))),
            Err(error) => self.shell.warn(&error.to_string()),
        }
    }

    fn go(&mut self, next: Next) {
        let (kept, added) = match next {
            Next::Stay => return,
            Next::Push(screen) => (self.screens.len(), Some(screen)),
            Next::Replace(screen) => (self.screens.len().saturating_sub(1), Some(screen)),
            Next::Back => (self.screens.len().saturating_sub(1), None),
            Next::Quit => {
                let objector = self.screens.iter_mut().rposition(|screen| !screen.may_close());
                (objector.map_or(0, |index| index + 1), None)
            }
        };
        // A page stays open, on the title.
        let kept = kept.max(IN_BROWSER.into());
        for mut screen in self.screens.drain(kept..).rev() {
            screen.close(&mut self.shell);
        }
        self.screens.extend(added);
        self.shell.pad.settle();
    }
}
