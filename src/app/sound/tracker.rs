//! Turns a written tune into notes.
//!
//! A bar is a chord and eight steps of melody. The bass and the arpeggio follow the chord by a
//! pattern, and the drums have a pattern of their own.

use super::synth::{Note, Pitch, REED, SQUARE, THIN, Wave};
use crate::content::game::tune::{Band, Bar, Lead, STEPS_A_BAR, Tune, chord_tone, pitch};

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

fn bar_seconds(tune: &Tune) -> f32 {
    60.0 / f32::from(tune.beats_a_minute) * (STEPS_A_BAR / 2) as f32
}

/// How long the tune lasts before it repeats.
pub fn seconds(tune: &Tune) -> f32 {
    tune.bars.len() as f32 * bar_seconds(tune)
}

/// Every note, each starting within [`seconds`].
pub fn notes(tune: &Tune) -> Vec<Note> {
    let (bar_seconds, seconds) = (bar_seconds(tune), seconds(tune));
    let bars = tune.bars.iter().map(|(bar, band)| bar_notes(bar, band, bar_seconds));
    let place = |(index, notes): (usize, Vec<Note>)| {
        let start = index as f32 * bar_seconds;
        notes.into_iter().map(move |note| note.at((start + note.start) % seconds))
    };
    bars.enumerate().flat_map(place).collect()
}

fn bar_notes(Bar { chord, melody }: &Bar, band: &Band, seconds: f32) -> Vec<Note> {
    let lead = match band.lead {
        Lead::Square => SQUARE,
        Lead::Reed => REED,
        Lead::Thin => THIN,
        Lead::Triangle => Wave::Triangle,
    };
    let melody: Vec<_> = melody.iter().map(String::as_str).collect();
    let mut notes = line(&melody, seconds, |word, length| {
        // A triangle has few overtones, so it needs more level to sound as loud as a pulse.
        let level = MELODY_LEVEL * if lead == Wave::Triangle { 1.5 } else { 1.0 };
        Some(Note::held(lead, pitch(word)?, length, level))
    });
    let delay = ECHO_STEPS * seconds / STEPS_A_BAR as f32;
    let echo = |note: Note| Note { level: note.level * ECHO_LEVEL, ..note };
    notes.extend(notes.clone().into_iter().map(|note| echo(note).at(note.start + delay)));
    notes.extend(line(&characters(&band.bass), seconds, |degree, length| {
        let pitch = BASS_C + chord_tone(chord, degree)?;
        Some(Note::held(Wave::Triangle, pitch, length, BASS_LEVEL))
    }));
    notes.extend(line(&characters(&band.arpeggio), seconds, |degree, length| {
        let pitch = ARPEGGIO_C + chord_tone(chord, degree)?;
        Some(Note::struck(THIN, (pitch, pitch), length, ARPEGGIO_LEVEL))
    }));
    notes.extend(line(&characters(&band.drums), seconds, |drum, _| match drum {
        "k" => Some(KICK),
        "s" => Some(SNARE),
        "h" => Some(HAT),
        _ => None,
    }));
    notes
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
