//! What the title, story and ending screens share: a small level that plays itself in the
//! background, and the game's logo.

use glam::{IVec2, Vec2, ivec2};
use snap8::level::{Level, Theme};
use snap8::sim::{Buttons, Script, World};

use crate::app::gfx::{
    Canvas, Color, Display, Font, Image, PICTURE, PIXEL_CHAR, Rect, SpriteStyle, TOOL_CHAR,
    Viewport, art, whole_points, wrap,
};
use crate::app::ui::{TextPlacement, wrapped};
use crate::app::view::View;
use crate::content::caption;
use crate::content::game::{Game, GameKind, GameLevel};

const BACKGROUND_LEVEL: &str = "\
##............##
###..........###
###.P........###
################
################";
/// The input script that the player follows there, in a loop.
const DEMO_SCRIPT: &str =
    "60, 20 R, 14 RJ, 34 R, 16 RJ, 40 R, 70, 10 L, 16 LJ, 50 L, 8 LJ, 50 L, 30";

pub(super) struct Scenery {
    pub world: World,
    view: View,
    demo_buttons: Vec<Buttons>,
}

impl Scenery {
    /// The background takes the theme of the game's first level.
    pub fn of(game: &Game) -> Scenery {
        let world = themed_world(BACKGROUND_LEVEL, &game.levels[0]);
        let demo_buttons: Script = DEMO_SCRIPT.parse().expect("the title's stroll is a script");
        Scenery { view: View::new(&world), world, demo_buttons: demo_buttons.buttons().collect() }
    }

    pub fn tick(&mut self) {
        let events = self
            .world
            .step(self.demo_buttons[self.world.tick() as usize % self.demo_buttons.len()]);
        self.view.tick(&self.world, &events);
    }

    pub fn draw(&self, canvas: &mut Canvas) {
        self.view.draw(canvas, &self.world);
    }
}

/// A world made from the level text `rows`, in the theme of `model`.
pub(super) fn themed_world(rows: &str, model: &GameLevel) -> World {
    let theme = model.source.level().map_or(Theme::default(), |level| level.theme());
    let level = Level::parse(&format!("theme: {}\n{rows}", theme.name()));
    World::new(level.expect("the scenery is a level"))
}

/// Draws the game's own logo, or else its title, in a band 30 pixels high that is centred on the y
/// `middle`.
pub(super) fn draw_logo(canvas: &mut Canvas, game: &Game, middle: i32) {
    /// The campaign's logo has a sprite for each letter of "snap8".
    const LETTERS: i32 = 5;
    /// From one letter to the next, in pixels.
    const LETTER_SPACING: i32 = 19;
    /// The part of that which is empty.
    const LETTER_GAP: i32 = 3;
    let art = art();
    // `own` finds only a sprite that the game's author has drawn.
    if let Some(logo) = art.own("own_logo") {
        canvas.sprite(logo, ivec2(0, middle - logo.size.y / 2));
    } else if game.kind == GameKind::Campaign {
        for letter in 0..LETTERS {
            let sprite = art.logo.frame(letter as u32);
            let width = LETTERS * LETTER_SPACING - LETTER_GAP;
            let left = (PICTURE.x - width) / 2 + letter * LETTER_SPACING;
            draw_outlined(canvas, sprite, ivec2(left, middle - sprite.size.y), 2);
        }
    } else {
        let (font, scale, lines) = fit_title(&game.manifest.title);
        let line_height = (font.cell().y - i32::from(font == Font::Tool)) * scale;
        for (line, row) in lines.iter().zip(0..) {
            let image = title_line_image(font, line);
            let top = middle - line_height * lines.len() as i32 / 2 + row * line_height;
            draw_outlined(
                canvas,
                &image,
                ivec2((PICTURE.x - image.size.x * scale) / 2, top),
                scale,
            );
        }
    }
}

