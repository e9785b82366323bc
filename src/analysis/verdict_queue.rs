//! Checks the levels of a game one at a time, a little in each frame, as an export does. The web
//! page's list of levels gets its verdicts here.

use std::collections::BTreeMap;
use std::hash::{DefaultHasher, Hash, Hasher};

use snap8::sim::World;

use super::Report;
use super::job::{DEFAULT_TIME_LIMIT, TimeSource, reuse_solver};
use super::level_check::LevelCheck;
use crate::content::game::GameLevel;
use crate::content::source::LevelSource;
use crate::platform::Seconds;

/// The solver's memory in bytes. It runs beside the game, and may be in a browser.
const MEMORY: usize = 256 << 20;

/// A hash of a level's text.
type LevelHash = u64;

/// The caller sets the order: it calls [`VerdictQueue::advance`] on one level in each frame until
/// the report is good enough, and then goes on to another.
pub struct VerdictQueue {
    now: TimeSource,
    levels: Vec<LevelSource>,
    /// Keyed by content, so that a change to one level has only that level checked again.
    reports: BTreeMap<LevelHash, Report>,
    /// The level that was last asked about. It is kept so that its file is not read in each frame.
    current: Option<CurrentLevel>,
    /// The latest check, which may have ended.
    check: Option<(LevelHash, LevelCheck)>,
}

struct CurrentLevel {
    index: usize,
    hash: LevelHash,
    /// These are not in `reports`, because a map's image can come or go while its level's text
    /// stays the same.
    warnings: Vec<String>,
}

impl VerdictQueue {
    pub fn new(now: TimeSource) -> VerdictQueue {
        let (levels, reports) = Default::default();
        VerdictQueue { now, levels, reports, current: None, check: None }
    }

    /// Takes the game's levels as they are now. Those whose text has not changed keep their
    /// reports.
    pub fn set_levels(&mut self, levels: &[GameLevel]) {
        self.levels = levels.iter().map(|level| level.source.clone()).collect();
        self.current = None;
    }

    /// Works on a level for about `slice`, and gives its report so far. Going on to another level
    /// before the report is final drops the search.
    pub fn advance(&mut self, index: usize, slice: Seconds) -> Option<Report> {
        let current = self.current.take().filter(|current| current.index == index);
        let current = match current.map_or_else(|| self.load(index), Ok) {
            Ok(current) => self.current.insert(current),
            Err(why) => return Some(Report::broken(why)),
        };
        if let Some((hash, check)) = &mut self.check
            && *hash == current.hash
            && let Some(report) = check.advance(slice)
        {
            self.reports.insert(*hash, report.clone());
        }
        let mut report = self.reports.get(&current.hash)?.clone();
        report.warnings.extend_from_slice(&current.warnings);
        Some(report)
    }

    /// Reads a level, and starts its check unless that is over or under way.
    fn load(&mut self, index: usize) -> Result<CurrentLevel, String> {
        let source = self.levels.get(index).ok_or("the game has no such level")?;
        let loaded = source.load(&mut Vec::new()).map_err(|error| error.to_string())?;
        let mut hasher = DefaultHasher::new();
        loaded.level.standalone().to_text().hash(&mut hasher);
        let (hash, warnings) = (hasher.finish(), Report::warnings_on_loading(&loaded));
        let is_over = self.reports.get(&hash).is_some_and(|report| report.is_final);
        let is_under_way = self.check.as_ref().is_some_and(|(checked, _)| *checked == hash);
        if !is_over && !is_under_way {
            let start = World::new(loaded.level);
            let old_solver = self.check.take().and_then(|(_, check)| check.into_solver());
            let solver = reuse_solver(old_solver, &start, MEMORY);
            let check = LevelCheck::new(start, solver, DEFAULT_TIME_LIMIT, self.now);
            self.check = Some((hash, check));
        }
        Ok(CurrentLevel { index, hash, warnings })
    }
}

#[cfg(test)]
mod tests {
    use super::super::VerdictKind;
    use super::*;

    #[test]
    fn each_level_gets_its_verdict_and_a_changed_file_gets_a_new_one() {
        let folder = tempfile::tempdir().unwrap();
        let write = |name: &str, text: &str| {
            let path = folder.path().join(name);
            std::fs::write(&path, text).unwrap();
            LevelSource { path, ..LevelSource::default() }
        };
        let final_verdict = |queue: &mut VerdictQueue, index| loop {
            if let Some(report) = queue.advance(index, 0.0).filter(|report| report.is_final) {
                break report.verdict;
            }
        };
        let pit = format!("P...G\n{}#####", "##.##\n".repeat(5));
        let mut queue = VerdictQueue::new(|| 0.0);
        queue.levels = vec![write("a.txt", &pit), write("b.txt", "P.\n##"), write("c.txt", "")];
        let verdicts = [0, 2, 1].map(|index| final_verdict(&mut queue, index));
        assert_eq!(verdicts, [VerdictKind::Trap, VerdictKind::Broken, VerdictKind::NoGoal]);

        let (file, key) = Default::default();
        let source = write("b.txt", "PG\n##");
        queue.set_levels(&[GameLevel { source, map: None, file, key, chapter: None }]);
        assert_eq!(final_verdict(&mut queue, 0), VerdictKind::Finishable);
    }
}
