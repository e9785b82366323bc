//! The tuning panel: the header's numbers, abilities, words and theme, and the level's size.

use glam::{IVec2, ivec2};
use macroquad::input::KeyCode;
use snap8::collide::{PX, Sub};
use snap8::edit::{self, Edit};
use snap8::level::{Ability, Pixels, Theme, Tuning};

use super::action::Action;
use super::pointer::with_side_moved;
use super::{Editor, Mode};
use crate::app::gfx::{Area, CHAR, Ink, columns_in, text_width, wrap};
use crate::app::input::Press;
use crate::app::ui::{BUTTON, Face, Panel, button_width};

/// In canvas pixels.
pub const WIDTH: i32 = 100;
const MARGIN: i32 = 4;
const INNER: i32 = WIDTH - 2 * MARGIN;

/// A number with a slider. Its buttons can go beyond the slider's end.
struct Dial {
    key: &'static str,
    value: fn(&Tuning) -> Sub,
    /// Coarse, because the solver's work grows with the number of places a player can be.
    step: Sub,
    end: Sub,
}

const DIALS: [Dial; 3] = [
    Dial { key: "gravity", value: |tuning| tuning.gravity, step: PX / 16, end: PX },
    Dial { key: "run-speed", value: |tuning| tuning.run_speed, step: PX / 8, end: 4 * PX },
    Dial { key: "jump-speed", value: |tuning| tuning.jump_speed, step: PX / 8, end: 8 * PX },
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Setting {
    /// An index into [`DIALS`].
    Slider(usize),
    /// The same, and a number of steps.
    Nudge(usize, i32),
    Ability(Ability),
    Theme(Theme),
    /// A header key that holds words.
    Type(&'static str),
    /// A side of the grid, and the cells to add there.
    Grow(IVec2, i32),
}

impl Setting {
    pub fn tip(self) -> &'static str {
        match self {
            Setting::Slider(_) | Setting::Nudge(..) => {
                "In pixels a tick. The arc and the solver follow as it changes"
            }
            Setting::Ability(_) => "What the player may do besides running and jumping",
            Setting::Theme(_) => "The look and the music",
            Setting::Type(_) => "Shown as the level begins. Click, type, then Enter",
            Setting::Grow(..) => {
                "Adds or cuts at the right or the top. The handles resize any side"
            }
        }
    }
}

/// A header value that is being typed.
pub struct Typing {
    key: &'static str,
    /// With the trailing spaces that the level does not keep.
    text: String,
}

impl Editor {
    /// Opens or closes the panel, keeping the level in the middle of what is left.
    pub(super) fn show_settings(&mut self, shows: bool) {
        self.relayout(|editor| editor.shows_settings = shows);
    }

    fn value_of(&self, key: &str) -> String {
        self.draft.level().get(key).unwrap_or_default()
    }

    pub(super) fn change(&mut self, setting: Setting) {
        let result = match setting {
            Setting::Slider(_) => Ok(()),
            Setting::Nudge(index, steps) => {
                let dial = &DIALS[index];
                let value = (dial.value)(self.draft.level().tuning()) + steps * dial.step;
                self.draft.apply(Edit::Set(dial.key, &Pixels(value.max(0)).to_string()))
            }
            Setting::Ability(ability) => {
                let abilities = self.draft.level().tuning().abilities.toggled(ability);
                self.draft.apply(Edit::Set("abilities", &abilities.to_string()))
            }
            Setting::Theme(theme) => self.draft.apply(Edit::Set("theme", theme.name())),
            Setting::Type(key) => {
                self.mode = Mode::Typing(Typing { key, text: self.value_of(key) });
                Ok(())
            }
            Setting::Grow(side, cells) => {
                self.deselect();
                let whole = edit::Area::of(self.draft.level());
                self.draft.apply(Edit::Resize(with_side_moved(whole, side, side * cells)))
            }
        };
        self.report(result);
    }

    /// Moves a slider's knob to `along`, from 0 to 1.
    pub(super) fn move_slider(&mut self, index: usize, along: f32) {
        let Dial { key, value, step, end } = DIALS[index];
        let wanted = (along.clamp(0.0, 1.0) * (end / step) as f32).round() as Sub * step;
        if wanted != value(self.draft.level().tuning()) {
            let result = self.draft.revise(Edit::Set(key, &Pixels(wanted).to_string()));
            self.report(result);
        }
    }

    /// Changes the words that are being typed, and the level with them.
    pub(super) fn retype(&mut self, change: impl FnOnce(&mut String)) {
        if let Mode::Typing(Typing { key, text }) = &mut self.mode {
            change(text);
            let result = self.draft.revise(Edit::Set(key, text));
            self.report(result);
        }
    }

    pub(super) fn take_typing_key(&mut self, press: Press) {
        match press.key {
            KeyCode::Backspace if press.ctrl => self.retype(String::clear),
            KeyCode::Backspace => self.retype(|text| _ = text.pop()),
            KeyCode::Enter | KeyCode::KpEnter | KeyCode::Tab => self.finish_gesture(),
            KeyCode::Escape => {
                self.draft.cancel();
                self.mode = Mode::Ready;
            }
            _ => {}
        }
    }

    pub(super) fn settings_panel(&self, area: Area) -> Panel<Action> {
        let mut form = Form { panel: Panel::new(area, Ink::Navy), y: MARGIN };
        for (index, dial) in DIALS.iter().enumerate() {
            form.dial(index, (dial.value)(self.draft.level().tuning()));
        }
        let (abilities, theme) =
            (self.draft.level().tuning().abilities, self.draft.level().theme());
        let ability = |&each: &Ability| (each.name(), Setting::Ability(each), abilities.has(each));
        form.choices("abilities", Ability::ALL.iter().map(ability));
        let theme = |&each: &Theme| (each.name(), Setting::Theme(each), each == theme);
        form.choices("theme", Theme::ALL.iter().map(theme));
        form.size(edit::Area::of(self.draft.level()).size());
        for (key, rows) in [("name", 1), ("hint", 3)] {
            match &self.mode {
                Mode::Typing(typing) if typing.key == key => {
                    form.text_box(key, &format!("{}_", typing.text), rows, true)
                }
                _ => form.text_box(key, &self.value_of(key), rows, false),
            }
        }
        form.panel
    }
}

/// The settings panel, being filled from the top.
struct Form {
    panel: Panel<Action>,
    y: i32,
}

impl Form {
    fn heading(&mut self, text: &str) {
        self.panel.label(text, MARGIN, self.y, Ink::Lavender);
        self.y += CHAR.y;
    }

    fn button(&mut self, text: &str, x: i32, setting: Setting) {
        self.panel.button(text, &mut ivec2(x, self.y), Action::Change(setting));
    }

    fn dial(&mut self, index: usize, value: Sub) {
        let (dial, number) = (&DIALS[index], Pixels(value).to_string());
        self.panel.label(&number, WIDTH - MARGIN - text_width(&number), self.y, Ink::White);
        self.heading(dial.key);
        self.button("-", MARGIN, Setting::Nudge(index, -1));
        self.button("+", WIDTH - MARGIN - 7, Setting::Nudge(index, 1));
        let (track, knob) =
            (Area::new(MARGIN + 10, self.y, INNER - 20, BUTTON), value as f32 / dial.end as f32);
        self.panel.add(track, Face::Slider(knob.min(1.0)), Action::Change(Setting::Slider(index)));
        self.y += BUTTON + 3;
    }

    /// Buttons, each with its name and whether it is on, in as many rows as they need.
    fn choices(&mut self, title: &str, all: impl Iterator<Item = (&'static str, Setting, bool)>) {
        self.heading(title);
        let mut at = ivec2(MARGIN, self.y);
        for (name, setting, is_on) in all {
            // Shortened so that the usual abilities fit on one row.
            let text = name.replace("wall-jump", "wall");
            if at.x + button_width(&text) > WIDTH - MARGIN {
                at = ivec2(MARGIN, at.y + BUTTON + 1);
            }
            self.panel.button(&text, &mut at, Action::Change(setting)).is_lit = is_on;
        }
        self.y = at.y + BUTTON + 3;
    }

    fn size(&mut self, size: IVec2) {
        let sides =
            [("width", IVec2::X, size.x, MARGIN), ("height", IVec2::NEG_Y, size.y, WIDTH / 2)];
        for (name, _, _, x) in sides {
            self.panel.label(name, x, self.y, Ink::Lavender);
        }
        self.y += CHAR.y;
        for (_, side, cells, x) in sides {
            let number = cells.to_string();
            self.button("-", x, Setting::Grow(side, -1));
            self.panel.label(&number, x + 17 - text_width(&number) / 2, self.y + 2, Ink::White);
            self.button("+", x + 28, Setting::Grow(side, 1));
        }
        self.y += BUTTON + 3;
    }

    /// Shows the start of a long text, or its end while it is typed.
    fn text_box(&mut self, key: &'static str, text: &str, rows: usize, is_typed: bool) {
        self.heading(key);
        let mut lines = wrap(text, columns_in(INNER - 3));
        if is_typed {
            lines.drain(..lines.len().saturating_sub(rows));
        }
        lines.truncate(rows);
        let area = Area::new(MARGIN, self.y, INNER, rows as i32 * CHAR.y + 2);
        self.panel.add(area, Face::TextBox(lines), Action::Change(Setting::Type(key))).is_lit =
            is_typed;
        self.y += area.size.y + 3;
    }
}
