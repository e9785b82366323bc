//! LDtk projects: which level, which of its layers are solid, and what else is in it.

mod entity;
mod layer;
mod legend;
mod levels;

use glam::dvec2;

use super::canvas::Canvas;
use super::files::{Files, beside};
use super::layout::{Fates, Layout};
use super::node::Node;
use super::outline::cell_at;
use super::wording::{counted, list, named, short, tally, within};
use super::{Imported, Options, Region, Result, Solid};
use crate::collide::Block;
use crate::level::{TextError, Tile};
use layer::Layer;
pub(super) use levels::Levels;

/// Whether `root` is that of a project, or of one level's own file.
pub(super) fn is_ldtk(root: &Node) -> bool {
    ["defs", "__header__", "layerInstances"].iter().any(|tag| root.child(tag).is_some())
        || root.field("jsonVersion").is_some()
}

pub(super) fn read<'a>(
    root: &'a Node,
    levels: &Levels,
    options: &Options,
    files: &mut Files,
) -> Result<(Imported, Layout<'a>)> {
    let kinds = "layer:NAME, values:A,B, tiles:A,B, name:NAME, property:NAME, any";
    options.expect_only("an LDtk project", kinds, &|what| !matches!(what, Solid::Flag(_)))?;
    let index = options.level.as_deref().map_or(Ok(0), |name| levels.find(name))?;
    let listed = levels.node(root, index);
    let external =
        listed.field("externalRelPath").filter(|_| listed.child("layerInstances").is_none());
    let file = external.map(|path| read_external(path, files)).transpose()?;
    let name = format!("level {}", named(&levels.names[index]));
    let (imported, window, cell, fates) =
        read_level(root, file.as_deref().unwrap_or(listed), listed, options)
            .map_err(|error| levels.offer_others(within(&name, &error), options))?;
    let count = levels.names.len();
    let summary = format!("{name} ({} of {count}); {}", index + 1, imported.summary);
    let layout = Layout { window, cell: dvec2(cell, cell), listed, file, fates };
    Ok((Imported { summary, index, ..imported }, layout))
}

fn read_external(path: &str, files: &mut Files) -> Result<std::rc::Rc<Node>> {
    files.read(&beside("", path)?)?.map_err(|reason| {
        let message = format!("cannot read the level file {}: {reason}", named(path));
        TextError::new(message, "keep a project's folder of levels beside its .ldtk file")
    })
}

/// The level, its cells in the map, the side of one in pixels, and what became of its parts.
fn read_level(
    root: &Node,
    level: &Node,
    listed: &Node,
    options: &Options,
) -> Result<(Imported, Region, f64, Fates)> {
    let layers = Layer::all(root, level, options)?;
    let asked = options.solid.as_ref();
    let solid = solid_layers(&layers, asked)?;
    // Layers may have grids of different sizes. The finest solid one loses no detail.
    let finest = |layers: &[&Layer]| layers.iter().map(|layer| layer.grid).reduce(f64::min);
    let all: Vec<_> = layers.iter().collect();
    let cell = finest(&solid).or(finest(&all)).ok_or_else(|| choices(&layers, ""))?;
    let size = cell_at((dvec2(level.size("pxWid")?, level.size("pxHei")?) / cell).ceil());
    let mut canvas = Canvas::new(Region::new(0, 0, size.x, size.y), options.region, options)?;
    let mut names = Vec::new();
    for layer in
        [false, true].iter().flat_map(|hidden| layers.iter().filter(|it| it.is_hidden == *hidden))
    {
        let is_solid = solid.iter().any(|&other| std::ptr::eq(other, layer));
        layer.draw(&mut canvas, cell, is_solid)?;
        if entity::draw_all(layer, &mut canvas, cell)? || is_solid {
            names.push(format!("layer {}", named(layer.name)));
        }
    }
    let has_ground = Tile::ALL.iter().any(|&tile| canvas.shows(tile) && tile.block() != Block::Air);
    match asked {
        Some(solid) if names.is_empty() => {
            return Err(choices(&layers, &format!("{solid} makes nothing solid")));
        }
        None if names.is_empty() && !has_ground => {
            return Err(choices(&layers, "nothing in it looks solid"));
        }
        _ => {}
    }
    let solid = match asked {
        None | Some(Solid::Layer(_)) => list(names),
        Some(asked) => format!("{asked} in {}", list(names)),
    };
    let mut imported = canvas.finish(&solid, &entity::fields(level).collect::<Vec<_>>())?;
    if imported.level.name().is_none() {
        imported.level.set("name", &short(listed.text("identifier")))?;
    }
    Ok((imported, canvas.window, cell, canvas.fates))
}

/// The layers that hold the level's solids.
fn solid_layers<'a>(layers: &'a [Layer<'a>], asked: Option<&Solid>) -> Result<Vec<&'a Layer<'a>>> {
    let usable: Vec<&Layer> = layers.iter().filter(|layer| layer.has_ground(asked)).collect();
    Ok(match asked {
        Some(Solid::Layer(_)) => those(&usable, &|layer| layer.traits.is_asked),
        Some(Solid::Any) => of_best_kind(&usable),
        Some(_) => {
            let holders = those(&usable, &|layer| layer.uses.values().any(|own| own.is_asked));
            guess(&holders).unwrap_or(holders)
        }
        None => {
            let plain = those(&usable, &|layer| layer.traits.kind.is_none());
            let near =
                those(&plain, &|layer| layer.traits.solid != Some(false) && !layer.is_distant);
            // Scenery is the ground only where there is nothing else.
            let candidates =
                of_best_kind(if near.is_empty() && usable.len() == 1 { &plain } else { &near });
            guess(&candidates)
                .ok_or_else(|| choices(layers, "several layers could be the solid one"))?
        }
    })
}

fn those<'a>(layers: &[&'a Layer<'a>], test: &dyn Fn(&Layer) -> bool) -> Vec<&'a Layer<'a>> {
    layers.iter().copied().filter(|layer| test(layer)).collect()
}

/// The IntGrid layers, or if there are none, the layers of tiles.
fn of_best_kind<'a>(layers: &[&'a Layer<'a>]) -> Vec<&'a Layer<'a>> {
    let int_grids = those(layers, &|layer| layer.is_int_grid);
    if int_grids.is_empty() { layers.to_vec() } else { int_grids }
}

/// The solid layers among `candidates`, unless there are several and no name decides.
fn guess<'a>(candidates: &[&'a Layer<'a>]) -> Option<Vec<&'a Layer<'a>>> {
    let tests: [fn(&Layer) -> bool; 6] = [
        |layer| layer.traits.solid == Some(true),
        |layer| !layer.is_hidden && layer.traits.is_terrain,
        |layer| !layer.is_hidden && layer.names_a_solid(),
        |layer| layer.traits.is_terrain,
        |layer| layer.names_a_solid(),
        |layer| !layer.is_hidden,
    ];
    let mut found = tests.iter().map(|test| those(candidates, test)).zip(1..);
    // Being visible decides only for one layer.
    let by_name =
        found.find(|(found, nth)| found.len() == 1 || (found.len() > 1 && *nth < tests.len()));
    by_name.map(|(found, _)| found).or_else(|| (candidates.len() < 2).then(|| candidates.to_vec()))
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
