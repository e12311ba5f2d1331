//! Compiling the parts of `judge` that are written in C and Java, once for each workspace.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::Mutex;

use crate::exec::cancel::Cancel;
use crate::exec::system::Stamp;
use crate::exec::tool::{ToolLimits, run_tool_within};

const OBJECT: &str = "support.o";
pub(super) const LIBRARY: &str = "support.so";

/// A file's name and its text.
pub type SupportSource = (&'static str, &'static str);

pub struct SupportBuild {
    /// Named by all that decides the result. It exists only once the build is whole.
    pub(super) folder: PathBuf,
    compiler: PathBuf,
    flags: &'static [&'static str],
    source: SupportSource,
}

impl SupportBuild {
    /// Also gives the file to link.
    pub fn object(builds: &Path, source: SupportSource) -> (Self, PathBuf) {
        let build = Self::new(builds, "cc".into(), &["-O1", "-fPIC", "-c", "-o", OBJECT], source);
        let file = build.folder.join(OBJECT);
        (build, file)
    }

    pub(super) fn library(builds: &Path, source: SupportSource) -> Self {
        Self::new(builds, "cc".into(), &["-fPIC", "-shared", "-o", LIBRARY], source)
    }

    /// By the compiler of the JDK that `java` belongs to, so that their versions agree.
    pub(super) fn java(builds: &Path, java: &Path, source: SupportSource) -> Self {
        let javac = fs::canonicalize(java).unwrap_or_default().with_file_name("javac");
        let flags = &["-J-XX:TieredStopAtLevel=1", "-J-XX:+UseSerialGC", "-proc:none", "-d", "."];
        Self::new(builds, javac, flags, source)
    }

    fn new(
        builds: &Path,
        compiler: PathBuf,
        flags: &'static [&'static str],
        source: SupportSource,
    ) -> Self {
        let stamp = compiler.is_absolute().then(|| Stamp::of(&compiler));
        let key = blake3::hash(format!("{stamp:?} {flags:?} {}", source.1).as_bytes());
        Self { folder: builds.join(&key.to_hex()[..16]), compiler, flags, source }
    }

    /// Compiles the source, unless that was done before.
    pub fn make(&self, cancel: &Cancel) -> io::Result<()> {
        if self.folder.is_dir() {
            return Ok(());
        }
        let builds = self.folder.parent().ok_or(io::ErrorKind::NotFound)?;
        fs::create_dir_all(builds)?;
        let draft = tempfile::tempdir_in(builds)?;
        fs::write(draft.path().join(self.source.0), self.source.1)?;
        let mut command = Command::new(&self.compiler);
        command.args(self.flags).arg(self.source.0).current_dir(&draft).env("LC_ALL", "C.UTF-8");
        if !run_tool_within(&mut command, Stdio::null(), ToolLimits::default(), cancel)?
            .status
            .success()
        {
            return Err(io::ErrorKind::Unsupported.into());
        }
        // Another `judge` may have been quicker.
        fs::rename(&draft, &self.folder).or_else(|it| self.folder.is_dir().then_some(()).ok_or(it))
    }

    /// While one worker compiles, the others get `ResourceBusy`, and go on with ordinary runs.
    pub(super) fn make_unless_busy(&self, cancel: &Cancel) -> io::Result<()> {
        static COMPILING: Mutex<()> = Mutex::new(());
        let _turn = COMPILING.try_lock().map_err(|_| io::ErrorKind::ResourceBusy)?;
        self.make(cancel)
    }
}
