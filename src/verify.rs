//! Checking a problem itself: its inputs, its answers, and the verdicts that it should give.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::time::Duration;

use crate::compile::{Build, Builder};
use crate::error::{Error, Fault, Result};
use crate::exec::Scratch;
use crate::format::{Format, Reading};
use crate::judging::{Event, Judge, Jury, Options, ProblemReport, Validator, Worker};
use crate::units::show_time;
use crate::verdict::{Status, Verdict};
use crate::workspace::{Answer, Case, Content, Expectation, ExpectedScore, Group, Problem};

/// The margins that the ICPC package format asks for on either side of a time limit.
const ACCEPTED_MARGIN: f64 = 2.0;
const SLOW_MARGIN: f64 = 1.5;
/// How many cases that break a table with `doubts` get a warning each.
const LISTED_DOUBTED: usize = 20;

#[derive(Default)]
pub struct Verification {
    pub id: String,
    pub cases: Vec<String>,
    pub inputs: Inputs,
    pub reference: Option<ProblemReport>,
    pub solutions: Vec<Contender>,
    pub faults: Vec<Finding>,
    pub warnings: Vec<String>,
}

/// What is known of the inputs, apart from the faults.
#[derive(Default)]
pub enum Inputs {
    /// There is neither an `[input]` table nor a validator.
    #[default]
    Unchecked,
    Valid,
    /// This many break a table that has `doubts`.
    Doubted(usize),
}

/// A solution, and whether it got the verdict that it should.
pub struct Contender {
    pub expectation: Expectation,
    pub report: ProblemReport,
    pub is_as_expected: bool,
}

/// Something wrong with the problem, and the exit code that it calls for.
pub struct Finding {
    pub status: Status,
    pub error: Error,
}

impl Verification {
    fn of(id: &str) -> Self {
        let id = id.to_owned();
        Self { id, ..Self::default() }
    }

    pub fn of_broken_spec(id: &str, error: Error) -> Self {
        let mut result = Self::of(id);
        result.error(error);
        result
    }

    pub fn status(&self) -> Status {
        let surprises = self.solutions.iter().filter(|one| !one.is_as_expected);
        let surprises = surprises.map(|one| match one.report.verdict.status() {
            Status::Holds => Status::Rejected,
            status => status,
        });
        let faults = self.faults.iter().map(|fault| fault.status);
        surprises.chain(faults).max().unwrap_or(Status::Holds)
    }

    fn mismatch(&mut self, error: Error) {
        let status = Status::Rejected;
        self.faults.push(Finding { status, error });
    }

    fn error(&mut self, error: Error) {
        let status = error.fault.into();
        self.faults.push(Finding { status, error });
    }
}

/// A reference may be too slow or too hungry for a case. That says nothing about the answer.
pub fn is_out_of_reach(verdict: Verdict) -> bool {
    matches!(verdict, Verdict::TimeLimit | Verdict::MemoryLimit)
}

pub struct Verifier<'a> {
    builder: Builder<'a>,
    judge: Judge<'a>,
    /// Hears of each run as it goes.
    observer: &'a (dyn Fn(Event) + Sync),
}

impl<'a> Verifier<'a> {
    pub fn new(
        builder: Builder<'a>,
        jobs: Option<usize>,
        observer: &'a (dyn Fn(Event) + Sync),
    ) -> Result<Self> {
        let options = Options { jobs, explain: false, ..Options::default() };
        Ok(Self { builder, judge: Judge::new(builder, options)?, observer })
    }

    /// Fails only when it is interrupted.
    pub fn verify(&mut self, problem: &Problem) -> Result<Verification> {
        let mut result =
            Verification { warnings: problem.warnings.clone(), ..Verification::of(&problem.id) };
        match self.check_all(problem, &mut result) {
            Err(error) if error.fault == Fault::Interrupted => return Err(error),
            Err(error) => result.error(error),
            Ok(()) => {}
        }
        Ok(result)
    }

