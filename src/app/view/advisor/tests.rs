use glam::ivec2;
use snap8::level::Level;
use snap8::sim::Buttons;

use super::*;
use crate::app::gfx::{CELL, Canvas, Ink};

/// A pit at 2,5 that cannot be left.
const PIT: &str = "P...G\n##.##\n##.##\n##.##\n##.##\n##.##\n#####";

fn start(text: &str) -> World {
    World::new(Level::parse(text).unwrap())
}

fn settle(advisor: &mut Advisor) {
    while advisor.take_turn() {}
}

fn reviewed(text: &str) -> Advisor {
    let mut advisor = Advisor::default();
    advisor.ask(&start(text));
    settle(&mut advisor);
    advisor
}

fn words(advisor: &Advisor) -> String {
    advisor
        .notices("\n")
        .into_iter()
        .chain(advisor.legend(true))
        .map(|line| line.0 + "\n")
        .collect()
}

/// How many pixels of `cell` the advisor draws on.
fn marked(advisor: &Advisor, cell: Cell) -> usize {
    let mut canvas = Canvas::new(IVec2::splat(CELL));
    canvas.fill(canvas.area(), Ink::Navy);
    advisor.draw(&mut canvas, ivec2(cell.x, cell.y) * CELL, 0.0);
    canvas.pixels().iter().filter(|&&ink| ink != Ink::Navy).count()
}

#[test]
fn the_verdict_comes_before_any_review() {
    let mut advisor = Advisor::default();
    advisor.ask(&start(PIT));
    while advisor.badge().unwrap().0.starts_with("solving") {
        assert!(advisor.review.is_none());
        advisor.take_turn();
    }
    assert!(advisor.badge().unwrap().0.starts_with("✓ finishable in "));
}

#[test]
fn a_trap_is_counted_shaded_and_explained_until_it_is_mended() {
    let mut advisor = reviewed(PIT);
    let ((badge, ink), pit) = (advisor.badge().unwrap(), Cell::new(2, 5));
    assert!(badge.starts_with("1 trap · finishable in ") && badge.contains("timing: "), "{badge}");
    assert_eq!(ink, Ink::Orange);
    assert!(marked(&advisor, pit) > marked(&advisor, Cell::new(0, 0)));
    assert!(advisor.about(pit).unwrap().starts_with("proved trap at 2,5"));

    advisor.ask(&start("P...G\n#####"));
    assert_eq!((marked(&advisor, pit), advisor.about(pit)), (0, None));
    settle(&mut advisor);
    let (badge, ink) = advisor.badge().unwrap();
    assert!(badge.ends_with(" · timing: relaxed · no trap found"), "{badge}");
    assert_eq!(ink, Ink::Green);
}

#[test]
fn the_key_goes_through_the_ways_into_the_traps_and_then_stops() {
    let text = format!("P......G\n{}########", "##.##.##\n".repeat(5));
    let mut advisor = reviewed(&text);
    let mut ends = Vec::new();
    for number in 1..=2 {
        advisor.next_trap(&start(&text));
        settle(&mut advisor);
        assert!(advisor.trap_caption().unwrap().starts_with(&format!("{number} of 2: ")));
        let (run, _) = advisor.review().unwrap().way_in.as_ref().unwrap();
        ends.push(Cell::at(run.frames.last().unwrap().body.centre()));
    }
    ends.sort_unstable();
    assert_eq!(ends, [Cell::new(2, 5), Cell::new(5, 5)]);
    advisor.next_trap(&start(&text));
    assert_eq!((advisor.trap_caption(), advisor.shown_trap()), (None, None));
}

#[test]
fn a_deadly_checkpoint_and_a_lost_coin_are_marked() {
    let advisor = reviewed("P...G..\n##F####\n##.##o#\n##.####\n##^####\n#######");
    let badge = advisor.badge().unwrap().0;
    assert!(badge.starts_with("1 deadly checkpoint · 1 lost coin · "), "{badge}");
    for cell in [Cell::new(2, 1), Cell::new(5, 2)] {
        assert!(marked(&advisor, cell) > 0 && advisor.about(cell).is_some(), "{cell:?}");
    }
}

#[test]
fn the_route_follows_the_player_and_one_who_only_plays_is_told_of_no_trap() {
    let (mut advisor, mut world) = (Advisor::default(), start(PIT));
    advisor.toggle_route();
    advisor.ask_once(&world);
    let mut play = |buttons, ticks| {
        (0..ticks).for_each(|_| _ = world.step(buttons));
        advisor.follow(&world);
        settle(&mut advisor);
        words(&advisor)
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
fn the_tightest_press_is_marked_and_named_and_a_harsh_one_turns_the_badge_orange() {
    let jump = |coyote| format!("coyote-ticks: {coyote}\n.\n.\n.\n.\n.P..........G\n###......####");
    let advisor = reviewed(&jump(6));
    let (badge, ink) = advisor.badge().unwrap();
    assert!(badge.contains("timing: tight, ±2 ticks") && ink == Ink::Green, "{badge}");
    let [(cell, Ink::Blue)] = advisor.marks()[..] else { panic!("{:?}", advisor.marks()) };
    let press = format!("pressing Up at {},{}", cell.x, cell.y);
    assert!(advisor.about(cell).unwrap().contains(&press) && advisor.report().contains(&press));
    assert_eq!(reviewed(&jump(3)).badge().unwrap().1, Ink::Orange);
}

#[test]
fn a_ghost_is_shown_with_the_crate_that_it_pushes() {
    let pushed = |text| {
        let mut run = run::Run::new(&start(text), &"100 R, 9000".parse().unwrap());
        while run.take_turn() {}
        let mut canvas = Canvas::new(IVec2::splat(CELL));
        run.draw(&mut canvas, ivec2(4 * CELL, 0), date::now() + 60.0, Ink::Pink);
        canvas.pixels().iter().filter(|&&ink| ink == Ink::Silver).count()
    };
    assert_eq!((pushed("P.C..#\n######"), pushed("P...C#\n######")), (28, 0));
}
