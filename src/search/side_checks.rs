//! The searches that take turns with the search for a verdict. Each can give only a suspect.

use std::thread;

use super::engine::Schedule;
use super::events::{Event, Notice, Observer};
use super::explain::Explainer;
use super::oracle::{
    Check, CheckedBuilds, EarlierSave, SuspectKind, Tester, are_records_independent,
    may_be_unstable,
};
use super::tally::Tally;
use crate::compile::{Builder, Mode};
use crate::error::Result;
use crate::judging::Worker;
use crate::workspace::Case;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum SideCheck {
    EarlierSave,
    CheckedBuild,
    Narrowing,
    Stability,
    Isolation,
}

impl SideCheck {
    pub const ALL: [Self; 5] =
        [Self::EarlierSave, Self::CheckedBuild, Self::Narrowing, Self::Stability, Self::Isolation];

    pub fn kind(self) -> SuspectKind {
        match self {
            Self::EarlierSave => SuspectKind::EarlierSave,
            Self::CheckedBuild | Self::Narrowing => SuspectKind::Overflow,
            Self::Stability => SuspectKind::Unstable,
            Self::Isolation => SuspectKind::Leak,
        }
    }

    /// Its time, as a multiple of that of the search for a verdict. Where outputs are compared,
    /// most bugs show in them, so the other checks get little.
    pub fn weight(self, explainer: &Explainer, tester: &Tester) -> f64 {
        let (solution, problem) = (&tester.solution, tester.problem());
        let has_one_output = !problem.is_interactive && problem.objective.is_none();
        let (applies, alone, compared) = match self {
            Self::EarlierSave => (
                has_one_output
                    && EarlierSave::may_exist(explainer.builder, tester, explainer.solution),
                1.5,
                0.0,
            ),
            Self::CheckedBuild => (solution.language.has_checks(), 0.9, 0.1),
            Self::Narrowing => (solution.language.has_narrowing_check(), 0.25, 0.0),
            Self::Stability => (has_one_output && may_be_unstable(solution), 0.2, 0.03),
            Self::Isolation => (tester.source.repeats(), 0.33, 0.0),
        };
        match (applies, tester.compares()) {
            (false, _) => 0.0,
            (true, false) => alone,
            (true, true) => compared,
        }
    }

    /// Where both are needed, makes the build for `Narrowing` while the checked one is made.
    pub fn build_together(sides: &[(Self, f64)], explainer: &Explainer, tester: &Tester) {
        if sides.iter().any(|it| it.0 == Self::Narrowing) {
            let (builder, solution) = (*explainer.builder, explainer.solution);
            let profile = &tester.problem().profile;
            let quiet = Builder { observer: &|_| {}, ..builder };
            thread::scope(|scope| {
                scope.spawn(|| drop(quiet.solution(solution, profile, Mode::Narrowing)));
                drop(builder.solution(solution, profile, Mode::Checked));
            });
        }
    }

    /// Builds what the check needs. `None` if it cannot be made, or if `tally` shows it needless.
    pub fn prepare<'a>(
        self,
        explainer: &Explainer<'a>,
        (tester, samples, tally): (&'a Tester<'a>, &[Case], &Tally),
        worker: &mut Worker,
        observer: Observer,
    ) -> Result<Option<(Check<'a>, Schedule)>> {
        let (builder, solution) = (explainer.builder, explainer.solution);
        let builds =
            |modes| CheckedBuilds::new(*builder, solution, &tester.jury.problem.profile, modes);
        let with_worst_cases = |builds| {
            (
                Check::CheckedBuild(Box::new(builds)),
                Schedule::with_worst_cases(tester.source.worst_case_count()),
            )
        };
        let small = |check| (check, Schedule::small_only());
        let language = &tester.solution.language;
        Ok(match self {
            Self::EarlierSave => {
                EarlierSave::find(builder, tester, worker, (solution, tally.slowest))?
                    .inspect(|_| observer(Event::Notice(Notice::EarlierSave)))
                    .map(|it| small(Check::EarlierSave(Box::new(it))))
            }
            // In Rust a check only finds an overflow, which is harmless while the output is right.
            Self::CheckedBuild
                if language.is_rust()
                    && tally.compared > 0
                    && tally.short_of_bounds().is_none() =>
            {
                None
            }
            Self::CheckedBuild => {
                builds(&[Mode::Checked, Mode::OverflowChecks]).map(with_worst_cases)
            }
            Self::Narrowing => builds(&[Mode::Narrowing]).map(with_worst_cases),
            Self::Stability => {
                let other = language.is_c_or_cpp().then(|| builds(&[Mode::Checked])).flatten();
                Some(small(Check::Stability(other.map(|it| Box::new(it.program)))))
            }
            Self::Isolation => are_records_independent(tester, worker, samples)
                .unwrap_or(false)
                .then(|| small(Check::Isolation)),
        })
    }
}
