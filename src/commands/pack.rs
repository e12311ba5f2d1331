use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::Context;
use crate::clipboard;
use crate::compile::{Build, Builder, Submission};
use crate::error::Result;
use crate::intake;
use crate::judging::{Event, Judge, Options};
use crate::pack::{self, Concern, Destination};
use crate::report::pack::PackReport;
use crate::report::{self, Commands, terminal};
use crate::search::{self, Scope};
use crate::verdict::Status;
use crate::workspace::{Content, Problem, Target};

const LAST_SEARCH: Duration = Duration::from_millis(1500);

/// Test a solution with its libraries as one file, and write that for the judge
#[derive(clap::Args, Default)]
#[command(after_help = "\
Examples:
  judge pack zoj2290
  judge pack zoj2290 --judge codeforces --copy
  judge pack zoj2290 --why Scanner
  judge pack zoj2290 --no-test -o - | wc -c")]
pub struct Arguments {
    /// The problem, by ID or by a solution's path [default: the solution saved last]
    #[arg(value_name = "ID")]
    id: Option<String>,

    /// Write to FILE (- is stdout) [default: a file in submissions/]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,

    /// Pack for this judge in place of the problem's own
    #[arg(long, value_name = "NAME")]
    judge: Option<String>,

    /// Pack FILE in place of the problem's own solution
    #[arg(long, value_name = "FILE")]
    solution: Option<PathBuf>,

    /// Put the text on the clipboard too, even over SSH
    #[arg(long)]
    copy: bool,

    /// Compile it, but run no cases
    #[arg(long)]
    no_test: bool,

    /// Skip the short trial of the largest inputs that follows on a terminal
    #[arg(long)]
    no_search: bool,

    /// Make the text as small as possible, whatever the judge's limit
    #[arg(long)]
    minify: bool,

    /// Show why the item or header NAME is in the submission, and write nothing
    #[arg(long, value_name = "NAME", conflicts_with_all = ["output", "copy"])]
    why: Option<String>,

    /// Replace a file that `pack` did not write, or that was edited since
    #[arg(long)]
    force: bool,

    #[arg(skip)]
    is_for_submit: bool,
}

pub(super) enum Packed {
    Written(Box<Submission>),
    /// The report has said why.
    Withheld(Status),
}

pub fn execute(arguments: Arguments, context: &Context) -> Result<Status> {
    let workspace = context.workspace()?;
    let (solution, judge) = (arguments.solution.as_deref(), arguments.judge.as_deref());
    let target = super::adjusted_target(arguments.id.as_deref(), solution, judge, &workspace)?;
    let commands = context.commands_for(&target).with("--judge", judge);
    arguments.pack(&target, context.builder(&workspace), commands)
}

impl Arguments {
    /// As `judge pack --copy`.
    pub fn to_copy(no_search: bool) -> Self {
        Self { copy: true, no_search, ..Self::default() }
    }

    /// As the first step of `judge submit`, which never replaces a file that the user edited.
    pub(super) fn to_submit(no_test: bool) -> Self {
        Self { no_test, is_for_submit: true, ..Self::default() }
    }

    pub fn pack(&self, target: &Target, builder: Builder, commands: Commands) -> Result<Status> {
        let status = self.carry_out(target, builder, &commands);
        if self.copy && status != Ok(Status::Holds) {
            report::pack::not_copied();
        }
        status
    }

    fn carry_out(&self, target: &Target, builder: Builder, commands: &Commands) -> Result<Status> {
        let (problem, solution) = (&target.problem, builder.workspace.solution(target)?);
        if let Some(name) = &self.why {
            let (profile, goal) =
                (&problem.profile, pack::size_goal(&problem.profile, self.minify));
            report::pack::reasons(&pack::explain(&builder, &solution, profile, goal, name)?);
            return Ok(Status::Holds);
        }
        let submission = match self.write(target, builder, commands)? {
            Packed::Written(submission) => submission,
            Packed::Withheld(status) => return Ok(status),
        };
        if self.copy {
            let copied = clipboard::copy(submission.text(), terminal::send_control)?;
            let page = problem.url.as_deref().and_then(intake::submit_page);
            report::pack::copied(copied, page.as_deref());
        }
        let is_wanted = !self.no_search && !self.no_test && io::stderr().is_terminal();
        if is_wanted && super::searches_unasked(problem, builder.workspace) {
            try_largest_inputs(builder, problem, &solution, commands);
        }
        Ok(Status::Holds)
    }

