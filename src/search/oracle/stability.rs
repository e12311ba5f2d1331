//! Noticing an output that changes between runs or builds of the same source.

use std::time::Duration;

use super::outcome::{Finding, Outcome};
use super::tester::Tester;
use crate::compile::Program;
use crate::error::Result;
use crate::judging::{CaseRun, Judgement, Worker};
use crate::search::inputs::Candidate;
use crate::verdict::Verdict;
use crate::workspace::Case;

const RUN_TIME: Duration = Duration::from_millis(300);

/// What a source has if its runs may differ, and the cause that it points to.
const SIGNS: [(&str, &[&str]); 2] = [
    ("it uses chance", &["random", "Random", "rand(", "rand::", "mt19937", "shuffle("]),
    ("a hash table has no fixed order", &["HashMap", "HashSet", "set(", "hash("]),
];

/// The first line of the solution that may make its runs differ, and how.
fn cause_in_source(solution: &Program) -> Option<(usize, &'static str)> {
    let text = std::fs::read(solution.origin()).unwrap_or_default();
    let text = String::from_utf8_lossy(&text);
    let is_code = |line: &str| {
        !["use ", "import ", "from ", "#", "//"].iter().any(|it| line.trim_start().starts_with(it))
    };
    SIGNS.iter().find_map(|(cause, signs)| {
        let has_sign = |line: &str| is_code(line) && signs.iter().any(|sign| line.contains(sign));
        Some((text.lines().position(has_sign)? + 1, *cause))
    })
}

/// Whether a second run or build of this solution could print something else.
pub fn may_be_unstable(solution: &Program) -> bool {
    solution.language.is_c_or_cpp()
        || solution.depends_on_hash_seed()
        || cause_in_source(solution).is_some()
}

/// Runs the solution, and then `other_build` or else the solution again. The second output is
/// judged with the first as its answer, so another right answer is no difference.
pub fn compare_runs(
    tester: &Tester,
    worker: &mut Worker,
    other_build: Option<&Program>,
    candidate: &Candidate,
) -> Result<Outcome> {
    let mut outcome = Outcome::new(candidate);
    let first = tester.run_briefly(worker, &candidate.input, RUN_TIME)?;
    outcome.note_run(&first);
    let Some(output) = first.output.filter(|_| first.judgement.verdict == Verdict::Accepted) else {
        return Ok(outcome);
    };
    let case = tester.case(&candidate.input, Some(output.read_all()?.into()));
    let mut second = run_again(tester, worker, other_build.unwrap_or(&tester.solution), &case)?;
    if !second.judgement.verdict.is_about_output() {
        return Ok(outcome);
    }
    let is_by_build = other_build.is_some()
        && !run_again(tester, worker, &tester.solution, &case)?.judgement.verdict.is_about_output();
    second.judgement = Judgement::new(Verdict::WrongAnswer, message(&tester.solution, is_by_build));
    outcome.finding = Some(Finding::new(candidate, &case, second)?);
    Ok(outcome)
}

fn run_again(
    tester: &Tester,
    worker: &mut Worker,
    program: &Program,
    case: &Case,
) -> Result<CaseRun> {
    let mut limits = tester.limits(case)?;
    limits.cpu = limits.cpu.min(RUN_TIME + 2 * tester.startup.solution);
    let usual_seed = worker.hash_seed;
    worker.hash_seed = usual_seed.map(|seed| seed.wrapping_add(1));
    let run = worker.run_case(&tester.jury, program, case, limits);
    worker.hash_seed = usual_seed;
    run
}

fn message(solution: &Program, is_by_build: bool) -> String {
    let unset = solution.warnings().into_iter().find(|it| it.contains("uninitialized"));
    let unset = unset.map(|warning| warning.split(" [-W").next().unwrap_or_default().to_owned());
    let in_source = cause_in_source(solution)
        .filter(|_| !is_by_build)
        .map(|(line, cause)| format!("{}:{line}: {cause}", solution.origin().display()));
    let cause = match in_source.or(unset) {
        Some(cause) => cause,
        None if solution.language.is_c_or_cpp() => {
            "it probably reads a variable that it never set".into()
        }
        None => "a set probably has no fixed order".into(),
    };
    format!("the output changes between {}: {cause}", if is_by_build { "builds" } else { "runs" })
}
