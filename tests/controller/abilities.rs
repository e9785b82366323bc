//! Each thing that a character can do.

use snap8::collide::{Cell, TILE, px};
use snap8::controller::Feel;
use snap8::ivec2;

use crate::map::Game;

const FEEL: Feel = Feel::DEFAULT;
const SHAFT: &str = "... ... ... ... ... ... ... ... ... .P.";

#[test]
fn a_held_jump_clears_three_tiles_and_a_tap_does_not_clear_one() {
    let rise = |script| 10 * TILE - px(7) - Game::new(SHAFT, FEEL).play(script).top();
    assert!((3 * TILE..4 * TILE).contains(&rise("40 J")) && rise("1 J, 39") < TILE);
    assert!((rise("40 J") - FEEL.jump_height()).abs() <= px(1));
}

#[test]
fn a_jump_that_is_given_by_height_and_time_has_them() {
    let shaft = format!("{}P", ". ".repeat(13));
    for height in (TILE..=12 * TILE).step_by(TILE as usize / 2) {
        for ticks in (6..=40).step_by(2) {
            let feel =
                FEEL.with_jump(height, ticks).unwrap_or_else(|| panic!("{height} in {ticks}"));
            let game = Game::new(&shaft, feel).play("45 J");
            let over = game.map.start().pos.y - game.top() - height;
            let rising = game.steps.iter().take_while(|step| step.0.velocity.y < 0).count() as u32;
            assert!((0..TILE / 50).contains(&over), "{height} in {ticks}: {over} over");
            assert!(rising.abs_diff(ticks) <= 1, "{height} in {ticks}: took {rising}");
        }
    }
}

#[test]
fn a_jump_that_cannot_be_made_is_refused() {
    let heights = [i32::MIN, 0, 100 * TILE, i32::MAX].map(|height| (height, 2));
    for (height, ticks) in heights.into_iter().chain([0, 500, u32::MAX].map(|ticks| (TILE, ticks)))
    {
        assert_eq!(FEEL.with_jump(height, ticks), None, "{height} in {ticks}");
    }
}

#[test]
fn a_knockback_cannot_be_run_against_until_its_time_is_up() {
    for lift in [0, px(2)] {
        let mut game = Game::new("........ ......P.", FEEL).play("5 R");
        let from = game.hero.body.pos.x;
        game.hero.knock_back(ivec2(-px(2), -lift), 15);
        let game = game.play("15 R");
        assert_eq!(game.hero.body.pos.x, from - px(30));
        assert_eq!(game.play("15 R").hero.velocity.x, FEEL.run_speed);
    }
}

#[test]
fn a_knockback_throws_a_climber_off_the_ladder() {
    let mut game = Game::new("H.... H.... H.... P....", FEEL).play("6 J, 6 U");
    assert!(game.hero.climbing);
    let from = game.hero.body.pos.x;
    game.hero.knock_back(ivec2(px(1), 0), 15);
    assert_eq!(game.play("15 U").hero.body.pos.x, from + px(15));
}

#[test]
fn coyote_time_and_the_buffer_last_as_long_as_the_feel_says() {
    for (ticks, jumps) in [(0, 0), (6, 1)] {
        let feel = Feel { coyote_ticks: ticks, buffer_ticks: ticks, ..FEEL };
        let late = Game::new("... P.. #.. ... ...", feel).play("10 R");
        assert!(!late.hero.grounded);
        assert_eq!(late.play("1 J").count(|report| report.jumped), jumps);
        let early = Game::new("P .", feel).play("4, 12 J");
        assert_eq!(early.count(|report| report.jumped), jumps);
    }
}

#[test]
fn down_drops_through_one_ledge_onto_the_next() {
    let game = Game::new("P = = .", FEEL).play("30 D");
    assert!(game.hero.grounded && game.hero.feet().y == 2 * TILE);
}

#[test]
fn an_ability_can_be_given_in_the_middle_of_a_jump() {
    let mut game = Game::new(SHAFT, FEEL).play("8 J, 1, 1 JX, 1");
    assert_eq!(game.count(|report| report.jumped || report.dashed), 1);
    game.feel = Feel { air_jumps: 1, can_dash: true, ..FEEL };
    let game = game.play("4 J, 1, 4 J, 1 XR, 9, 1 XR");
    assert_eq!([game.count(|report| report.jumped), game.count(|report| report.dashed)], [2, 1]);
}

#[test]
fn a_wall_slows_a_fall_and_can_be_jumped_off() {
    let feel = Feel { can_wall_jump: true, ..FEEL };
    let game = Game::new("P.. ... ... ... ... ...", feel).play("20 L");
    assert_eq!(game.hero.velocity.y, feel.wall_slide_speed);
    let game = game.play("1 LJ");
    assert_eq!(game.count(|report| report.wall_jumped), 1);
    assert_eq!(game.hero.velocity, ivec2(feel.wall_jump_speed, -feel.jump_speed));
}

#[test]
fn a_dash_goes_straight_for_its_length() {
    let game = Game::new("P....... ........", Feel { can_dash: true, ..FEEL }).play("8 X");
    let travelled = game.hero.body.pos - game.map.start().pos;
    assert_eq!(travelled, ivec2(8 * FEEL.dash_speed, 0));
}

#[test]
fn a_ladder_is_climbed_to_its_top_and_down_again() {
    let game = Game::new(".. .H .H PH", FEEL).play("7 R, 40 U");
    assert!(game.hero.grounded && game.hero.feet().y == TILE);
    let game = game.play("40 D");
    assert!(game.hero.feet().y == 4 * TILE && game.count(|report| report.climbed) > 2);
}

#[test]
fn a_swimmer_sinks_slowly_and_leaps_out_onto_a_bank() {
    let game = Game::new("... ... P.. ,,# ,,# ,,#", FEEL).play("30");
    assert!(game.hero.swimming && game.hero.velocity.y == FEEL.sink_speed);
    let game = game.play("100 RJ");
    assert_eq!(game.count(|report| report.splashed), 2);
    assert!(game.hero.grounded && game.hero.feet().y == 3 * TILE);
}

#[test]
fn ice_is_slow_to_start_on() {
    let speed = |rows| Game::new(rows, FEEL).play("5 R").hero.velocity.x;
    assert_eq!([speed("P... ####"), speed("P... ~~~~")], [FEEL.run_speed, FEEL.run_speed / 4]);
}

#[test]
fn a_knockback_is_not_cut_short_and_gives_no_coyote_jump() {
    let mut game = Game::new(SHAFT, FEEL).play("1");
    game.hero.bounce(px(3));
    game.hero.velocity.x = -px(3);
    let game = game.play("1 J, 1");
    assert_eq!(game.count(|report| report.jumped), 0);
    assert_eq!(game.hero.velocity, ivec2(-px(5) / 2, -px(5) / 2));
}

#[test]
fn a_teleport_leaves_the_ground_behind_and_finds_it_again() {
    let mut game = Game::new(SHAFT, FEEL).play("1");
    game.hero.teleport(Cell::new(1, 1).bounds().pos);
    let mut game = game.play("1 J, 9");
    assert_eq!(game.count(|report| report.jumped), 0);
    game.hero.teleport(game.map.start().pos);
    assert_eq!(game.play("1 J").count(|report| report.jumped), 1);
}
