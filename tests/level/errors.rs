use snap8::level::{Level, MAX_TEXT_BYTES};

fn report(text: &str) -> String {
    Level::parse(text).unwrap_err().in_file("a.txt")
}

#[track_caller]
fn assert_refused(text: &str, place: &str, words: &str) {
    let report = report(text);
    assert!(report.starts_with(&format!("a.txt:{place}: ")) && report.contains(words), "{report}");
}

#[test]
fn an_error_has_its_place_the_line_a_caret_and_what_to_do() {
    let expected = "a.txt:2:5: a second start: the first is in row 1, column 2\n  #...P\n      ^\nhelp: keep exactly one `P`";
    assert_eq!(report(".P\n#...P"), expected);
}

#[test]
fn faults_in_the_grid_are_pointed_at() {
    assert_refused("name: é\n\n#P\n##?#", "4:3", "unknown glyph `?`");
    assert_refused("P..\n#é?", "2:2", "`é` (U+00E9)");
    assert_refused("MMMM\nMP.M", "1:1", "unknown glyph `M`");
    assert_refused("PZG\n###", "1:2", "unknown glyph `Z`");
    assert_refused("P.\n#\t#", "2:2", "a tab");
    assert_refused("; c\n...\n###", "2:1", "no start");
    assert_refused("hitbox: 9x7\n#P#\n###", "2:2", "overlaps a solid");
    assert_refused("P\n#\ngravity: 1", "3:1", "above the grid");
}

#[test]
fn an_empty_file_is_called_empty() {
    assert_refused("", "1:1", "empty");
    assert_refused(" \n\n", "1:1", "empty");
    assert_refused("name: x\n", "1:1", "no grid");
}

#[test]
fn a_misspelt_key_gets_the_right_one() {
    for (typed, meant) in
        [("gravty", "gravity"), ("jump", "jump-height"), ("nmae", "name"), ("title", "name")]
    {
        assert_refused(&format!(" {typed}: 1\nP"), "1:2", &format!("did you mean `{meant}`"));
    }
    assert_refused("fall-speed: 5\nP", "1:1", "`max-fall`");
    assert_refused("gravity = 1\nP", "1:1", "`gravity: ...`");
    assert_refused("gravity 0.125\nP", "1:1", "`gravity: ...`");
    assert_refused("name: a\nNAME: b\nP", "2:1", "already set on line 1");
}

#[test]
fn a_bad_value_is_pointed_at_with_what_is_allowed() {
    for bad in ["fast", "", "1.2.3", "nan", "1e3", "-1", "64.01", "99999999999999999999999"] {
        let column = if bad.is_empty() { 11 } else { 12 };
        assert_refused(&format!("run-speed: {bad}\nP"), &format!("1:{column}"), "from 0 to 64");
    }
    for bad in ["0x4", "33x1", "6", "6.5x7"] {
        assert_refused(&format!("hitbox: {bad}\nP"), "1:9", "from 1 to 32");
    }
    assert_refused("dash-ticks: 1.5\nP", "1:13", "whole number");
    assert_refused("abilities: fly\nP", "1:12", "wall-jump, dash");
    assert_refused("format: 2\nP", "1:9", "newer snap8");
}

#[test]
fn a_title_above_the_grid_is_told_to_be_a_name() {
    // The last four are made of glyphs alone.
    for title in
        ["My first level", "Level 1-2!", "World #1", "Ünter", "Boss", "Cows", "Pods", "Good dog"]
    {
        assert_refused(&format!("{title}\n\n.P..\n####"), "1:1", &format!("name: {title}"));
        assert_refused(&format!("{title}\ngravity: 1\n.P...\n#####"), "1:1", "name:");
    }
    assert_refused("Boss\n.P..\n####", "1:1", "name: Boss");
    assert_refused("# My level\nP\n#", "1:3", "a comment starts with `;`");
}

#[test]
fn each_limit_is_named() {
    assert_refused(&format!("P{}", ".".repeat(1024)), "1:1025", "1024 x 1024");
    assert_refused(&format!("P\n{}#", "\n".repeat(1023)), "1025:1", "1024 x 1024");
    assert_refused(&format!("P\n{}", ("W".repeat(1000) + "\n").repeat(21)), "22:1", "20000 moving");
    assert!(report(&";".repeat(MAX_TEXT_BYTES + 1)).contains("16 MiB"));
}

#[test]
fn a_long_line_is_quoted_only_near_the_fault() {
    let report = report(&format!("P{}?{}", ".".repeat(500), ".".repeat(500)));
    let lines: Vec<&str> = report.lines().collect();
    assert!(lines[1].len() < 80);
    assert_eq!(lines[1].find('?'), lines[2].find('^'));
}
