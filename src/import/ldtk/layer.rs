//! One layer of an LDtk level: its cells or entities, and what their names stand for.

use std::collections::BTreeMap;
use std::rc::Rc;

use glam::{DVec2, dvec2};

use super::legend::{Legend, Legends};
use crate::collide::Block;
use crate::import::brush::{Flips, Part};
use crate::import::canvas::Canvas;
use crate::import::labels::{Label, Labels, NAME, Traits, is_true};
use crate::import::meaning::Kind;
use crate::import::node::Node;
use crate::import::outline::Outline;
use crate::import::wording::{counted, damaged, named, over_limit, short, within};
use crate::import::{MAX_BYTES, Options, Result, Solid};
use crate::level::Tile;

const MAX_LAYERS: usize = 1000;
/// The most cells in all of a level's IntGrid layers.
const MAX_CELLS: usize = MAX_BYTES / size_of::<u32>();
/// The most different values or tiles, counted layer by layer.
const MAX_NUMBERS: usize = 250_000;
/// The bits of a tile's number that are not its flips, which are kept where Tiled keeps them.
const TILE_BITS: u32 = u32::MAX >> 3;

pub(super) struct Layer<'a> {
    pub node: &'a Node,
    pub name: &'a str,
    pub traits: Traits,
    /// Otherwise it holds tiles, entities, or tiles that follow rules.
    pub is_int_grid: bool,
    pub is_hidden: bool,
    /// Whether it scrolls at a speed of its own.
    pub is_distant: bool,
    /// The side of one of its cells, in pixels.
    pub grid: f64,
    /// In pixels.
    pub offset: DVec2,
    columns: usize,
    /// An IntGrid's values, row by row. 0 is empty.
    values: Vec<u32>,
    /// The top-left corners, in pixels, and the numbers of cells that are listed one by one.
    listed: Vec<(DVec2, u32)>,
    /// What each value or tile that it uses is.
    pub uses: BTreeMap<u32, Traits>,
    legend: Rc<Legend>,
}

