//! `judge run` against the floor, a bash loop and `oj test`.

use std::cell::Cell;
use std::fs;
use std::process::Command;

use crate::measure::{Job, Rounds, Sample, alternate, measure};
use crate::workspace::{CASES, ID, Output, SOURCE, SUM, Workspace};
use crate::{Result, peers, table};

pub const FLOOR: &str = include_str!("programs/floor.rs");

struct Row {
    name: &'static str,
    workers: usize,
    /// The solution is edited before each run, and building it is part of the work.
    edits: bool,
    rounds: usize,
    target: f64,
}

pub fn section(rounds: Rounds) -> Result<()> {
    let row = |name, usual_rounds, target| Row {
        name,
        workers: 1,
        edits: false,
        rounds: rounds.or(usual_rounds),
        target,
    };
    let one = prepare(Workspace::with_tiny_cases(1)?)?;
    let many = prepare(Workspace::with_tiny_cases(1000)?)?;
    let large = prepare(Workspace::with_large_output(50, Output::Lines)?)?;

    println!("Times are ratios to the floor, which only starts the solution for each input.\n");
    table::heading(&["work", "floor", "bash loop", "`oj test`", "`judge`", "target"]);
    compare(&one, row("one tiny case, already built", 41, 2.5))?;
    compare(&many, row("1000 tiny cases, one worker", 7, 1.2))?;
    let mut parallel = row("1000 tiny cases, two workers", 7, 0.7);
    parallel.workers = 2;
    compare(&many, parallel)?;
    let on_large = compare(&large, row("one case with 50 MB of output", 11, 1.1))?;
    let mut edited = row("edit, build, one case", 15, 1.1);
    edited.edits = true;
    compare(&one, edited)?;

    let mut memory = Vec::from(on_large.map(|samples| table::megabytes(&samples)));
    memory.push("32 MB".to_string());
    table::row("peak memory on the 50 MB case", &memory);
    Ok(())
}

fn prepare(workspace: Workspace) -> Result<Workspace> {
    workspace.build("floor", FLOOR)?;
    workspace.build_solution()?;
    Ok(workspace)
}

/// Prints the row, and gives the samples in the order of its columns.
fn compare(workspace: &Workspace, row: Row) -> Result<[Vec<Sample>; 4]> {
    let build = format!("rustc -O {SOURCE} -o solution");
    let build = row.edits.then_some(build.as_str());
    let mut floor = workspace.command(workspace.path("floor"), &["./solution", CASES, "output"]);
    floor.args(row.edits.then_some(SOURCE));
    let commands = [
        Some(floor),
        (row.workers == 1).then(|| bash_loop(workspace, build)),
        peers::oj(workspace, row.workers, build)?,
        Some(workspace.judge(&["run", ID, "-j", &row.workers.to_string()])),
    ];

    let (edits, version) = (row.edits, &Cell::new(0));
    let job = |mut command: Command| -> Job {
        Box::new(move || {
            if edits {
                // Never the same text twice, which a cache would know.
                version.set(version.get() + 1);
                let edit =
                    format!("assert_ne!(std::env::args().count(), 1000 + {});", version.get());
                workspace
                    .write(SOURCE, &SUM.replace("output.flush()", &(edit + "output.flush()")))?;
            }
            // Freeing the last run's output would be timed as part of this one.
            let output = workspace.path("output");
            if output.exists() {
                fs::remove_file(output)?;
            }
            measure(&mut command, 0)
        })
    };
    let samples = alternate(row.rounds, commands.map(|command| command.map(job)))?;

    let [floor, others @ ..] = &samples;
    let mut cells = vec![table::milliseconds(floor)];
    cells.extend(others.iter().map(|samples| table::ratio(samples, floor)));
    cells.push(format!("{}×", row.target));
    table::row(row.name, &cells);
    Ok(samples)
}

fn bash_loop(workspace: &Workspace, build: Option<&str>) -> Command {
    let build = build.unwrap_or_default();
    workspace.bash(&format!(
        "{build}
        for input in {CASES}/*.in; do
            ./solution < $input > output
            cmp output ${{input%.in}}.out
        done"
    ))
}
