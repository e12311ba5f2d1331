//! A problem's checker and interactor: starting them, and reading their verdict.

use std::fs;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use super::classify::{self, Judgement};
use super::crash::Crash;
use super::limits::solution_limits;
use super::worker::{Task, Worker, open_written};
use crate::check::protocol::{self, Files};
use crate::check::score::{CaseScore, Evaluation, SCORE_FILES, score_in_line, with_named_score};
use crate::compile::{Builder, Program};
use crate::error::{Error, IoContext, Result};
use crate::exec::{Exit, Launch, Limits, Measurements, Tail};
use crate::format::OutputFormat;
use crate::units::Size;
use crate::verdict::Verdict;
use crate::workspace::{Case, Content, Helper, Problem, Protocol};

const MEMORY: Size = Size::mib(2048);
const STACK: Size = Size::mib(256);
const OUTPUT: Size = Size::mib(256);
const FEEDBACK_BYTES: u64 = 4 << 10;

/// A problem with its checker and interactor built. ICPC calls these the jury's programs.
#[derive(Clone)]
pub struct Jury<'a> {
    pub problem: &'a Problem,
    pub(in crate::judging) checker: Option<Program>,
    pub(in crate::judging) interactor: Option<Program>,
    /// For each run of the checker or the interactor.
    pub(in crate::judging) time_limit: Duration,
    output: Option<Arc<OutputFormat>>,
    /// Only a search wants to hear of a table that has doubts.
    heeds_doubted_output: bool,
    has_points: bool,
    tester_takes_input_path: bool,
}

/// What a checker or an interactor decided, and all that it said.
pub(super) struct JuryVerdict {
    pub judgement: Judgement,
    pub remarks: String,
    pub measured: Measurements,
}

/// The files of one case, for a checker or an interactor.
pub(super) struct CaseFiles<'a> {
    pub case: &'a str,
    pub input: &'a Content,
    pub answer: Option<&'a Content>,
    /// `None` for an interactor, which writes that file itself.
    pub output: Option<&'a Content>,
}

impl<'a> Jury<'a> {
    pub fn build(builder: &Builder, problem: &'a Problem) -> Result<Self> {
        if problem.lacks_interactor() {
            let (id, spec) = (&problem.id, problem.spec_path.display());
            let help = format!("write one and name it in {spec}: interactor = \"play.rs\"");
            return Err(
                Error::input(format!("`{id}` is interactive, and has no interactor")).help(help)
            );
        }
        Self::for_saved_cases(builder, problem)
    }

    /// Unlike new inputs, saved cases need no interactor: they may be sample dialogues.
    pub(in crate::judging) fn for_saved_cases(
        builder: &Builder,
        problem: &'a Problem,
    ) -> Result<Self> {
        let build = |helper: &Helper| builder.helper(helper, &problem.profile);
        let tester = (problem.interactor.iter()).filter(|_| problem.protocol == Protocol::AtCoder);
        let mut tester_source = tester.flat_map(|tester| fs::read(&tester.path));
        Ok(Self {
            problem,
            checker: problem.checker.as_ref().map(build).transpose()?,
            interactor: problem.interactor.as_ref().map(build).transpose()?,
            time_limit: problem.checker_time_limit,
            output: problem.output_format()?.map(Arc::new),
            heeds_doubted_output: false,
            has_points: problem.has_points(),
            tester_takes_input_path: tester_source.any(|it| protocol::tester_takes_input_path(&it)),
        })
    }

    /// With a WA also for an output that breaks an `[output]` table that has doubts.
    pub fn heeding_doubted_output(self) -> Self {
        Self { heeds_doubted_output: true, ..self }
    }

    pub fn without_table(&self) -> Self {
        Self { output: None, ..self.clone() }
    }

    pub(super) fn output_format(&self) -> Option<&OutputFormat> {
        let counts = self.heeds_doubted_output || !self.problem.has_output_doubts();
        self.output.as_deref().filter(|_| counts)
    }

    /// With a checker that gets at most `time` for each run.
    pub fn hurried(&self, time: Duration) -> Self {
        Self { time_limit: self.time_limit.min(time), ..self.clone() }
    }

    /// The limits that the problem sets for a solution on this case.
    pub fn limits(&self, case: &Case) -> Result<Limits> {
        solution_limits(self.problem, case.answer.content())
    }

