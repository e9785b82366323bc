//! Random level text, with any tile and any tuning.

use fastrand::Rng;

/// Values to try for each key, from the ends of its range and in between.
const DIALS: &[(&str, &[&str])] = &[
    ("hitbox", &["1x1", "3x2", "5x8", "8x8", "7x12", "13x5", "17x17"]),
    ("abilities", &["wall-jump", "dash", "dash", "wall-jump, dash", "air-jump"]),
    ("run-speed", &["0", "0.3", "0.75", "2", "3.3", "7", "13", "64"]),
    ("run-ticks", &["1", "2", "40"]),
    ("gravity", &["0", "0.07", "0.5", "0.9", "2", "9", "64"]),
    ("jump-speed", &["0", "1", "2", "2.7", "5", "9", "64"]),
    ("jump-cut", &["0", "64"]),
    ("hang-speed", &["0", "1.3", "7"]),
    ("coyote-ticks", &["0", "1", "2", "20", "60"]),
    ("buffer-ticks", &["0", "60"]),
    ("corner-nudge", &["0", "7"]),
    ("wall-slide-speed", &["0", "7"]),
    ("wall-jump-speed", &["0", "4", "20"]),
    ("wall-jump-ticks", &["0", "60"]),
    ("dash-speed", &["0", "1", "9", "30"]),
    ("dash-ticks", &["1", "3", "20"]),
    ("spring-speed", &["0", "2", "9"]),
    ("crumble-ticks", &["1", "5"]),
    ("regrow-ticks", &["1", "10"]),
    ("push-speed", &["2", "7"]),
    ("platform-speed", &["0", "2.2", "7"]),
    ("walker-speed", &["0", "7"]),
];

/// A header that sets about a quarter of the keys.
pub fn random_header(rng: &mut Rng) -> String {
    let line = |(key, values): &(&str, &[&str])| {
        let value = values[rng.usize(..values.len())];
        (rng.u8(..4) == 0).then(|| format!("{key}: {value}\n"))
    };
    DIALS.iter().filter_map(line).collect()
}

/// A grid of short ledges and scattered tiles of a few kinds, with a start on a block and no goal.
pub fn random_grid(rng: &mut Rng, width: usize, height: usize) -> Vec<Vec<char>> {
    const KINDS: &str = "##==^^v<>SS%~KDF-|+CW*{}B/o";
    let mut grid = vec![vec!['.'; width]; height];
    let kinds: Vec<char> =
        (0..4).filter_map(|_| rng.choice(KINDS.as_bytes())).map(|&b| b.into()).collect();
    for _ in 0..rng.usize(1..=width * height / 8 + 1) {
        let (x, y) = (rng.usize(..width), rng.usize(..height));
        let (glyph, most) = if rng.bool() { ('#', 3) } else { (kinds[rng.usize(..4)], 2) };
        grid[y][x..width.min(x + rng.usize(1..=most))].fill(glyph);
    }
    let (x, y) = (rng.usize(..width), rng.usize((height - 1) / 2..height - 1));
    grid[y][x] = 'P';
    if rng.u8(..8) > 0 {
        grid[y + 1][x] = '#';
    }
    grid
}

pub fn text(header: &str, grid: &[Vec<char>]) -> String {
    let rows = grid.iter().flat_map(|row| row.iter().chain(&['\n']));
    header.chars().chain(rows.copied()).collect()
}
