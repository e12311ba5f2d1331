//! A built program: how to start it, and how to read what it says of itself.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::{env, fs};

use serde::{Deserialize, Serialize};

use super::cache::Entry;
use super::job::PROGRAM;
use super::mode::Mode;
use super::placeholders::expand;
use super::sources::Sources;
use super::toolchain::Tool;
use crate::bundle::Bundle;
use crate::exec::{Launch, Limits, Tail, stack_ceiling};
use crate::units::Size;
use crate::workspace::Language;

/// The largest stack that Java accepts.
const MAX_STACK_MB: u64 = 1024;
const QUICK_STACK: Size = Size::kib(256);
/// Rust prints up to 100 frames, and two lines for each function that is inlined in them.
const LONGEST_BACKTRACE: usize = 512 << 10;
/// How much more time, memory and stack a program gets when sanitizers slow it down.
const SANITIZED_TIME: u32 = 3;
const SANITIZED_MEMORY: u64 = 4;
const SANITIZED_STACK: u64 = 8;
/// A checked container aborts, and only the sanitizer can then tell who called it. Frames
/// without function names are short enough for the kept end of stderr.
const SANITIZER_OPTIONS: &str = "handle_abort=1:handle_sigill=1:handle_sigtrap=1:\
    print_stacktrace=1:print_legend=0:allow_addr2line=1:quarantine_size_mb=16:\
    malloc_context_size=12:stack_trace_format='    #%n at %L'";

/// What was learnt during a build. It is kept beside the program.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct BuildNotes {
    pub warnings: Vec<String>,
    /// Shared libraries outside the system's folders.
    pub libraries: Vec<PathBuf>,
}

impl BuildNotes {
    pub const FILE: &str = "build-notes.json";
}

#[derive(Debug, Clone)]
pub struct Program {
    pub language: Arc<Language>,
    /// `Release` too where a quick build was asked for and the exact one was made.
    pub mode: Mode,
    /// With the placeholders for limits still in it.
    command: Vec<String>,
    readable: Vec<PathBuf>,
    is_sanitized: bool,
    prints_backtraces: bool,
    notes: BuildNotes,
    main: PathBuf,
    naming: Naming,
    entry: Arc<Entry>,
}

impl Program {
    pub(super) fn new(
        sources: &Sources,
        entry: Entry,
        runtime: Option<Tool>,
        flags: &[String],
        mode: Mode,
    ) -> Self {
        let inside = |name: &str| [entry.folder.join(name).display().to_string()];
        let mut command = expand(
            &sources.language.run,
            &[
                ("{flags}", flags),
                ("{program}", &inside(PROGRAM)),
                ("{main}", &inside(&sources.main)),
                ("{folder}", &[entry.folder.display().to_string()]),
                ("{class}", std::slice::from_ref(&sources.class)),
            ],
        );
        let notes = fs::read(entry.folder.join(BuildNotes::FILE)).unwrap_or_default();
        let notes: BuildNotes = serde_json::from_slice(&notes).unwrap_or_default();
        let mut readable = vec![entry.folder.clone()];
        readable.extend_from_slice(&notes.libraries);
        if let Some(runtime) = runtime {
            command[0] = runtime.executable.display().to_string();
            readable.extend(runtime.runtime_files());
        }
        let mut words = flags.iter().chain(&sources.language.compile);
        Self {
            is_sanitized: words.any(|word| word.starts_with("-fsanitize=")),
            prints_backtraces: true,
            language: Arc::new(sources.language.clone()),
            mode,
            command,
            readable,
            notes,
            main: entry.folder.join(&sources.main),
            naming: sources.naming(),
            entry: Arc::new(entry),
        }
    }

    /// The compiler's warnings that point at a bug in the solution's own file, a line each.
    pub fn warnings(&self) -> Vec<String> {
        let own = format!("{}:", self.origin().display());
        let warnings = self.notes.warnings.iter();
        let warnings = warnings.map(|warning| self.naming.localize(warning));
        warnings.filter(|it| it.starts_with(&own)).collect()
    }

    /// The user's file, or the first file of a folder.
    pub fn origin(&self) -> &Path {
        (self.naming.names.first()).map_or(&self.main, |name| &name.1)
    }

    /// The file that was built.
    pub fn source(&self) -> Vec<u8> {
        fs::read(&self.main).unwrap_or_default()
    }

