//! Stands in for `document` in a build without the `import` feature.

use std::convert::Infallible;
use std::rc::Rc;

use super::{ImportedWithArt, KindList, LimitUsage, OpenDocument, Options};
use crate::level::TextError;
use crate::map_art::OpenImage;

/// A parsed file, of which this build can make none.
pub struct Document(Infallible);

impl Document {
    /// Refuses every file, and says what the build lacks.
    pub fn parse(_: &[u8], _: LimitUsage) -> Result<Document, TextError> {
        let help = "build snap8 with its `import` feature, which is on by default";
        Err(TextError::new("this build reads only text levels, not carts or maps", help))
    }

    pub fn memory(&self) -> usize {
        match self.0 {}
    }

    pub fn levels(&self) -> Rc<[String]> {
        match self.0 {}
    }

    pub fn kinds(
        &self,
        _: &Options,
        _: &mut OpenDocument,
        _: &mut OpenImage,
    ) -> Result<KindList, TextError> {
        match self.0 {}
    }

    pub fn import(
        &self,
        _: &Options,
        _: &mut OpenDocument,
        _: Option<&mut OpenImage>,
    ) -> Result<ImportedWithArt, TextError> {
        match self.0 {}
    }
}
