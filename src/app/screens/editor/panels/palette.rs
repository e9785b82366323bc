//! The palette of brushes: every tile, then the level's *things*, which are tiles with settings of
//! their own. If they do not all fit, the last slot is a button that turns the page.

use glam::{IVec2, ivec2};
use snap8::level::{Level, Thing, Tile};

use super::super::action::Action;
use super::super::state::State;
use super::super::view::{Layout, PADDING};
use crate::app::gfx::{Color, Rect};
use crate::app::ui::{Panel, WidgetKind};
use crate::app::view::tile_icons::{button_image, thing_label, tile_sprite};

/// Each brush, with the character that stands for it in the level's text.
pub fn brushes(level: &Level) -> Vec<(char, Thing)> {
    let things = level.things().filter(|(_, thing)| !thing.is_plain());
    let things = things.map(|(digit, thing)| (digit, thing.clone()));
    Tile::ALL.iter().map(|&tile| (tile.glyph(), tile.into())).chain(things).collect()
}

/// The index of the current brush. If it is a thing that the level no longer has, its tile's.
pub fn brush_index(state: &State) -> usize {
    let current = &state.tools.brush;
    let index = brushes(state.level()).iter().position(|(_, brush)| brush == current);
    index.unwrap_or(current.tile as usize)
}

/// Columns and rows.
fn slots(layout: Layout) -> IVec2 {
    ((layout.palette.size - 2 * PADDING) / layout.palette_button).max(IVec2::ZERO)
}

/// The number of brushes on each page.
pub fn page_length(state: &State) -> usize {
    let slots = slots(state.view.layout).element_product() as usize;
    let needs_page_button = slots < brushes(state.level()).len();
    slots.saturating_sub(usize::from(needs_page_button)).max(1)
}

pub fn panel(state: &State) -> Panel<Action> {
    let layout = state.view.layout;
    let mut panel = Panel::tools(layout.palette, Some(Color::Navy));
    let (slots, size, length) = (slots(layout), layout.palette_button, page_length(state));
    if slots.min_element() == 0 {
        return panel;
    }
    let slot = |index: usize| Rect {
        pos: PADDING + ivec2(index as i32 % slots.x, index as i32 / slots.x) * size,
        size: IVec2::splat(size),
    };
    let (brushes, current) = (brushes(state.level()), brush_index(state));
    let page_count = brushes.len().div_ceil(length);
    let page = state.panels.palette_page % page_count;
    for (index, (glyph, thing)) in brushes.iter().enumerate().skip(page * length).take(length) {
        let sprite = tile_sprite(thing.tile, state.level().theme());
        let digit = (index >= Tile::ALL.len()).then_some(*glyph);
        let image = button_image(&sprite, &thing_label(digit, thing), size, index == current);
        let (kind, action) = (WidgetKind::Image(image), Action::PickBrush(index));
        panel.add(slot(index % length), kind, action).is_highlighted = index == current;
    }
    if page_count > 1 {
        let kind = WidgetKind::Button(format!("{}/{page_count}", page + 1));
        panel.add(slot(length).grown(-1), kind, Action::NextPalettePage);
    }
    panel
}
