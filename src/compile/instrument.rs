//! What a second build of a solution gets beside its flags: more text, an object, or another compiler.

use super::builder::Builder;
use super::mode::Mode;
use super::sources::Sources;
use crate::bundle::with_checked_casts;
use crate::error::{Error, IoContext, Result};
use crate::exec::SupportBuild;

/// Rust's runtime prints nothing on SIGABRT, so a traced build gets this after its last line.
const BACKTRACE_ON_ABORT: &str = include_str!("backtrace_on_abort.txt");
const NATIVE_COVERAGE: (&str, &str) = ("coverage.c", include_str!("coverage.c"));
const PYTHON_COVERAGE: &str = include_str!("coverage.py");

impl Builder<'_> {
    /// The sources and the flags for `mode`, if they are not the given ones.
    pub(super) fn instrumented(
        &self,
        sources: &Sources,
        flags: &[String],
        mode: Mode,
    ) -> Result<Option<(Sources, Vec<String>)>> {
        if !matches!(mode, Mode::Traced | Mode::Narrowing | Mode::Coverage) {
            return Ok(None);
        }
        let (mut sources, mut flags) = (sources.clone(), flags.to_vec());
        let language = &mut sources.language;
        match mode {
            Mode::Traced if language.is_rust() => {
                sources.files[0].1.extend(BACKTRACE_ON_ABORT.bytes());
            }
            Mode::Narrowing if language.is_rust() => {
                let text = &mut sources.files[0].1;
                let checked = str::from_utf8(text).ok().and_then(with_checked_casts);
                *text = checked.ok_or_else(|| Error::input("there is no cast to check"))?.into();
            }
            // Only clang has this check. The judge's flags for gcc may mean nothing to it.
            Mode::Narrowing => {
                language.compile[0] = if language.is_cpp() { "clang++" } else { "clang" }.into();
                flags.retain(|flag| !flag.starts_with("-f") && !flag.starts_with("-O"));
                flags.extend(
                    ["-w", "-fsanitize=implicit-signed-integer-truncation"].map(String::from),
                );
            }
            Mode::Coverage if language.is_python() => {
                let words = [&language.run[0], "-c", PYTHON_COVERAGE, "{main}"];
                language.compile = words.map(String::from).into();
            }
            Mode::Coverage => {
                let builds = self.workspace.state("servers")?;
                let (build, object) = SupportBuild::object(&builds, NATIVE_COVERAGE);
                build.make(self.cancel).or_system("compile the code for coverage")?;
                let prefix = if language.is_rust() { "-Clink-arg=" } else { "" };
                flags.push(format!("{prefix}{}", object.display()));
            }
            _ => {}
        }
        Ok(Some((sources, flags)))
    }
}
