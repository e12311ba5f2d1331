//! One file a command: its arguments, and the wiring between a job and its report.

pub mod add;
pub mod completions;
pub mod corners;
pub mod extension;
pub mod generate;
pub mod growth;
pub mod import;
pub mod init;
pub mod list;
pub mod listen;
pub mod new;
pub mod pack;
pub mod remove;
mod reply;
pub mod run;
pub mod stress;
pub mod submit;
pub mod verify;

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use crate::compile::Builder;
use crate::error::{Error, IoContext, Result};
use crate::exec::{self, Cancel, Scratch};
use crate::report::{Commands, terminal};
use crate::units::Size;
use crate::workspace::{Content, Problem, Spool, Target, Workspace};

/// The most that judges commonly give.
const USUAL_STACK: Size = Size::mib(256);

/// What all commands share.
pub struct Context {
    /// From `-C`.
    pub directory: Option<PathBuf>,
    cancel: Cancel,
}

impl Context {
    pub fn new(directory: Option<PathBuf>) -> Self {
        let cancel = Cancel::default();
        Self { directory, cancel }
    }

    pub fn workspace(&self) -> Result<Workspace> {
        Workspace::find(self.directory.as_deref())
    }

    /// For suggesting commands in this workspace.
    pub fn commands(&self) -> Commands {
        Commands::default().with("-C", self.directory.as_deref().map(Path::display))
    }

    /// For suggesting how to judge the same solution again.
    pub fn commands_for(&self, target: &Target) -> Commands {
        self.commands().with("--solution", target.solution.as_deref().map(Path::display))
    }

    /// From the first call on, Ctrl-C sets this token and no longer ends `judge`. So a command
    /// reads the terminal first, and asks for this afterwards.
    pub fn cancel(&self) -> &Cancel {
        exec::catch_interrupts();
        &self.cancel
    }

    /// For a command that goes on to run programs, so it also says what the kernel cannot contain.
    pub fn builder<'a>(&'a self, workspace: &'a Workspace) -> Builder<'a> {
        if let Some(gap) = exec::containment_gap() {
            terminal::warning(gap);
        }
        // Under the system's own ceiling, native programs get their stack from the linker.
        if exec::stack_ceiling() < exec::SYSTEM_STACK_CEILING.unwrap_or(USUAL_STACK) {
            terminal::warning(format!(
                "this shell's `ulimit -Hs` keeps every stack under {}; a judge may give more",
                exec::stack_ceiling()
            ));
        }
        Builder { workspace, cancel: self.cancel(), observer: &terminal::build_progress }
    }
}

/// What the command line names, or else the solution that was saved last.
fn target(word: Option<&str>, solution: Option<&Path>, workspace: &Workspace) -> Result<Target> {
    if let Some(word) = word {
        return workspace.target(word);
    }
    if let Some(named) = solution.and_then(|path| workspace.target(path.to_str()?).ok()) {
        return Ok(named);
    }
    let Some((id, path)) = workspace.last_saved()? else {
        // `gen` and `add` need no solution, and one problem leaves no doubt.
        return match &workspace.ids()?[..] {
            [only] => workspace.target(only),
            _ => Err(Error::input("no ID is given, and no problem has a solution yet")
                .help("name a problem; `judge list` shows them, and `judge new ID` makes one")),
        };
    };
    terminal::note(format!("using {id}, since {} was saved last", path.display()));
    let is_own = workspace.find_solution(&id).as_ref() == Some(&path);
    Ok(Target { problem: workspace.problem(&id)?, solution: (!is_own).then_some(path) })
}

/// [`target`], and then [`adjust`].
fn adjusted_target(
    word: Option<&str>,
    solution: Option<&Path>,
    judge: Option<&str>,
    workspace: &Workspace,
) -> Result<Target> {
    let mut target = target(word, solution, workspace)?;
    adjust(&mut target, solution, judge, workspace)?;
    Ok(target)
}

/// Applies `--group`.
fn narrow(problem: &mut Problem, group: Option<&str>) -> Result<()> {
    group.map_or(Ok(()), |name| problem.narrow_to_group(name))
}

/// Applies `--solution` and `--judge`, and warns of what the spec says in vain.
fn adjust(
    target: &mut Target,
    solution: Option<&Path>,
    judge: Option<&str>,
    workspace: &Workspace,
) -> Result<()> {
    if let Some(solution) = solution {
        target.solution = Some(solution.to_owned());
    }
    if let Some(name) = judge {
        let profile = workspace.config.profile(name)?;
        target.problem = workspace.problem_for(&target.problem.id, Some(profile))?;
    }
    target.problem.warnings.iter().for_each(terminal::warning);
    Ok(())
}

/// A file or a stream that the command line names.
struct Given {
    content: Content,
    /// Holds a large stream.
    _scratch: Scratch,
}

/// Reads `path`, which may be a pipe, or stdin for `-`.
fn read_content(path: &Path, workspace: &Workspace) -> Result<Given> {
    const LARGEST_STREAM: Size = Size::mib(1024);
    let scratch = Scratch::claim(&workspace.state("scratch")?)?;
    let spool = |stream: &mut dyn Read| {
        let spooled =
            Spool::collect(stream.take(LARGEST_STREAM.0 + 1), scratch.path().join("given"));
        let content = spooled.cannot("read", path)?;
        if content.size()? > LARGEST_STREAM {
            let message = format!("the stream is over the limit of {LARGEST_STREAM}");
            return Err(Error::input(message).help("save it to a file, and name that"));
        }
        Ok(content)
    };
    let content = if path == Path::new("-") {
        terminal::hint_if_typing("type the input, then press Ctrl-D");
        spool(&mut io::stdin().lock())?
    } else if path.is_file() && !path.starts_with("/dev") {
        Content::File(path.to_owned())
    } else {
        spool(&mut File::open(path).cannot("read", path)?)?
    };
    Ok(Given { content, _scratch: scratch })
}

/// Parses `-j`.
fn jobs(text: &str) -> Result<usize, String> {
    const MOST: usize = 256;
    let jobs = text.parse().ok().filter(|jobs| (1..=MOST).contains(jobs));
    jobs.ok_or_else(|| format!("it must be a number from 1 to {MOST}"))
}
