//! The numbers that a panel can change: every one in the table of keys, and a thing's own.

use snap8::collide::{PX, Sub};
use snap8::edit::Edit;
use snap8::level::{Key, Pixels, Thing, Tuning};

use super::Editor;
use super::action::Action;
use super::form::Control;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dial {
    Key(Key),
    /// The width or the height of the player, by its axis.
    Hitbox(usize),
    /// The adjusted thing's own value for a key.
    Own(Key),
    Phase,
}

/// Where a dial stands and how it moves. All are in 256ths, of a pixel or of a tick.
struct Reading {
    value: Sub,
    usual: Sub,
    step: Sub,
    least: Sub,
    most: Sub,
    /// Where the slider ends. The buttons can go beyond it.
    end: Sub,
}

impl Reading {
    /// The slider is scaled to the key's default, so that the useful values are easy to hit.
    fn of(key: Key, value: Sub, usual: Sub) -> Reading {
        let (default, range) = (number(&key.default_value()), key.range().unwrap_or(0..=0));
        // Coarse, because the solver's work grows with the number of places a player can be.
        let step = match key.is_ticks() {
            true if default >= 60 * PX => 5 * PX,
            true => PX,
            false if default < PX / 2 => PX / 16,
            false => PX / 8,
        };
        let (least, most) = (range.start() * PX, range.end() * PX);
        Reading { value, usual, step, least, most, end: (3 * default).max(16 * step).min(most) }
    }
}

fn number(text: &str) -> Sub {
    (text.parse().unwrap_or(0.0) * PX as f32).round() as Sub
}

impl Dial {
    fn name(self) -> &'static str {
        match self {
            Dial::Key(key) => key.name(),
            Dial::Hitbox(axis) => ["hitbox width", "hitbox height"][axis],
            Dial::Own(key) if key.is_ticks() => "ticks",
            Dial::Own(_) => "speed",
            Dial::Phase => "phase",
        }
    }

    pub fn tip(self) -> String {
        match self {
            Dial::Key(key) | Dial::Own(key) if key.is_ticks() => {
                format!("{} 60 ticks are a second", key.about())
            }
            Dial::Key(key) | Dial::Own(key) if key.name().ends_with("speed") => {
                format!("{} In pixels a tick", key.about())
            }
            Dial::Key(key) | Dial::Own(key) => format!("{} In pixels", key.about()),
            Dial::Hitbox(_) => "The size of the player, in pixels. A tile is 8".into(),
            Dial::Phase => "How many ticks it runs behind. 60 are a second".into(),
        }
    }
}

impl Editor {
    fn read(&self, dial: Dial) -> Reading {
        let level = self.draft.level();
        let (thing, of_level) =
            (self.adjusted_thing(), |key: Key| number(&self.value_of(key.name())));
        let ticks = |ticks: u32| ticks.cast_signed() * PX;
        match dial {
            Dial::Key(key) => Reading::of(key, of_level(key), number(&key.default_value())),
            Dial::Own(key) => {
                let own = |thing: Thing| match key.is_ticks() {
                    true => thing.ticks.map(ticks),
                    false => thing.speed,
                };
                Reading::of(key, thing.and_then(own).unwrap_or(of_level(key)), of_level(key))
            }
            Dial::Hitbox(axis) => {
                let value = level.tuning().hitbox[axis];
                let usual = Tuning::default().hitbox[axis];
                Reading { value, usual, step: PX, least: PX, most: 32 * PX, end: 32 * PX }
            }
            Dial::Phase => {
                let (value, most) = (thing.map_or(0, |thing| thing.phase), Thing::MAX_PHASE);
                let [value, most, step, end] = [value, most, 5, 300].map(ticks);
                Reading { value, usual: 0, step, least: 0, most, end }
            }
        }
    }

    pub(super) fn dial(&self, dial: Dial) -> Control {
        let Reading { value, usual, end, .. } = self.read(dial);
        Control::Number {
            name: dial.name().into(),
            value: Pixels(value).to_string(),
            is_changed: value != usual,
            nudges: [-1, 1].map(|steps| Action::Nudge(dial, steps)),
            slider: Some((Action::Slide(dial), (value as f32 / end as f32).min(1.0))),
        }
    }

    pub(super) fn nudge(&mut self, dial: Dial, steps: i32) {
        let Reading { value, step, .. } = self.read(dial);
        self.turn_dial(dial, value + steps * step);
        self.draft.finish();
    }

    /// Moves a slider to `along`, from 0 to 1.
    pub(super) fn slide(&mut self, dial: Dial, along: f32) {
        let Reading { step, end, .. } = self.read(dial);
        self.turn_dial(dial, (along.clamp(0.0, 1.0) * (end / step) as f32).round() as Sub * step);
    }

    /// Sets a dial, in place of the open undo step.
    fn turn_dial(&mut self, dial: Dial, wanted: Sub) {
        let Reading { value, usual, least, most, .. } = self.read(dial);
        let wanted = wanted.clamp(least, most);
        // A thing with the level's own value goes back to following the level.
        let (own, ticks) = ((wanted != usual).then_some(wanted), |n: Sub| (n / PX).unsigned_abs());
        match dial {
            _ if wanted == value => {}
            Dial::Key(key) => self.revise(Edit::Set(key.name(), &Pixels(wanted).to_string())),
            Dial::Hitbox(axis) => {
                let mut size = self.draft.level().tuning().hitbox;
                size[axis] = wanted;
                self.revise(Edit::Set("hitbox", &format!("{}x{}", size.x / PX, size.y / PX)));
            }
            Dial::Own(key) if key.is_ticks() => self.adjust(|thing| thing.ticks = own.map(ticks)),
            Dial::Own(_) => self.adjust(|thing| thing.speed = own),
            Dial::Phase => self.adjust(|thing| thing.phase = ticks(wanted)),
        }
    }
}
