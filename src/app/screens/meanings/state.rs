//! [`State`]: all that the screen knows, and what each [`Action`] does to it.

use std::cell::RefCell;

use glam::{IVec2, ivec2};
use snap8::collide::Cell;
use snap8::edit::CellRect;
use snap8::import::{Kind, Selector};
use snap8::level::Tile;
use snap8::sim::{Buttons, Status, World};

use super::input::Press;
use super::map::OpenMap;
use super::panels::Layout;
use super::picture::Background;
use crate::analysis::FitProgress;
use crate::app::clock::Seconds;
use crate::app::context::{Destination, Next};
use crate::app::gfx::{CELL, Rect, Viewport};
use crate::app::ui::UiSpace;
use crate::app::view::View;
use crate::app::view::grid_camera::Camera;
use crate::app::view::solver_view::SolverView;
use crate::content::side_file::edit::Edit;
use crate::content::side_file::history::SideFileHistory;
use crate::content::source::LevelSource;
use crate::platform::Result;

/// The space round a map that is shown whole, in points.
const MARGIN: i32 = 6;
/// A map opens with cells of at least this many points, even if only a part of it then shows.
const MIN_OPENING_CELL: i32 = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    /// Selects the kind in this row of the list.
    Select(usize),
    /// Selects the kind this many rows further on.
    SelectNext(i32),
    /// Chooses one of [`State::scopes`].
    Scope(usize),
    /// Gives the selection this meaning.
    Give(Tile),
    /// Leaves the selection's meaning to the importer's guess.
    Reset,
    Deselect,
    /// Has the next click on the map put the start or the goal there.
    Place(Tile),
    Undo,
    Redo,
    ZoomIn,
    ZoomOut,
    ZoomToFit,
    /// Scrolls the list by this many pages.
    TurnPage(i32),
    /// Lists an LDtk project's levels in place of the kinds, or the other way round.
    ToggleLevels,
    OpenLevel(usize),
    /// Takes a cart's rows 32 to 63 for map too.
    AddLowerRows,
    OpenNextLevel(i32),
    /// Looks for a *fit*, a feel with which the map can be finished, or keeps the one that was found.
    Fit,
    /// Puts the player back at the start.
    Restart,
    Play,
    /// Cancels whatever is half done, or else leaves.
    Escape,
    Leave,
    Quit,
}

/// What has been pointed at: a kind in the list, or a cell and one of the kinds on it, if it has any.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Selection {
    pub kind: Option<Selector>,
    pub cell: Option<Cell>,
    /// An index into [`State::scopes`].
    pub scope: usize,
}

pub struct State {
    pub map: OpenMap,
    /// The level being played on the map, unless the map is refused.
    pub run: Option<(World, RefCell<View>)>,
    pub solver_view: SolverView,
    pub selection: Selection,
    /// The tile that the next click on the map puts there.
    pub placing: Option<Tile>,
    pub lists_levels: bool,
    /// The list's first row that is shown.
    pub scroll: usize,
    pub camera: Camera,
    pub background: RefCell<Background>,
    /// The window's size in points, and the pixels in a point.
    pub window: IVec2,
    pub scale: i32,
    /// In window pixels.
    pub mouse: IVec2,
    pub press: Option<Press>,
    pub can_go_back: bool,
    pub has_keyboard: bool,
    /// To be shown as a toast.
    pub message: Option<String>,
    /// Whether the maker has been told, since the last change, that leaving would lose it.
    was_warned: bool,
}

impl State {
    pub fn new(source: LevelSource) -> State {
        let mut state = State {
            map: OpenMap::new(source),
            run: None,
            solver_view: SolverView::default(),
            selection: Selection::default(),
            placing: None,
            lists_levels: false,
            scroll: 0,
            camera: Camera { origin: IVec2::ZERO, zoom: 1, scale: 1 },
            background: RefCell::default(),
            window: IVec2::ZERO,
            scale: 1,
            mouse: IVec2::NEG_ONE,
            press: None,
            can_go_back: false,
            has_keyboard: true,
            message: None,
            was_warned: false,
        };
        state.solver_view.analysis.shows_route = true;
        state.import();
        state
    }

    pub fn set_window(&mut self, pixels: IVec2, scale: i32) {
        if (self.window, self.scale) != (pixels / scale, scale) {
            (self.window, self.scale) = (pixels / scale, scale);
            self.reset_camera();
        }
    }

