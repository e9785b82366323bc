//! Replays: a level, its rules and tuning, the buttons and checksums, as readable text.
//!
//! A replay needs no other file and no default, so it plays the same after either changes. Its
//! *rules* are the numbered edition of the game's rules that it was recorded with.
//! The manual's reference describes the format.

use std::fmt;

use glam::{IVec2, ivec2};

use crate::level::{Level, Line, Pixels, TextError, Ticks, decode, parse_pixels, quoted};
use crate::sim::{Buttons, Edition, Method, Script, Status, TICK_RATE, World};

const MAGIC: &str = "snap8 replay";
/// The newest version of the format.
const FORMAT: u32 = 1;
/// Ticks between checksums.
const CHECK_EVERY: Ticks = TICK_RATE;

/// A recorded run.
///
/// ```
/// use snap8::level::Level;
/// use snap8::replay::Replay;
/// use snap8::sim::{Buttons, Status, World};
///
/// let start = World::new(Level::parse("P..G\n####")?);
/// let text = Replay::record(&start, [Buttons::RIGHT; 30]).to_string();
/// let end = Replay::from_bytes(text.as_bytes())?.verify().unwrap();
/// assert_eq!(end.status(), Status::Won);
/// # Ok::<(), snap8::level::TextError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Replay {
    start: World,
    input: Script,
    /// At least one. Their ticks add up to the input's.
    checks: Vec<Check>,
    ending: Status,
}

/// How many ticks of the input come next, and the world's checksum after them.
#[derive(Clone, Debug, PartialEq, Eq)]
struct Check {
    ticks: Ticks,
    checksum: u32,
}

/// The first place at which a replay does not play as it was recorded.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Mismatch {
    /// The tick of the check that failed.
    pub tick: Ticks,
    what: &'static str,
    recorded: String,
    found: String,
}

impl fmt::Display for Mismatch {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Mismatch { tick, what, recorded, found } = self;
        write!(f, "the {what} at tick {tick} differs: recorded {recorded}, now {found}")
    }
}

impl std::error::Error for Mismatch {}

impl Replay {
    /// Plays `buttons` from `start`, which is a world at tick 0, and records the result.
    pub fn record(start: &World, buttons: impl IntoIterator<Item = Buttons>) -> Replay {
        let fresh = World::new(start.level().with_tuning_spelt_out())
            .with_method(start.method())
            .with_edition(start.edition());
        let start = fresh.restarted_at(start.player().body.pos).unwrap_or(fresh);
        let mut world = start.clone();
        let input: Script = buttons.into_iter().collect();
        let mut buttons = input.buttons();
        let check = |index: Ticks| {
            let ticks = (input.ticks() - index * CHECK_EVERY).min(CHECK_EVERY);
            play(&mut world, &mut buttons, ticks);
            Check { ticks, checksum: world.checksum() }
        };
        let checks = (0..input.ticks().div_ceil(CHECK_EVERY).max(1)).map(check).collect();
        Replay { start, input, checks, ending: world.status() }
    }

    /// The world at tick 0.
    pub fn start(&self) -> &World {
        &self.start
    }

    /// The buttons of every tick.
    pub fn input(&self) -> Script {
        self.input.clone()
    }

    /// Plays it through, and gives the last world if every check holds.
    pub fn verify(&self) -> Result<World, Mismatch> {
        let (mut world, mut buttons) = (self.start.clone(), self.input.buttons());
        let check = |world: &World, what, [recorded, found]: [String; 2]| {
            let tick = world.tick();
            if recorded == found { Ok(()) } else { Err(Mismatch { tick, what, recorded, found }) }
        };
        for &Check { ticks, checksum } in &self.checks {
            play(&mut world, &mut buttons, ticks);
            check(&world, "checksum", [checksum, world.checksum()].map(|n| format!("{n:08x}")))?;
        }
        check(&world, "ending", [self.ending, world.status()].map(|end| end.name().into()))?;
        Ok(world)
    }

    /// Whether `bytes` begin as a replay does.
    pub fn is_replay(bytes: &[u8]) -> bool {
        const ENOUGH: usize = 64;
        decode(&bytes[..bytes.len().min(ENOUGH)]).trim_start().starts_with(MAGIC)
    }

    /// Reads a replay file.
    pub fn from_bytes(bytes: &[u8]) -> Result<Replay, TextError> {
        let text = decode(bytes);
        let mut lines = Lines::new(&text);
        lines.read_version()?;
        let method: Method = lines.field("method:", |name| name.parse().ok())?;
        let start_line = lines.peek();
        let pos = lines.field("start:", read_position)?;
        let edition = lines.read_edition()?;
        let level = lines.read_level()?;
        let start = World::new(level)
            .with_method(method)
            .with_edition(edition)
            .restarted_at(pos)
            .ok_or_else(|| {
            damaged("the player does not fit at this start").at(start_line, 0)
        })?;
        let (input, checks) = lines.read_input()?;
        let endings = [Status::Playing, Status::Dead, Status::Won];
        let ending =
            lines.field("end:", |name| endings.into_iter().find(|end| end.name() == name))?;
        match lines.rest.next() {
            Some(extra) => Err(damaged("text after the end of the replay").at(extra, 0)),
            None => Ok(Replay { start, input, checks, ending }),
        }
    }
}

fn play(world: &mut World, input: &mut impl Iterator<Item = Buttons>, ticks: Ticks) {
    for buttons in input.take(ticks as usize) {
        world.step(buttons);
    }
}

