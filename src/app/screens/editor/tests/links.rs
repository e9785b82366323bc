//! Links and portals, made with the pointer alone.

use snap8::level::Upgrade;

use super::*;

#[test]
fn a_drag_or_two_clicks_link_a_switch_to_a_wall_in_one_undo_step() {
    let text = "....R\nPT.TR\n#####\n";
    let linked = "1: switch, channel 2\n2: red block, channel 2\n....2\nP1.T2\n#####\n";
    let (mut editor, _folder) = editing(text);
    editor.click(Action::SelectTool(Tool::Adjust));
    editor.stroke(&[(1, 1), (3, 1), (4, 1)]);
    assert_eq!(editor.text(), linked);
    editor.click(Action::Undo);
    assert_eq!(editor.text(), text);
    editor.click(Action::BeginLink);
    editor.stroke(&[(4, 0)]);
    assert_eq!(editor.text(), linked);
    editor.click(Action::Unlink);
    assert_eq!(editor.level().channel(Cell::new(1, 1)), 3);
}

#[test]
fn portals_are_painted_by_a_drag_or_two_clicks_and_esc_drops_the_first() {
    let (mut editor, _folder) = editing(ROOM);
    editor.click(Action::PickBrush(Tile::Portal as usize));
    editor.stroke(&[(2, 1)]);
    editor.tap(KeyCode::Escape);
    editor.stroke(&[(0, 0)]);
    assert_eq!(editor.text(), ROOM);
    editor.stroke(&[(3, 0)]);
    editor.stroke(&[(0, 1), (2, 1), (3, 1)]);
    assert_eq!(editor.text(), "1: portal\nA..A\n1P.1\n####\n");
    (0..2).for_each(|_| editor.click(Action::Undo));
    assert_eq!(editor.text(), ROOM);
}

#[test]
fn a_pickup_gets_its_ability_and_a_switch_its_time() {
    let (mut editor, _folder) = editing("PJT\n###\n");
    editor.click(Action::SelectTool(Tool::Adjust));
    editor.stroke(&[(1, 0)]);
    editor.click(Action::SetUpgrade(Upgrade::Dash));
    assert_eq!(editor.level().upgrade(Cell::new(1, 0)), Upgrade::Dash);
    editor.stroke(&[(2, 0)]);
    let ticks = NumberField::Override(Tile::Switch.ticks_key().unwrap());
    editor.click(Action::DragSlider(ticks));
    let time = editor.level().tuning_at(Cell::new(2, 0)).switch_ticks;
    assert!(time >= 120, "the middle of the slider is {time} ticks");
}

#[test]
fn whatever_removes_one_portal_says_that_its_pair_went_too() {
    let text = "A..A\n.P..\n####\n";
    let (mut editor, _folder) = editing(text);
    for tool in [Tool::Eraser, Tool::Brush, Tool::Rectangle, Tool::Fill, Tool::Select] {
        editor.click(Action::SelectTool(tool));
        editor.stroke(&[(0, 0)]);
        if tool == Tool::Select {
            editor.tap(KeyCode::Delete);
        }
        assert_eq!(editor.level().tile(Cell::new(3, 0)), Tile::Air, "{tool:?}");
        assert!(editor.messages.take_text().contains("other portal"), "{tool:?}");
        editor.click(Action::Undo);
        assert_eq!((editor.text().as_str(), editor.messages.take_text().as_str()), (text, ""));
    }
}

#[test]
fn the_second_portal_ends_the_request_for_it() {
    let (mut editor, _folder) = editing(ROOM);
    editor.click(Action::PickBrush(Tile::Portal as usize));
    for (cell, words) in [
        ((0, 0), "now choose"),
        ((1, 1), "not fit"),
        ((0, 0), "now choose"),
        ((3, 0), "Made a pair"),
    ] {
        editor.stroke(&[cell]);
        let message = editor.messages.take_text();
        assert!(message.contains(words), "{message}");
    }
}
