//! The LDtk project that `snap8 new --with` copies: an IntGrid value or an entity for each tile,
//! and a field for each key of a level's header.
//!
//! `assets/ldtk-blanks.json` has a template for each kind of JSON object, with the many fields that
//! LDtk requires and snap8 ignores.

use serde_json::{Value, json};
use snap8::collide::Cell;
use snap8::level::{Direction, Key, Level, Setting, Thing, Tile};

use super::tileset::{self, Neighbor, SIDES, SKY};
use super::{is_terrain, settings, things, tiles};
use crate::app::gfx::CELL;

/// Every definition has a uid of its own. The hundreds keep the kinds apart.
const TILESET: usize = 1;
const TERRAIN: usize = 2;
const THINGS: usize = 3;
const LEVEL: usize = 4;
const RULE_GROUP: usize = 5;
const RULES: usize = 100;
const KEYS: usize = 300;
/// An entity's uid is followed by those of its fields, and then that of its directions.
const ENTITIES: usize = 500;
const UIDS_PER_ENTITY: usize = 10;
/// The group of the IntGrid values that join up, and how a rule's pattern names it.
const GROUND: i32 = 1;
const ANY_GROUND: i32 = (GROUND + 1) * 1000;

/// The template for this `kind` of object, with `fields` added.
fn from_template(kind: &str, mut fields: Value) -> Value {
    let mut blanks: Value =
        serde_json::from_str(include_str!("../../../assets/ldtk-blanks.json")).unwrap();
    let mut object = blanks[kind].take();
    object.as_object_mut().unwrap().append(fields.as_object_mut().unwrap());
    object
}

/// `moving platform` gives `Moving_platform`, which LDtk accepts as a name.
fn identifier(name: &str) -> String {
    name[..1].to_uppercase() + &name[1..].replace([' ', '-'], "_")
}

/// An instance id, which LDtk requires to look like a UUID.
fn iid(number: usize) -> String {
    format!("5a9b0000-0000-4000-8000-{number:012}")
}

fn uid(tile: Tile) -> usize {
    ENTITIES + UIDS_PER_ENTITY * tile as usize
}

fn icon(tile: Tile) -> Value {
    let corner = tileset::corner(tileset::id_of(tile));
    json!({"tilesetUid": TILESET, "x": corner.x, "y": corner.y, "w": CELL, "h": CELL})
}

/// A field's definition. LDtk names its type twice: once for importers, and once for its own use.
fn field(name: &str, uid: usize, doc: &str, [shown, kind]: [&str; 2]) -> Value {
    let is_path = kind == "F_Point";
    from_template(
        "field",
        json!({
            "identifier": name.replace('-', "_"), "uid": uid, "doc": doc, "__type": shown, "type": kind,
            "isArray": is_path, "canBeNull": !is_path,
            "editorDisplayMode": if is_path { "PointPath" } else { "NameAndValue" },
        }),
    )
}

fn setting_field(tile: Tile, setting: Setting) -> Value {
    let directions = [
        format!("LocalEnum.{}_direction", identifier(tile.name())),
        format!("F_Enum({})", uid(tile) + UIDS_PER_ENTITY - 1),
    ];
    let kind = match setting {
        Setting::Speed => ["Float", "F_Float"],
        Setting::Ticks | Setting::Phase | Setting::Channel => ["Int", "F_Int"],
        Setting::Direction => [&*directions[0], &directions[1]],
        Setting::Path => ["Array<Point>", "F_Point"],
        _ => ["String", "F_String"],
    };
    field(setting.name(), uid(tile) + 1 + setting as usize, setting.about(), kind)
}

fn key_fields() -> impl Iterator<Item = (Key, Value)> {
    Key::all().filter(|key| key.name() != "format").zip(KEYS..).map(|(key, uid)| {
        let kind = match key.range() {
            Some(_) if key.is_whole() => ["Int", "F_Int"],
            Some(_) => ["Float", "F_Float"],
            None => ["String", "F_String"],
        };
        let default = Some(key.default_value()).filter(|value| !value.is_empty());
        let doc = key.about().to_owned()
            + &default.map(|it| format!(" Default: {it}.")).unwrap_or_default();
        (key, field(key.name(), uid, &doc, kind))
    })
}

