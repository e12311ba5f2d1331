//! Sharing a search's time between its stages and its checks.
//!
//! While `[input]` has doubts, a first stage tries only inputs that have the traits of the samples.
//! In each stage, the search for a verdict takes turns with the [`SideCheck`]s. Each of those ends at
//! its first suspect.

use std::time::{Duration, Instant};

use super::engine::{Engine, Schedule};
use super::events::{Event, Notice, Observer};
use super::explain::Explainer;
use super::inputs::Literals;
use super::options::{Options, Scope};
use super::oracle::{Check, Finding, Outcome, SMALL_INPUT, SuspectKind, Tester};
use super::report::Report;
use super::side_checks::SideCheck;
use super::strategies::{Context, Corpus, Knowledge};
use super::tally::{Reached, Tally};
use super::triage::{Triage, Triaged};
use crate::error::Result;
use crate::judging::Worker;
use crate::verdict::Verdict;
use crate::workspace::Case;

/// The inputs that are like the samples get a third of the time, but no more than this.
const TIME_LIKE_SAMPLES: Duration = Duration::from_secs(3);
/// A failure on a large input waits while the first small inputs get this long, or a tenth of a
/// longer search.
const TIME_FOR_SMALL_INPUTS: Duration = Duration::from_secs(1);
/// Java and PyPy take longer than this to start, and CPython does not.
const SLOW_START: Duration = Duration::from_millis(40);
/// A few records show a leak as well as many, and each costs a run.
const ISOLATED_RECORDS: usize = 3;

pub struct Session<'a, 'o> {
    pub explainer: &'a Explainer<'a>,
    pub options: Options,
    pub literals: &'a Literals,
    pub corpus: Corpus,
    pub samples: &'a [Case],
    pub workers: &'a mut [Worker],
    pub observer: Observer<'o>,
    pub triage: Triage<'a>,
    pub report: Report,
}

/// The part of a search that takes its inputs from one source.
#[derive(Clone, Copy)]
struct Stage<'a> {
    tester: &'a Tester<'a>,
    /// By the report's time.
    start: Duration,
    length: Duration,
}

/// One cycle of all the searches, and the part of it that each side check has.
struct Shares {
    cycle: Duration,
    sides: Vec<(SideCheck, f64)>,
}

/// A sure failure, and the step that found it.
type Found = Option<(u64, Box<Finding>)>;