    /// Builds the text, runs its cases, and writes it.
    pub(super) fn write(
        &self,
        target: &Target,
        builder: Builder,
        commands: &Commands,
    ) -> Result<Packed> {
        let workspace = builder.workspace;
        let (problem, solution) = (&target.problem, workspace.solution(target)?);
        let (profile, output) = (&problem.profile, self.output.as_deref());
        let goal = pack::size_goal(profile, self.minify);
        let destination =
            Destination::choose(workspace, &problem.id, &solution, output, self.force)?;
        let mut view = PackReport::new(problem, &solution, &destination, commands.clone());
        view.is_for_submit = self.is_for_submit;

        let (submission, build) = pack::build(&builder, &solution, profile, goal)?;
        destination.check(workspace, submission.text()).map_err(|error| view.in_the_way(error))?;
        let compiles = matches!(build, Build::Ready(_));
        if let Some(limit) = pack::broken_limit(&submission, profile).filter(|_| compiles) {
            view.too_large(&submission, limit);
            return Ok(Packed::Withheld(Status::Rejected));
        }
        let (mut tested, mut concerns) = (None, Vec::new());
        // Its samples are dialogues, which are set aside, and the site shows no hidden input.
        let lacks_hidden_input = problem.interactor.is_some() && problem.cases()?.all.is_empty();
        if !(self.no_test || lacks_hidden_input) || !compiles {
            let _held = problem.hold_cases();
            let found = workspace.cases_now(problem)?;
            found.warnings().iter().for_each(terminal::warning);
            let cases = found.select(&[], problem)?;
            let mut judge =
                Judge::new(builder, Options { repeats_warnings: true, ..Options::default() })?;
            let observer = &mut |event: Event| view.show(event);
            let report = judge.judge_build(problem, &solution, || Ok(build), &cases, observer)?;
            if !report.allows_submission() {
                view.withheld(&submission, report.verdict, &self.with_own_flags(commands.clone()));
                return Ok(Packed::Withheld(report.verdict.status()));
            }
            let without = pack::verdict_without_online_judge(
                builder,
                (problem, &solution),
                &submission,
                (&cases, &report),
            );
            concerns.extend(without?.map(Concern::NeedsOnlineJudge));
            tested = Some(report);
        }
        concerns.extend(pack::concerns(&builder, &submission, profile)?);
        match &destination {
            Destination::Stdout => {
                terminal::show_output(&Content::Bytes(submission.text().into()))?
            }
            Destination::File(file) => file.write(workspace, submission.text())?,
        }
        view.packed(&submission, &concerns, tested.is_some());
        tested.iter().for_each(report::pack::unchecked);
        Ok(Packed::Written(submission.into()))
    }

    fn with_own_flags(&self, commands: Commands) -> Commands {
        commands
            .with("-o", self.output.as_deref().map(Path::display))
            .with_switch("--force", self.force)
            .with_switch("--minify", self.minify)
            .with_switch("--copy", self.copy)
    }
}

/// The submission is written by now, so whatever happens here changes no exit code.
fn try_largest_inputs(builder: Builder, problem: &Problem, solution: &Path, commands: &Commands) {
    let options =
        search::Options { scope: Scope::Largest, ..search::Options::new(None, LAST_SEARCH) };
    terminal::begin_activity("trying the largest inputs");
    let report = search::search(builder, problem, solution, options, &mut |_| {});
    terminal::end_progress();
    if let Ok(report) = report {
        report::pack::largest_inputs(&report, problem, commands);
    }
}
