//! Draws many letters of a string in one go.

use fastrand::Rng;

use super::draw::{Draw, Goal, STOP_INTERVAL};
use super::fast_path::LONG_LIST;
use super::pattern::Pattern;
use super::quota::Quota;
use super::target::{current_pattern, place_in_plan};
use crate::format::model::{Interval, LetterRun, LoopId, State, VarId, below, bits};

/// For fewer letters, preparing a run or its alphabet costs more than it saves.
const LEAST_RUN: usize = 12;

impl Draw<'_> {
    /// Stops where the rules leave no letter. The next one is then drawn in the general way.
    pub(super) fn draw_letters(&mut self, run: &mut LetterRun) {
        let (var, state) = (run.var, &*run.state);
        let count = run.left().min(self.allowance % STOP_INTERVAL);
        if !self.suits_run(var, run.id, run.left(), state) || count == 0 {
            return;
        }
        let Some(counts) = counts(var, state) else { return };
        place_in_plan(self, var, run.id, state);
        let (first, pattern) = (run.row(), current_pattern(self, var, state));
        match counts.is_empty() {
            true => drop(self.draw_stretch(run, pattern, count, 0)),
            false => self.draw_counted(run, pattern, count, &counts),
        }
        self.allowance -= run.row() - first;
    }

    /// Draws a whole string that no rule concerns, if any letters will do.
    #[inline(always)]
    pub(super) fn draw_free_text(
        &mut self,
        var: VarId,
        letters: &mut Vec<u8>,
        state: &State,
    ) -> bool {
        let spec = &state.model.vars[var];
        let Some(id) = spec.parent else { return false };
        let count = state.runs[id].count;
        if count > self.allowance % STOP_INTERVAL
            || !self.suits_run(var, id, count, state)
            || !self.overrides.is_empty()
            || !matches!(self.patterns[var], Pattern::Uniform)
        {
            return false;
        }
        let (least, width) = (spec.range.lo as u8, (spec.range.hi - spec.range.lo) as usize + 1);
        for _ in 0..count {
            letters.push(least + below(&mut self.rng, width) as u8);
        }
        self.allowance -= count;
        true
    }

    /// Whether the next `count` letters of the string `id` may be drawn in one go.
    #[inline(always)]
    fn suits_run(&self, var: VarId, id: LoopId, count: usize, state: &State) -> bool {
        let is_long = || {
            let list = state.model.loops[id].parent.map(|id| state.runs[id]);
            count >= LEAST_RUN || list.is_some_and(|it| it.count >= LONG_LIST)
        };
        (matches!(self.goal, Goal::Sized(..)) || matches!(self.goal, Goal::Random) && is_long())
            && (self.retried.is_none() && self.text.is_none() && self.plans[var].within.is_none())
    }

    /// Draws the letters up to the next place that a count picks, then that letter, and so on.
    fn draw_counted(
        &mut self,
        run: &mut LetterRun,
        pattern: &Pattern,
        count: usize,
        counts: &[Count],
    ) {
        let first = run.row();
        let quota =
            |run: &LetterRun, at: usize| counts[at].0.after(run.row() - first, run.added(at));
        while run.row() < first + count {
            let (mut length, mut due, mut barred) = (first + count - run.row(), None, 0);
            for (at, &(_, counted)) in counts.iter().enumerate() {
                let quota = quota(run, at);
                if let Some(gap) = quota.draw_gap(&mut self.rng).filter(|&it| it < length) {
                    (length, due) = (gap, Some(at));
                }
                // A count with little room takes no letter by chance.
                barred |= if quota.is_tight() { counted } else { 0 };
            }
            if !self.draw_stretch(run, pattern, length, barred) || due.is_none() {
                return;
            }
            barred = 0;
            for (at, &(_, counted)) in counts.iter().enumerate() {
                match quota(run, at).draw_term(&mut self.rng, due == Some(at)) {
                    Some(1) => barred |= !counted,
                    Some(_) => barred |= counted,
                    None => {}
                }
            }
            if !self.draw_stretch(run, pattern, 1, barred) {
                return;
            }
        }
    }

    /// Whether it found `count` letters, of which none has its bit in `barred`.
    #[inline]
    fn draw_stretch(
        &mut self,
        run: &mut LetterRun,
        pattern: &Pattern,
        count: usize,
        barred: u128,
    ) -> bool {
        let (planned, end) = (&self.plans[run.var].values, run.row() + count);
        let is_uniform = matches!(pattern, Pattern::Uniform);
        let may_fill = is_uniform && planned.len() == 0 && (barred == 0 || count >= LEAST_RUN);
        if planned.len() > 0 && barred == 0 {
            let first = run.row();
            run.extend(count, |at| Some(planned.get(first + at)? as u8));
        }
        for row in run.row()..end {
            let (least, most) = run.range;
            if may_fill && run.free != 0 {
                let wanted = bits(run.range) & !barred;
                if wanted != 0 && wanted & !run.free == 0 {
                    fill(run, end - row, barred, &mut self.rng);
                    return true;
                }
            }
            let mut letter = match planned.get(row) {
                Some(letter) => letter as u8,
                None if is_uniform => {
                    least + below(&mut self.rng, usize::from(most - least) + 1) as u8
                }
                None => pattern.draw(&mut self.rng, Interval::new(least.into(), most.into())) as u8,
            };
            if barred != 0 && barred >> letter & 1 == 1 {
                let Some(other) = any_of(bits(run.range) & !barred, &mut self.rng) else {
                    return false;
                };
                letter = other;
            }
            if !run.push(letter) && !push_near(run, letter, barred) {
                return false;
            }
        }
        true
    }
}

/// A count, and a bit for each letter that adds to it.
type Count = (Quota, u128);

/// One for each sum of `var`, or `None` unless all of them are plain counts.
#[inline]
fn counts(var: VarId, state: &State) -> Option<Vec<Count>> {
    let mut counts = Vec::new();
    for &number in &state.model.vars[var].rules.sums {
        let sum = &state.model.sums[number];
        let is_test = sum.term_range.meet(Interval::TRUTH) == sum.term_range;
        counts.push((Quota::of(sum, var, state).filter(|_| is_test)?, sum.counted_letters()));
    }
    Some(counts)
}

/// One of the letters that have their bit in `letters`.
fn any_of(mut letters: u128, rng: &mut Rng) -> Option<u8> {
    for _ in 0..below(rng, letters.count_ones() as usize) {
        letters &= letters - 1;
    }
    (letters != 0).then(|| letters.trailing_zeros() as u8)
}

/// Adds `count` random letters of the run's range that are not `barred`.
#[inline]
fn fill(run: &mut LetterRun, count: usize, barred: u128, rng: &mut Rng) {
    let (least, most) = run.range;
    if barred == 0 {
        return run.fill(count, || least + below(rng, usize::from(most - least) + 1) as u8);
    }
    let letters = Vec::from_iter((least..=most).filter(|&it| barred >> it & 1 == 0));
    run.fill(count, || letters[below(rng, letters.len())]);
}

/// Adds the letter nearest to `target` that the run takes, if there is one.
fn push_near(run: &mut LetterRun, target: u8, barred: u128) -> bool {
    let (least, most) = run.range;
    for step in 1..=most.abs_diff(target).max(least.abs_diff(target)) {
        for letter in [target.wrapping_sub(step), target.saturating_add(step)] {
            if letter <= most && barred >> letter & 1 == 0 && run.push(letter) {
                return true;
            }
        }
    }
    false
}
