//! The values that may come next when an input is being made up, leaving room for those after them.

use super::expr::{Assuming, Expr, Held, Index, Op, Ranges};
use super::ids::{ChoiceId, SumId, VarId};
use super::interval::{Interval, LIMIT};
use super::numbers::NumberSet;
use super::rules::{Operand, Order, Placed, Reach, Sum};
use super::state::State;
use super::structure::Site;
use super::var::VarKind;

/// How many values on each side of a target are tried. An alphabet has fewer.
const NEIGHBOURS: i128 = 96;

/// How a sum's bound is divided among its terms.
#[derive(Debug, Clone, Copy, Default)]
pub struct Share {
    /// The records that must still fit after this one.
    pub records_to_come: usize,
    /// Each term gets an equal part, in place of all that it can take.
    pub is_even: bool,
}

/// What is known while `next` is being chosen.
pub struct Outlook<'a> {
    state: &'a State<'a>,
    next: VarId,
    /// Earlier variables that are still to change.
    changing: &'a [VarId],
}

impl Ranges for Outlook<'_> {
    #[inline(always)]
    fn var(&self, var: VarId) -> Interval {
        match var < self.next && (self.changing.is_empty() || !self.changing.contains(&var)) {
            true => Interval::point(self.state.frame.values[var]),
            false => self.state.model.vars[var].range,
        }
    }

    fn element(&self, var: VarId, index: Option<Index>) -> Held<Interval> {
        let run = self.state.run_of(var).filter(|_| var == self.next);
        match index.map(|index| self.state.frame.lists[var].at(index, run.map(|it| it.row))) {
            Some(Held::Earlier(value)) => Held::Earlier(Interval::point(value)),
            Some(Held::Current) => Held::Current,
            _ => Held::Nothing,
        }
    }

    fn total(&self, slot: SumId) -> Interval {
        Interval::point(self.state.frame.totals[slot])
    }
}

