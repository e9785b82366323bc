//! The synthesiser, which turns notes into samples for the mixer. A [`Sequencer`] starts a voice
//! for each [`Note`] at its time, and a voice is an oscillator multiplied by an envelope.
//!
//! Every envelope rises from zero and falls back to zero, so no note clicks. No wave leaves -1..=1
//! or has a DC offset.

/// How long a note takes to rise, in seconds: short enough to sound instant.
const ATTACK: f32 = 0.003;
/// How long a sustained note takes to fall silent, in seconds.
const RELEASE: f32 = 0.025;
/// The fraction of its amplitude that a sustained note has decayed to at its end.
const SUSTAIN: f32 = 0.55;
/// How many random values the noise draws in each cycle of its pitch.
const NOISE_VALUES_PER_CYCLE: f32 = 8.0;

/// A pitch in semitones, numbered as in MIDI: 60 is middle C.
pub type Pitch = u8;

fn hertz(pitch: Pitch) -> f32 {
    440.0 * ((f32::from(pitch) - 69.0) / 12.0).exp2()
}

/// The shape of an oscillator.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Wave {
    /// A pulse wave with this duty cycle, up to 0.5. A smaller one sounds thinner.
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
    /// The peak amplitude, from 0 to 1.
    pub amplitude: f32,
    /// Whether it dies away over its whole length, like a drum, or is sustained, like an organ.
    pub percussive: bool,
}

impl Note {
    /// A sustained note that starts at time 0.
    pub const fn sustained(wave: Wave, pitch: Pitch, length: f32, amplitude: f32) -> Self {
        Self { wave, start: 0.0, length, pitch: (pitch, pitch), amplitude, percussive: false }
    }

    /// A percussive note that starts at time 0.
    pub const fn percussive(
        wave: Wave,
        pitch: (Pitch, Pitch),
        length: f32,
        amplitude: f32,
    ) -> Self {
        Self { wave, start: 0.0, length, pitch, amplitude, percussive: true }
    }

    /// The same note at another time.
    pub const fn at(self, start: f32) -> Self {
        Self { start, ..self }
    }

    /// The loudness `age` seconds into the note.
    fn envelope(&self, age: f32) -> f32 {
        let remaining = (1.0 - age / self.length).max(0.0);
        let body = if self.percussive {
            remaining * remaining.sqrt()
        } else {
            (SUSTAIN + (1.0 - SUSTAIN) * remaining) * (remaining * self.length / RELEASE).min(1.0)
        };
        self.amplitude * body * (age / ATTACK).min(1.0)
    }
}

/// A note that is sounding. Times are in samples.
struct Voice {
    note: Note,
    /// Samples since the note began. Negative while it waits for its start, later in the same
    /// buffer.
    age: i64,
    /// How far through its cycle the wave is, from 0 to 1.
    phase: f32,
    /// How far `phase` advances on each sample.
    phase_step: f32,
    /// What `phase_step` is multiplied by on each sample, which makes the pitch slide.
    pitch_ratio: f32,
    /// The state of the random number generator, which is also the noise's present value.
    noise: u32,
}

impl Voice {
    fn new(note: Note, delay: i64, sample_rate: f32) -> Self {
        let (from, to) = (hertz(note.pitch.0), hertz(note.pitch.1));
        let pitch_ratio = (to / from).powf(1.0 / (note.length * sample_rate));
        let cycles = if note.wave == Wave::Noise { from * NOISE_VALUES_PER_CYCLE } else { from };
        Self {
            note,
            age: -delay,
            phase: 0.0,
            phase_step: cycles / sample_rate,
            pitch_ratio,
            noise: 0x9e37_79b9,
        }
    }

    /// Adds the next samples to `out`, and says whether there are more.
    fn add_to(&mut self, out: &mut [f32], sample_rate: f32) -> bool {
        let length = (self.note.length * sample_rate) as i64;
        for sample in out {
            if (0..length).contains(&self.age) {
                *sample += self.oscillate() * self.note.envelope(self.age as f32 / sample_rate);
            }
            self.age += 1;
        }
        self.age < length
    }

    fn oscillate(&mut self) -> f32 {
        self.phase_step *= self.pitch_ratio;
        self.phase += self.phase_step;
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
                // The difference of two sawtooth waves is a pulse with no DC offset.
                let behind = self.phase - duty + if self.phase < duty { 1.0 } else { 0.0 };
                (self.sawtooth(behind) - self.sawtooth(self.phase)) / (1.0 - duty)
            }
        }
    }

    /// A ramp from 0 to 1 whose drop is rounded over two samples ("PolyBLEP"). A sharp drop would
    /// alias, which sounds like a second, out-of-tune note under the high ones.
    fn sawtooth(&self, phase: f32) -> f32 {
        if phase < self.phase_step {
            phase + 0.5 * (1.0 - phase / self.phase_step).powi(2)
        } else if phase > 1.0 - self.phase_step {
            phase - 0.5 * (1.0 - (1.0 - phase) / self.phase_step).powi(2)
        } else {
            phase
        }
    }
}

/// Plays a list of notes: an effect or a tune.
pub struct Sequencer {
    /// In order of their start.
    notes: Vec<Note>,
    sample_rate: f32,
    /// The length of the loop in samples, if the notes loop.
    period: Option<i64>,
    /// Samples since the start of the notes, or of the present pass of the loop.
    clock: i64,
    next_note: usize,
    voices: Vec<Voice>,
}

impl Sequencer {
    /// Plays `notes` once, or again every `period` seconds.
    pub fn new(mut notes: Vec<Note>, period: Option<f32>, sample_rate: f32) -> Self {
        notes.sort_by(|a, b| a.start.total_cmp(&b.start));
        let period = period.map(|seconds| (seconds * sample_rate) as i64);
        Self { notes, sample_rate, period, clock: 0, next_note: 0, voices: Vec::new() }
    }

    /// Seconds since the start of the notes, or of the present pass of the loop.
    pub fn elapsed(&self) -> f32 {
        self.clock as f32 / self.sample_rate
    }

    /// Adds the next samples to `out`, and says whether there are more.
    pub fn add_to(&mut self, out: &mut [f32]) -> bool {
        let block = out.len() as i64;
        while let Some(&note) = self.notes.get(self.next_note) {
            let delay = (note.start * self.sample_rate) as i64 - self.clock;
            if delay >= block {
                break;
            }
            self.voices.push(Voice::new(note, delay, self.sample_rate));
            self.next_note += 1;
            if let Some(period) = self.period.filter(|_| self.next_note == self.notes.len()) {
                self.clock -= period;
                self.next_note = 0;
            }
        }
        self.clock += block;
        self.voices.retain_mut(|voice| voice.add_to(out, self.sample_rate));
        self.next_note < self.notes.len() || !self.voices.is_empty()
    }
}
