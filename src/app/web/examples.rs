//! The levels that the page offers a maker to start from.

use snap8::level::decode;

use crate::content::game::Game;

/// Each shows a few tiles, and its comments name them.
pub const EXAMPLES: [&str; 8] = [
    include_str!("../../../assets/examples/1-first-level.txt"),
    include_str!("../../../assets/examples/2-key-and-door.txt"),
    include_str!("../../../assets/examples/3-things-that-move.txt"),
    include_str!("../../../assets/examples/4-enemies.txt"),
    include_str!("../../../assets/examples/5-dash-and-wall-jump.txt"),
    include_str!("../../../assets/examples/6-settings.txt"),
    include_str!("../../../assets/examples/7-switches-and-blocks.txt"),
    include_str!("../../../assets/examples/8-portals-and-pickups.txt"),
];

/// Each group's heading, and the texts of its levels.
pub fn groups() -> [(&'static str, Vec<String>); 2] {
    let sources = Game::campaign().levels.into_iter().map(|level| level.source);
    let campaign = sources.flat_map(|source| source.root.read(&source.path));
    [
        ("Examples", EXAMPLES.map(String::from).into()),
        ("From the campaign", campaign.map(|bytes| decode(&bytes)).collect()),
    ]
}
