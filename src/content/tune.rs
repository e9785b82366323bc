//! Parses the text form of a tune, which `app::sound` plays. The built-in tunes are in
//! `assets/tunes/`.
//!
//! ```text
//! tempo: 116
//! verse:                                        ; names the part that the next bars make
//! G  d5 - b4 d5 g5 - . f#5                      ; a bar: a chord, and eight steps of melody
//! play verse  square  1-.51-5.  .  k.h.k.h.     ; part, lead wave, bass, arpeggio, drums
//! ```

use std::sync::Arc;

use snap8::level::{TextError, Theme};

pub const STEPS_PER_BAR: usize = 8;
/// The most bars that a tune may write, and the most that it may play.
const MAX_BARS: usize = 512;
/// The most characters of a pattern.
const MAX_PATTERN: usize = 32;
/// The name of the title screen's tune. The others are named after the themes.
pub const TITLE: &str = "title";

/// In the order of [`Theme::ALL`].
const BUILT_IN: [&str; Theme::ALL.len()] = [
    include_str!("../../assets/tunes/meadow.txt"),
    include_str!("../../assets/tunes/works.txt"),
    include_str!("../../assets/tunes/summit.txt"),
    include_str!("../../assets/tunes/shore.txt"),
    include_str!("../../assets/tunes/castle.txt"),
];

/// Tunes by name.
pub type Tunes = Vec<(&'static str, Arc<Tune>)>;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Tune {
    /// A beat is two steps.
    pub beats_per_minute: u16,
    /// In the order in which they are played. There is at least one.
    pub bars: Vec<(Bar, Arrangement)>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Bar {
    pub chord: String,
    /// A word for each step: a note, `-` to hold the last one, or `.` to rest.
    pub melody: Vec<String>,
}

/// The lead instrument and the backing of a bar. Each pattern's characters are spread evenly over
/// the bar.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Arrangement {
    pub lead: LeadWave,
    /// `1`, `3`, `5` and `8` are the chord's root, third, fifth and octave; `-` holds, `.` rests.
    pub bass: String,
    /// Written like the bass.
    pub arpeggio: String,
    /// `k` is the kick, `s` the snare and `h` the hi-hat.
    pub drums: String,
}

/// The melody's waveform. The first three are pulse waves of different widths.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LeadWave {
    Square,
    Reed,
    Thin,
    Triangle,
}

/// The offending word, as a slice of the text so that it gives the position; a message; and help.
type ParseError<'a> = (&'a str, &'static str, &'static str);

impl Tune {
    pub fn built_in(theme: Theme) -> Arc<Tune> {
        Arc::new(Tune::parse(BUILT_IN[theme as usize]).expect("assets/tunes/ holds tunes"))
    }

    pub fn parse(text: &str) -> Result<Tune, TextError> {
        read(text).map_err(|(word, message, help)| {
            TextError::in_text(text, word.as_ptr().addr() - text.as_ptr().addr(), message, help)
        })
    }
}

fn read(text: &str) -> Result<Tune, ParseError<'_>> {
    let mut tune = Tune { beats_per_minute: 120, bars: Vec::new() };
    // Each bar that has been written, with the name of its part.
    let (mut written, mut part) = (Vec::<(&str, Bar)>::new(), "");
    for line in text.lines().filter_map(|line| line.split(';').next()) {
        let words = line.split(|c: char| c.is_whitespace() || c == ':');
        let words: Vec<_> = words.filter(|word| !word.is_empty()).collect();
        match words[..] {
            [] => {}
            [key, number] if key.eq_ignore_ascii_case("tempo") => {
                let tempo = number.parse().ok().filter(|tempo| (40..=300).contains(tempo));
                let help = "give a whole number of beats a minute, from 40 to 300";
                tune.beats_per_minute = tempo.ok_or((number, "this is not a tempo", help))?;
            }
            [key, name, ref rest @ ..] if key.eq_ignore_ascii_case("play") => {
                let (arrangement, before) = (arrangement(rest)?, tune.bars.len());
                let bars = written.iter().filter(|(part, _)| name.eq_ignore_ascii_case(part));
                tune.bars.extend(bars.map(|(_, bar)| (Bar::clone(bar), arrangement.clone())));
                if tune.bars.len() == before {
                    let help = "above this line, put its name with a colon, and then its bars";
                    return Err((name, "there is no such part", help));
                }
            }
            [name] if line.contains(':') => part = name,
            [chord, ref melody @ ..] => written.push((part, bar(chord, melody)?)),
        }
        if written.len().max(tune.bars.len()) > MAX_BARS {
            return Err((line, "the tune is over the limit of 512 bars", "shorten it"));
        }
    }
    if tune.bars.is_empty() {
        let arrangement = arrangement(&[])?;
        tune.bars.extend(written.into_iter().map(|(_, bar)| (bar, arrangement.clone())));
    }
    let help = "write a chord and eight steps, such as `C  e5 - g5 - c6 - . .`";
    if tune.bars.is_empty() { Err((text, "the tune has no bars", help)) } else { Ok(tune) }
}

