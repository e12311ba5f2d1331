//! Judging again whenever a file is saved. It emits [`Event`]s, and prints nothing.

mod focus;
mod key;
mod keyboard;
mod scope;
mod watcher;

use std::collections::{HashMap, HashSet};
use std::path::PathBuf;
use std::{panic, thread};

use crate::error::{Error, Fault, Result};
use crate::exec::Cancel;
use crate::judging::ProblemReport;
use crate::verdict::Verdict;
use crate::workspace::{Case, Workspace};
use focus::Focus;
pub use key::{KEYS, Key, Reply};
pub use keyboard::Keyboard;
use scope::Watched;
use watcher::{Dependencies, FileWatcher};

pub enum Event<'a> {
    Changed {
        paths: &'a [PathBuf],
        /// False if a key has just changed them.
        is_save: bool,
    },
    Pressed(Key),
    /// A change or a key came while a run was under way.
    Cancelled,
    /// This run could not be made. The next may be.
    Failed(&'a Error),
    Waiting {
        has_keys: bool,
    },
}

/// One run's work.
pub struct Round<'a> {
    /// Read afresh, since `judge.toml` may have changed.
    pub workspace: &'a Workspace,
    /// IDs or solutions' paths. There is none until a solution is saved.
    pub words: &'a [String],
    pub cancel: &'a Cancel,
    pub dependencies: &'a Dependencies,
    /// The key that asks for this round. `None` at the start and after a change.
    pub key: Option<Key>,
    /// `None` if the user cannot press keys.
    pub keyboard: Option<&'a Keyboard>,
}

pub struct Watch<'a> {
    /// What the command line names. With none, the last solution that was saved is judged.
    pub words: &'a [String],
    /// Files that the command line names, wherever they are.
    pub files: Vec<PathBuf>,
    pub cancel: &'a Cancel,
    pub observer: &'a dyn Fn(Event),
}

/// What starts the next round.
enum Trigger {
    Saved(Vec<PathBuf>),
    ChangedByKey(Vec<PathBuf>),
    Pressed(Key),
}

impl Trigger {
    fn wait(
        changes: &mut impl FnMut() -> Result<Vec<PathBuf>>,
        keyboard: Option<&Keyboard>,
        cancel: &Cancel,
    ) -> Result<Self> {
        loop {
            cancel.check()?;
            let paths = changes()?;
            if !paths.is_empty() {
                return Ok(Self::Saved(paths));
            } else if let Some(key) = keyboard.and_then(Keyboard::pressed).and_then(Key::of) {
                return Ok(Self::Pressed(key));
            }
        }
    }
}

impl Watch<'_> {
    /// Calls `judge` now and after each change or key, until the user quits or files cannot be
    /// watched.
    pub fn run(
        &self,
        workspace: &Workspace,
        judge: &mut dyn FnMut(Round) -> Result<()>,
    ) -> Result<()> {
        let mut focus = Focus::new(workspace, self.words)?;
        let scope = |workspace: &Workspace| Watched::new(workspace, self.words, &self.files);
        let (mut watcher, dependencies) = FileWatcher::start(scope(workspace)?)?;
        let (keyboard, mut key) = (Keyboard::open(), None);
        let has_keys = keyboard.is_some();
        loop {
            let current = Workspace::find(Some(workspace.root()));
            if let Ok(Ok(scope)) = current.as_ref().map(scope) {
                watcher.set_scope(scope)?;
            }
            let (words, cancel) = (focus.words(workspace), self.cancel.child());
            let keyboard = keyboard.as_ref();
            let play = || {
                let (workspace, dependencies) = (&current?, &dependencies);
                judge(Round {
                    workspace,
                    words: &words,
                    cancel: &cancel,
                    dependencies,
                    key,
                    keyboard,
                })
            };
            let changes = &mut || {
                let mut paths = watcher.changes()?;
                paths.retain(|path| focus.heeds(workspace, path));
                Ok(paths)
            };
            let trigger = if key.is_some_and(Key::is_uninterrupted) {
                self.conclude(play());
                match changes()? {
                    paths if paths.is_empty() => {
                        self.idle(&cancel, has_keys);
                        Trigger::wait(changes, keyboard, self.cancel)?
                    }
                    paths => Trigger::ChangedByKey(paths),
                }
            } else {
                // A `y` that comes before the question "submit?" must not answer for a suspect.
                let held = keyboard.filter(|_| key == Some(Key::Submit));
                held.inspect(|it| it.hold());
                thread::scope(|threads| {
                    let waiter = threads.spawn(|| {
                        let trigger = Trigger::wait(changes, keyboard, self.cancel);
                        cancel.cancel();
                        trigger
                    });
                    self.conclude(play());
                    held.inspect(|it| it.release());
                    self.idle(&cancel, has_keys);
                    waiter.join().unwrap_or_else(|cause| panic::resume_unwind(cause))
                })?
            };
            key = match &trigger {
                Trigger::Pressed(Key::Quit) => return Ok(()),
                &Trigger::Pressed(key) => {
                    (self.observer)(Event::Pressed(key));
                    Some(key)
                }
                Trigger::Saved(paths) | Trigger::ChangedByKey(paths) => {
                    let is_save = matches!(trigger, Trigger::Saved(_));
                    (self.observer)(Event::Changed { paths, is_save });
                    focus.follow(workspace, paths);
                    None
                }
            };
        }
    }

    fn conclude(&self, outcome: Result<()>) {
        match outcome {
            Err(_) if self.cancel.is_set() => {}
            Err(error) if error.fault == Fault::Interrupted => (self.observer)(Event::Cancelled),
            Err(error) => (self.observer)(Event::Failed(&error)),
            Ok(()) => {}
        }
    }

    /// Says so, unless the next round is due already.
    fn idle(&self, round: &Cancel, has_keys: bool) {
        if !round.is_set() {
            (self.observer)(Event::Waiting { has_keys });
        }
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
