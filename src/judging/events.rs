//! What judging tells its caller: reports, and the events that carry them.

use std::borrow::Cow;
use std::collections::HashSet;
use std::path::{Path, PathBuf};

use super::explain::{Defect, FailureDetails, OnPypy};
use super::run::{Caveat, Judgement, Usage};
use super::score::Score;
use super::validity::Violation;
use crate::check::score::CaseScore;
use crate::error::{Error, Fault, Result};
use crate::verdict::Verdict;
use crate::workspace::{Case, Problem};

#[derive(Debug, Clone)]
pub struct CaseReport {
    pub name: String,
    pub verdict: Verdict,
    /// One line; empty for a plain AC.
    pub message: String,
    pub usage: Usage,
    /// The score in an optimisation problem; or the share that a checker gave it.
    pub score: Option<f64>,
    /// Of a case that passed, if that was asked for.
    pub stderr: String,
    /// Only the first few failures have them.
    pub details: Option<Box<FailureDetails>>,
    /// Why its input is invalid. Only the first few failures are checked.
    pub violation: Option<Box<Violation>>,
    pub caveat: Option<Caveat>,
}

impl CaseReport {
    pub(super) fn new(name: &str, judgement: Judgement, usage: Usage) -> Self {
        Self {
            name: name.to_owned(),
            verdict: judgement.verdict,
            message: judgement.message,
            usage,
            score: (judgement.score).map(|(CaseScore::Share(it) | CaseScore::Points(it))| it),
            stderr: String::new(),
            details: None,
            violation: None,
            caveat: judgement.caveat,
        }
    }

    /// Whether it speaks against sending the solution.
    pub fn blocks_submission(&self) -> bool {
        match self.caveat {
            None => self.verdict != Verdict::Accepted,
            Some(Caveat::StaleAnswer(_)) => self.verdict.is_rejection(),
            Some(_) => false,
        }
    }
}

#[derive(Debug, Clone)]
pub struct ProblemReport {
    pub id: String,
    pub solution: Option<PathBuf>,
    pub verdict: Verdict,
    pub cases: Vec<CaseReport>,
    /// How many cases were left out after a failure.
    pub not_run: usize,
    /// Where the problem has scores.
    pub score: Option<Score>,
    pub compile_error: Option<String>,
    /// The compiler's warnings that point at a bug. After a pass, only new ones of undefined behaviour.
    pub warnings: Vec<String>,
    /// After a TLE of CPython.
    pub on_pypy: Option<OnPypy>,
    /// In an optimisation problem: the text that was built, with its modules and libraries.
    pub packed: Option<Vec<u8>>,
    /// The times are those of a quick build.
    pub is_quick: bool,
    /// Why the problem could not be judged.
    pub error: Option<Error>,
}

impl ProblemReport {
    pub(super) fn new(id: &str, solution: Option<&Path>, verdict: Verdict) -> Self {
        Self {
            id: id.to_owned(),
            solution: solution.map(Path::to_owned),
            verdict,
            cases: Vec::new(),
            not_run: 0,
            score: None,
            compile_error: None,
            warnings: Vec::new(),
            on_pypy: None,
            packed: None,
            is_quick: false,
            error: None,
        }
    }

    /// Turns an error into a verdict, so that other problems can still be judged.
    pub fn from_error(id: &str, solution: Option<&Path>, error: Error) -> Result<Self> {
        let verdict = match error.fault {
            Fault::Input => Verdict::NoAnswer,
            Fault::System => Verdict::Failed,
            Fault::Interrupted => return Err(error),
        };
        Ok(Self { error: Some(error), ..Self::new(id, solution, verdict) })
    }

    /// Those of `cases` that have a report, so that the two lists pair up.
    pub(super) fn judged_among<'c>(&self, cases: &'c [Case]) -> Cow<'c, [Case]> {
        if self.not_run == 0 {
            return cases.into();
        }
        let judged: HashSet<_> = self.cases.iter().map(|case| &case.name).collect();
        let cases = cases.iter().filter(|case| judged.contains(&case.name));
        cases.cloned().collect()
    }

    /// Whether every case passed, or failed in a way that may be no fault of the solution.
    pub fn allows_submission(&self) -> bool {
        let is_judged = !self.cases.is_empty() && self.not_run == 0;
        is_judged && !self.cases.iter().any(CaseReport::blocks_submission)
    }

    /// The case that decided the verdict.
    pub fn decisive_case(&self) -> Option<&CaseReport> {
        self.cases.iter().find(|case| case.verdict == self.verdict)
    }
}

/// In this order, for each problem.
#[derive(Clone, Copy)]
pub enum Event<'a> {
    Started {
        problem: &'a Problem,
        solution: &'a Path,
        cases: &'a [Case],
    },
    /// In the order of the cases, however many run at once.
    Case(&'a CaseReport),
    /// Before a failure, while the record that causes it is looked for.
    FindingRecord(&'a CaseReport),
    /// After the last case, for each case that has details.
    Failure(&'a CaseReport, &'a FailureDetails),
    Finished(&'a ProblemReport),
    /// For a failed case whose input is invalid.
    Invalid(&'a Problem, &'a CaseReport, &'a Violation),
    /// For a failed case that has a doubted answer or input.
    Caveat(&'a Problem, &'a CaseReport, &'a Case),
    /// This comes last because it needs another build, and the verdict should not wait for that.
    Defect(&'a CaseReport, &'a Defect),
    OnPypy(OnPypy),
}

pub type Observer<'a> = &'a mut (dyn FnMut(Event) + Send);
