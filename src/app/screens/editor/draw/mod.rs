//! Draws the editor, from back to front: the level's [`tiles`], the [`links`] and [`gizmos`] over
//! them, the panels, and any dialog. Drawing only reads the state.

mod gizmos;
mod links;
mod tiles;

use super::panels;
use super::state::State;
use crate::app::gfx::{Color, Pen, window_pen};

pub fn draw(state: &State) {
    let layout = state.view.layout;
    let (pen, ui_space) = (Pen { clip: layout.level_pixels() }, layout.ui_space());
    tiles::draw(state, pen);
    links::draw(state, pen);
    gizmos::draw(state, pen);
    // No widget lights up under the mouse during a drag, or behind a dialog.
    let mouse = state.drag().is_none().then_some(state.view.mouse.as_vec2());
    for panel in panels::docked(state).iter().chain([&panels::tip(state)]) {
        ui_space.show(panel, mouse.filter(|_| state.dialog().is_none()));
    }
    if let Some(dialog) = panels::open_dialog(state) {
        window_pen().fill(window_pen().clip, Color::Black.faded(0.6));
        ui_space.show(&dialog, mouse);
    }
}
