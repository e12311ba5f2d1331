//! Integer expressions, evaluated exactly or over intervals. Arithmetic saturates.

/// A variable's number. Variables are numbered in the order in which an input gives them.
pub type VarId = usize;

/// No value or constant is further from zero than this.
pub const LIMIT: i128 = 10i128.pow(36);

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
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Expr {
    Const(i128),
    Var(VarId),
    Abs(Box<Expr>),
    Binary(Op, Box<(Expr, Expr)>),
}

/// The integers from `lo` to `hi`; none if `lo > hi`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Interval {
    pub lo: i128,
    pub hi: i128,
}

impl Op {
    /// Gives `None` for a division by zero or a negative power.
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
        })
    }

    /// An interval that holds every result.
    fn over(self, a: Interval, b: Interval) -> Interval {
        let at = |x, y| self.apply(x, y).unwrap_or(0);
        let corners = |a: Interval, b: Interval| {
            let [p, q] = [at(a.lo, b.lo), at(a.lo, b.hi)];
            let [r, s] = [at(a.hi, b.lo), at(a.hi, b.hi)];
            Interval::new(p.min(q).min(r).min(s), p.max(q).max(r).max(s))
        };
        let around_zero = |reach: i128| Interval::new(-reach, reach);
        match self {
            _ if a.lo == a.hi && b.lo == b.hi => Interval::point(at(a.lo, b.lo)),
            Self::Add | Self::Min | Self::Max => Interval::new(at(a.lo, b.lo), at(a.hi, b.hi)),
            Self::Sub => Interval::new(at(a.lo, b.hi), at(a.hi, b.lo)),
            Self::Mul => corners(a, b),
            Self::Div if b.contains(0) => around_zero(a.reach()),
            Self::Div => corners(a, b),
            Self::Rem => Interval::new(0, (b.reach() - 1).max(0)),
            Self::Pow if a.lo >= 0 => corners(a, Interval::new(b.lo.max(0), b.hi.max(0))),
            Self::Pow => around_zero(at(a.reach(), b.hi.max(0))),
        }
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

    pub fn plus(self, amount: i128) -> Self {
        match amount {
            0 => self,
            _ => Self::join(Op::Add, self, Self::Const(amount)),
        }
    }

    pub fn value(&self, of: &impl Fn(VarId) -> i128) -> Option<i128> {
        match self {
            Self::Const(value) => Some(*value),
            Self::Var(var) => Some(of(*var)),
            Self::Abs(inner) => Some(inner.value(of)?.saturating_abs()),
            Self::Binary(op, sides) => op.apply(sides.0.value(of)?, sides.1.value(of)?),
        }
    }

    /// An interval that holds every value that the expression can take.
    pub fn interval(&self, of: &impl Fn(VarId) -> Interval) -> Interval {
        match self {
            Self::Const(value) => Interval::point(*value),
            Self::Var(var) => of(*var),
            Self::Abs(inner) => {
                let inner = inner.interval(of);
                Interval::new(inner.nearest(0).saturating_abs(), inner.reach())
            }
            Self::Binary(op, sides) => op.over(sides.0.interval(of), sides.1.interval(of)),
        }
    }

    pub fn vars(&self) -> Vec<VarId> {
        match self {
            Self::Const(_) => Vec::new(),
            Self::Var(var) => vec![*var],
            Self::Abs(inner) => inner.vars(),
            Self::Binary(_, sides) => [sides.0.vars(), sides.1.vars()].concat(),
        }
    }

    pub fn rename(&mut self, from: VarId, to: VarId) {
        match self {
            Self::Var(var) if *var == from => *var = to,
            Self::Const(_) | Self::Var(_) => {}
            Self::Abs(inner) => inner.rename(from, to),
            Self::Binary(_, sides) => {
                sides.0.rename(from, to);
                sides.1.rename(from, to);
            }
        }
    }
}

impl Interval {
    pub const ANY: Self = Self::new(-LIMIT, LIMIT);
    pub const EMPTY: Self = Self::new(1, 0);

    pub const fn new(lo: i128, hi: i128) -> Self {
        Self { lo, hi }
    }

    pub const fn point(value: i128) -> Self {
        Self::new(value, value)
    }

    pub fn is_empty(self) -> bool {
        self.lo > self.hi
    }

    pub fn contains(self, value: i128) -> bool {
        self.lo <= value && value <= self.hi
    }

    pub fn nearest(self, value: i128) -> i128 {
        value.min(self.hi).max(self.lo)
    }

    /// The greatest distance from zero.
    pub fn reach(self) -> i128 {
        self.lo.saturating_abs().max(self.hi.saturating_abs())
    }

    /// The part within `reach` of the member that is nearest to zero.
    pub fn window(self, reach: i128) -> Self {
        let anchor = self.nearest(0);
        Self::new(
            self.lo.max(anchor.saturating_sub(reach)),
            self.hi.min(anchor.saturating_add(reach)),
        )
    }

    /// Cuts from both ends what `possible` rules out. If that holds of an interval, it must hold
    /// of every wider one.
    pub fn shave(self, possible: impl Fn(Self) -> bool) -> Self {
        if self.is_empty() || !possible(self) {
            return Self::EMPTY;
        }
        // Bisects for the innermost `inner` such that everything from `end` to it is ruled out.
        let cut = |end: i128, other: i128| {
            if possible(Self::point(end)) {
                return end;
            }
            let (mut out, mut inner) = (end, other);
            while (inner - out).abs() > 1 {
                let middle = out + (inner - out) / 2;
                if possible(Self::new(end.min(middle), end.max(middle))) {
                    inner = middle;
                } else {
                    out = middle;
                }
            }
            inner
        };
        let lo = cut(self.lo, self.hi);
        Self::new(lo, cut(self.hi, lo))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;

    proptest! {
        #![proptest_config(crate::testing::seeded(256))]

        #[test]
        fn an_interval_holds_every_exact_result(mut a in [-9..9i128, -9..9, -9..9], mut b in [-9..9i128, -9..9, -9..9]) {
            a.sort();
            b.sort();
            for op in [Op::Add, Op::Sub, Op::Mul, Op::Div, Op::Rem, Op::Pow, Op::Min, Op::Max] {
                let all = op.over(Interval::new(a[0], a[2]), Interval::new(b[0], b[2]));
                prop_assert!(op.apply(a[1], b[1]).is_none_or(|exact| all.contains(exact)), "{op:?}");
            }
        }
    }
}
