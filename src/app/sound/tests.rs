//! Measures the synthesised samples: pitch, length, range and silence.

use std::sync::Arc;
use std::sync::mpsc::{Sender, channel};

use snap8::level::Theme;
use snap8::sim::EventKind::{self, *};

use super::effects::Effect;
use super::mixer::{Command, Mixer};
use super::synth::{Note, REED, SQUARE, Sequencer, THIN, Wave};
use super::tracker;
use super::{Sound, UiSound};
use crate::content::tune::{Tune, pitch};

const SAMPLE_RATE: u32 = 24_000;
#[rustfmt::skip]
const EVENTS: [EventKind; 21] = [
    Jumped, WallJumped, Dashed, Landed, Sprang, Stomped, TookCoin, TookKey, DoorOpened,
    Checkpoint, Cracked, Crumbled, Smashed, Fired, BulletStopped, Died, Respawned, Won,
    Climbed, Splashed, Swam,
];

fn effects() -> impl Iterator<Item = Effect> {
    EVENTS
        .map(Effect::Event)
        .into_iter()
        .chain([UiSound::Move, UiSound::Confirm, UiSound::Back].map(Effect::UiSound))
}

fn music(theme: Theme) -> Command {
    Command::Music(Some(Tune::built_in(theme)))
}

fn silence(seconds: f32) -> Vec<f32> {
    vec![0.0; (seconds * SAMPLE_RATE as f32) as usize]
}

fn play(note: Note, seconds: f32) -> Vec<f32> {
    let mut samples = silence(seconds);
    Sequencer::new(vec![note], None, SAMPLE_RATE as f32).add_to(&mut samples);
    samples
}

/// A mixer and the sender of its commands, with no device.
struct TestMixer(Sender<Command>, Mixer);

impl TestMixer {
    fn new() -> Self {
        let (commands, receiver) = channel();
        Self(commands, Mixer::new(receiver, SAMPLE_RATE))
    }

    fn send(&mut self, command: Command) -> &mut Self {
        self.0.send(command).unwrap();
        self
    }

    fn render(&mut self, seconds: f32) -> Vec<f32> {
        let mut samples = silence(seconds);
        samples.chunks_mut(256).for_each(|block| self.1.fill(block));
        samples
    }
}

fn peak(samples: &[f32]) -> f32 {
    assert!(samples.iter().all(|sample| sample.is_finite()));
    samples.iter().fold(0.0, |peak, sample| sample.abs().max(peak))
}

fn cycles(samples: &[f32]) -> usize {
    samples.windows(2).filter(|pair| pair[0] < 0.0 && pair[1] >= 0.0).count()
}

#[test]
fn every_wave_sounds_at_its_written_pitch_within_range_and_without_offset() {
    for wave in [SQUARE, REED, THIN, Wave::Triangle] {
        for (name, hertz) in [("a2", 110), ("c4", 262), ("a4", 440), ("bb4", 466), ("f#6", 1480)] {
            let samples = play(Note::sustained(wave, pitch(name).unwrap(), 1.0, 1.0), 1.0);
            assert!(cycles(&samples).abs_diff(hertz) <= 1, "{wave:?} {name}");
            assert!((0.7..=1.0).contains(&peak(&samples)), "{wave:?} {name}");
            assert!(
                (samples.iter().sum::<f32>() / SAMPLE_RATE as f32).abs() < 0.005,
                "{wave:?} {name}"
            );
        }
    }
}

#[test]
fn a_slide_of_an_octave_doubles_the_pitch() {
    let samples = play(Note::percussive(SQUARE, (69, 81), 4.0, 1.0), 4.0);
    let tenth = SAMPLE_RATE as usize / 10;
    assert!(cycles(&samples[..tenth]).abs_diff(44) <= 1);
    assert!(cycles(&samples[samples.len() - tenth..]).abs_diff(87) <= 1);
}

#[test]
fn a_note_starts_and_ends_on_time() {
    let samples = play(Note::sustained(Wave::Noise, 80, 0.5, 1.0).at(0.25), 1.0);
    assert_eq!(samples.iter().position(|&sample| sample != 0.0), Some(6_001));
    assert_eq!(samples.iter().rposition(|&sample| sample != 0.0), Some(17_999));
}

#[test]
fn every_effect_is_distinct_short_unclipped_and_silent_at_both_ends() {
    let mut heard = Vec::new();
    for effect in effects() {
        let samples = TestMixer::new().send(Command::Play(effect)).render(1.5);
        let end = samples.iter().rposition(|&sample| sample != 0.0).unwrap();
        assert!((0.02..1.1).contains(&(end as f32 / SAMPLE_RATE as f32)), "{effect:?}");
        assert!((0.04..0.7).contains(&peak(&samples)), "{effect:?}");
        assert!(peak(&samples[..2]) < 0.01 && peak(&samples[end - 4..]) < 0.01, "{effect:?}");
        assert!(!heard.contains(&samples), "{effect:?}");
        heard.push(samples);
    }
}

