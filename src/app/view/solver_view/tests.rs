//! The solver view with its searches running, on small levels.

use glam::{IVec2, ivec2};
use snap8::collide::Cell;
use snap8::level::Level;
use snap8::sim::{Buttons, World};

use super::*;
use crate::analysis::Ghost;
use crate::app::gfx::{CELL, Canvas, Color};
use crate::app::view::ghost::draw_looping_ghost;

/// A pit at 2,5 that cannot be left.
const PIT: &str = "P...G\n##.##\n##.##\n##.##\n##.##\n##.##\n#####";

fn start(text: &str) -> World {
    World::new(Level::parse(text).unwrap())
}

fn finish_searches(solver_view: &mut SolverView) {
    while solver_view.analysis.step() {}
}

fn reviewed(text: &str) -> SolverView {
    let mut solver_view = SolverView::default();
    solver_view.analysis.level_edited(&start(text));
    finish_searches(&mut solver_view);
    solver_view
}

fn shown_text(solver_view: &SolverView) -> String {
    solver_view
        .notices("\n")
        .into_iter()
        .chain(solver_view.legend(Default::default()))
        .map(|line| line.0 + "\n")
        .collect()
}

/// How many pixels of `cell` the solver draws on.
fn marked(solver_view: &SolverView, cell: Cell) -> usize {
    let mut canvas = Canvas::new(IVec2::splat(CELL));
    canvas.fill(canvas.area(), Color::Navy);
    solver_view.draw(&mut canvas, ivec2(cell.x, cell.y) * CELL, 0.0);
    canvas.pixels().iter().filter(|&&color| color != Color::Navy).count()
}

#[test]
fn the_verdict_comes_before_any_review() {
    let mut solver_view = SolverView::default();
    solver_view.analysis.level_edited(&start(PIT));
    while solver_view.badge().unwrap().0.starts_with("solving") {
        assert!(solver_view.analysis.review().is_none());
        solver_view.analysis.step();
    }
    assert!(solver_view.badge().unwrap().0.starts_with("✓ finishable in "));
}

#[test]
fn a_trap_is_counted_shaded_and_explained_until_it_is_mended() {
    let mut solver_view = reviewed(PIT);
    let ((badge, color), pit) = (solver_view.badge().unwrap(), Cell::new(2, 5));
    assert!(badge.starts_with("1 trap · finishable in ") && badge.contains("timing: "), "{badge}");
    assert_eq!(color, Color::Orange);
    assert!(marked(&solver_view, pit) > marked(&solver_view, Cell::new(0, 0)));
    assert!(solver_view.tooltip(pit).unwrap().starts_with("proved trap at 2,5"));

    solver_view.analysis.level_edited(&start("P...G\n#####"));
    assert_eq!((marked(&solver_view, pit), solver_view.tooltip(pit)), (0, None));
    finish_searches(&mut solver_view);
    let (badge, color) = solver_view.badge().unwrap();
    assert!(badge.ends_with(" · timing: relaxed · no trap found"), "{badge}");
    assert_eq!(color, Color::Green);
}

#[test]
fn the_key_goes_through_the_ways_into_the_traps_and_then_stops() {
    let text = format!("P......G\n{}########", "##.##.##\n".repeat(5));
    let mut solver_view = reviewed(&text);
    let mut ends = Vec::new();
    for number in 1..=2 {
        solver_view.analysis.next_trap(&start(&text));
        finish_searches(&mut solver_view);
        assert!(solver_view.trap_caption().unwrap().starts_with(&format!("{number} of 2: ")));
        let ghost = solver_view.analysis.review().unwrap().way_in().unwrap();
        ends.push(Cell::at(ghost.states.last().unwrap().body.centre()));
    }
    ends.sort_unstable();
    assert_eq!(ends, [Cell::new(2, 5), Cell::new(5, 5)]);
    solver_view.analysis.next_trap(&start(&text));
    assert_eq!((solver_view.trap_caption(), solver_view.analysis.shown_trap()), (None, None));
}

#[test]
fn a_deadly_checkpoint_and_a_lost_coin_are_marked() {
    let solver_view = reviewed("P...G..\n##F####\n##.##o#\n##.####\n##^####\n#######");
    let badge = solver_view.badge().unwrap().0;
    assert!(badge.starts_with("1 deadly checkpoint · 1 lost coin · "), "{badge}");
    for cell in [Cell::new(2, 1), Cell::new(5, 2)] {
        assert!(marked(&solver_view, cell) > 0 && solver_view.tooltip(cell).is_some(), "{cell:?}");
    }
}

#[test]
fn the_route_follows_the_player_and_one_who_only_plays_is_told_of_no_trap() {
    let (mut solver_view, mut world) = (SolverView::default(), start(PIT));
    solver_view.analysis.toggle_route();
    solver_view.analysis.ensure_started(&world);
    let mut play = |buttons, ticks| {
        (0..ticks).for_each(|_| _ = world.step(buttons));
        solver_view.analysis.follow_player(&world);
        finish_searches(&mut solver_view);
        shown_text(&solver_view)
    };
    let at_first = play(Buttons::NONE, 1);
    assert!(at_first.contains("from here: ") && !at_first.contains("trap"), "{at_first}");
    play(Buttons::RIGHT, 60);
    let in_the_pit = play(Buttons::NONE, 60);
    assert!(in_the_pit.contains("no route from here: "), "{in_the_pit}");
}

#[test]
fn the_badge_admits_a_search_for_traps_that_was_not_made() {
    let turrets = "{".repeat(300);
    let badge = reviewed(&format!("P.G\n###\n{turrets}")).badge().unwrap().0;
    assert!(badge.ends_with(" · traps: not searched"), "{badge}");
}

#[test]
#[ignore = "slow"]
fn the_tightest_press_is_marked_and_named_and_a_harsh_one_turns_the_badge_orange() {
    let jump = |coyote| format!("coyote-ticks: {coyote}\n.\n.\n.\n.\n.P..........G\n###......####");
    let solver_view = reviewed(&jump(6));
    let (badge, color) = solver_view.badge().unwrap();
    assert!(badge.contains("timing: tight, ±2 ticks") && color == Color::Green, "{badge}");
    let [(cell, Color::Blue)] = solver_view.marks()[..] else {
        panic!("{:?}", solver_view.marks())
    };
    let press = format!("pressing Up at {},{}", cell.x, cell.y);
    assert!(
        solver_view.tooltip(cell).unwrap().contains(&press)
            && solver_view.report().contains(&press)
    );
    assert_eq!(reviewed(&jump(3)).badge().unwrap().1, Color::Orange);
}

#[test]
fn a_ghost_is_shown_with_the_crate_that_it_pushes() {
    let pushed = |text| {
        let mut ghost = Ghost::new(&start(text), &"100 R, 9000".parse().unwrap(), 0.0);
        while ghost.record_more() {}
        let mut canvas = Canvas::new(IVec2::splat(CELL));
        draw_looping_ghost(&mut canvas, ivec2(4 * CELL, 0), &ghost, 60.0, Color::Pink);
        canvas.pixels().iter().filter(|&&color| color == Color::Silver).count()
    };
    assert_eq!((pushed("P.C..#\n######"), pushed("P...C#\n######")), (28, 0));
}
