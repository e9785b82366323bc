//! The object that `snap8 solve --json` prints. Serde keeps the fields in the order written here.

use std::collections::BTreeMap;

use serde::Serialize;
use snap8::collide::Cell;
use snap8::level::{KeyValues, Ticks};
use snap8::solve::{Timing, Trap, Verdict, Warning};

use crate::analysis::{EasiestRoute, TrapList, wording};

#[derive(Serialize)]
struct Output {
    verdict: &'static str,
    #[serde(flatten)]
    details: Details,
    /// With `--fit`, the header keys that the route needs.
    #[serde(skip_serializing_if = "Option::is_none")]
    fit: Option<BTreeMap<&'static str, String>>,
    #[serde(flatten)]
    fair: Option<FairFields>,
    #[serde(flatten)]
    traps: Option<TrapFields>,
}

#[derive(Serialize)]
#[serde(untagged)]
enum Details {
    Route { ticks: Ticks, input: String },
    NoRoute { reason: String },
}

/// What `--fair` adds.
#[derive(Serialize)]
struct FairFields {
    /// The most ticks by which the tightest press or release may be early or late.
    /// `null` if time ran out before any route was measured.
    margin: Option<Ticks>,
    #[serde(skip_serializing_if = "Option::is_none")]
    tightest: Option<Press>,
}

#[derive(Serialize)]
struct Press {
    cell: [i32; 2],
    tick: Ticks,
}

/// What `--traps` adds.
#[derive(Serialize)]
struct TrapFields {
    traps: Vec<Finding>,
    bad_checkpoints: Vec<Finding>,
    lost_coins: Vec<Finding>,
    /// How much of the level was searched, in words.
    searched: String,
}

#[derive(Serialize)]
struct Finding {
    cell: [i32; 2],
    /// For a trap, the input script that leads into it from the start.
    #[serde(skip_serializing_if = "Option::is_none")]
    input: Option<String>,
    /// Whether the solver says `impossible` from there. If not, it only found no route.
    proved: bool,
}

pub fn to_string(
    verdict: &Verdict,
    fit: Option<&KeyValues>,
    easiest: Option<&EasiestRoute>,
    traps: Option<&TrapList>,
) -> String {
    let details = match verdict {
        Verdict::Finishable(route) => {
            Details::Route { ticks: route.ticks(), input: route.to_string() }
        }
        _ => Details::NoRoute { reason: wording::reason(verdict) },
    };
    let (fair, traps) = (easiest.map(fair_fields), traps.map(trap_fields));
    let fit = fit.map(|keys| keys.iter().map(|(key, value)| (key, value.into())).collect());
    let output = Output { verdict: verdict.name(), details, fit, fair, traps };
    serde_json::to_string(&output).expect("every key is a string")
}

fn fair_fields(easiest: &EasiestRoute) -> FairFields {
    let timing = easiest.timing.as_ref();
    let tightest = timing.and_then(Timing::tightest);
    FairFields {
        margin: timing.map(Timing::margin),
        tightest: tightest.map(|press| Press { cell: pair(press.cell), tick: press.tick }),
    }
}

fn trap_fields(list: &TrapList) -> TrapFields {
    let of_trap = |trap: &Trap| {
        let input = Some(trap.input.to_string());
        Finding { cell: pair(trap.cell), input, proved: trap.is_proved }
    };
    let of_warning =
        |it: &Warning| Finding { cell: pair(it.cell), input: None, proved: it.is_proved };
    TrapFields {
        traps: list.traps.iter().map(of_trap).collect(),
        bad_checkpoints: list.bad_checkpoints.iter().map(of_warning).collect(),
        lost_coins: list.lost_coins.iter().map(of_warning).collect(),
        searched: list.coverage.to_string(),
    }
}

fn pair(cell: Cell) -> [i32; 2] {
    [cell.x, cell.y]
}
