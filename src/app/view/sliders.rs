//! The sliders for a level's numbers, and the set of them that makes up the *feel*: how the player
//! runs and jumps. The editor's tuning panel and the play screen's feel panel are both built of these.

use snap8::collide::{PX, Sub};
use snap8::level::{Key, Level, Pixels, Preset, Tuning};

use super::jump_diagram;
use crate::analysis::{FitProgress, LiveAnalysis, wording};
use crate::app::ui::form::Control;

/// The feel's keys. The first three are those that a designer reaches for most.
#[rustfmt::skip]
pub const FEEL_KEYS: [&str; 9] = [
    "jump-height", "jump-ticks", "run-speed",
    "fall-gravity", "max-fall", "run-ticks", "brake-ticks", "air-ticks", "air-jumps",
];

/// The label of the button that starts the search for a fit.
pub const FIT_LABEL: &str = "Fit the jump";

/// What the feel's controls ask for. Each screen wraps these in its own actions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FeelAction {
    /// Marks a widget as a key's slider. Pressing on it starts a drag.
    Drag(Key),
    /// Changes a key by this many of its steps.
    Step(Key, i32),
    /// Chooses the preset of this name.
    Preset(&'static str),
    /// Looks for a *fit*: a feel with which the level can be finished.
    Fit,
    KeepFit,
}

/// A number's value and range. All are fixed point, in 256ths of a pixel or of a tick.
pub struct NumberRange {
    pub value: Sub,
    /// The value that it has when the level does not set it: its game's, or else snap8's.
    pub default: Sub,
    pub step: Sub,
    pub min: Sub,
    pub max: Sub,
    /// The value at the slider's right end; its left end is 0. The + button can go beyond it.
    pub slider_max: Sub,
}

impl NumberRange {
    /// The slider is scaled to the game's default for `key`, so that useful values are easy to hit.
    pub fn of_key(key: Key, value: Sub, default: Sub) -> NumberRange {
        let (typical, range) = (fixed_number(key, Tuning::default()), key.range().unwrap_or(0..=0));
        // A time that is off by default, as a switch's is, still needs a slider of some seconds.
        let typical = if key.is_ticks() && typical == 0 { 120 * PX } else { typical };
        // Coarse, because the solver's work grows with the number of places a player can be.
        let step = match key.is_whole() {
            true if typical >= 60 * PX => 5 * PX,
            true => PX,
            false if typical >= 8 * PX => PX,
            false if typical < PX / 2 => PX / 16,
            false => PX / 8,
        };
        let (min, max) = (range.start() * PX, range.end() * PX);
        let slider_max = (3 * typical).max(16 * step).min(max);
        NumberRange { value, default, step, min, max, slider_max }
    }

    /// The range of `key`, with the value that it has in `level`.
    pub fn in_level(key: Key, level: &Level) -> NumberRange {
        let default = fixed_number(key, level.defaults().tuning().unwrap_or_default());
        // `jump-height` shows what was asked for, which may be a pixel from what was got.
        let written = level.get(key.name()).ok().and_then(|text| parse_fixed(&text));
        let value = written.unwrap_or_else(|| fixed_number(key, *level.tuning()));
        NumberRange::of_key(key, value, default)
    }

    /// The value after `steps` presses of the + button.
    pub fn stepped(&self, steps: i32) -> Sub {
        (self.value + steps * self.step).clamp(self.min, self.max)
    }

    /// The step that is nearest to `along` the slider, from 0 to 1.
    pub fn at(&self, along: f32) -> Sub {
        let steps = (along.clamp(0.0, 1.0) * (self.slider_max / self.step) as f32).round() as Sub;
        (steps * self.step).clamp(self.min, self.max)
    }

    /// Its slider, between a − and a + button.
    pub fn control<A>(&self, label: &str, drag: A, step: impl Fn(i32) -> A) -> Control<A> {
        Control::Number {
            label: label.into(),
            value: Pixels(self.value).to_string(),
            is_changed: self.value != self.default,
            step_buttons: [-1, 1].map(step),
            slider: Some((drag, (self.value as f32 / self.slider_max as f32).min(1.0))),
        }
    }
}

pub fn fixed_number(key: Key, tuning: Tuning) -> Sub {
    key.number(tuning).and_then(|text| parse_fixed(&text)).unwrap_or_default()
}

fn parse_fixed(text: &str) -> Option<Sub> {
    Some((text.parse::<f32>().ok()? * PX as f32).round() as Sub)
}

/// The controls for the feel of `level`, in two groups: the main sliders with the jump's diagram and
/// the presets, and then the finer sliders.
pub fn feel_controls<A>(level: &Level, wrap: fn(FeelAction) -> A) -> [Vec<Control<A>>; 2] {
    let slider = |key: Key| {
        let step = |steps| wrap(FeelAction::Step(key, steps));
        NumberRange::in_level(key, level).control(key.name(), wrap(FeelAction::Drag(key)), step)
    };
    let mut main: Vec<_> = FEEL_KEYS.into_iter().flat_map(Key::named).map(slider).collect();
    let finer = main.split_off(3);
    let chosen = level.get("feel").unwrap_or_default();
    let names = Preset::ALL.iter().map(|preset| preset.name());
    let presets = names.map(|name| (name.into(), wrap(FeelAction::Preset(name)), name == chosen));
    main.extend([jump_diagram::control(level.tuning()), Control::Buttons("", presets.collect())]);
    [main, finer]
}

/// The button that looks for a fit, or what has been found. It is empty unless a fit may help.
pub fn fit_controls<A>(analysis: &LiveAnalysis, wrap: fn(FeelAction) -> A) -> Vec<Control<A>> {
    let button = |text: &str, action| Control::Buttons("", vec![(text.into(), wrap(action), true)]);
    let note = |text: &str| Control::Note(format!("Fit: {text}."));
    match analysis.fit_progress() {
        None => Vec::new(),
        Some(FitProgress::Offered) => vec![button(FIT_LABEL, FeelAction::Fit)],
        Some(FitProgress::Searching) => vec![note("looking for a jump that finishes it..")],
        Some(FitProgress::Failed { timed_out }) => vec![note(wording::fit::none_found(timed_out))],
        Some(FitProgress::Found { level, fit }) => {
            vec![note(&wording::fit::sentence(level, fit)), button("Keep it", FeelAction::KeepFit)]
        }
    }
}
