//! What outlives the editor: unsaved edits after a crash, and the undo history after Esc.

use super::*;

const PAINTED: &str = "#...\n.P..\n####\n";

/// A folder whose level was painted by an editor that never closed.
fn crashed() -> TempDir {
    let (mut editor, folder) = editing(ROOM);
    editor.stroke(&[(0, 0)]);
    saving::autosave(&mut editor);
    folder
}

fn is_offering(folder: &TempDir) -> bool {
    matches!(open(folder, &mut Drafts::new()).dialog(), Some(Dialog::Restore { .. }))
}

#[test]
fn edits_are_offered_until_they_are_saved_or_discarded() {
    for (key, is_offered_again) in
        [(KeyCode::Escape, true), (KeyCode::R, true), (KeyCode::D, false)]
    {
        let folder = crashed();
        open(&folder, &mut Drafts::new()).tap(key);
        assert_eq!(is_offering(&folder), is_offered_again, "{key:?}");
        assert_eq!(fs::read_to_string(folder.path().join("level.txt")).unwrap(), ROOM);
    }
    let folder = crashed();
    let mut editor = open(&folder, &mut Drafts::new());
    editor.tap(KeyCode::Enter);
    editor.click(Action::Save);
    drop(editor);
    assert_eq!(fs::read_to_string(folder.path().join("level.txt")).unwrap(), PAINTED);
    assert!(!is_offering(&folder));
}

#[test]
fn edits_that_are_put_off_outlive_other_edits_to_the_level() {
    let folder = crashed();
    let mut editor = open(&folder, &mut Drafts::new());
    editor.tap(KeyCode::Escape);
    editor.stroke(&[(3, 0)]);
    saving::autosave(&mut editor);
    editor.click(Action::Save);
    drop(editor);
    let mut editor = open(&folder, &mut Drafts::new());
    assert_eq!(editor.dialog(), Some(&Dialog::Restore { has_file_changed: true }));
    editor.tap(KeyCode::Enter);
    assert_eq!(editor.text(), PAINTED);
    editor.click(Action::Undo);
    assert_eq!(editor.text(), "...#\n.P..\n####\n");
}

#[test]
fn a_recovery_file_of_another_version_or_a_damaged_one_is_left_alone() {
    let folder = crashed();
    let path = folder.path().join("unsaved/1.edits");
    let newer = fs::read_to_string(&path).unwrap().replace("\"version\":1", "\"version\":2");
    for text in [newer.as_str(), "{\"version\":1\n", ""] {
        fs::write(&path, text).unwrap();
        let mut editor = open(&folder, &mut Drafts::new());
        assert_eq!(editor.dialog(), None);
        editor.stroke(&[(3, 0)]);
        saving::autosave(&mut editor);
        saving::answer(&mut editor, Answer::Discard, None);
        assert_eq!(fs::read_to_string(&path).unwrap(), text);
    }
}

#[test]
fn coming_back_shows_the_file_and_undo_gives_even_discarded_edits() {
    let (mut editor, folder) = editing(ROOM);
    let mut drafts = Drafts::new();
    editor.stroke(&[(0, 0)]);
    saving::answer(&mut editor, Answer::Discard, None);
    editor.document.store_draft(&mut drafts);
    let mut editor = open(&folder, &mut drafts);
    assert_eq!((editor.text().as_str(), editor.document.would_lose_work()), (ROOM, false));
    editor.click(Action::Undo);
    assert_eq!((editor.text().as_str(), editor.document.would_lose_work()), (PAINTED, true));
}

#[test]
fn after_saving_a_copy_the_original_is_opened_and_saved_as_itself() {
    let (mut editor, folder) = editing(ROOM);
    let mut drafts = Drafts::new();
    editor.stroke(&[(0, 0)]);
    saving::answer(&mut editor, Answer::SaveCopy, None);
    editor.document.store_draft(&mut drafts);
    let mut editor = open(&folder, &mut drafts);
    editor.stroke(&[(3, 0)]);
    editor.click(Action::Save);
    let read = |name| fs::read_to_string(folder.path().join(name)).unwrap();
    assert_eq!([read("level.txt"), read("level-copy.txt")], ["...#\n.P..\n####\n", PAINTED]);
}
