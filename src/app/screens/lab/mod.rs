//! The collision lab: pages on which to watch each collision test work, or fail.
//!
//! Every answer that a page shows comes from the library's own tests. Floats here only place
//! lines and round numbers for reading.

mod balls;
mod bullet;
mod demo;
mod fault;
mod fill;
mod methods;
mod shapes;

use glam::{IVec2, ivec2};
use macroquad::input::KeyCode;
use snap8::collide::PX;
use snap8::sim::Buttons;

use crate::app::gfx::{Area, Canvas, Ink, Viewport, window_size};
use crate::app::input::{Input, Nav};
use crate::app::shell::{Next, Screen, Shell};
use crate::app::sound::Ui;
use crate::app::ui::{Board, Face, Keys, Panel, Row, key};

/// The lab's canvas: the default window's shape, at a quarter of its size.
const SIZE: IVec2 = ivec2(240, 160);

/// Where a page says what it shows: five lines.
const LESSON: Area = Area::new(4, 134, SIZE.x - 8, 19);

const TAB_BAR: Area = Area::new(0, 0, SIZE.x, 7);
const TABS: [&str; 4] = ["tiles", "shapes", "bullet", "balls"];
const TAB_WIDTH: i32 = 36;
const KEY_BAR: Area = Area::new(0, SIZE.y - 6, SIZE.x, 6);

/// Each action is a number of pages to go on by, round the four.
const KEYS: Keys<usize> =
    Keys(&[Row("tab", "next page", &[(key(KeyCode::Tab).shifted(), 3), (key(KeyCode::Tab), 1)])]);

/// A page's keys. Each action is a change to the page.
type PageKeys<P> = Keys<fn(&mut P)>;

/// One experiment. It has the canvas between the two bars.
trait Page {
    /// Its keys, each with what it does.
    fn help(&self) -> Vec<(&str, &str)>;

    /// Takes the keys and the mouse, once for each drawn frame.
    fn frame(&mut self, input: &Input, board: Board);

    fn tick(&mut self, shell: &Shell, buttons: Buttons);

    /// Draws what is made of the canvas's large pixels.
    fn paint(&self, canvas: &mut Canvas);

    /// Draws the thin lines and the small text over that.
    fn annotate(&self, board: Board);

    /// See [`Screen::pace`].
    fn pace(&self) -> f64 {
        1.0
    }
}

pub struct Lab {
    pages: [Box<dyn Page>; TABS.len()],
    open: usize,
}

impl Lab {
    pub fn new() -> Lab {
        let pages: [Box<dyn Page>; _] = [
            Box::new(methods::Methods::new()),
            Box::new(shapes::Shapes::new()),
            Box::new(bullet::Bullet::new()),
            Box::new(balls::Balls::new()),
        ];
        Lab { pages, open: 0 }
    }

    fn tabs(&self) -> Panel<usize> {
        let mut panel = Panel::default();
        for (index, name) in TABS.into_iter().enumerate() {
            let area = Area::new(index as i32 * TAB_WIDTH, 0, TAB_WIDTH, TAB_BAR.size.y);
            let (ground, ink) =
                if index == self.open { (Ink::White, Ink::Navy) } else { (Ink::Navy, Ink::Silver) };
            panel.add(area, Face::Chip(name.into(), ground, ink), index);
        }
        panel
    }
}

/// Writes a page's title, its explanation and a remark.
fn write_lesson(board: Board, [title, text, remark]: [&str; 3]) {
    board.write(&[(title, Ink::Yellow), (text, Ink::White), (remark, Ink::Blue)], LESSON);
}

/// A length in sub-pixels, as pixels for reading.
fn rounded(length: f32) -> String {
    format!("{:.1}", length / PX as f32)
}

impl Screen for Lab {
    fn frame(&mut self, shell: &mut Shell, input: &Input) -> Next {
        let board = Board(Viewport::fitting(SIZE, window_size()));
        let step = input.presses.iter().find_map(|press| KEYS.action(press));
        let turned = step.map(|step| (self.open + step) % self.pages.len());
        if let Some(index) = turned.or_else(|| board.clicked(&self.tabs(), input)) {
            self.open = index;
            shell.sound.ui(Ui::Move);
        }
        self.pages[self.open].frame(input, board);
        if input.navs.contains(&Nav::Back) { Next::Back } else { Next::Stay }
    }

    fn tick(&mut self, shell: &mut Shell, buttons: Buttons) {
        self.pages[self.open].tick(shell, buttons);
    }

    fn draw(&self, shell: &mut Shell) {
        let canvas = shell.display.canvas_of(SIZE);
        canvas.fill(canvas.area(), Ink::Black);
        canvas.fill(TAB_BAR, Ink::Navy);
        canvas.fill(KEY_BAR, Ink::Navy);
        self.tabs().draw(canvas, None);
        let page = &self.pages[self.open];
        page.paint(canvas);

        let board = Board(shell.display.show());
        page.annotate(board);
        let leave = if shell.can_go_back { "back" } else { "quit" };
        board.keys(&[KEYS.help()[0], ("esc", leave)], ivec2(SIZE.x - 50, 2));
        board.keys(&page.help(), KEY_BAR.pos + ivec2(4, 2));
    }

    fn pace(&self, _: &Shell) -> f64 {
        self.pages[self.open].pace()
    }
}
