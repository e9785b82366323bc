//! [`OpenMap`]: a cart or map with its side file, and what was last imported from the two.

use glam::IVec2;
use snap8::collide::{Block, Cell};
use snap8::import::{Kind, KindList, Selector};
use snap8::level::{Level, Tile};

use crate::app::clock::Seconds;
use crate::content::side_file::edit::Edit;
use crate::content::side_file::history::SideFileHistory;
use crate::content::source::{LevelSource, LoadedLevel};
use crate::platform::watcher::Watcher;

/// An object that covers more cells than this is likely to be an area round what was clicked.
const MAX_SMALL_OBJECT: usize = 16;

pub struct OpenMap {
    pub source: LevelSource,
    pub side_file: SideFileHistory,
    /// The last list that could be read, so that a typo in the side file does not blank the screen.
    pub list: Option<KindList>,
    /// The indices of its kinds, in the order in which they are shown.
    pub order: Vec<usize>,
    /// The level, or why there is none.
    pub loaded: Result<LoadedLevel, String>,
    /// The level's first goal.
    pub goal: Option<Cell>,
    /// The names of an LDtk project's levels.
    pub levels: Vec<String>,
    watcher: Watcher,
}

impl OpenMap {
    pub fn new(source: LevelSource) -> OpenMap {
        let side_file = SideFileHistory::new(&source.root, &source.path);
        let (list, order, goal, levels, watcher) = Default::default();
        OpenMap {
            source,
            side_file,
            list,
            order,
            loaded: Err(String::new()),
            goal,
            levels,
            watcher,
        }
    }

    /// Whether another program has saved one of the map's files since the last import.
    pub fn has_changed(&mut self, now: Seconds) -> bool {
        self.watcher.poll(now)
    }

    /// Reads the map as its files now are.
    pub fn import(&mut self) {
        let side_file_error = self.side_file.refresh().err();
        self.source.unsaved_side_file = self.side_file.unsaved();
        let mut files = Vec::new();
        let (loaded, list) = (self.source.load(&mut files), self.source.kinds());
        // A new watcher does not report the save that this screen has just made.
        self.watcher = Watcher::default();
        self.watcher.watch(&files);
        let refusal = list.as_ref().ok().and_then(|list| list.refusal.clone());
        self.loaded = loaded.map_err(|error| {
            let error = side_file_error.unwrap_or(error).to_string();
            refusal.unwrap_or_else(|| error.lines().next().unwrap_or_default().into())
        });
        self.goal = self.level().and_then(|level| level.cells_of(Tile::Goal).next());
        self.list = list.ok().or(self.list.take());
        // Objects and named tiles come first, since they are the likeliest to need a meaning.
        let mut order = Vec::from_iter(0..self.kinds().len());
        order.sort_by_key(|&at| (!is_object(&self.kinds()[at]), self.kinds()[at].name.is_empty()));
        self.order = order;
        let mut project = self.source.clone();
        project.options.level = None;
        self.levels = project.each_level().into_iter().filter_map(|it| it.options.level).collect();
    }

    /// Turns to another level of an LDtk project, which is still to be imported.
    pub fn choose_level(&mut self, index: usize) {
        let options = &mut self.source.options;
        // `--region` and `--start` were meant only for the level that they were given with.
        (options.level, options.region, options.start) =
            (self.levels.get(index).cloned(), None, None);
        self.list = None;
    }

    /// The index of the open level in `levels`.
    pub fn level_index(&self) -> usize {
        let listed = self.list.as_ref().and_then(|list| list.level.as_ref());
        let name = listed.or(self.source.options.level.as_ref());
        self.levels.iter().position(|level| Some(level) == name).unwrap_or(0)
    }

    pub fn level(&self) -> Option<&Level> {
        self.loaded.as_ref().ok().map(|loaded| &loaded.level)
    }

    /// In cells.
    pub fn size(&self) -> IVec2 {
        self.list.as_ref().map_or(IVec2::ONE, |list| list.size.max(IVec2::ONE))
    }

    /// Whether it is the upper half of a cart's map. The lower half may be map, or may be sprites.
    pub fn is_half_a_cart(&self) -> bool {
        let is_sprite = |kind: &Kind| matches!(kind.selector, Selector::Tiles(_));
        self.size() == IVec2::new(128, 32) && self.kinds().iter().all(is_sprite)
    }

    pub fn contains(&self, cell: Cell) -> bool {
        (0..self.size().x).contains(&cell.x) && (0..self.size().y).contains(&cell.y)
    }

    pub fn kinds(&self) -> &[Kind] {
        self.list.as_ref().map_or(&[], |list| &list.kinds)
    }

    /// The kinds on a cell, in the order in which clicks pick them: from the front to the back,
    /// but with objects and what the game draws over the art first, and large objects last.
    pub fn kinds_at(&self, cell: Cell) -> Vec<&Kind> {
        let mut kinds: Vec<_> = self.list.iter().flat_map(|list| list.at(cell)).collect();
        let tile = self.level().map(|level| level.tile(cell));
        let thing = tile.filter(|tile| !matches!(tile, Tile::Air | Tile::Solid));
        kinds.sort_by_key(|kind| {
            let stands_out =
                is_object(kind) || thing.is_some_and(|it| kind.taken_for.contains(&it));
            (kind.cells.len() > MAX_SMALL_OBJECT * kind.count, !stands_out)
        });
        kinds
    }

    pub fn cell_selector(&self, cell: Cell) -> Option<Selector> {
        self.list.as_ref().map(|list| list.cell_selector(cell))
    }

    /// `cell`, or the first above it that is no wall. A click on the ground means on top of it.
    pub fn free_cell_above(&self, cell: Cell) -> Option<Cell> {
        let is_free =
            |&cell: &Cell| self.level().is_none_or(|it| it.tile(cell).block() != Block::Solid);
        (0..=cell.y).rev().map(|y| Cell::new(cell.x, y)).find(is_free)
    }

    /// The edits that take back each `tile` that has been put in a single cell of this level.
    pub fn take_back(&self, tile: Tile) -> Vec<Edit> {
        let level = self.list.as_ref().and_then(|list| list.level.as_ref());
        let mappings = self.source.merged_options(&mut Vec::new()).unwrap_or_default().tiles;
        let selectors =
            mappings.iter().filter(|it| it.thing().tile == tile).map(|it| it.selector());
        let is_here =
            |it: &&Selector| matches!(it, Selector::Cell(_, name) if name.as_ref() == level);
        selectors.filter(is_here).cloned().map(Edit::Unset).collect()
    }
}

pub fn is_object(kind: &Kind) -> bool {
    matches!(&kind.selector, Selector::InLayer(inner, _) if matches!(**inner, Selector::Name(_)))
}
