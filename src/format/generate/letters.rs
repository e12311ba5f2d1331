//! Draws many letters of a string in one go, while no rule could refuse one of them.

use super::draw::{Draw, Goal, STOP_INTERVAL};
use super::quota::Quota;
use crate::format::model::{Interval, State, VarId};

/// For fewer letters, finding out what is allowed costs more than it saves.
pub const LEAST_RUN: usize = 12;

/// A count, and what each letter of the alphabet adds to it.
type Counted = (Quota, Vec<i128>);

impl Draw<'_> {
    /// Adds the letters of `var` that follow the one just taken, up to where a check is due.
    pub(super) fn draw_letters(&mut self, var: VarId, state: &State, letters: &mut Vec<u8>) {
        let (Some(run), plan) = (state.run_of(var), &self.plans[var]) else { return };
        let rows = run.row + 1..run.count.min(run.row + 1 + self.allowance % STOP_INTERVAL);
        let is_usual = matches!(self.goal, Goal::Random | Goal::Sized(..))
            && (self.failed_rows == 0 && self.text.is_none())
            && (plan.is_drawn && plan.within.is_none());
        let Some(range) = is_usual.then(|| state.free_letters(var)).flatten() else { return };
        let Some(mut counts) = counts(var, state) else { return };
        // A count with little room takes no letter by chance.
        let is_allowed = |&letter: &i128| {
            let fits = |(quota, terms): &Counted| !quota.is_tight() || terms[letter as usize] == 0;
            range.contains(letter) && counts.iter().all(fits)
        };
        let allowed = (range.lo..=range.hi).filter(is_allowed);
        let allowed = allowed.fold(0u128, |set, letter| set | 1 << letter);
        let (window, pattern) = (self.window(var, range, state), self.patterns[var]);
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