    /// Writes the case's files into the empty `folder`, and says how to start `program` on it.
    /// `temp_folder` is where large contents may have been copied to.
    pub(super) fn prepare(
        &self,
        program: &Program,
        files: &CaseFiles,
        folder: &Path,
        temp_folder: &Path,
    ) -> Result<Launch> {
        let mut launch = program.launch(Limits {
            cpu: self.time_limit,
            memory: MEMORY,
            stack: STACK,
            output: OUTPUT,
        });
        launch.readable.push(temp_folder.to_owned());
        let mut as_file = |content: Option<&Content>, name: &str| -> Result<PathBuf> {
            let Some(Content::File(path)) = content else {
                let empty = Content::from(Vec::new());
                let path = folder.join(name);
                return content.unwrap_or(&empty).copy_to(&path).map(|()| path);
            };
            let path = std::path::absolute(path).cannot("find", path)?;
            launch.readable.extend((!path.starts_with(temp_folder)).then(|| path.clone()));
            Ok(path)
        };
        let protocol = self.problem.protocol;
        let paths = Files {
            input: &as_file(Some(files.input), "input")?,
            answer: &as_file(files.answer, "answer")?,
            output: &match protocol {
                Protocol::Testlib | Protocol::AtCoder => as_file(files.output, WRITTEN_OUTPUT)?,
                Protocol::Icpc => PathBuf::new(),
            },
            feedback: &folder.join(FEEDBACK),
        };
        if protocol == Protocol::Icpc {
            fs::create_dir(paths.feedback).or_system("make the feedback folder")?;
        }
        if protocol == Protocol::AtCoder && files.output.is_none() {
            launch.readable.extend(launch.command.first().map(PathBuf::from));
            (launch.command).extend(self.tester_takes_input_path.then(|| paths.input.into()));
            launch.command = protocol::tester_command(launch.command, paths.input);
            return Ok(launch);
        }
        let extra = self.problem.checker_args(files.case);
        launch.command.extend(protocol::arguments(protocol, &paths, extra));
        Ok(launch)
    }

    /// testlib takes a fourth argument as the name of a file, and writes its message there.
    fn report_file(&self, folder: &Path) -> Option<&str> {
        let lists = self.problem.all_checker_args();
        let names = lists.filter(|_| self.problem.protocol == Protocol::Testlib);
        let mut names = names.flatten().map(String::as_str);
        names.find(|name| {
            !name.contains('/') && !OWN_FILES.contains(name) && folder.join(name).is_file()
        })
    }

    /// Reads the verdict of a checker or interactor that ran in `folder`. One that crashed,
    /// hung or answered out of protocol gives FAIL, never a rejection.
    pub(super) fn read_verdict(
        &self,
        role: &str,
        program: &Program,
        (measured, limits): (&Measurements, &Limits),
        stderr: &str,
        folder: &Path,
    ) -> JuryVerdict {
        let report_file = self.report_file(folder);
        let report = report_file.map(|name| read_feedback(&folder.join(name)));
        let stderr = report.as_deref().unwrap_or(stderr);
        let read = |name| match self.problem.protocol {
            Protocol::Icpc => read_feedback(&folder.join(FEEDBACK).join(name)),
            _ => String::new(),
        };
        let feedback = protocol::FEEDBACK_FILES.map(read);
        // Beside its score, an optimisation problem's checker may say why it rejects an output.
        let lines = stderr.lines().filter(|line| score_in_line(line).is_none());
        let reasons = self.problem.objective.map(|_| Vec::from_iter(lines).join("\n"));
        let said = feedback.iter().map(String::as_str).chain([stderr]).map(str::trim);
        let remarks = said.filter(|text| !text.is_empty()).collect::<Vec<_>>().join("\n");
        let headline = match feedback.iter().find(|text| !text.trim().is_empty()) {
            Some(message) => message.trim(),
            None => protocol::headline(reasons.as_deref().unwrap_or(stderr)),
        };
        let crash = Crash::read(stderr, program);
        // Runtimes exit with 1 or 101 after a crash, and with 0 if only a spawned thread crashed.
        let has_crashed = |code| crash.has_traceback && matches!(code, 0 | 1 | 101);
        // The exit code is the verdict, so only signals and limits count as failures here.
        let exit = match measured.exit {
            Exit::Code(_) => Exit::Code(0),
            exit => exit,
        };
        let failure = classify::failure(&Measurements { exit, ..*measured }, limits, &crash);
        let verdict = match (failure, measured.exit) {
            (None, Exit::Code(code)) if has_crashed(code) => {
                Err(format!("crashed: {}", crash.summary()))
            }
            // A report does not say `ok` or `partially correct`, and `_pc(0)` exits with 0.
            (None, Exit::Code(0)) if report.is_some() && !program.mentions(MOVABLE_SHARES) => {
                Err(format!(
                    "took `{}` of checker_args as its report file, which hides its verdict",
                    report_file.unwrap_or_default()
                ))
            }
            (None, Exit::Code(code)) => self
                .evaluate(Evaluation {
                    protocol: self.problem.protocol,
                    code,
                    headline,
                    printed: stderr,
                    score_files: SCORE_FILES.map(read),
                })
                .map_err(|why| [&why, headline].join(if headline.is_empty() { "" } else { ": " })),
            (failure, _) => {
                Err(format!("failed: {}", failure.map(|f| f.message).unwrap_or_default()))
            }
        };
        let judgement = match verdict {
            Ok((verdict, None)) if headline.is_empty() && verdict != Verdict::Accepted => {
                Judgement::new(verdict, format!("the {role} rejects it, and gives no reason"))
            }
            Ok((verdict, score)) => Judgement { score, ..Judgement::new(verdict, headline) },
            Err(why) => Judgement::new(Verdict::Failed, format!("the {role} {why}")),
        };
        JuryVerdict { judgement, remarks, measured: *measured }
    }

