//! What a step says about itself.

use snap8::collide::{Cell, px};
use snap8::controller::{Account, Buttons, Feel, Scale};

use crate::map::Game;

const FEEL: Feel = Feel::DEFAULT;

/// A jump from `x` px to the right of the start.
fn jump(rows: &str, x: i32) -> Game {
    let mut game = Game::new(rows, FEEL);
    game.hero.body.pos.x += px(x);
    game.play("40 J")
}

fn ceiling(game: &Game) -> Vec<(i32, i32)> {
    game.steps.iter().flat_map(|step| step.1.hits.ceiling).map(|cell| (cell.x, cell.y)).collect()
}

#[test]
fn a_jump_reports_its_start_the_tiles_that_the_head_hit_and_its_landing() {
    let game = jump("### ... P..", 4);
    assert_eq!(ceiling(&game), [(0, 0), (1, 0)]);
    assert_eq!([game.count(|report| report.jumped), game.count(|report| report.landed)], [1, 1]);
    assert_eq!(game.count(|report| report.contact.y < 0), 1);
}

#[test]
fn a_nudge_does_not_steal_the_hit() {
    let game = jump("... ... .#. ... P..", 3);
    assert_eq!((ceiling(&game), game.hero.body.pos.x), (vec![(1, 2)], px(2)));
    assert_eq!(game.count(|report| report.contact.y < 0), 0);
}

#[test]
fn a_dash_reports_the_wall_that_it_hit_and_a_solid_hides_the_tile_behind_it() {
    let dash = |solids| {
        let mut game = Game::new("P.#.", Feel { can_dash: true, ..FEEL });
        game.map.solids = solids;
        game.play("8 X").steps.iter().flat_map(|step| step.1.hits.wall).collect::<Vec<_>>()
    };
    assert_eq!(dash(vec![]), [Cell::new(2, 0)]);
    assert_eq!(dash(vec![Cell::new(2, 0).bounds().grown(1)]), []);
}

#[test]
fn no_speed_skips_a_hazard() {
    let mut game = Game::new("P..^........", FEEL);
    game.hero.velocity.x = px(60);
    let game = game.play("1 R");
    assert!(game.hero.body.pos.x > px(50) && game.steps[0].1.touched_hazard);
}

#[test]
fn no_nudge_leads_into_a_hazard() {
    let game = jump("... ^.. .#. ... P..", 3);
    assert_eq!((game.count(|report| report.touched_hazard), game.hero.body.pos.x), (0, px(4)));
}

#[test]
fn the_account_explains_a_missed_jump_in_the_games_own_pixels() {
    let Game { map, mut hero, .. } = Game::new("P.... #.... ..... ..... .....", FEEL);
    let mut account = Account::new(Scale::new(16.0));
    for tick in 1..=40 {
        account.step(&mut hero, &map, Buttons::RIGHT | Buttons::JUMP.when(tick == 16), &FEEL);
        if tick == 1 {
            assert!(account.sentences().any(|it| it == "Sped up from 0 to 0.5 px a tick."));
        }
        if tick == 16 {
            assert!(account.log().any(|it| it == "Jump pressed 2 ticks after coyote time ended."));
        }
    }
    assert_eq!(account.log().count(), 6);
}

#[test]
fn the_account_rounds_to_two_places_with_large_tiles() {
    let Game { map, mut hero, .. } = Game::new("... ... .P.", FEEL);
    let mut account = Account::new(Scale::new(24.0));
    account.step(&mut hero, &map, Buttons::JUMP, &Feel { jump_speed: 819, ..FEEL });
    assert!(account.log().any(|it| it == "Jumped at 9.6 px a tick."));
}
