//! The line that answers "submit?" once the cases pass: what was checked, and what was not.

use std::time::Duration;

use super::KEYS;
use crate::judging::{Caveat, ProblemReport};
use crate::report::Screen;
use crate::report::run::CLOSE_TO_LIMIT;
use crate::report::stress::{coverage, many};
use crate::report::style::{BOLD, DIM, GOOD, WARY, paint, tag};
use crate::report::terminal::{self, say};
use crate::search::{Report, Tally};
use crate::text::count;
use crate::units::{Size, show_time};
use crate::verdict::Verdict;
use crate::workspace::Problem;

/// Most failures show within this time, so no answer is given before it.
const FIRST_ANSWER: Duration = Duration::from_millis(500);
const ONLY_LIMITS: &str = "the inputs have no answers";

pub struct Readiness<'a> {
    problem: &'a Problem,
    cases: usize,
    slowest: Duration,
    most_memory: Size,
    /// What the cases leave open.
    gaps: Vec<String>,
    pub has_suspect: bool,
}

impl<'a> Readiness<'a> {
    /// `is_selection` if `--case` chose the cases.
    pub fn new(problem: &'a Problem, report: &ProblemReport, is_selection: bool) -> Self {
        let open = Vec::from_iter(report.cases.iter().filter(|it| it.verdict != Verdict::Accepted));
        let gap = open.first().map(|case| {
            let what = match case.caveat {
                Some(Caveat::OtherOutput) => "another output, which may be right too",
                Some(Caveat::OtherQuestion) => "another dialogue, and there is no interactor",
                _ => "a verdict that may be no fault of yours",
            };
            format!("{} got {what}", count(open.len(), "case"))
        });
        Self {
            problem,
            cases: report.cases.len() - open.len(),
            slowest: report.cases.iter().map(|it| it.usage.measured.cpu).max().unwrap_or_default(),
            most_memory: report
                .cases
                .iter()
                .map(|it| it.usage.measured.memory)
                .max()
                .unwrap_or_default(),
            gaps: gap
                .or(report.cases.is_empty().then(|| "it has no case".into()))
                .into_iter()
                .chain(is_selection.then(|| "only the cases of --case ran".into()))
                .collect(),
            has_suspect: false,
        }
    }

    fn line(&self, tally: &Tally, more_gaps: Vec<String>, is_early: bool) -> String {
        let (slowest, limit) = (self.slowest.max(tally.slowest), self.problem.time_limit);
        let memory = self.most_memory.max(tally.most_memory);
        let close = if slowest.div_duration_f64(limit) >= CLOSE_TO_LIMIT {
            Some("that is close to the limit".into())
        } else {
            let share = memory.0 as f64 / self.problem.memory_limit.0 as f64;
            (share >= CLOSE_TO_LIMIT).then(|| format!("{memory} is close to the memory limit"))
        };
        let is_close = close.is_some();
        let gaps = Vec::from_iter(close.into_iter().chain(self.gaps.clone()).chain(more_gaps));
        let (label, answer) = match &gaps[..] {
            _ if self.has_suspect => (tag(WARY, "?"), "look first"),
            _ if is_early => (tag(DIM, "…"), "wait"),
            [] => (tag(GOOD, "AC"), "yes"),
            _ if self.gaps.is_empty() && !is_close => (tag(WARY, "?"), "probably"),
            _ => (tag(WARY, "?"), "unsure"),
        };
        let cases = (self.cases > 0).then(|| count(self.cases, "case"));
        let inputs = (tally.runs > 0).then(|| many(tally.runs, "input"));
        let passed = Vec::from_iter(cases.into_iter().chain(inputs)).join(" and ");
        let passed = (!passed.is_empty())
            .then(|| format!("{passed} passed in {} / {}", show_time(slowest), show_time(limit)));
        let gaps = (!gaps.is_empty()).then(|| paint(WARY, gaps.join("; ")));
        let facts = Vec::from_iter(passed.into_iter().chain(gaps)).join(", but ");
        format!("{label}  {} {facts}", paint(BOLD, format_args!("submit? {answer}:")))
    }

    /// Under the line of the search that goes on.
    pub fn show_so_far(&self, tally: &Tally, spent: Duration) {
        let gaps = match tally.runs {
            0 => vec!["no other input is tried yet".into()],
            _ => coverage::gaps_of_tally(tally, ONLY_LIMITS),
        };
        terminal::show_below_activity(&[
            self.line(tally, gaps, spent < FIRST_ANSWER),
            paint(DIM, KEYS),
        ]);
    }

    pub fn conclude(&self, report: &Report, screen: &mut Screen) {
        say(self.line(&report.tally, coverage::gaps(report, ONLY_LIMITS), false));
        screen.keep([coverage::headline(report, self.problem)]);
        screen.keep(coverage::details(&report.tally, self.problem));
    }

    pub fn conclude_unsearched(&self, reason: &str) {
        say(self.line(
            &Tally::default(),
            vec![format!("no other input was tried: {reason}")],
            false,
        ));
    }
}
