//! The screen without a window: clicks go in, and the side file and the level are checked.

use std::fs;
use std::path::PathBuf;

use glam::{IVec2, ivec2};
use macroquad::input::MouseButton;
use snap8::collide::Cell;
use snap8::edit::CellRect;
use snap8::level::Tile;
use snap8::sim::Buttons;

use super::state::{Action, State};
use super::{input, panels, picture, wording};
use crate::app::context::{Destination, Next};
use crate::app::gfx::{Color, Rect, begin_frame, screenshot};
use crate::app::input::InputEvent;
use crate::app::ui::TEST_WINDOW_SIZES;
use crate::content::side_file::path_for;
use crate::content::source::LevelSource;

/// A floor of sprites 1 and 2, which have flag 3 and no other, and sprite 3 on top of it.
const CART: &str = "pico-8 cartridge\n__gff__\n000808\n__map__\n00\n00\n0000000003\n010101020202\n";

/// A Tiled map with these layers of global IDs.
fn tiled(width: usize, layers: &[(&str, Vec<u32>)]) -> String {
    let layer = |(name, ids): &(&str, Vec<u32>)| {
        let ids = Vec::from_iter(ids.iter().map(u32::to_string)).join(",");
        format!("<layer name='{name}'><data encoding='csv'>{ids}</data></layer>")
    };
    let (height, layers) = (layers[0].1.len() / width, String::from_iter(layers.iter().map(layer)));
    format!("<map width='{width}' height='{height}' tilewidth='32' tileheight='32'>{layers}</map>")
}

struct Maker {
    state: State,
    side_file: PathBuf,
    _folder: tempfile::TempDir,
}

impl Maker {
    fn open(name: &str, map: &str) -> Maker {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join(name);
        fs::write(&path, map).unwrap();
        let side_file = path_for(&path);
        let mut state = State::new(LevelSource { path, ..LevelSource::default() });
        state.set_window(ivec2(960, 640), 1);
        Maker { state, side_file, _folder: folder }
    }

    fn click(&mut self, at: IVec2) -> Next {
        input::handle(&mut self.state, InputEvent::MouseDown(MouseButton::Left, at.as_vec2()));
        input::handle(&mut self.state, InputEvent::MouseUp(MouseButton::Left))
    }

    fn square(&self, x: i32, y: i32) -> Rect {
        self.state.camera.rect_of(CellRect::between(Cell::new(x, y), Cell::new(x, y)))
    }

    fn click_cell(&mut self, x: i32, y: i32) {
        self.click(self.square(x, y).pos + 1);
    }

    /// Clicks the widget that asks for `action`.
    #[track_caller]
    fn press(&mut self, action: Action) -> Next {
        let mut widgets = panels::all(&self.state, None).into_iter().flat_map(|it| it.widgets);
        let area = widgets.find(|it| it.action == Some(action)).expect("it has a widget").area;
        self.click((area.pos + area.size / 2) * self.state.scale)
    }

    fn put(&mut self, tile: Tile, x: i32, y: i32) {
        self.press(Action::Place(tile));
        self.click_cell(x, y);
    }

    fn cells(&self, tile: Tile) -> Vec<(i32, i32)> {
        self.state.map.level().unwrap().cells_of(tile).map(|cell| (cell.x, cell.y)).collect()
    }

    fn saved(&self) -> String {
        fs::read_to_string(&self.side_file).unwrap_or_default()
    }

    fn save_by_hand(&mut self, text: &str) {
        fs::write(&self.side_file, text).unwrap();
        [1.0, 2.0].into_iter().for_each(|now| self.state.reload_if_changed(now));
    }

    fn verdict(&mut self) -> String {
        let analysis = &mut self.state.solver_view.analysis;
        while analysis.level_query().is_none_or(|it| it.route().is_none()) && analysis.step() {}
        wording::verdict(&self.state).0
    }
}

/// Six cells of ground under two rows of air.
fn meadow() -> Maker {
    Maker::open("a.tmx", &tiled(6, &[("Ground", [vec![0; 12], vec![1; 6]].concat())]))
}

#[test]
fn a_carts_lower_rows_are_a_click_away() {
    // Rows 32 to 63 of the map are stored as rows 64 to 127 of the sprites.
    let lower = format!("{CART}__gfx__\n{}40\n", "00\n".repeat(64));
    let mut maker = Maker::open("cave.p8", &lower);
    maker.press(Action::AddLowerRows);
    assert_eq!(maker.saved(), "region = \"0,0,128,64\"\n");
    assert_eq!(maker.state.map.kinds_at(Cell::new(0, 32)).len(), 1);
    maker.press(Action::Undo);
    assert_eq!(maker.state.map.size(), ivec2(128, 32));
}

