//! Every sentence of the account is held against the worlds before and after its tick, in random
//! rooms. A new kind of sentence needs a row in [`CLAIMS`].

use std::collections::BTreeSet;

use fastrand::Rng;
use snap8::collide::{Axis, Cell, PX, Sub, TILE};
use snap8::level::{Ticks, Tile, Tuning, Upgrade};
use snap8::sim::{Account, Buttons, Edition, EntityKind, EventKind, MAX_FALL, Method, Player};
use snap8::sim::{Status, World};
use snap8::{IVec2, ivec2};

use crate::properties::{MECHANISMS, all_tiles, level_of, random_script, random_text};

/// One sentence, with the tick that it is about.
#[derive(Clone, Copy)]
struct Said<'a> {
    text: &'a str,
    /// All the sentences of the tick.
    all: &'a [String],
    /// Every world so far. The last is the one after this tick.
    history: &'a [World],
    before: &'a Player,
    after: &'a Player,
    world: &'a World,
    tuning: &'a Tuning,
    buttons: Buttons,
    events: &'a [EventKind],
    /// The ticks since jump was pressed.
    since_press: Ticks,
}

/// How a kind of sentence begins, and whether it is true.
type Claim = (&'static str, fn(Said) -> bool);

#[rustfmt::skip]
const CLAIMS: &[Claim] = &[
    // The lengths in these four are added up by `check`.
    ("Carried ", |s| s.names_a_mover()),
    ("Moved ", |s| s.vector() != IVec2::ZERO),
    ("Slid down the wall", |s| s.length(0) == s.tuning.wall_slide_speed && s.ends_with_vy(s.length(0)) && s.buttons.direction().x != 0),
    ("Slid ", |s| s.names_a_mover()),
    ("Pushed the crate", |s| s.length(0) > 0 && s.moved_a_crate(s.length(0))),
    ("Pushed ", |s| s.names_a_mover()),
    ("Leant on the crate", |s| s.moved_a_crate(0)),
    ("Dropped ", |s| s.buttons.has(Buttons::DOWN) && s.before.grounded && (s.has("floor went") || s.names_a_tile())),
    ("Dashed ", |s| s.after.dash + 1 == s.count(s.numbers().len() - 1) && s.ends_with_velocity(s.vector()) || s.after.dash == 0 && (s.bounced() || s.tuning.dash_ticks == 1)),
    ("Dashing", |s| s.before.dash == s.count(0) + 1),
    ("No dash", |s| s.before.dash_spent && !s.saw(EventKind::Dashed)),
    ("Sped up", |s| s.length(0) < s.length(1) && s.ran_on()),
    ("Slowed", |s| s.length(0) > s.length(1) && s.ran_on()),
    ("Turned round", |s| s.before.velocity.x == s.ways()[0].x && s.ways()[0].x * s.ways()[1].x < 0 && s.ends_with_vx(s.ways()[1].x)),
    ("Thrown, with no steering", |s| s.ends_with_vx(s.before.velocity.x) && s.history.iter().rev().nth((s.tuning.wall_jump_ticks - s.count(0) - 1) as usize).is_some_and(|then| then.player().velocity.y <= 0)),
    ("Jump let go", |s| !s.buttons.has(Buttons::JUMP) && s.before.velocity.y == -s.length(0) && s.length(1) < s.length(0) && s.length(1) >= s.tuning.jump_cut),
    ("Gravity pulled", |s| s.world.contact().y > 0 && s.own_move().y == 0 && s.length(0) <= s.tuning.gravity && !s.says("falling")),
    ("Gravity added", |s| s.length(0) == s.tuning.gravity && s.fell()),
    ("Half gravity", |s| s.length(0) == (s.tuning.gravity + 1) / 2 && s.buttons.has(Buttons::JUMP) && s.fell()),
    ("Fall capped", |s| s.length(0) == MAX_FALL && s.ends_with_vy(MAX_FALL)),
    ("Jumped on coyote", |s| !s.before.grounded && s.count(1) == s.tuning.coyote_ticks && s.before.coyote == s.count(1) + 1 - s.count(0) && s.jumped(2)),
    ("Jumped at", |s| (s.before.grounded || s.tuning.abilities.air_jump) && s.jumped(0)),
    ("Jumped in the air", |s| s.was_in_the_air() && s.ends_with_vy(-s.length(0)) && (s.count(1) + s.before.air_jumps_used + 1 == s.earlier().air_jumps())),
    ("Jumped off the wall", |s| s.saw(EventKind::WallJumped) && s.ends_with_velocity(s.vector())),
    ("Jumped off the ladder", |s| s.before.climbing && s.ends_with_velocity(s.vector())),
    ("Jumped out of the water", |s| s.before.swimming && s.ends_with_vy(-s.length(0))),
    ("Jump pressed in a dash: it waits", |s| s.since_press == 0 && s.is_dashing() && (s.after.buffer > 0 || s.bounced())),
    ("Jump pressed in a dash: the buffer", |s| s.is_dashing() && s.kept_press(s.count(0))),
    ("Jump pressed in the air", |s| s.was_in_the_air() && s.kept_press(s.count(0))),
    ("No jump: pressed", |s| (s.was_in_the_air() || s.has("dash")) && s.kept_press(0)),
    ("Jump pressed ", |s| s.since_press == 0 && s.history.iter().rev().skip(1).position(|then| then.player().grounded || then.player().coyote > 0) == Some(s.count(0) as usize)),
    ("No jump: the buffered", |s| s.saw(EventKind::Landed) && s.after.buffer == 0 && s.ran_out(s.count(0) - 1)),
    ("The buffered press ran out", |s| s.after.buffer == 0 && s.ran_out(0)),
    ("Coyote time ended", |s| (s.before.coyote, s.after.coyote) == (1, 0) && !s.after.climbing),
    ("Left the ground:", |s| s.before.grounded && s.after.coyote == s.count(0) && s.can_jump()),
    ("Left the ground.", |s| s.before.grounded && (!s.after.grounded || s.saw(EventKind::DoorOpened))),
    ("Kept ", |s| !s.before.grounded && (s.world.contact().x != 0 || s.has_ended() || s.own_move().x == s.after.velocity.x + s.vector().x)),
    ("Held on to the ladder", |s| s.ends_with_velocity(IVec2::ZERO) && (s.after.climbing || s.bounced())),
    ("Climbing", |s| s.ends_with_velocity(s.vector()) && (s.after.climbing || s.bounced())),
    ("In water", |s| s.before.swimming && s.ends_with_velocity(s.vector())),
    ("Lifted ", |s| s.has_ramp_of(s.count(2))),
    ("Followed a ramp", |s| s.has_ramp_of(s.count(1))),
    ("Diagonal cell solid", |s| s.turned_at_corner()),
    ("Touching the", |s| s.was_stopped(0, s.length(0))),
    ("Snapped to the", |s| s.was_stopped(s.length(0), s.length(1))),
    ("Did not move", |s| s.was_stopped(0, s.length(0))),
    ("Nudged", |s| s.length(0) <= s.tuning.corner_nudge && s.went_round_corner()),
    ("Grazed a corner", |s| s.went_round_corner()),
    ("Stepped into an opening", |s| s.length(0) < s.length(1) && s.own_move().y.abs() == s.length(0)),
    ("Not helped", |s| s.world.contact() != IVec2::ZERO || s.is_dashing() || s.says("Nudged")),
    ("Killed by", |s| s.saw(EventKind::Died) && s.names_a_killer()),
    ("Crushed by", |s| s.saw(EventKind::Died) && s.names_a_mover()),
    ("Fell out", |s| s.saw(EventKind::Died) && s.after.body.pos.y >= s.world.level().bounds().end().y),
    ("Gave up", |s| s.saw(EventKind::Died) && s.buttons.has(Buttons::GIVE_UP)),
    ("Dead", |s| s.world.status() == Status::Dead && s.before == s.after),
    ("The level began again", |s| s.earlier().status() == Status::Dead && !s.has_ended()),
    ("Landed", |s| s.was_in_the_air() && (s.after.grounded || s.bounced() || s.saw(EventKind::DoorOpened))),
    ("Thrown up", |s| s.after.velocity.y == -s.tuning.spring_speed || s.saw(EventKind::Stomped)),
    ("Stomped", |s| s.after.velocity.y == -s.tuning.jump_speed || s.saw(EventKind::Sprang)),
    ("Took a coin", |s| s.world.coins() > s.earlier().coins()),
    ("Took a key", |s| s.world.keys() > s.earlier().keys() || s.saw(EventKind::DoorOpened)),
    ("Opened a door", |s| s.world.keys() < s.earlier().keys() || s.saw(EventKind::TookKey)),
    ("Reached a checkpoint", |s| s.world.checkpoint().is_some() && s.saw(EventKind::Checkpoint)),
    ("Reached the goal", |s| s.world.status() == Status::Won),
    ("The block underfoot", |s| s.cells_near().any(|cell| s.world.timer(cell) == Some(0))),
    ("Touched a switch", |s| s.cells_near().any(|cell| s.world.tile(cell) == Tile::Switch)),
    ("A switch's time ran out", |s| s.earlier().timed_tiles().any(|cell| s.earlier().timer(cell) == Some(s.tuning.switch_ticks))),
    ("A plate was pressed", |s| s.any_cell(|cell| s.world.is_pressed(cell) && !s.earlier().is_pressed(cell))),
    ("A plate was released", |s| s.any_cell(|cell| !s.world.is_pressed(cell) && s.earlier().is_pressed(cell))),
    ("Channel 1 flipped", |s| [s.world, s.earlier()].map(|world| world.is_flipped(Cell::default())) == [!s.has("back"), s.has("back")]),
    ("A block stays open", |s| s.any_cell(|cell| s.world.tile(cell) == Tile::Air && s.world.level().tile(cell) == if s.world.is_flipped(cell) { Tile::BlueBlock } else { Tile::RedBlock })),
    ("Took a pickup", |s| Upgrade::ALL.iter().any(|&it| s.has(it.name()) && s.world.upgrades(it) > s.earlier().upgrades(it))),
    ("Broke a brick", |s| s.cells_near().any(|cell| s.earlier().tile(cell) == Tile::BreakableBrick && s.world.tile(cell) == Tile::Air)),
    ("A bat saw", |s| s.earlier().entities().iter().any(|one| one.kind == EntityKind::Bat && one.clock == 0)),
    ("Went ", |s| s.earlier().portal().and_then(|cell| s.world.level().portal_exit(cell)).is_some_and(|exit| s.world.level().hitbox_at(exit) == s.before.body.moved(s.vector()))),
    ("The portal stayed shut", |s| s.earlier().portal().is_some() && s.buttons.has(Buttons::DOWN) && !s.saw(EventKind::Teleported)),
    ("Splashed", |s| s.before.swimming != s.after.swimming),
];

/// Reading the sentence.
impl Said<'_> {
    fn has(self, words: &str) -> bool {
        self.text.contains(words)
    }

    fn says(self, words: &str) -> bool {
        self.all.iter().any(|sentence| sentence.contains(words))
    }

    /// The tick's sentences that begin in one of these ways.
    fn others(self, starts: &[&str]) -> Vec<Self> {
        let found = self.all.iter().filter(|text| starts.iter().any(|with| text.starts_with(with)));
        found.map(|text| Said { text, ..self }).collect()
    }

    fn words(self) -> Vec<String> {
        self.text.split(' ').map(|word| word.trim_end_matches([',', '.', ':']).into()).collect()
    }

    /// Fractions such as 3/4 count as one number.
    fn numbers(self) -> Vec<f64> {
        let read = |word: &String| {
            let (part, whole) = word.split_once('/').unwrap_or((word, "1"));
            Some(part.parse::<f64>().ok()? / whole.parse::<f64>().ok()?)
        };
        self.words().iter().filter_map(read).collect()
    }

    fn count(self, index: usize) -> Ticks {
        self.numbers()[index] as Ticks
    }

    fn length(self, index: usize) -> Sub {
        sub_pixels(self.numbers()[index])
    }

    /// Each phrase such as "2 px left".
    fn ways(self) -> Vec<IVec2> {
        let read = |words: &[String]| {
            let way = match words[2].as_str() {
                "left" => IVec2::NEG_X,
                "right" => IVec2::X,
                "up" => IVec2::NEG_Y,
                "down" => IVec2::Y,
                _ => return None,
            };
            Some(way * sub_pixels(words[0].parse().ok()?))
        };
        self.words().windows(3).filter_map(read).collect()
    }

    fn vector(self) -> IVec2 {
        self.ways().into_iter().sum()
    }

    fn sum_of(self, starts: &[&str]) -> IVec2 {
        self.others(starts).into_iter().map(Said::vector).sum()
    }

    /// The move, less what ramps and nudges are said to have added.
    fn own_move(self) -> IVec2 {
        let lifted: Sub = self.others(&["Lifted"]).iter().map(|said| said.length(0)).sum();
        let lowered: Sub = self.others(&["Followed"]).iter().map(|said| said.length(2)).sum();
        self.sum_of(&["Moved"]) - self.sum_of(&["Nudged"]) + ivec2(0, lifted - lowered)
    }
}

