//! Input scripts: buttons for each tick, written as runs such as `30 R, 12 RJ, 20`.

use std::fmt;
use std::str::FromStr;

use super::Buttons;
use crate::level::{Line, TextError, Ticks, normalise_whitespace, quoted};

/// The longest script that is read: 100 hours.
const MAX_TICKS: Ticks = 100 * 60 * 60 * 60;

/// The buttons held on each of a number of ticks.
///
/// ```
/// use snap8::sim::{Buttons, Script};
///
/// let script: Script = "2 R, 1 RJ, 1".parse()?;
/// assert_eq!(script.ticks(), 4);
/// assert_eq!(script.buttons().nth(2), Some(Buttons::RIGHT | Buttons::JUMP));
/// # Ok::<(), snap8::level::TextError>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Script {
    /// No run is empty, and neighbours differ.
    runs: Vec<(Ticks, Buttons)>,
    ticks: Ticks,
}

impl Script {
    /// Holds `buttons` for `count` more ticks.
    pub fn push(&mut self, count: Ticks, buttons: Buttons) {
        self.ticks += count;
        match self.runs.last_mut() {
            Some((run, held)) if *held == buttons => *run += count,
            _ if count > 0 => self.runs.push((count, buttons)),
            _ => {}
        }
    }

    /// How long it is.
    pub fn ticks(&self) -> Ticks {
        self.ticks
    }

    /// The buttons for each tick in turn.
    pub fn buttons(&self) -> impl Iterator<Item = Buttons> + use<> {
        let runs = self.runs.clone().into_iter();
        runs.flat_map(|(count, buttons)| (0..count).map(move |_| buttons))
    }

    /// Adds the runs in `part`, which is a slice of `line`.
    pub(crate) fn read(&mut self, line: Line, part: &str) -> Result<(), TextError> {
        let runs = part.split(';').next().unwrap_or_default().split(',');
        for run in runs.map(str::trim).filter(|run| !run.is_empty()) {
            let (count, buttons) = read_run(line, run)?;
            if count > MAX_TICKS - self.ticks.min(MAX_TICKS) {
                let message = format!("the script is over the limit of {MAX_TICKS} ticks");
                return Err(TextError::new(message, "use smaller counts").at_part(line, run));
            }
            self.push(count, buttons);
        }
        Ok(())
    }
}

fn read_run(line: Line, run: &str) -> Result<(Ticks, Buttons), TextError> {
    let letters = run.trim_start_matches(|c: char| c.is_ascii_digit());
    let digits = &run[..run.len() - letters.len()];
    if digits.is_empty() {
        let message = format!("{} does not start with a count of ticks", quoted(run));
        let help = "write `COUNT BUTTONS`, such as `30 R, 12 RJ, 20`";
        return Err(TextError::new(message, help).at_part(line, run));
    }
    let mut buttons = Buttons::NONE;
    for (index, letter) in letters.char_indices().filter(|(_, c)| !c.is_whitespace()) {
        let Some(row) = Buttons::letters().find(|row| row.0.eq_ignore_ascii_case(&letter)) else {
            let help = "the buttons are L R U D J X, and a comma goes between runs";
            let error = TextError::new(format!("unknown button `{letter}`"), help);
            return Err(error.at_part(line, &letters[index..]));
        };
        buttons |= row.1;
    }
    Ok((digits.parse().unwrap_or(Ticks::MAX), buttons))
}

impl FromStr for Script {
    type Err = TextError;

    fn from_str(text: &str) -> Result<Script, TextError> {
        let mut script = Script::default();
        Line::all(&normalise_whitespace(text)).try_for_each(|line| script.read(line, line.text))?;
        Ok(script)
    }
}

impl FromIterator<Buttons> for Script {
    fn from_iter<I: IntoIterator<Item = Buttons>>(ticks: I) -> Script {
        let mut script = Script::default();
        ticks.into_iter().for_each(|buttons| script.push(1, buttons));
        script
    }
}

impl fmt::Display for Script {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        for (index, &(count, buttons)) in self.runs.iter().enumerate() {
            let comma = if index == 0 { "" } else { ", " };
            let space = if buttons == Buttons::NONE { "" } else { " " };
            write!(f, "{comma}{count}{space}{buttons}")?;
        }
        Ok(())
    }
}
