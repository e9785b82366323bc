//! Gathers the parts of a map into a [`KindList`], once the level builder has decided what each is.

use std::collections::BTreeMap;

use glam::ivec2;

use super::{LevelBuilder, PartKey};
use crate::collide::Cell;
use crate::import::{Kind, KindList, Region, Result, Selector};
use crate::level::Tile;

pub struct KindListBuilder<'a> {
    level: LevelBuilder<'a>,
    pub kinds: Vec<Kind>,
    /// The index in `kinds` of each, by its selector's text in lower case.
    indices: BTreeMap<String, usize>,
    refusal: Option<String>,
}

impl<'a> KindListBuilder<'a> {
    /// Finishes `level`, which has all of its parts. `solid` is as [`LevelBuilder::finish`] takes it.
    pub fn new(mut level: LevelBuilder<'a>, solid: Result<String>) -> KindListBuilder<'a> {
        let refusal = level.finish(solid, &[]).err().map(|error| error.message().into());
        // Listing the cells has a limit of its own.
        level.work = 0;
        KindListBuilder { level, kinds: Vec::new(), indices: BTreeMap::new(), refusal }
    }

    /// The cells of the map that are the level.
    pub fn region(&self) -> Region {
        self.level.region
    }

    /// Adds a part to the kind that `selector` picks, and returns that kind's index.
    pub fn add_part(&mut self, key: PartKey, selector: Selector, name: &str) -> usize {
        let text = selector.to_string().to_lowercase();
        let index = *self.indices.entry(text).or_insert(self.kinds.len());
        if index == self.kinds.len() {
            let groups = match &selector {
                Selector::InLayer(_, layer) => vec![Selector::Any.in_layer(layer)],
                _ => Vec::new(),
            };
            let (name, (count, taken_for, cells, picture)) = (name.into(), Default::default());
            self.kinds.push(Kind { selector, groups, name, count, taken_for, cells, picture });
        }
        let tile = self.level.imported_as.get(&key).copied().unwrap_or(Tile::Air);
        if !self.kinds[index].taken_for.contains(&tile) {
            self.kinds[index].taken_for.push(tile);
        }
        index
    }

    /// Counts one tile or object of the kind at `index`, if the `area` under it is in the level.
    pub fn add_instance(&mut self, index: usize, area: Region) -> Result<()> {
        let (region, kind) = (self.level.region, &mut self.kinds[index]);
        let Some(area) = area.intersection(region) else { return Ok(()) };
        kind.count += 1;
        kind.cells.extend(area.cells().map(|cell| cell.offset(-region.left, -region.top)));
        self.level.count_work((area.width() * area.height()) as usize)
    }

    pub fn finish(self) -> KindList {
        let KindListBuilder {
            level: LevelBuilder { region, level_name, .. },
            mut kinds,
            refusal,
            ..
        } = self;
        kinds.retain(|kind| kind.count > 0);
        for kind in &mut kinds {
            kind.cells.sort_by_key(|cell| (cell.y, cell.x));
            kind.cells.dedup();
        }
        let (origin, size) =
            (Cell::new(region.left, region.top), ivec2(region.width(), region.height()));
        KindList { kinds, origin, size, level: level_name, refusal }
    }
}