/// Shows the picture, with centred lines of the author's text on it, each with its y and colour.
pub(super) fn show_with_lines(display: &mut Display, lines: &[(String, i32, Color)]) {
    let (plain, others): (Vec<_>, Vec<_>) = lines
        .iter()
        .partition(|(text, ..)| Font::Pixel.covers(text) && Font::Pixel.width(text) < PICTURE.x);
    plain.into_iter().for_each(|(text, top, color)| display.canvas.centred(text, *top, *color));
    let viewport = display.show();
    others
        .into_iter()
        .for_each(|(text, top, color)| draw_unicode_line(viewport, text, *top, *color));
}

/// Draws a line where one of the pixel font at `top` would be. It is drawn at the window's
/// resolution in the editor's font, `Font::Tool`, which has other alphabets.
fn draw_unicode_line(viewport: Viewport, text: &str, top: i32, color: Color) {
    let area = viewport.area_of(Rect::new(0, top - 1, PICTURE.x, PIXEL_CHAR.y));
    let fitting =
        (area.size / ivec2(Font::Tool.width(text) + 2 * TOOL_CHAR.x, TOOL_CHAR.y)).min_element();
    let placement = TextPlacement { area, anchor: Vec2::splat(0.5), scale: whole_points(fitting) };
    placement.draw(&wrapped(text, placement.columns(), color));
}

/// The font, the scale and the line breaks that make a title as large as it can be.
fn fit_title(title: &str) -> (Font, i32, Vec<String>) {
    // The pixel font has no Greek or Cyrillic, so such a title is cut until it fits in the tools'
    // font.
    let is_latin = title.chars().all(|letter| !('\u{370}'..'\u{500}').contains(&letter));
    let typeset =
        |font: Font, scale| (font, scale, wrap(title, font.columns_in(PICTURE.x / scale - 1)));
    let large = [(typeset(Font::Tool, 2), 1), (typeset(Font::Tool, 1), 2)];
    let fitting = large.into_iter().find(|(choice, rows)| choice.2.len() <= *rows);
    match fitting {
        Some((choice, _)) => choice,
        None if is_latin => typeset(Font::Pixel, 1),
        None => fit_title(&caption::cut(title, title.chars().count() - 1)),
    }
}

/// An image of a line of text, white in its top half and yellow below.
fn title_line_image(font: Font, line: &str) -> Image {
    let mut canvas = Canvas::new(ivec2(font.width(line), font.cell().y));
    canvas.write(font, line, IVec2::ZERO, Color::White);
    Image::from_fn(canvas.size(), |at| {
        match canvas.pixels()[(at.y * canvas.size().x + at.x) as usize] {
            Color::White if at.y > TOOL_CHAR.y / 2 => Color::Yellow,
            Color::White => Color::White,
            _ => Color::CLEAR,
        }
    })
}

/// Draws an image at `scale`, with a dark outline and a drop shadow.
fn draw_outlined(canvas: &mut Canvas, image: &Image, pos: IVec2, scale: i32) {
    let shadow = SpriteStyle { recolor: Some(|_| Color::Navy), ..SpriteStyle::default() };
    let size = image.size * scale;
    // Dark copies a pixel to each side make the outline, and `scale` more rows of them the shadow.
    for y in -1..=1 + scale {
        for x in -1..=1 {
            canvas.sprite_in(image, Rect { pos: pos + ivec2(x, y), size }, shadow);
        }
    }
    canvas.sprite_in(image, Rect { pos, size }, SpriteStyle::default());
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_title_of_any_length_fits_across_the_screen_with_no_letter_lost() {
        for length in 1..=80 {
            let title: String = "Élan à l'aube ".chars().cycle().take(length).collect();
            let (font, scale, lines) = fit_title(&title);
            assert!(lines.iter().all(|line| font.width(line) * scale < PICTURE.x), "{title}");
            assert!(lines.len() as i32 * font.cell().y * scale <= 30, "{title}");
            assert_eq!(lines.concat().replace(' ', ""), title.replace(' ', ""));
        }
        assert_eq!(
            fit_title(&"Змей и ветер ".repeat(6)).2,
            ["Змей и ветер Змей", "и ветер Змей и…"]
        );
    }
}
