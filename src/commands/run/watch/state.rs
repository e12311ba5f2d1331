//! What `judge run --watch` remembers between its rounds, and the keys that act on that.
//!
//! A search here saves an input only when the user asks.

use std::time::Duration;

use crate::commands::reply::{self, Replies};
use crate::commands::run::arguments::Arguments;
use crate::compile::{BuildEvent, Builder};
use crate::error::{Error, Fault, Result};
use crate::exec::Cancel;
use crate::judging::{CaseReport, Caveat, ProblemReport};
use crate::report::stress::{StressReport, answers};
use crate::report::watch::Readiness;
use crate::report::{Commands, Screen, terminal};
use crate::search::{self, Conclusion, Counterexample, Event, Notice, Options, Suspect, Tally};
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
    pub screen: Screen,
}

enum Shown {
    Finding(Box<Counterexample>),
    Suspect(Box<Suspect>),
}

/// An output that was not the answer, in a problem that has no checker.
enum Difference {
    Rejected,
    /// The problem is known to have several answers. Holds the case's name and its output.
    Unchecked(String, Content),
}

/// Notices that the watch hides. They would come after every save, and the line "submit?" already
/// says what was not checked.
fn is_routine(notice: Notice) -> bool {
    use Notice::*;
    matches!(
        notice,
        NoReference | CheckerNeedsAnswer(_) | NoChecker | LeavingSamples(_) | EarlierSave
    )
}

fn may_have_several_answers(problem: &Problem) -> bool {
    !problem.has_several_answers && problem.checker.is_none() && !problem.is_interactive
}

impl WatchState {
    /// After a save, what was shown may no longer hold.
    pub fn forget_shown(&mut self) {
        (self.last_input, self.last_difference) = (None, None);
    }

    /// A run replaces the screen, and the output that `m` was about.
    pub fn before_run(&mut self) {
        (self.screen, self.last_difference) = (Screen::default(), None);
    }

    /// Offers `m` for one output at most: the first failure, which even a brief report shows.
    pub fn after_run(&mut self, problem: &Problem, report: &ProblemReport) -> Result<()> {
        if !self.has_keys || self.last_difference.is_some() {
            return Ok(());
        }
        // The user may also overrule a WA for `-1`, which some problems take as a plain value.
        let is_open = |it: &&CaseReport| {
            it.verdict == Verdict::WrongAnswer || it.caveat == Some(Caveat::OtherOutput)
        };
        let shown = report.cases.iter().find(|it| it.details.is_some());
        let open = shown.filter(|_| problem.lacks_checker()).filter(is_open);
        match open.and_then(|it| Some((&it.name, it.details.as_ref()?.output_file.clone()?))) {
            Some((case, path)) => {
                let output = Content::File(path).read_all()?.into();
                answers::offer_right_too(case, &problem.id);
                self.last_difference =
                    Some((problem.clone(), Difference::Unchecked(case.clone(), output)));
            }
            None => self.after_verdict(problem, report.verdict),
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
        self.search(target, builder, commands, None)
    }

    /// Answers "submit?". Nobody asked for the search, so what keeps it from running is only noted.
    pub fn after_pass(
        &mut self,
        (target, report): (&Target, &ProblemReport),
        builder: Builder,
        commands: Commands,
        arguments: &Arguments,
    ) {
        let mut readiness = Readiness::new(&target.problem, report, !arguments.cases.is_empty());
        let reason = match !arguments.no_search && builder.workspace.config.auto_search {
            false => "the search is turned off".into(),
            true => match self.search(target, builder, commands, Some(&mut readiness)) {
                Err(error) if error.fault != Fault::Interrupted => error.to_string(),
                _ => return,
            },
        };
        terminal::end_progress();
        // Without cases, the run has said what is wrong.
        if !report.cases.is_empty() {
            readiness.conclude_unsearched(&reason);
        }
    }

    /// With `readiness`, that one line stands for the search's own report.
    fn search(
        &mut self,
        target: &Target,
        builder: Builder,
        commands: Commands,
        mut readiness: Option<&mut Readiness>,
    ) -> Result<()> {
        let (problem, solution) = (&target.problem, builder.workspace.solution(target)?);
        let options = Options::new(None, if readiness.is_some() { AFTER_A_PASS } else { ON_A_KEY });
        let mut progress = StressReport::new(problem, options, commands, false);
        if let Some(readiness) = &readiness {
            terminal::begin_activity("searching for a failing input");
            readiness.show_so_far(&Tally::default(), Duration::ZERO);
        }
        let observer = &mut |event: Event| {
            match (event, &mut readiness) {
                (Event::Notice(notice), Some(_)) if is_routine(notice) => return,
                (Event::Suspect(_), Some(readiness)) => readiness.has_suspect = true,
                _ => {}
            }
            let is_drawn = progress.show(event);
            match (event, &readiness) {
                (Event::Searching { tally, spent }, Some(it)) if is_drawn => {
                    it.show_so_far(tally, spent)
                }
                (Event::Suspect(it), _) if self.has_keys => {
                    answers::keys(it.has_output(), "[k]eep")
                }
                _ => {}
            }
        };
        // A build's line would take the place of the answer.
        let quiet = |event: BuildEvent| {
            if !matches!(event, BuildEvent::Compiling(_) | BuildEvent::Compiled) {
                (builder.observer)(event);
            }
        };
        let builder = Builder { observer: &quiet, ..builder };
        let mut report = search::search(builder, problem, &solution, options, observer)?;
        terminal::end_progress();
        match (&report.conclusion, readiness) {
            (Conclusion::NothingFound, Some(readiness)) => {
                readiness.conclude(&report, &mut self.screen)
            }
            (Conclusion::Found(found), Some(_)) => progress.against_submitting(found),
            _ => progress.conclude(&report, None),
        }
        progress.warn(&report, None);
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
            Difference::Unchecked(case, output) => {
                store.add_right_output(case, output).map(|()| answers::right_too(case, &problem.id))
            }
        }
    }
}
