//! The table of ways in which the picture keeps the player in view.

table! {
    /// How the picture keeps the player in view. It changes nothing about how the level plays.
    #[derive(Default)]
    CameraMode {
        /// It scrolls with the player.
        Follow "follow" #[default];
        /// It shows a screen at a time.
        Rooms "rooms";
    }
}
