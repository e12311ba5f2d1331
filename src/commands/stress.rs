use std::io::{self, IsTerminal};
use std::path::PathBuf;
use std::time::Duration;

use super::Context;
use super::reply::Replies;
use crate::error::Result;
use crate::report::stress::StressReport;
use crate::report::{self, terminal};
use crate::search::{self, Conclusion, Options};
use crate::units;
use crate::verdict::Status;
use crate::watch::Keyboard;

/// Search for an input that a solution fails on, shrink it, and save it as a case
#[derive(clap::Args)]
#[command(after_help = "\
Inputs come from the spec's [input] table or its `generator`, and answers from its `reference`.
Without a reference, it still finds crashes, broken limits, overflow and undefined behaviour.

Examples:
  judge stress zoj2290
  judge stress zoj2290 --solution problems/zoj2290/nearest_fibonacci.rs
  judge stress zoj2290 --reference slow.rs
  judge stress zoj2290 --time 1m --seed 7")]
pub struct Arguments {
    /// The problem, by ID or by a solution's path [default: the solution saved last]
    id: Option<String>,

    /// Test FILE in place of the problem's own solution
    #[arg(long, value_name = "FILE")]
    solution: Option<PathBuf>,

    /// Compare with FILE in place of the spec's `reference`
    #[arg(long, value_name = "FILE")]
    reference: Option<PathBuf>,

    /// Call the generator with this SIZE. With an input table, make no list or string longer than N
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    size: Option<u64>,

    /// Add the constraints of this group of the spec
    #[arg(long, value_name = "NAME")]
    group: Option<String>,

    /// Build for this judge in place of the problem's own
    #[arg(long, value_name = "NAME")]
    judge: Option<String>,

    /// Repeat the search that had this seed [default: a random one]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,

    /// How long to search, not counting building and shrinking
    #[arg(long, default_value = "10s", value_parser = units::parse_time)]
    time: Duration,

    /// Try N inputs at once [default: one for each core]
    #[arg(short, long, value_name = "N", value_parser = super::jobs)]
    jobs: Option<usize>,

    /// Print one JSON document
    #[arg(long)]
    pub json: bool,

    /// For editors: print a `file:line:column: severity: message` line for each thing to look at
    #[arg(long, value_name = "FORMAT", value_parser = ["short"], conflicts_with = "json")]
    pub message_format: Option<String>,
}

pub fn execute(arguments: Arguments, context: &Context) -> Result<Status> {
    let is_short = arguments.message_format.is_some();
    let workspace = context.workspace()?;
    let (solution, judge) = (arguments.solution.as_deref(), arguments.judge.as_deref());
    let mut target = super::adjusted_target(arguments.id.as_deref(), solution, judge, &workspace)?;
    if let Some(reference) = &arguments.reference {
        target.problem.set_reference(reference)?;
    }
    super::narrow(&mut target.problem, arguments.group.as_deref())?;
    let (problem, solution) = (&target.problem, workspace.solution(&target)?);
    let options = Options {
        jobs: arguments.jobs,
        size: arguments.size,
        ..Options::new(arguments.seed, arguments.time)
    };
    let commands = context.commands_for(&target).with("--judge", judge);
    let is_for_program = arguments.json || is_short;
    let mut view = StressReport::new(problem, options, commands, is_for_program);
    if !is_for_program {
        view.heading(&solution);
    }
    let builder = context.builder(&workspace);
    let observer = &mut |event: search::Event| _ = view.show(event);
    let report = search::search(builder, problem, &solution, options, observer)?;
    terminal::end_progress();
    let saved = match &report.conclusion {
        Conclusion::Found(found) => Some(search::save(&workspace, problem, found)?),
        Conclusion::NothingFound | Conclusion::CompileError(_) => None,
    };
    let saved = saved.as_ref();
    match arguments.json {
        true => report::stress::json(&report, saved, options.seed, (problem, &workspace))?,
        false if is_short => report::short::stress(&report, saved, problem, &solution),
        false => view.conclude(&report, saved),
    }
    view.warn(&report, saved);
    let may_ask = !is_for_program && !report.is_interrupted && io::stdout().is_terminal();
    if may_ask
        && saved.is_none()
        && !report.suspects.is_empty()
        && let Some(keyboard) = &Keyboard::open()
    {
        Replies { workspace: &workspace, problem, keyboard, cancel: builder.cancel }
            .ask_about(&report.suspects)?;
    }
    Ok(report.status())
}
