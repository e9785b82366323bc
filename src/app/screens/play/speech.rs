//! What the game says to the player, in bubbles inside the picture. A sign speaks from where it
//! stands. The *card* has the level's name and hint, or later an offer to restart. `placement`
//! finds room for both, and messages for a level's maker are in `notices`.

use glam::IVec2;
use snap8::collide::Cell;
use snap8::level::Ticks;
use snap8::sim::Buttons;

use super::placement::{Scene, Spot};
use super::{Mode, Play, PlayKind, stuck};
use crate::app::IN_BROWSER;
use crate::app::context::{Context, PlaylistEntry};
use crate::app::gfx::{Color, Rect};
use crate::app::ui::Lines;
use crate::app::ui::bubble::{Bubble, Pose, UNFOLD_TICKS};
use crate::app::ui::callout::ESSENTIAL_COST;
use crate::content::caption;
use crate::content::game::GameKind;

/// The least time for which the name and the hint stay after the first press.
const LINGER_TICKS: Ticks = 60;

#[derive(Default)]
pub struct Speech {
    sign: Voice,
    card: Voice,
    /// The ticks since the player first pressed a button in this level.
    ticks_played: Ticks,
    /// Whether the name and the hint have been read. They are not shown again.
    is_hint_read: bool,
}

/// One bubble, from when it unfolds until it has folded away.
#[derive(Default)]
struct Voice(Option<Utterance>);

struct Utterance {
    /// What `bubble` was made from: the text, the sign that says it, and the picture's scale.
    source: (Lines, Option<Cell>, i32),
    bubble: Bubble,
    spot: Spot,
    pose: Pose,
    /// The ticks for which it has been shown.
    age: Ticks,
}

impl Utterance {
    fn area(&self) -> Rect {
        Rect { pos: self.pose.pos, size: self.bubble.size }
    }
}

impl Voice {
    /// Says `text`, or falls silent if there is none. The bubble stays in its spot until something
    /// essential comes under it. `corner` is the camera's.
    fn tick(&mut self, text: Lines, sign: Option<Cell>, scene: &Scene, corner: IVec2) {
        let source = (text, sign, scene.scale);
        let is_silent = source.0.is_empty();
        let area_of =
            |bubble: &Bubble, spot: Spot| spot.locate(bubble.size, scene.player, corner).0;
        let same = self.0.as_ref().filter(|said| said.source == source);
        let stays = same.is_some_and(|said| scene.is_clear(area_of(&said.bubble, said.spot)));
        if !is_silent && !stays {
            let (bubble, spot) = scene.place(&source.0, sign, corner);
            // Where every spot hides something, it does not jump from one to another.
            if same.is_none() || scene.is_clear(area_of(&bubble, spot)) {
                let mut pose = Pose { unfolded: 0, ..Pose::CARD };
                if sign.is_some() {
                    (pose.paper, pose.border) = (Color::White, Color::Black);
                }
                let age = same.map_or(0, |said| said.age);
                self.0 = Some(Utterance { source, bubble, spot, pose, age });
            }
        }
        let Some(Utterance { bubble, spot, pose, age, .. }) = &mut self.0 else { return };
        let (area, speaker) = spot.locate(bubble.size, scene.player, corner);
        *age = age.saturating_add(1);
        (pose.pos, pose.speaker, pose.page) = (area.pos, speaker, bubble.page_at(*age));
        pose.unfolded = (pose.unfolded + if is_silent { -1 } else { 1 }).min(UNFOLD_TICKS);
        if pose.unfolded <= 0 || is_silent && !scene.is_clear(area) {
            self.0 = None;
        }
    }

    fn is_read(&self) -> bool {
        self.0.as_ref().is_some_and(|said| said.age >= said.bubble.reading_ticks())
    }
}

impl Speech {
    /// The bubbles to draw, from back to front.
    pub fn bubbles(&self) -> impl Iterator<Item = (&Bubble, Pose)> {
        self.card.0.iter().chain(&self.sign.0).map(|said| (&said.bubble, said.pose))
    }

    pub fn areas(&self) -> impl Iterator<Item = Rect> {
        self.card.0.iter().chain(&self.sign.0).map(Utterance::area)
    }

