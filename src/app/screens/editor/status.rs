//! The status bar: a tip or the selection's buttons, the solver's verdict, and the file.

use glam::ivec2;
use snap8::collide::Cell;
use snap8::edit;

use super::action::{Action, KEYS};
use super::camera::Camera;
use super::layout::PADDING;
use super::levels::Request;
use super::pointer::{DragKind, Tool};
use super::typing::Field;
use super::{Editor, Mode, Side};
use crate::app::IN_BROWSER;
use crate::app::gfx::{Color, Font, LETTER, Rect, wrap};
use crate::app::ui::{Panel, WidgetKind};

impl Editor {
    /// The tip is left out: it depends on what is under the pointer, which may be this bar.
    pub(super) fn status_bar(&self) -> Panel<Action> {
        let mut panel = Panel::tools(self.layout.status, Some(Color::Navy));
        let (tip, mut lines) = self.status_areas();
        let mut at = tip.pos + ivec2(0, PADDING);
        for &(text, action) in self.selection_buttons() {
            panel.button(text, &mut at, action);
        }
        let mut verdict_line = lines.cut_bottom(LETTER.y);
        let first_line = if self.layout.is_cramped() { &mut verdict_line } else { &mut lines };
        let mut on_right = |line: &mut Rect, text: &str, color| {
            let area = line.cut_right(Font::Tool.width(text));
            line.cut_right(LETTER.x);
            panel.label(text, area.pos.x, area.pos.y, color);
        };
        on_right(first_line, &format!("{:>7}", self.place()), Color::White);
        if !IN_BROWSER {
            let (state, color) = self.file_state();
            on_right(first_line, state, color);
            if !self.layout.is_cramped() {
                let name = ending(&self.store.name(), Font::Tool.columns_in(lines.size.x));
                on_right(&mut lines, &name, Color::White);
            }
        }
        if let Some((verdict, color)) = self.solver_view.badge() {
            let verdict = beginning(&verdict, Font::Tool.columns_in(verdict_line.size.x));
            if !self.layout.is_cramped() {
                verdict_line = verdict_line.cut_right(Font::Tool.width(&verdict));
            }
            panel.add(verdict_line, WidgetKind::Label(verdict, color), Action::TellVerdict);
        }
        panel
    }

    pub(super) fn tip_panel(&self) -> Panel<Action> {
        let (mut panel, (area, _)) = (Panel::tools(self.layout.status, None), self.status_areas());
        if self.selection_buttons().is_empty() {
            let tip = self.tip();
            let is_trap = self.solver_view.trap_caption().is_some_and(|caption| caption == tip);
            let color = if is_trap { Color::Pink } else { Color::Silver };
            let lines = wrap(&tip, Font::Tool.columns_in(area.size.x));
            for (line, row) in lines.iter().zip(0..2) {
                panel.label(line, area.pos.x, area.pos.y + row * LETTER.y, color);
            }
        }
        panel
    }

    /// Two lines for the tip, and what is left, from the bar's corner.
    fn status_areas(&self) -> (Rect, Rect) {
        let size = self.layout.status.size;
        let mut rest = Rect::new(2 * PADDING, PADDING, size.x - 4 * PADDING, size.y - 2 * PADDING);
        match self.layout.is_cramped() {
            true => (rest.cut_top(2 * LETTER.y), rest),
            false => (rest.cut_left(size.x / 2), rest),
        }
    }

