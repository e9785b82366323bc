//! Hot reloading of the level that is being played. When its files change it is loaded again, and
//! the player stays where they were. If the new version has an error, the old one stays in play.

use glam::IVec2;
use snap8::level::{KeyValues, Level, TextError, Tile};
use snap8::sim::{Method, Status, World};

use super::PlaylistEntry;
use crate::app::clock::Seconds;
use crate::app::view::ImportedArt;
use crate::content::source::{LevelSource, LoadedLevel};
use crate::platform::watcher::Watcher;
use crate::platform::{Error, Result, print_message};

/// The level that is played when no version of the real one has loaded.
const PLACEHOLDER: &str = "name: This level has a fault\n.......P........\n################";

pub struct LiveLevel {
    pub entry: PlaylistEntry,
    /// The last version that could be read.
    pub loaded: LoadedLevel,
    /// Header keys that are being tried over those of `loaded`, and are in no file.
    pub trial: KeyValues,
    /// Set whenever the files have been read, for the play screen to clear.
    pub is_newly_loaded: bool,
    /// The world of `loaded` with the trial, at tick 0.
    pub start: World,
    pub total_coins: u32,
    pub has_goal: bool,
    /// Why the newest version cannot be read.
    pub error: Option<Error>,
    /// Whether that version is a cart or map that lacks only the meanings of its tiles.
    pub is_refused_map: bool,
    /// Whether the next reload puts the player at the start, which may have been moved.
    pub restarts_on_reload: bool,
    pub imported_art: Option<ImportedArt>,
    /// False while `loaded` is the placeholder.
    has_loaded: bool,
    watcher: Watcher,
}

impl LiveLevel {
    /// Loads the level. If that fails, `error` is set and the placeholder is played.
    pub fn new(entry: PlaylistEntry, method: Method) -> LiveLevel {
        let level = Level::parse(PLACEHOLDER).expect("the placeholder is a level");
        let mut live_level = LiveLevel {
            start: World::new(level.clone()).with_method(method),
            loaded: level.into(),
            trial: KeyValues::default(),
            is_newly_loaded: false,
            total_coins: 0,
            has_goal: false,
            error: None,
            is_refused_map: false,
            restarts_on_reload: false,
            has_loaded: false,
            imported_art: None,
            watcher: Watcher::default(),
            entry,
        };
        // Watch before reading, or a save between the two would be missed.
        if let PlaylistEntry::File(source) = &live_level.entry {
            live_level.watcher.watch(std::slice::from_ref(&source.path));
        }
        live_level.load();
        live_level
    }

    /// Another level, with the same method and trial.
    pub fn followed_by(&self, entry: PlaylistEntry) -> LiveLevel {
        let mut next = LiveLevel::new(entry, self.start.method());
        next.trial = self.trial.clone();
        next.apply_trial();
        next
    }

    /// Tries other keys. If the level cannot take them, nothing changes.
    pub fn set_trial(&mut self, trial: KeyValues) -> Result<(), TextError> {
        let mut level = self.loaded.level.clone();
        trial.iter().try_for_each(|(key, value)| level.set(key, value))?;
        let start = World::new(level).with_method(self.start.method());
        // A playtest may start elsewhere than the level does.
        self.start = start.restarted_at(self.start.player().body.pos).unwrap_or(start);
        self.trial = trial;
        Ok(())
    }

    /// Gives a level that has just been read the trial. One whose own keys rule that out is played
    /// as it is, and the trial waits for the next.
    fn apply_trial(&mut self) {
        if self.trial != KeyValues::default() {
            let _ = self.set_trial(self.trial.clone());
        }
    }

    /// Whether the trial makes it play otherwise than its files say.
    pub fn is_retuned(&self) -> bool {
        self.start.level().tuning() != self.loaded.level.tuning()
    }

    /// Reads the files after the program itself has changed them, so that no reload follows.
    pub fn load_now(&mut self) {
        self.watcher = Watcher::default();
        self.load();
    }

    /// Turns a failure to load into an `Err`.
    pub fn checked(mut self) -> Result<LiveLevel> {
        self.error.take().map_or(Ok(self), Err)
    }

    /// If `entry` names another file than the present one, reloads the level from there.
    pub fn follow_rename(&mut self, entry: &PlaylistEntry) {
        if let (PlaylistEntry::File(old), PlaylistEntry::File(new)) = (&mut self.entry, entry)
            && old.path != new.path
        {
            // A renamed LDtk project keeps the options that say which of its levels is open. A text
            // level that replaces a map must not take the map's options.
            let is_same_kind = old.path.extension() == new.path.extension();
            let options = if is_same_kind { &old.options } else { &new.options };
            *old = LevelSource { options: options.clone(), ..new.clone() };
            self.watcher.mark_changed();
        }
    }

