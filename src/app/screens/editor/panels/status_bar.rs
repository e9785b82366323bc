//! The status bar. One part shows a tip, or buttons for the selection. The other shows the file's
//! name and state, the cell under the mouse, and the solver's verdict.

use glam::ivec2;
use snap8::edit::CellRect;

use super::super::action::Action;
use super::super::document::Document;
use super::super::state::State;
use super::super::tools::{DragKind, Tool, ToolState};
use super::super::view::{Layout, PADDING};
use crate::analysis::FitProgress;
use crate::app::IN_BROWSER;
use crate::app::gfx::{Color, Font, Rect, TOOL_CHAR, wrap};
use crate::app::ui::ellipsis::{cut_end, cut_start};
use crate::app::ui::{Panel, WidgetKind};
use crate::app::view::sliders::FIT_LABEL;

/// All of the bar but the tip.
pub fn panel(state: &State) -> Panel<Action> {
    let layout = state.view.layout;
    let mut panel = Panel::tools(layout.status_bar, Some(Color::Navy));
    let (tip_area, mut file_line) = split(layout);
    let mut at = tip_area.pos + ivec2(0, PADDING);
    for &(text, action) in selection_buttons(&state.tools) {
        panel.button(text, &mut at, action);
    }
    // A narrow window has the verdict beside the rest, and leaves the file's name out.
    let mut verdict_line =
        file_line.cut_bottom(if layout.is_narrow() { file_line.size.y } else { TOOL_CHAR.y });
    let line = if layout.is_narrow() { &mut verdict_line } else { &mut file_line };
    let mut add_on_right = |line: &mut Rect, text: &str, color| {
        let area = line.cut_right(Font::Tool.width(text));
        line.cut_right(TOOL_CHAR.x);
        panel.label(text, area.pos.x, area.pos.y, color);
    };
    add_on_right(line, &format!("{:>7}", position_or_size(state)), Color::White);
    if !IN_BROWSER {
        let (text, color) = file_state(&state.document);
        add_on_right(line, text, color);
        if !layout.is_narrow() {
            let name = cut_start(&state.document.file.name(), Font::Tool.columns_in(line.size.x));
            add_on_right(line, &name, Color::White);
        }
    }
    if let Some(FitProgress::Offered) = state.preview.solver_view.analysis.fit_progress() {
        let area = verdict_line.cut_right(Font::Tool.width(FIT_LABEL) + TOOL_CHAR.x);
        verdict_line.cut_right(TOOL_CHAR.x);
        panel.add(area, WidgetKind::Button(FIT_LABEL.into()), Action::Fit).is_highlighted = true;
    }
    if let Some((verdict, color)) = state.preview.solver_view.badge() {
        for line in fitted_verdict(&verdict, verdict_line) {
            let mut area = verdict_line.cut_top(TOOL_CHAR.y);
            if !layout.is_narrow() {
                area = area.cut_right(Font::Tool.width(&line));
            }
            panel.add(area, WidgetKind::Label(line, color), Action::ShowVerdict);
        }
    }
    panel
}

/// The verdict's lines in `area`. It is a list with the worst news first, and the parts at its end
/// that do not fit are left out whole. A click shows them.
fn fitted_verdict(verdict: &str, area: Rect) -> Vec<String> {
    let (columns, rows) =
        (Font::Tool.columns_in(area.size.x), (area.size.y / TOOL_CHAR.y) as usize);
    let shorter = verdict.rmatch_indices(" · ").map(|(end, _)| format!("{} …", &verdict[..end]));
    let mut wordings = [verdict.into()].into_iter().chain(shorter).map(|text| wrap(&text, columns));
    wordings.find(|lines| lines.len() <= rows).unwrap_or_else(|| vec![cut_end(verdict, columns)])
}

/// A transparent panel over the bar with `tip` in it, unless the selection's buttons are there.
pub fn tip_panel(state: &State, tip: &str) -> Panel<Action> {
    let (area, _) = split(state.view.layout);
    let mut panel = Panel::tools(state.view.layout.status_bar, None);
    if selection_buttons(&state.tools).is_empty() {
        let is_trap = state.preview.solver_view.trap_caption().is_some_and(|text| text == tip);
        let color = if is_trap { Color::Pink } else { Color::Silver };
        for (line, row) in wrap(tip, Font::Tool.columns_in(area.size.x)).iter().zip(0..2) {
            panel.label(line, area.pos.x, area.pos.y + row * TOOL_CHAR.y, color);
        }
    }
    panel
}

/// The tip's area, which is two lines high, and the rest of the bar. Both are relative to the bar's
/// corner.
fn split(layout: Layout) -> (Rect, Rect) {
    let size = layout.status_bar.size;
    let mut rest = Rect::new(2 * PADDING, PADDING, size.x - 4 * PADDING, size.y - 2 * PADDING);
    match layout.is_narrow() {
        true => (rest.cut_top(2 * TOOL_CHAR.y), rest),
        false => (rest.cut_left(size.x / 2), rest),
    }
}

/// Buttons for the selection and the clipboard, for users who have no keyboard.
fn selection_buttons(tools: &ToolState) -> &'static [(&'static str, Action)] {
    const ALL: &[(&str, Action)] = &[
        ("Copy", Action::Copy),
        ("Cut", Action::Cut),
        ("Clear", Action::ClearSelection),
        ("Paste", Action::Paste),
    ];
    match (tools.selected_area(), tools.clipboard.is_some()) {
        _ if tools.is_pasting() => &[("Mirror", Action::Mirror), ("Cancel", Action::Escape)],
        (Some(_), true) => ALL,
        (Some(_), false) => &ALL[..3],
        (None, true) if tools.tool == Tool::Select => &ALL[3..],
        (None, _) => &[],
    }
}

fn file_state(document: &Document) -> (&'static str, Color) {
    let file = &document.file;
    if file.is_gone() {
        ("deleted on disk", Color::Red)
    } else if document.has_changed_on_disk {
        ("changed on disk", Color::Red)
    } else if document.draft.has_unsaved_edits() {
        ("unsaved", Color::Orange)
    } else if document.load_error.is_some() && !file.is_unsaved_copy() {
        ("broken on disk", Color::Red)
    } else if file.last_contents().is_none() {
        ("new file", Color::Silver)
    } else {
        ("saved", Color::Silver)
    }
}

/// The size of what is being dragged out, else the cell under the mouse, else the level's size.
fn position_or_size(state: &State) -> String {
    let whole = CellRect::of(state.level());
    let size = |area: CellRect| format!("{}×{}", area.size().x, area.size().y);
    match (state.drag(), state.hovered_cell()) {
        (Some(DragKind::Resize(..)), _) => size(whole),
        (
            Some(DragKind::Rectangle(from, _) | DragKind::Select(from) | DragKind::Ramp(from)),
            Some(cell),
        ) => size(CellRect::between(from, cell)),
        (_, Some(cell)) if whole.contains(cell) => format!("{},{}", cell.x, cell.y),
        _ => size(whole),
    }
}

#[test]
fn a_phone_shows_the_whole_verdict_or_whole_parts_of_it() {
    let verdict = "1 trap · finishable in 0:04.70 · timing: tight, ±2 ticks";
    let lines = |rows| fitted_verdict(verdict, Rect::new(0, 0, 320, rows * TOOL_CHAR.y));
    assert_eq!(lines(2).join(" "), verdict);
    assert_eq!(lines(1), ["1 trap · finishable in 0:04.70 …"]);
}
