//! Spreads the elements that a count needs, or allows, evenly over a list.

use fastrand::Rng;

use super::pattern::uniform;
use crate::format::model::{Interval, Reach, State, Sum, VarId};

/// What a count asks of the elements that are left, the present one among them.
#[derive(Clone, Copy)]
pub struct Quota {
    needed: i128,
    room: i128,
    left: i128,
}

impl Quota {
    /// `None` unless `sum` counts elements of `var` in one record, and only its total is bounded.
    pub fn of(sum: &Sum, var: VarId, state: &State) -> Option<Self> {
        let is_plain = (sum.is_count && sum.last == var && sum.term_range.lo >= 0)
            && (!sum.in_every_prefix && sum.reach != Reach::File);
        let bounds = is_plain.then(|| state.sum_range(sum))?;
        let total = state.frame.totals[sum.slot];
        Some(Self {
            needed: bounds.lo.saturating_sub(total),
            room: bounds.hi.saturating_sub(total),
            left: state.terms_to_come(sum).0.saturating_add(1),
        })
    }

    /// Whether there is no room for all the elements.
    #[inline]
    pub fn is_tight(self) -> bool {
        self.room < self.left
    }

    /// Whether any elements will do.
    pub fn is_settled(self) -> bool {
        self.needed <= 0 && !self.is_tight()
    }

    /// What the present element must add to the count, if it is not free. `is_picked` says that
    /// [`Quota::draw_gap`] has already picked it.
    pub fn draw_term(self, rng: &mut Rng, is_picked: bool) -> Option<i128> {
        let turns = if is_picked { self.picked() } else { self.left };
        let turn = uniform(rng, Interval::new(0, turns.max(1) - 1));
        if turn < self.needed { Some(1) } else { (turn >= self.room).then_some(0) }
    }

    /// How many elements come before the next one that is picked: the least of some random places.
    pub fn draw_gap(self, rng: &mut Rng) -> Option<usize> {
        let picked = u64::try_from(self.picked()).ok().filter(|&it| it > 0)?;
        let spare = u64::try_from(self.left).unwrap_or(u64::MAX).saturating_sub(picked);
        let share = 1.0 - rng.f64().powf(1.0 / picked as f64);
        Some(spare.min((share * (spare as f64 + 1.0)) as u64) as usize)
    }

    /// What is left after `count` more elements, which have `added` so much.
    #[inline]
    pub fn after(self, count: usize, added: i128) -> Self {
        Self {
            needed: self.needed.saturating_sub(added),
            room: self.room.saturating_sub(added),
            left: self.left - count as i128,
        }
    }

    /// How many elements may count where most may not, and else how many must.
    #[inline]
    fn picked(self) -> i128 {
        if self.is_tight() { self.room } else { self.needed }
    }
}
