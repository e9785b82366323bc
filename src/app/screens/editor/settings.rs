//! The tuning panel: the header's numbers, abilities, words and theme, and the level's size.

use glam::{IVec2, ivec2};
use macroquad::input::KeyCode;
use snap8::collide::{PX, Sub};
use snap8::edit::{self, Edit};
use snap8::level::{Pixels, Tuning};

use super::Editor;
use super::action::Action;
use super::pointer::with_side_moved;
use super::sheet::{BUTTON, Face, Sheet};
use crate::app::gfx::{Area, CHAR, Ink, text_width, wrap};
use crate::app::input::Press;

/// In canvas pixels.
pub const WIDTH: i32 = 100;
const MARGIN: i32 = 4;
const INNER: i32 = WIDTH - 2 * MARGIN;

const ABILITIES: [&str; 3] = ["wall-jump", "dash", "air-jump"];
const THEMES: [&str; 3] = ["meadow", "works", "summit"];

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
    Slide(usize),
    /// The same, and a number of steps.
    Nudge(usize, i32),
    Ability(&'static str),
    Theme(&'static str),
    /// A header key that holds words.
    Type(&'static str),
    /// A side of the grid, and the cells to add there.
    Grow(IVec2, i32),
}

impl Setting {
    pub fn tip(self) -> &'static str {
        match self {
            Setting::Slide(_) | Setting::Nudge(..) => {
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

    fn has_ability(&self, ability: &str) -> bool {
        self.value_of("abilities").contains(ability)
    }

    pub(super) fn change(&mut self, setting: Setting) {
        let result = match setting {
            Setting::Slide(_) => Ok(()),
            Setting::Nudge(index, steps) => {
                let dial = &DIALS[index];
                let value = (dial.value)(self.draft.level().tuning()) + steps * dial.step;
                self.draft.apply(Edit::Set(dial.key, &Pixels(value.max(0)).to_string()))
            }
            Setting::Ability(toggled) => {
                let kept = ABILITIES
                    .into_iter()
                    .filter(|&name| self.has_ability(name) != (name == toggled));
                self.draft.apply(Edit::Set("abilities", &kept.collect::<Vec<_>>().join(", ")))
            }
            Setting::Theme(name) => self.draft.apply(Edit::Set("theme", name)),
            Setting::Type(key) => {
                self.typing = Some(Typing { key, text: self.value_of(key) });
                Ok(())
            }
            Setting::Grow(side, cells) => {
                self.selection = None;
                let whole = edit::Area::of(self.draft.level());
                self.draft.apply(Edit::Resize(with_side_moved(whole, side, side * cells)))
            }
        };
        self.report(result);
    }

    /// Moves a slider's knob to `along`, from 0 to 1.
    pub(super) fn slide(&mut self, index: usize, along: f32) {
        let Dial { key, value, step, end } = DIALS[index];
        let wanted = (along.clamp(0.0, 1.0) * (end / step) as f32).round() as Sub * step;
        if wanted != value(self.draft.level().tuning()) {
            let result = self.draft.revise(Edit::Set(key, &Pixels(wanted).to_string()));
            self.report(result);
        }
    }

    /// Changes the words that are being typed, and the level with them.
    pub(super) fn retype(&mut self, change: impl FnOnce(&mut String)) {
        if let Some(Typing { key, text }) = &mut self.typing {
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
                self.typing = None;
            }
            _ => {}
        }
    }

    pub(super) fn settings_sheet(&self, area: Area) -> Sheet {
        let mut panel = Panel { sheet: Sheet::new(area, Ink::Navy), y: MARGIN };
        for (index, dial) in DIALS.iter().enumerate() {
            panel.dial(index, (dial.value)(self.draft.level().tuning()));
        }
        panel.choices("abilities", ABILITIES, Setting::Ability, |name| self.has_ability(name));
        panel.choices("theme", THEMES, Setting::Theme, |name| self.value_of("theme") == name);
        panel.size(edit::Area::of(self.draft.level()).size());
        for (key, rows) in [("name", 1), ("hint", 3)] {
            let typed = self.typing.as_ref().filter(|typing| typing.key == key);
            let text = typed.map_or_else(|| self.value_of(key), |typing| typing.text.clone() + "_");
            panel.field(key, &text, rows, typed.is_some());
        }
        panel.sheet
    }
}

/// The panel, being filled from the top.
struct Panel {
    sheet: Sheet,
    y: i32,
}

impl Panel {
    fn heading(&mut self, text: &str) {
        self.sheet.label(text, MARGIN, self.y, Ink::Lavender);
        self.y += CHAR.y;
    }

    fn button(&mut self, text: &str, x: i32, setting: Setting) {
        self.sheet.button(text, &mut ivec2(x, self.y), Action::Change(setting));
    }

    fn dial(&mut self, index: usize, value: Sub) {
        let (dial, number) = (&DIALS[index], Pixels(value).to_string());
        self.sheet.label(&number, WIDTH - MARGIN - text_width(&number), self.y, Ink::White);
        self.heading(dial.key);
        self.button("-", MARGIN, Setting::Nudge(index, -1));
        self.button("+", WIDTH - MARGIN - 7, Setting::Nudge(index, 1));
        let (track, knob) =
            (Area::new(MARGIN + 10, self.y, INNER - 20, BUTTON), value as f32 / dial.end as f32);
        self.sheet.add(track, Face::Slider(knob.min(1.0)), Action::Change(Setting::Slide(index)));
        self.y += BUTTON + 3;
    }

    fn choices(
        &mut self,
        heading: &str,
        names: [&'static str; 3],
        setting: fn(&'static str) -> Setting,
        is_on: impl Fn(&str) -> bool,
    ) {
        self.heading(heading);
        let mut at = ivec2(MARGIN, self.y);
        for name in names {
            let text = name.replace("wall-jump", "wall");
            self.sheet.button(&text, &mut at, Action::Change(setting(name))).is_lit = is_on(name);
        }
        self.y += BUTTON + 3;
    }

    fn size(&mut self, size: IVec2) {
        let sides =
            [("width", IVec2::X, size.x, MARGIN), ("height", IVec2::NEG_Y, size.y, WIDTH / 2)];
        for (name, _, _, x) in sides {
            self.sheet.label(name, x, self.y, Ink::Lavender);
        }
        self.y += CHAR.y;
        for (_, side, cells, x) in sides {
            let number = cells.to_string();
            self.button("-", x, Setting::Grow(side, -1));
            self.sheet.label(&number, x + 17 - text_width(&number) / 2, self.y + 2, Ink::White);
            self.button("+", x + 28, Setting::Grow(side, 1));
        }
        self.y += BUTTON + 3;
    }

    /// Shows the start of a long text, or its end while it is typed.
    fn field(&mut self, key: &'static str, text: &str, rows: usize, is_typed: bool) {
        const COLUMNS: usize = ((INNER - 3) / CHAR.x) as usize;
        self.heading(key);
        let mut lines = wrap(text, COLUMNS);
        if is_typed {
            lines.drain(..lines.len().saturating_sub(rows));
        }
        lines.truncate(rows);
        let area = Area::new(MARGIN, self.y, INNER, rows as i32 * CHAR.y + 2);
        self.sheet.add(area, Face::Field(lines), Action::Change(Setting::Type(key))).is_lit =
            is_typed;
        self.y += area.size.y + 3;
    }
}
