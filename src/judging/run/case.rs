//! Judging one case.

use super::classify::{self, Caveat, Judgement};
use super::crash::Crash;
use super::jury::{CaseFiles, Jury, JuryVerdict, WRITTEN_OUTPUT};
use super::limits::Usage;
use super::worker::{Task, Worker, open_written};
use crate::check::{Diff, contradiction, protocol};
use crate::compile::Program;
use crate::error::{IoContext, Result};
use crate::exec::{Exit, Limits, Measurements, Party, Stop, Tail, Transcript, converse};
use crate::format::Format;
use crate::verdict::Verdict;
use crate::workspace::{Answer, Case, Content, Problem, Spool};

const OTHER_OUTPUT: &str = "it differs from the answer, and may be right too";

/// `None` without a table that the input fits.
fn record_count(problem: &Problem, input: &Content) -> Option<usize> {
    let format = Format::for_judging(problem.input.as_ref()?).ok()?;
    let mut records = format.split(input.path(), input.open().ok()?);
    records.try_fold(0, |count, record| record.ok().map(|_| count + 1))
}

/// All that is known of one case. Large contents last only until the worker's next run.
pub struct CaseRun {
    pub judgement: Judgement,
    pub usage: Usage,
    /// As the solution got it.
    pub input: Content,
    /// An interactive solution has none.
    pub output: Option<Content>,
    pub diff: Option<Diff>,
    pub stderr: String,
    /// What the checker or the interactor said.
    pub remarks: String,
    /// The run of the checker, in a problem that is not interactive.
    pub checker: Option<Measurements>,
}

impl CaseRun {
    /// Whether the solution or the checker skipped its start-up.
    pub fn is_warm(&self) -> bool {
        self.usage.measured.is_warm || self.checker.is_some_and(|it| it.is_warm)
    }

    fn adopt(&mut self, decided: JuryVerdict) {
        (self.judgement, self.remarks) = (decided.judgement, decided.remarks);
        self.checker = Some(decided.measured);
    }
}

impl Worker {
    pub fn run_case(
        &mut self,
        jury: &Jury,
        solution: &Program,
        case: &Case,
        limits: Limits,
    ) -> Result<CaseRun> {
        let mut run = self.run_and_check(jury, solution, case, limits)?;
        if run.judgement.verdict == Verdict::MemoryLimit
            && let Some(source) = jury.problem.assumed_memory_limit()
        {
            run.judgement.message +=
                &format!("; that is {source}, since the spec has no `memory_limit`");
        }
        Ok(run)
    }

    fn run_and_check(
        &mut self,
        jury: &Jury,
        solution: &Program,
        case: &Case,
        limits: Limits,
    ) -> Result<CaseRun> {
        if let Some(interactor) = &jury.interactor {
            return self.run_dialogue(jury, solution, interactor, case, limits, None);
        } else if jury.problem.is_interactive {
            return self.run_sample_dialogue(jury, solution, case, limits, None);
        }
        let input = case.input.cleaned(&self.temp_file("input"))?;
        let mut task = Task::solving(jury.problem, solution, limits, &input);
        task.answer = case.answer.content();
        let execution = self.execute(task)?;
        let output = execution.captured.output;
        let mut run = CaseRun {
            judgement: Judgement::new(Verdict::Accepted, ""),
            usage: execution.usage,
            input,
            output: Some(output.clone()),
            diff: None,
            stderr: execution.stderr,
            remarks: String::new(),
            checker: None,
        };
        match execution.failure {
            Some(failure) => run.judgement = failure,
            None => {
                self.judge_output(jury, case, (&output, execution.captured.is_identical), &mut run)?
            }
        }
        Ok(run)
    }

    /// `[output]` comes first, unless a comparison with the answer says it all. Then the checker
    /// or that comparison decides.
    fn judge_output(
        &mut self,
        jury: &Jury,
        case: &Case,
        (output, is_identical): (&Content, bool),
        run: &mut CaseRun,
    ) -> Result<()> {
        let (problem, answer) = (jury.problem, case.answer.content());
        let is_open = problem.lacks_checker() || problem.is_table_checker();
        let cleaned =
            |worker: &Self| answer.map(|it| it.cleaned(&worker.temp_file("answer"))).transpose();
        if jury.output_format().is_some()
            && !is_identical
            && (answer.is_none() || is_open || jury.checker.is_some())
            && let Some(judgement) =
                jury.judge_by_table(&run.input, output, cleaned(self)?.as_ref())?
        {
            run.judgement = judgement;
            return Ok(());
        }
        match (&case.answer, &jury.checker) {
            (_, Some(checker)) if answer.is_some() || !problem.needs_answers() => {
                let answer = cleaned(self)?;
                let files = CaseFiles {
                    case: &case.name,
                    input: &run.input,
                    answer: answer.as_ref(),
                    output: Some(output),
                };
                let decided = self.run_checker(jury, checker, &files)?;
                run.adopt(decided);
            }
            (Answer::LimitsOnly, _) => run.judgement.message = "within the limits".into(),
            (Answer::Missing, _) => run.judgement = Judgement::unchecked(),
            (Answer::Known(answer), _) => {
                let comparer = problem.comparer(&case.name)?;
                if is_identical {
                    return Ok(());
                }
                let answer = comparer.prepare(answer, &self.temp_file("answer"))?;
                match comparer.compare(&answer, output)? {
                    None => {}
                    Some(mismatch) if is_open => {
                        let records = record_count(problem, &run.input);
                        run.judgement = match contradiction((&answer, output), &mismatch, records)?
                        {
                            Some(reason) => Judgement::new(Verdict::WrongAnswer, reason),
                            None => Judgement::excused(Caveat::OtherOutput, OTHER_OUTPUT),
                        };
                    }
                    Some(mismatch) => {
                        let diff = comparer.diff(mismatch, &answer, output)?;
                        run.judgement = Judgement::new(mismatch.verdict, diff.message());
                        run.diff = Some(diff);
                    }
                }
            }
        }
        Ok(())
    }

