//! The rules that values obey: comparisons, sums, orders and distinctness.

use std::cmp::Ordering;
use std::sync::Arc;

use super::expr::{Assuming, Env, Expr, Ranges};
use super::ids::{ArmId, DistinctId, LoopId, RuleId, SumId, VarId};
use super::interval::Interval;
use super::structure::Structure;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Operand {
    Left,
    Right,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Test {
    /// `left + gap <= right`.
    Gap(i128),
    Differs,
}

/// When a relation is checked.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Moment {
    /// Each time that this variable is read.
    At(VarId),
    /// At the end of the record, for a relation that looks ahead.
    Late,
    /// A relation that follows from other rules, and only guides generation.
    Never,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Relation {
    pub left: Expr,
    pub test: Test,
    pub right: Expr,
    /// The relation holds in each row of this loop, and only in this alternative.
    pub scope: Option<LoopId>,
    pub arm: Option<ArmId>,
    /// Only where these positions have these values: for one element, as in `a_1 = 0`.
    pub only_at: Vec<(VarId, Expr)>,
    pub moment: Moment,
    /// The relation holds wherever a side has no value, as before the element that it names.
    pub is_partial: bool,
    pub rule: RuleId,
}

/// How much of an input a sum covers.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Reach {
    File,
    Record,
    /// One run of this loop.
    Loop(LoopId),
}

/// A sum or a count. Each alternative that adds to it has its own, with the same `slot`.
#[derive(Debug, Clone)]
pub struct Sum {
    pub term: Expr,
    /// A term is added each time that this is read.
    pub last: VarId,
    pub slot: SumId,
    pub least: Option<Expr>,
    pub most: Option<Expr>,
    pub reach: Reach,
    /// The bounds hold after each term.
    pub in_every_prefix: bool,
    /// The terms are tests, or differences of tests.
    pub is_count: bool,
    /// The terms are in lists whose lengths are chosen so that the least terms fit.
    pub bounds_lengths: bool,
    /// The total that stands for the number 1.
    pub unit: i128,
    /// Holds what each row adds.
    pub term_range: Interval,
    /// What each value of `last` adds, from 0, if it has few values and decides the term alone.
    pub terms: Vec<i128>,
    pub rule: RuleId,
}

/// No two rows agree in all of `vars`, which are in ascending order. Each alternative that has
/// these names has its own, with the same `slot`.
#[derive(Debug, Clone)]
pub struct Distinct {
    pub vars: Vec<VarId>,
    pub slot: DistinctId,
    pub within: LoopId,
    /// Strings count as a whole, and not letter by letter.
    pub of_texts: bool,
    pub rule: RuleId,
}

#[derive(Debug, Clone, Copy)]
pub struct Order {
    pub descending: bool,
    pub strict: bool,
    pub rule: RuleId,
}

/// A structure, and where the record has it.
#[derive(Debug, Clone)]
pub struct Placed {
    pub structure: Arc<dyn Structure>,
    pub rows: LoopId,
    /// One variable twice, if a row has one value.
    pub vars: [VarId; 2],
    pub rule: RuleId,
}

impl Relation {
    /// `left + gap <= right` in each row of `scope`, as other rules imply.
    pub fn implied(
        (left, gap, right): (Expr, i128, Expr),
        (scope, arm): (Option<LoopId>, Option<ArmId>),
        rule: RuleId,
    ) -> Self {
        Self {
            is_partial: left.is_partial() || right.is_partial(),
            left,
            test: Test::Gap(gap),
            right,
            scope,
            arm,
            only_at: Vec::new(),
            moment: Moment::Never,
            rule,
        }
    }

    pub fn vars(&self) -> Vec<VarId> {
        let mut vars = [self.left.vars(), self.right.vars()].concat();
        vars.sort_unstable();
        vars.dedup();
        vars
    }

    pub fn any(&self, is_wanted: impl Fn(&Expr) -> bool) -> bool {
        self.left.any(&is_wanted) || self.right.any(&is_wanted)
    }

