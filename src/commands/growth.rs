use std::path::PathBuf;

use super::Context;
use crate::error::Result;
use crate::report::stress::growth;
use crate::report::terminal;
use crate::search;
use crate::verdict::{Status, Verdict};

/// Draw a solution's time and memory against the size of the input
#[derive(clap::Args)]
#[command(after_help = "\
Inputs come from the spec's [input] table or its `generator`. No output is compared.

Examples:
  judge growth divisible-run
  judge growth divisible-run --solution problems/divisible-run/brute.rs")]
pub struct Arguments {
    /// The problem, by ID or by a solution's path [default: the solution saved last]
    id: Option<String>,

    /// Measure FILE in place of the problem's own solution
    #[arg(long, value_name = "FILE")]
    solution: Option<PathBuf>,

    /// Add the constraints of this group of the spec
    #[arg(long, value_name = "NAME")]
    group: Option<String>,

    /// Build for this judge in place of the problem's own
    #[arg(long, value_name = "NAME")]
    judge: Option<String>,

    /// Print one JSON document
    #[arg(long)]
    pub json: bool,
}

pub fn execute(arguments: Arguments, context: &Context) -> Result<Status> {
    let workspace = context.workspace()?;
    let (solution, judge) = (arguments.solution.as_deref(), arguments.judge.as_deref());
    let mut target = super::adjusted_target(arguments.id.as_deref(), solution, judge, &workspace)?;
    super::narrow(&mut target.problem, arguments.group.as_deref())?;
    let (problem, solution) = (&target.problem, workspace.solution(&target)?);
    let measured = search::measure_growth(context.builder(&workspace), problem, &solution)?;
    terminal::end_progress();
    match arguments.json {
        true => growth::json(&measured),
        false => growth::show(&measured, problem, &solution),
    }
    // A run that passes a limit is what this command is there to show, and no failure.
    let stop = measured.map(|growth| growth.stop.map(|(_, judgement)| judgement.verdict));
    Ok(match stop {
        Err(_) | Ok(Some(Verdict::RuntimeError)) => Status::Rejected,
        Ok(Some(Verdict::Failed)) => Status::Broken,
        Ok(_) => Status::Holds,
    })
}
