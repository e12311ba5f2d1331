//! From a failing input to a counterexample that says all that is known of it.

use std::path::Path;
use std::time::Duration;

use super::counterexample::{Counterexample, Shrinking};
use super::events::{Event, Observer};
use super::growth;
use super::inputs::Origin;
use super::oracle::{Check, Finding, Tester};
use super::shrink::{shrink_failed_check, shrink_failure, unless_interrupted};
use crate::compile::{Builder, Program};
use crate::error::Result;
use crate::judging::{CrashKind, Defect, Dialogue, OnPypy, Worker, stopped_line};
use crate::search::oracle::run_solution;
use crate::verdict::Verdict;
use crate::workspace::Content;

const TIME_FOR_GROWTH: Duration = Duration::from_millis(1200);

pub struct Explainer<'a> {
    pub builder: &'a Builder<'a>,
    /// For every input that the table allows.
    pub tester: &'a Tester<'a>,
    /// For the inputs that have the traits of the samples.
    pub like_samples: Option<&'a Tester<'a>>,
    pub solution: &'a Path,
}

impl<'a> Explainer<'a> {
    /// An input that is like the samples stays so while it shrinks.
    fn tester_for(&self, finding: &Finding) -> &'a Tester<'a> {
        let is_like = |_: &&Tester| self.tester.doubts.missing_trait(&finding.candidate).is_none();
        self.like_samples.filter(is_like).unwrap_or(self.tester)
    }

    /// With what may make its input invalid, and no more.
    pub fn plain(&self, finding: Finding) -> Counterexample {
        Counterexample {
            answered_by: self.tester.reference.as_ref().map(|it| it.helper.path.clone()),
            doubts: self.tester.doubts.on(&finding.candidate),
            missing_trait: self.tester.doubts.missing_trait(&finding.candidate),
            ..Counterexample::plain(finding)
        }
    }
    pub fn counterexample(
        &self,
        worker: &mut Worker,
        finding: Box<Finding>,
        observer: Observer,
    ) -> Result<Counterexample> {
        let (tester, first_size) = (self.tester_for(&finding), finding.candidate.size);
        let (hash_seed, first_input) = (finding.hash_seed, finding.candidate.input.clone());
        worker.hash_seed = hash_seed;

        let (finding, shrinking) = shrink_failure(tester, worker, finding, observer)?;
        let mut found = Counterexample { first_size, shrinking, ..self.plain(*finding) };
        if self.builder.cancel.is_set() {
            return Ok(found);
        }
        observer(Event::Explaining);
        let (input, judgement) = (&found.finding.candidate.input, &found.finding.judgement);
        let has_line = (judgement.crash.as_ref()).is_some_and(|it| it.own_place.is_some());
        match (judgement.verdict, &found.finding.candidate.origin) {
            (Verdict::WrongAnswer, _) => {
                found.defect = self.defect(worker, (self.solution, &tester.solution), input);
                let reference =
                    (tester.reference.as_ref()).filter(|_| found.finding.answer.is_some());
                let defect = reference
                    .and_then(|it| self.defect(worker, (&it.helper.path, &it.program), input));
                found.reference_overflow = defect.filter(|defect| match defect {
                    Defect::Found(crash) => crash.kind == CrashKind::Arithmetic,
                    Defect::GaveUp => true,
                });
            }
            (Verdict::RuntimeError, _) if !has_line => {
                found.defect = self.defect(worker, (self.solution, &tester.solution), input);
            }
            // An input that has shrunk is slow for what it holds, and not for its size.
            (Verdict::TimeLimit, origin) if shrinking == Shrinking::Skipped => {
                let design = match origin {
                    Origin::Design(design) => Some(design.clone()),
                    Origin::Call(_) | Origin::Other => None,
                };
                // The counterexample stands without it.
                let growth = growth::measure(tester, worker, design, TIME_FOR_GROWTH).ok();
                // Inputs of another shape may be fast, and then they explain nothing.
                let is_fast = |time| time < tester.problem().time_limit / 2;
                found.growth = growth.filter(|it| !it.projected_time.is_some_and(is_fast));
            }
            _ => {}
        }
        let case = tester.case(input, None);
        let (jury, solution) = (&tester.jury, &tester.solution);
        let language = &solution.language;
        if matches!(judgement.verdict, Verdict::TimeLimit | Verdict::MemoryLimit)
            && (language.has_checks() || language.is_python())
        {
            let failure = (&case, judgement.verdict);
            let find =
                |it: &mut Worker| stopped_line(it, self.builder, jury, self.solution, failure);
            found.stopped_at = worker.ordinarily(find).ok().flatten();
        }
        if judgement.verdict == Verdict::TimeLimit {
            // The input was made as small as still fails, so PyPy must pass on more than that.
            let cases = [case.clone(), tester.case(&first_input, None)];
            let limit = tester.problem().time_limit;
            let at_full_size = found.growth.as_ref().and_then(|it| it.projected_time);
            let would_fail = |on_pypy: &OnPypy| match (on_pypy, at_full_size) {
                (OnPypy::Passes(time), Some(full)) => {
                    full.mul_f64(time.div_duration_f64(limit)) > limit
                }
                _ => false,
            };
            let on_pypy = OnPypy::find(worker, self.builder, jury, solution, &cases);
            found.on_pypy = on_pypy.ok().flatten().filter(|it| !would_fail(it));
        }
        let replay = worker.replay(jury, solution, &case, judgement.verdict, Dialogue::TAIL);
        found.finding.details.dialogue = unless_interrupted(replay)?;
        if let Some(seed) =
            hash_seed.filter(|_| found.finding.judgement.verdict != Verdict::TimeLimit)
        {
            found.hash_seed =
                unless_interrupted(decisive_seed(tester, worker, &found.finding, seed))?;
        }
        Ok(found)
    }