    /// What can be done with the tiles in hand, for those who have no keyboard.
    fn selection_buttons(&self) -> &'static [(&'static str, Action)] {
        const ALL: &[(&str, Action)] = &[
            ("Copy", Action::Copy),
            ("Cut", Action::Cut),
            ("Clear", Action::Delete),
            ("Paste", Action::Paste),
        ];
        match (self.selection(), self.clipboard.is_some()) {
            _ if self.is_pasting() => &[("Mirror", Action::Mirror), ("Cancel", Action::Escape)],
            (Some(_), true) => ALL,
            (Some(_), false) => &ALL[..3],
            (None, true) if self.tool == Tool::Select => &ALL[3..],
            (None, _) => &[],
        }
    }

    fn file_state(&self) -> (&'static str, Color) {
        match (self.is_outdated, self.draft.has_unsaved_edits()) {
            _ if self.store.is_gone() => ("deleted on disk", Color::Red),
            (true, _) => ("changed on disk", Color::Red),
            (_, true) => ("unsaved", Color::Orange),
            _ if self.fault.is_some() && !self.store.is_copy() => ("broken on disk", Color::Red),
            _ if self.store.known().is_none() => ("new file", Color::Lavender),
            _ => ("saved", Color::Lavender),
        }
    }

    fn tip(&self) -> String {
        let is_resizing = matches!(self.drag_kind(), Some(DragKind::Resize(..)));
        match self.widget_under_pointer() {
            _ if self.question().is_some() => String::new(),
            _ if matches!(self.mode, Mode::Typing(_)) => "Type, then Enter. Esc cancels".into(),
            _ if is_resizing || self.grip().is_some() => "Drag to resize the level".into(),
            Some((action, _)) if matches!(self.drag_kind(), None | Some(DragKind::Slider(..))) => {
                self.tip_for(action)
            }
            _ => (self.cursor().and_then(|cell| self.solver_view.about(cell)))
                .or_else(|| self.solver_view.trap_caption())
                .unwrap_or_else(|| self.tool_in_hand().tip(self.has_keys)),
        }
    }

    /// Brings the trap whose way in is shown into view. It may be found long after it was asked for.
    pub(super) fn follow_trap(&mut self) {
        let trap = self.solver_view.shown_trap();
        let is_new = std::mem::replace(&mut self.shown_trap, trap) != trap;
        let (view, margin) = (self.layout.view(), self.layout.margin());
        let is_hidden = |&cell: &Cell| !self.camera.cells_in(view.grown(-margin)).contains(cell);
        if let Some(cell) = trap.filter(|_| is_new).filter(is_hidden) {
            let size = edit::CellRect::of(self.draft.level()).size();
            self.camera = Camera::showing(cell, size, view, margin, self.camera.zoom);
        }
    }

    /// What a button is for.
    pub(super) fn tip_for(&self, action: Action) -> String {
        let (name, about) = match action {
            Action::Use(tool) => return tool.tip(self.has_keys),
            Action::Slide(dial) | Action::Nudge(dial, _) => return dial.tip(),
            Action::NextTrap if let Some(caption) = self.solver_view.trap_caption() => {
                return caption;
            }
            Action::TellVerdict => ("The solver's verdict", ": click to read it in full"),
            Action::Pick(index) => {
                let (glyph, thing) = self.brushes().swap_remove(index);
                return format!("{glyph} {thing}: {}", thing.tile.about());
            }
            Action::Undo => ("Undo", ""),
            Action::Redo => ("Redo", ""),
            Action::ZoomIn => ("Zoom in", ": +, or the wheel. 0 shows it all"),
            Action::ZoomOut => ("Zoom out", ": -, or the wheel. 0 shows it all"),
            Action::ShowArc => ("Jump arc", ": a running jump from the cursor, each way"),
            Action::ShowRoute => ("Route", ": the solver's way to the goal"),
            Action::NextTrap => ("Trap", ": the way into the next place to get stuck"),
            Action::ShowReach => ("Reach", ": where the player has been found to get to"),
            Action::Show(Side::Settings) => {
                ("Tune", ": gravity, run, jump, name, theme and the rest")
            }
            Action::Play => ("Play", ": try the level as it is. P starts at the cursor"),
            Action::Save => ("Save", ""),
            Action::Leave => ("Leave the editor", ""),
            Action::Help => ("Every key", ""),
            Action::MoreTiles => ("More tiles", ""),
            Action::Toggle(ability) => (ability.about(), ""),
            Action::Set("theme", _) => ("The look and the music", ""),
            Action::Set(..) => ("Follow the player, or show a screen at a time", ""),
            Action::Type(Field::Sign) => ("Shown when the player is near", ""),
            Action::Show(Side::Levels) => ("Levels", ": the game's, each with its verdict"),
            Action::Level(Request::Open(_)) => ("Open this level", ""),
            Action::Level(Request::New) => ("A new level at the end", ""),
            Action::Level(Request::Duplicate) => ("A copy of this level, after it", ""),
            Action::Level(Request::Move(_)) => ("Move this level", ""),
            Action::Level(Request::Delete) => ("Delete this level", ". That can be undone"),
            Action::Type(Field::Level) => ("Rename this level and its file", ""),
            Action::Type(_) => ("Shown as the level begins", ""),
            Action::Grow(..) => ("At the right or the top. The handles resize any side", ""),
            Action::WidgetKind(_) => ("The way that it faces, sets off or turns", ""),
            Action::PaintMore => ("Paint more things with these settings", ""),
            Action::Reset => ("Make it like the others of its kind", ""),
            _ => ("", ""),
        };
        let has_key = self.has_keys && !matches!(action, Action::ZoomIn | Action::ZoomOut);
        let key = KEYS.name_for(action).filter(|_| has_key).map(|key| format!(" ({key})"));
        format!("{name}{}{about}", key.unwrap_or_default())
    }

    /// The size of what is being dragged out, or else the cursor's cell, or else the level's size.
    fn place(&self) -> String {
        let whole = edit::CellRect::of(self.draft.level());
        let size = |area: edit::CellRect| format!("{}×{}", area.size().x, area.size().y);
        match (self.drag_kind(), self.cursor()) {
            (Some(DragKind::Resize(..)), _) => size(whole),
            (
                Some(DragKind::Rectangle(from, _) | DragKind::Select(from) | DragKind::Ramp(from)),
                Some(cell),
            ) => size(edit::CellRect::between(from, cell)),
            (_, Some(cell)) if whole.contains(cell) => format!("{},{}", cell.x, cell.y),
            _ => size(whole),
        }
    }
}

pub fn beginning(text: &str, columns: usize) -> String {
    match text.chars().nth(columns) {
        None => text.into(),
        Some(_) => text.chars().take(columns.saturating_sub(1)).chain(['…']).collect(),
    }
}

/// The last `columns` characters of `text`: of a path, the file's name matters most.
pub fn ending(text: &str, columns: usize) -> String {
    match text.chars().count().saturating_sub(columns) {
        0 => text.into(),
        over => ['…'].into_iter().chain(text.chars().skip(over + 1)).collect(),
    }
}
