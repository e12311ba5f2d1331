//! Spreads the elements that a count needs, or allows, evenly over a list.

use fastrand::Rng;

use super::pattern::uniform;
use crate::format::model::{Interval, Reach, State, Sum, VarId};

/// What a count asks of the elements that are left, the present one among them.
#[derive(Clone, Copy)]
pub struct Quota {
    needed: i128,
    room: i128,
    pub left: i128,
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

    /// What the present element must add to the count, if it is not free.
    pub fn draw_term(self, turns: &mut Rng) -> Option<i128> {
        let turn = self.draw_turn(turns);
        if turn < self.needed { Some(1) } else { (turn >= self.room).then_some(0) }
    }

    /// Draws as [`Quota::draw_term`] does, and says whether that picks the present element.
    #[inline]
    pub fn is_due(self, turns: &mut Rng) -> bool {
        self.draw_turn(turns) < self.picked()
    }

    /// Whether more than one element in `gap` is picked.
    pub fn is_dense(self, gap: usize) -> bool {
        self.picked().saturating_mul(gap as i128) > self.left
    }

    /// How many elements may count where most may not, and else how many must.
    #[inline]
    fn picked(self) -> i128 {
        if self.is_tight() { self.room } else { self.needed }
    }

    #[inline]
    fn draw_turn(self, turns: &mut Rng) -> i128 {
        uniform(turns, Interval::new(0, self.left - 1))
    }
}
