use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};

use super::Context;
use super::watch::WatchState;
use crate::compile::{Build, BuildEvent, Builder, Mode};
use crate::error::{Error, Result};
use crate::judging::{self, Event, History, Judge, Options, PlayEvent, ProblemReport};
use crate::pack;
use crate::report::by_hand::PlayReport;
use crate::report::run::RunReport;
use crate::report::{self, terminal};
use crate::verdict::{Status, Verdict};
use crate::watch::{Failures, Key, Round, Watch};
use crate::workspace::{Content, Problem, Target, Targets, Workspace, scaffold};

/// Build solutions, run their cases, and report
#[derive(clap::Args, Clone)]
#[command(after_help = "\
Examples:
  judge run zoj2290
  judge run zoj2290 --case sample --debug
  judge run --watch
  echo 12 | judge run zoj2290 --input -")]
pub struct Arguments {
    /// Problems, by ID or by a solution's path [default: all; with --watch or --input, the
    /// solution saved last]
    #[arg(value_name = "ID")]
    ids: Vec<String>,

    /// Judge FILE in place of the problem's own solution
    #[arg(long, value_name = "FILE")]
    solution: Option<PathBuf>,

    /// Build and compare as this judge does, in place of the problem's own
    #[arg(long, value_name = "NAME")]
    judge: Option<String>,

    /// Run only this case, folder of cases or group; may be repeated
    #[arg(long = "case", value_name = "NAME")]
    cases: Vec<String>,

    /// Run N cases at once [default: one for each core]
    #[arg(short, long, value_name = "N", value_parser = super::jobs)]
    jobs: Option<usize>,

    /// Stop at the first rejection; with subtasks, skip only the groups that are lost
    #[arg(long)]
    fail_fast: bool,

    /// Build with checks for overflow and bad memory access, and show stderr
    #[arg(long)]
    debug: bool,

    /// Build exactly as the judge does, in place of the build that compiles sooner
    #[arg(long, conflicts_with = "debug")]
    exact: bool,

    /// Run on FILE alone (- is stdin), show all the output, and save nothing. For an interactive
    /// problem with no interactor, - lets you type the replies
    #[arg(long, value_name = "FILE", conflicts_with = "cases")]
    input: Option<PathBuf>,

    /// Judge again whenever a file is saved. Keys search, debug and pack
    #[arg(long, conflicts_with = "json")]
    watch: bool,

    /// With --watch, do not search for a failing input once the cases pass
    #[arg(long, requires = "watch")]
    no_search: bool,

    /// Print one JSON document
    #[arg(long)]
    pub json: bool,
}

impl Arguments {
    fn mode(&self) -> Mode {
        match (self.debug, self.exact) {
            (true, _) => Mode::Debug,
            (_, true) => Mode::Release,
            _ => Mode::Quick,
        }
    }

    fn adjusted(&self, mut targets: Targets, workspace: &Workspace) -> Result<Targets> {
        let are_many = targets.readable.len() + targets.broken.len() > 1;
        let flags = [("--solution", self.solution.is_some()), ("--input", self.input.is_some())];
        if let Some((flag, _)) = flags.iter().find(|flag| flag.1 && are_many) {
            let help = format!("name it: judge run {} {flag} …", targets.readable[0].problem.id);
            return Err(Error::input(format!("{flag} needs exactly one problem")).help(help));
        }
        for target in &mut targets.readable {
            super::adjust(target, self.solution.as_deref(), self.judge.as_deref(), workspace)?;
        }
        Ok(targets)
    }
}

