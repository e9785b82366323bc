//! The files that commands write, when a pipe closes, a disk is full or a file has another owner.

use std::fs;
use std::os::unix::fs::{MetadataExt, PermissionsExt, chown};
use std::process::Command;

use crate::harness::{Folder, Output};
use crate::program;

const LEVEL: (&str, &str) = ("level", "P..G\n####\n");

/// Runs a line in the shell, with the program as `$0`. Gives its stdout followed by its stderr.
fn shell(folder: &Folder, line: &str) -> String {
    let mut shell = Command::new("sh");
    shell.args(["-c", line]).arg(program::path()).current_dir(folder.path(""));
    let output = Output::of(&mut shell);
    output.stdout + &output.stderr
}

#[test]
fn a_replay_is_whole_whatever_becomes_of_standard_output() {
    let folder = Folder::with(&[LEVEL]);
    // Waiting 3000 ticks prints more lines than a pipe can hold.
    for command in [r#""$0" run level --input "3000, 99 R" --record"#, r#""$0" solve level -o"#] {
        shell(&folder, &format!("{command} whole > /dev/null"));
        assert!(shell(&folder, r#""$0" verify whole"#).contains("ok, won"));
        let full = cfg!(target_os = "linux").then_some("> /dev/full");
        for reader in ["| head -1", "| true"].into_iter().chain(full) {
            shell(&folder, &format!("rm -f cut; {command} cut {reader}"));
            assert_eq!(folder.read("cut"), folder.read("whole"), "{command} {reader}");
        }
    }
}

#[test]
fn a_write_that_fails_names_the_users_file_and_leaves_it_as_it_was() {
    let folder = Folder::with(&[LEVEL]);
    let printed = shell(
        &folder,
        r#"echo P > out; trap "" XFSZ; ulimit -f 0; "$0" convert level -o out --overwrite"#,
    );
    assert!(printed.starts_with("out: cannot write") && !printed.contains(".snap8"), "{printed}");
    assert_eq!(shell(&folder, "cat out; ls -A"), "P\nlevel\nout\n");
}

#[test]
fn saving_keeps_a_files_owner_and_mode_and_leaves_its_hard_links_behind() {
    let folder = Folder::with(&[LEVEL]);
    shell(&folder, "echo P > out; ln out link");
    let path = folder.path("out");
    fs::set_permissions(&path, fs::Permissions::from_mode(0o640)).unwrap();
    // Only root can give a file away. For anyone else, the owner to keep is themselves.
    if fs::metadata(&path).unwrap().uid() == 0 {
        chown(&path, Some(1234), Some(2345)).unwrap();
    }
    let owner_and_mode =
        || fs::metadata(&path).map(|file| (file.uid(), file.gid(), file.mode())).unwrap();
    let before = owner_and_mode();
    assert_eq!(shell(&folder, r#""$0" convert level -o out --overwrite"#), "");
    assert_eq!(owner_and_mode(), before);
    assert!(folder.read("out").contains('G'));
    assert_eq!(folder.read("link"), "P\n");
}
