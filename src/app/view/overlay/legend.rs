//! The overlay's legend: a sample of each outline and mark, with its meaning. Lengths are in
//! points, the pixels of the tools' font.

use glam::{IVec2, ivec2};
use snap8::collide::ProbeKind;
use snap8::edit::Links;
use snap8::sim::{EntityKind, Role, World};

use super::panels::Text;
use super::scrubber::Mark;
use super::{CONTACT, VELOCITY, VIOLET, probe_color, role_color};
use crate::app::gfx::{Canvas, Color, Font, Rect, TOOL_CHAR};
use crate::app::ui::{Panel, WidgetKind};

pub const ROW_HEIGHT: i32 = 18;
const SAMPLE: Rect = Rect::new(0, 0, 14, 14);

#[derive(Clone, Copy)]
enum Sample {
    Outline(Role),
    Probe(ProbeKind),
    Symbol(&'static str, Color),
    Line(Color),
    Ring(Color),
}

/// A sample, with its meaning in brief and in full.
type Entry = (Sample, &'static str, &'static str);

/// The entries for every level, the most important first.
#[rustfmt::skip]
const ENTRIES: [Entry; 12] = [
    (Sample::Outline(Role::Player), "you", "You: this box is what collides"),
    (Sample::Outline(Role::Solid), "solid", "Solid"),
    (Sample::Outline(Role::Hazard), "deadly", "Deadly, and smaller than it looks"),
    (Sample::Outline(Role::Pickup), "pickup", "A pickup, larger than it looks"),
    (Sample::Outline(Role::OneWay), "one-way", "Solid only from above"),
    (Sample::Outline(Role::Trigger), "goal", "A goal, switch, ladder or the like"),
    (Sample::Probe(ProbeKind::X), "tested ↔", "A tile tested to the left or right"),
    (Sample::Probe(ProbeKind::Y), "tested ↕", "A tile tested above or below"),
    (Sample::Probe(ProbeKind::Diagonal), "diagonal", "A tile tested diagonally"),
    (Sample::Symbol("×", Color::White), "in the way", "Tested, and in the way"),
    (Sample::Symbol("■", CONTACT), "stopped", "The side on which you were stopped"),
    (Sample::Symbol("→", VELOCITY), "velocity", "Where you are heading"),
];

/// The entries for the lines and circles that `mechanisms` draws in this world.
fn mechanism_entries(world: &World) -> impl Iterator<Item = Entry> {
    let links = Links::of(world.level());
    let (has_wires, has_portals) = (!links.wires.is_empty(), !links.portals.is_empty());
    let has_bats = world.entities().iter().any(|entity| entity.kind == EntityKind::Bat);
    let entries = [
        (
            has_wires || has_portals,
            (Sample::Line(VIOLET), "link", "A link to blocks or to a portal"),
        ),
        (has_wires, (Sample::Line(Color::Yellow), "flipped", "A link whose blocks are flipped")),
        (has_bats, (Sample::Ring(Color::Red), "sight", "How far a bat sees")),
    ];
    entries.into_iter().filter_map(|(is_drawn, entry)| is_drawn.then_some(entry))
}

impl Sample {
    fn image(self) -> Canvas {
        let mut canvas = Canvas::new(SAMPLE.size);
        canvas.fill(SAMPLE, Color::Navy);
        match self {
            Sample::Outline(role) => {
                SAMPLE.edges(2).into_iter().for_each(|edge| canvas.fill(edge, role_color(role)));
            }
            Sample::Probe(kind) => {
                canvas.fill(SAMPLE, probe_color(kind).faded(0.35).over(Color::Black));
                canvas.outline(SAMPLE, probe_color(kind));
            }
            Sample::Symbol(symbol, color) => canvas.write(Font::Tool, symbol, ivec2(4, 0), color),
            Sample::Line(color) => canvas.fill(Rect::new(0, 6, SAMPLE.size.x, 2), color),
            Sample::Ring(color) => canvas.paint(SAMPLE, |pixel, old| {
                let radius = (pixel.as_vec2() - 6.5).length();
                if (5.0..7.0).contains(&radius) { color } else { old }
            }),
        }
        canvas
    }
}

/// The legend: as a list if that fits in `area`, and otherwise in brief, as far as it fits.
/// `has_marks` adds those of the scrub bar.
pub fn legend(area: Rect, world: &World, has_marks: bool) -> Text {
    let marks = Mark::ALL.map(Mark::style).into_iter().filter(|_| has_marks);
    let marks = marks.map(|(symbol, name, color)| (Sample::Symbol(symbol, color), name, name));
    let entries: Vec<_> =
        ENTRIES.into_iter().chain(mechanism_entries(world)).chain(marks).collect();
    let width_of = |text: &str| ROW_HEIGHT + 3 + Font::Tool.width(text);
    let list_row_height = (area.size.y / entries.len() as i32).min(ROW_HEIGHT + 6);
    let is_list = list_row_height >= ROW_HEIGHT
        && entries.iter().all(|entry| width_of(entry.2) <= area.size.x);
    let (mut panel, mut at) = (Panel::tools(area, None), IVec2::ZERO);
    for (sample, brief, full) in entries {
        let text = if is_list { full } else { brief };
        if at.x > 0 && (is_list || at.x + width_of(text) > area.size.x) {
            at = ivec2(0, at.y + if is_list { list_row_height } else { ROW_HEIGHT });
        }
        if at.y + ROW_HEIGHT > area.size.y || width_of(text) > area.size.x {
            break;
        }
        let image = WidgetKind::Image(sample.image());
        panel.add(Rect { pos: at + 1, size: SAMPLE.size + 2 }, image, None);
        panel.label(text, at.x + ROW_HEIGHT + 3, at.y + 2, Color::White);
        at.x += width_of(text) + TOOL_CHAR.x + 3;
    }
    panel
}
