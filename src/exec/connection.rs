//! `judge`'s side of one supervisor: sends it programs, and reads what they print.

use std::collections::HashSet;
use std::ffi::{CString, OsStr};
use std::fs::File;
use std::io::{self, Seek, Write};
use std::os::fd::{AsFd, BorrowedFd};
use std::os::unix::ffi::OsStrExt;
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use rustix::process::Pid;
use serde::de::DeserializeOwned;

use super::cancel::{CHECK_INTERVAL, Cancel};
use super::launch::{Launch, Limits, Measurements, Stop};
use super::pipes::{CHUNK, Drain, wait_readable};
use super::sys::{BACKEND_VARIABLE, FileRules, backend};
use super::wire::{Channel, Job, Reply, Request, SUPERVISOR_FLAG, Subject, WallClock};

/// `judge` sleeps this long between reads of a pipe. A write to a pipe that nobody waits on wakes
/// nobody, so a program's many small writes are as cheap as they are to a file.
const BATCHING_PAUSE: Duration = Duration::from_millis(1);
/// Enough for a solution, a reference, a generator and a checker that take turns.
const REMEMBERED_RULES: usize = 4;

/// Supervisors exit by themselves once their channel closes. Nobody waits for that.
static SUPERVISORS: Mutex<Vec<Child>> = Mutex::new(Vec::new());

#[derive(Clone, Copy)]
pub enum Stdin<'a> {
    Bytes(&'a [u8]),
    File(&'a Path),
}

pub struct Streams<'a> {
    pub stdin: Stdin<'a>,
    pub stdout: &'a mut dyn Write,
    pub stderr: &'a mut dyn Write,
}

pub struct Connection {
    channel: Channel,
    pub supervisor: Pid,
    folder: PathBuf,
    private: PathBuf,
    rules: Vec<(Vec<PathBuf>, FileRules)>,
    buffer: Vec<u8>,
}

impl Connection {
    /// Starts a supervisor. Its programs work in `folder`, and cannot read the folder `private`.
    pub fn open(folder: &Path, private: &Path) -> io::Result<Self> {
        let (channel, socket) = Channel::pair()?;
        let supervisor = Command::new(backend().own_executable()?)
            .arg0("judge")
            .arg(SUPERVISOR_FLAG)
            .env_clear()
            .env(BACKEND_VARIABLE, backend().name())
            .stdin(socket)
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .spawn()?;
        let pid = Pid::from_child(&supervisor);
        let mut supervisors = SUPERVISORS.lock().unwrap_or_else(PoisonError::into_inner);
        supervisors.retain_mut(|earlier| matches!(earlier.try_wait(), Ok(None)));
        supervisors.push(supervisor);
        Ok(Self {
            channel,
            supervisor: pid,
            folder: folder.to_owned(),
            private: private.to_owned(),
            rules: Vec::new(),
            buffer: vec![0; CHUNK],
        })
    }

    /// Starts another supervisor for the same folder.
    pub fn open_another(&self) -> io::Result<Self> {
        Self::open(&self.folder, &self.private)
    }

    /// Runs a program to its end. When this returns, none of its processes is left.
    pub fn run(
        &mut self,
        launch: &Launch,
        streams: Streams,
        cancel: &Cancel,
    ) -> io::Result<Measurements> {
        let mut readable = launch.readable.clone();
        let stdin = match streams.stdin {
            Stdin::Bytes(bytes) => input_file(bytes)?,
            Stdin::File(path) => {
                // A program may open its input again, as `/dev/stdin`. A rule holds for one
                // inode, and this path may have had another.
                readable.push(path.to_owned());
                self.rules.retain(|(paths, _)| *paths != readable);
                File::open(path)?
            }
        };
        let (stdout, stdout_end) = Drain::open(streams.stdout, launch.limits.output.0)?;
        let (stderr, stderr_end) = Drain::open(streams.stderr, u64::MAX)?;
        let files = [stdin.as_fd(), stdout_end.as_fd(), stderr_end.as_fd()];
        let job = self.job(launch, WallClock::Enforced)?;
        self.send_with_rules(&Request::Run(job), &files, readable)?;
        drop((stdin, stdout_end, stderr_end));
        self.collect(stdout, stderr, None, cancel)
    }

    /// Reads all of a run's output. The supervisor reports its end, unless that is `known`.
    pub fn collect(
        &mut self,
        mut stdout: Drain<impl Write>,
        mut stderr: Drain<impl Write>,
        known: Option<Measurements>,
        cancel: &Cancel,
    ) -> io::Result<Measurements> {
        let mut measurements = match known {
            Some(measurements) => measurements,
            None => {
                let drained = self.drain_until_done(&mut stdout, &mut stderr, cancel);
                if drained.is_err() {
                    self.stop(Stop::Dismissed)?;
                }
                let measurements = self.reply()?;
                drained.map(|()| measurements)?
            }
        };
        stdout.finish(&mut self.buffer)?;
        stderr.finish(&mut self.buffer)?;
        if stdout.overflowed {
            measurements.stop.get_or_insert(Stop::Output);
        }
        Ok(measurements)
    }

