//! Runs the program in a temporary folder and captures its output.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::Value;

use crate::program;

/// A limit that no search here reaches, so that a slow machine gets the same answer.
pub const NO_TIMEOUT: &str = "--timeout=600";

/// What a finished process gave back.
#[derive(Debug)]
pub struct Output {
    pub status: i32,
    pub stdout: String,
    pub stderr: String,
}

impl Output {
    /// Runs `command` to its end.
    pub fn of(command: &mut Command) -> Output {
        let output = command.output().unwrap();
        let [stdout, stderr] =
            [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Output { status: output.status.code().unwrap(), stdout, stderr }
    }

    /// Asserts the exit status, that nothing was printed to stdout, and that stderr has each part.
    #[track_caller]
    pub fn assert_failed(&self, status: i32, parts: &[&str]) {
        assert_eq!((self.status, &self.stdout[..]), (status, ""), "{}", self.stderr);
        assert_contains(&self.stderr, parts);
    }
}

#[track_caller]
pub fn assert_contains(text: &str, parts: &[&str]) {
    assert!(parts.iter().all(|part| text.contains(part)), "wanted {parts:?} in: {text}");
}

/// The program, ready to run in `folder` with no display.
pub fn command_in(folder: impl AsRef<Path>, args: &[&str]) -> Command {
    let mut command = Command::new(program::path());
    command.args(args).current_dir(folder).env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY");
    command
}

pub fn run_in(folder: impl AsRef<Path>, args: &[&str]) -> Output {
    Output::of(&mut command_in(folder, args))
}

/// A temporary folder in which the program runs. It is deleted when dropped.
pub struct Folder(tempfile::TempDir);

impl Folder {
    /// A folder with these files, each given as its name and its text.
    pub fn with(files: &[(&str, &str)]) -> Folder {
        let folder = Folder(tempfile::tempdir().unwrap());
        files.iter().for_each(|(name, text)| folder.write(name, text));
        folder
    }

    /// A folder with a level that can be won, `good`, and one with a syntax error, `bad`.
    pub fn with_good_and_bad_level() -> Folder {
        Folder::with(&[("good", "name: Good\n P o G\n######\n"), ("bad", "P\n#?\n")])
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    /// Writes a file, and makes any folders in its name.
    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), contents).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn run(&self, args: &[&str]) -> Output {
        run_in(&self.0, args)
    }

    /// Runs a command that must succeed, and gives its stdout.
    #[track_caller]
    pub fn run_ok(&self, args: &[&str]) -> String {
        let output = self.run(args);
        assert_eq!(output.status, 0, "{args:?}: {output:?}");
        output.stdout
    }

    /// Runs a command that must fail with `status`, and have `message` in its stderr.
    #[track_caller]
    pub fn assert_fails(&self, args: &[&str], status: i32, message: &str) {
        self.run(args).assert_failed(status, &[message]);
    }

    /// Runs `solve --json` with more arguments, and gives its exit status and its answer.
    #[track_caller]
    pub fn solve_json(&self, args: &[&str]) -> (i32, Value) {
        let Output { status, stdout, stderr } = self.run(&[&["solve", "--json"], args].concat());
        assert_eq!(stderr, "");
        (status, serde_json::from_str(&stdout).unwrap())
    }
}