/// The replay's text.
impl fmt::Display for Replay {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let [x, y] = self.start.player().body.pos.to_array().map(Pixels);
        writeln!(f, "{MAGIC} {FORMAT}\nmethod: {}\nstart: {x} {y}", self.start.method().name())?;
        writeln!(f, "rules: {}", self.start.edition().number())?;
        writeln!(f, "\n[level]\n{}\n[input]", self.start.level().to_text())?;
        let (mut tick, mut buttons) = (0, self.input.buttons());
        for &Check { ticks, checksum } in &self.checks {
            let input: Script = buttons.by_ref().take(ticks as usize).collect();
            tick += input.ticks();
            let space = if input.ticks() == 0 { "" } else { " " };
            writeln!(f, "{input}{space}= {tick} {checksum:08x}")?;
        }
        writeln!(f, "\nend: {}", self.ending.name())
    }
}

fn damaged(what: impl AsRef<str>) -> TextError {
    TextError::new(what, "the replay is damaged: restore it from a copy, or record it again")
}

fn read_position(text: &str) -> Option<IVec2> {
    let (x, y) = text.split_once(' ')?;
    Some(ivec2(parse_pixels(x)?, parse_pixels(y.trim())?))
}

/// The lines of a replay that are not blank. Its level is written with no blank row.
struct Lines<'a> {
    rest: std::iter::Peekable<Box<dyn Iterator<Item = Line<'a>> + 'a>>,
    /// Stands for the end of the file in errors.
    end: Line<'a>,
}

impl<'a> Lines<'a> {
    fn new(text: &'a str) -> Lines<'a> {
        let filled = Line::all(text).filter(|line| !line.text.trim().is_empty());
        let end = Line { number: Line::all(text).count(), text: "" };
        Lines { rest: (Box::new(filled) as Box<dyn Iterator<Item = _>>).peekable(), end }
    }

    fn peek(&mut self) -> Line<'a> {
        self.rest.peek().copied().unwrap_or(self.end)
    }

    /// Takes a line that starts with `label`, and gives what `read` makes of the rest.
    fn field<T>(&mut self, label: &str, read: impl Fn(&str) -> Option<T>) -> Result<T, TextError> {
        let Some(line) = self.rest.next() else {
            return Err(damaged(format!("the file ends before `{label}`")).at(self.end, 0));
        };
        let Some(value) = line.text.trim().strip_prefix(label).map(str::trim) else {
            return Err(damaged(format!("expected `{label}`")).at(line, 0));
        };
        let unreadable = || damaged(format!("{} cannot follow `{label}`", quoted(value)));
        read(value).ok_or_else(|| unreadable().at_part(line, value))
    }

    fn heading(&mut self, heading: &str) -> Result<(), TextError> {
        self.field(heading, |rest| rest.is_empty().then_some(()))
    }

    fn read_version(&mut self) -> Result<(), TextError> {
        let line = self.peek();
        if !line.text.trim_start().starts_with(MAGIC) {
            let help =
                format!("a replay starts `{MAGIC} {FORMAT}`; make one with `snap8 play --record`");
            return Err(TextError::new("this is not a replay", help).at(line, 0));
        }
        match self.field(MAGIC, |version| version.parse::<u32>().ok().filter(|&v| v > 0))? {
            FORMAT => Ok(()),
            newer => {
                let message = format!(
                    "this replay is in format {newer}, and this snap8 reads format {FORMAT}"
                );
                Err(TextError::new(message, "open it with a newer snap8").at(line, 0))
            }
        }
    }

    fn read_edition(&mut self) -> Result<Edition, TextError> {
        let line = self.peek();
        if !line.text.trim_start().starts_with("rules") {
            return Ok(Edition::FIRST);
        }
        let number = self.field("rules:", |number| number.parse().ok().filter(|&n| n > 0))?;
        Edition::numbered(number).ok_or_else(|| {
            let latest = Edition::LATEST.number();
            let message = format!("this replay needs rules {number}, and this snap8 has {latest}");
            TextError::new(message, "open it with a newer snap8").at(line, 0)
        })
    }

    fn read_level(&mut self) -> Result<Level, TextError> {
        self.heading("[level]")?;
        let lines = std::iter::from_fn(|| self.rest.next_if(|line| line.text.trim() != "[input]"));
        let level = Level::from_lines(lines)?;
        self.heading("[input]")?;
        Ok(level)
    }

    /// Lines of `INPUT = TICK CHECKSUM`.
    fn read_input(&mut self) -> Result<(Script, Vec<Check>), TextError> {
        let mut checks = Vec::new();
        let mut whole = Script::default();
        while let Some(line) = self.rest.next_if(|line| !line.text.trim_start().starts_with("end"))
        {
            let misshapen = || damaged("expected `INPUT = TICK CHECKSUM`").at(line, 0);
            let (runs, check) = line.text.split_once('=').ok_or_else(misshapen)?;
            let (tick, checksum) = check.trim().split_once(' ').ok_or_else(misshapen)?;
            let before = whole.ticks();
            whole.read(line, runs)?;
            if tick.parse() != Ok(whole.ticks()) {
                let (length, stated) = (whole.ticks(), quoted(tick));
                let message = format!("the input up to here is {length} ticks long, not {stated}");
                return Err(damaged(message).at_part(line, tick));
            }
            let checksum = u32::from_str_radix(checksum.trim(), 16).map_err(|_| {
                damaged(format!("{} is not a checksum", quoted(checksum))).at_part(line, checksum)
            })?;
            checks.push(Check { ticks: whole.ticks() - before, checksum });
        }
        if checks.is_empty() {
            return Err(damaged("the replay has no checksum").at(self.peek(), 0));
        }
        Ok((whole, checks))
    }
}
