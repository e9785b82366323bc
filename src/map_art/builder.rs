//! Collects a map's art layer by layer, for the map readers in `import`, and enforces the limits
//! that keep its memory and its drawing time bounded.
//!
//! An *instance* is a sprite placed at one position. *Map pixels* are those of the map's own art.

use std::collections::BTreeMap;
use std::sync::Arc;

use glam::{DVec2, IVec2};

use super::layer::{Instance, Layer, LayerRole, grid_range};
use super::sprite::{ImageRegion, Sprite, bounds};
use super::{MapArt, renderer, survey};
use crate::image::{Color, Image};
use crate::level::{Level, TextError, Tile};

/// Eight full layers of the largest level. Each instance takes about 25 bytes.
const MAX_INSTANCES: usize = 8 << 20;
/// Each sprite takes about 150 bytes.
const MAX_SPRITES: usize = 1 << 20;
/// A plane is a run of layers that scroll together. Each is composited in every frame.
const MAX_PLANES: usize = 32;
/// Parallax is clamped to plus or minus this, which keeps a layer's position within 32 bits.
const MAX_PARALLAX: f64 = 100.0;
/// What lies this many cells outside the level is never on screen, unless it has parallax.
const MARGIN_CELLS: i32 = 16;
/// Behind a map that has no colour of its own: a dark grey, on which black outlines show.
const DEFAULT_BACKGROUND: Color = Color([0x30, 0x30, 0x38, 0xFF]);

/// Gives the image at a path that a map names, or the reason why not. It may be one that other
/// levels share. Limiting the number and the size of images is this function's job.
pub type OpenImage<'a> = dyn FnMut(&str) -> Result<Arc<Image>, String> + 'a;

/// An index into a map's sprites.
pub type SpriteId = u32;

/// How a layer is shown.
#[derive(Clone, Copy)]
pub struct LayerStyle {
    /// The layer's position when the centre of the view is at the map's (0, 0).
    pub offset: DVec2,
    /// The layer is moved by this times the centre of the view. So at 0 it scrolls with the level,
    /// at 1 it is fixed to the screen, and below 0 it scrolls faster than the level.
    pub parallax: DVec2,
    /// Red, green, blue and opacity, from 0 to 1.
    pub tint: [f32; 4],
    pub role: LayerRole,
}

impl LayerStyle {
    pub const PLAIN: LayerStyle = LayerStyle {
        offset: DVec2::ZERO,
        parallax: DVec2::ZERO,
        tint: [1.0; 4],
        role: LayerRole::Ordinary,
    };
}

/// Positions are given to it as the map gives them. It makes them relative to the level, which may
/// be only a region of the map.
pub struct MapArtBuilder<'a> {
    /// The level's top-left corner in the map, in map pixels.
    origin: DVec2,
    /// In map pixels.
    cell_size: DVec2,
    /// In cells.
    level_size: IVec2,
    background: Color,
    open: &'a mut OpenImage<'a>,
    /// Those opened so far, by path.
    images: BTreeMap<String, Option<Arc<Image>>>,
    /// The first few reasons why a picture could not be read.
    missing: Vec<String>,
    sprites: Vec<Sprite>,
    layers: Vec<Layer>,
    /// Added to the position of each instance in the current layer.
    layer_offset: DVec2,
    instance_count: usize,
}