/// A field's `value`, and the `texts` in which LDtk stores it for its own use.
fn instance(field: &Value, value: Value, texts: Vec<String>) -> Value {
    let real: Value =
        texts.iter().map(|text| json!({"id": "V_String", "params": [text]})).collect();
    json!({"__identifier": field["identifier"], "__type": field["__type"], "defUid": field["uid"],
        "__value": value, "__tile": null, "realEditorValues": real})
}

fn text_instance(field: &Value, text: Option<String>) -> Value {
    instance(field, json!(text), text.into_iter().collect())
}

fn definitions() -> Value {
    let entities = || tiles().filter(|&tile| !is_terrain(tile));
    let entity = |tile: Tile| {
        from_template(
            "entity",
            json!({
                "identifier": identifier(tile.name()), "uid": uid(tile), "doc": tile.about(), "tileRect": icon(tile),
                "resizableX": matches!(tile, Tile::Platform | Tile::Lift) || !(tile.spawns_entity() || tile.moves_or_vanishes()),
                "resizableY": matches!(tile, Tile::Door | Tile::Goal),
                "maxCount": u8::from(tile == Tile::Start),
                "fieldDefs": settings(tile).map(|setting| setting_field(tile, setting)).collect::<Value>(),
            }),
        )
    };
    let direction = |direction: Direction| json!({"id": identifier(direction.name()), "color": 0x29ADFF, "tileRect": null});
    let directions = |tile: Tile| {
        json!({
            "identifier": identifier(tile.name()) + "_direction", "uid": uid(tile) + UIDS_PER_ENTITY - 1, "tags": [],
            "values": tile.directions().into_iter().map(direction).collect::<Value>(),
        })
    };
    let value = |tile: Tile| {
        json!({
            "value": tile as u8, "identifier": identifier(tile.name()), "color": "#AB5236", "tile": icon(tile),
            "groupUid": if tileset::is_ground(tile) { GROUND } else { 0 },
        })
    };
    let size = tileset::size();
    json!({
        "layers": [
            from_template("layer", json!({"identifier": "Things", "uid": THINGS, "__type": "Entities", "type": "Entities"})),
            from_template("layer", json!({
                "identifier": "Terrain", "uid": TERRAIN, "__type": "IntGrid", "type": "IntGrid", "tilesetDefUid": TILESET,
                "intGridValues": tiles().filter(|&tile| is_terrain(tile)).map(value).collect::<Value>(),
                "intGridValuesGroups": [{"uid": GROUND, "identifier": "Ground", "color": null}],
                "autoRuleGroups": [from_template("rules", json!({"uid": RULE_GROUP, "rules": rules()}))],
            })),
        ],
        "entities": entities().map(entity).collect::<Value>(),
        "enums": entities().filter(|&tile| settings(tile).any(|it| it == Setting::Direction)).map(directions).collect::<Value>(),
        "externalEnums": [],
        "levelFields": key_fields().map(|(_, field)| field).collect::<Value>(),
        "tilesets": [from_template("tileset", json!({"uid": TILESET, "pxWid": size.x, "pxHei": size.y, "__cWid": size.x / CELL, "__cHei": size.y / CELL}))],
    })
}

/// An auto-layer rule for each variant, which is a tile's picture for one set of neighbours. A rule
/// is a 3x3 pattern of IntGrid values.
fn rules() -> Value {
    let variants = tileset::variants()
        .into_iter()
        .zip(RULES..)
        .filter(|(variant, _)| is_terrain(variant.tile));
    let rules = variants.map(|(variant, uid)| {
        let mut pattern = [0; 9];
        pattern[4] = variant.tile as i32;
        for (neighbor, (x, y)) in variant.neighbors.into_iter().zip(SIDES) {
            pattern[(4 + x + 3 * y) as usize] = match neighbor {
                Neighbor::Anything => 0,
                Neighbor::Ground => ANY_GROUND,
                Neighbor::NotGround => -ANY_GROUND,
                Neighbor::Same => variant.tile as i32,
            };
        }
        from_template("rule", json!({"uid": uid, "pattern": pattern, "tileRectsIds": [[variant.id]], "outOfBoundsValue": Tile::Solid as u8}))
    });
    rules.collect()
}

