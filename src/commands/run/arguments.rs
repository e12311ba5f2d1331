use std::path::PathBuf;

use crate::commands;
use crate::compile::Mode;
use crate::error::{Error, Result};
use crate::workspace::{Targets, Workspace};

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
    pub(super) ids: Vec<String>,

    /// Judge FILE in place of the problem's own solution
    #[arg(long, value_name = "FILE")]
    pub(super) solution: Option<PathBuf>,

    /// Build and compare as this judge does, in place of the problem's own
    #[arg(long, value_name = "NAME")]
    pub(super) judge: Option<String>,

    /// Run only this case, folder of cases or group; may be repeated
    #[arg(long = "case", value_name = "NAME")]
    pub(super) cases: Vec<String>,

    /// Run N cases at once [default: one for each core]
    #[arg(short, long, value_name = "N", value_parser = commands::jobs)]
    pub(super) jobs: Option<usize>,

    /// Stop at the first rejection; with subtasks, skip only the groups that are lost
    #[arg(long)]
    pub(super) fail_fast: bool,

    /// Build with checks for overflow and bad memory access, and show stderr
    #[arg(long)]
    pub(super) debug: bool,

    /// Build exactly as the judge does, in place of the build that compiles sooner
    #[arg(long, conflicts_with = "debug")]
    pub(super) exact: bool,

    /// Run on FILE alone (- is stdin), show all the output, and save nothing. For an interactive
    /// problem with no interactor, - lets you type the replies
    #[arg(long, value_name = "FILE", conflicts_with = "cases")]
    pub(super) input: Option<PathBuf>,

    /// Judge again whenever a file is saved. A click in the browser brings problems, and a key submits
    #[arg(long, conflicts_with = "json")]
    pub(super) watch: bool,

    /// With --watch, do not search for a failing input once the cases pass
    #[arg(long, requires = "watch")]
    pub(super) no_search: bool,

    /// With --watch, take problems from the browser on this port [default: 10043 on a terminal, if
    /// it is free]
    #[arg(long, value_name = "N", requires = "watch")]
    pub(super) port: Option<u16>,

    /// Print one JSON document
    #[arg(long)]
    pub json: bool,

    /// For editors: print a `file:line:column: severity: message` line for each thing to look at
    #[arg(long, value_name = "FORMAT", value_parser = ["short"])]
    #[arg(conflicts_with_all = ["json", "watch", "input"])]
    pub message_format: Option<String>,
}

impl Arguments {
    /// Whether stdout is kept for a program to read.
    pub(super) fn is_for_program(&self) -> bool {
        self.json || self.message_format.is_some()
    }

    pub(super) fn mode(&self) -> Mode {
        match (self.debug, self.exact) {
            (true, _) => Mode::Debug,
            (_, true) => Mode::Release,
            _ => Mode::Quick,
        }
    }

    pub(super) fn adjusted(&self, mut targets: Targets, workspace: &Workspace) -> Result<Targets> {
        let are_many = targets.readable.len() + targets.broken.len() > 1;
        let flags = [("--solution", self.solution.is_some()), ("--input", self.input.is_some())];
        if let Some((flag, _)) = flags.iter().find(|flag| flag.1 && are_many) {
            let help = format!("name it: judge run {} {flag} …", targets.readable[0].problem.id);
            return Err(Error::input(format!("{flag} needs exactly one problem")).help(help));
        }
        for target in &mut targets.readable {
            commands::adjust(target, self.solution.as_deref(), self.judge.as_deref(), workspace)?;
        }
        Ok(targets)
    }
}
