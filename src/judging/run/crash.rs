//! Why and where a program crashed, read from its stderr. Only this file, `backtrace` and
//! `sanitizer` read a runtime's words.

use super::backtrace;
use super::sanitizer::{self, Report};
use crate::compile::Program;
use crate::exec::is_contained;

/// A runtime says one of these when a recursion or a container outgrows what it allows.
const SIGNS_OF_TOO_LARGE: [&str; 4] =
    ["capacity overflow", "RecursionError", "StackOverflowError", "std::length_error"];
/// How runtimes spell the errors that the containment gives: `EACCES` and `EPERM`.
const SIGNS_OF_REFUSAL: [&str; 3] =
    ["Permission denied", "Operation not permitted", "AccessDeniedException"];
/// The undefined-behaviour sanitizer says one of these of arithmetic that overflows.
const SIGNS_OF_OVERFLOW: [&str; 5] = [
    "implicit conversion",
    "integer overflow",
    "cannot be represented",
    "shift exponent",
    "outside the range of representable",
];
/// The line that gives the reason holds one of these. They are in order of preference.
const SIGNS_OF_REASON: [&str; 6] = [
    "Exception in thread \"",
    "Assertion ",
    "  what():  ",
    "terminate called after",
    "panic: ",
    "fatal error: ",
];

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Crash {
    pub kind: CrashKind,
    /// In the runtime's words, without the place. Empty if it gave none.
    pub reason: String,
    /// Where the runtime says that it happened. This may be inside the standard library.
    pub place: Option<SourceLine>,
    /// The innermost place in the user's own code, from `place` or from a backtrace.
    pub own_place: Option<SourceLine>,
    pub is_panic: bool,
    /// The runtime printed its usual report of an uncaught error.
    pub has_traceback: bool,
    /// Printing a backtrace takes memory that is not the solution's.
    pub printed_backtrace: bool,
    /// The program ended after the containment refused it something.
    pub was_refused: bool,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum CrashKind {
    /// An allocation failed.
    OutOfMemory,
    StackOverflow,
    /// No limit sets the size of a spawned thread's stack.
    ThreadStackOverflow,
    /// A recursion or a container passed a limit of the language's runtime.
    TooLarge,
    /// A checked build stopped at arithmetic that overflows.
    Arithmetic,
    /// A checked build stopped at an access outside an array, or to memory that is not there.
    BadAccess,
    /// A checked container was misused, as by an index past its end.
    Container,
    /// A checked build stopped at other undefined behaviour, such as a division by zero.
    Undefined,
    #[default]
    Other,
}

impl CrashKind {
    /// Whether only a checked build stops for it.
    pub fn is_failed_check(self) -> bool {
        use CrashKind::*;
        matches!(self, Arithmetic | BadAccess | Container | Undefined)
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::OutOfMemory => "out of memory",
            Self::StackOverflow | Self::ThreadStackOverflow => "stack overflow",
            Self::Arithmetic => "arithmetic overflow",
            Self::BadAccess => "bad memory access",
            Self::Container => "misuse of a container",
            Self::Undefined => "undefined behaviour",
            Self::TooLarge | Self::Other => "crash",
        }
    }
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct SourceLine {
    pub file: String,
    pub line: usize,
    /// 0 if the runtime gives none.
    pub column: usize,
}

impl Crash {
    pub fn read(stderr: &str, program: &Program) -> Self {
        let language = &program.language;
        let says = |sign: &str| stderr.contains(sign);
        let line_with = |sign: &str| stderr.lines().rfind(|line| line.contains(sign));
        // A traceback may follow a line that the program left unfinished.
        let starts_traceback = |line: &str| {
            (language.crash.iter()).any(|sign| line.starts_with(sign) || line.ends_with(sign))
        };
        let has_traceback = stderr.lines().any(starts_traceback);
        let last_line = || stderr.lines().rfind(|line| !line.trim().is_empty());
        let mut crash = Self::of_panic(stderr);
        if may_be_c(program) {
            crash = crash.or_else(|| sanitizer::read(stderr).map(Self::of_report));
            crash = crash.or_else(|| Self::of_assertion(line_with(": Assertion `")?));
        }
        let mut crash = crash.unwrap_or_else(|| {
            let line = (SIGNS_OF_REASON.into_iter().find_map(line_with))
                .or_else(|| last_line().filter(|_| has_traceback));
            Self {
                reason: line.unwrap_or("").replace("what():", "").trim().to_owned(),
                ..Self::default()
            }
        });
        if !crash.is_panic {
            let frames = sanitizer::frames(stderr).filter_map(SourceLine::parse);
            let mut places = crash.place.clone().into_iter().chain(frames);
            crash.own_place = places.find(|place| program.is_own_file(&place.file));
            if has_traceback && crash.own_place.is_none() {
                crash.own_place = SourceLine::in_traceback(stderr, program);
            }
        }
        crash.has_traceback = has_traceback;
        let last_words = [&crash.reason, last_line().unwrap_or("")].concat();
        crash.was_refused =
            SIGNS_OF_REFUSAL.iter().any(|sign| last_words.contains(sign)) && is_contained();
        crash.printed_backtrace = crash.is_panic && program.mode.has_backtraces();
        crash.kind = match line_with("has overflowed its stack") {
            _ if language.out_of_memory.iter().any(|sign| says(sign)) => CrashKind::OutOfMemory,
            Some(line) if line.contains("thread 'main'") => CrashKind::StackOverflow,
            Some(_) => CrashKind::ThreadStackOverflow,
            None if SIGNS_OF_TOO_LARGE.into_iter().any(says) => CrashKind::TooLarge,
            None => crash.kind,
        };
        crash
    }

    /// The first panic is the cause; a later one is usually a `join` that passes it on.
    fn of_panic(stderr: &str) -> Option<Self> {
        let mut lines = stderr.split_once(" panicked at ")?.1.lines();
        let place = SourceLine::parse(lines.next()?)?;
        let reason = lines.next().unwrap_or("");
        let frames = lines.filter_map(|line| SourceLine::parse(line.trim().strip_prefix("at ")?));
        let mut places = std::iter::once(place.clone()).chain(frames);
        let is_overflow = reason.starts_with("attempt to ") && reason.ends_with(" with overflow");
        Some(Self {
            kind: match is_overflow {
                true => CrashKind::Arithmetic,
                false => CrashKind::Other,
            },
            reason: reason.to_owned(),
            own_place: places.find(|place| !place.is_in_standard_library()),
            place: Some(place),
            is_panic: true,
            ..Self::default()
        })
    }

    /// glibc prints ``program: file:line: function: Assertion `test' failed.``
    fn of_assertion(line: &str) -> Option<Self> {
        let (before, test) = line.split_once(": Assertion `")?;
        Some(Self {
            reason: format!("Assertion `{test}"),
            place: Some(before.split(": ").find_map(SourceLine::parse)?),
            ..Self::default()
        })
    }

    fn of_report(report: Report) -> Self {
        use CrashKind::*;
        let (kind, reason, place) = match report {
            Report::Undefined { place, reason } => {
                let says = |sign: &str| reason.contains(sign);
                let kind = match () {
                    () if SIGNS_OF_OVERFLOW.into_iter().any(says) => Arithmetic,
                    () if ["out of bounds", "pointer", "address"].into_iter().any(says) => {
                        BadAccess
                    }
                    () => Undefined,
                };
                (kind, reason.to_owned(), SourceLine::parse(place))
            }
            Report::Container(reason) => (Container, reason, None),
            Report::Address(name) => {
                let (kind, reason) = match name {
                    "stack-overflow" => (StackOverflow, name),
                    "allocation-size-too-big" | "out-of-memory" => (OutOfMemory, name),
                    "FPE" => (Undefined, "SIGFPE, as from a division by zero"),
                    "SEGV" => (BadAccess, "SIGSEGV"),
                    _ => (BadAccess, name),
                };
                (kind, reason.to_owned(), None)
            }
        };
        Self { kind, reason, place, ..Self::default() }
    }

    /// The reason and the place in one line. Empty if the runtime gave neither.
    pub fn summary(&self) -> String {
        let reason = &self.reason;
        match self.own_place.as_ref().or(self.place.as_ref()) {
            None => reason.clone(),
            Some(place) if self.is_panic => format!("panicked at {place}: {reason}"),
            // The traceback shows the place.
            Some(_) if self.has_traceback && !self.kind.is_failed_check() => reason.clone(),
            Some(place) if reason.is_empty() => format!("at {place}"),
            Some(place) => format!("{place}: {reason}"),
        }
    }

    /// `stderr` for people: a report or a backtrace keeps only what concerns the user's code.
    pub fn condense(stderr: &str, program: &Program) -> String {
        match may_be_c(program) {
            true => sanitizer::condense(stderr, |frame| {
                SourceLine::parse(frame).is_some_and(|place| program.is_own_file(&place.file))
            }),
            false => backtrace::condense(stderr, |frame| {
                SourceLine::parse(frame).is_some_and(|place| !place.is_in_standard_library())
            }),
        }
    }

    pub fn overflowed_stack(&self) -> bool {
        use CrashKind::*;
        matches!(self.kind, StackOverflow | ThreadStackOverflow)
    }

    /// Whether a smaller input, or more memory, would have avoided it.
    pub fn lacks_memory(&self) -> bool {
        self.overflowed_stack() || matches!(self.kind, CrashKind::OutOfMemory | CrashKind::TooLarge)
    }
}

/// Whether its stderr may hold the reports of C and C++. Go's panics look like a sanitizer's.
fn may_be_c(program: &Program) -> bool {
    program.language.is_c_or_cpp() || program.is_sanitized()
}

impl SourceLine {
    /// Reads `file:line:column` or `file:line`.
    pub fn parse(text: &str) -> Option<Self> {
        fn last_number(text: &str) -> Option<(&str, usize)> {
            let (rest, number) = text.rsplit_once(':')?;
            Some((rest, number.parse().ok()?))
        }
        let (rest, last) = last_number(text.trim_end_matches(':'))?;
        let (file, line, column) = match last_number(rest) {
            Some((file, line)) => (file, line, last),
            None => (rest, last, 0),
        };
        let file = file.to_owned();
        Some(Self { file, line, column })
    }

    /// The innermost line of the user's in the backtrace that a traced build prints on SIGABRT, or
    /// else where it failed to get memory.
    pub fn where_stopped(stderr: &str, program: &Program) -> Option<Self> {
        let rust = stderr.lines().filter_map(|it| it.trim().strip_prefix("at "));
        let mut frames = sanitizer::frames(stderr).chain(rust).filter_map(Self::parse);
        let python = || {
            let file = program.origin().display().to_string();
            let dump = stderr.split_once("(most recent call first)")?.1;
            let mut frames = dump.lines().filter_map(|it| it.split_once("\", line "));
            // Python escapes a path that is not ASCII, so it may still be that of the built copy.
            let is_own = |path: &str| path.ends_with(&file) || path.contains("/.judge/");
            let (_, rest) = frames.find(|(path, _)| is_own(path))?;
            Self::at_start_of(rest, file)
        };
        (frames.find(|place| program.is_own_file(&place.file)))
            .or_else(python)
            .or_else(|| Self::in_traceback(stderr, program))
    }

    /// The innermost frame in the solution: the last one in Python, and else the first.
    fn in_traceback(stderr: &str, program: &Program) -> Option<Self> {
        let file = program.origin().display().to_string();
        let python = stderr.rsplit_once(&format!("{file}\", line "));
        let rest = python.or_else(|| stderr.split_once(&format!("{file}:")))?.1;
        Self::at_start_of(rest, file)
    }

    /// `text` starts with the number of the line.
    fn at_start_of(text: &str, file: String) -> Option<Self> {
        let line = text.split(|c: char| !c.is_ascii_digit()).next()?.parse().ok()?;
        Some(Self { file, line, column: 0 })
    }

    fn is_in_standard_library(&self) -> bool {
        self.file.starts_with("/rustc/") || self.file.contains("library/core/")
    }
}

impl std::fmt::Display for SourceLine {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "{}:{}", self.file, self.line)?;
        match self.column {
            0 => Ok(()),
            column => write!(f, ":{column}"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_backtrace_gives_the_users_own_line() {
        let stderr = "thread 'main' (7) panicked at /rustc/5980/library/core/src/iter/sum.rs:206:1:\n\
            attempt to add with overflow\nstack backtrace:\n   0: sum\n      \
            at /rustc/5980/library/core/src/iter/sum.rs:206:1\n   1: main\n      at a:b.rs:4:9\n";
        let crash = Crash::of_panic(stderr).unwrap();
        assert_eq!(crash.kind, CrashKind::Arithmetic);
        assert_eq!(crash.place.unwrap().line, 206);
        let own = crash.own_place.unwrap();
        assert_eq!((own.file.as_str(), own.line), ("a:b.rs", 4));
    }

    #[test]
    fn a_report_gives_its_kind_and_a_summary() {
        use CrashKind::*;
        let libcxx =
            "/usr/include/c++/v1/vector:1393: assertion __n < size() failed: out of bounds";
        for (stderr, kind, summary) in [
            (
                "a.c:3:14: runtime error: signed integer overflow",
                Arithmetic,
                "a.c:3:14: signed integer overflow",
            ),
            ("a.c:3:1: runtime error: division by zero", Undefined, "a.c:3:1: division by zero"),
            (
                "SUMMARY: AddressSanitizer: heap-use-after-free a.c:3 in main",
                BadAccess,
                "heap-use-after-free",
            ),
            (libcxx, Container, "assertion __n < size() failed: out of bounds"),
        ] {
            let crash = Crash::of_report(sanitizer::read(stderr).unwrap());
            assert_eq!((crash.kind, crash.summary().as_str()), (kind, summary));
        }
    }
}
