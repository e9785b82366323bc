//! The overlay's text: the legend and the readout. They use the window's margins if they fit.

use glam::ivec2;
use snap8::collide::ProbeKind;
use snap8::level::Pixels;
use snap8::sim::{Buttons, Role, World};

use super::{CONTACT, VELOCITY, probe_ink, role_ink};
use crate::app::gfx::{Ink, Viewport, window_size};
use crate::app::ui::{Lines, Place, note_size};

/// The characters on a line that fits the margin of a window of the default shape.
pub const COLUMNS: usize = 19;

pub fn legend() -> Lines {
    [
        ("hitboxes", Ink::White),
        ("□ player", role_ink(Role::Player)),
        ("□ solid", role_ink(Role::Solid)),
        ("□ one-way", role_ink(Role::OneWay)),
        ("□ hazard", role_ink(Role::Hazard)),
        ("□ pickup", role_ink(Role::Pickup)),
        ("□ goal, trigger", role_ink(Role::Trigger)),
        ("", Ink::White),
        ("probed this tick", Ink::White),
        ("• x: new column", probe_ink(ProbeKind::X)),
        ("• y: new row", probe_ink(ProbeKind::Y)),
        ("• diagonal", probe_ink(ProbeKind::Diagonal)),
        ("x crossed: a hit", Ink::Silver),
        ("", Ink::White),
        ("| contact side", CONTACT),
        ("→ velocity", VELOCITY),
    ]
    .map(|(text, ink)| (text.into(), ink))
    .into()
}

pub fn readout(world: &World, held: Buttons, frame_rate: f64) -> Lines {
    let player = world.player();
    let letter = |(letter, button)| if held.has(button) { letter } else { '.' };
    let rows = [
        ("x", Pixels(player.body.pos.x).to_string()),
        ("y", Pixels(player.body.pos.y).to_string()),
        ("speed x", Pixels(player.velocity.x).to_string()),
        ("speed y", Pixels(player.velocity.y).to_string()),
        ("grounded", if player.grounded { "yes" } else { "no" }.into()),
        ("buttons", Buttons::LETTERS.map(letter).iter().collect()),
        ("tick", world.tick().to_string()),
        ("fps", format!("{frame_rate:.0}")),
        ("method", world.method().name().into()),
    ];
    rows.map(|(name, value)| (format!("{name:<9}{value:<9}"), Ink::White)).into()
}

/// Draws one panel on each side of the picture, or over its edges in a narrow window.
pub fn draw(viewport: Viewport, left: &Lines, right: &Lines) {
    let (picture, window) = (viewport.area, window_size());
    let widest = |scale| note_size(left, scale).x.max(note_size(right, scale).x);
    // Over the picture, smaller text hides less of it.
    let scale = viewport.text_scale();
    let scale = if widest(scale) <= picture.pos.x { scale } else { (scale - 1).max(1) };
    let left_x = (picture.pos.x - note_size(left, scale).x).max(0);
    let right_x = picture.end().x.min(window.x - note_size(right, scale).x);
    Place::at(ivec2(left_x, picture.pos.y), scale).draw(left);
    Place::at(ivec2(right_x, picture.pos.y), scale).draw(right);
}
