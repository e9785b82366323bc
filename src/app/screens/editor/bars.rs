//! What is round the level: the toolbar, the palette, the status bar, and where each one goes.

use glam::{IVec2, ivec2};
use snap8::edit;
use snap8::level::Tile;

use super::action::Action;
use super::picture::swatch;
use super::pointer::{DragKind, Tool};
use super::{Editor, Mode, settings};
use crate::app::gfx::{Area, CELL, CHAR, Ink, columns_in, text_width};
use crate::app::ui::{Face, Panel, button_width};

/// The least room that the bars need, in canvas pixels.
const SMALLEST: IVec2 = ivec2(300, 208);
/// In a larger window the bars grow no further, and the level gets the room.
const USUAL_SCALE: f32 = 3.0;
const TOOLBAR: i32 = 15;
const STATUS: i32 = 18;
const ICON: i32 = 11;
const SWATCH: i32 = CELL + 4;
/// As many as fit in the smallest window.
const PALETTE_ROWS: i32 = (SMALLEST.y - TOOLBAR - STATUS - 4) / SWATCH;
const PALETTE: i32 = Tile::ALL.len().div_ceil(PALETTE_ROWS as usize) as i32 * SWATCH + 4;

/// The window, divided up.
#[derive(Clone, Copy, Debug)]
pub struct Layout {
    /// Window pixels to one of the bars' canvas.
    pub scale: i32,
    /// The size of that canvas.
    pub size: IVec2,
    /// The part of it that shows the level.
    level: Area,
}

impl Layout {
    pub fn new(window: IVec2, dpi_scale: f32, has_settings: bool) -> Layout {
        let most = (window / SMALLEST).min_element().max(1);
        let scale = most.min(((USUAL_SCALE * dpi_scale).round() as i32).max(most / 2)).max(1);
        let size = ((window + scale - 1) / scale).max(SMALLEST);
        let right = if has_settings { settings::WIDTH } else { 0 };
        let level =
            Area::new(PALETTE, TOOLBAR, size.x - PALETTE - right, size.y - TOOLBAR - STATUS);
        Layout { scale, size, level }
    }

    /// The part of the window that shows the level.
    pub fn view(self) -> Area {
        Area { pos: self.level.pos * self.scale, size: self.level.size * self.scale }
    }

    /// The room to leave round a level, for its handles.
    pub fn margin(self) -> i32 {
        5 * self.scale
    }
}

impl Editor {
    /// The bars and the panel.
    pub(super) fn bars(&self) -> Vec<Panel<Action>> {
        let Layout { size, level, .. } = self.layout();
        let side = Area::new(level.end().x, level.pos.y - 1, settings::WIDTH, level.size.y + 2);
        let toolbar = self.toolbar(Area::new(0, 0, size.x, TOOLBAR));
        let mut bars = vec![toolbar, self.palette(Area::new(0, side.pos.y, PALETTE, side.size.y))];
        bars.extend(self.shows_settings.then(|| self.settings_panel(side)));
        bars
    }

    pub(super) fn question_panel(&self) -> Option<Panel<Action>> {
        Some(self.question()?.panel(self.layout().size, &self.store.name()))
    }

    /// What a click would do, and the area of the widget that does it.
    pub(super) fn widget_under_pointer(&self) -> Option<(Action, Area)> {
        let point = self.mouse / self.layout().scale;
        let panels = self.question_panel().map_or_else(|| self.bars(), |panel| vec![panel]);
        panels.iter().find_map(|panel| panel.hit(point))
    }

    fn toolbar(&self, area: Area) -> Panel<Action> {
        const GAP: i32 = 3;
        let mut panel = Panel::new(area, Ink::Navy);
        let tools = Tool::ALL.map(|tool| (Some(Action::Use(tool)), tool == self.tool_in_hand()));
        let undo = self.draft.can_undo().then_some(Action::Undo);
        let redo = self.draft.can_redo().then_some(Action::Redo);
        let others =
            [undo, redo, Some(Action::ZoomOut), Some(Action::ZoomIn)].map(|does| (does, false));
        let mut at = ivec2(2, 3);
        for ((action, is_lit), icon) in tools.into_iter().chain(others).zip(0..) {
            at.x += if icon as usize == Tool::ALL.len() { GAP } else { 0 };
            panel.add(Area::new(at.x, 2, ICON, ICON), Face::Icon(icon), action).is_lit = is_lit;
            at.x += ICON + 1;
        }
        let buttons = [
            ("arc", Action::ShowArc, self.shows_arc),
            ("route", Action::ShowRoute, self.advisor.shows_route),
            ("reach", Action::ShowReach, self.advisor.shows_reach),
            ("tune", Action::ShowSettings, self.shows_settings),
            ("play", Action::Play, false),
            ("save", Action::Save, false),
            (" ? ", Action::Help, false),
        ];
        let width: i32 = buttons.iter().map(|button| button_width(button.0) + 1).sum();
        at.x = area.size.x - 1 - GAP - width;
        for (text, action, is_lit) in buttons {
            at.x += if action == Action::Play { GAP } else { 0 };
            panel.button(text, &mut at, action).is_lit = is_lit;
        }
        panel
    }

