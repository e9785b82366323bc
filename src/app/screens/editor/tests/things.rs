//! Things with settings of their own, made with the pointer alone.

use snap8::level::Direction;

use super::*;

fn adjusting(text: &str) -> (State, TempDir) {
    let (mut editor, folder) = editing(text);
    editor.click(Action::SelectTool(Tool::Adjust));
    (editor, folder)
}

fn bytes(editor: &State) -> String {
    String::from_utf8(editor.document.draft.to_bytes()).unwrap()
}

#[test]
fn one_walker_gets_its_own_speed_way_and_phase_and_each_can_be_undone() {
    let text = "; mine\r\np w w\r\n#####\r\n";
    let (mut editor, _folder) = adjusting(text);
    editor.stroke(&[(2, 0)]);
    editor.click(Action::StepNumber(NumberField::Override(Tile::Walker.speed_key().unwrap()), 1));
    editor.click(Action::SetDirection(Direction::Right));
    editor.click(Action::StepNumber(NumberField::Phase, 1));
    let changed = "; mine\r\n1: walker, speed 0.4375, right, phase 5\r\np 1 w\r\n#####\r\n";
    assert_eq!(bytes(&editor), changed);
    editor.click(Action::ResetThing);
    assert_eq!(editor.adjusted_thing(), Some(Tile::Walker.into()));
    (0..4).for_each(|_| editor.click(Action::Undo));
    assert_eq!(bytes(&editor), text);
}

#[test]
fn a_path_is_dragged_out_carried_on_from_its_end_and_mirrored_in_a_paste() {
    let (mut editor, _folder) =
        adjusting("............\n............\nP--.........\n############\n");
    let thing = |editor: &State, x, y| tools::thing_in(editor.level(), Cell::new(x, y));
    editor.stroke(&[(2, 2), (3, 2), (5, 2), (4, 2), (4, 1)]);
    assert_eq!(thing(&editor, 1, 2).to_string(), "moving platform, path right 2 up 1");
    editor.stroke(&[(3, 1), (3, 0), (4, 0)]);
    let drawn = thing(&editor, 1, 2);
    assert_eq!(drawn.to_string(), "moving platform, path right 2 up 2 right 1");
    editor.stroke(&[(1, 2)]);
    assert_eq!(thing(&editor, 2, 2), drawn);

    editor.click(Action::SelectTool(Tool::Select));
    editor.stroke(&[(1, 2), (2, 2)]);
    [Action::Copy, Action::Paste, Action::Mirror]
        .into_iter()
        .for_each(|action| editor.click(action));
    editor.stroke(&[(10, 2)]);
    assert_eq!(thing(&editor, 9, 2).to_string(), "moving platform, path left 2 up 2 left 1");
    (0..2).for_each(|_| editor.click(Action::Undo));
    assert_eq!(thing(&editor, 1, 2).to_string(), "moving platform, path right 2 up 1");
}

#[test]
fn painting_a_sign_asks_for_its_words_and_the_eyedropper_takes_them_along() {
    let (mut editor, _folder) = editing(ROOM);
    editor.click(Action::PickBrush(Tile::Sign as usize));
    editor.stroke(&[(2, 1)]);
    "Déjà vu; ok".chars().for_each(|letter| _ = editor.send(InputEvent::Typed(letter)));
    editor.tap(KeyCode::Enter);
    editor.click(Action::SelectTool(Tool::Eyedropper));
    editor.stroke(&[(2, 1)]);
    editor.stroke(&[(0, 1)]);
    assert_eq!(bytes(&editor), "1: sign, Déjà vu; ok\n....\n1P1.\n####\n");
}

#[test]
fn a_ramp_follows_the_pointer_and_is_one_undo_step() {
    let text = "P.....\n......\n......\n######\n";
    let (mut editor, _folder) = editing(text);
    editor.click(Action::SelectTool(Tool::Ramp));
    editor.stroke(&[(1, 2), (5, 0), (3, 2), (4, 1)]);
    assert_eq!(editor.text(), "P.....\n...((.\n.((##.\n######\n");
    editor.click(Action::Undo);
    assert_eq!(editor.text(), text);
}
