//! Where the player has been found to get.

use snap8::collide::Cell;
use snap8::solve::Solver;

use crate::{AMPLE_WORK, SLICE, world};

fn explored(text: &str) -> Solver {
    let mut solver = Solver::new(world(text));
    for _ in 0..AMPLE_WORK / SLICE {
        solver.advance(SLICE);
    }
    assert!(solver.is_idle() && solver.verdict().is_some());
    solver
}

#[test]
#[ignore = "slow"]
fn a_sandbox_is_shaded_as_high_as_a_jump_and_no_further_than_its_walls() {
    let solver = explored(&format!("{}P..#.\n#####", "...#.\n".repeat(6)));
    let row =
        |y| (0..5).map(|x| if solver.has_reached(Cell::new(x, y)) { '@' } else { '.' }).collect();
    let rows: Vec<String> = (0..8).map(row).collect();
    assert_eq!(rows, [".....", ".....", "@@@..", "@@@..", "@@@..", "@@@..", "@@@..", "....."]);
    assert!(!solver.has_reached(Cell::new(-1, 6)) && !solver.has_reached(Cell::new(0, 9999)));
}

#[test]
fn it_goes_on_past_the_verdict_and_lists_what_it_never_got() {
    let solver = explored("##################\nGP............o#oG\n##################");
    assert_eq!(solver.missed().collect::<Vec<_>>(), [Cell::new(16, 1), Cell::new(17, 1)]);
    assert!(!solver.has_missed(Cell::new(14, 1)) && !solver.has_missed(Cell::new(0, 1)));
}

#[test]
fn brushing_the_corner_of_a_coins_cell_does_not_take_it() {
    // The player can only stand still, with one pixel of their box in the coin's cell.
    let solver = explored("hitbox: 10x9\nrun-speed: 0\njump-speed: 0\n..o\n.P.\n###");
    assert!(solver.has_reached(Cell::new(2, 0)));
    assert!(solver.has_missed(Cell::new(2, 0)));
}

#[test]
fn a_cell_that_is_crossed_within_one_tick_is_reached() {
    let solver = explored("run-speed: 64\nrun-ticks: 1\n#########\nP........\n#########");
    assert!((0..9).all(|x| solver.has_reached(Cell::new(x, 1))));
}