    pub fn ui_space(&self) -> UiSpace {
        let area = Rect { pos: IVec2::ZERO, size: self.window * self.scale };
        UiSpace(Viewport { area, scale: self.scale })
    }

    /// The part of the window that shows the map, in pixels.
    pub fn map_area(&self) -> Rect {
        self.ui_space().to_window(Layout::of(self).map)
    }

    fn fitted_camera(&self) -> Camera {
        let (size, area, scale) = (self.map.size(), self.map_area(), self.scale);
        let side = (area.grown(-MARGIN * scale).size / size / scale).min_element();
        if side >= CELL {
            return Camera::fitting(size, area, MARGIN * scale, scale);
        }
        // Cells this small are hard to click and have no sprites, so they take all the room there is.
        let zoom = side.max(1) * scale;
        Camera { origin: area.pos + (area.size - size * zoom) / 2, zoom, scale }
    }

    fn reset_camera(&mut self) {
        self.camera = self.fitted_camera();
        if self.camera.zoom < MIN_OPENING_CELL * self.scale {
            self.camera.zoom = MIN_OPENING_CELL * self.scale;
            let first_cell = self.map.kinds().first().and_then(|kind| kind.cells.first().copied());
            self.centre_on(
                self.map.level().map(|it| it.start()).or(first_cell).unwrap_or_default(),
            );
        }
    }

    fn centre_on(&mut self, cell: Cell) {
        self.camera =
            self.camera.centred_on(cell, self.map.size(), self.map_area(), MARGIN * self.scale);
    }

    pub fn move_camera(&mut self, camera: Camera) {
        self.camera = camera.clamped(self.map.size(), self.map_area());
    }

    pub fn reload_if_changed(&mut self, now: Seconds) {
        if self.map.has_changed(now) {
            self.import();
        }
    }

    /// Imports the map again, and starts the player and the solver on it.
    fn import(&mut self) {
        let old_size = self.map.size();
        self.map.import();
        self.background = Background::of(&self.map).into();
        self.restart();
        if let Some((world, _)) = &self.run {
            self.solver_view.analysis.level_edited(world);
        }
        if self.map.size() != old_size {
            self.selection = Selection::default();
            self.reset_camera();
        }
        self.scroll_by(0);
    }

    fn restart(&mut self) {
        let world = self.map.level().cloned().map(World::new);
        self.run =
            world.map(|world| (View::new(&world), world)).map(|(view, world)| (world, view.into()));
    }

    /// Gives the solver its share of a frame.
    pub fn solve(&mut self) {
        if self.run.is_some() {
            self.solver_view.analysis.update();
        }
    }

    /// Advances the run. While the player is steered, the camera keeps them in view.
    pub fn tick(&mut self, buttons: Buttons) {
        let Some((world, view)) = &mut self.run else { return };
        let events = world.step(buttons);
        view.get_mut().tick(world, &events);
        let (centre, status) = (world.player().body.centre(), world.status());
        if status == Status::Won {
            self.message = Some("The goal is reached".into());
            self.restart();
        } else if buttons.has(Buttons::LEFT) || buttons.has(Buttons::RIGHT) {
            let (area, at) = (self.map_area(), self.camera.world_to_window(centre).as_ivec2());
            if self.camera != self.fitted_camera() {
                let inner = area.grown(-area.size.min_element() / 4);
                self.camera.origin +=
                    (at.clamp(inner.pos, inner.end()) - at) / self.scale * self.scale;
            }
        }
    }

    pub fn selected_kind(&self) -> Option<&Kind> {
        let selector = self.selection.kind.as_ref()?;
        self.map.kinds().iter().find(|kind| kind.selector == *selector)
    }

    /// What a meaning could be given to: the selected kind, its layer or flags, and the one cell.
    pub fn scopes(&self) -> Vec<Selector> {
        let kind = self.selected_kind().into_iter();
        let wider = kind.flat_map(|kind| [&kind.selector].into_iter().chain(&kind.groups));
        wider
            .cloned()
            .chain(self.selection.cell.and_then(|it| self.map.cell_selector(it)))
            .collect()
    }

    pub fn scope(&self) -> Option<Selector> {
        self.scopes().into_iter().nth(self.selection.scope)
    }

