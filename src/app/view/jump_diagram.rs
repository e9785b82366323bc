//! The picture among the feel's sliders: a running jump's arc on a grid of tiles, and beside it the
//! jump's height, length and air time.

use std::cell::RefCell;

use glam::{IVec2, ivec2};
use snap8::collide::{Sub, TILE};
use snap8::level::Tuning;
use snap8::sim::TICK_RATE;
use snap8::solve::JumpMetrics;

use crate::app::gfx::{Canvas, Color, Font, Rect, TOOL_CHAR};
use crate::app::ui::form::Control;

const HEIGHT: i32 = 4 * TOOL_CHAR.y + 4;
const TEXT_WIDTH: i32 = 17 * TOOL_CHAR.x;
/// The side of a tile, in points, unless the arc needs smaller ones to fit.
const LARGEST_TILE: i32 = 12;

thread_local! {
    /// The jump that was last measured. A panel is built several times in each frame.
    static MEASURED: RefCell<Option<(Tuning, Option<JumpMetrics>)>> = const { RefCell::new(None) };
}

pub fn control<A>(tuning: &Tuning) -> Control<A> {
    let jump = MEASURED.with_borrow_mut(|last| {
        last.take_if(|last| last.0 != *tuning);
        last.get_or_insert_with(|| (*tuning, JumpMetrics::of(tuning))).1.clone()
    });
    Control::Picture(HEIGHT, Box::new(move |canvas| draw(canvas, jump.as_ref())))
}

fn draw(canvas: &mut Canvas, jump: Option<&JumpMetrics>) {
    let mut area = canvas.area();
    canvas.fill(area, Color::Black);
    let Some(jump) = jump else {
        return canvas.write(Font::Tool, "This jump never lands.", ivec2(3, 2), Color::Orange);
    };
    let text = area.cut_right(TEXT_WIDTH);
    for (line, row) in figures(jump).iter().zip(0..) {
        canvas.write(Font::Tool, line, text.pos + ivec2(3, 2 + row * TOOL_CHAR.y), Color::White);
    }
    draw_arc(canvas, area.grown(-3), jump);
}

fn figures(jump: &JumpMetrics) -> [String; 4] {
    // Rounded down, so that a jump of "3.0" does get onto a ledge of three tiles.
    let tiles = |length: Sub| format!("{}.{}", length / TILE, length % TILE * 10 / TILE);
    [
        format!("{} tiles high", tiles(jump.height)),
        format!("{} tiles long", tiles(jump.length)),
        format!("{} ticks in air", jump.air_ticks),
        format!("({:.2} s)", f64::from(jump.air_ticks) / f64::from(TICK_RATE)),
    ]
}

/// A dot for each tick, so that their spacing shows the speed.
fn draw_arc(canvas: &mut Canvas, area: Rect, jump: &JumpMetrics) {
    let tiles = ivec2(jump.length, jump.height) / TILE + 1;
    let side = (area.size / tiles).min_element().clamp(1, LARGEST_TILE);
    let take_off = ivec2(area.pos.x, area.end().y);
    let is_on_grid = |at: IVec2| side > 2 && ((at - take_off) % side).cmpeq(IVec2::ZERO).any();
    canvas.paint(area, |at, old| if is_on_grid(at) { Color::Navy } else { old });
    canvas.fill(Rect::new(take_off.x, take_off.y, area.size.x, 2), Color::Slate);
    for &offset in &jump.path {
        let dot = Rect { pos: take_off + offset * side / TILE - 1, size: IVec2::splat(2) };
        canvas.fill(dot.intersection(area.grown(1)), Color::Yellow);
    }
}

#[test]
fn the_figures_are_in_tiles_and_never_promise_more_than_the_jump_gives() {
    let of = |header: &str| {
        let level = snap8::level::Level::parse(&format!("{header}\nP")).unwrap();
        figures(&JumpMetrics::of(level.tuning()).unwrap())
    };
    assert_eq!(of("jump-height: 40\njump-ticks: 20")[0], "5.0 tiles high");
    assert!(of("jump-height: 39\njump-ticks: 20")[0].starts_with("4."));
    assert_eq!(of("run-speed: 0")[1], "0.0 tiles long");
}
