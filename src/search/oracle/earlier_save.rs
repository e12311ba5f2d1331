//! Comparing the solution with an earlier version of it that was only too slow.

use std::path::Path;
use std::time::Duration;

use super::outcome::{Finding, Outcome};
use super::tester::Tester;
use crate::compile::{Build, Builder, Mode, Program};
use crate::error::Result;
use crate::format::Scale;
use crate::judging::{ReferenceCheck, ReferenceResult, Worker, check_reference};
use crate::search::inputs::Candidate;
use crate::units::Size;
use crate::workspace::saves::{Save, Saves, Speed};

/// Each takes a build.
const MOST_TRIED: usize = 2;
/// An earlier version was too slow if it takes so many times as long as the present one, and
/// longer than `SLOW`.
const SLOWER: u32 = 5;
const SLOW: Duration = Duration::from_millis(300);
const TIME_FOR_A_CASE: Duration = Duration::from_millis(500);
const LARGEST_CASE: Size = Size::kib(4);

pub struct EarlierSave {
    program: Program,
    startup: Duration,
}

/// The saves that may be too slow. Those that were seen to be come first, the newest first.
fn candidates(saves: &Saves, tester: &Tester, solution: &Path) -> Vec<Save> {
    let mut earlier = saves.before(solution, &tester.solution.source());
    earlier.retain(|it| it.speed != Speed::Fast);
    earlier.sort_by_key(|it| it.speed != Speed::TooSlow);
    earlier
}

impl EarlierSave {
    pub fn may_exist(builder: &Builder, tester: &Tester, solution: &Path) -> bool {
        let saves = Saves::open(builder.workspace, &tester.problem().id);
        saves.is_some_and(|saves| !candidates(&saves, tester, solution).is_empty())
    }
    /// The latest version that is far slower than the present one, whose `slowest` run is known,
    /// and that gets every small case right. A version that is as fast was changed for another
    /// reason, which is usually a bug.
    pub fn find(
        builder: &Builder,
        tester: &Tester,
        worker: &mut Worker,
        (solution, slowest): (&Path, Duration),
    ) -> Result<Option<Self>> {
        let problem = tester.problem();
        let Some(mut saves) = Saves::open(builder.workspace, &problem.id) else { return Ok(None) };
        let quiet = Builder { observer: &|_| {}, ..*builder };
        for save in candidates(&saves, tester, solution).iter().take(MOST_TRIED) {
            let built = quiet.solution(&saves.path(save), &problem.profile, Mode::Release);
            builder.cancel.check()?;
            let Ok(Build::Ready(program)) = built else { continue };
            let Some(found) = Self::started(tester, worker, program)? else { continue };
            if save.speed == Speed::Unknown {
                let is_slow = found.is_slower(tester, worker, slowest)?;
                saves.set_speed(save, if is_slow { Speed::TooSlow } else { Speed::Fast });
                if !is_slow {
                    continue;
                }
            }
            if found.passes_cases(tester, worker)? {
                return Ok(Some(found));
            }
        }
        Ok(None)
    }

    /// `None` if it does not even finish the smallest input.
    fn started(tester: &Tester, worker: &mut Worker, program: Program) -> Result<Option<Self>> {
        let Ok(smallest) = tester.source.smallest(worker, tester.seed)? else { return Ok(None) };
        let (problem, input) = (tester.problem(), &smallest.input);
        let (result, usage) = worker.run_reference(problem, &program, input, problem.time_limit)?;
        let is_finished = !matches!(result, ReferenceResult::OverLimit);
        Ok(is_finished.then_some(Self { program, startup: usage.measured.cpu }))
    }

    fn is_slower(&self, tester: &Tester, worker: &mut Worker, slowest: Duration) -> Result<bool> {
        let time = (SLOWER * slowest).max(SLOW + self.startup).min(tester.problem().time_limit);
        let Ok(largest) = tester.source.largest(worker, tester.seed, 0, Scale::FULL)? else {
            return Ok(false);
        };
        let run = |it: &mut Worker| {
            it.run_reference(tester.problem(), &self.program, &largest.input, time)
        };
        Ok(matches!(worker.ordinarily(run)?.0, ReferenceResult::OverLimit))
    }

    fn passes_cases(&self, tester: &Tester, worker: &mut Worker) -> Result<bool> {
        let time = TIME_FOR_A_CASE + self.startup;
        for case in tester.problem().cases()?.all {
            if case.answer.content().is_some() && case.input.size()? <= LARGEST_CASE {
                let check = check_reference(worker, &tester.jury, &self.program, &case, time)?;
                if !matches!(check, ReferenceCheck::NothingAgainst) {
                    return Ok(false);
                }
            }
        }
        Ok(true)
    }

    /// The finding has the earlier version's output as its answer.
    pub fn compare(
        &self,
        tester: &Tester,
        worker: &mut Worker,
        candidate: &Candidate,
    ) -> Result<Outcome> {
        let mut outcome = Outcome::new(candidate);
        let time = tester.usual_reference_time(candidate) + 2 * self.startup;
        let (result, usage) =
            worker.run_reference(tester.problem(), &self.program, &candidate.input, time)?;
        (outcome.reference_time, outcome.was_warm) = (usage.measured.cpu, usage.measured.is_warm);
        outcome.is_too_large_for_reference = matches!(result, ReferenceResult::OverLimit);
        let ReferenceResult::Answer(answer) = result else { return Ok(outcome) };
        let case = tester.case(&candidate.input, Some(answer));
        let run = worker.run_case(&tester.jury, &tester.solution, &case, tester.limits(&case)?)?;
        outcome.note_run(&run);
        if run.judgement.verdict.is_about_output() {
            outcome.finding = Some(Finding::new(candidate, &case, run)?);
        }
        Ok(outcome)
    }
}