#[test]
fn a_refused_cart_is_finishable_after_five_clicks() {
    let mut maker = Maker::open("cave.p8", CART);
    assert!(maker.state.map.source.needs_meanings());
    assert!(wording::verdict(&maker.state).0.contains("nothing solid"));
    maker.click_cell(0, 3);
    maker.press(Action::Scope(1));
    maker.press(Action::Give(Tile::Solid));
    assert_eq!((maker.cells(Tile::Solid).len(), &*maker.verdict()), (6, "There is no goal yet"));
    maker.click_cell(4, 2);
    maker.press(Action::Give(Tile::Goal));
    assert!(maker.verdict().contains("finishable"));
    assert_eq!(maker.saved(), "[tile]\nsolid = \"flag:3\"\ngoal = \"tiles:3\"\n");
    assert_eq!(fs::read_to_string(&maker.state.map.source.path).unwrap(), CART);

    (0..60).for_each(|_| maker.state.tick(Buttons::RIGHT));
    assert_eq!(maker.state.message.as_deref(), Some("The goal is reached"));
}

#[test]
fn the_start_and_the_goal_go_on_top_of_the_ground_and_move_when_put_again() {
    let mut maker = meadow();
    maker.put(Tile::Goal, 5, 2);
    maker.put(Tile::Goal, 4, 0);
    maker.put(Tile::Start, 2, 2);
    maker.put(Tile::Start, 1, 1);
    assert_eq!([maker.cells(Tile::Start), maker.cells(Tile::Goal)], [[(1, 1)], [(4, 0)]]);
    maker.put(Tile::Goal, 1, 1);
    assert!(maker.state.message.is_some() && maker.cells(Tile::Goal) == [(4, 0)]);
    (0..3).for_each(|_| _ = maker.press(Action::Undo));
    assert_eq!(maker.saved(), "[tile]\ngoal = \"cell:5,1\"\n");
    maker.press(Action::Redo);
    assert_eq!(maker.cells(Tile::Goal), [(4, 0)]);
}

#[test]
fn clicks_go_through_the_kinds_on_a_cell_and_a_meaning_can_be_for_a_layer_or_one_cell() {
    let layers =
        [("Ground", vec![0, 0, 0, 0, 1, 1, 1, 1]), ("Stuff", vec![0, 5, 6, 6, 0, 0, 0, 7])];
    let mut maker = Maker::open("a.tmx", &tiled(4, &layers));
    let picked = [(); 3].map(|()| {
        maker.click_cell(3, 1);
        maker.state.scope().unwrap().to_string()
    });
    assert_eq!(picked, ["tiles:7@Stuff", "tiles:1@Ground", "tiles:7@Stuff"]);
    maker.click_cell(2, 0);
    let mut coins_with = |scope| {
        maker.press(Action::Scope(scope));
        maker.press(Action::Give(Tile::Coin));
        let coins = maker.cells(Tile::Coin).len();
        maker.press(Action::Reset);
        assert_eq!(maker.cells(Tile::Coin), []);
        coins
    };
    assert_eq!([0, 1, 2].map(&mut coins_with), [2, 3, 1]);
}

#[test]
fn a_click_on_a_coin_picks_it_before_the_scenery_in_front() {
    let layers = [
        ("Ground", vec![0, 0, 0, 1, 1, 1]),
        ("Coins", vec![0, 0, 2, 0, 0, 0]),
        ("Mist", vec![3, 3, 3, 0, 0, 0]),
    ];
    let mut maker = Maker::open("a.tmx", &tiled(3, &layers));
    maker.click_cell(2, 0);
    assert_eq!(maker.state.scope().unwrap().to_string(), "tiles:2@Coins");
}

#[test]
fn a_long_map_is_shown_as_large_as_it_fits() {
    for width in [90, 110, 128] {
        let ground = [vec![0; width], vec![1; width]].concat();
        let mut maker = Maker::open("a.tmx", &tiled(width, &[("Ground", ground)]));
        let (area, last) = (maker.state.map_area(), width as i32 - 1);
        let shown = maker.state.camera.rect_of(maker.state.all_cells());
        assert!(shown.intersection(area) == shown && shown.size.x > area.size.x * 4 / 5, "{width}");
        maker.put(Tile::Goal, last, 1);
        assert_eq!(maker.cells(Tile::Goal), [(last, 0)]);
    }
}

#[test]
fn what_is_typed_in_the_side_file_meanwhile_is_followed_and_never_undone() {
    let mut maker = meadow();
    maker.put(Tile::Goal, 5, 1);
    let typed = "# mine\n[tile]\ncoin = 'cell:3,1' # shiny\n";
    // The watcher has not seen this yet.
    fs::write(&maker.side_file, typed).unwrap();
    maker.press(Action::Undo);
    assert_eq!((&*maker.saved(), maker.cells(Tile::Coin)), (typed, vec![(3, 1)]));
    maker.put(Tile::Goal, 4, 1);
    assert_eq!(maker.saved(), format!("{typed}goal = \"cell:4,1\"\n"));

    maker.save_by_hand("oops");
    assert!(wording::verdict(&maker.state).0.contains("a.tmx.toml"));
    maker.put(Tile::Start, 2, 1);
    assert_eq!((&*maker.saved(), maker.state.map.kinds().len()), ("oops", 1));
}

