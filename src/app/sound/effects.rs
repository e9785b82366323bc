//! The notes of each sound effect, which the mixer plays.
//!
//! Pitch rises for good news and falls for bad. What the level does by itself, such as a turret
//! firing, is quieter than what the player does. `SQUARE`, `REED` and `THIN` are pulse waves, with
//! duty cycles of a half, a quarter and an eighth.

use snap8::sim::EventKind;

use super::UiSound;
use super::synth::Wave::{Noise, Triangle};
use super::synth::{Note, Pitch, REED, SQUARE, THIN, Wave};

/// Anything that has a sound effect.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effect {
    Event(EventKind),
    UiSound(UiSound),
}

impl Effect {
    pub fn notes(self) -> Vec<Note> {
        match self {
            Self::Event(kind) => event_notes(kind),
            Self::UiSound(UiSound::Move) => vec![Note::percussive(SQUARE, (81, 81), 0.05, 0.14)],
            Self::UiSound(UiSound::Confirm) => arpeggio(SQUARE, &[79, 86], 0.05, 0.12, 0.16),
            Self::UiSound(UiSound::Back) => arpeggio(SQUARE, &[74, 67], 0.05, 0.10, 0.16),
        }
    }
}

/// `hit(SQUARE, (60, 79), 0.13, 0.22)` slides a square wave from MIDI pitch 60 (middle C) up to 79
/// in 0.13 seconds, at 0.22 of full amplitude. `.at(t)` delays a note by `t` seconds.
fn event_notes(kind: EventKind) -> Vec<Note> {
    let hit = Note::percussive;
    match kind {
        EventKind::Jumped => vec![hit(SQUARE, (60, 79), 0.13, 0.22)],
        EventKind::WallJumped => {
            vec![hit(REED, (65, 84), 0.12, 0.26), hit(Noise, (80, 70), 0.04, 0.15)]
        }
        EventKind::Dashed => vec![hit(Noise, (70, 96), 0.2, 0.3), hit(THIN, (72, 48), 0.14, 0.2)],
        EventKind::Landed => {
            vec![hit(Triangle, (52, 36), 0.07, 0.3), hit(Noise, (58, 50), 0.04, 0.08)]
        }
        EventKind::Sprang => {
            vec![hit(Triangle, (60, 48), 0.06, 0.4), hit(REED, (52, 88), 0.28, 0.28).at(0.04)]
        }
        EventKind::Stomped => {
            vec![hit(SQUARE, (64, 40), 0.08, 0.28), hit(REED, (67, 79), 0.1, 0.24).at(0.07)]
        }
        EventKind::TookCoin => arpeggio(REED, &[86, 90, 93], 0.04, 0.2, 0.22),
        EventKind::TookKey => arpeggio(THIN, &[81, 88, 85, 93], 0.06, 0.3, 0.28),
        EventKind::DoorOpened => {
            vec![hit(Noise, (48, 62), 0.22, 0.2), hit(SQUARE, (43, 55), 0.2, 0.18).at(0.05)]
        }
        EventKind::Checkpoint => arpeggio(Triangle, &[72, 79, 84], 0.08, 0.35, 0.4),
        EventKind::Cracked => arpeggio(Noise, &[74, 68], 0.04, 0.05, 0.14),
        EventKind::Crumbled => vec![hit(Noise, (64, 42), 0.24, 0.22)],
        EventKind::Smashed => {
            vec![hit(Noise, (70, 44), 0.2, 0.28), hit(Triangle, (50, 30), 0.14, 0.3)]
        }
        EventKind::Fired => vec![hit(THIN, (86, 62), 0.08, 0.12)],
        EventKind::BulletStopped => vec![hit(Noise, (84, 76), 0.03, 0.06)],
        EventKind::Climbed => {
            vec![hit(Triangle, (67, 60), 0.05, 0.2), hit(Noise, (72, 66), 0.02, 0.05)]
        }
        EventKind::Splashed => {
            vec![hit(Noise, (90, 62), 0.26, 0.16), hit(Triangle, (50, 72), 0.1, 0.26).at(0.03)]
        }
        EventKind::Swam => vec![hit(Triangle, (57, 74), 0.09, 0.16)],
        EventKind::Switched => {
            vec![hit(Noise, (88, 80), 0.03, 0.18), hit(SQUARE, (67, 74), 0.09, 0.22).at(0.03)]
        }
        EventKind::SwitchClicked => vec![hit(THIN, (91, 91), 0.04, 0.14)],
        EventKind::SwitchExpired => arpeggio(SQUARE, &[74, 67, 55], 0.05, 0.14, 0.18),
        EventKind::PlatePressed => {
            vec![hit(Triangle, (55, 43), 0.06, 0.3), hit(SQUARE, (62, 69), 0.07, 0.16).at(0.04)]
        }
        EventKind::PlateReleased => vec![hit(SQUARE, (69, 60), 0.08, 0.14)],
        EventKind::TookUpgrade => arpeggio(REED, &[67, 71, 74, 79, 83, 86], 0.055, 0.45, 0.24),
        EventKind::BrickBroken => {
            vec![hit(Noise, (82, 50), 0.16, 0.28), hit(SQUARE, (55, 36), 0.08, 0.2)]
        }
        EventKind::BatWoke => {
            vec![hit(THIN, (96, 103), 0.05, 0.12), hit(THIN, (98, 105), 0.06, 0.12).at(0.07)]
        }
        EventKind::Teleported => {
            vec![hit(Triangle, (84, 55), 0.1, 0.3), hit(REED, (60, 96), 0.2, 0.2).at(0.08)]
        }
        EventKind::PortalRefused => arpeggio(SQUARE, &[46, 43], 0.07, 0.12, 0.18),
        EventKind::Died => vec![hit(Noise, (76, 38), 0.42, 0.32), hit(REED, (72, 34), 0.38, 0.28)],
        EventKind::Respawned => arpeggio(Triangle, &[60, 67, 72], 0.035, 0.1, 0.25),
        EventKind::Won => {
            let mut notes = arpeggio(REED, &[74, 79, 83, 81, 86, 91], 0.085, 0.6, 0.26);
            notes.extend(arpeggio(Triangle, &[55, 50, 55], 0.2125, 0.6, 0.3));
            notes
        }
        _ => Vec::new(),
    }
}

/// `pitches` one after another, `step` seconds apart. The last rings for `tail` seconds.
fn arpeggio(wave: Wave, pitches: &[Pitch], step: f32, tail: f32, amplitude: f32) -> Vec<Note> {
    let note = |(index, &pitch)| {
        let length = if index + 1 == pitches.len() { tail } else { 2.0 * step };
        Note::percussive(wave, (pitch, pitch), length, amplitude).at(index as f32 * step)
    };
    pitches.iter().enumerate().map(note).collect()
}