impl State<'_> {
    pub fn outlook(&self, next: VarId) -> Outlook<'_> {
        Outlook { state: self, next, changing: &[] }
    }

    /// The range that the relations leave for `var`, which may be empty.
    #[inline]
    pub fn free_range(&self, var: VarId) -> Interval {
        let (spec, outlook) = (&self.model.vars[var], self.outlook(var));
        spec.hints.bounds.iter().fold(spec.range, |range, &(number, side)| {
            let relation = &self.model.relations[number];
            match relation.applies(&self.frame) {
                true => relation.narrow(var, side, range, &outlook),
                false => range,
            }
        })
    }

    /// The range for all the elements of a list that is about to start, as far as it is known.
    pub fn list_range(&self, var: VarId) -> Interval {
        let spec = &self.model.vars[var];
        let rows = spec.parent.map(|id| &self.model.loops[id]);
        let outlook = rows.map_or(self.outlook(var), |rows| Outlook {
            changing: &rows.borrowed,
            ..self.outlook(rows.position)
        });
        spec.hints.bounds.iter().fold(spec.range, |range, &(number, side)| {
            let relation = &self.model.relations[number];
            match relation.only_at.is_empty() && !relation.is_partial {
                true => relation.narrow(var, side, range, &outlook),
                false => range,
            }
        })
    }

    /// The range that the relations, the order and the sums leave for `var`.
    #[inline]
    pub fn allowed_range(&self, var: VarId, share: Share) -> Interval {
        let spec = &self.model.vars[var];
        let mut range = self.free_range(var);
        if let Some(order) = spec.rules.order {
            range = range.meet(self.room_in_order(var, order, || self.list_range(var)));
        }
        for &number in &spec.rules.sums {
            let sum = &self.model.sums[number];
            // Among a few letters or kinds, `fit` finds the right one sooner.
            if sum.is_count && !spec.kind.is_number() {
                continue;
            }
            let room = self.room_in(sum, share);
            range = match matches!(sum.term, Expr::Var(it) if it == var) {
                true => range.meet(room),
                false if room.meet(sum.term_range) == sum.term_range => range,
                false => self.where_within(&sum.term, room, var, range),
            };
        }
        range
    }

    /// The values that keep the order, and leave room in the `whole` list's range for later rows.
    #[inline]
    pub fn room_in_order(
        &self,
        var: VarId,
        order: Order,
        whole: impl FnOnce() -> Interval,
    ) -> Interval {
        let (step, previous) = (i128::from(order.strict), self.previous(var));
        // Without ties, each later row needs a value of its own.
        let later = self.run_of(var).filter(|_| order.strict && self.model.vars[var].arm.is_none());
        let needed = later.map_or(0, |run| run.count - run.row - 1) as i128;
        let whole = if needed > 0 { whole() } else { Interval::ANY };
        match order.descending {
            true => Interval::new(
                whole.lo.saturating_add(needed),
                previous.map_or(LIMIT, |it| it - step),
            ),
            false => Interval::new(
                previous.map_or(-LIMIT, |it| it + step),
                whole.hi.saturating_sub(needed),
            ),
        }
    }

    /// The part of `range` where `var` may put `expr` in `wanted`.
    pub fn where_within(
        &self,
        expr: &Expr,
        wanted: Interval,
        var: VarId,
        range: Interval,
    ) -> Interval {
        let all = &self.outlook(var);
        range.shave(|part| !(expr.interval(&Assuming { all, var, part }).meet(wanted)).is_empty())
    }

    /// How many terms of the sum are still to come in this record, and how many it has in all.
    #[inline(always)]
    pub fn terms_to_come(&self, sum: &Sum) -> (i128, i128) {
        let (mut to_come, mut per_row) = (0usize, 1usize);
        let mut scope = self.model.vars[sum.last].parent;
        while let Some(id) = scope {
            let run = self.runs[id];
            let rows = run.count.saturating_sub(run.row + 1);
            to_come = to_come.saturating_add(per_row.saturating_mul(rows));
            per_row = per_row.saturating_mul(run.count);
            scope = self.model.loops[id].parent.filter(|_| sum.reach != Reach::Loop(id));
        }
        (to_come as i128, per_row as i128)
    }

    /// The terms that can be added now, such that the terms to come still fit.
    pub fn room_in(&self, sum: &Sum, share: Share) -> Interval {
        let (in_record, per_record) = self.terms_to_come(sum);
        let records = if sum.reach == Reach::File { share.records_to_come as i128 } else { 0 };
        let (totals, term) = (self.sum_range(sum), sum.term_range);
        let to_come = match sum.in_every_prefix {
            true => 0,
            false => in_record.saturating_add(records),
        };
        let spare = |bound: i128, each: i128| {
            let left = bound.saturating_sub(self.frame.totals[sum.slot]);
            left.saturating_sub(to_come.saturating_mul(each))
        };
        let least = (sum.least.as_ref()).map_or(term.lo, |_| spare(totals.lo, term.hi));
        let mut most = (sum.most.as_ref()).map_or(term.hi, |_| spare(totals.hi, term.lo));
        // Later lists were counted as long as this one, but they will be shorter if they must.
        if sum.bounds_lengths && spare(totals.hi, 0) >= term.lo.saturating_mul(records + 1) {
            most = most.max(term.lo);
        }
        if share.is_even && sum.most.is_some() && !sum.is_count && !sum.in_every_prefix {
            let others = in_record.saturating_add(records.saturating_mul(per_record));
            let part = spare(totals.hi, 0) / others.saturating_add(1);
            most = most.min(part.max(term.lo).max(least));
        }
        Interval::new(least, most)
    }

    /// Whether `value` may come next, and lets the counts still reach their bounds.
    #[inline]
    pub fn allows(&self, var: VarId, value: i128) -> bool {
        let leaves_room = |&number: &SumId| {
            let sum = &self.model.sums[number];
            let is_settled =
                sum.reach == Reach::File || sum.least.is_none() && sum.term_range.lo >= 0;
            !sum.is_count
                || sum.last != var
                || is_settled
                || self.room_in(sum, Share::default()).contains(self.term(sum, var, value))
        };
        let spec = &self.model.vars[var];
        self.violation(var, value).is_none()
            && (spec.rules.sums.is_empty() || spec.rules.sums.iter().all(leaves_room))
            && !matches!(spec.kind, VarKind::Selector(id) if !self.has_room_in_arm(var, id, value))
    }

    /// `1 <= l < r <= n` leaves an alternative no values when `n` is 1.
    pub fn has_room_in_arm(&self, var: VarId, id: ChoiceId, tag: i128) -> bool {
        let arm = self.model.choices[id].arm(tag);
        let first = arm.body.iter().find_map(|node| node.var());
        first.is_none_or(|first| {
            let spec = &self.model.vars[first];
            let range = spec.hints.bounds.iter().fold(spec.range, |range, &(number, side)| {
                self.model.relations[number].narrow(first, side, range, &self.outlook(var))
            });
            !range.is_empty()
        })
    }

    /// The value in `range` that `var` may take and that is nearest to `target`, if one is near.
    #[inline]
    pub fn fit(&self, var: VarId, range: Interval, target: i128) -> Option<i128> {
        let target = range.nearest(target).clamp(-LIMIT, LIMIT);
        match range.contains(target) && self.allows(var, target) {
            true => Some(target),
            false => self.fit_near(var, range, target),
        }
    }

    fn fit_near(&self, var: VarId, range: Interval, target: i128) -> Option<i128> {
        let spec = &self.model.vars[var];
        let allowed = |&value: &i128| range.contains(value) && self.allows(var, value);
        if let Some((choices, _)) = &spec.rules.members {
            let choices = choices.iter().copied().filter(allowed);
            return choices.min_by_key(|value| value.abs_diff(target));
        }
        let sparse = spec.hints.sparse.map(|number| &self.model.relations[number].right);
        if let Some(Expr::Binary(Op::In(set), sides)) = sparse {
            let members = self.members(*set, sides, var, range, target);
            if let Some(found) = members.take(NEIGHBOURS as usize).find(allowed) {
                return Some(found);
            }
        }
        let steps = 1..=NEIGHBOURS.min(range.hi.saturating_sub(range.lo));
        steps.flat_map(|step| [target - step, target + step]).find(allowed)
    }

    /// The values of `var` around `target` that put `subject` in the set, below and above in turn.
    fn members<'a>(
        &'a self,
        set: NumberSet,
        (subject, argument): &'a (Expr, Expr),
        var: VarId,
        range: Interval,
        target: i128,
    ) -> Box<dyn Iterator<Item = i128> + 'a> {
        const MOST_DIVISORS: i128 = 1000;
        let trial = self.trial(var, target);
        let (Some(start), Some(by)) = (subject.value(&trial), argument.value(&trial)) else {
            return Box::new(std::iter::empty());
        };
        if set == NumberSet::Multiples && *argument == Expr::Var(var) {
            let small = 1..=start.saturating_abs().isqrt().clamp(1, MOST_DIVISORS);
            let small = small.filter(|divisor| start % divisor == 0);
            let mut divisors: Vec<_> =
                small.flat_map(|it| [it, (start / it).saturating_abs()]).collect();
            divisors.sort_by_key(|divisor| divisor.abs_diff(target));
            return Box::new(divisors.into_iter());
        }
        let mut ends = [Some(start), Some(start)];
        let members = (0..2 * NEIGHBOURS as usize).filter_map(move |turn| {
            let end = &mut ends[turn % 2];
            *end = match turn % 2 {
                0 => set.at_most(end.take()?.checked_sub(1)?, by),
                _ => set.at_least(end.take()?.checked_add(1)?, by),
            };
            let member = (*end)?;
            Some(match *subject == Expr::Var(var) {
                true => member,
                false => self.where_within(subject, Interval::point(member), var, range).lo,
            })
        });
        Box::new(members)
    }

    /// What a structure needs to know of its loop, which has just been entered.
    pub fn site(&self, placed: &Placed) -> Site<'_> {
        let partner = self.model.vars[placed.vars[0]].hints.partner;
        Site {
            frame: &self.frame,
            count: self.runs[placed.rows].count,
            ranges: [self.list_range(placed.vars[0]), self.list_range(placed.vars[1])],
            rises: (partner.filter(|it| it.0 == placed.vars[1])).map(|it| it.1 == Operand::Left),
        }
    }
}