#[test]
fn changes_that_cannot_be_saved_still_play_and_leaving_warns_once() {
    let mut maker = meadow();
    maker.state.can_go_back = true;
    maker.save_by_hand("# mine\n");
    let writable = fs::metadata(&maker.side_file).unwrap().permissions();
    let mut read_only = writable.clone();
    read_only.set_readonly(true);
    fs::set_permissions(&maker.side_file, read_only).unwrap();
    maker.put(Tile::Goal, 5, 1);
    assert!(wording::tip(&maker.state, None).0.starts_with("Not saved"));
    let Next::Push(Destination::MapTest(source)) = maker.press(Action::Play) else { panic!() };
    assert_eq!(source.level().unwrap().tile(Cell::new(5, 1)), Tile::Goal);
    assert!(matches!(maker.press(Action::Leave), Next::Stay));
    assert_eq!(maker.saved(), "# mine\n");

    fs::set_permissions(&maker.side_file, writable).unwrap();
    assert!(matches!(maker.press(Action::Leave), Next::Back));
    assert!(maker.saved().contains("cell:5,1"));
}

#[test]
fn a_fit_is_kept_in_the_side_file_as_one_step() {
    let row = |y| (0..7).map(move |x| u32::from(y == 5 || y > 0 && x > 3));
    let mut maker = Maker::open("a.tmx", &tiled(7, &[("Ground", (0..6).flat_map(row).collect())]));
    maker.put(Tile::Start, 0, 4);
    maker.put(Tile::Goal, 6, 0);
    let before = maker.saved();
    assert!(maker.verdict().starts_with("impossible"));
    maker.press(Action::Fit);
    assert!(maker.verdict().starts_with("Found"));
    maker.press(Action::Fit);
    assert!(maker.saved().starts_with("jump-height") && maker.verdict().contains("finishable"));
    maker.press(Action::Undo);
    assert_eq!(maker.saved(), before);
}

#[test]
fn each_level_of_a_project_has_a_goal_of_its_own() {
    let level = |name| {
        format!(
            r#"{{"identifier": "{name}", "pxWid": 24, "pxHei": 16, "layerInstances": [{{
            "__identifier": "Walls", "__type": "IntGrid", "__gridSize": 8, "__cWid": 3, "__cHei": 2,
            "intGridCsv": [0,0,0,1,1,1]}}]}}"#
        )
    };
    let project = format!(r#"{{"defs": {{}}, "levels": [{}, {}]}}"#, level("A"), level("B"));
    let mut maker = Maker::open("a.ldtk", &project);
    maker.put(Tile::Goal, 2, 0);
    maker.press(Action::ToggleLevels);
    maker.press(Action::OpenLevel(1));
    assert_eq!(maker.cells(Tile::Goal), []);
    maker.put(Tile::Goal, 1, 0);
    assert_eq!(maker.saved(), "[tile]\ngoal = [\"cell:2,0@A\", \"cell:1,0@B\"]\n");
}

#[test]
fn hundreds_of_kinds_and_the_whole_palette_are_within_reach_in_any_window() {
    let map = tiled(20, &[("Ground", [vec![0; 20], (1..=300).collect()].concat())]);
    let mut maker = Maker::open("a.tmx", &map);
    for (size, scale) in TEST_WINDOW_SIZES.into_iter().zip([1, 1, 1, 1, 1, 3, 2]) {
        begin_frame(size * scale, scale as f32);
        maker.state.set_window(size * scale, scale);
        maker.state.perform(Action::Deselect);
        (0..300).for_each(|_| _ = maker.state.perform(Action::TurnPage(1)));
        maker.press(Action::Select(299));
        let window = Rect { pos: IVec2::ZERO, size };
        let widgets =
            Vec::from_iter(panels::all(&maker.state, None).into_iter().flat_map(|it| it.widgets));
        for (index, widget) in widgets.iter().enumerate() {
            assert_eq!(widget.area.intersection(window), widget.area, "{size}");
            assert!(widgets[..index].iter().all(|it| !it.area.overlaps(widget.area)), "{size}");
        }
        let is_meaning = |action| matches!(action, Some(Action::Give(_)));
        assert_eq!(widgets.iter().filter(|it| is_meaning(it.action)).count(), Tile::ALL.len());

        picture::draw(&maker.state, 0.0);
        let (image, lit) = (screenshot(), maker.square(19, 15));
        assert!(maker.state.map_area().contains(lit.pos), "{size}");
        assert_eq!(image.pixel(lit.pos + scale / 2), Color::Yellow, "{size}");
    }
}

#[test]
fn a_drag_pans_the_map_and_selects_nothing() {
    let mut maker = meadow();
    let from = maker.square(1, 2).pos;
    for event in [
        InputEvent::MouseDown(MouseButton::Left, from.as_vec2()),
        InputEvent::MouseMoved((from + 30).as_vec2()),
        InputEvent::MouseUp(MouseButton::Left),
    ] {
        input::handle(&mut maker.state, event);
    }
    assert_eq!((maker.square(1, 2).pos, maker.state.scope()), (from + 30, None));
    assert_eq!(input::KEYS.shadowed_actions(), []);
}
