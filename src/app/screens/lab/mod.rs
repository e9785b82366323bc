//! The collision lab: a screen of four pages on which to watch collision tests work, or fail.
//!
//! Every result that a page shows comes from the library's own collision code. Floats are used only
//! to place lines and to round numbers for display.
//!
//! Read `page` (the trait), then any page: `methods` (three ways to move a box among tiles, which
//! uses `demo` and `fault`), `shapes` (overlap tests), `bullet` (segment casts) or `balls` (a broad
//! phase). `layout` divides up the window, and `fill` draws filled shapes.

mod balls;
mod bullet;
mod demo;
mod fault;
mod fill;
mod layout;
mod methods;
mod page;
mod shapes;
#[cfg(test)]
mod tests;

use glam::{IVec2, Vec2};
use macroquad::input::KeyCode;
use snap8::sim::Buttons;

use crate::app::context::{Context, Next, Screen};
use crate::app::gfx::{Rect, text_scale};
use crate::app::input::{Input, Nav};
use crate::app::sound::UiSound;
use crate::app::ui::{KeyRow, KeyTable, Lines, TextPlacement, UiSpace, fitted, key};
use layout::{LabLayout, TABS, Tab};
use page::{Command, Page};

/// Each action is the number of pages to advance by. They wrap round, so 3 goes back one.
const KEYS: KeyTable<usize> = KeyTable(&[KeyRow(
    "Tab",
    "next page",
    &[(key(KeyCode::Tab).shifted(), 3), (key(KeyCode::Tab), 1)],
)]);

pub struct Lab {
    pages: [Box<dyn Page>; TABS.len()],
    /// The index of the page that is shown.
    page_index: usize,
    /// Where the mouse is, in the window.
    mouse: Option<Vec2>,
}

impl Lab {
    pub fn new() -> Lab {
        let pages: [Box<dyn Page>; _] = [
            Box::new(methods::Methods::new()),
            Box::new(shapes::Shapes::new()),
            Box::new(bullet::Bullet::new()),
            Box::new(balls::Balls::new()),
        ];
        Lab { pages, page_index: 0, mouse: None }
    }

    fn layout(&self, ctx: &Context) -> LabLayout {
        let page = self.pages[self.page_index].as_ref();
        LabLayout::new(
            UiSpace::tools().bounds(),
            self.page_index,
            page,
            ctx.prompts(),
            ctx.can_go_back,
        )
    }
}

/// Puts an empty line after each paragraph, if `area` is a column that has room for that.
fn spaced(lesson: Lines, area: Rect) -> Lines {
    let with_gaps: Lines = lesson
        .iter()
        .flat_map(|paragraph| [paragraph.clone(), (String::new(), paragraph.1)])
        .collect();
    if fitted(&with_gaps, area.size).1 == with_gaps.len() && area.size.y > area.size.x {
        with_gaps
    } else {
        lesson
    }
}

impl Screen for Lab {
    fn frame(&mut self, ctx: &mut Context, input: &Input) -> Next {
        let (ui_space, layout) = (UiSpace::tools(), self.layout(ctx));
        // `has_keyboard` says that the player is using a keyboard, and so most likely a mouse.
        self.mouse = ctx.prompts().has_keyboard().then_some(input.mouse);
        let page = &mut self.pages[self.page_index];
        let pressed = input.presses.iter().filter_map(|press| match press.buttons.direction() {
            IVec2::ZERO => page.keys().action(press).filter(|_| press.buttons == Buttons::NONE),
            direction => Some(Command::Arrow(direction)),
        });
        let commands: Vec<_> = pressed.chain(ui_space.clicked(&layout.controls, input)).collect();
        // Handle the mouse first, or the end of a drag would undo a key pressed in the same frame.
        page.handle_pointer(input, layout.stage);
        commands.into_iter().for_each(|command| page.perform(command));

        let step = input.presses.iter().filter_map(|press| KEYS.action(press)).reduce(|a, b| a + b);
        let turned = step.map(|step| Tab::Page((self.page_index + step) % TABS.len()));
        match turned.or_else(|| ui_space.clicked(&layout.tabs, input)) {
            Some(Tab::Leave) => return Next::Back,
            Some(Tab::Page(index)) => {
                self.page_index = index;
                ctx.sound.ui(UiSound::Move);
            }
            None => {}
        }
        if input.navs.contains(&Nav::Back) { Next::Back } else { Next::Stay }
    }

    fn tick(&mut self, ctx: &mut Context, buttons: Buttons) {
        self.pages[self.page_index].tick(&ctx.button_queue, buttons);
    }

    fn draw(&self, ctx: &mut Context) {
        let (ui_space, layout, page) =
            (UiSpace::tools(), self.layout(ctx), &self.pages[self.page_index]);
        ui_space.show(&layout.tabs, self.mouse);
        page.draw(layout.stage);
        ui_space.write(
            &spaced(page.lesson(ctx.prompts().has_keyboard()), layout.lesson),
            layout.lesson,
        );
        ui_space.show(&layout.controls, self.mouse);
    }

    fn time_scale(&self, _: &Context) -> f64 {
        self.pages[self.page_index].time_scale()
    }

    fn toast_placement(&self, ctx: &Context) -> TextPlacement {
        let area = UiSpace::tools().to_window(self.layout(ctx).lesson);
        TextPlacement { area, anchor: Vec2::ONE, scale: text_scale() }
    }
}
