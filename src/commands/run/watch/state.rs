//! What `judge run --watch` remembers between its rounds, and the keys that act on that.
//!
//! A search here saves an input only when the user asks.

use std::collections::HashSet;
use std::time::Duration;

use crate::commands::reply::{self, Replies};
use crate::compile::Builder;
use crate::error::{Error, Fault, Result};
use crate::exec::Cancel;
use crate::judging::{CaseReport, Caveat, ProblemReport};
use crate::report::intake::watch as view;
use crate::report::stress::{StressReport, answers};
use crate::report::{Commands, terminal};
use crate::search::{self, Conclusion, Counterexample, Event, Notice, Options, Suspect};
use crate::verdict::Verdict;
use crate::watch::{Keyboard, Reply};
use crate::workspace::dismissed::Reason;
use crate::workspace::{CaseStore, Content, Problem, Target, Workspace};

const AFTER_A_PASS: Duration = Duration::from_secs(10);
const ON_A_KEY: Duration = Duration::from_secs(60);

#[derive(Default)]
pub struct WatchState {
    pub has_keys: bool,
    last_input: Option<(Problem, Shown)>,
    last_difference: Option<(Problem, Difference)>,
    /// What was said of each problem once. Saying it after each save would be noise.
    said: HashSet<(String, Standing)>,
}

enum Shown {
    Finding(Box<Counterexample>),
    Suspect(Box<Suspect>),
}

/// An output that was not the answer, in a problem that has no checker.
enum Difference {
    Rejected,
    /// The problem is known to have several answers. Each output is by the name of its case.
    Unchecked(Vec<(String, Content)>),
}

/// A notice that holds for every search of a problem.
#[derive(PartialEq, Eq, Hash)]
enum Standing {
    Unjudged,
    LeavingSamples,
}

fn may_have_several_answers(problem: &Problem) -> bool {
    !problem.has_several_answers && problem.checker.is_none() && !problem.is_interactive
}

impl WatchState {
    /// After a save, what was shown may no longer hold.
    pub fn forget_shown(&mut self) {
        (self.last_input, self.last_difference) = (None, None);
    }

    pub fn after_run(&mut self, problem: &Problem, report: &ProblemReport) -> Result<()> {
        if !self.has_keys {
            return Ok(());
        }
        // The user may also overrule a WA for `-1`, which some problems take as a plain value.
        let is_open = |it: &&CaseReport| {
            it.verdict == Verdict::WrongAnswer || it.caveat == Some(Caveat::OtherOutput)
        };
        let unchecked = report.cases.iter().filter(|_| problem.lacks_checker()).filter(is_open);
        let shown =
            unchecked.filter_map(|it| Some((&it.name, it.details.as_ref()?.output_file.clone()?)));
        let read =
            |(name, path): (&String, _)| Ok((name.clone(), Content::File(path).read_all()?.into()));
        let outputs: Vec<_> = shown.map(read).collect::<Result<_>>()?;
        if !outputs.is_empty() {
            answers::offer_right_too();
            self.last_difference = Some((problem.clone(), Difference::Unchecked(outputs)));
        } else {
            self.after_verdict(problem, report.verdict);
        }
        Ok(())
    }

    fn after_verdict(&mut self, problem: &Problem, verdict: Verdict) {
        if self.has_keys && verdict == Verdict::WrongAnswer && may_have_several_answers(problem) {
            answers::offer_several_answers();
            self.last_difference = Some((problem.clone(), Difference::Rejected));
        }
    }

    pub fn search_on_key(
        &mut self,
        target: &Target,
        builder: Builder,
        commands: Commands,
    ) -> Result<()> {
        self.search(target, builder, commands, ON_A_KEY)
    }

    /// Nobody asked for this search, so what keeps it from running is only noted.
    pub fn search_after_pass(&mut self, target: &Target, builder: Builder, commands: Commands) {
        if !crate::commands::searches_unasked(&target.problem, builder.workspace) {
            return;
        }
        view::searching(self.has_keys);
        if let Err(error) = self.search(target, builder, commands, AFTER_A_PASS)
            && error.fault != Fault::Interrupted
        {
            terminal::end_progress();
            terminal::note(format!("no search: {error}"));
        }
    }

    fn search(
        &mut self,
        target: &Target,
        builder: Builder,
        commands: Commands,
        time: Duration,
    ) -> Result<()> {
        let (problem, solution) = (&target.problem, builder.workspace.solution(target)?);
        let options = Options::new(None, time);
        let mut progress = StressReport::new(problem, options, commands, false);
        let observer = &mut |event: Event| {
            let standing = match event {
                Event::Notice(Notice::NoReference | Notice::NoChecker) => Some(Standing::Unjudged),
                Event::Notice(Notice::LeavingSamples(_)) => Some(Standing::LeavingSamples),
                _ => None,
            };
            if standing.is_none_or(|it| self.said.insert((problem.id.clone(), it))) {
                progress.show(event);
            }
            if let Event::Suspect(suspect) = event
                && self.has_keys
            {
                answers::keys(suspect.has_output(), "[k]eep");
            }
        };
        let mut report = search::search(builder, problem, &solution, options, observer)?;
        terminal::end_progress();
        if !report.is_interrupted || matches!(report.conclusion, Conclusion::Found(_)) {
            progress.conclude(&report, None);
            progress.warn(&report, None);
        }
        if let Conclusion::Found(found) = report.conclusion {
            answers::ask_to_keep(&problem.id, self.has_keys);
            self.after_verdict(problem, found.finding.judgement.verdict);
            self.last_input = Some((problem.clone(), Shown::Finding(found)));
        } else if let Some(suspect) = report.suspects.pop() {
            self.last_input = Some((problem.clone(), Shown::Suspect(Box::new(suspect))));
        }
        Ok(())
    }

    pub fn keep(&self, workspace: &Workspace) -> Result<()> {
        let (problem, shown) = self.last_input.as_ref().ok_or_else(reply::nothing_shown)?;
        let saved = match shown {
            Shown::Finding(found) => search::save(workspace, problem, found)?,
            Shown::Suspect(suspect) => search::save_suspect(workspace, problem, suspect)?,
        };
        answers::kept(&saved, &problem.id);
        Ok(())
    }

    pub fn reply(
        &self,
        reply: Reply,
        workspace: &Workspace,
        keyboard: &Keyboard,
        cancel: &Cancel,
    ) -> Result<()> {
        let (problem, shown) = self.last_input.as_ref().ok_or_else(reply::nothing_shown)?;
        let replies = Replies { workspace, problem, keyboard, cancel };
        match shown {
            Shown::Finding(found) if reply == Reply::Invalid => {
                replies.dismiss(found, Reason::Invalid)
            }
            Shown::Suspect(suspect) if reply::applies(reply, suspect) => {
                replies.take(reply, suspect)
            }
            _ => Err(reply::nothing_shown()),
        }
    }

    pub fn accept_difference(&self, workspace: &Workspace) -> Result<()> {
        let (problem, difference) = self.last_difference.as_ref().ok_or_else(|| {
            Error::input("since the last save, no output has differed from its answer")
        })?;
        let store = CaseStore::open(workspace, problem)?;
        match difference {
            Difference::Rejected => {
                store.allow_several_answers().map(|()| answers::several_answers_set(problem))
            }
            Difference::Unchecked(outputs) => store
                .add_right_outputs(outputs)
                .map(|()| answers::right_too(outputs.len(), &problem.id)),
        }
    }
}
