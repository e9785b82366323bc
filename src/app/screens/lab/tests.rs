//! Tests of every page's layout and drawing, in every size of window. They need no display.

use glam::ivec2;

use super::*;
use crate::app::gfx::{begin_frame, window_pen, with_frame};
use crate::app::input::button_queue::ButtonQueue;
use crate::app::input::controls::Control;
use crate::app::input::{Device, Prompts};
use crate::app::ui::{TEST_WINDOW_SIZES, WidgetKind, fitted};

/// Calls `check` on each page as it opens and after each of its numbered keys.
fn each_state(mut check: impl FnMut(usize, &dyn Page)) {
    for (page_index, (page, choices)) in Lab::new().pages.iter_mut().zip([4, 2, 1, 0]).enumerate() {
        check(page_index, page.as_ref());
        for choice in 0..choices {
            page.perform(Command::Number(choice));
            // Long enough for each demo to pause on its fault.
            (0..130).for_each(|_| page.tick(&ButtonQueue::default(), Buttons::NONE));
            check(page_index, page.as_ref());
        }
    }
}

#[test]
fn every_page_has_room_for_its_parts_and_its_explanation_in_every_window() {
    each_state(|page_index, page| {
        for (size, has_keyboard) in TEST_WINDOW_SIZES
            .into_iter()
            .chain([ivec2(390, 692)])
            .flat_map(|size| [(size, true), (size, false)])
        {
            let window = Rect { pos: IVec2::ZERO, size };
            let device = if has_keyboard { Device::Keyboard } else { Device::Touch };
            let prompts = Prompts { device, ..Prompts::default() };
            let layout = LabLayout::new(window, page_index, page, prompts, true);
            let tabs = layout.tabs.widgets.iter().map(|widget| widget.area);
            let buttons = layout.controls.widgets.iter().map(|widget| widget.area);
            let parts: Vec<_> = tabs.chain(buttons).chain([layout.stage, layout.lesson]).collect();
            for (index, part) in parts.iter().enumerate() {
                assert_eq!(part.intersection(window), *part, "page {page_index} in {size}");
                assert!(
                    parts[..index].iter().all(|other| !other.overlaps(*part)),
                    "{page_index} {size}"
                );
            }
            let lesson = page.lesson(has_keyboard);
            assert!(fitted(&lesson, layout.lesson.size).1 >= 3, "{} in {size}", lesson[0].0);
        }
    });
}

#[test]
fn the_buttons_name_only_keys_that_work() {
    let labels = |page_index: usize, prompts| {
        let (lab, window) = (Lab::new(), Rect::new(0, 0, 960, 640));
        let layout =
            LabLayout::new(window, page_index, lab.pages[page_index].as_ref(), prompts, true);
        let labels = layout.controls.widgets.into_iter().map(|widget| match widget.kind {
            WidgetKind::Button(label) => label,
            _ => panic!(),
        });
        labels.collect::<Vec<_>>().join("|")
    };
    let mut prompts = Prompts::default();
    assert!(labels(0, prompts).ends_with("|S Slow") && labels(2, prompts).contains("|↓ Thinner"));
    prompts.bindings.bind(Control::Down as usize, KeyCode::S);
    assert!(labels(0, prompts).ends_with("|Slow") && labels(2, prompts).contains("|S Thinner"));
}

#[test]
fn a_page_draws_on_its_stage_and_nowhere_else() {
    each_state(|page_index, page| {
        for size in TEST_WINDOW_SIZES {
            begin_frame(size, 1.0);
            let stage = LabLayout::new(
                UiSpace::tools().bounds(),
                page_index,
                page,
                Prompts::default(),
                true,
            )
            .stage;
            page.draw(stage);
            let is_blank = || {
                with_frame(|frame| frame.image.pixels.iter().all(|pixel| pixel.0[..3] == [0; 3]))
            };
            assert!(!is_blank());
            window_pen().fill(stage, crate::app::gfx::Color::Black);
            assert!(is_blank(), "{} in {size}", page.lesson(true)[0].0);
        }
    });
}

#[test]
fn a_window_too_small_for_anything_is_survived() {
    each_state(|page_index, page| {
        for size in [ivec2(1, 1), ivec2(40, 900), ivec2(900, 40), ivec2(200, 200)] {
            begin_frame(size, 1.0);
            let layout = LabLayout::new(
                UiSpace::tools().bounds(),
                page_index,
                page,
                Prompts::default(),
                true,
            );
            page.draw(layout.stage);
            UiSpace::tools().write(&page.lesson(true), layout.lesson);
            assert!(layout.stage.size.min_element() >= 0, "{size}");
        }
    });
}
