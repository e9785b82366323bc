//! Imports one level of an LDtk project.
//!
//! The level is read once, into an [`LdtkLevel`], from which both snap8's level and the art are
//! made.
//!
//! 1. Once for a project: `level_index` (its levels' names) and `definitions` (its layers, tilesets
//!    and entities).
//! 2. Reading a level: `level` (its layers) and `entity`.
//! 3. snap8's level: `solid_layers` decides what is solid, and `place` hands the parts to the
//!    builder.
//! 4. The art: `art`.
//!
//! A value that only the art needs is kept as a `Result`, so that a bad one loses the art but
//! leaves the level playable.

mod art;
mod definitions;
mod entity;
mod level;
mod level_index;
mod place;
mod solid_layers;

use std::rc::Rc;

use glam::DVec2;

use super::builder::LevelBuilder;
use super::messages::{backquoted, error_in, shortened};
use super::parse::{Files, Node, resolve_path};
use super::polygon::cell_at;
use super::{Document, ImportedWithArt, Options, Region, Result, Selector};
use crate::level::TextError;
use crate::map_art::OpenImage;
pub(super) use definitions::Definitions;
use level::LdtkLevel;
pub(super) use level_index::LevelIndex;

/// Whether `root` is the root of a project, or of one level's own file.
pub(super) fn is_ldtk(root: &Node) -> bool {
    ["defs", "__header__", "layerInstances"].iter().any(|tag| root.child(tag).is_some())
        || root.field("jsonVersion").is_some()
}

/// Imports the level that the options name, or else the first.
pub(super) fn import(
    project: &Document,
    levels: &LevelIndex,
    options: &Options,
    files: &mut Files,
    open_image: Option<&mut OpenImage>,
) -> Result<ImportedWithArt> {
    let syntax = "layer:NAME, values:A,B, tiles:A,B, name:NAME, property:NAME, any";
    options.expect_selectors("an LDtk project", syntax, &|it| !matches!(it, Selector::Flag(_)))?;
    let index = options.level.as_deref().map_or(Ok(0), |name| levels.find(name))?;
    // A project may list only a stub of the level, with the path of a file that holds the rest.
    let listed = levels.node(&project.root, index);
    let path = listed.field("externalRelPath").filter(|_| listed.child("layerInstances").is_none());
    let file = path.map(|path| open_level_file(path, files)).transpose()?;
    let node = file.as_ref().map_or(listed, |file| &file.root);

    let title = format!("level {}", backquoted(&levels.names[index]));
    let (mut imported, art) = project
        .definitions(options)
        .and_then(|definitions| {
            let level = LdtkLevel::read(node, &definitions, options)?;
            import_level(&level, listed.text("identifier"), options, open_image)
        })
        .map_err(|error| levels.suggest_others(error_in(&title, &error), options))?;
    let count = levels.names.len();
    imported.summary = format!("{title} ({} of {count}); {}", index + 1, imported.summary);
    imported.index = index;
    Ok((imported, art))
}

fn open_level_file(path: &str, files: &mut Files) -> Result<Rc<Document>> {
    files.read(&resolve_path("", path)?)?.map_err(|reason| {
        let message = format!("cannot read the level file {}: {reason}", backquoted(path));
        TextError::new(message, "keep a project's folder of levels beside its .ldtk file")
    })
}

fn import_level(
    level: &LdtkLevel,
    name: &str,
    options: &Options,
    open_image: Option<&mut OpenImage>,
) -> Result<ImportedWithArt> {
    let solid = solid_layers::choose(&level.layers, options.solid.as_ref())?;
    let cell_size = solid_layers::cell_size(&level.layers, &solid)?;
    let size = cell_at((level.size.clone()? / cell_size).ceil());
    let mut builder =
        LevelBuilder::new(Region::new(0, 0, size.x, size.y), options.region, options)?;
    let solid_description = place::place_layers(&mut builder, &level.layers, &solid, cell_size)?;
    let mut imported = builder.finish(&solid_description, &level.fields)?;
    if imported.level.name().is_none() {
        imported.level.set("name", &shortened(name))?;
    }

    let art = open_image.and_then(|open| {
        super::art::build(&imported.level, builder.region, DVec2::splat(cell_size), open, |art| {
            art::add_layers(art, level, &builder.imported_as)
        })
    });
    Ok((imported, art))
}
