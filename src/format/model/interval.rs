//! Ranges of integers.

/// No value or constant is further from zero than this. Longer numbers are kept as their digits.
pub const LIMIT: i128 = 10i128.pow(36);

/// The integers from `lo` to `hi`; none if `lo > hi`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Interval {
    pub lo: i128,
    pub hi: i128,
}

impl Interval {
    pub const ANY: Self = Self::new(-LIMIT, LIMIT);
    pub const TRUTH: Self = Self::new(0, 1);
    pub const EMPTY: Self = Self::new(1, 0);

    #[inline]
    pub const fn new(lo: i128, hi: i128) -> Self {
        Self { lo, hi }
    }

    #[inline]
    pub const fn point(value: i128) -> Self {
        Self::new(value, value)
    }

    #[inline]
    pub fn is_empty(self) -> bool {
        self.lo > self.hi
    }

    #[inline]
    pub fn contains(self, value: i128) -> bool {
        self.lo <= value && value <= self.hi
    }

    pub fn as_point(self) -> Option<i128> {
        (self.lo == self.hi).then_some(self.lo)
    }

    #[inline]
    pub fn meet(self, other: Self) -> Self {
        Self::new(self.lo.max(other.lo), self.hi.min(other.hi))
    }

    #[inline]
    pub fn nearest(self, value: i128) -> i128 {
        value.min(self.hi).max(self.lo)
    }

    /// The greatest distance from zero.
    #[inline]
    pub fn reach(self) -> i128 {
        self.lo.saturating_abs().max(self.hi.saturating_abs())
    }

    /// The part within `reach` of the member that is nearest to zero.
    #[inline]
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
        let has_lo = !self.is_empty() && possible(Self::point(self.lo));
        if !has_lo && (self.is_empty() || !possible(self)) {
            return Self::EMPTY;
        }
        // Bisects for the innermost `inner` such that everything from `end` to it is ruled out.
        let cut = |end: i128, other: i128| {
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
        let lo = if has_lo { self.lo } else { cut(self.lo, self.hi) };
        Self::new(lo, if possible(Self::point(self.hi)) { self.hi } else { cut(self.hi, lo) })
    }
}