    fn palette(&self, area: Area) -> Panel<Action> {
        const COLUMNS: i32 = PALETTE / SWATCH;
        let mut panel = Panel::new(area, Ink::Navy);
        for (&tile, index) in Tile::ALL.iter().zip(0..) {
            let pos = 2 + ivec2(index % COLUMNS, index / COLUMNS) * SWATCH;
            let area = Area { pos, size: IVec2::splat(SWATCH) };
            let face = Face::Picture(swatch(tile, self.draft.level().theme()));
            panel.add(area, face, Action::Choose(tile)).is_lit = tile == self.tile;
        }
        panel
    }

    /// A tip and the cursor's place, above the file and the solver's verdict.
    pub(super) fn status_bar(&self) -> Panel<Action> {
        /// What a long verdict leaves for the file's name.
        const NAME_COLUMNS: usize = 12;
        let size = self.layout().size;
        let mut panel = Panel::new(Area::new(0, size.y - STATUS, size.x, STATUS), Ink::Navy);
        let (state, ink) = match (self.is_outdated, self.draft.has_unsaved_edits()) {
            _ if self.store.is_gone() => ("deleted on disk", Ink::Red),
            (true, _) => ("changed on disk", Ink::Red),
            (_, true) => ("unsaved", Ink::Orange),
            _ if self.store.known().is_none() => ("new file", Ink::Lavender),
            _ => ("saved", Ink::Lavender),
        };
        let (place, (verdict, verdict_ink)) =
            (self.place(), self.advisor.badge().unwrap_or((String::new(), ink)));
        let columns = |beside: &str| columns_in(size.x - text_width(beside)).saturating_sub(3);
        let tip = beginning(&self.tip(), columns(&place));
        let verdict = beginning(&verdict, columns(state) - NAME_COLUMNS);
        let name = ending(&self.store.name(), columns(&format!("{state} {verdict}")));
        panel.label(&tip, 3, 3, Ink::Silver);
        panel.label(&place, size.x - 3 - text_width(&place), 3, Ink::White);
        panel.label(&name, 3, 3 + CHAR.y, Ink::White);
        panel.label(state, 4 + text_width(&name) + CHAR.x, 3 + CHAR.y, ink);
        panel.label(&verdict, size.x - 3 - text_width(&verdict), 3 + CHAR.y, verdict_ink);
        panel
    }

    fn tip(&self) -> String {
        let is_resizing = matches!(self.drag_kind(), Some(DragKind::Resize(..)));
        match self.widget_under_pointer() {
            _ if self.question().is_some() => String::new(),
            _ if matches!(self.mode, Mode::Typing(_)) => "Type, then Enter. Esc cancels".into(),
            _ if is_resizing || self.grip().is_some() => "Drag to resize the level".into(),
            Some((action, _)) if self.drag().is_none() => action.tip(),
            _ if self.is_pasting() => {
                "Click to paste, Shift+click to go on pasting. M mirrors".into()
            }
            _ => self.tool_in_hand().tip().into(),
        }
    }

    /// The size of what is being dragged out, or else the cursor's cell, or else the level's size.
    fn place(&self) -> String {
        let wlevel = edit::Area::of(self.draft.level());
        let size = |area: edit::Area| format!("{}x{}", area.size().x, area.size().y);
        match (self.drag_kind(), self.cursor()) {
            (Some(DragKind::Resize(..)), _) => size(wlevel),
            (Some(DragKind::Rectangle(from, _) | DragKind::Select(from)), Some(cell)) => {
                size(edit::Area::between(from, cell))
            }
            (_, Some(cell)) if wlevel.contains(cell) => format!("{},{}", cell.x, cell.y),
            _ => size(wlevel),
        }
    }
}

fn beginning(text: &str, columns: usize) -> String {
    match text.chars().nth(columns) {
        None => text.into(),
        Some(_) => text.chars().take(columns.saturating_sub(2)).chain("..".chars()).collect(),
    }
}

/// The last `columns` characters of `text`: of a path, the file's name matters most.
fn ending(text: &str, columns: usize) -> String {
    match text.chars().count().saturating_sub(columns) {
        0 => text.into(),
        over => "..".chars().chain(text.chars().skip(over + 2)).collect(),
    }
}
