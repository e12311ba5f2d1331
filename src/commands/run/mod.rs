mod arguments;
mod cases;
mod watch;

use std::io::{self, IsTerminal};
use std::path::Path;

use super::Context;
use crate::compile::{Builder, Mode};
use crate::error::Result;
use crate::judging::{self, PlayEvent};
use crate::report;
use crate::report::by_hand::PlayReport;
use crate::verdict::{Status, Verdict};
use crate::watch::Failures;
use crate::workspace::{Problem, Targets};
pub use arguments::Arguments;
use cases::{run_cases, run_on_input, unchecked_status};

pub fn execute(arguments: Arguments, context: &Context) -> Result<Status> {
    let workspace = context.workspace()?;
    if arguments.watch {
        return watch::watch(&arguments, &workspace, context).map(|()| Status::Holds);
    }
    let targets = match (&arguments.ids[..], &arguments.input) {
        ([], Some(_)) if workspace.ids()?.len() > 1 => {
            let target = super::target(None, arguments.solution.as_deref(), &workspace)?;
            let (readable, broken) = (vec![target], Vec::new());
            arguments.adjusted(Targets { readable, broken }, &workspace)?
        }
        (ids, _) => arguments.adjusted(workspace.targets(ids)?, &workspace)?,
    };
    if let Some(input) = &arguments.input {
        let solution = workspace.solution(&targets.readable[0])?;
        let problem = &targets.readable[0].problem;
        let is_typed = input == Path::new("-") && io::stdin().is_terminal() && !arguments.json;
        if is_typed && problem.lacks_interactor() {
            return play_by_hand(problem, &solution, arguments.mode(), context.builder(&workspace));
        }
        let input = super::read_content(input, &workspace)?;
        let builder = context.builder(&workspace);
        return run_on_input(&arguments, &targets.readable[0], &solution, &input.content, builder);
    }
    let (builder, failures) = (context.builder(&workspace), &mut Failures::default());
    let reports = run_cases(&arguments, &targets, builder, (failures, None), context)?;
    let verdict = Verdict::overall(reports.iter().map(|report| report.verdict));
    match arguments.json {
        true => report::json::run(verdict, &reports, &workspace),
        false if arguments.message_format.is_some() => {
            reports.iter().for_each(|it| report::short::run(it, &workspace));
        }
        false => report::run::total(verdict, &reports),
    }
    Ok(verdict.status())
}

fn play_by_hand(
    problem: &Problem,
    solution: &Path,
    mode: Mode,
    builder: Builder,
) -> Result<Status> {
    let view = PlayReport::default();
    let observer = |event: PlayEvent| view.show(event);
    let played = judging::play_by_hand(builder, problem, solution, mode, io::stdin(), &observer);
    view.end();
    let played = played?;
    view.conclude(&played);
    Ok(unchecked_status(played.map_or(Verdict::CompileError, |case| case.verdict)))
}
