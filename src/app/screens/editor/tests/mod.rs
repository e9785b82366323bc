//! Feeds keys and drags to the editor's state, with no window. This file has the helpers that do
//! that, and the tests of the tools and of the level's file.

use std::fs;

use glam::{IVec2, Vec2, ivec2};
use macroquad::input::{KeyCode, MouseButton};
use snap8::level::{Ability, Key, Theme, Tile};
use tempfile::TempDir;

use super::action::Action;
use super::commands::perform;
use super::dialog::{Answer, Dialog, Exit};
use super::tools::{NumberField, TextField, Tool};
use super::*;
use crate::app::context::Drafts;
use crate::app::input::{InputEvent, KeyPress};
use crate::content::source::LevelSource;

mod games;
mod layout;
mod links;
mod recovery;
mod things;

const ROOM: &str = "....\n.P..\n####\n";

fn editing(text: &str) -> (State, TempDir) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("level.txt");
    fs::write(&path, text).unwrap();
    (open(&folder, &mut Drafts::new()), folder)
}

/// The editor on the folder's level, as it is after its first frame.
fn open(folder: &TempDir, drafts: &mut Drafts) -> State {
    let path = folder.path().join("level.txt");
    open_source(&LevelSource { path, ..LevelSource::default() }, folder, drafts)
}

fn open_source(source: &LevelSource, folder: &TempDir, drafts: &mut Drafts) -> State {
    let Editor { state: mut editor, first_focus, .. } = Editor::file(source).unwrap();
    editor.document.recovery_folder = Some(folder.path().join("unsaved"));
    saving::resume(&mut editor, drafts);
    editor.set_window(ivec2(960, 640), 1);
    editor.view.reset_camera(editor.document.level(), first_focus.unwrap());
    editor
}

fn number_field(name: &str) -> NumberField {
    NumberField::Key(Key::all().find(|key| key.name() == name).unwrap())
}

impl State {
    fn send(&mut self, event: InputEvent) -> Next {
        input::handle(self, event)
    }

    fn text(&self) -> String {
        self.level().to_text()
    }

    fn middle_of(&self, x: i32, y: i32) -> Vec2 {
        self.view.camera.world_to_window(Cell::new(x, y).bounds().centre())
    }

    /// Presses the left button at the first point and moves through the rest.
    fn drag_through(&mut self, points: &[Vec2]) {
        self.send(InputEvent::MouseDown(MouseButton::Left, points[0]));
        points.iter().for_each(|&point| _ = self.send(InputEvent::MouseMoved(point)));
    }

    /// Drags through cells, and lets go.
    fn stroke(&mut self, cells: &[(i32, i32)]) {
        let points: Vec<_> = cells.iter().map(|&(x, y)| self.middle_of(x, y)).collect();
        self.drag_through(&points);
        self.release();
    }

    fn place_of(&self, action: Action) -> Option<Vec2> {
        let mut widgets = panels::docked(self).into_iter().flat_map(|panel| panel.widgets);
        let area = widgets.find(|widget| widget.action == Some(action))?.area;
        Some(((area.pos + area.size / 2) * self.view.layout.scale).as_vec2())
    }

    /// Clicks the button for `action`, after clicking through the pages to it.
    #[track_caller]
    fn click(&mut self, action: Action) {
        let more = if let Action::PickBrush(_) = action {
            Action::NextPalettePage
        } else {
            Action::TurnPage(1)
        };
        for _ in 0..100 {
            let wanted = self.place_of(action);
            let Some(place) = wanted.or(self.place_of(more)) else { break };
            self.drag_through(&[place]);
            self.release();
            if wanted.is_some() {
                return;
            }
        }
        panic!("no button for {action:?} in {}", self.view.layout.window.size);
    }

    fn release(&mut self) {
        self.send(InputEvent::MouseUp(MouseButton::Left));
    }

    fn tap(&mut self, key: KeyCode) -> Next {
        let (ctrl, shift, alt, repeat) = Default::default();
        self.send(InputEvent::KeyDown(KeyPress {
            key,
            ctrl,
            shift,
            alt,
            repeat,
            buttons: Buttons::NONE,
        }))
    }
}

