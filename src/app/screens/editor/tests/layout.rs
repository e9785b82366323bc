//! The layout, at every size of window.

use super::super::document::SaveError;
use super::super::panels::{help, palette};
use super::*;
use crate::app::gfx::{self, begin_frame};
use crate::app::ui::{Panel, TEST_WINDOW_SIZES, TOOL_BUTTON_HEIGHT};

/// Window sizes in points: the usual ones, and the smallest that a phone has either way up.
fn window_sizes() -> impl Iterator<Item = IVec2> {
    TEST_WINDOW_SIZES.into_iter().chain([ivec2(315, 450), ivec2(393, 299)])
}

fn in_window(text: &str, window: IVec2) -> (State, TempDir) {
    let (mut editor, folder) = editing(text);
    editor.set_window(window, 1);
    (editor, folder)
}

/// Asserts that the areas are inside `bounds`, and that no two overlap.
#[track_caller]
fn assert_apart(areas: &[gfx::Rect], bounds: gfx::Rect) {
    for (index, &area) in areas.iter().enumerate().filter(|(_, area)| area.size.x > 0) {
        assert_eq!(area.intersection(bounds), area, "outside {bounds:?}");
        let other = areas[..index].iter().find(|other| other.overlaps(area));
        assert_eq!(other, None, "over {area:?} in {bounds:?}");
    }
}

/// Asserts that the panel's widgets are apart, and that its buttons are large enough to touch.
#[track_caller]
fn assert_tidy(panel: &Panel<Action>) {
    let areas: Vec<_> = panel.widgets.iter().map(|widget| widget.area).collect();
    assert_apart(&areas, panel.area);
    for widget in &panel.widgets {
        let is_button = !matches!(widget.action, None | Some(Action::ShowVerdict));
        assert!(
            !is_button || widget.area.size.min_element() >= TOOL_BUTTON_HEIGHT,
            "{:?}",
            widget.action
        );
    }
}

#[test]
fn no_panel_or_control_covers_another_and_the_level_keeps_its_share() {
    for window in window_sizes() {
        let (mut editor, _folder) = in_window("P.-B!G\n######\n", window);
        editor.update_preview();
        let share =
            editor.view.layout.level.size.element_product() * 100 / window.element_product();
        assert!(share >= 45, "{share}% of {window}");
        let check = |editor: &mut State| loop {
            editor.update_layout();
            let (mut bars, tip) = (panels::docked(editor), panels::tip(editor));
            let areas = bars.iter().map(|bar| bar.area).chain([editor.view.layout.level]);
            assert_apart(&areas.collect::<Vec<_>>(), editor.view.layout.window);
            bars.iter_mut().find(|bar| bar.area == tip.area).unwrap().widgets.extend(tip.widgets);
            bars.iter().for_each(assert_tidy);
            let Some(_) = editor.place_of(Action::TurnPage(1)) else { break };
            editor.click(Action::TurnPage(1));
        };
        for action in
            [Action::SelectAll, Action::Copy, Action::Paste, Action::TogglePanel(SidePanel::Tuning)]
        {
            perform(&mut editor, action);
            check(&mut editor);
        }
        editor.click(Action::SelectTool(Tool::Adjust));
        for x in 1..5 {
            editor.tools.adjust_target = Some(Cell::new(x, 0));
            check(&mut editor);
        }
    }
}

#[test]
fn a_panel_with_room_beside_the_level_opens_and_closes_without_moving_it() {
    let text = format!("P\n{}", "################\n".repeat(15));
    let (mut editor, _folder) = in_window(&text, ivec2(1366, 657));
    let before = editor.view.camera;
    for is_open in [true, false] {
        perform(&mut editor, Action::TogglePanel(SidePanel::Tuning));
        editor.update_layout();
        assert_eq!((editor.has_side_panel(), editor.view.camera), (is_open, before));
    }
}

#[test]
fn every_dialog_and_page_of_help_fits() {
    let long = "a/long/path/".repeat(60);
    for (size, has_keyboard) in window_sizes().flat_map(|size| [(size, true), (size, false)]) {
        let window = gfx::Rect { pos: IVec2::ZERO, size };
        let help = (0..help::page_count(window, has_keyboard)).map(|page| Dialog::Help { page });
        for dialog in help.chain([
            Dialog::Unsaved(Exit::Back),
            Dialog::Restore { has_file_changed: true },
            Dialog::NotSaved(SaveError::Conflict, None),
            Dialog::NotSaved(SaveError::Failed(long.clone()), None),
        ]) {
            let panel = panels::dialog::panel(&dialog, window, &long, has_keyboard);
            assert_apart(&[panel.area], window);
            assert_tidy(&panel);
        }
    }
}

#[test]
fn every_tile_and_any_number_of_things_can_be_picked_by_touch() {
    let digits = ('0'..='9').chain('а'..='я');
    let header = digits.zip(1..).map(|(digit, phase)| format!("{digit}: saw, phase {phase}\n"));
    let text = header.collect::<String>() + ROOM;
    for window in window_sizes() {
        let (mut editor, _folder) = in_window(&text, window);
        assert_eq!(palette::brushes(editor.level()).len(), Tile::ALL.len() + 42);
        for (index, (_, thing)) in palette::brushes(editor.level()).into_iter().enumerate() {
            editor.click(Action::PickBrush(index));
            assert_eq!(editor.tools.brush, thing);
        }
    }
}

#[test]
fn the_panel_changes_every_key_of_the_header_on_a_phone_too() {
    for window in [ivec2(960, 640), ivec2(375, 553)] {
        let (mut editor, _folder) = in_window(ROOM, window);
        let before = editor.level().clone();
        let mut unchanged: Vec<_> = Key::all().map(Key::name).collect();
        editor.click(Action::TogglePanel(SidePanel::Tuning));
        loop {
            let actions = panels::docked(&editor).pop().unwrap().widgets.into_iter();
            for action in actions.filter_map(|widget| widget.action) {
                match action {
                    // The default of `max-fall` is the end of its range.
                    Action::StepNumber(field, -1) if field.label() == "max-fall" => {
                        editor.click(action)
                    }
                    Action::StepNumber(field, 1) if field.label() == "max-fall" => {}
                    Action::StepNumber(_, 1) | Action::ToggleAbility(_) | Action::SetKey(..) => {
                        editor.click(action)
                    }
                    Action::EditText(_) => {
                        editor.click(action);
                        editor.send(InputEvent::Typed('x'));
                    }
                    _ => {}
                }
                unchanged.retain(|key| before.get(key) == editor.level().get(key));
            }
            let Some(_) = editor.place_of(Action::TurnPage(1)) else { break };
            editor.click(Action::TurnPage(1));
        }
        assert_eq!(unchanged, ["format"]);
    }
}

#[test]
fn a_window_of_any_size_can_be_drawn_and_clicked() {
    for size in [ivec2(2, 2), ivec2(40, 900), ivec2(900, 40), ivec2(130, 130)] {
        let (mut editor, _folder) = in_window(ROOM, size);
        for key in [KeyCode::B, KeyCode::T, KeyCode::A, KeyCode::F1] {
            editor.tap(key);
            editor.drag_through(&[size.as_vec2() / 2.0]);
            input::mouse::auto_scroll(&mut editor);
            begin_frame(size, 1.0);
            draw::draw(&editor);
            assert_eq!(gfx::with_frame(|frame| frame.image.size), size);
        }
    }
}
