//! Running the solution on many small inputs, with its coverage build if it has one.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::{Duration, Instant};
use std::{panic, thread};

use crate::compile::Mode;
use crate::error::Result;
use crate::judging::coverage::{Coverage, Step};
use crate::judging::{Crash, ExactBuild, Judgement, Worker};
use crate::search::oracle::Tester;
use crate::units::Size;
use crate::workspace::Content;

const KEPT_OUTPUT: Size = Size::kib(4);

/// One input, and what the solution did with it.
pub struct Trial {
    pub input: Vec<u8>,
    pub output: Vec<u8>,
    /// A crash, a broken limit, or an output that `[output]` or the checker rejects.
    pub failure: Option<Judgement>,
    pub steps: Vec<Step>,
    pub time: Duration,
    /// Set later, if the reversed input gives another output.
    pub depends_on_order: bool,
}

#[derive(Clone, Copy)]
pub struct Trials<'a> {
    pub tester: &'a Tester<'a>,
    pub exact: &'a ExactBuild<'a>,
    /// Runs in the place of the solution.
    pub coverage: Option<&'a Coverage>,
    /// The most that one run gets.
    pub time: Duration,
}

impl Trials<'_> {
    /// `None` if the validator rejects the input.
    fn run(&self, worker: &mut Worker, input: &[u8]) -> Result<Option<Trial>> {
        let (tester, content) = (self.tester, Content::from(input.to_vec()));
        if tester.rejection(worker, &content)?.is_some() {
            return Ok(None);
        }
        let case = tester.case(&content, None);
        let mut limits = tester.limits(&case)?;
        limits.cpu = limits.cpu.min(self.time);
        let program = self.coverage.map_or(&tester.solution, Coverage::program);
        let mut run = worker.run_case(&tester.jury, program, &case, limits)?;
        // A quick build gets less stack than the judge gives.
        let crash = run.judgement.crash.as_deref();
        if program.mode == Mode::Quick && crash.is_some_and(Crash::overflowed_stack) {
            run = worker.run_case(&tester.jury, self.exact.get()?, &case, limits)?;
        }
        Ok(Some(Trial {
            input: input.to_vec(),
            output: run.output.map_or(Ok(Vec::new()), |it| it.read(KEPT_OUTPUT))?,
            steps: Coverage::steps(&run.stderr),
            time: run.usage.measured.cpu,
            depends_on_order: false,
            failure: run.judgement.verdict.is_rejection().then_some(run.judgement),
        }))
    }

    /// In the order of `inputs`. None is begun after `deadline`.
    pub fn run_all(
        &self,
        workers: &mut [Worker],
        inputs: &[Vec<u8>],
        deadline: Option<Instant>,
    ) -> Result<Vec<Trial>> {
        let next = AtomicUsize::new(0);
        let work = |worker: &mut Worker| -> Result<Vec<(usize, Trial)>> {
            let mut trials = Vec::new();
            while deadline.is_none_or(|it| Instant::now() < it) {
                let number = next.fetch_add(1, Ordering::Relaxed);
                let Some(input) = inputs.get(number) else { break };
                trials.extend(self.run(worker, input)?.map(|trial| (number, trial)));
            }
            Ok(trials)
        };
        let shares: Result<Vec<_>> = thread::scope(|scope| {
            let threads = Vec::from_iter(workers.iter_mut().map(|it| scope.spawn(|| work(it))));
            threads
                .into_iter()
                .map(|it| it.join().unwrap_or_else(|it| panic::resume_unwind(it)))
                .collect()
        });
        let mut trials = Vec::from_iter(shares?.into_iter().flatten());
        trials.sort_by_key(|it| it.0);
        Ok(trials.into_iter().map(|it| it.1).collect())
    }
}
