//! Times every command that needs no window, on each kind of input, at a usual size and at ten
//! times it.
//!
//! `cargo bench --bench commands -- WORD...` runs only the rows that have every word. The variable
//! `SNAP8_PROGRAM` names another build to time. It needs bash and GNU time.

mod inputs;
#[path = "../../tests/cli/program.rs"]
mod program;

use std::path::Path;
use std::process::Command;
use std::{env, fs};

const ROUNDS: usize = 3;

/// In a command, `IN` stands for the input. `out` is removed after each run.
const ON_A_LEVEL: &[&str] =
    &["check IN", "check --solve IN", "solve IN", "convert IN", "run IN --input 600R"];
const ON_A_FOLDER: &[&str] = &["check IN", "check --solve IN"];
const ON_A_GAME: &[&str] = &["check IN", "check --solve IN", "export IN -o out/"];
const ON_A_SCRIPT: &[&str] = &[
    "run room.txt --input IN",
    "run room.txt --input IN --explain",
    "run room.txt --input IN --record out",
];
const WITH_NO_INPUT: &[&str] = &["new out", "new out --with tiled", "new out --with ldtk"];

/// Writes an input of some size in a folder, and gives its path from there.
type MakeInput = fn(&Path, usize) -> &'static str;

/// Each input's name, its usual size, which `N` stands for, and the commands that take it.
const INPUTS: &[(&str, usize, MakeInput, &[&str])] = &[
    ("Text level, N columns", 100, inputs::text_level, ON_A_LEVEL),
    ("Text level, N things", 200, inputs::text_things, ON_A_LEVEL),
    ("Text level, N KiB of comments", 1400, inputs::comments, &["check IN", "convert IN"]),
    ("Cart, N columns", 12, inputs::cart, ON_A_LEVEL),
    ("Tiled XML, N columns", 100, inputs::tiled_xml, ON_A_LEVEL),
    ("Tiled JSON, N columns", 100, inputs::tiled_json, ON_A_LEVEL),
    ("Tiled XML, N objects", 1000, inputs::tiled_objects, ON_A_LEVEL),
    ("LDtk level, N entities", 1000, inputs::ldtk_entities, ON_A_LEVEL),
    ("LDtk project, N levels", 30, inputs::ldtk, ON_A_LEVEL),
    ("LDtk project, N level files", 30, inputs::ldtk_files, ON_A_LEVEL),
    ("Folder, N text levels", 100, inputs::folder, ON_A_FOLDER),
    ("Game, N text levels", 100, inputs::text_game, ON_A_GAME),
    ("Game, N Tiled maps with one tileset", 100, inputs::tiled_game, ON_A_GAME),
    ("Game, N LDtk levels", 100, inputs::ldtk_game, ON_A_GAME),
    ("Game, N LDtk level files", 100, inputs::ldtk_files_game, ON_A_GAME),
    ("Script, N minutes", 5, inputs::script, ON_A_SCRIPT),
    ("Replay, N minutes", 5, replay, &["verify IN"]),
    ("None", 0, |_, _| "", WITH_NO_INPUT),
];

fn replay(folder: &Path, minutes: usize) -> &'static str {
    let script = inputs::script(folder, minutes);
    run(folder, &format!("run room.txt --input {script} --record run.replay"));
    "run.replay"
}

/// Runs the program in `folder`. It gives the CPU time in ms, and the peak memory in MiB.
fn run(folder: &Path, args: &str) -> [f64; 2] {
    // Bash gives times to a millisecond, and GNU time only to ten.
    const TIMED: &str = r#"TIMEFORMAT='%3U %3S'; time env time -f %M -o peak "$@" >/dev/null 2>log && cat peak >&2"#;
    let mut bash = Command::new("bash");
    bash.args(["-c", TIMED, "bash"]).arg(program::path()).args(args.split(' '));
    let output = bash.current_dir(folder).env("LC_ALL", "C").output().expect("bash runs");
    let log = || fs::read_to_string(folder.join("log")).unwrap();
    assert!(output.status.success(), "`snap8 {args}` failed:\n{}", log());
    let _ = fs::remove_file(folder.join("out")).or_else(|_| fs::remove_dir_all(folder.join("out")));
    let numbers = String::from_utf8(output.stderr).unwrap();
    let numbers: Vec<f64> = numbers.split_whitespace().map(|it| it.parse().unwrap()).collect();
    let [user, system, peak_kib] = numbers[..] else { panic!("unexpected figures: {numbers:?}") };
    [(user + system) * 1e3, peak_kib / 1024.0]
}

fn main() {
    let words: Vec<_> = env::args().skip(1).filter(|word| word != "--bench").collect();
    println!("| Input | Command | ms | ms at 10x | Ratio | MiB | MiB at 10x |");
    println!("|---|---|--:|--:|--:|--:|--:|");
    for &(name, size, make, commands) in INPUTS {
        let name = name.replace(" N ", &format!(" {size} "));
        let mut made = None;
        for command in commands {
            let shown = command.replace(" IN", "").replace(" room.txt --input", "");
            if !words.iter().all(|word| format!("{name} {shown}").contains(word)) {
                continue;
            }
            let inputs = made.get_or_insert_with(|| {
                [size, 10 * size].map(|size| {
                    let folder = tempfile::tempdir().unwrap();
                    (make(folder.path(), size), folder)
                })
            });
            let [[ms, mib], [ms_10, mib_10]] = inputs.each_ref().map(|(input, folder)| {
                let rounds = (0..ROUNDS).map(|_| run(folder.path(), &command.replace("IN", input)));
                rounds.min_by(|a, b| a[0].total_cmp(&b[0])).unwrap()
            });
            let numbers = match size {
                0 => format!("{ms:.0} | | | {mib:.0} |"),
                _ => format!("{ms:.0} | {ms_10:.0} | {:.1} | {mib:.0} | {mib_10:.0}", ms_10 / ms),
            };
            println!("| {name} | `{shown}` | {numbers} |");
        }
    }
}