fn sub_pixels(pixels: f64) -> Sub {
    (pixels * f64::from(PX)).round() as Sub
}

/// Holding it against the worlds.
impl<'a> Said<'a> {
    fn earlier(self) -> &'a World {
        &self.history[self.history.len() - 2]
    }

    fn saw(self, event: EventKind) -> bool {
        self.events.contains(&event)
    }

    fn bounced(self) -> bool {
        self.saw(EventKind::Sprang) || self.saw(EventKind::Stomped)
    }

    fn has_ended(self) -> bool {
        self.world.status() != Status::Playing
    }

    fn is_dashing(self) -> bool {
        self.before.dash > 0 || self.saw(EventKind::Dashed)
    }

    fn was_in_the_air(self) -> bool {
        !self.before.grounded || self.saw(EventKind::Jumped) || self.buttons.has(Buttons::DOWN)
    }

    fn ends_with_vx(self, speed: Sub) -> bool {
        let breaks_through = self.saw(EventKind::BrickBroken) && self.after.dash > 0;
        let goes_on = self.world.contact().x == 0 || breaks_through;
        self.after.velocity.x == if goes_on { speed } else { 0 }
    }

    fn ends_with_vy(self, speed: Sub) -> bool {
        let is_stopped =
            self.world.contact().y != 0 || self.after.grounded || self.saw(EventKind::DoorOpened);
        self.after.velocity.y == speed
            || (is_stopped && self.after.velocity.y == 0)
            || self.bounced()
    }

    fn ends_with_velocity(self, velocity: IVec2) -> bool {
        self.ends_with_vx(velocity.x) && self.ends_with_vy(velocity.y)
    }

    /// A change of running speed, with no change of direction.
    fn ran_on(self) -> bool {
        let from = self.before.velocity.x;
        let way = if from == 0 { self.buttons.direction().x } else { from.signum() };
        from.abs() == self.length(0) && self.ends_with_vx(way * self.length(1))
    }

    fn fell(self) -> bool {
        let speed = match () {
            _ if self.has("rising") => -self.length(1),
            _ if self.has("falling") => self.length(1),
            _ => 0,
        };
        let stood = self.before.grounded && self.after.grounded && self.own_move().y == 0;
        self.ends_with_vy(speed)
            && (speed != 0) == self.has(" a tick")
            && (!stood || self.has_ended())
    }

    /// `speed` is the place of the jump's speed among the numbers. The press's age follows it.
    fn jumped(self, speed: usize) -> bool {
        let age = self.numbers().get(speed + 1).map_or(0, |&ticks| ticks as Ticks);
        self.saw(EventKind::Jumped)
            && self.ends_with_vy(-self.length(speed))
            && age == self.since_press
            && !self.says("ravity")
    }

    fn kept_press(self, ticks: Ticks) -> bool {
        self.since_press == 0 && (self.after.buffer == ticks || self.bounced())
    }

    /// Whether the buffer's last tick was this long `ago`.
    fn ran_out(self, ago: Ticks) -> bool {
        let then = self.history[self.history.len() - 2 - ago as usize].player();
        then.buffer == 1 || (self.tuning.buffer_ticks == 0 && self.since_press == ago)
    }

    /// Whether a new press would jump on the next tick, or on the one after it if jump is held.
    fn can_jump(self) -> bool {
        let mut world = self.world.clone();
        let events = world.step(Buttons::JUMP);
        let has_jumped = events.iter().any(|event| event.kind == EventKind::Jumped);
        has_jumped || world.status() != Status::Playing || self.buttons.has(Buttons::JUMP)
    }

    fn was_stopped(self, gone: Sub, wanted: Sub) -> bool {
        let (axis, side) = match () {
            _ if self.has("floor") => (Axis::Y, 1),
            _ if self.has("ceiling") => (Axis::Y, -1),
            _ => (Axis::X, self.world.contact().x),
        };
        side != 0
            && axis.of(self.world.contact()) == side
            && axis.of(self.own_move()) == side * gone
            && gone < wanted
            && axis.of(self.vector()) * side >= 0
    }

    fn turned_at_corner(self) -> bool {
        let (x, y, contact) = (self.numbers()[0], self.numbers()[1], self.world.contact());
        let is_stopped = if self.has("wall") { contact.x != 0 && x >= y } else { contact.y != 0 };
        is_stopped && (x == y) == self.has("a tie") && (self.after.grounded || !self.has("landed"))
    }

    /// After a nudge the move goes on, unless something else is said to have stopped it.
    fn went_round_corner(self) -> bool {
        let (axis, surfaces): (_, &[&str]) = if self.has("above") {
            (Axis::Y, &["ceiling"])
        } else {
            (Axis::X, &["wall", "crate", "platform"])
        };
        let is_stopped = axis.of(self.world.contact()) != 0;
        let goes_on = axis.of(self.own_move()) != 0;
        goes_on && is_stopped == surfaces.iter().any(|it| self.says(&format!("to the {it}")))
    }

    fn cells_near(self) -> impl Iterator<Item = Cell> {
        let path = self.before.body.stretched(self.after.body.pos - self.before.body.pos);
        Cell::under(path.grown(2 * TILE))
    }

    fn any_cell(self, test: impl Fn(Cell) -> bool) -> bool {
        self.world.level().cells().any(|(cell, _)| test(cell))
    }

    fn names_a_tile(self) -> bool {
        self.cells_near().any(|cell| self.has(&format!("the {}", self.world.tile(cell).name())))
    }

    fn names_an_entity(self) -> bool {
        let named = |kind: EntityKind| self.has(&format!("the {kind:?}").to_lowercase());
        self.earlier().entities().iter().any(|entity| named(entity.kind))
    }

    fn names_a_mover(self) -> bool {
        let conveys = |cell| self.world.tile(cell).name().contains("conveyor");
        if self.has("conveyor") { self.cells_near().any(conveys) } else { self.names_an_entity() }
    }

    /// The killer is where it is said to be, unless it has since gone, as a spent bullet has.
    fn names_a_killer(self) -> bool {
        let at = ivec2(self.length(0), self.length(1));
        let is_there = |centre: IVec2| (centre - at).abs().max_element() < PX;
        let mut entities = self.world.entities().iter();
        self.has(&format!("the {} at", self.world.tile(Cell::at(at)).name()))
            || self.names_an_entity()
                && (self.has("bullet")
                    || entities.any(|one| is_there(one.shape().bounds().centre())))
    }

    fn has_ramp_of(self, run: Ticks) -> bool {
        let ramp = |cell| snap8::collide::Ramp::at(self.world.level(), cell);
        self.cells_near().filter_map(ramp).any(|ramp| ramp.run() as Ticks == run)
    }

    /// Where a platform or a conveyor may have moved it too, its move says nothing of the push.
    fn moved_a_crate(self, distance: Sub) -> bool {
        let crates = |world: &'a World| {
            let crates = world.entities().iter().filter(|one| one.kind == EntityKind::Crate);
            crates.map(|one| one.body.pos.x).collect::<Vec<_>>()
        };
        let (from, to) = (crates(self.earlier()), crates(self.world));
        let drives = |(_, tile): (Cell, Tile)| "-|[]".contains(tile.glyph());
        let furthest = from.iter().zip(&to).map(|(from, to)| (to - from).abs()).max();
        self.world.level().cells().any(drives)
            || from.len() != to.len()
            || furthest == Some(distance)
    }
}