    /// Whether it speaks only of the current values, and in every row.
    pub fn is_plain(&self) -> bool {
        !self.is_partial
            && self.only_at.is_empty()
            && !self.any(|part| matches!(part, Expr::Total(_)))
    }

    /// The side that is just `var`, if the other side does not mention it.
    pub fn side_of(&self, var: VarId) -> Option<Operand> {
        let alone = |side, other: &Expr| side == &Expr::Var(var) && !other.vars().contains(&var);
        match self.test {
            Test::Gap(_) if alone(&self.left, &self.right) => Some(Operand::Left),
            Test::Gap(_) if alone(&self.right, &self.left) => Some(Operand::Right),
            _ => None,
        }
    }

    /// The test that must give 1, if the relation has that form.
    pub fn required(&self) -> Option<&Expr> {
        let is_required = self.left == Expr::Const(1) && self.test == Test::Gap(0);
        (is_required && self.right.is_test()).then_some(&self.right)
    }

    /// The values that `side` may have, or `None` if the other side has no value.
    #[inline(always)]
    pub fn allowed(&self, side: Operand, env: &impl Env) -> Option<Interval> {
        let (bound, Test::Gap(gap)) = (self.bound(side).value(env)?, self.test) else {
            return None;
        };
        Some(match side {
            Operand::Left => Interval::new(i128::MIN, bound.saturating_sub(gap)),
            Operand::Right => Interval::new(bound.saturating_add(gap), i128::MAX),
        })
    }

    /// What stands opposite `side`.
    #[inline]
    pub fn bound(&self, side: Operand) -> &Expr {
        match side {
            Operand::Left => &self.right,
            Operand::Right => &self.left,
        }
    }

    #[inline]
    pub fn applies(&self, env: &impl Env) -> bool {
        let mut places = self.only_at.iter();
        places.all(|(position, wanted)| wanted.value(env) == Some(env.var(*position)))
    }

    #[inline(always)]
    pub fn holds(&self, env: &impl Env) -> bool {
        if !self.only_at.is_empty() && !self.applies(env) {
            return true;
        }
        let Some(left) = self.left.value(env) else { return self.is_partial };
        let Some(right) = self.right.value(env) else { return self.is_partial };
        match self.test {
            Test::Gap(gap) => left.saturating_add(gap) <= right,
            Test::Differs => left != right,
        }
    }

    /// The part of `range` where `var` may meet this, with the other variables anywhere in `all`.
    #[inline]
    pub fn narrow(
        &self,
        var: VarId,
        side: Option<Operand>,
        range: Interval,
        all: &impl Ranges,
    ) -> Interval {
        match (self.test, side) {
            (Test::Gap(gap), Some(Operand::Left)) => {
                let most = self.right.interval(all).hi.saturating_sub(gap);
                Interval::new(range.lo, range.hi.min(most))
            }
            (Test::Gap(gap), Some(Operand::Right)) => {
                let least = self.left.interval(all).lo.saturating_add(gap);
                Interval::new(range.lo.max(least), range.hi)
            }
            _ => range.shave(|part| {
                let ranges = Assuming { all, var, part };
                let (left, right) = (self.left.interval(&ranges), self.right.interval(&ranges));
                match self.test {
                    Test::Gap(gap) => left.lo.saturating_add(gap) <= right.hi,
                    Test::Differs => left != right || left.lo != left.hi,
                }
            }),
        }
    }
}

impl Sum {
    /// A bit for each letter that adds something.
    pub fn counted_letters(&self) -> u128 {
        self.terms.iter().rev().fold(0, |all, &term| all << 1 | u128::from(term != 0))
    }
}

impl Placed {
    /// The variable that completes a row.
    pub fn last(&self) -> VarId {
        self.vars[0].max(self.vars[1])
    }
}

impl Order {
    /// Whether a value may compare so with the one before it.
    pub fn allows(self, ordering: Ordering) -> bool {
        match ordering {
            Ordering::Equal => !self.strict,
            _ => ordering.is_lt() == self.descending,
        }
    }
}
