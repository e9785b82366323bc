//! Times snap8's controller and mover beside other libraries, and the broad phase.
//!
//! `cargo bench --manifest-path benches/peers/Cargo.toml`. Add `-- controller` for that alone.

mod balls;
mod contestants;
mod floor;
mod hills;
mod jump_and_run;
#[path = "../../../tests/collide/oracle.rs"]
mod oracle;
mod race;
#[path = "../../../tests/collide/ramp_oracle.rs"]
mod ramp_oracle;
mod workload;

use contestants::{OnLevel, OnVec, Platformer, Rapier};
use floor::Floor;
use hills::{OnHills, RapierOnHills};
use race::{Entrant, Race};
use workload::Workload;

/// The name of each race, and its top speed in pixels a tick.
const SPEEDS: [(&str, i32); 2] = [("game", 7), ("fast", 64)];

/// Times are the best of so many rounds, since other work on the machine only adds time.
const ROUNDS: usize = 15;

fn main() {
    race::check_the_judge();
    let mut speedups = jump_and_run::race(ROUNDS);
    if std::env::args().any(|argument| argument == "controller") {
        return speedups.iter().for_each(|line| println!("{line}"));
    }
    for (speed, top_speed) in SPEEDS {
        let workload = Workload::new(top_speed);
        println!("{speed}: {} moves of up to {top_speed} px on each axis", workload::MOVES);
        let entrants = [
            Race::<OnVec>::enter(&workload),
            Race::<OnLevel>::enter(&workload),
            Race::<Floor>::enter(&workload),
            Race::<Platformer>::enter(&workload),
            Race::<Rapier>::enter(&workload),
        ];
        speedups.extend(run(speed, entrants));
    }
    let hills = Workload::hills();
    println!("ramps: {} moves of up to 7 px along hills", workload::MOVES);
    speedups.extend(run(
        "ramps",
        [Race::<OnHills>::enter(&hills), Race::<RapierOnHills>::enter(&hills)],
    ));
    balls::report(ROUNDS);
    speedups.iter().for_each(|line| println!("{line}"));
}

/// Prints the table of one race, and gives a line for the first entrant's lead over each other.
fn run<const N: usize>(race: &str, mut entrants: [Box<dyn Entrant + '_>; N]) -> Vec<String> {
    // Taking turns spreads any slow spell over all of them.
    for _ in 0..ROUNDS {
        entrants.iter_mut().for_each(|entrant| entrant.time_a_round());
    }
    println!("{:>22} {:>10} {:>8} {:>10}", "", "ns a move", "inside", "misplaced");
    let results = entrants.map(|entrant| entrant.result());
    for race::Result { name, nanoseconds, inside, misplaced } in &results {
        let misplaced = misplaced.map_or("-".into(), |count| count.to_string());
        println!("{name:>22} {nanoseconds:>10.1} {inside:>8} {misplaced:>10}");
    }
    println!();
    let ratio = |peer: &race::Result| peer.nanoseconds / results[0].nanoseconds;
    results[1..]
        .iter()
        .map(|peer| format!("speedup {} {race} {:.2}", peer.name, ratio(peer)))
        .collect()
}
