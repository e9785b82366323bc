//! A file that is parsed once, however many levels are made from it. The program keeps these in a
//! cache, so that a game's levels share their LDtk project, tilesets and templates.

use std::cell::{OnceCell, RefCell};
use std::rc::Rc;

use glam::DVec2;

use super::ldtk::{self, Definitions, LevelIndex};
use super::messages::damaged;
use super::parse::{Files, NOT_A_MAP_FILE, Node, json, xml};
use super::tiled::{self, Tileset};
use super::{
    Format, ImportedWithArt, KindList, LimitUsage, OpenDocument, Options, Result, cart, detect,
};
use crate::level::{TextError, decode};
use crate::map_art::OpenImage;

/// A parsed cart, map, project, tileset, template or LDtk level file.
#[derive(Default)]
pub struct Document {
    /// The tree of an XML or JSON file. A cart's is empty.
    pub(super) root: Node,
    /// The bytes of a cart.
    pub(super) cart: Option<Vec<u8>>,
    /// How much it takes of an import's limits on bytes and on parsed values.
    pub(super) usage: LimitUsage,
    // What levels share is read from the tree when the first of them needs it.
    level_index: OnceCell<Result<LevelIndex>>,
    definitions: Memo<Options, Definitions>,
    tileset: Memo<(Options, DVec2), Tileset>,
}

impl Document {
    /// Parses a file, if it fits in what `usage` leaves of the limits. For an import's main file,
    /// pass the default.
    pub fn parse(bytes: &[u8], usage: LimitUsage) -> Result<Document, TextError> {
        let (format, mut total) = (detect(bytes), usage);
        let mut size = bytes.len();
        // In Windows-1252 or UTF-16, a byte outside ASCII may become three bytes of UTF-8.
        if format != Some(Format::Png) && str::from_utf8(bytes).is_err() {
            size += 2 * bytes.iter().filter(|byte| !byte.is_ascii()).count();
        }
        total.count_bytes(size)?;
        let (root, cart) = match format {
            Some(Format::Xml) => (xml::parse(&decode(bytes), &mut total)?, None),
            Some(Format::Json) => (json::parse(&decode(bytes), &mut total)?, None),
            Some(Format::Cart | Format::Png) => (Node::default(), Some(bytes.into())),
            None => return Err(damaged(NOT_A_MAP_FILE)),
        };
        Ok(Document { root, cart, usage: total.since(usage), ..Document::default() })
    }

    /// Roughly how many bytes of memory it holds.
    pub fn memory(&self) -> usize {
        self.usage.memory() + Definitions::tag_memory(&self.root)
    }

    /// An LDtk project's levels, each by a name that picks it alone as [`Options::level`].
    /// Empty for any other file.
    pub fn levels(&self) -> Rc<[String]> {
        match self.level_index() {
            Some(Ok(index)) => index.names.clone(),
            _ => Rc::default(),
        }
    }

    /// Makes a level, as [`read_with_art`](super::read_with_art) does. So that its time does not
    /// depend on how many other levels there are, it leaves their names to [`Document::levels`].
    pub fn import(
        &self,
        options: &Options,
        open: &mut OpenDocument,
        open_image: Option<&mut OpenImage>,
    ) -> Result<ImportedWithArt, TextError> {
        if let Some(bytes) = &self.cart {
            return Ok((cart::import(bytes, options)?, None));
        }
        let mut files = Files::new(open, self.usage);
        match self.level_index() {
            Some(Ok(index)) => ldtk::import(self, index, options, &mut files, open_image),
            Some(Err(error)) => Err(error.clone()),
            None => tiled::import(&self.root, options, &mut files, open_image),
        }
    }

    /// Lists the kinds of tile, value and object in the level that [`Document::import`] would make,
    /// even if it would refuse that level. A kind whose image cannot be opened has no picture.
    pub fn kinds(
        &self,
        options: &Options,
        open: &mut OpenDocument,
        open_image: &mut OpenImage,
    ) -> Result<KindList, TextError> {
        if let Some(bytes) = &self.cart {
            return cart::kinds(bytes, options);
        }
        let mut files = Files::new(open, self.usage);
        match self.level_index() {
            Some(Ok(index)) => ldtk::kinds(self, index, options, &mut files, open_image),
            Some(Err(error)) => Err(error.clone()),
            None => tiled::kinds(&self.root, options, &mut files, open_image),
        }
    }

    /// `None` unless this is one of LDtk's files.
    fn level_index(&self) -> Option<&Result<LevelIndex>> {
        let index = || self.level_index.get_or_init(|| LevelIndex::read(&self.root));
        ldtk::is_ldtk(&self.root).then(index)
    }

    /// The definitions in this LDtk project.
    pub(super) fn definitions(&self, options: &Options) -> Result<Rc<Definitions>> {
        self.definitions
            .get(selectors_of(options), |options| Definitions::read(&self.root, options))
    }

    /// This file as a tileset of a Tiled map whose cells are `cell_size` pixels.
    pub(super) fn tileset(&self, cell_size: DVec2, options: &Options) -> Result<Rc<Tileset>> {
        self.tileset.get((selectors_of(options), cell_size), |(options, cell_size)| {
            Tileset::read(&self.root, *cell_size, options)
        })
    }
}

/// Only the *selectors*: the options that say which parts of a map are solid, or are which tiles.
/// Most of a game's levels have them in common.
fn selectors_of(options: &Options) -> Options {
    Options { solid: options.solid.clone(), tiles: options.tiles.clone(), ..Options::default() }
}

/// Remembers the value that was made for the latest key.
#[derive(Default)]
struct Memo<K, V>(RefCell<Option<(K, Rc<V>)>>);

impl<K: PartialEq, V> Memo<K, V> {
    fn get(&self, key: K, make: impl FnOnce(&K) -> Result<V>) -> Result<Rc<V>> {
        if let Some((latest, value)) = &*self.0.borrow()
            && *latest == key
        {
            return Ok(value.clone());
        }
        let value = Rc::new(make(&key)?);
        self.0.replace(Some((key, value.clone())));
        Ok(value)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn levels_share_a_tileset_and_definitions_unless_their_selectors_differ() {
        let parse = |text: &str| Document::parse(text.as_bytes(), LimitUsage::default()).unwrap();
        let (tileset, project) = (parse("<tileset/>"), parse(r#"{"defs": {}}"#));
        let is_shared = |other: &Options| {
            let both = [&Options::default(), other];
            let [a, b] = both.map(|options| tileset.tileset(DVec2::ONE, options).unwrap());
            let [c, d] = both.map(|options| project.definitions(options).unwrap());
            [Rc::ptr_eq(&a, &b), Rc::ptr_eq(&c, &d)]
        };
        let level = Options { level: Some("Cave".into()), ..Options::default() };
        let solid = Options { solid: "any".parse().ok(), ..Options::default() };
        let tile = Options { tiles: vec!["goal=name:Door".parse().unwrap()], ..Options::default() };
        assert_eq!([&level, &solid, &tile].map(is_shared), [[true; 2], [false; 2], [false; 2]]);
    }
}
