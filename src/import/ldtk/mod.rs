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
//! 5. On request, `kinds` lists what the level holds.
//!
//! A value that only the art needs is kept as a `Result`, so that a bad one loses the art but
//! leaves the level playable.

mod art;
mod definitions;
mod entity;
mod kinds;
mod level;
mod level_index;
mod place;
mod solid_layers;

use std::rc::Rc;

use glam::DVec2;

use super::builder::{KindListBuilder, LevelBuilder};
use super::messages::{backquoted, error_in, shortened};
use super::parse::{Files, Node, resolve_path};
use super::polygon::cell_at;
use super::{Document, ImportedWithArt, KindList, Options, Region, Result, Selector};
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

/// Imports the level that the options name, or else the first that is not empty.
pub(super) fn import(
    project: &Document,
    levels: &LevelIndex,
    options: &Options,
    files: &mut Files,
    open_image: Option<&mut OpenImage>,
) -> Result<ImportedWithArt> {
    with_level(project, levels, options, files, |level, index| {
        let (mut builder, solid, cell_size) = place(level, &levels.names[index], options)?;
        let mut imported = builder.finish(solid, &level.fields)?;
        if imported.level.name().is_none() {
            let name = levels.node(&project.root, index).text("identifier");
            imported.level.set("name", &shortened(name))?;
        }
        let (name, count) = (backquoted(&levels.names[index]), levels.names.len());
        let why =
            if index > 0 && options.level.is_none() { ", the first that is not empty" } else { "" };
        imported.summary =
            format!("level {name} ({} of {count}{why}); {}", index + 1, imported.summary);
        imported.index = index;
        let art = open_image.and_then(|open| {
            super::art::build(
                &imported.level,
                builder.region,
                DVec2::splat(cell_size),
                open,
                |art| art::add_layers(art, level, &builder.imported_as, &builder.turns),
            )
        });
        Ok((imported, art))
    })
}

/// Lists the kinds in the level that [`import`] would take.
pub(super) fn kinds(
    project: &Document,
    levels: &LevelIndex,
    options: &Options,
    files: &mut Files,
    open_image: &mut OpenImage,
) -> Result<KindList> {
    with_level(project, levels, options, files, |level, index| {
        let (builder, solid, cell_size) = place(level, &levels.names[index], options)?;
        let mut list = KindListBuilder::new(builder, solid);
        super::art::with_images(open_image, |images| {
            kinds::add_layers(&mut list, level, cell_size, options, images)
        })?;
        Ok(list.finish())
    })
}

/// Reads the level that is wanted, and calls `then` with it and its index.
fn with_level<T>(
    project: &Document,
    levels: &LevelIndex,
    options: &Options,
    files: &mut Files,
    then: impl FnOnce(&LdtkLevel, usize) -> Result<T>,
) -> Result<T> {
    let syntax = "layer:NAME, values:A,B, tiles:A,B, name:NAME, property:NAME, any, cell:X,Y";
    options.expect_selectors("an LDtk project", syntax, &|it| !matches!(it, Selector::Flag(_)))?;
    let mut index = options.level.as_deref().map_or(Ok(0), |name| levels.find(name))?;
    loop {
        // A project may list only a stub of the level, with the path of a file that holds the rest.
        let listed = levels.node(&project.root, index);
        let path =
            listed.field("externalRelPath").filter(|_| listed.child("layerInstances").is_none());
        let file = path.map(|path| open_level_file(path, files)).transpose()?;
        let node = file.as_ref().map_or(listed, |file| &file.root);

        let title = format!("level {}", backquoted(&levels.names[index]));
        let in_level = |error| levels.suggest_others(error_in(&title, &error), options, index);
        let definitions = project.definitions(options).map_err(in_level)?;
        let level = LdtkLevel::read(node, &definitions, options).map_err(in_level)?;
        if options.level.is_some() || !level.is_empty() || index + 1 == levels.names.len() {
            return then(&level, index).map_err(in_level);
        }
        index += 1;
    }
}

fn open_level_file(path: &str, files: &mut Files) -> Result<Rc<Document>> {
    files.read(&resolve_path("", path)?)?.map_err(|reason| {
        let message = format!("cannot read the level file {}: {reason}", backquoted(path));
        TextError::new(message, "keep a project's folder of levels beside its .ldtk file")
    })
}

/// Hands the level to a builder. It also returns the summary's words for what is solid or the
/// reason why nothing is, and the side of a cell in pixels.
fn place<'a>(
    level: &LdtkLevel,
    name: &str,
    options: &'a Options,
) -> Result<(LevelBuilder<'a>, Result<String>, f64)> {
    let chosen = solid_layers::choose(&level.layers, options.solid.as_ref());
    let solid_layers = chosen.as_deref().unwrap_or_default();
    let cell_size = solid_layers::cell_size(&level.layers, solid_layers)?;
    let size = cell_at((level.size.clone()? / cell_size).ceil());
    let mut builder = LevelBuilder::new(Region::new(0, 0, size.x, size.y), options.region, options);
    builder.level_name = Some(name.into());
    let titles = place::place_layers(&mut builder, &level.layers, solid_layers, cell_size)?;
    let solid = match chosen {
        Err(error) if !builder.has_mapped_ground() => Err(error),
        _ => place::describe_solid(&builder, &level.layers, &titles),
    };
    Ok((builder, solid, cell_size))
}
