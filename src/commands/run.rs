use std::path::{Path, PathBuf};

use super::Context;
use crate::build::{Builder, Mode};
use crate::error::{Error, Result};
use crate::judging::{self, Event, Judge, Options, ProblemReport};
use crate::report::run::RunReport;
use crate::report::{self, terminal};
use crate::verdict::{Status, Verdict};
use crate::workspace::{Target, Workspace};

/// Build solutions, run their cases, and report
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  judge run zoj2290
  judge run zoj2290 --case sample --debug
  echo 12 | judge run zoj2290 --input -")]
pub struct Arguments {
    /// Problems, by ID or by a solution's path [default: all]
    #[arg(value_name = "ID")]
    ids: Vec<String>,

    /// Judge FILE in place of the problem's own solution
    #[arg(long, value_name = "FILE")]
    solution: Option<PathBuf>,

    /// Run only this case, or this folder of cases; may be repeated
    #[arg(long = "case", value_name = "NAME")]
    cases: Vec<String>,

    /// Run N cases at once [default: one for each core]
    #[arg(short, long, value_name = "N", value_parser = super::jobs)]
    jobs: Option<usize>,

    /// Stop at the first rejection
    #[arg(long)]
    fail_fast: bool,

    /// Build with overflow checks, debug assertions and backtraces
    #[arg(long)]
    debug: bool,

    /// Run on FILE alone (- is stdin), show all the output, and save nothing
    #[arg(long, value_name = "FILE", conflicts_with = "cases")]
    input: Option<PathBuf>,

    /// Print one JSON document
    #[arg(long)]
    pub json: bool,
}

impl Arguments {
    fn mode(&self) -> Mode {
        if self.debug {
            Mode::Debug
        } else {
            Mode::Release
        }
    }

    fn targets(&self, workspace: &Workspace) -> Result<Vec<Target>> {
        let mut targets = workspace.targets(&self.ids)?;
        let flags = [
            ("--solution", self.solution.is_some()),
            ("--input", self.input.is_some()),
        ];
        if let Some((flag, _)) = flags.iter().find(|flag| flag.1 && targets.len() > 1) {
            let help = format!("name it: judge run {} {flag} …", targets[0].problem.id);
            return Err(Error::input(format!("{flag} needs exactly one problem")).help(help));
        }
        targets[0].solution = self.solution.clone().or(targets[0].solution.take());
        Ok(targets)
    }

    /// The flags that a command must repeat to rerun one case.
    fn rerun_flags(&self, target: &Target, context: &Context) -> Vec<String> {
        let paths = [("--solution", &target.solution), ("-C", &context.directory)];
        let given = paths
            .into_iter()
            .filter_map(|(flag, path)| Some((flag, path.as_ref()?)));
        let given = given.flat_map(|(flag, path)| [flag.to_owned(), path.display().to_string()]);
        given
            .chain(self.debug.then(|| "--debug".to_owned()))
            .collect()
    }
}

pub fn execute(arguments: Arguments, context: &Context) -> Result<Status> {
    let workspace = context.workspace()?;
    let targets = arguments.targets(&workspace)?;
    if let Some(input) = &arguments.input {
        return run_on_input(&arguments, &targets[0], input, &workspace, context);
    }
    let reports = run_cases(&arguments, &targets, context.builder(&workspace), context)?;
    let verdict = Verdict::overall(reports.iter().map(|report| report.verdict));
    match arguments.json {
        true => report::json::run(verdict, &reports, &workspace),
        false => report::run::total(verdict, &reports),
    }
    Ok(verdict.status())
}

fn run_cases(
    arguments: &Arguments,
    targets: &[Target],
    builder: Builder,
    context: &Context,
) -> Result<Vec<ProblemReport>> {
    let options = Options {
        jobs: arguments.jobs,
        fail_fast: arguments.fail_fast,
        mode: arguments.mode(),
        explain: true,
    };
    let mut judge = Judge::new(builder, options)?;
    let mut reports = Vec::new();
    for target in targets {
        let problem = &target.problem;
        let mut view = RunReport::new(arguments.rerun_flags(target, context));
        let mut observer = |event: Event| match arguments.json {
            true => report::run::obstacle(event),
            false => view.show(event),
        };
        let found = builder.workspace.solution(target).and_then(|solution| {
            let cases = problem.cases()?;
            report::run::strays(&cases.strays);
            Ok((solution, cases.select(&arguments.cases, problem)?))
        });
        let report = match found {
            Ok((solution, cases)) => judge.judge(problem, &solution, &cases, &mut observer)?,
            Err(error) => {
                terminal::error(&error);
                ProblemReport::obstructed(problem, None, error)?
            }
        };
        let is_last = arguments.fail_fast && report.verdict.status() >= Status::Rejected;
        reports.push(report);
        if is_last {
            break;
        }
    }
    Ok(reports)
}

fn run_on_input(
    arguments: &Arguments,
    target: &Target,
    input: &Path,
    workspace: &Workspace,
    context: &Context,
) -> Result<Status> {
    let solution = workspace.solution(target)?;
    let input = super::read_content(input, workspace)?;
    let builder = context.builder(workspace);
    let tryout = judging::try_out(
        builder,
        &target.problem,
        &solution,
        &input.content,
        arguments.mode(),
    )?;
    match arguments.json {
        true => report::json::tryout(&tryout, workspace)?,
        false => report::run::tryout(&tryout)?,
    }
    // No comparison was asked for, so the lack of an answer is no fault here.
    Ok(match tryout.report.verdict {
        Verdict::NoAnswer => Status::Holds,
        verdict => verdict.status(),
    })
}