    /// The verdict and the score, or why there are none.
    fn evaluate(&self, evaluation: Evaluation) -> Result<(Verdict, Option<CaseScore>), String> {
        let plain = protocol::verdict(evaluation.protocol, evaluation.code, evaluation.headline);
        match self.problem.objective {
            Some(_) => evaluation.with_objective(plain),
            None if self.has_points => evaluation.with_share(plain, self.problem.checker_points),
            None => Ok((plain?, None)),
        }
    }
}

/// The file that a testlib interactor writes, and a testlib checker reads.
pub(super) const WRITTEN_OUTPUT: &str = "output";
const FEEDBACK: &str = "feedback";
const OWN_FILES: [&str; 3] = ["input", "answer", WRITTEN_OUTPUT];
/// A testlib with this line has had the exit codes of partial scores moved away from 0.
const MOVABLE_SHARES: &str = "#ifndef PC_BASE_EXIT_CODE";

fn read_feedback(path: &Path) -> String {
    let mut bytes = Vec::new();
    // A message that cannot be read changes no verdict.
    let _ = open_written(path).map(|file| file.take(FEEDBACK_BYTES).read_to_end(&mut bytes));
    String::from_utf8_lossy(&bytes).into_owned()
}

fn end_of(content: &Content) -> Result<Vec<u8>> {
    let mut tail = Tail::default();
    io::copy(&mut content.open()?, &mut tail).cannot("read", content.path())?;
    Ok(tail.bytes().to_vec())
}

impl Worker {
    pub(super) fn run_checker(
        &mut self,
        jury: &Jury,
        checker: &Program,
        files: &CaseFiles,
    ) -> Result<JuryVerdict> {
        self.sandbox.scratch().clear()?;
        let folder = self.sandbox.scratch().path().to_owned();
        let launch = jury.prepare(checker, files, &folder, self.files.path())?;
        let nothing = Content::from(Vec::new());
        let stdin = files.output.filter(|_| jury.problem.protocol == Protocol::Icpc);
        let mut task = Task::new(checker, launch.limits, stdin.unwrap_or(&nothing));
        task.launch = launch;
        let run = self.execute_in_place(task, "checker-output")?;
        // Checkers that were not written with testlib often give their reason on stdout.
        let said = match &run.captured.output {
            // The score may be on either stream.
            stdout if jury.problem.objective.is_some() => {
                let mut stdout = checker.localize(&end_of(stdout)?);
                if jury.problem.protocol == Protocol::AtCoder {
                    stdout = with_named_score(stdout);
                }
                format!("{stdout}\n{}", run.stderr)
            }
            Content::Bytes(stdout) if run.stderr.is_empty() => checker.localize(stdout),
            _ => run.stderr,
        };
        let usage = (&run.usage.measured, &run.usage.limits);
        Ok(jury.read_verdict("checker", checker, usage, &said, &folder))
    }
}