    fn load(&mut self) {
        let mut files_to_watch = Vec::new();
        let loaded = self.entry.load(&mut files_to_watch);
        self.watcher.watch(&files_to_watch);
        self.error = loaded.map(|loaded| self.set_loaded(loaded)).err();
        self.is_refused_map = self.error.is_some()
            && matches!(&self.entry, PlaylistEntry::File(source) if source.needs_meanings());
    }

    fn set_loaded(&mut self, loaded: LoadedLevel) {
        self.start = World::new(loaded.level.clone()).with_method(self.start.method());
        self.total_coins = loaded.level.cells_of(Tile::Coin).count() as u32;
        self.has_goal = loaded.level.cells_of(Tile::Goal).next().is_some();
        self.imported_art = ImportedArt::of(&loaded);
        (self.loaded, self.has_loaded) = (loaded, true);
        self.is_newly_loaded = true;
        self.apply_trial();
    }

    /// Reloads the level if its files have changed. On success, returns the world to continue in:
    /// the new level, with the player where they are in `old` if that spot is still free.
    pub fn reload(&mut self, now: Seconds, old: &World) -> Option<World> {
        if !self.watcher.poll(now) {
            return None;
        }
        let stays_put = !std::mem::take(&mut self.restarts_on_reload) && self.has_loaded;
        self.load();
        if let Some(error) = &self.error {
            print_message(error);
            return None;
        }
        let carried = carried_over(old, &self.start).filter(|_| stays_put);
        Some(carried.unwrap_or_else(|| self.start.clone()))
    }

    pub fn title(&self) -> String {
        self.start.level().name().map_or_else(|| self.entry.id(), String::from)
    }
}

/// `new`, with the player's feet where they are in `old`. `None` if that spot is blocked, or the
/// player has died or won.
pub fn carried_over(old: &World, new: &World) -> Option<World> {
    let body = old.player().body;
    let pos = body.pos + (body.size - new.player().body.size) / IVec2::new(2, 1);
    new.restarted_at(pos).filter(|_| old.status() == Status::Playing)
}

#[cfg(test)]
mod tests {
    use snap8::sim::Buttons;

    use super::*;

    #[test]
    fn a_trial_feel_lets_play_go_on_in_mid_air_and_goes_along_to_the_next_level() {
        let entry = |text| PlaylistEntry::InMemory(Box::new(Level::parse(text).unwrap()));
        let mut live_level = LiveLevel::new(entry("Po.........\n###########"), Method::Exact);
        let mut world = live_level.start.clone();
        (0..15).for_each(|_| drop(world.step(Buttons::RIGHT)));
        (0..5).for_each(|_| drop(world.step(Buttons::RIGHT | Buttons::JUMP)));
        let mut trial = KeyValues::default();
        trial.insert("jump-height", "40").unwrap();
        live_level.set_trial(trial).unwrap();

        let retuned = world.retuned_as(&live_level.start).unwrap();
        assert_eq!((retuned.player(), retuned.coins()), (world.player(), 1));
        assert_eq!(retuned.level().get("jump-height").unwrap(), "40");
        assert_eq!(live_level.start, World::new(retuned.level().clone()));

        let mut next = live_level.followed_by(entry("..P\n###"));
        assert!(next.is_retuned() && world.retuned_as(&next.start).is_none());
        next.set_trial(KeyValues::default()).unwrap();
        assert_eq!(next.start, World::new(next.loaded.level.clone()));
    }

    #[test]
    fn a_save_keeps_the_player_put_and_a_broken_one_keeps_the_old_level() {
        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&file, "P.....\n######").unwrap();
        let source = LevelSource { path: file.path().into(), ..LevelSource::default() };
        let mut live_level = LiveLevel::new(PlaylistEntry::File(source), Method::Exact);
        let mut world = live_level.start.clone();
        (0..20).for_each(|_| drop(world.step(Buttons::RIGHT)));
        let mut now = 0.0;
        let mut save = |live_level: &mut LiveLevel, text: &str| {
            std::fs::write(&file, text).unwrap();
            now += 1.0;
            live_level.reload(now, &world).or_else(|| live_level.reload(now + 0.5, &world))
        };

        let longer = save(&mut live_level, "P......\n#######").unwrap();
        assert_eq!((longer.level().width(), longer.player().body), (7, world.player().body));

        assert!(save(&mut live_level, "P.?\n###").is_none());
        assert!(live_level.error.as_ref().unwrap().to_string().contains(":1:3"));
        assert_eq!(live_level.start.level().width(), 7);

        let walled = save(&mut live_level, "P#######\n########").unwrap();
        assert_eq!(
            (walled.player(), live_level.error.is_none()),
            (live_level.start.player(), true)
        );
    }
}