    /// Returns once the supervisor has answered, or has been told to stop the program.
    fn drain_until_done(
        &mut self,
        stdout: &mut Drain<impl Write>,
        stderr: &mut Drain<impl Write>,
        cancel: &Cancel,
    ) -> io::Result<()> {
        let channel = self.channel.as_fd();
        if wait_readable(&[channel], BATCHING_PAUSE)?[0] {
            return Ok(());
        }
        stdout.widen();
        stderr.widen();
        loop {
            let pulled = stdout.pull(&mut self.buffer)? + stderr.pull(&mut self.buffer)?;
            if stdout.overflowed {
                return self.stop(Stop::Output);
            }
            if cancel.is_set() {
                return self.stop(Stop::Dismissed);
            }
            let ready = match pulled {
                0 => {
                    let files = [Some(channel), stdout.pipe(), stderr.pipe()];
                    let files: Vec<_> = files.into_iter().flatten().collect();
                    wait_readable(&files, CHECK_INTERVAL)?
                }
                1..CHUNK => wait_readable(&[channel], BATCHING_PAUSE)?,
                _ => wait_readable(&[channel], Duration::ZERO)?,
            };
            if ready[0] {
                return Ok(());
            }
        }
    }

    /// Starts a program on the given stdin, stdout and stderr. [`Connection::reply`] must follow.
    pub fn start(
        &mut self,
        launch: &Launch,
        streams: [BorrowedFd; 3],
        wall_clock: WallClock,
    ) -> io::Result<()> {
        let request = Request::Run(self.job(launch, wall_clock)?);
        self.send_with_rules(&request, &streams, launch.readable.clone())
    }

    /// Starts a server for warm runs, with `streams` as its first descriptors.
    pub fn start_server(&mut self, launch: &Launch, streams: &[BorrowedFd; 5]) -> io::Result<Pid> {
        let request = Request::Serve(self.job(launch, WallClock::Off)?);
        self.send_with_rules(&request, streams, launch.readable.clone())?;
        Pid::from_raw(self.reply()?).ok_or(io::ErrorKind::NotFound.into())
    }

    /// Has a run of the server watched. [`Connection::collect`] must follow.
    pub fn watch(&self, limits: Limits, subject: Subject, reports: BorrowedFd) -> io::Result<()> {
        self.channel.send(&Request::Watch(limits, subject), &[reports])
    }

    fn send_with_rules(
        &mut self,
        request: &Request,
        streams: &[BorrowedFd],
        readable: Vec<PathBuf>,
    ) -> io::Result<()> {
        let known = self.rules.iter().position(|(paths, _)| *paths == readable);
        if known.is_none() {
            let rules = backend().file_rules(&self.folder, &readable, &self.private)?;
            self.rules.truncate(REMEMBERED_RULES - 1);
            self.rules.insert(0, (readable, rules));
        }
        let ruleset = self.rules[known.unwrap_or(0)].1.ruleset.as_ref();
        let mut files = streams.to_vec();
        files.extend(ruleset.map(AsFd::as_fd));
        self.channel.send(request, &files)
    }

    fn job(&self, launch: &Launch, wall_clock: WallClock) -> io::Result<Job> {
        let folder = self.folder.as_os_str();
        let minimal = [
            ("PATH", OsStr::new("/usr/local/bin:/usr/bin:/bin")),
            ("LANG", OsStr::new("C.UTF-8")),
            ("HOME", folder),
            ("TMPDIR", folder),
            // A leak is no fault on a judge, and the leak check needs `ptrace`. The address
            // sanitizer reads this variable too, after its own.
            ("LSAN_OPTIONS", OsStr::new("detect_leaks=0")),
        ];
        let added = (launch.environment.iter()).map(|(name, value)| (&**name, OsStr::new(value)));
        // Of two entries with one name, `getenv` takes the first and a shell the last. So there
        // is only one.
        let mut names = HashSet::new();
        let environment = (added.chain(minimal))
            .filter(|(name, _)| names.insert(*name))
            .map(|(name, value)| CString::new([name.as_bytes(), b"=", value.as_bytes()].concat()));
        let command = (launch.command.iter()).map(|word| CString::new(word.as_bytes()));
        Ok(Job {
            command: command.collect::<Result<_, _>>()?,
            environment: environment.collect::<Result<_, _>>()?,
            folder: CString::new(folder.as_bytes())?,
            limits: launch.limits,
            wall_clock,
            aborts_at_limit: launch.aborts_at_limit,
        })
    }

    pub fn stop(&self, reason: Stop) -> io::Result<()> {
        self.channel.send(&Request::Stop(reason), &[])
    }

    /// Waits at most `timeout` for the supervisor's reply, and leaves it unread.
    pub fn has_reply(&self, timeout: Duration) -> io::Result<bool> {
        Ok(wait_readable(&[self.channel.as_fd()], timeout)?[0])
    }

    /// Waits for the supervisor's reply to the last request.
    pub fn reply<T: DeserializeOwned>(&mut self) -> io::Result<T> {
        let (reply, _) = self.channel.receive::<Reply<T>>()?;
        reply.map_err(io::Error::from_raw_os_error)
    }
}

/// Readable once the supervisor has replied.
impl AsFd for Connection {
    fn as_fd(&self) -> BorrowedFd<'_> {
        self.channel.as_fd()
    }
}

/// A real file, so that a program can seek or map its input as it can on a judge.
fn input_file(bytes: &[u8]) -> io::Result<File> {
    let mut file = backend().anonymous_file()?;
    file.write_all(bytes)?;
    file.rewind()?;
    Ok(file)
}
