//! What a solution's verdicts mean for the history of its versions.

use std::path::Path;

use crate::verdict::Verdict;
use crate::workspace::saves::{Saves, Speed};
use crate::workspace::{Problem, Workspace};

/// Keeps the version whose packed text is `text`, unless one of its `verdicts` shows a bug.
pub fn note_save(
    workspace: &Workspace,
    problem: &Problem,
    (origin, text): (&Path, &[u8]),
    verdicts: &[Verdict],
) {
    use Verdict::*;
    let Some(mut saves) = Saves::open(workspace, &problem.id) else { return };
    let has = |these: &[Verdict]| verdicts.iter().any(|it| these.contains(it));
    if has(&[WrongAnswer, PresentationError, RuntimeError, OutputLimit]) {
        saves.forget(origin, text);
    } else if has(&[TimeLimit, MemoryLimit]) {
        saves.keep(origin, text, Speed::TooSlow);
    } else if has(&[Accepted]) {
        saves.keep(origin, text, Speed::Unknown);
    }
}
