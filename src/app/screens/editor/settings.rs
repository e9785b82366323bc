//! The tuning panel: every key of the header, and the level's size. The most used come first.

use glam::IVec2;
use snap8::edit::{self, Edit};
use snap8::level::{Ability, CameraMode, Key, Theme};

use super::action::Action;
use super::dial::Dial;
use super::form::{Control, Form};
use super::pointer::with_side_moved;
use super::toolbar::VIEWS;
use super::typing::Field;
use super::{Editor, Side};

const FIRST: [&str; 3] = ["gravity", "run-speed", "jump-speed"];

impl Editor {
    pub(super) fn value_of(&self, key: &str) -> String {
        self.draft.level().get(key).unwrap_or_default()
    }

    pub(super) fn toggle(&mut self, ability: Ability) {
        let abilities = self.draft.level().tuning().abilities.toggled(ability);
        self.apply(Edit::Set("abilities", &abilities.to_string()));
    }

    /// Adds cells at a side of the grid, or cuts them off.
    pub(super) fn grow(&mut self, side: IVec2, cells: i32) {
        self.deselect();
        let whole = edit::CellRect::of(self.draft.level());
        self.apply(Edit::Resize(with_side_moved(whole, side, side * cells)));
    }

    pub(super) fn settings_form(&self) -> Form {
        let level = self.draft.level();
        let numbers = || Key::tuning().filter(|key| key.range().is_some());
        let first = FIRST.iter().flat_map(|&name| numbers().find(|key| key.name() == name));
        let rest = numbers().filter(|key| !FIRST.contains(&key.name()));
        let views = VIEWS.map(|(text, action)| (text.into(), action, self.is_on(action)));
        let ability = |&each: &Ability| {
            (each.name().into(), Action::Toggle(each), level.tuning().abilities.has(each))
        };
        let side = |name: &str, side, cells: i32| Control::Number {
            name: name.into(),
            value: cells.to_string(),
            is_changed: false,
            nudges: [-1, 1].map(|cells| Action::Grow(side, cells)),
            slider: None,
        };

        let mut controls = Vec::new();
        controls.extend(self.layout.is_cramped().then(|| Control::Buttons("", views.into())));
        controls.extend(first.map(|key| self.dial(Dial::Key(key))));
        controls.extend([
            Control::Buttons("abilities", Ability::ALL.iter().map(ability).collect()),
            self.choice("theme", Theme::ALL.iter().map(|theme| theme.name())),
            self.choice("camera", CameraMode::ALL.iter().map(|mode| mode.name())),
            side("width", IVec2::X, level.width()),
            side("height", IVec2::NEG_Y, level.height()),
            self.text_box(Field::Key("name"), 1),
            self.text_box(Field::Key("hint"), 3),
        ]);
        controls.extend([0, 1].map(|axis| self.dial(Dial::Hitbox(axis))));
        controls.extend(rest.map(|key| self.dial(Dial::Key(key))));
        Form { title: "Tune".into(), controls, pinned: 0, close: Action::Show(Side::Settings) }
    }

    fn choice(&self, key: &'static str, words: impl Iterator<Item = &'static str>) -> Control {
        let chosen = self.value_of(key);
        let button = |word: &'static str| (word.into(), Action::Set(key, word), word == chosen);
        Control::Buttons(key, words.map(button).collect())
    }
}
