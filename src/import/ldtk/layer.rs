//! One layer of an LDtk level: its cells or entities, and what their names stand for.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use glam::{DVec2, dvec2};

use crate::import::canvas::Canvas;
use crate::import::meaning::{Meaning, is_platform, meaning};
use crate::import::node::Node;
use crate::import::outline::Outline;
use crate::import::wording::{counted, damaged, named, over_limit, within};
use crate::import::{MAX_BYTES, Result, Solid};
use crate::level::Tile;

const MAX_LAYERS: usize = 1000;
/// The most cells in all of a level's IntGrid layers.
const MAX_CELLS: usize = MAX_BYTES / size_of::<u32>();

/// The names of an IntGrid's values, and what they stand for.
type Legend<'a> = BTreeMap<u32, (&'a str, Option<Meaning>)>;

pub(super) struct Layer<'a> {
    pub name: &'a str,
    pub meaning: Option<Meaning>,
    /// Otherwise it holds tiles, entities, or tiles that follow rules.
    pub is_int_grid: bool,
    /// The side of one of its cells, in pixels.
    pub grid: f64,
    /// In pixels.
    offset: DVec2,
    columns: usize,
    /// An IntGrid's values, row by row. 0 is empty.
    values: Vec<u32>,
    /// The top-left corners, in pixels, and the values of cells that are listed one by one.
    listed: Vec<(DVec2, u32)>,
    legend: Rc<Legend<'a>>,
    node: &'a Node,
}

