//! Preparing later quick builds. That takes as long as a whole build or longer, so a second `judge`
//! process does it after the first build, at a low priority, and no command waits for it.

use std::io::{self, Write};
use std::os::unix::process::CommandExt;
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::{env, fs, thread};

use serde::{Deserialize, Serialize};

use super::cache::Slot;
use super::depfile;
use crate::exec::{Cancel, Stamp, run_tool};

const FLAG: &str = "--prepare-builds";
const NICENESS: i32 = 10;
/// The folder of an entry in which the compiler runs.
pub const WORKING_FOLDER: &str = "build";

/// One run of a compiler, whose results stay in `slot`.
#[derive(Serialize, Deserialize)]
pub struct Preparation {
    pub slot: Slot,
    pub files: Vec<(String, Vec<u8>)>,
    pub compiler: PathBuf,
    pub arguments: Vec<String>,
}

impl Preparation {
    /// If this fails, later builds are only slower.
    pub fn start(&self) {
        let start = || -> io::Result<()> {
            let order = serde_json::to_vec(self)?;
            let mut command = Command::new(env::current_exe()?);
            // A new process group keeps Ctrl-C away. Without our output, nobody waits for it.
            command.arg(FLAG).process_group(0).stdin(Stdio::piped());
            let mut child = command.stdout(Stdio::null()).stderr(Stdio::null()).spawn()?;
            let sent = child.stdin.take().map(|mut pipe| pipe.write_all(&order));
            thread::spawn(move || child.wait());
            sent.unwrap_or(Ok(()))
        };
        let _ = start();
    }

    fn run(self) -> io::Result<()> {
        let _ = rustix::process::nice(NICENESS);
        if self.slot.find().is_some() {
            return Ok(());
        }
        let Some(claim) = self.slot.claim()? else {
            return Ok(());
        };
        // A compiler takes some 300 MB, and one command may ask for a dozen.
        let _turn = claim.take_turn()?;
        let folder = claim.folder().join(WORKING_FOLDER);
        for (name, bytes) in &self.files {
            let path = folder.join(name);
            fs::create_dir_all(path.parent().unwrap_or(&folder))?;
            fs::write(path, bytes)?;
        }
        let started = Stamp::of(&folder);
        let mut command = Command::new(self.compiler);
        command.args(self.arguments).current_dir(&folder);
        let output = run_tool(&mut command, &Cancel::default()).map_err(io::Error::other)?;
        match output.status.code() {
            Some(0) => claim.seal(depfile::dependencies(&folder, started)),
            // The compiler refuses. The empty entry keeps it from being asked again.
            Some(_) => {
                claim.clear();
                claim.seal(Vec::new())
            }
            None => Ok(()),
        }
    }
}

/// Carries out a [`Preparation`] and returns true, if this process was started for that.
pub fn prepare_if_asked() -> bool {
    let is_asked = env::args_os().nth(1).is_some_and(|first| first == FLAG);
    if is_asked
        && let Ok(preparation) = serde_json::from_reader::<_, Preparation>(io::stdin().lock())
    {
        // Nobody is left to hear of a failure.
        let _ = preparation.run();
    }
    is_asked
}