fn entity(level: &Level, cell: Cell, cells: i32, number: usize) -> Value {
    let thing = level.thing(cell).cloned().unwrap_or(Thing::from(level.tile(cell)));
    let fields = settings(thing.tile).map(|setting| {
        let (field, corners) = (setting_field(thing.tile, setting), &thing.corners(cell)[1..]);
        match setting {
            Setting::Path => {
                let points = corners.iter().map(|at| json!({"cx": at.x, "cy": at.y})).collect();
                instance(
                    &field,
                    points,
                    corners.iter().map(|at| format!("{},{}", at.x, at.y)).collect(),
                )
            }
            Setting::Direction => {
                text_instance(&field, thing.direction.map(|direction| identifier(direction.name())))
            }
            Setting::Text => text_instance(&field, Some(thing.text.clone())),
            _ => text_instance(&field, None),
        }
    });
    json!({
        "__identifier": identifier(thing.tile.name()), "defUid": uid(thing.tile), "iid": iid(number),
        "__grid": [cell.x, cell.y], "px": [cell.x * CELL, cell.y * CELL], "__pivot": [0, 0],
        "width": cells * CELL, "height": CELL, "__tags": [], "__tile": icon(thing.tile), "__smartColor": "#FFF1E8",
        "fieldInstances": fields.collect::<Value>(),
    })
}

fn layers(level: &Level) -> Value {
    let variants = tileset::variants();
    let tile = |((cell, tile), index): ((Cell, Tile), usize)| {
        let variant = tileset::variant_at(level, cell).filter(|_| is_terrain(tile))?;
        let (id, src) = (variants[variant].id, tileset::corner(variants[variant].id));
        Some(
            json!({"px": [cell.x * CELL, cell.y * CELL], "src": [src.x, src.y], "f": 0, "t": id, "d": [RULES + variant, index], "a": 1}),
        )
    };
    // The entities' instance ids only have to differ from the project's, the level's and the
    // layers', which are all below `RULES`.
    let entities = things(level)
        .zip(RULES..)
        .map(|((cell, cells), number)| entity(level, cell, cells, number));
    let values = level.cells().map(|(_, tile)| if is_terrain(tile) { tile as u8 } else { 0 });
    let (width, height) = (level.width(), level.height());
    json!([
        from_template(
            "layerInstance",
            json!({
                "__identifier": "Things", "__type": "Entities", "layerDefUid": THINGS, "iid": iid(THINGS), "levelId": LEVEL,
                "__cWid": width, "__cHei": height, "entityInstances": entities.collect::<Value>(),
            })
        ),
        from_template(
            "layerInstance",
            json!({
                "__identifier": "Terrain", "__type": "IntGrid", "layerDefUid": TERRAIN, "iid": iid(TERRAIN), "levelId": LEVEL,
                "__cWid": width, "__cHei": height, "__tilesetDefUid": TILESET, "__tilesetRelPath": "snap8.png",
                "intGridCsv": values.collect::<Value>(),
                "autoLayerTiles": level.cells().zip(0..).filter_map(tile).collect::<Value>(),
            })
        ),
    ])
}

pub fn project(level: &Level) -> String {
    let value = |key: Key| level.get(key.name()).ok().filter(|value| *value != key.default_value());
    let level = from_template(
        "level",
        json!({
            "uid": LEVEL, "iid": iid(LEVEL), "pxWid": level.width() * CELL, "pxHei": level.height() * CELL, "__bgColor": SKY,
            "fieldInstances": key_fields().map(|(key, field)| text_instance(&field, value(key))).collect::<Value>(),
            "layerInstances": layers(level),
        }),
    );
    let project = from_template(
        "project",
        json!({
            "iid": iid(0), "dummyWorldIid": iid(1), "nextUid": ENTITIES + UIDS_PER_ENTITY * Tile::ALL.len(),
            "defaultLevelBgColor": SKY, "defs": definitions(), "levels": [level],
        }),
    );
    // One object to a line, to keep diffs small.
    project.to_string().replace("},{", "},\n{") + "\n"
}
