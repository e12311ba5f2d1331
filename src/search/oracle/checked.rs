//! Running one input on the solution's checked build.

use std::path::Path;
use std::sync::OnceLock;
use std::time::Duration;

use super::outcome::{Finding, Outcome};
use super::tester::{BATCH_TIME, Tester, exceeds_limits};
use super::verdict::reference_answer;
use crate::compile::{Build, Builder, Mode, Program};
use crate::error::Result;
use crate::judging::{Crash, Judgement, Worker};
use crate::search::inputs::Candidate;
use crate::verdict::Verdict;
use crate::workspace::Profile;

const LONGEST_RUN: Duration = Duration::from_millis(1500);

pub struct CheckedBuilds<'a> {
    builder: Builder<'a>,
    source: &'a Path,
    profile: &'a Profile,
    /// It prints no backtrace, which would make shrinking slow.
    pub program: Program,
    /// For the inputs that sanitizers make too slow. It is built when the first one comes.
    arithmetic_only: OnceLock<Option<Program>>,
}

impl<'a> CheckedBuilds<'a> {
    /// The first of `modes` that the compiler can make, if there is one.
    pub fn new(
        builder: Builder<'a>,
        source: &'a Path,
        profile: &'a Profile,
        modes: &[Mode],
    ) -> Option<Self> {
        let program = modes.iter().find_map(|&mode| build(&builder, source, profile, mode))?;
        Some(Self { builder, source, profile, program, arithmetic_only: OnceLock::new() })
    }

    fn arithmetic_only(&self) -> Option<&Program> {
        let make = || build(&self.builder, self.source, self.profile, Mode::OverflowChecks);
        let has_more = self.program.mode == Mode::Checked && self.program.is_sanitized();
        let program = has_more.then(|| self.arithmetic_only.get_or_init(make));
        program?.as_ref()
    }
}

fn build(builder: &Builder, source: &Path, profile: &Profile, mode: Mode) -> Option<Program> {
    match builder.solution(source, profile, mode) {
        Ok(Build::Ready(program)) => Some(program.without_backtraces()),
        Ok(Build::Rejected(_)) | Err(_) => None,
    }
}

/// Only a failed check is a finding. The limits hold for the usual build, not for this one.
pub fn run_checked(
    tester: &Tester,
    worker: &mut Worker,
    builds: &CheckedBuilds,
    candidate: &Candidate,
) -> Result<Outcome> {
    let case = tester.case(&candidate.input, None);
    let mut limits = tester.limits(&case)?;
    let is_batch = tester.is_unbounded_batch(candidate);
    limits.cpu = if is_batch { BATCH_TIME } else { LONGEST_RUN };
    let mut program = &builds.program;
    let jury = &tester.jury.without_table();
    let mut run = worker.run_case(jury, program, &case, limits)?;
    if !is_batch
        && exceeds_limits(&run)
        && let Some(faster) = builds.arithmetic_only()
    {
        program = faster;
        run = worker.run_case(jury, program, &case, limits)?;
    }
    let mut outcome = Outcome::new(candidate);
    outcome.note_run(&run);
    outcome.has_too_many_records = is_batch && exceeds_limits(&run);
    // A check that fails in a thread, or after an interactor's rejection, gives no RE.
    let crash = Crash::read(&run.stderr, program);
    if !crash.kind.is_failed_check() {
        return Ok(outcome);
    }
    run.judgement = Judgement {
        crash: Some(Box::new(crash.clone())),
        ..Judgement::new(Verdict::RuntimeError, &crash.reason)
    };
    // If the reference crashes too, the input probably breaks a promise of the statement.
    reference_answer(
        tester,
        worker,
        candidate,
        tester.usual_reference_time(candidate),
        &mut outcome,
    )?;
    if outcome.skip.is_none() {
        outcome.finding = Some(Finding::new(candidate, &case, run)?);
    }
    Ok(outcome)
}