impl<'a> Layer<'a> {
    /// The layers of `level`, which is in the project `root`.
    pub fn all(root: &'a Node, level: &'a Node) -> Result<Vec<Layer<'a>>> {
        let mut legends = BTreeMap::new();
        for definition in root.all("defs").flat_map(|defs| defs.all("layers")) {
            legends.insert(definition.text("identifier"), Rc::new(legend(definition)?));
        }
        let (mut layers, mut cells) = (Vec::new(), 0);
        for node in level.all("layerInstances") {
            let name = node.text("__identifier");
            let layer = Layer::read(node, legends.get(name).cloned().unwrap_or_default());
            let layer = layer.map_err(|error| within(&format!("layer {}", named(name)), &error))?;
            cells += layer.values.len();
            layers.push(layer);
            if layers.len() > MAX_LAYERS || cells > MAX_CELLS {
                let limits = format!("{MAX_LAYERS} layers or {MAX_CELLS} cells");
                return Err(over_limit(format!("more than the limit of {limits}")));
            }
        }
        Ok(layers)
    }

    fn read(node: &'a Node, legend: Rc<Legend<'a>>) -> Result<Layer<'a>> {
        let name = node.text("__identifier");
        let is_int_grid = node.text("__type") == "IntGrid";
        let offset = node.pair(["__pxTotalOffsetX", "__pxTotalOffsetY"], DVec2::ZERO)?;
        let (grid, meaning) = (node.size("__gridSize")?, meaning(name));
        let (columns, values, listed) = (1, Vec::new(), Vec::new());
        let mut layer = Layer {
            name,
            meaning,
            is_int_grid,
            grid,
            offset,
            columns,
            values,
            listed,
            legend,
            node,
        };
        if is_int_grid {
            layer.read_values()?;
        } else {
            let tile = |tile| Ok((point(tile, "px")?, 1));
            layer.listed = node.all("gridTiles").map(tile).collect::<Result<_>>()?;
        }
        Ok(layer)
    }

    fn read_values(&mut self) -> Result<()> {
        let node = self.node;
        self.columns = node.size("__cWid")? as usize;
        // Before LDtk 0.8 only the cells in use were listed, with values from 0.
        if node.field("intGridCsv").is_none() && node.child("intGrid").is_some() {
            for cell in node.all("intGrid") {
                let corner = self.corner(cell.number("coordId")?.unwrap_or(0));
                self.listed.push((corner, cell.number::<u32>("v")?.unwrap_or(0).saturating_add(1)));
            }
            return Ok(());
        }
        self.values = node.numbers("intGridCsv").take(MAX_CELLS + 1).collect::<Result<_, _>>()?;
        let (rows, found) = (node.size("__cHei")? as usize, self.values.len());
        if (1..=MAX_CELLS).contains(&found) && found != self.columns.saturating_mul(rows) {
            let (size, found) = (format!("{} x {rows}", self.columns), counted(found, "value"));
            return Err(damaged(format!("it should have {size} values, but its data has {found}")));
        }
        Ok(())
    }

    fn corner(&self, index: usize) -> DVec2 {
        dvec2((index % self.columns) as f64, (index / self.columns) as f64) * self.grid
    }

    /// The top-left corner in pixels, and the value, of each cell that is not empty.
    pub fn cells(&self) -> impl Iterator<Item = (DVec2, u32)> {
        let values = self.values.iter().enumerate().filter(|&(_, &value)| value != 0);
        values.map(|(index, &value)| (self.corner(index), value)).chain(self.listed.iter().copied())
    }

    /// Whether one of its values has a name like `wall`.
    pub fn names_a_solid(&self) -> bool {
        let is_solid = |meaning| matches!(meaning, Some(Meaning::Collision | Meaning::Terrain));
        self.cells()
            .any(|(_, value)| self.legend.get(&value).is_some_and(|named| is_solid(named.1)))
    }

    /// What a cell with `value` becomes. `is_solid` says whether this layer holds the solids.
    pub fn tile(&self, value: u32, is_solid: bool, asked: Option<&Solid>) -> Tile {
        let own = self.legend.get(&value).and_then(|&(_, meaning)| meaning);
        match (asked, own, self.meaning) {
            (Some(Solid::Any), ..) if is_solid => Tile::Solid,
            (Some(Solid::Values(values)), ..) if is_solid && values.contains(&value) => Tile::Solid,
            (_, Some(Meaning::Is(tile)), _) => tile,
            (_, Some(Meaning::Scenery), _) => Tile::Air,
            (None | Some(Solid::Layer(_)), ..) if is_solid => Tile::Solid,
            (.., Some(Meaning::Is(tile))) => tile,
            _ => Tile::Air,
        }
    }

    /// Draws it on cells of `cell` pixels, and notes what is left out.
    pub fn draw(
        &self,
        canvas: &mut Canvas,
        cell: f64,
        is_solid: bool,
        asked: Option<&Solid>,
    ) -> Result<()> {
        let outline = |corner, size| Outline::rectangle((corner + self.offset) / cell, size / cell);
        let (mut is_used, mut unused) = (false, BTreeSet::new());
        for (corner, value) in self.cells() {
            match self.tile(value, is_solid, asked) {
                Tile::Air => unused.extend(self.legend.get(&value).map(|_| value)),
                tile => {
                    canvas.fill(outline(corner, DVec2::splat(self.grid)).bounds(), tile)?;
                    is_used = true;
                }
            }
        }
        if is_used {
            for (value, (name, _)) in unused.iter().map(|value| (value, self.legend[value])) {
                let name =
                    if name.is_empty() { String::new() } else { format!(" {}", named(name)) };
                canvas.leave_out(format!("value {value}{name}"));
            }
        } else if self.node.child("entityInstances").is_none() {
            canvas.leave_out(format!("layer {}", named(self.name)));
        }
        for entity in self.node.all("entityInstances") {
            let name = entity.text("__identifier");
            match meaning(name) {
                Some(Meaning::Is(tile)) if tile != Tile::Air => {
                    let size = entity.pair(["width", "height"], DVec2::splat(self.grid))?;
                    // An entity's `px` is its pivot.
                    let pivot = point(entity, "__pivot")? * size;
                    canvas.draw(&outline(point(entity, "px")? - pivot, size), tile)?;
                }
                _ => canvas.leave_out(format!("entity {}", named(name))),
            }
        }
        Ok(())
    }
}

/// A field that holds two numbers, which are zero if it is not there.
fn point(node: &Node, name: &str) -> Result<DVec2> {
    match node.numbers(name).take(3).collect::<Result<Vec<f64>, _>>()?[..] {
        [] => Ok(DVec2::ZERO),
        [x, y] => Ok(dvec2(x, y)),
        _ => Err(damaged(format!("`{name}` is not two numbers"))),
    }
}

fn legend(definition: &Node) -> Result<Legend<'_>> {
    let mut legend = Legend::new();
    for (entry, position) in definition.all("intGridValues").zip(1..) {
        let name = entry.text("identifier");
        legend.insert(entry.number("value")?.unwrap_or(position), (name, meaning(name)));
    }
    // A plain `platform` is the ground itself, unless there is other ground to tell it from.
    let is_ground = |&(name, meaning): &(&str, Option<Meaning>)| {
        !is_platform(name) && !matches!(meaning, Some(Meaning::Is(_) | Meaning::Scenery))
    };
    if legend.values().any(is_ground) {
        let platforms = legend.values_mut().filter(|(name, _)| is_platform(name));
        platforms.for_each(|(_, meaning)| *meaning = Some(Meaning::Is(Tile::OneWay)));
    }
    Ok(legend)
}
