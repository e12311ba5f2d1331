//! Integer expressions, evaluated exactly or over intervals. Arithmetic saturates, and a test
//! gives 1 or 0.

use std::cmp::Ordering;
use std::sync::Arc;

use super::ids::{SumId, VarId};
use super::interval::Interval;
use super::numbers::{NumberSet, gcd};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Op {
    Add,
    Sub,
    Mul,
    /// Rounds down for a positive divisor.
    Div,
    Rem,
    Pow,
    Min,
    Max,
    Gcd,
    AtMost,
    Equal,
    /// Whether the left side is in the set. The right side is the set's argument.
    In(NumberSet),
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Expr {
    Const(i128),
    Var(VarId),
    Abs(Box<Expr>),
    Binary(Op, Box<(Expr, Expr)>),
    /// One element of a list, by one or two subscripts. It has no value before it is read.
    Element(VarId, Vec<Expr>),
    /// The total of a sum so far.
    Total(SumId),
    /// The entry of a table at a place: the character that a letter stands for.
    Lookup(Arc<[u8]>, Box<Expr>),
    /// -1, 0 or 1, as the first text comes before, at or after the second in a dictionary.
    Compare(Box<[Text; 2]>),
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Text {
    Of(VarId),
    Const(Vec<u8>),
}

/// An element's subscripts: its row, if that is given, and its place in the row.
pub type Index = (Option<i128>, i128);

/// What a list holds at an index.
pub enum Held<T> {
    Earlier(T),
    /// The element that is being read.
    Current,
    Nothing,
}

/// Gives an expression's names their values.
pub trait Env {
    fn var(&self, var: VarId) -> i128;
    fn element(&self, var: VarId, index: Index) -> Held<i128>;
    fn total(&self, slot: SumId) -> i128;
    fn compare(&self, texts: &[Text; 2]) -> Option<Ordering>;
}

/// Gives an expression's names their ranges.
pub trait Ranges {
    fn var(&self, var: VarId) -> Interval;
    /// `index` is `None` unless the subscripts are known.
    fn element(&self, var: VarId, index: Option<Index>) -> Held<Interval>;
    fn total(&self, slot: SumId) -> Interval;
}

/// The ranges of `all`, but `part` for `var`.
pub struct Assuming<'a, R> {
    pub all: &'a R,
    pub var: VarId,
    pub part: Interval,
}

impl<R: Ranges> Ranges for Assuming<'_, R> {
    #[inline(always)]
    fn var(&self, var: VarId) -> Interval {
        match var == self.var {
            true => self.part,
            false => self.all.var(var),
        }
    }

    fn element(&self, var: VarId, index: Option<Index>) -> Held<Interval> {
        self.all.element(var, index)
    }

    fn total(&self, slot: SumId) -> Interval {
        self.all.total(slot)
    }
}

impl Op {
    /// Gives `None` for a division by zero or a negative power.
    #[inline(always)]
    pub fn apply(self, a: i128, b: i128) -> Option<i128> {
        Some(match self {
            Self::Add => a.saturating_add(b),
            Self::Sub => a.saturating_sub(b),
            Self::Mul => a.saturating_mul(b),
            Self::Div => a.checked_div_euclid(b)?,
            Self::Rem => a.checked_rem_euclid(b)?,
            Self::Pow if b < 0 => return None,
            // Past 127 only the exponent's parity matters.
            Self::Pow => a.saturating_pow(b.min(128 + b % 2) as u32),
            Self::Min => a.min(b),
            Self::Max => a.max(b),
            Self::Gcd => gcd(a, b),
            Self::AtMost => (a <= b).into(),
            Self::Equal => (a == b).into(),
            Self::In(set) => set.contains(a, b).into(),
        })
    }

    /// An interval that holds every result.
    #[inline(always)]
    fn over(self, a: Interval, b: Interval) -> Interval {
        // Tests are made of these, and bisection asks for them at each step.
        let span = Interval::new;
        match self {
            Self::Add => span(a.lo.saturating_add(b.lo), a.hi.saturating_add(b.hi)),
            Self::Sub => span(a.lo.saturating_sub(b.hi), a.hi.saturating_sub(b.lo)),
            Self::Min => span(a.lo.min(b.lo), a.hi.min(b.hi)),
            Self::Max => span(a.lo.max(b.lo), a.hi.max(b.hi)),
            Self::AtMost => span((a.hi <= b.lo).into(), (a.lo <= b.hi).into()),
            Self::Equal => span((a == b && a.lo == a.hi).into(), (!a.meet(b).is_empty()).into()),
            _ => self.over_others(a, b),
        }
    }

