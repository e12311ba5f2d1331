//! Trying small inputs until the time is up: fresh ones, then edits, then reversed ones.

use std::collections::HashSet;
use std::time::Instant;

use super::pool::Pool;
use super::trial::{Trial, Trials};
use crate::error::Result;
use crate::format::Format;
use crate::judging::Worker;
use crate::search::inputs::{Literals, Source};
use crate::search::strategies::OutputKind;

const FRESH_INPUTS: usize = 160;
const LEAST_INPUTS: usize = 12;
const ROUNDS_OF_EDITS: usize = 3;
const EDITS_A_ROUND: usize = 40;
/// So many inputs are reversed at a time, until the order is seen to matter.
const REVERSED_A_ROUND: usize = 24;

pub struct Explorer<'a> {
    pub trials: Trials<'a>,
    pub workers: &'a mut [Worker],
    pub pool: Pool<'a>,
    pub literals: &'a Literals,
    pub deadline: Instant,
    /// The fresh inputs that the time did not suffice for.
    pub untried: Vec<Vec<u8>>,
}

impl Explorer<'_> {
    /// Two in three fresh inputs come from `like_samples`, if there is such a source.
    pub fn explore(
        &mut self,
        smallest: &[u8],
        like_samples: Option<&Source>,
        cases: &[Trial],
    ) -> Result<Vec<Trial>> {
        let source = &self.trials.tester.source;
        let mut inputs = Vec::from_iter(self.pool.admit(smallest.to_vec()));
        // A generator program is started for each input, so it may take all the time.
        let halfway = Instant::now() + self.deadline.saturating_duration_since(Instant::now()) / 2;
        for turn in
            (0..FRESH_INPUTS).take_while(|&turn| turn < LEAST_INPUTS || Instant::now() < halfway)
        {
            let source = like_samples.filter(|_| turn % 3 > 0).unwrap_or(source);
            inputs.extend(self.pool.fresh(source, &mut self.workers[0], turn)?);
        }
        let mut tried = self.run(&inputs)?;
        inputs.retain(|input| tried.iter().all(|it| it.input != *input));
        self.untried = inputs;
        let Some(table) = source.table() else { return Ok(tried) };
        for _ in 0..ROUNDS_OF_EDITS {
            let parents = firsts(cases.iter().chain(&tried), self.literals);
            let edits = (0..EDITS_A_ROUND).filter_map(|_| self.pool.edited(table.format, &parents));
            let edits = Vec::from_iter(edits);
            tried.extend(self.run(&edits)?);
        }
        self.reverse(table.format, &mut tried)?;
        Ok(tried)
    }

    fn run(&mut self, inputs: &[Vec<u8>]) -> Result<Vec<Trial>> {
        self.trials.run_all(self.workers, inputs, Some(self.deadline))
    }

    /// Marks the trials whose output changes with the order, if fewer than a quarter do.
    fn reverse(&mut self, format: &Format, tried: &mut [Trial]) -> Result<()> {
        let passed = tried.iter().enumerate().filter(|(_, it)| it.failure.is_none());
        let reversed = passed.filter_map(|(at, it)| Some((at, format.reversed(&it.input)?)));
        let (mut changed, mut count) = (Vec::new(), 0);
        for round in Vec::from_iter(reversed).chunks(REVERSED_A_ROUND) {
            for other in self.run(&Vec::from_iter(round.iter().map(|it| it.1.clone())))? {
                let own = round.iter().find(|it| it.1 == other.input).map(|it| it.0);
                changed.extend(own.filter(|&at| tried[at].output != other.output));
                count += 1;
            }
            if 4 * changed.len() >= count {
                return Ok(());
            }
        }
        changed.into_iter().for_each(|at| tried[at].depends_on_order = true);
        Ok(())
    }
}

/// The inputs that were the first to take a step, or to give a kind of output.
fn firsts<'t>(trials: impl Iterator<Item = &'t Trial>, literals: &Literals) -> Vec<&'t [u8]> {
    let (mut steps, mut kinds) = (HashSet::new(), HashSet::new());
    let is_first = |trial: &&Trial| {
        let known = steps.len();
        steps.extend(trial.steps.iter().copied());
        kinds.insert(OutputKind::of(&trial.output, literals)) || steps.len() > known
    };
    trials.filter(is_first).map(|it| &it.input[..]).collect()
}