    /// The kinds that the chosen scope picks. One cell's picks none.
    pub fn kinds_in_scope(&self) -> Vec<&Kind> {
        let Some(scope) = self.scope() else { return Vec::new() };
        let is_picked = |kind: &&Kind| kind.selector == scope || kind.groups.contains(&scope);
        self.map.kinds().iter().filter(is_picked).collect()
    }

    /// The row of the list that has the selected kind.
    pub fn selected_row(&self) -> Option<usize> {
        let selector = self.selection.kind.as_ref()?;
        self.map.order.iter().position(|&at| self.map.kinds()[at].selector == *selector)
    }

    pub fn row_count(&self) -> usize {
        if self.lists_levels { self.map.levels.len() } else { self.map.order.len() }
    }

    pub fn scroll_by(&mut self, rows: i32) {
        let last = self.row_count().saturating_sub(Layout::of(self).rows().max(1));
        self.scroll = self.scroll.saturating_add_signed(rows as isize).min(last);
    }

    fn scroll_to(&mut self, row: usize) {
        self.scroll =
            self.scroll.clamp((row + 1).saturating_sub(Layout::of(self).rows().max(1)), row);
        self.scroll_by(0);
    }

    fn select(&mut self, selection: Selection) {
        (self.selection, self.placing, self.lists_levels) = (selection, None, false);
        self.scroll_to(self.selected_row().unwrap_or(self.scroll));
    }

    /// Selects the kind in a row of the list, and brings one of its cells into view.
    fn select_row(&mut self, row: usize) {
        let Some(kind) = self.map.order.get(row).map(|&at| &self.map.kinds()[at]) else { return };
        let in_view = self.camera.cells_in(self.map_area());
        let is_hidden = !kind.cells.iter().any(|&cell| in_view.contains(cell));
        let focus = kind.cells.first().copied().filter(|_| is_hidden);
        self.select(Selection { kind: Some(kind.selector.clone()), ..Selection::default() });
        focus.into_iter().for_each(|cell| self.centre_on(cell));
    }

    /// Puts what is being placed, or else selects a kind on the cell. Another click there selects
    /// the next kind.
    pub fn click_cell(&mut self, cell: Cell) {
        if !self.map.contains(cell) {
            return self.select(Selection::default());
        }
        if let Some(tile) = self.placing {
            return self.place(tile, cell);
        }
        let kinds = self.map.kinds_at(cell);
        let is_selected = |kind: &&Kind| Some(&kind.selector) == self.selection.kind.as_ref();
        let last = kinds.iter().position(is_selected).filter(|_| self.selection.cell == Some(cell));
        let kind = kinds.get(last.map_or(0, |last| (last + 1) % kinds.len()));
        let kind = kind.map(|kind| kind.selector.clone());
        self.select(Selection { kind, cell: Some(cell), scope: 0 });
    }

    /// Puts the start or the goal in a cell, in place of any that was put in another.
    fn place(&mut self, tile: Tile, cell: Cell) {
        let cell = self.map.free_cell_above(cell);
        let is_taken = tile != Tile::Start && cell == self.map.level().map(|it| it.start());
        let Some(selector) = cell.filter(|_| !is_taken).and_then(|it| self.map.cell_selector(it))
        else {
            self.message = Some("There is no room there".into());
            return;
        };
        self.placing = None;
        self.give(selector, tile, true);
    }

    /// If it `moves`, the same tile is taken out of any single cell that it was put in.
    fn give(&mut self, selector: Selector, tile: Tile, moves: bool) {
        if tile == Tile::Start {
            // It would beat the side file's start.
            self.map.source.options.start = None;
        }
        if !self.map.source.options.tiles.is_empty() {
            self.message = Some("Where they differ, `--tile` beats this".into());
        }
        let mut edits = if moves { self.map.take_back(tile) } else { Vec::new() };
        edits.push(Edit::Set(selector, tile.into()));
        self.change(|side_file| side_file.edit(&edits));
    }

    fn change(&mut self, change: impl FnOnce(&mut SideFileHistory) -> Result<()>) {
        if let Err(error) = change(&mut self.map.side_file) {
            self.message = Some(error.to_string());
        }
        self.was_warned = false;
        self.import();
    }

