use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use super::{Context, corners};
use crate::compile::{Builder, Submission};
use crate::error::{Error, Fault, Result};
use crate::exec::{self, Cancel};
use crate::pack::{self, Destination, Packed};
use crate::report::pack::PackReport;
use crate::report::submit::{SubmitReport, show};
use crate::report::{Commands, terminal};
use crate::submit::{self, Outcome, Receipt, Route, clipboard};
use crate::verdict::{Status, Verdict};
use crate::watch::Keyboard;
use crate::workspace::{Language, Target};

/// Pack a solution, send it to its judge, and show the verdict
#[derive(clap::Args, Default, PartialEq)]
#[command(after_help = "\
Kattis and DOMjudge get the text directly, Codeforces and CSES through the browser extension
cph-submit. For any other site it is copied, and the page for submitting opens. With no arguments
on a terminal, it shows what it would send, and asks.

Examples:
  judge submit
  judge submit cf1900a --no-wait")]
pub struct Arguments {
    /// The problem, by ID or by a solution's path [default: the solution saved last]
    id: Option<String>,

    /// Send FILE in place of the problem's own solution
    #[arg(long, value_name = "FILE")]
    solution: Option<PathBuf>,

    /// Pack for this judge, and use its route, in place of the problem's own
    #[arg(long, value_name = "NAME")]
    judge: Option<String>,

    /// Do not wait for the verdict
    #[arg(long)]
    no_wait: bool,

    /// Send it without running its cases, and even if this text was sent before
    #[arg(long)]
    force: bool,

    /// Print one JSON document
    #[arg(long)]
    pub json: bool,
}

pub fn execute(arguments: Arguments, context: &Context) -> Result<Status> {
    let workspace = context.workspace()?;
    let (solution, judge) = (arguments.solution.as_deref(), arguments.judge.as_deref());
    let target = super::adjusted_target(arguments.id.as_deref(), solution, judge, &workspace)?;
    let commands = context.commands_for(&target).with("--judge", judge);
    let builder = context.builder(&workspace);
    exec::catch_termination();
    let may_ask = arguments == Arguments::default() && io::stdout().is_terminal();
    if let Some(keyboard) = may_ask.then(Keyboard::open).flatten() {
        return on_key(&target, builder, commands, &keyboard);
    }
    let mut job = Job::new(&arguments, &target, builder, &commands)?;
    let status = job.run(builder)?;
    if job.is_wrong_answer() {
        job.view.suggest_corners();
    }
    job.view.document(job.route_name(), &job.receipt);
    Ok(status)
}

/// Asks, and then submits. After a yes, `builder.cancel` ends only the wait for the verdict.
pub fn on_key(
    target: &Target,
    builder: Builder,
    commands: Commands,
    keyboard: &Keyboard,
) -> Result<Status> {
    let arguments = Arguments::default();
    let mut job = Job::new(&arguments, target, builder, &commands)?;
    let plan = job.route.as_ref().map(|it| it.plan());
    let answer =
        keyboard.ask(|| job.view.ask(&job.solution, &job.language.name, plan), builder.cancel);
    if !matches!(answer, Ok(b'y' | b'Y')) {
        job.view.not_sent(job.route.is_none());
        return answer.map(|_| Status::Rejected);
    }
    let ctrl_c = Cancel::default();
    // The error is shown here, because `--watch` drops that of a cancelled round.
    let status = job.run(Builder { cancel: &ctrl_c, ..builder }).unwrap_or_else(|error| {
        terminal::error(&error);
        error.fault.into()
    });
    if ctrl_c.is_set() {
        return Ok(status);
    } else if job.is_arrival_unknown || builder.cancel.is_set() && job.receipt.submission.is_none()
    {
        // The next round would clear the screen before the user has read that nothing is confirmed.
        keyboard.ask(|| job.view.offer("[Enter] go on"), &ctrl_c)?;
    } else if job.is_wrong_answer() {
        let offer = || job.view.offer("[c]orners: check small inputs by eye  [Enter] go on");
        if keyboard.ask(offer, builder.cancel)? == b'c' {
            // The cases that the answers make must not end the questions.
            let builder = Builder { cancel: &ctrl_c, ..builder };
            corners::Arguments::USUAL.show(target, builder, commands.clone(), Some(keyboard))?;
        }
    }
    Ok(status)
}

