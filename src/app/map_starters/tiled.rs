//! The Tiled project that `snap8 new --with` copies: a tileset whose classes are the tiles' names,
//! and a map. The tileset has a *variant* of a tile for each way that it looks among neighbours.

use std::fmt::Write;

use snap8::level::{Key, Level, Setting, Thing, Tile};

use super::tileset::{self, COLUMNS, SKY};
use super::{is_terrain, settings, things};
use crate::app::gfx::CELL;

const XML: &str = r#"<?xml version="1.0" encoding="UTF-8"?>"#;

fn properties(indent: &str, all: impl Iterator<Item = (&'static str, String)>) -> String {
    let lines: String = all
        .map(|(name, value)| {
            // Tiled then offers to pick the line that is the path.
            let kind = if name == "path" { r#" type="object""# } else { "" };
            format!("{indent} <property name=\"{name}\"{kind} value=\"{value}\"/>\n")
        })
        .collect();
    if lines.is_empty() {
        lines
    } else {
        format!("{indent}<properties>\n{lines}{indent}</properties>\n")
    }
}

pub fn tileset() -> String {
    let (size, mut variants) = (tileset::size(), tileset::variants());
    let count = size.y / CELL * COLUMNS;
    let mut text = format!(
        "{XML}\n<tileset version=\"1.8\" name=\"snap8\" tilewidth=\"{CELL}\" tileheight=\"{CELL}\" \
         tilecount=\"{count}\" columns=\"{COLUMNS}\">\n \
         <image source=\"snap8.png\" width=\"{}\" height=\"{}\"/>\n",
        size.x, size.y
    );
    variants.sort_by_key(|variant| variant.id);
    for variant in variants {
        let unset = |setting| if setting == Setting::Path { "0".into() } else { String::new() };
        let own = properties("  ", settings(variant.tile).map(|it| (it.name(), unset(it))));
        let rest = if own.is_empty() { "/>".into() } else { format!(">\n{own} </tile>") };
        writeln!(text, " <tile id=\"{}\" type=\"{}\"{rest}", variant.id, variant.tile.name())
            .unwrap();
    }
    text + "</tileset>\n"
}

pub fn map(level: &Level) -> String {
    let (width, height, variants) = (level.width(), level.height(), tileset::variants());
    let gid = |(cell, tile): (_, Tile)| {
        let variant = tileset::variant_at(level, cell).filter(|_| is_terrain(tile));
        variant.map_or(0, |index| variants[index].id + 1).to_string()
    };
    let gids: Vec<_> = level.cells().map(gid).collect();
    let rows: Vec<_> = gids.chunks(width as usize).map(|row| row.join(",")).collect();
    let (rows, (objects, next)) = (rows.join(",\n"), objects(level));
    let value = |key: Key| level.get(key.name()).ok().filter(|value| *value != key.default_value());
    let keys = Key::all().filter(|key| key.name() != "format");
    let keys = properties(" ", keys.map(|key| (key.name(), value(key).unwrap_or_default())));
    format!(
        r#"{XML}
<map version="1.8" orientation="orthogonal" renderorder="right-down" width="{width}" height="{height}" tilewidth="{CELL}" tileheight="{CELL}" infinite="0" backgroundcolor="{SKY}" nextlayerid="3" nextobjectid="{next}">
{keys} <tileset firstgid="1" source="snap8.tsx"/>
 <layer id="1" name="Terrain" width="{width}" height="{height}">
  <data encoding="csv">
{rows}
</data>
 </layer>
 <objectgroup id="2" name="Things">
{objects} </objectgroup>
</map>
"#
    )
}

/// The XML of the level's things, and the next free object id.
fn objects(level: &Level) -> (String, i32) {
    let (mut text, mut id) = (String::new(), 1);
    for (cell, columns) in things(level) {
        let thing = level.thing(cell).cloned().unwrap_or(Thing::from(level.tile(cell)));
        let own = [
            ("direction", thing.direction.map(|direction| direction.name().into())),
            ("path", thing.has(Setting::Path).then(|| (id + 1).to_string())),
            ("text", thing.has(Setting::Text).then(|| thing.text.clone())),
        ];
        let own =
            properties("   ", own.into_iter().filter_map(|(name, value)| Some((name, value?))));
        let rest = if own.is_empty() { "/>".into() } else { format!(">\n{own}  </object>") };
        let (gid, x, y, width) =
            (tileset::id_of(thing.tile) + 1, cell.x * CELL, (cell.y + 1) * CELL, columns * CELL);
        writeln!(text, r#"  <object id="{id}" gid="{gid}" x="{x}" y="{y}" width="{width}" height="{CELL}"{rest}"#).unwrap();
        id += 1;
        if thing.has(Setting::Path) {
            let point = |at: &snap8::collide::Cell| {
                format!("{},{}", (at.x - cell.x) * CELL, (at.y - cell.y) * CELL)
            };
            let points = thing.corners(cell).iter().map(point).collect::<Vec<_>>().join(" ");
            let (x, y) = (x + CELL / 2, y - CELL / 2);
            writeln!(text, r#"  <object id="{id}" x="{x}" y="{y}">"#).unwrap();
            writeln!(text, "   <polyline points=\"{points}\"/>\n  </object>").unwrap();
            id += 1;
        }
    }
    (text, id)
}
