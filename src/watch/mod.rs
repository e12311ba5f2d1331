//! Judging again whenever a file is saved. It emits [`Event`]s, and prints nothing.

mod focus;
mod scope;
mod sensor;

use std::collections::{HashMap, HashSet};
use std::path::PathBuf;
use std::{panic, thread};

use crate::error::{Error, Fault, Result};
use crate::exec::Cancel;
use crate::judging::ProblemReport;
use crate::verdict::Verdict;
use crate::workspace::{Case, Workspace};
use focus::Focus;
use scope::Scope;
use sensor::{Dependencies, Sensor};

pub enum Event<'a> {
    Changed(&'a [PathBuf]),
    /// A change came while a run was under way.
    Cancelled,
    /// This run could not be made. The next may be.
    Failed(&'a Error),
    Waiting,
}

/// One run's work.
pub struct Round<'a> {
    /// Read afresh, since `judge.toml` may have changed.
    pub workspace: &'a Workspace,
    /// IDs or solutions' paths, and never none.
    pub words: &'a [String],
    pub cancel: &'a Cancel,
    pub dependencies: &'a Dependencies,
}

pub struct Watch<'a> {
    /// What the command line names. With none, the last solution that was saved is judged.
    pub words: &'a [String],
    /// Files that the command line names, wherever they are.
    pub files: Vec<PathBuf>,
    pub cancel: &'a Cancel,
    pub observer: &'a dyn Fn(Event),
}

impl Watch<'_> {
    /// Calls `judge` now and after each change, until Ctrl-C or until files cannot be watched.
    pub fn run(
        &self,
        workspace: &Workspace,
        judge: &mut dyn FnMut(Round) -> Result<()>,
    ) -> Result<()> {
        let mut focus = Focus::new(workspace, self.words)?;
        let scope = |workspace: &Workspace| Scope::new(workspace, self.words, &self.files);
        let (mut sensor, dependencies) = Sensor::start(scope(workspace)?)?;
        loop {
            let current = Workspace::find(Some(workspace.root()));
            if let Ok(Ok(scope)) = current.as_ref().map(scope) {
                sensor.aim(scope)?;
            }
            let (words, cancel) = (focus.words(workspace), self.cancel.child());
            let round = |workspace: Workspace| match words.is_empty() {
                true => Ok(()),
                false => judge(Round {
                    workspace: &workspace,
                    words: &words,
                    cancel: &cancel,
                    dependencies: &dependencies,
                }),
            };
            let changed = thread::scope(|threads| {
                let waiter = threads.spawn(|| {
                    let changed = sensor.wait(self.cancel);
                    cancel.cancel();
                    changed
                });
                self.conclude(current.and_then(round));
                waiter
                    .join()
                    .unwrap_or_else(|cause| panic::resume_unwind(cause))
            })?;
            (self.observer)(Event::Changed(&changed));
            focus.follow(workspace, &changed);
        }
    }

    fn conclude(&self, outcome: Result<()>) {
        match outcome {
            _ if self.cancel.is_set() => return,
            Err(error) if error.fault == Fault::Interrupted => {
                return (self.observer)(Event::Cancelled);
            }
            Err(error) => (self.observer)(Event::Failed(&error)),
            Ok(()) => {}
        }
        (self.observer)(Event::Waiting);
    }
}

/// The cases of each problem that were rejected when they last ran.
#[derive(Default)]
pub struct Failures(HashMap<String, HashSet<String>>);

impl Failures {
    pub fn record(&mut self, report: &ProblemReport) {
        let failed = self.0.entry(report.id.clone()).or_default();
        for case in &report.cases {
            match case.verdict {
                Verdict::Accepted | Verdict::NoAnswer => failed.remove(&case.name),
                _ => failed.insert(case.name.clone()),
            };
        }
    }

    pub fn put_first(&self, id: &str, cases: &mut [Case]) {
        if let Some(failed) = self.0.get(id) {
            cases.sort_by_key(|case| !failed.contains(&case.name));
        }
    }
}
