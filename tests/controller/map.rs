//! A map of the kind that a user's game would have, and a character to play in it.

use snap8::IVec2;
use snap8::collide::{Aabb, Block, Cell, Grid, TILE, px};
use snap8::controller::{Controller, Feel, Report, Surroundings};
use snap8::sim::Script;

/// Rows of the glyphs of a level's text, with walls all round.
#[derive(Clone, Debug)]
pub struct Map {
    pub rows: Vec<Vec<char>>,
    pub solids: Vec<Aabb>,
}

impl Map {
    /// Rows are separated by spaces.
    pub fn new(rows: &str) -> Map {
        Map { rows: rows.split(' ').map(|row| row.chars().collect()).collect(), solids: Vec::new() }
    }

    pub fn glyph(&self, cell: Cell) -> char {
        let row = self.rows.get(cell.y as usize);
        row.and_then(|row| row.get(cell.x as usize)).copied().unwrap_or('#')
    }

    /// A box of 6 by 7 px on the middle of the floor of the cell that has the `P`.
    pub fn start(&self) -> Aabb {
        let mut cells = Cell::under(Aabb::new(IVec2::ZERO, IVec2::splat(64 * TILE)));
        let cell = cells.find(|&cell| self.glyph(cell) == 'P').unwrap();
        Aabb::new(cell.bounds().pos + px(1), IVec2::new(px(6), px(7)))
    }
}

impl Grid for Map {
    fn block(&self, cell: Cell) -> Block {
        match self.glyph(cell) {
            '#' | '~' => Block::Solid,
            '=' => Block::OneWay,
            'H' if self.glyph(cell.offset(0, -1)) != 'H' => Block::OneWay,
            '(' => Block::RampRight,
            ')' => Block::RampLeft,
            _ => Block::Air,
        }
    }

    fn has_ramps(&self) -> bool {
        true
    }
}

impl Surroundings for Map {
    fn solids(&self, _: Aabb) -> impl AsRef<[Aabb]> {
        &self.solids
    }

    fn is_ladder(&self, cell: Cell) -> bool {
        self.glyph(cell) == 'H'
    }

    fn is_water(&self, cell: Cell) -> bool {
        self.glyph(cell) == ','
    }

    fn is_on_ice(&self, body: Aabb) -> bool {
        Cell::below(body).any(|cell| self.glyph(cell) == '~')
    }

    fn is_deadly(&self, body: Aabb, motion: IVec2) -> bool {
        let mut spikes =
            Cell::under(body.stretched(motion)).filter(|&cell| self.glyph(cell) == '^');
        spikes.any(|cell| body.overlaps_along(motion, cell.bounds().into()))
    }
}

pub struct Game {
    pub map: Map,
    pub hero: Controller,
    pub feel: Feel,
    /// The hero after each step so far, and its report.
    pub steps: Vec<(Controller, Report)>,
}

impl Game {
    pub fn new(rows: &str, feel: Feel) -> Game {
        let map = Map::new(rows);
        Game { hero: Controller::new(map.start()), map, feel, steps: Vec::new() }
    }

    pub fn play(mut self, script: &str) -> Game {
        for buttons in script.parse::<Script>().unwrap().buttons() {
            let report = self.hero.step(&self.map, buttons, &self.feel);
            self.steps.push((self.hero, report));
        }
        self
    }

    pub fn count(&self, happened: impl Fn(&Report) -> bool) -> usize {
        self.steps.iter().filter(|step| happened(&step.1)).count()
    }

    /// The highest that the head has been.
    pub fn top(&self) -> i32 {
        self.steps.iter().map(|step| step.0.body.pos.y).min().unwrap()
    }
}
