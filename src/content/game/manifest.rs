//! Reads `game.toml`: a game's words, and the order of its levels.

use std::ops::Range;

use snap8::level::{TextError, printable};
use toml::Spanned;
use toml::de::{DeTable, DeValue};

/// The newest version of the file.
const FORMAT: &str = "1";
pub const MAX_BYTES: usize = 256 << 10;
/// The most characters of a title, an author, an id or a chapter's name.
pub const MAX_LINE: usize = 80;
/// The most characters of a story or an ending.
pub const MAX_PROSE: usize = 4000;
const KEYS: [&str; 8] =
    ["format", "title", "author", "id", "story", "ending", "levels", "chapters"];

/// Its words are safe to print. Those that it leaves out are empty.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Manifest {
    pub title: String,
    pub author: String,
    /// What progress is kept under.
    pub id: String,
    pub story: String,
    pub ending: String,
    pub levels: Option<Vec<Mention>>,
    /// Each one's name, and its first level.
    pub chapters: Vec<(String, Mention)>,
}

/// A path in the manifest, with `/` between its parts, and the bytes that spell it there.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mention {
    pub path: String,
    pub span: Range<usize>,
}

type Value<'a> = Spanned<DeValue<'a>>;
type Result<T> = std::result::Result<T, TextError>;

impl Manifest {
    pub fn parse(text: &str) -> Result<Manifest> {
        let (reader, table) = (Reader(text), table(text)?);
        // First, because a newer format may have keys that this one lacks.
        reader.format(table.get("format"))?;
        let mut manifest = Manifest::default();
        for (key, value) in &table {
            match &key.get_ref()[..] {
                "format" => {}
                "title" => manifest.title = reader.line(value)?,
                "author" => manifest.author = reader.line(value)?,
                "id" => manifest.id = reader.id(value)?,
                "story" => manifest.story = reader.prose(value)?,
                "ending" => manifest.ending = reader.prose(value)?,
                "levels" => manifest.levels = Some(reader.levels(value)?),
                "chapters" => manifest.chapters = reader.chapters(value)?,
                other => return Err(reader.unknown(other, key.span())),
            }
        }
        if manifest.title.is_empty() {
            let span = table.get("title").map_or(0..0, Spanned::span);
            return Err(reader.fault(span, "the game has no title", "write `title = \"My Game\"`"));
        }
        Ok(manifest)
    }
}

pub(super) fn table(text: &str) -> Result<DeTable<'_>> {
    DeTable::parse(text).map(Spanned::into_inner).map_err(|error| {
        let (at, message) = (error.span().map_or(0, |span| span.start), error.message());
        let help = if message.contains("duplicate") {
            "keep one of the two"
        } else if message.contains("escape") || message.contains("unicode") {
            "write `/` in a path, and `\\\\` for a backslash"
        } else if message.contains("array") {
            "write a list as `[\"levels/a.txt\", \"levels/b.txt\"]`"
        } else {
            "write `key = \"text\"`, with straight quotes; text of several lines goes between `\"\"\"`"
        };
        TextError::in_text(text, at, message, help)
    })
}

/// Reads the values of a text.
struct Reader<'a>(&'a str);

impl Reader<'_> {
    fn fault(&self, span: Range<usize>, message: &str, help: &str) -> TextError {
        TextError::in_text(self.0, span.start, message, help)
    }

    fn unknown(&self, key: &str, span: Range<usize>) -> TextError {
        let key: String = key.chars().take(MAX_LINE).collect();
        let is_near = |known: &&str| strsim::osa_distance(&key.to_lowercase(), known) <= 2;
        let help = match KEYS.into_iter().filter(|known| known.len() > 2).find(is_near) {
            Some(known) => format!("did you mean `{known}`?"),
            None => {
                format!("the keys are {}; a level's own text says how it plays", KEYS.join(", "))
            }
        };
        self.fault(span, &format!("there is no key `{key}`"), &help)
    }

    fn format(&self, value: Option<&Value>) -> Result<()> {
        let help = format!("start the file with `format = {FORMAT}`");
        let Some(value) = value else { return Err(self.fault(0..0, "`format` is missing", &help)) };
        match value.get_ref().as_integer().map(|number| number.as_str()) {
            Some(FORMAT) => Ok(()),
            Some(number) if number.parse::<u32>().is_ok_and(|number| number > 0) => {
                let message = format!("this game is from a newer snap8 (format {number})");
                let help = format!("update snap8: this one reads format {FORMAT}");
                Err(self.fault(value.span(), &message, &help))
            }
            _ => Err(self.fault(value.span(), "this is not the number of a format", &help)),
        }
    }

    fn text<'a>(&self, value: &'a Value, most: usize) -> Result<&'a str> {
        let text = value.get_ref().as_str();
        let text =
            text.ok_or_else(|| self.fault(value.span(), "this is not text", "put it in quotes"))?;
        self.within(text, most, value.span())
    }

    fn within<'a>(&self, text: &'a str, most: usize, span: Range<usize>) -> Result<&'a str> {
        match text.chars().count() {
            count if count > most => {
                let message = format!("this has {count} characters, and the limit is {most}");
                Err(self.fault(span, &message, "shorten it"))
            }
            _ => Ok(text),
        }
    }

    fn line(&self, value: &Value) -> Result<String> {
        Ok(printable(self.text(value, MAX_LINE)?).trim().into())
    }

    fn prose(&self, value: &Value) -> Result<String> {
        let lines = self.text(value, MAX_PROSE)?.lines();
        let lines: Vec<String> = lines.map(|line| printable(line).trim().into()).collect();
        Ok(lines.join("\n").trim().into())
    }

    /// It becomes part of a file's name, on systems that ignore case too.
    fn id(&self, value: &Value) -> Result<String> {
        let id = self.text(value, MAX_LINE)?;
        if id.is_empty() || !id.bytes().all(|c| matches!(c, b'a'..=b'z' | b'0'..=b'9' | b'-')) {
            let help = "use a to z, 0 to 9 and `-`, as in `id = \"moth-7c41e9\"`";
            return Err(self.fault(value.span(), "this cannot be an id", help));
        }
        Ok(id.into())
    }

    fn mention(&self, value: &Value) -> Result<Mention> {
        const MAX_PATH: usize = 1024;
        Ok(Mention { path: self.text(value, MAX_PATH)?.replace('\\', "/"), span: value.span() })
    }

    fn levels(&self, value: &Value) -> Result<Vec<Mention>> {
        let help = "write `levels = [\"levels/a.txt\", \"levels/b.txt\"]`, or leave it out";
        let list = value.get_ref().as_array().filter(|list| !list.is_empty());
        let list =
            list.ok_or_else(|| self.fault(value.span(), "this is not a list of levels", help))?;
        list.iter().map(|item| self.mention(item)).collect()
    }

    fn chapters(&self, value: &Value) -> Result<Vec<(String, Mention)>> {
        let help = "write `[chapters]`, and under it a line such as `\"Caves\" = \"levels/a.txt\"`";
        let table = value.get_ref().as_table();
        let table =
            table.ok_or_else(|| self.fault(value.span(), "these are not chapters", help))?;
        let mut chapters = Vec::new();
        for (key, first) in table {
            let name = self.within(key.get_ref(), MAX_LINE, key.span())?;
            if KEYS.contains(&&self.0[key.span()]) {
                let message = format!("`{name}` is under `[chapters]`");
                return Err(self.fault(key.span(), &message, "move it above that line"));
            }
            chapters.push((printable(name), self.mention(first)?));
        }
        Ok(chapters)
    }
}