impl<'a> Session<'a, '_> {
    /// `first` are the outcomes so far. The report has no conclusion yet.
    pub fn run(mut self, first: Vec<Outcome>) -> Result<(Report, Option<Box<Finding>>)> {
        let Explainer { tester, like_samples, builder, .. } = *self.explainer;
        self.report.tally = empty_tally(tester);
        self.triage.replay_dismissed(&Check::Verdict, &mut self.workers[0])?;
        let (mut first, mut finding) = (Some(first), None);
        if let Some((like_samples, likeness)) = like_samples.zip(tester.doubts.likeness) {
            let length = (self.options.time / 3).min(TIME_LIKE_SAMPLES);
            finding = self.run_stage(like_samples, length, first.take())?;
            self.report.tally.is_exhaustive = false;
            if finding.is_none() && !builder.cancel.is_set() {
                (self.observer)(Event::Notice(Notice::LeavingSamples(likeness.traits())));
            }
        }
        if finding.is_none() && (first.is_some() || !builder.cancel.is_set()) {
            let length = self.options.time.saturating_sub(self.report.time);
            finding = self.run_stage(tester, length, first)?;
        }
        self.report.suspects = self.triage.suspects;
        Ok((self.report, finding))
    }

    fn run_stage(
        &mut self,
        tester: &'a Tester<'a>,
        length: Duration,
        first: Option<Vec<Outcome>>,
    ) -> Result<Option<Box<Finding>>> {
        let stage = Stage { tester, start: self.report.time, length };
        let main =
            self.engine(stage, Check::Verdict, self.schedule(tester), self.report.tally.clone());
        let mut first = first.unwrap_or_default();
        first.iter().for_each(|outcome| main.count(outcome));
        let failure = first.pop().and_then(|last| last.finding);
        let found = match failure.map(|it| self.sort(&Check::Verdict, it)).transpose()? {
            Some(Triaged::Sure(finding)) => Some((u64::MAX, finding)),
            _ => self.take_turns(stage, &main)?,
        };
        self.report.tally = main.tally();
        let Some((step, finding)) = found else {
            return Ok(None);
        };
        self.report.tally.is_exhaustive = false;
        let is_early = main.is_early_and_large(step) && self.options.scope != Scope::Largest;
        if !is_early || finding.candidate.size <= SMALL_INPUT {
            return Ok(Some(finding));
        }
        // The largest input came first, but the bug may show on a small one, which tells more.
        (self.observer)(Event::shrinking(&finding));
        let (schedule, tally) = (Schedule::first_small_inputs(), self.report.tally.clone());
        let small = self.engine(stage, Check::Verdict, schedule, tally);
        let length = TIME_FOR_SMALL_INPUTS.max(self.options.time / 10);
        let smaller = self.run_slice(stage, &small, length, None)?;
        self.report.tally = small.tally();
        let smaller = smaller.filter(|(_, it)| it.candidate.size < finding.candidate.size);
        Ok(Some(smaller.map_or(finding, |(_, it)| it)))
    }

    fn schedule(&self, tester: &Tester) -> Schedule {
        let worst_cases = tester.source.worst_case_count();
        if self.options.scope == Scope::Largest {
            return Schedule::largest_only(worst_cases);
        }
        let schedule =
            Schedule::everything(worst_cases, tester.source.repeats(), tester.compares());
        match tester.startup.solution + tester.startup.reference >= SLOW_START {
            true => schedule.for_slow_start(),
            false => schedule,
        }
    }

    fn take_turns(&mut self, stage: Stage<'a>, main: &Engine) -> Result<Found> {
        let (shares, cancel) = (self.shares(stage), self.explainer.builder.cancel);
        let mut others: Option<Vec<(Engine, f64)>> = None;
        loop {
            let left = (stage.start + stage.length).saturating_sub(self.report.time);
            let part = |share: f64| shares.cycle.min(left).mul_f64(share);
            let main_share = match &others {
                Some(others) => 1.0 - others.iter().map(|it| it.1).sum::<f64>(),
                None => 1.0 - shares.sides.iter().map(|it| it.1).sum::<f64>(),
            };
            let found = self.run_slice(stage, main, part(main_share), None)?;
            if found.is_some() || cancel.is_set() {
                return Ok(found);
            }
            let tally = main.tally();
            // A helper failed on every input, so the other checks could show nothing either.
            if tally.runs == 0 && main.is_done() {
                return Ok(None);
            }
            if others.is_none() {
                others = Some(self.other_searches(stage, &shares, &tally)?);
            }
            let others = others.get_or_insert_default();
            for (engine, share) in std::mem::take(others) {
                let kind = engine.context.check.suspect_kind();
                if !self.triage.has(kind) {
                    self.run_slice(stage, &engine, part(share), Some(&tally))?;
                }
                self.report.is_checked_build_blocked |=
                    kind == SuspectKind::Overflow && engine.tally().set_aside > 0;
                if !engine.is_done() && !self.triage.has(kind) {
                    others.push((engine, share));
                }
            }
            let is_done = main.is_done() && others.is_empty();
            if is_done || self.report.time >= stage.start + stage.length || cancel.is_set() {
                return Ok(None);
            }
        }
    }

    fn shares(&self, Stage { tester, length, .. }: Stage) -> Shares {
        let (longest, sides) = match self.options.scope {
            Scope::Everything if tester.compares() => {
                (Duration::from_secs(10), &SideCheck::ALL[..])
            }
            Scope::Everything => (Duration::from_secs(2), &SideCheck::ALL[..]),
            Scope::Largest => (length, &[][..]),
        };
        let open = sides.iter().filter(|side| !self.triage.has(side.kind()));
        let mut sides =
            Vec::from_iter(open.map(|&side| (side, side.weight(self.explainer, tester))));
        sides.retain(|it| it.1 > 0.0);
        let total = 1.0 + sides.iter().map(|it| it.1).sum::<f64>();
        sides.iter_mut().for_each(|it| it.1 /= total);
        Shares { cycle: longest.min(length), sides }
    }

    fn other_searches(
        &mut self,
        stage: Stage<'a>,
        shares: &Shares,
        tally: &Tally,
    ) -> Result<Vec<(Engine<'a>, f64)>> {
        SideCheck::build_together(&shares.sides, self.explainer, stage.tester);
        let mut searches = Vec::new();
        let is_slow =
            self.triage.suspects.iter().any(|it| it.verdict() == Some(Verdict::TimeLimit));
        for &(side, share) in &shares.sides {
            // A version that is still too slow was not rewritten for speed.
            if is_slow && matches!(side, SideCheck::EarlierSave) {
                continue;
            }
            let (known, worker) = ((stage.tester, self.samples, tally), &mut self.workers[0]);
            if let Some((check, schedule)) =
                side.prepare(self.explainer, known, worker, self.observer)?
            {
                self.triage.replay_dismissed(&check, worker)?;
                searches.push((self.engine(stage, check, schedule, Tally::default()), share));
            }
        }
        Ok(searches)
    }

    fn engine(
        &self,
        stage: Stage<'a>,
        check: Check<'a>,
        schedule: Schedule,
        tally: Tally,
    ) -> Engine<'a> {
        let records = match check {
            Check::Isolation => ISOLATED_RECORDS,
            _ => usize::MAX,
        };
        let context =
            Context { tester: stage.tester, check, literals: self.literals, time: stage.length };
        Engine::new(context, schedule, Knowledge::new(self.corpus.clone(), records), tally)
    }

    /// Runs `engine` for `length`, past any suspects, and adds that to the report's time. The
    /// events have the tally `shown`, or else the engine's own.
    fn run_slice(
        &mut self,
        stage: Stage,
        engine: &Engine,
        length: Duration,
        shown: Option<&Tally>,
    ) -> Result<Found> {
        let (check, end) = (&engine.context.check, self.report.time + length);
        loop {
            let (started, before) = (Instant::now(), self.report.time);
            let slice = (before - stage.start, end.saturating_sub(before));
            let found = engine.run(self.workers, slice, &mut |own, spent| {
                let (tally, spent) = (shown.unwrap_or(own), stage.start + spent);
                (self.observer)(Event::Searching { tally, spent });
            });
            self.report.time += started.elapsed();
            let Some((step, finding)) = found? else {
                return Ok(None);
            };
            match self.sort(check, finding)? {
                Triaged::Sure(finding) => return Ok(Some((step, finding))),
                Triaged::SetAside(time) => {
                    self.report.time = self.report.time.saturating_sub(time).max(before);
                }
            }
            if !matches!(check, Check::Verdict) && self.triage.has(check.suspect_kind()) {
                return Ok(None);
            }
        }
    }

    fn sort(&mut self, check: &Check, finding: Box<Finding>) -> Result<Triaged> {
        self.triage.sort(check, finding, &mut self.workers[0], self.observer)
    }
}

fn empty_tally(tester: &Tester) -> Tally {
    let bounds = tester.source.bounds().into_iter();
    let reached = bounds.map(|(name, bound, decimals)| Reached {
        name,
        bound,
        decimals,
        compared: None,
        ran: None,
    });
    Tally { reached: reached.collect(), ..Tally::default() }
}
