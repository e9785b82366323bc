//! A private X display with the game on it, and a private folder as its home.

#[path = "../cli/program.rs"]
mod program;

use std::fs;
use std::io::{BufRead, BufReader};
use std::path::PathBuf;
use std::process::{Child, Command, ExitStatus, Stdio};
use std::time::{Duration, Instant};

use serde_json::Value;

/// The size of the display, which the game's window fills.
pub const SIZE: (usize, usize) = (960, 640);

/// Polls until `check` gives something. The limit is only there to end a test that has failed.
#[track_caller]
pub fn wait_for<T>(what: &str, mut check: impl FnMut() -> Option<T>) -> T {
    let began = Instant::now();
    loop {
        if let Some(found) = check() {
            return found;
        }
        assert!(began.elapsed() < Duration::from_secs(30), "gave up waiting for {what}");
        std::thread::sleep(Duration::from_millis(20));
    }
}

/// A process that ends when this is dropped.
struct Running(Child);

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

pub struct Desktop {
    game: Option<Running>,
    _server: Running,
    display: String,
    size: (usize, usize),
    home: tempfile::TempDir,
}

impl Desktop {
    pub fn new() -> Desktop {
        Desktop::of_size(SIZE)
    }

    pub fn of_size(size: (usize, usize)) -> Desktop {
        let home = tempfile::tempdir().unwrap();
        let mut server = Command::new("Xvfb")
            .args(["-displayfd", "1", "-nolisten", "tcp", "-noreset", "-screen", "0"])
            .arg(format!("{}x{}x24", size.0, size.1))
            .arg("-fbdir")
            .arg(home.path())
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .map(Running)
            .expect("Xvfb is installed");
        let mut number = String::new();
        BufReader::new(server.0.stdout.take().unwrap()).read_line(&mut number).unwrap();
        Desktop { game: None, _server: server, display: format!(":{}", number.trim()), size, home }
    }

    /// A file in the game's current folder.
    pub fn path(&self, name: &str) -> PathBuf {
        self.home.path().join(name)
    }

    pub fn write(&self, name: &str, text: &str) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), text).unwrap();
    }

    /// The text of a file, or nothing if it is not there yet.
    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap_or_default()
    }

    /// The game's standard error so far.
    pub fn stderr(&self) -> String {
        self.read("stderr.log")
    }

    /// The game, ready to run on this display.
    pub fn command(&self, args: &[&str]) -> Command {
        self.run(program::path(), args)
    }

    /// A program on this display, with an empty environment and the private folder as its home.
    pub fn run(&self, program: impl AsRef<std::ffi::OsStr>, args: &[&str]) -> Command {
        let mut command = Command::new(program);
        command.args(args).current_dir(self.home.path()).env_clear();
        command.env("DISPLAY", &self.display).env("HOME", self.home.path());
        command
    }

    /// Starts the game, and waits until it has drawn. Its standard error goes to `stderr.log`.
    pub fn start(&mut self, args: &[&str]) {
        self.launch(self.command(args), "snap8");
    }

    /// The same for any program, whose window's title must match the pattern.
    pub fn launch(&mut self, mut program: Command, title: &str) {
        let log = fs::File::create(self.path("stderr.log")).unwrap();
        self.game = Some(Running(program.stderr(log).spawn().unwrap()));
        wait_for("the first frame", || self.screen().iter().any(|&rgb| rgb != 0).then_some(()));
        self.xdotool(&["search", "--name", title, "windowfocus", "--sync"]);
    }

    /// Waits for the game to end by itself.
    pub fn exit_status(&mut self) -> ExitStatus {
        let mut game = self.game.take().unwrap();
        wait_for("the game to end", || game.0.try_wait().unwrap())
    }

    pub fn xdotool(&self, args: &[&str]) {
        let status = Command::new("xdotool").args(args).env("DISPLAY", &self.display).status();
        assert!(status.expect("xdotool is installed").success(), "xdotool {args:?}");
    }

    /// Taps keys in turn, by xdotool's names for them.
    pub fn keys(&self, keys: &str) {
        keys.split(' ').for_each(|key| self.xdotool(&["key", "--delay", "100", key]));
    }

    /// Waits for the first screenshot that F6 saves, and says whether it has a colour, as 0xRRGGBB.
    pub fn screenshot_has(&self, rgb: u32) -> bool {
        let file = wait_for("the screenshot", || fs::File::open(self.path("snap8-001.png")).ok());
        let mut png = png::Decoder::new(file).read_info().unwrap();
        let mut pixels = vec![0; png.output_buffer_size()];
        png.next_frame(&mut pixels).unwrap();
        pixels.chunks(4).any(|pixel| pixel[..3] == rgb.to_be_bytes()[1..])
    }

    /// Every pixel as 0xRRGGBB, row by row.
    pub fn screen(&self) -> Vec<u32> {
        // The file is in X's dump format, which ends with the pixels.
        let dump = fs::read(self.path("Xvfb_screen0")).unwrap();
        let pixels = dump[dump.len() - 4 * self.size.0 * self.size.1..].as_chunks().0;
        pixels.iter().map(|&pixel| u32::from_le_bytes(pixel) & 0xFF_FFFF).collect()
    }

    /// The complete lines of `trace.jsonl` so far.
    pub fn trace(&self) -> Vec<Value> {
        self.read("trace.jsonl")
            .lines()
            .filter_map(|line| serde_json::from_str(line).ok())
            .collect()
    }

    /// Waits for a line of the trace, written from now on, for which `accept` is true.
    #[track_caller]
    pub fn wait_for_tick(&self, what: &str, accept: impl Fn(&Value) -> bool) -> Value {
        let seen = self.trace().len();
        wait_for(what, || self.trace().into_iter().skip(seen).find(&accept))
    }
}