fn bar<'a>(chord: &'a str, melody: &[&'a str]) -> Result<Bar, ParseError<'a>> {
    if chord_tone(chord, "3").is_none() {
        let help = "start a bar with a major or minor chord, such as `C`, `Bb` or `F#m`";
        return Err((chord, "this is not a chord", help));
    }
    if let Some(word) = melody.iter().find(|it| !["-", "."].contains(it) && pitch(it).is_none()) {
        let help = "write a note from c0 to b8, such as `f#5` or `bb4`; `-` holds and `.` rests";
        return Err((word, "this is not a note", help));
    }
    if melody.len() != STEPS_PER_BAR {
        let word = melody.get(STEPS_PER_BAR).or(melody.last()).unwrap_or(&chord);
        return Err((word, "this bar does not have eight steps", "add or remove a `.` or a `-`"));
    }
    Ok(Bar { chord: chord.into(), melody: melody.iter().map(|&word| word.into()).collect() })
}

/// Parses the words after `play PART`. Any that are missing from the end get their defaults.
fn arrangement<'a>(words: &[&'a str]) -> Result<Arrangement, ParseError<'a>> {
    if let Some(word) = words.get(4) {
        return Err((
            word,
            "this is a word too many",
            "write `play PART LEAD BASS ARPEGGIO DRUMS`",
        ));
    }
    let pattern = |index: usize, default: &str, allowed: &str, help| match words.get(index) {
        Some(word) if word.len() > MAX_PATTERN || !word.chars().all(|c| allowed.contains(c)) => {
            Err((*word, "this is not a pattern", help))
        }
        word => Ok(word.map_or(default, |word| word).into()),
    };
    let degrees = "write up to 32 of `1`, `3`, `5`, `8`, `-` and `.`";
    Ok(Arrangement {
        lead: match words.first().map(|word| word.to_lowercase()).as_deref() {
            None | Some("square") => LeadWave::Square,
            Some("reed") => LeadWave::Reed,
            Some("thin") => LeadWave::Thin,
            Some("triangle") => LeadWave::Triangle,
            _ => {
                return Err((words[0], "this is not a lead", "use square, reed, thin or triangle"));
            }
        },
        bass: pattern(1, "1-.51-5.", "1358-.", degrees)?,
        arpeggio: pattern(2, ".", "1358-.", degrees)?,
        drums: pattern(3, "k.h.s.h.", "ksh.", "write up to 32 of `k`, `s`, `h` and `.`")?,
    })
}

/// Reads a letter and any sharp or flat, as semitones above C. Also returns what follows them.
fn semitones(name: &str) -> Option<(u8, &str)> {
    let (letter, rest) = name.split_at_checked(1)?;
    let natural = "c d ef g a b".find(&letter.to_ascii_lowercase())? as u8;
    Some(match rest.split_at_checked(1) {
        Some(("#", rest)) => (natural + 1, rest),
        Some(("b", rest)) => (natural.checked_sub(1)?, rest),
        _ => (natural, rest),
    })
}

/// The pitch of a note such as `f#5`, numbered as in MIDI.
pub fn pitch(name: &str) -> Option<u8> {
    let (semitones, octave) = semitones(name)?;
    Some(12 * (octave.parse::<u8>().ok().filter(|&octave| octave <= 8)? + 1) + semitones)
}

/// A degree of a chord such as `Bb` or `F#m`, as semitones above C.
pub fn chord_tone(chord: &str, degree: &str) -> Option<u8> {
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

#[cfg(test)]
mod tests {
    use super::*;

    const BAR: &str = "C e5 - g5 - c6 - . .";

    #[test]
    fn parts_are_played_as_the_play_lines_say_or_else_once_in_order() {
        let parts = format!("Tempo:90\na:\n{BAR} ; first\nb:\nAm a4 - - - - - - -\n");
        let chords = |text: &str| -> Vec<_> {
            Tune::parse(text)
                .unwrap()
                .bars
                .into_iter()
                .map(|bar| (bar.0.chord, bar.1.lead))
                .collect()
        };
        assert_eq!(
            chords(&parts),
            [("C".into(), LeadWave::Square), ("Am".into(), LeadWave::Square)]
        );
        let played = chords(&format!("{parts}play B reed\nplay b thin 1 . k"));
        assert_eq!(played, [("Am".into(), LeadWave::Reed), ("Am".into(), LeadWave::Thin)]);
        assert_eq!(Tune::parse(&parts).unwrap().beats_per_minute, 90);
    }

    #[test]
    fn an_error_is_shown_at_its_word() {
        let long = format!("a:\n{}play a\nplay a", format!("{BAR}\n").repeat(300));
        for (text, start) in [
            ("", "1:1: the tune has no bars"),
            ("tempo: 0", "1:8: this is not a tempo"),
            ("; é\nC7 . . . . . . . .", "2:1: this is not a chord"),
            ("C c5 c255 . . . . . .", "1:6: this is not a note"),
            ("C é5", "1:3: this is not a note"),
            ("C c5 .", "1:6: this bar does not have eight steps"),
            ("play verse", "1:6: there is no such part"),
            ("play verse tuba", "1:12: this is not a lead"),
            ("play verse reed 1 1 x", "1:21: this is not a pattern"),
            (&long, "303:1: the tune is over the limit of 512 bars"),
        ] {
            let error = Tune::parse(text).unwrap_err().to_string();
            assert!(error.starts_with(start), "{error}");
        }
    }
}
