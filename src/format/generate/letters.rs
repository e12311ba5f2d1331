//! Draws many letters of a string in one go, while no rule could refuse one of them.

use super::draw::{Draw, Goal, STOP_INTERVAL};
use super::fast_path::LONG_LIST;
use super::quota::Quota;
use super::target::current_pattern;
use crate::format::model::{Interval, State, VarId};

/// For fewer letters, finding out what the counts allow costs more than it saves.
const LEAST_RUN: usize = 12;

/// A count, and what each letter of the alphabet adds to it.
type Counted = (Quota, Vec<i128>);

impl Draw<'_> {
    /// Adds up to `left` letters of `var` after the one just taken, and stops where a check is due.
    pub(super) fn draw_letters(
        &mut self,
        var: VarId,
        left: usize,
        state: &State,
        letters: &mut Vec<u8>,
    ) {
        let is_one_of_many = || {
            let list = state.model.list_of(var).map(|id| state.runs[id]);
            list.is_some_and(|it| it.count >= LONG_LIST)
                && state.model.vars[var].rules.sums.is_empty()
        };
        let run = state.run_of(var).filter(|_| left >= LEAST_RUN || is_one_of_many());
        let (Some(run), plan) = (run, &self.plans[var]) else { return };
        let rows = run.row + 1..run.row + 1 + left.min(self.allowance % STOP_INTERVAL);
        let is_usual = matches!(self.goal, Goal::Random | Goal::Sized(..))
            && (self.failed_rows == 0 && self.text.is_none())
            && (plan.is_drawn && plan.within.is_none());
        let range = is_usual.then(|| state.free_letters(var)).flatten();
        let Some(range) = range.filter(|it| it.lo <= it.hi) else { return };
        let Some(mut counts) = counts(var, state) else { return };
        let mut allowed = (u128::MAX >> (127 - range.hi)) & (u128::MAX << range.lo);
        // A count with little room takes no letter by chance.
        for (_, terms) in counts.iter().filter(|(quota, _)| quota.is_tight()) {
            let counted = terms.iter().enumerate().filter(|&(_, &term)| term != 0);
            counted.for_each(|(letter, _)| allowed &= !(1 << letter));
        }
        let (window, pattern) = (self.window(var, range, state), current_pattern(self, var, state));
        for row in rows.take_while(|_| allowed != 0) {
            // A count that wants this place draws the same turn again, in the general way.
            let mut turns = self.turns.clone();
            for (quota, _) in &mut counts {
                quota.left -= 1;
            }
            if counts.iter().any(|(quota, _)| quota.is_due(&mut turns)) {
                break;
            }
            self.turns = turns;
            let planned = plan.values.get(row);
            let mut letter = planned.unwrap_or_else(|| pattern.draw(&mut self.rng, window)) as u8;
            while allowed >> letter & 1 == 0 {
                letter = self.rng.u8(range.lo as u8..=range.hi as u8);
            }
            letters.push(letter);
        }
        self.allowance -= letters.len();
    }
}

/// The counts that letters may still break. `None` if one of them is due too often for a run.
fn counts(var: VarId, state: &State) -> Option<Vec<Counted>> {
    let mut counts = Vec::new();
    for sum in state.model.vars[var].rules.sums.iter().map(|&it| &state.model.sums[it]) {
        let quota = Quota::of(sum, var, state).filter(|it| !it.is_dense(4 * LEAST_RUN))?;
        if sum.term_range.meet(Interval::new(0, 1)) != sum.term_range {
            return None;
        } else if !quota.is_settled() {
            counts.push((quota, state.terms_of_letters(sum)));
        }
    }
    Some(counts)
}
