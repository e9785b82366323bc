//! Levels that are generated from a size, for the tests and the benchmark.

/// A 16x16 room with platforms to spare. `floor` is its last rows, which hold the start and goal.
fn room(floor: &[String]) -> String {
    let mut rows = vec!["................".to_string(); 16 - floor.len()];
    rows[1] = "..###.....===...".into();
    rows[4] = "...##...........".into();
    [&rows, floor].concat().join("\n")
}

/// A room whose goal is at the back of a ledge that is `tiles` high.
pub fn ledge(tiles: usize) -> String {
    let mut floor = vec!["...............G".to_string()];
    floor.extend(vec!["............####".to_string(); tiles - 1]);
    floor.extend([".P..........####".into(), "################".into()]);

    room(&floor)
}

/// A room whose goal is beyond a pit that is `tiles` wide.
pub fn pit(tiles: usize) -> String {
    let floor = format!("####{:#<12}", ".".repeat(tiles));
    room(&["#..P...........G".into(), floor.clone(), floor])
}

/// A room whose goal is beyond `tiles` of spikes.
pub fn spike_bed(tiles: usize) -> String {
    room(&[format!(".P..{:.<11}G", "^".repeat(tiles)), "################".into()])
}

/// A room whose goal is in a box of `wall`.
pub fn boxed_in(wall: char) -> String {
    let floor = ["...........XXX..", ".P...##....XGX..", "################"];
    room(&floor.map(|row| row.replace('X', &wall.to_string())))
}

/// Pits, walls, spikes and walkers, for `columns` columns.
pub fn long_run(columns: usize) -> String {
    const STRETCH: [&str; 6] = [
        "..............o..........",
        ".............===.........",
        "........#................",
        ".......##...........#....",
        "...^^..##.........W.#....",
        "###########....#######..#",
    ];
    let row = |row: &str| row.chars().cycle().take(columns).collect::<String>();
    let mut rows = STRETCH.map(row);
    rows[4].replace_range(..1, "P");
    rows[4].replace_range(columns - 1.., "G");
    format!("{}{}", format!("{}\n", ".".repeat(columns)).repeat(10), rows.join("\n"))
}

/// Ledges that wind up a shaft for `rows` rows.
pub fn tower(rows: usize) -> String {
    const LEDGES: [&str; 4] =
        ["####............", ".......==.......", "............####", "......###......."];
    let row = |y: usize| match (rows - 1 - y) % 3 {
        _ if y == rows - 1 => "################",
        _ if y == rows - 2 => "........P..^^...",
        _ if y == 0 => "......GGG.......",
        0 => LEDGES[((rows - 1 - y) / 3 - 1) % 4],
        _ => "................",
    };
    (0..rows).map(row).collect::<Vec<_>>().join("\n")
}

/// The largest level there can be, with ledges all over, `walkers` of them walked on, and a goal
/// that is boxed in at the far corner.
pub fn vast(mut walkers: usize) -> String {
    const SIDE: usize = 1024;
    let mut tile = |x: usize, y: usize| match (SIDE - 1 - x, y) {
        (0, 1) => 'G',
        (0..2, 0..3) => '#',
        _ if (x, y) == (0, SIDE - 2) => 'P',
        _ if y == SIDE - 1 || (y.is_multiple_of(3) && (x + y) % 8 < 3) => '#',
        _ if y % 3 == 2 && (x + y).is_multiple_of(8) && walkers > 0 => {
            walkers -= 1;
            'W'
        }
        _ => '.',
    };
    (0..SIDE).map(|y| (0..SIDE).map(|x| tile(x, y)).chain(['\n']).collect::<String>()).collect()
}
