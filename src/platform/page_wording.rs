//! Rewords messages for the web page, which has no command line. Messages are written once, for a
//! terminal, with each option or command in backticks. In a browser, every [`Error`](super::Error)
//! and printed line goes through [`without_command_line`].

/// The options that a map's side file has a key for.
const SIDE_FILE_KEYS: [&str; 4] = ["solid", "level", "region", "start"];

/// `message` with each import option written as in a side file. A clause that names any other
/// option, or a command, is left out.
pub fn without_command_line(message: &str) -> String {
    let lines = message.lines().filter_map(|line| {
        // An indented line is an excerpt of the user's own text.
        if line.starts_with("  ") || line.is_empty() {
            return Some(line.into());
        }
        let label = if line.starts_with("help: ") { "help: " } else { "" };
        let line = with_side_file_terms(&line[label.len()..]);
        Some(label.to_string() + &kept_clauses(&line, &["; ", ", and ", ", or "])?)
    });
    lines.collect::<Vec<_>>().join("\n")
}

fn with_side_file_terms(line: &str) -> String {
    // Every second part is between backticks.
    let parts = line.split('`').enumerate().map(|(index, part)| {
        as_side_file_line(part).filter(|_| index % 2 == 1).unwrap_or_else(|| part.into())
    });
    parts.collect::<Vec<_>>().join("`")
}

/// `--start 2,3` is `start = "2,3"`, and `--tile goal=tiles:2` is `goal = "tiles:2"`.
fn as_side_file_line(option: &str) -> Option<String> {
    let option = option.strip_prefix("--")?;
    let (name, value) = option.split_once(' ').unwrap_or((option, ""));
    let unquoted = value.strip_prefix('\'').and_then(|value| value.strip_suffix('\''));
    let value = unquoted.map_or(value.into(), |value| value.replace(r"'\''", "'"));
    match (name, value.split_once('=')) {
        ("tile", Some((tile, selector))) => Some(format!("{tile} = {selector:?}")),
        ("tile", None) => Some("[tile]".into()),
        _ if !SIDE_FILE_KEYS.contains(&name) => None,
        _ if value.is_empty() => Some(name.into()),
        _ => Some(format!("{name} = {value:?}")),
    }
}

/// `text` without the clauses that name a command or an option. It is split at each of `separators`
/// in turn.
fn kept_clauses(text: &str, separators: &[&str]) -> Option<String> {
    let [separator, rest @ ..] = separators else { return before_command(text).map(Into::into) };
    let kept: Vec<_> = text.split(separator).filter_map(|part| kept_clauses(part, rest)).collect();
    (!kept.is_empty()).then(|| kept.join(separator))
}

/// All of a clause that names no command or option. Of "problem: use `command`", the problem.
fn before_command(clause: &str) -> Option<&str> {
    let is_option = |&(at, _): &(usize, _)| clause[at + 3..].starts_with(char::is_lowercase);
    let starts =
        clause.match_indices("`--").filter(is_option).chain(clause.match_indices("`snap8 "));
    let not_a_replays_first_line = |&at: &usize| !clause[at..].starts_with("`snap8 replay 1`");
    let Some(start) = starts.map(|(at, _)| at).filter(not_a_replays_first_line).min() else {
        return Some(clause);
    };
    clause[..start].rsplit_once(": ").map(|(problem, _)| problem)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_import_option_becomes_a_line_of_a_side_file() {
        for (message, wanted) in [
            ("picked; `--start X,Y` moves it", r#"picked; `start = "X,Y"` moves it"#),
            ("give `--solid` one of: any", "give `solid` one of: any"),
            ("`--tile` can say that", "`[tile]` can say that"),
            ("as in `--tile goal=tiles:2`", r#"as in `goal = "tiles:2"`"#),
            (r#"`--tile 'coin=name:Al'\''s "gem"'`"#, r#"`coin = "name:Al's \"gem\""`"#),
        ] {
            assert_eq!(without_command_line(message), wanted);
        }
    }

    #[test]
    fn advice_that_needs_a_terminal_is_left_out() {
        for (message, wanted) in [
            ("a: this is a replay: use `snap8 replay` or `snap8 verify`", "a: this is a replay"),
            ("no route\nhelp: try `snap8 solve a --fit`\nend", "no route\nend"),
            ("help: one of: a, b, or any from `snap8 convert a`", "help: one of: a, b"),
            ("help: `snap8 convert a` lists them, and `--solid` picks", "help: `solid` picks"),
            ("2 kinds; `--kinds` lists them; 1 coin", "2 kinds; 1 coin"),
            ("it starts `snap8 replay 1`; use `snap8 play --record`", "it starts `snap8 replay 1`"),
        ] {
            assert_eq!(without_command_line(message), wanted);
        }
    }

    #[test]
    fn the_users_own_text_stays() {
        let message =
            "1:2: unknown glyph '`'\n  #`--start--`snap8 \n   ^\n\nhelp: `---` is a platform";
        assert_eq!(without_command_line(message), message);
    }
}
