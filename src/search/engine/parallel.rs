//! The workers' loop: take the next step, play its turn, record the outcomes.

use std::sync::atomic::Ordering;
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use super::progress::Progress;
use super::schedule::Schedule;
use crate::error::{Error, Fault, Result};
use crate::exec::Cancel;
use crate::judging::Worker;
use crate::search::inputs::within_step;
use crate::search::oracle::{Culprit, Finding, Outcome};
use crate::search::strategies::{Context, Knowledge, Strategy, Turn};
use crate::search::tally::Tally;

const PROGRESS_INTERVAL: Duration = Duration::from_millis(100);
/// The search ends early if this many inputs were skipped, and not one ran.
const MOST_SKIPS_WITHOUT_A_RUN: u64 = 60;

/// One step in so many gets its own `PYTHONHASHSEED`. It cannot be warm, so it costs ten others.
const STEPS_A_HASH_SEED: u64 = 23;

/// A search that can be paused and resumed.
pub struct Engine<'a> {
    pub context: Context<'a>,
    progress: Mutex<Progress>,
    /// Tells of a finished worker, or of steps that are to be taken again.
    changed: Condvar,
}

/// One stretch of running.
struct Slice<'a> {
    engine: &'a Engine<'a>,
    cancel: Cancel,
    /// When the search would have started, had it never been paused.
    origin: Instant,
    end: Instant,
}

struct Assignment {
    step: u64,
    turn: Option<(Strategy, u64)>,
    knowledge: Arc<Knowledge>,
    cancel: Cancel,
}

impl<'a> Engine<'a> {
    pub fn new(
        context: Context<'a>,
        schedule: Schedule,
        knowledge: Knowledge,
        tally: Tally,
    ) -> Self {
        let is_few = context.tester.source.input_count().is_some();
        Self {
            context,
            progress: Mutex::new(Progress::new(schedule, knowledge, tally, is_few)),
            changed: Condvar::new(),
        }
    }

    /// For an input that was tried before the first step.
    pub fn count(&self, outcome: &Outcome) {
        self.progress().count(outcome);
    }

    /// Takes steps for `length`, of a search that has spent `spent` of its time. Gives the earliest
    /// failure and its step. A cancel only ends it early.
    pub fn run(
        &self,
        workers: &mut [Worker],
        (spent, length): (Duration, Duration),
        show: &mut dyn FnMut(&Tally, Duration),
    ) -> Result<Option<(u64, Box<Finding>)>> {
        let now = Instant::now();
        let slice = Slice {
            engine: self,
            cancel: workers[0].cancel.clone(),
            origin: now.checked_sub(spent).unwrap_or(now),
            end: now + length,
        };
        let working = Mutex::new(workers.len());
        thread::scope(|scope| {
            for worker in workers {
                scope.spawn(|| {
                    slice.work(worker);
                    // Under the lock, so that the notice cannot come before the wait.
                    let _progress = self.progress();
                    *lock(&working) -= 1;
                    self.changed.notify_all();
                });
            }
            let mut progress = self.progress();
            while *lock(&working) > 0 {
                let mut tally = progress.tally.clone();
                tally.runs += progress.waiting_runs();
                drop(progress);
                show(&tally, slice.origin.elapsed());
                progress = self.progress();
                if *lock(&working) > 0 {
                    progress = self.wait(progress);
                }
            }
        });
        let mut progress = self.progress();
        match progress.ending.take() {
            Some((step, ending)) => Ok(Some((step, ending?))),
            None => Ok((progress.overtaken.take()).map(|finding| (progress.next, finding))),
        }
    }

    /// Whether there is no further step to take.
    pub fn is_done(&self) -> bool {
        self.is_over(&self.progress())
    }

    /// Whether this step was for a large input, and came among the first small ones.
    pub fn is_early_and_large(&self, step: u64) -> bool {
        self.progress().schedule.is_early_and_large(step)
    }

    pub fn tally(&self) -> Tally {
        let mut progress = self.progress();
        progress.count_waiting();
        let end = self.inputs(&progress).and_then(|it| progress.schedule.end(Some(it)));
        let is_whole = end.is_some_and(|end| progress.counted >= end);
        let tally = &progress.tally;
        let invalid = tally.skipped_by(Culprit::Validator);
        let runs = tally.runs + tally.set_aside + invalid.map_or(0, |it| it.count);
        Tally {
            is_exhaustive: is_whole && Some(runs) >= self.inputs(&progress),
            ..progress.tally.clone()
        }
    }

