//! Turns a [`Tune`], as parsed from a tune file, into the notes that the mixer plays.
//!
//! A bar is a chord and eight steps of melody, two steps to a beat. The bass and the arpeggio each
//! follow a pattern of the chord's tones, and the drums have a pattern of their own.

use super::synth::{Note, Pitch, REED, SQUARE, THIN, Wave};
use crate::content::tune::{Arrangement, Bar, LeadWave, STEPS_PER_BAR, Tune, chord_tone, pitch};

/// The C of the octave that holds the bass's roots, and of the one that holds the arpeggio's.
const BASS_C: Pitch = 36;
const ARPEGGIO_C: Pitch = 60;
/// The melody is echoed this many steps later, at this fraction of its amplitude.
const ECHO_STEPS: f32 = 1.5;
const ECHO_GAIN: f32 = 0.22;

const MELODY_AMPLITUDE: f32 = 0.13;
const BASS_AMPLITUDE: f32 = 0.17;
const ARPEGGIO_AMPLITUDE: f32 = 0.05;
const KICK: Note = Note::percussive(Wave::Triangle, (55, 28), 0.11, 0.26);
const SNARE: Note = Note::percussive(Wave::Noise, (82, 72), 0.11, 0.11);
const HI_HAT: Note = Note::percussive(Wave::Noise, (104, 104), 0.03, 0.045);

fn bar_seconds(tune: &Tune) -> f32 {
    60.0 / f32::from(tune.beats_per_minute) * (STEPS_PER_BAR / 2) as f32
}

/// How long the tune lasts before it repeats.
pub fn seconds(tune: &Tune) -> f32 {
    tune.bars.len() as f32 * bar_seconds(tune)
}

/// Every note, each starting within [`seconds`].
pub fn notes(tune: &Tune) -> Vec<Note> {
    let (bar_seconds, seconds) = (bar_seconds(tune), seconds(tune));
    let bars = tune.bars.iter().map(|(bar, arrangement)| bar_notes(bar, arrangement, bar_seconds));
    let offset_bar = |(index, notes): (usize, Vec<Note>)| {
        let start = index as f32 * bar_seconds;
        notes.into_iter().map(move |note| note.at((start + note.start) % seconds))
    };
    bars.enumerate().flat_map(offset_bar).collect()
}

fn bar_notes(Bar { chord, melody }: &Bar, arrangement: &Arrangement, seconds: f32) -> Vec<Note> {
    let lead = match arrangement.lead {
        LeadWave::Square => SQUARE,
        LeadWave::Reed => REED,
        LeadWave::Thin => THIN,
        LeadWave::Triangle => Wave::Triangle,
    };
    let melody: Vec<_> = melody.iter().map(String::as_str).collect();
    let mut notes = pattern_notes(&melody, seconds, |token, length| {
        // A triangle has few overtones, so it needs more amplitude to sound as loud as a pulse.
        let amplitude = MELODY_AMPLITUDE * if lead == Wave::Triangle { 1.5 } else { 1.0 };
        Some(Note::sustained(lead, pitch(token)?, length, amplitude))
    });
    let delay = ECHO_STEPS * seconds / STEPS_PER_BAR as f32;
    let echo = |note: Note| Note { amplitude: note.amplitude * ECHO_GAIN, ..note };
    notes.extend(notes.clone().into_iter().map(|note| echo(note).at(note.start + delay)));
    notes.extend(pattern_notes(&characters(&arrangement.bass), seconds, |degree, length| {
        let pitch = BASS_C + chord_tone(chord, degree)?;
        Some(Note::sustained(Wave::Triangle, pitch, length, BASS_AMPLITUDE))
    }));
    notes.extend(pattern_notes(&characters(&arrangement.arpeggio), seconds, |degree, length| {
        let pitch = ARPEGGIO_C + chord_tone(chord, degree)?;
        Some(Note::percussive(THIN, (pitch, pitch), length, ARPEGGIO_AMPLITUDE))
    }));
    notes.extend(pattern_notes(&characters(&arrangement.drums), seconds, |drum, _| match drum {
        "k" => Some(KICK),
        "s" => Some(SNARE),
        "h" => Some(HI_HAT),
        _ => None,
    }));
    notes
}

fn characters(pattern: &str) -> Vec<&str> {
    pattern.split_inclusive(|_| true).collect()
}

/// The notes of one instrument in one bar, with `tokens` spread evenly over `seconds`. A `-`
/// lengthens the note before it. `make_note` makes a note from a token and a length, or `None` for a
/// rest.
fn pattern_notes(
    tokens: &[&str],
    seconds: f32,
    make_note: impl Fn(&str, f32) -> Option<Note>,
) -> Vec<Note> {
    let step = seconds / tokens.len() as f32;
    let note = |(index, token): (usize, &&str)| {
        let holds = tokens[index + 1..].iter().take_while(|&&next| next == "-").count();
        Some(make_note(token, (1 + holds) as f32 * step)?.at(index as f32 * step))
    };
    tokens.iter().enumerate().filter_map(note).collect()
}
