//! Building the programs of a search, and reading what they and the samples say.

use std::path::Path;
use std::time::Duration;

use fastrand::Rng;

use super::audit::{Fit, Sample};
use super::events::{Event, Notice, Observer};
use super::faults;
use super::inputs::{Literals, Source, TableSource, Weaknesses, seed_for};
use super::options::{Options, Scope};
use super::oracle::{
    Check, Culprit, LONGEST_REFERENCE_TIME, Outcome, Reference, Startup, Tester, Wanted,
    checker_works_alone, fastest_reference,
};
use super::strategies::Corpus;
use crate::compile::{Build, Builder, Mode, Program};
use crate::error::Result;
use crate::files;
use crate::files::IfExists;
use crate::format::{Format, Likeness, Scale, Sequence};
use crate::judging::{Jury, Task, Validator, Worker, solution_limits};
use crate::search::inputs::should_stop;
use crate::search::oracle::{Doubts, examine};
use crate::units::Size;
use crate::workspace::{Case, Content, Problem};

const LARGEST_SOURCE: Size = Size::mib(1);
/// So many inputs are tried for one that no helper rejects, to learn the start-up times.
const FIRST_INPUTS: u64 = 4;
/// Stands in for the start-up times if all of those are rejected.
const UNKNOWN_STARTUP: Duration = Duration::from_millis(100);
const BUCKET_PROBE: &str = include_str!("inputs/bucket_counts.cpp");

/// The solution's build and the problem's helpers, or else the compiler's messages.
pub fn tester<'a>(
    builder: &Builder,
    (problem, format): (&'a Problem, Option<&'a Format>),
    (solution, mode): (&Path, Mode),
    options: Options,
    worker: &mut Worker,
) -> Result<Result<Tester<'a>, String>> {
    let mut source = Source::new(builder, problem, format, options.size)?;
    let program = match builder.solution(solution, &problem.profile, mode)? {
        Build::Ready(program) => program,
        Build::Rejected(messages) => return Ok(Err(messages)),
    };
    // Only the exact build is ever timed.
    if let (Source::Table(table), Mode::Release) = (&mut source, mode) {
        table.choose_worst_cases(weaknesses(builder, problem, (solution, &program), worker));
    }
    let compares = options.scope == Scope::Everything;
    // An interactor judges by itself.
    let reference = (problem.reference.as_ref()).filter(|_| compares && !problem.is_interactive);
    let reference = reference.map(|helper| -> Result<_> {
        Ok(Reference { program: builder.helper(helper, &problem.profile)?, helper: helper.clone() })
    });

    Ok(Ok(Tester {
        jury: Jury::build(builder, problem)?.heeding_doubted_output(),
        hash_seed: program.depends_on_hash_seed().then(|| Rng::with_seed(options.seed).u32(1..)),
        solution: program,
        reference: reference.transpose()?,
        is_checker_enough: false,
        validator: Validator::build(builder, problem)?,
        source,
        seed: options.seed,
        startup: Startup::default(),
        is_at_bounds: false.into(),
        doubts: Doubts::read(builder.workspace, problem, format, &worker.temp_file("case"))?,
    }))
}

/// What the samples show, if `[input]` has doubts and nothing else vouches for an input.
pub fn likeness(problem: &Problem, format: &Format, samples: &[Sample]) -> Option<Likeness> {
    if !problem.has_doubts() || problem.vouches_for_generated_inputs() {
        return None;
    }
    let valid = samples.iter().filter(|it| matches!(it.fit, Fit::Valid));
    let texts: Vec<_> = valid.filter_map(|it| it.case.input.read_all().ok()).collect();
    Likeness::of(format, &Vec::from_iter(texts.iter().map(Vec::as_slice)), should_stop)
}

/// `tester` for the inputs of a narrower table.
pub fn narrowed<'a>(
    tester: &Tester<'a>,
    format: &'a Format,
    options: Options,
) -> Result<Tester<'a>> {
    let mut table = TableSource::new(format, options.size)?;
    table.choose_worst_cases(
        tester.source.table().map(|it| it.weaknesses.clone()).unwrap_or_default(),
    );
    Ok(tester.with_source(Source::Table(Box::new(table))))
}

fn weaknesses(
    builder: &Builder,
    problem: &Problem,
    (path, program): (&Path, &Program),
    worker: &mut Worker,
) -> Weaknesses {
    let language = &program.language;
    let source = files::read(path, LARGEST_SOURCE).unwrap_or_default();
    let uses_hash_table = (language.is_cpp() || language.has_extension("cpp"))
        && memchr::memmem::find(&source, b"unordered_").is_some();
    let counts = uses_hash_table.then(|| bucket_counts(builder, problem, worker));
    Weaknesses {
        is_python: language.is_python(),
        bucket_counts: counts.flatten().unwrap_or_default(),
    }
}

/// Asks the local C++ library, since its versions differ. Without an answer there is no attack.
fn bucket_counts(builder: &Builder, problem: &Problem, worker: &mut Worker) -> Option<Vec<u64>> {
    let path = (builder.workspace.state("search").ok()?).join("bucket_counts.cpp");
    files::write(&path, BUCKET_PROBE.as_bytes(), IfExists::Replace).ok()?;
    let quiet = Builder { observer: &|_| {}, ..*builder };
    let Ok(Build::Ready(probe)) = quiet.solution(&path, &problem.profile, Mode::Release) else {
        return None;
    };
    let mut limits = solution_limits(problem, None).ok()?;
    (limits.cpu, limits.memory) = (Duration::from_secs(5), Size::mib(256));
    let nothing = Content::from(Vec::new());
    let run = worker.execute(Task::new(&probe, limits, &nothing)).ok()?;
    let output = String::from_utf8(run.captured.output.read_all().ok()?).ok()?;
    output.split_whitespace().map(|it| it.parse().ok()).collect()
}

