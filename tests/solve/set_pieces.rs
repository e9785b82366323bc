//! Random levels for the tests and the benchmark, strung together from common obstacles such as
//! pits, lifts and switches. Each comes in sizes on both sides of what a player can do.

use fastrand::Rng;

const HEIGHT: usize = 24;

/// A level under construction, as columns from the bottom up.
struct Course {
    header: String,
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

    /// Gives each of these tiles a new digit. All but a portal share a new channel.
    fn things<const N: usize>(&mut self, tiles: [&str; N]) -> [char; N] {
        let channel = format!(", channel {}", 1 + self.header.lines().count());
        tiles.map(|tile| {
            let digit = char::from(b'0' + self.header.lines().count() as u8);
            self.header +=
                &format!("{digit}: {tile}{}\n", if tile == "portal" { "" } else { &channel });
            digit
        })
    }

    fn add_piece(&mut self) {
        let roof = "#".repeat(HEIGHT);
        let mut size = |least, most| self.rng.usize(least..=most);
        match (size(0, 17), size(1, 4), size(2, 7)) {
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
            (11, more, _) => {
                let [switch, block] = self.things(["switch", "red block"]);
                self.land(1, &format!("{}{switch}", ".".repeat(1 + more)));
                self.land(1, "");
                self.land(1, &format!("{block}{block}{roof}"));
            }
            (12, crates, far) => {
                let [plate, block] = self.things(["pressure plate", "red block"]);
                self.land(1, if crates > 1 { "C" } else { "" });
                self.land(1, &plate.to_string());
                self.land(far, "");
                self.land(1, &format!("{block}{block}{roof}"));
            }
            (13, more, _) => {
                self.land(1, &format!("{}J", ".".repeat(1 + more)));
                self.land(2, "");
                self.step_up(5);
            }
            (14, 1, _) => self.land(1, &format!("XX{roof}")),
            (14, _, _) => {
                self.land(1, &format!("..{roof}"));
                self.land(1, "..X");
                self.step_up(3);
            }
            (15, exit, _) => {
                let [portal] = self.things(["portal"]).map(String::from);
                // The wall is between the two portals, or else after both.
                let beyond = if exit > 1 { [&roof, &portal] } else { [&portal, &roof] };
                self.land(1, &portal);
                self.land(1, "");
                beyond.into_iter().for_each(|stack| self.land(1, stack));
            }
            (16, _, wide) => {
                self.land(1, &format!("++++{roof}"));
                self.land(wide, &format!("....{roof}"));
                self.land(1, &format!("..Y.{roof}"));
                self.land(1, &format!("++++{roof}"));
            }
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
    let mut course =
        Course { header: String::new(), columns: Vec::new(), ground: 2, rng: Rng::with_seed(seed) };
    course.land(1, "P");
    course.land(2, "");
    for _ in 0..course.rng.usize(1..=4) {
        course.add_piece();
    }
    course.land(1, "G");
    let row = |y| course.columns.iter().map(move |column| column[y]).chain(['\n']);
    course.header.chars().chain((0..HEIGHT).rev().flat_map(row)).collect()
}
