//! The Windows build, run under Wine with real keys. `.ci/windows` builds it and runs these.
#![cfg(all(feature = "app", target_os = "linux"))]

#[path = "../window/desktop.rs"]
#[allow(dead_code, reason = "the window tests use the rest")]
mod desktop;
mod harness;

use std::fs;
use std::process::Command;

use desktop::wait_for;
use harness::{Wine, exe, stdout_of};

/// One key wins it, so a slow machine can too.
const CORRIDOR: &str = "P.......G\r\n#########\r\n";
/// Every Windows since 10 has these, and those whose names start with `api-ms-win-`.
const SYSTEM_DLLS: &str = "advapi32 bcryptprimitives combase comdlg32 gdi32 imm32 kernel32 \
    mmdevapi msvcrt ntdll ole32 oleaut32 opengl32 propsys rpcrt4 shell32 user32 userenv ws2_32";

#[test]
#[ignore = "needs Wine"]
fn the_commands_print_and_a_replay_has_the_checksum_that_it_has_on_linux() {
    let wine = Wine::new();
    let desktop = &wine.desktop;
    desktop.write("Zoë's levels/a.txt", "#B...+....#\r\n#.........#\r\n#P.o.~^..G#\r\n###########");
    let (windows_path, linux_path) = ("Zoë's levels\\a.txt", "Zoë's levels/a.txt");

    assert!(wine.snap8(&["check", "--solve", windows_path]).contains("finishable"));
    wine.snap8(&["solve", windows_path, "-o", "windows.replay"]);
    stdout_of(desktop.command(&["solve", linux_path, "-o", "linux.replay"]));
    assert_eq!(desktop.read("windows.replay"), desktop.read("linux.replay"));
    for args in [
        &["verify", "linux.replay"][..],
        &["run", linux_path, "--input", "20 R, 15 RJ, 20 R"],
        &["convert", linux_path],
    ] {
        let on_linux = stdout_of(desktop.command(args));
        assert!(!on_linux.is_empty());
        assert_eq!(wine.snap8(args), on_linux);
    }

    let failure = wine.run(&exe(), &["check", "absent.txt"]).output().unwrap();
    assert_eq!(failure.status.code(), Some(1));
    assert!(String::from_utf8_lossy(&failure.stderr).contains("absent.txt: cannot read"));
}

#[test]
#[ignore = "needs Wine"]
fn keys_run_and_jump_an_edited_level_reloads_and_sound_plays() {
    let mut wine = Wine::new();
    wine.desktop.write("level.txt", "..........\n..........\n.P........\n##########\n");
    wine.launch(&exe(), &["play", "level.txt", "--trace", "trace.jsonl"], "snap8");
    let desktop = &wine.desktop;
    desktop.xdotool(&["keydown", "Right"]);
    desktop.wait_for_tick("the right wall", |line| line["x"] == 74.0);
    desktop.xdotool(&["keyup", "Right"]);
    desktop.keys("Up");
    wait_for("a jump", || desktop.trace().into_iter().find(|line| line["grounded"] == false));

    desktop.write("level.txt", "..........\n..........\n.P........\n..........\n##########\n");
    desktop.wait_for_tick("the lower floor", |line| line["y"] == 25.0 && line["grounded"] == true);
    let is_audible = |samples: &Vec<u8>| samples.iter().any(|&byte| byte != 0);
    wait_for("sound", || fs::read(desktop.path("sound.raw")).ok().filter(is_audible));
}

