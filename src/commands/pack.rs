use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::Context;
use crate::clipboard;
use crate::compile::Builder;
use crate::error::Result;
use crate::intake;
use crate::pack::{self, Destination};
use crate::report::pack::PackReport;
use crate::report::{self, Commands, terminal};
use crate::search::{self, Scope};
use crate::verdict::Status;
use crate::workspace::{Problem, Target};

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
        let output = self.output.as_deref();
        let destination =
            Destination::choose(builder.workspace, &problem.id, &solution, output, self.force)?;
        let mut view = PackReport::new(problem, &solution, &destination, commands.clone());
        let options = pack::Options { minify: self.minify, runs_cases: !self.no_test };
        let observer = &mut |event: pack::Event| view.show(event);
        let packed = pack::write(builder, (problem, &solution), &destination, options, observer)?;
        view.conclude(&packed, &self.with_own_flags(commands.clone()))?;
        if let Some(status) = packed.failure() {
            return Ok(status);
        }
        if self.copy {
            let copied = clipboard::copy(packed.submission.text(), terminal::send_control)?;
            let page = problem.url.as_deref().and_then(intake::submit_page);
            report::pack::copied(copied, page.as_deref());
        }
        let is_wanted = !self.no_search && !self.no_test && io::stderr().is_terminal();
        let has_inputs = problem.input.is_some() || problem.generator.is_some();
        if is_wanted && builder.workspace.config.auto_search && has_inputs {
            try_largest_inputs(builder, problem, &solution, commands);
        }
        Ok(Status::Holds)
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
