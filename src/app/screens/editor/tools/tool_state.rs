//! [`ToolState`]: the current tool and brush, the selection and the clipboard, and the thing that
//! the Adjust tool has selected. A [`Thing`] is a tile with its own settings, such as a speed.

use glam::{IVec2, ivec2};
use snap8::collide::Cell;
use snap8::edit::{CellRect, CopiedTiles, Draft, Edit, Links};
use snap8::level::{Level, Setting, TextError, Thing, Tile};

use super::tool::Tool;

pub struct ToolState {
    /// The tool that was chosen. A modifier key can override it: see [`ToolState::active_tool`].
    pub tool: Tool,
    /// What the painting tools paint. A plain tile is a thing with no settings.
    pub brush: Thing,
    pub selection: Selection,
    pub clipboard: Option<CopiedTiles>,
    /// The cell that was last clicked with the Adjust tool.
    pub adjust_target: Option<Cell>,
    /// The first end of a link or of a pair of portals, while it waits for a click on the second.
    pub link_start: Option<Cell>,
    /// Where the last brush stroke ended, for Shift+click to draw a line from.
    pub stroke_end: Option<Cell>,
    pub modifiers: Modifiers,
}

/// It outlasts any drag, so the view can be panned in the middle of a paste.
#[derive(PartialEq, Eq)]
pub enum Selection {
    None,
    Area(CellRect),
    /// The clipboard's tiles follow the mouse, until a click puts them down.
    Pasting,
}

/// Which of the keys that change what a click does are down.
#[derive(Clone, Copy, Debug, Default)]
pub struct Modifiers {
    pub shift: bool,
    pub ctrl: bool,
    pub alt: bool,
    pub space: bool,
}

impl Default for ToolState {
    fn default() -> ToolState {
        ToolState {
            tool: Tool::Brush,
            brush: Tile::Solid.into(),
            selection: Selection::None,
            clipboard: None,
            adjust_target: None,
            link_start: None,
            stroke_end: None,
            modifiers: Modifiers::default(),
        }
    }
}

impl ToolState {
    pub fn set_tool(&mut self, tool: Tool) {
        self.tool = tool;
        (self.adjust_target, self.link_start) = (None, None);
        self.select(self.selected_area().filter(|_| tool == Tool::Select));
    }

    /// The tool that a click would use now: Space pans, and Ctrl or Alt is the eyedropper.
    pub fn active_tool(&self) -> Tool {
        match self.modifiers {
            Modifiers { space: true, .. } => Tool::Pan,
            Modifiers { ctrl, alt, .. } if (ctrl || alt) && self.tool != Tool::Select => {
                Tool::Eyedropper
            }
            _ => self.tool,
        }
    }

    pub fn selected_area(&self) -> Option<CellRect> {
        if let Selection::Area(area) = self.selection { Some(area) } else { None }
    }

    pub fn select(&mut self, area: Option<CellRect>) {
        self.selection = area.map_or(Selection::None, Selection::Area);
    }

    /// Drops the selected area, but lets a paste go on.
    pub fn deselect(&mut self) {
        if !self.is_pasting() {
            self.select(None);
        }
    }

    pub fn is_pasting(&self) -> bool {
        self.selection == Selection::Pasting
    }

    /// The tiles that are being pasted, and their top-left cell when they are centred on `cell`.
    pub fn paste_at(&self, cell: Cell) -> Option<(&CopiedTiles, Cell)> {
        let tiles = self.clipboard.as_ref().filter(|_| self.is_pasting())?;
        let half = tiles.size() / 2;
        Some((tiles, cell.offset(-half.x, -half.y)))
    }

    /// Moves the cells that the tools remember, after a resize has changed their coordinates.
    pub fn offset_cells(&mut self, by: IVec2) {
        for cell in
            self.stroke_end.iter_mut().chain(&mut self.adjust_target).chain(&mut self.link_start)
        {
            *cell = cell.offset(by.x, by.y);
        }
    }

    /// The cell that the Adjust tool has selected, if its tile can have settings or a link. An undo
    /// may have changed that tile since it was clicked.
    pub fn adjusted_cell(&self, level: &Level) -> Option<Cell> {
        let is_adjustable = |tile: Tile| {
            Links::can_link(tile) || Setting::ALL.iter().any(|&setting| tile.takes(setting))
        };
        self.adjust_target
            .filter(|&cell| self.tool == Tool::Adjust && is_adjustable(level.tile(cell)))
    }

    pub fn adjusted_thing(&self, level: &Level) -> Option<Thing> {
        Some(thing_in(level, self.adjusted_cell(level)?))
    }

    /// Changes the adjusted thing. The change replaces the draft's unfinished undo step, so that a
    /// whole drag is undone at once. [`Edit::Adjust`] finds a digit to stand for the thing in the
    /// level's text, so the user never has to.
    pub fn adjust(
        &self,
        draft: &mut Draft,
        change: impl FnOnce(&mut Thing),
    ) -> Result<(), TextError> {
        let Some(cell) = self.adjusted_cell(draft.level()) else { return Ok(()) };
        let mut thing = thing_in(draft.level(), cell);
        change(&mut thing);
        draft.revise(Edit::Adjust(cell, &thing))
    }

    /// The cells that the adjusted thing would cover at the end of its path, if it has one.
    pub fn path_end(&self, level: &Level) -> Option<CellRect> {
        let cell = self.adjusted_cell(level)?;
        let thing = thing_in(level, cell);
        let end = *thing.corners(cell).last().filter(|_| !thing.path.is_empty())?;
        Some(cells_of_thing(level, cell).shifted(ivec2(end.x - cell.x, end.y - cell.y)))
    }
}

/// The tile in a cell, with its settings if it has any.
pub fn thing_in(level: &Level, cell: Cell) -> Thing {
    level.thing(cell).cloned().unwrap_or_else(|| level.tile(cell).into())
}

/// All the cells of the thing in `cell`. A platform can be several cells wide.
pub fn cells_of_thing(level: &Level, cell: Cell) -> CellRect {
    let columns = level.columns_of_thing(cell);
    CellRect::between(Cell::new(columns.start, cell.y), Cell::new(columns.end - 1, cell.y))
}