    fn check_all(&mut self, problem: &Problem, result: &mut Verification) -> Result<()> {
        let found = problem.cases()?;
        result.warnings.extend(found.warnings());
        let cases = found.all;
        if cases.is_empty() {
            return Err(problem.no_cases());
        }
        result.cases = cases.iter().map(|case| case.name.clone()).collect();
        self.check_inputs(problem, &cases, result)?;
        let unanswered = cases.iter().filter(|case| matches!(case.answer, Answer::Missing));
        for case in unanswered.filter(|_| problem.needs_answers()) {
            result.error(Error::input(format!("case `{}` has no answer", case.name)));
        }
        // A checker that does not compile is said once, and not for every solution.
        Jury::build(&self.builder, problem)?;
        self.check_output_table(problem, &cases, result)?;
        self.check_answers(problem, &cases, result)?;
        let own = self.builder.workspace.find_solution(&problem.id);
        let own = own.map(|path| Expectation {
            path,
            verdicts: vec![Verdict::Accepted],
            also: None,
            score: None,
        });
        for expectation in own.iter().chain(&problem.expectations) {
            let report = self.run(problem, &expectation.path, &cases)?;
            let is_as_expected = meets(expectation, &report);
            if is_as_expected {
                result.warnings.extend(self.narrow_margin(problem, &report, &cases)?);
            }
            let has_broken_jury = report.cases.iter().any(|case| case.verdict == Verdict::Failed);
            result.solutions.push(Contender {
                expectation: expectation.clone(),
                report,
                is_as_expected,
            });
            if has_broken_jury && !is_as_expected {
                break;
            }
        }
        Ok(())
    }

    fn run(&mut self, problem: &Problem, path: &Path, cases: &[Case]) -> Result<ProblemReport> {
        let mut observer = self.observer;
        self.judge.judge(problem, path, cases, &mut observer)
    }

    fn check_inputs(
        &self,
        problem: &Problem,
        cases: &[Case],
        result: &mut Verification,
    ) -> Result<()> {
        let format = problem.input.as_ref().map(Format::new).transpose()?;
        let is_constrained = |group: &Group| !group.subtask.constraints.is_empty();
        if problem.lacks_interactor()
            || format.is_none()
                && problem.validators.is_empty()
                && !problem.groups.values().any(is_constrained)
        {
            return Ok(());
        }
        let validator = Validator::build(&self.builder, problem)?;
        let worker = &mut Worker::new(self.builder.workspace, self.builder.cancel)?;
        let mut group_formats = HashMap::new();
        for (name, subtask) in problem.subtasks() {
            if !subtask.constraints.is_empty() {
                group_formats.insert(name, Format::new(&problem.input_of_group(name)?)?);
            }
        }
        let mut doubted = Vec::new();
        for case in cases {
            self.builder.cancel.check()?;
            let name = match &case.input {
                Content::File(path) => path.clone(),
                Content::Bytes(_) => PathBuf::from(format!("case `{}`", case.name)),
            };
            let input = case.input.cleaned(&worker.temp_file("input"))?;
            let own = (problem.groups_of(&case.name))
                .filter_map(|(group, _)| Some((Some(group), group_formats.get(group)?)));
            for (group, format) in format.iter().map(|format| (None, format)).chain(own) {
                let Err(mut error) = format.validate(&name, input.open()?) else {
                    continue;
                };
                error.message.extend(group.map(|group| format!(", in group `{group}`")));
                match problem.has_doubts() {
                    true => doubted.push(error),
                    false => result.mismatch(error),
                }
                break;
            }
            if let Some(rejection) = validator.check(worker, &input, Some(&case.name))? {
                result.mismatch(Error::input(format!("{}: {rejection}", name.display())));
            }
        }
        result.inputs = match doubted.len() {
            0 => Inputs::Valid,
            cases => Inputs::Doubted(cases),
        };
        let warning = |error| format!("{error} ([input] has doubts, so the table may be wrong)");
        result.warnings.extend(doubted.iter().take(LISTED_DOUBTED).map(warning));
        Ok(())
    }

    /// Every answer must meet `[output]`.
    fn check_output_table(
        &self,
        problem: &Problem,
        cases: &[Case],
        result: &mut Verification,
    ) -> Result<()> {
        let Some(format) = problem.output_format()? else { return Ok(()) };
        let scratch = Scratch::claim(&self.builder.workspace.state("scratch")?)?;
        let open = |text: &Content, name| text.cleaned(&scratch.path().join(name))?.open();
        for (case, answer) in cases.iter().filter_map(|it| Some((it, it.answer.content()?))) {
            self.builder.cancel.check()?;
            let reading = format.read(open(&case.input, "input")?, open(answer, "answer")?);
            let Reading::Breaks(error) = reading else { continue };
            let (name, line) = (&case.name, error.place.map_or(1, |it| it.line));
            let message = format!(
                "case `{name}`: line {line} of the answer breaks [output]: {}",
                error.message
            );
            match problem.has_output_doubts() {
                true => result.warnings.push(message),
                false => result.mismatch(Error::input(message)),
            }
        }
        Ok(())
    }