    /// Shows the name and the hint again, as when they have been edited.
    pub fn repeat_hint(&mut self) {
        self.is_hint_read = false;
    }

    fn tick(&mut self, words: Words, mut scene: Scene, corner: IVec2, buttons: Buttons) {
        if self.ticks_played > 0 || buttons != Buttons::NONE {
            self.ticks_played = self.ticks_played.saturating_add(1);
        }
        let (sign, text) = words.sign.unzip();
        self.sign.tick(text.unwrap_or_default(), sign, &scene, corner);
        let sign_area = self.sign.0.as_ref().map(Utterance::area);
        scene.obstacles.extend(sign_area.map(|area| (area.grown(1), ESSENTIAL_COST)));
        let text = if words.offer.is_empty() { words.opening } else { words.offer };
        self.card.tick(text, None, &scene, corner);
        self.is_hint_read |= self.card.is_read() && self.ticks_played >= LINGER_TICKS;
        // With no room for both, the card waits until the sign has finished.
        self.card.0.take_if(|card| sign_area.is_some() && !scene.is_clear(card.area()));
    }
}

/// What there is to say on one tick.
#[derive(Default)]
struct Words {
    sign: Option<(Cell, Lines)>,
    /// The level's name, its hint and some keys.
    opening: Lines,
    /// The offer to restart.
    offer: Lines,
}

impl Play {
    /// Whether bubbles are shown: not over a menu, the results or the wipe.
    pub(super) fn is_speaking(&self) -> bool {
        matches!(self.mode, Mode::Playing) && self.wipe_ticks == 0
    }

    pub(super) fn tick_speech(&mut self, ctx: &Context) {
        let (world, prompts) = (self.attempt.world(), ctx.prompts());
        let mut words = Words::default();
        if let Some((cell, text)) = world.sign_with_cell() {
            words.sign = Some((cell, vec![(prompts.fill_with_arrows(text), Color::Navy)]));
        }
        if !self.speech.is_hint_read && !ctx.shows_overlay {
            words.opening = self.opening(ctx);
        }
        if !matches!(self.kind, PlayKind::Replay(_)) {
            words.offer = stuck::offer(&self.attempt, prompts);
        }
        let corner = self.attempt.view.corner();
        let scene = Scene::of(world, corner, self.ui_space(ctx).0.scale);
        let buttons = self.attempt.timeline.buttons().last().copied().unwrap_or_default();
        self.speech.tick(words, scene, corner, buttons);
    }

    /// The level's name, or else its file's. The page makes up the file names of a maker's own
    /// levels, which are in no folder, so those are not shown.
    fn title(&self) -> String {
        let is_in_no_folder = matches!(&self.playlist.chosen,
            PlaylistEntry::File(source) if source.path.iter().count() == 1);
        let is_made_up = IN_BROWSER && self.kind == PlayKind::Files && is_in_no_folder;
        match self.live_level.start.level().name() {
            None if is_made_up => "Untitled".into(),
            _ => self.live_level.title(),
        }
    }

    /// What a level opens with: its name, its hint and, on the first that is played, some keys.
    fn opening(&self, ctx: &Context) -> Lines {
        let (level, prompts) = (self.live_level.start.level(), ctx.prompts());
        let number = if self.playlist.entries.len() > 1 {
            format!("{}. ", self.playlist.index + 1)
        } else {
            String::new()
        };
        let title = number + &caption::cut(&self.title(), caption::NAME);
        let advice = match level.hint() {
            Some(hint) => prompts.fill_with_arrows(&caption::cut(hint, caption::HINT)),
            None if self.shows_controls => prompts.moves(level.tuning().abilities.dash),
            None => String::new(),
        };
        let keys = match ctx.game.kind {
            _ if !self.shows_controls || !prompts.has_keyboard() => "",
            GameKind::Exported => "Esc menu",
            _ => "H hitboxes  Esc menu",
        };
        let lines = [(title, Color::Yellow), (advice, Color::White), (keys.into(), Color::Blue)];
        lines.into_iter().filter(|(text, _)| !text.is_empty()).collect()
    }
}

