//! A world that is played from scripts and read in pixels.

use snap8::collide::{Cell, PX, Sub};
use snap8::level::{Level, Tile};
use snap8::sim::{Entity, EventKind, Script, Status, World};

pub fn pixels(length: Sub) -> f64 {
    f64::from(length) / f64::from(PX)
}

pub struct Room {
    pub world: World,
    /// The world after each tick so far, from tick 0.
    pub history: Vec<World>,
    pub events: Vec<EventKind>,
    is_mirrored: bool,
}

impl Room {
    /// A level with a space for each line end in its grid, after the lines of `header`.
    pub fn with(header: &str, rows: &str) -> Room {
        let world =
            World::new(Level::parse(&format!("{header}\n{}", rows.replace(' ', "\n"))).unwrap());
        Room { history: vec![world.clone()], world, events: Vec::new(), is_mirrored: false }
    }

    pub fn new(rows: &str) -> Room {
        Room::with("", rows)
    }

    /// The room and its mirror image, which is played with Left and Right swapped.
    pub fn both_ways(header: &str, rows: &str) -> [Room; 2] {
        let flip = |glyph| Tile::from_glyph(glyph).map_or(glyph, |tile| tile.mirrored().glyph());
        let width = rows.split(' ').map(str::len).max().unwrap();
        let padded = rows.split(' ').map(|row| format!("{row:.<width$}"));
        let flipped = padded.map(|row| row.chars().rev().map(flip).collect());
        let mirror = Room::with(header, &flipped.collect::<Vec<String>>().join(" "));
        [Room::with(header, rows), Room { is_mirrored: true, ..mirror }]
    }

    /// Begins again with the player's left edge and feet here, as `left` and `feet` measure them.
    pub fn placed(self, left: f64, feet: f64) -> Room {
        let (size, width) = (self.world.player().body.size, self.world.level().bounds().size.x);
        let [x, y] = [left, feet].map(|pixels| (pixels * f64::from(PX)) as Sub);
        let x = if self.is_mirrored { width - x - size.x } else { x };
        let world = self.world.restarted_at(snap8::ivec2(x, y - size.y)).unwrap();
        Room { history: vec![world.clone()], world, ..self }
    }

    /// Plays the whole script, through any deaths.
    pub fn play(mut self, script: &str) -> Room {
        let swap = |letter| match letter {
            'L' if self.is_mirrored => 'R',
            'R' if self.is_mirrored => 'L',
            _ => letter,
        };
        let script: String = script.chars().map(swap).collect();
        for buttons in script.parse::<Script>().unwrap().buttons() {
            self.events.extend(self.world.step(buttons).iter().map(|event| event.kind));
            self.history.push(self.world.clone());
        }
        self
    }

    /// Holds `buttons` a tick at a time until `is_done`.
    #[track_caller]
    pub fn until(mut self, buttons: &str, is_done: impl Fn(&Room) -> bool) -> Room {
        while !is_done(&self) {
            assert!(self.history.len() < 3000, "it never happened");
            self = self.play(&format!("1 {buttons}"));
        }
        self
    }

    /// The player's left edge. In a mirror image, the right edge, measured from the right.
    pub fn left(&self) -> f64 {
        let (body, width) = (self.world.player().body, self.world.level().bounds().size.x);
        pixels(if self.is_mirrored { width - body.end().x } else { body.pos.x })
    }

    pub fn feet(&self) -> f64 {
        pixels(self.world.player().body.end().y)
    }

    pub fn is_grounded(&self) -> bool {
        self.world.player().grounded
    }

    /// The furthest that the feet have been above where they started.
    pub fn rise(&self) -> f64 {
        let top = |world: &World| world.player().body.pos.y;
        pixels(top(&self.history[0]) - self.history.iter().map(top).min().unwrap())
    }

    /// What is in a cell now. In a mirror image, `x` counts from the right.
    pub fn tile(&self, x: i32, y: i32) -> Tile {
        let x = if self.is_mirrored { self.world.level().width() - 1 - x } else { x };
        self.world.tile(Cell::new(x, y))
    }

    pub fn count(&self, kind: EventKind) -> usize {
        self.events.iter().filter(|&&event| event == kind).count()
    }

    pub fn has_died(&self) -> bool {
        self.world.deaths() > 0
    }

    pub fn has_won(&self) -> bool {
        self.world.status() == Status::Won && !self.has_died()
    }

    pub fn entity(&self, index: usize) -> Entity {
        self.world.entities()[index]
    }
}
