//! Turns keys and the pointer into actions. A click counts when the button comes up, so that a drag
//! with the mouse or a finger can pan the map or scroll the list instead.

use glam::IVec2;
use macroquad::input::{KeyCode as K, MouseButton};
use snap8::level::Tile;

use super::panels::{self, Layout, ROW_HEIGHT};
use super::state::{Action, State};
use crate::app::context::Next;
use crate::app::input::InputEvent;
use crate::app::ui::{KeyRow, KeyTable, ctrl, key, plain, repeating};
use crate::app::view::grid_camera::Camera;

/// The points that the pointer may move in a click.
const CLICK_SLOP: i32 = 6;
const ROWS_PER_WHEEL_STEP: i32 = 2;

#[rustfmt::skip]
pub const KEYS: KeyTable<Action> = { use Action::*; KeyTable(&[
    KeyRow("Tab", "next kind", &[(plain(K::Tab).shifted().repeating(), SelectNext(-1)),
        (plain(K::Tab).repeating(), SelectNext(1))]),
    KeyRow("P  G", "put the start, the goal",
        &[(plain(K::P), Place(Tile::Start)), (plain(K::G), Place(Tile::Goal))]),
    KeyRow("Del", "guess again", &[(plain(K::Delete), Reset), (plain(K::Backspace), Reset)]),
    KeyRow("Ctrl+Z  Y", "undo, redo",
        &[(ctrl(K::Z).shifted(), Redo), (ctrl(K::Z), Undo), (ctrl(K::Y), Redo)]),
    KeyRow("+ -  0", "zoom", &[(repeating(K::Equal), ZoomIn), (repeating(K::KpAdd), ZoomIn),
        (repeating(K::Minus), ZoomOut), (repeating(K::KpSubtract), ZoomOut),
        (key(K::Key0), ZoomToFit), (key(K::Home), ZoomToFit)]),
    KeyRow("PgUp  PgDn", "scroll the list",
        &[(repeating(K::PageUp), TurnPage(-1)), (repeating(K::PageDown), TurnPage(1))]),
    KeyRow("[ ]", "level",
        &[(key(K::LeftBracket), OpenNextLevel(-1)), (key(K::RightBracket), OpenNextLevel(1))]),
    KeyRow("J", "fit the jump, keep it", &[(plain(K::J), Fit)]),
    KeyRow("R", "restart", &[(plain(K::R), Restart)]),
    KeyRow("N", "play", &[(plain(K::N), Play), (plain(K::Enter), Play)]),
    KeyRow("Esc", "cancel, or leave", &[(plain(K::Escape), Escape)]),
    KeyRow("Ctrl+Q", "quit", &[(ctrl(K::Q), Quit)]),
])};

/// A mouse button or a finger that is down. Positions are in window pixels.
#[derive(Clone, Copy)]
pub struct Press {
    from: IVec2,
    /// How far the map or the list has followed the pointer.
    followed_to: IVec2,
    /// False once it is a drag, which a press of any button but the left one always is.
    is_click: bool,
}

pub fn handle(state: &mut State, event: InputEvent) -> Next {
    match event {
        // A key that runs the player is no shortcut, unless Ctrl is down.
        InputEvent::KeyDown(press)
            if !press.alt && (press.ctrl || press.buttons == Default::default()) =>
        {
            return KEYS.action(&press).map_or(Next::Stay, |action| state.perform(action));
        }
        InputEvent::MouseDown(button, at) => {
            let (from, is_click) = (at.as_ivec2(), button == MouseButton::Left);
            (state.mouse, state.press) = (from, Some(Press { from, followed_to: from, is_click }));
        }
        InputEvent::MouseMoved(at) => {
            state.mouse = at.as_ivec2();
            state.press = state.press.map(|press| drag(state, press));
        }
        InputEvent::MouseUp(_) => {
            let press = state.press.take().filter(|press| press.is_click);
            return press.map_or(Next::Stay, |press| click(state, press.from));
        }
        InputEvent::Wheel(by) if by != 0.0 && state.map_area().contains(state.mouse) => {
            return state.perform(if by > 0.0 { Action::ZoomIn } else { Action::ZoomOut });
        }
        InputEvent::Wheel(by) if by != 0.0 => {
            state.scroll_by(-by.signum() as i32 * ROWS_PER_WHEEL_STEP)
        }
        _ => {}
    }
    Next::Stay
}

fn drag(state: &mut State, mut press: Press) -> Press {
    press.is_click &= (state.mouse - press.from).abs().max_element() <= CLICK_SLOP * state.scale;
    if press.is_click {
        return press;
    }
    let points = (state.mouse - press.followed_to) / state.scale;
    if state.map_area().contains(press.from) {
        press.followed_to += points * state.scale;
        state.move_camera(Camera {
            origin: state.camera.origin + points * state.scale,
            ..state.camera
        });
    } else if Layout::of(state).list.contains(press.from / state.scale) {
        let rows = points.y / ROW_HEIGHT;
        press.followed_to.y += rows * ROW_HEIGHT * state.scale;
        state.scroll_by(-rows);
    }
    press
}

fn click(state: &mut State, at: IVec2) -> Next {
    if let Some(action) = panels::action_at(state, at) {
        return state.perform(action);
    }
    if state.map_area().contains(at) {
        state.click_cell(state.camera.cell_at(at));
    }
    Next::Stay
}
