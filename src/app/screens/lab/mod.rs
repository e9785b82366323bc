//! The collision lab: pages on which to watch each collision test work, or fail.
//!
//! Every answer that a page shows comes from the library's own tests. Floats here only place
//! lines and round numbers for reading.

mod balls;
mod board;
mod bullet;
mod demo;
mod fault;
mod fill;
mod methods;
mod shapes;

use glam::ivec2;
use macroquad::input::KeyCode;
use snap8::sim::Buttons;

use crate::app::gfx::{Area, Canvas, Ink, text_width};
use crate::app::input::{Input, Nav};
use crate::app::shell::{Next, Screen, Shell};
use crate::app::sound::Ui;
use board::{Board, SIZE};

const TAB_BAR: Area = Area::new(0, 0, SIZE.x, 7);
const TAB_WIDTH: i32 = 36;
const KEY_BAR: Area = Area::new(0, SIZE.y - 6, SIZE.x, 6);

/// Keys, each with what it does.
type Keys = &'static [(&'static str, &'static str)];

/// One experiment. It has the canvas between the two bars.
trait Page {
    fn name(&self) -> &'static str;

    fn keys(&self) -> Keys;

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
    pages: [Box<dyn Page>; 4],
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

    /// The page that Tab or a click asks for.
    fn asked_for(&self, input: &Input, board: Board) -> Option<usize> {
        let count = self.pages.len();
        let press = input.presses.iter().find(|press| press.key == KeyCode::Tab && !press.repeat);
        let turned = press.map(|tab| (self.open + if tab.shift { count - 1 } else { 1 }) % count);
        turned.or_else(|| (0..count).find(|&index| board.is_clicked(input, tab(index))))
    }
}

fn tab(index: usize) -> Area {
    Area::new(index as i32 * TAB_WIDTH, 0, TAB_WIDTH, TAB_BAR.size.y)
}

impl Screen for Lab {
    fn frame(&mut self, shell: &mut Shell, input: &Input) -> Next {
        let board = Board::in_window();
        if let Some(index) = self.asked_for(input, board) {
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
        canvas.fill(tab(self.open), Ink::White);
        for (index, page) in self.pages.iter().enumerate() {
            let at = tab(index).pos + ivec2((TAB_WIDTH - text_width(page.name())) / 2, 1);
            canvas.text(page.name(), at, if index == self.open { Ink::Navy } else { Ink::Silver });
        }
        let page = &self.pages[self.open];
        page.paint(canvas);

        let board = Board(shell.display.show());
        page.annotate(board);
        let leave = if shell.can_go_back { "back" } else { "quit" };
        board.keys(&[("tab", "next page"), ("esc", leave)], ivec2(SIZE.x - 50, 2));
        board.keys(page.keys(), KEY_BAR.pos + ivec2(4, 2));
    }

    fn pace(&self, _: &Shell) -> f64 {
        self.pages[self.open].pace()
    }
}
