//! The kinds of program that can run warm, and how each one's server starts.

use std::io;
use std::path::Path;
use std::time::Duration;

use crate::exec::cancel::Cancel;
use crate::exec::launch::Launch;

use crate::exec::support_build::{LIBRARY, SupportBuild, SupportSource};

/// A program that is linked statically cannot load it as a library, so it is linked in. It does
/// nothing in an ordinary run.
pub const NATIVE_SERVER: SupportSource = ("fork_server.c", include_str!("fork_server.c"));
const JAVA_SERVER: SupportSource = ("JvmServer.java", include_str!("JvmServer.java"));
const JAVA_CLASS: &str = "judge.warm.JvmServer";
pub const PYTHON_SERVER: &str = include_str!("fork_server.py");

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Python,
    Jvm,
    Native,
}

#[derive(Clone, Copy)]
pub struct Runtime {
    pub kind: Kind,
    /// Where the words start that name the program, after the runtime's flags.
    program: usize,
    /// How many words come before the program's arguments.
    pub words: usize,
}

impl Runtime {
    /// Knows `python3 FLAGS SCRIPT.py`, `java FLAGS -cp PATH CLASS` and `java FLAGS -jar FILE`.
    pub fn of(launch: &Launch) -> Option<Self> {
        let command = &launch.command;
        let name = Path::new(command.first()?).file_name()?.to_str()?;
        let (kind, program, length) = if launch.is_native && cfg!(target_os = "linux") {
            (Kind::Native, 0, 1)
        } else if name.starts_with("python") || name.starts_with("pypy") {
            let is_script =
                |word| Path::new(word).extension().is_some_and(|end| end == "py" || end == "pypy");
            (Kind::Python, command.iter().position(is_script)?, 1)
        } else if name == "java" {
            let flag = command.iter().position(|word| word == "-cp" || word == "-jar")?;
            (Kind::Jvm, flag, if command[flag] == "-cp" { 3 } else { 2 })
        } else {
            return None;
        };
        Some(Self { kind, program, words: program + length }).filter(|it| it.words <= command.len())
    }

    /// About how many ordinary runs take as long as starting a server.
    pub fn cost(self) -> usize {
        match self.kind {
            Kind::Python | Kind::Jvm => 2,
            Kind::Native => 16,
        }
    }

    /// How many ordinary runs come before the first server. Starting an interpreter's server takes
    /// little longer than the ordinary run that it replaces.
    pub fn first_delay(self) -> usize {
        if self.kind == Kind::Native { self.cost() } else { 0 }
    }

    /// The CPU time that a server may take to get ready.
    pub fn time_to_start(self) -> Duration {
        match self.kind {
            Kind::Python | Kind::Jvm => Duration::from_secs(10),
            // A static program that lacks the server just runs, on an empty input.
            Kind::Native => Duration::from_millis(100),
        }
    }

    /// The launch of a server for `setup`. A server that needs compiling is kept in `builds`.
    pub fn server(self, setup: &Launch, builds: &Path, cancel: &Cancel) -> io::Result<Launch> {
        let mut launch = setup.clone();
        let mut compiled = |build: SupportBuild| -> io::Result<_> {
            build.make_unless_busy(cancel)?;
            launch.readable.push(build.folder.clone());
            Ok(build.folder)
        };
        let words = match self.kind {
            Kind::Python => vec!["-c".into(), PYTHON_SERVER.into()],
            Kind::Jvm => {
                let folder =
                    compiled(SupportBuild::java(builds, setup.command[0].as_ref(), JAVA_SERVER))?;
                vec!["-cp".into(), folder.into(), JAVA_CLASS.into()]
            }
            Kind::Native => {
                // `LD_PRELOAD` cannot hold a space, so the folder goes into the search path.
                let mut path =
                    compiled(SupportBuild::library(builds, NATIVE_SERVER))?.display().to_string();
                let own = launch.environment.extract_if(.., |it| it.0 == "LD_LIBRARY_PATH");
                path.extend(own.map(|(_, folders)| format!(":{folders}")));
                let variables = [
                    ("LD_LIBRARY_PATH", &*path),
                    ("LD_PRELOAD", LIBRARY),
                    // Otherwise each fork would look up the same symbols again.
                    ("LD_BIND_NOW", "1"),
                    ("JUDGE_FORK_SERVER", "1"),
                ];
                launch.environment.extend(variables.map(|it| (it.0.into(), it.1.into())));
                Vec::new()
            }
        };
        launch.command.splice(self.program..self.program, words);
        Ok(launch)
    }
}
