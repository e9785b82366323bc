//! [`NumberField`]: a number that a side panel can change, with a slider and − and + buttons.
//! This file reads and sets the numbers.
//!
//! The *adjusted thing* is the walker, saw or other tile that the Adjust tool has selected.

use snap8::collide::{PX, Sub};
use snap8::edit::{Draft, Edit};
use snap8::level::{Key, Level, Pixels, TextError, Thing};

use super::tool_state::ToolState;
use crate::app::view::sliders::{NumberRange, fixed_number};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NumberField {
    /// A key of the level's header, such as `gravity`.
    Key(Key),
    /// The player's width (axis 0) or height (axis 1).
    Hitbox(usize),
    /// The adjusted thing's own speed or cycle time, which overrides this key of the header.
    Override(Key),
    /// The ticks by which the adjusted thing runs behind.
    Phase,
}

impl NumberField {
    pub fn label(self) -> &'static str {
        match self {
            NumberField::Key(key) => key.name(),
            NumberField::Hitbox(axis) => ["hitbox width", "hitbox height"][axis],
            NumberField::Override(key) if key.is_ticks() => "ticks",
            NumberField::Override(_) => "speed",
            NumberField::Phase => "phase",
        }
    }

    pub fn tip(self) -> String {
        match self {
            NumberField::Key(key) | NumberField::Override(key) => {
                let unit = match key.is_ticks() {
                    true => "60 ticks are a second",
                    false if key.is_whole() => "A whole number",
                    false if key.name().ends_with("speed") => "In pixels a tick",
                    false => "In pixels",
                };
                format!("{} {unit}", key.about())
            }
            NumberField::Hitbox(_) => "The size of the player, in pixels. A tile is 8".into(),
            NumberField::Phase => "How many ticks it runs behind. 60 are a second".into(),
        }
    }

    pub fn read(self, tools: &ToolState, level: &Level) -> NumberRange {
        let thing = tools.adjusted_thing(level);
        let of_level = |key: Key| fixed_number(key, *level.tuning());
        let from_ticks = |ticks: u32| ticks.cast_signed() * PX;
        match self {
            NumberField::Key(key) => NumberRange::in_level(key, level),
            NumberField::Override(key) => {
                let own = thing.and_then(|thing| match key.is_ticks() {
                    true => thing.ticks.map(from_ticks),
                    false => thing.speed,
                });
                NumberRange::of_key(key, own.unwrap_or(of_level(key)), of_level(key))
            }
            NumberField::Hitbox(axis) => {
                let value = level.tuning().hitbox[axis];
                let default = level.defaults().tuning().unwrap_or_default().hitbox[axis];
                let max = 32 * PX;
                NumberRange { value, default, step: PX, min: PX, max, slider_max: max }
            }
            NumberField::Phase => NumberRange {
                value: from_ticks(thing.map_or(0, |thing| thing.phase)),
                default: 0,
                step: from_ticks(5),
                min: 0,
                max: from_ticks(Thing::MAX_PHASE),
                slider_max: from_ticks(300),
            },
        }
    }

    /// Changes the number by `steps` of its step, as the − and + buttons do.
    pub fn step(self, steps: i32, tools: &ToolState, draft: &mut Draft) -> Result<(), TextError> {
        self.set(self.read(tools, draft.level()).stepped(steps), tools, draft)
    }

    /// Sets the number to the step that is nearest to `along` its slider, from 0 to 1.
    pub fn slide(self, along: f32, tools: &ToolState, draft: &mut Draft) -> Result<(), TextError> {
        self.set(self.read(tools, draft.level()).at(along), tools, draft)
    }

    /// Sets the number. It replaces the last change of the same drag, so a drag is one undo step.
    fn set(self, wanted: Sub, tools: &ToolState, draft: &mut Draft) -> Result<(), TextError> {
        let NumberRange { value, default, .. } = self.read(tools, draft.level());
        // An override that equals the level's value is removed, so the thing follows the level.
        let own = (wanted != default).then_some(wanted);
        let to_ticks = |fixed: Sub| (fixed / PX).unsigned_abs();
        match self {
            _ if wanted == value => Ok(()),
            NumberField::Key(key) => {
                draft.revise(Edit::Set(key.name(), &Pixels(wanted).to_string()))
            }
            NumberField::Hitbox(axis) => {
                let mut size = draft.level().tuning().hitbox;
                size[axis] = wanted;
                draft.revise(Edit::Set("hitbox", &format!("{}x{}", size.x / PX, size.y / PX)))
            }
            NumberField::Override(key) if key.is_ticks() => {
                tools.adjust(draft, |thing| thing.ticks = own.map(to_ticks))
            }
            NumberField::Override(_) => tools.adjust(draft, |thing| thing.speed = own),
            NumberField::Phase => tools.adjust(draft, |thing| thing.phase = to_ticks(wanted)),
        }
    }
}