    fn check_answers(
        &mut self,
        problem: &Problem,
        cases: &[Case],
        result: &mut Verification,
    ) -> Result<()> {
        let Some(reference) = &problem.reference else {
            return Ok(());
        };
        let program = self.builder.helper(reference, &problem.profile)?;
        let build = || Ok(Build::Ready(program));
        let mut observer = self.observer;
        let mut report =
            (self.judge).judge_build(problem, &reference.path, build, cases, &mut observer)?;
        report.error.take().map_or(Ok(()), Err)?;
        for case in &report.cases {
            let (name, message) = (&case.name, &case.message);
            match case.verdict {
                Verdict::Failed => return Err(Error::system(format!("case `{name}`: {message}"))),
                Verdict::WrongAnswer | Verdict::PresentationError => result.mismatch(Error::input(
                    format!("case `{name}`: the answer disagrees with the reference: {message}"),
                )),
                verdict if verdict.is_rejection() && !is_out_of_reach(verdict) => result.mismatch(
                    Error::input(format!("case `{name}`: the reference fails: {message}")),
                ),
                _ => {}
            }
        }
        if report.cases.iter().all(|case| is_out_of_reach(case.verdict)) {
            result.warnings.push("the reference finishes no case, so it confirms no answer".into());
        }
        result.reference = Some(report);
        Ok(())
    }

    /// A warning, if a slightly faster or slower machine would change this solution's verdict.
    fn narrow_margin(
        &mut self,
        problem: &Problem,
        report: &ProblemReport,
        cases: &[Case],
    ) -> Result<Option<String>> {
        let slowest = |report: &ProblemReport| {
            let times = report.cases.iter().map(|case| case.usage.measured.cpu);
            times.max().unwrap_or(Duration::ZERO)
        };
        let Some(path) = &report.solution else {
            return Ok(None);
        };
        let (kind, needs) = match report.verdict {
            // A heuristic uses all the time that it has.
            _ if problem.objective.is_some() => return Ok(None),
            Verdict::Accepted if slowest(report).mul_f64(ACCEPTED_MARGIN) > problem.time_limit => {
                ("accepted", slowest(report))
            }
            Verdict::TimeLimit => {
                let judged = cases.iter().zip(&report.cases);
                let too_slow = judged.filter(|(_, case)| case.verdict == Verdict::TimeLimit);
                let too_slow: Vec<_> = too_slow.map(|(case, _)| case.clone()).collect();
                let usual = self.judge.options;
                self.judge.options.fail_fast = true;
                self.judge.options.time_limit = Some(problem.time_limit.mul_f64(SLOW_MARGIN));
                let again = self.run(problem, path, &too_slow);
                self.judge.options = usual;
                let again = again?;
                if again.verdict != Verdict::Accepted {
                    return Ok(None);
                }
                ("slow", slowest(&again))
            }
            _ => return Ok(None),
        };
        Ok(Some(format!(
            "the time limit of {} hardly separates accepted from slow: the {kind} {} needs {}",
            show_time(problem.time_limit),
            path.display(),
            show_time(needs),
        )))
    }
}

fn meets(expectation: &Expectation, report: &ProblemReport) -> bool {
    let is_wanted = |verdict: &Verdict| expectation.verdicts.contains(verdict);
    let verdicts = || report.cases.iter().map(|case| &case.verdict);
    let has_score = |expected: ExpectedScore| {
        (report.score.as_ref()).is_some_and(|score| expected.allows(score.total, score.most))
    };
    match &expectation.also {
        _ if report.error.is_some() || !expectation.score.is_none_or(has_score) => false,
        _ if expectation.verdicts.is_empty() => report.verdict != Verdict::Failed,
        Some(also) if !report.cases.is_empty() => {
            let is_allowed =
                |v: &Verdict| *v == Verdict::Accepted || is_wanted(v) || also.contains(v);
            verdicts().any(is_wanted) && verdicts().all(is_allowed)
        }
        _ => is_wanted(&report.verdict),
    }
}
