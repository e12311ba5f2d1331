//! Running the `build` script of an imported program, contained as a solution is.

use std::os::unix::process::ExitStatusExt;
use std::path::{Path, PathBuf};
use std::process::{ExitStatus, Output};
use std::time::Duration;
use std::{env, fs, io};

use super::builder::Builder;
use super::diagnostics::CompilerMessages;
use super::job::{Compilation, Job};
use crate::error::{Error, IoContext, Result};
use crate::exec::{Exit, Launch, Limits, Sandbox, Scratch, Stdin, Streams, Tail, make_executable};
use crate::units::Size;

const LIMITS: Limits = Limits {
    cpu: Duration::from_secs(300),
    memory: Size::mib(4096),
    stack: Size::mib(64),
    output: Size::mib(1024),
};
/// The script's folder, inside the folder that it may write in.
pub const FOLDER: &str = "build";

impl Builder<'_> {
    /// Runs the script of a job that is staged in `scratch`. The sandbox holds the result for as long as it lives.
    pub(super) fn run_script(&self, job: &Job, scratch: Scratch) -> Result<(Compilation, Sandbox)> {
        let folder = scratch.path().join(FOLDER);
        let mut launch = Launch {
            command: ["/bin/sh", "-c", &format!("cd {FOLDER} && exec ./build")]
                .map(Into::into)
                .into(),
            environment: Vec::new(),
            readable: Vec::new(),
            limits: LIMITS,
            aborts_at_limit: false,
            is_native: false,
        };
        let tools =
            stand_in_for_chmod(scratch.path(), job).or_system("prepare the build script")?;
        self.lend_compilers(&folder.join("build"), tools, &mut launch);
        let mut sandbox = Sandbox::new(scratch, self.workspace.root())?;
        let (mut stdout, mut stderr) = (Tail::default(), Tail::default());
        let streams =
            Streams { stdin: Stdin::Bytes(&[]), stdout: &mut stdout, stderr: &mut stderr };
        let measured = sandbox.run(&launch, streams, self.cancel)?;
        let status = match measured.exit {
            Exit::Code(code) if measured.stop.is_none() => ExitStatus::from_raw(code << 8),
            _ => {
                let origin = job.sources.origin.display();
                return Err(Error::system(format!(
                    "the `build` script of {origin} was killed, or broke a limit"
                )));
            }
        };
        let output =
            Output { status, stdout: stdout.bytes().into(), stderr: stderr.bytes().into() };
        let messages = CompilerMessages::read(&output);
        Ok((
            Compilation { output, messages, flags: job.flags.clone(), static_flags: Vec::new() },
            sandbox,
        ))
    }

    /// A compiler that the script names may lie in the home folder, which is closed to it.
    fn lend_compilers(&self, script: &Path, tools: PathBuf, launch: &mut Launch) {
        let text = fs::read(script).unwrap_or_default();
        let mut folders = vec![tools];
        for language in self.workspace.config.languages.iter() {
            let is_named = |name: &&String| memchr::memmem::find(&text, name.as_bytes()).is_some();
            let name = language.compile.first().filter(is_named);
            if let Some(tool) = name.and_then(|name| self.tool(name, language).ok()) {
                folders.extend(tool.executable.parent().map(Path::to_owned));
                launch.readable.extend(tool.runtime_files());
            }
        }
        folders.extend(["/usr/local/bin", "/usr/bin", "/bin"].map(Into::into));
        if let Ok(path) = env::join_paths(folders) {
            launch.environment.push(("PATH".into(), path.display().to_string()));
        }
    }
}

/// Containment forbids `chmod`, which scripts use only to make a file executable. So their files
/// are executable already, as `run` will be, and the folder that this gives has a `chmod` that does nothing.
fn stand_in_for_chmod(scratch: &Path, job: &Job) -> io::Result<PathBuf> {
    let tools = scratch.join("tools");
    fs::create_dir_all(&tools)?;
    fs::write(tools.join("chmod"), "#!/bin/sh\n")?;
    let staged = job.sources.files.iter().map(|(name, _)| scratch.join(FOLDER).join(name));
    staged.chain([tools.join("chmod")]).try_for_each(|path| make_executable(&path))?;
    Ok(tools)
}
