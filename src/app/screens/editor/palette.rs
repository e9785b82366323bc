//! What there is to paint with: every tile, then the level's own things.
//! If they do not all fit, the last place turns the page.

use glam::{IVec2, ivec2};
use snap8::level::{Direction, Thing, Tile};

use super::Editor;
use super::action::Action;
use super::layout::PADDING;
use super::picture::swatch;
use crate::app::gfx::{CELL, Canvas, Color, Font, LETTER, Rect};
use crate::app::ui::{Panel, WidgetKind};

impl Editor {
    /// Each with its character in a level's text.
    pub(super) fn brushes(&self) -> Vec<(char, Thing)> {
        let things = self.draft.level().things().filter(|(_, thing)| !thing.is_plain());
        let things = things.map(|(digit, thing)| (digit, thing.clone()));
        Tile::ALL.iter().map(|&tile| (tile.glyph(), tile.into())).chain(things).collect()
    }

    /// The place of the brush in hand. Its thing may have left the level, and then its tile's counts.
    pub(super) fn brush_index(&self) -> usize {
        let index = self.brushes().iter().position(|brush| brush.1 == self.brush);
        index.unwrap_or(self.brush.tile as usize)
    }

    /// Places across and down.
    fn palette_grid(&self) -> IVec2 {
        ((self.layout.palette.size - 2 * PADDING) / self.layout.swatch).max(IVec2::ZERO)
    }

    /// The tiles on each page.
    pub(super) fn palette_page_length(&self) -> usize {
        let places = self.palette_grid().element_product() as usize;
        places.saturating_sub(usize::from(places < self.brushes().len())).max(1)
    }

    pub(super) fn palette(&self) -> Panel<Action> {
        let mut panel = Panel::tools(self.layout.palette, Some(Color::Navy));
        let (grid, side, length) =
            (self.palette_grid(), self.layout.swatch, self.palette_page_length());
        if grid.min_element() == 0 {
            return panel;
        }
        let place = |index: usize| Rect {
            pos: PADDING + ivec2(index as i32 % grid.x, index as i32 / grid.x) * side,
            size: IVec2::splat(side),
        };
        let (brushes, chosen) = (self.brushes(), self.brush_index());
        let pages = brushes.len().div_ceil(length);
        let page = self.palette_page % pages;
        for (index, (glyph, thing)) in brushes.iter().enumerate().skip(page * length).take(length) {
            let sprite = swatch(thing.tile, self.draft.level().theme());
            let digit = (index >= Tile::ALL.len()).then_some(*glyph);
            let kind =
                WidgetKind::Image(button(&sprite, &tag(digit, thing), side, index == chosen));
            panel.add(place(index % length), kind, Action::Pick(index)).is_lit = index == chosen;
        }
        if pages > 1 {
            let kind = WidgetKind::Button(format!("{}/{pages}", page + 1));
            panel.add(place(length).grown(-1), kind, Action::MoreTiles);
        }
        panel
    }
}

/// What a thing's sprite does not show: its digit, and the way that it sets off.
pub fn tag(digit: Option<char>, thing: &Thing) -> String {
    let is_unclear = thing.direction.is_some() || matches!(thing.tile, Tile::Platform | Tile::Lift);
    let way = thing.facing().filter(|_| is_unclear && thing.path.is_empty());
    let way = way.map_or(IVec2::ZERO, Direction::vector);
    let arrow =
        |along: i32, arrows: [char; 2]| (along != 0).then(|| arrows[usize::from(along > 0)]);
    [digit, arrow(way.y, ['↑', '↓']), arrow(way.x, ['←', '→'])].into_iter().flatten().collect()
}

/// A sprite as large as fits inside the border of a button, with a tag in its corner.
fn button(sprite: &Canvas, tag: &str, side: i32, is_chosen: bool) -> Canvas {
    let (mut canvas, scale) = (Canvas::new(IVec2::splat(side - 2)), side / CELL);
    canvas.fill(canvas.area(), if is_chosen { Color::Yellow } else { Color::Navy });
    canvas.paint(canvas.area().grown(-1), |pixel, _| {
        sprite.pixels()[((pixel.y - 1) / scale * CELL + (pixel.x - 1) / scale) as usize]
    });
    canvas.fill(Rect::new(1, 1, Font::Tool.width(tag) + 1, LETTER.y - 2), Color::Black);
    canvas.write(Font::Tool, tag, IVec2::X, Color::Yellow);
    canvas
}
