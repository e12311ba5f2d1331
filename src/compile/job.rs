//! One run of a compiler: its command, and the key under which its result is kept.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};

use super::depfile::DEPFILE;
use super::diagnostics::{CompilerMessages, JSON_FLAG};
use super::mode::FILL_UNSET_VARIABLES;
use super::placeholders::expand;
use super::sources::Sources;
use super::toolchain::Tool;
use crate::error::{Error, IoContext, Result};
use crate::exec::{Cancel, SupportBuild, make_executable, run_tool};

/// What a compiler's output is called.
pub const PROGRAM: &str = "program";
const SCRIPTS: [&str; 2] = ["build", "run"];
/// A compiler that says one of these failed for a reason other than the source.
const SYSTEM_FAILURE: &[&str] = &[
    "No space left on device",
    "Disk quota exceeded",
    "error: linker `",
    "internal compiler error",
    "fatal error: cannot execute ",
    "collect2: fatal error: cannot find ",
    "Killed signal terminated program",
];

/// What compilers say of a flag, before they read any source.
const BAD_FLAG: &[&str] = &[
    "error: Unrecognized option",
    "error: unknown codegen option",
    "error: optimization level needs to be",
    "` for codegen option `",
    "error: unrecognized command-line option",
    "error: unknown argument",
    "error: invalid flag",
];
/// These change what `#include` finds.
const INCLUDE_VARIABLES: [&str; 3] = ["CPATH", "C_INCLUDE_PATH", "CPLUS_INCLUDE_PATH"];
const SANITIZER_LIBRARIES: [&str; 5] =
    ["-lasan", "-lubsan", "libasan", "libclang_rt.", "libsanitizer"];

pub struct Job<'a> {
    pub sources: &'a Sources,
    pub flags: Vec<String>,
    /// Tried first. Linking with them fails where the C library has no static form.
    pub static_flags: &'a [String],
    /// The fork server and its file. Every static build has it, so a search needs no other build.
    pub server: Option<(SupportBuild, PathBuf)>,
    pub compiler: Option<Tool>,
}

/// How a compiler's run ended.
pub struct Compilation {
    pub output: Output,
    pub messages: CompilerMessages,
    /// The job's flags, without those of the judge that this compiler does not know.
    pub flags: Vec<String>,
    /// Empty if linking failed with them.
    pub static_flags: Vec<String>,
}

