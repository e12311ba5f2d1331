//! Taking steps on every core, with the result that one core would have had.
//!
//! Workers run ahead on the caps that are known so far. When a step lowers them, all later steps
//! are taken again; and a failure counts only once every step before it has passed.

use std::collections::BTreeMap;
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use super::bench::{Bench, Failure, Outcome};
use super::caps::Caps;
use super::plan::Step;
use super::{Event, Observer, Tally};
use crate::error::{Error, Fault, Result};
use crate::exec::Cancel;
use crate::judging::Worker;

const PROGRESS_INTERVAL: Duration = Duration::from_millis(100);

struct Search<'a> {
    bench: &'a Bench<'a>,
    cancel: &'a Cancel,
    started: Instant,
    time: Duration,
    time_is_up: Cancel,
    ledger: Mutex<Ledger>,
    /// Tells of a finished worker, or of steps that are to be taken again.
    changed: Condvar,
}

struct Ledger {
    next: u64,
    /// All steps before this one are in the tally.
    counted: u64,
    climb_step: u64,
    /// The caps from each step on, in order. The first are for step 0.
    caps: Vec<(u64, Caps)>,
    running: Vec<(u64, Cancel)>,
    /// Done, but behind a step that is not.
    waiting: BTreeMap<u64, Vec<Outcome>>,
    /// The earliest so far.
    ending: Option<(u64, Result<Failure>)>,
    /// A failure whose step was taken back. It stands if the search ends without another.
    overtaken: Option<Failure>,
    tally: Tally,
    working: usize,
}

struct Assignment {
    number: u64,
    step: Step,
    caps: Caps,
    cancel: Cancel,
}

/// Adds to `tally`, and gives the earliest failure. Ctrl-C only ends the search early.
pub fn search(
    bench: &Bench,
    workers: &mut [Worker],
    time: Duration,
    tally: &mut Tally,
    observer: Observer,
) -> Result<Option<Failure>> {
    let cancel = workers[0].cancel.clone();
    let search = Search {
        bench,
        cancel: &cancel,
        started: Instant::now(),
        time,
        time_is_up: cancel.child(),
        ledger: Mutex::new(Ledger {
            next: 0,
            counted: 0,
            climb_step: bench.climb_step(),
            caps: vec![(0, Caps::default())],
            running: Vec::new(),
            waiting: BTreeMap::new(),
            ending: None,
            overtaken: None,
            tally: tally.clone(),
            working: workers.len(),
        }),
        changed: Condvar::new(),
    };
    thread::scope(|scope| {
        for worker in workers {
            scope.spawn(|| search.work(worker));
        }
        search.watch(observer);
    });
    let mut ledger = search.ledger();
    // After Ctrl-C there may be gaps.
    let done = std::mem::take(&mut ledger.waiting).into_values().flatten();
    done.for_each(|outcome| ledger.tally.add(&outcome));
    let is_whole = search
        .last_step(&ledger)
        .is_some_and(|last| ledger.counted >= last);
    *tally = ledger.tally.clone();
    tally.is_exhaustive = is_whole && ledger.ending.is_none();
    tally.time += search.started.elapsed();
    let ending = ledger.ending.take().map(|(_, ending)| ending);
    Ok(ending.transpose()?.or(ledger.overtaken.take()))
}

