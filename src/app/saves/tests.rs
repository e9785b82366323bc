//! Tests of loading and saving, and of progress that follows a game as it is changed.

use std::fs;
use std::path::Path;

use macroquad::input::KeyCode;
use snap8::sim::Buttons;

use super::progress::Record;
use super::*;
use crate::content::game::Game;

fn open<T: SaveData>(path: &Path) -> (Saved<T>, String) {
    let mut errors = Vec::new();
    (Saved::open_at(SavePath(Some(path.into())), &mut errors), errors.join("\n"))
}

fn finish(saved: &mut Saved<Progress>, level: &'static str) -> Vec<String> {
    saved.change(move |progress| drop(progress.levels.insert(level.into(), Record::default())))
}

#[test]
fn format_1_files_open_whole() {
    let options: Options = parse(
        r#"{"format":1,"effects":3,"music":0,"shake":false,"ghost":false,"speed":70,
            "keys":{"chosen":{"left":"A","jump":"7"},"up_jumps":false}}"#,
    )
    .unwrap();
    let Options { effects, music, shake, ghost, speed, bindings } = options;
    assert_eq!((effects, music, shake, ghost, speed), (3, 0, false, false, 70));
    let held = [KeyCode::A, KeyCode::Key7, KeyCode::Up].map(|key| bindings.buttons(key));
    assert_eq!(held, [Buttons::LEFT, Buttons::JUMP, Buttons::UP]);

    let progress: Progress =
        parse(r#"{"format":1,"levels":{"a":{"coins":2,"best":"9 R"}}}"#).unwrap();
    assert_eq!(
        progress.levels["a"],
        Record { coins: 2, best: Some("9 R".into()), ..Record::default() }
    );
}

#[test]
fn options_come_back_as_they_were_saved() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("new/options.json");
    let (mut saved, _) = open::<Options>(&path);
    let errors = saved.change(|options| {
        options.speed = 50;
        options.bindings.bind(4, KeyCode::K);
    });
    assert_eq!(errors, [""; 0]);
    assert_eq!(*open::<Options>(&path).0, *saved);
    assert_ne!(*saved, Options::default());
}

#[test]
fn a_damaged_or_newer_file_is_kept_aside_and_reported() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("progress.json");
    let cases = [
        (r#"{"format":1,"lev"#, "damaged"),
        ("", "damaged"),
        (r#"{"format":1,"levels":7}"#, "damaged"),
        (r#"{"format":2,"worlds":[]}"#, "newer"),
    ];
    for ((text, reason), number) in cases.into_iter().zip(1..) {
        fs::write(&path, text).unwrap();
        let (mut saved, error) = open::<Progress>(&path);
        let kept = format!("progress.kept-{number}.json");
        assert!(error.contains(reason) && error.contains(&kept), "{error}");
        finish(&mut saved, "a");
        assert_eq!(fs::read_to_string(folder.path().join(kept)).unwrap(), text);
    }
}

#[test]
fn a_folder_that_cannot_be_written_is_reported_once_and_play_goes_on() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let (mut saved, error) = open::<Progress>(&file.path().join("snap8/progress.json"));
    assert_eq!(error, "");
    assert!(finish(&mut saved, "a")[0].starts_with("not saved"));
    assert_eq!(finish(&mut saved, "b"), [""; 0]);
    assert_eq!(saved.levels.len(), 2);
}

#[test]
fn two_windows_keep_each_others_progress() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("progress.json");
    let (mut first, mut second) = (open(&path).0, open(&path).0);
    finish(&mut first, "a");
    finish(&mut second, "b");
    assert_eq!(open::<Progress>(&path).0.levels.len(), 2);
}

#[test]
fn a_window_that_failed_to_save_later_adds_to_what_another_saved() {
    let folder = tempfile::tempdir().unwrap();
    let (blocked, path) = (folder.path().join("snap8"), folder.path().join("snap8/progress.json"));
    let (mut first, mut second) = (open(&path).0, open(&path).0);
    fs::write(&blocked, "").unwrap();
    assert_eq!(finish(&mut first, "a").len(), 1);
    fs::remove_file(&blocked).unwrap();
    finish(&mut second, "b");
    first.retry_save();
    assert!(open::<Progress>(&path).0.levels.keys().eq(["a", "b"]));
}

/// Writes a game with the levels `a` and `b`, whose manifest ends with `rest`.
fn game(folder: &Path, rest: &str) -> Game {
    fs::create_dir_all(folder.join("levels")).unwrap();
    fs::write(folder.join("levels/a.txt"), "P.G").unwrap();
    fs::write(folder.join("levels/b.txt"), "P..G").unwrap();
    fs::write(folder.join("game.toml"), format!("format = 1\n{rest}")).unwrap();
    Game::open(folder).unwrap()
}

/// Progress in which the game's first level has been finished.
fn won(game: &Game) -> Progress {
    let record =
        Record { coins: 3, fingerprint: game.levels[0].fingerprint(), ..Record::default() };
    Progress { levels: [(game.levels[0].key.clone(), record)].into() }
}

/// Which of `new`'s levels count as finished after a win in `old`.
fn carried(old: &Game, progress: &Progress, new: &Game) -> Vec<bool> {
    let is_shared = old.progress_file() == new.progress_file();
    let mut progress = if is_shared { progress.clone() } else { Progress::default() };
    progress.adopt_records(&progress.orphaned_records(new));
    new.levels.iter().map(|level| progress.levels.contains_key(&level.key)).collect()
}

#[test]
fn progress_follows_a_move_a_new_title_a_renamed_level_and_an_export() {
    for id in ["", "id = 'moth'"] {
        let home = tempfile::tempdir().unwrap();
        let here = home.path().join("here");
        let first = game(&here, &format!("title = 'Moth'\n{id}"));
        let progress = won(&first);
        let others = [
            Game::from_files(first.pack().unwrap()).unwrap(),
            game(&home.path().join("there"), &format!("title = 'Moth'\n{id}")),
            game(&here, &format!("title = 'Lamp'\n{id}")),
        ];
        others.iter().for_each(|new| assert_eq!(carried(&first, &progress, new), [true, false]));
        fs::rename(here.join("levels/a.txt"), here.join("levels/c.txt")).unwrap();
        assert_eq!(carried(&first, &progress, &Game::open(&here).unwrap()), [false, true]);
    }
}

#[test]
fn no_other_game_writes_to_a_games_records() {
    let home = tempfile::tempdir().unwrap();
    let games = [
        Game::campaign(),
        game(&home.path().join("1"), "title = 'snap8'"),
        game(&home.path().join("2"), "title = 'snap8'"),
        game(&home.path().join("3"), "title = 'Moth'"),
        game(&home.path().join("4"), "title = 'Moth'\nid = 'moth'"),
        game(&home.path().join("5"), "title = 'Moth II'\nid = 'moth'"),
    ];
    let record_id = |game: &Game| (game.progress_file(), game.levels[0].key.clone());
    for (index, game) in games.iter().enumerate() {
        assert!(games[..index].iter().all(|other| record_id(other) != record_id(game)), "{index}");
    }
    assert_eq!(carried(&games[1], &won(&games[1]), &games[3]), [false, false]);
}
