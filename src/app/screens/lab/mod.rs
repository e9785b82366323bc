//! The collision lab: pages on which to watch each collision test work, or fail.
//!
//! Every answer that a page shows comes from the library's own tests. Floats here only place
//! lines and round numbers for reading.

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
use crate::app::ui::{Keys, Lines, Place, Row, UiSpace, fitted, key};
use layout::{Layout, TABS, Tab};
use page::{Command, Page};

/// Each action is a number of pages to go on by, round the four.
const KEYS: Keys<usize> =
    Keys(&[Row("Tab", "next page", &[(key(KeyCode::Tab).shifted(), 3), (key(KeyCode::Tab), 1)])]);

pub struct Lab {
    pages: [Box<dyn Page>; TABS.len()],
    open: usize,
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
        Lab { pages, open: 0, mouse: None }
    }

    fn layout(&self, ctx: &Context) -> Layout {
        let (page, has_keys) = (self.pages[self.open].as_ref(), ctx.prompts().has_keys());
        Layout::new(UiSpace::tools().room(), self.open, page, has_keys, ctx.can_go_back)
    }
}

/// Paragraphs with an empty line after each, if `area` has room for that.
fn spaced(lesson: Lines, area: Rect) -> Lines {
    let airy: Lines = lesson.iter().flat_map(|one| [one.clone(), (String::new(), one.1)]).collect();
    if fitted(&airy, area.size).1 == airy.len() && area.size.y > area.size.x {
        airy
    } else {
        lesson
    }
}

impl Screen for Lab {
    fn frame(&mut self, ctx: &mut Context, input: &Input) -> Next {
        let (ui_space, layout) = (UiSpace::tools(), self.layout(ctx));
        self.mouse = ctx.prompts().has_keys().then_some(input.mouse);
        let page = &mut self.pages[self.open];
        let pressed = input.presses.iter().filter_map(|press| match press.buttons.direction() {
            IVec2::ZERO => page.keys().action(press).filter(|_| press.buttons == Buttons::NONE),
            way => Some(Command::Arrow(way)),
        });
        let commands: Vec<_> = pressed.chain(ui_space.clicked(&layout.controls, input)).collect();
        // The mouse goes first, or the end of a drag would undo a key of the same frame.
        page.point(input, layout.stage);
        commands.into_iter().for_each(|command| page.perform(command));

        let step = input.presses.iter().find_map(|press| KEYS.action(press));
        let turned = step.map(|step| Tab::Page((self.open + step) % TABS.len()));
        match turned.or_else(|| ui_space.clicked(&layout.tabs, input)) {
            Some(Tab::Leave) => return Next::Back,
            Some(Tab::Page(index)) => {
                self.open = index;
                ctx.sound.ui(UiSound::Move);
            }
            None => {}
        }
        if input.navs.contains(&Nav::Back) { Next::Back } else { Next::Stay }
    }

    fn tick(&mut self, ctx: &mut Context, buttons: Buttons) {
        self.pages[self.open].tick(&ctx.button_queue, buttons);
    }

    fn draw(&self, ctx: &mut Context) {
        let (ui_space, layout, page) = (UiSpace::tools(), self.layout(ctx), &self.pages[self.open]);
        ui_space.show(&layout.tabs, self.mouse);
        page.draw(layout.stage);
        ui_space
            .write(&spaced(page.lesson(ctx.prompts().has_keys()), layout.lesson), layout.lesson);
        ui_space.show(&layout.controls, self.mouse);
    }

    fn time_scale(&self, _: &Context) -> f64 {
        self.pages[self.open].time_scale()
    }

    fn toast_place(&self, ctx: &Context) -> Place {
        let area = UiSpace::tools().to_window(self.layout(ctx).lesson);
        Place { area, anchor: Vec2::ONE, scale: text_scale() }
    }
}
