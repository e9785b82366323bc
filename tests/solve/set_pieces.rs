//! Random levels for the tests and the benchmark, strung together from common obstacles such as
//! pits and lifts. Each comes in sizes on both sides of what a player can do.

use fastrand::Rng;

const HEIGHT: usize = 24;

/// A level under construction, as columns from the bottom up.
struct Course {
    columns: Vec<Vec<char>>,
    /// The height of the ground, in tiles.
    ground: usize,
    rng: Rng,
}

impl Course {
    /// Adds `count` columns of ground, with `above` stacked on each.
    fn land(&mut self, count: usize, above: &str) {
        self.bare(count, &("#".repeat(self.ground) + above));
    }

    fn bare(&mut self, count: usize, stack: &str) {
        let column = format!("{stack:.<HEIGHT$}").chars().take(HEIGHT).collect();
        self.columns.extend(vec![column; count]);
    }

    fn step_up(&mut self, tiles: usize) {
        // A course that is already high goes down instead.
        self.ground = if self.ground + tiles + 6 < HEIGHT { self.ground + tiles } else { 2 };
    }

    fn add_piece(&mut self) {
        let roof = "#".repeat(HEIGHT);
        let mut size = |least, most| self.rng.usize(least..=most);
        match (size(0, 11), size(1, 4), size(2, 7)) {
            (0, _, wide) => self.bare(wide, ""),
            (1, high, _) => self.step_up(high),
            (2, _, wide) => self.land(wide - 1, "^"),
            (3, wide, high) => {
                let room = ".".repeat(1 + high % 2);
                self.land(1, &format!(".{room}{roof}"));
                self.land(wide.min(3), &format!("^{room}{roof}"));
                self.land(1, &format!(".{room}{roof}"));
            }
            (4, short, high) => {
                let shaft = format!("{}|{}", "#".repeat(self.ground - 1), ".".repeat(high));
                self.bare(1, &shaft);
                self.bare(1, &format!("{shaft}+"));
                self.step_up(high + short);
            }
            (5, _, wide) => {
                self.bare(wide, "");
                self.land(3, "");
                self.land(1, "W");
            }
            (6, doors, _) => {
                self.land(1, "K");
                for _ in 0..doors.div_ceil(3) {
                    self.land(1, "");
                    self.land(1, &format!("DD{roof}"));
                }
            }
            (7, more, _) => {
                self.land(1, "S");
                self.land(1, "");
                self.step_up(3 + more);
            }
            (8, _, wide) => {
                self.bare(2, &format!("{}-", ".".repeat(self.ground - 1)));
                self.bare(wide + 3, "");
            }
            (9, more, _) => {
                self.land(1, "C");
                self.land(2, "");
                self.step_up(1 + more);
            }
            (10, _, wide) => self.bare(wide + 2, &format!("{}%", ".".repeat(self.ground - 1))),
            (_, wide, _) => ["+", "", "*", "+"].iter().for_each(|one| {
                self.land(if one.is_empty() { wide } else { 1 }, one);
            }),
        }
        let rest = self.rng.usize(2..=4);
        self.land(rest, "");
    }
}

/// A level of one to four set pieces.
pub fn level(seed: u64) -> String {
    let mut course = Course { columns: Vec::new(), ground: 2, rng: Rng::with_seed(seed) };
    course.land(1, "P");
    course.land(2, "");
    for _ in 0..course.rng.usize(1..=4) {
        course.add_piece();
    }
    course.land(1, "G");
    let row = |y| course.columns.iter().map(move |column| column[y]).chain(['\n']);
    (0..HEIGHT).rev().flat_map(row).collect()
}