    /// Whether the screen may close. With changes that cannot be saved, it refuses once.
    pub fn may_leave(&mut self) -> bool {
        let side_file = &mut self.map.side_file;
        // An empty edit tries the save again.
        let is_saved = side_file.save_error.is_none()
            || side_file.edit(&[]).is_ok() && side_file.save_error.is_none();
        if is_saved || std::mem::replace(&mut self.was_warned, true) {
            return true;
        }
        self.message = Some("The changes cannot be saved here. Leave again to give them up".into());
        false
    }

    pub fn fit_progress(&self) -> Option<FitProgress<'_>> {
        self.run.as_ref().and(self.solver_view.analysis.fit_progress())
    }

    fn fit(&mut self) {
        if let Some(FitProgress::Found { fit, .. }) = self.fit_progress() {
            let edits: Vec<_> =
                fit.keys.iter().map(|(key, value)| Edit::Key(key.into(), value.into())).collect();
            self.change(|side_file| side_file.edit(&edits));
        } else if let Some(level) = self.map.level() {
            self.solver_view.analysis.ask_for_fit(&World::new(level.clone()));
        }
    }

    fn open_level(&mut self, index: usize) {
        if index < self.map.levels.len() {
            self.map.choose_level(index);
            (self.selection, self.placing, self.lists_levels, self.scroll) = Default::default();
            self.import();
            self.reset_camera();
        }
    }

    /// Carries out `action`, and returns which screen comes next.
    pub fn perform(&mut self, action: Action) -> Next {
        match action {
            Action::Select(row) => self.select_row(row),
            Action::SelectNext(by) => {
                let row = self.selected_row().map_or(by.min(0), |row| row as i32 + by);
                self.select_row(row.rem_euclid(self.map.order.len().max(1) as i32) as usize);
            }
            Action::Scope(index) => self.selection.scope = index,
            Action::Give(tile) => {
                self.scope().into_iter().for_each(|it| self.give(it, tile, tile == Tile::Start));
            }
            Action::Reset => {
                let edits = Vec::from_iter(self.scope().map(Edit::Unset));
                self.change(|side_file| side_file.edit(&edits));
            }
            Action::Deselect => self.select(Selection::default()),
            Action::Place(tile) => {
                let placing = Some(tile).filter(|_| self.placing != Some(tile));
                self.select(Selection::default());
                self.placing = placing;
            }
            Action::Undo => self.change(SideFileHistory::undo),
            Action::Redo => self.change(SideFileHistory::redo),
            Action::ZoomIn | Action::ZoomOut => {
                let area = self.map_area();
                let on_map = self.camera.rect_of(self.all_cells()).intersection(area);
                let pivot = if area.contains(self.mouse) {
                    self.mouse
                } else {
                    on_map.pos + on_map.size / 2
                };
                self.move_camera(self.camera.zoomed(action == Action::ZoomIn, pivot));
            }
            Action::ZoomToFit => self.camera = self.fitted_camera(),
            Action::TurnPage(by) => self.scroll_by(by * Layout::of(self).rows() as i32),
            Action::ToggleLevels => {
                (self.selection, self.lists_levels, self.scroll) =
                    (Selection::default(), !self.lists_levels, 0);
                self.scroll_to(if self.lists_levels { self.map.level_index() } else { 0 });
            }
            Action::OpenLevel(index) => self.open_level(index),
            Action::OpenNextLevel(by) => {
                self.open_level(self.map.level_index().wrapping_add_signed(by as isize));
            }
            Action::AddLowerRows => {
                // It would beat the side file's region.
                self.map.source.options.region = None;
                let whole_map = Edit::Key("region".into(), "0,0,128,64".into());
                self.change(|side_file| side_file.edit(&[whole_map]));
            }
            Action::Fit => self.fit(),
            Action::Restart => self.restart(),
            Action::Play if self.run.is_some() => {
                return Next::Push(Destination::MapTest(self.map.source.clone()));
            }
            Action::Escape
                if self.placing.is_some() || self.lists_levels || self.scope().is_some() =>
            {
                self.select(Selection::default());
            }
            Action::Escape | Action::Leave if self.can_go_back && self.may_leave() => {
                return Next::Back;
            }
            Action::Quit => return Next::Quit,
            Action::Play | Action::Escape | Action::Leave => {}
        }
        Next::Stay
    }

    pub fn all_cells(&self) -> CellRect {
        let last = self.map.size() - ivec2(1, 1);
        CellRect::between(Cell::default(), Cell::new(last.x, last.y))
    }
}
