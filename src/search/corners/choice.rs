//! Choosing inputs one by one, each for the signals that have been seen least.

use std::collections::HashMap;

use super::signal::Signal;

/// Each input that has shown a signal multiplies its weight by this.
const DECAY: f64 = 0.3;
/// A case counts as so much of a chosen input. More of them pass, so each says less.
const WORTH_OF_A_CASE: f64 = 0.5;
/// For an input that lacks a trait of the samples, and so may be invalid.
const PENALTY_IF_UNLIKE: f64 = 3.0;
/// For an output that is too long to check. It leaves such an input for last, unless that fails.
const PENALTY_IF_LONG: f64 = 20.0;
/// In bytes, among inputs that show as much.
const BEST_LENGTH: f64 = 18.0;
const NO_REASON: &str = "it is unlike the inputs before it";

pub struct Entry<'a> {
    pub input: &'a [u8],
    pub signals: Vec<Signal>,
    pub is_like_samples: bool,
    pub is_checkable: bool,
}

/// How often each signal has been seen.
#[derive(Default)]
pub struct Seen(HashMap<Signal, f64>);

impl Seen {
    pub fn in_cases(cases: impl Iterator<Item = Vec<Signal>>) -> Self {
        let mut seen = Self::default();
        cases.for_each(|signals| seen.add(&signals, WORTH_OF_A_CASE));
        seen
    }

    fn add(&mut self, signals: &[Signal], worth: f64) {
        signals.iter().for_each(|it| *self.0.entry(it.clone()).or_default() += worth);
    }

    fn score(&self, entry: &Entry) -> f64 {
        let gain = |it: &Signal| it.weight() * DECAY.powf(self.0.get(it).copied().unwrap_or(0.0));
        // A longer input has more room for a bug, but takes longer to check.
        let length = -(entry.input.len() as f64 / BEST_LENGTH).ln().abs();
        let penalty = if entry.is_like_samples { 0.0 } else { PENALTY_IF_UNLIKE }
            + if entry.is_checkable { 0.0 } else { PENALTY_IF_LONG };
        entry.signals.iter().map(gain).sum::<f64>() + length - penalty
    }

    /// Takes the best of `entries`, and says why.
    pub fn take_best<'a>(&mut self, entries: &mut Vec<Entry<'a>>) -> Option<(&'a [u8], String)> {
        let scores = entries.iter().map(|it| self.score(it)).enumerate().rev();
        let best = entries.remove(scores.max_by(|a, b| a.1.total_cmp(&b.1))?.0);
        let mut new = best.signals.iter().filter(|it| !self.0.contains_key(it));
        let why = new.find_map(Signal::reason).unwrap_or(NO_REASON.into());
        self.add(&best.signals, 1.0);
        Some((best.input, why))
    }
}