#[test]
fn dragging_the_left_handle_adds_columns_and_the_tiles_stay_put_on_screen() {
    let (mut editor, _folder) = editing(ROOM);
    let (handle, start) = (editor.view.resize_handles(editor.level())[0].1, editor.middle_of(1, 1));
    let handle = (handle.pos + handle.size / 2).as_vec2();
    editor.drag_through(&[handle, editor.middle_of(0, 1), editor.middle_of(-3, 0)]);
    editor.release();
    assert_eq!(editor.text(), "......\n...P..\n..####\n");
    assert_eq!(editor.middle_of(3, 1), start);
    perform(&mut editor, Action::Undo);
    assert_eq!((editor.text().as_str(), editor.document.draft.can_undo()), (ROOM, false));
}

#[test]
fn the_start_is_dragged_without_erasing_its_way_and_esc_takes_a_drag_back() {
    let (mut editor, _folder) = editing(ROOM);
    perform(&mut editor, Action::PickBrush(Tile::Start as usize));
    editor.drag_through(&[editor.middle_of(0, 2), editor.middle_of(2, 2), editor.middle_of(3, 0)]);
    assert_eq!(editor.text(), "...P\n....\n####\n");
    editor.tap(KeyCode::Escape);
    editor.release();
    assert_eq!(editor.text(), ROOM);
}

#[test]
fn each_ability_and_theme_has_a_button_and_an_ability_leaves_the_others_alone() {
    let (mut editor, _folder) = editing(ROOM);
    editor.click(Action::TogglePanel(SidePanel::Tuning));
    let mut click = |action| {
        editor.click(action);
        editor.level().clone()
    };
    for (count, &ability) in Ability::ALL.iter().enumerate() {
        let abilities = click(Action::ToggleAbility(ability)).tuning().abilities;
        assert!(Ability::ALL[..=count].iter().all(|&each| abilities.has(each)));
    }
    for &theme in Theme::ALL.iter() {
        assert_eq!(click(Action::SetKey("theme", theme.name())).theme(), theme);
    }
}

#[test]
fn every_shortcut_does_what_the_help_says() {
    assert_eq!(action::KEYS.shadowed_actions(), []);
}

#[test]
fn a_broken_level_opens_as_far_as_it_can_be_read_and_only_that_is_saved_over() {
    let folder = tempfile::tempdir().unwrap();
    let source = LevelSource { path: folder.path().join("level.txt"), ..LevelSource::default() };
    for (text, saved) in [("P?G\n", "P.G\n"), ("no level here", "no level here")] {
        fs::write(&source.path, text).unwrap();
        let mut editor = Editor::even_if_broken(&source).state;
        assert!(editor.document.load_error.is_some() && saving::may_close(&mut editor));
        assert_eq!(fs::read_to_string(&source.path).unwrap(), text);
        perform(&mut editor, Action::Save);
        assert_eq!(
            (&fs::read_to_string(&source.path).unwrap()[..], editor.document.load_error),
            (saved, None)
        );
    }
}

#[test]
fn letters_typed_into_a_field_are_not_shortcuts() {
    let (mut editor, _folder) = editing(ROOM);
    perform(&mut editor, Action::EditText(TextField::Key("name")));
    for (key, character) in [(KeyCode::E, 'e'), (KeyCode::Space, ' '), (KeyCode::R, 'é')] {
        assert!(matches!(editor.tap(key), Next::Stay));
        editor.send(InputEvent::Typed(character));
    }
    assert!(!saving::may_close(&mut editor));
    assert_eq!((editor.level().name(), editor.tools.active_tool()), (Some("e é"), Tool::Brush));
    assert!(matches!(editor.tap(KeyCode::D), Next::Quit) && saving::may_close(&mut editor));
}