    fn over_others(self, a: Interval, b: Interval) -> Interval {
        let at = |x, y| self.apply(x, y).unwrap_or(0);
        let corners = |a: Interval, b: Interval| {
            let [p, q] = [at(a.lo, b.lo), at(a.lo, b.hi)];
            let [r, s] = [at(a.hi, b.lo), at(a.hi, b.hi)];
            Interval::new(p.min(q).min(r).min(s), p.max(q).max(r).max(s))
        };
        let around_zero = |reach: i128| Interval::new(-reach, reach);
        match self {
            _ if a.lo == a.hi && b.lo == b.hi => Interval::point(at(a.lo, b.lo)),
            Self::Div if b.contains(0) => around_zero(a.reach()),
            Self::Rem => Interval::new(0, (b.reach() - 1).max(0)),
            Self::Pow if a.lo >= 0 => corners(a, Interval::new(b.lo.max(0), b.hi.max(0))),
            Self::Pow => around_zero(at(a.reach(), b.hi.max(0))),
            Self::Gcd => Interval::new(0, a.reach().max(b.reach())),
            Self::In(set) => set.over(a, b),
            _ => corners(a, b),
        }
    }
}

#[inline(always)]
fn index_of(subscripts: &[Expr], of: impl Fn(&Expr) -> Option<i128>) -> Option<Index> {
    match subscripts {
        [row, place] => Some((Some(of(row)?), of(place)?)),
        _ => Some((None, of(subscripts.first()?)?)),
    }
}

impl Expr {
    /// `left op right`, computed at once where both are constants.
    pub fn join(op: Op, left: Self, right: Self) -> Self {
        if let (Self::Const(a), Self::Const(b)) = (&left, &right)
            && let Some(value) = op.apply(*a, *b)
        {
            return Self::Const(value);
        }
        Self::Binary(op, Box::new((left, right)))
    }

    /// Merges `amount` with a constant at the end, so that `(n-1)+1` is `n`.
    pub fn plus(self, amount: i128) -> Self {
        let (rest, own) = self.split_constant();
        match own.saturating_add(amount) {
            0 => rest.clone(),
            total @ 1.. => Self::join(Op::Add, rest.clone(), Self::Const(total)),
            total => Self::join(Op::Sub, rest.clone(), Self::Const(total.saturating_neg())),
        }
    }

    /// `n-1` as `n` and -1.
    pub fn split_constant(&self) -> (&Self, i128) {
        match self {
            Self::Binary(op, sides) => match (op, &sides.1) {
                (Op::Add, Self::Const(amount)) => (&sides.0, *amount),
                (Op::Sub, Self::Const(amount)) => (&sides.0, amount.saturating_neg()),
                _ => (self, 0),
            },
            _ => (self, 0),
        }
    }

    pub fn times(self, factor: i128) -> Self {
        match factor {
            1 => self,
            _ => Self::join(Op::Mul, self, Self::Const(factor)),
        }
    }

    /// The opposite of a test.
    pub fn negated(self) -> Self {
        Self::join(Op::Sub, Self::Const(1), self)
    }

    #[inline(always)]
    pub fn value(&self, env: &impl Env) -> Option<i128> {
        Some(match self {
            Self::Const(value) => *value,
            Self::Var(var) => env.var(*var),
            _ => self.compound_value(env)?,
        })
    }

    fn compound_value(&self, env: &impl Env) -> Option<i128> {
        match self {
            Self::Const(value) => Some(*value),
            Self::Var(var) => Some(env.var(*var)),
            Self::Abs(inner) => Some(inner.value(env)?.saturating_abs()),
            Self::Binary(op, sides) => op.apply(sides.0.value(env)?, sides.1.value(env)?),
            Self::Element(var, subscripts) => {
                match env.element(*var, index_of(subscripts, |it| it.value(env))?) {
                    Held::Earlier(value) => Some(value),
                    Held::Current => Some(env.var(*var)),
                    Held::Nothing => None,
                }
            }
            Self::Total(slot) => Some(env.total(*slot)),
            Self::Lookup(table, place) => {
                let place = usize::try_from(place.value(env)?).ok()?;
                table.get(place).map(|&entry| entry.into())
            }
            Self::Compare(texts) => env.compare(texts).map(|order| order as i128),
        }
    }

    /// An interval that holds every value that the expression can take.
    #[inline]
    pub fn interval(&self, ranges: &impl Ranges) -> Interval {
        match self {
            Self::Const(value) => Interval::point(*value),
            Self::Var(var) => ranges.var(*var),
            _ => self.compound_interval(ranges),
        }
    }