#[cfg(test)]
mod tests {
    use snap8::level::Level;
    use snap8::replay::Replay;
    use snap8::sim::{Status, World};

    use super::super::attempt::Attempt;
    use super::*;
    use crate::app::gfx::{PICTURE, to_pixels};

    /// Plays a tick of a level that opens with `hint`, and returns its scene.
    fn tick(speech: &mut Speech, attempt: &mut Attempt, hint: &str, buttons: Buttons) -> Scene {
        attempt.step(buttons);
        let (world, corner) = (attempt.world(), attempt.view.corner());
        let lines = |text: &str| vec![(text.to_string(), Color::White)];
        let words = Words {
            sign: world.sign_with_cell().map(|(cell, text)| (cell, lines(text))),
            opening: if speech.is_hint_read { Lines::new() } else { lines(hint) },
            offer: Lines::new(),
        };
        speech.tick(words, Scene::of(world, corner, 5), corner, buttons);
        Scene::of(world, corner, 5)
    }

    fn start(level: &str) -> (Speech, Attempt) {
        (Speech::default(), Attempt::new(World::new(Level::parse(level).unwrap())))
    }

    #[test]
    #[ignore = "slow"]
    fn no_bubble_hides_the_player_or_the_goal_on_the_way_through_the_campaign() {
        let longest = caption::cut(&"Не упади в яму. ".repeat(20), caption::HINT);
        let campaign = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/campaign");
        let folders = ["replays", "routes"].map(|name| format!("{campaign}/{name}"));
        let files = folders.iter().flat_map(|folder| std::fs::read_dir(folder).unwrap());
        let paths = files.map(|file| file.unwrap().path());
        let mut signs_read = 0;
        for path in paths.filter(|path| !path.to_string_lossy().contains(".coins.")) {
            let replay = Replay::from_bytes(&std::fs::read(&path).unwrap()).unwrap();
            let (mut speech, mut attempt) =
                (Speech::default(), Attempt::new(replay.start().clone()));
            for buttons in replay.input().buttons().take(240) {
                let scene = tick(&mut speech, &mut attempt, &longest, buttons);
                signs_read += speech.sign.0.iter().count();
                for area in speech.areas().filter(|_| attempt.world().status() == Status::Playing) {
                    let place = format!("{path:?} on tick {}", attempt.world().tick());
                    assert!(area.pos.min_element() >= 0 && area.end().cmple(PICTURE).all());
                    assert!(scene.is_clear(area), "{place}");
                }
            }
        }
        assert!(signs_read > 0);
    }

    #[test]
    fn a_hint_stays_until_the_player_has_begun_and_has_had_time_to_read_it() {
        let ticks_shown = |hint: &str, waiting: Ticks| {
            let (mut speech, mut attempt) = start("P\n#");
            let buttons = |tick| if tick == waiting { Buttons::DOWN } else { Buttons::NONE };
            (0..).find(|&now| {
                tick(&mut speech, &mut attempt, hint, buttons(now));
                speech.card.0.is_none()
            })
        };
        let long = "Mind the gap. ".repeat(7);
        assert!((60..100).contains(&ticks_shown("Run.", 0).unwrap()));
        assert!((360..480).contains(&ticks_shown(&long, 0).unwrap()));
        assert!((660..680).contains(&ticks_shown(&long, 600).unwrap()));
    }

    #[test]
    fn a_sign_speaks_from_where_it_stands_while_the_player_is_by_it() {
        let (mut speech, mut attempt) =
            start("1: sign, Mind the gap\nP....1..........\n################");
        let mut spoke = 0;
        for _ in 0..90 {
            tick(&mut speech, &mut attempt, "Run.", Buttons::RIGHT);
            let Some(said) = &speech.sign.0 else { continue };
            let sign = to_pixels(Cell::new(5, 0).bounds().centre()) - attempt.view.corner();
            assert_eq!(said.pose.speaker, Some(sign));
            assert!(said.area().contains(sign - glam::ivec2(0, 12)));
            spoke += 1;
        }
        assert!(spoke > 20 && speech.sign.0.is_none());
    }
}
