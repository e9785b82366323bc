//! The layout, at every size of window.

use super::*;
use crate::app::gfx::{self, begin_frame};
use crate::app::ui::{Panel, ROOMS, TOOL_BUTTON};

/// The usual rooms, and a phone's page either way up at the ratio that leaves the fewest points.
fn rooms() -> impl Iterator<Item = IVec2> {
    ROOMS.into_iter().chain([ivec2(315, 450), ivec2(393, 299)])
}

fn in_room(text: &str, room: IVec2) -> (Editor, TempDir) {
    let (mut editor, folder) = editing(text);
    editor.follow_window((room, 1));
    (editor, folder)
}

#[track_caller]
fn assert_apart(areas: &[gfx::Rect], bounds: gfx::Rect) {
    for (index, &area) in areas.iter().enumerate().filter(|(_, area)| area.size.x > 0) {
        assert_eq!(area.within(bounds), area, "outside {bounds:?}");
        let other = areas[..index].iter().find(|other| other.overlaps(area));
        assert_eq!(other, None, "over {area:?} in {bounds:?}");
    }
}

#[track_caller]
fn assert_tidy(panel: &Panel<Action>) {
    let areas: Vec<_> = panel.widgets.iter().map(|widget| widget.area).collect();
    assert_apart(&areas, panel.area);
    for widget in &panel.widgets {
        let is_button = !matches!(widget.action, None | Some(Action::TellVerdict));
        assert!(!is_button || widget.area.size.min_element() >= TOOL_BUTTON, "{:?}", widget.action);
    }
}

#[test]
fn no_panel_or_control_covers_another_and_the_level_keeps_its_share() {
    for room in rooms() {
        let (mut editor, _folder) = in_room("P.-B!G\n######\n", room);
        editor.analyse();
        let share = editor.layout.level.size.element_product() * 100 / room.element_product();
        assert!(share >= 45, "{share}% of {room}");
        let check = |editor: &mut Editor| loop {
            editor.lay_out();
            let (mut bars, tip) = (editor.bars(), editor.tip_panel());
            let areas = bars.iter().map(|bar| bar.area).chain([editor.layout.level]);
            assert_apart(&areas.collect::<Vec<_>>(), editor.layout.room);
            bars.iter_mut().find(|bar| bar.area == tip.area).unwrap().widgets.extend(tip.widgets);
            bars.iter().for_each(assert_tidy);
            let Some(_) = editor.place_of(Action::Turn(1)) else { break };
            editor.click(Action::Turn(1));
        };
        for action in [Action::SelectAll, Action::Copy, Action::Paste, Action::Show(Side::Settings)]
        {
            editor.perform(action);
            check(&mut editor);
        }
        editor.click(Action::Use(Tool::Adjust));
        for x in 1..5 {
            editor.adjusted = Some(Cell::new(x, 0));
            check(&mut editor);
        }
    }
}

#[test]
fn a_panel_with_room_beside_the_level_opens_and_closes_without_moving_it() {
    let text = format!("P\n{}", "################\n".repeat(15));
    let (mut editor, _folder) = in_room(&text, ivec2(1366, 657));
    let before = editor.camera;
    for is_open in [true, false] {
        editor.perform(Action::Show(Side::Settings));
        editor.lay_out();
        assert_eq!((editor.has_form(), editor.camera), (is_open, before));
    }
}

#[test]
fn every_question_and_page_of_help_fits() {
    let long = "a/long/path/".repeat(60);
    for size in rooms() {
        let room = gfx::Rect { pos: IVec2::ZERO, size };
        let help = (0..help::pages(room)).map(|page| Question::Help { page });
        for question in help.chain([
            Question::Unsaved(Exit::Back),
            Question::Restore { has_file_changed: true },
            Question::NotSaved(store::Unsaved::Conflict, None),
            Question::NotSaved(store::Unsaved::Failed(long.clone()), None),
        ]) {
            let panel = question.panel(room, &long, true);
            assert_apart(&[panel.area], room);
            assert_tidy(&panel);
        }
    }
}

#[test]
fn every_tile_and_any_number_of_things_can_be_picked_by_touch() {
    let digits = ('0'..='9').chain('а'..='я');
    let header = digits.zip(1..).map(|(digit, phase)| format!("{digit}: saw, phase {phase}\n"));
    let text = header.collect::<String>() + ROOM;
    for room in rooms() {
        let (mut editor, _folder) = in_room(&text, room);
        assert_eq!(editor.brushes().len(), Tile::ALL.len() + 42);
        for (index, (_, thing)) in editor.brushes().into_iter().enumerate() {
            editor.click(Action::Pick(index));
            assert_eq!(editor.brush, thing);
        }
    }
}

#[test]
fn the_panel_changes_every_key_of_the_header_on_a_phone_too() {
    for room in [ivec2(960, 640), ivec2(375, 553)] {
        let (mut editor, _folder) = in_room(ROOM, room);
        let before = editor.draft.level().clone();
        editor.click(Action::Show(Side::Settings));
        loop {
            let actions = editor.bars().pop().unwrap().widgets.into_iter();
            for action in actions.filter_map(|widget| widget.action) {
                match action {
                    Action::Nudge(_, 1) | Action::Toggle(_) | Action::Set(..) => {
                        editor.click(action)
                    }
                    Action::Type(_) => {
                        editor.click(action);
                        editor.take(Signal::Typed('x'));
                    }
                    _ => {}
                }
            }
            let Some(_) = editor.place_of(Action::Turn(1)) else { break };
            editor.click(Action::Turn(1));
        }
        let is_same = |key: &&str| before.get(key) == editor.draft.level().get(key);
        assert_eq!(Key::all().map(Key::name).filter(is_same).collect::<Vec<_>>(), ["format"]);
    }
}

#[test]
fn a_window_of_any_size_can_be_drawn_and_clicked() {
    for size in [ivec2(2, 2), ivec2(40, 900), ivec2(900, 40), ivec2(130, 130)] {
        let (mut editor, _folder) = in_room(ROOM, size);
        for key in [KeyCode::B, KeyCode::T, KeyCode::A, KeyCode::F1] {
            editor.tap(key);
            editor.drag_through(&[size.as_vec2() / 2.0]);
            editor.scroll_with_drag();
            begin_frame(size, 1.0);
            editor.draw_all();
            assert_eq!(gfx::with_frame(|frame| frame.size), size);
        }
    }
}