impl Job<'_> {
    /// All that decides the result, apart from the source.
    pub fn settings(&self) -> blake3::Hasher {
        let how = (
            &self.sources.language.compile,
            &self.flags,
            self.static_flags,
            self.server.as_ref().map(|(_, file)| file),
            self.compiler.as_ref().map(Tool::identity),
            INCLUDE_VARIABLES.map(std::env::var_os),
        );
        let mut hasher = blake3::Hasher::new();
        hasher.update(format!("{how:?}").as_bytes());
        hasher
    }

    pub fn key(&self, is_exact: bool) -> blake3::Hash {
        let mut hasher = self.settings();
        hasher.update(format!("{:?} {is_exact}", self.sources.main).as_bytes());
        for (name, bytes) in &self.sources.files {
            hasher.update(format!("{name:?} {}", bytes.len()).as_bytes());
            hasher.update(bytes);
        }
        hasher.finalize()
    }

    /// Copies the sources into `folder`.
    pub fn stage(&self, folder: &Path) -> Result<()> {
        let write = |(name, bytes): &(String, Vec<u8>)| -> io::Result<()> {
            let path = folder.join(name);
            fs::create_dir_all(path.parent().unwrap_or(folder))?;
            fs::write(&path, bytes)?;
            match SCRIPTS.contains(&name.as_str()) {
                true => make_executable(&path),
                false => Ok(()),
            }
        };
        let staged = self.sources.files.iter().try_for_each(write);
        staged.or_system("copy the source for the compiler")
    }

    /// Compiles the sources that are staged in `folder`.
    pub fn run(&self, folder: &Path, extra: &[String], cancel: &Cancel) -> Result<Compilation> {
        let (mut flags, mut static_flags) = (self.flags.clone(), self.static_flags.to_vec());
        if let Some((_, file)) = self.server.as_ref().filter(|it| it.0.make(cancel).is_ok()) {
            // GNU ld looks for what a file needs only in the libraries that follow it.
            let files =
                [&*file.to_string_lossy(), "-l:libc.a"].map(|it| format!("-Clink-arg={it}"));
            static_flags.extend(files);
        }
        loop {
            let all = [&flags, &static_flags, extra].concat();
            let output = run_tool(&mut self.command(folder, &all), cancel)?;
            let messages = CompilerMessages::read(&output);
            let text = Some(&messages.text).filter(|_| !output.status.success());
            let text = text.map_or("", String::as_str);
            if !static_flags.is_empty() && text.contains("error: linking with") {
                static_flags.clear();
            } else if let Some(index) = self.refused_judge_flag(&flags, text) {
                flags.remove(index);
            } else {
                return Ok(Compilation { output, messages, flags, static_flags });
            }
        }
    }

    /// An older compiler, or one for another processor, lacks some of a judge's flags.
    fn refused_judge_flag(&self, flags: &[String], messages: &str) -> Option<usize> {
        let first_line = messages.lines().next()?;
        let is_about_source = first_line.starts_with(&self.sources.main);
        flags.iter().position(|flag| {
            let name = flag.split_inclusive('=').next().unwrap_or(flag);
            (self.sources.language.judge_flags.contains(flag) || flag == FILL_UNSET_VARIABLES)
                && first_line.contains(name)
                && !is_about_source
        })
    }

    /// The compiler's arguments, to make `output` from `inputs`.
    pub fn arguments(&self, flags: &[String], inputs: &[String], output: &str) -> Vec<String> {
        let Sources { language, class, .. } = self.sources;
        let mut flags = flags.to_vec();
        let is_given = |flags: &[String], start: &str| {
            let mut given = flags.iter().chain(&language.compile);
            given.any(|flag| flag.starts_with(start))
        };
        // Under `-Werror` they would reject what the judge accepts.
        if !is_given(&flags, "-Werror") {
            flags.splice(0..0, language.warning_flags.iter().cloned());
        }
        // rustc refuses a second format, so the user's own choice stands.
        if language.is_rust() && !is_given(&flags, "--error-format") {
            flags.push(JSON_FLAG.to_owned());
        }
        expand(
            &language.compile[1..],
            &[
                ("{flags}", &flags),
                ("{sources}", inputs),
                ("{main}", &[as_path(&self.sources.main)]),
                ("{class}", std::slice::from_ref(class)),
                ("{program}", &[output.into()]),
                ("{depfile}", &[DEPFILE.into()]),
                ("{folder}", &[".".into()]),
            ],
        )
    }

    pub fn units(&self) -> Vec<String> {
        self.sources.units().map(|file| as_path(&file.0)).collect()
    }

    fn command(&self, folder: &Path, flags: &[String]) -> Command {
        let script = || Command::new(folder.join(&self.sources.language.compile[0]));
        let mut command = self.compiler.as_ref().map_or_else(script, Tool::command);
        command.args(self.arguments(flags, &self.units(), PROGRAM));
        // `source_errors` reads English, and without UTF-8 javac cannot find files in a folder with a Chinese name.
        command.current_dir(folder).env("LC_ALL", "C.UTF-8");
        command
    }

    /// The messages of a failed compiler, if they are about the source.
    pub fn source_errors(&self, compilation: Compilation) -> Result<CompilerMessages> {
        let (messages, status) = (&compilation.messages.text, compilation.output.status);
        // Quoted source stands behind a `|`, and may say anything.
        let mut own_words = messages.lines().filter(|line| !line.contains(" | "));
        let is_broken = own_words.any(|line| SYSTEM_FAILURE.iter().any(|sign| line.contains(sign)));
        let first_line = messages.lines().next().unwrap_or("");
        let has_bad_flag = BAD_FLAG.iter().any(|sign| first_line.contains(sign));
        let (compiler, messages) = (&self.sources.language.compile[0], messages.trim_end());
        if has_bad_flag {
            let message = format!("{compiler} refuses a flag\n{messages}");
            return Err(Error::input(message).help("check `flags` in judge.toml and in the spec"));
        }
        let error = Error::system(format!("{compiler} failed ({status})\n{messages}"));
        let is_link_error = |line: &str| line.contains("cannot find") || line.contains("not found");
        let mut link_errors = messages.lines().filter(|line| is_link_error(line));
        if link_errors.any(|line| SANITIZER_LIBRARIES.iter().any(|name| line.contains(name))) {
            let help = "install the compiler's sanitizers, or set `debug_flags` in judge.toml";
            Err(error.help(help))
        } else if messages.contains("error: linker `") && is_broken {
            Err(error.help("Rust needs a linker; on Debian and Ubuntu: sudo apt install gcc"))
        } else if is_broken || status.code().is_none() {
            Err(error)
        } else {
            Ok(compilation.messages)
        }
    }
}

impl Compilation {
    /// Whether it succeeded, or failed at a place in `main`. Any other failure of a quick build
    /// may come from what was kept for it.
    pub fn is_conclusive(&self, main: &str) -> bool {
        let text = &self.messages.text;
        let is_crash =
            text.contains("internal compiler error") || text.contains("unexpectedly panicked");
        let names_kept_file = text.contains("precompiled header") || text.contains("PCH file");
        self.output.status.success()
            || (text.contains(&format!("{main}:")) && !is_crash && !names_kept_file)
    }
}

/// A file's name must not pass for a flag.
fn as_path(name: &str) -> String {
    match name.starts_with('-') {
        true => format!("./{name}"),
        false => name.to_owned(),
    }
}
