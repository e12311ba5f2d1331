//! One turn of a strategy: how it proposes an input, and learns the outcome.

use std::time::{Duration, Instant};

use fastrand::Rng;

use super::knowledge::Knowledge;
use crate::error::Result;
use crate::judging::Worker;
use crate::search::inputs::{Candidate, Literals, Made};
use crate::search::oracle::{Check, Culprit, Outcome, Tester, Wanted, examine};

/// What stays the same for all turns of a search.
pub struct Context<'a> {
    pub tester: &'a Tester<'a>,
    pub check: Check<'a>,
    pub literals: &'a Literals,
    /// For the whole search.
    pub time: Duration,
}

pub struct Turn<'a> {
    pub context: &'a Context<'a>,
    pub knowledge: &'a Knowledge,
    pub worker: &'a mut Worker,
    /// When the whole search is to end.
    pub deadline: Instant,
    pub outcomes: Vec<Outcome>,
}

/// How long the reference may take.
#[derive(Debug, Clone, Copy)]
pub enum ReferenceTime {
    /// The reference is not asked.
    None,
    /// If that is not enough, later inputs are smaller.
    Usual,
    /// Like `Usual`, but the solution is not run if the reference gives up.
    Needed,
    /// So much more than usual. Whatever comes of it, later inputs keep their size.
    Extra(Duration),
}

impl<'a> Turn<'a> {
    pub fn tester(&self) -> &'a Tester<'a> {
        self.context.tester
    }

    pub fn time_left(&self) -> Duration {
        self.deadline.saturating_duration_since(Instant::now())
    }

    /// `stream` keeps apart the strategies that have the same turn `number`.
    pub fn rng(&self, stream: u64, number: u64) -> Rng {
        let mix = |value| Rng::with_seed(value).u64(..);
        Rng::with_seed(mix(mix(self.tester().seed ^ stream << 56) ^ number))
    }

    /// Tries an input. `None` ends the turn: the solution failed, or the time is up.
    pub fn propose(
        &mut self,
        candidate: &Candidate,
        reference: ReferenceTime,
    ) -> Result<Option<&Outcome>> {
        let (tester, check) = (self.tester(), &self.context.check);
        let usual = tester.usual_reference_time(candidate);
        let time = match reference {
            ReferenceTime::None => None,
            ReferenceTime::Usual | ReferenceTime::Needed => Some(usual),
            ReferenceTime::Extra(extra) => Some(usual + extra.min(self.time_left())),
        };
        let wanted = match reference {
            ReferenceTime::Needed => Wanted::Compared,
            _ => Wanted::New,
        };
        let mut outcome = examine(tester, (check, wanted), self.worker, candidate, time)?;
        if !matches!(reference, ReferenceTime::Usual | ReferenceTime::Needed) {
            outcome.is_too_large_for_reference = false;
            outcome.has_too_many_records &= matches!(reference, ReferenceTime::None);
        }
        let goes_on = outcome.finding.is_none() && !self.time_left().is_zero();
        self.outcomes.push(outcome);
        Ok(self.outcomes.last().filter(|_| goes_on))
    }

    /// Like [`Turn::propose`], for what a generator program may have failed to make.
    pub fn propose_made(
        &mut self,
        made: Made,
        reference: ReferenceTime,
    ) -> Result<Option<&Outcome>> {
        match made {
            Ok(candidate) => self.propose(&candidate, reference),
            Err((call, error)) => {
                let mut nothing = Candidate::new(Vec::new(), call.scale(1));
                // The smallest failing call is the one to show.
                nothing.size.0 = call.size;
                let outcome = Outcome::new(&nothing).skipped(Culprit::Generator, &nothing, error);
                self.outcomes.push(outcome);
                Ok(None)
            }
        }
    }
}
