//! The window tests' desktop, with Wine on it.

use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::{env, fs};

use crate::desktop::Desktop;

fn variable(name: &str) -> String {
    env::var(name).unwrap_or_else(|_| panic!("{name} is not set: run .ci/windows"))
}

/// The Windows build of snap8.
pub fn exe() -> String {
    variable("SNAP8_EXE")
}

/// Runs a command that must succeed, and gives its standard output.
#[track_caller]
pub fn stdout_of(mut command: Command) -> String {
    let output = command.output().unwrap();
    assert!(output.status.success(), "{command:?}: {output:?}");
    String::from_utf8(output.stdout).unwrap()
}

/// All tests share one prefix, which is Wine's word for a Windows installation, so only one may run
/// at a time. Dropping this ends every program in the prefix.
pub struct Wine {
    pub desktop: Desktop,
}

impl Wine {
    /// A desktop on which snap8 has saved nothing. Its sound device is the file `sound.raw`.
    pub fn new() -> Wine {
        let wine = Wine { desktop: Desktop::new() };
        let _ = fs::remove_dir_all(wine.saves());
        let file = wine.desktop.path("sound.raw");
        let device = format!("pcm.!default {{ type file; slave.pcm null; file {file:?} }}");
        wine.desktop.write(".asoundrc", &device);
        // Wine's own services start here, so that they hold no test's pipe open.
        for program in [["wineserver", "--persistent"], ["wine", "wineboot"]] {
            let mut start = wine.host(program[0], &program[1..]);
            assert!(start.stdout(Stdio::null()).stderr(Stdio::null()).status().unwrap().success());
        }
        wine
    }

    /// `%APPDATA%\snap8`.
    pub fn saves(&self) -> PathBuf {
        let users = fs::read_dir(variable("WINEPREFIX") + "/drive_c/users").unwrap().flatten();
        let mut folders = users.map(|user| user.path().join("AppData/Roaming"));
        folders.find(|folder| folder.is_dir()).unwrap().join("snap8")
    }

    /// A Linux program, in the desktop's folder.
    pub fn host(&self, program: &str, args: &[&str]) -> Command {
        let mut command = self.desktop.run(program, args);
        command.envs(["PATH", "WINEPREFIX"].map(|name| (name, variable(name))));
        // Without the overrides Wine offers to download .NET and a browser.
        command.envs([("WINEDEBUG", "-all"), ("WINEDLLOVERRIDES", "mscoree,mshtml=")]);
        command.env("LANG", "C.UTF-8");
        command
    }

    /// A Windows program.
    pub fn run(&self, program: &str, args: &[&str]) -> Command {
        self.host("wine", &[&[program], args].concat())
    }

    /// Runs one of snap8's commands, which must succeed, and gives what it prints.
    #[track_caller]
    pub fn snap8(&self, args: &[&str]) -> String {
        stdout_of(self.run(&exe(), args))
    }

    /// Starts a Windows program, and waits for a window with this title.
    pub fn launch(&mut self, program: &str, args: &[&str], title: &str) {
        self.desktop.launch(self.run(program, args), title);
    }
}

impl Drop for Wine {
    fn drop(&mut self) {
        for option in ["--kill", "--wait"] {
            let _ = self.host("wineserver", &[option]).status();
        }
    }
}
