//! The values that may come next when an input is being made up, leaving room for those after them.

use super::expr::{Expr, Interval, LIMIT, VarId};
use super::model::Sum;
use super::state::State;

/// How far from a wish to look for an allowed value.
const NEIGHBOURS: i128 = 64;

impl State<'_> {
    /// What is known of `expr` while `var` is being chosen.
    pub fn estimate(&self, expr: &Expr, var: VarId) -> Interval {
        expr.interval(&|id| self.known_before(var, id))
    }

    fn known_before(&self, var: VarId, id: VarId) -> Interval {
        if id < var {
            Interval::point(self.values[id])
        } else {
            self.model.vars[id].range
        }
    }

    /// The range that the relations leave for `var`, which may be empty.
    pub fn free_range(&self, var: VarId) -> Interval {
        let spec = &self.model.vars[var];
        spec.steers
            .iter()
            .fold(spec.range, |range, &(number, side)| {
                self.model.relations[number]
                    .narrow(var, side, range, &|id| self.known_before(var, id))
            })
    }

    /// The range that the relations, the order and the sums leave for `var`.
    pub fn allowed_range(&self, var: VarId, share: Share) -> Interval {
        let spec = &self.model.vars[var];
        let mut range = self.free_range(var);
        if let Some((order, previous)) = spec.order.zip(self.previous(var)) {
            match order.descending {
                true => range.hi = range.hi.min(previous - i128::from(order.strict)),
                false => range.lo = range.lo.max(previous + i128::from(order.strict)),
            }
        }
        for &number in &spec.sums {
            let sum = &self.model.sums[number];
            let room = self.room_in(sum, self.totals[number], share);
            range = match sum.term == Expr::Var(var) {
                true => Interval::new(range.lo.max(room.lo), range.hi.min(room.hi)),
                false => range.shave(|part| {
                    let of = |id| {
                        if id == var {
                            part
                        } else {
                            self.known_before(var, id)
                        }
                    };
                    let term = sum.term.interval(&of);
                    term.lo <= room.hi && room.lo <= term.hi
                }),
            };
        }
        range
    }

    /// The terms that can be added to `total` now, such that the terms to come still fit.
    fn room_in(&self, sum: &Sum, total: i128, share: Share) -> Interval {
        let (mut in_record, mut per_row) = (0i128, 1i128);
        for id in self.model.around(self.model.vars[sum.last].parent) {
            let run = &self.runs[id];
            in_record =
                in_record.saturating_add(per_row.saturating_mul((run.count - run.row - 1) as i128));
            per_row = per_row.saturating_mul(run.count as i128);
        }
        let records = if sum.per_record {
            0
        } else {
            share.records_to_come as i128
        };
        let to_come = in_record.saturating_add(records);
        let (totals, term) = (self.sum_range(sum), sum.term_range);
        let spare = |bound: i128, others: i128, each: i128| {
            bound
                .saturating_sub(total)
                .saturating_sub(others.saturating_mul(each))
        };
        let least = sum
            .least
            .as_ref()
            .map_or(term.lo, |_| spare(totals.lo, to_come, term.hi));
        let mut most = sum
            .most
            .as_ref()
            .map_or(term.hi, |_| spare(totals.hi, to_come, term.lo));
        if share.is_even && sum.most.is_some() {
            let sharers = in_record
                .saturating_add(records.saturating_mul(per_row))
                .saturating_add(1);
            most = most.min((spare(totals.hi, 0, 0) / sharers).max(term.lo).max(least));
        }
        Interval::new(least, most)
    }

    /// The value in `range` that `var` may take and that is nearest to `wish`, if one is near.
    pub fn fit(&self, var: VarId, range: Interval, wish: i128) -> Option<i128> {
        let allowed = |&value: &i128| range.contains(value) && self.objection(var, value).is_none();
        let wish = range.nearest(wish).clamp(-LIMIT, LIMIT);
        if allowed(&wish) {
            return Some(wish);
        }
        match &self.model.vars[var].choices {
            Some((choices, _)) => choices
                .iter()
                .copied()
                .filter(allowed)
                .min_by_key(|value| value.abs_diff(wish)),
            None => (1..=NEIGHBOURS)
                .flat_map(|step| [wish - step, wish + step])
                .find(allowed),
        }
    }
}

/// How a sum's bound is divided among its terms.
#[derive(Debug, Clone, Copy, Default)]
pub struct Share {
    /// The records that must still fit after this one.
    pub records_to_come: usize,
    /// Each term gets an equal part, in place of all that it can take.
    pub is_even: bool,
}
