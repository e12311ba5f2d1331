//! Building a solution as its judge does: with the judge's runtime, flags and headers.

use std::path::{Path, PathBuf};

use super::builder::{BuildEvent, Builder};
use super::sources::Sources;
use crate::error::Result;
use crate::workspace::{Language, Profile};

/// Where AtCoder's library is looked for, from the workspace's root.
const AC_LIBRARY: [&str; 2] = ["lib/ac-library", "/opt/ac-library"];

impl Builder<'_> {
    /// A solution's files, with their language as `profile` has it.
    pub(super) fn solution_sources(&self, path: &Path, profile: &Profile) -> Result<Sources> {
        let mut sources = Sources::gather(&self.workspace.config, path)?;
        let rules = profile.rules(&sources.language.name);
        let of_problem = profile.problem_flags.get(&sources.language.name);
        let mut of_problem = of_problem.cloned().unwrap_or_default();
        let runs_as = rules.and_then(|rules| rules.runs_as.as_deref());
        let of_judge = runs_as.and_then(|name| self.language_named(name));
        let of_judge = of_judge.filter(|other| self.has_runtime(other));
        if let Some(other) = self.language_of_shebang(&sources).or(of_judge) {
            sources.run_as(other);
        }
        let language = &mut sources.language;
        if profile.drops_local_macros {
            let (of_workspace, mut names) = language.without_local_macros(&language.flags);
            let (kept, more_names) = language.without_local_macros(&of_problem);
            (language.flags, of_problem) = (of_workspace, kept);
            names.extend(more_names);
            let text = sources.files.first().map_or(&[][..], |file| &file.1);
            let is_used = |name: &&String| memchr::memmem::find(text, name.as_bytes()).is_some();
            let judge = &profile.title;
            if !of_problem.is_empty() {
                (self.observer)(BuildEvent::Warning(&format!(
                    "it is built with the spec's flags `{}`, which are not sent; check that {judge} uses them",
                    of_problem.join(" ")
                )));
            }
            for name in names.iter().filter(is_used) {
                (self.observer)(BuildEvent::Warning(&format!(
                    "it is built as {judge} builds it, without your flag for {name}"
                )));
            }
        }
        rules.inspect(|rules| language.follow(rules));
        language.flags.extend(of_problem);
        if let Some(rustc) = profile.rustc.as_ref().filter(|_| language.is_rust()) {
            language
                .compile
                .first_mut()
                .into_iter()
                .for_each(|it| *it = rustc.display().to_string());
        }
        if let Some(folder) = self.ac_library(language) {
            // The folders of `-I` are inlined, which a judge that has the library does not need.
            let is_provided = rules.is_some_and(|it| it.headers.iter().any(|it| it == "atcoder"));
            let flag = if is_provided { "-idirafter" } else { "-I" };
            language.flags.push(format!("{flag}{}", folder.display()));
        }
        Ok(sources)
    }

    /// A helper's files. It may be as modern as a solution, but the judge's limits are not for it.
    pub(super) fn helper_sources(&self, path: &Path, profile: &Profile) -> Result<Sources> {
        let mut sources = Sources::gather(&self.workspace.config, path)?;
        if let Some(other) = self.language_of_shebang(&sources) {
            sources.run_as(other);
        }
        let language = &mut sources.language;
        let rules = profile.rules("cpp").filter(|_| language.is_cpp());
        let is_modern = |standard: &String| standard.contains("++2");
        let rules = rules.filter(|rules| rules.standard.as_ref().is_some_and(is_modern));
        rules.inspect(|rules| language.follow(rules));
        (language.stack_limit, language.time_factor) = (None, None);
        if language.is_c_or_cpp() {
            // testlib then exits with 50 + n for a share n of the score, and never with 0.
            language.flags.push("-DPC_BASE_EXIT_CODE=50".into());
        }
        let folder = self.ac_library(language);
        (language.flags).extend(folder.map(|folder| format!("-idirafter{}", folder.display())));
        Ok(sources)
    }

    fn language_named(&self, name: &str) -> Option<&Language> {
        let languages = &self.workspace.config.languages;
        languages.iter().find(|language| language.name == name)
    }

    /// `#!/usr/bin/env pypy3` asks for PyPy, if it is installed.
    fn language_of_shebang(&self, sources: &Sources) -> Option<&Language> {
        let text = &sources.files.first().filter(|_| sources.language.name == "python")?.1;
        let line = text.strip_prefix(b"#!")?.split(|&byte| byte == b'\n').next()?;
        memchr::memmem::find(line, b"pypy")?;
        self.language_named("pypy").filter(|it| self.has_runtime(it))
    }

    fn ac_library(&self, language: &Language) -> Option<PathBuf> {
        let folders = AC_LIBRARY.iter().filter(|_| language.is_cpp());
        let mut folders = folders.map(|folder| self.workspace.root().join(folder));
        folders.find(|folder| folder.join("atcoder").is_dir())
    }
}

/// What to do about a well-known header, or a class beside `source`, that the compiler misses.
pub fn missing_file_help(messages: &str, source: &Path, profile: &Profile) -> Option<String> {
    let symbols = messages.lines().filter_map(|it| it.trim().strip_prefix("symbol:"));
    let mut files = symbols.filter_map(|symbol| symbol.split_whitespace().nth(1));
    match files.find(|name| source.with_file_name(format!("{name}.java")).is_file()) {
        Some(name) => {
            Some(format!("a submission is one file; copy the class in {name}.java into it"))
        }
        None => missing_header_help(messages, profile),
    }
}

fn missing_header_help(messages: &str, profile: &Profile) -> Option<String> {
    let line = messages.lines().find(|it| it.contains(": fatal error: "))?;
    let header = line.split_once(": fatal error: ")?.1.trim_start_matches('\'');
    let folder = header.split_once('/')?.0;
    let rules = profile.rules("cpp");
    let is_provided = rules.is_some_and(|rules| rules.headers.iter().any(|it| it == folder));
    let judge = &profile.title;
    Some(match folder {
        "atcoder" => format!(
            "put AtCoder's library in {0}, and {1}:\n      \
             git clone https://github.com/atcoder/ac-library {0}",
            AC_LIBRARY[0],
            match is_provided {
                true => format!("it is used as on {judge}"),
                false => "its headers are inlined".into(),
            }
        ),
        "bits" if header.starts_with("bits/stdc++.h") => {
            "only GCC has this header; name its g++ in `compile` under [languages.cpp] in judge.toml".into()
        }
        _ if is_provided => format!(
            "{judge} has <{folder}/…>; install it here too, or name its folder with -idirafter \
             in `flags` under [languages.cpp] in judge.toml"
        ),
        _ => return None,
    })
}
