//! The table of presets, which the `feel` key names.

table! {
    /// A named way for the player to run and jump. A header's other keys override it.
    #[derive(Default)]
    Preset {
        /// The game's own.
        Classic "classic" #[default];
        /// Quick to start and stop, with a short, sharp jump.
        Tight "tight";
        /// A long, slow jump, and a gentle fall.
        Floaty "floaty";
        /// Fast, but slow to start, stop and steer.
        Heavy "heavy";
    }
}

impl Preset {
    /// The header keys that presets stand for.
    #[rustfmt::skip]
    pub(super) const KEYS: [&str; 8] = [
        "jump-height", "jump-ticks", "fall-gravity", "max-fall",
        "run-speed", "run-ticks", "brake-ticks", "air-ticks",
    ];

    /// A value for each of [`Preset::KEYS`]. Each preset jumps at least as high and as far as the
    /// classic one, which leaves those keys at their defaults.
    pub(super) const fn values(self) -> &'static [&'static str] {
        match self {
            Preset::Classic => &[],
            Preset::Tight => &["28", "14", "0.4375", "7", "1.625", "3", "1", "3"],
            Preset::Floaty => &["30", "24", "0.09375", "2.5", "1.125", "8", "6", "12"],
            Preset::Heavy => &["28", "16", "0.375", "7", "1.75", "16", "12", "20"],
        }
    }
}
