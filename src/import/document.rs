//! A file that is parsed once, however many levels are made from it.

#[cfg(feature = "import")]
use std::cell::OnceCell;
use std::rc::Rc;

use super::node::{Budget, Node};
#[cfg(feature = "import")]
use super::{Format, art, cart, detect, files::Files, json, ldtk, tiled, wording::damaged, xml};
use super::{ImportedWithArt, Options, Result};
use crate::level::TextError;
#[cfg(feature = "import")]
use crate::level::decode;
use crate::map_art::OpenImage;

/// Gives a file that a map refers to, by the path that [`Open`](super::Open) gets, or the reason
/// why it cannot be read. It may be one that was parsed before. If not, the [`Budget`] is for
/// [`Document::parse`], whose error is the inner one.
pub type OpenDocument<'a> =
    dyn FnMut(&str, Budget) -> Result<Result<Rc<Document>, TextError>, String> + 'a;

/// A parsed cart, map, project, tileset, template or LDtk level file.
pub struct Document {
    /// The tree of an XML or JSON file. A cart's is empty.
    pub(super) root: Rc<Node>,
    /// The bytes of a cart.
    pub(super) cart: Option<Vec<u8>>,
    /// How much of an import's limits it takes.
    pub(super) cost: Budget,
    /// The index of an LDtk project's levels, made when it is first needed.
    #[cfg(feature = "import")]
    levels: OnceCell<Result<ldtk::Levels>>,
}

impl Document {
    /// Roughly how many bytes of memory it holds.
    pub fn memory(&self) -> usize {
        self.cost.memory()
    }
}

#[cfg(feature = "import")]
impl Document {
    /// Parses a file, within what is left of `budget`. An import's main file has the default one.
    pub fn parse(bytes: &[u8], budget: Budget) -> Result<Document, TextError> {
        let (format, mut after) = (detect(bytes), budget);
        let mut size = bytes.len();
        // In an older encoding, a byte outside ASCII may be three once it is decoded.
        if format != Some(Format::Png) && str::from_utf8(bytes).is_err() {
            size += 2 * bytes.iter().filter(|byte| !byte.is_ascii()).count();
        }
        after.count_bytes(size)?;
        let (root, cart) = match format {
            Some(Format::Xml) => (xml::parse(&decode(bytes), &mut after)?, None),
            Some(Format::Json) => (json::parse(&decode(bytes), &mut after)?, None),
            Some(Format::Cart | Format::Png) => (Node::default(), Some(bytes.into())),
            None => return Err(damaged(super::files::NOT_A_MAP_FILE)),
        };
        Ok(Document { root: root.into(), cart, cost: after.since(budget), levels: OnceCell::new() })
    }

    fn project(&self) -> Option<&Result<ldtk::Levels>> {
        let index = || self.levels.get_or_init(|| ldtk::Levels::of(&self.root));
        ldtk::is_ldtk(&self.root).then(index)
    }

    /// An LDtk project's levels, each by a name that picks it alone as [`Options::level`].
    /// Empty for any other file.
    pub fn levels(&self) -> Rc<[String]> {
        match self.project() {
            Some(Ok(levels)) => levels.names.clone(),
            _ => Rc::default(),
        }
    }

    /// Makes a level, as [`read_with_art`](super::read_with_art) does, in a time that does not
    /// depend on how many others there are. So it leaves their names to [`Document::levels`].
    pub fn import(
        &self,
        options: &Options,
        open: &mut OpenDocument,
        pictures: Option<&mut OpenImage>,
    ) -> Result<ImportedWithArt, TextError> {
        if let Some(bytes) = &self.cart {
            return match detect(bytes) {
                Some(Format::Png) => Ok((cart::read_png(bytes, options)?, None)),
                _ => Ok((cart::read_text(&decode(bytes), options)?, None)),
            };
        }
        let (root, mut files) = (&self.root, Files::new(open, self.cost));
        let (imported, layout) = match self.project() {
            Some(Ok(levels)) => ldtk::read(root, levels, options, &mut files)?,
            Some(Err(error)) => return Err(error.clone()),
            None => tiled::read(root, options, &mut files)?,
        };
        let art = pictures.and_then(|pictures| {
            let art = art::read(root, &layout, &imported.level, &mut files, pictures);
            art.map_err(|error| error.message().to_string()).transpose()
        });
        Ok((imported, art))
    }
}

#[cfg(not(feature = "import"))]
impl Document {
    /// Refuses every file: this build has no readers.
    pub fn parse(_: &[u8], _: Budget) -> Result<Document, TextError> {
        let help = "build snap8 with its `import` feature, which is on by default";
        Err(TextError::new("this build reads only text levels, not carts or maps", help))
    }

    /// Never called, since this build can parse no document.
    pub fn levels(&self) -> Rc<[String]> {
        Rc::default()
    }

    /// Never called, since this build can parse no document.
    pub fn import(
        &self,
        _: &Options,
        _: &mut OpenDocument,
        _: Option<&mut OpenImage>,
    ) -> Result<ImportedWithArt, TextError> {
        unreachable!("`Document::parse` refuses every file")
    }
}
