use std::path::{Path, PathBuf};

use super::{Context, Given};
use crate::compile::Builder;
use crate::error::{Error, Result};
use crate::exec::Scratch;
use crate::format::Format;
use crate::intake::{self, AddRequest, AnswerKind, Computed, Destination};
use crate::judging::{Event, Judge, Options, Violation, reference_fails_own_case};
use crate::report::Commands;
use crate::report::intake::{add as report, prompt};
use crate::report::run::RunReport;
use crate::verdict::Status;
use crate::workspace::{Answer, Case, Content, Problem, Target, Workspace};

/// Add a case, and judge it
#[derive(clap::Args, Default)]
#[command(after_help = "\
On a terminal it asks for the input and the answer. With no answer given, the spec's reference
computes it. The exit code is 0 if the case was saved, whatever its verdict.

Examples:
  judge add zoj2290
  echo 12 | judge add zoj2290 --name twelve
  judge add zoj2290 --input big.in --output big.ans
  judge add zoj2290 --input big.in --output right.ans --force")]
pub struct Arguments {
    /// The problem, by ID or by a solution's path [default: the solution saved last]
    #[arg(value_name = "ID")]
    id: Option<String>,

    /// The case's name, such as edge/zero [default: added-1, added-2, …]
    #[arg(long, value_name = "NAME")]
    name: Option<String>,

    /// The input (- is stdin) [default: stdin]
    #[arg(long, value_name = "FILE")]
    input: Option<PathBuf>,

    /// The answer (- is stdin)
    #[arg(long, value_name = "FILE", group = "answer")]
    output: Option<PathBuf>,

    /// Show the solution's current output, and take it as the answer
    #[arg(long, group = "answer")]
    accept: bool,

    /// Keep no answer: a clean exit within the limits passes
    #[arg(long, group = "answer")]
    limits_only: bool,

    /// If a case has this input already, replace its answer. If only trailing blanks differ, add
    /// the input all the same
    #[arg(long)]
    force: bool,

    /// Run FILE in place of the problem's own solution
    #[arg(long, value_name = "FILE")]
    solution: Option<PathBuf>,
}

const STDIN: &str = "-";

/// Reads what the user gives, and keeps it until the case is saved.
struct CaseReader<'a> {
    workspace: &'a Workspace,
    scratch: Scratch,
    held: Vec<Given>,
}

impl CaseReader<'_> {
    fn read(&mut self, path: &Path, flag: &str, (what, hint): (&str, &str)) -> Result<Content> {
        let content = if path == Path::new(STDIN) && prompt::is_possible() {
            Content::from(prompt::ask(what, hint, flag)?)
        } else {
            let given = super::read_content(path, self.workspace)?;
            let content = given.content.clone();
            self.held.push(given);
            content
        };
        content.cleaned(&self.scratch.path().join(what))
    }
}

impl Arguments {
    fn input(&self) -> &Path {
        self.input.as_deref().unwrap_or(Path::new(STDIN))
    }

    fn check(&self, problem: &Problem) -> Result<()> {
        let stdin = Path::new(STDIN);
        if self.input() == stdin && self.output.as_deref() == Some(stdin) && !prompt::is_possible()
        {
            return Err(Error::input("the input and the answer cannot both come from stdin")
                .help("name a file with `--input FILE` or `--output FILE`"));
        } else if problem.is_interactive && (self.accept || self.limits_only) {
            let message = format!("`{}` is interactive, so its cases need no answer", problem.id);
            return Err(Error::input(message).help("give the interactor's input alone"));
        }
        Ok(())
    }

    fn read_input(&self, reader: &mut CaseReader) -> Result<Content> {
        let question = ("Input", "end it with Ctrl-D on an empty line");
        let input = reader.read(self.input(), "--input", question)?;
        if self.input() == Path::new(STDIN) && input.size()?.0 == 0 {
            return Err(Error::input("no input was given")
                .help("pipe it in, or use `--input FILE`; an empty input is `--input /dev/null`"));
        }
        Ok(input)
    }

    fn asks_for_answer(&self, problem: &Problem) -> bool {
        let is_settled = self.accept || self.limits_only || !problem.needs_answers();
        self.input() == Path::new(STDIN) && prompt::is_possible() && !is_settled
    }

    fn read_answer(&self, problem: &Problem, reader: &mut CaseReader) -> Result<Option<Content>> {
        if let Some(path) = &self.output {
            let question = ("Answer", "end it with Ctrl-D on an empty line");
            return reader.read(path, "--output", question).map(Some);
        } else if !self.asks_for_answer(problem) {
            return Ok(None);
        }
        let hint = match problem.reference {
            Some(_) => "end it with Ctrl-D; Ctrl-D alone asks the reference",
            None => "end it with Ctrl-D; Ctrl-D alone gives none",
        };
        let typed = reader.read(Path::new(STDIN), "--output", ("Answer", hint))?;
        let is_blank = matches!(&typed, Content::Bytes(bytes) if bytes.trim_ascii().is_empty());
        Ok((!is_blank).then_some(typed))
    }