impl<'a> Layer<'a> {
    /// The layers of `level`, which is in the project `root`.
    pub fn all(root: &'a Node, level: &'a Node, options: &Options) -> Result<Vec<Layer<'a>>> {
        let legends = Legends::of(root, options)?;
        let (mut layers, mut cells, mut numbers) = (Vec::new(), 0, 0);
        for node in level.all("layerInstances") {
            let title = format!("layer {}", named(node.text("__identifier")));
            let layer =
                Layer::read(node, &legends, options).map_err(|error| within(&title, &error))?;
            (cells, numbers) = (cells + layer.values.len(), numbers + layer.uses.len());
            layers.push(layer);
            if layers.len() > MAX_LAYERS || cells > MAX_CELLS || numbers > MAX_NUMBERS {
                let limits =
                    format!("{MAX_LAYERS} layers, {MAX_CELLS} cells or {MAX_NUMBERS} kinds");
                return Err(over_limit(format!("more than the limit of {limits}")));
            }
        }
        Ok(layers)
    }

    fn read(node: &'a Node, legends: &Legends, options: &Options) -> Result<Layer<'a>> {
        let (name, is_int_grid) = (node.text("__identifier"), node.text("__type") == "IntGrid");
        let mut labels = Labels::default();
        labels.add(Label::word(NAME, name, true, options));
        let mut layer = Layer {
            node,
            name,
            traits: labels.traits(),
            is_int_grid,
            is_hidden: !node.field("visible").is_none_or(is_true),
            is_distant: legends.is_distant(name),
            grid: node.size("__gridSize")?,
            offset: node.pair(["__pxTotalOffsetX", "__pxTotalOffsetY"], DVec2::ZERO)?,
            columns: 1,
            values: Vec::new(),
            listed: Vec::new(),
            uses: BTreeMap::new(),
            legend: if is_int_grid {
                legends.values(name)
            } else {
                legends.tiles(node.text("__tilesetDefUid"))
            },
        };
        if is_int_grid {
            layer.read_values()?;
        }
        for tile in node.all("gridTiles").filter(|_| !is_int_grid) {
            let [id, flips] = ["t", "f"].map(|name| tile.number::<u32>(name));
            let number = id?.unwrap_or(0) & TILE_BITS | (flips?.unwrap_or(0) & 3).reverse_bits();
            layer.listed.push((point(tile, "px")?, number));
        }
        let mut uses = BTreeMap::new();
        for (_, number) in layer.cells() {
            if uses.len() <= MAX_NUMBERS {
                uses.entry(number).or_insert_with(|| layer.traits_of(number, options));
            }
        }
        Ok(Layer { uses, ..layer })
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

    /// A value, or a tile without its flips.
    fn bare(&self, number: u32) -> u32 {
        if self.is_int_grid { number } else { number & TILE_BITS }
    }

    fn traits_of(&self, number: u32, options: &Options) -> Traits {
        let number = self.bare(number);
        let told = Traits::told(options, &|what| match what {
            Solid::Values(all) => self.is_int_grid && all.contains(&number),
            Solid::Tiles(all) => !self.is_int_grid && all.contains(&number),
            _ => *what == Solid::Any,
        });
        told.or(self.legend.get(&number).map(Labels::traits).unwrap_or_default())
    }

    /// Whether one of its values or tiles has a name like `wall`.
    pub fn names_a_solid(&self) -> bool {
        self.uses.values().any(|own| own.solid == Some(true) || own.is_terrain)
    }

    /// Whether anything in it could be stood on, if it held the solids.
    pub fn has_ground(&self, asked: Option<&Solid>) -> bool {
        self.kinds(true, asked)
            .any(|(_, kind)| kind.is_some_and(|it| it.tile.block() != Block::Air))
    }

    /// What each number that it uses becomes. `is_solid` says whether this layer holds the solids.
    fn kinds(
        &self,
        is_solid: bool,
        asked: Option<&Solid>,
    ) -> impl Iterator<Item = (u32, Option<Kind>)> {
        // Once some tiles are tagged as solid, the others are not.
        let is_tagged = !self.is_int_grid
            && asked.is_none()
            && self.uses.values().any(|own| own.solid == Some(true));
        let layer = match self.traits.kind {
            Some(kind) if is_solid && !kind.is_told() && self.traits.is_asked => Traits::default(),
            _ => self.traits,
        };
        let solid = Some(Kind::guessed(Tile::Solid));
        let kind = move |own: Traits| match (own.kind_in(layer), asked) {
            (Some(kind), _) if kind.is_told() => Some(kind),
            (_, Some(_)) if own.is_asked && is_solid => solid,
            _ if self.is_distant && !is_solid => None,
            (Some(kind), _) => Some(kind),
            _ if own.solid == Some(false) => None,
            (_, None) if own.solid == Some(true) && layer.solid != Some(false) => solid,
            (_, None | Some(Solid::Layer(_))) if is_solid && !is_tagged => solid,
            _ => None,
        };
        self.uses.iter().map(move |(&number, &own)| (number, kind(own)))
    }

    /// Draws its values or tiles on cells of `cell` pixels, and notes what is left out.
    pub fn draw(&self, canvas: &mut Canvas, cell: f64, is_solid: bool) -> Result<()> {
        let kinds: Vec<_> = self.kinds(is_solid, canvas.options.solid.as_ref()).collect();
        if kinds.iter().all(|(_, kind)| kind.is_none())
            && self.node.child("entityInstances").is_none()
        {
            let title = format!("layer {}", named(self.name));
            match kinds.is_empty() {
                true => canvas.notes.leave_out(title),
                false => canvas.notes.offer(title, Solid::Layer(short(self.name))),
            }
            return Ok(());
        }
        let mut brushes = BTreeMap::new();
        for (number, kind) in kinds {
            let bare = self.bare(number);
            let labels = self.legend.get(&bare).cloned().unwrap_or_default();
            let (title, choice) = match labels.title() {
                _ if !self.is_int_grid => {
                    (format!("some tiles in {}", named(self.name)), Solid::Tiles(vec![bare]))
                }
                "" => (format!("value {bare}"), Solid::Values(vec![bare])),
                name => (format!("value {bare} {}", named(name)), Solid::Name(name.into())),
            };
            let part = Part {
                title,
                choice,
                id: (self.node, bare),
                labels: &labels,
                path: None,
                flips: Flips::of(number ^ bare),
                is_object: false,
                is_hidden: self.is_hidden && !is_solid,
            };
            brushes.insert(number, canvas.brush(kind, part)?);
        }
        for (corner, number) in self.cells() {
            let outline =
                Outline::rectangle((corner + self.offset) / cell, DVec2::splat(self.grid / cell));
            match brushes[&number] {
                Some(brush) if self.grid > cell => canvas.draw(&outline, brush)?,
                Some(brush) => canvas.fill(outline.bounds(), brush)?,
                None => {}
            }
        }
        Ok(())
    }
}

/// A field that holds two numbers.
pub(super) fn point(node: &Node, name: &str) -> Result<DVec2> {
    match node.numbers(name).take(3).collect::<Result<Vec<f64>, _>>()?[..] {
        [x, y] => Ok(dvec2(x, y)),
        _ => Err(damaged(format!("`{name}` is not two numbers"))),
    }
}
