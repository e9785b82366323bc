//! The editor's keys and drags, fed to it with no window.

use std::fs;

use glam::{Vec2, ivec2};
use macroquad::input::{KeyCode, MouseButton};
use snap8::level::{Ability, Key, Theme};
use tempfile::TempDir;

use super::action::Action;
use super::dial::Dial;
use super::question::Answer;
use super::typing::Field;
use super::*;
use crate::app::context::Drafts;
use crate::app::input::{Press, Signal};
use crate::content::source::LevelSource;

mod games;
mod keeping;
mod rooms;
mod things;

const ROOM: &str = "....\n.P..\n####\n";

fn editing(text: &str) -> (Editor, TempDir) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("level.txt");
    fs::write(&path, text).unwrap();
    (open(&folder, &mut Drafts::new()), folder)
}

/// The editor on the folder's level, as it is after its first frame.
fn open(folder: &TempDir, drafts: &mut Drafts) -> Editor {
    let path = folder.path().join("level.txt");
    open_source(&LevelSource { path, ..LevelSource::default() }, folder, drafts)
}

fn open_source(source: &LevelSource, folder: &TempDir, drafts: &mut Drafts) -> Editor {
    let mut editor = Editor::file(source).unwrap();
    editor.recovery_folder = Some(folder.path().join("unsaved"));
    editor.resume(drafts);
    editor.offer_orphan();
    editor.follow_window((ivec2(960, 640), 1));
    editor
}

fn dial(name: &str) -> Dial {
    Dial::Key(Key::all().find(|key| key.name() == name).unwrap())
}

impl Editor {
    fn text(&self) -> String {
        self.draft.level().to_text()
    }

    fn middle_of(&self, x: i32, y: i32) -> Vec2 {
        self.camera.point(Cell::new(x, y).bounds().centre())
    }

    /// Presses the left button at the first point and moves through the rest.
    fn drag_through(&mut self, points: &[Vec2]) {
        self.take(Signal::MouseDown(MouseButton::Left, points[0]));
        points.iter().for_each(|&point| _ = self.take(Signal::MouseMoved(point)));
    }

    /// Drags through cells, and lets go.
    fn stroke(&mut self, cells: &[(i32, i32)]) {
        let points: Vec<_> = cells.iter().map(|&(x, y)| self.middle_of(x, y)).collect();
        self.drag_through(&points);
        self.let_go();
    }

    fn place_of(&self, action: Action) -> Option<Vec2> {
        let mut widgets = self.bars().into_iter().flat_map(|panel| panel.widgets);
        let area = widgets.find(|widget| widget.action == Some(action))?.area;
        Some(((area.pos + area.size / 2) * self.layout.scale).as_vec2())
    }

    /// Clicks the button for `action`, after clicking through the pages to it.
    #[track_caller]
    fn click(&mut self, action: Action) {
        let more = if let Action::Pick(_) = action { Action::MoreTiles } else { Action::Turn(1) };
        for _ in 0..100 {
            let wanted = self.place_of(action);
            let Some(place) = wanted.or(self.place_of(more)) else { break };
            self.drag_through(&[place]);
            self.let_go();
            if wanted.is_some() {
                return;
            }
        }
        panic!("no button for {action:?} in {}", self.layout.room.size);
    }

    fn let_go(&mut self) {
        self.take(Signal::MouseUp(MouseButton::Left));
    }

    fn tap(&mut self, key: KeyCode) -> Next {
        let (ctrl, shift, alt, repeat) = Default::default();
        self.take(Signal::KeyDown(Press { key, ctrl, shift, alt, repeat, buttons: Buttons::NONE }))
    }
}

#[test]
fn dragging_the_left_handle_adds_columns_and_the_tiles_stay_put_on_screen() {
    let (mut editor, _folder) = editing(ROOM);
    let (grip, start) = (editor.grips()[0].1, editor.middle_of(1, 1));
    let grip = (grip.pos + grip.size / 2).as_vec2();
    editor.drag_through(&[grip, editor.middle_of(0, 1), editor.middle_of(-3, 0)]);
    editor.let_go();
    assert_eq!(editor.text(), "......\n...P..\n..####\n");
    assert_eq!(editor.middle_of(3, 1), start);
    editor.perform(Action::Undo);
    assert_eq!((editor.text().as_str(), editor.draft.can_undo()), (ROOM, false));
}

#[test]
fn the_start_is_dragged_without_erasing_its_way_and_esc_takes_a_drag_back() {
    let (mut editor, _folder) = editing(ROOM);
    editor.perform(Action::Pick(Tile::Start as usize));
    editor.drag_through(&[editor.middle_of(0, 2), editor.middle_of(2, 2), editor.middle_of(3, 0)]);
    assert_eq!(editor.text(), "...P\n....\n####\n");
    editor.tap(KeyCode::Escape);
    editor.let_go();
    assert_eq!(editor.text(), ROOM);
}