    fn compound_interval(&self, ranges: &impl Ranges) -> Interval {
        match self {
            Self::Const(_) | Self::Var(_) => self.interval(ranges),
            Self::Abs(inner) => {
                let inner = inner.interval(ranges);
                Interval::new(inner.nearest(0).saturating_abs(), inner.reach())
            }
            Self::Binary(op, sides) => op.over(sides.0.interval(ranges), sides.1.interval(ranges)),
            Self::Element(var, subscripts) => {
                let index = index_of(subscripts, |it| it.interval(ranges).as_point());
                match ranges.element(*var, index) {
                    Held::Earlier(range) => range,
                    Held::Current => ranges.var(*var),
                    Held::Nothing => Interval::new(-i128::MAX, i128::MAX),
                }
            }
            Self::Total(slot) => ranges.total(*slot),
            Self::Lookup(table, place) => {
                let all = Interval::new(0, table.len() as i128 - 1);
                let place = place.interval(ranges);
                if place.meet(all) != place || place.is_empty() {
                    return Interval::new(-i128::MAX, i128::MAX);
                }
                let entries = table[place.lo as usize..=place.hi as usize].iter();
                let (lo, hi) = entries.fold((255, 0), |(lo, hi), &it| (it.min(lo), it.max(hi)));
                Interval::new(lo.into(), hi.into())
            }
            Self::Compare(_) => Interval::new(-1, 1),
        }
    }

    /// Calls `visit` with each part, itself included, from the inside out.
    pub fn each(&self, visit: &mut impl FnMut(&Self)) {
        match self {
            Self::Abs(inner) | Self::Lookup(_, inner) => inner.each(visit),
            Self::Binary(_, sides) => [&sides.0, &sides.1].iter().for_each(|it| it.each(visit)),
            Self::Element(_, subscripts) => subscripts.iter().for_each(|it| it.each(visit)),
            _ => {}
        }
        visit(self);
    }

    /// Lets `change` replace each part, from the inside out.
    pub fn rewrite(&mut self, change: &mut impl FnMut(&mut Self)) {
        match self {
            Self::Abs(inner) | Self::Lookup(_, inner) => inner.rewrite(change),
            Self::Binary(_, sides) => {
                sides.0.rewrite(change);
                sides.1.rewrite(change);
            }
            Self::Element(_, subscripts) => subscripts.iter_mut().for_each(|it| it.rewrite(change)),
            _ => {}
        }
        change(self);
    }

    pub fn any(&self, is_wanted: impl Fn(&Self) -> bool) -> bool {
        let mut found = false;
        self.each(&mut |part| found |= is_wanted(part));
        found
    }

    /// The variables whose current values it uses.
    pub fn vars(&self) -> Vec<VarId> {
        let mut vars = Vec::new();
        self.each(&mut |part| {
            if let Self::Var(var) = part {
                vars.push(*var);
            }
        });
        vars
    }

    /// The variables of [`Expr::vars`], the lists picked from, and the strings compared.
    pub fn inputs(&self) -> Vec<VarId> {
        let mut vars = Vec::new();
        self.each(&mut |part| match part {
            Self::Var(var) | Self::Element(var, _) => vars.push(*var),
            Self::Compare(texts) => vars.extend(texts.iter().filter_map(Text::var)),
            _ => {}
        });
        vars
    }

    /// Whether it is made of comparisons, and so gives 1 or 0.
    pub fn is_test(&self) -> bool {
        match self {
            Self::Binary(Op::AtMost | Op::Equal | Op::In(_), _) => true,
            Self::Binary(Op::Min | Op::Max, sides) => sides.0.is_test() && sides.1.is_test(),
            Self::Binary(Op::Sub, sides) => sides.0 == Self::Const(1) && sides.1.is_test(),
            _ => false,
        }
    }

    /// Whether it is a test such as `x != a or y != b`, which rules out only single values.
    pub fn is_inequality(&self) -> bool {
        match self {
            Self::Binary(Op::Max, sides) => sides.0.is_inequality() && sides.1.is_inequality(),
            Self::Binary(Op::Sub, sides) => {
                matches!(**sides, (Self::Const(1), Self::Binary(Op::Equal, _)))
            }
            _ => false,
        }
    }

    /// Whether it has a value only at times: once an element is read, or a string is complete.
    pub fn is_partial(&self) -> bool {
        self.any(|part| matches!(part, Self::Element(..) | Self::Compare(_)))
    }
}

impl Text {
    pub fn var(&self) -> Option<VarId> {
        match self {
            Self::Of(var) => Some(*var),
            Self::Const(_) => None,
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(crate::testing::seeded(256))]

        #[test]
        fn an_interval_holds_every_exact_result(mut a in [-9..9i128, -9..9, -9..9], mut b in [-9..9i128, -9..9, -9..9]) {
            use NumberSet::*;
            use Op::*;
            a.sort();
            b.sort();
            let sets = [Primes, Squares, Powers, Multiples].map(In);
            for op in [Add, Sub, Mul, Div, Rem, Pow, Min, Max, Gcd, AtMost, Equal].into_iter().chain(sets) {
                for b in [b, [b[1]; 3]] {
                    let all = op.over(Interval::new(a[0], a[2]), Interval::new(b[0], b[2]));
                    prop_assert!(op.apply(a[1], b[1]).is_none_or(|exact| all.contains(exact)), "{op:?}");
                }
            }
        }
    }
}