    /// How many inputs there are, while the search can still try them all.
    fn inputs(&self, progress: &Progress) -> Option<u64> {
        let count = self.context.tester.source.input_count();
        count.filter(|_| progress.knowledge().is_uncapped())
    }

    fn is_over(&self, progress: &Progress) -> bool {
        let (tally, inputs) = (&progress.tally, self.inputs(progress));
        let is_broken = tally.runs == 0 && tally.skipped_by(Culprit::Validator).is_none();
        let is_hopeless = is_broken && tally.skipped_count() >= MOST_SKIPS_WITHOUT_A_RUN;
        let end = progress.schedule.end(inputs);
        progress.ending.is_some() || is_hopeless || end.is_some_and(|end| progress.next >= end)
    }

    fn progress(&self) -> MutexGuard<'_, Progress> {
        lock(&self.progress)
    }

    fn wait<'p>(&self, progress: MutexGuard<'p, Progress>) -> MutexGuard<'p, Progress> {
        let waited = self.changed.wait_timeout(progress, PROGRESS_INTERVAL);
        waited.unwrap_or_else(PoisonError::into_inner).0
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Slice<'_> {
    fn work(&self, worker: &mut Worker) {
        let context = &self.engine.context;
        while let Some(job) = self.assign() {
            worker.cancel = job.cancel.clone();
            // All forks of one interpreter share its hash seed, so only a new interpreter has another.
            let usual_seed = context.tester.hash_seed;
            let has_own_seed =
                usual_seed.is_some() && job.step % STEPS_A_HASH_SEED == STEPS_A_HASH_SEED - 1;
            worker.hash_seed = usual_seed
                .map(|seed| if has_own_seed { seed.wrapping_add(job.step as u32) } else { seed });
            let play = |worker: &mut Worker| {
                let deadline = self.origin + context.time;
                let mut turn = Turn {
                    context,
                    knowledge: &job.knowledge,
                    worker,
                    deadline,
                    outcomes: Vec::new(),
                };
                let play = |(strategy, number): (Strategy, u64)| strategy.play(&mut turn, number);
                let played = within_step(&job.cancel, deadline, || job.turn.map_or(Ok(()), play));
                self.record(&job, turn.outcomes, played.err());
            };
            if has_own_seed { worker.ordinarily(play) } else { play(worker) }
        }
        worker.cancel = self.cancel.clone();
    }

    fn assign(&self) -> Option<Assignment> {
        let engine = self.engine;
        let mut progress = engine.progress();
        loop {
            let is_late =
                Instant::now() >= self.end && !progress.schedule.owes_largest(progress.next);
            if self.cancel.is_set() || is_late {
                return None;
            }
            match engine.is_over(&progress) {
                false => break,
                true if progress.running.is_empty() => return None,
                // A step under way may yet send the search back.
                true => progress = engine.wait(progress),
            }
        }
        let (step, cancel) = (progress.next, self.cancel.child());
        progress.next += 1;
        progress.running.push((step, cancel.clone()));
        let spent = self.origin.elapsed().div_duration_f64(engine.context.time);
        let turn = progress.schedule.take(step, spent);
        // Where every input will be tried, edits and climbs can only repeat one.
        let is_needed = |turn: &(Strategy, u64)| {
            engine.inputs(&progress).is_none()
                || matches!(turn.0, Strategy::Generated | Strategy::Largest)
        };
        Some(Assignment {
            step,
            turn: turn.filter(is_needed),
            knowledge: progress.knowledge().clone(),
            cancel,
        })
    }

    fn record(&self, job: &Assignment, mut outcomes: Vec<Outcome>, error: Option<Error>) {
        let engine = self.engine;
        let finding = outcomes.last_mut().and_then(|last| last.finding.take());
        let learnt = job.knowledge.after(&outcomes, engine.context.literals);
        let is_interrupted = (error.as_ref()).is_some_and(|it| it.fault == Fault::Interrupted);
        let mut progress = engine.progress();
        if job.cancel.is_set() || is_interrupted {
            return;
        }
        let ending = error.map(Err).or(finding.map(Ok));
        let is_news = ending.is_some() || learnt.is_some();
        progress.record(job.step, outcomes, ending, learnt);
        let reached = &progress.tally.reached;
        if !reached.is_empty() && reached.iter().all(|it| it.compared >= Some(it.bound)) {
            let tester = engine.context.tester;
            tester.is_at_bounds.store(true, Ordering::Relaxed);
        }
        if is_news || progress.running.is_empty() && engine.is_over(&progress) {
            engine.changed.notify_all();
        }
    }
}