    /// The checker's verdict on an output that no run has just produced. All three contents are
    /// cleaned. Without a checker it is NOANS.
    pub fn check_output(
        &mut self,
        jury: &Jury,
        case: &Case,
        output: &Content,
        answer: &Content,
    ) -> Result<Judgement> {
        let Some(checker) = &jury.checker else {
            return Ok(Judgement::new(Verdict::NoAnswer, "there is no checker"));
        };
        let files = CaseFiles {
            case: &case.name,
            input: &case.input,
            answer: Some(answer),
            output: Some(output),
        };
        Ok(self.run_checker(jury, checker, &files)?.judgement)
    }

    pub(in crate::judging) fn run_dialogue(
        &mut self,
        jury: &Jury,
        solution: &Program,
        interactor: &Program,
        case: &Case,
        limits: Limits,
        transcript: Option<&Transcript>,
    ) -> Result<CaseRun> {
        let input = case.input.cleaned(&self.temp_file("input"))?;
        let answer = case.answer.content().map(|answer| answer.cleaned(&self.temp_file("answer")));
        let answer = answer.transpose()?;
        let mut files =
            CaseFiles { case: &case.name, input: &input, answer: answer.as_ref(), output: None };
        let mut interactor_sandbox = self.take_interactor_sandbox()?;
        interactor_sandbox.scratch().clear()?;
        self.sandbox.scratch().clear()?;
        let folder = interactor_sandbox.scratch().path().to_owned();
        let launch = Task::solving(jury.problem, solution, limits, &input).launch;
        let jury_launch = jury.prepare(interactor, &files, &folder, self.files.path())?;
        let (mut stderr, mut jury_stderr) = (solution.stderr_tail(), Tail::default());
        let conversation = converse(
            Party { sandbox: &mut self.sandbox, launch: &launch, stderr: &mut stderr },
            Party {
                sandbox: &mut interactor_sandbox,
                launch: &jury_launch,
                stderr: &mut jury_stderr,
            },
            Exit::Code(protocol::acceptance(jury.problem.protocol)),
            transcript,
            &self.cancel,
        );
        self.interactor_sandbox = Some(interactor_sandbox);
        let conversation = conversation?;

        let jury_usage = (&conversation.interactor, &jury_launch.limits);
        let jury_stderr = interactor.localize(jury_stderr.bytes());
        let mut decided =
            jury.read_verdict("interactor", interactor, jury_usage, &jury_stderr, &folder);
        if decided.judgement.verdict == Verdict::PresentationError {
            decided.judgement.verdict = Verdict::WrongAnswer;
        }
        let (measured, limits) = (conversation.solution, launch.limits);
        let stderr = solution.localize(stderr.bytes());
        let is_accepted = matches!(decided.judgement.verdict, Verdict::Accepted | Verdict::Partial);
        let failure = classify::failure(&measured, &limits, &Crash::read(&stderr, solution));
        match (failure.filter(|_| measured.stop != Some(Stop::Dismissed)), &jury.checker) {
            // If the interactor saw the output end early, this failure caused its rejection.
            (Some(failure), _) if is_accepted || conversation.saw_end_of_output => {
                decided.judgement = failure;
                // Java's runtime wakes on timers, so its deadlock only shows as a wall-clock TLE.
                if measured.stop == Some(Stop::Wall) && !is_accepted {
                    decided.judgement.message += "; does it flush stdout after each message?";
                }
            }
            (None, Some(checker)) if decided.judgement.verdict == Verdict::Accepted => {
                let written = open_written(&folder.join(WRITTEN_OUTPUT));
                let written = written.map(|file| Spool::collect(file, self.temp_file("output")));
                let written = written.transpose().or_system("store the interactor's output")?;
                files.output = written.as_ref();
                let score = decided.judgement.score;
                decided = self.run_checker(jury, checker, &files)?;
                let is_accepted = decided.judgement.verdict == Verdict::Accepted;
                decided.judgement.score = decided.judgement.score.or(score.filter(|_| is_accepted));
            }
            _ => {}
        }
        Ok(CaseRun {
            judgement: decided.judgement,
            usage: Usage { measured, limits },
            input,
            output: None,
            diff: None,
            stderr,
            remarks: decided.remarks,
            checker: None,
        })
    }
}
