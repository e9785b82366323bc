//! The level that is being played, kept in step with its files.

use glam::IVec2;
use snap8::level::{Level, Tile};
use snap8::sim::{Method, Status, World};

use super::Entry;
use crate::app::clock::Seconds;
use crate::app::view::ImportedArt;
use crate::content::source::{LevelSource, LoadedLevel};
use crate::platform::watcher::Watcher;
use crate::platform::{Error, Result, print_message};

const PLACEHOLDER: &str = "name: This level has a fault\n.......P........\n################";

pub struct LiveLevel {
    pub entry: Entry,
    /// The last version that could be read.
    pub loaded: LoadedLevel,
    /// That version at tick 0.
    pub start: World,
    pub total_coins: u32,
    /// Why the newest version cannot be read.
    pub error: Option<Error>,
    pub imported_art: Option<ImportedArt>,
    has_loaded: bool,
    watcher: Watcher,
}

impl LiveLevel {
    /// A level that cannot be read still gives one, with its `error`.
    pub fn new(entry: Entry, method: Method) -> LiveLevel {
        let level = Level::parse(PLACEHOLDER).expect("the placeholder is a level");
        let mut live = LiveLevel {
            start: World::new(level.clone()).with_method(method),
            loaded: level.into(),
            total_coins: 0,
            error: None,
            has_loaded: false,
            imported_art: None,
            watcher: Watcher::default(),
            entry,
        };
        // Watch before reading, or a save between the two would be missed.
        if let Entry::File(source) = &live.entry {
            live.watcher.follow(std::slice::from_ref(&source.path));
        }
        live.load();
        live
    }

    /// Itself, unless its level could not be read.
    pub fn checked(mut self) -> Result<LiveLevel> {
        self.error.take().map_or(Ok(self), Err)
    }

    /// Goes on with the same level from `entry`'s file, if that is another.
    pub fn follow_rename(&mut self, entry: &Entry) {
        if let (Entry::File(old), Entry::File(new)) = (&mut self.entry, entry)
            && old.path != new.path
        {
            // A project stays on the level that it was turned to. Text in a map's place has no options.
            let is_same_kind = old.path.extension() == new.path.extension();
            let options = if is_same_kind { &old.options } else { &new.options };
            *old = LevelSource { options: options.clone(), ..new.clone() };
            self.watcher.touch();
        }
    }

    fn load(&mut self) {
        let mut tried = Vec::new();
        let loaded = self.entry.load(&mut tried);
        self.watcher.follow(&tried);
        self.error = loaded.map(|loaded| self.take(loaded)).err();
    }

    fn take(&mut self, loaded: LoadedLevel) {
        self.start = World::new(loaded.level.clone()).with_method(self.start.method());
        self.total_coins = loaded.level.cells_of(Tile::Coin).count() as u32;
        self.imported_art = ImportedArt::of(&loaded);
        (self.loaded, self.has_loaded) = (loaded, true);
    }

    /// If a good save has come in, the world to go on in: the new level, with the player where
    /// they are in `old` if that spot is still free.
    pub fn reload(&mut self, now: Seconds, old: &World) -> Option<World> {
        if !self.watcher.poll(now) {
            return None;
        }
        let had_loaded = self.has_loaded;
        self.load();
        if let Some(error) = &self.error {
            print_message(error);
            return None;
        }
        let carried = carried_over(old, &self.start).filter(|_| had_loaded);
        Some(carried.unwrap_or_else(|| self.start.clone()))
    }

    pub fn title(&self) -> String {
        self.start.level().name().map_or_else(|| self.entry.id(), String::from)
    }
}

/// `new` with the player's feet where they are in `old`.
fn carried_over(old: &World, new: &World) -> Option<World> {
    let body = old.player().body;
    let pos = body.pos + (body.size - new.player().body.size) / IVec2::new(2, 1);
    new.restarted_at(pos).filter(|_| old.status() == Status::Playing)
}

#[cfg(test)]
mod tests {
    use snap8::sim::Buttons;

    use super::*;

    #[test]
    fn a_save_keeps_the_player_put_and_a_broken_one_keeps_the_old_level() {
        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&file, "P.....\n######").unwrap();
        let source = LevelSource { path: file.path().into(), ..LevelSource::default() };
        let mut live = LiveLevel::new(Entry::File(source), Method::Exact);
        let mut world = live.start.clone();
        (0..20).for_each(|_| drop(world.step(Buttons::RIGHT)));
        let mut now = 0.0;
        let mut save = |live: &mut LiveLevel, text: &str| {
            std::fs::write(&file, text).unwrap();
            now += 1.0;
            live.reload(now, &world).or_else(|| live.reload(now + 0.5, &world))
        };

        let longer = save(&mut live, "P......\n#######").unwrap();
        assert_eq!((longer.level().width(), longer.player().body), (7, world.player().body));

        assert!(save(&mut live, "P.?\n###").is_none());
        assert!(live.error.as_ref().unwrap().to_string().contains(":1:3"));
        assert_eq!(live.start.level().width(), 7);

        let walled = save(&mut live, "P#######\n########").unwrap();
        assert_eq!((walled.player(), live.error.is_none()), (live.start.player(), true));
    }
}