/// Checks a tick's sentences, and gives the kinds of those that it has.
fn check(tick: Said) -> Result<Vec<&'static str>, String> {
    let dropped: Sub = tick.others(&["Dropped"]).iter().map(|said| said.length(0)).sum();
    let told = tick.sum_of(&["Carried", "Pushed", "Slid", "Moved", "Went"]) + ivec2(0, dropped);
    if told != tick.after.body.pos - tick.before.body.pos && !tick.saw(EventKind::Respawned) {
        return Err("the moves do not add up".into());
    }
    let kind = |said: Said| match CLAIMS.iter().find(|claim| said.text.starts_with(claim.0)) {
        Some(&(kind, is_true)) if is_true(said) => Ok(kind),
        Some(_) => Err(format!("false: {}", said.text)),
        None => Err(format!("no claim for: {}", said.text)),
    };
    // The other claims take the player to have begun the tick where the last one left them.
    let start = if tick.saw(EventKind::Teleported) && tick.says("Went") { "Went" } else { "" };
    tick.others(&[start]).into_iter().map(kind).collect()
}

fn random_room(random: &mut Rng) -> World {
    let glyphs = [
        &all_tiles(),
        "####C",
        "###^^v=G",
        "##--||CC",
        "##()[]KKD",
        "##,,,HH",
        MECHANISMS,
        "##^^CCA",
    ];
    let glyphs = glyphs[random.usize(..glyphs.len())];
    let (mut header, mut rows) = random_text(random, glyphs);
    for key in ["coyote-ticks", "buffer-ticks", "dash-ticks", "run-ticks"] {
        let least = u8::from(key.len() < 12);
        header += &format!("{key}: {}\n", random.u8(least..10));
    }
    header += ["", "switch-ticks: 20\n"][random.usize(..2)];
    rows[9][random.usize(..10)] = '.';
    let method = Method::ALL[random.usize(..12).min(2)];
    let edition = if random.u8(..6) == 0 { Edition::FIRST } else { Edition::LATEST };
    World::new(level_of(&header, &rows).unwrap()).with_method(method).with_edition(edition)
}

