//! The screen that tells a game's opening story before its first level, and [`Pages`], the paged
//! text box that it shares with the ending.

use snap8::sim::Buttons;

use super::scenery::{Scenery, draw_logo};
use crate::app::context::{Context, Destination, Next, Screen};
use crate::app::gfx::{Color, Display, PICTURE, Rect, Viewport};
use crate::app::input::{Input, Nav};
use crate::app::ui::bubble::{Bubble, Pose};
use crate::app::ui::nav_sound;
use crate::content::game::Game;

/// The part of the picture that a page may cover.
const PAGE_AREA: Rect = Rect::new(4, 34, 120, 56);

/// The index of the page that is being read.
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
            ctx.tap_guard.screen_changed();
        }
    }

    pub fn is_over(&self, text: &str, viewport: Viewport) -> bool {
        self.0 >= paragraphs(text, viewport).iter().map(Bubble::page_count).sum()
    }

    /// Shows the picture with the present page of `text` on it.
    pub fn show(&self, text: &str, display: &mut Display) {
        let bubbles = paragraphs(text, display.viewport());
        let pages_of = |bubble| (0..Bubble::page_count(bubble)).map(move |page| (bubble, page));
        let pages: Vec<_> = bubbles.iter().flat_map(pages_of).collect();
        let Some(&(bubble, page)) = pages.get(self.0) else {
            display.show();
            return;
        };
        let pos = PAGE_AREA.pos + (PAGE_AREA.size - bubble.size) / 2;
        let pose = Pose { pos, page, ..Pose::CARD };
        bubble.draw_on(&mut display.canvas, pose);
        let count = format!("{}/{} →", self.0 + 1, pages.len());
        display.canvas.centred(&count, pos.y + bubble.size.y + 3, Color::Yellow);
        bubble.draw_over(display.show(), pose);
    }
}

/// A bubble for each paragraph, with several pages if it is long. Line breaks inside a paragraph
/// count as spaces.
fn paragraphs(text: &str, viewport: Viewport) -> Vec<Bubble> {
    let bubble = |paragraph: &str| {
        let lines = vec![(paragraph.trim().replace('\n', " "), Color::White)];
        Bubble::new(&lines, PAGE_AREA.size, viewport.scale)
    };
    text.split("\n\n").map(bubble).collect()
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
        self.pages.show(&ctx.game.manifest.story, &mut ctx.display);
    }
}

#[test]
fn each_paragraph_starts_a_page_and_a_long_one_takes_several() {
    let text = format!("Été.\nOui.\n\n\n\n{}", "One more word. ".repeat(40));
    let viewport = Viewport::fitting(PICTURE, PICTURE * 5);
    let pages: Vec<_> = paragraphs(&text, viewport).iter().map(Bubble::page_count).collect();
    assert_eq!(pages, [1, 0, 4]);
    assert!(Pages::default().is_over("", viewport) && !Pages(4).is_over(&text, viewport));
}