#[test]
fn a_change_on_disk_is_loaded_unless_that_would_lose_edits() {
    let (mut editor, folder) = editing(ROOM);
    let write = |editor: &mut State, text: &str| {
        fs::write(folder.path().join("level.txt"), text).unwrap();
        for _ in 0..2 {
            editor.now += 1.0;
            saving::watch_file(editor);
        }
    };
    write(&mut editor, "P.?\n");
    assert_eq!((editor.text().as_str(), editor.document.has_changed_on_disk), (ROOM, true));
    write(&mut editor, "P.G\n");
    assert_eq!((editor.text().as_str(), editor.document.has_changed_on_disk), ("P.G\n", false));

    editor.drag_through(&[editor.middle_of(1, 0)]);
    write(&mut editor, "P..o\n");
    perform(&mut editor, Action::Save);
    assert_eq!(editor.text(), "P#G\n");
    assert!(matches!(editor.dialog(), Some(Dialog::NotSaved(..))));
    perform(&mut editor, Action::Answer(Answer::Reload));
    assert_eq!(editor.text(), "P..o\n");
}

#[test]
fn a_level_whose_file_is_deleted_counts_as_unsaved() {
    let (mut editor, folder) = editing(ROOM);
    let path = folder.path().join("level.txt");
    fs::remove_file(&path).unwrap();
    assert!(!saving::may_close(&mut editor));
    saving::answer(&mut editor, Answer::Save, None);
    assert!(saving::may_close(&mut editor));
    assert_eq!(fs::read_to_string(&path).unwrap(), ROOM);

    fs::remove_file(&path).unwrap();
    saving::answer(&mut editor, Answer::Discard, None);
    assert!(saving::may_close(&mut editor));
}

#[test]
fn the_solver_and_the_arc_follow_each_edit() {
    let (mut editor, _folder) = editing("....\n....\nP..G\n####\n");
    let verdict = |editor: &mut State| loop {
        editor.update_preview();
        let (words, _) = editor.preview.solver_view.badge().unwrap();
        if !words.starts_with("solving") {
            return words;
        }
    };
    perform(&mut editor, Action::TogglePanel(SidePanel::Tuning));
    assert!(verdict(&mut editor).contains("finishable"));
    let jump = editor.jumps()[1].path.clone();
    (0..10)
        .for_each(|_| _ = perform(&mut editor, Action::StepNumber(number_field("run-speed"), -1)));
    assert!(verdict(&mut editor).contains("impossible"));
    assert_ne!(editor.jumps()[1].path, jump);
}

#[test]
fn a_games_defaults_are_shown_and_followed_but_never_saved() {
    let (_, folder) = editing(ROOM);
    let write_defaults = |line: &str| {
        let text = format!("format = 1\ntitle = 'A'\n[defaults]\n{line}\n");
        fs::write(folder.path().join("game.toml"), text).unwrap();
    };
    let run_speed = |editor: &State| {
        let range = number_field("run-speed").read(&editor.tools, editor.level());
        [range.value, range.default].map(|speed| speed / snap8::collide::PX)
    };
    let wait = |editor: &mut State| {
        for _ in 0..2 {
            editor.now += 1.0;
            saving::watch_file(editor);
        }
    };
    write_defaults("run-speed = 2");
    let mut editor = open(&folder, &mut Drafts::new());
    editor.apply(snap8::edit::Edit::Set("name", "B"));
    wait(&mut editor);
    assert_eq!(run_speed(&editor), [2, 2]);
    assert_eq!(editor.document.draft.to_bytes(), format!("name: B\n{ROOM}").as_bytes());

    write_defaults("run-speed = 3 # faster");
    wait(&mut editor);
    editor.document.draft.undo();
    assert_eq!((run_speed(&editor), editor.document.draft.has_unsaved_edits()), ([3, 3], false));
}

#[test]
fn a_fit_is_kept_with_one_click_and_undone_in_one_step() {
    let cliff = "......G\n....###\n....###\n....###\nP...###\n#######\n";
    let (mut editor, _folder) = editing(cliff);
    for action in [Action::Fit, Action::KeepFit] {
        while editor.place_of(action).is_none() {
            editor.update_layout();
            editor.update_preview();
        }
        editor.click(action);
    }
    assert_eq!(editor.text(), format!("jump-height: 34\n{cliff}"));
    editor.document.draft.undo();
    assert_eq!(editor.text(), cliff);
}
