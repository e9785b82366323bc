//! The screen that tells a game's opening story before its first level, and [`Pages`], the paged
//! text box that it shares with the ending.

use glam::ivec2;
use snap8::sim::Buttons;

use super::scenery::{Scenery, draw_logo};
use crate::app::context::{Context, Destination, Next, Screen};
use crate::app::gfx::{Color, Font, PICTURE, Rect, TOOL_CHAR, Viewport, window_pen, wrap};
use crate::app::input::{Input, Nav};
use crate::app::ui::nav_sound;
use crate::content::game::Game;

/// The part of the picture that a page may cover.
const PAGE_AREA: Rect = Rect::new(6, 34, 116, 62);
/// Between a page's text and its edge, in pixels of the font.
const PADDING: i32 = 8;
/// The most characters on a line. A larger picture gets larger letters.
const MAX_COLUMNS: i32 = 56;

/// The index of the page that is being read. The text is drawn at the window's resolution, in the
/// tools' font.
#[derive(Default)]
pub(super) struct Pages(usize);

impl Pages {
    /// Turns the page for a key or a click. Esc skips past the last.
    pub fn turn(&mut self, ctx: &mut Context, input: &Input) {
        for nav in input.navs.iter().copied().chain(input.click().map(|_| Nav::Confirm)) {
            self.0 = match nav {
                Nav::Confirm | Nav::Right => self.0.saturating_add(1),
                Nav::Left => self.0.saturating_sub(1),
                Nav::Back => usize::MAX,
                Nav::Up | Nav::Down => continue,
            };
            ctx.sound.ui(nav_sound(nav));
        }
    }

    pub fn is_over(&self, text: &str, viewport: Viewport) -> bool {
        self.0 >= paginate(text, viewport).len()
    }

    pub fn draw(&self, text: &str, viewport: Viewport) {
        let pages = paginate(text, viewport);
        let Some(lines) = pages.get(self.0) else { return };
        let (room, scale, pen) = (viewport.area_of(PAGE_AREA), font_scale(viewport), window_pen());
        let height = ((lines.len() as i32 + 1) * TOOL_CHAR.y + 2 * PADDING) * scale;
        let top = room.pos.y + (room.size.y - height) / 2;
        let page = Rect::new(room.pos.x, top, room.size.x, height);
        pen.fill(page, Color::Black);
        pen.outline(page, viewport.scale, Color::White);
        let corner = page.pos + PADDING * scale;
        for (line, row) in lines.iter().zip(0..) {
            pen.text(line, corner + ivec2(0, row * TOOL_CHAR.y * scale), scale, Color::White);
        }
        let count = format!("{}/{} →", self.0 + 1, pages.len());
        let size = ivec2(Font::Tool.width(&count), TOOL_CHAR.y);
        pen.text(&count, page.end() - (size + PADDING) * scale, scale, Color::Yellow);
    }
}

/// The scale of the text: large enough that a line has at most [`MAX_COLUMNS`] characters.
fn font_scale(viewport: Viewport) -> i32 {
    let widest = MAX_COLUMNS * TOOL_CHAR.x + 2 * PADDING;
    let (width, point) = (PAGE_AREA.size.x * viewport.scale, viewport.text_scale());
    (width / point + widest - 1) / widest * point
}

/// Splits text into pages of lines. Each paragraph starts a page, and a long one takes several.
/// Line breaks inside a paragraph count as spaces.
fn paginate(text: &str, viewport: Viewport) -> Vec<Vec<String>> {
    let room = (viewport.area_of(PAGE_AREA).size / font_scale(viewport) - 2 * PADDING) / TOOL_CHAR;
    let mut pages = Vec::new();
    for paragraph in text.split("\n\n") {
        let lines = wrap(&paragraph.trim().replace('\n', " "), room.x.max(1) as usize);
        pages.extend(lines.chunks((room.y - 1).max(1) as usize).map(Vec::from));
    }
    pages
}

pub struct Story {
    pages: Pages,
    scenery: Scenery,
}

impl Story {
    pub fn new(game: &Game) -> Story {
        Story { pages: Pages::default(), scenery: Scenery::of(game) }
    }
}

impl Screen for Story {
    fn frame(&mut self, ctx: &mut Context, input: &Input) -> Next {
        self.pages.turn(ctx, input);
        let is_over = self.pages.is_over(&ctx.game.manifest.story, ctx.display.viewport());
        if is_over { Next::Replace(Destination::Game(0)) } else { Next::Stay }
    }

    fn tick(&mut self, _: &mut Context, _: Buttons) {
        self.scenery.tick();
    }

    fn draw(&self, ctx: &mut Context) {
        let canvas = ctx.display.canvas_of(PICTURE);
        self.scenery.draw(canvas);
        draw_logo(canvas, &ctx.game, 16);
        let viewport = ctx.display.show();
        self.pages.draw(&ctx.game.manifest.story, viewport);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::app::gfx::begin_frame;
    use crate::app::ui::TEST_WINDOW_SIZES;

    #[test]
    fn every_word_of_a_long_story_is_on_a_page_that_fits_in_any_window() {
        let text = format!("Été.\n\n\n{}\n{}", "One more word. ".repeat(200), "語".repeat(300));
        for (window, ratio) in TEST_WINDOW_SIZES.into_iter().zip([1, 1, 1, 1, 1, 3, 3]) {
            begin_frame(window * ratio, ratio as f32);
            let viewport = Viewport::fitting(PICTURE, window * ratio);
            let (pages, fits) = (paginate(&text, viewport), viewport.area_of(PAGE_AREA).size);
            assert_eq!(pages[0], ["Été."]);
            assert_eq!(pages.concat().concat().replace(' ', ""), text.replace([' ', '\n'], ""));
            for page in pages {
                let columns = page.iter().map(|line| line.chars().count()).max().unwrap();
                let size = ivec2(columns as i32, page.len() as i32 + 1) * TOOL_CHAR + 2 * PADDING;
                assert!((size * font_scale(viewport)).cmple(fits).all(), "{window}");
            }
        }
    }
}
