//! What lies behind a game's title and story: a scene that plays itself, and the game's name.

use glam::{IVec2, Vec2, ivec2};
use snap8::level::{Level, Theme};
use snap8::sim::{Buttons, Script, World};

use crate::app::gfx::{
    CHAR, Canvas, Color, Font, Image, LETTER, Rect, SCREEN, Style, Viewport, art, wrap,
};
use crate::app::ui::{Place, wrapped};
use crate::app::view::View;
use crate::content::caption;
use crate::content::game::{Game, GameLevel, Role};

const GROUND: &str = "\
##............##
###..........###
###.P........###
################
################";
/// What the player does there, over and over, from wherever the last round ended.
const STROLL: &str = "60, 20 R, 14 RJ, 34 R, 16 RJ, 40 R, 70, 10 L, 16 LJ, 50 L, 8 LJ, 50 L, 30";

pub(super) struct Scenery {
    pub world: World,
    view: View,
    stroll: Vec<Buttons>,
}

impl Scenery {
    /// In the theme of the game's first level.
    pub fn of(game: &Game) -> Scenery {
        let world = themed(GROUND, &game.levels[0]);
        let stroll: Script = STROLL.parse().expect("the title's stroll is a script");
        Scenery { view: View::new(&world), world, stroll: stroll.buttons().collect() }
    }

    pub fn tick(&mut self) {
        let events = self.world.step(self.stroll[self.world.tick() as usize % self.stroll.len()]);
        self.view.tick(&self.world, &events);
    }

    pub fn draw(&self, canvas: &mut Canvas) {
        self.view.draw(canvas, &self.world);
    }
}

/// A world of these rows that looks like `model`.
pub(super) fn themed(rows: &str, model: &GameLevel) -> World {
    let theme = model.source.level().map_or(Theme::default(), |level| level.theme());
    let level = Level::parse(&format!("theme: {}\n{rows}", theme.name()));
    World::new(level.expect("the scenery is a level"))
}

/// The game's own logo, or else its title, in the 30 rows that have `middle` in their middle.
pub(super) fn draw_logo(canvas: &mut Canvas, game: &Game, middle: i32) {
    const LETTERS: i32 = 5;
    const PITCH: i32 = 19;
    let art = art();
    if let Some(logo) = art.own("own_logo") {
        canvas.sprite(logo, ivec2(0, middle - logo.size.y / 2));
    } else if game.role == Role::Campaign {
        for letter in 0..LETTERS {
            let sprite = art.logo.frame(letter as u32);
            let left = (SCREEN.x - LETTERS * PITCH + 3) / 2 + letter * PITCH;
            draw_edged(canvas, sprite, ivec2(left, middle - sprite.size.y), 2);
        }
    } else {
        let (font, scale, lines) = lettering(&game.manifest.title);
        let pitch = (font.cell().y - i32::from(font == Font::Tool)) * scale;
        for (line, row) in lines.iter().zip(0..) {
            let picture = written(font, line);
            let top = middle - pitch * lines.len() as i32 / 2 + row * pitch;
            draw_edged(
                canvas,
                &picture,
                ivec2((SCREEN.x - picture.size.x * scale) / 2, top),
                scale,
            );
        }
    }
}

/// A maker's words, in place of a line of the pixel font at `top`. They are drawn over the picture
/// at the window's resolution, so that they keep their accents and their script.
pub(super) fn draw_line(viewport: Viewport, text: &str, top: i32, color: Color) {
    let area = viewport.area_of(Rect::new(0, top - 1, SCREEN.x, CHAR.y));
    let fitting =
        (area.size / ivec2(Font::Tool.width(text) + 2 * LETTER.x, LETTER.y)).min_element();
    let place = Place { area, anchor: Vec2::splat(0.5), scale: fitting.max(viewport.text_scale()) };
    place.draw(&wrapped(text, place.columns(), color));
}

/// The font, the scale and the lines with which a title is as large as it can be.
fn lettering(title: &str) -> (Font, i32, Vec<String>) {
    // The smallest font is Latin only, so a title in another script is cut to fit the next.
    let is_latin = title.chars().all(|letter| !('\u{370}'..'\u{500}').contains(&letter));
    let set = |font: Font, scale| (font, scale, wrap(title, font.columns_in(SCREEN.x / scale - 1)));
    let large = [(set(Font::Tool, 2), 1), (set(Font::Tool, 1), 2)];
    let fitting = large.into_iter().find(|(choice, rows)| choice.2.len() <= *rows);
    match fitting {
        Some((choice, _)) => choice,
        None if is_latin => set(Font::Pixel, 1),
        None => lettering(&caption::cut(title, title.chars().count() - 1)),
    }
}

/// A line in white that turns yellow halfway down.
fn written(font: Font, line: &str) -> Image {
    let mut canvas = Canvas::new(ivec2(font.width(line), font.cell().y));
    canvas.write(font, line, IVec2::ZERO, Color::White);
    Image::from_fn(canvas.size(), |at| {
        match canvas.pixels()[(at.y * canvas.size().x + at.x) as usize] {
            Color::White if at.y > LETTER.y / 2 => Color::Yellow,
            Color::White => Color::White,
            _ => Color::CLEAR,
        }
    })
}

/// With a dark edge and a shadow.
fn draw_edged(canvas: &mut Canvas, picture: &Image, pos: IVec2, scale: i32) {
    let shadow = Style { recolour: Some(|_| Color::Navy), ..Style::default() };
    let size = picture.size * scale;
    for edge in 0..3 * (3 + scale) {
        let pos = pos + ivec2(edge % 3 - 1, edge / 3 - 1);
        canvas.sprite_in(picture, Rect { pos, size }, shadow);
    }
    canvas.sprite_in(picture, Rect { pos, size }, Style::default());
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_title_of_any_length_fits_across_the_screen_with_no_letter_lost() {
        for length in 1..=80 {
            let title: String = "Élan à l'aube ".chars().cycle().take(length).collect();
            let (font, scale, lines) = lettering(&title);
            assert!(lines.iter().all(|line| font.width(line) * scale < SCREEN.x), "{title}");
            assert!(lines.len() as i32 * font.cell().y * scale <= 30, "{title}");
            assert_eq!(lines.concat().replace(' ', ""), title.replace(' ', ""));
        }
        assert_eq!(
            lettering(&"Змей и ветер ".repeat(6)).2,
            ["Змей и ветер Змей", "и ветер Змей и…"]
        );
    }
}