/// Settles who judges the outputs, and tells what that leaves out.
pub fn choose_judges(
    builder: &Builder,
    tester: &mut Tester,
    worker: &mut Worker,
    (solution, samples): (&Path, &[Case]),
    observer: Observer,
) -> Result<()> {
    if let Some(faster) = fastest_reference(builder, tester, worker, solution)? {
        observer(Event::Notice(Notice::FasterReference(&faster.helper.path)));
        tester.reference = Some(faster);
    }
    let problem = tester.jury.problem;
    let checker = problem.checker.as_ref().filter(|_| !problem.is_interactive);
    tester.is_checker_enough = checker.is_some()
        && (!problem.needs_answers() || checker_works_alone(tester, worker, samples)?);
    if problem.lacks_checker() {
        observer(Event::Notice(Notice::NoChecker));
    } else if !tester.compares() {
        let notice = checker.map(|checker| Notice::CheckerNeedsAnswer(&checker.path));
        observer(Event::Notice(notice.unwrap_or(Notice::NoReference)));
    }
    Ok(())
}

/// Tells if anything but the seed decides what the generator program writes. Fails if
/// the generator fails on so small a size.
pub fn audit_generator(tester: &Tester, worker: &mut Worker, observer: Observer) -> Result<()> {
    const SIZE: u64 = 10;
    const OTHER_SEEDS: u64 = 12;
    let Source::Program(source) = &tester.source else {
        return Ok(());
    };
    let mut text = |index| -> Result<_> {
        let call = source.call(seed_for(tester.seed, index), SIZE);
        Ok(source.run(worker, call)??.0.text().to_vec())
    };
    let (path, first) = (&source.program.helper.path, text(0)?);
    if text(0)? != first {
        observer(Event::Notice(Notice::Unrepeatable(path)));
        return Ok(());
    }
    for index in 1..=OTHER_SEEDS {
        // Far apart, since a weak generator starts alike for seeds that are close.
        if text(index * 100_000_007)? != first {
            return Ok(());
        }
    }
    observer(Event::Notice(Notice::IgnoresSeed(path)));
    Ok(())
}

/// Tries the smallest input, and learns from it how long the programs take just to start.
pub fn try_smallest(tester: &mut Tester, worker: &mut Worker) -> Result<Vec<Outcome>> {
    let mut outcomes = Vec::new();
    tester.startup =
        Startup { reference: UNKNOWN_STARTUP, solution: UNKNOWN_STARTUP, checker: UNKNOWN_STARTUP };
    let one_record = Scale { records: 1, ..Scale::FULL };
    for index in 0..FIRST_INPUTS {
        let made = match index {
            0 => tester.source.smallest(worker, tester.seed)?,
            _ => (tester.source).ordinary(
                worker,
                tester.seed,
                Sequence::Random.index(index),
                one_record,
            )?,
        };
        let candidate = made.map_err(|(_, error)| error)?;
        let time = Some(LONGEST_REFERENCE_TIME / (1 + 3 * index.min(1) as u32));
        let mut outcome =
            examine(tester, (&Check::Verdict, Wanted::New), worker, &candidate, time)?;
        if let Some(reference) = &tester.reference
            && index == 0
            && outcome.is_too_large_for_reference
            && outcome.finding.is_none()
        {
            let how = "it runs out of time or memory on the smallest input";
            let error = faults::reference_failed(&reference.helper, how, &candidate.input);
            outcome = outcome.skipped(Culprit::Reference, &candidate, error);
        }
        let is_last = outcome.skip.is_none();
        // A run that fails may hang, and then its time is not that of a start.
        let has_failed = outcome.finding.is_some() || outcome.is_set_aside;
        let is_timed = !has_failed || outcome.solution_time < UNKNOWN_STARTUP;
        if is_last && is_timed && !outcome.is_too_large_for_reference {
            tester.startup = Startup {
                reference: outcome.reference_time,
                solution: outcome.solution_time,
                checker: outcome.checker_time,
            };
        }
        outcomes.push(outcome);
        if is_last {
            break;
        }
    }
    Ok(outcomes)
}

/// The words and numbers of the samples, the solution and the reference.
pub fn literals(tester: &Tester, solution: &Path, samples: &[Case]) -> Literals {
    let mut literals = Literals::default();
    let reference = tester.reference.as_ref().map(|it| (&*it.helper.path, &it.program));
    for (path, program) in [(solution, &tester.solution)].into_iter().chain(reference) {
        // A program of several files is a folder, and gives none.
        let source = files::read(path, LARGEST_SOURCE).unwrap_or_default();
        literals.add_source(&String::from_utf8_lossy(&source), program.language.is_python());
    }
    let texts = samples.iter().flat_map(|it| [Some(&it.input), it.answer.content()]);
    for text in texts.flatten() {
        literals.add_tokens(&text.read(Size::kib(4)).unwrap_or_default());
    }
    literals
}

/// What a search saved is left out, so that saving a case does not change what a seed does.
pub fn corpus(samples: &[Sample]) -> Corpus {
    const LARGEST: Size = Size::kib(8);
    let valid = samples.iter().filter(|it| matches!(it.fit, Fit::Valid));
    let inputs = valid.map(|it| it.case.input.clone());
    let is_small = |input: &Content| input.size().is_ok_and(|size| size <= LARGEST);
    Corpus::new(inputs.filter(is_small).collect())
}
