//! The tune of each theme, in the notation of [`super::tracker`].
//!
//! Each has a verse, a chorus and a quiet bridge. No section comes back in the same arrangement.

use snap8::level::Theme;

use super::synth::Wave::{self, Triangle};
use super::synth::{REED, SQUARE, THIN};
use super::tracker::{Section, Tune};

/// The tune that plays in a theme's levels.
pub fn tune(theme: Theme) -> &'static Tune {
    TUNES[theme as usize]
}

/// A row for each theme, in order.
const TUNES: [&Tune; Theme::ALL.len()] = [&MEADOW, &WORKS, &SUMMIT, &SHORE];

const fn section(bars: &'static [&str], lead: Wave, patterns: [&'static str; 3]) -> Section {
    let [bass, arpeggio, drums] = patterns;
    Section { bars, lead, bass, arpeggio, drums }
}

/// A stroll in G major.
const MEADOW: Tune = Tune {
    beats_a_minute: 116.0,
    sections: &[
        section(MEADOW_VERSE, SQUARE, ["1-.51-5.", "", "k.h.k.h."]),
        section(MEADOW_VERSE, REED, ["1-.51-5.", ".3.5.3.5", "k.h.s.hh"]),
        section(MEADOW_CHORUS, REED, ["1.851.85", "13581358", "k.hks.h."]),
        section(MEADOW_BRIDGE, Triangle, ["1---5---", "1-5-8-5-", "k...h..."]),
        section(MEADOW_VERSE, SQUARE, ["1-.51-5.", ".3.5.8.5", "k.h.s.hh"]),
        section(MEADOW_CHORUS, Triangle, ["1.851.85", "85318531", "k.hks.hs"]),
    ],
};
const MEADOW_VERSE: &[&str] = &[
    "G    d5  -   b4  d5  g5  -   .   f#5",
    "Em   e5  -   g5  e5  b4  -   .   .",
    "C    c5  e5  g5  a5  g5  -   e5  c5",
    "D    d5  -   -   a4  d5  e5  f#5 .",
    "G    g5  -   d5  b4  d5  -   g5  a5",
    "Em   b5  -   a5  g5  e5  -   .   g5",
    "D    a5  -   f#5 d5  e5  -   f#5 -",
    "G    g5  -   -   -   .   .   .   .",
];
const MEADOW_CHORUS: &[&str] = &[
    "C    e5  -   -   g5  c6  -   b5  g5",
    "D    a5  -   -   f#5 d5  -   .   .",
    "Bm   d5  -   -   f#5 b5  -   a5  f#5",
    "Em   g5  -   -   e5  b4  -   .   .",
    "Am   c5  e5  a5  -   g5  e5  c5  -",
    "Bm   d5  f#5 b5  -   a5  f#5 d5  -",
    "C    e5  -   g5  -   a5  -   g5  e5",
    "D    f#5 -   -   -   a5  -   .   .",
];
const MEADOW_BRIDGE: &[&str] = &[
    "Em   b4  -   -   -   e5  -   f#5 -",
    "C    g5  -   -   -   -   -   e5  -",
    "G    d5  -   -   -   b4  -   g4  -",
    "D    a4  -   -   -   -   -   .   .",
    "Em   b4  -   -   -   e5  -   g5  -",
    "Am   a5  -   -   -   e5  -   c5  -",
    "C    e5  -   -   d5  c5  -   g4  -",
    "D    a4  -   -   -   .   a4  b4  c5",
];

/// Pistons in D minor.
const WORKS: Tune = Tune {
    beats_a_minute: 132.0,
    sections: &[
        section(WORKS_VERSE, REED, ["1.18.11.", "", "k.h.s.h."]),
        section(WORKS_VERSE, THIN, ["1.18.158", "..5...8.", "k.h.s.hkk.h.s.hh"]),
        section(WORKS_CHORUS, REED, ["18181818", "1358135813581358", "khshkhsh"]),
        section(WORKS_BRIDGE, SQUARE, ["1--1--5.", "", "k..k..s."]),
        section(WORKS_VERSE, SQUARE, ["1.18.158", "8.5.3.5.", "k.h.s.hkk.h.s.hh"]),
        section(WORKS_CHORUS, THIN, ["18181858", "8531853185318531", "khshkkss"]),
    ],
};
const WORKS_VERSE: &[&str] = &[
    "Dm   d5  .   d5  f5  .   d5  a4  .",
    "Dm   c5  d5  .   f5  g5  f5  d5  .",
    "Bb   d5  .   d5  f5  .   d5  bb4 .",
    "C    c5  e5  .   g5  -   e5  c5  .",
    "Dm   d5  .   d5  f5  .   g5  a5  -",
    "Gm   bb5 -   a5  g5  .   d5  g5  .",
    "A    a5  .   e5  c#5 .   e5  g5  e5",
    "Dm   d5  -   -   .   .   .   a4  c5",
];
const WORKS_CHORUS: &[&str] = &[
    "Gm   g5  -   -   d5  g5  a5  bb5 -",
    "Dm   a5  -   -   f5  d5  -   .   .",
    "Bb   f5  -   -   d5  f5  g5  bb5 -",
    "F    a5  -   -   c6  a5  -   f5  .",
    "Gm   g5  -   bb5 -   d6  -   bb5 g5",
    "Dm   f5  -   a5  -   f5  e5  d5  -",
    "Bb   d5  f5  bb5 -   a5  -   g5  f5",
    "A    e5  -   -   -   c#5 -   a4  .",
];
const WORKS_BRIDGE: &[&str] = &[
    "Dm   a4  .   .   a4  .   .   d5  .",
    "Eb   bb4 .   .   bb4 .   .   eb5 .",
    "Dm   a4  .   .   d5  .   .   f5  .",
    "Eb   g5  -   -   -   eb5 -   .   .",
    "Gm   d5  .   .   d5  .   .   g5  .",
    "Bb   f5  .   .   d5  .   .   bb4 .",
    "A    a4  .   c#5 .   e5  .   g5  .",
    "A    a5  -   -   -   .   .   .   .",
];

