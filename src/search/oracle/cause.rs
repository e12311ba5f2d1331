//! The causes of suspects, by which a search knows a failure that it has shown before.

use std::collections::HashSet;
use std::sync::{Arc, Mutex, PoisonError};

use crate::judging::Judgement;
use crate::units::Size;
use crate::verdict::Verdict;

/// A failure on an input up to this size comes from what it holds, and not from its size.
pub const SMALL_INPUT: Size = Size::kib(4);

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum SuspectKind {
    /// The solution crashes or breaks a limit, but a doubt of `[input]` may rule the input out.
    Doubt,
    /// A checked build stops for an overflow or for undefined behaviour.
    Overflow,
    /// A record's answer changes when it runs alone.
    Leak,
    /// The output breaks an `[output]` table that has doubts.
    Output,
    /// An earlier version of the solution gives another output.
    EarlierSave,
    /// Another run or another build gives another output.
    Unstable,
}

impl SuspectKind {
    pub fn name(self) -> &'static str {
        match self {
            Self::Doubt => "doubt",
            Self::Overflow => "overflow",
            Self::Leak => "leak",
            Self::Output => "output",
            Self::EarlierSave => "earlier-save",
            Self::Unstable => "unstable",
        }
    }
}

/// Failures that agree in all of this are taken for one.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Cause {
    pub kind: SuspectKind,
    pub verdict: Verdict,
    pub crash: Option<CrashSite>,
    pub is_large: bool,
    /// The input has every trait of the samples.
    pub is_like_samples: bool,
}

/// What tells one crash from another.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct CrashSite {
    /// The signal or the exit code, in words.
    ending: String,
    line: Option<usize>,
}

impl CrashSite {
    pub fn of(judgement: &Judgement) -> Option<Self> {
        let crash = judgement.crash.as_deref()?;
        // A recursion may run out of stack at any of its lines.
        let place =
            crash.own_place.as_ref().or(crash.place.as_ref()).filter(|_| !crash.lacks_memory());
        let ending = judgement.message.split(':').next().filter(|_| place.is_none());
        Some(Self { ending: ending.unwrap_or("").to_owned(), line: place.map(|it| it.line) })
    }
}

/// The causes that have had their suspect, or that the user has dismissed. Clones share them.
#[derive(Debug, Clone, Default)]
pub struct KnownCauses(Arc<Mutex<HashSet<Cause>>>);

impl KnownCauses {
    pub fn add(&self, cause: Cause) {
        let mut known = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        // The failure on a likely input covers those on unlikely ones, but not the other way round.
        known.extend([cause.clone(), Cause { is_like_samples: false, ..cause }]);
    }

    pub fn has(&self, cause: &Cause) -> bool {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).contains(cause)
    }

    pub(super) fn has_hang(&self) -> bool {
        let known = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        known.iter().any(|cause| cause.verdict == Verdict::TimeLimit && !cause.is_large)
    }
}