#[test]
#[ignore = "needs Wine"]
fn a_win_is_saved_although_a_scanner_has_locked_the_file() {
    let mut wine = Wine::new();
    // In its own checkout, snap8 plays the levels that are there.
    wine.desktop.write("Cargo.toml", "name = \"snap8\"\n");
    wine.desktop.write("levels/corridor.txt", CORRIDOR);
    let progress = wine.saves().join("progress.json");
    fs::create_dir_all(wine.saves()).unwrap();
    fs::write(&progress, r#"{"format": 1, "levels": {}}"#).unwrap();
    let on_drive_z = |name| format!("Z:{}", wine.saves().join(name).display()).replace('/', "\\");
    let arguments = [&on_drive_z("progress.json")[..], &on_drive_z(".snap8-*")];
    let mut scanner = wine.run("scanner.exe", &arguments).spawn().unwrap();
    wait_for("the lock", || wine.desktop.path("locked").exists().then_some(()));
    wine.run("cmd", &["/c", "ren", arguments[0], "moved.json"]).output().unwrap();
    assert!(progress.exists(), "the lock does not hold");

    wine.launch(&exe(), &[], "snap8");
    wait_for("the saved win", || {
        wine.desktop.keys("Right");
        fs::read_to_string(&progress).ok().filter(|text| text.contains("corridor"))
    });
    assert!(wait_for("the scanner to end", || scanner.try_wait().unwrap()).success());
    assert_eq!(wine.desktop.stderr(), "");
    assert_eq!(fs::read_dir(wine.saves()).unwrap().count(), 1, "a temporary file is left");
}

/// Goes from `snap8 new` to `out/kite.exe`, and deletes the game's folder.
fn export_kite(wine: &Wine) {
    wine.snap8(&["new", "kite"]);
    // Unoptimised, the solver would take long over the starter's own levels.
    fs::remove_dir_all(wine.desktop.path("kite/levels")).unwrap();
    wine.desktop.write("kite/levels/corridor.txt", CORRIDOR);
    assert!(wine.snap8(&["export", "kite", "-o", "out\\"]).contains("kite.exe: exported Kite"));
    fs::remove_dir_all(wine.desktop.path("kite")).unwrap();
}

/// A command line that has no quotes.
fn tool(wine: &Wine, line: &str) -> Command {
    let words: Vec<_> = line.split_whitespace().collect();
    wine.host(words[0], &words[1..])
}

#[test]
#[ignore = "needs Wine"]
fn an_exported_game_needs_no_dll_or_console_and_is_won_after_signing() {
    let mut wine = Wine::new();
    export_kite(&wine);
    let headers = stdout_of(tool(&wine, "x86_64-w64-mingw32-objdump -p out/kite.exe"));
    assert!(headers.contains("(Windows GUI)"));
    let dlls = headers.lines().filter_map(|line| line.trim().strip_prefix("DLL Name: "));
    let dlls: Vec<_> = dlls.map(|name| name.to_lowercase().replace(".dll", "")).collect();
    assert!(dlls.contains(&"kernel32".into()));
    for dll in dlls {
        let is_system = SYSTEM_DLLS.split(' ').any(|name| name == dll);
        assert!(is_system || dll.starts_with("api-ms-win-"), "{dll}.dll is not part of Windows");
    }

    for line in [
        "openssl req -x509 -newkey rsa:2048 -noenc -subj /CN=Kite -keyout key.pem -out cert.pem",
        "osslsigncode sign -certs cert.pem -key key.pem -in out/kite.exe -out signed.exe",
        "osslsigncode verify -CAfile cert.pem -in signed.exe",
    ] {
        stdout_of(tool(&wine, line));
    }
    assert!(stdout_of(wine.run("signed.exe", &["--help"])).starts_with("Kite\n"));
    wine.launch("signed.exe", &[], "^Kite$");
    // Right chooses, turns the story's pages and runs.
    wait_for("the saved win", || {
        wine.desktop.keys("Right");
        let mut saves = fs::read_dir(wine.saves().join("games")).ok()?.flatten();
        saves.find(|save| fs::read_to_string(save.path()).is_ok_and(|it| it.contains("corridor")))
    });
}

#[test]
#[ignore = "needs Wine"]
fn a_stripped_export_says_that_its_game_is_missing() {
    let mut wine = Wine::new();
    export_kite(&wine);
    stdout_of(tool(&wine, "x86_64-w64-mingw32-strip out/kite.exe"));
    let output = wine.run("out/kite.exe", &[]).output().unwrap();
    assert_eq!(output.status.code(), Some(1));
    assert!(String::from_utf8_lossy(&output.stderr).contains("game is missing"));
    // Like a double click, `start` gives it nowhere to print.
    wine.launch("start", &["out\\kite.exe"], "^The game cannot start$");
}