    /// For what the checked build or a record alone has shown.
    pub fn failed_check(
        &self,
        worker: &mut Worker,
        check: &Check,
        finding: Box<Finding>,
        observer: Observer,
    ) -> Result<Counterexample> {
        let (tester, first_size) = (self.tester_for(&finding), finding.candidate.size);
        let finding = shrink_failed_check(tester, worker, check, finding, observer)?;
        let mut found = Counterexample { first_size, ..self.plain(*finding) };
        let Finding { candidate, judgement, .. } = &found.finding;
        if let Some(crash) = &judgement.crash {
            // Only a backtrace has the user's line.
            let trace = || self.defect(worker, (self.solution, &tester.solution), &candidate.input);
            let traced = crash.own_place.is_none().then(trace).flatten();
            let traced = traced.filter(|it| *it != Defect::GaveUp);
            found.defect = Some(traced.unwrap_or(Defect::Found(crash.clone())));
            // The checked build stopped early, so only the usual build has a whole output.
            let usual = tester.run_briefly(worker, &candidate.input, tester.problem().time_limit);
            if let Some(output) = unless_interrupted(usual.map(|run| run.output))? {
                found.finding.output = output.read(Finding::KEPT_OUTPUT)?;
            }
        }
        Ok(found)
    }

    /// The counterexample stands without this, so a check that cannot be had is no error.
    fn defect(
        &self,
        worker: &mut Worker,
        (source, program): (&Path, &Program),
        input: &Content,
    ) -> Option<Defect> {
        let (jury, case) = (&self.tester.jury, self.tester.case(input, None));
        let limits = jury.limits(&case).ok().filter(|_| program.language.has_checks())?;
        Defect::find(worker, self.builder, jury, source, &case, limits).ok()?
    }
}

/// `seed`, if the solution passes under another.
fn decisive_seed(
    tester: &Tester,
    worker: &mut Worker,
    finding: &Finding,
    seed: u32,
) -> Result<Option<u32>> {
    const TRIES: u32 = 4;
    let case = tester.case(&finding.candidate.input, finding.answer.clone());
    for other in 1..=TRIES {
        worker.hash_seed = Some(seed.wrapping_add(other));
        let run = worker
            .ordinarily(|it| run_solution(tester, &tester.jury, it, &case, tester.limits(&case)?));
        worker.hash_seed = Some(seed);
        if !run?.0.judgement.verdict.is_rejection() {
            return Ok(Some(seed));
        }
    }
    Ok(None)
}