impl<'a> MapArtBuilder<'a> {
    /// For a level of `level_size` cells, whose top-left cell is the map's `first_cell`.
    pub fn new(
        first_cell: IVec2,
        level_size: IVec2,
        cell_size: DVec2,
        open: &'a mut OpenImage<'a>,
    ) -> MapArtBuilder<'a> {
        MapArtBuilder {
            origin: first_cell.as_dvec2() * cell_size,
            cell_size,
            level_size,
            background: DEFAULT_BACKGROUND,
            open,
            images: BTreeMap::new(),
            missing: Vec::new(),
            sprites: Vec::new(),
            layers: Vec::new(),
            layer_offset: DVec2::ZERO,
            instance_count: 0,
        }
    }

    /// `color` is the map's own background, if it has one.
    pub fn set_background(&mut self, color: Option<Color>) {
        self.background = color.unwrap_or(Color::CLEAR).over(DEFAULT_BACKGROUND);
    }

    /// The whole image at `path`. Its pixels of the colour `color_key` are not drawn.
    /// One that cannot be read is noted, and the art goes on without it.
    pub fn image(&mut self, path: &str, color_key: Option<Color>) -> Option<ImageRegion> {
        if !self.images.contains_key(path) {
            let image = (self.open)(path).and_then(|image| {
                let pixel_count = image.size.as_i64vec2().element_product();
                let is_whole =
                    image.size.min_element() > 0 && pixel_count == image.pixels.len() as i64;
                is_whole.then_some(image).ok_or("a picture's pixels do not match its size".into())
            });
            let image = image.map_err(|reason| self.note_missing(reason)).ok();
            self.images.insert(path.into(), image);
        }
        let color_key = color_key.unwrap_or(Color::CLEAR).premultiplied();
        Some(ImageRegion { color_key, ..ImageRegion::whole(self.images[path].clone()?) })
    }

    /// Notes the `reason` why a picture cannot be drawn.
    pub fn note_missing(&mut self, reason: String) {
        const MAX_REASONS: usize = 3;
        if self.missing.len() < MAX_REASONS && !self.missing.contains(&reason) {
            self.missing.push(reason);
        }
    }

    /// Stores `sprite`, so that [`MapArtBuilder::place`] can place it any number of times.
    pub fn add_sprite(&mut self, mut sprite: Sprite) -> Result<SpriteId, TextError> {
        if self.sprites.len() == MAX_SPRITES {
            return Err(over_limit(format!("more than {MAX_SPRITES} objects and kinds of tile")));
        }
        sprite.opacity = sprite.opacity.clamp(0.0, 1.0);
        self.sprites.push(sprite);
        Ok(self.sprites.len() as SpriteId - 1)
    }

    /// Begins a layer in front of those so far, and makes it the current one.
    pub fn begin_layer(&mut self, style: LayerStyle) {
        let limit = DVec2::splat(MAX_PARALLAX);
        let parallax = style.parallax.min(limit).max(-limit);
        let [red, green, blue, opacity] = style.tint.map(|channel| channel.clamp(0.0, 1.0));
        let tint = [red * opacity, green * opacity, blue * opacity, opacity];
        self.layer_offset = style.offset - self.origin + parallax * self.origin;
        self.layers.push(Layer::new(tint, parallax, style.role));
    }

    /// Whether a tile or object of the current layer belongs in the art, given the level's tile
    /// that it was imported as. One that moves or vanishes does not: its image would stay behind.
    /// Call this for each one: it also notes the layer that has the player's start, which helps to
    /// decide where the player is drawn among the layers.
    pub fn keeps(&mut self, imported_as: Option<Tile>) -> bool {
        if let (Some(Tile::Start), Some(layer)) = (imported_as, self.layers.last_mut()) {
            layer.has_start = true;
        }
        !imported_as.is_some_and(Tile::moves_or_vanishes)
    }

    /// Adds an instance of `sprite` to the current layer.
    pub fn place(
        &mut self,
        sprite: SpriteId,
        pos: DVec2,
        imported_as: Option<Tile>,
    ) -> Result<(), TextError> {
        let Some(layer) = self.layers.last_mut() else { return Ok(()) };
        let instance = Instance { pos: (pos + self.layer_offset).as_vec2(), sprite, imported_as };
        let transform = instance.transform(&self.sprites);
        let (first, last) = grid_range(bounds(transform), self.cell_size);
        let is_near_level = last.min_element() >= -MARGIN_CELLS
            && first.cmplt(self.level_size + MARGIN_CELLS).all();
        if transform.is_finite() && (is_near_level || layer.parallax != DVec2::ZERO) {
            layer.push(instance, &self.sprites, self.cell_size);
            self.instance_count += 1;
        }
        if self.instance_count > MAX_INSTANCES {
            return Err(over_limit(format!("more than {MAX_INSTANCES} tiles and objects to draw")));
        }
        Ok(())
    }

    /// Adds a sprite that has only one instance, and places it.
    pub fn place_once(
        &mut self,
        sprite: Sprite,
        pos: DVec2,
        imported_as: Option<Tile>,
    ) -> Result<(), TextError> {
        let sprite = self.add_sprite(sprite)?;
        self.place(sprite, pos, imported_as)
    }

    /// The art of `level`, or `None` if nothing was placed.
    pub fn finish(self, level: &Level) -> Result<Option<MapArt>, TextError> {
        let MapArtBuilder { cell_size, background, sprites, mut layers, missing, .. } = self;
        if self.instance_count == 0 {
            return missing.first().map_or(Ok(None), |reason| Err(TextError::new(reason, "")));
        }
        layers.retain(|layer| layer.has_start || !layer.instances.is_empty());
        // `drawn_by_game` marks the cells whose tiles the art does not show, so the game draws them.
        let survey::Survey { layers_behind_player, drawn_by_game } =
            survey::survey(level, cell_size, &layers, &sprites)?;
        if renderer::planes(&layers, layers_behind_player).len() > MAX_PLANES {
            return Err(over_limit(format!("layers scroll at more than {MAX_PLANES} depths")));
        }
        let columns = level.width();
        Ok(Some(MapArt {
            cell_size,
            background,
            sprites,
            layers,
            layers_behind_player,
            columns,
            drawn_by_game,
            missing,
        }))
    }
}

/// The error for art that would take too much time or memory. The level still opens without it.
pub(super) fn over_limit(message: impl AsRef<str>) -> TextError {
    TextError::new(message, "")
}
