//! Running a compiler, unless the cache has its result.

use std::fs;
use std::path::Path;
use std::time::Duration;

use super::builder::{BuildEvent, Builder};
use super::cache::{Dependency, Entry, Slot};
use super::depfile::dependencies;
use super::diagnostics::CompilerMessages;
use super::incremental::Incremental;
use super::job::{Compilation, Job, PROGRAM};
use super::mode::Mode;
use super::precompiled::Precompiled;
use super::program::{BuildNotes, Program};
use super::sources::Sources;
use super::{script, shared_libraries, warnings};
use crate::error::{IoContext, Result};
use crate::exec::{NATIVE_SERVER, Scratch, Stamp, SupportBuild, cpu_of_tools, make_executable};

/// After a build with less CPU time than this, later ones are quick enough unprepared.
const WORTH_PREPARING: Duration = Duration::from_millis(500);

/// The new entry, or the compiler's errors in the source.
type Built = Result<Entry, CompilerMessages>;

/// Where the cache keeps the two builds of one job.
struct Slots {
    exact: Slot,
    /// `None` if only the exact build will do.
    quick: Option<Slot>,
}

impl Builder<'_> {
    /// The program, or the compiler's messages, which still name the files in the build folder.
    pub(super) fn build(
        &self,
        sources: &Sources,
        flags: &[String],
        mode: Mode,
    ) -> Result<Result<Program, CompilerMessages>> {
        for path in sources.bundle.iter().flat_map(|it| it.inputs.files()) {
            (self.observer)(BuildEvent::Uses(path));
        }
        let instrumented = self.instrumented(sources, flags, mode)?;
        let (sources, flags) = instrumented.as_ref().map_or((sources, flags), |it| (&it.0, &it.1));
        let (language, job) = (&sources.language, self.job(sources, flags, mode)?);
        let runtime = self.runtime(language)?;
        let source = std::path::absolute(&sources.origin).cannot("find", &sources.origin)?;
        let root = self.workspace.state("cache")?;
        let slot = |is_exact| Slot::new(root.clone(), &source, job.key(is_exact));
        let takes_flags = language.compile.iter().any(|word| word == "{flags}");
        let slots = Slots {
            exact: slot(true),
            quick: (mode != Mode::Release && language.quick && takes_flags).then(|| slot(false)),
        };
        let find_quick = || slots.quick.as_ref()?.find();
        let built = match slots.exact.find().or_else(find_quick) {
            Some(entry) => Ok(entry),
            None => {
                (self.observer)(BuildEvent::Compiling(&sources.origin));
                let built = self.compile(&job, &source, &slots, mode);
                (self.observer)(BuildEvent::Compiled);
                built?
            }
        };
        Ok(built.map(|entry| {
            let is_exact = mode == Mode::Quick && slots.exact.holds(&entry);
            let mode = if is_exact { Mode::Release } else { mode };
            Program::new(sources, entry, runtime, &job.flags, mode)
        }))
    }

    pub(super) fn job<'a>(
        &self,
        sources: &'a Sources,
        flags: &[String],
        mode: Mode,
    ) -> Result<Job<'a>> {
        let language = &sources.language;
        let mut flags = flags.to_vec();
        if let (Some(flag), Some(folder)) = (&language.include_flag, &sources.include_folder) {
            flags.push(format!("{flag}{}", folder.display()));
        }
        flags.extend(self.stdcxx_flag(language, &flags)?);
        // macOS has no static C library.
        let static_flags = match mode.has_backtraces() || cfg!(target_os = "macos") {
            true => &[][..],
            false => &language.static_flags,
        };
        let server = SupportBuild::object(&self.workspace.state("servers")?, NATIVE_SERVER);
        let server = (language.is_rust() && !static_flags.is_empty()).then_some(server);
        Ok(Job { sources, flags, static_flags, server, compiler: self.compiler(language)? })
    }

    /// A source's first build is exact, so that `pack` can share it. Later ones are quick.
    fn compile(&self, job: &Job, source: &Path, slots: &Slots, mode: Mode) -> Result<Built> {
        let is_rust = job.sources.language.is_rust();
        if let Some(slot) = slots.quick.as_ref().filter(|_| is_rust)
            && (mode.has_checks()
                || slot.is_behind(source)
                || Incremental::is_kept(self, job, source))
            && let Some(built) = self.compile_incrementally(job, source, slot)?
        {
            return Ok(built);
        }
        let scratch = Scratch::claim(&self.workspace.state("scratch")?)?;
        let folder = scratch.path().join(script::FOLDER);
        job.stage(&folder)?;
        if job.sources.language.compile.is_empty() {
            return store(&slots.exact, &folder, Vec::new()).map(Ok);
        }
        if job.compiler.is_none() {
            let (done, _sandbox) = self.run_script(job, scratch)?;
            return self.conclude(job, done, &folder, &slots.exact, Vec::new());
        }
        let stamp = Stamp::of(&folder);
        let precompiled = match slots.quick {
            Some(_) => Precompiled::of(self, job)?,
            None => None,
        };
        let header = precompiled.as_ref().and_then(Precompiled::find);
        if let (Some(precompiled), Some(header), Some(slot)) = (&precompiled, &header, &slots.quick)
            && let Some(compilation) = precompiled.compile(header, job, &folder, self.cancel)?
        {
            let mut read = dependencies(&folder, stamp);
            read.retain(|file| !file.path.starts_with(&header.folder));
            read.extend(header.dependencies.iter().cloned());
            return self.conclude(job, compilation, &folder, slot, read);
        }
        let cpu_before = cpu_of_tools();
        let done = job.run(&folder, &[], self.cancel)?;
        let is_slow = cpu_of_tools() - cpu_before >= WORTH_PREPARING;
        if slots.quick.is_some() && done.output.status.success() {
            match (precompiled, header) {
                (Some(precompiled), Some(header)) => precompiled.discard_if_used(&header),
                (Some(precompiled), None) if is_slow => {
                    precompiled.preparation(job, &done.flags).inspect(|it| it.start());
                }
                _ if is_slow && is_rust => {
                    Incremental::preparation(self, job, source, &done).inspect(|it| it.start());
                }
                _ => {}
            }
        }
        let read = dependencies(&folder, stamp);
        self.conclude(job, done, &folder, &slots.exact, read)
    }

    /// `None` if only the exact build can tell.
    fn compile_incrementally(
        &self,
        job: &Job,
        source: &Path,
        slot: &Slot,
    ) -> Result<Option<Built>> {
        let Some(kept) = Incremental::claim(self, job, source)? else {
            return Ok(None);
        };
        // Another `judge` may have built it while this one waited.
        if let Some(entry) = slot.find() {
            return Ok(Some(Ok(entry)));
        }
        let compilation = kept.compile(self, job)?;
        if !compilation.is_conclusive(&job.sources.main) {
            kept.discard();
            return Ok(None);
        }
        let built = self.conclude(job, compilation, &kept.folder(), slot, Vec::new());
        built.map(Some)
    }

    /// Stores what the compiler made in `folder`, with what it said.
    fn conclude(
        &self,
        job: &Job,
        compilation: Compilation,
        folder: &Path,
        slot: &Slot,
        read: Vec<Dependency>,
    ) -> Result<Built> {
        let is_dropped = |it: &&String| job.flags.contains(it) && !compilation.flags.contains(it);
        for flag in job.sources.language.judge_flags.iter().filter(is_dropped) {
            let compiler = &job.sources.language.compile[0];
            (self.observer)(BuildEvent::Warning(&format!(
                "the judge builds with {flag}, which this {compiler} does not know"
            )));
        }
        if !compilation.output.status.success() {
            return job.source_errors(compilation).map(Err);
        }
        let notes = BuildNotes {
            warnings: warnings::of(&compilation.messages, &job.sources.main),
            libraries: match job.sources.language.include_flag {
                Some(_) => shared_libraries::of(&folder.join(PROGRAM), self.cancel),
                None => Vec::new(),
            },
        };
        self.cancel.check()?;
        if notes != BuildNotes::default() {
            let write = || fs::write(folder.join(BuildNotes::FILE), serde_json::to_vec(&notes)?);
            write().or_system("store the build")?;
        }
        store(slot, folder, read).map(Ok)
    }
}

fn store(slot: &Slot, folder: &Path, read: Vec<Dependency>) -> Result<Entry> {
    // A `build` script may write `run`.
    let _ = make_executable(&folder.join("run"));
    slot.store(folder, read).or_system("store the build")
}
