//! Choosing a few inputs that a person can solve by hand, the likeliest to show a bug first.
//!
//! `explore` runs the solution on a few hundred small inputs from the `pool`. Each `trial` shows
//! some `signal`s, such as a line that it ran. `choice` then takes, again and again, the input with
//! the most signals that no case and no earlier choice has shown.

mod choice;
mod explore;
mod pool;
mod signal;
mod trial;

use std::collections::{BTreeSet, HashSet};
use std::path::Path;
use std::time::{Duration, Instant};
use std::{iter, panic, thread};

use super::options::{Options, Scope};
use super::oracle::Tester;
use super::{audit, setup};
use crate::compile::{Builder, Mode};
use crate::error::{Error, Result};
use crate::format::{Format, Rigor};
use crate::judging::coverage::Coverage;
use crate::judging::{ExactBuild, Worker, default_jobs};
use crate::units::{Size, show_time};
use crate::verdict::Verdict;
use crate::workspace::dismissed::{self, Reason};
use crate::workspace::{Content, Problem};
use choice::{Entry, Seen};
use explore::Explorer;
use pool::Pool;
use signal::Reader;
use trial::{Trial, Trials};

/// For all the trials together. A slow solution gets fewer.
const TIME: Duration = Duration::from_millis(1100);
/// What a trial gets beside what the cases took. A solution that needs more probably hangs.
const TIME_FOR_A_TRIAL: Duration = Duration::from_millis(100);
const TIME_FOR_A_CORNER: Duration = Duration::from_millis(400);
const MOST_CASES: usize = 64;
const LARGEST_CASE: Size = Size::kib(4);

const UNTRIED: &str = "it is drawn at random, since the solution is too slow to try many";

pub const USUAL_COUNT: u8 = 8;
pub const USUAL_SEED: u64 = 1;

pub struct Corner {
    pub input: Content,
    pub output: Content,
    /// Set if the run fails, or if the output is wrong on its face.
    pub verdict: Option<Verdict>,
    pub why: String,
}

impl Corner {
    /// A run that fails has no output to call right.
    pub fn has_output(&self) -> bool {
        self.verdict.is_none_or(Verdict::is_about_output)
    }

    fn new(trial: Trial, why: String, time: Duration) -> Self {
        let why = match &trial.failure {
            Some(it) if it.verdict == Verdict::TimeLimit => {
                format!("the run had not ended after {}", show_time(time))
            }
            Some(failure) => failure.message.clone(),
            None => why,
        };
        let verdict = trial.failure.map(|it| it.verdict);
        Self { input: trial.input.into(), output: trial.output.into(), verdict, why }
    }
}

