//! How much a search has tried, and at what sizes.

use std::time::Duration;

use super::bench::Outcome;
use crate::units::Size;

#[derive(Debug, Clone, Default)]
pub struct Tally {
    pub runs: u64,
    pub records: u64,
    pub time: Duration,
    /// Of the inputs whose output was judged.
    pub compared: Reach,
    /// Of those that only had to stay within the limits.
    pub alone: Reach,
    pub slowest: Duration,
    /// Every input that the format allows was tried.
    pub is_exhaustive: bool,
}

/// The greatest of each, over some inputs.
#[derive(Debug, Clone, Copy, Default)]
pub struct Reach {
    pub runs: u64,
    pub size: Size,
    pub records: usize,
    /// The limits that the inputs were made under, as a [`Scale`](crate::format::Scale) has them.
    pub length: u64,
    pub value: u128,
}

impl Tally {
    pub(super) fn add(&mut self, outcome: &Outcome) {
        self.runs += 1;
        self.records += outcome.scale.records as u64;
        if !outcome.has_too_many_records {
            self.slowest = self.slowest.max(outcome.times.1);
        }
        let reach = match outcome.is_compared {
            true => &mut self.compared,
            false => &mut self.alone,
        };
        reach.runs += 1;
        reach.size = reach.size.max(outcome.size);
        reach.records = reach.records.max(outcome.scale.records);
        reach.length = reach.length.max(outcome.scale.length);
        reach.value = reach.value.max(outcome.scale.value);
    }
}
