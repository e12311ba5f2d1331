//! `judge run --watch`: what each save and each key does.

mod state;

use super::arguments::Arguments;
use super::cases::{run_cases, run_on_input};
use crate::commands::{Context, corners, pack};
use crate::compile::{BuildEvent, Builder};
use crate::error::{Error, Result};
use crate::report;
use crate::verdict::Verdict;
use crate::watch::{Failures, Key, Round, Watch};
use crate::workspace::{Content, Workspace};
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
                let corners = corners::Arguments::USUAL;
                let show = |it| corners.show(it, builder, commands(it), round.keyboard).map(drop);
                return each.try_for_each(show);
            }
            Some(Key::Pack) => {
                let pack = pack::Arguments::to_copy(arguments.no_search);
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
