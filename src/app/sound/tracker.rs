//! Turns a written tune into notes.
//!
//! A bar is eight steps. It is written as its chord, then a word for each step of the melody:
//! a note (`f#5`, `bb4`), `-` to hold the last one, or `.` to rest. The bass and the arpeggio
//! follow the chord by a pattern, and the drums have a pattern of their own.

use super::synth::{Note, Pitch, THIN, Wave};

const STEPS_A_BAR: usize = 8;
/// The C of the octave that holds the bass's roots, and of the one that holds the arpeggio's.
const BASS_C: Pitch = 36;
const ARPEGGIO_C: Pitch = 60;
/// The melody is repeated this many steps later, this much quieter, as if in a large room.
const ECHO_STEPS: f32 = 1.5;
const ECHO_LEVEL: f32 = 0.22;

const MELODY_LEVEL: f32 = 0.13;
const BASS_LEVEL: f32 = 0.17;
const ARPEGGIO_LEVEL: f32 = 0.05;
const KICK: Note = Note::struck(Wave::Triangle, (55, 28), 0.11, 0.26);
const SNARE: Note = Note::struck(Wave::Noise, (82, 72), 0.11, 0.11);
const HAT: Note = Note::struck(Wave::Noise, (104, 104), 0.03, 0.045);

/// A tune: its sections, played in order and then again.
pub struct Tune {
    /// A beat is two steps.
    pub beats_a_minute: f32,
    pub sections: &'static [Section],
}

/// Some bars, and how to play them. Each pattern's characters are spread evenly over a bar.
pub struct Section {
    pub bars: &'static [&'static str],
    pub lead: Wave,
    /// `1`, `3`, `5` and `8` are the chord's root, third, fifth and octave; `-` holds, `.` rests.
    pub bass: &'static str,
    /// Written like the bass.
    pub arpeggio: &'static str,
    /// `k` is the kick, `s` the snare and `h` the hi-hat.
    pub drums: &'static str,
}

impl Tune {
    fn bar_seconds(&self) -> f32 {
        60.0 / self.beats_a_minute * (STEPS_A_BAR / 2) as f32
    }

    /// How long the tune lasts before it repeats.
    pub fn seconds(&self) -> f32 {
        self.sections.iter().map(|section| section.bars.len()).sum::<usize>() as f32
            * self.bar_seconds()
    }

    /// Every note, each starting within [`Tune::seconds`].
    pub fn notes(&self) -> Vec<Note> {
        let (bar_seconds, seconds) = (self.bar_seconds(), self.seconds());
        let bars = self.sections.iter().flat_map(|section| {
            section.bars.iter().map(move |bar| section.bar_notes(bar, bar_seconds))
        });
        let place = |(index, notes): (usize, Vec<Note>)| {
            let start = index as f32 * bar_seconds;
            notes.into_iter().map(move |note| note.at((start + note.start) % seconds))
        };
        bars.enumerate().flat_map(place).collect()
    }
}

impl Section {
    fn bar_notes(&self, bar: &str, seconds: f32) -> Vec<Note> {
        let mut words = bar.split_whitespace();
        let chord = words.next().unwrap_or_default();
        let melody: Vec<_> = words.collect();
        let mut notes = line(&melody, seconds, |word, length| {
            // A triangle has few overtones, so it needs more level to sound as loud as a pulse.
            let level = MELODY_LEVEL * if self.lead == Wave::Triangle { 1.5 } else { 1.0 };
            Some(Note::held(self.lead, pitch(word)?, length, level))
        });
        let delay = ECHO_STEPS * seconds / STEPS_A_BAR as f32;
        let echo = |note: Note| Note { level: note.level * ECHO_LEVEL, ..note };
        notes.extend(notes.clone().into_iter().map(|note| echo(note).at(note.start + delay)));
        notes.extend(line(&characters(self.bass), seconds, |degree, length| {
            let pitch = BASS_C + chord_tone(chord, degree)?;
            Some(Note::held(Wave::Triangle, pitch, length, BASS_LEVEL))
        }));
        notes.extend(line(&characters(self.arpeggio), seconds, |degree, length| {
            let pitch = ARPEGGIO_C + chord_tone(chord, degree)?;
            Some(Note::struck(THIN, (pitch, pitch), length, ARPEGGIO_LEVEL))
        }));
        notes.extend(line(&characters(self.drums), seconds, |drum, _| match drum {
            "k" => Some(KICK),
            "s" => Some(SNARE),
            "h" => Some(HAT),
            _ => None,
        }));
        notes
    }
}

fn characters(pattern: &str) -> Vec<&str> {
    pattern.split_inclusive(|_| true).collect()
}

/// Spreads `words` over `seconds`. `play` makes a note from a word and how long it is held.
fn line(words: &[&str], seconds: f32, play: impl Fn(&str, f32) -> Option<Note>) -> Vec<Note> {
    let step = seconds / words.len() as f32;
    let note = |(index, word): (usize, &&str)| {
        let holds = words[index + 1..].iter().take_while(|&&next| next == "-").count();
        Some(play(word, (1 + holds) as f32 * step)?.at(index as f32 * step))
    };
    words.iter().enumerate().filter_map(note).collect()
}

/// Reads a letter and any sharp or flat, as semitones above C. Also returns what follows them.
fn semitones(name: &str) -> Option<(Pitch, &str)> {
    let (letter, rest) = name.split_at_checked(1)?;
    let natural = "c d ef g a b".find(&letter.to_ascii_lowercase())? as Pitch;
    Some(match rest.split_at_checked(1) {
        Some(("#", rest)) => (natural + 1, rest),
        Some(("b", rest)) => (natural.checked_sub(1)?, rest),
        _ => (natural, rest),
    })
}

/// The pitch of a note such as `f#5`.
pub fn pitch(name: &str) -> Option<Pitch> {
    let (semitones, octave) = semitones(name)?;
    Some(12 * (octave.parse::<Pitch>().ok()? + 1) + semitones)
}

/// A degree of a chord such as `Bb` or `F#m`, as semitones above C.
pub fn chord_tone(chord: &str, degree: &str) -> Option<Pitch> {
    let (root, quality) = semitones(chord)?;
    let interval = match (degree, quality) {
        ("1", _) => 0,
        ("3", "m") => 3,
        ("3", "") => 4,
        ("5", _) => 7,
        ("8", _) => 12,
        _ => return None,
    };
    Some(root + interval)
}