#[test]
fn each_ability_and_theme_has_a_button_and_an_ability_leaves_the_others_alone() {
    let (mut editor, _folder) = editing(ROOM);
    editor.click(Action::Show(Side::Settings));
    let mut click = |action| {
        editor.click(action);
        editor.draft.level().clone()
    };
    for (count, &ability) in Ability::ALL.iter().enumerate() {
        let abilities = click(Action::Toggle(ability)).tuning().abilities;
        assert!(Ability::ALL[..=count].iter().all(|&each| abilities.has(each)));
    }
    for &theme in Theme::ALL.iter() {
        assert_eq!(click(Action::Set("theme", theme.name())).theme(), theme);
    }
}

#[test]
fn every_shortcut_does_what_the_help_says() {
    assert_eq!(action::KEYS.hidden(), []);
}

#[test]
fn a_broken_level_opens_as_far_as_it_can_be_read_and_only_that_is_saved_over() {
    let folder = tempfile::tempdir().unwrap();
    let source = LevelSource { path: folder.path().join("level.txt"), ..LevelSource::default() };
    for (text, saved) in [("P?G\n", "P.G\n"), ("no level here", "no level here")] {
        fs::write(&source.path, text).unwrap();
        let mut editor = Editor::even_if_broken(&source);
        assert!(editor.fault.is_some() && editor.may_close());
        assert_eq!(fs::read_to_string(&source.path).unwrap(), text);
        editor.perform(Action::Save);
        assert_eq!((&fs::read_to_string(&source.path).unwrap()[..], editor.fault), (saved, None));
    }
}

#[test]
fn letters_typed_into_a_field_are_not_shortcuts() {
    let (mut editor, _folder) = editing(ROOM);
    editor.perform(Action::Type(Field::Key("name")));
    for (key, character) in [(KeyCode::E, 'e'), (KeyCode::Space, ' '), (KeyCode::R, 'é')] {
        assert!(matches!(editor.tap(key), Next::Stay));
        editor.take(Signal::Typed(character));
    }
    assert!(!editor.may_close());
    assert_eq!((editor.draft.level().name(), editor.tool_in_hand()), (Some("e é"), Tool::Brush));
    assert!(matches!(editor.tap(KeyCode::D), Next::Quit) && editor.may_close());
}

#[test]
fn a_change_on_disk_is_loaded_unless_that_would_lose_edits() {
    let (mut editor, folder) = editing(ROOM);
    let write = |editor: &mut Editor, text: &str| {
        fs::write(folder.path().join("level.txt"), text).unwrap();
        for _ in 0..2 {
            editor.now += 1.0;
            editor.watch_file();
        }
    };
    write(&mut editor, "P.?\n");
    assert_eq!((editor.text().as_str(), editor.is_outdated), (ROOM, true));
    write(&mut editor, "P.G\n");
    assert_eq!((editor.text().as_str(), editor.is_outdated), ("P.G\n", false));

    editor.drag_through(&[editor.middle_of(1, 0)]);
    write(&mut editor, "P..o\n");
    editor.perform(Action::Save);
    assert_eq!(editor.text(), "P#G\n");
    assert!(matches!(editor.question(), Some(Question::NotSaved(..))));
    editor.perform(Action::Answer(Answer::Reload));
    assert_eq!(editor.text(), "P..o\n");
}

#[test]
fn a_level_whose_file_is_deleted_counts_as_unsaved() {
    let (mut editor, folder) = editing(ROOM);
    let path = folder.path().join("level.txt");
    fs::remove_file(&path).unwrap();
    assert!(!editor.may_close());
    editor.answer(Answer::Save, None);
    assert!(editor.may_close());
    assert_eq!(fs::read_to_string(&path).unwrap(), ROOM);

    fs::remove_file(&path).unwrap();
    editor.answer(Answer::Discard, None);
    assert!(editor.may_close());
}

#[test]
fn the_solver_and_the_arc_follow_each_edit() {
    let (mut editor, _folder) = editing("....\n....\nP..G\n####\n");
    let verdict = |editor: &mut Editor| loop {
        editor.analyse();
        let (words, _) = editor.solver_view.badge().unwrap();
        if !words.starts_with("solving") {
            return words;
        }
    };
    editor.perform(Action::Show(Side::Settings));
    assert!(verdict(&mut editor).contains("finishable"));
    let jump = editor.flights()[1].path.clone();
    (0..10).for_each(|_| _ = editor.perform(Action::Nudge(dial("run-speed"), -1)));
    assert!(verdict(&mut editor).contains("impossible"));
    assert_ne!(editor.flights()[1].path, jump);
}
