//! Times snap8's mover beside other libraries, and the broad phase as the count of balls grows.
//!
//! `cargo bench --manifest-path benches/peers/Cargo.toml`

mod balls;
mod contestants;
mod floor;
#[path = "../../../tests/collide/oracle.rs"]
mod oracle;
mod race;
mod workload;

use contestants::{OnLevel, OnVec, Platformer, Rapier};
use floor::Floor;
use race::{Entrant, Race};
use workload::Workload;

/// The name of each race, and its top speed in pixels a tick.
const SPEEDS: [(&str, i32); 2] = [("game", 7), ("fast", 64)];

/// Times are the best of so many rounds, since other work on the machine only adds time.
const ROUNDS: usize = 15;

fn main() {
    let mut speedups = Vec::new();
    for (speed, top_speed) in SPEEDS {
        let workload = Workload::new(top_speed);
        let mut entrants: [Box<dyn Entrant>; 5] = [
            Race::<OnVec>::enter(&workload),
            Race::<OnLevel>::enter(&workload),
            Race::<Floor>::enter(&workload),
            Race::<Platformer>::enter(&workload),
            Race::<Rapier>::enter(&workload),
        ];
        // Taking turns spreads any slow spell over all of them.
        for _ in 0..ROUNDS {
            entrants.iter_mut().for_each(|entrant| entrant.time_a_round());
        }
        println!("{speed}: {} moves of up to {top_speed} px on each axis", workload::MOVES);
        println!("{:>22} {:>10} {:>8} {:>10}", "", "ns a move", "inside", "misplaced");
        let results = entrants.map(|entrant| entrant.result());
        for result in &results {
            let race::Result { name, nanoseconds, inside, misplaced } = result;
            println!("{name:>22} {nanoseconds:>10.1} {inside:>8} {misplaced:>10}");
        }
        println!();
        let [ours, peers @ ..] = results;
        speedups.extend(peers.map(|peer| (peer.name, speed, peer.nanoseconds / ours.nanoseconds)));
    }
    balls::report(ROUNDS);
    for (peer, speed, ratio) in speedups {
        println!("speedup {peer} {speed} {ratio:.2}");
    }
}