/// One submission, from the choice of its route to its verdict.
struct Job<'a> {
    arguments: &'a Arguments,
    solution: PathBuf,
    language: &'a Language,
    /// `None` for the clipboard.
    route: Option<Box<dyn Route>>,
    receipt: Receipt,
    is_arrival_unknown: bool,
    /// Ends the wait for the verdict.
    cancel: &'a Cancel,
    view: SubmitReport<'a>,
}

impl<'a> Job<'a> {
    fn new(
        arguments: &'a Arguments,
        target: &'a Target,
        Builder { workspace, cancel, .. }: Builder<'a>,
        commands: &'a Commands,
    ) -> Result<Self> {
        let (problem, solution) = (&target.problem, workspace.solution(target)?);
        let language =
            workspace.config.language_of(&solution).ok_or_else(|| no_language(&solution))?;
        let route = submit::choose((problem, language), !arguments.no_wait, cancel, &show)?;
        let view = SubmitReport { problem, commands, is_json: arguments.json };
        let (receipt, is_arrival_unknown) = (Receipt::default(), false);
        Ok(Self { arguments, solution, language, route, receipt, is_arrival_unknown, cancel, view })
    }

    fn route_name(&self) -> &'static str {
        self.route.as_ref().map_or(clipboard::ROUTE, |route| route.plan().route)
    }

    fn is_wrong_answer(&self) -> bool {
        matches!(self.receipt.verdict, Some((Verdict::WrongAnswer, _)))
    }

    /// Never replaces a file that the user edited.
    fn pack(&self, builder: Builder) -> Result<Packed> {
        let (SubmitReport { problem, commands, .. }, solution) = (&self.view, &*self.solution);
        let destination =
            Destination::choose(builder.workspace, &problem.id, solution, None, false)?
                .with_remedy(self.view.how_to_replace());
        let mut view = PackReport::new(problem, solution, &destination, Commands::clone(commands));
        view.is_for_submit = true;
        let options = pack::Options { minify: false, runs_cases: !self.arguments.force };
        let observer = &mut |event: pack::Event| view.show(event);
        let packed = pack::write(builder, (problem, solution), &destination, options, observer)?;
        view.conclude(&packed, commands).map(|()| packed)
    }

    fn run(&mut self, builder: Builder) -> Result<Status> {
        // If the user may paste next, a failure must warn that the clipboard holds an older text.
        let may_paste = self.route.as_ref().is_none_or(|route| route.may_be_unavailable());
        let packed = self.pack(builder).inspect_err(|_| self.view.not_sent(may_paste))?;
        if let Some(status) = packed.failure() {
            self.view.not_sent(may_paste);
            return Ok(status);
        }
        let submission = packed.submission;
        let Some(route) = self.route.as_deref_mut() else { return self.copy(&submission) };
        let sent = submit::send(route, &submission, builder.workspace, self.arguments.force, &show);
        match sent.inspect_err(|_| self.view.not_sent(false))? {
            Outcome::Sent(receipt) => self.receipt = receipt,
            Outcome::Unknown(cause) => {
                self.is_arrival_unknown = true;
                return Err(self.view.unknown_arrival(&cause));
            }
            Outcome::Repeated(earlier) => {
                self.view.repeated(earlier);
                return Ok(Status::Rejected);
            }
            Outcome::Unavailable(cause) => {
                terminal::note(cause);
                return self.copy(&submission);
            }
        }
        self.view.sent(route.plan(), &self.receipt);
        let mut doubt = None;
        if !self.arguments.no_wait {
            terminal::begin_activity("waiting for the verdict");
            doubt = submit::wait(route, &mut self.receipt, self.cancel).err();
        }
        self.is_arrival_unknown = doubt.is_some() && self.receipt.submission.is_none();
        self.view.verdict(&self.receipt, doubt.as_ref());
        Ok(match &self.receipt.verdict {
            Some((verdict, _)) => verdict.status(),
            None if doubt.is_some_and(|it| it.fault == Fault::Interrupted) => Status::Interrupted,
            None => Status::Holds,
        })
    }

    fn copy(&mut self, submission: &Submission) -> Result<Status> {
        self.route = None;
        let handover =
            clipboard::hand_over(self.view.problem, submission.text(), terminal::send_control)
                .inspect_err(|_| self.view.not_sent(true))?;
        self.view.handed_over(&handover);
        self.receipt.url = handover.page;
        Ok(Status::Holds)
    }
}

fn no_language(solution: &Path) -> Error {
    Error::input(format!("{} is not one file in a known language", solution.display()))
        .help("name such a file with --solution")
}