    pub fn text(&self) -> String {
        String::from_utf8_lossy(&self.source()).into_owned()
    }

    /// Whether it is a quick build whose calls may take less stack than the exact build's, which
    /// inlines more. Such a build gets little stack, so that deep recursion goes to the exact one.
    fn has_other_frames(&self) -> bool {
        self.mode == Mode::Quick && self.language.is_rust()
    }

    /// Whether it may hide the exact build's use of stack in a thread, where no limit shows it.
    pub fn may_hide_stack(&self) -> bool {
        self.has_other_frames() && memchr::memmem::find(&self.source(), b"spawn").is_some()
    }

    /// Whether it is Python with a set or a hash, whose order differs from run to run.
    pub fn depends_on_hash_seed(&self) -> bool {
        let has_set = |text: String| {
            ["set", "hash", "{", ".keys(", ".items("].iter().any(|sign| text.contains(sign))
        };
        self.language.is_python() && has_set(self.text())
    }

    /// The machine code, in a language that is compiled to one file of it.
    pub fn executable(&self) -> Option<Vec<u8>> {
        fs::read(self.executable_path()).ok()
    }

    pub fn executable_path(&self) -> PathBuf {
        self.entry.folder.join(PROGRAM)
    }

    /// Whether its text, or a header that is not the system's, has `phrase`.
    pub fn mentions(&self, phrase: &str) -> bool {
        let headers = self.entry.dependencies.iter().map(|header| &header.path);
        let own = fs::read_dir(&self.entry.folder).into_iter().flatten().flatten();
        let mut texts = (own.map(|file| file.path()).chain(headers.cloned())).flat_map(fs::read);
        texts.any(|text| memchr::memmem::find(&text, phrase.as_bytes()).is_some())
    }

    /// For the end of its stderr. A panic's message must not be lost behind its backtrace, nor the
    /// start of a report of coverage.
    pub fn stderr_tail(&self) -> Tail {
        match self.language.is_rust() && self.mode.has_backtraces() || self.mode == Mode::Coverage {
            true => Tail::new(LONGEST_BACKTRACE),
            false => Tail::default(),
        }
    }

    pub fn is_sanitized(&self) -> bool {
        self.is_sanitized
    }

    /// Whether it can run in the fork server. A sanitizer must be loaded first, and makes a fork slow.
    fn is_native(&self) -> bool {
        (self.language.is_rust() || self.language.is_c_or_cpp())
            && self.language.run == ["{program}"]
            && !self.is_sanitized
    }

    /// A copy that crashes about 100 ms sooner, since it does not look up its lines.
    pub fn without_backtraces(&self) -> Self {
        Self { prints_backtraces: false, ..self.clone() }
    }

    /// Whether `file`, as [`Program::localize`] spells it, is the solution or one of its libraries.
    pub fn is_own_file(&self, file: &str) -> bool {
        let names = self.naming.names.iter().map(|name| name.1.as_path());
        let bundled = self.naming.bundle.iter().flat_map(|it| it.inputs.files());
        names.chain(bundled).any(|own| own == Path::new(file))
    }

    /// Checks take memory and time that the judge's build does not need.
    fn widen(&self, limits: &mut Limits) {
        let (memory, stack) = match self.is_sanitized {
            true if self.mode.has_checks() => (SANITIZED_MEMORY, SANITIZED_STACK),
            false if self.mode.is_rerun() => (2, 2),
            _ => return,
        };
        // A traced build is there to be stopped at its limit.
        if self.mode != Mode::Traced {
            limits.memory.0 = limits.memory.0.saturating_mul(memory);
        }
        limits.stack.0 = limits.stack.0.saturating_mul(stack);
        if self.mode == Mode::Debug {
            limits.cpu *= SANITIZED_TIME;
        }
    }

