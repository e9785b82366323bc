//! Notes to samples: the oscillators, the envelope, and a cursor that plays a score.
//!
//! Every note rises from zero and falls back to zero, so no note clicks, wherever it is placed.
//! No wave leaves -1..=1 or has a constant offset.

/// How long a note takes to rise, in seconds: short enough to sound struck.
const ATTACK: f32 = 0.003;
/// How long a held note takes to fall silent, in seconds.
const RELEASE: f32 = 0.025;
/// The share of its level that a held note has left when it is released.
const SUSTAIN: f32 = 0.55;
/// How many random values the noise draws in each cycle of its pitch.
const NOISE_DRAWS_A_CYCLE: f32 = 8.0;

/// A pitch in semitones, numbered as in MIDI: 60 is middle C.
pub type Pitch = u8;

fn hertz(pitch: Pitch) -> f32 {
    440.0 * ((f32::from(pitch) - 69.0) / 12.0).exp2()
}

/// The shape of an oscillator.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Wave {
    /// High for this share of each cycle, up to a half. The smaller, the reedier.
    Pulse(f32),
    Triangle,
    Noise,
}

/// A hollow, flute-like pulse.
pub const SQUARE: Wave = Wave::Pulse(0.5);
/// A bright pulse.
pub const REED: Wave = Wave::Pulse(0.25);
/// A thin, nasal pulse.
pub const THIN: Wave = Wave::Pulse(0.125);

/// One sound of one oscillator. Times are in seconds.
#[derive(Clone, Copy, Debug)]
pub struct Note {
    pub wave: Wave,
    pub start: f32,
    pub length: f32,
    /// The pitch glides from the first to the second.
    pub pitch: (Pitch, Pitch),
    /// The peak, from 0 to 1.
    pub level: f32,
    /// Whether it dies away over its whole length, like a drum, or is held, like a pipe.
    pub struck: bool,
}

impl Note {
    /// A held note at the start of a score.
    pub const fn held(wave: Wave, pitch: Pitch, length: f32, level: f32) -> Self {
        Self { wave, start: 0.0, length, pitch: (pitch, pitch), level, struck: false }
    }

    /// A struck note at the start of a score.
    pub const fn struck(wave: Wave, pitch: (Pitch, Pitch), length: f32, level: f32) -> Self {
        Self { wave, start: 0.0, length, pitch, level, struck: true }
    }

    /// The same note at another time.
    pub const fn at(self, start: f32) -> Self {
        Self { start, ..self }
    }

    /// The loudness `age` seconds into the note.
    fn envelope(&self, age: f32) -> f32 {
        let left = (1.0 - age / self.length).max(0.0);
        let body = if self.struck {
            left * left.sqrt()
        } else {
            (SUSTAIN + (1.0 - SUSTAIN) * left) * (left * self.length / RELEASE).min(1.0)
        };
        self.level * body * (age / ATTACK).min(1.0)
    }
}

/// A note that is sounding. Times are in samples.
struct Voice {
    note: Note,
    /// Negative until the note begins, part of the way through a block.
    age: i64,
    /// How far through its cycle the wave is, from 0 to 1.
    phase: f32,
    /// Cycles a sample.
    step: f32,
    /// What `step` is multiplied by on each sample.
    pitch_ratio: f32,
    noise: u32,
}

impl Voice {
    fn new(note: Note, delay: i64, rate: f32) -> Self {
        let (from, to) = (hertz(note.pitch.0), hertz(note.pitch.1));
        let pitch_ratio = (to / from).powf(1.0 / (note.length * rate));
        let cycles = if note.wave == Wave::Noise { from * NOISE_DRAWS_A_CYCLE } else { from };
        Self { note, age: -delay, phase: 0.0, step: cycles / rate, pitch_ratio, noise: 0x9e37_79b9 }
    }

    /// Adds the next samples to `out`, and says whether there are more.
    fn add_to(&mut self, out: &mut [f32], rate: f32) -> bool {
        let length = (self.note.length * rate) as i64;
        for sample in out {
            if (0..length).contains(&self.age) {
                *sample += self.oscillate() * self.note.envelope(self.age as f32 / rate);
            }
            self.age += 1;
        }
        self.age < length
    }

    fn oscillate(&mut self) -> f32 {
        self.step *= self.pitch_ratio;
        self.phase += self.step;
        if self.phase >= 1.0 {
            self.phase = self.phase.fract();
            // One round of xorshift.
            self.noise ^= self.noise << 13;
            self.noise ^= self.noise >> 17;
            self.noise ^= self.noise << 5;
        }
        match self.note.wave {
            Wave::Triangle => 4.0 * (self.phase - 0.5).abs() - 1.0,
            Wave::Noise => self.noise.cast_signed() as f32 / i32::MAX as f32,
            Wave::Pulse(duty) => {
                // The difference of two sawtooth waves is a pulse with no offset.
                let behind = self.phase - duty + if self.phase < duty { 1.0 } else { 0.0 };
                (self.sawtooth(behind) - self.sawtooth(self.phase)) / (1.0 - duty)
            }
        }
    }

    /// A ramp from 0 to 1 whose drop is rounded over two samples ("PolyBLEP"). A sharp drop would
    /// alias, which sounds like a second, out-of-tune note under the high ones.
    fn sawtooth(&self, phase: f32) -> f32 {
        if phase < self.step {
            phase + 0.5 * (1.0 - phase / self.step).powi(2)
        } else if phase > 1.0 - self.step {
            phase - 0.5 * (1.0 - (1.0 - phase) / self.step).powi(2)
        } else {
            phase
        }
    }
}

/// A score being played.
pub struct Playback {
    /// In order of their start.
    notes: Vec<Note>,
    /// Samples a second.
    rate: f32,
    /// After how many samples the score starts again, if it does.
    period: Option<i64>,
    /// Samples since the score last started.
    clock: i64,
    next_note: usize,
    voices: Vec<Voice>,
}

impl Playback {
    /// Plays `notes` once, or again every `period` seconds.
    pub fn new(mut notes: Vec<Note>, period: Option<f32>, rate: f32) -> Self {
        notes.sort_by(|a, b| a.start.total_cmp(&b.start));
        let period = period.map(|seconds| (seconds * rate) as i64);
        Self { notes, rate, period, clock: 0, next_note: 0, voices: Vec::new() }
    }

    /// Seconds since the score last started.
    pub fn elapsed(&self) -> f32 {
        self.clock as f32 / self.rate
    }

    /// Adds the next samples to `out`, and says whether there are more.
    pub fn add_to(&mut self, out: &mut [f32]) -> bool {
        let block = out.len() as i64;
        while let Some(&note) = self.notes.get(self.next_note) {
            let delay = (note.start * self.rate) as i64 - self.clock;
            if delay >= block {
                break;
            }
            self.voices.push(Voice::new(note, delay, self.rate));
            self.next_note += 1;
            if let Some(period) = self.period.filter(|_| self.next_note == self.notes.len()) {
                self.clock -= period;
                self.next_note = 0;
            }
        }
        self.clock += block;
        self.voices.retain_mut(|voice| voice.add_to(out, self.rate));
        self.next_note < self.notes.len() || !self.voices.is_empty()
    }
}
