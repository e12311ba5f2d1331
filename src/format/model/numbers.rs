//! Sets of numbers that constraints name: primes, squares, powers and multiples.

use super::interval::{Interval, LIMIT};

/// A power's base or a multiple's divisor is the `argument` of each method.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum NumberSet {
    Primes,
    Squares,
    Powers,
    Multiples,
}

impl NumberSet {
    pub fn contains(self, value: i128, argument: i128) -> bool {
        match self {
            Self::Primes => is_prime(value),
            _ => self.at_most(value, argument) == Some(value),
        }
    }

    /// The greatest member up to `value`.
    pub fn at_most(self, value: i128, argument: i128) -> Option<i128> {
        match self {
            Self::Primes => (2..=value).rev().find(|&it| is_prime(it)),
            Self::Squares => Some(value.checked_isqrt()?.pow(2)),
            Self::Powers if argument < 2 => (value >= 1).then_some(1),
            Self::Powers => Some(argument.pow(value.checked_ilog(argument)?)),
            Self::Multiples if argument == 0 => (value >= 0).then_some(0),
            Self::Multiples => value.checked_sub(value.checked_rem_euclid(argument)?),
        }
    }

    /// The least member from `value` on.
    pub fn at_least(self, value: i128, argument: i128) -> Option<i128> {
        let below = || self.at_most(value.checked_sub(1)?, argument);
        match self {
            Self::Primes => (value.max(2)..=2 * LIMIT).find(|&it| is_prime(it)),
            Self::Squares => below().map_or(Some(0), |it| (it.isqrt() + 1).checked_pow(2)),
            Self::Powers if argument < 2 => (value <= 1).then_some(1),
            Self::Powers => below().map_or(Some(1), |it| it.checked_mul(argument)),
            Self::Multiples => self.at_most(value.checked_neg()?, argument)?.checked_neg(),
        }
    }

    /// Holds 1 if `values` may have a member, and 0 if it may have another number.
    pub fn over(self, values: Interval, argument: Interval) -> Interval {
        /// A search for primes in a wider range costs much, and all but always finds one.
        const WIDEST: i128 = 2000;
        let is_wide = self == Self::Primes && values.hi.saturating_sub(values.lo.max(0)) > WIDEST;
        let Some(argument) = argument.as_point().filter(|_| !is_wide) else {
            return Interval::TRUTH;
        };
        match values.as_point() {
            Some(value) => Interval::point(self.contains(value, argument).into()),
            None => {
                let first = self.at_least(values.lo, argument);
                Interval::new(0, first.is_some_and(|it| it <= values.hi).into())
            }
        }
    }
}

pub fn gcd(a: i128, b: i128) -> i128 {
    let (mut a, mut b) = (a.unsigned_abs(), b.unsigned_abs());
    while b != 0 {
        (a, b) = (b, a % b);
    }
    i128::try_from(a).unwrap_or(i128::MAX)
}

fn is_prime(value: i128) -> bool {
    u128::try_from(value).is_ok_and(|it| machine_prime::is_prime_128(it))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn primes_agree_with_trial_division() {
        let by_trial = |n: i128| n > 1 && (2..=n.isqrt()).all(|divisor| n % divisor != 0);
        for n in (-3..4000).chain(9_080_100..9_080_300) {
            assert_eq!(is_prime(n), by_trial(n), "{n}");
        }
        // Two Mersenne primes, and composites that pass the test for several small bases.
        assert!(is_prime((1 << 61) - 1) && is_prime((1 << 107) - 1));
        assert!(!is_prime(3_215_031_751) && !is_prime(3_825_123_056_546_413_051));
    }

    #[test]
    fn the_neighbours_of_a_number_are_the_nearest_members() {
        use NumberSet::*;
        for (set, argument) in [(Primes, 0), (Squares, 0), (Powers, 3), (Multiples, -7)] {
            let is_member = |value: &i128| set.contains(*value, argument);
            for value in -20..100 {
                assert_eq!(set.at_least(value, argument), (value..300).find(is_member));
                assert_eq!(set.at_most(value, argument), (-40..=value).rfind(is_member));
            }
        }
    }
}
