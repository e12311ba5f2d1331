use std::io::{self, IsTerminal};
use std::path::PathBuf;

use super::Context;
use super::reply::Replies;
use crate::compile::Builder;
use crate::error::Result;
use crate::report::{self, Commands, corners as view, terminal};
use crate::search::corners::{self, USUAL_COUNT, USUAL_SEED};
use crate::verdict::Status;
use crate::watch::Keyboard;
use crate::workspace::Target;

/// Show small inputs beside the solution's output, to check by eye
#[derive(clap::Args)]
#[command(after_help = "\
It needs no brute force. The input that is likeliest to show a bug comes first. On a terminal, one
key says whether each output is right, and the input becomes a case.

Examples:
  judge corners zoj2290
  judge corners zoj2290 --count 3")]
pub struct Arguments {
    /// The problem, by ID or by a solution's path [default: the solution saved last]
    id: Option<String>,

    /// Run FILE in place of the problem's own solution
    #[arg(long, value_name = "FILE")]
    solution: Option<PathBuf>,

    /// Build for this judge in place of the problem's own
    #[arg(long, value_name = "NAME")]
    judge: Option<String>,

    /// Show at most N inputs
    #[arg(long, value_name = "N", default_value_t = USUAL_COUNT, value_parser = clap::value_parser!(u8).range(1..=100))]
    count: u8,

    /// Choose among other inputs
    #[arg(long, value_name = "N", default_value_t = USUAL_SEED)]
    seed: u64,

    /// Print one JSON document
    #[arg(long)]
    pub json: bool,
}

impl Arguments {
    /// For the key in `--watch`.
    pub(super) const USUAL: Self = Self {
        id: None,
        solution: None,
        judge: None,
        count: USUAL_COUNT,
        seed: USUAL_SEED,
        json: false,
    };

    pub(super) fn show(
        &self,
        target: &Target,
        builder: Builder,
        commands: Commands,
        keyboard: Option<&Keyboard>,
    ) -> Result<Status> {
        let (workspace, problem) = (builder.workspace, &target.problem);
        let solution = workspace.solution(target)?;
        let chosen = corners::choose(builder, problem, &solution, (self.count, self.seed))?;
        terminal::end_progress();
        match (&chosen, keyboard) {
            _ if self.json => view::json(&chosen)?,
            (Err(messages), _) => {
                terminal::say(report::run::compile_error(messages, Some(&problem.id)));
            }
            (Ok(corners), _) if corners.is_empty() => view::none_left(),
            (Ok(corners), None) => view::show_all(corners, &problem.id, &commands),
            (Ok(corners), Some(keyboard)) => {
                Replies { workspace, problem, keyboard, cancel: builder.cancel }
                    .ask_about_corners(corners)?;
            }
        }
        Ok(if chosen.is_ok() { Status::Holds } else { Status::Rejected })
    }
}

pub fn execute(arguments: Arguments, context: &Context) -> Result<Status> {
    let workspace = context.workspace()?;
    let (solution, judge) = (arguments.solution.as_deref(), arguments.judge.as_deref());
    let target = super::adjusted_target(arguments.id.as_deref(), solution, judge, &workspace)?;
    let builder = context.builder(&workspace);
    let may_ask = !arguments.json && io::stdout().is_terminal();
    let keyboard = may_ask.then(Keyboard::open).flatten();
    let commands = context.commands_for(&target).with("--judge", judge);
    arguments.show(&target, builder, commands, keyboard.as_ref())
}