    /// The answer of whichever program is to give one.
    fn compute(
        &self,
        target: &Target,
        input: &Content,
        builder: Builder,
    ) -> Result<Option<Computed>> {
        let problem = &target.problem;
        let (program, computed) = match &problem.reference {
            _ if self.limits_only || problem.is_interactive => return Ok(None),
            _ if self.accept => {
                let solution = builder.workspace.solution(target)?;
                let computed = intake::by_solution(builder, problem, &solution, input)?;
                (solution, computed)
            }
            Some(reference) => {
                report::computing(&reference.path);
                let quiet = Builder { observer: &|_| {}, ..builder };
                let computed = intake::by_reference(quiet, problem, reference, input)?;
                if let Some(case) = reference_fails_own_case(&quiet, problem, reference, input)? {
                    let (path, name, how) = (reference.path.display(), &case.name, &case.message);
                    let message = format!(
                        "the reference {path} disagrees with case `{name}`, so nothing was saved: {how}"
                    );
                    return Err(
                        Error::input(message).help("mend it, or give the answer with `--output`")
                    );
                }
                (reference.path.clone(), computed)
            }
            None => return Ok(None),
        };
        report::computed(&program, &computed.answer)?;
        Ok(Some(computed))
    }
}

pub fn execute(arguments: Arguments, context: &Context) -> Result<Status> {
    let workspace = context.workspace()?;
    let solution = arguments.solution.as_deref();
    let target = super::adjusted_target(arguments.id.as_deref(), solution, None, &workspace)?;
    let (problem, commands) = (&target.problem, context.commands_for(&target));
    let judge = |case: Case, destination: &Destination, builder| {
        let lacks_answer = matches!(case.answer, Answer::Missing) && problem.needs_answers();
        judge_case(&target, case, builder, commands.clone())?;
        if lacks_answer {
            report::no_answer(&problem.id, destination, &commands);
        }
        Ok(())
    };
    save(&arguments, &target, &workspace, || context.builder(&workspace), judge)?;
    Ok(Status::Holds)
}

/// The watch judges the case by itself.
pub(super) fn on_key(target: &Target, builder: Builder) -> Result<()> {
    save(&Arguments::default(), target, builder.workspace, || builder, |_, _, _| Ok(()))
}

/// `builder` is called once all is typed, since Ctrl-C no longer ends `judge` after that.
fn save<'a>(
    arguments: &Arguments,
    target: &Target,
    workspace: &Workspace,
    builder: impl FnOnce() -> Builder<'a>,
    then: impl FnOnce(Case, &Destination, Builder<'a>) -> Result<()>,
) -> Result<()> {
    let problem = &target.problem;
    arguments.check(problem)?;
    let mut reader = CaseReader {
        workspace,
        scratch: Scratch::claim(&workspace.state("scratch")?)?,
        held: Vec::new(),
    };
    let spare = reader.scratch.path().join("other");
    let request = AddRequest::new(problem, arguments.name.as_deref(), arguments.force, spare)?;
    let input = arguments.read_input(&mut reader)?;
    if let Some(table) = &problem.input {
        let check = |format| Violation::of_table(&format, &input);
        report::checked(Format::new(table).and_then(check));
    }
    if arguments.asks_for_answer(problem) {
        // Nobody should type the answer of an input that is going to be refused.
        request.check(&input, AnswerKind::Known)?;
    }
    let given = arguments.read_answer(problem, &mut reader)?;
    let can_compute = (arguments.accept || problem.reference.is_some()) && !problem.is_interactive;
    if given.is_none() && can_compute && !arguments.limits_only {
        request.check(&input, AnswerKind::Known)?;
    }

    let builder = builder();
    request.validate(builder, &input)?;
    let computed = match given {
        Some(_) => None,
        None => arguments.compute(target, &input, builder)?,
    };
    let answer = match given.or(computed.as_ref().map(|computed| computed.answer.clone())) {
        Some(content) => Answer::Known(content),
        None if arguments.limits_only => Answer::LimitsOnly,
        None => Answer::Missing,
    };
    builder.cancel.check()?;
    let reference = problem.reference.as_ref().filter(|_| computed.is_some() && !arguments.accept);
    let (destination, files) =
        request.save(workspace, &input, &answer, reference.map(|it| &*it.path))?;
    report::saved(&destination, &files);

    let input = match &destination.existing {
        Some(existing) => existing.input.clone(),
        None => Content::File(destination.input_path.clone()),
    };
    then(Case { name: destination.name.clone(), input, answer }, &destination, builder)
}

fn judge_case(target: &Target, case: Case, builder: Builder, commands: Commands) -> Result<()> {
    let Ok(solution) = builder.workspace.solution(target) else {
        report::not_judged(&target.problem.id);
        return Ok(());
    };
    let mut view = RunReport::new(commands);
    let mut judge = Judge::new(builder, Options::default())?;
    let judged = judge.judge(&target.problem, &solution, &[case], &mut |event| {
        // An invalid input has had its warning.
        if !matches!(event, Event::Invalid(..)) {
            view.show(event);
        }
    });
    judged.map(drop)
}
