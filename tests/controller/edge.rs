//! The conversions from a game's own pixels and seconds.

use snap8::collide::Cell;
use snap8::controller::{Buttons, Controller, Scale, Timestep};

use crate::map::Game;

const SIZES: [f32; 8] = [1.0, 5.0, 8.0, 12.0, 16.0, 18.0, 70.0, 128.0];

/// A hero of 3/4 by 7/8 of a tile, standing in the top-left cell.
fn at_scale(rows: &str, size: f32) -> Game {
    let body = Scale::new(size).aabb(0.0, size / 8.0, size * 0.75, size * 0.875);
    Game { hero: Controller::new(body), ..Game::new(rows, Default::default()) }
}

#[test]
fn a_one_way_tile_of_any_size_is_one_ledge() {
    for size in SIZES {
        let feet = |game: &Game| Scale::new(size).point(game.hero.feet()).y;
        let game = at_scale("P = . = .", size).play("5");
        assert_eq!(feet(&game), size);
        let game = game.play("40 D");
        assert_eq!(feet(&game), 3.0 * size);
        assert_eq!(feet(&game.play("60 J")), size);
    }
}

#[test]
fn a_ramp_of_any_size_is_walked_down_on_its_face() {
    for size in SIZES {
        let game = at_scale("P.... #)).. #####", size).play("40 R");
        for (hero, _) in &game.steps {
            let [left, top, _, height] = Scale::new(size).rect(hero.body);
            let face = size + ((left - size) / 2.0).clamp(0.0, size);
            assert!(hero.grounded && (top + height - face).abs() < size / 1000.0, "{size}");
        }
        assert_eq!(Scale::new(size).point(game.hero.feet()).y, 2.0 * size);
    }
}

#[test]
fn a_box_that_is_flush_with_a_tile_stays_flush_at_any_size() {
    for size in SIZES {
        let scale = Scale::new(size);
        for (line, share) in (-40_i16..40).zip([0.3, 0.77, 1.0, 1.9].into_iter().cycle()) {
            let (edge, side) = (f32::from(line) * size, share * size);
            let corner = Cell::new(line.into(), line.into());
            assert_eq!(scale.aabb(edge - side, edge - side, side, side).end(), corner.bounds().pos);
            assert_eq!(scale.cell(edge + size / 2.0, edge), corner);
        }
    }
}

#[test]
fn there_are_sixty_ticks_a_second_on_any_display() {
    for rate in [24_u16, 30, 50, 60, 75, 120, 144, 240] {
        let mut timestep = Timestep::default();
        let frames = (0..10 * rate).map(|_| timestep.advance(1.0 / f32::from(rate), Buttons::NONE));
        assert!(frames.flatten().count().abs_diff(600) <= 1, "{rate} Hz");
    }
}

#[test]
fn a_stall_or_a_bad_time_plays_few_ticks_and_does_no_lasting_harm() {
    let mut timestep = Timestep::default();
    let mut ticks = |seconds| timestep.advance(seconds, Buttons::NONE).count();
    assert_eq!(
        [100.0, f32::INFINITY, f32::NAN, -1.0, 0.0165, 0.0168].map(&mut ticks),
        [6, 6, 0, 0, 1, 1]
    );
}