/// Thin air in B minor, clearing to D major.
const SUMMIT: Tune = Tune {
    beats_a_minute: 96.0,
    sections: &[
        section(SUMMIT_VERSE, Triangle, ["1-----5-", "15851585", "k.....h."]),
        section(SUMMIT_CHORUS, SQUARE, ["1--1--5-", "1358531.", "k.h.s..h"]),
        section(SUMMIT_VERSE, SQUARE, ["1--5--8-", "1358853113588531", "k..hs.h."]),
        section(SUMMIT_BRIDGE, Triangle, ["1-------", "8-5-3-5-", "h...h..."]),
        section(SUMMIT_CHORUS, REED, ["1-.15-8-", "1358135813581358", "k.hks.hh"]),
    ],
};
const SUMMIT_VERSE: &[&str] = &[
    "Bm   f#5 -   -   -   b5  -   c#6 -",
    "G    d6  -   -   b5  g5  -   -   -",
    "D    a5  -   -   -   f#5 -   d5  -",
    "A    e5  -   -   -   -   -   .   .",
    "Bm   f#5 -   -   -   b5  -   d6  -",
    "Em   e6  -   -   b5  g5  -   a5  b5",
    "F#m  c#6 -   -   -   a5  -   f#5 -",
    "Bm   b5  -   -   -   -   -   .   .",
];
const SUMMIT_CHORUS: &[&str] = &[
    "G    b4  d5  g5  -   -   f#5 g5  b5",
    "A    a5  -   -   e5  c#5 -   e5  -",
    "F#m  c#5 f#5 a5  -   -   f#5 a5  c#6",
    "Bm   b5  -   -   f#5 d5  -   .   .",
    "Em   e5  g5  b5  -   d6  -   b5  g5",
    "A    a5  -   c#6 -   e6  -   c#6 a5",
    "D    d6  -   -   -   a5  -   f#5 -",
    "F#   f#5 -   -   -   a#5 -   c#6 -",
];
const SUMMIT_BRIDGE: &[&str] = &[
    "G    d5  -   -   -   -   -   b4  -",
    "D    a4  -   -   -   .   .   .   .",
    "Em   g5  -   -   -   -   -   e5  -",
    "Bm   d5  -   -   -   .   .   .   .",
    "G    b4  -   d5  -   g5  -   -   -",
    "D    f#5 -   -   -   d5  -   a4  -",
    "Em   b4  -   -   -   e5  -   g5  -",
    "F#   f#5 -   -   -   -   -   .   .",
];

/// A swaying calypso in F major, with its accents three, three and two steps apart.
const SHORE: Tune = Tune {
    beats_a_minute: 124.0,
    sections: &[
        section(SHORE_VERSE, Triangle, ["1--3--5-", ".5.8.5.8", "k..k..h."]),
        section(SHORE_VERSE, SQUARE, ["1--3--5-", ".35.35.8", "k.hs.hs."]),
        section(SHORE_CHORUS, REED, ["1-.5-.85", "13513585", "khhskhsh"]),
        section(SHORE_BRIDGE, Triangle, ["1-----5-", "1-3-5-8-", "h..h..h."]),
        section(SHORE_CHORUS, SQUARE, ["1-.5-.85", "85385313", "k.hsk.sh"]),
    ],
};
const SHORE_VERSE: &[&str] = &[
    "F    a4  -   c5  f5  -   .   e5  f5",
    "Am   e5  -   -   c5  -   -   a4  .",
    "Bb   bb4 -   d5  f5  -   .   g5  f5",
    "C    e5  -   -   g4  -   -   .   .",
    "F    a4  -   c5  f5  -   .   g5  a5",
    "Gm   bb5 -   -   g5  -   -   d5  .",
    "C    e5  -   g5  c5  -   d5  e5  -",
    "F    f5  -   -   -   .   .   .   .",
];
const SHORE_CHORUS: &[&str] = &[
    "Bb   f5  f5  .   bb5 -   a5  g5  f5",
    "F    a5  -   -   f5  -   -   c5  .",
    "C    e5  e5  .   g5  -   f5  e5  d5",
    "Dm   f5  -   -   d5  -   -   a4  .",
    "Bb   d5  f5  .   bb5 -   c6  d6  -",
    "F    c6  -   -   a5  -   -   f5  a5",
    "C    g5  -   e5  c5  -   e5  g5  -",
    "F    f5  -   -   .   c5  .   f5  .",
];
const SHORE_BRIDGE: &[&str] = &[
    "Dm   a5  -   -   -   -   -   f5  -",
    "Am   e5  -   -   -   -   -   .   .",
    "Bb   d5  -   -   f5  -   -   bb5 -",
    "F    a5  -   -   -   .   .   .   .",
    "Gm   g5  -   -   -   -   -   d5  -",
    "Dm   f5  -   -   -   -   -   a4  -",
    "Bb   bb4 -   -   d5  -   -   f5  -",
    "C    g5  -   -   -   .   c5  d5  e5",
];
