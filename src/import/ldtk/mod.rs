//! LDtk projects: which level, which of its layers are solid, and what else is in it.

mod layer;
mod levels;

use glam::dvec2;

use super::canvas::Canvas;
use super::files::{Files, beside};
use super::layout::{Fates, Layout};
use super::meaning::Meaning;
use super::node::Node;
use super::outline::cell_at;
use super::wording::{counted, is_named, list, named, short, tally, within};
use super::{Imported, Options, Region, Result, Solid};
use crate::level::{TextError, Tile};
use layer::Layer;
use levels::Levels;

/// Whether `root` is that of a project, or of one level's own file.
pub(super) fn is_ldtk(root: &Node) -> bool {
    ["defs", "__header__", "layerInstances"].iter().any(|tag| root.child(tag).is_some())
        || root.field("jsonVersion").is_some()
}

pub(super) fn read<'a>(
    root: &'a Node,
    options: &Options,
    files: &mut Files,
) -> Result<(Imported, Layout<'a>)> {
    if root.field("pxWid").is_some() {
        let help = "open the project's .ldtk file, and pick this level with `--level NAME`";
        return Err(TextError::new("this is one level's file, not an LDtk project", help));
    }
    let levels = Levels::of(root)?;
    let index = options.level.as_deref().map_or(Ok(0), |name| levels.find(name))?;
    let listed = levels.nodes[index];
    let external =
        listed.field("externalRelPath").filter(|_| listed.child("layerInstances").is_none());
    let file = external.map(|path| read_external(path, files)).transpose()?;
    let name = format!("level {}", named(&levels.names[index]));
    let (mut imported, window, cell) = read_level(root, file.as_deref().unwrap_or(listed), options)
        .map_err(|error| levels.offer_others(within(&name, &error), options))?;
    imported.level.set("name", &short(listed.text("identifier")))?;
    let count = levels.names.len();
    let summary = format!("{name} ({} of {count}); {}", index + 1, imported.summary);
    let layout = Layout { window, cell: dvec2(cell, cell), listed, file, fates: Fates::default() };
    Ok((Imported { summary, levels: levels.names, index, ..imported }, layout))
}

fn read_external(path: &str, files: &mut Files) -> Result<std::rc::Rc<Node>> {
    files.read(&beside("", path)?)?.map_err(|reason| {
        let message = format!("cannot read the level file {}: {reason}", named(path));
        TextError::new(message, "keep a project's folder of levels beside its .ldtk file")
    })
}

fn read_level(root: &Node, level: &Node, options: &Options) -> Result<(Imported, Region, f64)> {
    let layers = Layer::all(root, level)?;
    let asked = options.solid.as_ref();
    let solid = solid_layers(&layers, asked)?;
    // Layers may have grids of different sizes. The finest solid one loses no detail.
    let cell = solid.iter().map(|layer| layer.grid).fold(f64::INFINITY, f64::min);
    let size = cell_at((dvec2(level.size("pxWid")?, level.size("pxHei")?) / cell).ceil());
    let mut canvas = Canvas::new(Region::new(0, 0, size.x, size.y), options.region)?;
    for layer in &layers {
        let is_solid = solid.iter().any(|&other| std::ptr::eq(other, layer));
        layer.draw(&mut canvas, cell, is_solid, asked)?;
    }
    let names = list(solid.iter().map(|layer| format!("layer {}", named(layer.name))));
    let window = canvas.window;
    let imported = match asked {
        None | Some(Solid::Layer(_)) => canvas.finish(&names, options),
        Some(asked) => canvas.finish(&format!("{asked} in {names}"), options),
    };
    Ok((imported?, window, cell))
}

/// The layers that hold the level's solids. There is at least one.
fn solid_layers<'a>(layers: &'a [Layer<'a>], asked: Option<&Solid>) -> Result<Vec<&'a Layer<'a>>> {
    let is_ground = |tile| matches!(tile, Tile::Solid | Tile::OneWay);
    let has_ground =
        |layer: &&Layer| layer.cells().any(|(_, value)| is_ground(layer.tile(value, true, asked)));
    let usable: Vec<&Layer> = layers.iter().filter(has_ground).collect();
    let found = match asked {
        Some(solid @ (Solid::Flag(_) | Solid::Property(_) | Solid::Tiles(_))) => {
            return Err(solid.misplaced("an LDtk project", "layer:NAME, values:A,B, any"));
        }
        Some(Solid::Layer(name)) => those(&usable, |layer| is_named(layer.name, name)),
        Some(Solid::Any) => of_best_kind(&usable),
        Some(Solid::Values(values)) => {
            let has_value = |layer: &Layer| layer.cells().any(|(_, value)| values.contains(&value));
            let holders = those(&usable, |layer| layer.is_int_grid && has_value(layer));
            guess(&holders).unwrap_or(holders)
        }
        None => {
            let could_be =
                |layer: &Layer| !matches!(layer.meaning, Some(Meaning::Scenery | Meaning::Is(_)));
            let candidates = of_best_kind(&those(&usable, could_be));
            let undecided = || choices(layers, "several layers could be the solid one");
            guess(&candidates).ok_or_else(undecided)?
        }
    };
    match asked {
        _ if !found.is_empty() => Ok(found),
        Some(solid) => Err(choices(layers, &format!("{solid} makes nothing solid"))),
        None => Err(choices(layers, "nothing in it looks solid")),
    }
}

fn those<'a>(layers: &[&'a Layer<'a>], test: impl Fn(&Layer) -> bool) -> Vec<&'a Layer<'a>> {
    layers.iter().copied().filter(|layer| test(layer)).collect()
}

/// The IntGrid layers, or if there are none, the layers of tiles.
fn of_best_kind<'a>(layers: &[&'a Layer<'a>]) -> Vec<&'a Layer<'a>> {
    let int_grids = those(layers, |layer| layer.is_int_grid);
    if int_grids.is_empty() { layers.to_vec() } else { int_grids }
}

/// The solid layers among `candidates`, unless there are several and no name decides.
fn guess<'a>(candidates: &[&'a Layer<'a>]) -> Option<Vec<&'a Layer<'a>>> {
    let tests: [fn(&Layer) -> bool; 3] = [
        |layer| layer.meaning == Some(Meaning::Collision),
        |layer| layer.meaning == Some(Meaning::Terrain),
        |layer| layer.names_a_solid(),
    ];
    let by_name = tests.iter().map(|test| those(candidates, test)).find(|found| !found.is_empty());
    by_name.or_else(|| (candidates.len() < 2).then(|| candidates.to_vec()))
}

/// The error that lists what `--solid` could name.
fn choices(layers: &[Layer], fault: &str) -> TextError {
    let drawn = || layers.iter().filter(|layer| layer.cells().next().is_some());
    if drawn().next().is_none() {
        return TextError::new("it has no IntGrid values or tiles", "draw some ground in LDtk");
    }
    let choice = |layer: &Layer| {
        format!("'layer:{}' ({})", short(layer.name), counted(layer.cells().count(), "cell"))
    };
    let int_grids = drawn().filter(|layer| layer.is_int_grid);
    let values = tally(int_grids.flat_map(Layer::cells).map(|(_, value)| value));
    let layers = list(drawn().map(choice));
    TextError::new(
        fault,
        format!("give `--solid` one of: {layers}, any, or values:A,B from {values}"),
    )
}