#[test]
fn every_sentence_is_true_and_every_kind_is_reached() {
    let (mut reached, mut faults) = (BTreeSet::new(), Vec::new());
    for seed in 0..500 {
        let mut random = Rng::with_seed(seed);
        let (mut history, mut account) = (vec![random_room(&mut random)], Account::default());
        let (mut since_press, mut held) = (Ticks::MAX, Buttons::NONE);
        for mut buttons in random_script(&mut random, 200).buttons() {
            if random.u16(..1000) == 0 {
                buttons |= Buttons::GIVE_UP;
            }
            let earlier = history[history.len() - 1].clone();
            let mut world = earlier.clone();
            let events: Vec<_> = account.step(&mut world, buttons).iter().map(|e| e.kind).collect();
            history.push(world.clone());
            let is_press = buttons.without(held).has(Buttons::JUMP);
            since_press = if is_press { 0 } else { since_press.saturating_add(1) };
            held = if earlier.status() == Status::Playing { buttons } else { Buttons::NONE };
            let all: Vec<String> = account.sentences().collect();
            let (before, after, tuning) =
                (earlier.player(), world.player(), world.level().tuning());
            let (history, world, events) = (&history[..], &world, &events[..]);
            let tick = Said {
                text: "",
                all: &all,
                history,
                before,
                after,
                world,
                tuning,
                buttons,
                events,
                since_press,
            };
            match check(tick) {
                Ok(kinds) => reached.extend(kinds),
                Err(fault) => faults.push(format!(
                    "{fault} Seed {seed}, {:?}, {buttons}: {all:?} {} {}",
                    world.method(),
                    earlier.trace_line(earlier.tick()),
                    world.trace_line(world.tick())
                )),
            }
        }
    }
    let missed: Vec<_> =
        CLAIMS.iter().map(|claim| claim.0).filter(|kind| !reached.contains(kind)).collect();
    assert!(
        faults.is_empty() && missed.is_empty(),
        "{}\nnot reached: {missed:?}",
        faults.join("\n")
    );
}