impl Search<'_> {
    fn ledger(&self) -> MutexGuard<'_, Ledger> {
        self.ledger.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn wait<'l>(&self, ledger: MutexGuard<'l, Ledger>) -> MutexGuard<'l, Ledger> {
        let waited = self.changed.wait_timeout(ledger, PROGRESS_INTERVAL);
        waited.unwrap_or_else(PoisonError::into_inner).0
    }

    /// Reports progress and minds the clock, until the workers are done.
    fn watch(&self, observer: Observer) {
        let mut ledger = self.ledger();
        while ledger.working > 0 {
            let mut tally = ledger.tally.clone();
            ledger
                .waiting
                .values()
                .flatten()
                .for_each(|it| tally.add(it));
            tally.time += self.started.elapsed();
            if self.started.elapsed() >= self.time {
                self.time_is_up.cancel();
            } else if self.started.elapsed() >= self.time * 2 / 5 {
                // A slow search might never reach the climb's own step.
                ledger.climb_step = ledger.climb_step.min(Step::free_from(ledger.next));
            }
            drop(ledger);
            observer(Event::Searching(&tally));
            ledger = self.ledger();
            if ledger.working > 0 {
                ledger = self.wait(ledger);
            }
        }
    }

    fn work(&self, worker: &mut Worker) {
        while let Some(job) = self.assign() {
            worker.cancel = job.cancel.clone();
            let taken = (self.bench).take(worker, job.step, &job.caps, &self.time_is_up);
            self.record(&job, taken);
        }
        worker.cancel = self.cancel.clone();
        self.ledger().working -= 1;
        self.changed.notify_all();
    }

    /// The step before which every input has been tried, if there is one.
    fn last_step(&self, ledger: &Ledger) -> Option<u64> {
        let inputs = self.bench.source.exhausted_after();
        inputs
            .filter(|_| ledger.caps.len() == 1)
            .map(Step::number_of)
    }

    fn assign(&self) -> Option<Assignment> {
        let mut ledger = self.ledger();
        loop {
            if self.cancel.is_set() || self.started.elapsed() >= self.time {
                return None;
            }
            let is_over = ledger.ending.is_some()
                || (self.last_step(&ledger)).is_some_and(|last| ledger.next >= last);
            match is_over {
                false => break,
                true if ledger.running.is_empty() => return None,
                // A step under way may yet send the search back.
                true => ledger = self.wait(ledger),
            }
        }
        let (number, cancel) = (ledger.next, self.cancel.child());
        ledger.next += 1;
        ledger.running.push((number, cancel.clone()));
        Some(Assignment {
            number,
            step: match number == ledger.climb_step {
                true => Step::Climb,
                false => Step::at(number),
            },
            caps: ledger.caps[ledger.caps.len() - 1].1.clone(),
            cancel,
        })
    }

    fn record(&self, job: &Assignment, taken: Result<Vec<Outcome>>) {
        let mut ledger = self.ledger();
        let is_interrupted = |error: &Error| error.fault == Fault::Interrupted;
        if job.cancel.is_set() || taken.as_ref().is_err_and(is_interrupted) {
            return;
        }
        ledger.running.retain(|(number, _)| *number != job.number);
        let (mut outcomes, error) = match taken {
            Ok(outcomes) => (outcomes, None),
            Err(error) => (Vec::new(), Some(Err(error))),
        };
        let failure = outcomes.last_mut().and_then(|last| last.failure.take());
        if let Some(ending) = error.or(failure.map(Ok)) {
            self.forget_after(&mut ledger, job.number);
            ledger.ending = Some((job.number, ending));
        } else if let Some(caps) = outcomes.last().and_then(|last| lowered(&job.caps, last)) {
            self.forget_after(&mut ledger, job.number);
            ledger.caps.push((job.number + 1, caps));
        }
        ledger.waiting.insert(job.number, outcomes);
        ledger.count_due();
        if ledger.running.is_empty() && ledger.ending.is_some() {
            self.changed.notify_all();
        }
    }

    fn forget_after(&self, ledger: &mut Ledger, number: u64) {
        let void = ledger.running.extract_if(.., |(other, _)| *other > number);
        void.for_each(|(_, cancel)| cancel.cancel());
        ledger.waiting.split_off(&(number + 1));
        ledger.caps.retain(|(from, _)| *from <= number);
        if let Some((_, Ok(failure))) = ledger.ending.take() {
            ledger.overtaken = Some(failure);
        }
        ledger.next = number + 1;
        self.changed.notify_all();
    }
}

impl Ledger {
    fn count_due(&mut self) {
        while let Some(outcomes) = self.waiting.remove(&self.counted) {
            outcomes.iter().for_each(|outcome| self.tally.add(outcome));
            self.counted += 1;
        }
    }
}

/// The caps after `outcome`, if it changes them.
fn lowered(caps: &Caps, outcome: &Outcome) -> Option<Caps> {
    let lower = match outcome {
        _ if outcome.overwhelms_reference => caps.below(outcome.scale),
        _ if outcome.has_too_many_records => caps.with_fewer_records(outcome.scale),
        _ => return None,
    };
    (lower != *caps).then_some(lower)
}
