//! [`State`]: everything that the editor knows. Commands and input change it, and the panels and
//! the drawing only read it. The methods here are the few that need more than one of its parts.

use glam::IVec2;
use snap8::collide::Cell;
use snap8::edit::{CellRect, Edit};
use snap8::level::{Level, Thing};

use super::action::SidePanel;
use super::dialog::Dialog;
use super::document::Document;
use super::document::recovery::RecoveredEdits;
use super::level_list::{LevelCommand, LevelList};
use super::messages::Messages;
use super::preview::{Jump, Preview};
use super::tools::{Drag, DragKind, TextEntry, TextField, Tool, ToolState};
use super::view::{Layout, View};
use crate::app::clock::Seconds;

pub struct State {
    pub document: Document,
    pub tools: ToolState,
    /// `None` if the open level is not part of a game that is being made.
    pub level_list: Option<LevelList>,
    pub view: View,
    pub preview: Preview,
    pub panels: PanelState,
    pub mode: Mode,
    pub messages: Messages,
    /// The edits that the Restore dialog is asking about.
    pub offered_edits: Option<RecoveredEdits>,
    /// A command on the game's list of levels. It waits for the end of this key press or click,
    /// because only the editor's screen has the game's files to hand.
    pub level_command: Option<LevelCommand>,
    /// The open level's revision when a level was last deleted. Until the next edit, Undo brings
    /// the deleted level back.
    pub revision_at_delete: Option<u64>,
    /// When this frame began.
    pub now: Seconds,
    /// When a turn of the mouse wheel last took effect.
    pub last_wheel_turn: Seconds,
    /// False on a touch screen, where tips name no keys.
    pub has_keyboard: bool,
    /// Whether there is another screen to go back to.
    pub can_go_back: bool,
}

/// What the keyboard and the mouse are busy with.
pub enum Mode {
    Idle,
    Dragging(Drag),
    Typing(TextEntry),
    Dialog(Dialog),
}

/// All that the panels remember from one frame to the next.
#[derive(Default)]
pub struct PanelState {
    /// The side panel that the user has opened. With none, the Adjust tool shows its own there.
    pub side: Option<SidePanel>,
    /// The page that the side panel shows, when its controls do not fit on one.
    pub side_page: usize,
    /// It counts up for ever, and is taken modulo the number of pages.
    pub palette_page: usize,
}

impl State {
    pub fn new(document: Document) -> State {
        State {
            preview: Preview::new(document.level()),
            document,
            tools: ToolState::default(),
            level_list: None,
            view: View::default(),
            panels: PanelState::default(),
            mode: Mode::Idle,
            messages: Messages::default(),
            offered_edits: None,
            level_command: None,
            revision_at_delete: None,
            now: 0.0,
            last_wheel_turn: 0.0,
            has_keyboard: true,
            can_go_back: false,
        }
    }

    /// Takes from `old` what should stay the same when another of the game's levels is opened.
    pub fn carry_over(&mut self, old: State) {
        let ToolState { tool, brush, modifiers, .. } = old.tools;
        self.tools = ToolState { tool, brush, modifiers, ..ToolState::default() };
        self.level_list = old.level_list;
        self.panels.side = old.panels.side;
        self.view.mouse = old.view.mouse;
        self.preview.solver_view = old.preview.solver_view;
        self.preview.shows_arc = old.preview.shows_arc;
    }

    pub fn level(&self) -> &Level {
        self.document.level()
    }

    pub fn dialog(&self) -> Option<&Dialog> {
        if let Mode::Dialog(dialog) = &self.mode { Some(dialog) } else { None }
    }

    /// What the mouse is dragging, if anything.
    pub fn drag(&self) -> Option<DragKind> {
        if let Mode::Dragging(drag) = self.mode { Some(drag.kind) } else { None }
    }

    /// The text so far, if the user is typing in `field`.
    pub fn typed_text(&self, field: TextField) -> Option<&str> {
        match &self.mode {
            Mode::Typing(entry) if entry.field == field => Some(&entry.text),
            _ => None,
        }
    }

    /// What the Adjust tool has selected: a tile with the settings that the tool can change.
    pub fn adjusted_thing(&self) -> Option<Thing> {
        self.tools.adjusted_thing(self.level())
    }

