//! The files that commands write, when a pipe closes, a disk is full or a file is another's.
#![cfg(all(feature = "app", unix))]

use std::fs;
use std::os::unix::fs::{MetadataExt, PermissionsExt, chown};
use std::process::Command;

/// A folder with a level in it.
struct Folder(tempfile::TempDir);

impl Folder {
    fn new() -> Folder {
        let folder = Folder(tempfile::tempdir().unwrap());
        fs::write(folder.0.path().join("level"), "P..G\n####\n").unwrap();
        folder
    }

    /// Runs a line in the shell, with the program as `$0`. Gives standard output, then error.
    fn shell(&self, line: &str) -> String {
        let mut shell = Command::new("sh");
        shell.args(["-c", line, env!("CARGO_BIN_EXE_snap8")]).current_dir(self.0.path());
        let output = shell.output().unwrap();
        String::from_utf8([output.stdout, output.stderr].concat()).unwrap()
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.0.path().join(name)).unwrap()
    }
}

#[test]
fn a_replay_is_whole_whatever_becomes_of_standard_output() {
    let folder = Folder::new();
    // The wait gives more lines than a pipe can hold.
    for command in [r#""$0" run level --input "3000, 99 R" --record"#, r#""$0" solve level -o"#] {
        folder.shell(&format!("{command} whole > /dev/null"));
        assert!(folder.shell(r#""$0" verify whole"#).contains("ok, won"));
        let full = fs::exists("/dev/full").unwrap().then_some("> /dev/full");
        for reader in ["| head -1", "| true"].into_iter().chain(full) {
            folder.shell(&format!("rm -f cut; {command} cut {reader}"));
            assert_eq!(folder.read("cut"), folder.read("whole"), "{command} {reader}");
        }
    }
}

#[test]
fn a_write_that_fails_names_the_users_file_and_leaves_it_as_it_was() {
    let folder = Folder::new();
    let said = folder
        .shell(r#"echo P > out; trap "" XFSZ; ulimit -f 0; "$0" convert level -o out --overwrite"#);
    assert!(said.starts_with("out: cannot write") && !said.contains(".snap8"), "{said}");
    assert_eq!(folder.shell("cat out; ls -A"), "P\nlevel\nout\n");
}

#[test]
fn saving_keeps_a_files_owner_and_mode_and_leaves_its_hard_links_behind() {
    let folder = Folder::new();
    folder.shell("echo P > out; ln out link");
    let path = folder.0.path().join("out");
    fs::set_permissions(&path, fs::Permissions::from_mode(0o640)).unwrap();
    if chown(&path, Some(1234), Some(2345)).is_err() {
        eprintln!("skipped the other owner: only root can give a file away");
    }
    let about = || fs::metadata(&path).map(|file| (file.uid(), file.gid(), file.mode())).unwrap();
    let before = about();
    assert_eq!(folder.shell(r#""$0" convert level -o out --overwrite"#), "");
    assert_eq!(about(), before);
    assert!(folder.read("out").contains('G'));
    assert_eq!(folder.read("link"), "P\n");
}
