//! Tests that a map's art is read and drawn as its own editor shows it. The helpers here spell
//! images with one letter to a pixel.

mod ldtk;
mod rasterizer;
mod sharing;
mod tiled;

use std::sync::Arc;

use glam::{IVec2, ivec2};
use snap8::image::{Color, Image};
use snap8::import::{self, Imported};
use snap8::map_art::{MapArt, MapRenderer, MapView, Pass};

type Rgba = [u8; 4];
type RawImage = (IVec2, Vec<Rgba>);

/// The colours that letters stand for. `.` is what lies behind a map with no colour of its own.
const COLORS: [(char, Rgba); 8] = [
    ('r', [255, 0, 0, 255]),
    ('g', [0, 255, 0, 255]),
    ('b', [0, 0, 255, 255]),
    ('y', [255, 255, 0, 255]),
    ('w', [255; 4]),
    ('k', [0, 0, 0, 255]),
    ('-', [0; 4]),
    ('.', [0x30, 0x30, 0x38, 255]),
];

/// The image that a name such as `rg_by.png` spells, with `_` between its rows.
fn spelt(path: &str) -> Result<RawImage, String> {
    let rows: Vec<_> =
        path.rsplit('/').next().unwrap().trim_end_matches(".png").split('_').collect();
    let color = |letter| COLORS.iter().find(|pair| pair.0 == letter).map(|pair| pair.1);
    let pixels = rows.concat().chars().map(color).collect::<Option<_>>();
    Ok((ivec2(rows[0].len() as i32, rows.len() as i32), pixels.ok_or(format!("no {path}"))?))
}

fn read(
    text: &str,
    words: &str,
    files: crate::Files,
) -> (Imported, Option<Result<MapArt, String>>) {
    let mut open = |path: &str| {
        let file = files.iter().find(|(name, _)| *name == path);
        file.map(|(_, text)| text.as_bytes().to_vec()).ok_or("no such file".into())
    };
    let options = crate::options(words);
    import::read_with_art(text.as_bytes(), &options, &mut open, Some(&mut spelt)).unwrap()
}

#[track_caller]
fn art(text: &str, words: &str) -> Arc<MapArt> {
    Arc::new(read(text, words, &[]).1.unwrap().unwrap())
}

/// A [`MapView`], with the size of the image to draw it in.
#[derive(Clone, Copy, Debug)]
struct TestView {
    corner: IVec2,
    size: IVec2,
    cell_size: i32,
    time_ms: u64,
}

/// A view from the level's corner, with cells of 2 px, as most of these maps have.
fn view(width: i32, height: i32) -> TestView {
    TestView { corner: IVec2::ZERO, size: ivec2(width, height), cell_size: 2, time_ms: 0 }
}

fn rendered(renderer: &mut MapRenderer, view: TestView, passes: &[Pass]) -> Vec<Rgba> {
    let TestView { corner, size, cell_size, time_ms } = view;
    let (view, mut image) =
        (MapView { corner, cell_size, time_ms }, Image::filled(size, Color::CLEAR));
    passes.iter().for_each(|&pass| renderer.render(view, pass, &mut image));
    image.pixels.iter().map(|color| color.0).collect()
}

const BOTH_PASSES: &[Pass] = &[Pass::BehindPlayer, Pass::InFrontOfPlayer];

/// A view as letters, with a space between its rows.
fn letters(art: &Arc<MapArt>, view: TestView, passes: &[Pass]) -> String {
    let letter = |pixel: &Rgba| COLORS.iter().find(|pair| pair.1 == *pixel).map_or('?', |it| it.0);
    let pixels = rendered(&mut MapRenderer::new(art.clone()), view, passes);
    let rows = pixels.chunks(view.size.x as usize).map(|row| row.iter().map(letter).collect());
    rows.collect::<Vec<String>>().join(" ")
}

/// A Tiled map of 2 px cells. Its tiles are: 1 of four colours, 2 white, 3 blue and 4 yellow.
fn map(width: usize, height: usize, attributes: &str, inside: &str) -> String {
    format!(
        "<map width='{width}' height='{height}' tilewidth='2' tileheight='2' {attributes}>
         <tileset firstgid='1' tilewidth='2' tileheight='2'>
         <image source='rgwwbbyy_bywwbbyy.png'/></tileset>{inside}</map>"
    )
}

fn layer(attributes: &str, gids: &str) -> String {
    format!("<layer {attributes}><data encoding='csv'>{gids}</data></layer>")
}
