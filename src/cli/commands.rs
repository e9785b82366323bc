//! The commands that need no window. Results go to standard output, messages to standard error.

use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use snap8::import::detect;
use snap8::level::decode;
use snap8::replay::Replay;
use snap8::sim::{Account, Buttons, Script, Status, World};

use super::args;
use super::overwrite::{Overwrite, refusal};
use crate::content::source::LevelSource;
use crate::platform::{Error, Result, files, print_message};

/// Writes to standard output. A reader that has gone away, as `head` does, is not an error.
pub fn print(write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
    let mut out = BufWriter::new(io::stdout().lock());
    match write(&mut out).and_then(|()| out.flush()) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(Error::Stdout(error)),
        _ => Ok(()),
    }
}

/// The script that `--input` gives: its own text, or failing that a file.
pub fn read_script(input: &str) -> Result<Script> {
    let path = Path::new(input);
    input.parse::<Script>().or_else(|error| {
        // No script has a dot or a slash outside a comment, so that was meant as a file.
        if !path.exists() && (input.contains([';', ' ']) || !input.contains(['.', '/'])) {
            return Err(Error::Text("--input".into(), error));
        }
        decode(&files::read(path)?).parse::<Script>().map_err(Error::text(path))
    })
}

/// Saves a run, if a file was named for it.
pub fn save_replay(
    output: Option<PathBuf>,
    start: &World,
    buttons: impl Iterator<Item = Buttons>,
) -> Result<()> {
    let Some(output) = output else { return Ok(()) };
    files::write_atomic(&output, Replay::record(start, buttons).to_string().as_bytes())
}

pub fn run(args: args::Run) -> Result<ExitCode> {
    let script = read_script(&args.input)?;
    let args::Playing { record, overwrite, method } = args.playing;
    let start = World::new(args.reading.source(args.file).level()?).with_method(method);
    // The replay is played by itself, because printing stops when its reader does.
    let mut played = Script::default();
    if let Some(record) = &record {
        let (holds_win, mut end) = (overwrite.check_replay(record)?, start.clone());
        let until_the_end = script.buttons().take_while(|&buttons| {
            let is_playing = end.status() == Status::Playing;
            if is_playing {
                end.step(buttons);
            }
            is_playing
        });
        played = until_the_end.collect();
        if holds_win && end.status() != Status::Won {
            return Err(refusal(record, "this replay wins, and the new run does not"));
        }
    }
    let mut world = start.clone();
    let mut account = args.explain.then(Account::default);
    let printed = print(|out| {
        writeln!(out, "{}", trace_line(&world, account.as_ref()))?;
        for buttons in script.buttons() {
            match &mut account {
                Some(account) => account.step(&mut world, buttons),
                None => world.step(buttons),
            };
            writeln!(out, "{}", trace_line(&world, account.as_ref()))?;
            if world.status() != Status::Playing {
                break;
            }
        }
        Ok(())
    });
    save_replay(record, &start, played.buttons()).and(printed)?;
    Ok(ExitCode::SUCCESS)
}

fn trace_line(world: &World, account: Option<&Account>) -> String {
    let line = world.trace_line(world.tick());
    let Some(account) = account else { return line };
    let sentences: serde_json::Value = account.sentences().collect();
    format!("{},\"explain\":{sentences}}}", line.trim_end_matches('}'))
}

/// Prints each result as it comes, and fails at the end if any of them did.
pub fn report_each(results: impl Iterator<Item = Result<String>>) -> Result<ExitCode> {
    let mut status = ExitCode::SUCCESS;
    for result in results {
        match result {
            Ok(line) => print(|out| writeln!(out, "{line}"))?,
            Err(error) => {
                print_message(error);
                status = ExitCode::FAILURE;
            }
        }
    }
    Ok(status)
}

pub fn convert(
    source: &LevelSource,
    output: Option<PathBuf>,
    overwrite: Overwrite,
) -> Result<ExitCode> {
    let text = source.level()?.to_text();
    let Some(output) = output else {
        return print(|out| out.write_all(text.as_bytes())).and(Ok(ExitCode::SUCCESS));
    };
    overwrite.check(&output, "this level's text", || {
        // Tidying a text level in place loses nothing. Replacing a cart or a map would.
        let is_input = files::is_same_file(&output, &source.path);
        let is_safe = |old: Vec<u8>| old == text.as_bytes() || (is_input && detect(&old).is_none());
        files::read(&output).is_ok_and(is_safe)
    })?;
    files::write_atomic(&output, text.as_bytes())?;
    Ok(ExitCode::SUCCESS)
}

pub fn verify(replays: &[PathBuf]) -> Result<ExitCode> {
    report_each(replays.iter().map(|path| {
        let name = files::shown(path);
        let end = files::read_replay(path)?.verify().map_err(|why| Error::refused(path, why))?;
        let (state, ticks, coins) = (end.status().name(), end.tick(), end.coins());
        Ok(format!("{name}: ok, {state} at tick {ticks}, coins {coins}"))
    }))
}