    fn environment(&self) -> Vec<(String, String)> {
        let mut variables = Vec::new();
        if self.mode.has_backtraces() && self.prints_backtraces {
            variables.push(("RUST_BACKTRACE".into(), "1".into()));
        }
        if self.mode == Mode::Traced {
            variables.push(("PYTHONFAULTHANDLER".into(), "1".into()));
        }
        let folders = self.notes.libraries.iter().filter_map(|path| path.parent());
        if let Some(folders) = env::join_paths(folders).ok().filter(|it| !it.is_empty()) {
            variables.push(("LD_LIBRARY_PATH".into(), folders.display().to_string()));
        }
        if self.is_sanitized {
            let symbolize = u8::from(self.prints_backtraces);
            let options = format!("{SANITIZER_OPTIONS}:symbolize={symbolize}");
            // Otherwise a program that aborts would seem to exit with code 1.
            let aborting = format!("{options}:abort_on_error=1");
            variables.push(("ASAN_OPTIONS".into(), aborting));
            variables.push(("UBSAN_OPTIONS".into(), options));
        }
        variables
    }

    /// Adjusts `limits` by the judge's rules for the language, and adds what the runtime and the
    /// build's checks take.
    pub fn launch(&self, mut limits: Limits) -> Launch {
        limits.cpu = limits.cpu.mul_f64(self.language.time_factor.unwrap_or(1.0));
        limits.stack = limits.stack.min(self.language.stack_limit.unwrap_or(limits.stack));
        self.widen(&mut limits);
        let megabytes = |size: Size| size.0.div_ceil(Size::mib(1).0);
        let command = expand(
            &self.command,
            &[
                ("{memory_mb}", &[megabytes(limits.memory).to_string()]),
                ("{stack_mb}", &[megabytes(limits.stack).min(MAX_STACK_MB).to_string()]),
            ],
        );
        if self.has_other_frames() {
            limits.stack = limits.stack.min(QUICK_STACK);
        }
        limits.stack = limits.stack.min(stack_ceiling());
        limits.memory.0 += self.language.memory_overhead.0;
        Launch {
            command: command.into_iter().map(Into::into).collect(),
            environment: self.environment(),
            readable: self.readable.clone(),
            limits,
            aborts_at_limit: self.mode == Mode::Traced,
            is_native: self.is_native(),
        }
    }

    /// The program's stderr as text, pointing at the user's files.
    pub fn localize(&self, stderr: &[u8]) -> String {
        if stderr.is_empty() {
            return String::new();
        }
        let folder = format!("{}/", self.entry.folder.display());
        let text = String::from_utf8_lossy(stderr).replace(&folder, "");
        self.naming.localize(&without_build_folders(&text))
    }
}

/// A backtrace gives the whole path that a file had while it was compiled, in a folder of `.judge`.
fn without_build_folders(text: &str) -> String {
    let shortened = |line: &str| {
        let (start, path) = line.split_once('/')?;
        let (_, inside) = path.split_once("/.judge/")?.1.split_once("/build/")?;
        Some(format!("{start}{inside}"))
    };
    let lines = text.split_inclusive('\n');
    lines.map(|line| shortened(line).unwrap_or_else(|| line.to_owned())).collect()
}

/// How the names in a build folder map to the user's files.
#[derive(Debug, Clone)]
pub(super) struct Naming {
    /// Each name, and the path that it stands for.
    names: Vec<(String, PathBuf)>,
    bundle: Option<Arc<Bundle>>,
}

impl Sources {
    pub(super) fn naming(&self) -> Naming {
        let in_folder = |file: &(String, _)| (file.0.clone(), self.origin.join(&file.0));
        Naming {
            bundle: self.bundle.clone(),
            names: match self.is_folder {
                true => self.units().map(in_folder).collect(),
                false => vec![(self.main.clone(), self.origin.clone())],
            },
        }
    }
}

impl Naming {
    pub fn localize(&self, messages: &str) -> String {
        self.names.iter().fold(messages.to_owned(), |messages, (name, path)| {
            let mut messages = messages.replace(&format!(" ./{name}"), &format!(" {name}"));
            // Go starts a line with the name.
            messages = messages.replace(&format!("\n./{name}"), &format!("\n{name}"));
            if let Some(bundle) = &self.bundle {
                messages = bundle.map.rewrite(&messages, name);
            }
            let mut pieces = messages.split(name.as_str());
            let mut localized = pieces.next().unwrap_or("").to_owned();
            for piece in pieces {
                let is_part =
                    localized.ends_with(|c: char| c.is_alphanumeric() || "/_-.".contains(c));
                localized += &if is_part { name.clone() } else { path.display().to_string() };
                localized += piece;
            }
            localized
        })
    }
}
