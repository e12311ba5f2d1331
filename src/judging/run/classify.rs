//! From measurements to a verdict.

use std::path::PathBuf;

use super::crash::{Crash, CrashKind};
use crate::check::score::CaseScore;
use crate::exec::{Exit, Limits, MAX_PROCESSES, Measurements, Stop, signal_name};
use crate::text;
use crate::units::show_time;
use crate::verdict::Verdict;

const MESSAGE_LENGTH: usize = 200;
const CONTAINMENT: &str = "; judge's containment allows no files outside the working folder, no \
    sockets, and no shared memory, which `multiprocessing` needs";

/// A verdict and its reason.
#[derive(Debug, Clone, PartialEq)]
pub struct Judgement {
    pub verdict: Verdict,
    pub message: String,
    /// For an RE: what the program's stderr says of it.
    pub crash: Option<Box<Crash>>,
    /// From a checker or an interactor, in a problem with scores.
    pub score: Option<CaseScore>,
    pub caveat: Option<Caveat>,
    /// A WA that rests on `[output]` alone.
    pub is_by_table: bool,
}

/// Why a case that did not pass may still be no fault of the solution.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Caveat {
    /// The problem has several right answers and no checker, and the output is not the saved one.
    OtherOutput,
    /// The problem has no interactor, and the solution does not ask what its sample asks.
    OtherQuestion,
    /// This reference gave the saved answer, and gives another now. The verdict goes by the new one.
    StaleAnswer(PathBuf),
    /// This reference overflowed while it gave the saved answer.
    OverflowedAnswer(PathBuf),
    /// A search made the input, and these doubts of `[input]` may rule it out.
    DoubtedInput(Vec<String>),
    /// A search made the input, and `[input]` or the validator rejects it now.
    InvalidInput,
}

impl Judgement {
    /// Keeps a short first line of `message`, which may hold a program's own words.
    pub fn new(verdict: Verdict, message: impl AsRef<str>) -> Self {
        let line = message.as_ref().trim().lines().next().unwrap_or("");
        let message = text::clip(line, MESSAGE_LENGTH);
        Self { verdict, message, crash: None, score: None, caveat: None, is_by_table: false }
    }

    /// A NOANS that does not keep the solution from being submitted.
    pub fn excused(caveat: Caveat, message: impl AsRef<str>) -> Self {
        Self { caveat: Some(caveat), ..Self::new(Verdict::NoAnswer, message) }
    }

    /// For a run that ended well, with an output that nothing can check.
    pub fn unchecked() -> Self {
        Self::new(Verdict::NoAnswer, "there is no answer to compare with")
    }
}

/// How a run failed, if it did. The limits are checked before the signal, since `judge` itself
/// kills a program that passes one.
pub fn failure(measured: &Measurements, limits: &Limits, crash: &Crash) -> Option<Judgement> {
    use Verdict::*;
    let is_abnormal = measured.exit != Exit::Code(0);
    let is_over_memory = measured.memory > limits.memory && !crash.printed_backtrace;
    let (memory, stack, output) = (limits.memory, limits.stack, limits.output);
    let (verdict, message) = match (measured.stop, measured.exit) {
        (Some(Stop::Starved), _) => (Failed, "the machine is too busy to judge this case".into()),
        (Some(Stop::Processes), _) => {
            (RuntimeError, format!("started over {MAX_PROCESSES} processes"))
        }
        _ if is_over_memory && crash.overflowed_stack() => {
            (MemoryLimit, format!("stack overflow: recursion used over {memory}"))
        }
        // A stack as large as the memory limit overflows just past that limit.
        (_, Exit::Signal(libc::SIGSEGV)) if is_over_memory && stack >= memory => (
            MemoryLimit,
            format!("used over {memory} of memory and crashed, as an endless recursion does"),
        ),
        _ if is_over_memory => (MemoryLimit, format!("used over {memory} of memory")),
        (Some(Stop::Output), _) => (OutputLimit, format!("printed over {output}")),
        (Some(Stop::FileSize), _) => (OutputLimit, format!("wrote a file of over {output}")),
        _ if measured.cpu > limits.cpu => {
            (TimeLimit, format!("used over {} of CPU time", show_time(limits.cpu)))
        }
        (Some(Stop::Wall), _) => {
            let wall = show_time(limits.wall());
            (TimeLimit, format!("the wall clock ran out after {wall}: it was sleeping or waiting"))
        }
        (Some(Stop::Deadlock), _) => (
            TimeLimit,
            "it and the interactor both wait to read; flush stdout after each message".into(),
        ),
        _ if is_abnormal && crash.kind == CrashKind::OutOfMemory => {
            (MemoryLimit, "asked for more memory than it could get".into())
        }
        _ if is_abnormal && crash.kind == CrashKind::ThreadStackOverflow => (
            RuntimeError,
            "stack overflow in a spawned thread; `thread::Builder::stack_size` gives it more"
                .into(),
        ),
        _ if is_abnormal && crash.kind == CrashKind::StackOverflow => {
            (RuntimeError, format!("stack overflow; the main thread's stack is {stack}"))
        }
        (_, Exit::Code(0)) => return None,
        (_, exit) => (RuntimeError, abnormal_end(exit, crash)),
    };
    let mut judgement = Judgement::new(verdict, message);
    if verdict == RuntimeError {
        judgement.crash = Some(Box::new(crash.clone()));
        if crash.was_refused {
            judgement.message += CONTAINMENT;
        }
    }
    Some(judgement)
}

fn abnormal_end(exit: Exit, crash: &Crash) -> String {
    let end = match exit {
        Exit::Code(code) => format!("exited with code {code}"),
        Exit::Signal(signal) => format!("killed by {}", signal_name(signal)),
    };
    match crash.summary() {
        summary if crash.is_panic => summary,
        // The exit code is the sanitizer's, not the program's.
        summary if crash.kind.is_failed_check() => format!("{}: {summary}", crash.kind.name()),
        summary if summary.is_empty() => end,
        summary => format!("{end}: {summary}"),
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;
    use crate::units::Size;

    #[test]
    fn measurements_outrank_the_exit() {
        let limits = Limits {
            cpu: Duration::from_secs(2),
            memory: Size::mib(64),
            stack: Size::mib(64),
            output: Size::mib(64),
        };
        let verdict = |exit, millis, megabytes| {
            let measured = Measurements {
                exit,
                stop: None,
                cpu: Duration::from_millis(millis),
                wall: Duration::from_secs(60),
                memory: Size::mib(megabytes),
                is_warm: false,
            };
            failure(&measured, &limits, &Crash::default()).map(|judgement| judgement.verdict)
        };
        assert_eq!(verdict(Exit::Code(0), 2000, 64), None);
        assert_eq!(verdict(Exit::Code(0), 2001, 64), Some(Verdict::TimeLimit));
        assert_eq!(verdict(Exit::Code(0), 1, 65), Some(Verdict::MemoryLimit));
        assert_eq!(verdict(Exit::Signal(9), 2001, 65), Some(Verdict::MemoryLimit));
        assert_eq!(verdict(Exit::Signal(9), 1, 1), Some(Verdict::RuntimeError));
    }
}
