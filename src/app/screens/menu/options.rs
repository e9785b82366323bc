//! The options menu. Each change is saved as it is made.

use macroquad::input::KeyCode;

use crate::app::gfx::{Area, Ink, SCREEN};
use crate::app::input::bindings::{ACTIONS, Bindings};
use crate::app::input::{Input, Nav};
use crate::app::saves::{MAX_VOLUME, Options, SPEEDS};
use crate::app::shell::{Next, Screen, Shell};
use crate::app::ui::{Cursor, Face, Panel, ROW};

#[derive(Clone, Copy)]
enum Row {
    Effects,
    Music,
    Shake,
    Speed,
    Ghost,
    UpJumps,
    /// An index into [`ACTIONS`].
    Key(usize),
    ResetKeys,
    Back,
}

#[rustfmt::skip]
const ROWS: [Row; 14] = [
    Row::Effects, Row::Music, Row::Shake, Row::Speed, Row::Ghost, Row::UpJumps, Row::Key(0),
    Row::Key(1), Row::Key(2), Row::Key(3), Row::Key(4), Row::Key(5), Row::ResetKeys, Row::Back,
];

impl Row {
    /// Its name and its value.
    fn text(self, options: &Options) -> (String, String) {
        let switch = |is_on| String::from(if is_on { "on" } else { "off" });
        let (name, value) = match self {
            Row::Effects => ("sound volume", options.effects.to_string()),
            Row::Music => ("music volume", options.music.to_string()),
            Row::Shake => ("screen shake", switch(options.shake)),
            Row::Speed => ("game speed", format!("{:.0}%", options.pace() * 100.0)),
            Row::Ghost => ("best run ghost", switch(options.ghost)),
            Row::UpJumps => ("up also jumps", switch(options.bindings.up_jumps)),
            Row::Key(action) => {
                let name = format!("key for {}", ACTIONS[action].name);
                return (name, options.bindings.shown(action));
            }
            Row::ResetKeys => ("reset the keys", String::new()),
            Row::Back => ("back", String::new()),
        };
        (name.into(), value)
    }

    /// Turns it down (-1) or up (1).
    fn adjust(self, options: &mut Options, step: i8) {
        let volume =
            |volume: u8| volume.min(MAX_VOLUME).saturating_add_signed(step).min(MAX_VOLUME);
        match self {
            Row::Effects => options.effects = volume(options.effects),
            Row::Music => options.music = volume(options.music),
            Row::Shake => options.shake ^= true,
            Row::Ghost => options.ghost ^= true,
            Row::UpJumps => options.bindings.up_jumps ^= true,
            Row::Speed => {
                let index = SPEEDS.partition_point(|&speed| speed < options.speed);
                options.speed =
                    SPEEDS[index.saturating_add_signed(step.into()).min(SPEEDS.len() - 1)];
            }
            Row::Key(_) | Row::ResetKeys | Row::Back => {}
        }
    }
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
        let mut is_taken = press.key == KeyCode::Escape;
        if !is_taken {
            shell.change_options(|options| is_taken = options.bindings.choose(action, press.key));
        }
        if !is_taken {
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
        let Some(nav) = self.cursor.steer(input, ROWS.len(), &mut shell.sound) else {
            return Next::Stay;
        };
        match (ROWS[self.cursor.0], nav) {
            (_, Nav::Back) | (Row::Back, _) => return Next::Back,
            (Row::Key(action), Nav::Confirm | Nav::Right) => self.listening = Some(action),
            (Row::ResetKeys, Nav::Confirm) => {
                shell.change_options(|options| options.bindings = Bindings::default())
            }
            (row, _) => shell.change_options(|options| {
                row.adjust(options, if nav == Nav::Left { -1 } else { 1 })
            }),
        }
        Next::Stay
    }

    fn draw(&self, shell: &mut Shell) {
        let canvas = shell.display.canvas_of(SCREEN);
        canvas.fill(canvas.area(), Ink::Black);
        canvas.centred("options", 4, Ink::Yellow);
        let mut panel = Panel::default();
        for (index, row) in ROWS.iter().enumerate() {
            let (name, value) = row.text(&shell.options);
            let chosen = match row {
                _ if self.listening.is_some() => "press a key".into(),
                Row::Key(_) | Row::ResetKeys | Row::Back => value.clone(),
                _ => format!("← {value} →"),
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
