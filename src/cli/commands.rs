//! The commands that need no window. Results go to standard output, messages to standard error.

use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use snap8::level::{Tile, decode};
use snap8::replay::Replay;
use snap8::sim::{Account, Buttons, Script, Status, World};

use super::args;
use crate::platform::source::{Source, is_cart_or_map, is_text_level};
use crate::platform::{Error, Result, caption, files, game::MANIFEST, root::Root, tell};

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

/// Refuses to put a replay or a trace in place of the levels that it is made from, or of any other.
pub fn check_output(output: &Path, levels: &[impl AsRef<Path>]) -> Result<()> {
    let what = if levels.iter().any(|level| files::is_same_file(output, level.as_ref())) {
        "the level itself"
    } else if is_cart_or_map(output) {
        "a cart or a map"
    } else if is_text_level(output) {
        "a level"
    } else {
        return Ok(());
    };
    Err(Error::refused(output, format!("that is {what}: name another file")))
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
    args.playing.record.iter().try_for_each(|output| check_output(output, &[&args.file]))?;
    let start =
        World::new(args.reading.source(args.file).level()?).with_method(args.playing.method);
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
    // The replay is played by itself, because printing stops when its reader does.
    let mut world = start.clone();
    let until_the_end = script.buttons().take_while(|&buttons| {
        let was_playing = world.status() == Status::Playing;
        world.step(buttons);
        was_playing
    });
    save_replay(args.playing.record, &start, until_the_end).and(printed)?;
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
                tell(error);
                status = ExitCode::FAILURE;
            }
        }
    }
    Ok(status)
}

/// The levels at a path, each with its name, and the faults of any game that they are part of.
fn levels_to_check(path: &Path, reading: &args::Reading) -> Result<Vec<Result<(Source, String)>>> {
    let Some(game) = reading.game(path)? else {
        let named = |path: PathBuf| Ok((reading.source(path.clone()), files::shown(&path)));
        return Ok(files::levels_in(path)?.into_iter().map(named).collect());
    };
    game.warnings.iter().for_each(|warning| tell(format!("warning: {warning}")));
    let (name, count) = (files::shown(&game.folder.join(MANIFEST)), game.levels.len());
    let plural = if count == 1 { "" } else { "s" };
    print(|out| writeln!(out, "{name}: ok, \"{}\", {count} level{plural}", game.manifest.title))?;
    let levels = game.levels.iter().map(|level| Ok((level.source.clone(), level.name())));
    Ok(game.faults().into_iter().map(Err).chain(levels).collect())
}

pub fn check(args: args::Check) -> Result<ExitCode> {
    let levels = args.paths.iter().flat_map(|path| {
        levels_to_check(path, &args.reading).unwrap_or_else(|error| vec![Err(error)])
    });
    report_each(levels.map(|level| {
        let (source, name) = level?;
        let level = source.load(&mut Vec::new())?.level;
        caption::warnings(&level).for_each(|warning| tell(format!("{name}: warning: {warning}")));
        let read = format!("{name}: ok, {}x{}", level.width(), level.height());
        if level.cells_of(Tile::Goal).next().is_none() {
            if args.solve && matches!(source.root, Root::Folder(_)) {
                return Err(Error::Refused(
                    name.into(),
                    "there is no goal, so the game ends here".into(),
                ));
            }
            return Ok(format!("{read}, no goal"));
        }
        if !args.solve {
            return Ok(read);
        }
        match args.solving.check(&World::new(level)) {
            Ok(summary) => Ok(format!("{read}, {summary}")),
            Err(summary) => Err(Error::Refused(source.path, summary)),
        }
    }))
}

pub fn convert(source: &Source, output: Option<PathBuf>) -> Result<ExitCode> {
    let text = source.level()?.to_text();
    match output {
        None => print(|out| out.write_all(text.as_bytes()))?,
        // Tidying a text level in place loses nothing. Replacing a cart or a map would.
        Some(output) if is_cart_or_map(&output) => {
            let why = "that would replace a cart or map: name another file";
            return Err(Error::refused(&output, why));
        }
        Some(output) => files::write_atomic(&output, text.as_bytes())?,
    }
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
