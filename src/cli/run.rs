//! `snap8 run`: plays an input script with no window, and prints the trace, one JSON line a tick.

use std::process::ExitCode;

use snap8::sim::{Account, Script, Status, World};

use super::args::{RunArgs, SimulationOptions};
use super::console::print;
use super::overwrite::needs_overwrite;
use super::scripts::{read_script, save_replay};
use crate::platform::Result;

pub fn run(args: RunArgs) -> Result<ExitCode> {
    let script = read_script("--input", &args.input)?;
    let SimulationOptions { record, overwrite, method } = args.simulation;
    let start = World::new(args.import.source(args.file).level()?).with_method(method);
    // The run to record is played separately, because the loop below stops early if standard
    // output is closed, as by `head`.
    let mut played = Script::default();
    if let Some(record) = &record {
        // A file that already holds a winning replay may be replaced only by another win.
        let (holds_winning_replay, mut end) = (overwrite.check_replay(record)?, start.clone());
        let until_the_end = script.buttons().take_while(|&buttons| {
            let is_playing = end.status() == Status::Playing;
            if is_playing {
                end.step(buttons);
            }
            is_playing
        });
        played = until_the_end.collect();
        if holds_winning_replay && end.status() != Status::Won {
            return Err(needs_overwrite(record, "this replay wins, and the new run does not"));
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

/// With an `account`, which explains the last tick in sentences, the line gains the field
/// `explain`. The library writes the rest, with its numbers exact, so the field is spliced in
/// before the `}`.
fn trace_line(world: &World, account: Option<&Account>) -> String {
    let line = world.trace_line(world.tick());
    let Some(account) = account else { return line };
    let sentences: serde_json::Value = account.sentences().collect();
    format!("{},\"explain\":{sentences}}}", line.trim_end_matches('}'))
}
