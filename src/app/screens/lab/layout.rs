//! Divides up the lab's window: the tabs along the top, then the *stage*, where the page shows
//! its experiment. Its lesson and its buttons go below or beside that, whichever leaves the larger
//! stage. Lengths are in points, which are pixels of the font.

use glam::{IVec2, ivec2};

use super::page::{Command, Page};
use crate::app::gfx::{Color, Font, Rect, TOOL_CHAR};
use crate::app::input::controls::Control;
use crate::app::input::{Device, Prompts, with_arrows};
use crate::app::ui::{FINGER_SIZE, KeyRow, Panel, TOOL_BUTTON_HEIGHT};

pub const TABS: [&str; 4] = ["Tiles", "Shapes", "Bullet", "Balls"];
/// Between one part and the next.
pub const GAP: i32 = 6;
/// An estimate of a lesson's size: its characters, and the extra lines that the ends of its
/// paragraphs take.
const LESSON_SIZE: (i32, i32) = (460, 4);
/// A small window leaves out the end of a lesson to keep a stage this high.
const MIN_STAGE_HEIGHT: i32 = 150;
/// The least and the greatest width of the column of text beside the stage.
const LESSON_WIDTHS: (i32, i32) = (290, 400);
/// A narrower window has no room to name the keys on its buttons.
const MIN_WIDTH_FOR_KEY_NAMES: i32 = 500;
/// A lower window has no room to make its buttons as large as a finger.
const MIN_HEIGHT_FOR_FINGERS: i32 = 600;

/// How the tabs and the buttons look.
#[derive(Clone, Copy)]
struct ButtonStyle {
    height: i32,
    /// What names their keys, if they have room for that.
    prompts: Option<Prompts>,
}

impl ButtonStyle {
    fn panel<A: Copy>(self, area: Rect) -> Panel<A> {
        let mut panel = Panel::tools(area, None);
        panel.button_height = self.height;
        panel
    }

    /// The label of the button for a row of a key table, with a key that works in front.
    fn label<A>(self, row: &KeyRow<A>) -> String {
        let key = self.prompts.and_then(|prompts| {
            let arrows = [
                ("←", Control::Left),
                ("→", Control::Right),
                ("↑", Control::Up),
                ("↓", Control::Down),
            ];
            match arrows.into_iter().find(|arrow| arrow.0 == row.0) {
                Some((_, control)) => Some(with_arrows(&prompts.name(control))),
                None => row.working_key(prompts).map(String::from),
            }
        });
        key.map_or(row.1.into(), |key| format!("{key} {}", row.1))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tab {
    Page(usize),
    Leave,
}

pub struct LabLayout {
    pub tabs: Panel<Tab>,
    pub stage: Rect,
    pub lesson: Rect,
    pub controls: Panel<Command>,
}

impl LabLayout {
    pub fn new(
        window: Rect,
        page_index: usize,
        page: &dyn Page,
        prompts: Prompts,
        can_go_back: bool,
    ) -> Self {
        let names_keys = prompts.has_keyboard() && window.size.x >= MIN_WIDTH_FOR_KEY_NAMES;
        let fits_fingers =
            prompts.device == Device::Touch && window.size.y >= MIN_HEIGHT_FOR_FINGERS;
        let height = if fits_fingers { FINGER_SIZE } else { TOOL_BUTTON_HEIGHT };
        let style = ButtonStyle { height, prompts: names_keys.then_some(prompts) };
        let mut rest = window.grown(-GAP / 2).intersection(window);
        let tabs = tabs(rest.cut_top(height), page_index, style, can_go_back);
        rest.cut_top(GAP);
        let arrangements = [lesson_below(rest, page, style), lesson_beside(rest, page, style)];
        let zoom =
            |(stage, ..): &(Rect, _, _)| (100 * stage.size / page.aspect_ratio()).min_element();
        let [first, second] = arrangements;
        let (stage, lesson, controls) = if zoom(&first) >= zoom(&second) { first } else { second };
        LabLayout { tabs, stage, lesson, controls }
    }
}

/// The stage, the lesson and the buttons, from top to bottom. The lesson's height depends on the
/// window alone, so that the stage stays still as the text changes.
fn lesson_below(
    mut rest: Rect,
    page: &dyn Page,
    style: ButtonStyle,
) -> (Rect, Rect, Panel<Command>) {
    let controls = controls(&mut rest, page, style);
    let lines = LESSON_SIZE.0 / (Font::Tool.columns_in(rest.size.x) as i32).max(1) + LESSON_SIZE.1;
    let lesson = rest.cut_bottom((lines * TOOL_CHAR.y).min(rest.size.y - GAP - MIN_STAGE_HEIGHT));
    rest.cut_bottom(GAP);
    (rest, lesson, controls)
}

/// The stage on the left, and the lesson above the buttons on the right.
fn lesson_beside(
    mut rest: Rect,
    page: &dyn Page,
    style: ButtonStyle,
) -> (Rect, Rect, Panel<Command>) {
    let mut lesson = rest.cut_right((rest.size.x * 3 / 10).clamp(LESSON_WIDTHS.0, LESSON_WIDTHS.1));
    rest.cut_right(2 * GAP);
    let controls = controls(&mut lesson, page, style);
    (rest, lesson, controls)
}

fn tabs(area: Rect, page_index: usize, style: ButtonStyle, can_go_back: bool) -> Panel<Tab> {
    let (mut panel, mut at) = (style.panel(area), IVec2::ZERO);
    for (index, name) in TABS.into_iter().enumerate() {
        panel.button(name, &mut at, Tab::Page(index)).is_highlighted = index == page_index;
    }
    if style.prompts.is_some() {
        panel.label("Tab: next page", at.x + GAP, (style.height - TOOL_CHAR.y) / 2, Color::Silver);
    }
    let leave = style.label::<()>(&KeyRow("Esc", if can_go_back { "Back" } else { "Quit" }, &[]));
    let mut at = ivec2(area.size.x - panel.button_size(&leave).0.x, 0);
    panel.button(&leave, &mut at, Tab::Leave);
    panel
}

/// A page's buttons, in as many rows as they need, cut from the bottom of `rest`.
fn controls(rest: &mut Rect, page: &dyn Page, style: ButtonStyle) -> Panel<Command> {
    let build = |area: Rect| {
        let (mut panel, mut at) = (style.panel(area), IVec2::ZERO);
        for row in page.keys().0.iter().filter(|row| !row.1.is_empty()) {
            let (text, command) = (style.label(row), row.2[0].1);
            panel.flow(&text, &mut at, area.size.x, command).is_highlighted = page.is_on(command);
        }
        (panel, at.y + style.height)
    };
    let area = rest.cut_bottom(build(*rest).1);
    rest.cut_bottom(GAP / 2);
    build(area).0
}
