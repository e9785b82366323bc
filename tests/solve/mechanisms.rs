//! Routes through switches, plates, portals and the like, and no false verdict where there is one.

use snap8::solve::TrapFinder;

use crate::{SLICE, route, world};

/// Each needs its mechanism, and has no trap.
const LEVELS: &[&str] = &[
    "###########\nT....P..R.G\n###########",
    "1: switch, channel 2\n2: red block, channel 2\n#############\n1.R..P.T..2.G\n#############",
    "1: switch, ticks 70\n############\nP.1......R.G\n############",
    "T.P.............G\n####UUUUUUUUUUU##",
    "......#..\n......#..\n......#..\n......#..\n_C.P..R.G\n#########",
    "P.A#G.A\n#######",
    "1: portal\nA.P#A.1#1.G\n###########",
    "........G\n......###\n......###\n......###\n......###\nJ..P..###\n#########",
    "1: pickup, dash\n##########\n1..P...X.G\n##########",
    "1: pickup, wall-jump\n......G\n.....##\n.....##\n.....##\n.....##\n.....##\n1.P..##\n#######",
    "...G\n#X##\nP...\n####",
    ".....Y....\n..........\nP........G\n##########",
];

#[test]
fn the_route_search_finds_a_way_through_each() {
    for text in LEVELS {
        route(text);
    }
}

#[test]
fn no_trap_is_reported_where_there_is_none() {
    for text in LEVELS {
        let mut finder = TrapFinder::new(world(text));
        (0..40).for_each(|_| finder.advance(SLICE));
        assert!(finder.traps().is_empty(), "{text}\n{:?}", finder.traps());
    }
}
