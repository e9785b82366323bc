//! The table of themes.

table! {
    /// The look and music of a level. It changes nothing about how the level plays.
    #[derive(Default)]
    Theme {
        /// Grass and hills under a blue sky.
        Meadow "meadow" #[default];
        /// Machinery underground.
        Works "works";
        /// Snow under the stars.
        Summit "summit";
        /// Green stone and sand by the sea, at sunset.
        Shore "shore";
        /// Pale stone halls, by moonlight and candlelight.
        Castle "castle";
    }
}