/// Up to `count` corner cases, or else the compiler's messages.
pub fn choose(
    builder: Builder,
    problem: &Problem,
    solution: &Path,
    (count, seed): (u8, u64),
) -> Result<Result<Vec<Corner>, String>> {
    if problem.is_interactive {
        let message = format!("`{}` is interactive, so it has no output to check", problem.id);
        return Err(Error::input(message).help("`judge stress` plays it against its interactor"));
    }
    let format = problem.input.as_ref().map(Format::new).transpose()?;
    let start_worker = |_| Worker::new(builder.workspace, builder.cancel);
    let workers = &mut (0..default_jobs()).map(start_worker).collect::<Result<Vec<_>>>()?;
    let samples = audit::samples(problem, format.as_ref(), &workers[0].temp_file("case"))?;
    let options = Options { scope: Scope::Largest, ..Options::new(Some(seed), TIME) };
    let (tester, coverage) = thread::scope(|scope| {
        let quiet = Builder { observer: &|_| {}, ..builder };
        let coverage = scope.spawn(move || Coverage::build(&quiet, problem, solution));
        let (parts, build) = ((problem, format.as_ref()), (solution, Mode::Quick));
        let tester = setup::tester(&builder, parts, build, options, &mut workers[0]);
        (tester, coverage.join().unwrap_or_else(|cause| panic::resume_unwind(cause)))
    });
    let tester = &match tester? {
        Ok(tester) => tester,
        Err(messages) => return Ok(Err(messages)),
    };
    workers.iter_mut().for_each(|it| it.allow_warm_runs(true));

    let deadline = Instant::now() + TIME;
    let likeness = format.as_ref().and_then(|it| setup::likeness(problem, it, &samples));
    let like_samples = likeness.as_ref().map(|it| setup::narrowed(tester, &it.format, options));
    let like_samples = like_samples.transpose()?.map(|it| it.source);
    let samples = Vec::from_iter(samples.into_iter().map(|it| it.case));
    let literals = &setup::literals(tester, solution, &samples);
    let smallest = tester.source.smallest(&mut workers[0], seed)?.map_err(|(_, error)| error)?;
    let smallest = smallest.text();
    let KnownInputs { answered, shown } = known_inputs(tester, &workers[0])?;

    let exact = &ExactBuild::new(builder, solution, &problem.profile);
    let mut trials =
        Trials { tester, exact, coverage: coverage.as_ref(), time: problem.time_limit };
    let cases = trials.run_all(workers, &answered, Some(deadline))?;
    let usual_time = 2 * match cases.iter().map(|it| it.time).min() {
        Some(least) => least,
        None => time_to_start(trials, workers, smallest)?,
    };
    trials.time = TIME_FOR_A_TRIAL + usual_time;
    let pool = Pool::new(smallest, shown, literals, seed);
    let mut explorer = Explorer { trials, workers, pool, literals, deadline, untried: Vec::new() };
    let tried = explorer.explore(smallest, like_samples.as_ref(), &cases)?;

    let steps = cases.iter().chain(&tried).flat_map(|it| &it.steps);
    let sites = BTreeSet::from_iter(steps.map(|it| it.site));
    let lines = coverage.as_ref().map(|it| it.lines(&sites, builder.cancel)).unwrap_or_default();
    let reader = Reader { format: format.as_ref(), literals, smallest, lines };
    let mut entries = Vec::from_iter(tried.iter().map(|trial| Entry {
        input: &trial.input,
        signals: reader.signals(trial),
        is_checkable: pool::is_checkable(&trial.output),
        is_like_samples: likeness.iter().all(|it| it.missing_trait(&trial.input).is_none()),
    }));
    let mut seen = Seen::in_cases(cases.iter().map(|it| reader.signals(it)));
    let best = iter::from_fn(|| seen.take_best(&mut entries)).map(|it| (it.0.to_vec(), it.1));
    let untried = explorer.untried.into_iter().map(|input| (input, UNTRIED.into()));
    let mut chosen = Vec::new();
    for (input, why) in best.chain(untried) {
        if chosen.len() == usize::from(count) {
            break;
        } else if tester.rejection(&mut workers[0], &input.clone().into())?.is_none() {
            chosen.push((input, why));
        }
    }
    let (inputs, reasons): (Vec<_>, Vec<_>) = chosen.into_iter().unzip();

    // What is shown comes from the usual build, with more time.
    let time = (TIME_FOR_A_CORNER + usual_time).min(problem.time_limit);
    let runs = Trials { tester, exact, coverage: None, time }.run_all(workers, &inputs, None)?;
    Ok(Ok(runs.into_iter().zip(reasons).map(|(run, why)| Corner::new(run, why, time)).collect()))
}

/// What the smallest input takes, unless the solution hangs on it.
fn time_to_start(trials: Trials, workers: &mut [Worker], smallest: &[u8]) -> Result<Duration> {
    let trials = Trials { time: trials.time.min(TIME), ..trials };
    let run = trials.run_all(workers, &[smallest.to_vec()], None)?.pop();
    Ok(run.filter(|it| it.failure.is_none()).map_or(TIME_FOR_A_TRIAL, |it| it.time))
}

struct KnownInputs {
    /// The valid inputs of the small cases that have an answer.
    answered: Vec<Vec<u8>>,
    /// All that the user has seen.
    shown: HashSet<Vec<u8>>,
}

fn known_inputs(tester: &Tester, worker: &Worker) -> Result<KnownInputs> {
    let (problem, spare) = (tester.problem(), worker.temp_file("case"));
    let (mut answered, mut shown) = (Vec::new(), HashSet::new());
    let cases = problem.cases()?.all.into_iter();
    let cases = cases.map(|it| (it.answer.content().is_some(), it.input));
    let dismissed = [Reason::Right, Reason::Invalid].map(|it| dismissed::inputs(problem, it));
    let dismissed = dismissed.into_iter().flatten().map(|path| (false, Content::File(path)));
    for (has_answer, input) in cases.chain(dismissed) {
        if input.size()? > LARGEST_CASE {
            continue;
        }
        let text = plain(&input.cleaned(&spare)?.read_all()?);
        let is_valid = |it: &Format| it.check(&text, Rigor::Constraints).is_ok();
        if has_answer && answered.len() < MOST_CASES && tester.source.format().is_none_or(is_valid)
        {
            answered.push(text.clone());
        }
        shown.insert(text);
    }
    Ok(KnownInputs { answered, shown })
}

/// A case's input as a table would generate it, without blanks at the ends of lines.
fn plain(text: &[u8]) -> Vec<u8> {
    let lines = text.trim_ascii_end().split(|it| *it == b'\n');
    lines.flat_map(|line| line.trim_ascii_end().iter().chain(b"\n")).copied().collect()
}
