//! `judge` on ten times the work: time may grow tenfold, and memory should not grow.

use std::fs::File;
use std::io::{self, Read};

use crate::measure::{Job, Rounds, alternate, job, measure};
use crate::workspace::{ID, Output, SUM, Workspace};
use crate::{Result, table};

const RUN: &[&str] = &["run", ID];

pub fn section(rounds: Rounds) -> Result<()> {
    table::heading(&["work", "1×", "10×", "growth", "memory, 1×", "memory, 10×"]);
    let (few, many) = (rounds.or(5), rounds.or(41));

    let cases = at_both_sizes(1000, Workspace::with_tiny_cases)?;
    row("1000 tiny cases", few, cases.each_ref().map(accepted))?;

    for (name, megabytes, output) in [
        ("50 MB of output", 50, Output::Lines),
        ("one line of 10 MB", 10, Output::OneLine),
        ("50 MB, WA on the last line", 50, Output::WrongLastLine),
        ("50 MB, WA on every line", 50, Output::WrongEveryLine),
    ] {
        let large = at_both_sizes(megabytes, |size| Workspace::with_large_output(size, output))?;
        let jobs = match output {
            Output::Lines | Output::OneLine => large.each_ref().map(accepted),
            Output::WrongLastLine | Output::WrongEveryLine => {
                [wrong_answer(&large[0])?, wrong_answer(&large[1])?]
            }
        };
        row(name, few, jobs)?;
    }

    let problems = at_both_sizes(100, with_problems)?;
    let run_one = problems.each_ref().map(accepted);
    row("100 problems, `judge run ID`", many, run_one)?;
    let list = problems.each_ref().map(|each| job(each.judge(&["list"])));
    row("100 problems, `judge list`", many, list)?;

    let strings = at_both_sizes(10, with_string)?;
    let verify = strings.each_ref().map(|each| job(each.judge(&["verify", "maze"])));
    row("`judge verify`, a string of 10 MB", few, verify)?;

    let groups = at_both_sizes(2000, with_groups)?;
    let list = groups.each_ref().map(|each| job(each.judge(&["list"])));
    row("2000 groups and `[expect]` entries", few, list)
}

fn with_string(megabytes: u64) -> Result<Workspace> {
    let workspace = Workspace::with_tiny_cases(1)?;
    let constraints = r#"constraints = ["s in [.xS]", "count(s = 'S') = 1"]"#;
    workspace.write("problems/maze.toml", &format!("[input]\nlines = ['s']\n{constraints}\n"))?;
    workspace.write("problems/maze/cases/1.out", "1\n")?;
    // A string in memory would count towards the peak of every command that starts later.
    let mut maze = io::repeat(b'.').take(megabytes * 1_000_000).chain(&b"S\n"[..]);
    io::copy(&mut maze, &mut File::create(workspace.path("problems/maze/cases/1.in"))?)?;
    Ok(workspace)
}

fn with_groups(count: u64) -> Result<Workspace> {
    let workspace = Workspace::with_tiny_cases(1)?;
    let expected = (0..count).map(|id| format!("\"{id}.rs\" = \"AC\"\n"));
    let groups = (0..count).map(|id| format!("[groups.g{id}]\nconstraints = [\"n <= {id}\"]\n"));
    let entries: String = expected.chain(groups).collect();
    workspace.write("problems/long.toml", &format!("[expect]\n{entries}"))?;
    Ok(workspace)
}

fn at_both_sizes(size: u64, make: impl Fn(u64) -> Result<Workspace>) -> Result<[Workspace; 2]> {
    Ok([make(size)?, make(10 * size)?])
}

fn with_problems(count: u64) -> Result<Workspace> {
    let workspace = Workspace::with_tiny_cases(1)?;
    for id in 1..count {
        workspace.write(&format!("problems/p{id}.toml"), "title = \"Sum\"\n")?;
        workspace.write(&format!("problems/p{id}/cases/1.in"), "1 2\n")?;
        workspace.write(&format!("problems/p{id}/cases/1.out"), "3\n")?;
        workspace.write(&format!("solutions/p{id}.rs"), SUM)?;
    }
    Ok(workspace)
}

fn accepted(workspace: &Workspace) -> Job<'static> {
    job(workspace.judge(RUN))
}

/// Times the report that a contestant sees. Every rejection exits with 1, so the JSON report is
/// asked once which it is.
fn wrong_answer(workspace: &Workspace) -> Result<Job<'static>> {
    let report = measure(workspace.judge(RUN).arg("--json"), 1)?.json()?;
    if report["verdict"] != "WA" {
        return Err(format!("expected WA, got {report}").into());
    }
    let mut command = workspace.judge(RUN);
    Ok(Box::new(move || measure(&mut command, 1)))
}

fn row(name: &str, rounds: usize, jobs: [Job; 2]) -> Result<()> {
    let [small, large] = alternate(rounds, jobs.map(Some))?;
    let cells = [
        table::milliseconds(&small),
        table::milliseconds(&large),
        table::ratio(&large, &small),
        table::megabytes(&small),
        table::megabytes(&large),
    ];
    table::row(name, &cells);
    Ok(())
}
