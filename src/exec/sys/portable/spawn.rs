//! Starting one program from the supervisor, with `fork` and `execve`.

use std::ffi::{CString, OsStr};
use std::fs;
use std::io;
use std::os::fd::{AsRawFd, OwnedFd};
use std::os::unix::ffi::OsStrExt;
use std::os::unix::process::CommandExt;
use std::process::Command;

use rustix::process::Pid;

use crate::exec::signals::interrupt_waits_on;
use crate::exec::sys::backend::Spawner;
use crate::exec::sys::rlimits;
use crate::exec::wire::Job;

pub struct PlainSpawner;

impl PlainSpawner {
    pub fn new() -> Self {
        // So the supervisor wakes as soon as its program exits.
        interrupt_waits_on(libc::SIGCHLD);
        keep_descriptors_from_programs();
        Self
    }
}

/// macOS cannot open a pipe and mark it close-on-exec in one step. So a supervisor may inherit
/// a pipe that another thread of `judge` has just opened.
fn keep_descriptors_from_programs() {
    let entries = fs::read_dir("/dev/fd").into_iter().flatten().flatten();
    let numbers = entries.filter_map(|entry| entry.file_name().to_str()?.parse().ok());
    for descriptor in numbers.collect::<Vec<libc::c_int>>() {
        // SAFETY: all that this process opened itself is close-on-exec, so nothing in it owns
        // a descriptor that is not.
        unsafe {
            if descriptor > 2 && libc::fcntl(descriptor, libc::F_GETFD) == 0 {
                libc::close(descriptor);
            }
        }
    }
}

fn text(string: &CString) -> &OsStr {
    OsStr::from_bytes(string.as_bytes())
}

impl Spawner for PlainSpawner {
    fn spawn(
        &mut self,
        job: &Job,
        mut streams: Vec<OwnedFd>,
        _: Option<OwnedFd>,
    ) -> io::Result<Pid> {
        let others = streams.split_off(streams.len().min(3));
        let (Some((program, arguments)), Ok([stdin, stdout, stderr])) =
            (job.command.split_first(), <[OwnedFd; 3]>::try_from(streams))
        else {
            return Err(io::ErrorKind::InvalidInput.into());
        };
        let mut command = Command::new(text(program));
        command.args(arguments.iter().map(text)).env_clear();
        for entry in &job.environment {
            let parts = entry.as_bytes().splitn(2, |&byte| byte == b'=');
            let mut parts = parts.map(OsStr::from_bytes);
            command.envs(parts.next().zip(parts.next()));
        }
        command.current_dir(text(&job.folder)).process_group(0);
        command.stdin(stdin).stdout(stdout).stderr(stderr);
        let limits = job.limits;
        let prepare = move || {
            for (target, stream) in (3..).zip(&others) {
                // SAFETY: the child has its own descriptor table, and needs none that this replaces.
                if unsafe { libc::dup2(stream.as_raw_fd(), target) } < 0 {
                    return Err(io::Error::last_os_error());
                }
            }
            rlimits::apply(&limits)
        };
        // SAFETY: the closure only makes system calls, and the supervisor has one thread.
        unsafe { command.pre_exec(prepare) };
        Ok(Pid::from_child(&command.spawn()?))
    }
}
