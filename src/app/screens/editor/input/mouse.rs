//! The mouse, or a finger: a press uses the active tool on the level or clicks a widget, and may
//! start a drag, which goes on until the button is released.

use glam::IVec2;
use macroquad::input::MouseButton;
use snap8::collide::Cell;
use snap8::edit::{CellRect, Edit, Links};
use snap8::level::{Setting, Tile};

use super::super::action::Action;
use super::super::commands::{begin_typing, perform, select_tool, set_brush};
use super::super::panels;
use super::super::state::{Mode, State};
use super::super::tools::{Drag, DragKind, Paint, Selection, TextField, Tool, thing_in};
use crate::app::clock::Seconds;
use crate::app::context::Next;
use crate::app::gfx::Rect;

pub fn press(state: &mut State, button: MouseButton) -> Next {
    if matches!(state.mode, Mode::Dragging(drag) if drag.button != button) {
        return Next::Stay;
    }
    state.finish_gesture();
    let drag_kind = match (state.hovered_cell(), panels::hovered_widget(state)) {
        (Some(cell), _) => press_on_level(state, button, cell),
        _ if button != MouseButton::Left => None,
        (_, Some((Action::DragSlider(field), area))) => Some(DragKind::Slider(field, area)),
        (_, Some((action, _))) => return perform(state, action),
        (_, None) => None,
    };
    if let Some(kind) = drag_kind {
        state.mode = Mode::Dragging(Drag::new(button, kind, &state.document.draft));
        continue_drag(state);
    }
    Next::Stay
}

/// Uses the active tool on `cell`, and returns the drag that this starts, if any.
fn press_on_level(state: &mut State, button: MouseButton, cell: Cell) -> Option<DragKind> {
    let (whole, tool) = (CellRect::of(state.level()), state.tools.active_tool());
    let is_left = button == MouseButton::Left;
    if button == MouseButton::Middle || tool == Tool::Pan {
        return Some(DragKind::Pan(state.view.mouse - state.view.camera.origin));
    }
    // Each side of the level has a handle that resizes it.
    if let Some(side) = state.hovered_handle().filter(|_| is_left) {
        state.tools.deselect();
        return Some(DragKind::Resize(cell, side, whole));
    }
    let State { document, tools, messages, .. } = state;
    let paint = if is_left && tool != Tool::Eraser { Paint::Brush } else { Paint::Air };
    let (thing, link_start) = (paint.thing(tools), tools.link_start.take());
    match tool {
        _ if button == MouseButton::Unknown => {}
        _ if tools.is_pasting() && is_left => paste(state, cell),
        _ if tools.is_pasting() => tools.selection = Selection::None,
        _ if link_start.is_some() => return link_start.filter(|_| is_left).map(DragKind::Link),
        Tool::Brush | Tool::Rectangle | Tool::Fill if thing.tile == Tile::Portal => {
            return whole.contains(cell).then_some(DragKind::Link(cell));
        }
        Tool::Brush | Tool::Eraser => {
            if let Some(from) = tools.stroke_end.filter(|_| tools.modifiers.shift) {
                messages.report(document.draft.extend(Edit::LineOf(from, cell, &thing)));
            }
            return Some(DragKind::Stroke(paint));
        }
        Tool::Rectangle => return Some(DragKind::Rectangle(cell, paint)),
        Tool::Fill => state.apply(Edit::FillOf(cell, &thing)),
        Tool::Ramp if is_left => return Some(DragKind::Ramp(cell)),
        Tool::Ramp => return Some(DragKind::Stroke(Paint::Air)),
        Tool::Adjust if is_left => return press_to_adjust(state, cell),
        Tool::Eyedropper if whole.contains(cell) => set_brush(state, thing_in(state.level(), cell)),
        Tool::Select if is_left => {
            return Some(match tools.selected_area() {
                Some(area) if area.contains(cell) => DragKind::Move(cell, area),
                _ => DragKind::Select(cell),
            });
        }
        _ => tools.deselect(),
    }
    None
}

/// Puts the clipboard's tiles down. With Shift, the pasting goes on.
fn paste(state: &mut State, cell: Cell) {
    if let Some((tiles, corner)) = state.tools.paste_at(cell) {
        let result = state.document.draft.apply(Edit::Paste(tiles, corner));
        if !state.tools.modifiers.shift && result.is_ok() {
            state.tools.selection = Selection::None;
        }
        state.messages.report(result);
    }
}

/// The Adjust tool: grabs the end of the selected tile's path if that is in `cell`, or else selects
/// what is there.
fn press_to_adjust(state: &mut State, cell: Cell) -> Option<DragKind> {
    if state.tools.path_end(state.level()).is_some_and(|end| end.contains(cell)) {
        return Some(DragKind::Path { is_new: false });
    }
    state.tools.adjust_target = Some(cell);
    (state.panels.side, state.panels.side_page) = (None, 0);
    let tile = state.level().tile(cell);
    if Links::can_link(tile) {
        return Some(DragKind::Link(cell));
    }
    tile.takes(Setting::Path).then_some(DragKind::Path { is_new: true })
}