pub fn execute(arguments: Arguments, context: &Context) -> Result<Status> {
    let workspace = context.workspace()?;
    if arguments.watch {
        return watch(&arguments, &workspace, context).map(|()| Status::Holds);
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
    let reports = run_cases(&arguments, &targets, builder, failures, context)?;
    let verdict = Verdict::overall(reports.iter().map(|report| report.verdict));
    match arguments.json {
        true => report::json::run(verdict, &reports, &workspace),
        false => report::run::total(verdict, &reports),
    }
    Ok(verdict.status())
}

fn watch(arguments: &Arguments, workspace: &Workspace, context: &Context) -> Result<()> {
    if arguments.solution.is_some() && arguments.ids.is_empty() {
        return Err(Error::input("--solution needs exactly one problem")
            .help("name it: judge run ID --watch --solution …"));
    } else if (arguments.input.as_ref()).is_some_and(|path| !path.is_file()) {
        return Err(Error::input("with --watch, --input needs a file to read again")
            .help("save the input to a file, and name that"));
    }
    let builder = context.builder(workspace);
    let watch = Watch {
        words: &arguments.ids,
        files: (arguments.solution.iter().chain(&arguments.input).cloned()).collect(),
        cancel: builder.cancel,
        observer: &report::intake::watch::show,
    };
    let (mut failures, mut state) = (Failures::default(), WatchState::default());
    watch.run(workspace, &mut |round: Round| {
        state.has_keys = round.keyboard.is_some();
        match (round.key, round.keyboard) {
            (None, _) => state.forget_shown(),
            (Some(Key::Keep), _) => return state.keep(round.workspace),
            (Some(Key::SeveralAnswers), _) => return state.accept_difference(round.workspace),
            (Some(Key::Reply(reply)), Some(keyboard)) => {
                return state.reply(reply, round.workspace, keyboard, round.cancel);
            }
            _ => {}
        }
        let targets = arguments.adjusted(round.workspace.targets(round.words)?, round.workspace)?;
        let observer = |event: BuildEvent| match event {
            BuildEvent::Uses(path) => round.dependencies.add(path),
            event => (builder.observer)(event),
        };
        let builder =
            Builder { workspace: round.workspace, cancel: round.cancel, observer: &observer };
        let commands =
            |target| context.commands_for(target).with("--judge", arguments.judge.as_ref());
        let mut each = targets.readable.iter();

        match round.key {
            Some(Key::Stress) => {
                return each.try_for_each(|it| state.search_on_key(it, builder, commands(it)));
            }
            Some(Key::Corners) => {
                let corners = super::corners::Arguments::USUAL;
                let show = |it| corners.show(it, builder, commands(it), round.keyboard).map(drop);
                return each.try_for_each(show);
            }
            Some(Key::Pack) => {
                let pack = super::pack::Arguments::to_copy(arguments.no_search);
                return each.try_for_each(|it| pack.pack(it, builder, commands(it)).map(drop));
            }
            _ => {}
        }
        let arguments = &Arguments {
            debug: arguments.debug || round.key == Some(Key::Debug),
            ..arguments.clone()
        };
        if let Some(input) = arguments.input.clone().map(Content::File) {
            let solution = round.workspace.solution(&targets.readable[0])?;
            return run_on_input(arguments, &targets.readable[0], &solution, &input, builder)
                .map(drop);
        }
        let reports = run_cases(arguments, &targets, builder, &mut failures, context)?;
        let verdict = Verdict::overall(reports.iter().map(|report| report.verdict));
        report::run::total(verdict, &reports);
        for (target, report) in each.clone().zip(&reports) {
            state.after_run(&target.problem, report)?;
        }
        // A search would push the stderr that the key asked for off the screen.
        let may_search = !arguments.no_search && round.key != Some(Key::Debug);
        if may_search
            && !verdict.is_rejection()
            && reports.iter().all(|it| it.allows_submission() || it.cases.is_empty())
        {
            each.for_each(|target| state.search_after_pass(target, builder, commands(target)));
        }
        Ok(())
    })
}

fn run_cases(
    arguments: &Arguments,
    targets: &Targets,
    builder: Builder,
    failures: &mut Failures,
    context: &Context,
) -> Result<Vec<ProblemReport>> {
    let options = Options {
        jobs: arguments.jobs,
        fail_fast: arguments.fail_fast,
        mode: arguments.mode(),
        repeats_warnings: arguments.json,
        keeps_stderr: arguments.debug || !arguments.cases.is_empty(),
        ..Options::default()
    };
    let has_compiled = AtomicBool::new(false);
    let observer = |event: BuildEvent| {
        has_compiled.fetch_or(matches!(event, BuildEvent::Compiled), Ordering::Relaxed);
        (builder.observer)(event);
    };
    let builder = Builder { observer: &observer, ..builder };
    let mut judge = Judge::new(builder, options)?;
    let mut reports = Vec::new();
    for target in &targets.readable {
        let problem = &target.problem;
        judge.options.mode = match arguments.mode() {
            // A heuristic's score depends on its speed.
            Mode::Quick if problem.objective.is_some() => Mode::Release,
            mode => mode,
        };
        let commands = context.commands_for(target).with("--judge", arguments.judge.as_ref());
        let mut view = RunReport::new(commands.with_switch("--debug", arguments.debug));
        let _held = problem.hold_cases();
        let found = builder.workspace.solution(target).and_then(|solution| {
            let all = builder.workspace.cases_now(problem)?;
            all.warnings().iter().for_each(terminal::warning);
            let mut cases = all.select(&arguments.cases, problem)?;
            failures.put_first(&problem.id, &mut cases);
            let (workspace, size) = (builder.workspace, all.all.len());
            view.history = History::open(workspace, problem, &solution, &cases, size)?;
            Ok((solution, cases))
        });
        let mut observer = |event: Event| match arguments.json {
            true => report::run::show_error(event),
            false => view.show(event),
        };
        let report = match found {
            Ok((solution, cases)) => {
                let (profile, mode, mut text) = (&problem.profile, judge.options.mode, None);
                let build = || {
                    let (submission, build) =
                        builder.submission(&solution, profile, profile.source_limit, mode)?;
                    text = matches!(build, Build::Ready(_)).then_some(submission);
                    Ok(build)
                };
                let report = judge.judge_build(problem, &solution, build, &cases, &mut observer)?;
                if let Some(submission) = text.filter(|_| !arguments.debug) {
                    let verdicts = Vec::from_iter(report.cases.iter().map(|it| it.verdict));
                    judging::note_save(
                        builder.workspace,
                        problem,
                        (&solution, submission.text()),
                        &verdicts,
                    );
                    report::pack::concerns(
                        &pack::new_differences(&builder, problem, &submission)?,
                        profile,
                    );
                }
                report
            }
            Err(error) => {
                terminal::error(&error);
                ProblemReport::from_error(&problem.id, None, error)?
            }
        };
        // A build with checks is slower, and a broken checker gives no true scores.
        let is_comparable = !arguments.debug && report.verdict != Verdict::Failed;
        let history = view.history.filter(|_| report.score.is_some() && is_comparable);
        if let Some(history) = history {
            let scores = Vec::from_iter(report.cases.iter().map(|it| (&*it.name, it.score)));
            let standing = history.record(builder.workspace, &scores, report.packed.as_deref())?;
            if !arguments.json {
                report::score::standing(&standing);
            }
        }
        let is_last = arguments.fail_fast && report.verdict.status() >= Status::Rejected;
        failures.record(&report);
        reports.push(report);
        if is_last {
            break;
        }
    }
    for (id, error) in &targets.broken {
        terminal::error(error);
        reports.push(ProblemReport::from_error(id, None, error.clone())?);
    }
    // A new solution or edition always compiles, so a warm run need not read the editor's file.
    let may_be_new = has_compiled.load(Ordering::Relaxed) && arguments.judge.is_none();
    let problems = targets.readable.iter().map(|target| &target.problem);
    if may_be_new && scaffold::editor_lacks(builder.workspace, problems) {
        report::intake::editor(scaffold::refresh_editor(builder.workspace));
    }
    Ok(reports)
}

fn run_on_input(
    arguments: &Arguments,
    target: &Target,
    solution: &Path,
    input: &Content,
    builder: Builder,
) -> Result<Status> {
    let input_run =
        judging::run_on_input(builder, &target.problem, solution, input, arguments.mode())?;
    match arguments.json {
        true => report::json::input_run(&input_run, builder.workspace)?,
        false => report::run::input_run(&input_run)?,
    }
    Ok(unchecked_status(input_run.report.verdict))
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

/// No comparison was asked for, so the lack of an answer is no fault.
fn unchecked_status(verdict: Verdict) -> Status {
    match verdict {
        Verdict::NoAnswer => Status::Holds,
        verdict => verdict.status(),
    }
}
