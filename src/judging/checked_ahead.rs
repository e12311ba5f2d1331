//! Making the checked build beside the quick one, since a wrong answer is often followed by another.

use std::fs;
use std::path::{Path, PathBuf};
use std::thread::{Scope, ScopedJoinHandle};

use super::batch::default_jobs;
use crate::compile::{Builder, Mode};
use crate::exec::Cancel;
use crate::workspace::Problem;

/// Dropping it ends the build.
pub struct CheckedAhead<'scope> {
    /// Exists while the problem's last run needed the checked build.
    mark: Option<PathBuf>,
    build: Option<ScopedJoinHandle<'scope, ()>>,
    cancel: Cancel,
}

impl<'scope> CheckedAhead<'scope> {
    pub fn start(
        scope: &'scope Scope<'scope, '_>,
        builder: Builder<'scope>,
        (problem, source): (&'scope Problem, &'scope Path),
        mode: Mode,
    ) -> Self {
        let marks = builder.workspace.state("rejected").ok().filter(|_| mode == Mode::Quick);
        let (mark, cancel) = (marks.map(|it| it.join(&problem.id)), builder.cancel.child());
        let is_likely = mark.as_ref().is_some_and(|it| it.exists()) && default_jobs() > 1;
        let build = is_likely.then(|| cancel.clone()).map(|cancel| {
            scope.spawn(move || {
                let quiet = Builder { observer: &|_| {}, cancel: &cancel, ..builder };
                drop(quiet.solution(source, &problem.profile, Mode::Checked));
            })
        });
        Self { mark, build, cancel }
    }

    /// If the build `is_needed`, waits until the cache has it.
    pub fn finish(mut self, is_needed: bool) {
        // Without the mark, the next checked build only starts later.
        let _ = self.mark.as_ref().map(|mark| match is_needed {
            true => fs::create_dir_all(mark.with_file_name("")).and_then(|()| fs::write(mark, "")),
            false => fs::remove_file(mark),
        });
        if let Some(Err(panic)) = self.build.take().filter(|_| is_needed).map(|it| it.join()) {
            std::panic::resume_unwind(panic);
        }
    }
}

impl Drop for CheckedAhead<'_> {
    fn drop(&mut self) {
        self.cancel.cancel();
    }
}