    /// The cell under the mouse, which may be outside the level. `None` over a panel or a dialog.
    pub fn hovered_cell(&self) -> Option<Cell> {
        let View { layout, camera, mouse, .. } = self.view;
        let is_on_level = layout.level_pixels().contains(mouse) && self.dialog().is_none();
        is_on_level.then(|| camera.cell_at(mouse))
    }

    /// The side of the level whose resize handle is under the mouse, as a unit vector.
    pub fn hovered_handle(&self) -> Option<IVec2> {
        self.hovered_cell()?;
        let mut handles = self.view.resize_handles(self.level()).into_iter();
        handles.find(|(_, area)| area.contains(self.view.mouse)).map(|(side, _)| side)
    }

    pub fn has_side_panel(&self) -> bool {
        self.panels.side.is_some() || self.tools.tool == Tool::Adjust
    }

    /// Whether Undo would bring back a deleted level, rather than undo an edit.
    pub fn has_just_deleted_level(&self) -> bool {
        self.revision_at_delete == Some(self.document.draft.revision())
            && self.level_list.as_ref().is_some_and(|list| !list.deleted.is_empty())
    }

    /// Makes an edit as one undo step, or tells the user why it was refused.
    pub fn apply(&mut self, edit: Edit) {
        self.messages.report(self.document.draft.apply(edit));
    }

    /// Changes the text that is being typed, if any is, and the level with it.
    pub fn edit_text(&mut self, change: impl FnOnce(&mut String)) {
        if let Mode::Typing(entry) = &mut self.mode {
            change(&mut entry.text);
            self.messages.report(entry.apply(&self.tools, &mut self.document.draft));
        }
    }

    /// Ends a drag or some typing, and keeps its edit.
    pub fn finish_gesture(&mut self) {
        if self.dialog().is_none() {
            self.mode = Mode::Idle;
        }
        self.document.draft.finish();
    }

    /// Ends a drag or some typing, and undoes its edit.
    pub fn cancel_gesture(&mut self) {
        self.mode = Mode::Idle;
        self.document.draft.cancel();
    }

    /// `size` is in pixels, and `scale` is the pixels in a *point*, the panels' unit of length.
    pub fn set_window(&mut self, size: IVec2, scale: i32) {
        (self.view.window_size, self.view.window_scale) = (size, scale);
        self.update_layout();
    }

    /// Lays the window out again for the panels that are open.
    pub fn update_layout(&mut self) {
        let View { window_size, window_scale, .. } = self.view;
        let has_game = self.level_list.is_some();
        let layout = Layout::new(window_size, window_scale, self.has_side_panel(), has_game);
        let level = self.document.level();
        self.view.set_layout(layout, level, self.tools.adjusted_cell(level));
    }

    /// Resizing the level at its left or top changes every cell's coordinates. This moves the
    /// camera and the tools' cells to match, so that no tile moves on screen.
    pub fn follow_resize(&mut self) {
        let shift = self.view.follow_corner(self.document.draft.corner());
        self.tools.offset_cells(-shift);
    }

    /// Brings the preview up to date with the level and the mouse, and lets the solver work.
    pub fn update_preview(&mut self) {
        let (level, arc_start) = (self.document.level(), self.arc_start());
        self.preview.update(&self.document.draft, arc_start);
        if let Some(trap) = self.preview.newly_shown_trap() {
            self.view.scroll_into_view(level, trap);
        }
    }

    /// The jump arcs to draw.
    pub fn jumps(&self) -> &[Jump] {
        self.arc_start().map_or(&[], |_| self.preview.jumps())
    }

    /// The cell to jump from, unless the arcs are off or would be in the way. While the mouse is
    /// on the tuning panel it is the level's start, so that a slider's effect can be seen.
    fn arc_start(&self) -> Option<Cell> {
        let hovered = self.hovered_cell().filter(|&cell| CellRect::of(self.level()).contains(cell));
        let is_editing_cells = !matches!(self.drag(), None | Some(DragKind::Slider(..)));
        let is_selecting = self.tools.selected_area().is_some() || self.tools.tool == Tool::Adjust;
        match self.panels.side {
            _ if !self.preview.shows_arc || is_editing_cells || self.tools.is_pasting() => None,
            Some(SidePanel::Tuning) => hovered.or(Some(self.level().start())),
            _ => hovered.filter(|_| !is_selecting),
        }
    }
}
