//! Arguments in, exit code out.

use std::path::PathBuf;
use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};

use crate::commands::{self, Context};
use crate::error::{Error, Result};
use crate::verdict::Status;
use crate::{exec, report};

const AFTER_HELP: &str = "\
Example:
  judge init --examples && judge run zoj2290

Exit codes:
  0 success, 1 a solution is rejected, 2 the command, a spec or a case has a mistake,
  3 the judging failed, 130 interrupted";

/// Judge, stress-test and pack solutions to online-judge problems
#[derive(Parser)]
#[command(name = "judge", version, after_help = AFTER_HELP, max_term_width = 100)]
struct Cli {
    /// Look for the workspace from DIR upward
    #[arg(short = 'C', value_name = "DIR", global = true, display_order = 100)]
    directory: Option<PathBuf>,

    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    Run(commands::run::Arguments),
    New(commands::new::Arguments),
    Add(commands::add::Arguments),
    Remove(commands::remove::Arguments),
    Listen(commands::listen::Arguments),
    Extension(commands::extension::Arguments),
    Import(commands::import::Arguments),
    Corners(commands::corners::Arguments),
    Stress(commands::stress::Arguments),
    Gen(commands::generate::Arguments),
    Growth(commands::growth::Arguments),
    Verify(commands::verify::Arguments),
    Pack(commands::pack::Arguments),
    Submit(commands::submit::Arguments),
    List(commands::list::Arguments),
    Init(commands::init::Arguments),
    Completions(commands::completions::Arguments),
}

impl Command {
    fn wants_json(&self) -> bool {
        match self {
            Self::Run(arguments) => arguments.json,
            Self::List(arguments) => arguments.json,
            Self::Corners(arguments) => arguments.json,
            Self::Stress(arguments) => arguments.json,
            Self::Growth(arguments) => arguments.json,
            Self::Verify(arguments) => arguments.json,
            Self::Submit(arguments) => arguments.json,
            _ => false,
        }
    }

    fn wants_short_format(&self) -> bool {
        match self {
            Self::Run(arguments) => arguments.message_format.is_some(),
            Self::Stress(arguments) => arguments.message_format.is_some(),
            _ => false,
        }
    }

    fn execute(self, context: &Context) -> Result<Status> {
        match self {
            Self::Run(arguments) => commands::run::execute(arguments, context),
            Self::New(arguments) => commands::new::execute(arguments, context),
            Self::Add(arguments) => commands::add::execute(arguments, context),
            Self::Remove(arguments) => commands::remove::execute(arguments, context),
            Self::Listen(arguments) => commands::listen::execute(arguments, context),
            Self::Extension(arguments) => commands::extension::execute(arguments),
            Self::Import(arguments) => commands::import::execute(arguments, context),
            Self::Stress(arguments) => commands::stress::execute(arguments, context),
            Self::Corners(arguments) => commands::corners::execute(arguments, context),
            Self::Gen(arguments) => commands::generate::execute(arguments, context),
            Self::Growth(arguments) => commands::growth::execute(arguments, context),
            Self::Verify(arguments) => commands::verify::execute(arguments, context),
            Self::Pack(arguments) => commands::pack::execute(arguments, context),
            Self::Submit(arguments) => commands::submit::execute(arguments, context),
            Self::List(arguments) => commands::list::execute(arguments, context),
            Self::Init(arguments) => commands::init::execute(arguments, context),
            Self::Completions(arguments) => {
                commands::completions::execute(arguments, Cli::command())
            }
        }
    }
}

/// Also for `--help` and `--version`, which clap treats as errors.
fn refuse(error: clap::Error) -> ! {
    if error.use_stderr() && std::env::args_os().any(|word| word == "--json") {
        let text = error.to_string();
        let cause = text.split("\n\n").next().unwrap_or("");
        report::json::error(&Error::input(cause.trim_start_matches("error: ")));
    }
    error.exit()
}

/// Runs the command that this process's arguments ask for.
pub fn main() -> ExitCode {
    if exec::supervise_if_asked() || crate::compile::prepare_if_asked() {
        return ExitCode::SUCCESS;
    }
    let Cli { directory, command } = Cli::try_parse().unwrap_or_else(|error| refuse(error));
    let (wants_json, wants_short_format) = (command.wants_json(), command.wants_short_format());
    let outcome = command.execute(&Context::new(directory));
    let outcome = outcome.and_then(|status| report::terminal::check_stdout().map(|()| status));
    let status = outcome.unwrap_or_else(|error| {
        report::terminal::error(&error);
        if wants_json {
            report::json::error(&error);
        } else if wants_short_format {
            report::short::error(&error);
        }
        error.fault.into()
    });
    ExitCode::from(status.exit_code())
}
