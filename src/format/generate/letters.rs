//! Draws many letters of a string in one go.

use super::draw::{Draw, Goal, STOP_INTERVAL};
use super::fast_path::LONG_LIST;
use super::pattern::Pattern;
use super::quota::Quota;
use super::target::{current_pattern, place_in_plan};
use crate::format::model::{Interval, LetterRun, State, VarId};

/// For fewer letters, finding out what the counts allow costs more than it saves.
const LEAST_RUN: usize = 12;

impl Draw<'_> {
    /// Stops where a count wants a letter, or where the rules leave none.
    pub(super) fn draw_letters(&mut self, run: &mut LetterRun) {
        let (var, state) = (run.var, &*run.state);
        let is_one_of_many = || {
            let list = state.model.loops[run.id].parent.map(|id| state.runs[id]);
            list.is_some_and(|it| it.count >= LONG_LIST)
                && state.model.vars[var].rules.sums.is_empty()
        };
        let is_usual = matches!(self.goal, Goal::Random | Goal::Sized(..))
            && (self.failed_rows == 0 && self.text.is_none() && self.plans[var].within.is_none());
        let count = run.left().min(self.allowance % STOP_INTERVAL);
        if !is_usual || count == 0 || count < LEAST_RUN && !is_one_of_many() {
            return;
        }
        let Some((mut quotas, barred)) = quotas(var, state) else { return };
        place_in_plan(self, var, run.id, state);
        let (first, pattern) = (run.row(), current_pattern(self, var, state));
        let planned = &self.plans[var].values;
        let is_uniform = *pattern == Pattern::Uniform;
        for row in first..first + count {
            let (least, most) = run.range;
            if run.is_free && is_uniform && planned.len() == 0 {
                // Scaling 32 bits is even enough, and saves the call that a range would cost.
                let width = u64::from(most - least) + 1;
                run.fill(first + count - row, || {
                    least + (((self.rng.u64(..) >> 32) * width) >> 32) as u8
                });
                break;
            }
            if !quotas.is_empty() {
                // A count that wants this place draws the same turn again, in the general way.
                let mut turns = self.turns.clone();
                if is_any_due(&mut quotas, &mut turns) {
                    break;
                }
                self.turns = turns;
            }
            let mut letter = match planned.get(row) {
                Some(letter) => letter as u8,
                None if is_uniform => self.rng.u8(least..=most),
                None => pattern.draw(&mut self.rng, Interval::new(least.into(), most.into())) as u8,
            };
            if barred != 0 && barred >> letter & 1 == 1 {
                let mut others = (0..u128::BITS).map(|_| self.rng.u8(least..=most));
                let Some(other) = others.find(|&it| barred >> it & 1 == 0) else { break };
                letter = other;
            }
            if !run.push(letter) && !push_near(run, letter, barred) {
                break;
            }
        }
        self.allowance -= run.row() - first;
    }
}

/// The counts that letters may still break, and a bit for each letter that must not come by chance.
/// `None` if a count is due too often for a run.
#[inline]
fn quotas(var: VarId, state: &State) -> Option<(Vec<Quota>, u128)> {
    let (mut quotas, mut barred) = (Vec::new(), 0);
    for &number in &state.model.vars[var].rules.sums {
        let sum = &state.model.sums[number];
        let quota = Quota::of(sum, var, state).filter(|it| !it.is_dense(4 * LEAST_RUN))?;
        if sum.term_range.meet(Interval::TRUTH) != sum.term_range {
            return None;
        } else if !quota.is_settled() {
            quotas.push(quota);
        }
        for (letter, &term) in sum.terms_of_letters.iter().enumerate() {
            barred |= u128::from(term != 0 && quota.is_tight()) << letter;
        }
    }
    Some((quotas, barred))
}

/// Whether a count wants the next place. If none does, the place is used up.
#[inline]
fn is_any_due(quotas: &mut [Quota], turns: &mut fastrand::Rng) -> bool {
    for quota in quotas {
        if quota.is_due(turns) {
            return true;
        }
        quota.left -= 1;
    }
    false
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
