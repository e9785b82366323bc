//! The options menu. Each change is saved as it is made.

use macroquad::input::KeyCode;

use crate::app::gfx::{Area, Ink, SCREEN};
use crate::app::input::bindings::{ACTIONS, Bindings};
use crate::app::input::{Input, Nav, with_arrows};
use crate::app::saves::{MAX_VOLUME, Options, SPEEDS};
use crate::app::shell::{Next, Screen, Shell};
use crate::app::ui::{Cursor, Face, Panel, ROW};

/// A name, the value as text, and how to turn it down (-1) or up (1).
type Setting = (&'static str, fn(&Options) -> String, fn(&mut Options, i8));

/// The first rows. After them come a row for each of [`ACTIONS`], [`RESET_KEYS`] and [`BACK`].
const SETTINGS: [Setting; 6] = [
    ("sound volume", |all| all.effects.to_string(), |all, by| turn(&mut all.effects, by)),
    ("music volume", |all| all.music.to_string(), |all, by| turn(&mut all.music, by)),
    ("screen shake", |all| switch(all.shake), |all, _| all.shake ^= true),
    ("game speed", |all| format!("{:.0}%", all.pace() * 100.0), change_speed),
    ("best run ghost", |all| switch(all.ghost), |all, _| all.ghost ^= true),
    ("up also jumps", |all| switch(all.bindings.up_jumps), |all, _| all.bindings.up_jumps ^= true),
];
const FIRST_KEY: usize = SETTINGS.len();
const RESET_KEYS: usize = FIRST_KEY + ACTIONS.len();
const BACK: usize = RESET_KEYS + 1;

fn switch(is_on: bool) -> String {
    if is_on { "on" } else { "off" }.into()
}

fn turn(volume: &mut u8, by: i8) {
    *volume = MAX_VOLUME.min(*volume).saturating_add_signed(by).min(MAX_VOLUME);
}

fn change_speed(options: &mut Options, by: i8) {
    let index = SPEEDS.partition_point(|&speed| speed < options.speed);
    options.speed = SPEEDS[index.saturating_add_signed(by.into()).min(SPEEDS.len() - 1)];
}

#[derive(Default)]
pub struct OptionsMenu {
    cursor: Cursor,
    /// The action that the next key is for.
    listening: Option<usize>,
}

impl OptionsMenu {
    fn listen(&mut self, action: usize, shell: &mut Shell, input: &Input) {
        let Some(press) = input.presses.iter().find(|press| !press.repeat) else {
            // A gamepad has no key to give, but can still leave.
            self.listening = self.listening.filter(|_| !input.navs.contains(&Nav::Back));
            return;
        };
        self.listening = None;
        if Bindings::may_choose(press.key) {
            shell.change_options(|options| options.bindings.choose(action, press.key));
        } else if press.key != KeyCode::Escape {
            shell.notify("that key cannot be used: try a letter or a number other than H and R");
        }
    }
}

impl Screen for OptionsMenu {
    fn frame(&mut self, shell: &mut Shell, input: &Input) -> Next {
        if let Some(action) = self.listening {
            self.listen(action, shell, input);
            return Next::Stay;
        }
        match (self.cursor.steer(input, BACK + 1, &mut shell.sound), self.cursor.0) {
            (Some(Nav::Back), _) | (Some(_), BACK) => return Next::Back,
            (Some(nav), row @ ..FIRST_KEY) => shell
                .change_options(|all| SETTINGS[row].2(all, if nav == Nav::Left { -1 } else { 1 })),
            (Some(Nav::Confirm), RESET_KEYS) => {
                shell.change_options(|all| all.bindings = Bindings::default())
            }
            (Some(Nav::Confirm | Nav::Right), row) if row < RESET_KEYS => {
                self.listening = Some(row - FIRST_KEY)
            }
            _ => {}
        }
        Next::Stay
    }

    fn draw(&self, shell: &mut Shell) {
        let canvas = shell.display.canvas_of(SCREEN);
        canvas.fill(canvas.area(), Ink::Black);
        canvas.centred("options", 4, Ink::Yellow);
        let mut panel = Panel::default();
        for index in 0..=BACK {
            let (name, value) = match index {
                ..FIRST_KEY => (SETTINGS[index].0.into(), SETTINGS[index].1(&shell.options)),
                RESET_KEYS => ("reset the keys".into(), String::new()),
                BACK => ("back".into(), String::new()),
                _ => (
                    format!("key for {}", ACTIONS[index - FIRST_KEY].name),
                    with_arrows(&shell.options.bindings.name(index - FIRST_KEY)),
                ),
            };
            let chosen = match self.listening {
                Some(_) => "press a key".into(),
                None if index < FIRST_KEY => format!("← {value} →"),
                None => value.clone(),
            };
            let face = if index == self.cursor.0 {
                Face::Entry(Ink::Navy, [(name, Ink::White), (chosen, Ink::Yellow)])
            } else {
                Face::Entry(Ink::Black, [(name, Ink::Silver), (value, Ink::Blue)])
            };
            panel.add(Area::new(4, 14 + index as i32 * ROW, SCREEN.x - 8, ROW - 1), face, index);
        }
        panel.draw(canvas, None);
        shell.display.show();
    }
}