#[test]
fn everything_at_once_stays_in_range() {
    let mut mixer = TestMixer::new();
    mixer.send(music(Theme::Works)).send(Command::Volume { effects: 255, music: 255 });
    for _ in 0..30 {
        effects().for_each(|effect| _ = mixer.send(Command::Play(effect)));
        assert!((0.6..1.0).contains(&peak(&mixer.render(0.05))));
    }
}

#[test]
fn ten_turrets_firing_together_sound_like_one() {
    let fire = || Command::Play(Effect::Event(Fired));
    let mut mixer = TestMixer::new();
    (0..10).for_each(|_| _ = mixer.send(fire()));
    assert_eq!(mixer.render(0.2), TestMixer::new().send(fire()).render(0.2));
}

#[test]
fn a_games_own_tune_takes_the_place_of_its_themes_and_the_title_may_have_another() {
    let own = |note: &str| Arc::new(Tune::parse(&format!("C {note} - - - - - - -")).unwrap());
    let mut sound = Sound::new();
    sound.own_tunes.push(("works", own("c4")));
    sound.music(Some(Theme::Meadow));
    assert_eq!(sound.playing, Some(Tune::built_in(Theme::Meadow)));
    sound.title_music(Theme::Works);
    assert_eq!(sound.playing, Some(own("c4")));
    sound.own_tunes.push(("title", own("e4")));
    sound.title_music(Theme::Works);
    assert_eq!(sound.playing, Some(own("e4")));
}

#[test]
fn the_busiest_tune_that_can_be_written_stays_in_range() {
    let (degrees, drums) = ("8".repeat(32), "s".repeat(32));
    let text = format!(
        "tempo: 300\na:\nB# b#8 c0 b8 c0 b8 c0 b8 c0\nplay a thin {degrees} {degrees} {drums}"
    );
    let tune = Tune::parse(&text).unwrap().into();
    assert!(
        (0.1..1.0).contains(&peak(&TestMixer::new().send(Command::Music(Some(tune))).render(2.0)))
    );
}

#[test]
fn every_tune_lasts_over_a_minute_leaves_headroom_and_loops_exactly() {
    for &theme in Theme::ALL {
        let seconds = tracker::seconds(&Tune::built_in(theme));
        assert!(seconds > 60.0);
        let mut mixer = TestMixer::new();
        let first = mixer.send(music(theme)).render(seconds);
        for second in first.chunks_exact(SAMPLE_RATE as usize) {
            assert!((0.1..0.7).contains(&peak(second)), "{theme:?}");
        }
        // The last bar's echo may ring on into the first second.
        let (again, from) = (mixer.render(3.0), SAMPLE_RATE as usize);
        let difference: Vec<_> = again.iter().zip(&first).map(|(a, b)| a - b).collect();
        assert!(peak(&difference[from..]) < 1e-5, "{theme:?}");
    }
}

#[test]
fn stopping_the_music_fades_it_out() {
    let (mut stopped, mut playing) = (TestMixer::new(), TestMixer::new());
    for mixer in [&mut stopped, &mut playing] {
        mixer.send(music(Theme::Meadow)).render(0.1);
    }
    let (fading, full) = (stopped.send(Command::Music(None)).render(0.2), playing.render(0.2));
    assert!(full[0].abs() > 0.01 && (fading[0] - full[0]).abs() < 0.001);
    assert_eq!(peak(&stopped.render(1.0)), 0.0);
}

#[test]
fn a_new_theme_starts_its_tune_from_the_top() {
    let mut mixer = TestMixer::new();
    mixer.send(music(Theme::Meadow)).render(1.0);
    let changed = mixer.send(music(Theme::Works)).render(1.0);
    let fresh = TestMixer::new().send(music(Theme::Works)).render(0.5);
    assert!(changed.windows(fresh.len()).any(|window| window == fresh));
}

#[test]
fn each_volume_rules_its_own_sounds_and_zero_is_silent() {
    let loudness = |effects, music, command| {
        peak(&TestMixer::new().send(Command::Volume { effects, music }).send(command).render(0.3))
    };
    let jump = |effects, music| loudness(effects, music, Command::Play(Effect::Event(Jumped)));
    let tune = |effects, volume| loudness(effects, volume, music(Theme::Summit));
    assert_eq!((jump(0, 10), tune(10, 0)), (0.0, 0.0));
    for volume in 0..10 {
        assert!(jump(volume, 0) < jump(volume + 1, 0) && tune(0, volume) < tune(0, volume + 1));
    }
}
