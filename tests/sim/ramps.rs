//! Ramps in the game: the format, the player, and everything else that moves.

use snap8::collide::{Cell, Mover, PX, Ramp, px};
use snap8::level::Level;
use snap8::sim::{Account, Buttons, Entity, EntityKind, EventKind, World};

use crate::room::Room;

/// A hill, a valley and a peak, at runs of 1, 2 and 3.
const HILLS: &str = "......................... \
                     ....((#)................. \
                     .P.(####)))((()).......... \
                     ##########################";

fn first(world: &World, kind: EntityKind) -> Entity {
    *world.entities().iter().find(|entity| entity.kind == kind).unwrap()
}

#[test]
fn a_row_of_over_eight_is_an_error_that_points_at_its_start() {
    assert!(Level::parse("P(((((((())))))))").is_ok());
    let error = Level::parse("P..\n..)))))))))").unwrap_err().to_string();
    assert!(error.starts_with("2:3: a ramp of more than 8 `)` in a row"), "{error}");
}

#[test]
fn a_backslash_is_told_the_glyphs_of_ramps() {
    assert!(Level::parse("P./##\\").unwrap_err().help().contains("`(` and `)`"));
}

#[test]
fn a_large_player_may_start_over_a_ramp_but_not_in_it() {
    assert!(Level::parse("hitbox: 12x7\n..P(\n####").is_err());
    assert!(Level::parse("hitbox: 12x7\n..P.\n###)").is_ok());
}

#[test]
fn the_player_runs_over_hills_at_full_speed_and_never_leaves_the_ground() {
    for header in ["", "run-speed: 7", "run-speed: 20", "hitbox: 13x13", "hitbox: 1x1"] {
        let flat = HILLS.replace(['(', ')'], ".").replacen('#', ".", 5);
        let [hills, flat] =
            [HILLS, &flat].map(|rows| Room::with(header, rows).play("150 R, 150 L"));
        for (one, other) in hills.history.iter().zip(&flat.history) {
            assert_eq!(one.player().body.pos.x, other.player().body.pos.x, "{header}");
            assert!(one.player().grounded && one.player().velocity.y == 0, "{header}");
        }
        assert!(hills.history.iter().any(|world| world.player().body.end().y < px(24)));
        assert!(!hills.events.contains(&EventKind::Landed), "{header}");
    }
}

#[test]
fn no_jump_is_lost_on_the_way_down_even_with_no_coyote_time() {
    for ticks in 1..100 {
        let room = Room::with("coyote-ticks: 0\nbuffer-ticks: 0", HILLS);
        let room = room.play(&format!("{ticks} R, 1 RJ"));
        assert!(room.events.contains(&EventKind::Jumped) && !room.is_grounded(), "{ticks}");
    }
}

#[test]
fn the_player_lands_on_a_slope_and_stays_there() {
    let room = Room::new(".P. ... ... ((( ###").until("", Room::is_grounded);
    let landed = room.world.player().body;
    assert_eq!(room.play("60").world.player().body, landed);
    assert_eq!(landed.end().y, px(27));
}

#[test]
fn a_slope_is_no_wall_to_jump_off() {
    let room = Room::with("abilities: wall-jump", HILLS).play(&["1 RJ, 1 R"; 40].join(", "));
    assert!(!room.events.contains(&EventKind::WallJumped));
}

#[test]
fn a_walker_paces_a_whole_hill_on_its_surface_and_turns_at_a_drop() {
    let room = Room::new("P#.......... ##...(#)).W. ##.((####### ############").play("900");
    let bodies = room.history.iter().map(|world| first(world, EntityKind::Walker).body);
    assert_eq!(bodies.clone().map(|body| body.pos.x).min(), Some(px(16)));
    let mover = Mover::new(room.world.level());
    assert!(bodies.clone().all(|body| mover.is_free(body) && mover.is_grounded(body)));

    let room = Room::new("P#....W. ##...(## ##..(### ##......").play("900");
    let lefts = room.history.iter().map(|world| first(world, EntityKind::Walker).body.pos.x);
    assert_eq!(lefts.min().map(|left| left / PX), Some(32));
}

#[test]
fn a_crate_is_pushed_over_a_hill_without_sinking_or_hopping() {
    for hill in ["((#)..", "(#))..", "()()..", "(((())"] {
        let room = Room::new(&format!("............ PC.{hill}... ############")).play("400 R");
        let mover = Mover::new(room.world.level());
        let bodies = room.history.iter().map(|world| first(world, EntityKind::Crate).body);
        assert!(bodies.clone().all(|body| mover.is_free(body) && mover.is_grounded(body)));
        assert_eq!(
            first(&room.world, EntityKind::Crate).body.pos,
            snap8::ivec2(px(88), px(8)),
            "{hill}"
        );
    }
}

#[test]
fn a_platform_turns_at_the_toe_and_keeps_its_height() {
    let room = Room::new("P..... #-..(( ######").play("200");
    let bodies = room.history.iter().map(|world| first(world, EntityKind::Platform).body);
    assert!(bodies.clone().all(|body| body.pos.y == px(8)));
    assert_eq!(bodies.map(|body| body.end().x).max(), Some(px(32)));
}

#[test]
fn a_bullet_stops_on_the_face() {
    let room = Room::new("P...... #}.(((( #######");
    let mut world = room.world;
    let mut events = (0..300).flat_map(|_| world.step(Buttons::NONE).to_vec());
    let stop = events.find(|event| event.kind == EventKind::BulletStopped).unwrap();
    assert_eq!(stop.at / PX, snap8::ivec2(40, 12));
}

#[test]
fn a_ball_bounces_off_every_run_and_never_sinks_in() {
    for run in 1..=8 {
        let [up, down, air] = ["(", ")", "."].map(|glyph| glyph.repeat(run));
        let rows =
            format!("P#{air}.{air} ##{air}B{air} ##{down}.{up} ##{}", "#".repeat(2 * run + 1));
        let room = Room::new(&rows).play("1500");
        let level = room.world.level();
        let balls = || room.history.iter().map(|world| first(world, EntityKind::Ball));
        for ball in balls() {
            for ramp in Cell::under(ball.body).filter_map(|cell| Ramp::at(level, cell)) {
                let depth = ramp.way_out(ball.shape()).unwrap_or_default();
                assert!(depth.abs().max_element() < PX, "run {run}: {ball:?}");
            }
        }
        assert!(balls().skip(1200).any(|ball| ball.body.pos.y < px(4)), "run {run}: it is stuck");
    }
}

#[test]
fn the_account_tells_each_lift_and_descent() {
    let mut world = Room::new("....... P.(().. #######").world;
    let (mut account, mut told) = (Account::default(), Vec::new());
    for _ in 0..40 {
        account.step(&mut world, Buttons::RIGHT);
        told.extend(account.sentences());
    }
    for sentence in
        ["Lifted 0.625 px by a ramp of 1 in 2", "Followed a ramp of 1 in 1 down 1.25 px"]
    {
        assert!(told.iter().any(|told| told.starts_with(sentence)), "{told:?}");
    }
    assert!(!told.iter().any(|told| told.starts_with("Snapped to the floor")), "{told:?}");
}
