//! Random puzzles for the tests and the benchmark. Each can be finished, but only by using its
//! mechanisms in order.

use fastrand::Rng;

fn text(header: &str, grid: &[Vec<char>]) -> String {
    let rows = grid.iter().flat_map(|row| row.iter().chain(&['\n']));
    header.chars().chain(rows.copied()).collect()
}

/// A 16x16 room of four storeys, joined by a ladder in the middle. Each storey has two wings. The
/// way leads through three of them, each shut by a channel that is flipped in the one before: two
/// by switches, and one by a crate on a plate.
pub fn switch_room(seed: u64) -> String {
    const HEADER: &str = "1: switch, channel 2\n2: red block, channel 2\n\
        3: switch, channel 3\n4: red block, channel 3\n5: blue block, channel 2\n";
    let mut rng = Rng::with_seed(seed);
    let storey = ["################", "................", "................", "................"];
    let mut grid: Vec<Vec<char>> = storey.repeat(4).iter().map(|r| r.chars().collect()).collect();
    grid.rotate_left(1);
    (3..15).for_each(|y| grid[y][8] = 'H');
    let mut wings: Vec<(usize, bool)> =
        [2, 6, 10, 14].into_iter().flat_map(|y| [(y, false), (y, true)]).collect();
    rng.shuffle(&mut wings);
    // Each step is what a wing holds, from the ladder outwards, and the block that it opens.
    let crate_and_plate = [".C._.", ".C_..", ".C.._", "..C_."][rng.usize(..4)];
    let mut steps = [("...1.", '2'), ("....3", '4'), (crate_and_plate, 'R')];
    rng.shuffle(&mut steps);
    let gates = ['.'].into_iter().chain(steps.map(|step| step.1));
    let contents = steps.map(|step| step.0).into_iter().chain(["....G"]);
    // The other wings have the start, a second switch of one channel, and nothing of use.
    let others = [('.', "..P.."), ('5', "...o."), ('4', "..1.."), ('.', "..^.o")];
    for ((gate, contents), (y, is_right)) in gates.zip(contents).chain(others).zip(wings) {
        let column = |step: usize| if is_right { 10 + step } else { 6 - step };
        (y - 2..=y).for_each(|y| grid[y][column(0)] = gate);
        contents.chars().enumerate().for_each(|(at, glyph)| grid[y][column(1 + at)] = glyph);
    }
    grid[0].fill('#');
    text(HEADER, &grid)
}

/// Four sealed rooms of 16x16. The first has a portal to each of the others. Each of those has a
/// pickup or the goal, behind an obstacle that takes the pickup from the room before.
pub fn four_rooms(seed: u64) -> String {
    let mut rng = Rng::with_seed(seed);
    let mut grid = vec![vec!['#'; 32]; 32];
    let mut corners = [(0, 0), (16, 0), (0, 16), (16, 16)];
    rng.shuffle(&mut corners);
    // The wall jump would climb any ledge, so it is last.
    let mut upgrades = ["double-jump", "dash", "wall-jump"];
    rng.shuffle(&mut upgrades[..2]);
    let mut portals = ['1', '2', '3'];
    rng.shuffle(&mut portals);
    for (room, (left, top)) in corners.into_iter().enumerate() {
        let is_mirrored = rng.bool();
        let mut fill = |columns: std::ops::Range<usize>, rows: std::ops::Range<usize>, glyph| {
            for (x, y) in columns.flat_map(|x| rows.clone().map(move |y| (x, y))) {
                grid[top + y][left + if is_mirrored { 15 - x } else { x }] = glyph;
            }
        };
        fill(1..15, 1..15, '.');
        let x = rng.usize(7..11);
        // The obstacle, and the row of what is behind it.
        let (glyph, height, row) = match room.checked_sub(1).map(|before| upgrades[before]) {
            None => ('#', 2, 12),
            Some("double-jump") if upgrades[0] != "dash" => ('#', 5, 9),
            Some("double-jump") => ('#', 8, 6),
            Some("dash") => ('X', 14, 14),
            Some(_) => ('#', 12, 2),
        };
        fill(x..if glyph == 'X' { x + 1 } else { 15 }, 15 - height..15, glyph);
        fill(13..14, row..row + 1, ['4', '5', '6', 'G'][room]);
        if room == 0 {
            fill(2..3, 14..15, 'P');
            for (x, portal) in [1, 4, 6].into_iter().zip(portals) {
                fill(x..x + 1, 14..15, portal);
            }
        } else {
            fill(2..3, 14..15, ['1', '2', '3'][room - 1]);
            fill(4..5, 14..15, if rng.bool() { '^' } else { '.' });
        }
    }
    let [first, second, third] = upgrades;
    let header = format!(
        "camera: rooms\n1: portal\n2: portal\n3: portal\n\
         4: pickup, {first}\n5: pickup, {second}\n6: pickup, {third}\n"
    );
    text(&header, &grid)
}
