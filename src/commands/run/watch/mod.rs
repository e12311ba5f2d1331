//! `judge run --watch`: what each save and each key does.

mod state;

use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;

use super::arguments::Arguments;
use super::cases::{run_cases, run_on_input};
use crate::commands::{Context, add, corners, listen, new, pack, submit};
use crate::compile::{BuildEvent, Builder};
use crate::error::{Error, Result};
use crate::files;
use crate::intake::{DEFAULT_PORT, Listener};
use crate::report::{self, Commands, terminal, watch as view};
use crate::verdict::Verdict;
use crate::watch::{Failures, Key, Keyboard, Round, Watch};
use crate::workspace::{Content, Target, Targets, Workspace};
use state::WatchState;

pub fn watch(arguments: &Arguments, workspace: &Workspace, context: &Context) -> Result<()> {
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
        observer: &view::show,
    };
    let (failures, state) = (Failures::default(), WatchState::default());
    let mut session = Session { arguments, context, builder, failures, state };
    let (listener, has_ended) = (listener(arguments)?, AtomicBool::new(false));
    thread::scope(|threads| {
        if let Some(listener) = listener {
            let stop = || has_ended.load(Ordering::Relaxed);
            threads.spawn(move || listen::serve(listener, None, false, context, &stop));
        }
        let outcome = watch.run(workspace, &mut |round| session.play(round));
        has_ended.store(true, Ordering::Relaxed);
        outcome
    })
}

/// Unasked, only a watch that a person looks at listens, and it yields to any other program.
fn listener(arguments: &Arguments) -> Result<Option<Listener>> {
    let listener = match arguments.port {
        Some(port) => Some(Listener::bind(port)?),
        None if terminal::is_screen() => Listener::bind(DEFAULT_PORT).ok(),
        None => return Ok(None),
    };
    view::listening(listener.as_ref().map(Listener::port));
    Ok(listener)
}

struct Session<'a> {
    arguments: &'a Arguments,
    context: &'a Context,
    builder: Builder<'a>,
    failures: Failures,
    state: WatchState,
}

impl Session<'_> {
    fn commands(&self, target: &Target) -> Commands {
        self.context.commands_for(target).with("--judge", self.arguments.judge.as_ref())
    }

    fn play(&mut self, round: Round) -> Result<()> {
        let Round { workspace, cancel, .. } = round;
        self.state.has_keys = round.keyboard.is_some();
        match (round.key, round.keyboard) {
            (None, _) => self.state.forget_shown(),
            (Some(Key::Keep), _) => return self.state.keep(workspace),
            (Some(Key::SeveralAnswers), _) => return self.state.accept_difference(workspace),
            (Some(Key::Reply(reply)), Some(keyboard)) => {
                return self.state.reply(reply, workspace, keyboard, cancel);
            }
            (Some(Key::Details), _) => {
                self.state.screen.show_details();
                return Ok(());
            }
            (Some(Key::AllKeys), _) => {
                view::all_keys();
                return Ok(());
            }
            _ => {}
        }
        if round.words.is_empty() {
            let error = Error::input("no solution has been saved yet");
            return round.key.map_or(Ok(()), |_| Err(error.help("save one in solutions/")));
        }
        let targets = self.arguments.adjusted(workspace.targets(round.words)?, workspace)?;
        let usual = self.builder.observer;
        let observer = |event: BuildEvent| match event {
            BuildEvent::Uses(path) => round.dependencies.add(path),
            event => usual(event),
        };
        let builder = Builder { workspace, cancel, observer: &observer };
        match round.key.zip(round.keyboard) {
            None | Some((Key::Run | Key::Debug, _)) => self.run(&targets, builder, round.key),
            Some(press) => targets.readable.iter().try_for_each(|it| self.act(press, it, builder)),
        }
    }

    /// The keys that are about one problem.
    fn act(
        &mut self,
        (key, keyboard): (Key, &Keyboard),
        target: &Target,
        builder: Builder,
    ) -> Result<()> {
        let commands = self.commands(target);
        match key {
            Key::Stress => self.state.search_on_key(target, builder, commands),
            Key::Corners => {
                corners::Arguments::USUAL.show(target, builder, commands, Some(keyboard)).map(drop)
            }
            Key::Pack => {
                let pack = pack::Arguments::to_copy(self.arguments.no_search);
                pack.pack(target, builder, commands).map(drop)
            }
            Key::Submit => submit::on_key(target, builder, commands, keyboard).map(drop),
            Key::Add => keyboard.with_lines(|| add::on_key(target, builder)),
            Key::Helper => start_helper(target, builder, &commands, keyboard),
            _ => Ok(()),
        }
    }

    fn run(&mut self, targets: &Targets, builder: Builder, key: Option<Key>) -> Result<()> {
        let (workspace, is_debug) = (builder.workspace, key == Some(Key::Debug));
        let arguments =
            &Arguments { debug: self.arguments.debug || is_debug, ..self.arguments.clone() };
        if let Some(input) = arguments.input.clone().map(Content::File) {
            let target = &targets.readable[0];
            let solution = workspace.solution(target)?;
            return run_on_input(arguments, target, &solution, &input, builder).map(drop);
        }
        let only = targets.readable.first().filter(|_| targets.readable.len() == 1);
        if let Some(path) = only.filter(|_| key.is_none()).and_then(|it| unwritten(it, workspace)) {
            view::unwritten(&path);
            return Ok(());
        }
        // Who asks for stderr or for scores wants to see each case.
        let is_brief = terminal::is_screen()
            && only.is_some_and(|it| it.problem.objective.is_none())
            && (!arguments.debug && arguments.cases.is_empty());
        self.state.before_run();
        let memory = (&mut self.failures, is_brief.then_some(&mut self.state.screen));
        let reports = run_cases(arguments, targets, builder, memory, self.context)?;
        let verdict = Verdict::overall(reports.iter().map(|report| report.verdict));
        report::run::total(verdict, &reports);
        let each = || targets.readable.iter().zip(&reports);
        each().try_for_each(|(target, report)| self.state.after_run(&target.problem, report))?;
        let has_passed = reports.iter().all(|it| it.allows_submission() || it.cases.is_empty());
        // A search would push the stderr that the key asked for off the screen.
        if has_passed && !is_debug && !verdict.is_rejection() {
            for (target, report) in each() {
                let commands = self.commands(target);
                self.state.after_pass((target, report), builder, commands, arguments);
            }
        }
        Ok(())
    }
}

/// A program that has just been started, so that a verdict would be its template's.
fn unwritten(target: &Target, workspace: &Workspace) -> Option<PathBuf> {
    let solution = workspace.solution(target).ok()?;
    let jury = [&target.problem.checker, &target.problem.interactor];
    let jury = jury.into_iter().flatten().map(|it| it.path.clone());
    let last_saved = files::newest(jury.chain([solution.clone()]));
    last_saved.into_iter().chain([solution]).find(|path| workspace.is_untouched(path))
}

fn start_helper(
    target: &Target,
    builder: Builder,
    commands: &Commands,
    keyboard: &Keyboard,
) -> Result<()> {
    let role = match keyboard.ask(view::ask_for_helper, builder.cancel)? {
        b'b' => "reference",
        b'c' => "checker",
        b'v' => "validator",
        b'i' => "interactor",
        b'g' => "generator",
        _ => return Ok(()),
    };
    new::start_helper(builder.workspace, &target.problem, (role, None), commands)
}