/// Carries the drag on to where the mouse is, if there is a drag.
pub fn continue_drag(state: &mut State) {
    let State { mode: Mode::Dragging(drag), document, tools, view, messages, .. } = state else {
        return;
    };
    match drag.kind {
        DragKind::Pan(offset) => view.camera.origin = view.mouse - offset,
        DragKind::Slider(field, area) => {
            let along = (view.mouse_in_points().x - area.pos.x) as f32 / (area.size.x - 1) as f32;
            messages.report(field.slide(along, tools, &mut document.draft));
        }
        _ => {
            // Nothing is painted under the panels.
            let visible = view.layout.level_pixels();
            let cell = view.camera.cell_at(view.mouse.clamp(visible.pos, visible.end() - 1));
            messages.report(drag.move_to(cell, tools, &mut document.draft));
        }
    }
    // A resize at the left or the top renumbers the cells, so move the camera to match.
    state.follow_resize();
}

pub fn release(state: &mut State, button: MouseButton) {
    if let Mode::Dragging(drag) = state.mode
        && drag.button == button
    {
        state.finish_gesture();
        match (drag.kind, drag.last_cell) {
            (DragKind::Stroke(Paint::Brush), Some(cell)) => ask_for_sign_text(state, cell),
            (DragKind::Link(from), Some(to)) => finish_link(state, from, to),
            _ => {}
        }
    }
}

/// Links two cells with the Adjust tool, or else paints a portal in each. A click with the portal
/// brush waits for a second click.
fn finish_link(state: &mut State, from: Cell, to: Cell) {
    match (state.tools.tool, from == to) {
        (Tool::Adjust, true) => {}
        (Tool::Adjust, false) => state.apply(Edit::Link(from, to)),
        (_, true) => {
            state.tools.link_start = Some(from);
            state.messages.inform("Portals come in pairs: now choose where this one leads");
        }
        (_, false) => {
            // This replaces the request for a second click, and a refusal replaces this.
            state.messages.inform("Made a pair of portals: Down leads from one to the other");
            state.apply(Edit::Portals(from, to));
        }
    }
}

/// If `cell` holds a sign with no text yet, selects it and starts the typing of its text.
fn ask_for_sign_text(state: &mut State, cell: Cell) {
    let thing = thing_in(state.level(), cell);
    if thing.tile.takes(Setting::Text) && thing.text.is_empty() {
        select_tool(state, Tool::Adjust);
        state.tools.adjust_target = Some(cell);
        begin_typing(state, TextField::Sign);
    }
}

/// Zooms the level, or turns the pages of the panel under the mouse. Systems disagree on the size
/// of a turn, and a touchpad sends a stream of small ones, so only its direction counts, and turns
/// that come too soon after the last are ignored.
pub fn turn_wheel(state: &mut State, turn: f32) -> Next {
    let is_on_palette = state.view.layout.palette.contains(state.view.mouse_in_points());
    let (cooldown, [up, down]): (Seconds, _) = match state.hovered_cell() {
        Some(_) => (0.06, [Action::ZoomIn, Action::ZoomOut]),
        None if is_on_palette => (0.3, [Action::NextPalettePage; 2]),
        None => (0.3, [Action::TurnPage(-1), Action::TurnPage(1)]),
    };
    if turn == 0.0 || (state.now - state.last_wheel_turn).abs() < cooldown {
        return Next::Stay;
    }
    state.last_wheel_turn = state.now;
    perform(state, if turn > 0.0 { up } else { down })
}

/// One tick of scrolling towards the hidden part of the level, while a drag is at the view's edge.
pub fn auto_scroll(state: &mut State) {
    /// In points a tick.
    const SPEED: i32 = 6;
    let (layout, mouse) = (state.view.layout, state.view.mouse);
    let whole = state.view.level_rect(state.level());
    // It starts just inside the view, so that it works when the window's edge is the screen's.
    let inner = layout.level_pixels().grown(-3 * layout.scale);
    let scroll_bounds = match state.drag() {
        None | Some(DragKind::Pan(_) | DragKind::Slider(..)) => return,
        // A resize may go on past the level's edge, along its own axis.
        Some(DragKind::Resize(_, side, _)) => Rect {
            pos: inner.pos - side.abs() * whole.size,
            size: inner.size + 2 * side.abs() * whole.size,
        },
        Some(_) => whole,
    };
    let direction = (mouse - mouse.clamp(inner.pos, inner.end())).signum();
    let min = (scroll_bounds.pos - inner.pos).min(IVec2::ZERO);
    let max = (scroll_bounds.end() - inner.end()).max(IVec2::ZERO);
    state.view.camera.origin -= (direction * SPEED * layout.scale).clamp(min, max);
    continue_drag(state);
}
